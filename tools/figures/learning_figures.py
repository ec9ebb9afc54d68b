"""Measures the figures in docs/learning.md, with the code behind `adaptivepac bench learn`.

    python -m tools.figures.learning_figures [PART ...] [--jobs N]

Prints a Markdown table for each part. Nothing was tuned on SEED, nor on the held-out players.
"""

import argparse
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from adaptivepac.bench.learn import CurvePoint, Run, Schedule, learn, run_seed
from adaptivepac.bench.matchup import Matchup, as_row
from adaptivepac.bench.score import score
from adaptivepac.brains.challenges import AIMS
from adaptivepac.brains.conditions import BEAT, Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.brains.rehearsal.repertoire import repertoire
from adaptivepac.brains.rehearsal.search import Genome, merit, weights_of
from adaptivepac.learning.learner import Job, run_round
from adaptivepac.learning.memory import TeamMemory, new_memory
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import STEPS_PER_SECOND, Rules
from adaptivepac.storage.brain_file import read_brain_file
from adaptivepac.support.paths import saves_dir
from tools.saves.make_teams import BALANCED, arenas_of, measured, searched

SEED, RUNS, EVAL_GAMES = 20261226, 5, 500
HELD_OUT = ("Hugger", "Commuter", "Ditherer", "Camper", "Panicker")
OTHER_MAZES = ("pocket", "subway")
COLUMNS = {"interest": "I", "catch_rate": "Catch rate", "late_danger": "Late danger"}


def matchup_of(player: str, maze: str = "reference", step_limit: int | None = None) -> Matchup:
    if player in HELD_OUT:
        player = f"{Path(__file__).with_name('held_out_players.py')}:{player}"
    return Matchup.of(load_maze(maze), player, Rules(step_limit))


def frozen(matchup: Matchup, memory: TeamMemory) -> CurvePoint:
    return as_row(score(matchup, memory, EVAL_GAMES, SEED)[0])


def mean(runs: Sequence[Run], name: str) -> float:
    return float(np.mean([run.curve[-1][name] for run in runs]))


def cells(runs: Sequence[Run], names: Iterable[str] = COLUMNS) -> list[str]:
    """The mean over the runs, and their range."""
    columns = ([run.curve[-1][name] for run in runs] for name in names)
    return [f"{np.mean(values):.3f} ({min(values):.2f} to {max(values):.2f})" for values in columns]


def row(*values: object) -> None:
    print("|", " | ".join(f"{one:.3f}" if isinstance(one, float) else str(one) for one in values), "|")


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def best_frozen_team() -> TeamMemory:
    """The same search against all seven true players at once, from the four shipped teams that suit best."""
    arenas = arenas_of(list(SCRIPTED.values()))

    def for_all(games: int, seed: int, genome: Genome) -> float:
        return float(np.mean([merit(measured(one, genome, games, seed), BALANCED, False) for one in arenas]))

    starts = sorted((team.genome for team in repertoire().teams), key=partial(for_all, 100, 0))[-4:]
    found = [searched(start, partial(for_all, 30), 60) for start in starts]
    best = max([*starts, *found], key=partial(for_all, 1000, -1))
    return TeamMemory("rehearsal", {"weights": weights_of(best)})


class Figures:
    def __init__(self, jobs: int) -> None:
        self._jobs, self._start = jobs, new_memory(load_brain("rehearsal"))
        self._done: dict[tuple[str, str, int | None, str], list[Run]] = {}

    def ten_games(
        self, player: str, maze: str = "reference", step_limit: int | None = None, challenge: str = "balanced"
    ) -> list[Run]:
        key = player, maze, step_limit, challenge
        if key not in self._done:
            schedule = Schedule(matchup_of(player, maze, step_limit), 10, 10, EVAL_GAMES, challenge)
            before = (frozen(schedule.matchup, self._start),)
            runs = [Run(schedule, run_seed(SEED, run), self._start, curve=before) for run in range(RUNS)]
            self._done[key] = learn(runs, self._jobs)
        return self._done[key]

    def further(self, runs: list[Run], player: str, games: int) -> list[Run]:
        total = runs[0].played + games
        schedule = Schedule(matchup_of(player), total, total, EVAL_GAMES)
        return learn([replace(run, schedule=schedule) for run in runs], self._jobs)

    def _by_player(self, players: Iterable[str]) -> None:
        header("Player", "I / catch rate before", *COLUMNS.values())
        for player in players:
            runs = self.ten_games(player)
            row(player, "{interest:.2f} / {catch_rate:.2f}".format(**runs[0].curve[0]), *cells(runs))

    def scripted(self) -> None:
        self._by_player(SCRIPTED)
        row("expert, 20 games", "", *cells(self.further(self.ten_games("expert"), "expert", 10)))

    def held_out(self) -> None:
        self._by_player(HELD_OUT)

    def against_frozen(self) -> None:
        team = best_frozen_team()
        points = [frozen(matchup_of(player), team) for player in SCRIPTED]
        groups = [self.ten_games(player) for player in SCRIPTED]
        header("Ghosts", "Mean I", "Mean miss, by player", "Mean miss, by single run")
        miss = np.mean([abs(point["catch_rate"] - BALANCED) for point in points])
        row("Best frozen team", np.mean([point["interest"] for point in points]), miss, miss)
        row(
            "`rehearsal`, 10 games",
            np.mean([mean(runs, "interest") for runs in groups]),
            np.mean([abs(mean(runs, "catch_rate") - BALANCED) for runs in groups]),
            np.mean([abs(run.curve[-1]["catch_rate"] - BALANCED) for runs in groups for run in runs]),
        )

    def challenges(self) -> None:
        header("Challenge", "Aim", "Player", *COLUMNS.values())
        for challenge in ("gentle", "fierce"):
            for player in ("novice", "casual", "skilled"):
                row(
                    challenge,
                    f"{AIMS[challenge]}",
                    player,
                    *cells(self.ten_games(player, challenge=challenge)),
                )

    def switch(self) -> None:
        header("Player", *COLUMNS.values())
        runs = self.ten_games("novice")
        for player in ("skilled", "novice"):
            runs = self.further(runs, player, 15)
            row(f"then 15 games of {player}", *cells(runs))

    def long_games(self) -> None:
        header("Player", "I", "Catch rate", "Cleared, of the other games")
        for player in ("casual", "skilled"):
            runs = self.ten_games(player, step_limit=1200)
            cleared = mean(runs, "clear_rate") / (1 - mean(runs, "catch_rate"))
            row(player, *cells(runs, ["interest", "catch_rate"]), cleared)

    def mazes(self) -> None:
        header("Maze", "I of `followers`", "I before", "I", "Mean miss, by player")
        for maze in OTHER_MAZES:
            groups = [self.ten_games(player, maze) for player in SCRIPTED]
            followers = [
                frozen(runs[0].schedule.matchup, new_memory(load_brain("followers"))) for runs in groups
            ]
            row(
                maze,
                np.mean([point["interest"] for point in followers]),
                np.mean([runs[0].curve[0]["interest"] for runs in groups]),
                np.mean([mean(runs, "interest") for runs in groups]),
                np.mean([abs(mean(runs, "catch_rate") - BALANCED) for runs in groups]),
            )

    def round_time(self) -> None:
        header("Player", "Step limit", "Median round, as a share of 50 steps of play", "Slowest")
        brain = load_brain("rehearsal")
        for player, limit in (("cb", None), ("expert", None), ("skilled", 1200)):
            runs, shares = self.ten_games(player, step_limit=limit), []
            conditions = Conditions(runs[0].schedule.matchup.maze, Rules(limit))
            run_round(brain, Job(runs[0].memory, conditions, SEED, None))  # loads the compiled code
            for memory in (replace(run.memory, rounds=turn) for run in runs for turn in (0, 1)):
                began = time.process_time()
                run_round(brain, Job(memory, conditions, SEED, None))
                shares.append((time.process_time() - began) * STEPS_PER_SECOND / BEAT)
            row(player, limit or 300, f"{np.median(shares):.0%}", f"{max(shares):.0%}")

    def neural(self) -> None:
        header("Brain", "Mean I at the start", "After 30 games", "Worst change in a run")
        starts = [
            read_brain_file(saves_dir() / f"{name}.json").unchecked_memory()
            for name in ("blocking", "aggressive", "hybrid")
        ]
        courses = [Schedule(matchup_of(player), 30, 30, EVAL_GAMES) for player in ("cb", "rb", "adv")]
        for brain in ("neural", "neural-2004"):
            runs = [Run(one, SEED, replace(start, brain=brain)) for start in starts for one in courses]
            before, after = np.transpose(
                [[p["interest"] for p in run.curve] for run in learn(runs, self._jobs)]
            )
            row(f"`{brain}`", before.mean(), after.mean(), f"{(after - before).min():+.3f}")


PARTS: dict[str, Callable[[Figures], None]] = {
    "scripted": Figures.scripted,
    "frozen": Figures.against_frozen,
    "challenges": Figures.challenges,
    "switch": Figures.switch,
    "long": Figures.long_games,
    "time": Figures.round_time,
    "held-out": Figures.held_out,
    "mazes": Figures.mazes,
    "neural": Figures.neural,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    figures = Figures(arguments.jobs)
    for name in arguments.parts or PARTS:
        PARTS[name](figures)


if __name__ == "__main__":
    main()
