"""The guess rate over time."""

from hypothesis import given
from hypothesis import strategies as st

from adaptivepac.play.dossier.guess_trend import LEAST_TURNS, MOST_STRETCHES, stretches
from adaptivepac.play.player_history import GuessTally


def test_short_games_are_pooled_from_the_latest_backwards():
    tallies = [GuessTally(right, 20, 8.0) for right in (5, 6, 7, 14, 16)]
    assert [tuple(stretch) for stretch in stretches(tallies)] == [(3, 18, 60, 24.0), (5, 30, 40, 16.0)]


@given(st.lists(st.integers(0, 90), max_size=120))
def test_every_guess_is_counted_once_and_no_stretch_is_too_short_to_mean_something(totals):
    trend = stretches([GuessTally(total // 2, total, total / 3) for total in totals])
    assert sum(stretch.total for stretch in trend) == sum(totals)
    assert sum(stretch.right for stretch in trend) == sum(total // 2 for total in totals)
    assert len(trend) <= MOST_STRETCHES
    assert len(trend) <= 1 or min(stretch.total for stretch in trend) >= LEAST_TURNS
