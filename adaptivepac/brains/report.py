"""What a round of learning tells the HUD. Free of numba."""

from dataclasses import dataclass

from adaptivepac.sim.maze import DIRECTIONS, Place

TENDENCIES = ("player", "apart", "together", "fresh", "pellets", *DIRECTIONS)
"""Where a turn may lead: nearer the player, away from or towards the nearest other ghost, onto a cell
that this ghost has not been on in this game, onto a pellet, or simply in one direction."""


@dataclass(frozen=True)
class Forecast:
    """Measured in imagined games, so never to be shown as a result of real ones."""

    interest: float
    catch_rate: float
    catch_rate_before: float
    """The catch rate of the team that this round began with."""


@dataclass(frozen=True)
class Turn:
    """A ghost's choice at a junction, with the player at a given place."""

    junction: Place
    player: Place
    move: int
    instead_of: int | None = None


@dataclass(frozen=True)
class Tendency:
    """At how many junctions the old ghost and the new one turn as one of `TENDENCIES` says."""

    name: str
    before: int
    after: int


@dataclass(frozen=True)
class Change:
    """The old ghost and the new one, asked at each junction that this ghost met in the latest real games."""

    junctions: int
    grown: Tendency | None
    example: Turn | None


@dataclass(frozen=True)
class Succession:
    """A ghost was replaced."""

    ghost: int
    parent: int | None
    """The ghost whose clone took its place, which may be itself. None for one from outside the maze."""
    change: Change | None


@dataclass(frozen=True)
class Handover:
    """One rule that an agent took from another, shown at a junction where the teacher used it."""

    teacher: int
    pupil: int
    turn: Turn
    teachers_ghost: int | None
    """None for a teacher in the reserve."""


@dataclass(frozen=True)
class Population:
    """A round of a brain that keeps more agents than the four in the maze. Tuples are by agent."""

    scores: tuple[float, ...]
    elite: tuple[int, ...]
    copied_from: tuple[int | None, ...]
    rules_taken: tuple[int, ...]
    in_maze: tuple[int, ...]
    """The agent in each ghost."""
    handover: Handover | None = None


@dataclass
class Report:
    """A brain may fill in any of this; the learner supplies the rest."""

    headline: str = ""
    """One short, plain sentence."""
    replaced: tuple[int, ...] = ()
    """The ghosts whose weights changed."""
    forecast: Forecast | None = None
    population: Population | None = None
    succession: Succession | None = None
    imagined_steps: int = 0
