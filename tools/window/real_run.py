"""Play one arcade run in the real program, with real key presses on an X server of its own.

python -m tools.window.real_run FOLDER [PLAYER] [WIDTHxHEIGHT]

A scripted player chooses the keys, and xdotool presses them. The run is suspended on the third level and
taken up by a second launch. FOLDER gets a picture of each kind of moment, and the replay is compared with
what was on the screen at every step. It needs Xvfb and xdotool.
"""

import multiprocessing
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from adaptivepac.ui.scenes.games.run import RunOver, RunScene

from adaptivepac.__main__ import main as program
from adaptivepac.play.run.events import EventKind, Moment
from adaptivepac.play.run.playback import Playback
from adaptivepac.sim.maze import DIRECTIONS
from adaptivepac.storage.profiles import Profiles
from adaptivepac.ui.app import App
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.clock import SteppedClock
from adaptivepac.ui.draw.figures import ambushes
from adaptivepac.ui.scenes.menus.top_ten import TopTenPage
from tools.window.driver import scratch_home
from tools.window.hands import Hands

_RATE = 16
_NAME = "Александра 小林 the Unpredictable"
_SUSPENDED_AT = 3, 60  # the level, and the step
_LAST_LEVEL = 3  # after it `novice` takes over, or the run could take half an hour
_WANTED = {"power_pellet", "chain", "bluff", "prize", "caught", "top-ten"}

Frames = Iterator[None]
"""Goes on once after each frame of the program."""


def _line(shown: Moment) -> str:
    frame = shown.frame
    meant = [intent for intent in frame.intents if intent.doing]
    where = frame.step, frame.player, frame.ghosts, frame.modes, frame.eaten, frame.fright, frame.prize
    return f"{shown.game, where, meant, shown.status}\n"


class _Person:
    def __init__(self, app: App, folder: Path, player: str) -> None:
        self._app, self._folder, self._hands = app, folder, Hands(player)
        self._tired_hands = Hands("novice")
        self._last = ""
        self._due: dict[str, int] = {}

    def _press(self, *keys: str) -> None:
        subprocess.run(["xdotool", "key", *keys], check=True)

    def _wait(self, seconds: float = 0.5) -> Frames:
        yield from [None] * round(seconds * _RATE)

    def _picture(self, name: str) -> None:
        if not (path := self._folder / f"{name}.png").exists():
            save_screenshot(self._app.canvas.screen, path)

    def _enter_the_run(self, name: str) -> Frames:
        subprocess.run(
            ["xdotool", "search", "--sync", "--onlyvisible", "--class", ".", "windowfocus", "--sync"],
            check=True,
        )
        while not self._app.preloader.ready:
            yield
        yield from self._wait()
        self._picture(name)
        self._press("Return")
        while not isinstance(self._app.scenes[-1], RunScene):
            yield

    def _play_a_frame(self, scene: RunScene) -> None:
        if (line := _line(scene.run.moment)) != self._last:
            self._last = line
            with (self._folder / "seen.txt").open("a", encoding="utf-8") as seen:
                seen.write(line)
            for event in scene.run.events:
                name = "chain" if event.kind == EventKind.GHOST and event.count > 1 else str(event.kind)
                self._due.setdefault(name, _RATE if event.kind == EventKind.CAUGHT else 3)
            if not scene.game_view.over:
                self._steer(scene)
        self._take_pictures(scene)

    def _steer(self, scene: RunScene) -> None:
        hands = self._hands if scene.run.status.level <= _LAST_LEVEL else self._tired_hands
        key = hands.key(scene.live.session)
        if key and DIRECTIONS.index(key) != scene.pilot.wanted:
            self._press(key.capitalize())

    def _take_pictures(self, scene: RunScene) -> None:
        frame, level = scene.game_view.frame, scene.run.status.level
        words = " ".join(stamp.words for stamp in self._app.canvas.shown)
        for name, showing in {
            f"card-{level}": "Extra life at" in words,
            f"level-{level}": frame.step == 100,
            f"hint-{len(self._app.settings.hints_seen)}": 1 < scene.game_view.held < 2,
            "fright-ending": frame.fright == 6,
            "ambush": level > 1
            and len(scene.game_view.recent) > 4
            and ambushes(frame)
            and ambushes(frame) == ambushes(scene.game_view.recent[-4]),
            "last-seconds": scene.recap and scene.shown.held and "Expected" in words,
            **{name: not frames for name, frames in self._due.items()},
        }.items():
            if showing:
                self._picture(name)
        self._due = {name: frames - 1 for name, frames in self._due.items() if frames}

    def begin_and_suspend(self) -> Frames:
        yield from self._enter_the_run("title")
        scene = self._app.scenes[-1]
        assert isinstance(scene, RunScene)
        yield from self._wait(2)
        self._picture("card-1")
        while (scene.run.status.level, scene.run.frame.step) < _SUSPENDED_AT:
            assert not scene.run.over, "the run ended too soon: try again, or with a stronger player"
            self._play_a_frame(scene)
            yield
        self._play_a_frame(scene)
        self._press("p", "Up")
        yield from self._wait()
        self._picture("suspending")
        self._press("Return", "Escape", "Return")
        yield from self._wait(5)

    def resume_and_finish(self) -> Frames:
        yield from self._enter_the_run("title-after-restart")
        scene = self._app.scenes[-1]
        assert isinstance(scene, RunScene)
        self._due["resumed"] = 2
        while not isinstance(self._app.scenes[-1], RunOver):
            self._play_a_frame(scene)
            yield
        for name in ("run-over", "top-ten", "dossier"):
            yield from self._wait()
            assert isinstance(self._app.scenes[-1], TopTenPage) == (name == "top-ten")
            self._picture(name)
            self._press("Escape" if name == "dossier" else "Return")
        self._press("Escape", "Escape", "Return")
        yield from self._wait(5)


def _launch(folder: Path, player: str, first: bool) -> None:
    """The real entry point. Its clock waits for each frame, so that a busy machine makes no key late."""

    def run(app: App) -> None:
        app.use_clock(SteppedClock(paced=True), _RATE)
        app.start()
        person = _Person(app, folder, player)
        for _ in person.begin_and_suspend() if first else person.resume_and_finish():
            app.frame()
            if not app.scenes:
                return
        raise AssertionError("the program did not quit")

    App.run = run  # type: ignore[method-assign, assignment]
    sys.exit(program([]))


def _check(folder: Path) -> None:
    (kept,) = Profiles().current().replays.entries()
    playback = Playback(kept.replay)
    replayed = [_line(playback.at(index)) for index in range(playback.length)]
    # The moment of the suspension was on the screen in both launches.
    seen = list(dict.fromkeys((folder / "seen.txt").read_text(encoding="utf-8").splitlines(keepends=True)))
    print(f"{kept.replay.score:,} points, level {kept.replay.level}, {kept.replay.steps:,} steps")
    assert replayed == seen, "the replay differs from what was on the screen"
    print(f"The replay equals the screen at all {len(seen):,} moments.")
    missing = _WANTED - {path.stem for path in folder.glob("*.png")}
    assert not missing, f"this run had no {', '.join(missing)}"


def main(pictures: str, player: str = "skilled", size: str = "1366x768") -> None:
    (folder := Path(pictures)).mkdir(parents=True)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with scratch_home(), subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            display = f":{int(server.stdout.readline())}"
            os.environ.update(DISPLAY=display, SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy")
            Profiles().current().change_settings(
                {"fullscreen": False, "window": tuple(map(int, size.split("x")))}
            )
            Profiles().current().set_name(_NAME)
            for first in (True, False):
                launch = multiprocessing.get_context("spawn").Process(
                    target=_launch, args=(folder, player, first)
                )
                launch.start()
                launch.join()
                assert launch.exitcode == 0
        finally:
            server.terminate()
        _check(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
