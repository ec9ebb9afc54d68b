"""What the ghosts have found out about a person, counted from the replays of their games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.trace import trace_of
from adaptivepac.play.dossier.habits import Habit
from adaptivepac.play.dossier.search import habits_in
from adaptivepac.play.player_history import GuessTally, PlayerHistory
from adaptivepac.sim.chance import COUNT
from adaptivepac.sim.log import Frame, GameLog
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.replay import frame_of, rewound
from adaptivepac.sim.rules import CAUGHT
from adaptivepac.sim.step import repeat_step
from adaptivepac.sim.tables import tables_of, to_grid
from adaptivepac.storage.profile import Profile

MOST_GAMES = 60


class Death(NamedTuple):
    x: int
    y: int
    ghost: int
    times: int


@dataclass(frozen=True, eq=False)
class MazeNotes:
    maze: Maze
    games: int
    routes: NDArray[np.int64]
    """By [y, x, direction], the moves made out of each cell."""
    deaths: list[Death]
    """Most frequent first."""

    @property
    def turns(self) -> int:
        """The moves made at junctions."""
        return int(self.routes[self.maze.reachable][COUNT[tables_of(self.maze).exits[:-1]] > 2].sum())


@dataclass(frozen=True)
class Dossier:
    mazes: list[MazeNotes]
    """The one played last comes first."""
    guesses: list[GuessTally]
    """One for each game, oldest first. They go further back than the replays."""
    habits: list[Habit]
    """The clearest comes first."""

    @property
    def games(self) -> int:
        return sum(notes.games for notes in self.mazes)

    @property
    def turns(self) -> int:
        return sum(notes.turns for notes in self.mazes)


def dossier_of(profile: Profile) -> Dossier:
    return dossier_from(profile.games(), PlayerHistory(profile).guess_history())


def dossier_from(logs: Sequence[GameLog], guesses: Sequence[GuessTally] = ()) -> Dossier:
    """The dossier of the latest of these games, which come oldest first."""
    logs = [log for log in logs if log.steps][-MOST_GAMES:]
    traces, mazes = [trace_of(log) for log in logs], dict.fromkeys(log.maze for log in reversed(logs))
    notes = [_notes_on(maze, [log for log in logs if log.maze == maze]) for maze in mazes]
    return Dossier(notes, list(guesses), habits_in(traces))


def _notes_on(maze: Maze, logs: Sequence[GameLog]) -> MazeNotes:
    rows = np.concatenate([trace_of(log).rows for log in logs])
    routes = np.zeros((tables_of(maze).cells, 5), int)
    np.add.at(routes, (rows["cell"], rows["move"]), 1)
    ends = [_last_frame(log) for log in logs if log.outcome == CAUGHT]
    deaths = Counter((*end.player, end.catcher) for end in ends if end.catcher is not None)
    return MazeNotes(
        maze,
        len(logs),
        to_grid(maze, routes[:, :STAY]),
        [Death(*where, times) for where, times in deaths.most_common()],
    )


def _last_frame(log: GameLog) -> Frame:
    tables, position, moves = rewound(log)
    for _ in range(log.steps):
        repeat_step(tables, position, moves)
    return frame_of(log.maze, position)
