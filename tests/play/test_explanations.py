"""What the game says and draws about the ghosts' learning."""

from itertools import pairwise

import pytest
from helpers import REFERENCE, session

from adaptivepac.brains.report import Forecast, Report
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.play.commentary import between_games


def changed(before, after, ghosts=(0, 1, 2, 3)):
    return Report(replaced=ghosts, forecast=Forecast(0.7, after, before))


@pytest.mark.parametrize(
    ("reports", "words"),
    [
        ([Report()], "kept their old ways"),
        ([changed(0.4, 0.5), Report(), changed(0.5, 0.6)], "press you harder"),
        ([changed(0.8, 0.6)], "give you more room"),
        ([changed(0.6, 0.61, (1,)), Report(replaced=(3,))], "Two of them"),
    ],
)
def test_the_sentence_about_the_ghosts_follows_what_really_changed(reports, words):
    (sentence,) = between_games(TeamMemory("neural", {}), reports)
    assert words in sentence


def test_the_sentences_about_the_player_follow_the_model():
    def heard(player):
        live, sentences = session("neural", player, learner=InlineLearner(effort=0.02), seed=2), []
        for _ in range(7):
            live.play_game()
            sentences += live.commentary()
        return " ".join(sentences)

    novice, expert = heard("novice"), heard("expert")
    assert "a moment late" in novice and "a moment late" not in expert
    assert "escape route" in expert and "escape route" not in novice


def test_frozen_ghosts_claim_no_learning():
    live = session("rehearsal", "rb")
    live.play_game()
    assert live.commentary() == []


def test_foresight_follows_the_corridors_and_leaves_the_game_alone():
    watched, unwatched = session("rehearsal", "casual"), session("rehearsal", "casual")
    watched.run(9)
    view = watched.foresight()
    assert tuple(path[0] for path in view.ghost_paths) == watched.frame.ghosts
    for here, there in (pair for path in view.ghost_paths for pair in pairwise(path)):
        assert there in [REFERENCE.neighbour(here, direction) for direction in range(4)]
    assert view.expected.sum() > 1 and not view.expected[REFERENCE.walls].any()
    assert watched.play_game().moves.tobytes() == unwatched.play_game().moves.tobytes()
