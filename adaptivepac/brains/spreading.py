"""Keeps ghosts that sense only two offsets from walking in step, or round and round one block."""

from adaptivepac.sim.chance import COUNT, NTH
from adaptivepac.sim.native.jit import shared
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.step import allowed, unshared
from adaptivepac.sim.tables import Tables, distance, neighbour
from adaptivepac.sim.tally import MOST_VISITS

# A team's spreading is a last number after each row of its weights. A row without it does not spread.
PARTING = 1  # Ghosts on one cell take different ways.
ROAMING = 2  # They also take only their least trodden ways, while far from the player.

_FAR = 8  # cells


@shared
def spread_ways(tables: Tables, position: Position, ghost: int, spreading: int) -> int:
    """The set of ways among which a ghost's own weights choose."""
    if spreading < PARTING:
        return allowed(tables, position, ghost)
    cell, ways = int64(position.ghosts[ghost]), unshared(tables, position, ghost)
    if spreading < ROAMING or distance(tables, cell, position.player) <= _FAR:
        return ways
    least, freshest = MOST_VISITS, 0
    for nth in range(int64(COUNT[ways])):
        way = int64(NTH[ways, nth])
        visits = int64(position.trail[neighbour(tables, cell, way), ghost])
        if visits <= least:
            least, freshest = visits, (freshest if visits == least else 0) | 1 << way
    return freshest


def chosen_spreading(parting: bool | None, fits: bool) -> int:
    """Ghosts that fit a challenge roam, unless `parting` is False. Others part only if it is True."""
    return ROAMING if fits and parting is not False else PARTING * bool(parting)
