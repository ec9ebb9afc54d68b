"""What the arcade rules add to a step: power pellets, ghosts that flee and go home, and the prize."""

from adaptivepac.sim.maze import GHOSTS, STAY
from adaptivepac.sim.native.jit import called, inlined, shared
from adaptivepac.sim.position import Position, memory_slot
from adaptivepac.sim.rules import FLEEING, HOMING, HUNTING, POWER_PELLETS, PRIZES, WAITING
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import OUT_OF_REACH, Tables, distance, gain, neighbour
from adaptivepac.sim.waves import attract, turn_wave

PANIC = 8  # cells from the player within which a fleeing ghost may turn back
ELBOW_ROOM = 4  # cells from the player within which a waiting ghost stays at home
LURKING = 4  # cells from a power pellet within which an idle player makes it fade
GRACE = 8  # idle steps before it begins to fade
FADING = 24  # idle steps that it then takes to fade
SHORTEST_FRIGHT = 2  # steps


@inlined
def threat(tables: Tables, position: Position, ghost: int) -> int:
    """A hunting ghost's cell. Any other is nowhere."""
    return int64(position.ghosts[ghost]) if position.modes[ghost] == HUNTING else int64(tables.cells)


@shared
def charge(position: Position, nth: int) -> float:
    """The share of the level's fright that a power pellet still holds."""
    return min((GRACE + FADING - int64(position.idled[nth])) / FADING, 1.0)


@called
def _frighten(position: Position) -> None:
    """Starts a fright, if the pellet that the player has just eaten was a power pellet."""
    fright = 0
    for nth in range(POWER_PELLETS):
        if position.power[nth] == position.player:
            fright = max(int64(position.fright_steps * charge(position, nth)), SHORTEST_FRIGHT)
    if fright:
        position.fright = max(int64(position.fright), fright)
        for ghost in range(GHOSTS):
            if position.modes[ghost] == HUNTING:
                position.modes[ghost], position.doing[ghost] = FLEEING, 0


@inlined
def pick_up(tables: Tables, position: Position, eaten_before: int) -> None:
    """All that follows from the player's move, beyond eating the pellet on the cell."""
    if position.player == position.prize:
        position.prize, position.prize_left = tables.cells, 0
    if position.eaten > eaten_before:
        _frighten(position)
    if position.magnet:
        attract(tables, position)
    if position.eaten == eaten_before:
        for nth in range(POWER_PELLETS):
            if distance(tables, position.player, position.power[nth]) <= LURKING:
                position.idled[nth] = min(int64(position.idled[nth]) + 1, GRACE + FADING)
        return
    position.hungry = 0
    if position.waves:
        turn_wave(tables, position)
    for nth in range(PRIZES):
        is_due = eaten_before < (nth + 1) * int64(position.level_pellets) // (PRIZES + 1) <= position.eaten
        if is_due and position.prize_cells[nth] != tables.cells:
            position.prize, position.prize_left = position.prize_cells[nth], position.prize_steps


@inlined
def meet_ghosts(position: Position) -> bool:
    """Fleeing ghosts on the player's cell are eaten. Returns whether a hunting one is there."""
    caught = False
    for ghost in range(GHOSTS):
        if position.ghosts[ghost] == position.player:
            caught |= position.modes[ghost] == HUNTING
            if position.modes[ghost] == FLEEING:
                position.modes[ghost] = HOMING
    return caught


@called
def ruled_move(tables: Tables, position: Position, ghost: int) -> int:
    """The move of a ghost that is not hunting: away from the player, or towards its home."""
    cell, is_fleeing = int64(position.ghosts[ghost]), position.modes[ghost] == FLEEING
    target = int64(position.player) if is_fleeing else int64(tables.ghost_starts[ghost])
    if cell == target:
        return STAY
    back = int64(position.ghost_headings[ghost]) ^ 1
    reluctance = 32 if is_fleeing and distance(tables, target, cell) > PANIC else 4
    best, best_worth = STAY, -64
    for direction in range(4):
        there = neighbour(tables, cell, direction)
        progress = gain(tables, target, cell, there) * (-1 if is_fleeing else 1)
        # Each ghost settles ties in its own way, so that the four scatter.
        worth = 8 * progress - reluctance * (direction == back) + (direction + ghost & 3)
        if there != cell and worth > best_worth:
            best, best_worth = direction, worth
    return best


@inlined
def pass_time(tables: Tables, position: Position) -> None:
    """Ends a step. Every meeting has been judged by now, so a ghost is edible all through a last step."""
    if position.prize_left:
        position.prize_left -= 1
        if position.prize_left == 0:
            position.prize = tables.cells
    fright, anyone_flees = max(int64(position.fright) - 1, 0), False
    position.nearest, slot = OUT_OF_REACH, memory_slot(position, position.step)
    for ghost in range(GHOSTS):
        mode, home = position.modes[ghost], tables.ghost_starts[ghost]
        if mode == FLEEING:
            anyone_flees = True
            if fright == 0:
                position.modes[ghost] = HUNTING
        elif mode == HOMING and position.ghosts[ghost] == home:
            position.modes[ghost], position.waits[ghost] = WAITING, position.wait_steps
        elif mode == WAITING:
            position.waits[ghost] = max(int64(position.waits[ghost]) - 1, 0)
            if position.waits[ghost] == 0 and distance(tables, home, position.player) > ELBOW_ROOM:
                position.modes[ghost] = HUNTING
        cell = position.past_ghosts[slot, ghost] = threat(tables, position, ghost)
        position.nearest = min(int64(position.nearest), distance(tables, position.player, cell))
    position.fright = fright if anyone_flees else 0
