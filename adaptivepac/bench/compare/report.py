"""A comparison's files: CSV tables, the curves, and one self-contained page."""

from collections import defaultdict
from typing import Any

from adaptivepac.bench.compare.curves import curves_svg
from adaptivepac.bench.compare.findings import POOR_PACING, Cell, Comparison
from adaptivepac.bench.pages import templates
from adaptivepac.storage.formats.spreadsheet import as_csv

PAGE = "report.html"
_TABLES = ("rows", "curves", "transfer")


def names(plots: int) -> list[str]:
    return [PAGE, *(f"{name}.csv" for name in _TABLES), *(f"curves-{at + 1}.svg" for at in range(plots))]


def files_of(comparison: Comparison) -> dict[str, str | bytes]:
    """A section has all the brains against one player. A grid has who was trained and tested on whom."""
    sections: dict[str, list[Any]] = defaultdict(list)
    grids: dict[str, list[Any]] = defaultdict(list)
    for cell, row in zip(comparison.cells, comparison.summaries, strict=True):
        sections[f"Against {row.player} {_setting(cell)}"].append((cell, row))
        if tested := {one.tested_on: one for one in cell.transfer()}:
            grids[f"{row.brain} {_setting(cell)}"].append((row, tested))

    brains = list(dict.fromkeys(row.brain for row in comparison.summaries))
    plots: dict[str, str | bytes] = {}
    for number, section in enumerate(sections.values(), 1):
        if finished := [cell for cell, _ in section if not cell.failure]:
            plots[f"curves-{number}.svg"] = curves_svg(finished, brains, comparison.terms["games"])
    page = templates().get_template("compare/page.html")
    text = page.render(comparison=comparison, sections=sections, grids=grids, plots=plots, poor=POOR_PACING)
    return {PAGE: text} | {f"{name}.csv": as_csv(getattr(comparison, name)) for name in _TABLES} | plots


def _setting(cell: Cell) -> str:
    return f"on {cell.names.maze}" + ("" if cell.names.aim is None else f", aiming at {cell.names.aim}")
