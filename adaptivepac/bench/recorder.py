"""Keeps the games of an experiment as replays."""

import os
import re
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from adaptivepac.bench.arguments import ArgumentError
from adaptivepac.bench.labels import short_label
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.parts import digest
from adaptivepac.brains.challenges import DEFAULT_CHALLENGE
from adaptivepac.play.run.playback import verify_run
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.run_log import RunLog
from adaptivepac.storage.atomic import write_atomically
from adaptivepac.storage.formats.replays import MAX_STEPS, REPLAY_FORMAT, Replay

MOST_REPLAYS = 200_000
_MARK = ".adaptivepac-record"
_LONGEST_NAME = 60  # letters of a label that go into a replay, and into its file's name


@dataclass(frozen=True)
class ReplayRecorder:
    """It travels to the workers, which write the files."""

    folder: Path
    mark: str
    """It changes when the folder is made anew, so that a resumed run does not leave its games out."""
    brain: str
    challenge: str | float | None = None
    prefix: str = ""

    def within(self, *words: object) -> "ReplayRecorder":
        """The recorder for a part of the experiment. The words go into the names of its files."""
        safe = (re.sub(r"[^a-z0-9]+", "-", str(word).lower())[:_LONGEST_NAME].strip("-") for word in words)
        return replace(self, prefix=self.prefix + "".join(f"{word}-" for word in safe if word))

    def keep(self, log: GameLog, number: int, matchup: Matchup, seed: int) -> None:
        if not (self.folder / _MARK).exists():
            raise ArgumentError(f"`record` needs a folder that all workers share, and {self.folder} is not.")
        replay = Replay.of(
            log,
            played=datetime.now().astimezone(),
            brain=self.brain[:_LONGEST_NAME],
            player=matchup.player_label[:_LONGEST_NAME],
            challenge=str(DEFAULT_CHALLENGE if self.challenge is None else self.challenge),
            score=verify_run(RunLog((log,))).score,
            seed=seed,
        )
        REPLAY_FORMAT.write(self.folder / f"{self.prefix}game-{number:05}.json", replay)


def open_recorder(
    folder: str | Path, brain: str, games: int, matchups: list[Matchup], *terms: object
) -> ReplayRecorder:
    """The games of two experiments never share a folder. `terms` are all else that tells one from another."""
    if games > MOST_REPLAYS or any(one.rules.limit(one.maze) > MAX_STEPS for one in matchups):
        raise ArgumentError(f"`record` keeps at most {MOST_REPLAYS:,} games of up to {MAX_STEPS:,} steps.")
    path = Path(folder).expanduser().absolute()
    experiment = digest(games, terms, [one.described(brain, 0) for one in matchups])
    mark = (path / _MARK).read_text("ascii", "replace") if (path / _MARK).is_file() else ""
    if not any(path.glob("*game-*.json")):
        write_atomically(path / _MARK, mark := f"{experiment} {os.urandom(8).hex()}")
    elif not mark.startswith(experiment):
        raise ArgumentError(f"{path} holds other games. Give `record` a folder of its own.")
    return ReplayRecorder(path, mark, short_label(brain))
