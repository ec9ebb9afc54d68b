"""The picture of a run: the player's routes on each level, and what the ghosts found out."""

from collections import Counter
from datetime import date
from math import dist
from typing import TYPE_CHECKING

from adaptivepac.play.run.events import EventKind, LevelSummary
from adaptivepac.play.run.perks import PERKS
from adaptivepac.sim.maze import STAY, Place
from adaptivepac.ui import teams
from adaptivepac.ui.draw import sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point

if TYPE_CHECKING:
    from adaptivepac.play.run.run import Run

_MOST_MAPS = 10
_MAPS_IN_ONE_ROW = 5
_MAPS_HEIGHT = 392
_CAPTION_HEIGHT = 40
_USUAL_WALKS = 6  # a corridor that was walked so often is drawn at full strength
_MARK_CELLS = 1.5
_MOST_BETS = 3
_ROW = 25.6
_VERDICTS = {
    "player": ("You won", theme.GOLD),
    "ghosts": ("You lost", theme.FORECAST),
    None: ("Open", theme.MUTED),
}


class RunPicture:
    """A long run shows its last levels. A `signed` picture names the game and the score, to stand alone."""

    def __init__(self, run: "Run", box: Box, signed: bool = False) -> None:
        from adaptivepac.play.dossier.words import findings

        self._run, self._box, self._signed = run, box, signed
        self._levels, self._findings = run.levels, findings(list(run.past))
        self._inside = inside = box.inflate(-48, -36)
        shown = self._levels[-_MOST_MAPS:]
        rows = 1 if len(shown) <= _MAPS_IN_ONE_ROW else 2
        columns = -(-len(shown) // rows)
        width, height = min(inside.width / columns, _MAPS_HEIGHT), _MAPS_HEIGHT / rows
        first = Box(
            inside.centerx - columns * width / 2 + 6, inside.y + 54, width - 12, height - _CAPTION_HEIGHT
        )
        self._maps = [
            (
                level,
                MazeView(level.maze, first.move(index % columns * width, index // columns * height)),
                _walks(level),
            )
            for index, level in enumerate(shown)
        ]

    def draw(self, canvas: Canvas) -> None:
        run, inside = self._run, self._inside
        canvas.box(self._box, theme.RAISED, 16)
        canvas.box(self._box.inflate(-4, -4), theme.NIGHT)
        kind, day = "Daily run" if run.spec.daily else "Run", run.spec.daily or date.today()
        title = f"{run.status.score:,} points in AdaptivePac" if self._signed else "Where you went"
        canvas.text(title, (inside.x, inside.y + 18), 30, bold=True)
        ghosts = teams.plain_name(run.session.brain.name)
        terms = f"{kind} of {day.day} {day:%b %Y} · {ghosts} · {run.spec.challenge_name}"
        canvas.text(terms, (inside.right, inside.y + 20), 17, theme.MUTED, align="right", room=600)
        for level, view, walks in self._maps:
            self._draw_level(canvas, level, view, walks)
        top = inside.y + 62 + _MAPS_HEIGHT
        self._draw_tally(canvas, Box(inside.x, top, 230, 0))
        self._draw_findings(canvas, Box(inside.x + 270, top, inside.width - 270, inside.bottom - top))

    def _draw_level(
        self, canvas: Canvas, level: LevelSummary, view: MazeView, walks: Counter[tuple[Place, Place]]
    ) -> None:
        line, wall = (theme.mix(colour, theme.NIGHT, 0.5) for colour in theme.palette(level.maze))
        view.palette = theme.Palette(line, wall)
        view.draw(canvas, level.maze.pellets & False)
        for (start, end), count in reversed(walks.most_common()):
            share = min(count / _USUAL_WALKS, 1)
            view.put_line(start, end, theme.mix(theme.FAINT, theme.PLAYER, share), 1, 0.25 + 0.3 * share)
        for event in level.events:
            at = canvas.on_page(view.pixel(event.place))
            _draw_mark(
                canvas, event.kind, at, max(_MARK_CELLS * view.cell / canvas.scale, 12), event.ghost or 0
            )
        x, y = canvas.on_page(view.place.midbottom)
        canvas.text(f"Level {level.level} · {level.score:,}", (x, y + 11), 15, bold=True, align="centre")
        if perk := PERKS.get(self._run.log.perks.get(level.level, "")):
            canvas.text(f"+ {perk.name}", (x, y + 28), 13, theme.MUTED, align="centre")

    def _draw_tally(self, canvas: Canvas, box: Box) -> None:
        tally, traps = self._run.tally, sum(level.traps for level in self._levels)
        rows = [("Lives lost", tally[EventKind.CAUGHT])]
        if traps:
            trapped = sum(event.count for event in self._run.history if event.kind == EventKind.CAUGHT)
            rows += [
                ("Bluffs", tally[EventKind.BLUFF]),
                ("Traps set", traps),
                ("Traps that got you", trapped),
            ]
        else:
            rows.append(("Narrow escapes", tally[EventKind.ESCAPE]))
        rows += [("Ghosts eaten", tally[EventKind.GHOST]), ("Prizes", tally[EventKind.PRIZE])]
        widgets.heading(canvas, "How it went", (box.x, box.y + 8))
        widgets.facts(canvas, [(name, f"{count:,}") for name, count in rows], box.move(0, 24), 16)
        for row, kind in enumerate([EventKind.CAUGHT, EventKind.BLUFF][: 1 + bool(traps)]):
            _draw_mark(canvas, kind, (box.x + 100, box.y + 37 + _ROW * row), 15)

    def _draw_findings(self, canvas: Canvas, box: Box) -> None:
        title = "What they found out about you" if self._run.session.brain.sets_traps else "Your habits"
        widgets.heading(canvas, title, (box.x, box.y + 8))
        bets = [(f"The bet: {bet.text}", *_VERDICTS[bet.winner]) for bet in self._run.bets.values()]
        lines = [*((words, "", theme.INK) for words in self._findings), *bets[-_MOST_BETS:]]
        for row, (words, verdict, colour) in enumerate(lines):
            y = box.y + 37 + _ROW * row
            used = canvas.text(verdict, (box.right, y), 16, colour, bold=True, align="right")
            canvas.text(words, (box.x, y), 16, room=box.width - used - 12)
        if not lines:
            canvas.paragraph("No habit stands out yet. Each run tells more.", box.move(0, 26), 16)


def _walks(level: LevelSummary) -> Counter[tuple[Place, Place]]:
    """How often the player went between two cells, either way. A tunnel's two mouths are left unjoined."""
    walks = Counter[tuple[Place, Place]]()
    for log in level.logs:
        here = log.maze.player
        for move in log.moves[:, 0].tolist():
            if move != STAY and (there := log.maze.neighbour(here, move)):
                if dist(here, there) == 1:
                    walks[min(here, there), max(here, there)] += 1
                here = there
    return walks


def _draw_mark(canvas: Canvas, kind: EventKind, at: Point, size: float, ghost: int = 0) -> None:
    if kind == EventKind.BLUFF:
        canvas.dot(*at, size, theme.NIGHT)
        canvas.dot(*at, size, theme.GOLD, rim=size / 5)
    elif kind == EventKind.CAUGHT:
        canvas.picture(sprites.cross(ghost, canvas.length(1.3 * size)), *at)
