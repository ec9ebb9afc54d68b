"""An arcade run that waits to be taken up again."""

from typing import Annotated

from pydantic import Field, field_validator

from adaptivepac.brains.challenges import AIMS
from adaptivepac.storage.formats.documents import Format, Model, Text
from adaptivepac.storage.formats.replays import MAX_BYTES, MAX_RUN_STEPS, Replay
from adaptivepac.storage.formats.settings import Speed


class SuspendedRun(Model):
    team: Text
    seed: Annotated[int, Field(ge=0, lt=2**63)]
    speed: Speed
    """The slowest so far, which decides whose records the run competes with."""
    replay: Replay
    """The run so far. Its moves are all the state that there is."""

    @field_validator("replay")
    @classmethod
    def _of_a_run(cls, replay: Replay) -> Replay:
        if replay.run is None or replay.steps > MAX_RUN_STEPS or replay.challenge not in AIMS:
            raise ValueError(f"must be a run of up to {MAX_RUN_STEPS:,} steps, at a known challenge")
        return replay


RUN_FORMAT = Format("run", SuspendedRun, limit=MAX_BYTES)
