"""The first launch beside the last release's, and what each trick in sim/native buys."""

import os
import subprocess
import sys
import timeit
from collections import namedtuple
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.position import blank_position
from adaptivepac.sim.rules import ARCADE
from tools.checks.first_launch import Launch, launch
from tools.checks.last_release import ROOT, VERSION, last_release
from tools.results.speed import TIMER, TURNS, rate, start_timer
from tools.results.tables import table

LAUNCHES = 3

_BEGIN = "import gc, time, numba\nfrom adaptivepac.sim.native import call, jit\ngc.disable()\n"
_WARM_UP = """
from adaptivepac.play.warmup import Lineup, warm_up
warm_up(Lineup(("lookahead",), ("casual",)))
print(time.process_time())
"""
_PLAIN_HELPERS = (
    "jit.Helper = lambda f, o: numba.njit(f, no_cpython_wrapper=True, no_cfunc_wrapper=True, **o)"
)
_EDIT = "from adaptivepac.brains.lookahead import choice; choice._IDLE += 1"
_COUNTING = "jit._INNER_LOOP.pop('_nrt'); call._NO_COUNTING.pop('_nrt')\n"
_NEXT_PAIR = """
import adaptivepac
adaptivepac.score("random", player="cb", games=1)
first = time.process_time()
adaptivepac.score("followers", player="rb", games=1)
print(first, time.process_time() - first)
"""
_TINY = """
import numba
from adaptivepac.sim.native.jit import compiled
from other import VALUE
@{}
def answer():
    return VALUE
print(answer())
"""


def _numbers(code: str, cache: str) -> list[float]:
    variables = os.environ | {"ADAPTIVEPAC_CACHE": cache}
    printed = subprocess.check_output([sys.executable, "-c", _BEGIN + code], cwd=ROOT, env=variables)
    return list(map(float, printed.split()))


def _cold(code: str) -> list[float]:
    with TemporaryDirectory() as cache:
        return _numbers(code, cache)


def _mishaps_survived(decorator: str) -> int:
    """Of two: a constant is edited in another file, and then the cached code is cut short."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tiny.py").write_text(_TINY.format(decorator))
        variables = os.environ | {"ADAPTIVEPAC_CACHE": name, "PYTHONPATH": str(ROOT)}

        def is_right(value: int) -> bool:
            (folder / "other.py").write_text(f"VALUE = {value}")
            run = subprocess.run(
                [sys.executable, "-B", folder / "tiny.py"], env=variables, capture_output=True
            )
            return run.stdout.strip() == str(value).encode()

        assert is_right(1)
        survived = is_right(2)
        for file in folder.rglob("*.nbc"):
            os.truncate(file, 100)
        return survived + is_right(1)


@compiled
def _step_of(position: Any) -> Any:
    return position.step


def _microseconds_a_call(position: Any) -> float:
    _step_of(position)
    return min(timeit.repeat(lambda: _step_of(position), number=100, repeat=50)) * 1e4


def _counting() -> list[float]:
    with TemporaryDirectory() as cache:
        counted = start_timer(ROOT, _BEGIN + _COUNTING + TIMER, ADAPTIVEPAC_CACHE=cache)
        with start_timer(ROOT) as usual, counted:
            turns = [
                [rate(one, "followers", "cb", "published") for one in (usual, counted)] for _ in range(TURNS)
            ]
    return [median(rates) / 1e6 for rates in zip(*turns, strict=True)]


def tricks() -> str:
    with TemporaryDirectory() as cache:
        (usual,), (edited,) = _numbers(_WARM_UP, cache), _numbers(_EDIT + _WARM_UP, cache)
    position = blank_position(load_maze("reference"), ARCADE)
    kind: Any = namedtuple("kind", position.fields)  # type: ignore[misc]
    as_tuple = kind(*(getattr(position, name) for name in position.fields))
    first_pair, next_pair = _cold(_NEXT_PAIR)
    compiling = "Seconds to compile the game"
    rows = [
        ["Helpers get no machine code of their own", compiling, usual, *_cold(_PLAIN_HELPERS + _WARM_UP)],
        ["Large helpers are `called`", compiling, usual, *_cold("jit.called = jit.inlined" + _WARM_UP)],
        [
            "The cache is keyed on what a function reaches",
            "Seconds after an edit of the Hunters",
            edited,
            usual,
        ],
        [
            "Policies are called by address",
            "Seconds to compile a second pair, and the first",
            next_pair,
            first_pair,
        ],
        ["No counting of references", "Million steps a second, `followers` and `cb`", *_counting()],
        [
            "A position is a `Block`, and no named tuple",
            "Microseconds for a call from Python",
            *map(_microseconds_a_call, (position, as_tuple)),
        ],
        [
            "A cache of our own, and not `cache=True`",
            "Right answers of 2, after an edit in another file and with a damaged file",
            *map(_mishaps_survived, ("compiled", "numba.njit(cache=True)")),
        ],
    ]
    return table(
        ["Trick", "Measure", "With", "Without"],
        [[*row[:2], *(f"{one:.3g}" for one in row[2:])] for row in rows],
    )


def _first_launch(checkout: Path) -> Launch:
    with TemporaryDirectory() as home:
        return launch([sys.executable, "-c"], Path(home), PYTHONPATH=str(checkout))


def launches() -> str:
    with last_release() as old:
        turns = [(_first_launch(ROOT), _first_launch(old)) for _ in range(LAUNCHES)]
    names = "By the clock", "Processor time of the window and its busiest compiler", "Processor time in all"
    rows = []
    for index, name in enumerate(names):
        ours, theirs = ([turn[side][index] for turn in turns] for side in (0, 1))
        ratios = ", ".join(f"{own / other:.2f}" for own, other in zip(ours, theirs, strict=True))
        rows.append([name, f"{median(ours):.1f}", f"{median(theirs):.1f}", ratios])
    return table(["Seconds", "Now", VERSION, "Ratio in each turn"], rows)


def section() -> str:
    return (
        "## Compiling\n\nThe first launch after `pip install`, until the game is ready to play: medians of "
        f"{LAUNCHES} turns with release {VERSION}. Other work on the machine lengthens the first row.\n\n"
        f"{launches()}\n\nWhat each trick in `sim/native/` buys, by processor time:\n\n{tricks()}"
    )
