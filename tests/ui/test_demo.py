"""A scripted player in the window, against one team or two."""

from dataclasses import replace
from pathlib import Path

import pytest
from helpers import new_run, session

from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE, Outcome, rules_named
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene, Show

POCKET = load_maze("pocket")


@pytest.mark.parametrize(("brain", "speed"), [("followers", 7), ("neural", 20), ("neural", 1000)])
def test_a_seed_gives_the_same_games_in_the_window_and_headless(user, brain, speed):
    launch.demo(
        user.app,
        RunSpec(brain, mazes=(POCKET,), seed=0, player="casual", repeatable=True),
        Show(speed=speed, games=6),
    )
    user.until(lambda: not user.app.scenes)
    headless = session(brain, "casual", POCKET, seed=0, learner=InlineLearner(), challenge="balanced")
    expected = [headless.play_game().moves.tolist() for _ in range(6)]
    assert [
        entry.replay.log.moves.tolist() for entry in reversed(user.app.profile.replays.entries())
    ] == expected
    assert headless.memory.rounds > 2 or brain == "followers"


def test_a_plug_in_model_drives_the_hunters_and_is_named(user, quick_learning):
    model = f"{Path(__file__).parents[2] / 'examples' / 'ngram.py'}:NGram"
    launch.demo(user.app, RunSpec("lookahead", mazes=(POCKET,), player="tour", model=model), Show())
    live = user.top(DemoScene).live
    user.idle_until(lambda: live.reports)
    assert "Model NGram" in user.words
    assert any(key.startswith("NGram/") for key in live.session.memory.player_model)


def test_side_by_side_both_teams_meet_the_same_player_and_seed_and_a_tally_is_kept(user, quick_learning):
    launch.demo(
        user.app, RunSpec("random", mazes=(POCKET,), seed=2, player="novice"), Show("followers", speed=50)
    )
    demo = user.top(DemoScene)
    user.until(lambda: demo.played == 3)
    for side, brain in zip(demo.sides, ("random", "followers"), strict=True):
        headless = session(brain, "novice", POCKET, seed=2)
        outcomes = [headless.play_game().outcome for _ in range(3)]
        assert side.live.session.meter.reading == headless.meter.reading
        caught, cleared = outcomes.count(Outcome.CAUGHT), outcomes.count(Outcome.CLEARED)
        assert f"Caught the player {caught} Mazes cleared {cleared}" in user.words


def test_side_by_side_an_older_team_meets_the_same_games_and_keeps_its_age(user, quick_learning):
    user.app.library.save("old hands", replace(session("random", "novice", POCKET).memory, games=12))
    launch.demo(
        user.app, RunSpec("random", mazes=(POCKET,), seed=2, player="novice"), Show("old hands", speed=50)
    )
    demo = user.top(DemoScene)
    user.until(lambda: demo.played == 3)
    young, old = (side.live for side in demo.sides)
    assert [game.score for game in young.games] == [game.score for game in old.games]
    assert old.session.memory.games == 15


@pytest.mark.parametrize(("speed", "rules"), [(50, "arcade"), (1000, "published")])
def test_a_demo_that_waits_for_the_ghosts_skips_no_round(user, speed, rules):
    launch.demo(
        user.app,
        RunSpec("lookahead", mazes=(POCKET,), player="casual", rules=rules_named(rules)),
        Show(speed=speed, patient=True),
    )
    watched = user.top(DemoScene).live.session
    user.until(lambda: watched.memory.steps > 150)
    assert watched.memory.rounds >= watched.memory.steps // 50 - 1


@pytest.mark.parametrize("speed", [50, 1000])
def test_a_demo_of_a_run_is_the_run_that_is_played_headless(user, speed):
    request = RunSpec("followers", ARCADE, (POCKET,), seed=0, player="novice", repeatable=True)
    launch.demo(user.app, request, Show("random", speed=speed, games=1))
    demo = user.top(DemoScene)
    while user.app.scenes:
        demo.advance(0.05)
    for side, brain in zip(demo.sides, ("followers", "random"), strict=True):
        headless = new_run(brain, "novice", ARCADE, [POCKET], InlineLearner())
        list(headless.playing())
        assert side.live.run.status.steps == headless.status.steps
