"""One session: games, a player, a brain and its learner. It knows no window and no clock."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from adaptivepac.brains.conditions import BEAT, Conditions
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.report import Report
from adaptivepac.learning.learner import Job, Learner
from adaptivepac.learning.memory import TeamMemory, team_of
from adaptivepac.measures.interest import Measures
from adaptivepac.measures.meter import Meter
from adaptivepac.play import foresight
from adaptivepac.play.guesses import Guesser
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.levels import Start
from adaptivepac.sim.log import Frame, GameLog, IntentChange, Moves, Results, Trap
from adaptivepac.sim.maze import GHOSTS, STAY, Maze
from adaptivepac.sim.native.block import copy_into
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import frame_of, restore_intent
from adaptivepac.sim.rules import Outcome
from adaptivepac.sim.steering import keyboard, steered
from adaptivepac.sim.tables import to_grid
from adaptivepac.support.blame import watching

_KEPT_REPORTS = 200

PlayerFor = Callable[[Maze], Actor]
"""Makes the player anew for each maze, which a plug-in and a model of a person need."""


def without_routes(memory: TeamMemory, maze: Maze) -> TeamMemory:
    """The same ghosts, with no recall of the player's routes on one maze."""
    model = PlayerModel.from_arrays(memory.player_model).forgetting(maze)
    return replace(memory, player_model={**memory.player_model, **model.to_arrays()})


class _Trial(NamedTuple):
    """A step that has been played on a copy of the position."""

    position: Position
    moves: Moves
    traps: tuple[Trap, ...]
    frame: Frame


class Session:
    """Without a `player` the moves come through `step`; without a `learner` the ghosts are frozen.

    With `guessing`, and under the arcade rules, the model guesses each turn. The learner then goes on
    refitting the model, also for ghosts that are `frozen` or cannot learn.

    The first game is ready at once. Games are numbered on from the memory's own count, so a saved
    and loaded memory meets the same games as one that played on. With a `first_game`, memories of any
    age meet the same ones.
    """

    outcome: Outcome
    _moves: list[Moves]
    _intents: list[IntentChange]
    _traps: tuple[Trap, ...]
    _next_move: int | None
    _frame: Frame | None

    def __init__(
        self,
        conditions: Conditions,
        brain: Brain,
        memory: TeamMemory,
        *,
        player: Actor | PlayerFor | None = None,
        learner: Learner | None = None,
        seed: int = 0,
        first_game: int | None = None,
        guessing: bool = False,
        frozen: bool = False,
        meter: Meter | None = None,
    ) -> None:
        self.brain, self.seed = brain, seed
        self.meter = meter or Meter(conditions.parameters)
        self._first_memory = self.memory = memory
        """The memory as of the last finished game and the last round, which is what a save stores."""
        self.last_guess: Guess | None = None
        """The model's guess at the last step's move, if that was a turn at a junction."""
        self.guesser = Guesser() if guessing or conditions.rules.arcade else None
        self._teaches = learner is not None and brain.learns and not frozen
        self._player_choice, self._learner = player, learner if self._teaches or self.guesser else None
        if self._learner:
            self._learner.forget()
        self._routes_hidden = False
        self._trials: dict[tuple[int, int | None], _Trial] = {}
        self._set_up(conditions, None)
        self._reports: list[Report] = []
        self._round_due = False
        self._game_offset = 0 if first_game is None else first_game - memory.games
        self._begin()

    @property
    def frame(self) -> Frame:
        self._frame = self._frame or frame_of(self.maze, self._arena.position)
        return self._frame

    @property
    def position(self) -> Position:
        """The game as compiled code sees it, for reading only. It holds until the next step."""
        return self._arena.position

    @property
    def log(self) -> GameLog:
        """The present game, so far or finished."""
        if len(self._moves) != 1:
            self._moves = [np.concatenate([np.empty((0, 1 + GHOSTS), np.uint8), *self._moves])]
        rules, start = self.conditions.rules, self._arena.start
        return GameLog(
            self.maze, self._moves[0], self.outcome, rules, start, tuple(self._intents), self._traps
        )

    @property
    def learning(self) -> bool:
        """Whether a round is being worked on right now."""
        return self._teaches and self._learner is not None and self._learner.busy

    @property
    def steps_to_next_round(self) -> int:
        return BEAT - (self.memory.steps + self._steps_under_way) % BEAT

    def new_game(self, conditions: Conditions | None = None, start: Start | None = None) -> None:
        """Begins a game on the last one's terms, or else on these `conditions` and from this `start`.

        An unfinished game still teaches the ghosts, but does not count in the measures.
        """
        if self._steps_under_way:
            self.memory = self._remembering(self.log)
        if conditions:
            self._set_up(conditions, start)
        self._begin()

    def take_up(self, log: GameLog) -> None:
        """Brings a new game to where one with its start left off. An ended one is not learned again."""
        self._moves, self._intents = [self._arena.repeat(log.moves, log.traps)], list(log.intents)
        self._traps = log.traps
        for change in log.intents:
            restore_intent(self.maze, self._arena.position, change)
        self._arena.position.outcome = self.outcome = log.outcome
        self._steps_under_way = log.steps if log.outcome == Outcome.PLAYING else 0
        self._forget_next_step()

    def hide_routes(self, hidden: bool) -> None:
        """While the player's routes on this maze are hidden, the ghosts play as if they knew none."""
        if hidden != self._routes_hidden:
            self._routes_hidden = hidden
            self._field_team()

    def next_move(self) -> int:
        """What the session's own player will do in the next step."""
        if self._next_move is None:
            assert self._player is not None
            arena = self._arena
            self._next_move = self._player.choose(
                arena.tables, arena.position, arena.context, self._player.weights[0], 0
            )
        return self._next_move

    def peek(self, move: int | None = None, ghost_move: int | None = None) -> Frame:
        """The frame that `step` would give, unless a `poll` brings new ghosts in between."""
        return self._trial(self._chosen(move), ghost_move).frame

    def step(self, move: int | None = None, ghost_move: int | None = None) -> Frame:
        """`ghost_move` steers ghost 0 wherever it may go that way; elsewhere its brain does."""
        if self.outcome == Outcome.PLAYING:
            trial = self._trial(self._chosen(move), ghost_move)
            self._note_intents(self.frame, trial.frame)
            self._accept(trial.position, trial.moves, trial.traps)
            self._frame = trial.frame
        return self.frame

    def run(self, steps: int) -> None:
        """Plays up to so many steps of this game by the session's own player, at full speed."""
        assert self._player is not None
        if self._next_move is not None and steps > 0:
            self.step()
            steps -= 1
        while steps > 0 and self.outcome == Outcome.PLAYING:
            stretch = min(steps, self.steps_to_next_round)
            self._accept(*self._played_on(self._player, self._team, stretch))
            steps -= stretch

    def play_game(self) -> GameLog:
        """Plays this game to its end, or the next one if it is over."""
        if self.outcome != Outcome.PLAYING:
            self.new_game()
        self.run(self.conditions.rules.limit(self.maze))
        return self.log

    def poll(self) -> list[Report]:
        """Takes in any finished round, and returns the reports since the last call."""
        self._exchange()
        reports, self._reports = self._reports, []
        return reports

    def result(self) -> Results:
        """The present game's row."""
        return self._arena.result()

    def game_measures(self) -> Measures:
        """The measures of the present game alone. Challenge and variety need several, and are 0."""
        return self.meter.of_game(self.result())

    def live_measures(self) -> Measures:
        """The meter's, counting a game under way as if the player escaped now."""
        under_way = self.outcome == Outcome.PLAYING
        return self.meter.including(self.result()) if under_way else self.meter.including()

    def trails(self) -> np.ndarray:
        """Visits in this game, by [y, x, ghost]."""
        return to_grid(self.maze, self._arena.position.trail)

    def foresight(self) -> foresight.Foresight:
        """Where each ghost is heading and where they expect the player."""
        return foresight.look_ahead(self.conditions, self._arena.position, self._team, self.memory)

    def _set_up(self, conditions: Conditions, start: Start | None) -> None:
        self.conditions, self.maze = conditions, conditions.maze
        if self.memory.logs and self.memory.logs[-1].maze != self.maze:
            self.memory = replace(self.memory, logs=())
        choice = self._player_choice
        self._player = choice(self.maze) if callable(choice) else choice
        self._arena = Arena(self.maze, self._player or keyboard(STAY), conditions.rules, start)
        self._spare: Position | None = None  # making a position costs more than a step
        self._field_team()
        if self.guesser:
            self.guesser.adopt(self.memory, self.conditions)

    def _field_team(self) -> None:
        """Frozen ghosts keep the model of the player that they came with."""
        memory = self.memory if self._teaches else self._first_memory
        if self._routes_hidden:
            memory = without_routes(memory, self.maze)
        self._team = team_of(self.brain, memory, self.conditions)
        self._trials.clear()

    def _begin(self) -> None:
        self._arena.begin(derive_seed(self.seed, "games"), self.memory.games + self._game_offset)
        self._moves, self._intents, self._traps = [], [], ()
        self.outcome, self._steps_under_way, self.last_guess = Outcome.PLAYING, 0, None
        self._forget_next_step()
        if self.guesser:
            self.guesser.new_game()

    def _forget_next_step(self) -> None:
        self._next_move = self._frame = None
        self._trials.clear()

    def _chosen(self, move: int | None) -> int:
        if move is not None:
            return move
        return self.next_move() if self._player else STAY

    def _trial(self, move: int, ghost_move: int | None) -> _Trial:
        """Kept until the step is taken, so that the ghosts search once however often the screen peeks."""
        if (move, ghost_move) not in self._trials:
            position, moves, traps = self._played_on(keyboard(move), steered(self._team, ghost_move), 1)
            self._trials[move, ghost_move] = _Trial(position, moves, traps, frame_of(self.maze, position))
        return self._trials[move, ghost_move]

    def _played_on(self, player: Actor, team: Actor, steps: int) -> tuple[Position, Moves, tuple[Trap, ...]]:
        """Plays on a copy. The game itself stays as it is until `_accept`."""
        arena, present = self._arena, self._arena.position
        arena.player, arena.position, self._spare = player, self._spare or present.copy(), None
        copy_into(arena.position, present)
        try:
            with watching(self.brain):
                return arena.position, arena.advance(team, steps), arena.new_traps
        finally:
            arena.position = present

    def _note_intents(self, before: Frame, after: Frame) -> None:
        for ghost, (old, new) in enumerate(zip(before.intents, after.intents, strict=True)):
            if new != old:
                self._intents.append(IntentChange(after.step, ghost, *new))

    def _accept(self, position: Position, moves: Moves, traps: tuple[Trap, ...]) -> None:
        if self.guesser:
            guesses = self.guesser.watch(self._arena.position, moves)
            self.last_guess = guesses[-1] if guesses and guesses[-1].step == position.step - 1 else None
        self._spare, self._arena.position = self._arena.position, position
        self.outcome = Outcome(position.outcome)
        self._forget_next_step()
        self._moves.append(moves)
        self._traps += traps
        self._steps_under_way += len(moves)
        if self.outcome != Outcome.PLAYING:
            log = self.log
            self.memory, self._steps_under_way = self._remembering(log), 0
            self.meter.add(self.result(), log)
        if self.steps_to_next_round == BEAT:
            self._round_due = True
            self._exchange()

    def _remembering(self, log: GameLog) -> TeamMemory:
        """Only games against ghosts that learn count towards the player's rank."""
        return self.memory.after_game(log, self.conditions.rank if self._teaches else None)

    def _exchange(self) -> None:
        if self._learner is None:
            return
        self._collect(self._learner)
        if self._round_due and not self._learner.busy and (self._steps_under_way or self.memory.logs):
            self._round_due = False
            under_way = self.log if self._steps_under_way else None
            job = Job(self.memory, self.conditions, self.seed, under_way, bool(self.guesser), self._teaches)
            self._learner.submit(self.brain, job)
            self._collect(self._learner)

    def _collect(self, learner: Learner) -> None:
        if result := learner.collect():
            self.memory = result.applied_to(self.memory)
            if self.guesser:
                self.guesser.adopt(self.memory, self.conditions)
            if not result.taught:
                return
            self._field_team()
            self._reports.append(result.report)
            del self._reports[:-_KEPT_REPORTS]
