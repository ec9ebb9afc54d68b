"""Imitation against plain evolution, and with other settings (Priesterjahn, Weimer and Eberling, 2008)."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from adaptivepac.bench.paper.findings import (
    NOT_REPRODUCED,
    REPRODUCED,
    Chapter,
    Claim,
    Row,
    Sheet,
    listed,
    signed,
    verdict_on_all,
    verdict_on_gain,
    verdict_on_no_loss,
)
from adaptivepac.bench.paper.run import Records, Reproduction
from adaptivepac.bench.paper.sizes import SCHOOLS
from adaptivepac.bench.statistics import Estimate, mean_interval
from adaptivepac.brains.imitation.settings import ImitationSettings

_SAME = 0.05  # of performance
_NEXT_TO_NONE = 0.01  # of agents
_MILD_CHANGES = ("elite 8", "sigma 20", "sigma 60")


class Runs:
    """The runs of every school. Run by run, the schools share their seeds and their player."""

    def __init__(self, reproduction: Reproduction, records: Records) -> None:
        self._records, self._count = records, reproduction.sizes.imitation_runs
        self.rounds: list[int] = records["imitation", "imitation", 0]["rounds"]

    def series(self, school: str, key: str = "curve") -> NDArray[np.float64]:
        return np.array([self._records["imitation", school, run][key] for run in range(self._count)])

    def throughout(self, school: str) -> NDArray[np.float64]:
        """Mean P after the start, which is higher for a quick learner."""
        return np.asarray(self.series(school)[:, 1:].mean(axis=1))

    def defective(self, school: str) -> float:
        """The first round comes before any learning. Most runs have none, so no interval would hold."""
        return float(self.series(school, "defective")[:, 1:].mean())

    def lead(self, school: str, other: str) -> Estimate:
        return mean_interval((self.throughout(school) - self.throughout(other)).tolist())


def _comparisons(runs: Runs) -> list[Claim]:
    final = mean_interval((runs.series("imitation")[:, -1] - runs.series("plain evolution")[:, -1]).tolist())
    ours, plain = runs.defective("imitation of followers"), runs.defective("plain evolution of followers")
    return [
        Claim(
            "imitation_quality",
            "Imitation is as good as plain evolution with twice the population.",
            verdict_on_no_loss(final, _SAME),
            f"Its P minus that of plain evolution is {signed(final)} at the end, and "
            f"{signed(runs.lead('imitation', 'plain evolution'))} throughout.",
        ),
        Claim(
            "imitation_defective",
            "Imitation of a competent role model breeds no defective agents.",
            REPRODUCED if ours < _NEXT_TO_NONE else NOT_REPRODUCED,
            f"From followers, {ours:.1%} of its agents lose more reward than they earn, "
            f"and {plain:.1%} in plain evolution. From random ghosts, "
            f"{runs.defective('imitation'):.1%} and {runs.defective('plain evolution'):.1%}.",
        ),
    ]


def _sensitivities(runs: Runs) -> list[Claim]:
    def hurts(school: str) -> str:
        return verdict_on_gain(runs.lead("imitation", school), _SAME)

    def is_harmless(school: str) -> str:
        return verdict_on_no_loss(runs.lead(school, "imitation"), _SAME)

    def claim(name: str, text: str, verdict: str, *schools: str) -> Claim:
        changes = listed(f"{signed(runs.lead(school, 'imitation'))} with {school}" for school in schools)
        evidence = f"P throughout changes by {changes}. Under {_SAME} counts as no change."
        return Claim(f"imitation_{name}", text, verdict, evidence)

    sixteen = verdict_on_all([hurts("population 8"), is_harmless("population 16")])
    mild = verdict_on_all(map(is_harmless, _MILD_CHANGES))
    return [
        claim(
            "population",
            "Imitation needs 16 agents: 8 do worse, and 32 no better.",
            sixteen,
            "population 8",
            "population 16",
        ),
        claim("settings", "Imitation is insensitive to its other settings.", mild, *_MILD_CHANGES),
        claim(
            "discount",
            "Imitation suffers without discounting (gamma 1).",
            hurts("gamma 1"),
            "gamma 1",
            "gamma 0",
        ),
        claim("elite", "Imitation suffers with a single elite agent.", hurts("elite 1"), "elite 1"),
    ]


def _row(runs: Runs, school: str) -> Row:
    """P is skewed near its ceiling, where Student's interval misses too often. Differences are not."""
    return {
        "arm": school,
        "role_model": SCHOOLS[school].role_model,
        "start": float(runs.series(school)[:, 0].mean()),
        "throughout": float(runs.throughout(school).mean()),
        "final": float(runs.series(school)[:, -1].mean()),
        "defective_share": runs.defective(school),
    }


def chapter(reproduction: Reproduction, records: Records) -> Chapter:
    sizes, runs = reproduction.sizes, Runs(reproduction, records)
    curves: list[Row] = [
        {"arm": school, "run": run, "round": number, "performance": float(runs.series(school)[run, at])}
        for school, run, (at, number) in product(SCHOOLS, range(sizes.imitation_runs), enumerate(runs.rounds))
    ]
    method = (
        f"{sizes.imitation_runs} runs of {sizes.imitation_rounds} rounds, against cb, rb and adv in turn; "
        f"an agent plays {sizes.imitation_stretch:,} steps a round. Throughout is the mean of the points "
        f"after the start. Each arm changes one setting from population {ImitationSettings.population}, "
        f"elite {ImitationSettings.elite}, sigma {ImitationSettings.sigma} and gamma "
        f"{ImitationSettings.gamma}. A difference under {_SAME} "
        "counts as none. A defective agent is one whose score in a round is negative."
    )
    sheets = [
        Sheet(
            "imitation", "Performance P of the four best agents", method, [_row(runs, one) for one in SCHOOLS]
        ),
        Sheet("imitation_curves", "Every curve", "", curves, shown=False),
    ]
    return Chapter("imitation", "Imitation (2008)", _comparisons(runs) + _sensitivities(runs), sheets)
