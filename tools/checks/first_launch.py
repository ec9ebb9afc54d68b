"""Times a launch until the game is ready to play."""

import os
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from select import select
from typing import NamedTuple

import psutil

_POLL_SECONDS = 0.2
_LAUNCH = """
import os, sys, time
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
from adaptivepac.__main__ import main
from adaptivepac.ui.app import App

frame, drawing = App.frame, 0

def frame_until_ready(app):
    global drawing
    began = time.thread_time()
    frame(app)
    drawing += time.thread_time() - began
    # What is compiled from here on is for later, and the launch does not wait for it.
    if app.preloader.progress >= 0.95:
        print(end=" ", flush=True)
    if app.preloader.ready:
        print(time.process_time() - drawing, flush=True)
        app.quit()

App.frame = frame_until_ready
sys.exit(main([]))
"""


class Launch(NamedTuple):
    """All are in seconds."""

    clock: float
    longest_path: float
    """The processor time of the window, less its frames, and of its busiest compiler."""
    processor: float


def launch(python: Sequence[str | Path], home: Path, **variables: str) -> Launch:
    """`python` is a command that runs the code after it. With an empty `home` this is a first launch."""
    variables |= {"ADAPTIVEPAC_HOME": str(home), "ADAPTIVEPAC_CACHE": str(home)}
    variables |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    compilers: dict[int, float] = {}
    began = time.monotonic()
    command = [*python, _LAUNCH]
    with subprocess.Popen(command, cwd=home, env=os.environ | variables, stdout=subprocess.PIPE) as window:
        assert window.stdout
        while not select([window.stdout], [], [], _POLL_SECONDS)[0]:
            with suppress(psutil.NoSuchProcess):
                compilers |= {
                    one.pid: sum(one.cpu_times()[:2]) for one in psutil.Process(window.pid).children()
                }
        own, clock = float(window.stdout.readline()), time.monotonic() - began
    return Launch(clock, own + max(compilers.values(), default=0), own + sum(compilers.values()))
