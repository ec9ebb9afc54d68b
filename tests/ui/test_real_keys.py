"""The installed program on a real X server, worked by real key presses."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from adaptivepac.storage.profiles import Profiles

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
    if menu := app.scenes and getattr(app.scenes[-1], "menu", None):
        words += f" [{menu.selected.label}]"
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

    def choose(self, *labels):
        selected = ""
        for label in labels:
            self._await_other_than(selected)
            self.expect(label)
            while not (selected := self.expect(r"\[(.*)\] \d+x")[1]).startswith(label):
                self.press("Down")
                self._await_other_than(selected)
            self.press("Return")

    def _await_other_than(self, selected):
        self.expect(rf"\[(?!{re.escape(selected)}\])[^\[]*\] \d+x")

    def eat_a_little(self):
        """From the title into a run, and on to its pause card."""
        self.choose("Play")
        self.expect("(?i)level 1")
        self.press("Left")
        self.expect("LEVEL 1 · \\w+ [1-9]")
        self.press("p")

    def quit(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.choose("Quit")
        assert self.process.wait(PATIENCE_SECONDS) == 0
        assert not [child for child in psutil.wait_procs(children, 10)[1] if is_running(child)]

    def type(self, text):
        self._xdotool("type", text)

    def expect(self, pattern):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(pattern, words := self._transcript.read_text(encoding="utf-8"))):
            assert self.process.poll() is None and time.monotonic() < deadline, f"no {pattern!r} in: {words}"
            time.sleep(0.02)
        return found


def belongings(profile):
    replays = [entry.name for entry in profile.replays.entries()]
    teams = [profile.library.existing(name).read_bytes() for name in profile.library.names()]
    return (
        profile.rank,
        profile.records.read(),
        [run.replay.steps for run in profile.suspended_runs()],
        len(profile.games()),
        replays,
        teams,
    )


def test_two_players_take_turns_over_a_restart(display, tmp_path):
    first = Profiles().current()
    first.set("rank", 6.2)
    with ExitStack() as cleanup:
        game = Program(display, tmp_path / "screen.txt", cleanup)
        game.expect("Rank 6 of 20")
        game.eat_a_little()
        game.choose("End this run")
        game.expect(r"\[Cancel\]")
        game.choose("End this run", "Back to the menu", "Add a player")
        game.expect("Their name")
        firsts = belongings(first)
        (record,) = first.records.read().runs[0].records
        game.type("Ann")
        game.press("Return")
        game.expect(r"No rank yet Ann .*\[Play\]")
        game.eat_a_little()
        game.choose("Suspend and leave", "More", "Records")
        game.expect("No records yet")
        game.press("Escape", "Escape")
        game.quit()
        assert belongings(first) == firsts

        ann = Profiles().existing("Ann")
        anns = belongings(ann)
        game = Program(display, tmp_path / "screen.txt", cleanup)
        game.expect(r" Ann .*\[Resume your run\]")
        game.choose("Player", "Player 1")
        game.expect(r"Rank \d.* Player 1 .*\[Play\]")
        game.choose("More", "Records")
        game.expect(f"{record.score:,} Top ten: Hunters")
        game.press("Escape", "Escape")
        game.eat_a_little()
        game.choose("Suspend and leave")
        game.quit()
        assert belongings(ann) == anns and belongings(first) != firsts
        assert all(profile.library.names()[0] == "Hunters" for profile in (first, ann))


def test_a_closed_terminal_suspends_the_run(display, tmp_path):
    with ExitStack() as cleanup:
        game = Program(display, tmp_path / "screen.txt", cleanup)
        game.eat_a_little()
        game.process.send_signal(signal.SIGHUP)
        assert game.process.wait(PATIENCE_SECONDS) == 128 + signal.SIGHUP
    assert Profiles().current().suspended_run().replay.score > 0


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
