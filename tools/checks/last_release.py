"""The release that speeds are compared with."""

import subprocess
from collections.abc import Iterator
from compileall import compile_dir
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
VERSION = "0.2.0"
_COMMIT = "b96f4f7"


@contextmanager
def last_release() -> Iterator[Path]:
    """Gives a copy of its files. Both it and this checkout get byte code, as they would from pip."""
    with TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "--output", archive, _COMMIT], cwd=ROOT, check=True)
        unpack_archive(archive, folder)
        for checkout in (Path(folder), ROOT):
            compile_dir(checkout / "adaptivepac", quiet=1)
        yield Path(folder)
