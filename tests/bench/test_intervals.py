"""A 95% interval holds the true value, or is not given."""

import math

import numpy as np
import pytest
from scipy import stats

import adaptivepac
from adaptivepac.bench.statistics import mean_interval, student_95
from adaptivepac.measures.interest import share_interval
from tools.results.intervals import coverages


@pytest.mark.parametrize(("captures", "games"), [("rare", 50), ("near-certain", 10)])
def test_intervals_hold_the_truth_in_nine_samples_of_ten(captures, games):
    ((_, _, worst),) = coverages(captures, [games], true_games=20_000)
    assert min(worst)[0] >= 0.9, worst


@pytest.mark.parametrize("count", [1, 10, 50, 200])
def test_the_interval_of_a_share_holds_at_every_rate(count):
    lows, highs = np.transpose([share_interval(hits, count) for hits in range(count + 1)])
    rates = np.linspace(0.001, 0.999, 500)[:, None]
    chances = stats.binom.pmf(range(count + 1), count, rates)
    assert (chances * ((lows <= rates) & (rates <= highs))).sum(1).min() > 0.94


def test_intervals_over_runs_follow_students_distribution():
    degrees = range(1, 200)
    assert list(map(student_95, degrees)) == pytest.approx(stats.t.ppf(0.975, degrees), abs=0.002)
    shares = np.linspace(0.3, 0.7, 9)
    assert mean_interval(shares)[1:] == pytest.approx(stats.t.interval(0.95, 8, 0.5, stats.sem(shares)), 1e-3)
    assert mean_interval(shares[:3])[1:] == (-1, 1)


def test_runs_without_a_capture_do_not_count_as_no_early_share():
    learned = adaptivepac.learn("random", player="skilled", games=0, runs=8, eval_games=50)
    shares = [run.curve[0].early_share for run in learned.runs]
    captures = [round(run.curve[0].catch_rate * 50) for run in learned.runs]
    assert [share is None for share in shares] == [count == 0 for count in captures]
    assert 0 in captures and sum(captures)
    early = sum(share * count for share, count in zip(shares, captures, strict=True) if count)
    assert learned.curve[0].early_share == pytest.approx(early / sum(captures))
    assert np.ptp(learned.curve[0].intervals["early_share"]) > 0.3


def test_there_is_no_figure_where_there_is_no_data(cli):
    command = ("bench", "score", "--brain", "random", "--player", "expert", "--games", 3)
    printed = cli(*command, "--json").json
    assert (printed["catch_rate"], printed["early_share"]) == (0, None)
    assert ["early", "share", "-"] in [line.split() for line in cli(*command).out.splitlines()]
    assert math.isnan(adaptivepac.score("random", player="expert", games=3).early_share)
