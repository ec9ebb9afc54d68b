"""One round of `lookahead`: imagine a few whole games, then steer along the ladder and evolve."""

import numpy as np

from adaptivepac.brains.kit import (
    CAUGHT,
    GHOSTS,
    LADDER_SLOPE,
    RANKS,
    Difficulty,
    Lesson,
    Ranked,
    Results,
    State,
    Weights,
    danger_of,
    earnest_steps,
    thirds,
)
from adaptivepac.brains.lookahead import evolution
from adaptivepac.brains.lookahead.choice import look_ahead
from adaptivepac.brains.lookahead.ladder import check_ladder, shipped_ladder
from adaptivepac.brains.lookahead.layout import AIM, GAINS, LADDER, ROW, STRENGTH
from adaptivepac.brains.lookahead.roles import ROLES

_GAMES = 12  # with the mutation, and as many with its mirror image
_FIRST_STRENGTH = (0.5, 0.42, 0.38)  # in each third of the pellets
_FIRST_AIM = 0.6
_SHARES = np.array([0.36, 0.32, 0.32])  # of the captures, in each third of the pellets
_EVENING = 0.004  # of the ladder, for each imagined capture that a third has too many or too few
_WIDEST_OFFSET = 0.3  # of a third's strength from the mean


def _with_strength(weights: Weights, strength: "float | Weights", aim: float = _FIRST_AIM) -> Weights:
    weights = weights.copy()
    weights[:, STRENGTH:AIM], weights[:, AIM] = strength, aim
    return weights


def _within_reach(strength: float) -> float:
    """The mean may lie past an end of the ladder, so that every third can reach that end."""
    return float(np.clip(strength, -_WIDEST_OFFSET, 1 + _WIDEST_OFFSET))


def _evened(offsets: Weights, results: Results, pellets: int) -> Weights:
    """Returns each third's offset from the mean strength, moved towards its share of the captures."""
    captures = np.bincount(thirds(results[results["outcome"] == CAUGHT], pellets), minlength=len(_SHARES))
    moved = offsets + _EVENING * (_SHARES * captures.sum() - captures)
    return np.asarray(np.clip(moved - moved.mean(), -_WIDEST_OFFSET, _WIDEST_OFFSET))


class Lookahead(Ranked):
    """Ghosts that predict your next turns, and get there first."""

    policy = look_ahead
    uses_player_model = sets_traps = True
    ghost_roles = ROLES

    def start(self, rng: np.random.Generator) -> State:
        weights = np.zeros((GHOSTS, ROW), np.float32)
        weights[:, LADDER:GAINS], weights[:, GAINS:] = shipped_ladder().ravel(), evolution.newborn(rng)
        return {"weights": _with_strength(weights, np.array(_FIRST_STRENGTH))}

    def check_state(self, state: State) -> None:
        super().check_state(state)
        weights = state["weights"]
        if abs(weights).max() > 100 or abs(weights[:, STRENGTH:LADDER] - 0.5).max() > 2:
            raise ValueError("'weights' holds a value out of range")
        check_ladder(weights[:, LADDER:GAINS])

    def at_rank(self, weights: Weights, rank: int) -> Weights:
        return _with_strength(weights, (rank - 1) / (RANKS - 1))

    def at_aim(self, weights: Weights, aim: float) -> Weights:
        if not 0 < aim < 1:
            return _with_strength(weights, aim)
        by_third = weights[0, STRENGTH:AIM]
        shift = (danger_of(aim) - danger_of(weights[0, AIM])) / LADDER_SLOPE
        return _with_strength(
            weights, by_third - by_third.mean() + _within_reach(by_third.mean() + shift), aim
        )

    def learn(self, state: State, lesson: Lesson) -> State:
        if all(earnest_steps(log) <= first for log, first in lesson.stretches(lesson.new_steps)):
            lesson.report.headline = "They saw nothing to learn from."
        else:
            if lesson.rank is not None:
                _rehearse(state, lesson, self.at_rank(state["weights"], lesson.rank))
            elif 0 < lesson.aim < 1:
                self._steer(state, lesson)
            else:
                _rehearse(state, lesson, self.at_aim(state["weights"], lesson.aim))
            lesson.report.headline = "They studied your last turns, and rehearsed against them."
        return state

    def _steer(self, state: State, lesson: Lesson) -> None:
        by_third, difficulty = self.at_aim(state["weights"], lesson.aim)[0, STRENGTH:AIM], Difficulty(lesson)
        strength, offsets = float(by_third.mean()), by_third - by_third.mean()
        probe = _within_reach(difficulty.probe(strength))
        results = _rehearse(state, lesson, _with_strength(state["weights"], probe + offsets))
        strength = _within_reach(difficulty.next_strength(strength, probe, results))
        offsets = _evened(offsets, results, lesson.parameters.e_max)
        state["weights"] = _with_strength(state["weights"], strength + offsets, lesson.aim)


def _rehearse(state: State, lesson: Lesson, team: Weights) -> Results:
    """Plays the round's imagined games with this team, and evolves the state's networks on them."""
    tried, results, scores = evolution.mutation(lesson.rng), [], []
    for sign in (1, -1):
        mutant = team.copy()
        mutant[:, GAINS:] += sign * tried
        results.append(lesson.play(mutant, lesson.affordable(_GAMES), lesson.fresh_seed()))
        scores.append(evolution.fitness(results[-1], lesson.parameters, 0))
    state["weights"][:, GAINS:] = evolution.evolved(team[:, GAINS:], tried, scores[0] - scores[1])
    return np.concatenate(results)
