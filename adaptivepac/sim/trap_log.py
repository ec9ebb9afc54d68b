"""Turns the trap in a position into plain data, and back."""

from adaptivepac.sim.log import Trap, TrapState, TrapStatus
from adaptivepac.sim.maze import GHOSTS, Maze
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import cell_numbers, places_of
from adaptivepac.sim.trap import lay_trap


def trap_of(maze: Maze, position: Position) -> Trap:
    """The latest trap of a position that has had one."""
    places = places_of(maze)
    route = tuple(places[cell] for cell in position.trap_route[: position.trap_length].tolist())
    ghosts = tuple(ghost for ghost in range(GHOSTS) if position.trap_ghosts >> ghost & 1)
    return Trap(position.trap_step, route, ghosts)


def trap_status(maze: Maze, position: Position) -> TrapStatus | None:
    if not position.trap:
        return None
    state = TrapState(position.trap)
    return TrapStatus(trap_of(maze, position), state, position.trap_since, position.trap_reached)


def restore_trap(maze: Maze, position: Position, trap: Trap) -> None:
    """Lays a logged trap again, in a position that has just taken the trap's step."""
    position.trap_route[: len(trap.route)] = [cell_numbers(maze)[y, x] for x, y in trap.route]
    lay_trap(position, len(trap.route), sum(1 << ghost for ghost in set(trap.ghosts)))
