"""What is run: the sizes of the experiments, and the readings and variants that each one tries."""

from dataclasses import dataclass, field
from typing import Any

from adaptivepac.brains.imitation.settings import ImitationSettings
from adaptivepac.sim.rules import Rules


@dataclass(frozen=True)
class Sizes:
    seeds: int = 6
    """Evolutions against each player. The literal readings take three, one for each style."""
    generations: int = 1000
    table_games: int = 2000
    careful_games: int = 1000
    """For the start, the end and the best point of a run."""
    online_games: int = 5000
    online_every: int = 100
    guarded_games: int = 10
    stage_games: int = 1000
    """In the adaptability test, the games after which the player changes even if I has not passed 0.7."""
    imitation_runs: int = 12
    imitation_rounds: int = 20
    imitation_every: int = 2
    imitation_stretch: int = ImitationSettings.stretch
    race_games: int = 30
    fewest_race_games: int = 5
    """A brain that begins above 0.7 plays these all the same, to show whether it stays there."""
    effort: float = 1.0
    """Scales the games that a learner imagines in a round."""
    step_limit: int | None = None
    """None is the published 300."""


FULL = Sizes()
QUICK = Sizes(
    seeds=3,
    generations=2,
    table_games=100,
    careful_games=50,
    online_games=20,
    online_every=10,
    guarded_games=1,
    stage_games=20,
    imitation_runs=3,
    imitation_rounds=2,
    imitation_every=1,
    imitation_stretch=200,
    race_games=1,
    fewest_race_games=1,
    effort=0.02,
)

READINGS = {
    "default": Rules(),
    "turn-back": Rules(ghost_moves="turn-back"),
    "stand": Rules(ghost_moves="stand"),
    "pooled": Rules(pooled_entropy=True),
}


@dataclass(frozen=True)
class Arm:
    """One way to take the 27 on-line runs."""

    learner: str
    about: str
    reading: str = "default"
    fitness_sign: int = 1
    whole_game_coverage: bool = False
    paired_trial: bool = False

    @property
    def control(self) -> str:
        """The arm that differs from this one only in that it does not learn."""
        return CONTROL if self.reading == "default" else f"{CONTROL}, {self.reading}"


CONTROL, PUBLISHED_LOOP, GUARDED = "no learning", "neural-2004", "neural"
ARMS = {
    PUBLISHED_LOOP: Arm(PUBLISHED_LOOP, "The published loop, in the default readings."),
    "printed sign": Arm(PUBLISHED_LOOP, "Fitness with the sign as printed.", fitness_sign=-1),
    "whole-game Hn": Arm(PUBLISHED_LOOP, "Hn over the game so far, not 50 steps.", whole_game_coverage=True),
    "turn-back": Arm(PUBLISHED_LOOP, "Ghosts may turn back anywhere.", "turn-back"),
    "stand": Arm(PUBLISHED_LOOP, "Ghosts may also choose a wall, and stand still.", "stand"),
    "pooled": Arm(PUBLISHED_LOOP, "One entropy over all ghosts.", "pooled"),
    "paired trial": Arm(PUBLISHED_LOOP, "Clone and incumbent play the same unseen game.", paired_trial=True),
    GUARDED: Arm(GUARDED, "The guarded trial, against a model of the player."),
}
ARMS |= {arm.control: Arm(CONTROL, "Frozen ghosts.", arm.reading) for arm in ARMS.values()}


@dataclass(frozen=True)
class School:
    """One way to run the imitation experiment."""

    settings: dict[str, Any] = field(default_factory=dict)
    plain: bool = False
    role_model: str = "random"
    """Pupils of `random` have room to improve; those of `followers` start near the ceiling."""


SCHOOLS = {
    "imitation": School(),
    "plain evolution": School(plain=True),
    "population 8": School({"population": 8}),
    "population 16": School({"population": 16}),
    "gamma 1": School({"gamma": 1.0}),
    "gamma 0": School({"gamma": 0.0}),
    "elite 1": School({"elite": 1}),
    "elite 8": School({"elite": 8}),
    "sigma 20": School({"sigma": 20}),
    "sigma 60": School({"sigma": 60}),
    "imitation of followers": School(role_model="followers"),
    "plain evolution of followers": School(plain=True, role_model="followers"),
}
