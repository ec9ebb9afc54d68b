import numpy as np
import pytest

from adaptivepac.bench.paper.gauge import matchup_of
from adaptivepac.bench.paper.learners import PublishedLoop
from adaptivepac.bench.paper.sizes import ARMS
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.neural.brain import Published
from adaptivepac.brains.neural.review import coverage
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.play.session import Session

SEED, GAMES = 5, 60
START = (Published().start(None)["weights"] + np.random.default_rng(1).normal(0, 0.3, (4, 49))).astype("f4")


def looped(arm, player="rb"):
    loop = PublishedLoop(START, ARMS[arm], SEED)
    for games in (1, GAMES - 8, 7):
        loop.play(matchup_of(player, ARMS[arm].reading), games)
    return loop


@pytest.mark.parametrize(
    ("arm", "player"), [("neural-2004", "cb"), ("printed sign", "rb"), ("turn-back", "adv"), ("stand", "rb")]
)
def test_the_compiled_loop_learns_what_the_brain_learns(arm, player):
    one_stream = PublishedLoop(START, ARMS[arm], SEED).rng

    class OnOneStream(Published):
        fitness_sign = ARMS[arm].fitness_sign

        def learn(self, state, lesson):
            lesson.rng = one_stream
            return super().learn(state, lesson)

    matchup = matchup_of(player, ARMS[arm].reading)
    actor, memory = matchup.arena().player, TeamMemory("neural-2004", {"weights": START})
    session = Session(
        Conditions(matchup.maze, rules=matchup.rules),
        OnOneStream(),
        memory,
        player=actor,
        learner=InlineLearner(actor),
        seed=SEED,
    )
    steps = sum(
        session.play_game().steps + sum(report.imagined_steps for report in session.poll())
        for _ in range(GAMES)
    )
    loop = looped(arm, player)
    assert not np.isin(loop.team.weights, START).all(), "no mutant got through"
    assert np.array_equal(loop.team.weights, session.memory.weights)
    assert loop.steps == steps


@pytest.mark.parametrize("arm", ["whole-game Hn", "pooled", "paired trial"])
def test_each_other_reading_changes_the_run(arm):
    assert not np.array_equal(looped(arm).team.weights, looped("neural-2004").team.weights)


def test_coverage_of_four_ghosts_in_single_file():
    visited = np.repeat(np.arange(4), 4).reshape(4, 4)
    assert coverage(visited, False, 4.0) == pytest.approx(1)
    assert coverage(visited, True, 4.0) == pytest.approx((np.log(4) / np.log(16)) ** 4)
