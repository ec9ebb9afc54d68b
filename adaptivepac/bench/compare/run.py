"""`adaptivepac.compare`: lays out the runs of a comparison, and has them done."""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Unpack

from adaptivepac.bench.api import schedule_of
from adaptivepac.bench.arguments import (
    MAX_SEED,
    MOST_GAMES,
    MOST_JOBS,
    MOST_RUNS,
    ArgumentError,
    Notify,
    Progress,
    Readings,
    as_warning,
    refuse_overwriting,
    unwatched,
    whole,
)
from adaptivepac.bench.compare.findings import FAILED, HUNG, Cell, Comparison
from adaptivepac.bench.compare.lineup import Contender, contenders, distinct, players_among
from adaptivepac.bench.entrant import BrainChoice
from adaptivepac.bench.identity import identity_of
from adaptivepac.bench.learn import Run, Schedule, learn, point_of, run_seed
from adaptivepac.bench.matchup import Matchup, MazeChoice, PlayerChoice, open_matchup
from adaptivepac.bench.parts import Part, Record, Shelf, complete
from adaptivepac.bench.pool import require, workers
from adaptivepac.bench.spread import Spread
from adaptivepac.storage.atomic import check_writable
from adaptivepac.support.blame import is_built_in
from adaptivepac.support.errors import AdaptivePacError, BadInputError, TimeLimitError

_POINTS = 5  # on a curve, after its first, unless the caller chooses
_MOST_PARTS = 100_000

_PartName = tuple[str | int, ...]


@dataclass(frozen=True)
class _Planned:
    cell: Cell
    parts: list[Part]
    culprit: str
    """How an error names the brain; empty for a built-in one."""


def compare(
    brains: Iterable[BrainChoice],
    *,
    players: Iterable[PlayerChoice] = ("rb",),
    mazes: Iterable[MazeChoice] = ("reference",),
    challenges: Iterable[str] = (),
    games: int = 10,
    every: int | None = None,
    runs: int = 5,
    eval_games: int = 200,
    transfer: bool = True,
    seed: int = 0,
    code: Iterable[str] = (),
    out: str | Path | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = unwatched,
    notify: Notify = as_warning,
    **readings: Unpack[Readings],
) -> Comparison:
    """Every brain against every player on every maze, on the same seeds. docs/api.md has the arguments."""
    brains, players, mazes = _several(brains), _several(players), _several(mazes)
    if not (brains and players and mazes):
        raise BadInputError("A comparison needs at least one brain, one player and one maze.")
    seed, jobs = whole("seed", seed, 0, MAX_SEED), whole("jobs", jobs, 1, MOST_JOBS)
    runs, games = whole("runs", runs, 1, MOST_RUNS), whole("games", games, 0, MOST_GAMES)
    every = max(-(-games // _POINTS), 1) if every is None else every
    folder = None if out is None else Path(out).expanduser()
    if folder:
        require("bench", "A report", "jinja2", "matplotlib")
        from adaptivepac.bench.compare.report import FILES, write_report

        outputs = [folder, *(folder / name for name in FILES)]
        refuse_overwriting(outputs, brain=brains, player=players, maze=mazes)
        check_writable(outputs[1])

    players = players_among(players)
    by_maze = [[open_matchup(maze, player, **readings) for player in players] for maze in mazes]
    aims = _several(challenges) or [None]
    schedules = [schedule_of(by_maze[0][0], games, every, runs, eval_games, aim) for aim in aims]
    if len(brains) * len(players) * len(mazes) * len(aims) * runs > _MOST_PARTS:
        raise ArgumentError(f"That would be more than {_MOST_PARTS:,} runs in all; lower `runs`.")
    seeds = [run_seed(seed, number) for number in range(runs)]
    plan = _plan(contenders(brains, seeds, _several(code)), by_maze, schedules, seeds, transfer)
    notices = tuple(notice for matchups in by_maze for notice in matchups[0].maze.notices)
    for notice in notices:
        notify(notice)

    with ExitStack() as stack:
        kept_in = folder / "parts" if folder else Path(stack.enter_context(tempfile.TemporaryDirectory()))
        busy = max(min(jobs, sum(len(planned.parts) for planned in plan)), 1)
        spread = stack.enter_context(workers(busy, cluster=cluster))
        cells, resumed = _carried_out(plan, Shelf(kept_in, "compare"), spread, progress)
    described = by_maze[0][0].described("", seed)
    terms = {"games": games, "every": every, "runs": runs, "eval_games": eval_games}
    terms |= {"seed": seed, "version": described["version"]}
    comparison = Comparison(cells, terms | {"mazes": _maze_terms(by_maze)}, resumed, notices)
    if folder:
        write_report(comparison, folder)
    return comparison


def _several(given: Any) -> list[Any]:
    """One thing may stand for a list of one."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _maze_terms(by_maze: Sequence[Sequence[Matchup]]) -> list[dict[str, Any]]:
    described = (matchups[0].described("", 0) for matchups in by_maze)
    return [{key: terms[key] for key in ("maze", "maze_hash", "rules", "parameters")} for terms in described]


def _plan(
    lineup: Sequence[Contender],
    by_maze: Sequence[Sequence[Matchup]],
    schedules: Sequence[Schedule],
    seeds: Sequence[int],
    transfer: bool,
) -> list[_Planned]:
    plan = []
    players = distinct(matchup.player_label for matchup in by_maze[0])
    for maze, matchups in zip(distinct(each[0].maze.name for each in by_maze), by_maze, strict=True):
        by_player = dict(zip(players, matchups, strict=True))
        for (player, matchup), contender, schedule in product(by_player.items(), lineup, schedules):
            brain = contender.starts[0].brain if contender.starts else None
            learns = brain is not None and brain.learns
            failed = [_failure(contender.failure)] if contender.failure else []
            cell = Cell(contender.label, player, maze, schedule.challenge, learns, matchup, failed)
            own = replace(schedule, matchup=matchup, games=schedule.games if learns else 0)
            others = {
                name: one for name, one in by_player.items() if name != player and transfer and own.games
            }
            starts = [
                Run(own, at, one.memory, brain=one.brain)
                for at, one in zip(seeds, contender.starts, strict=False)
            ]
            parts = [
                Part((identity_of(start, *others.values()), *others), partial(_run, start, others))
                for start in starts
            ]
            plan.append(_Planned(cell, parts, brain.culprit if brain and not is_built_in(brain) else ""))
    return plan


def _failure(error: Exception) -> Record:
    cause = str(error) if isinstance(error, AdaptivePacError) else f"{type(error).__name__}: {error}"
    return {"status": HUNG if isinstance(error, TimeLimitError) else FAILED, "error": " ".join(cause.split())}


def _run(start: Run, others: Mapping[str, Matchup]) -> Record:
    """Whatever goes wrong in somebody's code belongs to this run, and must not stop the rest."""
    try:
        (run,) = learn([start])
    except Exception as error:
        return _failure(error)
    points: dict[str, Record | None] = dict.fromkeys(others)
    for name, matchup in others.items():
        # A player that fails here has its own marked rows.
        with suppress(Exception):
            points[name] = point_of(run, matchup)
    return {"seed": run.seed, "curve": run.curve, "others": points}


def _carried_out(
    plan: Sequence[_Planned], shelf: Shelf, spread: Spread, progress: Progress
) -> tuple[list[Cell], int]:
    """The cells with their records, and how many runs came from the shelf."""
    parts = {part.name: part for planned in plan for part in planned.parts}
    records: dict[_PartName, Record] = {}
    done = resumed = 0

    def count(_part: Part, was_kept: bool) -> None:
        nonlocal done, resumed
        done, resumed = done + 1, resumed + was_kept
        progress(done, len(parts))

    # A failure may have been a passing one, so it is always tried again.
    for name in parts:
        if "error" in (shelf.get(name) or ()):
            shelf.path(name).unlink()

    # A stranger's brain has one run first: if it hangs, its others do not wait out the time limit too.
    trials = {planned.cell.brain: planned.parts[0] for planned in reversed(plan) if planned.culprit}
    records |= complete(list(trials.values()), shelf, spread, count)
    for planned in (planned for planned in plan if planned.culprit):
        trial = records[trials[planned.cell.brain].name]
        if trial.get("status") == HUNG and planned.culprit in trial["error"]:
            records |= {part.name: trial for part in planned.parts}
    done = len(records)
    records |= complete([part for name, part in parts.items() if name not in records], shelf, spread, count)

    return [
        replace(
            planned.cell, records=[*planned.cell.records, *(records[part.name] for part in planned.parts)]
        )
        for planned in plan
    ], resumed
