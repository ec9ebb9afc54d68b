"""Installs the last commit into a clean environment, as a user would, and tries it outside the checkout.

    python -m tools.checks.check_install [--python PATH] [--git] [--homeless] [--into FOLDER]

For Linux and macOS. It takes a few minutes, since it downloads and compiles everything afresh.
As root, --homeless runs as a user with no account, who must be able to read that Python.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
STRANGER = 54321  # a user id that has no account, so no home folder either

READ_THE_MENU = """
from driver import Driver
window = Driver()
window.wake()
window.open("Ghosts", "New team")
window.select("climber")
window.app.frame()
print(window.words)
window.close()
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def install(python: str, place: Path, from_git: bool) -> None:
    run(python, "-m", "venv", place / "venv")
    pip, source = place / "venv" / "bin" / "pip", f"git+{ROOT.as_uri()}"
    if not from_git:
        run(pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", place, source)
        source = str(next(place.glob("*.whl")))
    run(pip, "install", "--quiet", source, ROOT / "examples" / "climber")


def try_it(place: Path, homeless: bool) -> None:
    work = place / "work"
    work.mkdir()
    environment = {"PATH": os.defpath, "SDL_VIDEODRIVER": "dummy"}
    if homeless:
        run("chmod", "-R", "a+rX,a-w", place)
        work.chmod(0o777)
    else:
        environment["HOME"] = str(place / "home")

    def game(arguments: str) -> str:
        print(f"adaptivepac {arguments}", flush=True)
        return subprocess.check_output(
            [place / "venv" / "bin" / "adaptivepac", *arguments.split()],
            cwd=work,
            env=environment,
            user=STRANGER if homeless and os.geteuid() == 0 else None,  # root could write anywhere
            text=True,
        )

    listed = json.loads(game("brains list --json"))
    assert not any(one["problem"] for one in listed["brains"] + listed["saved"]), listed
    assert "climber" in [one["name"] for one in listed["brains"]] and listed["saved"], listed

    game("demo --brain neural --player rb --games 3 --speed 20 --screenshot f.png")
    assert [path.name for path in work.iterdir()] == ["f.png"], list(work.iterdir())

    curve = json.loads(game("bench learn --brain climber --player rb --games 3 --eval-games 100 --json"))[
        "curve"
    ]
    before, after = (point["interest"] for point in curve)
    print(f"The example brain took interest from {before:.2f} to {after:.2f}.")
    assert after > before + 0.1

    if not homeless:  # without a cache it would all be compiled again each time
        game("bench learn --player rb --games 1 --eval-games 50")
        run(place / "venv" / "bin" / "pip", "install", "--quiet", "psutil")  # for the driver alone
        menu = subprocess.check_output(
            [place / "venv" / "bin" / "python", "-c", READ_THE_MENU],
            cwd=work,
            env=environment | {"PYTHONPATH": str(ROOT / "tools" / "window")},
            text=True,
        )
        assert "climber" in menu.split(), menu
        print("The example brain is in the menu.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--git", action="store_true", help="from the git URL, not from a wheel")
    parser.add_argument("--homeless", action="store_true", help="read-only, and with no home folder")
    parser.add_argument("--into", type=Path, help="a new folder in which to keep the installation")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        place = (options.into or Path(folder)).resolve()
        install(options.python, place, options.git)
        try_it(place, options.homeless)
    print("The installation works.")


if __name__ == "__main__":
    main()
