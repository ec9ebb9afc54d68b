"""The near future as the ghosts picture it."""

from itertools import pairwise

from helpers import REFERENCE, session

from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.foresight import avoided_places
from adaptivepac.sim.replay import frames


def test_foresight_follows_the_corridors_and_leaves_the_game_alone():
    watched, unwatched = session("rehearsal", "casual"), session("rehearsal", "casual")
    watched.run(9)
    view = watched.foresight()
    assert tuple(path[0] for path in view.ghost_paths) == watched.frame.ghosts
    for here, there in (pair for path in view.ghost_paths for pair in pairwise(path)):
        assert there in [REFERENCE.neighbour(here, direction) for direction in range(4)]
    assert view.expected.sum() > 1 and not view.expected[REFERENCE.walls].any()
    assert watched.play_game().moves.tobytes() == unwatched.play_game().moves.tobytes()


def test_avoided_places_are_where_this_player_has_not_been():
    live = session("followers", "commuter", guessing=True, learner=InlineLearner())
    visited = {frame.player for _ in range(4) for frame in frames(live.play_game())}
    avoided = avoided_places(live.memory, REFERENCE)
    assert len(set(avoided)) == -(-REFERENCE.reachable.sum() // 4) and not visited & set(avoided[:20])
