"""What changes in a game. It is as large as its maze and no larger, so a search can copy it freely."""

from adaptivepac.sim.block import Block, field
from adaptivepac.sim.maze import GHOSTS, Maze
from adaptivepac.sim.rules import GHOST_MOVES, Rules, measured_steps
from adaptivepac.sim.tables import tables_of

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

    outcome = field("u1")
    step = field("u4")
    eaten = field("u4")
    hungry = field("u4")  # steps since the last pellet
    player = field("u2")
    heading = field("u1")  # the player's last real move; STAY before the first
    move = field("u1")  # the player's last move, STAY included
    pellets = field("u1", "stride")

    ghosts = field("u2", GHOSTS)
    past_ghosts = field("u2", MEMORY, GHOSTS)
    ghost_headings = field("u1", GHOSTS)
    ghost_moves = field("u1", GHOSTS)  # in the last step
    undecided = field("u1")  # within a step, the set of ghosts that have yet to choose
    ghost_clock = field("u4")  # the ghosts' count of their own moves, for teams that do not learn
    trail = field("u2", "stride", GHOSTS)  # each ghost's visits to each cell

    # What each ghost means to do, and at which cell. Its brain may write these, for the screen.
    doing = field("u1", GHOSTS)
    targets = field("u2", GHOSTS)

    # Tallies for the measures.
    visit_entropy = field("f4", GHOSTS)  # running sums of v log v
    pressed_steps = field("u4")
    close_choices = field("u4")
    retreats = field("u4")


def blank_position(maze: Maze, rules: Rules) -> Position:
    """It knows its rules, and waits for `step.begin`."""
    position = Position(stride=tables_of(maze).stride)
    position.step_limit, position.measured_steps = rules.limit(maze), measured_steps(maze)
    position.turning, position.pooled_entropy = GHOST_MOVES.index(rules.ghost_moves), rules.pooled_entropy
    return position
