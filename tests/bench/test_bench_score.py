import numpy as np
import pytest

from adaptivepac.bench import score as scoring
from adaptivepac.bench.entrant import open_entrant
from adaptivepac.bench.matchup import open_matchup
from adaptivepac.learning.memory import team_of

PUBLISHED = {
    "random": [(0.446, 0.429), (0.400, 0.430), (0.411, 0.424)],
    "followers": [(0.776, 0.705), (0.839, 0.733), (0.822, 0.722)],
    "near-optimal": [(1.00, 0.607), (0.960, 0.625), (1.00, 0.582)],
}
TALKER = """
class Talker:
    def move(self, view):
        print("hello")
        return view.legal[view.rng.integers(len(view.legal))]
"""


def score(cli, *arguments):
    brain = () if "--brain" in arguments else ("--brain", "followers")
    result = cli("bench", "score", *brain, "--json", *arguments).json
    assert result.pop("seconds") > 0
    return result


def mean_errors(cli, *arguments):
    errors = []
    for brain, cells in PUBLISHED.items():
        for player, cell in zip(("cb", "rb", "adv"), cells, strict=True):
            result = score(cli, "--brain", brain, "--player", player, "--games", 1000, *arguments)
            errors.append(np.subtract((result["performance"], result["interest"]), cell))
    return np.abs(errors).mean(axis=0)


def test_fixed_ghosts_stay_calibrated_to_the_published_table(cli):
    assert (mean_errors(cli) < 0.06).all()


@pytest.mark.parametrize("reading", [["--ghost-moves", "turn-back"], ["--pooled-entropy"]])
def test_literal_readings_miss_the_published_interest(cli, reading):
    assert mean_errors(cli, *reading)[1] > 0.1


def test_json_has_the_promised_keys_and_intervals_around_the_values(cli):
    result = score(cli, "--games", 200, "--seed", 7)
    assert {"steps", "maze_hash", "version"} <= set(result)
    assert (result["games"], result["seed"]) == (200, 7)
    for name in ("performance", "interest", "challenge", "variety", "coverage", "catch_rate", "late_danger"):
        low, high = result["intervals"][name]
        assert 0 <= low < result[name] < high <= 1


def test_the_seed_decides_the_result_and_jobs_do_not(cli):
    one = score(cli, "--games", 333)
    assert score(cli, "--games", 333, "--jobs", 3) == one
    assert score(cli, "--games", 333, "--seed", 1)["steps"] != one["steps"]


def test_a_talkative_player_from_a_file_spoils_neither_json_nor_jobs(cli, tmp_path):
    (tmp_path / "talker.py").write_text(TALKER)
    arguments = ("--player", f"{tmp_path}/talker.py:Talker", "--games", 5, "--step-limit", 40)
    assert score(cli, *arguments) == score(cli, *arguments, "--jobs", 2)


def test_a_challenge_has_an_effect_or_a_notice(cli):
    hunters = ("--brain", "lookahead", "--maze", "pocket", "--player", "casual", "--games", 30)
    gentle, merciless = (score(cli, *hunters, "--challenge", rate) for rate in (0.1, 1))
    assert gentle["catch_rate"] < merciless["catch_rate"] and gentle["notices"] == []
    assert "no effect" in score(cli, "--games", 5, "--challenge", "fierce")["notices"][0]


def test_a_changed_rule_reaches_the_games_and_is_reported(cli):
    fewer, slower, usual = (score(cli, "--rule", one) for one in ("ghosts=1", "ghost_speed=0.25", "ghosts=4"))
    assert max(fewer["catch_rate"], slower["catch_rate"]) < usual["catch_rate"] - 0.2
    assert (fewer["rules"]["ghosts"], usual) == (1, score(cli))


def test_step_limit_ends_games(cli):
    assert score(cli, "--games", 10, "--step-limit", 3)["steps"] == 30


def test_weights_and_exponents_reach_the_measures(cli):
    usual = score(cli)
    assert score(cli, "--weights", "0,5,0")["interest"] == pytest.approx(usual["variety"])
    changed = score(cli, "--exponents", "1,1,1")
    assert changed["challenge"] == pytest.approx(usual["challenge"] ** 2, abs=0.005)
    assert changed["coverage"] > usual["coverage"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--games", -1], "--games"),
        (["--games", 10**12], "--games"),
        (["--brain", "followers", "--brain", "random"], "bench compare"),
        (["--brain", "followers", "--rank", 3], "--rank"),
        (["--rules", "arkade"], "'arcade'"),
        (["--rule", "gosts=3"], "'ghosts'"),
        (["--rule", "ghosts=5"], "ghosts"),
        (["--model", "lost.py:Mine"], "lost.py"),
        (["--jobs", 0], "--jobs"),
        (["--player", "exprt"], "'expert'"),
        (["--brain", "folowers"], "'followers'"),
        (["--ghost-moves", "turnback"], "'turn-back'"),
        (["--weights", "0,0,0"], "--weights"),
        (["--weights", "1,2"], "--weights"),
        (["--weights", "nan,1,1"], "--weights"),
        (["--exponents", "0,1,1"], "--exponents"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    assert cause in cli("bench", "score", *arguments).refusal


def test_games_of_a_step_or_two_get_a_notice(cli, tmp_path):
    (tmp_path / "hopeless.txt").write_text("#######\n#GPG..#\n#######\n")
    for command in ("score", "learn"):
        arguments = ("--brain", "followers", "--player", "casual", "--games", 5, "--json")
        finished = cli("bench", command, *arguments, "--maze", tmp_path / "hopeless.txt")
        assert "cannot be measured" in finished.err
        assert "cannot be measured" in finished.json["notices"][-1]
        assert cli("bench", command, *arguments).json["notices"] == []


@pytest.mark.parametrize("rules", ["published", "arcade"])
@pytest.mark.parametrize("brain", ["personalities", "lookahead"])
def test_games_cut_into_slices_are_the_same_games(brain, rules, monkeypatch):
    matchup, entrant = open_matchup("pocket", "casual", rules=rules), open_entrant(brain, 0)
    team = team_of(entrant.brain, entrant.memory, matchup.conditions())
    whole = matchup.arena().play(team, 5, scoring.series_of(3))
    monkeypatch.setattr(scoring, "_SLICE_SECONDS", 0)
    assert scoring.play_frozen(matchup, entrant, 5, seed=3).results.tobytes() == whole.tobytes()
