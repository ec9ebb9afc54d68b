"""The report's plots, as PNG files."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from adaptivepac.bench.pages import COLOURS, PLOT_STYLE
from adaptivepac.bench.paper.chapter_imitation import Runs
from adaptivepac.bench.paper.chapter_online import LOOPS, PUBLISHED_BEST, by_run, points
from adaptivepac.bench.paper.published import FIXED, PERFORMANCE_AND_INTEREST, PLAYERS, STYLES
from adaptivepac.bench.paper.run import STARTS, Records, Reproduction
from adaptivepac.bench.paper.sizes import ARMS, CONTROL, GUARDED, PUBLISHED_LOOP, READINGS, SCHOOLS
from adaptivepac.bench.statistics import mean_interval
from adaptivepac.measures.interest import INTERESTING

_GREY = "#777777"


@dataclass(frozen=True)
class Plot:
    name: str
    chapter: str
    caption: str
    png: bytes


def _panels(rows: int, columns: int, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure((10, height), dpi=110, layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **shared).flat)


def _whole_ticks(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))


def _band(axes: Axes, x: Sequence[int], runs: Any, **style: Any) -> None:
    """The mean of a curve for each row of `runs`, with its 95% interval."""
    mean, low, high = np.transpose([mean_interval(values.tolist()) for values in np.transpose(runs)])
    (line,) = axes.plot(x, mean, **style)
    axes.fill_between(x, low.clip(0, 1), high.clip(0, 1), color=line.get_color(), alpha=0.15, linewidth=0)
    _whole_ticks(axes)


def _as_interest_by_games(figure: Figure, panels: list[Axes], label: str = "interest") -> None:
    for axes in panels:
        axes.axhline(INTERESTING, color="black", linewidth=0.7, linestyle=":")
    figure.supxlabel("games", fontsize=9)
    figure.supylabel(label, fontsize=9)


def _legend(figure: Figure, axes: Axes) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=6)


def _table(_: Reproduction, records: Records) -> Figure:
    figure, panels = _panels(2, len(READINGS), 5.2, sharex=True, sharey=True)
    measures = enumerate((("performance", "P"), ("interest", "I")))
    for axes, ((column, (measure, letter)), reading) in zip(panels, product(measures, READINGS), strict=True):
        axes.axline((0, 0), slope=1, color=_GREY, linewidth=0.7)
        for label, teams, marker in (("fixed (a calibration)", FIXED, "o"), ("evolved", STYLES, "^")):
            cells = list(product(teams, enumerate(PLAYERS)))
            published = [PERFORMANCE_AND_INTEREST[team][at][column] for team, (at, _) in cells]
            ours = [records["table", reading, player]["cells"][team][measure] for team, (_, player) in cells]
            axes.scatter(published, ours, 18, marker=marker, label=label, clip_on=False)
        axes.set(title=f"{letter}, {reading}", xlim=(0, 1.05), ylim=(0, 1.05))
    figure.supxlabel("published", fontsize=9)
    figure.supylabel("ours", fontsize=9)
    _legend(figure, panels[0])
    return figure


def _arms(_: Reproduction, records: Records) -> Figure:
    figure, panels = _panels(2, 4, 5, sharey=True)
    for axes, arm in zip(panels, [*LOOPS, GUARDED], strict=True):
        _band(axes, points(records, arm), by_run(records, arm, "curve").mean(axis=1), label="learning")
        level = by_run(records, ARMS[arm].control, "curve").mean()
        axes.axhline(level, color=COLOURS[1], linestyle="--", linewidth=1.2, label="no learning")
        axes.set(title=arm, ylim=(0, 0.8))
    _as_interest_by_games(figure, panels, "mean interest of 27 runs")
    _legend(figure, panels[0])
    return figure


def _runs(_: Reproduction, records: Records) -> Figure:
    figure, panels = _panels(3, 3, 6.5, sharex=True, sharey=True)
    games = points(records, PUBLISHED_LOOP)
    learning, control = (by_run(records, arm, "curve") for arm in (PUBLISHED_LOOP, CONTROL))
    for row, (axes, (trainer, style)) in enumerate(zip(panels, STARTS, strict=True)):
        for column, (player, colour) in enumerate(zip(PLAYERS, COLOURS, strict=False)):
            axes.plot(games, control[row, column], color=colour, linewidth=0.8, alpha=0.3)
            axes.plot(games, learning[row, column], color=colour, linewidth=1.2, label=f"against {player}")
            axes.plot(1.04 * games[-1], PUBLISHED_BEST[row, column], "<", color=colour, markersize=5)
        axes.set(title=f"{style}, evolved against {trainer}", ylim=(0, 0.85))
    _as_interest_by_games(figure, panels)
    _legend(figure, panels[0])
    return figure


def _adaptability(reproduction: Reproduction, records: Records) -> Figure:
    figure, panels = _panels(2, 3, 4.5, sharex=True, sharey=True)
    orders = [name[2:] for name in records if name[:2] == ("adaptation", PUBLISHED_LOOP)]
    for axes, order in zip(panels, orders, strict=True):
        done = 0
        for stage in records["adaptation", PUBLISHED_LOOP, *order]["stages"]:
            games = (done + 1 + np.arange(len(stage["curve"]))) * reproduction.sizes.online_every
            colour, done = COLOURS[PLAYERS.index(stage["player"])], done + len(games)
            axes.plot(games, stage["curve"], ".-", color=colour, label=f"against {stage['player']}")
        axes.set(title=", then ".join(map(str, order)), ylim=(0, 0.85))
    _as_interest_by_games(figure, panels)
    _legend(figure, panels[0])
    return figure


def _imitation(reproduction: Reproduction, records: Records) -> Figure:
    figure, panels = _panels(2, 3, 5.5)
    runs = Runs(reproduction, records)
    for axes, kind in zip(panels, ("plain evolution", "population", "gamma", "elite", "sigma"), strict=False):
        changed = [name for name in SCHOOLS if name.startswith(kind) and SCHOOLS[name].role_model == "random"]
        for school in ("imitation", *changed):
            axes.plot(runs.rounds, runs.series(school).mean(axis=0), label=school)
        _whole_ticks(axes)
        axes.set(ylabel="performance", ylim=(0.3, 1))
    for school in (name for name in SCHOOLS if not SCHOOLS[name].settings):
        shares = runs.series(school, "defective")
        dashes = "-" if SCHOOLS[school].role_model == "random" else "--"
        rounds, colour = range(1, shares.shape[1] + 1), COLOURS[SCHOOLS[school].plain]
        panels[-1].plot(rounds, shares.mean(axis=0), dashes, label=school, color=colour)
    _whole_ticks(panels[-1])
    panels[-1].set(ylabel="share of defective agents", ylim=(-0.03, 1.5), yticks=(0, 0.5, 1))
    for axes in panels:
        axes.legend(loc="upper right" if axes is panels[-1] else "lower right", fontsize=8)
    figure.supxlabel("rounds", fontsize=9)
    return figure


def _race(reproduction: Reproduction, records: Records) -> Figure:
    figure, panels = _panels(1, len(PLAYERS), 3.3, sharex=True, sharey=True)
    for axes, player in zip(panels, PLAYERS, strict=True):
        lines = [
            axes.plot(records["race", brain, player]["curve"], ".-")[0] for brain in reproduction.racers()
        ]
        axes.set(title=f"against {player}")
        _whole_ticks(axes)
    _as_interest_by_games(figure, panels)
    figure.legend(lines, reproduction.racers(), loc="outside upper center", ncols=4)
    return figure


_PLOTS = (
    ("table", "table", _table, "Each cell of the table beside the published one. On the line they agree."),
    (
        "online",
        "online",
        _arms,
        f"Each arm, with its 95% interval. The dotted line is {INTERESTING}; neural plays far fewer games.",
    ),
    (
        "online_runs",
        "online",
        _runs,
        "The 27 runs of neural-2004. Pale lines do not learn; arrowheads mark the published best.",
    ),
    ("adaptability", "adaptability", _adaptability, "neural-2004 as the player changes."),
    ("imitation", "imitation", _imitation, "Imitation beside each other arm, as means over the runs."),
    ("race", "race", _race, f"Each brain until it has reached {INTERESTING}, or its games run out."),
)


def draw(reproduction: Reproduction, records: Records) -> list[Plot]:
    plots = []
    with matplotlib.style.context(["default", PLOT_STYLE]):
        for name, chapter, plot, caption in _PLOTS:
            png = io.BytesIO()
            plot(reproduction, records).savefig(png, format="png")
            plots.append(Plot(name, chapter, caption, png.getvalue()))
    return plots
