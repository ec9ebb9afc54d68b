"""What changes in a game. It is as large as its maze and no larger, so a search can copy it freely."""

from adaptivepac.sim.levels import Start, first_start, first_waits, spare_pellets
from adaptivepac.sim.log import LONGEST_ROUTE
from adaptivepac.sim.maze import GHOSTS, Maze, Place
from adaptivepac.sim.native.block import Block, field
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.rules import (
    FULL_PACE,
    GHOST_MOVES,
    PACE_BITS,
    POWER_PELLETS,
    PRIZES,
    Rules,
    measured_steps,
)
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import cell_numbers, tables_of

MEMORY = 8  # ghost moves that a late-seeing player can look back
GHOST_NOTES = 16  # numbers that each ghost may keep within a game


class Position(Block):
    player_random = field("u8")
    ghost_random = field("u8")
    stride = field("u4")

    # The rules and the start, which never change in a game. They are here so that rollouts obey them too.
    step_limit = field("u4")
    measured_steps = field("u4")
    level_pellets = field("u4")  # of all waves
    pace = field("u4")  # ghost moves in FULL_PACE steps
    ghost_count = field("u1")
    turning = field("u1")  # an index into GHOST_MOVES
    pooled_entropy = field("u1")
    sight = field("u1")  # 0 for no limit
    decoy_steps = field("u1")
    can_hide = field("u1")  # whether a ghost may lose sight of the player
    traps_allowed = field("u1")
    trap_warning = field("u1")
    arcade = field("u1")
    magnet = field("u1")
    waves = field("u1")
    first_wave = field("u1")
    spare_pellets = field("u2", 2)  # left when an even or an odd wave ends
    fright_steps = field("u2")
    wait_steps = field("u2")
    prize_steps = field("u2")
    first_waits = field("u2", GHOSTS)
    power = field("u2", POWER_PELLETS)  # cells, or nowhere; each counts while its pellet is there
    prize_cells = field("u2", PRIZES)

    # The player and the pellets.
    outcome = field("u1")
    step = field("u4")
    eaten = field("u4")  # of `level_pellets`
    hungry = field("u4")  # steps since the last pellet
    player = field("u2")
    heading = field("u1")  # the player's last real move; STAY before the first
    move = field("u1")  # the player's last move, STAY included
    recent_moves = field("u4")  # the last 8 real moves, each plus 1 in 3 bits; the latest is lowest
    pellets = field("u1", "stride")

    # The ghosts.
    ghosts = field("u2", GHOSTS)  # nowhere for an absent one
    modes = field("u1", GHOSTS)
    past_ghosts = field("u2", MEMORY, GHOSTS)  # nowhere for a ghost that was not hunting
    ghost_headings = field("u1", GHOSTS)
    ghost_moves = field("u1", GHOSTS)  # in the last step
    undecided = field("u1")  # within a step, the set of ghosts that have yet to choose
    ghost_clock = field("u4")  # the ghosts' count of their own moves, for teams that do not learn
    trail = field("u2", "stride", GHOSTS)  # each ghost's visits to each cell
    ghost_notes = field("f4", GHOSTS, GHOST_NOTES)  # each ghost's brain may write its row

    # What each ghost believes of the player; see sight.py.
    believed = field("u2", GHOSTS)
    believed_headings = field("u1", GHOSTS)
    blind = field("u1")  # whether `player` is only the belief of the ghost that is choosing

    # Only the arcade rules change these.
    wave = field("u1")
    wave_end = field("u4")  # what `eaten` will be when this wave is gone
    waits = field("u2", GHOSTS)  # steps that a waiting ghost has yet to wait
    idled = field("u1", POWER_PELLETS)  # steps spent near each power pellet with nothing eaten
    fright = field("u2")  # steps left
    prize_left = field("u2")
    prize = field("u2")  # its cell, or nowhere

    # The latest trap; see trap.py.
    trap = field("u1")  # a TrapState
    trap_step = field("u4")  # when it was laid
    trap_since = field("u4")  # when its state began
    trap_route = field("u2", LONGEST_ROUTE)
    trap_length = field("u1")
    trap_reached = field("u1")  # the player's index on the route
    trap_left = field("u1")  # whether the player has left the route
    trap_ghosts = field("u1")  # a bit for each ghost that is in it
    traps_laid = field("u4")

    # A brain's own notes on its trap. They are not drawn, and no player may read them.
    plans = field("i8", GHOSTS)
    next_planning = field("u4")  # the first step at which the team may think of a trap again

    # For the screen alone. A ghost's brain may write what it means to do, and at which cell.
    doing = field("u1", GHOSTS)
    targets = field("u2", GHOSTS)
    flown = field("u1", "stride")  # the pellets that flew to the player in step `flown_step`
    flown_step = field("u4")

    # For the measures; see tally.py.
    visit_entropy = field("f4", GHOSTS)  # running sums of v log v
    nearest = field("u1")  # steps to the nearest ghost; at the end of a step, to the nearest hunting one
    pressed_steps = field("u4")
    close_choices = field("u4")
    retreats = field("u4")


@inlined
def ghost_moves_by(position: Position, step: int) -> int:
    """How often the ghosts have moved by the end of a step."""
    return int64(step) * int64(position.pace) >> PACE_BITS


@inlined
def step_of_ghost_move(position: Position, move: int) -> int:
    """The step in which the ghosts make a game's first move, second move, and so on."""
    return (int64(move) * FULL_PACE + int64(position.pace) - 1) // int64(position.pace)


@inlined
def memory_slot(position: Position, step: int) -> int:
    """The row of `past_ghosts` that holds a step."""
    return ghost_moves_by(position, step) & (MEMORY - 1)


def _cells(maze: Maze, places: tuple[Place, ...]) -> list[int]:
    return [int(cell_numbers(maze)[y, x]) for x, y in places]


def blank_position(maze: Maze, rules: Rules, start: Start | None = None) -> Position:
    """A position that knows its rules and its start, and waits for `step.begin`."""
    tables, start = tables_of(maze), start or first_start(maze, rules)
    position, level = Position(stride=tables.stride), rules.level(start.level)
    position.step_limit, position.measured_steps = rules.limit(maze), measured_steps(maze, rules)
    position.level_pellets, position.pace, position.ghost_count = (
        rules.pellets(maze),
        rules.pace,
        rules.ghosts,
    )
    position.turning, position.pooled_entropy = GHOST_MOVES.index(rules.ghost_moves), rules.pooled_entropy
    position.sight, position.decoy_steps = rules.sight or 0, rules.decoy_steps
    position.can_hide = bool(rules.sight or rules.decoy_steps)
    position.traps_allowed, position.trap_warning = rules.traps, rules.trap_warning
    position.prize = position.power[:] = position.prize_cells[:] = tables.cells
    if rules.arcade:
        position.arcade, position.magnet = True, rules.magnet
        position.waves, position.first_wave = rules.waves, start.wave
        position.spare_pellets[:] = [spare_pellets(maze, rules, wave) for wave in range(2)]
        position.fright_steps, position.wait_steps, position.prize_steps, _ = level
        position.first_waits[:] = first_waits(maze, rules, start)
        position.power[: len(start.power_pellets)] = _cells(maze, start.power_pellets)
        position.prize_cells[: len(start.prizes)] = _cells(maze, start.prizes)
    return position


def remove_eaten(maze: Maze, position: Position, start: Start) -> None:
    """`step.begin` lays a whole wave. This takes away what earlier lives ate of it."""
    if start.eaten:
        position.pellets[_cells(maze, start.eaten)] = 0
        position.eaten += len(set(start.eaten))
