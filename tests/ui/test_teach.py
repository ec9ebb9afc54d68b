"""Be a ghost."""

import pytest

from adaptivepac.sim.maze_file import load_maze
from adaptivepac.ui.scenes.play import PlayScene
from adaptivepac.ui.scenes.teach import TeachScene

POCKET = load_maze("pocket")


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
