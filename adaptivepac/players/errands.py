"""What a planner thinks of under the arcade rules: power pellets, edible ghosts and the prize."""

from adaptivepac.sim.features import Cells, ghost_distance
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.position import Position, ghost_moves_by
from adaptivepac.sim.rules import FLEEING, POWER_PELLETS
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, distance, gain, neighbour

_CHASED = 6  # a ghost this near sends it to a power pellet
_LAST_MOMENTS = 6  # of a fright, in which it keeps clear of the ghosts again
_REACH = 8  # any planner goes so far for an errand; one that plans further goes farther
_THRIFTY = 20  # the horizon from which it saves power pellets for when it is chased
_HUNGRY = 4  # steps without a pellet, after which it looks for one that is not guarded


@inlined
def heeding_the_clock(tables: Tables, position: Position, ghosts: Cells, lag: int) -> Cells:
    """Fleeing ghosts count as dangerous again just before their fright ends."""
    if position.fright == 0 or position.fright > _LAST_MOMENTS + lag:
        return ghosts
    cells, modes = position.ghosts, position.modes
    return (
        int64(cells[0]) if modes[0] == FLEEING else ghosts[0],
        int64(cells[1]) if modes[1] == FLEEING else ghosts[1],
        int64(cells[2]) if modes[2] == FLEEING else ghosts[2],
        int64(cells[3]) if modes[3] == FLEEING else ghosts[3],
    )


@inlined
def _is_clear(tables: Tables, position: Position, ghosts: Cells, cell: int, target: int, steps: int) -> bool:
    """Whether no ghost can cut in on a shortest way, for a player who is on `cell` after so many steps."""
    # It counts the ghosts' moves on their own beat, so that a clear way stays clear.
    now = int64(position.step)
    made = ghost_moves_by(position, now)
    while ghost_distance(tables, ghosts, cell) - 1 > ghost_moves_by(position, now + steps - 1) - made:
        if cell == target:
            return True
        onward, safest = cell, -1
        for direction in range(4):
            there = neighbour(tables, cell, direction)
            if gain(tables, target, cell, there) > 0 and ghost_distance(tables, ghosts, there) > safest:
                onward, safest = there, ghost_distance(tables, ghosts, there)
        cell, steps = onward, steps + 1
    return False


@inlined
def refuge_from(tables: Tables, position: Position, ghosts: Cells, cell: int, horizon: int) -> int:
    """The nearest power pellet to which the way from a neighbouring cell is clear; nowhere for none."""
    refuge, farthest = int64(tables.cells), max(horizon, _REACH)
    for nth in range(POWER_PELLETS):
        power = int64(position.power[nth])
        away = distance(tables, cell, power)
        if (
            position.pellets[power]
            and away < farthest
            and _is_clear(tables, position, ghosts, cell, power, 1)
        ):
            refuge, farthest = power, away
    return refuge


@inlined
def _costs_power(tables: Tables, position: Position, cell: int, target: int) -> bool:
    """Whether a power pellet lies on a shortest way to the target, or at its end."""
    for nth in range(POWER_PELLETS):
        power = int64(position.power[nth])
        by_it = distance(tables, cell, power) + distance(tables, power, target)
        if position.pellets[power] and by_it == distance(tables, cell, target):
            return True
    return False


@inlined
def _unguarded_pellet(tables: Tables, position: Position, ghosts: Cells, horizon: int) -> int:
    """The nearest. A thrifty planner takes one that costs a power pellet only if there is no other."""
    here, pellet, least = int64(position.player), int64(tables.cells), 4 * horizon
    for cell in range(int64(tables.cells)):
        cost = distance(tables, here, cell)
        if position.pellets[cell] and cost < min(least, 2 * horizon):
            cost += 2 * horizon * int64(horizon >= _THRIFTY and _costs_power(tables, position, here, cell))
            if cost < least and _is_clear(tables, position, ghosts, here, cell, 0):
                pellet, least = cell, cost
    return pellet


@inlined
def errand_of(tables: Tables, position: Position, ghosts: Cells, lag: int, horizon: int) -> int:
    """The cell that is worth more than the nearest pellet, or nowhere.

    In this order: a power pellet when chased, a ghost that can be overtaken in time, the prize, and
    the nearest pellet that the ghosts cannot defend, which only a thrifty planner seeks unless it is hungry.
    """
    here, errand = int64(position.player), int64(tables.cells)
    if ghost_distance(tables, ghosts, here) <= _CHASED:
        errand = refuge_from(tables, position, ghosts, here, _REACH)
    if errand != tables.cells:
        return errand
    # The player is twice as quick, so the gap to a fleeing ghost closes by half a cell a step.
    farthest = min((int64(position.fright) - _LAST_MOMENTS - lag) // 2, _REACH)
    for ghost in range(GHOSTS):
        away = distance(tables, here, position.ghosts[ghost])
        if position.modes[ghost] == FLEEING and away <= farthest:
            errand, farthest = int64(position.ghosts[ghost]), away
    if errand != tables.cells:
        return errand
    prize, farthest = int64(position.prize), min(int64(position.prize_left), max(horizon, _REACH))
    if distance(tables, here, prize) <= farthest and _is_clear(tables, position, ghosts, here, prize, 0):
        return prize
    if position.hungry > _HUNGRY or horizon >= _THRIFTY:
        return _unguarded_pellet(tables, position, ghosts, horizon)
    return errand
