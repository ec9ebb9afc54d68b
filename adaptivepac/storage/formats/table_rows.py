"""The rows of a play table, read from a CSV file as a program or a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from adaptivepac.sim.maze import DIRECTIONS, GHOSTS
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.reading import MEGABYTE, read_text

MAX_BYTES = 32 * MEGABYTE
MAX_ROWS = 200_000

GHOST_COLUMNS = [(f"g{ghost}x", f"g{ghost}y", f"g{ghost}edible") for ghost in range(1, GHOSTS + 1)]
COLUMNS = ("life", "maze", "refill", "x", "y", "move", *(name for ghost in GHOST_COLUMNS for name in ghost))
CAUGHT_COLUMN = "caught"  # optional
WAVE_COLUMN = "wave"  # optional
_KNOWN = (*COLUMNS, CAUGHT_COLUMN, WAVE_COLUMN)

Row = dict[str, Any]
"""By column: text for `maze` and `move`, whole numbers for the rest, and None for an empty place or move."""

_FLAGS = {"refill", CAUGHT_COLUMN, *(edible for _, _, edible in GHOST_COLUMNS)}
_NEEDED = {"life", "maze", "x", "y"}
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 20  # lines
_MOST_LINES = 2_000_000  # with the empty ones, of which a spreadsheet can leave a million
_EMPTY = {"", "na", "n/a", "#n/a", "nan", "null", "none"}
_TRUTH = {"false": 0, "true": 1, "no": 0, "yes": 1}


def read_rows(path: Path) -> Iterator[tuple[int, Row]]:
    """Each row with the number of its line. Empty rows are left out."""
    lines = list(islice(io.StringIO(read_text(path, "play table", MAX_BYTES), newline=None), _MOST_LINES))
    filled = sum(1 for line in lines if line.strip(f"{_SEPARATORS} \n"))
    if len(lines) == _MOST_LINES or filled > MAX_ROWS + _HEADER_WITHIN:
        raise BadInputError(f"{path}: a play table may have at most {MAX_ROWS:,} rows.")
    try:
        top, separator, header = _header(path, lines)
        places = {name: header.index(name) for name in _KNOWN if name in header}
        reader = csv.reader(islice(lines, top, None), delimiter=separator, skipinitialspace=True, strict=True)
        for cells in reader:
            line = top + reader.line_num
            if not "".join(cells).strip() or _names(cells) == header:
                continue
            if len(cells) <= places["move"] or "".join(cells[len(header) :]).strip():
                raise BadInputError(f"{path}, line {line}: {len(cells)} cells under {len(header)} headings.")
            cells += [""] * (len(header) - len(cells))
            try:
                yield line, {name: _value(name, cells[at].strip()) for name, at in places.items()}
            except ValueError as error:
                raise BadInputError(f"{path}, line {line}: {error}.") from None
    except csv.Error as error:
        raise BadInputError(f"{path}: not a CSV file: {error}.") from None


def _names(cells: list[str]) -> list[str]:
    return [re.sub(r"[\s_\ufeff]", "", cell).lower() for cell in cells]


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """The line that names most of the columns: its number, its separator and its names."""
    candidates = [
        (number, separator, _names(next(csv.reader([line], delimiter=separator, skipinitialspace=True))))
        for number, line in enumerate(lines[:_HEADER_WITHIN], start=1)
        for separator in _SEPARATORS
    ]
    number, separator, names = max(
        candidates, key=lambda one: len({*COLUMNS} & {*one[2]}), default=(0, "", [])
    )
    missing = [name for name in COLUMNS if name not in names]
    if len(missing) == len(COLUMNS):
        raise BadInputError(
            f"{path}: not a play table; it has no header with the columns {', '.join(COLUMNS)}."
        )
    if missing:
        raise BadInputError(f"{path}, line {number}: the header lacks {', '.join(missing)}.")
    if twice := [name for name in _KNOWN if names.count(name) > 1]:
        raise BadInputError(f"{path}, line {number}: the column {twice[0]} stands twice in the header.")
    return number, separator, names


def _value(column: str, cell: str) -> int | str | None:
    word = cell.lower()
    if word in _EMPTY:
        if column in _NEEDED:
            raise ValueError(f"{column} is empty")
        return 0 if column in _FLAGS else None
    if column == "maze":
        return cell
    if column == "move":
        if word not in DIRECTIONS:
            raise ValueError(f"move is {cell[:40]!r}, not {', '.join(DIRECTIONS)} or empty")
        return word
    number = _whole_number(word)
    if column in _FLAGS:
        if (flag := _TRUTH.get(word, number)) not in (0, 1):
            raise ValueError(f"{column} is {cell[:40]!r}, not 0 or 1")
        return flag
    if number is None:
        raise ValueError(f"{column} is {cell[:40]!r}, not a whole number")
    return number


def _whole_number(word: str) -> int | None:
    """pandas writes 13.0 in a column that has gaps, and a spreadsheet may then write 13,0."""
    try:
        number = float(word.removesuffix(",0").removesuffix(",00"))
    except ValueError:
        return None
    return int(number) if number.is_integer() else None
