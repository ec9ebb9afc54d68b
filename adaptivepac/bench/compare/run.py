"""`adaptivepac.compare`: lays out the runs of a comparison, and has them done."""

import tempfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Unpack

from adaptivepac.bench.api import schedule_of, unheeded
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
from adaptivepac.bench.compare.carrying_out import Foreman, Planned, failure_record, run_record
from adaptivepac.bench.compare.findings import Cell, Comparison
from adaptivepac.bench.compare.lineup import Contender, contenders, players_among
from adaptivepac.bench.entrant import BrainChoice
from adaptivepac.bench.identity import identity_of
from adaptivepac.bench.labels import distinct
from adaptivepac.bench.learn import Run, Schedule, run_seed
from adaptivepac.bench.matchup import Matchup, MazeChoice, PlayerChoice, open_matchup
from adaptivepac.bench.parts import Part, Shelf
from adaptivepac.bench.pool import require
from adaptivepac.storage.atomic import check_writable
from adaptivepac.support.blame import is_built_in
from adaptivepac.support.errors import BadInputError

_POINTS = 5  # on a curve, after its first, unless the caller chooses
_MOST_PARTS = 100_000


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
    lineup = contenders(brains, seeds, _several(code))
    plan = _plan(lineup, by_maze, schedules, seeds, transfer)
    notices = tuple(notice for matchups in by_maze for notice in matchups[0].maze.notices)
    for one in lineup:
        # Ghosts that do not learn are there as a baseline, and their rows say so.
        if one.starts and one.starts[0].brain.learns:
            notices += tuple(unheeded(one.label, one.starts[0].brain, schedules[0]))
    for notice in notices:
        notify(notice)

    with ExitStack() as stack:
        kept_in = folder / "parts" if folder else Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # What was given by name can be found again by any process; an instance may not survive the journey.
        apart = all(isinstance(choice, str | Path) for choice in (*brains, *players))
        apart = apart and folder is not None and any(planned.culprit for planned in plan)
        foreman = Foreman(Shelf(kept_in, "compare"), jobs, cluster, apart, progress)
        cells = foreman.cells_of(plan)
    described = by_maze[0][0].described("", seed)
    terms = {"games": games, "every": every, "runs": runs, "eval_games": eval_games}
    terms |= {"seed": seed, "version": described["version"]}
    comparison = Comparison(cells, terms | {"mazes": _maze_terms(by_maze)}, foreman.resumed, notices)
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
) -> list[Planned]:
    plan = []
    players = distinct(matchup.player_label for matchup in by_maze[0])
    for maze, matchups in zip(distinct(each[0].maze.name for each in by_maze), by_maze, strict=True):
        by_player = dict(zip(players, matchups, strict=True))
        for (player, matchup), contender, schedule in product(by_player.items(), lineup, schedules):
            brain = contender.starts[0].brain if contender.starts else None
            learns = brain is not None and brain.learns
            failed = [failure_record(contender.failure)] if contender.failure else []
            cell = Cell(contender.label, player, maze, schedule.challenge, learns, matchup, failed)
            own = replace(schedule, matchup=matchup, games=schedule.games if learns else 0)
            others = {
                name: one for name, one in by_player.items() if name != player and transfer and own.games
            }
            starts = [
                Run(own, at, one.brain, one.memory) for at, one in zip(seeds, contender.starts, strict=False)
            ]
            parts = [
                Part((identity_of(start, *others.values()), *others), partial(run_record, start, others))
                for start in starts
            ]
            plan.append(Planned(cell, parts, brain.culprit if brain and not is_built_in(brain) else ""))
    return plan
