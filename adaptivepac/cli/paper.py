"""`adaptivepac bench paper`."""

import os
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.cli import experiment
from adaptivepac.cli.output import print_json, print_line, print_table, printable
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.learning.memory import TeamMemory

app = typer.Typer()


@app.command()
@experiment.taking("seed cluster step_limit")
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
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=1024, help="Processes to use.", show_default="one for each core"
        ),
    ] = None,
    **shared: Any,
) -> None:
    """Rerun the experiments of both papers, and write a report. Run it again to resume."""
    began, seed = time.perf_counter(), shared["seed"]
    with experiment.resumable(out), experiment.running("parts") as progress:
        from adaptivepac.bench.out_folder import OutFolder
        from adaptivepac.bench.pool import require, workers

        require("bench", "bench paper", "jinja2", "matplotlib")
        from adaptivepac.bench.paper.report import PAGE, write_report
        from adaptivepac.bench.paper.run import Reproduction, run
        from adaptivepac.bench.paper.sizes import FULL, QUICK

        folder = OutFolder(out, "paper", PAGE, "report.json", "claims.csv")
        sizes = replace(QUICK if quick else FULL, step_limit=shared["step_limit"])
        reproduction = Reproduction(sizes, seed, _guests(brain or [], seed))
        jobs = jobs or min(os.cpu_count() or 1, reproduction.part_count())
        with workers(jobs, cluster=shared["cluster"]) as spread:
            records, resumed = run(reproduction, out / "parts", spread, progress)
        report = write_report(reproduction, records, folder)

    seconds = time.perf_counter() - began
    if shared["as_json"]:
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
