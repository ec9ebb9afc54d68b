"""The one rulebook: the window, the benchmark, replays and imagined games all run `step`."""

from typing import Any

import numpy as np

from adaptivepac.sim.arcade import meet_ghosts, pass_time, pick_up, ruled_move, threat
from adaptivepac.sim.chance import NTH, seed_streams
from adaptivepac.sim.context import Context
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import GHOSTS, STAY
from adaptivepac.sim.native.jit import called, inlined, shared
from adaptivepac.sim.policy import Weights, ask
from adaptivepac.sim.position import GHOST_NOTES, Position, memory_slot
from adaptivepac.sim.rules import (
    ABSENT,
    CAUGHT,
    CLEARED,
    FULL_PACE,
    GHOST_MOVES,
    HUNTING,
    PLAYING,
    POWER_PELLETS,
    TIMED_OUT,
    WAITING,
    GhostMoves,
)
from adaptivepac.sim.scalars import boolean, int64
from adaptivepac.sim.sight import hide_player, look_around, show_player
from adaptivepac.sim.tables import OUT_OF_REACH, Tables, distance, neighbour
from adaptivepac.sim.tally import MOST_VISITS, clear_tallies, tally_choice, tally_step, tally_visit
from adaptivepac.sim.trap import follow_trap
from adaptivepac.sim.waves import lay_wave


def _directions(ghost_moves: GhostMoves) -> np.ndarray:
    """A ghost's allowed directions, by exits and heading."""
    exits, heading = np.ogrid[:16, :8]
    if ghost_moves == "stand":
        return np.where(exits + 0 * heading > 0, 15, 0)
    onward = exits & ~(1 << (heading ^ 1)) if ghost_moves == "forward" else exits + 0 * heading
    return np.where(onward > 0, onward, exits)


_ALLOWED = np.array([_directions(ghost_moves) for ghost_moves in GHOST_MOVES], np.uint8)


@inlined
def _nearest_ghost(tables: Tables, position: Position) -> int:
    nearest = OUT_OF_REACH
    for ghost in range(GHOSTS):
        nearest = min(nearest, distance(tables, position.player, position.ghosts[ghost]))
    return nearest


@inlined
def _begin_ghosts(tables: Tables, position: Position) -> None:
    position.ghost_clock = position.undecided = position.blind = 0
    for ghost in range(GHOSTS):
        is_absent, wait = ghost >= position.ghost_count, position.first_waits[ghost]
        position.ghosts[ghost] = int64(tables.cells) if is_absent else int64(tables.ghost_starts[ghost])
        position.modes[ghost] = ABSENT if is_absent else WAITING if wait else HUNTING
        position.past_ghosts[0, ghost], position.waits[ghost] = threat(tables, position, ghost), wait
        position.ghost_headings[ghost] = position.ghost_moves[ghost] = STAY
        position.believed[ghost], position.believed_headings[ghost] = tables.player_start, STAY
        position.doing[ghost] = position.targets[ghost] = position.plans[ghost] = 0
        for note in range(GHOST_NOTES):
            position.ghost_notes[ghost, note] = 0
    for cell in range(int64(tables.stride)):
        for ghost in range(GHOSTS):
            position.trail[cell, ghost] = 0
    position.nearest = _nearest_ghost(tables, position)


@shared
def begin(tables: Tables, position: Position, seed: int, number: int) -> None:
    """Sets up game `number` of the series `seed`, before its first step."""
    seed_streams(position, seed, number)
    position.step, position.eaten, position.outcome, position.hungry = 0, 0, PLAYING, 0
    position.player, position.heading, position.move = tables.player_start, STAY, STAY
    position.trap = position.traps_laid = position.trap_since = position.next_planning = 0
    position.fright = position.prize_left = position.flown_step = position.recent_moves = 0
    position.prize, position.wave = tables.cells, position.first_wave
    for nth in range(POWER_PELLETS):
        position.idled[nth] = 0
    for cell in range(int64(tables.stride)):
        position.pellets[cell] = tables.pellets[cell]
    if position.waves:
        lay_wave(tables, position)
    _begin_ghosts(tables, position)
    clear_tallies(position)


@shared
def place_ghost(tables: Tables, position: Position, ghost: int, cell: int, mode: int) -> None:
    """For setting up a position that did not come about by these rules."""
    position.ghosts[ghost], position.modes[ghost] = cell, mode
    position.past_ghosts[memory_slot(position, position.step), ghost] = threat(tables, position, ghost)


@shared
def allowed(tables: Tables, position: Position, ghost: int) -> int:
    """The set of directions that a ghost may take: any but back, except in a dead end."""
    return int64(
        _ALLOWED[position.turning, tables.exits[position.ghosts[ghost]], position.ghost_headings[ghost]]
    )


@shared
def unshared(tables: Tables, position: Position, ghost: int) -> int:
    """The allowed directions, less those that earlier ghosts on the same cell have just taken.

    A ghost that chooses among these parts from its clone. If none is left, all allowed ones are.
    """
    directions = left = allowed(tables, position, ghost)
    for other in range(ghost):
        if position.ghosts[other] == position.ghosts[ghost]:
            left &= ~(1 << int64(position.ghost_moves[other]))
    return left if left else directions


# What follows takes `arcade` apart from the position, so that a loop can be compiled without those rules.


@inlined
def _judge(tables: Tables, position: Position, arcade: bool) -> None:
    """Under the arcade rules the last pellet wins, even where a ghost stands on it."""
    nearest, is_bare = _nearest_ghost(tables, position), position.eaten == position.level_pellets
    position.nearest = nearest
    if nearest == 0 and (not arcade or (meet_ghosts(position) and not is_bare)):
        position.outcome = CAUGHT
    elif is_bare:
        position.outcome = CLEARED


@inlined
def ghosts_are_due(position: Position) -> bool:
    """Whether the ghosts move in this step: they do whenever step * speed passes a whole number."""
    pace = int64(position.pace)
    return bool(position.outcome == PLAYING and int64(position.step) * pace & (FULL_PACE - 1) < pace)


@inlined
def _move_player(tables: Tables, position: Position, move: int, arcade: bool) -> bool:
    """Whether the ghosts move next. Walking into a wall is standing still."""
    cell = neighbour(tables, position.player, move)
    moved = cell != position.player
    position.move = move if moved else STAY
    position.heading = move if moved else position.heading
    recent = int64(position.recent_moves)
    position.recent_moves = (recent << 3 | move + 1) & 0xFFFFFF if moved else recent
    position.player = cell
    pellet = int64(position.pellets[cell])
    position.pellets[cell] = 0
    position.eaten += pellet
    position.hungry = (int64(position.hungry) + 1) & (pellet - 1)  # 0 after a pellet, with no branch
    position.step += 1
    if arcade:
        pick_up(tables, position, int64(position.eaten) - pellet)
    for ghost in range(GHOSTS):
        position.ghost_moves[ghost] = STAY
    _judge(tables, position, arcade)
    return ghosts_are_due(position)


@inlined
def _take_forced_moves(tables: Tables, position: Position, arcade: bool) -> int:
    """Ghosts with one way to go take it. Returns the set of those with a choice."""
    choosers = 0
    for ghost in range(GHOSTS):
        directions = allowed(tables, position, ghost)
        position.ghost_moves[ghost] = NTH[directions, 0]
        choosers |= int64(directions & (directions - 1) != 0) << ghost
    if arcade:
        for ghost in range(GHOSTS):
            if position.modes[ghost] != HUNTING:
                position.ghost_moves[ghost] = ruled_move(tables, position, ghost)
                choosers &= ~(1 << ghost)
    return choosers


@inlined
def _move_ghosts(tables: Tables, position: Position, arcade: bool) -> None:
    slot, is_measured = memory_slot(position, position.step), position.step <= position.measured_steps
    position.ghost_clock += 1
    for ghost in range(GHOSTS):
        move = position.ghost_moves[ghost]
        cell = neighbour(tables, position.ghosts[ghost], move)
        position.ghosts[ghost] = position.past_ghosts[slot, ghost] = cell
        position.ghost_headings[ghost] = move
        visits = int64(position.trail[cell, ghost])
        position.trail[cell, ghost] = min(visits + 1, MOST_VISITS)
        tally_visit(position, ghost, visits, is_measured)
    _judge(tables, position, arcade)


@inlined
def _end_step(tables: Tables, position: Position, arcade: bool, can_hide: bool) -> None:
    if arcade:
        pass_time(tables, position)
    if position.trap:
        follow_trap(position)
    if can_hide:
        look_around(tables, position)
    tally_step(position)
    if position.step >= position.step_limit and position.outcome == PLAYING:
        position.outcome = TIMED_OUT


@inlined
def step_under(
    tables: Tables,
    position: Position,
    context: Context,
    move: int,
    ghosts: Any,
    weights: Weights,
    has_extras: bool,
) -> None:
    """`step`. With `has_extras` false at compile time, the arcade rules and limited sight cost nothing."""
    arcade, can_hide = has_extras & (position.arcade != 0), has_extras & (position.can_hide != 0)
    if _move_player(tables, position, move, arcade):
        choosers = position.undecided = _take_forced_moves(tables, position, arcade)
        while choosers:
            ghost = int64(NTH[choosers & 15, 0])
            if can_hide:
                hide_player(tables, position, context, ghost)
            choice = ask(ghosts, tables, position, context, weights, ghost)
            if can_hide:
                show_player(position, context)
            decide(tables, position, ghost, choice)
            choosers &= choosers - 1
        _move_ghosts(tables, position, arcade)
    _end_step(tables, position, arcade, can_hide)


@inlined
def step(
    tables: Tables, position: Position, context: Context, move: int, ghosts: Any, weights: Weights
) -> None:
    """The player moves. If the ghosts are due, they then all choose from one snapshot, and move."""
    step_under(tables, position, context, move, ghosts, weights, boolean(True))


@called
def open_step(tables: Tables, position: Position, move: int) -> None:
    """`step` in parts. The player moves; each ghost in `undecided` must then `decide` before `close_step`."""
    if _move_player(tables, position, move, position.arcade != 0):
        position.undecided = _take_forced_moves(tables, position, position.arcade != 0)


@inlined
def next_to_decide(position: Position) -> int:
    return int64(NTH[position.undecided & 15, 0])


@inlined
def decide(tables: Tables, position: Position, ghost: int, move: int) -> None:
    position.ghost_moves[ghost & 3] = move
    position.undecided = int64(position.undecided) & ~(1 << ghost)
    tally_choice(tables, position, ghost & 3, allowed(tables, position, ghost & 3), move)


@called
def close_step(tables: Tables, position: Position) -> None:
    if ghosts_are_due(position):
        _move_ghosts(tables, position, position.arcade != 0)
    _end_step(tables, position, position.arcade != 0, position.can_hide != 0)


@shared
def repeat_player(tables: Tables, position: Position, moves: Moves) -> bool:
    """The first half of a recorded step. If it returns True, `repeat_ghosts` finishes the step."""
    are_due = _move_player(tables, position, int64(moves[position.step, 0]), position.arcade != 0)
    if position.arcade and not are_due:
        pass_time(tables, position)
    return are_due


@shared
def repeat_ghosts(tables: Tables, position: Position, moves: Moves) -> None:
    for ghost in range(GHOSTS):
        position.ghost_moves[ghost] = moves[int64(position.step) - 1, 1 + ghost]
    _move_ghosts(tables, position, position.arcade != 0)
    if position.arcade:
        pass_time(tables, position)


@shared
def repeat_step(tables: Tables, position: Position, moves: Moves) -> None:
    if repeat_player(tables, position, moves):
        repeat_ghosts(tables, position, moves)
