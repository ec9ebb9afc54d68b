from dataclasses import replace
from statistics import fmean
from types import SimpleNamespace

import pytest
from helpers import new_run

from adaptivepac.bench.arcade import idle_share, quick_deaths
from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.run.events import Event, EventKind, Moment
from adaptivepac.play.run.playback import verify_run
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE, Outcome

QUICK = ("bench", "arcade", "--brain", "near-optimal", "--player", "novice", "--runs", 2)


def test_it_gives_each_run_and_their_means_and_repeats(cli):
    result = cli(*QUICK, "--rank", 7, "--json").json
    for key in "score", "levels", "steps":
        assert result[key] == fmean(run[key] for run in result["runs"])
    assert [run["rank"] for run in result["runs"]] == [7 + run["levels"] for run in result["runs"]]
    assert result["runs"][0] != result["runs"][1]
    assert cli(*QUICK, "--rank", 7, "--json").json == result


def steps_of(story):
    """A letter is a step: a pellet eaten, nothing eaten, nothing eaten in a fright, or a capture."""
    kinds = {"p": [EventKind.PELLET], "-": [], "f": [], "X": [EventKind.CAUGHT]}
    return [
        Moment(
            story[:step].count("X"),
            SimpleNamespace(fright=letter == "f"),
            tuple(Event(kind, step, (0, 0)) for kind in kinds[letter]),
            SimpleNamespace(steps=step + 1),
        )
        for step, letter in enumerate(story)
    ]


def test_only_long_stretches_outside_a_fright_are_idle():
    assert idle_share(steps_of("-" * 15 + "p" + "-" * 16 + "p" + "f" * 30 + "p" * 7)) == 16 / 40
    assert idle_share(steps_of("-" * 10 + "X" + "-" * 10)) == 0


def test_only_a_life_after_a_death_can_end_quickly():
    assert quick_deaths(steps_of("pX" + "p" * 79 + "X" + "p" * 80 + "X")) == 1 / 2
    assert quick_deaths(steps_of("pX")) is None


def test_the_daily_run_has_the_same_mazes_and_perks_with_any_seed(cli):
    one, other = (cli(*QUICK, "--daily", "2027-01-01", "--seed", seed, "--json").json for seed in (1, 2))
    for key in "mazes", "perks":
        courses = [run[key] for run in (*one["runs"], *other["runs"])]
        assert any(courses) and all(
            len(set(level)) == 1 for level in zip(*filter(None, courses), strict=False)
        )


def test_a_plug_in_player_runs_on_a_maze_of_one_pellet(cli, tmp_path):
    (tmp_path / "mine.py").write_text("class Still:\n    def move(self, view): return None\n", "utf-8")
    (tmp_path / "maze.txt").write_text("############\n#.P       G#\n############\n", "utf-8")
    player = f"{tmp_path / 'mine.py'}:Still"
    result = cli("bench", "arcade", "--brain", "random", "--player", player, "--maze", tmp_path / "maze.txt")
    assert result.status == 0
    assert "minutes of play" in result.out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--rank", 21), "--rank"),
        (("--rank", 3, "--challenge", "fierce"), "give one"),
        (("--model", "no.py:Model"), "no.py"),
    ],
)
def test_bad_options_are_refused(cli, options, cause):
    result = cli(*QUICK, *options)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize("brain", BUILT_IN)
def test_every_brain_plays_and_learns_across_lives(brain):
    learner, rules = InlineLearner(effort=0.01), replace(ARCADE, step_limit=60)
    run = new_run(brain, "casual", rules, [load_maze("pocket")], learner)
    list(run.playing())
    assert verify_run(run.log) == run.status
    assert any(game.start.eaten for game in run.log.games)
    assert run.log.games[-1].outcome != Outcome.PLAYING
    assert run.session.memory.rounds == run.status.steps // 50 * run.session.brain.learns
