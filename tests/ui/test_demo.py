"""A scripted player in the window, against one team or two."""

from dataclasses import replace

import pytest
from helpers import session

from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.request import Request, Show
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.storage import replays
from adaptivepac.storage.library import Library
from adaptivepac.ui.scenes import launch
from adaptivepac.ui.scenes.demo import DemoScene

POCKET = load_maze("pocket")


@pytest.mark.parametrize(("brain", "speed"), [("followers", 7), ("neural", 20), ("neural", 1000)])
def test_a_seed_gives_the_same_games_in_the_window_and_headless(user, brain, speed):
    launch.demo(
        user.app, Request(POCKET, brain, seed=0, player="casual", repeatable=True), Show(speed=speed, games=6)
    )
    user.until(lambda: not user.app.scenes)
    headless = session(brain, "casual", POCKET, seed=0, learner=InlineLearner())
    expected = [headless.play_game().moves.tolist() for _ in range(6)]
    assert [replay.log.moves.tolist() for _, replay in reversed(replays.recent())] == expected
    assert headless.memory.rounds > 2 or brain == "followers"


def test_side_by_side_both_teams_meet_the_same_player_and_seed(user):
    launch.demo(user.app, Request(POCKET, "random", seed=2, player="novice"), Show("followers", speed=50))
    demo = user.top(DemoScene)
    user.until(lambda: demo.played == 3)
    for session_view, brain in zip(demo.session_views, ("random", "followers"), strict=True):
        headless = session(brain, "novice", POCKET, seed=2)
        for _ in range(3):
            headless.play_game()
        assert [game.interest for game in session_view.live.games] == list(headless.meter.history)


def test_side_by_side_an_older_team_meets_the_same_games_and_keeps_its_age(user):
    Library().save("old hands", replace(session("random", "novice", POCKET).memory, games=12))
    launch.demo(user.app, Request(POCKET, "random", seed=2, player="novice"), Show("old hands", speed=50))
    demo = user.top(DemoScene)
    user.until(lambda: demo.played == 3)
    young, old = (session_view.live for session_view in demo.session_views)
    assert [game.score for game in young.games] == [game.score for game in old.games]
    assert Library().open(old.save(Library(), "older"))[1].games == 15


@pytest.mark.parametrize("speed", ["50×", "fast-forward"])
def test_a_demo_that_waits_for_the_ghosts_skips_no_round(user, speed):
    user.choose("Watch a demo")
    for dial, value in (("Ghosts", "neural"), ("Speed", speed), ("While ghosts think", "wait for them")):
        user.dial(dial, value)
    user.choose("Start")
    watched = user.top(DemoScene).live.session
    user.until(lambda: watched.memory.steps > 250)
    assert watched.memory.rounds >= watched.memory.steps // 50 - 1
