"""The model of a player, fitted to recorded games."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import REFERENCE, arena, python_actor, team

from adaptivepac.measures.trace import trace_of
from adaptivepac.players import held_out
from adaptivepac.players.model.evidence import HALF_LIFE, Evidence
from adaptivepac.players.model.forecaster import Forecaster
from adaptivepac.players.model.layout import FEATURES, HORIZON, LAG, MOOD_STARTS, REST, SLIP, WEIGHTS
from adaptivepac.players.model.model import open_model
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.recall import Recall
from adaptivepac.players.model.refit import refitted
from adaptivepac.players.registry import HELD_OUT
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import ARCADE, CAUGHT
from tools.results.habits import among_traps
from tools.results.odd_players import ODD


def games(player, count, seed=5):
    stage = arena(player) if isinstance(player, str) else Arena(REFERENCE, player)
    return [stage.record(team("followers"), seed, number) for number in range(count)]


def fitted(logs):
    """As in a session, but with one round after each game."""
    player_model = PlayerModel.unknown()
    for count in range(1, len(logs) + 1):
        steps = sum(log.steps for log in logs[:count])
        player_model = refitted(player_model, [trace_of(log) for log in logs[:count]], steps)
    return player_model


def catch_rate(player):
    return (Arena(REFERENCE, player).play(team("near-optimal"), 400, 9)["outcome"] == CAUGHT).mean()


@pytest.mark.parametrize(
    ("player", "lag", "slip", "horizon"), [("casual", 2, 0.1, 8), ("skilled", 1, 0.03, 16)]
)
def test_it_recovers_a_planners_traits(player, lag, slip, horizon):
    player_model = fitted(games(player, 10))
    assert (player_model.traits[LAG], player_model.traits[HORIZON], player_model.since) == (lag, horizon, 0)
    assert player_model.traits[SLIP] == pytest.approx(slip, abs=0.04)


@pytest.mark.parametrize("player", ["rb", "novice", "skilled", "expert"])
def test_it_predicts_the_catch_rate_of_ghosts_that_it_never_saw(player):
    player_model = fitted(games(player, 12))
    assert catch_rate(player_model.actor(REFERENCE)) == pytest.approx(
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

    player_model = fitted(games(python_actor(hesitant), 10))
    imagined = np.concatenate([log.moves[:, 0] for log in games(player_model.actor(REFERENCE), 30)])
    assert (imagined == STAY).mean() == pytest.approx(0.4, abs=0.06)


@pytest.mark.parametrize("player", ["baiter", "sipper"])
def test_a_player_who_gets_up_in_time_is_not_imagined_as_caught_standing(player):
    imagined = games(fitted(games(ODD[player], 10)).actor(REFERENCE), 60)
    moves = [log.moves[:, 0] for log in imagined]
    assert (np.concatenate(moves) == STAY).mean() > 0.1
    assert sum(log.outcome == CAUGHT and log.moves[-1, 0] == STAY for log in imagined) == 0


def test_it_notices_a_new_player_and_forgets_the_old_one():
    before, after = games("novice", 10), games("skilled", 6)
    player_model = fitted(before + after)
    assert player_model.since == sum(log.steps for log in before)
    assert player_model.traits[SLIP] < 0.1
    assert player_model.traits[HORIZON] >= 12


def test_old_decisions_fade_by_half_in_a_half_life():
    weight = Evidence.of([trace_of(log) for log in games("expert", 8)], Recall()).weight
    assert (weight[-1], weight[-1 - HALF_LIFE]) == pytest.approx((1, 0.5))


def test_the_slope_is_that_of_the_likelihood():
    evidence, traits = (
        Evidence.of([trace_of(log) for log in games("casual", 2)], Recall()),
        PlayerModel.unknown().traits[:REST],
    )
    nudges = 1e-5 * np.eye(REST)[WEIGHTS:]
    by_nudging = [
        (evidence.log_likelihood(traits + d) - evidence.log_likelihood(traits - d)) / 2e-5 for d in nudges
    ]
    assert evidence.sums(traits)[1].slope == pytest.approx(by_nudging, abs=1e-3)


@pytest.mark.parametrize(("trait", "value"), [(LAG, 99), (HORIZON, -1), (SLIP, 1.5), (WEIGHTS, np.nan)])
def test_traits_that_compiled_code_could_not_use_are_refused(trait, value):
    arrays = PlayerModel.unknown().to_arrays()
    arrays["traits"][trait] = value
    with pytest.raises(ValueError, match="out of range"):
        PlayerModel.from_arrays(arrays)


def test_it_keeps_what_it_knows_on_a_new_maze_and_its_habits_on_the_old_one():
    logs, pocket = games("skilled", 5), load_maze("pocket")
    before, steps = fitted(logs), sum(log.steps for log in logs)
    elsewhere = trace_of(arena("skilled", pocket).record(team("followers", pocket), 1)).first(5)
    after = refitted(PlayerModel.from_arrays(before.to_arrays()), [elsewhere], steps + 5)
    assert after.traits[:REST] == pytest.approx(before.traits[:REST], rel=0.05, abs=0.1)
    assert len(before.recall.on(pocket)) == 0 < len(after.recall.on(pocket))
    assert (after.recall.on(REFERENCE) == before.recall.on(REFERENCE)).all()


def test_standing_still_until_caught_teaches_it_nothing():
    logs = games("skilled", 3)
    before, after = fitted(logs), fitted(logs + games(python_actor(lambda position, who: STAY), 3))
    assert after.traits[REST:].max() == 0 and after.since == 0
    assert after.traits[:SLIP].tolist() == before.traits[:SLIP].tolist()


def test_it_moves_by_the_chances_that_it_forecasts():
    model, stage = fitted(games("novice", 1)), arena("casual", rules=ARCADE)
    model = replace(PlayerModel.unknown(), recall=model.recall)
    actor, forecast, errors = model.actor(REFERENCE), open_model().forecast(model.to_arrays(), REFERENCE), []
    stage.begin(1)
    while len(errors) < 8:
        stage.advance(team("followers"), 1)
        if chances := forecast(stage.position):
            position = stage.position.copy()
            moves = [
                actor.choose(stage.tables, position, stage.context, actor.weights[0], 0) for _ in range(1500)
            ]
            errors.append(abs(np.bincount(moves, minlength=4) / len(moves) - chances).max())
    assert max(errors) < 0.04


def test_the_first_releases_rests_apply_at_the_same_distances():
    by_band = [0.1, 0.2, 0.3, 0.4]  # within 2, 5 and 9 cells, and beyond
    old = np.concatenate([[0, 0, 0, 0.1, 0.1, 0.1], np.zeros(40), np.tile(by_band, 8)])
    model = PlayerModel.from_arrays({"traits": old, "counters": np.zeros(3, int)})
    trace = trace_of(games("expert", 1)[0])
    nearest = arena("expert").tables.distance[trace.rows["cell"][:, None], trace.rows["ghosts"]].min(1)
    rates = model.traits[REST:][Evidence.of([trace], Recall()).seen["rest_context"]]
    assert rates.tolist() == [by_band[band] for band in np.searchsorted((2, 5, 9), nearest)]
    assert set(rates) == set(by_band)


def test_a_model_from_the_first_release_keeps_its_traits_and_learns_on():
    stored = json.loads(
        (Path(__file__).parents[1] / "fixtures/brains/0.1.0/rehearsal.json").read_text("utf-8")
    )
    arrays = {key: np.array(part["values"]) for key, part in stored["portrait"].items()}
    model, old = PlayerModel.from_arrays(arrays), arrays["traits"]
    assert model.traits[[LAG, HORIZON, SLIP]].tolist() == old[[0, 1, 3]].tolist()
    alarmed_at_a_junction = model.traits[WEIGHTS + MOOD_STARTS[3] :]
    assert alarmed_at_a_junction[[FEATURES.index("back"), FEATURES.index("room")]].tolist() == [
        old[31],
        old[44],
    ]
    logs = [trace_of(log) for log in games("casual", 1)]
    later = PlayerModel.from_arrays(refitted(model, [logs[0].first(3)], model.fitted_at + 3).to_arrays())
    assert (later.fitted_at, later.family) == (model.fitted_at + 3, model.family)
    assert later.traits[:SLIP].tolist() == model.traits[:SLIP].tolist()


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("whole_cholesky", np.zeros(3), "wrong shape"),
        ("recall", np.zeros(3, int), "wrong shape"),
        ("whole_responsibilities", np.array([[2.0, 1.0]] * 3), "out of range"),
        ("counters", np.array([9, 0, 0, 0, 0, 0]), "out of range"),
    ],
)
def test_a_damaged_digest_is_refused(key, value, cause):
    with pytest.raises(ValueError, match=cause):
        PlayerModel.from_arrays(PlayerModel.unknown().to_arrays() | {key: value})


@pytest.mark.parametrize("name", HELD_OUT)
def test_a_held_out_player_has_a_name(name):
    by_file = games(f"{held_out.__file__}:{name.capitalize()}", 1)
    assert games(name, 1)[0].moves.tolist() == by_file[0].moves.tolist()


def test_it_learns_how_a_player_dodges_and_keeps_that_apart_from_their_habit():
    logs = among_traps("watcher-back", 5, 6)
    model, unseen = fitted(logs[:4]), [trace_of(log) for log in logs[4:]]
    forecaster, drawn, undrawn = Forecaster(model, REFERENCE), [], []
    for position in (position for trace in unseen for position in trace.poses()):
        if position.trap and position.step == position.trap_step + 2:
            drawn.append(forecaster.chances(position)[position.heading ^ 1])
            position.trap = 0
            undrawn.append(forecaster.chances(position)[position.heading ^ 1])
    assert model.dodges and len(drawn) >= 3
    assert np.mean(drawn) > 0.6 > 0.3 > np.mean(undrawn)


def test_a_players_view_has_a_trap_just_while_it_is_drawn():
    seen = []

    class Noting(held_out.Commuter):
        def move(self, view):
            seen.append(view.traps)
            return super().move(view)

    before_moves = [frame for log in among_traps(Noting, 5, 2) for frame in list(frames(log))[:-1]]
    standing = [frame.trap and frame.trap.state == TrapState.STANDING for frame in before_moves]
    assert seen == [
        (frame.trap.trap,) if drawn else () for frame, drawn in zip(before_moves, standing, strict=True)
    ]
    assert any(seen)


def test_it_recalls_a_route_that_its_features_cannot_explain():
    logs = games("tour", 4)
    model, trace = fitted(logs[:3]), trace_of(logs[3]).first(64)

    def log_chance_of_the_opening(model):
        forecaster, moves = Forecaster(model, REFERENCE), trace.rows["move"]
        return sum(np.log(forecaster.chances(position)[moves[position.step]]) for position in trace.poses())

    assert log_chance_of_the_opening(model) > log_chance_of_the_opening(model.forgetting(REFERENCE)) + 3
