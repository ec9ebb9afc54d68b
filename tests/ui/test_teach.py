"""Be a ghost."""

import pytest

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import rules_named
from adaptivepac.ui.draw import theme
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.teach import TeachResult, TeachScene

pytestmark = pytest.mark.usefixtures("quick_learning")


def start(user, rules, taught=None):
    launch.teach(
        user.app,
        RunSpec("followers", mazes=(load_maze("pocket"),), seed=1, player="cb", rules=rules_named(rules)),
        taught,
    )
    return user.top(TeachScene)


@pytest.mark.parametrize(("key", "column", "rules"), [("left", 4, "published"), ("right", 6, "arcade")])
def test_a_person_steers_one_ghost_and_a_team_is_made_from_it(user, key, column, rules):
    made = []
    teach = start(user, rules, made.append)
    user.press(key)
    home = teach.game_view.frame.ghosts[0]
    user.idle_until(lambda: teach.game_view.frame.ghosts[0] != home)
    assert teach.game_view.frame.ghosts[0] == (column, 1) and teach.choices == 1
    user.press("escape")
    user.choose("Make your copycats")
    assert user.app.library.entry(made[0]).brain == "imitation"


@pytest.mark.parametrize("rules", ["published", "arcade"])
def test_a_catch_is_credited_to_the_ghost_that_made_it(user, rules):
    teach, catchers = start(user, rules), []
    while len(catchers) < 6:
        user.idle_until(lambda: user.showing(TeachResult))
        if (catcher := teach.game_view.frame.catcher) is not None:
            catchers.append(catcher)
            assert f"{theme.GHOST_CAST[catcher].name if catcher else 'You'} caught it" in user.words
        user.choose("Record another")
    assert any(catchers)
    assert f"Caught by you {catchers.count(0)} Caught by the others {6 - catchers.count(0)}" in user.words
