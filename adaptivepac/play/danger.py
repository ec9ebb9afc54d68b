"""How near the hunting ghosts are, for the music of any game or replay."""

from functools import lru_cache

from adaptivepac.play.run_score import danger
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import Maze

_atlas_of = lru_cache(maxsize=2)(Atlas)


def danger_in(maze: Maze, frame: Frame) -> float:
    return danger(_atlas_of(maze), frame)
