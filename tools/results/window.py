"""Time the window on the present display: python -m tools.window.bench startup | frames | idle"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import numpy as np
import psutil
import pygame

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import load_maze, parse_maze
from adaptivepac.ui.app import App
from adaptivepac.ui.clock import Clock, SteppedClock
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene, Show
from adaptivepac.ui.scenes.games.game import GameScene
from tools.window.driver import Driver, scratch_home

_BARE = """
import numpy, pygame
pygame.display.init()
pygame.display.set_mode((1280, 720))
pygame.display.flip()
print(flush=True)
"""
# The real entry point, with a line printed for each frame until a game could start.
_MENU = """
from adaptivepac.__main__ import main
from adaptivepac.ui.app import App
draw = App.draw
def draw_and_tell(app):
    draw(app)
    print(flush=True)
    if app.preloader.ready:
        app.quit()
App.draw = draw_and_tell
main([])
"""
_RATE = 60


def _frame_times(script: str, **environment: str) -> list[float]:
    """Seconds from the start of a new Python to each line that it prints."""
    environment["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    began = time.perf_counter()
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as child:
        assert child.stdout
        times = [time.perf_counter() - began for _ in child.stdout]
    assert child.returncode == 0
    return times


def startup(runs: int = 7) -> None:
    user = Driver()
    user.fill_the_cache()
    user.close()
    pairs = [(_frame_times(_BARE), _frame_times(_MENU)) for _ in range(runs)]
    bare = median(times[0] for times, _ in pairs)
    with tempfile.TemporaryDirectory() as empty:
        first = [_frame_times(_MENU, ADAPTIVEPAC_CACHE=empty)]
    print(f"bare script: {bare:.2f} s")
    for name, launches in (("warm cache", [times for _, times in pairs]), ("first launch", first)):
        menu, ready = (median(times[index] for times in launches) for index in (0, -1))
        stall = max(np.diff(times).max() for times in launches)
        print(
            f"{name}: menu {menu:.2f} s ({menu / bare:.2f} × bare), ready to play {ready:.1f} s, "
            f"longest stall {stall:.2f} s"
        )


def _large_maze() -> Maze:
    """Blocks with corridors between them, and the ghosts near enough to be searching from the start."""
    rows = [
        ["#" if 63 in (x, y) or 0 in (x, y) or (x % 3 != 1 and y % 3 != 1) else "." for x in range(64)]
        for y in range(64)
    ]
    rows[40][31], rows[22][31] = "P", "G"
    return parse_maze("\n".join(map("".join, rows)))


def _time_frames(app: App, scene: DemoScene, seconds: float) -> list[tuple[float, bool]]:
    """Each frame's milliseconds of this thread's CPU time, and whether the game was under way in it."""
    app.scenes.append(scene)
    app.draw()  # the other team's picture goes all at once, which no real game does
    app.use_clock(SteppedClock(), _RATE)
    times = []
    for _ in range(round(seconds * _RATE)):
        due, began = time.perf_counter() + 1 / _RATE, time.thread_time()
        app.frame()
        times.append((1000 * (time.thread_time() - began), not scene.game_view.over))
        time.sleep(max(due - time.perf_counter(), 0))  # so that the worker's rounds come as often as in play
    app.scenes.pop()
    return times


def frames(size: tuple[int, int], seconds: float = 5, turns: int = 10) -> None:
    """Two demos take turns, so that both meet the same load on the machine."""
    user = Driver(size)
    user.wake()
    for maze in (load_maze("reference"), _large_maze()):
        scenes = {}
        for brain in ("followers", "lookahead"):
            launch.demo(user.app, RunSpec(brain, mazes=(maze,), seed=1, player="skilled"), Show())
            scenes[brain] = user.top(DemoScene)
            user.app.scenes.pop()
            _time_frames(user.app, scenes[brain], 2 * seconds)  # the sprites are drawn for the first time
        times: dict[str, list[tuple[float, bool]]] = {brain: [] for brain in scenes}
        for _ in range(turns):
            for brain, scene in scenes.items():
                times[brain] += _time_frames(user.app, scene, seconds)
        slowest = []
        for brain, scene in scenes.items():
            work, playing = np.array(times[brain]).T
            slowest.append([np.percentile(work, 99), np.percentile(work[playing > 0], 99)])
            print(
                f"{maze.width} × {maze.height}, {brain}: {len(work)} frames, {scene.played} games; "
                f"median {np.median(work):.2f} ms, longest {work.max():.1f} ms, "
                f"99th percentile {slowest[-1][0]:.2f} ms, and {slowest[-1][1]:.2f} ms without the endings"
            )
            scene.close()
        print("lookahead over followers: {:.2f}, and {:.2f}".format(*np.divide(slowest[1], slowest[0])))
    user.close()


def _cpu_seconds() -> float:
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def idle(size: tuple[int, int], seconds: float = 8) -> None:
    user = Driver(size)
    user.fill_the_cache()
    user.app.settings.seen_help = True
    user.app.use_clock(Clock(), _RATE)

    def measure(screen: str) -> None:
        user.wait(2)
        before = _cpu_seconds()
        user.wait(seconds)
        print(f"{screen}: {(_cpu_seconds() - before) / seconds:.1%} of one core")

    measure("title, with its demo")
    user.post(pygame.WINDOWFOCUSLOST)
    measure("title, in the background")
    user.post(pygame.WINDOWFOCUSGAINED)
    user.open("Settings")
    measure("a menu")
    user.app.home()
    user.choose("Play")
    live = user.top(GameScene).live
    user.wait(3)
    user.press("p")
    assert live.worker and live.worker.pid
    measure("pause, the worker included")
    user.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("startup", "frames", "idle"))
    parser.add_argument("--size", nargs=2, type=int, default=(1920, 1080), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    with scratch_home():
        if options.what == "startup":
            startup()
        else:
            {"frames": frames, "idle": idle}[options.what](tuple(options.size))


if __name__ == "__main__":
    main()
