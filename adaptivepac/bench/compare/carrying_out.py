"""Has the runs of a comparison done, so that no brain can stop the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from adaptivepac.bench.arguments import Progress
from adaptivepac.bench.compare.findings import FAILED, HUNG, Cell
from adaptivepac.bench.learn import Run, finish, point_of
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.parts import Part, Record, Shelf, complete
from adaptivepac.bench.pool import workers
from adaptivepac.support.errors import AdaptivePacError, TimeLimitError, WorkerDiedError

_DIED = "Its process died: by a crash, for lack of memory, or in a loop that could not be interrupted."


@dataclass(frozen=True)
class Planned:
    cell: Cell
    parts: list[Part]
    culprit: str
    """How an error names the brain; empty for a built-in one."""


def failure_record(error: Exception) -> Record:
    cause = str(error) if isinstance(error, AdaptivePacError) else f"{type(error).__name__}: {error}"
    return {"status": HUNG if isinstance(error, TimeLimitError) else FAILED, "error": " ".join(cause.split())}


def run_record(start: Run, others: Mapping[str, Matchup]) -> Record:
    """Whatever goes wrong in somebody's code belongs to this run."""
    try:
        run = finish(start)
    except Exception as error:
        return failure_record(error)
    points: dict[str, Record | None] = dict.fromkeys(others)
    for name, matchup in others.items():
        with suppress(Exception):  # a player that fails here has marked rows of its own
            points[name] = point_of(run, matchup)
    return {"seed": run.seed, "curve": run.curve, "others": points}


class Foreman:
    """With `apart`, even a single job runs in another process, which a plug-in may then bring down."""

    def __init__(self, shelf: Shelf, jobs: int, cluster: str | None, apart: bool, progress: Progress) -> None:
        self._shelf, self._jobs, self._cluster, self._apart = shelf, jobs, cluster, apart
        self._progress, self._total = progress, 0
        self._records: dict[object, Record] = {}
        self.resumed = 0
        """How many runs came from the shelf."""

    def cells_of(self, plan: Sequence[Planned]) -> list[Cell]:
        by_brain: dict[str, list[Part]] = defaultdict(list)
        culprits = {}
        for planned in plan:
            by_brain[planned.cell.brain] += planned.parts
            culprits[planned.cell.brain] = planned.culprit
        self._take_from_the_shelf({part.name for planned in plan for part in planned.parts})

        # A plug-in has one run first: if it hangs, its other runs do not each wait out the time limit.
        trials = {brain: parts[:1] for brain, parts in by_brain.items() if culprits[brain]}
        self._do(list(trials.values()))
        for brain, (trial,) in trials.items():
            record = self._records[trial.name]
            if record.get("error") == _DIED or (
                record.get("status") == HUNG and culprits[brain] in record["error"]
            ):
                self._mark(by_brain[brain], record)
        self._do(list(by_brain.values()))
        return [
            replace(one.cell, records=[*one.cell.records, *(self._records[part.name] for part in one.parts)])
            for one in plan
        ]

    def _take_from_the_shelf(self, names: set[tuple[str | int, ...]]) -> None:
        for name in names:
            if record := self._shelf.get(name):
                if "error" in record:  # it may have been a passing failure
                    self._shelf.path(name).unlink()
                else:
                    self._records[name] = record
        self.resumed, self._total = len(self._records), len(names)

    def _do(self, groups: Sequence[Sequence[Part]]) -> None:
        """A dead worker does not tell whose run it had, so the brains then go one by one."""
        if not self._survives([part for group in groups for part in group]):
            for group in groups:
                if len(groups) == 1 or not self._survives(group):
                    self._mark(group, {"status": FAILED, "error": _DIED})

    def _survives(self, parts: Sequence[Part]) -> bool:
        waiting = list({part.name: part for part in parts if part.name not in self._records}.values())
        if not waiting:
            return True
        jobs, batches = min(self._jobs, len(waiting)), [waiting]
        if self._apart and jobs == 1 and self._cluster is None:
            jobs, batches = 2, [[part] for part in waiting]  # a pool of one would work in this process
        try:
            with workers(jobs, cluster=self._cluster) as spread:
                for batch in batches:
                    complete(batch, self._shelf, spread, self._note)
        except (WorkerDiedError, TimeLimitError):
            return False
        return True

    def _note(self, part: Part, _was_kept: bool) -> None:
        record = self._shelf.get(part.name)
        if record is None:
            raise AdaptivePacError(f"Cannot read {self._shelf.path(part.name)}, which was just written.")
        self._mark([part], record)

    def _mark(self, parts: Sequence[Part], record: Record) -> None:
        for part in parts:
            self._records.setdefault(part.name, record)
        self._progress(len(self._records), self._total)
