"""Builds the download for this system: a folder that runs with no Python, and an archive of it.

    python -m tools.download [FOLDER]

It needs the extra `download`. FOLDER is `dist` unless it is given.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from compileall import compile_dir
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import TemporaryDirectory

from adaptivepac import __version__
from tools.download.launcher import AS_PYTHON

ROOT = Path(__file__).resolve().parents[2]
NAME = "AdaptivePac"
COMPILE_ALL = """
import gc
from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.play.warmup import Lineup, warm_up
from adaptivepac.players.registry import PLAYERS
gc.disable()
warm_up(Lineup(tuple(BUILT_IN), tuple(PLAYERS), learns_inline=True))
"""


def program_in(folder: Path) -> Path:
    """The program of a download that can print."""
    return folder / ("adaptivepac-console.exe" if sys.platform == "win32" else NAME)


def add_compiled_code(folder: Path, scratch: Path) -> None:
    """The built program compiles it, so that it is just what that program will look for."""
    package = folder / "_internal" / "adaptivepac"
    # Unpacking changes the files' dates, by which Python would otherwise judge its byte code.
    compile_dir(package, quiet=1, stripdir=str(folder), invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    places = {"ADAPTIVEPAC_HOME": str(scratch), "ADAPTIVEPAC_CACHE": str(scratch), "PYTHONPATH": ""}
    subprocess.run([program_in(folder), *AS_PYTHON, COMPILE_ALL], env=os.environ | places, check=True)
    (compiled,) = (scratch / "compiled").iterdir()
    shutil.copytree(compiled, package / "compiled")


def build(out: Path) -> Path:
    """Returns the archive, beside which lies the folder."""
    folder = out / NAME
    if folder.exists() and not (folder / "_internal" / "adaptivepac").is_dir():
        sys.exit(f"{folder} is in the way, and is no earlier download.")
    with TemporaryDirectory() as scratch:
        options = "--noconfirm", "--log-level", "WARN", "--distpath", str(out), "--workpath", scratch
        spec = Path(__file__).with_name("bundle.spec")
        subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], cwd=ROOT, check=True)
        print("Compiling the game ...", flush=True)
        add_compiled_code(folder, Path(scratch, "home"))
    archive = out / f"{NAME}-{__version__}-{platform.system()}-{platform.machine()}"
    return Path(shutil.make_archive(str(archive), "zip" if sys.platform == "win32" else "gztar", out, NAME))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "dist")
    archive = build(parser.parse_args().folder.resolve())
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
