"""Keeps in a person's profile what their play leaves behind. Importing this loads the compiled game."""

from collections.abc import Callable

from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.skill import players_rank
from adaptivepac.play.acquaintance import Acquaintance
from adaptivepac.play.live_session import LiveSession
from adaptivepac.play.run.events import RunStatus
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.records import Category, RunRecord


class Bookkeeper:
    """Opens the session with all that the ghosts know of this person. A new team is called `team_name`.

    Methods that write raise AdaptivePacError where they cannot.
    """

    def __init__(
        self,
        profile: Profile,
        request: RunSpec,
        team_name: str,
        notify: Callable[[str], None],
        resumed: Replay | None = None,
    ) -> None:
        self.profile, self._known = profile, Acquaintance(profile)
        self.team = profile.open_team(request.brain, request.seed, request.code, team_name)
        self.live = LiveSession(
            request,
            self.team.brain,
            self._known.introduce(self.team.memory),
            meter=self._known.meter(self.team.name, Conditions(request.maze_of(1)).parameters),
            known_rank=profile.rank,
            resumed=resumed,
            notify=notify,
        )
        self.rank = profile.rank
        """The player's own, as of the last save."""
        self._saved_memory = self.live.session.memory

    def category(self, speed: int) -> Category:
        return Category.of(self.live.session.conditions.rules, self.team.brain.name, speed)

    def note_game(self) -> None:
        self._known.note_game(self.live.run.guesses)

    def save_ghosts(self) -> None:
        session = self.live.session
        if session.memory is not self._saved_memory:
            self.rank = players_rank(session.memory.skill) or self.rank
            self.profile.save_team(self.team, session.memory, session.maze, session.meter.measures)
            self._known.save(self.team.name, session.memory, session.meter)
            self.profile.set_rank(self.rank)
            self._saved_memory = session.memory

    def suspend_run(self, speed: int) -> None:
        self.profile.suspend_run(self.live.run.replay(), self.team, speed)


def record_of(replay: Replay, standing: RunStatus, replay_name: str | None) -> RunRecord:
    return RunRecord(
        played=replay.played,
        score=standing.score,
        levels=standing.levels_cleared,
        rank=standing.rank,
        challenge=replay.challenge,
        replay=replay_name,
    )
