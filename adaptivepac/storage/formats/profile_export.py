"""A whole profile as one file. Each part that has a format of its own keeps its `format` and `version`."""

from typing import Annotated, Any

from pydantic import Field, StrictBool

from adaptivepac.brains.challenges import RANKS
from adaptivepac.storage.formats.brain_file import RecentPlay
from adaptivepac.storage.formats.documents import Format, Model, Text, Time
from adaptivepac.support.reading import MEGABYTE

Document = dict[str, Any]


class ExportedTeam(Model):
    key: Text
    """What the other parts call it."""
    name: Text
    saved: Time
    file: Document


class ExportedReplay(Model):
    name: Text
    kept: StrictBool
    file: Document


class ExportedNote(Model):
    kind: Text
    team: Text = ""
    value: Document


class ProfileCard(Model):
    """Release 0.2.0 kept this much in `profile.json`."""

    name: Text = ""
    rank: Annotated[float, Field(ge=0, le=2 * RANKS)] | None = None
    team: Text | None = None
    """The key of the team that was last played."""


class ProfileExport(ProfileCard):
    settings: Document | None = None
    scores: Document | None = None
    ratings: Document | None = None
    run: Document | None = None
    """The suspended run. Its `team` is a key."""
    teams: list[ExportedTeam] = Field(default_factory=list)
    replays: list[ExportedReplay] = Field(default_factory=list)
    """Oldest first."""
    games: list[RecentPlay] = Field(default_factory=list)
    notes: list[ExportedNote] = Field(default_factory=list)


EXPORT_FORMAT = Format("profile-export", ProfileExport, limit=256 * MEGABYTE)
