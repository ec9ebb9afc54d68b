"""Times a launch until the game is ready to play."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

_LAUNCH = """
import sys
from adaptivepac.__main__ import main
from adaptivepac.ui.app import App

frame = App.frame

def frame_until_ready(app):
    frame(app)
    if app.preloader.ready:
        print("ready", flush=True)
        sys.stdin.read()
        app.quit()

App.frame = frame_until_ready
main([])
"""


class Launch(NamedTuple):
    """All are in seconds."""

    clock: float
    longest_path: float
    """The processor time of the window and of its busiest compiler, which other programs do not lengthen."""
    processor: float


def launch(python: Sequence[str | Path], home: Path, **variables: str) -> Launch:
    """`python` is a command that runs the code after it. With an empty `home` this is a first launch."""
    variables |= {"ADAPTIVEPAC_HOME": str(home), "ADAPTIVEPAC_CACHE": str(home)}
    variables |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    began = time.monotonic()
    with psutil.Popen([*python, _LAUNCH], cwd=home, env=os.environ | variables, **pipes) as window:
        assert "ready\n" in window.stdout, "the game ended before it was ready"
        clock = time.monotonic() - began
        own, *compilers = (sum(one.cpu_times()[:4]) for one in (window, *window.children(recursive=True)))
    return Launch(clock, own + max(compilers, default=0), own + sum(compilers))
