"""Watching a kept game."""

from playing import play_until

from adaptivepac.play.scoring import score
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.ui.scenes.play import PlayScene
from adaptivepac.ui.scenes.replay import ReplayScene

POCKET = load_maze("pocket")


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
