"""Plays a little of everything that the window will, so that its code is compiled or loaded beforehand.

Importing this needs no numba.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from adaptivepac.brains.conditions import BEAT, Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.sim.maze import LEFT
from adaptivepac.sim.maze_file import DEFAULT_MAZE, load_maze
from adaptivepac.sim.rules import ARCADE
from adaptivepac.support.blame import watching

if TYPE_CHECKING:
    from adaptivepac.play.session import Session

_TRIAL_STEPS = 24  # enough for a ghost to reach a junction
_LEAST_EFFORT = 0.01


@dataclass(frozen=True)
class Cast:
    """Who is about to play, by the names that their registries take."""

    brains: tuple[str, ...] = ()
    players: tuple[str, ...] = ()


def warm_up(cast: Cast, progress: Callable[[float], None] = lambda _: None) -> None:
    """Reports the share done. Compiling holds the interpreter, so a window leaves it to another process."""
    stages: list[Callable[[], None]] = [_tables, _rules, _replays, _foresight]
    stages += [partial(_player, name) for name in cast.players]
    stages += [partial(_brain, name) for name in cast.brains]
    for done, stage in enumerate(stages, 1):
        stage()
        progress(done / len(stages))


def warm_up_learning(cast: Cast) -> None:
    """What the worker will need. A game can start without it."""
    from adaptivepac.learning.learner import InlineLearner

    for name in cast.brains:
        session = _session(name, learner=InlineLearner(effort=_LEAST_EFFORT))
        while session.memory.steps <= BEAT:
            session.step(LEFT)
            if session.outcome:
                session.new_game()


def _session(name: str = "random", **options: Any) -> "Session":
    from adaptivepac.play.session import Session

    brain = load_brain(name)
    conditions = Conditions(load_maze(DEFAULT_MAZE), replace(ARCADE, step_limit=_TRIAL_STEPS))
    return Session(conditions, brain, new_memory(brain), **options)


def _played(name: str = "random") -> "Session":
    session = _session(name)
    with watching(session.brain):
        for _ in range(_TRIAL_STEPS):
            session.step(LEFT)
    return session


def _tables() -> None:
    from adaptivepac.sim.tables import steps_between, tables_of

    steps_between(tables_of(load_maze(DEFAULT_MAZE)), 0, 1, 1)


def _rules() -> None:
    session = _session()
    session.peek(LEFT, LEFT)
    session.live_measures()


def _replays() -> None:
    from adaptivepac.sim.replay import frames, track, verify

    log = _played().log
    list(frames(log))
    track(log)
    verify(log)


def _foresight() -> None:
    session = _played()
    session.foresight()
    session.commentary()


def _player(name: str) -> None:
    from adaptivepac.players.registry import load_player

    session = _session(player=load_player(name, load_maze(DEFAULT_MAZE)))
    session.step()
    session.run(_TRIAL_STEPS)


def _brain(name: str) -> None:
    _played(name).foresight()
