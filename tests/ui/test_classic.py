"""Classic games in the window: records, saves and the card between games."""

from memories import contents
from playing import finish_game, play_until

from adaptivepac.play.request import Request
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.library import Library
from adaptivepac.ui.scenes import launch
from adaptivepac.ui.scenes.play import PlayScene

POCKET = load_maze("pocket")


def test_a_team_from_a_file_plays_on_and_the_file_stays_as_it_was(user, tmp_path, quick_learning):
    Library().export("hybrid", file := tmp_path / "mine.json")
    before = file.read_bytes()
    launch.play(user.app, Request(POCKET, str(file)))
    assert contents(user.top(PlayScene).live.session.memory) == contents(Library().open("hybrid")[1])
    finish_game(user)
    assert Library().latest().name == "mine autosave" and file.read_bytes() == before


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


def test_a_folder_that_cannot_be_written_costs_one_notice_of_each_kind(user, home, quick_learning):
    for name in ("brains", "replays"):
        (home / name).write_text("a file in the way")
    told = []
    user.app.notify = told.append
    user.choose("Play")
    games = user.top(PlayScene).live.games
    play_until(user, lambda: len(games) == 2)
    assert [words.split(" could not")[0] for words in told] == ["The replay", "The ghosts"]
