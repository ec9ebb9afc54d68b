"""What changes in a game. It is as large as its maze and no larger, so a search can copy it freely."""

from adaptivepac.sim.levels import Start, first_start, level_of
from adaptivepac.sim.log import LONGEST_ROUTE
from adaptivepac.sim.maze import GHOSTS, Maze, Place
from adaptivepac.sim.native.block import Block, field
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.rules import GHOST_MOVES, POWER_PELLETS, PRIZES, Rules, measured_steps
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import cell_numbers, tables_of

MEMORY = 8  # ghost moves that a late-seeing player can look back


class Position(Block):
    player_random = field("u8")
    ghost_random = field("u8")
    stride = field("u4")

    # The rules travel with the position, so that an imagined game is played by the same ones.
    step_limit = field("u4")
    measured_steps = field("u4")
    turning = field("u1")  # an index into GHOST_MOVES
    pooled_entropy = field("u1")
    traps_allowed = field("u1")
    trap_warning = field("u1")
    arcade = field("u1")
    fright_steps = field("u1")
    wait_steps = field("u1")
    prize_steps = field("u1")
    power = field("u2", POWER_PELLETS)  # cells, or nowhere; each counts while its pellet is there
    prize_cells = field("u2", PRIZES)

    outcome = field("u1")
    step = field("u4")
    eaten = field("u4")
    hungry = field("u4")  # steps since the last pellet
    player = field("u2")
    heading = field("u1")  # the player's last real move; STAY before the first
    move = field("u1")  # the player's last move, STAY included
    pellets = field("u1", "stride")

    ghosts = field("u2", GHOSTS)
    past_ghosts = field("u2", MEMORY, GHOSTS)  # nowhere for a ghost that was not hunting
    ghost_headings = field("u1", GHOSTS)
    ghost_moves = field("u1", GHOSTS)  # in the last step
    undecided = field("u1")  # within a step, the set of ghosts that have yet to choose
    ghost_clock = field("u4")  # the ghosts' count of their own moves, for teams that do not learn
    trail = field("u2", "stride", GHOSTS)  # each ghost's visits to each cell

    # Only the arcade rules change these.
    modes = field("u1", GHOSTS)
    waits = field("u1", GHOSTS)  # steps that a waiting ghost has yet to wait
    idled = field("u1", POWER_PELLETS)  # steps spent near each power pellet with nothing eaten
    fright = field("u1")  # steps left
    prize_left = field("u1")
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

    # The plan behind the trap: each ghost makes for its post, and from an age of the trap on for its goal.
    posts = field("u2", GHOSTS)
    goals = field("u2", GHOSTS)
    switch_ages = field("u1", GHOSTS)
    next_planning = field("u4")  # the first step at which the team may think of a trap again
    planning_credit = field("f4")  # imagined steps that the team has saved up for that

    # What each ghost means to do, and at which cell. Its brain may write these, for the screen.
    doing = field("u1", GHOSTS)
    targets = field("u2", GHOSTS)

    # Tallies for the measures.
    visit_entropy = field("f4", GHOSTS)  # running sums of v log v
    nearest = field("u1")  # steps to the nearest ghost; at the end of a step, to the nearest hunting one
    pressed_steps = field("u4")
    close_choices = field("u4")
    retreats = field("u4")


@inlined
def memory_slot(step: int) -> int:
    """The row of `past_ghosts` that holds a step."""
    return (int64(step) >> 1) & (MEMORY - 1)


def _cells(maze: Maze, places: tuple[Place, ...]) -> list[int]:
    return [int(cell_numbers(maze)[y, x]) for x, y in places]


def blank_position(maze: Maze, rules: Rules, start: Start | None = None) -> Position:
    """It knows its rules and its level, and waits for `step.begin`."""
    tables, start = tables_of(maze), start or first_start(maze, rules)
    position, level = Position(stride=tables.stride), level_of(start.level)
    position.arcade, position.fright_steps = rules.is_arcade, level.fright_steps
    position.wait_steps, position.prize_steps = level.wait_steps, level.prize_steps
    position.prize = position.power[:] = position.prize_cells[:] = tables.cells
    position.power[: len(start.power_pellets)] = _cells(maze, start.power_pellets)
    position.prize_cells[: len(start.prizes)] = _cells(maze, start.prizes)
    position.step_limit, position.measured_steps = rules.limit(maze), measured_steps(maze)
    position.turning, position.pooled_entropy = GHOST_MOVES.index(rules.ghost_moves), rules.pooled_entropy
    position.traps_allowed, position.trap_warning = rules.traps, rules.trap_warning
    return position


def remove_eaten(maze: Maze, position: Position, start: Start) -> None:
    """`step.begin` fills the maze. This takes away what earlier lives ate."""
    if start.eaten:
        position.pellets[_cells(maze, start.eaten)] = 0
        position.eaten = maze.pellet_count - int(position.pellets.sum())
