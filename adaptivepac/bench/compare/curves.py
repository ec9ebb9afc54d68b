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
from adaptivepac.brains.challenges import aim_of
from adaptivepac.measures.interest import INTERESTING

_PANELS = {
    "interest": "Interest",
    "catch_rate": "Catch rate",
    "early_share": "Early captures",
    "pressure": "Pressure",
    "retreats": "Retreats",
}
_MARKERS = "osD^vP"  # one fewer than the colours, so that no two of 42 brains look alike
_LEAST_MARGIN = 0.02  # above and below the curves of a panel
_DODGE = 0.08  # the share of the x axis over which the brains' error bars are spread
_LONGEST_LABEL = 36


def curves_figure(cells: Sequence[Cell], brains: Sequence[str], games: int) -> Figure:
    """Plots cells that differ only in their brain. A brain's place in `brains` decides its look."""
    figure = Figure((10, max(5.4, 0.4 * len(cells))), layout="constrained")
    *panels, key = figure.subplots(2, 3).flat
    span = games if any(len(cell.curve) > 1 for cell in cells) else 0
    shifts = np.linspace(-0.5, 0.5, len(cells) + 2)[1:-1] * (_DODGE * span or 1)
    for axes, (measure, title) in zip(panels, _PANELS.items(), strict=True):
        drawn = [
            _draw(axes, cell, measure, brains.index(cell.names.brain), span, shift)
            for cell, shift in zip(cells, shifts, strict=True)
        ]
        # Each panel has the range of its own curves, or their differences would vanish.
        values = [point[measure] for cell in cells for point in cell.curve if point[measure] is not None]
        low, high = min(values, default=0), max(values, default=1)
        widths = [np.ptp(point["intervals"][measure]) for cell in cells for point in cell.curve]
        margin = max(0.6 * float(np.median(widths)), 0.1 * (high - low), _LEAST_MARGIN)
        axes.set(title=title, ylim=(max(low - margin, -0.02), min(high + margin, 1.02)))
        axes.set(xlabel="games played") if span else axes.set(xticks=[], xlim=(-0.5, 0.5))
        if span:
            axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    aim = cells[0].names.aim
    for axes, level in zip(panels, [INTERESTING, *([] if aim is None else [aim_of(aim)])], strict=False):
        axes.axhline(level, color="#777777", linewidth=0.7, linestyle=":")
    labels = [cell.names.brain[:_LONGEST_LABEL] for cell in cells]
    key.legend(drawn, labels, loc="center left", handlelength=3)
    key.set_axis_off()
    return figure


def curves_svg(cells: Sequence[Cell], brains: Sequence[str], games: int) -> bytes:
    with matplotlib.style.context(["default", PLOT_STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the page's tables show such a name whole
        file = io.BytesIO()
        curves_figure(cells, brains, games).savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def _draw(axes: Axes, cell: Cell, measure: str, number: int, span: int, shift: float) -> Any:
    """Ghosts that do not learn are a dashed level line."""
    curve = cell.curve * 2 if span and len(cell.curve) == 1 else cell.curve
    played = np.array([0, span] if len(curve) > len(cell.curve) else [point["games"] for point in curve])
    values = np.array([point[measure] for point in curve], float)
    margins = abs(np.transpose([point["intervals"][measure] for point in curve]) - values)
    return axes.errorbar(
        played + shift,
        values,
        margins,
        errorevery=-(-len(curve) // 12),
        color=COLOURS[number % len(COLOURS)],
        linestyle=("-" if cell.about.learns else "--") if span else "",
        marker=_MARKERS[number % len(_MARKERS)],
        markersize=4,
        elinewidth=0.7,
    )
