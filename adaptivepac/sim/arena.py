"""Plays games: many at once for their results, or one a few steps at a time."""

from functools import partial
from typing import Any

import numpy as np

from adaptivepac.sim.chance import NTH
from adaptivepac.sim.context import Context
from adaptivepac.sim.levels import Start, first_start
from adaptivepac.sim.log import RESULT, GameLog, Moves, Results, Trap
from adaptivepac.sim.maze import GHOSTS, STAY, Maze
from adaptivepac.sim.native.callback import Callback
from adaptivepac.sim.native.jit import compiled, inlined
from adaptivepac.sim.policy import Actor, Choose, Weights, ask
from adaptivepac.sim.position import Position, blank_position, remove_eaten
from adaptivepac.sim.rules import PLAYING, PUBLISHED, Outcome, Rules
from adaptivepac.sim.scalars import boolean, int64
from adaptivepac.sim.sight import hide_player, show_player
from adaptivepac.sim.step import (
    allowed,
    begin,
    close_step,
    decide,
    next_to_decide,
    open_step,
    step,
    step_under,
)
from adaptivepac.sim.tables import Tables, tables_of
from adaptivepac.sim.tally import write_result
from adaptivepac.sim.trap_log import restore_trap, trap_of
from adaptivepac.support.errors import PluginError

Cast = tuple[Tables, Position, Context, int, Weights, int, Weights]

_NO_MOVES = np.empty((0, 1 + GHOSTS), np.uint8)
_NO_WEIGHTS = np.zeros((GHOSTS, 1), np.float32)
_IN_PYTHON = 0  # in place of a policy's address
_PLAYER, _NOBODY = GHOSTS, GHOSTS + 1  # who is asked, beside the ghosts
_NO_ANSWER = -1


@inlined
def _note(position: Position, moves: Moves, row: int) -> None:
    if row < len(moves):
        moves[row, 0] = position.move
        for ghost in range(GHOSTS):
            moves[row, 1 + ghost] = position.ghost_moves[ghost]


@inlined
def play_on(
    tables: Tables,
    position: Position,
    context: Context,
    player: Any,
    traits: Weights,
    ghosts: Any,
    weights: Weights,
    most: int,
    moves: Moves,
) -> int:
    """Up to `most` more steps of a game, noted in `moves` while it has room. Returns how many."""
    taken = 0
    while taken < most and position.outcome == PLAYING:
        step(tables, position, context, ask(player, tables, position, context, traits, 0), ghosts, weights)
        _note(position, moves, taken)
        taken += 1
    return taken


@compiled
def _play_until_trap(
    tables: Tables,
    position: Position,
    context: Context,
    player: Any,
    traits: Weights,
    ghosts: Any,
    weights: Weights,
    most: int,
    moves: Moves,
) -> int:
    """`play_on`, but it stops after a step in which a trap was laid, so that the trap can be logged."""
    taken, laid = 0, position.traps_laid
    while taken < most and position.outcome == PLAYING and position.traps_laid == laid:
        taken += play_on(tables, position, context, player, traits, ghosts, weights, 1, moves[taken:])
    return taken


@compiled
def _play(
    tables: Tables,
    position: Position,
    context: Context,
    player: Any,
    traits: Weights,
    ghosts: Any,
    weights: Weights,
    seed: int,
    first: int,
    results: Results,
) -> None:
    has_extras = position.arcade | position.can_hide
    for row in range(len(results)):
        begin(tables, position, seed, first + row)
        while position.outcome == PLAYING:
            move = ask(player, tables, position, context, traits, 0)
            # Compiled apart, the published rules lose no speed to the arcade's.
            if has_extras:
                step(tables, position, context, move, ghosts, weights)
            else:
                step_under(tables, position, context, move, ghosts, weights, boolean(False))
        write_result(tables, position, results, row)


@compiled
def _play_until_asked(
    tables: Tables,
    position: Position,
    context: Context,
    player: int,
    traits: Weights,
    ghosts: int,
    weights: Weights,
    first_step: int,
    last_step: int,
    moves: Moves,
    answer: int,
) -> int:
    """`play_on` up to the next decision that Python must make. Returns whose it is."""
    while position.undecided or (position.step < last_step and position.outcome == PLAYING):
        who = next_to_decide(position) if position.undecided else _PLAYER
        if answer == _NO_ANSWER:
            if who != _PLAYER:
                hide_player(tables, position, context, who)
            if (player if who == _PLAYER else ghosts) == _IN_PYTHON:
                return who
            if who == _PLAYER:
                answer = ask(player, tables, position, context, traits, 0)
            else:
                answer = ask(ghosts, tables, position, context, weights, who)
        if who == _PLAYER:
            open_step(tables, position, answer)
        else:
            show_player(position, context)
            decide(tables, position, who, answer)
        answer = _NO_ANSWER
        if not position.undecided:
            close_step(tables, position)
            _note(position, moves, int64(position.step) - first_step - 1)
            if position.trap and position.trap_step == position.step:
                break
    return _NOBODY


class Arena:
    """A maze, its rules and a player, against whom any ghosts can be tried."""

    def __init__(
        self, maze: Maze, player: Actor, rules: Rules = PUBLISHED, start: Start | None = None
    ) -> None:
        self.maze, self.player, self.rules = maze, player, rules
        self.tables = tables_of(maze)
        self.start = start or first_start(maze, rules)
        self.position = blank_position(maze, rules, self.start)
        self._model: Actor | None = None
        self._callbacks: list[Callback] = []
        self.context = Context(self.position)
        self.new_traps: tuple[Trap, ...] = ()
        """The traps that were laid during the last `advance`."""

    def play(self, ghosts: Actor, games: int, seed: int, first: int = 0) -> Results:
        """Games `first` onwards of the series `seed`; a game is the same in any batch."""
        results = np.zeros(games, RESULT)
        if self.player.address and ghosts.address and not self.start.eaten:
            _play(*self.cast(ghosts), seed, first, results)
            self.check_model()
            return results
        for row in range(games):
            self.begin(seed, first + row)
            while self.position.outcome == PLAYING:
                self._play_on(ghosts, self.position.step_limit, _NO_MOVES)
                self.check_model()
            write_result(self.tables, self.position, results, row)
        return results

    def record(self, ghosts: Actor, seed: int, number: int = 0) -> GameLog:
        """One whole game, move by move."""
        self.begin(seed, number)
        moves = self.advance(ghosts, self.rules.limit(self.maze))
        outcome = Outcome(self.position.outcome)
        return GameLog(self.maze, moves.copy(), outcome, self.rules, self.start, traps=self.new_traps)

    def begin(self, seed: int, number: int = 0) -> None:
        begin(self.tables, self.position, seed, number)
        remove_eaten(self.maze, self.position, self.start)

    def repeat(self, moves: Moves, traps: tuple[Trap, ...] = ()) -> Moves:
        """Plays recorded moves in the game that was begun, as far as the rules let them be made.

        Returns the moves that were made, which differ from a record that breaks the rules.
        """

        def player(_tables: Tables, position: Position, *_: Any) -> int:
            return int(moves[position.step, 0])

        def ghosts(tables: Tables, position: Position, _context: Context, _row: Weights, ghost: int) -> int:
            move, directions = int(moves[position.step - 1, 1 + ghost]), allowed(tables, position, ghost)
            return move if directions >> move & 1 else int(NTH[directions, 0])

        own_player, self.player = self.player, Actor(player, _NO_WEIGHTS)
        team, made = Actor(ghosts, _NO_WEIGHTS), []
        for trap in traps:
            made.append(self.advance(team, trap.step - self.position.step))
            restore_trap(self.maze, self.position, trap)
        made.append(self.advance(team, len(moves) - self.position.step))
        self.player = own_player
        return np.concatenate(made)

    def advance(self, ghosts: Actor, steps: int) -> Moves:
        """Plays up to `steps` more steps of the game that was begun."""
        moves, taken, position = np.empty((steps, 1 + GHOSTS), np.uint8), 0, self.position
        self.new_traps = ()
        while taken < steps and position.outcome == PLAYING:
            laid = position.traps_laid
            taken += self._play_on(ghosts, steps - taken, moves[taken:])
            self.check_model()
            if position.traps_laid != laid:
                self.new_traps += (trap_of(self.maze, position),)
        return moves[:taken]

    def result(self) -> Results:
        """One row, for the game that was begun."""
        results = np.zeros(1, RESULT)
        write_result(self.tables, self.position, results, 0)
        return results

    def cast(self, ghosts: Actor) -> Cast:
        """The first arguments of `play_on`, for a compiled loop of one's own."""
        if ghosts.model is not self._model:
            self._set_model(ghosts.model)
        player = self.player
        actors = player.address or _IN_PYTHON, player.weights, ghosts.address or _IN_PYTHON, ghosts.weights
        return self.tables, self.position, self.context, *actors

    def check_model(self) -> None:
        """Raises what a plain-Python model of the player raised while compiled code was asking it."""
        for callback in self._callbacks:
            callback.raise_failure()

    def _set_model(self, model: Actor | None) -> None:
        self._model, self._callbacks = model, []
        self.context = Context(self.position, model.weights if model else None)
        if model:
            self.context.model = model.address or self._called_back(model.choose)
            self.context.plain_model = self._called_back(model.plain) if model.plain else 0

    def _called_back(self, choose: Choose) -> int:
        """An address at which compiled code can ask a plain-Python model."""
        tables, context = self.tables, self.context
        positions = {position.address: position for position in (self.position, context.future)}

        def answer(address: int) -> int:
            move = choose(tables, positions[address], context, context.model_traits[0], 0)
            if move not in range(STAY + 1):
                raise PluginError(f"The model of the player returned {move!r}, which is not a move.")
            return int(move)

        self._callbacks.append(Callback(answer, STAY))
        return self._callbacks[-1].address

    def _play_on(self, ghosts: Actor, most: int, moves: Moves) -> int:
        """Plays until a trap is laid, and at the most so many steps. Returns how many."""
        cast = self.cast(ghosts)
        if self.player.address and ghosts.address:
            return _play_until_trap(*cast, most, moves)
        tables, position, context = cast[:3]
        first_step: int = position.step
        resume, answer = partial(_play_until_asked, *cast, first_step, first_step + most, moves), _NO_ANSWER
        rows = np.broadcast_to(ghosts.weights, ghosts.weights.shape)  # a view that cannot be written to
        choose, traits, weights = self.player.choose, self.player.weights[0], list(rows)
        while (who := resume(answer)) != _NOBODY:
            if who == _PLAYER:
                answer = choose(tables, position, context, traits, 0)
            else:
                answer = ghosts.choose(tables, position, context, weights[who], who)
        return int(position.step) - first_step
