import re
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest
from helpers import session

from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.run import Run, arcade_mazes
from adaptivepac.play.run_replay import verify_run
from adaptivepac.play.run_score import EXTRA_LIVES_AT
from adaptivepac.sim.levels import level_of
from adaptivepac.sim.rules import ARCADE, STEPS_PER_SECOND, Outcome

QUICK = ("bench", "arcade", "--brain", "near-optimal", "--player", "novice", "--runs", 2)


def test_it_gives_each_run_and_their_means_and_repeats(cli):
    result = cli(*QUICK, "--rank", 7, "--json").json
    for key in "score", "levels", "steps":
        assert result[key] == fmean(run[key] for run in result["runs"])
    assert [run["rank"] for run in result["runs"]] == [7 + run["levels"] for run in result["runs"]]
    assert result["runs"][0] != result["runs"][1]
    assert cli(*QUICK, "--rank", 7, "--json").json == result


def test_a_plug_in_player_runs_on_a_maze_of_one_pellet(cli, tmp_path):
    (tmp_path / "mine.py").write_text("class Still:\n    def move(self, view): return None\n", "utf-8")
    (tmp_path / "maze.txt").write_text("#######\n#.P  G#\n#######\n", "utf-8")
    player = f"{tmp_path / 'mine.py'}:Still"
    result = cli("bench", "arcade", "--brain", "random", "--player", player, "--maze", tmp_path / "maze.txt")
    assert result.status == 0
    assert "minutes of play" in result.out


@pytest.mark.parametrize(
    ("options", "cause"), [(("--rank", 21), "--rank"), (("--rank", 3, "--challenge", "fierce"), "give one")]
)
def test_bad_options_are_refused(cli, options, cause):
    result = cli(*QUICK, *options)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize("brain", BUILT_IN)
def test_every_brain_plays_and_learns_across_lives(brain):
    learner, rules = InlineLearner(effort=0.01), replace(ARCADE, step_limit=60)
    run = Run(session(brain, "casual", rules=rules, learner=learner), arcade_mazes()[:1])
    run.play_out()
    assert verify_run(run.log) == run.standing
    assert any(game.start.eaten for game in run.log.games)
    assert run.log.games[-1].outcome != Outcome.PLAYING
    assert run.session.memory.rounds == run.standing.steps // 50 * run.session.brain.learns


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")


def test_the_manuals_command_runs_and_gives_the_keys_that_it_names(cli):
    manual = page("arcade-rules")
    command = re.search("```sh\nadaptivepac (.*)", manual)[1].split()
    result = cli(*command[:-1], 1, "--rank", 20, "--frozen", "--json").json
    named = re.findall(r"`([a-z_]+)`", manual.partition("With `--json`")[2].partition("\n\n")[0])
    assert set(named) == {"runs", *result["runs"][0]} <= {*result, "rank", "players_rank"}


def test_the_manual_has_the_table_of_levels_and_the_extra_lives():
    rows = re.findall(r"^\| (\d+)[a-z ]* \| (\S+) s \| (\S+) s \| (\S+) s \| (\S+) \|", page("arcade"), re.M)
    for number, *seconds, points in rows:
        steps = [float(time) * STEPS_PER_SECOND for time in seconds]
        assert (*steps, int(points.replace(",", ""))) == level_of(int(number))
    assert level_of(len(rows) - 1) != level_of(len(rows)) == level_of(99)
    assert all(f"{score:,}" in page("arcade") for score in EXTRA_LIVES_AT)
