"""What a ghost knows of the player, when its sight is limited or a decoy runs.

The rules keep the secret, and not the brains. While a ghost that does not see the player chooses, the
position itself shows the player where that ghost believes them to be.
"""

from adaptivepac.sim.chance import chunk, ghost_bits
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import GHOSTS, STAY
from adaptivepac.sim.native.jit import called, inlined, shared
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, distance
from adaptivepac.sim.trap import BLUFFED


@shared
def decoy_cell(tables: Tables, position: Position) -> int:
    """After a bluff the decoy runs on along the trap's route. Nowhere if there is none."""
    age = int64(position.step) - int64(position.trap_since)
    if position.trap != BLUFFED or age >= position.decoy_steps:
        return int64(tables.cells)
    along = min(int64(position.trap_reached) + 1 + age, int64(position.trap_length) - 1)
    return int64(position.trap_route[along])


@inlined
def _look(tables: Tables, position: Position, ghost: int) -> bool:
    """Brings a ghost's belief up to date, and returns whether it sees the real player."""
    cell, decoy = position.ghosts[ghost], decoy_cell(tables, position)
    if decoy != tables.cells:
        position.believed[ghost], position.believed_headings[ghost] = decoy, STAY
    elif position.sight == 0 or distance(tables, cell, position.player) <= position.sight:
        position.believed[ghost], position.believed_headings[ghost] = position.player, position.heading
        return True
    elif distance(tables, cell, position.believed[ghost]) <= 1:
        # The player is no longer here, so the ghost searches a place that it draws at random.
        position.believed[ghost] = chunk(ghost_bits(position), 0) * int64(tables.cells) >> 16
        position.believed_headings[ghost] = STAY
    return False


@called
def look_around(tables: Tables, position: Position) -> None:
    for ghost in range(GHOSTS):
        _look(tables, position, ghost)


@shared
def hide_player(tables: Tables, position: Position, context: Context, ghost: int) -> None:
    """Shows the position as a ghost believes it to be, until `show_player`. A blind ghost lays no trap."""
    if not position.can_hide or _look(tables, position, ghost):
        return
    hidden = context.hidden
    hidden[0], hidden[1], hidden[2] = position.player, position.heading, position.move
    hidden[3], hidden[4], hidden[5] = position.hungry, position.nearest, position.traps_allowed
    hidden[6], position.recent_moves = position.recent_moves, 0
    position.player = position.believed[ghost]
    position.heading = position.move = position.believed_headings[ghost]
    position.nearest = distance(tables, position.ghosts[ghost], position.player)
    position.hungry, position.traps_allowed, position.blind = 0, 0, 1


@shared
def show_player(position: Position, context: Context) -> None:
    if position.blind:
        hidden = context.hidden
        position.player, position.heading, position.move = hidden[0], hidden[1], hidden[2]
        position.hungry, position.nearest, position.traps_allowed = hidden[3], hidden[4], hidden[5]
        position.recent_moves, position.blind = hidden[6], 0
