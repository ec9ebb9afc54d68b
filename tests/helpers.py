"""Small builders that the tests of the core share."""

import numpy as np

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.run.run import Run, open_session
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze, parse_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import ARCADE, PUBLISHED

REFERENCE = load_maze("reference")


def maze_of(*rows):
    return parse_maze("\n".join(rows))


def team(name, maze=REFERENCE):
    brain = load_brain(name)
    return brain.team(new_memory(brain).weights, maze)


def arena(player, maze=REFERENCE, **options):
    return Arena(maze, load_player(player, maze), **options)


def python_actor(choose, rows=1):
    return Actor(lambda tables, position, context, weights, who: choose(position, who), np.zeros((rows, 1)))


def session(brain, player=None, maze=REFERENCE, memory=None, rules=PUBLISHED, challenge=None, **options):
    brain = load_brain(brain)
    player = load_player(player, maze) if player else None
    return Session(
        Conditions(maze, rules, challenge), brain, memory or new_memory(brain), player=player, **options
    )


def new_run(
    brain, player=None, rules=ARCADE, mazes=(), learner=None, resumed=None, memory=None, past=(), **terms
):
    spec, ghosts = (
        RunSpec(brain, rules, tuple(mazes), player=player, **{"seed": 0} | terms),
        load_brain(brain),
    )
    return Run(
        spec, open_session(spec, ghosts, memory or new_memory(ghosts), learner), resumed=resumed, past=past
    )
