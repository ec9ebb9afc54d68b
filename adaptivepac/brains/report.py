"""What a round of learning tells the HUD. Free of numba."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Forecast:
    """Measured in imagined games, so never to be shown as a result of real ones."""

    interest: float
    catch_rate: float
    catch_rate_before: float
    """Of the team that this round began with."""


@dataclass(frozen=True)
class Population:
    """A round of a brain that keeps more agents than the four in the maze. Tuples are by agent."""

    scores: tuple[float, ...]
    elite: tuple[int, ...]
    copied_from: tuple[int | None, ...]
    rules_taken: tuple[int, ...]
    in_maze: tuple[int, ...]
    """The agent in each ghost."""


@dataclass
class Report:
    """A brain may fill in any of this; the learner supplies the rest."""

    headline: str = ""
    """One short, plain sentence."""
    replaced: tuple[int, ...] = ()
    """The ghosts whose weights changed."""
    forecast: Forecast | None = None
    population: Population | None = None
    round: int = 0
    imagined_steps: int = 0
