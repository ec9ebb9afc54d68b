"""One number that makes any team easier or harder, by blending it with a meek or a keen team."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from adaptivepac.brains.rehearsal.search import Genome

_TURN_PER_MISS, _LARGEST_TURN = 0.6, 0.15


@dataclass(frozen=True, eq=False)
class Poles:
    meek: Genome
    keen: Genome

    def blend(self, genome: Genome, dial: float) -> Genome:
        """The team itself at 0, the meek pole at -1 and the keen one at 1."""
        return genome + abs(dial) * ((self.keen if dial > 0 else self.meek) - genome)


def turned(dial: float, aim: float, catch_rate: float) -> float:
    """The dial after a turn that closes a good part of the gap."""
    turn = np.clip(_TURN_PER_MISS * (aim - catch_rate), -_LARGEST_TURN, _LARGEST_TURN)
    return float(np.clip(dial + turn, -1, 1))


def next_dial(readings: Sequence[tuple[float, float]], aim: float) -> float:
    """What to try after these (dial, catch rate) readings: between two that straddle the aim, if any do."""
    below = sorted((rate, dial) for dial, rate in readings if rate < aim)
    above = sorted((rate, dial) for dial, rate in readings if rate >= aim)
    if below and above:
        rates, dials = zip(below[-1], above[0], strict=True)
        return float(np.interp(aim, rates, dials))
    dial, rate = readings[-1]
    return turned(dial, aim, rate)
