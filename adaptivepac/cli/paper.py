"""`adaptivepac bench paper`."""

import os
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.cli import experiment, options
from adaptivepac.cli.output import hushed, print_json, print_line, print_table, printable, warn
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.bench.parts import Part
    from adaptivepac.learning.memory import TeamMemory

app = typer.Typer()


@app.command()
def paper(
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the report, and the finished parts to resume from.")
    ] = Path("paper-report"),
    quick: Annotated[
        bool, typer.Option("--quick", help="A tiny version, to check that it all runs.")
    ] = False,
    brain: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE|file.py:Class", help="A learner of yours, to set beside the others."),
    ] = None,
    seed: options.SeedOption = 0,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=1024, help="Processes to use.", show_default="one for each core"
        ),
    ] = None,
    cluster: experiment.ClusterOption = None,
    step_limit: options.StepLimitOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Rerun the experiments of both papers, and write a report. Run it again to resume."""
    began, resumed = time.perf_counter(), 0
    with hushed():
        from adaptivepac.bench.pool import require, workers

        require("bench", "bench paper", "jinja2", "matplotlib")
        from adaptivepac.bench.paper.report import PAGE, write_report
        from adaptivepac.bench.paper.run import Reproduction, run
        from adaptivepac.bench.paper.sizes import FULL, QUICK
        from adaptivepac.storage.atomic import check_writable

        check_writable(out / PAGE)
        sizes = replace(QUICK if quick else FULL, step_limit=step_limit)
        reproduction = Reproduction(sizes, seed, _guests(brain or [], seed))
        with (
            workers(jobs or min(os.cpu_count() or 1, reproduction.part_count()), cluster=cluster) as spread,
            experiment.progress_bar("parts", reproduction.part_count()) as advance,
        ):

            def progress(part: "Part", was_kept: bool) -> None:
                nonlocal resumed
                resumed += was_kept
                advance(1, " ".join(map(str, part.name)))

            try:
                records = run(reproduction, out / "parts", spread, progress)
            except KeyboardInterrupt:
                warn(f"Stopped. The finished parts are kept in {out}; the same command resumes.")
                raise
        report = write_report(reproduction, records, out)

    seconds = time.perf_counter() - began
    if as_json:
        counts = {"parts": len(records), "resumed_parts": resumed, "seconds": seconds}
        print_json(report | counts | {"report": str(out / PAGE)})
        return
    print_table(["verdict", "claim"], [[claim["verdict"], claim["claim"]] for claim in report["claims"]])
    if quick:
        print_line("A quick run is too small for its verdicts to mean anything.")
    kept = f", with {resumed} of {len(records)} parts from an earlier run" if resumed else ""
    print_line(f"{report['steps']:,} steps in {seconds:.0f} s{kept}. The report is {out / PAGE}.")


def _guests(choices: list[str], seed: int) -> "dict[str, TeamMemory]":
    from adaptivepac.brains.registry import BUILT_IN
    from adaptivepac.storage.brain_choice import open_brain

    guests = {}
    for choice in dict.fromkeys(choices):
        brain, memory = open_brain(choice, seed)
        if not brain.learns:
            raise BadInputError(f"--brain takes a learner, and {choice} does not learn. Try `bench score`.")
        if choice.lower() not in BUILT_IN:
            short = Path(choice).name
            guests[printable(choice if short in guests or short in BUILT_IN else short)] = memory
    return guests
