"""Finds the libraries that the download bundles, and their licences."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE = re.compile(r"licen[cs]e|copying|copyright|notice|lgpl", re.IGNORECASE)
_PYTHON = Path(sys.base_prefix)
_INTRODUCTION = """\
AdaptivePac bundles the following, each under its own licence and unchanged. The source of each Python
package is on pypi.org, under the name and version given here. pygame-ce and python-bidi are under the
GNU LGPL: you may replace their files in the folder _internal with your own builds.
The licences of SDL and the other libraries inside pygame-ce are in docs/licenses of pygame-ce's source.
"""


def needed_by(requirements: Iterable[str]) -> dict[str, Distribution]:
    """The installed packages that these need, directly or not, by name."""
    found: dict[str, Distribution] = {}
    for wanted in map(Requirement, requirements):
        if wanted.marker is None or wanted.marker.evaluate({"extra": ""}):
            package = distribution(wanted.name)
            found |= {package.name: package} | needed_by(package.requires or ())
    return found


def _of_package(package: Distribution) -> list[Path]:
    files = [file for file in package.files or () if file.suffix not in (".py", ".pyc", ".pyi")]
    return [Path(str(file.locate())) for file in files if _LICENCE.search(str(file))]


def _of_system(libraries: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Python's own licence, and those of the libraries that conda or Debian installed for it."""
    folders = _PYTHON, Path(sysconfig.get_path("stdlib"))
    yield f"Python {sys.version.split()[0]}", [file for one in folders for file in one.glob("LICENSE*.txt")]
    for record in sorted(_PYTHON.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if libraries & {_PYTHON / name for name in package["files"]}:
            licences = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            yield f"{package['name']} {package['version']}", sorted(filter(Path.is_file, licences))
    for library in sorted(one for one in libraries if not one.is_relative_to(_PYTHON)):
        owner = ""
        if shutil.which("dpkg"):
            search = ["dpkg", "--search", f"*/{library.name}"]
            owner = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
        yield library.name, list(Path("/usr/share/doc", owner).glob("copyright"))


def notices(packages: Iterable[Distribution], binaries: Iterable[Path]) -> str:
    """The text for the download. `binaries` are the files that were bundled, where they came from."""
    packages = sorted(packages, key=lambda package: package.name.lower())
    owned = {Path(str(file.locate())) for package in packages for file in package.files or ()}
    parts = [(f"{package.name} {package.version}", _of_package(package)) for package in packages]
    parts += _of_system({file for file in binaries if file.is_absolute()} - owned)
    text = [_INTRODUCTION, *(f"  {name}" for name, _ in parts)]
    for name, files in parts:
        if not files:
            print(
                f"No licence was found for {name}. Add it before you hand the download on.", file=sys.stderr
            )
        text += ["", "=" * 78, name, "=" * 78]
        text += dict.fromkeys(file.read_text(encoding="utf-8", errors="replace") for file in files)
    return "\n".join(text)
