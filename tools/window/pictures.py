"""Make the window's pictures in docs/images: python -m tools.window.pictures [SEED]

A scripted player is at the keys. One run is played unseen to find its best moments, and then again.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from adaptivepac.ui.scenes.games.run import RunScene
from tools.window.stand_in import play_as_the_person

from adaptivepac.play.run.events import Event, EventKind
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.ui.capture.recorder import GIF_RATE, GIF_SIZE, Recorder
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.hints import HINTS
from tools.window.driver import Driver, scratch_home
from tools.window.hands import Hands

_IMAGES = Path(__file__).parents[2] / "docs" / "images"
_PLAYER = "casual"
_LEAD_STEPS, _TRAIL_SECONDS = 26, 1.5


@contextmanager
def _run(seed: int) -> Iterator[tuple[Driver, RunScene, Hands]]:
    with scratch_home(), closing(Driver(GIF_SIZE, GIF_RATE)) as user:
        user.app.settings.hints_seen = list(HINTS)
        launch.play(user.app, RunSpec("lookahead", mazes=(load_maze("pocket"),), seed=seed, repeatable=True))
        yield user, user.top(RunScene), Hands(_PLAYER)


def _best_moments(seed: int) -> list[tuple[int, EventKind]]:
    """The steps of a bluff, of the longest chain, of a prize and of a capture, past the first level."""
    events: list[tuple[int, Event]] = []
    with _run(seed) as (user, scene, hands):

        def note() -> bool:
            if scene.run.status.level > 1:
                events.extend((scene.live.run.status.steps, event) for event in scene.run.events)
            return scene.run.status.level > 1 and scene.run.frame.catcher is not None

        hands.play_until(user.app, note)
    best = []
    for kind in (EventKind.BLUFF, EventKind.GHOST, EventKind.PRIZE, EventKind.CAUGHT):
        found = [(event.count, step) for step, event in events if event.kind == kind]
        best += [(max(found)[1], kind)] if found else []
    return sorted(best)


def _picture_the_dossier() -> None:
    with scratch_home(), closing(Driver((1280, 720))) as user:
        user.wake()
        list(play_as_the_person(user.app.profile, load_maze("reference"), 12))
        user.open("Dossier")
        save_screenshot(user.app.canvas.screen, _IMAGES / "dossier.png")


def main(seed: str = "3") -> None:
    _picture_the_dossier()
    moments, recorder = _best_moments(int(seed)), Recorder()
    print(*(f"{kind} at step {step}" for step, kind in moments), sep=", ")
    with _run(int(seed)) as (user, scene, hands):

        def film_a_frame() -> None:
            hands.steer(scene)
            user.app.frame()
            recorder.add(user.app.canvas.screen)

        for step, kind in moments:
            hands.play_until(user.app, lambda: scene.live.run.status.steps >= step - _LEAD_STEPS)  # noqa: B023
            user.until(lambda: scene.live.run.status.steps >= step, film_a_frame)  # noqa: B023
            for frame in range(round(_TRAIL_SECONDS * GIF_RATE)):
                film_a_frame()
                if kind == EventKind.BLUFF and frame == GIF_RATE // 2:
                    user.redraw_at((1280, 720))
                    save_screenshot(user.app.canvas.screen, _IMAGES / "play.png")
                    user.redraw_at(GIF_SIZE)
        user.until(lambda: not scene.game_view.over or scene.record, film_a_frame)
    recorder.save(_IMAGES / "demo.gif")


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    main(*sys.argv[1:])
