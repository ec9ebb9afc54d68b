"""A maze-chase game whose ghosts learn from the player.

`__init__.pyi` lists the public API. Each name is imported at its first use, so that the game starts quickly.
"""

import lazy_loader

__version__ = "0.3.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
