"""Steps of simulation a second."""

from typing import NamedTuple

from adaptivepac.bench.entrant import Entrant
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.score import play_frozen


class Speed(NamedTuple):
    games: int
    steps: int
    seconds: float

    @property
    def steps_per_second(self) -> float:
        return self.steps / self.seconds


def speed(matchup: Matchup, entrant: Entrant, seconds: float, seed: int = 0, jobs: int = 1) -> Speed:
    """Whole games, as `score` plays them, in one run of about so many seconds after some shorter ones."""
    games = jobs
    while True:
        results, taken, _ = play_frozen(matchup, entrant, games, seed, jobs)
        if taken >= seconds / 2:
            return Speed(games, int(results["steps"].sum(dtype=int)), taken)
        growth = seconds / taken if taken > seconds / 20 else 8
        games = round(games * growth)
