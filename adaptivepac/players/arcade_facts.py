"""What the arcade rules add to the view of a plain-Python player or brain."""

from typing import NamedTuple

from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.maze import Place
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import Mode

_MODE_NAMES = {mode.value: mode.name.lower() for mode in Mode}


class ArcadeFacts(NamedTuple):
    modes: tuple[str, ...]
    fright: int
    power_pellets: tuple[Place, ...]
    prize: Place | None


def arcade_facts(atlas: Atlas, position: Position) -> ArcadeFacts:
    return ArcadeFacts(
        tuple(_MODE_NAMES[mode] for mode in position.modes[: position.ghost_count].tolist()),
        position.fright,
        tuple(atlas.places[cell] for cell in position.power.tolist() if position.pellets[cell]),
        atlas.places[position.prize] if position.prize_left else None,
    )
