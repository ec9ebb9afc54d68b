"""`adaptivepac study`."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.cli import experiment, options
from adaptivepac.cli.output import finish, hushed, print_line, print_table
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.ui.install import require_pygame_ce

if TYPE_CHECKING:
    from adaptivepac.bench.results import Row
    from adaptivepac.study.report import StudyReport

app = typer.Typer(help="Ask people, blind, which ghosts are more fun.")

_Plan = Annotated[str, typer.Argument(metavar="PLAN", help="A .toml file, or the shipped plan: learners.")]
_TrustCode = Annotated[bool, typer.Option("--trust-code", help="Run the .py files that the plan names.")]
_Code = Annotated[
    list[str] | None, experiment.several("FILE.py:Class", "The code that made a saved team of the plan.")
]
_Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="The study's folder.")]
_EVIDENCE = ["for", "against", "undecided", "share (95%)", "p", "finding"]


@app.command()
def run(
    plan: _Plan,
    participant: Annotated[str, typer.Option(metavar="ID", help="A code for the person, such as p01.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="The study's folder.", show_default="PLAN-results")
    ] = None,
    in_pilot: Annotated[
        bool, typer.Option("--pilot", help="A trial, which goes in a pilot's folder.")
    ] = False,
    trust_code: _TrustCode = False,
    code: _Code = None,
) -> None:
    """Take one person through a study. Run it again to go on where they stopped."""
    require_pygame_ce()
    from adaptivepac.study.attendance import Attendance
    from adaptivepac.study.study import Study

    study = Study(plan, out, trust_code, code or ())
    attendance = Attendance(study, participant, "keyboard" if in_pilot else None)
    for notice in attendance.notices:
        experiment.notify(notice)
    if not attendance.finished:
        from adaptivepac.ui.main import run_straight
        from adaptivepac.ui.scenes.games.study import begin_study

        run_straight(lambda window: begin_study(window, attendance), menu=False)
    if not attendance.agreed:
        raise AdaptivePacError(f"Participant {participant} did not take part, and nothing was kept.")
    if not attendance.finished:
        raise AdaptivePacError(f"Participant {participant} has not finished; the same command goes on.")
    print_line(f"Participant {participant} has finished. Their games and answers are in {attendance.path}.")


@app.command()
def pilot(
    plan: _Plan,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A folder for the pilot alone.")],
    participants: Annotated[int, experiment.count("Scripted participants.", most=1000)] = 12,
    prefer: Annotated[
        str | None,
        typer.Option(metavar="CONDITION", help="A preference to plant. Other answers are random."),
    ] = None,
    trust_code: _TrustCode = False,
    code: _Code = None,
    as_json: options.JsonOption = False,
) -> None:
    """Try a plan on scripted participants, without a window."""
    with experiment.running("participants") as progress:
        from adaptivepac.study import pilot as piloting
        from adaptivepac.study.study import Study

        notices = piloting.pilot(Study(plan, out, trust_code, code or ()), participants, prefer, progress)
    for notice in notices:
        experiment.notify(notice)
    message = f"The pilot is in {out}; `adaptivepac study report` reads it."
    finish(as_json, message, folder=str(out), participants=participants, notices=notices)


@app.command()
def report(folder: _Folder, as_json: options.JsonOption = False) -> None:
    """Show the preferences and how well the measures agree with them, and write tidy CSV files."""
    found = _report_on(folder)
    for notice in found.notices:
        experiment.notify(notice)
    if not as_json:
        _print_report(found)
    found.write(folder)
    finish(
        as_json, f"The tables are in {folder / 'report'}.", **found.as_json(), tables=str(folder / "report")
    )


@app.command()
def withdraw(
    folder: _Folder,
    participant: Annotated[str, typer.Argument(metavar="ID", help="The participant's code.")],
    as_json: options.JsonOption = False,
) -> None:
    """Delete all that the folder holds of one participant, and write its report again without them."""
    from adaptivepac.study import folder as files

    had_report, removed = bool(files.report_files(folder)), files.withdraw(folder, participant)
    try:
        if had_report:
            _report_on(folder).write(folder)
    except AdaptivePacError as error:
        experiment.notify(f"The report is deleted, and was not written again: {error}")
    message = f"Participant {participant} is withdrawn from {folder}. Delete your own copies too."
    gone = [str(path) for path in removed if not path.exists()]
    finish(as_json, message, participant=participant, removed=gone)


def _report_on(folder: Path) -> "StudyReport":
    with hushed():
        from adaptivepac.bench.pool import require

        require("bench", "study report", "scipy")
        from adaptivepac.study.report import report_on

        return report_on(folder)


def _print_report(found: "StudyReport") -> None:
    kind = "Participants of a pilot, who say nothing about people" if found.scripted else "Participants"
    print_line(f"{kind}: {len(found.participants)}. Answers: {len(found.answers)}.")
    print_line("")
    rows = [[row.condition, row.over, *_evidence(row, row.condition, row.over)] for row in found.preferences]
    print_table(["condition", "over", *_EVIDENCE], rows, "Preferences")
    second = found.position
    print_line(
        f"For the second team of a pair: {second['for']}; for the first: {second.against}; p {second.p:.3f}."
    )
    print_line("")
    rows = [[row.measure, row.games, *_evidence(row, "more", "less")] for row in found.agreement]
    print_table(["measure", "in games", *_EVIDENCE], rows, "Did the preferred team have more of it?")
    print_line("")
    columns = {"interest": "interest", "catch_rate": "caught", **experiment.PACING_COLUMNS}
    rows = [
        [row.condition, row.games, *("" if row[name] is None else f"{row[name]:.3f}" for name in columns)]
        for row in found.conditions
    ]
    print_table(["condition", "games", *columns.values()], rows, "The conditions, over all their games")
    print_line("")


def _evidence(row: "Row", ayes: str, noes: str) -> list[object]:
    low, high = math.floor(row.low * 100) / 100, math.ceil(row.high * 100) / 100  # rounding never narrows it
    share = "" if row.share is None else f"{row.share:.2f} ({low:.2f} to {high:.2f})"
    finding = f"{ayes if row['for'] > row.against else noes} is preferred" if row.found else "none"
    test = ["", "not tested"] if row.p_holm is None else [f"{row.p_holm:.3f}", finding]
    return [row["for"], row.against, row.undecided, share, *test]
