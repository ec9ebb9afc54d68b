"""Classic games in the window: records, saves and the card between games."""

import pytest
from memories import contents
from playing import finish_game, play_until

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze import LEFT
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.support import stopping
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.result import Result
from tools.window.hands import Hands

pytestmark = pytest.mark.usefixtures("quick_learning")
POCKET = load_maze("pocket")


def start(user, brain, challenge="balanced", maze=POCKET):
    launch.play(user.app, RunSpec(brain, mazes=(maze,), challenge=challenge, seed=1))
    play = user.top(PlayScene)
    user.app.draw()
    return play


def win(user):
    games = user.top(PlayScene).live.games
    play_until(user, lambda: games[-1].outcome == Outcome.CLEARED)
    return games


def test_a_team_from_a_file_plays_on_and_the_file_stays_as_it_was(user, tmp_path):
    user.app.library.export("hybrid", file := tmp_path / "mine.json")
    before = file.read_bytes()
    play = start(user, str(file))
    assert contents(play.live.session.memory) == contents(open_brain("hybrid")[1])
    finish_game(user)
    assert user.app.profile.last_team().name == "mine" and file.read_bytes() == before


def test_records_are_apart_by_challenge_ghosts_and_speed(user):
    start(user, "random")
    best = f"Best {max(game.score for game in win(user)):,} Cleared in a row 1"
    for brain, challenge, speed, expected in (
        ("random", "balanced", 100, best),
        ("random", "fierce", 100, "Best 0 Cleared in a row 0"),
        ("followers", "balanced", 100, "Best 0 Cleared in a row 0"),
        ("random", "balanced", 50, "Best 0 Cleared in a row 0"),
    ):
        user.app.home()
        user.app.settings.speed = speed
        start(user, brain, challenge)
        assert expected in user.words


@pytest.mark.parametrize(("steps", "streak"), [(0, 1), (1, 0)])
def test_leaving_a_game_that_has_begun_ends_a_streak(user, steps, streak):
    play = start(user, "random")
    win(user)
    user.choose("Play again")
    user.idle_until(lambda: play.game_view.frame.step == steps)
    user.app.home()
    assert start(user, "random").recorder.standing.streak == streak


def test_a_key_held_through_play_again_counts_when_the_count_ends(user):
    play = start(user, "followers")
    user.idle_until(lambda: user.showing(Result))
    user.hold("left")
    user.press("return")
    user.until(lambda: play.game_view.frame.step == 1)
    assert play.game_view.frame.move == LEFT


@pytest.mark.parametrize("stuck", [False, True])
def test_a_stop_keeps_what_an_unfinished_game_has_taught(user, monkeypatch, stuck):
    play = start(user, "neural", maze=load_maze("reference"))
    Hands().play_until(user.app, lambda: play.game_view.frame.step == 20)
    monkeypatch.setattr(stopping.os, "_exit", lambda status: None)
    stopping.abandon(129) if stuck else user.app.quit()
    assert open_brain(user.app.profile.last_team().name)[1].steps == 20


def test_a_capture_is_named_and_shown_again_with_the_card_beside_the_maze(user):
    play = start(user, "followers")
    user.idle_until(lambda: user.showing(Result))
    maze = play.game_view.maze_view.place
    assert not any(
        maze.colliderect(user.app.canvas.pixels(row)) for row in user.top(Result).menu.rows.values()
    )
    assert "No trap" in user.words and play.recap.game_view.frame.step < play.game_view.frame.step
    user.idle_until(lambda: play.recap.done)
    assert f"Caught by {user.top(Result).title.split()[0]}" in user.words


def test_the_rating_question_is_asked_only_of_those_who_want_it(user):
    start(user, "followers")
    user.idle_until(lambda: user.showing(Result))
    user.press("4")
    assert "Rate this game" not in user.words and not user.app.profile.records.ratings().ratings
    user.app.settings.ask_rating = True
    user.press("4")
    assert [rating.rating for rating in user.app.profile.records.ratings().ratings] == [4]


def test_a_folder_that_cannot_be_written_is_told_and_the_game_goes_on(user, home):
    (home / "files").write_text("a file in the way")
    told = []
    user.app.notify = told.append
    games = start(user, "neural").live.games
    play_until(user, lambda: len(games) == 2)
    assert told and all("could not be saved" in words for words in told)
