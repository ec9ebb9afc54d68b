"""Times the first launch until it is ready to play, in CPU seconds of all its processes.

python -m tools.checks.first_launch [OTHER_CHECKOUT]
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
LAUNCH = """
import psutil
from adaptivepac.__main__ import main
from adaptivepac.ui.app import App

frame = App.frame

def frame_until_ready(app):
    frame(app)
    if (getattr(app, "preloader", None) or app.engine).ready:  # release 0.1.0 calls it the engine
        window = psutil.Process()
        print(sum(sum(each.cpu_times()[:4]) for each in (window, *window.children(recursive=True))))
        app.quit()

App.frame = frame_until_ready
main([])
"""


def cpu_seconds(checkout: Path) -> float:
    with TemporaryDirectory() as home:
        folders = {"ADAPTIVEPAC_HOME": home, "ADAPTIVEPAC_CACHE": home, "PYTHONPATH": str(checkout)}
        unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        command = [sys.executable, "-c", LAUNCH]
        return float(
            subprocess.check_output(command, cwd=home, env=os.environ | folders | unseen).split()[-1]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", type=Path, nargs="?")
    other = parser.parse_args().other
    own = cpu_seconds(ROOT)
    print(f"This checkout: {own:.1f} s")
    if other:
        theirs = cpu_seconds(other.resolve())
        print(f"{other}: {theirs:.1f} s. Ratio: {own / theirs:.2f}")


if __name__ == "__main__":
    main()
