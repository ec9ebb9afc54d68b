"""Play many demo games in the window with the worker learning, and watch memory and the replays folder."""

import argparse

import psutil

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene
from adaptivepac.ui.show import FASTEST_DRAWN, Show
from tools.window.driver import Driver, scratch_home

_LINES = 10


def soak(brain: str, games: int, every_round: bool) -> None:
    user = Driver((1920, 1080))
    user.fill_the_cache()
    request = RunSpec(brain, mazes=(load_maze("reference"),), seed=0, player="casual")
    launch.demo(user.app, request, Show(speed=FASTEST_DRAWN, patient=every_round))
    demo = user.top(DemoScene)
    assert demo.live.worker and demo.live.learns, f"{brain} does not learn"
    print("games  rounds  window MB  worker MB  replays  their kB")
    for line in range(1, _LINES + 1):
        while demo.played < games * line / _LINES:
            user.app.frame()
        window, worker = (psutil.Process(pid).memory_info().rss / 1e6 for pid in (None, demo.live.worker.pid))
        sizes = [path.stat().st_size for path in user.app.profile.replays.folder.iterdir()]
        rounds = demo.live.session.memory.rounds
        print(
            f"{demo.played:5} {rounds:7} {window:10.1f} {worker:10.1f} {len(sizes):8} {sum(sizes) / 1e3:9.0f}"
        )
    user.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("brain")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument(
        "--every-round", action="store_true", help="wait for the worker, so that no round is skipped"
    )
    with scratch_home():
        soak(**vars(parser.parse_args()))
