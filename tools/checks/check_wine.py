"""Builds the download for Windows under Wine, and plays a demo with it. Or else it runs tests there.

    python -m tools.checks.check_wine FOLDER [--tests PATH ...]

It needs `wine`, `micromamba`, GNU `ld` and Xvfb. FOLDER keeps a Windows Python with the game installed, and
Wine's files, so that a second run is quicker. The download is left in FOLDER/dist.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.checks.screen import virtual_screen

ROOT = Path(__file__).resolve().parents[2]
PYTHON = "3.11"
# pip picks wheels for another system, but reads the conditions on requirements for this one.
ON_WINDOWS = ("colorama", "tzdata", "pefile", "pywin32-ctypes")
FOR_TESTS = ("hypothesis", "psutil", "pytest", "pytest-timeout", "pytest-xdist")
DEMO = ("demo", "--games", "2", "--speed", "5", "--maze", "pocket")
TEST_SECONDS = 600  # The first one compiles the game.


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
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

    def run(self, *command: str | Path, cwd: Path = ROOT, **variables: str) -> None:
        subprocess.run(
            ["wine", *command],
            cwd=cwd,
            env=self._environment | variables,
            input=b"",
            stdout=self._relay.stdin,
            stderr=subprocess.STDOUT,
            check=True,
        )

    def stop(self) -> None:
        """Ends whatever still runs in this folder's Wine, and in no other."""
        subprocess.run(["wineserver", "--kill"], env=self._environment, check=False)

    def close(self) -> None:
        self.stop()
        self._relay.communicate()


def add_missing_libraries(wine: Wine) -> None:
    """Gives Wine 8 two things that Windows has: a whole C library, and pydantic's source of random bytes."""
    system = wine.folder / "prefix" / "drive_c" / "windows" / "system32"
    (system / "ucrtbase.dll").unlink()
    shutil.copy(wine.folder / "python" / "ucrtbase.dll", system)
    library = system / "bcryptprimitives.dll"  # It forwards to an older function.
    if not library.exists():
        exports = wine.folder / "forward.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
        subprocess.run(["ld", "-m", "i386pep", "--dll", "-e", "0", "-o", library, exports], check=True)


def install(wine: Wine, extra: str, *others: str) -> None:
    python, wheels = wine.folder / "python", wine.folder / "wheels"
    if not (python / "python.exe").exists():
        options = "--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge"
        subprocess.run(["micromamba", "create", *options, "--prefix", python, f"python={PYTHON}"], check=True)
    shutil.rmtree(python / "lib", ignore_errors=True)  # micromamba makes it, and it would hide `Lib`

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = *project["project"]["dependencies"], *project["build-system"]["requires"], *ON_WINDOWS, *others
    needs += tuple(project["project"]["optional-dependencies"][extra])
    target = "--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", *target, "-d", wheels, *needs], check=True)

    if not (wine.scripts / "pip.exe").exists():
        wine.run("winecfg", "-v", "win10")
        wine.run(python / "python.exe", "-m", "venv", on_windows(wine.scripts.parent))
    add_missing_libraries(wine)
    offline = "--quiet", "--no-compile", "--no-index", "--find-links", on_windows(wheels)
    wine.run(wine.scripts / "pip.exe", "install", *offline, f".[{extra}]", *others)


def play_demos(wine: Wine, out: Path) -> None:
    """In a window, and with no Python on the path."""
    for program in ("AdaptivePac.exe", "adaptivepac-console.exe"):
        with TemporaryDirectory() as home, virtual_screen() as display:
            place, picture = on_windows(Path(home)), wine.folder / f"{program}.png"
            picture.unlink(missing_ok=True)
            demo = out / "AdaptivePac" / program, *DEMO, "--screenshot", on_windows(picture)
            alone = {"WINEPATH": "", "ADAPTIVEPAC_HOME": place, "ADAPTIVEPAC_CACHE": place}
            wine.stop()  # A running Wine would keep to the screen that it began with.
            wine.run(*demo, cwd=Path(home), DISPLAY=display, SDL_VIDEODRIVER="windows", **alone)
            assert picture.exists() and not list(Path(home).rglob("*.nbc")), "it had to compile"
        print(f"{program} played a demo, which ended as in {picture}.", flush=True)


def try_download(wine: Wine) -> Path:
    """Builds it, plays with it, and returns the archive."""
    install(wine, "download")
    out = wine.folder / "dist"
    wine.run(wine.scripts / "python.exe", "-m", "tools.download", on_windows(out))
    play_demos(wine, out)
    return max(out.glob("*.zip"), key=os.path.getmtime)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tests", nargs="+", metavar="PATH")
    options = parser.parse_args()
    with closing(Wine(options.folder.resolve())) as wine:
        if options.tests:
            install(wine, "bench", *FOR_TESTS)
            limits = f"-n 0 -q --tb=short -p no:cacheprovider --timeout={TEST_SECONDS}"
            wine.run(wine.scripts / "python.exe", "-m", "pytest", *limits.split(), *options.tests)
        else:
            try_download(wine)
    print("All passed under Wine.")


if __name__ == "__main__":
    main()
