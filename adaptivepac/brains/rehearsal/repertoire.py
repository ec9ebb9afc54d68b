"""The shipped teams that rehearsal starts from and falls back on."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from adaptivepac.brains.rehearsal.search import Genome
from adaptivepac.paths import saves_dir

REPERTOIRE_FILE = saves_dir() / "priors" / "teams.json"
LONG = ", long games"


@dataclass(frozen=True, eq=False)
class Team:
    name: str
    aim: float
    genome: Genome

    def suits(self, aim: float, long_games: bool) -> bool:
        return self.aim == aim and (long_games or not self.name.endswith(LONG))


@cache
def repertoire() -> tuple[Team, ...]:
    """The first is the all-rounder that a new brain starts with."""
    stored = json.loads(REPERTOIRE_FILE.read_text(encoding="utf-8"))["teams"]
    return tuple(Team(team["name"], team["aim"], np.array(team["genome"])) for team in stored)
