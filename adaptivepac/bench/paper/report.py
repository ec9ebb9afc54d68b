"""Writes the report: one self-contained page, its plots, a CSV file for each sheet, and JSON."""

import json
from dataclasses import asdict, replace
from typing import Any

import jinja2

from adaptivepac import __version__
from adaptivepac.bench.out_folder import OutFolder
from adaptivepac.bench.pages import templates
from adaptivepac.bench.paper import (
    chapter_adaptability,
    chapter_imitation,
    chapter_online,
    chapter_race,
    chapter_table,
    plots,
)
from adaptivepac.bench.paper.findings import Sheet
from adaptivepac.bench.paper.gauge import matchup_of
from adaptivepac.bench.paper.run import Records, Reproduction
from adaptivepac.bench.paper.sizes import FULL
from adaptivepac.bench.statistics import Estimate
from adaptivepac.measures.interest import INTERESTING
from adaptivepac.storage.formats.spreadsheet import as_csv

PAGE = "report.html"
_CHAPTERS = (chapter_table, chapter_online, chapter_adaptability, chapter_imitation, chapter_race)


def _template() -> jinja2.Template:
    pages = templates()
    pages.tests["estimate"] = lambda cell: isinstance(cell, Estimate)
    return pages.get_template("paper/page.html")


def write_report(reproduction: Reproduction, records: Records, folder: OutFolder) -> dict[str, Any]:
    """Returns what report.json holds. No file depends on when, where or how quickly the parts were run."""
    chapters = [module.chapter(reproduction, records) for module in _CHAPTERS]
    claims = [asdict(claim) for chapter in chapters for claim in chapter.claims]
    sheets = [sheet for chapter in chapters for sheet in chapter.sheets]
    report = {
        "version": __version__,
        "seed": reproduction.seed,
        "quick": replace(reproduction.sizes, step_limit=None) != FULL,
        "maze_hash": matchup_of("cb").maze.hash,
        "plan": asdict(reproduction.sizes),
        "steps": sum(record["steps"] for record in records.values()),
        "claims": claims,
        "tables": {sheet.name: sheet.flat_rows() for sheet in sheets},
    }
    drawn = plots.draw(reproduction, records)
    contents: dict[str, str | bytes] = {f"{plot.name}.png": plot.png for plot in drawn}
    contents |= {
        f"{sheet.name}.csv": as_csv(sheet.flat_rows()) for sheet in (*sheets, Sheet("claims", "", "", claims))
    }
    contents[PAGE] = _template().render(
        report=report, interesting=INTERESTING, chapters=chapters, plots=drawn
    )
    folder.write(contents | {"report.json": json.dumps(report, indent=1, allow_nan=False) + "\n"})
    return report
