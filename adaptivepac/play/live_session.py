"""One sitting: run after run against one team. Importing this loads the compiled game."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from adaptivepac.brains.contract import Brain
from adaptivepac.brains.report import Report
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.learning.worker import WorkerLearner
from adaptivepac.measures.meter import Meter
from adaptivepac.play.dossier.words import findings
from adaptivepac.play.run.perks import Perk
from adaptivepac.play.run.run import Run, open_session
from adaptivepac.play.run.spec import RunSpec, short_name
from adaptivepac.play.stand_in import player_label
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.formats.ratings import Rating
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.library import Library

_KEPT_GAMES, _KEPT_REPORTS = 500, 8


@dataclass(frozen=True)
class Played:
    """A finished game, which is one life on one level. `score` is the run's so far."""

    ended: datetime
    outcome: Outcome
    score: int
    share_eaten: float
    interest: float
    forecast: float | None
    changes: int


class LiveSession:
    """`history` holds the player's games from earlier days."""

    def __init__(
        self,
        spec: RunSpec,
        brain: Brain,
        memory: TeamMemory,
        frozen: bool = False,
        *,
        meter: Meter | None = None,
        resumed: Replay | None = None,
        history: Iterable[GameLog] = (),
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.first_memory = memory
        self.learns = brain.learns and not frozen
        self.brain_label, self.roles = short_name(brain.name), brain.ghost_roles
        self.player_name = player_label(spec.player).rpartition(":")[2] if spec.player else ""
        """The scripted player's, which for a plug-in is its class."""
        # Ghosts that never learn have a worker too: it refits the model that guesses the player's turns.
        self.worker = None if spec.repeatable else WorkerLearner(notify=notify)
        self.session = open_session(spec, brain, memory, self.worker or InlineLearner(), frozen, meter)
        self.games: deque[Played] = deque(maxlen=_KEPT_GAMES)
        self.reports: deque[Report] = deque(maxlen=_KEPT_REPORTS)
        self.changes = 0
        self.forecast: float | None = None
        self._changes_in_game = 0
        self.run = Run(spec, self.session, resumed, history)
        self._counted = self.session.outcome != Outcome.PLAYING
        if self.worker and self.learns:
            self.worker.start(brain)

    @property
    def spec(self) -> RunSpec:
        return self.run.spec

    @property
    def remark(self) -> str:
        """The clearest habit that the player has shown, for the pause between games."""
        return " ".join(findings(self.run.past, most=1)) if self.learns else ""

    def catch_up(self) -> list[Report]:
        """Takes in the rounds that the learner has finished, and returns their reports."""
        reports = self.session.poll()
        self.reports += reports
        for report in reports:
            self.forecast = report.forecast.interest if report.forecast else self.forecast
            # Ghosts with roles all shift a little in every round, which is no news.
            changed = () if self.roles else report.replaced
            self.changes += len(changed)
            self._changes_in_game += len(changed)
            self.run.changes += [(self.run.status.steps, ghost) for ghost in changed]
        return reports

    def end_game(self) -> None:
        """Counts this game among `games`, if it has ended and is not there yet."""
        session, frame = self.session, self.session.frame
        if self._counted or frame.outcome == Outcome.PLAYING:
            return
        share_eaten, interest = frame.eaten / frame.level_pellets, session.meter.reading.middle
        figures = self.run.status.score, share_eaten, interest, self.forecast, self._changes_in_game
        self.games.append(Played(datetime.now(UTC), frame.outcome, *figures))
        self._counted = True

    def next_game(self, perk: Perk | None = None) -> None:
        """Starts the next life or level. After a run that is over or abandoned, it starts a new run."""
        if self.run.over or self.session.outcome == Outcome.PLAYING:
            self.new_run()
            return
        self._leave_game()
        self.run.next_game(perk)

    def new_run(self) -> None:
        """Starts another run on the same terms, with other mazes and perks if they are drawn."""
        self._leave_game()
        spec = self.run.spec.again(seed=derive_seed(self.run.spec.seed, "next run"))
        self.run = Run(spec, self.session, past=self.run.past)

    def _leave_game(self) -> None:
        self.end_game()
        self._changes_in_game, self._counted = 0, False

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
            difficulty=self.spec.challenge_name,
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
