"""The verdicts of `bench paper`, with their evidence and its two main tables."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools.results.tables import table

SEED = 20261225
IMAGES = Path(__file__).parents[2] / "docs" / "images"


def section() -> str:
    with TemporaryDirectory() as folder:
        command = ["-m", "adaptivepac", "bench", "paper", "--seed", str(SEED), "--out", folder, "--json"]
        report = json.loads(subprocess.check_output([sys.executable, *command]))
        shutil.copy(Path(folder, "online.png"), IMAGES / "paper-online.png")
    return described(report)


def described(report: dict[str, Any]) -> str:
    sheets, teams = report["tables"], dict[str, list[str]]()
    for p, i in zip(sheets["performance"], sheets["interest"], strict=True):
        cell = f"{p['default']:.2f} / {i['default']:.2f} ({p['published']:.2f} / {i['published']:.2f})"
        teams.setdefault(p["ghosts"], [p["ghosts"]]).append(cell)
    arms = [
        [row["arm"], row["start"], row["best"], row["final"], row["best_past_0.7"], row["final_past_0.7"]]
        for row in sheets["online"]
        if row["start"] is not None and not row["arm"].startswith("no learning,")
    ]
    claims = [[claim["claim"], claim["verdict"], claim["evidence"]] for claim in report["claims"]]
    return f"""## Two papers, rerun

This is [`bench paper --seed {SEED}`](benchmarking.md#bench-paper),
{report["steps"] / 1e9:.1f} billion steps against scripted players. Its report has every run, the pacing,
and each built-in learner's race to I = 0.7. Ranges are Student's 95% intervals over 9 starts or
12 runs, which the check of intervals above does not cover.

{table(["claim", "verdict", "evidence"], claims)}

Our P / I over {report["plan"]["table_games"]:,} games, and in brackets the published:

{table(["ghosts", "`cb`", "`rb`", "`adv`"], teams.values())}

Mean interest of the 27 on-line runs, and how many of them pass 0.7:

{table(["arm", "start", "best", "final", "past at their best", "past at their end"], arms)}

![Mean interest in each arm, beside ghosts that do not learn](images/paper-online.png)
"""
