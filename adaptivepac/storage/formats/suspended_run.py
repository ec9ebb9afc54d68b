"""An arcade run that waits to be taken up again."""

import re

from pydantic import field_validator

from adaptivepac.brains.challenges import AIMS
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.documents import Format, Model, Text
from adaptivepac.storage.formats.replays import MAX_BYTES, MAX_RUN_STEPS, Replay
from adaptivepac.storage.formats.settings import Speed


class SuspendedRun(Model):
    team: Text
    speed: Speed
    """The slowest so far, which decides whose records the run competes with."""
    replay: Replay
    """The run so far. Its moves are all the state that there is."""

    @field_validator("replay")
    @classmethod
    def _of_a_run(cls, replay: Replay) -> Replay:
        is_known = replay.challenge in AIMS or re.fullmatch(r"0\.[0-9]+|1\.0", replay.challenge)
        if replay.is_classic or replay.steps > MAX_RUN_STEPS or not is_known:
            raise ValueError(f"must be a run of up to {MAX_RUN_STEPS:,} steps, at a known challenge")
        return replay


RUN_FORMAT = Format("run", SuspendedRun, upgrades.RUN, MAX_BYTES)
