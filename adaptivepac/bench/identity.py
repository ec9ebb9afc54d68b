"""Names a run by all that decides it, so that kept work is never taken for another experiment's."""

import os
import pickle

from adaptivepac.bench.labels import short_label
from adaptivepac.bench.learn import LearningRun
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.parts import digest
from adaptivepac.support.plugins import names_code, source_digest


def identity_of(start: LearningRun, *others: Matchup) -> str:
    """`others` are further matchups in which the run's ghosts will play."""
    schedule, brain, memory = start.schedule, start.brain, start.memory
    players = [_player(matchup) for matchup in (schedule.matchup, schedule.then, *others) if matchup]
    arrays = [
        (key, array.shape, array.tobytes())
        for key, array in (*memory.state.items(), *memory.player_model.items(), *memory.skill.items())
    ]
    games = [(log.maze.hash, log.moves.tobytes()) for log in memory.logs]
    counts = memory.games, memory.steps, memory.rounds, memory.learned_at
    plugins = [_plugin(one) for one in (brain, schedule.matchup.model, schedule.matchup.objective)]
    return digest(schedule, start.seed, start.recorder, players, plugins, arrays, games, counts)


def _player(matchup: Matchup) -> object:
    name = matchup.player
    if matchup.live_player is not None:
        return _plugin(matchup.live_player)
    if names_code(name):
        return _plugin(name)
    return name, matchup.player_actor().weights.tobytes()  # these change with a recording


def _plugin(thing: object) -> object:
    if isinstance(thing, str | None):
        return thing and (thing, source_digest(thing))
    try:
        attributes = b"" if isinstance(thing, type) else pickle.dumps(thing.__getstate__())
    except (pickle.PickleError, TypeError, AttributeError):
        attributes = os.urandom(16)  # what cannot be compared is never taken for the same
    return short_label(thing), source_digest(thing), attributes
