"""Makes the window's pictures in docs/images: python -m tools.window.pictures [SEED]

A scripted player with a habit starts run after run against new Hunters. The GIF joins three of its
openings: the first, one that ends in a trap, and one in which it leaves the trap's route. Only the
number of the run and the line of the first run's route are added to what the game draws.
"""

import os
import sys
from contextlib import closing
from functools import partial
from itertools import pairwise
from math import dist
from pathlib import Path

from adaptivepac.play.run.events import EventKind
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.maze import Place
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE
from adaptivepac.ui.capture.film import GIF_RATE, GIF_SIZE, Film
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.overlays import Overlay
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.hints import HINTS
from adaptivepac.ui.scenes.games.play import PlayScene
from tools.window.driver import Driver, scratch_home
from tools.window.hands import Hands, play_as_the_person

_IMAGES = Path(__file__).parents[2] / "docs" / "images"
_STILL_SIZE = (1280, 720)
# Many players slip out of an opening trap. These three were picked because the story comes out with them.
_MAZE = "orchard"
_PLAYER = "tour-3"
_RANK = 15
_STEPS_TO_SEE = 5  # along a drawn route, so that a viewer can read it before the fish leaves it
_OPENING_STEPS = 52
_SKIPPED_STEPS = 14  # of each run but the first
_STEPS_OF_A_RUN = 100
_MOST_RUNS = 12
_LINGERING_SECONDS = 1.5


def _keep(user: Driver, name: str) -> None:
    user.redraw_at(_STILL_SIZE)
    save_screenshot(user.app.canvas.screen, _IMAGES / f"{name}.png")
    user.redraw_at(GIF_SIZE)


class _Wake(Overlay):
    """The route of the first run, as far as it has got, and the number of the present run."""

    route: tuple[Place, ...] = ()
    number = 1

    def draw(self, view: MazeView, *_: object) -> None:
        for start, end in pairwise(self.route):
            if dist(start, end) == 1:
                view.put_line(start, end, theme.PLAYER, 0.4, 0.5)
        view.put_label(f"Run {self.number}", ((view.maze.width - 1) / 2, 0), theme.INK, 28)


def _film_an_opening(user: Driver, scene: PlayScene, wake: _Wake, dodges: bool) -> Film:
    """It goes on until its first trap has ended."""
    film, run, habit, watcher = Film(), scene.live.run, Hands(_PLAYER), Hands("watcher")

    def shoot() -> None:
        trap = run.frame.trap
        (watcher if dodges and trap and trap.reached >= _STEPS_TO_SEE else habit).steer(scene)
        if wake.number == 1 and len(wake.route) == run.frame.step:
            wake.route += (run.frame.player,)
        user.app.frame()
        if wake.number == 1 or run.frame.step >= _SKIPPED_STEPS:
            film.add(user.app.canvas.screen)
        if dodges and trap and trap.state == TrapState.STANDING and trap.reached == _STEPS_TO_SEE - 1:
            scene.stage.overlay = Overlay(scene.live.session)
            _keep(user, "play")
            scene.stage.overlay = wake

    def goes_on() -> bool:
        if trap := run.frame.trap:
            return trap.state in (TrapState.STANDING, TrapState.SPRUNG)
        return run.frame.step < _OPENING_STEPS

    scene.stage.card_seconds, scene.counting = 0, 0.5
    user.until(lambda: scene.game_view.over or not goes_on(), shoot)
    for _ in range(round(_LINGERING_SECONDS * GIF_RATE) * bool(run.frame.trap)):
        shoot()
    return film


def _tell_the_story(user: Driver, seed: int) -> Film:
    user.app.settings.hints_seen = list(HINTS)
    spec = RunSpec("lookahead", ARCADE, (load_maze(_MAZE),), seed=seed, first_rank=_RANK, repeatable=True)
    launch.play(user.app, spec)
    scene, clips = user.top(PlayScene), list[Film]()
    scene.stage.overlay = wake = _Wake(scene.live.session)
    assert scene.recorder
    for wake.number in range(1, _MOST_RUNS + 1):
        run, opening = scene.live.run, _film_an_opening(user, scene, wake, dodges=len(clips) == 2)
        escaped = run.tally[EventKind.BLUFF] and not scene.game_view.over
        if (True, run.frame.trapped, escaped)[len(clips)]:
            clips.append(opening)
        if len(clips) == 3:
            return Film(*clips)
        Hands(_PLAYER).play_until(user.app, partial(_has_taught_enough, scene))
        scene.recorder.end_run()
        scene.next_game()
    sys.exit("These runs had no trap and bluff in their openings. Try another seed.")


def _has_taught_enough(scene: PlayScene) -> bool:
    return scene.game_view.over or scene.game_view.frame.step >= _STEPS_OF_A_RUN


def main(seed: str = "1") -> None:
    with scratch_home(), closing(Driver(GIF_SIZE, GIF_RATE)) as user:
        _tell_the_story(user, int(seed)).save(_IMAGES / "demo.gif")
        user.app.home()
        play_as_the_person(user.app.profile, load_maze(_MAZE), 10)
        user.open("Dossier")
        _keep(user, "dossier")


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    main(*sys.argv[1:])
