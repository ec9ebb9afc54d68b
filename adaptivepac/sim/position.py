"""One game's whole state, as a numpy record that holds its own random streams."""

from typing import Any

import numpy as np

from adaptivepac.sim.maze import GHOSTS, Maze
from adaptivepac.sim.rules import GHOST_MOVES, GhostMoves, Rules, measured_steps
from adaptivepac.sim.tables import MAX_CELLS

Position = Any

MEMORY = 8  # ghost moves that a late-seeing player can look back
MAX_ROOM = 32

POSITION = np.dtype(
    (
        np.record,
        np.dtype(
            [
                ("player_random", "u8"),
                ("ghost_random", "u8"),
                ("step", "u4"),
                ("step_limit", "u4"),
                ("measured_steps", "u4"),
                ("eaten", "u4"),
                ("ghost_clock", "u4"),  # the ghosts' count of their own moves; for `personalities` alone
                ("visit_entropy", "f4", GHOSTS),  # running sums of v log v
                ("player", "u2"),
                ("ghosts", "u2", GHOSTS),
                ("past_ghosts", "u2", (MEMORY, GHOSTS)),
                ("heading", "u1"),  # the player's last real move; STAY before the first
                ("move", "u1"),  # the player's last move, STAY included
                ("ghost_headings", "u1", GHOSTS),
                ("ghost_moves", "u1", GHOSTS),  # in the last step
                ("outcome", "u1"),
                ("pooled_entropy", "u1"),
                ("allowed", "u1", (16, 8)),  # a ghost's directions, by exits and heading
                ("pellets", "u1", MAX_CELLS),
                ("trail", "u2", (MAX_CELLS, GHOSTS)),  # each ghost's visits to each cell
                # Scratch space for senses, so that the inner loop allocates nothing.
                ("scores", "f4", 8),
                ("queue", "u2", 2 * MAX_ROOM),
                ("stamp", "u4"),
                ("seen", "u4", MAX_CELLS),
            ],
            align=True,
        ),
    )
)


def _allowed(ghost_moves: GhostMoves) -> np.ndarray:
    exits, heading = np.ogrid[:16, :8]
    if ghost_moves == "stand":
        return np.full((16, 8), 15)
    onward = exits & ~(1 << (heading ^ 1)) if ghost_moves == "forward" else exits + 0 * heading
    return np.where(onward > 0, onward, exits)


_ALLOWED = {ghost_moves: _allowed(ghost_moves) for ghost_moves in GHOST_MOVES}


def blank_position(maze: Maze, rules: Rules) -> Position:
    """A record that knows its rules and waits for `rules.begin`."""
    position = np.zeros(1, POSITION)[0]
    position["step_limit"], position["measured_steps"] = rules.limit(maze), measured_steps(maze)
    position["allowed"], position["pooled_entropy"] = _ALLOWED[rules.ghost_moves], rules.pooled_entropy
    return position


def copy_position(position: Position) -> Position:
    copies = np.empty(1, POSITION)
    copies.view(np.uint8)[:] = np.frombuffer(position.data, np.uint8)
    return copies[0]
