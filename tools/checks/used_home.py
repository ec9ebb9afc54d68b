"""Reads and then writes every kind of file in a home, as an evening's play would, but without playing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from adaptivepac.measures.interest import Parameters
from adaptivepac.play.acquaintance import Acquaintance
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import PUBLISHED
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.records import Category
from adaptivepac.storage.troubles import Trouble
from adaptivepac.support.errors import AdaptivePacError

FIXTURES = Path(__file__).resolve().parents[2] / "tests" / "fixtures"
USED_HOME = max((FIXTURES / "player-files").iterdir())
"""That of the latest release."""

_GAME = Category.of(PUBLISHED, "neural", 100), load_maze("pocket"), "gentle"


def use_home() -> list[Trouble]:
    """Returns what the player was told of. Like the window, it carries on where a write is refused."""
    profiles = Profiles()
    profiles.current()
    troubles = []
    for profile in profiles.all():
        writes: list[Callable[[], object]] = [partial(profiles.choose, profile), *_uses(profile)]
        for write in writes:
            with suppress(AdaptivePacError):
                write()
        broken = [entry for entry in profile.library.entries() if entry.problem and not entry.shipped]
        troubles += [trouble for entry in broken if (trouble := profile.library.trouble(entry.name))]
    return list(dict.fromkeys([*profiles.take_troubles(), *troubles]))


def _uses(profile: Profile) -> list[Callable[[], object]]:
    def go_on_with_the_team() -> None:
        entry, run = profile.last_team(), profile.suspended_run()
        team = profile.open_team(entry.name if entry and not entry.problem else "neural")
        profile.save_team(team, team.memory)
        if run:
            profile.suspend_run(run.replay, team, run.seed, run.speed)

    def take_notes() -> None:
        known, team = Acquaintance(profile), profile.open_team("random")
        meter = known.meter("Watchers", Parameters.of(_GAME[1]))
        known.save("Watchers", known.introduce(team.memory), meter)
        known.note_game([Guess(0, _GAME[1].player, (0, 0.2, 0.3, 0.5), 1)])

    def book_a_game() -> None:
        names = [profile.replays.add(entry.replay) for entry in profile.replays.entries()]
        profile.records.book_game(*_GAME, 100, True, names[0] if names else None)

    return [
        lambda: profile.change_settings({"volume": 5, "speed": profile.read_settings().speed}),
        lambda: profile.set_rank(1 + (profile.rank or 0) % 9),
        lambda: profile.ratings.change(lambda ratings: None),
        go_on_with_the_team,
        take_notes,
        book_a_game,
    ]
