"""A session, and what the window remembers of it. Importing this loads the compiled game."""

from collections import deque
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from statistics import fmean

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.report import Report
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.learning.worker import WorkerLearner
from adaptivepac.measures.interest import Measures, Parameters
from adaptivepac.play.request import Request, short_name
from adaptivepac.play.scoring import score
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.rules import NO_LIMIT, PUBLISHED, Outcome, Rules
from adaptivepac.storage.library import Library
from adaptivepac.storage.records import Rating
from adaptivepac.storage.replays import Replay
from adaptivepac.storage.stored_game import StoredGame, StoredMaze

_KEPT_GAMES, _KEPT_REPORTS = 500, 8
_MEASURE_EVERY = 8
_TRIAL_STEPS = 24


@dataclass(frozen=True)
class Played:
    ended: datetime
    outcome: Outcome
    score: int
    share_eaten: float
    interest: float
    forecast: float | None
    changes: int


class LiveSession:
    def __init__(self, request: Request, brain: Brain, memory: TeamMemory, frozen: bool = False) -> None:
        self.request, self.first_memory = request, memory
        self.learns = brain.learns and not frozen
        self.brain_label = short_name(brain.name)
        player = load_player(request.player, request.maze) if request.player else None
        # A trial run loads this brain's compiled code now, and not at the first junction of a real game.
        Session(Conditions(request.maze), brain, memory, player=load_player("cb", request.maze)).run(
            _TRIAL_STEPS
        )
        self.worker = WorkerLearner() if self.learns and not request.repeatable else None
        self.session = Session(
            Conditions(
                request.maze,
                rules=PUBLISHED if player else Rules(step_limit=NO_LIMIT),
                challenge=request.challenge,
            ),
            brain,
            memory,
            player=player,
            learner=self.worker or InlineLearner() if self.learns else None,
            seed=request.seed,
            first_game=0 if request.from_first_game else None,
        )
        if self.worker:
            self.worker.start(brain)
        self.games: deque[Played] = deque(maxlen=_KEPT_GAMES)
        self.reports: deque[Report] = deque(maxlen=_KEPT_REPORTS)
        self.changes = [0] * GHOSTS
        self.forecast: float | None = None
        self.measures = self.session.live_measures()
        self._changes_of_game: list[tuple[int, int]] = []
        self._measured_at = 0

    def catch_up(self, step: int) -> list[int]:
        """Takes in what the learner has finished, and returns the ghosts that it changed."""
        changed: list[int] = []
        for report in self.session.poll():
            self.reports.append(report)
            self.forecast = report.forecast.interest if report.forecast else self.forecast
            changed += report.replaced
        for ghost in changed:
            self.changes[ghost] += 1
            self._changes_of_game.append((step, ghost))
        if step - self._measured_at >= _MEASURE_EVERY:
            self.measures, self._measured_at = self._measures_so_far(), step
        return changed

    def _measures_so_far(self) -> Measures:
        """A game under way tells how the ghosts roam, but not yet how it will end."""
        live, finished = self.session.live_measures(), self.session.meter.measures
        if finished is None:
            return live
        parts = finished.challenge, finished.variety, live.coverage
        return replace(finished, coverage=live.coverage, interest=fmean(parts, Parameters.weights))

    def end_game(self) -> Replay:
        session, frame = self.session, self.session.frame
        self.measures = session.live_measures()
        played = Played(
            datetime.now(UTC),
            frame.outcome,
            score(frame),
            frame.eaten / session.maze.pellet_count,
            self.measures.interest,
            self.forecast,
            len(self._changes_of_game),
        )
        self.games.append(played)
        return Replay(
            played=played.ended,
            brain=self.brain_label,
            player=self.request.player and short_name(self.request.player),
            challenge=self.request.challenge,
            score=played.score,
            changes=self._changes_of_game,
            maze=StoredMaze.of(session.maze),
            game=StoredGame.of(session.log),
        )

    def next_game(self) -> None:
        self.session.new_game()
        self._changes_of_game, self._measured_at = [], 0

    def rating(self, rating: int, speed: int) -> Rating:
        """The player's opinion of the game that has just ended, beside its measures."""
        played, frame, maze = self.games[-1], self.session.frame, self.session.maze
        return Rating(
            played=played.ended,
            rating=rating,
            maze=maze.name,
            maze_hash=maze.hash,
            brain=self.brain_label,
            difficulty=self.request.challenge,
            speed=speed,
            outcome="caught" if played.outcome == Outcome.CAUGHT else "cleared",
            steps=frame.step,
            eaten=frame.eaten,
            game_coverage=self.session.game_measures().coverage,
            games=self.measures.games,
            interest=self.measures.interest,
            challenge=self.measures.challenge,
            variety=self.measures.variety,
            coverage=self.measures.coverage,
            forecast=played.forecast,
        )

    def save(self, library: Library, name: str) -> str:
        """Returns the name used."""
        return library.save(name, self.session.memory, self.session.maze, self.session.meter.measures)

    def close(self) -> None:
        if self.worker:
            self.worker.close()
