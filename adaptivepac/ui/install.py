"""A check that comes before any other module of the window is imported."""

from adaptivepac.support.errors import AdaptivePacError


def require_pygame_ce() -> None:
    """pygame and pygame-ce share one folder, so installing the first overwrites the second."""
    try:
        import pygame

        intact = bool(getattr(pygame, "IS_CE", False))
    except (ImportError, AttributeError):
        intact = False
    if not intact:
        raise AdaptivePacError(
            "pygame-ce is missing, or pygame was installed over it. "
            "To mend it: pip uninstall -y pygame pygame-ce, then pip install pygame-ce"
        )
