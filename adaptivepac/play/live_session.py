"""A session or a run, and what the window remembers of it. Importing this loads the compiled game."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.report import Report
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.learning.worker import WorkerLearner
from adaptivepac.measures.meter import Meter
from adaptivepac.play.commentary import between_games
from adaptivepac.play.request import Request, short_name
from adaptivepac.play.run import Run, starting_rank
from adaptivepac.play.scoring import score
from adaptivepac.play.session import Session
from adaptivepac.play.stand_in import open_player, player_label
from adaptivepac.players.model.guess import RECENT, Guess
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.rules import NO_LIMIT, Outcome, rules_named
from adaptivepac.storage.formats.ratings import Rating
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.library import Library

_KEPT_GAMES, _KEPT_REPORTS = 500, 8


@dataclass(frozen=True)
class Played:
    """A finished game. In a run that is one life on one level, and `score` is the run's so far."""

    ended: datetime
    outcome: Outcome
    score: int
    share_eaten: float
    interest: float
    forecast: float | None
    changes: int


class LiveSession:
    """`known_rank` is the player's rank from earlier days, and `resumed` a run to go on with."""

    def __init__(
        self,
        request: Request,
        brain: Brain,
        memory: TeamMemory,
        frozen: bool = False,
        *,
        meter: Meter | None = None,
        known_rank: float | None = None,
        resumed: Replay | None = None,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.request, self.first_memory, self._known_rank = request, memory, known_rank
        self.learns = brain.learns and not frozen
        self.brain_label, self.roles = short_name(brain.name), brain.ghost_roles
        self.player_label = player_label(request.player) if request.player else None
        self.player_name = (self.player_label or "").rpartition(":")[2]
        """The scripted player's, which for a plug-in is its class."""
        rules = rules_named(request.rules)
        # Ghosts that never learn have a worker too: it refits the model that guesses the player's turns.
        self.worker = None if request.repeatable else WorkerLearner(notify=notify)
        self.session = Session(
            Conditions(
                request.maze,
                rules=rules if request.player else replace(rules, step_limit=NO_LIMIT),
                challenge=request.challenge,
            ),
            brain,
            memory,
            player=partial(open_player, request.player) if request.player else None,
            learner=self.worker or InlineLearner(),
            seed=request.seed,
            first_game=0 if request.from_first_game else None,
            guessing=True,
            frozen=frozen,
            meter=meter,
        )
        self.games: deque[Played] = deque(maxlen=_KEPT_GAMES)
        self.reports: deque[Report] = deque(maxlen=_KEPT_REPORTS)
        self.changes = [0] * GHOSTS
        self.forecast: float | None = None
        self.remark = " ".join(between_games(memory, ())) if self.learns else ""
        """What the ghosts had found out about the player when the last game ended, today or earlier."""
        self._earlier_guesses: list[Guess] = []
        self._changes_in_game = 0
        self._begin()
        if resumed:
            self._take_up(resumed)
        elif rules.is_arcade:
            self._start_run()
        if self.worker and self.learns:
            self.worker.start(brain)

    def _begin(self) -> None:
        """Forgets what belongs to one replay: a Classic game, or a whole run."""
        self.run: Run | None = None
        self._replay_changes: list[tuple[int, int]] = []
        self._replay_guesses: list[list[Guess]] = []
        self._guesses_before_resuming: list[Guess] = []

    def _start_run(self) -> None:
        session, request = self.session, self.request
        rank = starting_rank(session.brain, session.memory, request.challenge, self._known_rank)
        self.run = Run(session, [request.maze] if request.stay_on_maze else None, rank)

    def _take_up(self, replay: Replay) -> None:
        assert replay.run_log
        self.run = Run.resumed(self.session, replay.run_log)
        guesses = [replay.guesses_of(game) for game in range(len(self.run.log.games))]
        *self._replay_guesses, self._guesses_before_resuming = guesses
        self._earlier_guesses = [guess for game in self._replay_guesses for guess in game][-RECENT:]
        self._replay_changes = list(replay.changes)

    @property
    def over(self) -> bool:
        """Whether the Classic game has ended, or the whole run."""
        return self.run.over if self.run else self.session.outcome != Outcome.PLAYING

    @property
    def steps(self) -> int:
        return self.run.standing.steps if self.run else self.session.frame.step

    @property
    def score(self) -> int:
        return self.run.standing.score if self.run else score(self.session.frame)

    @property
    def guesses(self) -> list[Guess]:
        """Of this game."""
        assert self.session.guesser
        return [*self._guesses_before_resuming, *self.session.guesser.of_game]

    @property
    def latest_guesses(self) -> list[Guess]:
        return [*self._earlier_guesses, *self.guesses][-RECENT:]

    def rush(self, steps: int) -> None:
        """Up to so many steps of this game by the scripted player, unseen."""
        if self.run is None:
            self.session.run(steps)
            return
        for _ in range(steps):
            if self.run.step().outcome != Outcome.PLAYING:
                return

    def catch_up(self) -> list[int]:
        """Takes in what the learner has finished, and returns the ghosts that it changed."""
        changed: list[int] = []
        for report in self.session.poll():
            self.reports.append(report)
            self.forecast = report.forecast.interest if report.forecast else self.forecast
            # Ghosts with roles all shift a little in every round, which is no news.
            changed += () if self.roles else report.replaced
        for ghost in changed:
            self.changes[ghost] += 1
            self._changes_in_game += 1
            self._replay_changes.append((self.steps, ghost))
        return changed

    def end_game(self) -> None:
        """Call it once for each game that has been played to its end."""
        session, frame = self.session, self.session.frame
        share_eaten, interest = frame.eaten / session.maze.pellet_count, session.meter.reading.middle
        figures = self.score, share_eaten, interest, self.forecast, self._changes_in_game
        self.games.append(Played(datetime.now(UTC), frame.outcome, *figures))
        self.remark = " ".join(session.commentary()) if self.learns else ""

    def replay(self) -> Replay:
        """Of this Classic game or this run, as far as it has got."""
        return Replay.of(
            self.run.log if self.run else self.session.log,
            played=self.games[-1].ended if self.over and self.games else datetime.now(UTC),
            brain=self.brain_label,
            player=self.player_label,
            challenge=self.request.challenge_name,
            score=self.score,
            roles=self.roles,
            changes=self._replay_changes,
            guesses=[*self._replay_guesses, self.guesses],
        )

    def next_game(self) -> None:
        """The next life or level of a run that goes on; otherwise a new game, or a new run."""
        self._earlier_guesses, self._changes_in_game = self.latest_guesses, 0
        if self.run and not self.run.over:
            self._replay_guesses.append(self.guesses)
            self._guesses_before_resuming = []
            self.run.next_game()
            return
        was_run = self.run is not None
        self._begin()
        if was_run:
            self._start_run()
        else:
            self.session.new_game()

    def rating(self, rating: int, speed: int) -> Rating:
        """The player's opinion of the game that has just ended, beside its measures."""
        session, played = self.session, self.games[-1]
        measures, rules = session.live_measures(), session.conditions.rules
        return Rating(
            played=played.ended,
            rating=rating,
            maze=session.maze.name,
            maze_hash=session.maze.hash,
            brain=self.brain_label,
            difficulty=self.request.challenge_name,
            speed=speed,
            outcome="caught" if played.outcome == Outcome.CAUGHT else "cleared",
            steps=session.frame.step,
            eaten=session.frame.eaten,
            game_coverage=session.game_measures().coverage,
            games=measures.games,
            interest=measures.interest,
            challenge=measures.challenge,
            variety=measures.variety,
            coverage=measures.coverage,
            forecast=played.forecast,
            rules=rules.id,
            rules_version=rules.version,
        )

    def snapshot(self, library: Library, name: str) -> str:
        """Returns the name used."""
        return library.snapshot(name, self.session.memory, self.session.maze, self.session.meter.measures)

    def close(self) -> None:
        if self.worker:
            self.worker.close()
