"""The window: scenes, drawing, input and sound. Nothing else in the package imports pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # or SDL takes a signal for a closed window
os.environ.setdefault("SDL_VIDEO_CENTERED", "1")  # or it creeps down each time that it leaves full screen
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs the window
