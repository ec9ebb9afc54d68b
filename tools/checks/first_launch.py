"""Times the first launch until it is ready to play, beside that of another checkout.

python -m tools.checks.first_launch OTHER_CHECKOUT

On a busy machine the clock says little. The second figure is then what two idle cores would take at most.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
LAUNCH = """
import psutil, time
began = time.monotonic()
from adaptivepac.__main__ import main
from adaptivepac.ui.app import App

frame = App.frame

def frame_until_ready(app):
    frame(app)
    if (getattr(app, "preloader", None) or app.engine).ready:  # release 0.1.0 calls it the engine
        window = psutil.Process()
        cpu = [sum(each.cpu_times()[:4]) for each in (window, *window.children(recursive=True))]
        print(time.monotonic() - began, *cpu)
        app.quit()

App.frame = frame_until_ready
main([])
"""


def seconds_of(checkout: Path) -> dict[str, float]:
    with TemporaryDirectory() as home:
        folders = {"ADAPTIVEPAC_HOME": home, "ADAPTIVEPAC_CACHE": home, "PYTHONPATH": str(checkout)}
        unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        command = [sys.executable, "-c", LAUNCH]
        printed = subprocess.check_output(command, cwd=home, env=os.environ | folders | unseen, text=True)
    clock, window, *compilers = map(float, printed.splitlines()[-1].split())
    return {
        "by the clock": clock,
        "CPU, the window and the busiest compiler": window + max(compilers),
        "CPU, all processes": window + sum(compilers),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", type=Path)
    other = parser.parse_args().other.resolve()
    own, theirs = seconds_of(ROOT), seconds_of(other)
    for name, seconds in own.items():
        print(f"{name}: {seconds:.1f} s against {theirs[name]:.1f} s, ratio {seconds / theirs[name]:.2f}")


if __name__ == "__main__":
    main()
