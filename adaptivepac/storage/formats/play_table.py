"""Play tables: a row for each step of one player, under our rules or another game's."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.trace import STEP, UNKNOWN, Trace, trace_of
from adaptivepac.sim.levels import power_pellets
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import MOVES, STAY, Maze, Place, heading_name
from adaptivepac.sim.maze_file import is_maze_name, load_maze, maze_text
from adaptivepac.sim.replay import frames
from adaptivepac.sim.tables import cell_numbers, places_of, tables_of
from adaptivepac.storage.atomic import write_atomically
from adaptivepac.storage.formats.spreadsheet import as_csv
from adaptivepac.storage.formats.table_rows import (
    CAUGHT_COLUMN,
    COLUMNS,
    GHOST_COLUMNS,
    MAX_ROWS,
    WAVE_COLUMN,
    Row,
    read_rows,
)
from adaptivepac.support.errors import BadInputError

MAX_GAMES = 5000
MAX_MAZES = 64
_STRAY_ROWS = 2  # so few moves that lead elsewhere prove nothing about a short table

_NumberedRows = list[tuple[int, Row]]


@dataclass(frozen=True)
class PlayTable:
    rows: list[Row]
    traces: tuple[Trace, ...]
    """One for each game: a new one begins with each life, maze, wave and refill."""
    notices: tuple[str, ...]


def read_play_table(path: str | Path) -> PlayTable:
    path = Path(path)
    rows = list(read_rows(path))
    if not 0 < len(rows) <= MAX_ROWS:
        raise BadInputError(f"{path}: a play table must have 1 to {MAX_ROWS:,} rows, not {len(rows):,}.")
    games = _games(path, rows)
    reader = _GameReader(path)
    traces = [trace for trace in map(reader.trace, games) if trace.steps]
    if 2 * len(reader.gaps[_IMPOSSIBLE]) > len(rows):
        raise BadInputError(
            f"{path}: most of its moves are impossible in its maze, the first in line "
            f"{reader.gaps[_IMPOSSIBLE][0]}. x and y count from 0 at the top left."
        )
    if len(elsewhere := reader.gaps[_ELSEWHERE]) > max(reader.turns / 2, _STRAY_ROWS):
        raise BadInputError(
            f"{path}: each move must lead to the next row's cell, and {len(elsewhere):,} do not, the first "
            f"in line {elsewhere[0]}. A move is the way out of its row's cell, not the way in."
        )
    notices = [
        f"{path}: {gap} ({len(lines):,}); the first is in line {lines[0]}."
        for gap, lines in reader.gaps.items()
        if lines
    ]
    return PlayTable([row for _, row in rows], tuple(traces), tuple(notices))


def _games(path: Path, rows: _NumberedRows) -> list[_NumberedRows]:
    games = [rows[:1]]
    for line, row in rows[1:]:
        _, last = games[-1][-1]
        if row["life"] < last["life"]:
            raise BadInputError(
                f"{path}, line {line}: life falls from {last['life']} to {row['life']}; "
                "the rows must be in the order of play."
            )
        goes_on = all(row.get(name) == last.get(name) for name in ("life", WAVE_COLUMN))
        if row["refill"] or not goes_on or row["maze"].lower() != last["maze"].lower():
            games.append([])
        games[-1].append((line, row))
    if len(games) > MAX_GAMES:
        raise BadInputError(f"{path}: a play table may have at most {MAX_GAMES:,} lives and refills.")
    if len({game[0][1]["maze"].lower() for game in games}) > MAX_MAZES:
        raise BadInputError(f"{path}: a play table may name at most {MAX_MAZES} mazes.")
    return games


_IMPOSSIBLE = "rows whose move is impossible are passed over"
_ELSEWHERE = "rows whose move does not lead to the next row's cell are passed over"
_ASTRAY = "ghosts that stand where the player cannot go count as out of play"


class _GameReader:
    """Reads a table's games in order, and keeps the pellets from one to the next."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._mazes: dict[str, Maze] = {}
        self._laid: tuple[Maze, int | None] | None = None
        """The maze and the wave whose pellets lie there now."""
        self._pellets: NDArray[np.uint8] = np.zeros(0, np.uint8)
        self.gaps: dict[str, list[int]] = defaultdict(list)
        """The lines that have each kind of gap."""
        self.turns = 0
        """Moves that are a row late or early are wrong about once for each turn."""

    def trace(self, game: _NumberedRows) -> Trace:
        line, first = game[0]
        maze, wave = self._maze_named(first["maze"], line), first.get(WAVE_COLUMN)
        if first["refill"] or (maze, wave) != self._laid:
            tables = tables_of(maze)
            pellets = tables.halves[(wave - 1) % 2] if wave else tables.pellets
            self._laid, self._pellets = (maze, wave), pellets[: tables.cells].copy()
        power = (
            [place for place in power_pellets(maze) if place in maze.power_marks] if maze.power_marks else []
        )
        trace = Trace(
            maze,
            self._pellets.copy(),
            tuple(int(cell_numbers(maze)[y, x]) for x, y in power),
            np.array(list(self._steps(maze, game)), STEP),
            caught=bool(game[-1][1].get(CAUGHT_COLUMN)),
        )
        # A wave may be laid under the player, who then leaves that pellet behind.
        self._pellets[trace.rows["cell"][1 if wave else 0 :]] = self._pellets[trace.arrivals] = 0
        return trace

    def _steps(self, maze: Maze, game: _NumberedRows) -> Iterator[tuple[int, int, list[int], list[int]]]:
        numbers, nowhere = cell_numbers(maze), tables_of(maze).cells

        def cell_at(x: int | None, y: int | None) -> int:
            is_open = x in range(maze.width) and y in range(maze.height) and numbers[y, x] >= 0
            return int(numbers[y, x]) if is_open else nowhere

        places, heading = [(row["x"], row["y"]) for _, row in game], None
        for (line, row), here, there in zip(game, places, [*places[1:], None], strict=True):
            cell, move = cell_at(*here), MOVES.get(row["move"], STAY)
            exits = [maze.neighbour(here, way) for way in range(4)] if cell != nowhere else []
            gaps = [_IMPOSSIBLE] if cell == nowhere or (move != STAY and not exits[move]) else []
            if there and there in exits:
                self.turns += heading not in (None, exits.index(there))
                heading = exits.index(there)
                gaps += [_ELSEWHERE] if move != STAY and exits[move] != there else []
            for gap in gaps:
                self.gaps[gap].append(line)
                move = UNKNOWN
            ghosts = []
            for x, y, _ in GHOST_COLUMNS:
                ghosts.append(nowhere if None in (row[x], row[y]) else cell_at(row[x], row[y]))
                if ghosts[-1] == nowhere and (row[x], row[y]) != (None, None):
                    self.gaps[_ASTRAY].append(line)
            if cell != nowhere:
                yield cell, move, [row[edible] for _, _, edible in GHOST_COLUMNS], ghosts

    def _maze_named(self, name: str, line: int) -> Maze:
        if name not in self._mazes:
            try:
                self._mazes[name] = load_maze(name if is_maze_name(name) else self._beside(name))
            except BadInputError as error:
                raise BadInputError(f"{self._path}, line {line}: {error}") from None
        return self._mazes[name]

    def _beside(self, name: str) -> Path:
        """A table from elsewhere cannot make the game read any file but those next to it."""
        if PureWindowsPath(name).name != name:
            raise BadInputError(f"the maze {name[:80]!r} must be a shipped one, or a file beside the table.")
        folder = self._path.parent
        if os.path.exists(folder / name):
            return folder / name
        return next(
            (file for file in sorted(folder.iterdir()) if file.name.lower() == name.lower()), folder / name
        )


def rows_of(logs: Iterable[GameLog]) -> list[Row]:
    """Each game is one life. Its maze is named as `write_play_table` names the file."""
    rows: list[Row] = []
    for life, log in enumerate(logs, start=1):
        trace, maze = trace_of(log), _maze_file_name(log)
        places: list[Place | tuple[None, None]] = [*places_of(log.maze), (None, None)]
        waves = [frame.wave + 1 for frame in frames(log)] if log.rules.waves else []
        for step, (cell, move, edible, ghosts) in enumerate(trace.rows.tolist()):
            values = [life, maze, int(step == 0 and not log.start.eaten), *places[cell], heading_name(move)]
            for ghost, is_edible in zip(ghosts.tolist(), edible.tolist(), strict=True):
                values += [*places[ghost], is_edible]
            caught = int(trace.caught and step == log.steps - 1)
            rows.append(dict(zip(COLUMNS, values, strict=True)) | {CAUGHT_COLUMN: caught})
            if waves:
                rows[-1][WAVE_COLUMN] = waves[step]
    return rows


def split_to_fit(logs: Sequence[GameLog]) -> list[list[GameLog]]:
    """Runs of games, each few enough for a table that can be read again."""
    parts: list[list[GameLog]] = [[]]
    for log in logs:
        grown = [*parts[-1], log]
        mazes = {(game.maze, game.start.power_pellets) for game in grown}
        if sum(game.steps for game in grown) > MAX_ROWS or len(grown) > MAX_GAMES or len(mazes) > MAX_MAZES:
            parts.append([])
        parts[-1].append(log)
    return parts


def write_play_table(path: Path, logs: Sequence[GameLog], about: Sequence[Row] = ()) -> int:
    """Writes the mazes beside it, and returns the number of rows."""
    for name, text in play_table_files(path.name, logs, about).items():
        write_atomically(path.parent / name, text)
    return sum(log.steps for log in logs)


def play_table_files(name: str, logs: Sequence[GameLog], about: Sequence[Row] = ()) -> dict[str, str]:
    """The text of a table's mazes and its own, by file name. `about` has more columns for each game."""
    mazes = {_maze_file_name(log): maze_text(log.maze, log.start.power_pellets) for log in logs}
    rows = [row | about[row["life"] - 1] if about else row for row in rows_of(logs)]
    wave = [WAVE_COLUMN] if any(log.rules.waves for log in logs) else []
    columns = (*COLUMNS, CAUGHT_COLUMN, *wave, *(about[0] if about else ()))
    return mazes | {name: as_csv(rows, columns, "\n")}


def _maze_file_name(log: GameLog) -> str:
    """Made from the layout alone, so that no user's text enters a table or a file's name."""
    power = "".join(f"-{x}x{y}" for x, y in log.start.power_pellets)
    return f"maze-{log.maze.hash[:8]}{power}.txt"
