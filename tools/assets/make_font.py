"""Build the game's typeface, in two weights, from pen strokes: python -m tools.assets.make_font"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

OUT = Path(__file__).parents[2] / "assets" / "fonts"
PEN_WIDTHS = {"regular": 8.2, "bold": 12.5}
UNITS = 10  # font units to one unit of the strokes
BEARING = 5.2
BEND = 21
BULGE = 0.85

# The baseline is y = 0, small letters reach 45, capitals 63. `|` lifts the pen; `~` rounds a corner.
BOWL_LEFT = "34,45 0,45~ 0,0~ 34,0"
BOWL_RIGHT = "0,45 34,45~ 34,0~ 0,0"
RING = "23,63 0,63~ 0,0~ 46,0~ 46,63~ 23,63"
P_SHAPE = "0,0 0,63 38,63~ 38,25~ 0,25"
STROKES = {
    "a": "5,45 32,45~ 32,0 0,0~ 0,25~ 32,25",
    "b": f"0,67 0,0|{BOWL_RIGHT}",
    "c": "29,45 0,45~ 0,0~ 29,0",
    "d": f"34,67 34,0|{BOWL_LEFT}",
    "e": "0,22 34,22 34,45~ 0,45~ 0,0~ 30,0",
    "f": "7,0 7,67~ 24,67|0,44 22,44",
    "g": "34,2 0,2~ 0,45~ 34,45 34,-19~ 5,-19",
    "h": "0,67 0,0|0,45 33,45~ 33,0",
    "i": "0,0 0,45|0,65",
    "j": "9,45 9,-19~ 0,-19|9,65",
    "k": "0,67 0,0|28,45 2,20|12,27 30,0",
    "l": "0,67 0,13 0,0~ 9,0",
    "m": "0,0 0,45 54,45~ 54,0|27,45 27,0",
    "n": "0,0 0,45 33,45~ 33,0",
    "o": "18,45 0,45~ 0,0~ 36,0~ 36,45~ 18,45",
    "p": f"0,45 0,-19|{BOWL_RIGHT}",
    "q": f"34,45 34,-19|{BOWL_LEFT}",
    "r": "0,0 0,45|0,27 4,45~ 21,45",
    "s": "27,45 0,45~ 0,24~ 30,21~ 30,0~ 1,0",
    "t": "7,59 7,0~ 23,0|0,45 22,45",
    "u": "0,45 0,0~ 33,0 33,45",
    "v": "0,45 17,0 34,45",
    "w": "0,45 13,0 28,40 43,0 56,45",
    "x": "0,45 32,0|0,0 32,45",
    "y": "0,45 0,2~ 33,2|33,45 33,-19~ 5,-19",
    "z": "1,45 31,45 0,0 32,0",
    "A": "0,0 23,63 46,0|7,17 39,17",
    "B": "0,33 36,33~ 36,63~ 0,63 0,0 39,0~ 39,33~ 0,33",
    "C": "39,63 0,63~ 0,0~ 39,0",
    "D": "0,0 0,63 43,63~ 43,0~ 0,0",
    "E": "35,63 0,63 0,0 35,0|0,32 30,32",
    "F": "34,63 0,63 0,0|0,30 29,30",
    "G": "38,63 0,63~ 0,0~ 42,0 42,30 25,30",
    "H": "0,0 0,63|41,0 41,63|0,32 41,32",
    "I": "0,0 16,0|8,0 8,63|0,63 16,63",
    "J": "25,63 25,0~ 0,0",
    "K": "0,0 0,63|37,63 1,25|15,37 39,0",
    "L": "0,63 0,0 32,0",
    "M": "0,0 0,63 26,20 52,63 52,0",
    "N": "0,0 0,63 42,0 42,63",
    "O": RING,
    "P": P_SHAPE,
    "Q": f"{RING}|28,14 45,-8",
    "R": f"{P_SHAPE}|20,25 38,0",
    "S": "34,63 0,63~ 0,34~ 38,30~ 38,0~ 2,0",
    "T": "0,63 42,63|21,63 21,0",
    "U": "0,63 0,0~ 42,0~ 42,63",
    "V": "0,63 22,0 44,63",
    "W": "0,63 15,0 34,52 53,0 68,63",
    "X": "0,63 41,0|0,0 41,63",
    "Y": "0,63 21,27 42,63|21,27 21,0",
    "Z": "1,63 38,63 0,0 39,0",
    "0": "18,63 0,63~ 0,0~ 36,0~ 36,63~ 18,63",
    "1": "4,52 20,63 20,0|4,0 34,0",
    "2": "3,63 34,63~ 34,36~ 1,22~ 1,0 35,0",
    "3": "3,63 33,63~ 33,33~ 11,33 35,33~ 35,0~ 2,0",
    "4": "18,63 0,17 36,17|28,36 28,0",
    "5": "32,63 4,63 3,37 35,37~ 35,0~ 2,0",
    "6": "29,63 0,63~ 0,0~ 36,0~ 36,37~ 0,37",
    "7": "1,63 35,63 12,0",
    "8": "18,33 2,33~ 2,63~ 34,63~ 34,33~ 18,33 0,33~ 0,0~ 36,0~ 36,33~ 18,33",
    "9": "7,0 36,0~ 36,63~ 0,63~ 0,26~ 36,26",
    ".": "0,1",
    ",": "3,2 0,-10",
    ":": "0,1|0,40",
    ";": "3,2 0,-10|3,40",
    "!": "0,63 0,21|0,1",
    "?": "0,63 29,63~ 29,37~ 11,34~ 11,21|11,1",
    "'": "0,66 0,50",
    "’": "3,66 0,52",
    '"': "0,66 0,50|15,66 15,50",
    "`": "0,68 9,57",
    "-": "0,25 20,25",
    "–": "0,25 36,25",
    "−": "0,29 34,29",
    "_": "0,-10 38,-10",
    "+": "0,29 34,29|17,12 17,46",
    "=": "0,19 34,19|0,39 34,39",
    "×": "0,15 28,43|0,43 28,15",
    "*": "12,66 12,40|0,60 24,46|0,46 24,60",
    "/": "0,-6 24,67",
    "\\": "0,67 24,-6",
    "|": "0,-12 0,68",
    "(": "13,70 0,55~ 0,3~ 13,-12",
    ")": "0,70 13,55~ 13,3~ 0,-12",
    "[": "13,69 0,69 0,-11 13,-11",
    "]": "0,69 13,69 13,-11 0,-11",
    "<": "30,48 0,29 30,10",
    ">": "0,48 30,29 0,10",
    "‹": "17,48 0,29 17,10",
    "›": "0,48 17,29 0,10",
    "~": "0,25 9,40~ 25,18~ 34,33",
    "%": "4,0 48,63|10,63 0,63~ 0,40~ 20,40~ 20,63~ 10,63|42,0 32,0~ 32,23~ 52,23~ 52,0~ 42,0",
    "#": "9,0 16,63|28,0 35,63|2,43 44,43|0,20 42,20",
    "·": "0,28",
    "…": "0,1|20,1|40,1",
    "←": "48,30 0,30|19,49 0,30 19,11",
    "→": "0,30 48,30|29,49 48,30 29,11",
    "↑": "19,4 19,56|0,37 19,56 38,37",
    "↓": "19,56 19,4|0,23 19,4 38,23",
}


def trace(stroke: str) -> Iterator[tuple[float, float]]:
    """The pen's path, with each `~` corner replaced by a conic arc."""
    words = stroke.split()
    points = np.array([word.rstrip("~").split(",") for word in words], dtype=float)
    for index, corner in enumerate(points):
        if not words[index].endswith("~"):
            yield corner[0], corner[1]
            continue
        ends = []
        for other in (index - 1, index + 1):
            leg = points[other] - corner
            length = float(np.hypot(*leg))
            room = length / 2 if words[other].endswith("~") else length
            ends.append(corner + leg / length * min(room, BEND))
        for t in np.linspace(0, 1, 13):
            weights = np.array([(1 - t) ** 2, 2 * t * (1 - t) * BULGE, t**2])
            x, y = weights @ np.array([ends[0], corner, ends[1]]) / weights.sum()
            yield x, y


def ink(strokes: str, pen_width: float) -> shapely.Geometry:
    paths = [list(trace(stroke)) for stroke in strokes.split("|")]
    return shapely.union_all(
        [
            shapely.LineString(path).buffer(pen_width / 2)
            if len(path) > 1
            else shapely.Point(path[0]).buffer(pen_width * 0.66)
            for path in paths
        ]
    )


def build(weight: str, pen_width: float) -> None:
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "space": TTGlyphPen(None).glyph()}
    metrics = {".notdef": (500, 0), "space": (270, 0)}
    for character, strokes in STROKES.items():
        shape = shapely.orient_polygons(shapely.simplify(ink(strokes, pen_width), 0.06), exterior_cw=True)
        left, _, right, _ = shapely.bounds(shape)
        # Digits share one width, so that a running score does not jitter.
        advance = (36 + pen_width if character.isdigit() else right - left) + 2 * BEARING
        bearing = (advance - (right - left)) / 2
        pen = TTGlyphPen(None)
        for ring in shapely.get_rings(shapely.get_parts(shape)):
            outline = np.add(shapely.get_coordinates(ring)[:-1], (bearing - left, pen_width / 2)) * UNITS
            first, *rest = (tuple(point) for point in outline.round().astype(int).tolist())
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
        name = f"uni{ord(character):04X}"
        glyphs[name], metrics[name] = pen.glyph(), (round(advance * UNITS), round(bearing * UNITS))

    font = FontBuilder(1000, isTTF=True)
    font.updateHead(created=3_800_000_000, modified=3_800_000_000)  # the same bytes on every run
    font.font.recalcTimestamp = False
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({32: "space"} | {ord(c): f"uni{ord(c):04X}" for c in STROKES})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=950, descent=-250)
    font.setupNameTable({"familyName": "Corridor", "styleName": weight.title()})
    font.setupOS2(sTypoAscender=950, sTypoDescender=-250, usWinAscent=950, usWinDescent=250)
    font.setupPost()
    font.save(OUT / f"corridor-{weight}.ttf")


if __name__ == "__main__":
    OUT.mkdir(parents=True, exist_ok=True)
    for weight_name, width in PEN_WIDTHS.items():
        build(weight_name, width)
