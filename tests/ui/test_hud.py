"""What the panels, the overlays and the music tell."""

from dataclasses import replace

import numpy as np
import psutil
import pytest
from helpers import session
from playing import play_until

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze, shipped_mazes
from adaptivepac.support.paths import assets_dir
from adaptivepac.ui.cues import Cues
from adaptivepac.ui.draw import theme
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene, Show
from adaptivepac.ui.scenes.games.play import PlayScene

POCKET, REFERENCE = load_maze("pocket"), load_maze("reference")


def start(user, brain, maze=POCKET):
    launch.play(user.app, RunSpec(brain, mazes=(maze,), seed=1))
    return user.top(PlayScene)


def test_the_real_workers_rounds_arrive_and_no_process_is_left(user):
    launch.demo(
        user.app, RunSpec("lookahead", mazes=(POCKET,), player="skilled"), Show(speed=20, patient=True)
    )
    live = user.top(DemoScene).live
    user.until(lambda: live.reports)
    worker = psutil.Process(live.worker.pid)
    assert "Rounds of learning" not in user.words
    user.press("tab")
    assert "Rounds of learning" in user.words
    user.app.home()
    assert psutil.wait_procs([worker], timeout=30)[1] == []


def test_the_meter_is_a_range_that_lasts_and_jargon_is_a_key_away(user, quick_learning):
    live = start(user, "followers").live
    play_until(user, lambda: len(live.games) == 3)
    reading = live.session.meter.reading
    user.app.home()
    start(user, "followers")
    user.app.draw()
    assert f"{reading.low:.2f}–{reading.high:.2f}" in user.words
    assert "Coverage Hn" not in user.words
    user.press("tab")
    assert "Coverage Hn" in user.words and "Games measured 3" in user.words


def test_each_overlay_draws_something_and_leaves_the_game_alone(user, quick_learning):
    launch.demo(user.app, RunSpec("personalities", mazes=(POCKET,), seed=4, player="skilled"), Show())
    demo = user.top(DemoScene)
    user.wait(1)
    plain = len(user.app.canvas.shown)
    for _ in range(3):
        user.press("o")
        user.wait(0.2)
        assert len(user.app.canvas.shown) > plain + 4
    while not demo.game_view.over:
        demo.advance(0.5)
    headless = session("personalities", "skilled", POCKET, seed=4).play_game()
    assert np.array_equal(demo.live.session.log.moves, headless.moves)


def test_each_shipped_maze_has_its_own_colours():
    assert len({theme.palette(load_maze(name)) for name in shipped_mazes()}) == len(shipped_mazes())


@pytest.mark.parametrize("fright", [0, 3, 20, 60])
def test_every_note_has_a_file_and_the_music_rises_with_danger_and_falls_at_rest(fright):
    cues, frame = Cues(), replace(session("followers").frame, fright=fright)

    def listen(danger):
        heard = [cues.of_step(frame, replace(frame, step=step), (), danger) for step in range(64)]
        assert all((assets_dir() / "sounds" / f"{name}.wav").exists() for cue in heard for name, _ in cue)
        return sum(loudness for cue in heard[32:] for _, loudness in cue)

    calm, wary, scared, rested = map(listen, (0, 0.4, 0.9, 0))
    assert fright or (calm < wary < scared and rested < wary)


@pytest.mark.parametrize(("brain", "credited"), [("lookahead", True), ("random", False)])
def test_only_ghosts_that_use_a_guess_are_credited_with_one(user, brain, credited):
    user.app.settings.details = True
    launch.demo(user.app, RunSpec(brain, mazes=(REFERENCE,), seed=4, player="skilled"), Show())
    run = user.top(DemoScene).live.run
    user.idle_until(lambda: run.latest_guesses)
    assert ("guessed" in user.words) == credited
