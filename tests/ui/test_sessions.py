"""Whole games in the window: scores, saves, ratings, replays, the HUD, teaching and plug-ins."""

import csv
import multiprocessing
from dataclasses import replace
from importlib.metadata import EntryPoint

import numpy as np
import pytest
from helpers import session
from memories import contents

from adaptivepac.brains import registry
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.request import Request, Show
from adaptivepac.play.scoring import score
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage import replays
from adaptivepac.storage.library import Library
from adaptivepac.ui.scenes import launch
from adaptivepac.ui.scenes.base import Message
from adaptivepac.ui.scenes.demo import DemoScene
from adaptivepac.ui.scenes.help import Help
from adaptivepac.ui.scenes.play import PlayScene, Result
from adaptivepac.ui.scenes.replay import ReplayScene
from adaptivepac.ui.scenes.teach import TeachScene
from adaptivepac.ui.scenes.title import Title

POCKET = load_maze("pocket")


def finish_game(user):
    """Plays with care to the card between games, and returns the game's frames by step."""
    game_view, seen = user.top(PlayScene).game_view, {}
    while not game_view.over:
        seen[game_view.frame.step] = game_view.frame
        user.steer()
    seen[game_view.frame.step] = game_view.frame
    user.press("return")
    user.until(lambda: user.showing(Result))
    return seen


def play_until(user, done):
    while True:
        seen = finish_game(user)
        if done():
            return seen
        user.choose("Play again")


def test_enter_starts_a_game_and_the_card_explains_it_once(sit_down, quick_learning):
    user = sit_down()
    user.press("return")
    assert user.showing(Help) and "the ghosts learn how you play" in user.words
    user.press("return")
    assert user.top(PlayScene).live.session.brain.name == "rehearsal"
    user = sit_down()
    user.press("return")
    assert user.showing(PlayScene)


def test_the_hud_shows_the_real_workers_rounds_and_no_process_is_left(user):
    user.choose("New ghosts", "neural")
    play = user.top(PlayScene)
    while not play.live.reports:
        user.steer() if user.showing(PlayScene) else user.choose("Play again")
        if user.showing(PlayScene):
            user.let_them_think()
    user.app.frame()
    assert "changed #1" in user.words or "#1 " in user.words
    user.app.home()
    assert multiprocessing.active_children() == []


def test_forecast_estimate_and_commentary_are_shown_apart_and_jargon_is_a_key_away(user, quick_learning):
    user.choose("Play")
    live = user.top(PlayScene).live
    play_until(user, lambda: live.session.commentary())
    assert f"~{live.session.meter.measures.interest:.2f} estimate" in user.words
    assert f"forecast: {live.session.last_report.forecast.interest:.2f}" in user.words
    assert " ".join(live.session.commentary()) in user.words
    assert "Coverage Hn" not in user.words
    user.press("tab")
    assert "Coverage Hn" in user.words


def test_each_overlay_draws_something_and_leaves_the_game_alone(user):
    launch.demo(user.app, Request(POCKET, "personalities", seed=4, player="skilled"), Show())
    demo = user.top(DemoScene)
    user.wait(1)
    plain = len(user.app.canvas.shown)
    for _ in range(3):
        user.press("o")
        user.wait(0.2)
        assert len(user.app.canvas.shown) > plain + 4
    user.until(lambda: demo.game_view.over)
    headless = session("personalities", "skilled", POCKET, seed=4).play_game()
    assert np.array_equal(demo.live.session.log.moves, headless.moves)


def test_each_game_is_saved_and_continue_goes_on_from_it(user, sit_down, quick_learning):
    user.dial("Challenge", "gentle")
    user.choose("Play")
    live = user.top(PlayScene).live
    assert live.session.conditions.challenge == "gentle"
    play_until(user, lambda: live.reports)
    assert contents(Library().open("rehearsal autosave")[1]) == contents(live.session.memory)
    user = sit_down()
    user.choose("Continue")
    assert contents(user.top(PlayScene).live.session.memory) == contents(live.session.memory)
    finish_game(user)
    assert [(entry.name, entry.games) for entry in Library().entries() if not entry.shipped] == [
        ("rehearsal autosave", len(live.games) + 1)
    ]


def test_a_team_from_a_file_plays_on_and_the_file_stays_as_it_was(user, tmp_path, quick_learning):
    Library().export("hybrid", file := tmp_path / "mine.json")
    before = file.read_bytes()
    launch.play(user.app, Request(POCKET, str(file)))
    assert contents(user.top(PlayScene).live.session.memory) == contents(Library().open("hybrid")[1])
    finish_game(user)
    assert Library().latest().name == "mine autosave" and file.read_bytes() == before


def test_the_rematch_is_against_the_first_ghosts_and_changes_no_record(user, home, quick_learning):
    user.choose("Play")
    live = user.top(PlayScene).live
    first = live.session.memory.weights
    play_until(user, lambda: any(live.changes))
    user.choose("Finish", "Rematch")
    files = [home / "scores.json", *home.glob("brains/*.json")]
    before, rematch = [file.read_bytes() for file in files], user.top(PlayScene).live
    finish_game(user)
    assert np.array_equal(rematch.session.memory.weights, first)
    assert not np.array_equal(live.session.memory.weights, first)
    user.choose("Finish")
    assert "Average in the rematch" in user.words and [file.read_bytes() for file in files] == before


def test_best_score_and_streak_are_kept_for_each_maze_and_challenge(user, sit_down):
    user.choose("New ghosts", "random")
    games = user.top(PlayScene).live.games
    play_until(user, lambda: games[-1].outcome == Outcome.CLEARED)
    user = sit_down()
    user.choose("New ghosts", "random")
    assert f"Best {max(game.score for game in games):,} Cleared in a row 1" in user.words
    user.app.home()
    user.dial("Challenge", "fierce")
    user.choose("New ghosts", "random")
    assert "Best 0 Cleared in a row 0" in user.words


def test_a_rating_is_exported_beside_its_game(user, tmp_path):
    user.choose("New ghosts", "followers")
    game_view = user.top(PlayScene).game_view
    finish_game(user)
    user.press("2", "5")
    user.choose("Finish", "Back", "Scores", "Export")
    user.type(str(tmp_path / "ratings.csv"))
    (row,) = csv.DictReader((tmp_path / "ratings.csv").read_text().splitlines())
    assert (row["rating"], row["brain"], row["steps"]) == ("5", "followers", str(game_view.frame.step))


def test_a_replay_repeats_a_game_in_which_the_ghosts_changed(user, quick_learning):
    user.choose("Play")
    session_view = user.top(PlayScene).session_view
    seen = play_until(
        user,
        lambda: any(0 < step < session_view.game_view.frame.step for step, _ in session_view.replay.changes),
    )
    user.choose("Finish", "Back", "Replays")
    user.press("return", "p", "left", "left")
    game_view = user.top(ReplayScene).game_view
    for step in range(len(seen)):
        shown, real = game_view.frame, seen[step]
        assert (shown.step, shown.player, shown.ghosts, score(shown)) == (
            step,
            real.player,
            real.ghosts,
            score(real),
        )
        user.press("right")
    user.press("left")
    user.wait(1)
    assert game_view.frame.step == len(seen) - 2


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


def test_the_hud_shows_the_imitation_population(user, quick_learning):
    launch.demo(user.app, Request(POCKET, "imitation", player="skilled"), Show(speed=20))
    reports = user.top(DemoScene).live.reports
    user.until(lambda: reports)
    population = reports[-1].population
    assert f"{sum(population.rules_taken):,} rules changed hands" in user.words
    assert f" {population.elite[0] + 1:02} " in user.words


@pytest.mark.parametrize(("key", "column"), [("left", 4), ("right", 6)])
def test_a_person_steers_one_ghost_and_a_team_is_made_from_it(user, key, column):
    user.choose("Be a ghost", "Start")
    teach = user.top(TeachScene)
    user.press(key)
    user.until(lambda: teach.game_view.frame.step == 2)
    assert teach.game_view.frame.ghosts[0] == (column, 1) and teach.choices == 1
    user.press("escape")
    user.choose("Make ghosts that copy you", "Play against them")
    assert user.top(PlayScene).live.session.brain.name == "imitation"


def test_the_browser_renames_exports_deletes_and_imports(user, tmp_path):
    def own():
        return [entry.name for entry in Library().entries() if not entry.shipped]

    user.choose("Be a ghost", "Copy a brain", "Rename")
    user.type("=1+1 ../x")
    assert own() == ["=1+1 ../x"]
    user.choose("Export")
    user.type(f'"{tmp_path / "team.json"}"')
    user.choose("Delete", "Cancel")
    assert own() == ["=1+1 ../x"]
    user.choose("Delete", "Delete")
    assert own() == []
    user.press("escape")
    user.choose("Saved ghosts", "Import")
    user.type(str(tmp_path / "team.json"))
    assert own() == ["=1+1 ../x"]


def test_a_folder_that_cannot_be_written_costs_one_notice_of_each_kind(user, home, quick_learning):
    for name in ("brains", "replays"):
        (home / name).write_text("a file in the way")
    told = []
    user.app.notify = told.append
    user.choose("Play")
    games = user.top(PlayScene).live.games
    play_until(user, lambda: len(games) == 2)
    assert [words.split(" could not")[0] for words in told] == ["The replay", "The ghosts"]


FAULTY = """
from adaptivepac import Brain

class Fickle(Brain):
    "Sound at first."
    def move(self, senses, weights):
        return senses.legal[0] if senses.player == (7, 9) or senses.player[0] > 1 else {move}
    {learn}
"""


@pytest.mark.parametrize(
    ("move", "learn", "cause"),
    [
        ("1 / 0", "", "ZeroDivisionError"),
        ("'sideways'", "", "sideways"),
        ("senses.legal[0]", "def learn(self, state, lesson): raise KeyError('lost')", "KeyError"),
    ],
)
def test_a_plug_in_is_in_the_menu_and_is_named_when_it_fails(
    user, quick_learning, tmp_path, monkeypatch, move, learn, cause
):
    module = f"fickle_{cause.lower()}"
    (tmp_path / f"{module}.py").write_text(FAULTY.format(move=move, learn=learn))
    monkeypatch.syspath_prepend(tmp_path)
    installed = registry._entry_points() | {
        "fickle": EntryPoint("fickle", f"{module}:Fickle", registry.GROUP)
    }
    monkeypatch.setattr(registry, "_entry_points", lambda: installed)
    user.choose("New ghosts")
    assert "plug-in fickle" in user.words
    user.choose("fickle")
    while not user.showing(Message):
        user.press("left" if user.showing(PlayScene) else "return")
    user.app.frame()
    assert "The brain fickle" in user.words and cause in user.words
    user.press("return")
    assert user.showing(Title)
