"""Network ghosts that evolve during play: as published, and with a guarded trial."""

import json
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.kit import (
    BEAT,
    GHOSTS,
    Actor,
    Aim,
    Brain,
    Forecast,
    Lesson,
    Maze,
    State,
    Succession,
    Weights,
    change_in,
    chosen_spreading,
    saves_dir,
)
from adaptivepac.brains.neural.network import (
    WEIGHT_LIMIT,
    WEIGHTS,
    network,
    plain_network,
    recentred,
    spreading_network,
    with_spreading,
)
from adaptivepac.brains.neural.review import fitness_and_coverage, review

_SHY_PER_EXCESS = 4.0


def mutated(weights: Weights, chance: float, variance: float, rng: np.random.Generator) -> Weights:
    """A ghost's spreading is inherited, and never mutates."""
    clone, shape = weights.copy(), weights[..., :WEIGHTS].shape
    shifts = (rng.random(shape) < chance) * rng.normal(0, np.sqrt(variance), shape)
    clone[..., :WEIGHTS] = np.clip(weights[..., :WEIGHTS] + shifts, -WEIGHT_LIMIT, WEIGHT_LIMIT)
    return clone


class _Offspring(NamedTuple):
    """A team in which a mutated clone of the ghost `parent` has taken the place of the ghost `place`."""

    team: Weights
    parent: int | None
    place: int


def _newcomer(shortfall: float, rng: np.random.Generator) -> Weights:
    """A plain chaser or, the more the team catches too often, a ghost that keeps its distance.

    Without newcomers, a team takes hundreds of rounds to find either.
    """
    is_shy = rng.random() < np.clip(-_SHY_PER_EXCESS * shortfall, 0, 0.5)
    return plain_network(-rng.random() if is_shy else 1.0, rng.uniform(-0.7, 1))


def _succeeded(present: Weights, winner: _Offspring, lesson: Lesson) -> Weights:
    if not np.array_equal(present, winner.team):
        change = change_in(winner.place, present, winner.team, lesson)
        lesson.report.succession = Succession(winner.place, winner.parent, change)
    return winner.team


class _Networks(Brain):
    policy = network
    parting: bool | None = None

    def __init__(self, parting: bool | None = None) -> None:
        """Whether ghosts that share a cell part at the next junction. `neural` with a challenge says yes."""
        if not isinstance(parting, bool | None):
            raise ValueError(f"parting must be True or False, not {parting!r}")
        self.parting = parting

    def start(self, rng: np.random.Generator) -> State:
        stored = json.loads((saves_dir() / "aggressive.json").read_text(encoding="utf-8"))["state"]["weights"]
        weights = np.array(stored["values"], np.float32).reshape(stored["shape"])
        return {"weights": with_spreading(weights, chosen_spreading(self.parting, fits=False))}

    def team(self, weights: NDArray[Any], maze: Maze, model: Actor | None = None) -> Actor:
        team = super().team(weights, maze, model)
        self.check_state({"weights": team.weights})  # compiled code trusts the length of a row
        return team if team.weights.shape[1] == WEIGHTS else Actor(spreading_network, team.weights)

    def check_state(self, state: State) -> None:
        if "weights" not in state:
            raise ValueError("'weights' is missing")
        shape = np.shape(state["weights"])
        if shape not in ((GHOSTS, WEIGHTS), (GHOSTS, WEIGHTS + 1)):
            raise ValueError(
                f"'weights' has the shape {shape}, not {(GHOSTS, WEIGHTS)} "
                "or, for ghosts that spread, one more column"
            )


class Published(_Networks):
    """Network ghosts that evolve exactly as published in 2004."""

    heeds_challenge = False
    mutation = 0.01
    fitness_sign = 1
    """-1 is the sum as printed, which rewards ground lost."""

    def learn(self, state: State, lesson: Lesson) -> State:
        exponent = lesson.parameters.coverage_exponent
        gained, coverage = fitness_and_coverage(list(lesson.stretches(BEAT)), exponent)
        fitness, variance = self.fitness_sign * gained, max(1 - coverage, 0.0)
        if lesson.rng.random() >= variance:
            lesson.report.headline = "They roam enough, so no ghost was cloned."
            return state

        # Clones often tie, and the first ghost should not always be the one picked.
        order = np.lexsort((lesson.rng.random(GHOSTS), fitness))
        weakest, fittest = order[0], order[-1]
        team = state["weights"].copy()
        team[weakest] = mutated(team[fittest], self.mutation, variance, lesson.rng)
        lesson.arena.begin(lesson.fresh_seed())
        start = lesson.arena.position.copy()
        moves = lesson.arena.advance(self.team(team, lesson.maze), BEAT)
        lesson.report.imagined_steps += len(moves)
        trial = np.zeros(GHOSTS)
        review(lesson.arena.tables, start, moves, 0, trial)
        if self.fitness_sign * trial[weakest] <= fitness[weakest]:
            lesson.report.headline = "A clone was tried, and did no better."
            return state
        same = np.array_equal(team, state["weights"])
        lesson.report.headline = (
            "The clone was no different." if same else "A clone replaced the least fit ghost."
        )
        return {"weights": _succeeded(state["weights"], _Offspring(team, int(fittest), int(weakest)), lesson)}


class Guarded(_Networks):
    """Network ghosts that change only when a new one proves better."""

    litter = 12
    mutation = 0.1
    variance = 1.0
    trial_games = 100
    confirming_games = 400
    # With a challenge the litter can be larger, as most of it is dropped after a few games.
    clones = 14
    newcomers = 6
    fitting_mutation = 0.25

    def __init__(self, parting: bool | None = None, method: str | None = None) -> None:
        """The method `interest` raises interest alone, and `fitting` heeds the challenge and the objective.

        None is `fitting` if either of those was chosen.
        """
        super().__init__(parting)
        if method not in ("interest", "fitting", None):
            raise ValueError(f"method must be 'interest' or 'fitting', not {method!r}")
        self.method, self.heeds_challenge = method, method != "interest"

    def learn(self, state: State, lesson: Lesson) -> State:
        fits = self.method == "fitting" if self.method else lesson.is_directed
        state["weights"] = with_spreading(state["weights"], chosen_spreading(self.parting, fits))
        return self._fit_challenge(state, lesson) if fits else self._raise_interest(state, lesson)

    def _raise_interest(self, state: State, lesson: Lesson) -> State:
        present = state["weights"]
        litter = [self._offspring(present, lesson.rng) for _ in range(self.litter)]
        trial_games = lesson.affordable(self.trial_games)
        winner = max(litter, key=lambda one: lesson.imagine(one.team, trial_games).interest)

        games, seed = lesson.affordable(self.confirming_games), lesson.fresh_seed()
        before, after = lesson.imagine(present, games, seed), lesson.imagine(winner.team, games, seed)
        better = after.interest > before.interest
        kept = after if better else before
        lesson.report.forecast = Forecast(kept.interest, kept.catch_rate, before.catch_rate)
        lesson.report.headline = "A clone proved better." if better else "No clone proved better."
        return {"weights": _succeeded(present, winner, lesson) if better else present}

    def _fit_challenge(self, state: State, lesson: Lesson) -> State:
        present, aim, rng = state["weights"], Aim(state, lesson), lesson.rng
        parents: list[tuple[int | None, Weights]] = [
            (parent, present[parent, :WEIGHTS]) for parent in rng.integers(GHOSTS, size=self.clones).tolist()
        ]
        parents += [(None, _newcomer(aim.shortfall, rng)) for _ in range(self.newcomers)]
        litter = []
        for parent, genes in parents:
            team, place = present.copy(), int(rng.integers(GHOSTS))
            team[place, :WEIGHTS] = recentred(
                genes, mutated(genes, self.fitting_mutation, self.variance, rng)
            )
            litter.append(_Offspring(team, parent, place))
        winner = aim.winner([one.team for one in litter])
        if winner is None:
            lesson.report.headline = "No clone won a place."
            return {"weights": present}
        lesson.report.headline = f"A {'newcomer' if litter[winner].parent is None else 'clone'} won a place."
        return {"weights": _succeeded(present, litter[winner], lesson)}

    def _offspring(self, present: Weights, rng: np.random.Generator) -> _Offspring:
        parent, place = rng.integers(GHOSTS, size=2).tolist()
        team = present.copy()
        team[place] = mutated(present[parent], self.mutation, self.variance, rng)
        return _Offspring(team, parent, place)
