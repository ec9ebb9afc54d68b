"""Feeds every reader damaged copies of sound files, and fails on a traceback or a hang.

    python -m tools.checks.fuzz_readers [--cases N] [--seed N] [--reader NAME]

A reader may refuse a file in one line, or accept it. What it accepts is then used as the game would use it.
Each file that fails is kept, and named. Set NUMBA_BOUNDSCHECK=1 and an empty ADAPTIVEPAC_CACHE to have
compiled code check its indices too.
"""

import argparse
import copy
import faulthandler
import json
import os
import shutil
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from typing import Any

from adaptivepac.brains.conditions import Conditions
from adaptivepac.play.dossier.summary import dossier_of
from adaptivepac.play.run.playback import Playback, verify_run
from adaptivepac.play.session import Session
from adaptivepac.play.stand_in import open_player
from adaptivepac.players.registry import load_player
from adaptivepac.sim.levels import first_start
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import ARCADE
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.storage.formats.replays import Replay, read_replay, verify
from adaptivepac.storage.formats.study_plan import read_plan
from adaptivepac.storage.profiles import Profiles
from adaptivepac.study.report import report_on
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.support.paths import assets_dir, cache_dir
from tools.checks.used_home import FIXTURES, OLD_HOME, use_home

HANG_SECONDS = 120  # enough for compiling on a slow machine

_ODD_VALUES: list[Any] = [
    *(0, 1, -1, 2, 4, 5, 61, 127, 128, 255, 256, 65536, 2**31, 2**63, 10**15, 10**400),
    *(0.5, -0.0, 1e-320, 1e38, 1e308, True, None, [], {}, [[]], [0, 0], {"id": "arcade", "version": 1}),
    *("", " ", "\x00", "\ud800", "猫" * 300, "../x", "a.py:B", "random(", "random(**{})", "random(x=1)"),
    *("arcade", "playing", "cleared", "bool", "uint8", "9999-12-31T23:59:59-23:59", "1970-01-01", "U" * 50),
]
_ODD_TEXT = [
    *(
        b"",
        b"\n",
        b"\r",
        b"\t",
        b",",
        b";",
        b'"',
        b"\x00",
        b"\xff",
        b"\xef\xbb\xbf",
        b"-1",
        b"9" * 30,
        b"nan",
    ),
    *(
        b"#",
        b"%",
        b".",
        b"o",
        b" ",
        b"P",
        b"G",
        b"0",
        b"1",
        b"---\n",
        b"=",
        b"left",
        b"[[condition]]\n",
        b"{",
        b"[" * 2000,
        "²".encode(),
    ),
]


def _damaged_text(data: bytes, rng: Random) -> bytes:
    for _ in range(rng.choice((1, 1, 2, 8))):
        at = rng.randrange(len(data) + 1)
        end = at + rng.choice((0, 1, 1, 1, 5, 40, len(data)))
        data = data[:at] + rng.choice([*_ODD_TEXT, data[at:end] * 2]) + data[end:]
    return data


def _damaged_value(value: Any, rng: Random) -> Any:
    """One change somewhere within, so that most of the file still passes and deeper checks are reached."""
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        changed: Any = copy.copy(value)
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        how = rng.random()
        if how < 0.06:
            del changed[key]
        elif how < 0.12 and isinstance(value, list):
            changed.insert(rng.randrange(len(value)), changed[key])
        else:
            changed[key] = _damaged_value(changed[key], rng)
        return changed
    if isinstance(value, str) and value and rng.random() < 0.6:
        at = rng.randrange(len(value))
        return value[:at] + rng.choice(value) + value[at + 1 :]
    if isinstance(value, int | float) and rng.random() < 0.4:
        return value + rng.choice((-1, 1, 2, 100))
    return rng.choice(_ODD_VALUES)


def damaged(sound: Path, rng: Random) -> bytes:
    data = sound.read_bytes()
    if sound.suffix != ".json" or rng.random() < 0.1:
        return _damaged_text(data, rng)
    keys = json.loads(data)
    keys.pop("checksum", None)
    stamp = {key: keys.pop(key) for key in ("format", "version") if key in keys and rng.random() < 0.98}
    for _ in range(rng.choice((1, 1, 1, 2))):
        keys = _damaged_value(keys, rng)
    return json.dumps(stamp | keys if isinstance(keys, dict) else keys).encode()


def _use_maze(path: Path) -> None:
    maze = load_maze(path)
    first_start(maze, ARCADE)
    Session(Conditions(maze), *open_brain("followers"), player=load_player("cb", maze)).run(20)


def _use_save(path: Path) -> None:
    brain, memory = open_brain(path)
    maze = memory.logs[-1].maze if memory.logs else load_maze("pocket")
    for log in memory.logs:
        list(frames(log))
    Session(Conditions(maze), brain, memory, player=load_player("cb", maze)).run(10)
    save_brain(path, memory)


def _use_replay(path: Path) -> None:
    replay = read_replay(path)
    verify(replay, path)
    _play_back(replay)


def _play_back(replay: Replay) -> None:
    replay.played.astimezone()
    if run_log := replay.run_log:
        try:
            verify_run(run_log)
        except ValueError as error:
            raise AdaptivePacError(error) from None
    playback = Playback(replay)
    last = playback.at(playback.length - 1)
    assert (last.frame.catcher is None) == (replay.outcome != "caught")
    replay.guesses_of(last.game)


def _use_play_table(path: Path) -> None:
    maze = load_maze("pocket")
    Session(Conditions(maze), *open_brain("followers"), player=open_player(path, maze)).run(10)


def _use_study_result(path: Path) -> None:
    folder = path.with_suffix("")
    folder.mkdir(exist_ok=True)
    shutil.copyfile(path, folder / "participant-scripted-1.json")
    report_on(folder)


def _use_profile_file(path: Path) -> None:
    if troubles := use_home():
        raise AdaptivePacError(troubles[0].message)
    for profile in Profiles().all():
        if run := profile.suspended_run():
            _play_back(run.replay)
        if path.parent.name == "replays":
            dossier_of(profile)


def _use_export(path: Path) -> None:
    Profiles().import_file(path)
    _use_profile_file(path)


READERS: dict[str, tuple[Callable[[Path], object], list[Path]]] = {
    "mazes": (_use_maze, [assets_dir() / "mazes" / "pocket.txt", *sorted(FIXTURES.glob("mazes/*"))]),
    "saves": (_use_save, [path for path in sorted(FIXTURES.glob("brains/*/*")) if path.stem != "climber"]),
    "replays": (_use_replay, sorted(FIXTURES.glob("player-files/**/replays/*"))),
    "play-tables": (_use_play_table, sorted(FIXTURES.glob("play-tables/*.csv"))),
    "study-plans": (read_plan, sorted((assets_dir() / "studies").glob("*.toml"))),
    "study-results": (_use_study_result, sorted(FIXTURES.glob("studies/*/*.json"))),
    "profiles": (_use_profile_file, sorted(OLD_HOME.rglob("*.json"))),
    "exports": (_use_export, sorted(FIXTURES.glob("exports/*.json"))),
}


def fuzz(reader: str, cases: int, seed: int, folder: Path) -> Iterator[str]:
    """Yields "accepted" or "refused" for each case, or else what went wrong. ADAPTIVEPAC_HOME is replaced."""
    use, sound_files = READERS[reader]
    home = Path(os.environ["ADAPTIVEPAC_HOME"])
    for case in range(cases):
        rng = Random(f"{reader} {seed} {case}")
        sound = rng.choice(sound_files)
        data, path = damaged(sound, rng), folder / f"{reader}{sound.suffix}"
        if reader in ("profiles", "exports"):
            shutil.rmtree(home, ignore_errors=True)
        if reader == "profiles":
            path = Path(shutil.copytree(OLD_HOME, home), sound.relative_to(OLD_HOME))
        path.write_bytes(data)
        try:
            use(path)
        except Exception as error:
            if isinstance(error, AdaptivePacError) and "\n" not in str(error):
                yield "refused"
            else:
                kept = folder / f"{reader}-{case}-{sound.name}"
                kept.write_bytes(data)
                yield f"{kept}\n{traceback.format_exc(limit=-3)}"
        else:
            yield "accepted"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=1000, help="for each reader")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--reader", choices=READERS, action="append")
    options = parser.parse_args()
    folder, failures = Path(mkdtemp(prefix="adaptivepac-fuzz-")), 0
    (folder / "home").mkdir()
    os.environ.setdefault("ADAPTIVEPAC_CACHE", str(cache_dir()))
    os.environ["ADAPTIVEPAC_HOME"] = str(folder / "home")
    print(f"The file being tried is in {folder}.")
    for reader in options.reader or READERS:
        tally: Counter[str] = Counter()
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        for outcome in fuzz(reader, options.cases, options.seed, folder):
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            if outcome not in ("accepted", "refused"):
                print(outcome, file=sys.stderr)
                outcome = "failed"
            tally[outcome] += 1
        print(f"{reader}: {tally['accepted']} accepted, {tally['refused']} refused, {tally['failed']} failed")
        failures += tally["failed"]
    if not failures:
        shutil.rmtree(folder)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
