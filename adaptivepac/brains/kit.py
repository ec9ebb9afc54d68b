"""All that the built-in brains are made of. It is public, so anybody's brain can do what they do.

docs/plug-ins.md describes each name, and import-linter holds the built-in brains to this module.
"""

from adaptivepac.brains.challenges import LADDER_SLOPE, RANKS
from adaptivepac.brains.change import change_in
from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.contract import Brain, Ranked, State
from adaptivepac.brains.difficulty import Difficulty, correction, danger_of
from adaptivepac.brains.lesson import Lesson
from adaptivepac.brains.registry import load_brain
from adaptivepac.brains.report import Forecast, Handover, Population, Succession, Turn
from adaptivepac.brains.rivals import Aim
from adaptivepac.brains.role_model import role_model_games
from adaptivepac.brains.spreading import chosen_spreading, spread_ways
from adaptivepac.measures.earnest import earnest_steps
from adaptivepac.measures.interest import Measures, Parameters, coverage, measure
from adaptivepac.measures.pacing import thirds
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.chance import COUNT, NTH, any_of, derive_seed, ghost_bits, player_bits, uniform
from adaptivepac.sim.context import Context
from adaptivepac.sim.features import (
    best_of,
    offset,
    power_distance,
    published_senses,
    threats,
)
from adaptivepac.sim.imagine import expected_move, imagined
from adaptivepac.sim.log import CLOSE, LONGEST_ROUTE, PRESSING, RESULT, Doing, GameLog, Moves, Results
from adaptivepac.sim.maze import GHOSTS, MAX_SIDE, STAY, Maze
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.native.block import copy_into
from adaptivepac.sim.native.jit import called, compiled, inlined, shared
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position, ghost_moves_by, step_of_ghost_move
from adaptivepac.sim.replay import rewound
from adaptivepac.sim.rules import CAUGHT, CLEARED, HUNTING, PLAYING
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.step import (
    allowed,
    begin,
    close_step,
    decide,
    next_to_decide,
    open_step,
    repeat_step,
    unshared,
)
from adaptivepac.sim.stretch import play_stretch
from adaptivepac.sim.tables import Tables, distance, gain, neighbour, tables_of
from adaptivepac.sim.trap import BLUFFED, CLOSING_STEPS, ESCAPED, NO_TRAP, SPRUNG, STANDING, lay_trap
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.paths import saves_dir

__all__ = [
    "BEAT",
    "BLUFFED",
    "CAUGHT",
    "CLEARED",
    "CLOSE",
    "CLOSING_STEPS",
    "COUNT",
    "ESCAPED",
    "GHOSTS",
    "HUNTING",
    "LADDER_SLOPE",
    "LONGEST_ROUTE",
    "MAX_SIDE",
    "NO_TRAP",
    "NTH",
    "PLAYING",
    "PRESSING",
    "RANKS",
    "RESULT",
    "SPRUNG",
    "STANDING",
    "STAY",
    "Actor",
    "Aim",
    "Arena",
    "BadInputError",
    "Brain",
    "Context",
    "Difficulty",
    "Doing",
    "Forecast",
    "GameLog",
    "Handover",
    "Lesson",
    "Maze",
    "Measures",
    "Moves",
    "Parameters",
    "PlayerModel",
    "Policy",
    "Population",
    "Position",
    "Ranked",
    "Results",
    "State",
    "Succession",
    "Tables",
    "Turn",
    "Weights",
    "allowed",
    "any_of",
    "begin",
    "best_of",
    "called",
    "change_in",
    "chosen_spreading",
    "close_step",
    "compiled",
    "copy_into",
    "correction",
    "coverage",
    "danger_of",
    "decide",
    "derive_seed",
    "distance",
    "earnest_steps",
    "expected_move",
    "float32",
    "gain",
    "ghost_bits",
    "ghost_moves_by",
    "imagined",
    "inlined",
    "int64",
    "lay_trap",
    "load_brain",
    "load_maze",
    "load_player",
    "measure",
    "neighbour",
    "next_to_decide",
    "offset",
    "open_step",
    "play_stretch",
    "player_bits",
    "power_distance",
    "published_senses",
    "repeat_step",
    "rewound",
    "role_model_games",
    "saves_dir",
    "shared",
    "spread_ways",
    "step_of_ghost_move",
    "tables_of",
    "thirds",
    "threats",
    "uniform",
    "unshared",
]
