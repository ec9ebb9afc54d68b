"""Make the pictures in docs/images: a game in the window, and a demo recorded with --record."""

import os
from pathlib import Path

from adaptivepac.__main__ import main
from adaptivepac.brains.registry import DEFAULT_BRAIN
from adaptivepac.play.request import Request
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.scenes import launch
from adaptivepac.ui.scenes.play import PlayScene
from tools.window.driver import Driver, scratch_home

_IMAGES = Path(__file__).parents[2] / "docs" / "images"
_EARLIER_GAMES = 7
_DEMO = "demo --player skilled --seed 4 --speed 2 --games 1 --record"


def play_picture(path: Path) -> None:
    """The driver steers with the arrow keys, until a ghost changes some way into a later game."""
    user = Driver((1280, 720))
    user.fill_the_cache()
    user.app.settings.seen_help = True
    launch.play(user.app, Request(load_maze("reference"), DEFAULT_BRAIN, seed=1, repeatable=True))
    play = user.top(PlayScene)
    while len(play.live.games) < _EARLIER_GAMES or not _worth_a_picture(play):
        if user.showing(PlayScene):
            user.steer()
        else:
            user.choose("Play again")
    for _ in range(8):
        user.steer()
    save_screenshot(user.app.canvas.screen, path)
    user.close()


def _worth_a_picture(play: PlayScene) -> bool:
    game_view, changes = play.game_view, play.live.reports[-1].replaced
    fresh = play.live.session.steps_to_next_round > 48
    return bool(changes) and fresh and game_view.frame.eaten > 40 and not game_view.over


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with scratch_home():
        play_picture(_IMAGES / "play.png")
        main([*_DEMO.split(), str(_IMAGES / "demo.gif")])
