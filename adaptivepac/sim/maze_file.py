"""Reads mazes: ours and JPacman's, Berkeley's `.lay` and pacai's `.board`. Writes ours."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from string import digits

import numpy as np

from adaptivepac.sim.maze import GHOSTS, MAX_SIDE, Maze, Place
from adaptivepac.sim.maze_generator import GENERATED, HIGHEST_SEED, generate
from adaptivepac.support.errors import BadInputError, unknown_name
from adaptivepac.support.paths import assets_dir
from adaptivepac.support.reading import MEGABYTE, looks_like_path, read_text

DEFAULT_MAZE = "reference"
MAX_BYTES = MEGABYTE
_FEW_SYMBOLS = 20
_MOST_KINDS = 8  # of symbols, in a drawing that is a maze in somebody else's notation
_GENERATED_NAME = re.compile(GENERATED + "([0-9]{1,20})")
_DOORS = "-="  # of a ghost house


@dataclass(frozen=True)
class _Symbols:
    """What one format writes for each thing. All write `.` for a pellet and a space for nothing."""

    wall: str
    power_pellet: str
    player: str
    ghost: str

    @property
    def visible(self) -> str:
        return f"{self.wall}.{self.power_pellet}{self.player}{self.ghost}"


_OURS = _Symbols(wall="#", power_pellet="o", player="P", ghost="G")
_BERKELEY = _Symbols(wall="%", power_pellet="o", player="P", ghost="G1234")
_PACAI = _Symbols(wall="%", power_pellet="o", player="0", ghost="123456789")


@dataclass(frozen=True)
class _Drawing:
    """The rectangle of a file that shows the maze, and where in the file it lies."""

    rows: tuple[str, ...]
    source: str
    top: int
    left: int

    def find(self, symbols: str) -> list[Place]:
        wanted = set(symbols.lower() + symbols.upper())
        return [(x, y) for y, row in enumerate(self.rows) for x, cell in enumerate(row) if cell in wanted]

    def symbol(self, position: Place) -> str:
        return self.rows[position[1]][position[0]]

    def place(self, position: Place) -> str:
        return f"line {self.top + position[1] + 1}, column {self.left + position[0] + 1}"

    def refusal(self, cause: str, position: Place | None = None) -> BadInputError:
        where = f"{self.source}, {self.place(position)}" if position else self.source
        return BadInputError(f"{where}: {cause}.")


def shipped_mazes() -> list[str]:
    """The names of the mazes that come with the game, the default one first."""
    names = (path.stem for path in (assets_dir() / "mazes").glob("*.txt"))
    return sorted(names, key=lambda name: (name != DEFAULT_MAZE, name))


def is_maze_name(text: str) -> bool:
    """Whether a text names a shipped or a generated maze, and so is not a path."""
    return text.lower() in shipped_mazes() or bool(_GENERATED_NAME.fullmatch(text.lower()))


def load_maze(name_or_path: str | Path = DEFAULT_MAZE) -> Maze:
    """A shipped maze by its name, a generated one as in `generated-7`, or the maze in a file."""
    path = Path(name_or_path)
    if isinstance(name_or_path, str):
        if name_or_path.lower() in shipped_mazes():
            path = assets_dir() / "mazes" / f"{name_or_path.lower()}.txt"
        elif seed := _GENERATED_NAME.fullmatch(name_or_path.lower()):
            return generated_maze(int(seed[1]))
        elif not looks_like_path(name_or_path) and not os.path.exists(name_or_path):
            raise unknown_name("maze", name_or_path, [*shipped_mazes(), f"{GENERATED}1"])
    return _parse(read_text(path, "maze", MAX_BYTES), path.stem, str(path))


def generated_maze(seed: int) -> Maze:
    if not 0 <= seed <= HIGHEST_SEED:
        raise BadInputError(f"A maze's seed must be from 0 to {HIGHEST_SEED}, not {seed}.")
    return generate(seed)


def maze_text(maze: Maze, power_pellets: Iterable[Place] = ()) -> str:
    """The maze in our own notation, which `parse_maze` reads back."""
    marks = dict.fromkeys(power_pellets, "o") | dict.fromkeys(maze.ghosts, "G") | {maze.player: "P"}
    rows = ("".join(marks.get((x, y), cell) for x, cell in enumerate(row)) for y, row in enumerate(maze.rows))
    return "".join(f"{row}\n" for row in rows)


def parse_maze(text: str, name: str = "") -> Maze:
    """The maze that the text shows, in whichever format it is."""
    return _parse(text, name, name or "The maze")


def _parse(text: str, name: str, source: str) -> Maze:
    # Text pasted from a web page often has no-break spaces.
    lines = [line.rstrip() for line in re.split(r"\r{0,2}\n|\r", text.lstrip("\ufeff").replace("\xa0", " "))]
    header = _header_length(lines, source)
    try:
        drawing = _crop(lines, header, source)
        symbols = _PACAI if header else _guess_symbols(drawing)
        _refuse_unknown_symbols(drawing, symbols)
    except BadInputError:
        _refuse_other_text("".join(lines[header:]), source)
        raise

    notices = []
    if symbols.wall == "%" and not drawing.find(symbols.player) and (numbers := _numbers(drawing)):
        symbols = replace(symbols, player=numbers[0], ghost=symbols.ghost.replace(numbers[0], ""))
        notices.append(f"No start is marked as the player's, so the lowest number, {numbers[0]}, is.")
    power_pellets = drawing.find(symbols.power_pellet)
    cells = {symbols.wall: "#", ".": ".", "o": ".", "O": "."}
    rows = tuple("".join(cells.get(cell, " ") for cell in row) for row in drawing.rows)
    maze = Maze(rows, _player_start(drawing, symbols), (), name)
    ghosts, about_ghosts = _ghost_starts(drawing, symbols, maze)
    notices += about_ghosts
    _check_pellets(drawing, maze)
    if doors := drawing.find(_DOORS):
        notices.append(f"Doors ({len(doors)}) are open cells, which the player may enter too.")
    if power_pellets:
        notices.append(
            f"Power pellets ({len(power_pellets)}) count as ordinary pellets, except in an arcade run."
        )
    return replace(maze, ghosts=ghosts, notices=tuple(notices), power_marks=tuple(power_pellets))


def _header_length(lines: list[str], source: str) -> int:
    """The lines up to pacai's `---`. What they say is never used."""
    first = next((line.lstrip() for line in lines if line), "")
    if not first.startswith(("{", "---")):
        return 0
    for number, line in enumerate(lines, start=1):
        if re.fullmatch(r"\s*-{3,}", line):
            return number
    raise BadInputError(f"{source}: starts like a JSON header, but no '---' line and maze follow.")


def _refuse_other_text(text: str, source: str) -> None:
    """Prose or a table of numbers has faults by the hundred, and to name the first would mislead."""
    visible = "".join(text.split())
    walls, pellets = visible.count("#") + visible.count("%"), visible.count(".")
    is_prose_or_numbers = len(set(visible)) > _MOST_KINDS or any(map(str.isdigit, visible))
    if len(visible) > _FEW_SYMBOLS and walls + pellets < len(visible) / 2 and is_prose_or_numbers:
        raise BadInputError(
            f"{source}: not a drawing of a maze, which is mostly walls (# or %) and pellets (.)."
        ) from None


def _crop(lines: list[str], header: int, source: str) -> _Drawing:
    """Drops blank margins, and gives short rows back the spaces that editors cut."""
    filled = [number for number in range(header, len(lines)) if lines[number]]
    if not filled:
        raise BadInputError(f"{source}: there is no maze in it.")
    top, bottom = filled[0], filled[-1] + 1
    left = min(len(lines[number]) - len(lines[number].lstrip(" ")) for number in filled)
    right = max(len(lines[number]) for number in filled)
    if max(right - left, bottom - top) > MAX_SIDE:
        raise BadInputError(
            f"{source}: {right - left} x {bottom - top} cells is past the limit of {MAX_SIDE} x {MAX_SIDE}."
        )
    rows = tuple(line[left:].ljust(right - left) for line in lines[top:bottom])
    return _Drawing(rows, source, top, left)


def _guess_symbols(drawing: _Drawing) -> _Symbols:
    if len(drawing.find("#")) >= len(drawing.find("%")):
        return _OURS
    return _PACAI if drawing.find("0") and not drawing.find("P") else _BERKELEY


def _numbers(drawing: _Drawing) -> list[str]:
    """The numbered starts, if there are enough for a player and a ghost, as in a capture layout."""
    numbers = sorted({drawing.symbol(start) for start in drawing.find(digits)})
    return numbers if len(numbers) > 1 else []


def _refuse_unknown_symbols(drawing: _Drawing, symbols: _Symbols) -> None:
    known = set(f" {_DOORS}{symbols.visible.lower()}{symbols.visible.upper()}")
    for y, row in enumerate(drawing.rows):
        for x, cell in enumerate(row):
            if cell not in known:
                cause = f"unknown symbol {cell!r}; this format has {' '.join(symbols.visible)} and the space"
                raise drawing.refusal(cause, (x, y))


def _player_start(drawing: _Drawing, symbols: _Symbols) -> Place:
    starts = drawing.find(symbols.player)
    if not starts:
        raise drawing.refusal(f"no player; mark its start with {symbols.player!r}")
    if len(starts) > 1:
        raise drawing.refusal(f"a second player; the first is at {drawing.place(starts[0])}", starts[1])
    return starts[0]


def _ghost_starts(drawing: _Drawing, symbols: _Symbols, maze: Maze) -> tuple[tuple[Place, ...], list[str]]:
    """Always four, in reading order, so that every format gives the same maze."""
    marked = drawing.find(symbols.ghost)
    if not marked:
        raise drawing.refusal(f"no ghost; mark a start with {symbols.ghost[0]!r}")
    free = [(x, y) for x, y in marked if maze.reachable[y, x]]
    if not free:
        raise drawing.refusal("no ghost can reach the player; this one is walled off", marked[0])
    notices = []
    if walled_off := [(x, y) for x, y in marked if not maze.reachable[y, x]]:
        notices.append(
            f"Ghost starts that are walled off from the player ({len(walled_off)}) are dropped; "
            f"the first is at {drawing.place(walled_off[0])}."
        )
    if len(free) < GHOSTS:
        notices.append(f"The team is always {GHOSTS} ghosts, so they share the starts ({len(free)}).")
    if len(free) > GHOSTS:
        notices.append(
            f"The team is always {GHOSTS} ghosts, so spare starts ({len(free) - GHOSTS}) are dropped."
        )
    lowest_numbered = sorted(free, key=lambda start: drawing.symbol(start).upper())[:GHOSTS]
    kept = [start for start in free if start in lowest_numbered]
    return tuple(islice(cycle(kept), GHOSTS)), notices


def _check_pellets(drawing: _Drawing, maze: Maze) -> None:
    if not maze.pellets.any():
        raise drawing.refusal("no pellet; mark some with '.'")
    for y, x in np.argwhere(maze.pellets & ~maze.reachable):
        raise drawing.refusal("an unreachable pellet; the player has no way to it", (int(x), int(y)))
