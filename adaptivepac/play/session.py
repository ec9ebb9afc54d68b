"""One session: games, a player, a brain and its learner. It knows no window and no clock."""

from dataclasses import replace

import numpy as np

from adaptivepac.brains.conditions import BEAT, Conditions
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.report import Report
from adaptivepac.learning.learner import Job, Learner
from adaptivepac.learning.memory import TeamMemory, team_of
from adaptivepac.measures.interest import Measures
from adaptivepac.measures.meter import Meter
from adaptivepac.play import foresight
from adaptivepac.play.commentary import between_games
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import Frame, GameLog, Moves
from adaptivepac.sim.maze import GHOSTS, STAY
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.replay import frame_of
from adaptivepac.sim.rules import Outcome
from adaptivepac.sim.steering import keyboard, steered
from adaptivepac.sim.tables import to_grid

_KEPT_REPORTS = 200


class Session:
    """Without a `player` the moves come through `step`; without a `learner` the ghosts are frozen.

    The first game is ready at once. Games are numbered on from the memory's own count, so a saved
    and loaded memory meets the same games as one that played on. With a `first_game`, memories of any
    age meet the same ones.
    """

    def __init__(
        self,
        conditions: Conditions,
        brain: Brain,
        memory: TeamMemory,
        *,
        player: Actor | None = None,
        learner: Learner | None = None,
        seed: int = 0,
        first_game: int | None = None,
    ) -> None:
        maze = self.maze = conditions.maze
        self.conditions, self.brain, self.seed = conditions, brain, seed
        self.meter = Meter(conditions.parameters)
        self.memory = memory if not memory.logs or memory.logs[-1].maze == maze else replace(memory, logs=())
        """As of the last finished game and the last round; what a save should store."""
        self.last_report: Report | None = None
        self._player, self._learner = player, learner if brain.learns else None
        if self._learner:
            self._learner.forget()
        self._team = team_of(brain, self.memory, conditions)
        self._arena = Arena(maze, player or keyboard(STAY), conditions.rules)
        self._reports: list[Report] = []
        self._reports_of_game: list[Report] = []
        self._moves: list[Moves] = []
        self._outcome, self._steps_under_way = Outcome.PLAYING, 0
        self._next_move: int | None = None
        self._round_due = False
        self._game_offset = 0 if first_game is None else first_game - memory.games
        self._begin()

    @property
    def frame(self) -> Frame:
        return frame_of(self.maze, self._arena.position)

    @property
    def outcome(self) -> Outcome:
        return self._outcome

    @property
    def log(self) -> GameLog:
        """The present game, so far or finished."""
        if len(self._moves) != 1:
            self._moves = [np.concatenate([np.empty((0, 1 + GHOSTS), np.uint8), *self._moves])]
        return GameLog(self.maze, self._moves[0], self.outcome, self.conditions.rules)

    @property
    def learning(self) -> bool:
        """Whether a round is being worked on right now."""
        return self._learner is not None and self._learner.busy

    @property
    def steps_to_next_round(self) -> int:
        return BEAT - (self.memory.steps + self._steps_under_way) % BEAT

    def new_game(self) -> None:
        """An unfinished game still teaches the ghosts, but does not count in the measures."""
        if self._steps_under_way:
            self.memory = self.memory.after_game(self.log)
        self._reports_of_game.clear()
        self._begin()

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
        trial = Arena(self.maze, keyboard(self._chosen(move)), self.conditions.rules)
        trial.position = self._arena.position.copy()
        trial.advance(steered(self._team, ghost_move), 1)
        return frame_of(self.maze, trial.position)

    def step(self, move: int | None = None, ghost_move: int | None = None) -> Frame:
        """`ghost_move` steers ghost 0 wherever it may go that way; elsewhere its brain does."""
        if self.outcome == Outcome.PLAYING:
            self._advance(keyboard(self._chosen(move)), steered(self._team, ghost_move), 1)
        return self.frame

    def run(self, steps: int) -> None:
        """Up to so many steps of this game by the session's own player, at full speed."""
        assert self._player is not None
        if self._next_move is not None and steps > 0:
            self.step()
            steps -= 1
        while steps > 0 and self.outcome == Outcome.PLAYING:
            stretch = min(steps, self.steps_to_next_round)
            self._advance(self._player, self._team, stretch)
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

    def game_measures(self) -> Measures:
        """Of the present game alone. Challenge and variety need several, and are 0."""
        return self.meter.of_game(self._arena.result())

    def live_measures(self) -> Measures:
        """The meter's, counting a game under way as if the player escaped now."""
        under_way = self.outcome == Outcome.PLAYING
        return self.meter.including(self._arena.result()) if under_way else self.meter.including()

    def trails(self) -> np.ndarray:
        """Visits in this game, by [y, x, ghost]."""
        return to_grid(self.maze, self._arena.position.trail)

    def foresight(self) -> foresight.Foresight:
        """Where each ghost is heading and where they expect the player."""
        return foresight.look_ahead(self.conditions, self._arena.position, self._team, self.memory)

    def commentary(self) -> list[str]:
        """Up to two sentences for the pause between games."""
        return between_games(self.memory, self._reports_of_game) if self._learner else []

    def _begin(self) -> None:
        self._arena.begin(derive_seed(self.seed, "games"), self.memory.games + self._game_offset)
        self._moves, self._outcome, self._steps_under_way, self._next_move = [], Outcome.PLAYING, 0, None

    def _chosen(self, move: int | None) -> int:
        if move is not None:
            return move
        return self.next_move() if self._player else STAY

    def _advance(self, player: Actor, team: Actor, steps: int) -> None:
        self._arena.player, self._next_move = player, None
        self._moves.append(self._arena.advance(team, steps))
        self._outcome = Outcome(int(self._arena.position.outcome))
        self._steps_under_way += len(self._moves[-1])
        if self.outcome != Outcome.PLAYING:
            self.memory, self._steps_under_way = self.memory.after_game(self.log), 0
            self.meter.add(self._arena.result())
        if self.steps_to_next_round == BEAT:
            self._round_due = True
            self._exchange()

    def _exchange(self) -> None:
        if self._learner is None:
            return
        self._collect(self._learner)
        if self._round_due and not self._learner.busy:
            self._round_due = False
            under_way = self.log if self._steps_under_way else None
            self._learner.submit(self.brain, Job(self.memory, self.conditions, self.seed, under_way))
            self._collect(self._learner)

    def _collect(self, learner: Learner) -> None:
        if progress := learner.collect():
            self.memory = progress.applied_to(self.memory)
            if progress.report.replaced or self.brain.uses_player_model:
                self._team = team_of(self.brain, self.memory, self.conditions)
            self.last_report = progress.report
            for reports in (self._reports, self._reports_of_game):
                reports.append(progress.report)
                del reports[:-_KEPT_REPORTS]
