"""Plays a little of everything that the window will, so that its code is compiled or loaded beforehand.

Importing this needs no numba.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from adaptivepac.brains.conditions import BEAT, Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.log import Trap
from adaptivepac.sim.maze import LEFT
from adaptivepac.sim.maze_file import DEFAULT_MAZE, load_maze
from adaptivepac.sim.rules import ARCADE, PUBLISHED, Rules
from adaptivepac.support.blame import is_built_in
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.play.session import Session

_TRIAL_STEPS = 24  # enough for a ghost to reach a junction
_LEAST_EFFORT = 0.01


@dataclass(frozen=True)
class Lineup:
    """Who is about to play, by the names that their registries take."""

    brains: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    learns_inline: bool = False
    """Whether rounds of learning may run in this process, as in a repeatable demo."""


def warm_up(lineup: Lineup, progress: Callable[[float], None] = lambda _: None) -> None:
    """Reports the share done. Compiling holds the interpreter, so a window leaves it to another process."""
    stages: list[Callable[[], None]] = [partial(_policy, name) for name in lineup.brains]
    stages += [_tables, _rules, _guesses, _replays, _foresight]
    stages += [partial(_player, name) for name in lineup.players]
    stages += [partial(_brain, name) for name in lineup.brains]
    stages += [partial(warm_up_learning, lineup)] if lineup.learns_inline else []
    for done, stage in enumerate(stages, 1):
        stage()
        progress(done / len(stages))


def compile_players(lineup: Lineup) -> None:
    """The half that `warm_up` comes to last, and that a second processor can therefore do meanwhile."""
    from adaptivepac.players.model.forecaster import Forecaster
    from adaptivepac.players.model.player_model import PlayerModel
    from adaptivepac.players.registry import PLAYERS, load_player
    from adaptivepac.sim.position import blank_position

    _tables()
    _session(rules=PUBLISHED)  # This begins a game, but takes no step.
    for name in ("random", "followers"):
        _policy(name)
    maze, model = load_maze(DEFAULT_MAZE), PlayerModel.unknown()
    _ = model.actor(maze).address
    Forecaster(model, maze).chances(blank_position(maze, PUBLISHED))
    for name in PLAYERS.keys() & lineup.players:
        _ = load_player(name, maze).address


def warm_up_learning(lineup: Lineup) -> None:
    """What the worker and the pause between games will need. A first game can start without it."""
    from adaptivepac.brains.kit import Arena, load_player
    from adaptivepac.learning.learner import InlineLearner
    from adaptivepac.play.dossier.habits import FEWEST_GAMES
    from adaptivepac.play.dossier.words import findings
    from adaptivepac.sim.replay import track

    for name in lineup.brains:
        ours = is_built_in(load_brain(name))  # a plug-in's rounds may be slow
        session = _session(name if ours else "random", learner=InlineLearner(effort=_LEAST_EFFORT))
        while session.memory.steps <= BEAT:
            session.step(LEFT)
            if session.outcome:
                session.new_game()
    track(log := _played().log)
    findings([log] * FEWEST_GAMES)
    maze, brain = load_maze(DEFAULT_MAZE), load_brain("random")
    Arena(maze, load_player("cb", maze)).play(brain.team(new_memory(brain).weights, maze), 1, 0)


def _session(name: str = "random", rules: Rules = ARCADE, **options: Any) -> "Session":
    from adaptivepac.play.session import Session

    brain = load_brain(name)
    conditions = Conditions(load_maze(DEFAULT_MAZE), replace(rules, step_limit=_TRIAL_STEPS))
    return Session(conditions, brain, new_memory(brain), **options)


def _played(name: str = "random") -> "Session":
    session = _session(name)
    for _ in range(_TRIAL_STEPS):
        session.step(LEFT)
    return session


def _tables() -> None:
    from adaptivepac.sim.tables import steps_between, tables_of

    steps_between(tables_of(load_maze(DEFAULT_MAZE)), 0, 1, 1)


def _rules() -> None:
    session = _session(rules=PUBLISHED)
    session.peek(LEFT)
    session.live_measures()


def _policy(name: str) -> None:
    _ = getattr(load_brain(name).policy, "address", None)


def _guesses() -> None:
    from adaptivepac.play.run.run import Run

    run = Run(RunSpec("random", ARCADE), _session())
    for _ in range(_TRIAL_STEPS):
        run.step(LEFT)


def _replays() -> None:
    from adaptivepac.measures.progress import earnest_progress
    from adaptivepac.measures.trace import trace_of
    from adaptivepac.sim.replay import frames, verify

    log = _played().log
    verify(log)
    earnest_progress(log)
    list(trace_of(log).poses())
    list(frames(replace(log, traps=(Trap(1, log.maze.pellet_places[:2], (0,)),))))


def _foresight() -> None:
    _played().foresight()


def _player(name: str) -> None:
    from adaptivepac.play.stand_in import open_player

    session = _session(player=partial(open_player, name))
    for _ in range(_TRIAL_STEPS):
        session.step(ghost_move=LEFT)  # as in "Be a ghost"
    session.new_game()
    session.run(_TRIAL_STEPS)


def _brain(name: str) -> None:
    session = _played(name)
    if session.brain.policy:  # a plain-Python one has nothing more to load, and is slow
        session.foresight()
    if is_built_in(session.brain):
        with suppress(BadInputError):  # few brains can be taught by example
            session.brain.start_from([session.log], np.random.default_rng(0))
