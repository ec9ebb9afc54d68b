"""The table of performance and interest, and the evolutions behind its last three rows."""

from itertools import product

import numpy as np

from adaptivepac.bench.paper.findings import (
    CALIBRATED,
    NOT_REPRODUCED,
    REPRODUCED,
    Chapter,
    Claim,
    Row,
    Sheet,
    estimate_of,
    listed,
)
from adaptivepac.bench.paper.published import FIXED, PERFORMANCE_AND_INTEREST, PLAYERS, STYLES
from adaptivepac.bench.paper.run import Records, Reproduction
from adaptivepac.bench.paper.sizes import READINGS
from adaptivepac.bench.statistics import Estimate
from adaptivepac.brains.neural.evolution import style
from adaptivepac.measures.pacing import PACING

_CLOSE = 0.06  # mean absolute error
_MEASURES = ("performance", "interest")


def _ours(records: Records, reading: str, ghosts: str, player: str, measure: str) -> Estimate:
    return estimate_of(records["table", reading, player]["cells"][ghosts], measure)


def _published(ghosts: str, player: str, measure: str) -> float:
    return PERFORMANCE_AND_INTEREST[ghosts][PLAYERS.index(player)][_MEASURES.index(measure)]


def _error(records: Records, reading: str, teams: tuple[str, ...], measure: str) -> float:
    cells = [(*cell, measure) for cell in product(teams, PLAYERS)]
    return float(np.mean([abs(_ours(records, reading, *cell).mean - _published(*cell)) for cell in cells]))


def _rows(records: Records, measure: str) -> list[Row]:
    return [
        {
            "ghosts": ghosts,
            "player": player,
            "published": _published(ghosts, player, measure),
            **{name.replace("-", "_"): _ours(records, name, ghosts, player, measure) for name in READINGS},
        }
        for ghosts, player in product(FIXED + STYLES, PLAYERS)
    ]


def _pacing(records: Records) -> list[Row]:
    return [
        {"ghosts": ghosts, "player": player}
        | {
            name: _ours(records, "default", ghosts, player, name).mean
            for name in ("interest", "catch_rate", *PACING)
        }
        for ghosts, player in product(FIXED + STYLES, PLAYERS)
    ]


def _fit(records: Records) -> list[Row]:
    groups = list(product({"fixed": FIXED, "evolved": STYLES}.items(), _MEASURES))
    return [
        {"reading": reading}
        | {
            f"{group}_{measure}": _error(records, reading, teams, measure)
            for (group, teams), measure in groups
        }
        for reading in READINGS
    ]


def _evolutions(reproduction: Reproduction, records: Records) -> list[Row]:
    rows: list[Row] = []
    for reading, player, number in reproduction.evolutions():
        record = records["evolution", reading, player, number]
        starts = reproduction.starts(records, reading, player)
        rows.append(
            {
                "reading": reading,
                "player": player,
                "run": number,
                **{measure: estimate_of(record, measure) for measure in _MEASURES},
                "style": style(record["performance"]),
                "stands_for": next((name for name in STYLES if starts[name] is record), None),
            }
        )
    return rows


def _fit_claim(records: Records, name: str, claim: str, teams: tuple[str, ...], if_close: str) -> Claim:
    errors = {reading: [_error(records, reading, teams, one) for one in _MEASURES] for reading in READINGS}
    close = [reading for reading in READINGS if max(errors[reading]) <= _CLOSE]
    evidence = "The mean absolute error is {:.3f} in P and {:.3f} in I. ".format(*errors["default"])
    evidence += f"Readings within {_CLOSE} in both: {listed(close)}, of the {len(READINGS)} tried."
    if if_close == CALIBRATED:
        evidence += (
            " The readings and the maze were chosen to fit these rows, so this is no independent proof."
        )
    return Claim(name, claim, if_close if "default" in close else NOT_REPRODUCED, evidence)


def _evolution_claim(reproduction: Reproduction, records: Records) -> Claim:
    best = {player: _ours(records, "default", "blocking", player, "performance").mean for player in PLAYERS}
    figures = listed(f"{value:.2f} against {player}" for player, value in best.items())
    styles = [row["style"] for row in _evolutions(reproduction, records) if row["reading"] == "default"]
    return Claim(
        "evolution",
        "Off-line evolution finds ghosts with P > 0.75 against each player.",
        REPRODUCED if all(style(value) == "blocking" for value in best.values()) else NOT_REPRODUCED,
        f"The best of {reproduction.sizes.seeds} runs has, on fresh games, P = {figures}. "
        f"All runs, by style: {listed(f'{styles.count(name)} {name}' for name in STYLES)}.",
    )


def _followers_claim(records: Records) -> Claim:
    def beaten(reading: str) -> int:
        return sum(
            _ours(records, reading, ghosts, player, "interest").mean
            < _ours(records, reading, "followers", player, "interest").mean
            for ghosts, player in product(STYLES, PLAYERS)
        )

    teams = len(STYLES) * len(PLAYERS)
    return Claim(
        "followers",
        "Ghosts evolved to catch are all less interesting than followers.",
        REPRODUCED if beaten("default") == teams else NOT_REPRODUCED,
        f"{beaten('default')} of {teams} evolved teams are. Readings in which all are: "
        f"{listed(reading for reading in READINGS if beaten(reading) == teams)}.",
    )


def chapter(reproduction: Reproduction, records: Records) -> Chapter:
    sizes = reproduction.sizes
    claims = [
        _fit_claim(records, "fixed_table", "The fixed teams have the published P and I.", FIXED, CALIBRATED),
        _evolution_claim(reproduction, records),
        _fit_claim(
            records, "evolved_table", "The evolved teams have the published P and I.", STYLES, REPRODUCED
        ),
        _followers_claim(records),
    ]
    method = (
        f"{sizes.table_games:,} games a cell. The first three teams are a calibration. The others are picked "
        f"from {sizes.seeds} evolutions of {sizes.generations:,} generations against that player "
        f"({len(STYLES)} for turn-back and stand): blocking has the highest P, hybrid the lowest, and "
        "aggressive the nearest to 0.675 of the rest."
    )
    evolutions = "A run's own style follows from its P, and may differ from the row that it stands for."
    sheets = [
        Sheet("performance", "Performance P, by reading", method, _rows(records, "performance")),
        Sheet("interest", "Interest I, by reading", "The same games.", _rows(records, "interest")),
        Sheet("pacing", "Pacing beside I, in the default readings", "The same games.", _pacing(records)),
        Sheet("fit", "Mean absolute error against the published table", "", _fit(records)),
        Sheet("evolution", "Every evolution", evolutions, _evolutions(reproduction, records)),
    ]
    return Chapter("table", "Fixed and evolved ghosts (2004)", claims, sheets)
