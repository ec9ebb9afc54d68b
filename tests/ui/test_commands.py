"""`play`, `demo` and `replay`, as typed."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image

from adaptivepac.sim.maze_file import load_maze
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.replay_shelf import LATEST
from adaptivepac.ui.draw import theme
from adaptivepac.ui.hud import panels as hud
from adaptivepac.ui.scenes.games.demo import DemoScene

QUICK = ("--brain", "followers", "--maze", "pocket", "--player", "cb", "--seed", 1)


def run(*arguments, before="", **environment):
    script = f"import sys\n{before}\nfrom adaptivepac.__main__ import main\nsys.exit(main())"
    kept = {name: value for name, value in (os.environ | environment).items() if value is not None}
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, env=kept, capture_output=True, text=True, timeout=300)


def shows(picture, colour):
    return (abs(np.asarray(picture.convert("RGB"), int) - colour).max(axis=2) <= 6).any()


def test_a_demo_ends_by_itself_and_keeps_a_screenshot(tmp_path):
    arguments = ("--brain", "neural", "--player", "rb", "--games", 3, "--speed", 20)
    finished = run("demo", *arguments, "--screenshot", tmp_path / "f.png")
    assert (finished.returncode, finished.stdout, finished.stderr) == (0, "", "")
    with Image.open(tmp_path / "f.png") as picture:
        maze = picture.crop((*hud.MAZE_AREA.topleft, *hud.MAZE_AREA.bottomright))
    for colour in (theme.PELLET, theme.palette(load_maze("reference")).wall, theme.GHOST_CAST[-1].colour):
        assert shows(maze, colour)
    assert len(Profiles().current().replays.entries()) == 3


def test_a_demo_and_its_replay_are_recorded_as_gifs(cli, tmp_path):
    assert cli("demo", *QUICK, "--games", 1, "--speed", 8, "--record", tmp_path / "demo.gif").status == 0
    (entry,) = Profiles().current().replays.entries()
    path, replay = entry.path, entry.replay
    path.write_text(replays_cut_short(path, replay))
    assert cli("replay", path, "--record", tmp_path / "replay.gif").status == 0
    for name in ("demo.gif", "replay.gif"):
        with Image.open(tmp_path / name) as gif:
            assert gif.size == (960, 540) and gif.n_frames > 5
            assert shows(gif, theme.PANEL)


def replays_cut_short(path, replay):
    stored = json.loads(path.read_bytes()) | {"guesses": [], "changes": []}
    stored["game"] |= {"outcome": "playing", "moves": [track[:4] for track in replay.game.moves]}
    return json.dumps(stored)


def test_fast_forward_keeps_no_more_replays_than_the_cap(cli, home):
    assert cli("demo", *QUICK, "--games", 30, "--speed", 1000).status == 0
    assert len(list(Profiles().current().replays.entries()[0].path.parent.iterdir())) == LATEST["demo"] == 20


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "--brain", "nueral"), "Did you mean 'neural'?"),
        (("play", "--maze", "pockett"), "Did you mean 'pocket'?"),
        (("play", "--brain", "missing.json"), "no such brain file"),
        (("demo", "--player", "casul"), "Did you mean 'casual'?"),
        (("demo", "--player", "watchr"), "Did you mean 'watcher'?"),
        (("demo", "--versus", "folowers"), "Did you mean 'followers'?"),
        (("play", "--rules", "arcde"), "Did you mean 'arcade'?"),
        (("play", "--profile", " "), "name must be 1 to 48"),
        (("play", "--rule", "gosts=3"), "Did you mean 'ghosts'?"),
        (("play", "--daily", "--maze", "pocket"), "alike for everybody"),
        (("play", "--daily", "2026-13-01"), "--daily"),
        (("demo", "--model", "missing.py:Mine"), "missing.py"),
        (("demo", "--games", -1), "--games"),
        (("demo", "--speed", 0), "--speed must be at least"),
        (("demo", "--speed", "nan"), "--speed must be at least"),
        (("demo", "--screenshot", "f.jpg"), "must end in .png"),
        (("demo", "--record", f"{__file__}/f.gif"), "is not a folder"),
        (("replay", "missing.json"), "no such replay file"),
        (("replay", __file__), "not valid JSON"),
    ],
)
def test_bad_input_is_refused_before_a_window_opens(cli, monkeypatch, arguments, cause):
    monkeypatch.delattr(pygame.display, "set_mode")
    assert cause in cli(*arguments).refusal


def test_a_demo_takes_its_rules_and_goes_to_the_named_profile_alone(cli):
    first = Profiles().current()
    first.set("rank", 3)
    assert (
        cli("demo", *QUICK, "--games", 1, "--speed", 1000, "--rules", "Arcade", "--profile", "Ann").status
        == 0
    )
    (entry,) = Profiles().existing("ann").replays.entries()
    assert entry.replay.rules.id == "arcade" and not first.replays.entries()
    assert Profiles().current().id == first.id


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda: pygame.event.post(pygame.Event(pygame.QUIT)), 1),
        (lambda: signal.raise_signal(signal.SIGINT), 130),
        (lambda: signal.raise_signal(signal.SIGTERM), 143),
    ],
    ids=["closed", "interrupted", "terminated"],
)
def test_a_demo_that_is_cut_short_says_so_by_its_status(cli, monkeypatch, stop, status):
    monkeypatch.setattr(DemoScene, "draw", lambda *_: stop())
    assert cli("demo", *QUICK, "--games", 100_000).status == status


def test_a_failing_player_ends_an_unattended_demo_and_is_named(cli, tmp_path):
    (tmp_path / "mine.py").write_text("class Mine:\n    def move(self, view):\n        return 1 / 0\n")
    refusal = cli("demo", "--brain", "random", "--games", 1, "--player", f"{tmp_path}/mine.py:Mine").refusal
    assert "Mine" in refusal and "ZeroDivisionError" in refusal


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gets_one_line(tmp_path):
    finished = run(SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None, XDG_RUNTIME_DIR=str(tmp_path))
    assert (finished.returncode, finished.stderr.count("\n")) == (2, 1)
    assert "No display" in finished.stderr


def test_upstream_pygame_is_named_with_the_cure(cli, monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    for arguments in ((), ("play",), ("demo",)):
        finished = cli(*arguments)
        assert finished.status == 1 and "pip install pygame-ce" in finished.err


def test_the_menu_is_drawn_before_numba_is_imported():
    spy = (
        "from adaptivepac.ui.preload.preloader import Preloader\n"
        "Preloader.start = lambda _: sys.exit(print('numba' in sys.modules))"
    )
    assert run(before=spy).stdout == "False\n"
