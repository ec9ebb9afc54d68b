"""Makes the window's pictures in docs/images: python -m tools.window.pictures [SEED]

A scripted player with a habit starts run after run against new Hunters. The GIF joins three of its
openings: the first, one that ends in a trap, and one in which it leaves the trap's route.
"""

import os
import sys
from contextlib import closing
from pathlib import Path

from adaptivepac.play.run.events import EventKind
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE
from adaptivepac.ui.capture.film import GIF_RATE, GIF_SIZE, Film
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.hints import HINTS
from adaptivepac.ui.scenes.games.play import PlayScene
from tools.window.driver import Driver, scratch_home
from tools.window.hands import Hands

_IMAGES = Path(__file__).parents[2] / "docs" / "images"
_STILL_SIZE = (1280, 720)
_MAZE = "orchard"
_RANK = 10
_OPENING_STEPS = 56
_STEPS_OF_A_RUN = 300
_MOST_RUNS = 10
_SECONDS_AFTER_A_BLUFF = 2


def _keep(user: Driver, name: str) -> None:
    user.redraw_at(_STILL_SIZE)
    save_screenshot(user.app.canvas.screen, _IMAGES / f"{name}.png")
    user.redraw_at(GIF_SIZE)


def _film_an_opening(user: Driver, scene: PlayScene, dodges: bool) -> Film:
    """It ends with the first bluff, or with the recap of a capture."""
    film, run, habit, watcher = Film(), scene.live.run, Hands("tour"), Hands("watcher")

    def shoot() -> None:
        (watcher if dodges and run.frame.trap else habit).steer(scene)
        user.app.frame()
        film.add(user.app.canvas.screen)
        if dodges and run.frame.trap and run.frame.step == run.frame.trap.trap.step + 2:
            _keep(user, "play")

    def bluffed() -> bool:
        return bool(run.tally[EventKind.BLUFF])

    scene.stage.card_seconds, scene.counting = 0, 1
    user.until(lambda: run.frame.step >= _OPENING_STEPS or scene.game_view.over or bluffed(), shoot)
    if bluffed():
        for _ in range(_SECONDS_AFTER_A_BLUFF * GIF_RATE):
            shoot()
    elif run.frame.trapped:
        user.until(lambda: scene.recap, shoot)
        user.until(lambda: not scene.recap or scene.recap.game_view.since_end > 0.5, shoot)
    return film


def _tell_the_story(user: Driver, seed: int) -> Film:
    user.app.settings.hints_seen = list(HINTS)
    spec = RunSpec("lookahead", ARCADE, (load_maze(_MAZE),), seed=seed, first_rank=_RANK, repeatable=True)
    launch.play(user.app, spec)
    scene, openings, story = user.top(PlayScene), [], Film()
    assert scene.recorder
    for _ in range(_MOST_RUNS):
        run = scene.live.run
        openings.append(_film_an_opening(user, scene, dodges=story.started))
        print(f"step {run.frame.step}: {run.frame.trap}, trapped: {run.frame.trapped}")
        if story.started and run.tally[EventKind.BLUFF]:
            story.extend(openings[-1])
            return story
        if not story.started and run.frame.trapped and len(openings) > 1:
            story.extend(openings[0], 1 + run.frame.step / 8)
            story.extend(openings[-1])
        Hands("tour").play_until(
            user.app, lambda: scene.game_view.over or scene.live.run.frame.step >= _STEPS_OF_A_RUN
        )
        scene.recorder.end_run()
        scene.next_game()
    sys.exit("These runs had no trap and bluff in their openings. Try another seed.")


def main(seed: str = "1") -> None:
    with scratch_home(), closing(Driver(GIF_SIZE, GIF_RATE)) as user:
        _tell_the_story(user, int(seed)).save(_IMAGES / "demo.gif")
        user.app.home()
        user.open("Dossier")
        _keep(user, "dossier")


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    main(*sys.argv[1:])
