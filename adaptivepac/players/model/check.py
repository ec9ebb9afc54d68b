"""The promises that every model of the player keeps, checked on a few scripted games."""

import numpy as np

from adaptivepac.measures.trace import Trace, trace_of
from adaptivepac.players.model.guess import Chances
from adaptivepac.players.model.model import Model, open_model
from adaptivepac.players.model.predictor import Games, State
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.chance import any_of, ghost_bits
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import ARCADE, PUBLISHED
from adaptivepac.sim.step import allowed
from adaptivepac.sim.tables import Tables
from adaptivepac.support.arrays import same_arrays
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import PluginError
from adaptivepac.support.plugins import copy_of
from adaptivepac.support.time_limit import limited

_STEPS = 80  # of each game
_DISAGREEMENT = 0.2  # between a chance and the share of a compiled policy's draws


@Policy
def _roaming(tables: Tables, position: Position, _context: Context, _weights: Weights, ghost: int) -> int:
    return any_of(allowed(tables, position, ghost), ghost_bits(position))


@limited()
def check_model(choice: object) -> list[str]:
    """Returns the promises kept, or raises an error that names the first one broken."""
    given = open_model(choice)
    with blaming(given.culprit):
        model, twin, stranger = (Model(copy_of(given.predictor), given.name) for _ in range(3))
    if not same_arrays(model.state_in({}), twin.state_in({})):
        raise PluginError(f"{model.culprit} starts differently each time.")
    arrays: State = {}
    for number, (name, rules) in enumerate([("reference", PUBLISHED), ("subway", ARCADE)], 1):
        arena = Arena(load_maze(name), SCRIPTED["skilled"], rules.changed({"step_limit": _STEPS}))
        trace = trace_of(arena.record(Actor(_roaming, np.zeros((GHOSTS, 1), np.float32)), seed=0))
        games = Games([trace], number * _STEPS, trace.steps)
        arrays, again = model.fitted(arrays, games), twin.fitted(arrays, games)
        if not same_arrays(arrays, again):
            raise PluginError(f"{model.culprit} fits the same games differently each time.")
        if _guesses(model, arrays, trace) != _guesses(stranger, arrays, trace):
            raise PluginError(
                f"{model.culprit} gives other chances for the same view and state; "
                "keep all that it knows in the state, and use no chance."
            )
        if model.predictor.policy:
            _check_policy(model, arrays, trace)
    return [
        "Its state is arrays of numbers, and the same games give the same state.",
        "Its chances are those of the legal moves, and add up to 1.",
        "They depend on the view and the state alone, so a saved model guesses alike.",
    ]


def _guesses(model: Model, arrays: State, trace: Trace) -> list[Chances | None]:
    return list(map(model.forecast(arrays, trace.maze), trace.poses()))


def _check_policy(model: Model, arrays: State, trace: Trace) -> None:
    actor, atlas = model.actor(arrays, trace.maze), Atlas(trace.maze)
    for position, chances in zip(trace.poses(), _guesses(model, arrays, trace), strict=True):
        drawn = model.drawn(atlas, actor, position)
        if chances and not np.allclose(chances, drawn, atol=_DISAGREEMENT):
            raise PluginError(f"{model.culprit} has a policy that does not move by its chances.")
