"""Dials that several menus have."""

from functools import cache
from typing import TYPE_CHECKING, get_args

from adaptivepac.brains.challenges import AIMS
from adaptivepac.play.request import Request
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import DEFAULT_MAZE, load_maze, shipped_mazes
from adaptivepac.storage.settings import Challenge
from adaptivepac.ui.input.menu import Item, next_of

if TYPE_CHECKING:
    from adaptivepac.ui.app import App


@cache
def _mazes() -> list[str]:
    return shipped_mazes()


@cache
def _shipped(name: str) -> Maze:
    return load_maze(name)


def chosen_maze(app: "App") -> Maze:
    return _shipped(app.settings.maze if app.settings.maze in _mazes() else DEFAULT_MAZE)


def chosen_plan(app: "App", brain: str, player: str | None = None) -> Request:
    return Request(chosen_maze(app), brain, app.settings.challenge, player=player)


def maze_item(app: "App") -> Item:
    maze = chosen_maze(app)

    def turn(step: int) -> None:
        app.settings.maze = next_of(_mazes(), maze.name, step)

    hint = f"{maze.width} × {maze.height}, with {maze.pellet_count} pellets."
    return Item("Maze", None, maze.name, turn, hint)


def challenge_item(app: "App") -> Item:
    settings = app.settings

    def turn(step: int) -> None:
        settings.challenge = next_of(get_args(Challenge), settings.challenge, step)

    hint = f"The standard ghosts aim to catch you in {AIMS[settings.challenge]:.0%} of games."
    return Item("Challenge", None, settings.challenge, turn, hint)
