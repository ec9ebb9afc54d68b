"""The most recent games, kept as their moves so that they replay exactly without any brain."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeInt

from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.atomic import write_json
from adaptivepac.storage.documents import Model, Text, read_document, stamp
from adaptivepac.storage.stored_game import StoredGame, StoredMaze
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.paths import data_dir
from adaptivepac.support.reading import MEGABYTE

VERSION = 1
KEPT = {"play": 30, "demo": 20}  # counted apart, so that a demo cannot push out a person's games
MAX_STEPS = 50_000
MAX_BYTES = MEGABYTE


class Replay(Model):
    played: datetime
    brain: Text
    player: Text | None
    """A scripted player's name, or None for a person."""
    challenge: Text
    score: NonNegativeInt
    changes: list[tuple[NonNegativeInt, Annotated[int, Field(ge=0, lt=GHOSTS)]]]
    """The step after which a ghost changed, and which one."""
    maze: StoredMaze
    game: StoredGame

    @property
    def log(self) -> GameLog:
        return self.game.log(self.maze.maze)


def replays_dir() -> Path:
    return data_dir() / "replays"


def keep(replay: Replay) -> None:
    """Saves it, and deletes the oldest of its kind beyond the cap."""
    if replay.log.steps > MAX_STEPS:
        return
    kind = "play" if replay.player is None else "demo"
    path = replays_dir() / f"{kind}-{replay.played:%Y%m%d-%H%M%S-%f}-{os.urandom(2).hex()}.json"
    write_json(path, stamp("replay", VERSION) | replay.model_dump(mode="json"), keep_previous=False)
    others = sorted(set(replays_dir().glob(f"{kind}-{'[0-9]' * 8}-*.json")) - {path}, reverse=True)
    for old in others[KEPT[kind] - 1 :]:
        with suppress(OSError):
            old.unlink()


def recent() -> list[tuple[Path, Replay]]:
    """Newest first. Files that cannot be read are left out."""
    found = []
    with suppress(OSError):
        for path in replays_dir().glob("*.json"):
            with suppress(BadInputError):
                found.append((path, read_replay(path)))
    return sorted(found, key=lambda pair: pair[1].played.isoformat(), reverse=True)


def read_replay(path: Path) -> Replay:
    replay = read_document(path, Replay, "replay", VERSION, MAX_BYTES)
    if not 0 < replay.log.steps <= MAX_STEPS:
        raise BadInputError(f"{path}: a replay must have 1 to {MAX_STEPS:,} steps.")
    return replay


def verify(replay: Replay, path: Path) -> None:
    """Refuses moves that do not lead to the stated ending. It runs the compiled rules."""
    from adaptivepac.sim.replay import frames

    log = replay.log
    for frame in frames(log):
        ending = Outcome.PLAYING if frame.pellets.any() else Outcome.CLEARED
        ending = Outcome.CAUGHT if frame.player in frame.ghosts else ending
        stated = (
            log.outcome if frame.step == log.steps and log.outcome != Outcome.TIMED_OUT else Outcome.PLAYING
        )
        if ending != stated:
            raise BadInputError(f"{path}: its moves do not lead to its stated ending (step {frame.step}).")
