"""Plays one arcade run in the real program, with real key presses on an X server of its own.

python -m tools.window.real_run FOLDER [WIDTHxHEIGHT]

Scripted players choose the keys, and xdotool presses them. The run is suspended on the third level and
taken up by a second launch. FOLDER gets a picture of each kind of moment, and the replay is compared with
what was on the screen at every step. It needs Xvfb and xdotool.
"""

import multiprocessing
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from adaptivepac.__main__ import main as program
from adaptivepac.play.run.events import EventKind, Moment
from adaptivepac.play.run.playback import Playback
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.maze import DIRECTIONS
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.storage.profiles import Profiles
from adaptivepac.ui.app import App
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.clock import SteppedClock
from adaptivepac.ui.scenes.games.perk_pick import PerkPick
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.result import RunOver
from tools.window.driver import scratch_home
from tools.window.hands import Hands, play_as_the_person

_RATE = 16  # frames a second
_SUSPENDED_AT = 3, 60  # the level, and the step
_LEVELS = 4  # then the player lets go of the keys
_WANTED = {"trap-sprung", "bluff", "bounty", "perks-2", f"perks-{_LEVELS + 1}", "resumed", "run-over"}

Frames = Iterator[None]
"""It goes on once after each frame of the program."""


def _line(shown: Moment) -> str:
    frame = shown.frame
    meant = [intent for intent in frame.intents if intent.doing]
    where = frame.step, frame.player, frame.ghosts, frame.modes, frame.eaten, frame.fright, frame.prize
    return f"{shown.game, where, meant, frame.trap, shown.status}\n"


class _Person:
    def __init__(self, app: App, folder: Path) -> None:
        self._app, self._folder = app, folder
        self._expert, self._watcher = Hands("expert"), Hands("watcher")
        self._last = ""
        self._due: dict[str, int] = {}
        """The frames until each picture is taken."""

    def _press(self, *keys: str) -> Frames:
        subprocess.run(["xdotool", "key", *keys], check=True)
        yield

    def _picture(self, name: str, after_seconds: float = 0) -> Frames:
        yield from [None] * round(after_seconds * _RATE)
        if not (path := self._folder / f"{name}.png").exists():
            save_screenshot(self._app.canvas.screen, path)

    def _enter_the_run(self, name: str) -> Frames:
        focus = ["xdotool", "search", "--sync", "--onlyvisible", "--class", ".", "windowfocus", "--sync"]
        subprocess.run(focus, check=True)
        while not self._app.preloader.ready:
            yield
        yield from self._picture(name, 0.5)
        yield from self._press("Return")
        while len(self._app.scenes) < 2 or not isinstance(self._app.scenes[1], PlayScene):
            yield

    @property
    def _scene(self) -> PlayScene:
        scene = self._app.scenes[1]
        assert isinstance(scene, PlayScene)
        return scene

    def _key(self) -> str | None:
        """It breaks a bet on its opening, walks into the first trap, and leaves all others."""
        live = self._scene.live
        frame, bet, maze = live.run.frame, live.run.card.bet, live.session.maze
        ways = {maze.neighbour(frame.player, move): way for move, way in enumerate(DIRECTIONS)}
        if frame.step == 0 and bet.startswith("You open"):
            return next(way for place, way in ways.items() if place and way not in bet.partition(",")[0])
        if not frame.trap or frame.trap.state != TrapState.STANDING:
            return self._expert.key(live.session)
        if (self._folder / "trap-sprung.png").exists():
            return self._watcher.key(live.session)
        return ways.get(frame.trap.trap.route[frame.trap.reached + 1])

    def _note(self) -> bool:
        """Writes down a moment, if it is new."""
        run = self._scene.live.run
        if (line := _line(run.moment)) == self._last:
            return False
        self._last = line
        with (self._folder / "seen.txt").open("a", encoding="utf-8") as seen:
            seen.write(line)
        for event in run.events:
            self._due.setdefault(event.kind, 3 * _RATE if event.kind == EventKind.CAUGHT else 3)
        if run.frame.trap:
            self._due.setdefault(f"trap-{run.frame.trap.state.name.lower()}", 3)
        return True

    def _play_a_frame(self) -> Frames:
        scene, run = self._scene, self._scene.live.run
        for name in [name for name, frames in self._due.items() if not frames]:
            yield from self._picture(name)
        self._due = {name: frames - 1 for name, frames in self._due.items() if frames}
        if isinstance(self._app.scenes[-1], PerkPick):
            yield from self._picture(f"perks-{run.status.level + 1}", 1)
            yield from self._press("Right", "Return")
            while not scene.on_top:
                yield
        elif self._note() and not scene.game_view.over and run.status.level <= _LEVELS:
            if scene.stage.card_seconds:
                yield from self._picture(f"card-{run.status.level}", 1)
            key = self._key()
            if key and DIRECTIONS.index(key) != scene.pilot.wanted:
                yield from self._press(key.capitalize())
                return
        yield

    def begin_and_suspend(self) -> Frames:
        yield from self._enter_the_run("title")
        run = self._scene.live.run
        while (run.status.level, run.frame.step) < _SUSPENDED_AT:
            assert not run.over, "the run ended too soon: try again"
            yield from self._play_a_frame()
        self._note()
        yield from self._press("p", "Up")
        self._note()
        yield from self._picture("suspending", 0.5)
        yield from self._press("Return", "Escape", "Return")
        yield from [None] * 5 * _RATE

    def resume_and_finish(self) -> Frames:
        yield from self._enter_the_run("title-after-restart")
        self._due["resumed"] = 2
        while not isinstance(self._app.scenes[-1], RunOver):
            yield from self._play_a_frame()
        yield from self._picture("run-over", 0.5)
        yield from self._press("Escape", "Escape", "Return")
        yield from [None] * 5 * _RATE


def _launch(folder: Path, first: bool) -> None:
    """The real entry point. Its clock waits for each frame, so that a busy machine makes no key late."""

    def run(app: App) -> None:
        app.use_clock(SteppedClock(paced=True), _RATE)
        app.start()
        person = _Person(app, folder)
        for _ in person.begin_and_suspend() if first else person.resume_and_finish():
            app.frame()
            if not app.scenes:
                return
        raise AssertionError("the program did not quit")

    App.run = run  # type: ignore[method-assign, assignment]
    sys.exit(program([]))


def _check(folder: Path) -> None:
    kept = Profiles().current().replays.entries()[0]
    playback = Playback(kept.replay)
    replayed = [_line(playback.at(index)) for index in range(playback.length)]
    # The moment of the suspension was on the screen in both launches.
    seen = list(dict.fromkeys((folder / "seen.txt").read_text(encoding="utf-8").splitlines(keepends=True)))
    print(f"{kept.replay.score:,} points, level {kept.replay.level}, {kept.replay.steps:,} steps")
    print("Mazes:", *dict.fromkeys(log.maze.name for log in kept.replay.logs))
    assert replayed == seen, "the replay differs from what was on the screen"
    print(f"The replay equals the screen at all {len(seen):,} moments.")
    missing = _WANTED - {path.stem for path in folder.glob("*.png")}
    assert not missing, f"this run had no {', '.join(missing)}"


def main(pictures: str, size: str = "1366x768") -> None:
    (folder := Path(pictures)).mkdir(parents=True)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with scratch_home(), subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            display = f":{int(server.stdout.readline())}"
            os.environ.update(DISPLAY=display, SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy")
            profile, window = Profiles().current(), tuple(map(int, size.split("x")))
            profile.change_settings({"fullscreen": False, "window": window, "challenge": "gentle"})
            play_as_the_person(profile, load_maze("reference"), 4, "lookahead")  # for a habit to bet on
            for first in (True, False):
                launch = multiprocessing.get_context("spawn").Process(target=_launch, args=(folder, first))
                launch.start()
                launch.join()
                assert launch.exitcode == 0
        finally:
            server.terminate()
        _check(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
