"""A maze-chase game whose ghosts learn from the player.

The names below are the public API. Each is imported at its first use, so that the game starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from adaptivepac.brains.contract import Brain as Brain
    from adaptivepac.brains.lesson import Lesson as Lesson
    from adaptivepac.brains.senses import Senses as Senses
    from adaptivepac.measures.interest import Measures as Measures
    from adaptivepac.players.external import View as View
    from adaptivepac.sim.maze import Maze as Maze
    from adaptivepac.sim.maze_file import load_maze as load_maze
    from adaptivepac.support.errors import AdaptivePacError as AdaptivePacError
    from adaptivepac.testing import check_brain as check_brain

__version__ = "0.1.0"

_HOMES = {
    "AdaptivePacError": "errors",
    "Brain": "brains.contract",
    "Lesson": "brains.lesson",
    "Maze": "sim.maze",
    "Measures": "interest",
    "Senses": "brains.senses",
    "View": "players.external",
    "check_brain": "conformance",
    "load_maze": "sim.maze_file",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
