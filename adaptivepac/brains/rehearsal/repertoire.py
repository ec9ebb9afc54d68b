"""The shipped teams that rehearsal starts from and falls back on."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from adaptivepac.brains.kit import saves_dir
from adaptivepac.brains.rehearsal.dial import Poles
from adaptivepac.brains.rehearsal.search import Genome

REPERTOIRE_FILE = saves_dir() / "priors" / "teams.json"


@dataclass(frozen=True, eq=False)
class Team:
    name: str
    aim: float
    long_games: bool
    genome: Genome


@dataclass(frozen=True)
class Repertoire:
    poles: Poles
    teams: tuple[Team, ...]
    """The first is the all-rounder that a new brain starts with."""

    def suited_to(self, aim: float, long_games: bool) -> list[Team]:
        nearest = min((team.aim for team in self.teams), key=lambda shipped: abs(shipped - aim))
        return [team for team in self.teams if team.aim == nearest and (long_games or not team.long_games)]


@cache
def repertoire() -> Repertoire:
    stored = json.loads(REPERTOIRE_FILE.read_text(encoding="utf-8"))
    teams = (Team(**{**team, "genome": np.array(team["genome"])}) for team in stored["teams"])
    return Repertoire(Poles(np.array(stored["meek"]), np.array(stored["keen"])), tuple(teams))
