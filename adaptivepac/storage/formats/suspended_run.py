"""An arcade run that waits to be taken up again."""

from contextlib import suppress

from pydantic import field_validator

from adaptivepac.brains.challenges import parse_challenge
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.documents import Format, Model, Text
from adaptivepac.storage.formats.replays import MAX_BYTES, MAX_RUN_STEPS, Replay
from adaptivepac.storage.formats.settings import Speed
from adaptivepac.support.errors import BadInputError


class SuspendedRun(Model):
    team: Text
    speed: Speed
    """The slowest so far, which decides whose records the run competes with."""
    replay: Replay
    """The run so far. Its moves are all the state that there is."""

    @field_validator("replay")
    @classmethod
    def _of_a_run(cls, replay: Replay) -> Replay:
        with suppress(BadInputError):
            parse_challenge(replay.challenge)
            if not replay.is_classic and replay.steps <= MAX_RUN_STEPS:
                return replay
        raise ValueError(f"must be a run of up to {MAX_RUN_STEPS:,} steps, at a known challenge")


RUN_FORMAT = Format("run", SuspendedRun, upgrades.RUN, MAX_BYTES)
