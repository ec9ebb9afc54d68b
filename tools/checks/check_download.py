"""Tries the download for Linux as a player would: no Python on the path, an empty home, a read-only folder.

    python -m tools.checks.check_download ARCHIVE

It needs Xvfb and xdotool. With qemu-x86_64 it also plays on a processor of 2008.
"""

import argparse
import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tools.checks.check_install import ROOT, STRANGER
from tools.checks.screen import virtual_screen
from tools.download.launcher import AS_PYTHON

_PATIENCE_SECONDS = 120
_PLAY_SECONDS = 4
_SCORE = ("bench", "score", "--brain", "followers", "--player", "cb", "--games", "20", "--json")


class Player:
    def __init__(self, archive: Path, place: Path) -> None:
        shutil.unpack_archive(archive, place / "the game")
        shutil.copytree(ROOT / "examples", place / "examples")
        subprocess.run(["chmod", "-R", "a+rX,a-w", place], check=True)
        self.place, self.home = place, place / "home"
        self.program = place / "the game" / "AdaptivePac" / "AdaptivePac"
        place.chmod(0o755)
        self.home.mkdir()
        self.home.chmod(0o777)

    def start(self, *arguments: str | Path, **variables: str) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            [self.program, *arguments],
            cwd="/",
            env={"PATH": "", "HOME": str(self.home), "SDL_AUDIODRIVER": "dummy"} | variables,
            user=STRANGER if os.geteuid() == 0 else None,  # Root could write anywhere.
            stdout=subprocess.PIPE,
            text=True,
        )

    def run(self, *arguments: str | Path, **variables: str) -> str:
        process = self.start(*arguments, **variables)
        printed = process.communicate()[0]
        assert process.returncode == 0, arguments
        return printed

    def profile(self) -> Any:
        return json.loads(self.run("profiles", "list", "--json"))["profiles"][0]

    def compiled(self) -> list[str]:
        return sorted(file.name for file in self.home.rglob("*.nbc"))


def play_and_suspend(player: Player, display: str, ways: tuple[str, ...]) -> None:
    def xdotool(*words: str) -> None:
        subprocess.run(["xdotool", *words], env=os.environ | {"DISPLAY": display}, check=True)

    game = player.start(DISPLAY=display)
    try:
        xdotool("search", "--sync", "--onlyvisible", "--class", ".", "windowfocus", "--sync")
        time.sleep(2)
        xdotool("key", "Return")
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not psutil.Process(game.pid).children():  # The worker starts with the run.
            assert time.monotonic() < deadline and game.poll() is None, "no run began"
            time.sleep(0.1)
        for way in ways * _PLAY_SECONDS:
            xdotool("key", "--delay", "500", way)
        xdotool("key", "--delay", "600", "p", "Up", "Return", "Escape", "Return")
        assert game.wait(_PATIENCE_SECONDS) == 0
    finally:
        game.kill()


def try_a_run(player: Player) -> None:
    scores = []
    with virtual_screen() as display:
        for ways in (("Left", "Up", "Right", "Up"), ("Right", "Down", "Left", "Down")):
            play_and_suspend(player, display, ways)
            profile = player.profile()
            scores.append(profile["suspended_score"])
    # A second run would have put the first among the replays.
    assert 0 < scores[0] < scores[1] and profile["teams"] and not profile["replays"], (scores, profile)
    team = json.loads(player.run("brains", "list", "--json"))["saved"][0]["path"]  # Its own come first.
    assert json.loads(player.run("brains", "show", team, "--json"))["rounds"], "the worker did nothing"
    print(f"A run was suspended at {scores[0]} points, resumed, and suspended at {scores[1]}.")


def try_learning(player: Player) -> None:
    for brain in ("lookahead", "neural", "imitation"):
        player.run("demo", "--brain", brain, "--games", "2", "--speed", "20", SDL_VIDEODRIVER="dummy")
    assert not player.compiled(), player.compiled()
    print("The three learners played with nothing to compile.")


def try_plug_ins(player: Player) -> None:
    examples, team = player.place / "examples", player.home / "team.json"
    climber = f"{examples}/climber/climber.py:Climber"
    learn = "bench", "learn", "--player", "rb", "--games", "2", "--eval-games", "20"
    player.run(*learn, "--brain", climber, "--out", team)
    player.run("bench", "score", "--brain", team, "--code", climber, "--games", "4", "--jobs", "2")
    for brain in (climber, f"{examples}/compiled/flankers.py:Flankers"):
        player.run("demo", "--brain", brain, "--games", "1", "--speed", "20", SDL_VIDEODRIVER="dummy")
    print("A plain and a compiled plug-in played, and a team was saved and opened.")


def try_an_old_processor(player: Player, qemu: str) -> None:
    usual, before = json.loads(player.run(*_SCORE)), player.compiled()
    # Started by the game, the game does not start itself again, which would escape the emulator.
    command = [qemu, "-cpu", "Nehalem", str(player.program), *_SCORE]
    old = json.loads(player.run(*AS_PYTHON, f"import subprocess; subprocess.check_call({command})"))
    assert len(player.compiled()) > len(before) and old["interest"] == usual["interest"], (old, usual)
    print("On a processor without AVX it compiled for itself, and played the same games.")


def check(archive: Path) -> None:
    with TemporaryDirectory() as place:
        player = Player(archive, Path(place))
        try_a_run(player)
        try_learning(player)
        try_plug_ins(player)
        if qemu := shutil.which("qemu-x86_64"):
            try_an_old_processor(player, qemu)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("archive", type=Path)
    check(parser.parse_args().archive)
