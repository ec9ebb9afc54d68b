"""The learning curves of a comparison, as SVG."""

import io
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from adaptivepac.bench.compare.findings import Cell
from adaptivepac.bench.pages import COLOURS, PLOT_STYLE
from adaptivepac.brains.challenges import AIMS
from adaptivepac.measures.interest import INTERESTING

_PANELS = {
    "interest": "Interest",
    "catch_rate": "Catch rate",
    "early_share": "Early captures",
    "pressure": "Pressure",
    "retreats": "Retreats",
}
_MARKERS = "osD^v"  # they tell brains apart once the colours have run out
_LEGEND_COLUMNS, _LONGEST_LABEL = 4, 36


def curves_svg(cells: Sequence[Cell], brains: Sequence[str], games: int) -> bytes:
    """Of cells that differ only in their brain. A brain's place in `brains` decides its colour."""
    with matplotlib.style.context(["default", PLOT_STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the page's tables show such a name whole
        legend_rows = -(-len(cells) // _LEGEND_COLUMNS)
        figure = Figure((11, 2.5 + 0.2 * legend_rows), layout="constrained")
        panels = figure.subplots(1, len(_PANELS), sharey=True, squeeze=False)[0]
        for axes, (measure, title) in zip(panels, _PANELS.items(), strict=True):
            lines = [_draw(axes, cell, measure, brains.index(cell.brain), games) for cell in cells]
            axes.set(title=title, xlabel="games played", ylim=(-0.02, 1.02))
            axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        panels[0].axhline(INTERESTING, color="#777777", linewidth=0.7, linestyle=":")
        if aim := cells[0].challenge:
            panels[1].axhline(AIMS[aim], color="#777777", linewidth=0.7, linestyle=":")
        labels = [cell.brain[:_LONGEST_LABEL] for cell in cells]
        figure.legend(lines, labels, loc="outside lower center", ncols=_LEGEND_COLUMNS, handlelength=3)
        file = io.BytesIO()
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def _draw(axes: Axes, cell: Cell, measure: str, number: int, games: int) -> Any:
    """Ghosts that do not learn are a dashed level line."""
    curve, colour = cell.curve, COLOURS[number % len(COLOURS)]
    played = [point["games"] for point in curve]
    if len(curve) == 1:
        curve, played = curve * 2, [0, max(games, 1)]
    low, high = np.transpose([point["intervals"][measure] for point in curve])
    axes.fill_between(played, low, high, color=colour, alpha=0.13, linewidth=0)
    return axes.plot(
        played,
        [point[measure] for point in curve],
        color=colour,
        linestyle="-" if cell.learns else "--",
        marker=_MARKERS[number // len(COLOURS) % len(_MARKERS)],
        markersize=3,
    )[0]
