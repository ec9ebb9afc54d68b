"""The model of a player, fitted to recorded games."""

import numpy as np
import pytest
from helpers import REFERENCE, arena, python_actor, team

from adaptivepac.play.commentary import observations
from adaptivepac.players.model.behaviour import CALM, HORIZON, LAG, REST, SLIP, WIDTH
from adaptivepac.players.model.evidence import HALF_LIFE, Evidence
from adaptivepac.players.model.fit import likelihood
from adaptivepac.players.model.likelihood import log_likelihood
from adaptivepac.players.model.player_model import PlayerModel, updated
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.rules import CAUGHT


def games(player, count, seed=5):
    stage = arena(player) if isinstance(player, str) else Arena(REFERENCE, player)
    return [stage.record(team("followers"), seed, number) for number in range(count)]


def fitted(logs):
    """As in a session, but with one round after each game."""
    player_model = PlayerModel.unknown()
    for count in range(1, len(logs) + 1):
        steps = sum(log.steps for log in logs[:count])
        player_model, evidence = updated(player_model, logs[:count], steps, count)
    return player_model, evidence


def catch_rate(player):
    return (Arena(REFERENCE, player).play(team("near-optimal"), 400, 9)["outcome"] == CAUGHT).mean()


@pytest.mark.parametrize(
    ("player", "lag", "slip", "horizon"), [("casual", 2, 0.1, 8), ("skilled", 1, 0.03, 16)]
)
def test_it_recovers_a_planners_traits(player, lag, slip, horizon):
    player_model, _ = fitted(games(player, 10))
    assert (player_model.traits[LAG], player_model.traits[HORIZON], player_model.since) == (lag, horizon, 0)
    assert player_model.traits[SLIP] == pytest.approx(slip, abs=0.04)


@pytest.mark.parametrize("player", ["rb", "novice", "skilled", "expert"])
def test_it_predicts_the_catch_rate_of_ghosts_that_it_never_saw(player):
    player_model, evidence = fitted(games(player, 12))
    assert catch_rate(player_model.actor(REFERENCE, evidence)) == pytest.approx(
        catch_rate(arena(player).player), abs=0.15
    )


def test_it_stands_still_as_often_as_a_player_who_hesitates():
    rng, stage = np.random.default_rng(0), arena("rb")

    def hesitant(position, who):
        return (
            STAY
            if rng.random() < 0.4
            else stage.player.choose(stage.tables, position, stage.context, stage.player.weights[0], 0)
        )

    player_model, evidence = fitted(games(python_actor(hesitant), 10))
    imagined = np.concatenate([log.moves[:, 0] for log in games(player_model.actor(REFERENCE, evidence), 30)])
    assert (imagined == STAY).mean() == pytest.approx(0.4, abs=0.06)
    assert "you tend to stop and wait" in observations(player_model)


def test_it_notices_a_new_player_and_forgets_the_old_one():
    before, after = games("novice", 10), games("skilled", 6)
    player_model, _ = fitted(before + after)
    assert player_model.since == sum(log.steps for log in before)
    assert player_model.traits[SLIP] < 0.1
    assert player_model.traits[HORIZON] >= 12


def test_old_decisions_fade_by_half_in_a_half_life():
    weight = Evidence.of(games("expert", 8)).weight
    assert (weight[-1], weight[-1 - HALF_LIFE]) == pytest.approx((1, 0.5))


def test_the_slope_is_that_of_the_likelihood():
    evidence, traits = Evidence.of(games("casual", 2)), PlayerModel.unknown().traits[:REST]
    slope, curvature, tallies = np.zeros((2, WIDTH)), np.zeros((2, WIDTH, WIDTH)), np.zeros((3, 2))
    log_likelihood(evidence.seen, evidence.features, evidence.weight, traits, slope, curvature, tallies)
    nudges = 1e-5 * np.eye(REST)[CALM:]
    by_nudging = [
        (likelihood(evidence, traits + d) - likelihood(evidence, traits - d)) / 2e-5 for d in nudges
    ]
    assert slope.ravel() == pytest.approx(by_nudging, abs=1e-3)


@pytest.mark.parametrize(("trait", "value"), [(LAG, 99), (HORIZON, -1), (SLIP, 1.5), (CALM, np.nan)])
def test_traits_that_compiled_code_could_not_use_are_refused(trait, value):
    arrays = PlayerModel.unknown().to_arrays()
    arrays["traits"][trait] = value
    with pytest.raises(ValueError, match="out of range"):
        PlayerModel.from_arrays(arrays)
