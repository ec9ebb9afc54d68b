"""The meter's range, and which games count as played."""

import numpy as np
import pytest
from helpers import REFERENCE, arena, python_actor, team

from adaptivepac.measures.earnest import earnest_steps
from adaptivepac.measures.interest import Parameters
from adaptivepac.measures.interest_range import Sample, reading_of
from adaptivepac.measures.meter import Meter, MeterRecord
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.rules import CAUGHT
from adaptivepac.sim.tables import tables_of
from tools.results.meter import held_and_width

TABLES = tables_of(REFERENCE)


def giving_up(how, after):
    """Plays as `expert` for so many steps."""
    stage = arena("expert")

    def choose(position, who):
        if position.step < after:
            return stage.player.choose(TABLES, position, stage.context, stage.player.weights[0], 0)
        ways = [way for way in range(4) if TABLES.exits[position.player] >> way & 1]
        away = TABLES.distance[TABLES.neighbour[position.player, ways]][:, position.ghosts].min(1)
        return STAY if how == "standing" else ways[away.argmin()]

    return Arena(REFERENCE, python_actor(choose))


def add_games(meter, stage, count):
    for number in range(count):
        log = stage.record(team("followers"), 1, number)
        meter.add(stage.result(), log)


@pytest.mark.parametrize("how", ["standing", "charging"])
def test_games_that_nobody_played_leave_the_meter_where_it_was(how):
    meter = Meter(Parameters())
    add_games(meter, arena("casual"), 3)
    before = meter.reading
    add_games(meter, giving_up(how, after=0), 2)
    assert (meter.reading, meter.games, len(meter.history), before.games) == (before, 5, 3, 3)


def test_a_last_stretch_of_standing_still_is_cut_off():
    assert earnest_steps(giving_up("standing", after=14).record(team("followers"), 1)) == 14


def test_many_charges_in_mid_game_are_cut_off_but_a_novices_blunders_are_not():
    def cut(stage):
        logs = [stage.record(team("random"), 1, number) for number in range(60)]
        return np.mean([earnest_steps(log) < log.steps for log in logs if log.outcome == CAUGHT])

    assert cut(arena("novice")) < 0.05 and cut(giving_up("charging", after=20)) > 0.3


def test_the_range_holds_the_long_run_interest_and_narrows():
    (held_early, early), (held_late, late) = held_and_width("followers", "casual", 30, seed=2, after=(3, 30))
    assert min(held_early, held_late) >= 0.9 and late < 0.6 * early


@pytest.mark.parametrize(
    ("samples", "verdict"),
    [
        ([Sample(1, 0.1)] * 9, None),
        ([Sample(1, 0.1)] * 10, "dull"),
        ([Sample(0, 0.9), Sample(1, 0.9)] * 4, None),
        ([Sample(0, 0.9), Sample(1, 0.9)] * 10, "gripping"),
        ([Sample(0, 0.55), Sample(1, 0.55)] * 10, None),
    ],
)
def test_a_verdict_needs_ten_games_and_the_whole_range_on_one_side(samples, verdict):
    assert reading_of(samples, Parameters()).verdict == verdict


def test_a_stored_record_with_an_impossible_figure_is_refused():
    with pytest.raises(ValueError, match="between 0 and 1"):
        MeterRecord((Sample(7.0, 0.5),))


def test_the_plain_measures_are_of_the_latest_50_games():
    meter = Meter(Parameters())
    add_games(meter, arena("casual"), 60)
    caught = arena("casual").play(team("followers"), 60, 1)["outcome"] == CAUGHT
    assert (meter.games, meter.measures.games, meter.measures.catch_rate) == (60, 50, caught[10:].mean())
