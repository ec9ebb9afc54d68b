"""Installs the game into a Windows Python under Wine, and runs tests and a demo there.

    python -m tools.checks.check_wine FOLDER [--demos N] [--tests PATH ...]

It needs `wine`, `micromamba` and GNU `ld`. FOLDER keeps the Python, Wine's files and the compiled game, so
that a second run is quick. The installation is made with the README's commands for Windows.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHON = "3.11"
# pip picks wheels for another system, but reads the conditions on requirements for this one.
FOR_TESTS = ("colorama", "tzdata", "hypothesis", "psutil", "pytest", "pytest-timeout", "pytest-xdist")
TESTS = (
    "tests/storage",
    "tests/learning/test_worker.py",
    "tests/cli",
    "tests/support",
    "tests/sim/test_cache.py",
)
DEMO = ("demo", "--games", "2", "--speed", "5", "--maze", "pocket")
SECONDS_FOR_A_TEST = SECONDS_FOR_A_DEMO = 600  # the first of each compiles the game


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder: Path) -> None:
        self.folder, self.scripts = folder, folder / "venv" / "Scripts"
        # Output goes through a pipe, since Python under Wine cannot use every kind of Unix stream.
        self._relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
        python = folder / "python"
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # Wine's own C library lacks functions that numpy calls. Mono and Gecko are not needed.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
            "WINEPATH": f"{on_windows(python)};{on_windows(python / 'Library' / 'bin')}",
            "ADAPTIVEPAC_CACHE": on_windows(folder / "cache"),
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }

    def run(self, *command: str | Path, cwd: Path = ROOT, timeout: float | None = None) -> None:
        subprocess.run(
            ["wine", *command],
            cwd=cwd,
            env=self._environment,
            input=b"",
            stdout=self._relay.stdin,
            stderr=subprocess.STDOUT,
            timeout=timeout,
            check=True,
        )

    def close(self) -> None:
        """Ends whatever still runs in this folder's Wine, and in no other."""
        subprocess.run(["wineserver", "--kill"], env=self._environment, check=False)
        self._relay.communicate()


def add_missing_library(wine: Wine) -> None:
    """Wine 8 lacks the library from which pydantic draws random bytes. This one forwards to an older one."""
    library = wine.folder / "prefix" / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        exports = wine.folder / "forward.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
        subprocess.run(["ld", "-m", "i386pep", "--dll", "-e", "0", "-o", library, exports], check=True)


def install(wine: Wine) -> None:
    python, wheels = wine.folder / "python", wine.folder / "wheels"
    if not (python / "python.exe").exists():
        options = "--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge"
        subprocess.run(["micromamba", "create", *options, "--prefix", python, f"python={PYTHON}"], check=True)
    shutil.rmtree(python / "lib", ignore_errors=True)  # micromamba makes it, and it would hide `Lib`

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = *project["project"]["dependencies"], *project["build-system"]["requires"], *FOR_TESTS
    needs += tuple(project["project"]["optional-dependencies"]["bench"])
    target = "--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", *target, "-d", wheels, *needs], check=True)

    if not (wine.scripts / "pip.exe").exists():
        wine.run("winecfg", "-v", "win10")
        wine.run(python / "python.exe", "-m", "venv", on_windows(wine.scripts.parent))
    add_missing_library(wine)
    offline = "--quiet", "--no-compile", "--no-index", "--find-links", on_windows(wheels)
    wine.run(wine.scripts / "pip.exe", "install", *offline, ".[bench]", *FOR_TESTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--demos", type=int, default=10)
    parser.add_argument("--tests", nargs="*", default=TESTS)
    options = parser.parse_args()
    wine = Wine(options.folder.resolve())
    wine.folder.mkdir(parents=True, exist_ok=True)
    try:
        install(wine)
        for number in range(options.demos):
            wine.run(wine.scripts / "adaptivepac.exe", *DEMO, cwd=wine.folder, timeout=SECONDS_FOR_A_DEMO)
            print(f"Demo {number + 1} of {options.demos} quit cleanly.", flush=True)
        if options.tests:
            limits = (
                "-n",
                "0",
                "-q",
                "--tb=short",
                "-p",
                "no:cacheprovider",
                f"--timeout={SECONDS_FOR_A_TEST}",
            )
            wine.run(wine.scripts / "python.exe", "-m", "pytest", *limits, *options.tests)
    except subprocess.SubprocessError as error:
        sys.exit(str(error))
    finally:
        wine.close()
    print("All passed under Wine.")


if __name__ == "__main__":
    main()
