"""`adaptivepac.compare`: lays out the runs of a comparison, and has them done."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Unpack

from adaptivepac import __version__
from adaptivepac.bench.api import schedule_of, unheeded
from adaptivepac.bench.arguments import (
    ArgumentError,
    Notify,
    Progress,
    Readings,
    as_warning,
    refuse_overwriting,
    unwatched,
    whole,
)
from adaptivepac.bench.compare.findings import Cell, Comparison
from adaptivepac.bench.compare.lineup import Contender, contenders, players_among
from adaptivepac.bench.compare.trials import failure_record, run_record
from adaptivepac.bench.entrant import BrainChoice
from adaptivepac.bench.identity import identity_of
from adaptivepac.bench.labels import distinct, file_of, short_label
from adaptivepac.bench.learn import LearningRun, Schedule, run_seed
from adaptivepac.bench.matchup import Matchup, MazeChoice, PlayerChoice, open_matchup, portable_model
from adaptivepac.bench.out_folder import OutFolder
from adaptivepac.bench.parts import Part, Shelf, complete
from adaptivepac.bench.pool import require, workers
from adaptivepac.bench.recorder import open_recorder
from adaptivepac.bench.results import Row
from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.plugins import names_code

_POINTS = 5  # on a curve, after its first, unless the caller chooses
_MOST_PARTS = 100_000


def compare(
    brains: Iterable[BrainChoice],
    *,
    players: Iterable[PlayerChoice] = ("rb",),
    mazes: Iterable[MazeChoice] = ("reference",),
    challenges: Iterable[str | float] = (),
    model: object = None,
    objective: object = None,
    baseline: BrainChoice | None = None,
    games: int = 10,
    every: int | None = None,
    runs: int = 5,
    eval_games: int = 200,
    transfer: bool = True,
    seed: int = 0,
    code: Iterable[str] = (),
    out: str | Path | None = None,
    record: str | Path | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = unwatched,
    notify: Notify = as_warning,
    **readings: Unpack[Readings],
) -> Comparison:
    """Every brain against every player on every maze, on the same seeds. docs/api.md has the arguments."""
    brains, players, mazes, codes = map(_several, (brains, players, mazes, code))
    if not (brains and players and mazes):
        raise BadInputError("A comparison needs at least one brain, one player and one maze.")
    seed, jobs, runs = whole("seed", seed), whole("jobs", jobs), whole("runs", runs)
    every = max(-(-whole("games", games, least=0) // _POINTS), 1) if every is None else every
    if folder := None if out is None else Path(out).expanduser():
        require("bench", "A report", "jinja2", "matplotlib")
        from adaptivepac.bench.compare import report

        refuse_overwriting([folder], brain=brains, player=players)
        out_folder = OutFolder(folder, "compare", *report.names(len(players) * len(mazes)))

    players, models = players_among(players), [portable_model(one) for one in _several(model) or [None]]
    by_maze = [
        [open_matchup(maze, one, objective=objective, **readings) for one in players] for maze in mazes
    ]
    first = replace(by_maze[0][0], model=next(filter(None, models), None))
    schedules = [
        schedule_of(first, games, every, runs, eval_games, aim) for aim in _several(challenges) or [None]
    ]
    if len(brains) * len(players) * len(mazes) * len(schedules) * len(models) * runs > _MOST_PARTS:
        raise ArgumentError(f"That would be more than {_MOST_PARTS:,} runs in all; lower `runs`.")
    seeds, notices = [run_seed(seed, number) for number in range(runs)], []
    notices += [notice for matchups in by_maze for notice in matchups[0].maze.notices]

    with workers(jobs, apart=_goes_apart(brains, [*players, *models, objective]), cluster=cluster) as spread:
        lineup = contenders(brains, seeds, codes, spread, notices.append)
        if baseline is not None and not _found(baseline, _with_models(lineup, models)):
            lineup += contenders([baseline], seeds, (), spread, notices.append)
        variants = _with_models(lineup, models)
        base = None if baseline is None else _one_label(baseline, variants)
        for one in lineup:
            # Ghosts that do not learn are there as a baseline, and their rows say so.
            if one.starts and one.starts[0].brain.learns:
                notices += unheeded(one.label, one.starts[0].brain, schedules[0])
        for notice in notices:
            notify(notice)
        plan = list(_plan(variants, by_maze, _labels(by_maze, mazes), schedules, seeds, transfer))
        if record is not None:
            most = sum(
                len(starts) * (schedules[0].all_games + len(others) * eval_games)
                for _, starts, others in plan
            )
            names = [cell.names | cell.about for cell, _, _ in plan]
            recorder = open_recorder(
                record, "", most, [cell.matchup for cell, _, _ in plan], names, seeds, games
            )
            for number, (cell, starts, _) in enumerate(plan):
                own = replace(recorder, brain=cell.names.brain).within(f"row {number:02}", cell.names.brain)
                starts[:] = [start.recorded(own, run) for run, start in enumerate(starts)]
        parts = [[_part(start, others) for start in starts] for _, starts, others in plan]
        shelf = Shelf(folder / "parts", "compare") if folder else None
        records, resumed = complete(
            [one for own in parts for one in own], shelf, spread, progress, failure_record
        )

    cells = [
        replace(cell, records=[*cell.records, *(records[part.name] for part in own)])
        for (cell, _, _), own in zip(plan, parts, strict=True)
    ]
    described = [matchups[0].described("", seed) for matchups in by_maze]
    terms: dict[str, Any] = {"games": games, "every": every, "runs": runs, "eval_games": eval_games}
    terms |= {"seed": seed, "version": __version__, "baseline": base, "objective": described[0]["objective"]}
    terms["mazes"] = [
        {key: one[key] for key in ("maze", "maze_hash", "rules", "parameters")} for one in described
    ]
    comparison = Comparison(cells, terms, resumed, tuple(notices))
    if folder:
        out_folder.write(report.files_of(comparison))
    return comparison


def _several(given: Any) -> list[Any]:
    """One thing may stand for a list of one."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _goes_apart(brains: Sequence[object], others: Sequence[object]) -> bool:
    """Plug-ins run in processes that may be killed. An instance stays here, as it may not pickle."""
    if not all(isinstance(one, str | os.PathLike | None) for one in (*brains, *others)):
        return False
    ours = all(str(brain).partition("(")[0].lower() in BUILT_IN for brain in brains)
    return not ours or any(names_code(str(one)) for one in others)


def _with_models(lineup: Sequence[Contender], models: Sequence[object]) -> list[tuple[Contender, object]]:
    """Several models give a row each to a brain that can use one. The built-in model's has the plain name."""
    labels = distinct([short_label(one) for one in models], [file_of(one) for one in models])
    variants = []
    for one in lineup:
        if not (one.starts and (one.starts[0].brain.learns or one.starts[0].brain.uses_player_model)):
            variants.append((one, models[0] if len(models) == 1 else None))
            continue
        for model, label in zip(models, labels, strict=True):
            named = model is not None and len(models) > 1
            variants.append((replace(one, label=f"{one.label} + {label}") if named else one, model))
    return variants


def _found(baseline: BrainChoice, variants: Sequence[tuple[Contender, object]]) -> list[str]:
    """The labels of the rows that `baseline` means: by their label, or else by how they were given."""
    lineup, wanted = [one for one, _ in variants], str(baseline).lower()

    def meant(one: Contender) -> bool:
        if not isinstance(baseline, str | Path):
            return one.choice is baseline
        same_file = one.file and os.path.abspath(one.file) == os.path.abspath(file_of(baseline) or baseline)
        same_class = ".py:" not in wanted or short_label(baseline) == short_label(one.choice)
        return bool(same_file and same_class) or wanted in (
            str(one.choice).lower(),
            short_label(one.choice).lower(),
        )

    return [one.label for one in lineup if one.label.lower() == wanted] or [
        one.label for one in lineup if meant(one)
    ]


def _one_label(baseline: BrainChoice, variants: Sequence[tuple[Contender, object]]) -> str:
    labels = _found(baseline, variants)
    if len(labels) != 1:
        known = ", ".join(labels or [one.label for one, _ in variants])
        raise ArgumentError(f"`baseline` must be one brain. Choose from: {known}.")
    return labels[0]


def _labels(by_maze: Sequence[Sequence[Matchup]], mazes: Sequence[MazeChoice]) -> tuple[list[str], list[str]]:
    players = distinct([one.player_label for one in by_maze[0]], [file_of(one.player) for one in by_maze[0]])
    return players, distinct([each[0].maze.name for each in by_maze], [file_of(maze) for maze in mazes])


def _plan(
    variants: Sequence[tuple[Contender, object]],
    by_maze: Sequence[Sequence[Matchup]],
    labels: tuple[list[str], list[str]],
    schedules: Sequence[Schedule],
    seeds: Sequence[int],
    transfer: bool,
) -> Iterator[tuple[Cell, list[LearningRun], dict[str, Matchup]]]:
    """Each cell, with the starts of its runs and the other players that its ghosts will meet."""
    players, mazes = labels
    for (maze, matchups), player, (one, model), schedule in product(
        zip(mazes, by_maze, strict=True), players, variants, schedules
    ):
        others = {
            name: replace(matchup, model=model) for name, matchup in zip(players, matchups, strict=True)
        }
        learns = bool(one.starts) and one.starts[0].brain.learns
        own = replace(schedule, matchup=others.pop(player), games=schedule.games if learns else 0)
        failed = [] if isinstance(one.verdict, str) else [failure_record(one.verdict)]
        names = Row(brain=one.label, player=player, maze=maze, aim=schedule.challenge)
        about = Row(file=one.file, check=failed[0]["error"] if failed else one.verdict, learns=learns)
        about["model"] = own.matchup.described("", 0)["model"]
        starts = [
            LearningRun(own, at, start.brain, start.memory)
            for at, start in zip(seeds, one.starts, strict=False)
        ]
        yield Cell(names, about, own.matchup, failed), starts, others if transfer and own.games else {}


def _part(start: LearningRun, others: dict[str, Matchup]) -> Part:
    return Part((identity_of(start, *others.values()), *others), partial(run_record, start, others))
