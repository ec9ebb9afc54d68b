"""How long the window takes to start and to make a frame, and what it costs at rest."""

import os
import subprocess
import sys
import time
from contextlib import closing
from statistics import median

import numpy as np
import psutil
import pygame

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import load_maze, parse_maze
from adaptivepac.ui.clock import Clock
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene, Show
from tools.results.tables import table
from tools.window.driver import Driver, scratch_home

SIZE = (1920, 1080)
RATE = 60  # frames a second
TURNS = 6
TURN_SECONDS = 10
REST_SECONDS = 5
LAUNCHES = 5
_LAUNCH = """
import time
from adaptivepac.__main__ import main
from adaptivepac.ui.app import App
draw = App.draw
def draw_and_tell(app):
    draw(app)
    print(time.process_time())
    if app.preloader.ready:
        app.quit()
App.draw = draw_and_tell
main([])
"""


def _large_maze() -> Maze:
    """Blocks with corridors between them, and the ghosts near enough to be searching from the start."""
    rows = [
        ["#" if 63 in (x, y) or 0 in (x, y) or (x % 3 != 1 and y % 3 != 1) else "." for x in range(64)]
        for y in range(64)
    ]
    rows[40][31], rows[22][31] = "P", "G"
    return parse_maze("\n".join(map("".join, rows)))


def _take_a_turn(user: Driver, scene: DemoScene) -> list[tuple[float, float, bool]]:
    """For each frame in play: the CPU milliseconds of its game and of all of it, and if it laid a trap."""
    user.app.scenes.append(scene)
    user.app.draw()  # the other team's picture goes all at once, which no real game does
    frames, view = [], scene.game_view
    for _ in range(TURN_SECONDS * RATE):
        due, began, before = time.perf_counter() + 1 / RATE, time.thread_time(), view.frame
        pygame.event.pump()
        scene.advance(1 / RATE)
        advanced = time.thread_time()
        user.app.draw()
        if before.step and view.frame.step and not view.over:
            trap = view.frame.trap if view.frame is not before else None
            laid = bool(trap and trap.state == TrapState.STANDING and trap.since == view.frame.step)
            frames.append((1000 * (advanced - began), 1000 * (time.thread_time() - began), laid))
        time.sleep(max(due - time.perf_counter(), 0))  # so that the worker's rounds come as often as in play
    user.app.scenes.pop()
    return frames


def _frame_rows(user: Driver, maze: Maze) -> list[list[object]]:
    """Two demos take turns, so that both meet the same load on the machine."""
    scenes = {}
    for brain in ("followers", "lookahead"):
        launch.demo(
            user.app, RunSpec(brain, mazes=(maze,), challenge="merciless", seed=1, player="tour"), Show()
        )
        scenes[brain] = user.top(DemoScene)
        user.app.scenes.pop()
        _take_a_turn(user, scenes[brain])  # the sprites are drawn for the first time
    turns = [[_take_a_turn(user, scene) for scene in scenes.values()] for _ in range(TURNS)]
    rows: list[list[object]] = []
    for (brain, scene), own in zip(scenes.items(), zip(*turns, strict=True), strict=True):
        scene.close()
        game, whole, laid = np.array([frame for turn in own for frame in turn]).T
        counts = [f"{maze.width} × {maze.height}", f"`{brain}`", f"{len(whole):,}", int(laid.sum())]
        times = [f"{ms:.1f}" for ms in (game.max(), *np.percentile(whole, [50, 99, 100]))]
        rows.append([*counts, *times, int((whole > 1000 / RATE).sum())])
    return rows


def _share_of_a_core(user: Driver) -> str:
    def used() -> float:
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())

    user.wait(2)
    before = used()
    user.wait(REST_SECONDS)
    return f"{(used() - before) / REST_SECONDS:.0%}"


def _launch() -> tuple[float, float]:
    """The CPU seconds up to the first frame, and until a game could start."""
    times = subprocess.check_output([sys.executable, "-c", _LAUNCH], text=True).split()
    return float(times[0]), float(times[-1])


def section() -> str:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with scratch_home(), closing(Driver(SIZE)) as user:
        user.fill_the_cache()
        rows = [row for maze in (load_maze("reference"), _large_maze()) for row in _frame_rows(user, maze)]
        user.app.use_clock(Clock(), RATE)
        title = _share_of_a_core(user)
        user.open("Settings")
        menu, display = _share_of_a_core(user), pygame.display.get_driver()
        first, ready = map(median, zip(*(_launch() for _ in range(LAUNCHES)), strict=True))
    headings = (
        "Maze",
        "Ghosts",
        "Frames",
        "Traps",
        "Longest step",
        "Median frame",
        "99th percentile",
        "Longest",
    )
    return f"""## The window

Milliseconds of CPU time in each frame of play, at 1080p on the `{display}` display with no GPU, with the
worker learning. `tour` plays at `merciless`, and the two teams take turns. A step holds all of the ghosts'
planning. A frame is late above 16.7 ms.

{table([*headings, "Late"], rows)}

A warm launch draws its menu after {first:.1f} s of CPU time, and is ready to play after {ready:.1f} s. At
rest a menu takes {menu} of one core, and the title with its demo {title}.
"""
