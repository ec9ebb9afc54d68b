"""Keeps in a person's profile what their play leaves behind. Importing this loads the compiled game."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from adaptivepac.learning.skill import players_rank
from adaptivepac.measures.interest import Parameters
from adaptivepac.play.live_session import LiveSession
from adaptivepac.play.player_history import PlayerHistory
from adaptivepac.play.run.events import RunStatus
from adaptivepac.play.run.perks import Perk
from adaptivepac.play.run.playback import verify_run
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.database import new_id
from adaptivepac.storage.formats.brain_file import BrainFile
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.formats.scores import Category, RunRecord
from adaptivepac.storage.formats.suspended_run import SuspendedRun
from adaptivepac.storage.profile import Profile, Suspended
from adaptivepac.support.errors import AdaptivePacError, BadInputError
from adaptivepac.support.stopping import save_on_interrupt

_USUAL_SPEED = 100  # per cent


class Recorder:
    """Opens a sitting with all that is known of the person, and stores each game as it ends.

    Each save is one transaction. None raises: a failure is told once, and the next save makes up for it.
    A new team is called `team_name`. A new arcade run ends the one that was suspended.
    """

    record: RunRecord | None
    """The run's result, once it has ended."""
    replay: Replay | None
    place: int | None
    """An arcade run's place in the top ten."""
    _begun: bool
    _game_noted: bool

    def __init__(
        self,
        profile: Profile,
        spec: RunSpec,
        team_name: str | None = None,
        notify: Callable[[str], None] = lambda _: None,
        resumed: Suspended | None = None,
        speed: int = _USUAL_SPEED,
    ) -> None:
        self.profile, self._history, self._notify = profile, PlayerHistory(profile), notify
        self._team = profile.open_team(spec.brain, spec.seed, spec.code, team_name)
        key = profile.team_key(self._team)
        first_maze = spec.maze_of(resumed.replay.level if resumed else 1)
        try:
            self.live = LiveSession(
                spec,
                self._team.brain,
                self._history.introduce(self._team.memory, key),
                meter=self._history.meter(key, Parameters.of(first_maze, spec.rules)),
                resumed=resumed.replay if resumed else None,
                history=profile.games(),
                notify=notify,
            )
        except ValueError as error:
            if resumed is None:
                raise
            raise BadInputError(f"The suspended run cannot be taken up: {error}.") from None
        self.rank = self.first_rank = profile.rank
        """The player's own, as of the last save."""
        self.slowest = resumed.speed if resumed else speed
        """The slowest speed of any step of the run. Records are kept apart by it."""
        self._saved_memory = self.live.session.memory
        self._unsaved: list[Callable[[], object]] = []
        self._told: str | None = None
        self._failing = False
        self._begin(resumed.id if resumed else new_id())
        if key not in (None, profile.get("team")):
            self._unsaved.append(partial(profile.note_as_played, self._team))
        if not (spec.is_classic or resumed) and (left := profile.suspended_run()):
            self._unsaved.append(partial(self._end_suspended, left))
        if self._unsaved:
            self._save()
        self._closing = ExitStack()
        self._closing.callback(self.live.close)
        self._closing.enter_context(save_on_interrupt(self._keep_work))

    @property
    def category(self) -> Category:
        spec = self.live.run.spec
        return Category.of(spec.rules, self._team.brain.name, self.slowest, spec.daily)

    @property
    def team_name(self) -> str:
        return self.profile.library.saved_as(self._team) or self._team.name

    def again(self) -> RunSpec:
        """Another run like this one, against the same team."""
        spec, saved = self.live.spec, self.profile.library.saved_as(self._team)
        return spec.again(saved)

    def stepped(self, speed: int) -> None:
        """Call it after each step."""
        slowest = speed if self.live.run.status.steps == 1 else min(self.slowest, speed)
        if slowest != self.slowest or not self._begun:
            self._leave_classic()  # a game that is slowed down counts for other records from now on
            self.slowest, self._begun = slowest, True
            self._read_records()
            if self.live.spec.is_classic and self.standing.streak:
                self._unsaved.append(partial(self.profile.records.start_game, *self._terms))
            if self._unsaved:
                self._save()

    def end_game(self) -> None:
        """Call it when a life or a level has ended. So even a crash costs no more than one game's play."""
        self.live.end_game()
        if self.live.session.outcome != Outcome.PLAYING and not self._game_noted:
            self._game_noted = True
            self._unsaved += self._game_changes()
            if self.live.run.over:
                self._unsaved.append(self._ending())
            self._save(self._suspend)

    def end_run(self) -> bool:
        """Ends an arcade run as it stands. False if that cannot be stored: then it can still be resumed."""
        self.end_game()
        if self.record:
            return self._save()
        if not self._save(*([] if self._game_noted else self._game_changes()), self._ending()):
            self.record = self.place = None
        return self.record is not None

    def next_game(self, perk: Perk | None = None) -> None:
        """Starts the next life or level; or a new run, after one that has ended."""
        self.end_game()
        self._leave_classic()
        run = self.live.run
        if self.record:
            self.live.new_run()
        else:
            self.live.next_game(perk)
        self._game_noted = False
        if self.live.run is not run:
            self._begin(new_id())

    def close(self) -> None:
        """Stores all that there is, and ends the sitting. An arcade run that is not over is suspended."""
        with self._closing:
            self._keep_work()

    def rate(self, rating: int) -> bool:
        """Stores the player's opinion of the game that has just ended."""
        rate = self.profile.records.rate
        return bool(self.live.games) and self._save(partial(rate, self.live.rating(rating, self.slowest)))

    def _keep_work(self) -> None:
        self.end_game()
        if self.live.spec.is_classic and self.live.run.status.steps and not self.live.run.over:
            self.next_game()  # an unfinished game still teaches the ghosts
        if self._unsaved or self._can_suspend or self.live.session.memory is not self._saved_memory:
            self._save(self._suspend)

    def _begin(self, run_id: str) -> None:
        self._run_id, self._begun = run_id, False
        self._game_noted = self.live.session.outcome != Outcome.PLAYING
        self.record = self.replay = self.place = None
        self.new_best = False
        self._read_records()

    def _read_records(self) -> None:
        self.standing = self.profile.records.standing(*self._terms)
        is_classic = self.live.spec.is_classic
        self.best = self.standing.best_score if is_classic else self.profile.records.best_run(self.category)
        """The best score before this run."""

    @property
    def _terms(self) -> tuple[Category, Maze, str]:
        """Which records a Classic game counts for."""
        return self.category, self.live.session.maze, self.live.spec.challenge_name

    @property
    def _can_suspend(self) -> bool:
        return not (self.live.spec.is_classic or self.record) and self.live.run.status.steps > 0

    def _leave_classic(self) -> None:
        if self.live.spec.is_classic and self._begun and not self.record and self.standing.streak:
            self._unsaved.append(partial(self.profile.records.leave_game, *self._terms))

    def _game_changes(self) -> list[Callable[[], object]]:
        run, log = self.live.run, self.live.session.log
        add = partial(self.profile.add_game, f"{self._run_id} {len(run.log.games)}", log)
        return [add, partial(self._history.note_guesses, run.guesses)] if log.steps else []

    def _ending(self) -> Callable[[], None]:
        """The change that books the run as it stands now. It may be made much later."""
        run_id, terms, status = self._run_id, self._terms, self.live.run.status
        replay = self.replay = self.live.run.replay()
        record = self.record = _record(run_id, replay, status)
        self.new_best = status.score > self.best and (self.standing.games > 0 or not replay.is_classic)

        def book() -> None:
            if not replay.is_classic:
                place = self._book_run(run_id, terms[0], replay, record)
                self.place = place if run_id == self._run_id else self.place
                return
            name = self.profile.replays.add(replay, run_id)
            standing = self.profile.records.book_game(*terms, status.score, replay.outcome == "cleared", name)
            self.standing = standing if terms == self._terms else self.standing
            self.profile.replays.make_room()

        return book

    def _book_run(self, run_id: str, category: Category, replay: Replay, record: RunRecord) -> int | None:
        if not self.profile.records.is_overtaken(run_id, record.score):
            self.profile.replays.add(replay, run_id)
        place = self.profile.records.book_run(run_id, category, record)
        self.profile.replays.make_room()
        return place

    def _end_suspended(self, left: Suspended) -> None:
        replay = left.replay
        try:
            record = _record(left.id, replay, verify_run(replay.run_log))
        except ValueError:  # its moves break the rules, so it has no score
            self.profile.records.drop_run(left.id)
        else:
            category = Category.of(replay.log.rules, replay.brain, left.speed, replay.daily)
            self._book_run(left.id, category, replay, record)

    def _suspend(self) -> None:
        """One run can wait. If another window has left one too, the lesser of the two ends as it stands."""
        if not self._can_suspend:
            return
        profile, replay = self.profile, self.live.run.replay()
        if not replay.fits:
            self._book_run(self._run_id, self.category, replay, _record(None, replay, self.live.run.status))
            return
        if profile.team_key(self._team) is None:
            self._save_team()
        waiting = SuspendedRun(team=profile.team_key(self._team) or "", speed=self.slowest, replay=replay)
        profile.records.suspend_run(self._run_id, waiting)
        if profile.records.count_suspended() > 1:
            for lesser in profile.suspended_runs()[1:]:
                self._end_suspended(lesser)
                self._tell("Another window has a run too. The lesser has gone to your records as it stands.")

    def _save_team(self) -> None:
        session = self.live.session
        try:
            file = BrainFile.of(session.memory, maze=session.maze, measures=session.meter.measures)
            self.profile.library.save_team(self._team, file)
        except BadInputError as error:  # a plug-in's state that is too large must not cost the run
            self._tell(f"The ghosts could not be saved. {error}")
        else:
            self.profile.note_as_played(self._team)

    def _save(self, *changes: Callable[[], object]) -> bool:
        """Stores the team, the person, all that is still unsaved, and these changes; or none of it."""
        profile, session = self.profile, self.live.session
        memory = session.memory
        try:
            with profile.changing():
                if memory is not self._saved_memory:
                    if session.brain.learns:
                        self._save_team()
                    self._history.save(profile.team_key(self._team), memory, session.meter)
                    profile.set("rank", players_rank(memory.skill) or profile.rank)
                for change in (*self._unsaved, *changes):
                    change()
        except AdaptivePacError as error:
            if not self._failing:
                self._notify(f"Your game could not be saved. {error}")
            self._failing = True
            return False
        self._failing = False
        self._saved_memory, self._unsaved, self.rank = memory, [], profile.rank
        return True

    def _tell(self, message: str) -> None:
        if message != self._told:
            self._told = message
            self._notify(message)


def _record(replay_name: str | None, replay: Replay, status: RunStatus) -> RunRecord:
    return RunRecord(
        played=replay.played,
        score=status.score,
        levels=status.levels_cleared,
        rank=status.rank,
        challenge=replay.challenge,
        replay=replay_name if replay.fits else None,
    )
