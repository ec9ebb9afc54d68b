"""What a ghost with new weights does differently, counted at the junctions of the latest real games."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.lesson import Lesson
from adaptivepac.brains.report import TENDENCIES, Change, Tendency, Turn
from adaptivepac.sim.context import Context
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import DIRECTIONS, GHOSTS
from adaptivepac.sim.native.jit import compiled, inlined
from adaptivepac.sim.policy import Weights, ask
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import rewound
from adaptivepac.sim.rules import PLAYING
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.step import close_step, decide, next_to_decide, open_step
from adaptivepac.sim.tables import Tables, distance, gain, neighbour, places_of

_RECALLED_STEPS = 600
_EASY_TO_SEE = 5  # cells between the ghost and the player, in the turn that is shown
# A liking for one direction tells a player least, so it must have grown twice as much to be named.
_WORTH_TELLING = np.array([1 if name in DIRECTIONS else 2 for name in TENDENCIES])
_CHOICE = np.dtype(
    [
        ("cell", "i4"),
        ("player", "i4"),
        ("moves", "i4", 2),  # with the old weights and with the new
        ("tendencies", "u1", (2, len(TENDENCIES))),
    ]
)


@inlined
def _note_tendencies(tables: Tables, position: Position, ghost: int, move: int, into: Any) -> None:
    """In the order of `TENDENCIES`."""
    cell = int64(position.ghosts[ghost])
    there, nearest = neighbour(tables, cell, move), int64(position.ghosts[(ghost + 1) % GHOSTS])
    for other in range(GHOSTS):
        mate = int64(position.ghosts[other])
        if other != ghost and distance(tables, cell, mate) < distance(tables, cell, nearest):
            nearest = mate
    into[0] = gain(tables, position.player, cell, there) > 0
    into[1] = gain(tables, nearest, cell, there) < 0
    into[2] = gain(tables, nearest, cell, there) > 0
    into[3] = position.trail[there, ghost] == 0
    into[4] = position.pellets[there] > 0
    for direction in range(4):
        into[len(TENDENCIES) - 4 + direction] = move == direction


@compiled
def _compare(
    tables: Tables,
    position: Position,
    moves: Moves,
    context: Context,
    policy: Any,
    teams: tuple[Weights, Weights],
    ghost: int,
    choices: NDArray[np.void],
) -> int:
    """Replays a game, and asks the ghost of both teams at each of its junctions. Returns their count."""
    count = 0
    for row in range(len(moves)):
        if position.outcome != PLAYING:
            break
        open_step(tables, position, int64(moves[row, 0]))
        while position.undecided:
            who = next_to_decide(position)
            if who == ghost:
                choice, count = choices[count], count + 1
                choice["cell"], choice["player"] = position.ghosts[ghost], position.player
                for team in range(2):
                    move = ask(policy, tables, position, context, teams[team], ghost)
                    choice["moves"][team] = move
                    _note_tendencies(tables, position, ghost, move, choice["tendencies"][team])
            decide(tables, position, who, int64(moves[row, 1 + who]))
        close_step(tables, position)
    return count


def change_in(ghost: int, before: Weights, after: Weights, lesson: Lesson) -> Change | None:
    """The brain needs a compiled policy. Returns None if the ghost has not reached a junction lately."""
    old, new = lesson.team(before), lesson.team(after)
    recalled = [np.empty(0, _CHOICE)]
    for log, _ in lesson.stretches(_RECALLED_STEPS):
        if log.maze != lesson.maze:
            break
        tables, position, moves = rewound(log)
        choices, teams = np.zeros(log.steps, _CHOICE), (old.weights, new.weights)
        count = _compare(
            tables, position, moves, Context(position), new.address or new.choose, teams, ghost, choices
        )
        recalled.append(choices[:count])
    choices = np.concatenate(recalled)
    if not len(choices):
        return None
    differing = choices[choices["moves"][:, 0] != choices["moves"][:, 1]]
    if not len(differing):
        return Change(len(choices), None, None)

    was, now = choices["tendencies"].sum(axis=0, dtype=np.int64)
    grown = int(np.argmax((now - was) * _WORTH_TELLING))
    if now[grown] <= was[grown]:
        return Change(len(choices), None, _turn(differing, lesson))
    showing = differing[differing["tendencies"][:, 1, grown] > differing["tendencies"][:, 0, grown]]
    tendency = Tendency(TENDENCIES[grown], int(was[grown]), int(now[grown]))
    return Change(len(choices), tendency, _turn(showing, lesson))


def _turn(choices: NDArray[np.void], lesson: Lesson) -> Turn:
    apart = lesson.arena.tables.distance[choices["cell"], choices["player"]].astype(np.int64)
    choice, places = choices[np.argmin(abs(apart - _EASY_TO_SEE))], places_of(lesson.maze)
    was, now = choice["moves"].tolist()
    return Turn(places[choice["cell"]], places[choice["player"]], now, was)
