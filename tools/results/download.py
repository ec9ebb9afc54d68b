"""The downloads' sizes, and their first launch. It needs what `check_download` and `check_wine` do."""

from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tools.checks.check_download import check
from tools.checks.check_wine import Wine, try_download
from tools.checks.first_launch import launch
from tools.download.__main__ import NAME, build, program_in
from tools.download.launcher import AS_PYTHON
from tools.results.tables import table

TURNS = 5


def _sizes(archive: Path) -> list[str]:
    files = [file for file in (archive.parent / NAME).rglob("*") if file.is_file() and not file.is_symlink()]
    return [
        f"{size / 1e6:.0f}" for size in (archive.stat().st_size, sum(file.stat().st_size for file in files))
    ]


def _first_and_second(folder: Path) -> list[float]:
    with TemporaryDirectory() as home:
        return [launch([program_in(folder), *AS_PYTHON], Path(home)).clock for _ in range(2)]


def described(linux: Path, windows: Path) -> str:
    turns = [_first_and_second(linux.parent / NAME) for _ in range(TURNS)]
    first, second = map(median, zip(*turns, strict=True))
    low, *_, high = ratios = sorted(one / other for one, other in turns)
    rows = [["Linux", *_sizes(linux)], ["Windows", *_sizes(windows)]]
    return (
        f"## The download\n\n{table(['System', 'MB packed', 'MB unpacked'], rows)}\n\n"
        f"On Linux, with an empty home, it is ready to play after {first:.1f} s, and at the second launch "
        f"after {second:.1f} s. The ratio is {median(ratios):.2f} (the median of {TURNS} turns, from "
        f"{low:.2f} to {high:.2f})."
    )


def section() -> str:
    with TemporaryDirectory() as folder, closing(Wine(Path(folder, "wine"))) as wine:
        check(linux := build(Path(folder, "linux")))
        return described(linux, try_download(wine))
