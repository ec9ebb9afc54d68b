"""Pellets that come in waves, and pellets that fly to the player."""

from adaptivepac.sim.native.jit import called, inlined
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import POWER_PELLETS
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, neighbour


@called
def lay_wave(tables: Tables, position: Position) -> None:
    """Lays the pellets of `position.wave`. All those of earlier waves count as eaten."""
    wave = int64(position.wave)
    for cell in range(int64(tables.stride)):
        position.pellets[cell] = tables.halves[wave & 1, cell]
    position.eaten = (wave + 1 >> 1) * int64(tables.half_sizes[0]) + (wave >> 1) * int64(tables.half_sizes[1])
    position.wave_end = int64(position.eaten) + int64(tables.half_sizes[wave & 1])
    for nth in range(POWER_PELLETS):
        position.idled[nth] = 0


@inlined
def _fly(tables: Tables, position: Position, cell: int) -> None:
    if position.flown_step != position.step:
        position.flown_step = position.step
        for other in range(int64(tables.stride)):
            position.flown[other] = 0
    position.pellets[cell], position.flown[cell] = 0, 1
    position.eaten += 1


@called
def attract(tables: Tables, position: Position) -> None:
    """The magnet takes the plain pellets that are one move from the player, or two."""
    for first in range(4):
        near = neighbour(tables, position.player, first)
        for second in range(0 if position.magnet > 1 else 4, 5):  # the fifth move is to stay
            cell, is_plain = neighbour(tables, near, second), True
            for nth in range(POWER_PELLETS):
                is_plain &= position.power[nth] != cell
            if position.pellets[cell] and is_plain:
                _fly(tables, position, cell)


@inlined
def turn_wave(tables: Tables, position: Position) -> None:
    """Once enough of a wave is eaten, the rest flies to the player and the next wave is laid."""
    if int64(position.wave_end) - int64(position.eaten) > position.spare_pellets[position.wave & 1]:
        return
    for cell in range(int64(tables.cells)):
        if position.pellets[cell]:
            _fly(tables, position, cell)
    if position.wave + 1 < position.waves:
        position.wave += 1
        lay_wave(tables, position)
