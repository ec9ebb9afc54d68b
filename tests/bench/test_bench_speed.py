import pytest

from adaptivepac.brains.registry import BUILT_IN


def test_every_kind_of_ghost_is_timed_on_the_games_that_score_plays(cli):
    rows = cli("bench", "speed", "--player", "rb", "--seconds", 0.005, "--json").json["speeds"]
    assert [row["brain"] for row in rows] == list(BUILT_IN)
    for row in rows:
        scored = cli("bench", "score", "--brain", row["brain"], "--games", row["games"], "--json").json
        assert row["steps_per_second"] == pytest.approx(scored["steps"] / row["seconds"])


def test_the_table_has_a_column_for_each_player(cli):
    lines = cli("bench", "speed", "--brain", "random", "--seconds", 0.005).out.splitlines()
    assert lines[1].split() == ["ghosts", "cb", "adv", "skilled"]
    assert len(lines[2].split()) == 4


@pytest.mark.parametrize("seconds", [0, -1, "nan", "inf", 61])
def test_an_impossible_time_is_refused(cli, seconds):
    assert "--seconds" in cli("bench", "speed", "--seconds", seconds).refusal
