"""The installed program on a real X server, worked by real key presses."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from adaptivepac.storage.library import Library

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

# The real entry point. The one addition writes down the words on the screen, for the test to read.
PROGRAM = """
import os, sys
from adaptivepac.__main__ import main
from adaptivepac.ui.app import App
draw, transcript, last = App.draw, sys.argv[1], None
def draw_and_tell(app):
    global last
    draw(app)
    words = " ".join(stamp.words for stamp in app.canvas.shown if stamp.words)
    words += " {}x{}".format(*app.canvas.size)
    if words != last:
        with open(transcript + ".new", "w", encoding="utf-8") as file:
            file.write(last := words)
        os.replace(transcript + ".new", transcript)
App.draw = draw_and_tell
sys.exit(main([]))
"""
PATIENCE_SECONDS = 180


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


class Program:
    def __init__(self, display, transcript, cleanup):
        self._environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self._transcript = transcript
        transcript.write_text("")
        self.process = subprocess.Popen([sys.executable, "-c", PROGRAM, transcript], env=self._environment)
        cleanup.enter_context(self.process)
        cleanup.callback(self.process.kill)
        self.expect("The ghosts learn how you play")
        self._xdotool("search", "--sync", "--onlyvisible", "--class", ".", "windowfocus", "--sync")

    def _xdotool(self, *arguments):
        subprocess.run(["xdotool", *arguments], env=self._environment, check=True, timeout=PATIENCE_SECONDS)

    def press(self, *keys):
        self._xdotool("key", "--delay", "30", *keys)

    def type(self, text):
        self._xdotool("type", text)

    def expect(self, pattern):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(pattern, words := self._transcript.read_text(encoding="utf-8"))):
            assert self.process.poll() is None and time.monotonic() < deadline, f"no {pattern!r} in: {words}"
            time.sleep(0.02)
        return found


def test_play_save_quit_restart_and_load(display, tmp_path):
    with ExitStack() as cleanup:
        game = Program(display, tmp_path / "screen.txt", cleanup)
        game.press("Down", "Right", "Down", "Left", "Left", "Up", "Up")
        game.expect("fierce.*pocket")
        game.press("Return")
        game.expect("Got it")
        game.press("Return")
        game.expect("^(?!.*Got it)SCORE 0 Pellets left 61")
        game.press("a")
        game.expect("SCORE 60 Pellets left 55")
        game.press("Up")
        game.expect("SCORE 70|SCORE 80|SCORE 90|caught you")
        while "#1" not in game.expect(".*caught you.*")[0]:
            game.press("Return")
            game.expect("^(?!.*caught you)")
        game.press("Return")
        game.expect("^(?!.*caught you)SCORE 0 .*Best [1-9]")
        game.press("p")
        game.expect("Paused")
        game.press("Up", "Up", "Return")
        game.expect("Their name")
        game.type("wasp squad")
        game.press("Return")
        game.expect('Saved as "wasp squad"')
        children = psutil.Process(game.process.pid).children(recursive=True)
        game.press("Down", "Return")
        game.expect("This sitting")
        game.press("Escape", "Escape", "Return")
        assert game.process.wait(PATIENCE_SECONDS) == 0
        assert children and not [child for child in psutil.wait_procs(children, 10)[1] if is_running(child)]

        memory = Library().open("wasp squad")[1]
        assert memory.games > 0 and memory.rounds > 0
        game = Program(display, tmp_path / "screen.txt", cleanup)
        game.expect("Continue")
        game.press(*["Down"] * 4, "Return")
        game.expect("Import a file")
        game.press(*["Down"] * [entry.name for entry in Library().entries()].index("wasp squad"), "Return")
        game.expect("Play against them.*wasp squad")
        game.press("Return", "Tab")
        game.expect(f"Games, rounds {memory.games} · {memory.rounds} ")


@pytest.mark.skipif(not shutil.which("openbox"), reason="needs a window manager")
def test_leaving_full_screen_gives_the_window_its_size_back(display, tmp_path, capfd):
    with ExitStack() as cleanup:
        desktop = os.environ | {"DISPLAY": display, "HOME": str(tmp_path)}
        manager = subprocess.Popen(
            ["openbox", "--startup", "echo up"],
            env=desktop,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        cleanup.enter_context(manager)
        cleanup.callback(manager.kill)
        manager.stdout.readline()
        game = Program(display, tmp_path / "screen.txt", cleanup)
        for size in ("1366x768", "1092x614"):
            game.press("F11")
            game.expect(f"{size}$")
        game.press("Escape", "Return")
        assert game.process.wait(PATIENCE_SECONDS) == 0
    assert capfd.readouterr().err == ""


def is_running(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
