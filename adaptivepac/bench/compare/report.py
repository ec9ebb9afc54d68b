"""Writes a comparison's folder: CSV files, the curves, and one self-contained page."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from adaptivepac.bench.compare.curves import curves_svg
from adaptivepac.bench.compare.findings import POOR_PACING, Cell, Comparison
from adaptivepac.bench.pages import as_csv, templates
from adaptivepac.bench.results import Row
from adaptivepac.storage.atomic import write_atomically

PAGE = "report.html"
FILES = (PAGE, "rows.csv", "curves.csv", "transfer.csv")
_CURVES = re.compile(r"curves-\d+\.svg")


@dataclass(frozen=True)
class _Section:
    """All the brains against one player."""

    title: str
    rows: list[Row]
    svg_name: str
    svg: bytes | None


@dataclass(frozen=True)
class _Grid:
    """One learner: the player that it was trained on down the side, and tested on along the top."""

    title: str
    untrained: dict[str, Row]
    trained: dict[str, dict[str, Row]]


def write_report(comparison: Comparison, folder: Path) -> None:
    sections, grids = _sections(comparison), _grids(comparison)
    page = templates().get_template("compare/page.html")
    texts = (
        page.render(comparison=comparison, sections=sections, grids=grids, poor_pacing=POOR_PACING),
        *map(as_csv, (comparison.rows, comparison.curves, comparison.transfer)),
    )
    contents: dict[str, str | bytes] = dict(zip(FILES, texts, strict=True))
    contents |= {section.svg_name: section.svg for section in sections if section.svg}
    for name, content in contents.items():
        write_atomically(folder / name, content)
    for path in folder.iterdir():
        if _CURVES.fullmatch(path.name) and path.name not in contents:  # of an earlier comparison
            path.unlink()


def _setting(cell: Cell) -> str:
    return f"on {cell.maze}, {cell.challenge}" if cell.challenge else f"on {cell.maze}"


def _sections(comparison: Comparison) -> list[_Section]:
    groups = defaultdict(list)
    for cell in comparison.cells:
        groups[f"Against {cell.player} {_setting(cell)}"].append(cell)
    brains = list(dict.fromkeys(cell.brain for cell in comparison.cells))
    sections = []
    for number, (title, cells) in enumerate(groups.items(), 1):
        finished = [cell for cell in cells if not cell.failure]
        svg = curves_svg(finished, brains, comparison.terms["games"]) if finished else None
        sections.append(_Section(title, [cell.summary() for cell in cells], f"curves-{number}.svg", svg))
    return sections


def _grids(comparison: Comparison) -> list[_Grid]:
    grids: dict[str, _Grid] = {}
    for cell in comparison.cells:
        if rows := cell.transfer():
            title = f"{cell.brain} {_setting(cell)}"
            grid = grids.setdefault(title, _Grid(title, {}, {}))
            grid.untrained[cell.player] = cell.summary().before
            grid.trained[cell.player] = {row.tested_on: row for row in rows}
    return list(grids.values())
