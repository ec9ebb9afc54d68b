"""Reads and then writes all that a home holds, as an evening's play would, but without playing."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from adaptivepac.measures.interest import Parameters
from adaptivepac.play.player_history import PlayerHistory
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import PUBLISHED
from adaptivepac.storage.formats.brain_file import BrainFile
from adaptivepac.storage.formats.scores import Category
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.troubles import Trouble
from adaptivepac.support.errors import AdaptivePacError

FIXTURES = Path(__file__).resolve().parents[2] / "tests" / "fixtures"
OLD_HOME = FIXTURES / "player-files" / "0.2.0"
"""That of the last release that had no database."""


def use_home() -> list[Trouble]:
    """Returns what the player was told of. Like the window, it carries on where a write is refused."""
    profiles = Profiles()
    for profile in profiles.all():
        with suppress(AdaptivePacError):
            _use(profile)
    return profiles.take_troubles()


def _use(profile: Profile) -> None:
    entry, history, maze = profile.last_team(), PlayerHistory(profile), load_maze("pocket")
    team = profile.open_team(entry.name if entry and not entry.problem else "neural")
    key = profile.team_key(team)
    memory, meter = history.introduce(team.memory, key), history.meter(key, Parameters.of(maze))
    history.guess_history()
    profile.library.save_team(team, BrainFile.of(memory))
    history.save(profile.team_key(team), memory, meter)
    profile.records.book_game(Category.of(PUBLISHED, "neural", 100), maze, "gentle", 100, True)
    profile.change_settings({"volume": 5, "speed": profile.read_settings().speed})


def contents_of_home() -> list[dict[str, Any]]:
    """All that a user could find in each profile, without the ids and times that differ from run to run."""
    profiles = Profiles()
    contents = [_contents(profile) for profile in profiles.all()]
    assert not (troubles := profiles.take_troubles()), troubles
    return contents


def _contents(profile: Profile) -> dict[str, Any]:
    library, run, last = profile.library, profile.suspended_run(), profile.last_team()
    scores = profile.records.read()
    notes = [(row["kind"], library.name_of(row["team"]) or "") for row in profile.rows.select("notes")]
    return {
        "name": profile.name,
        "rank": profile.rank,
        "settings": profile.read_settings(),
        "last team": last and last.name,
        "teams": {row["name"]: library.read(row["name"]).checksum for row in profile.rows.select("teams")},
        "standings": [standing.model_dump(exclude={"replay"}) for standing in scores.standings],
        "runs": sorted(record.score for top in scores.runs for record in top.records),
        "ratings": profile.records.ratings(),
        "replays": [(one.replay.score, one.kept, one.record) for one in profile.replays.entries()],
        "suspended": run and (run.team, run.replay.score, run.replay.steps),
        "games": [log.moves.tobytes() for log in profile.games()],
        "notes": sorted(notes),
        "model": (profile.rows.note("model") or {}).get("arrays"),
    }
