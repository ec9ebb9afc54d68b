"""One round of `lookahead`: imagine a few whole games, and move along the ladder in each third of a game."""

import numpy as np

from adaptivepac.brains.kit import (
    CAUGHT,
    GHOSTS,
    LADDER_SLOPE,
    RANKS,
    Actor,
    Difficulty,
    Lesson,
    Maze,
    Ranked,
    Results,
    State,
    Weights,
    danger_of,
    earnest_steps,
    measure,
    thirds,
)
from adaptivepac.brains.lookahead.choice import look_ahead
from adaptivepac.brains.lookahead.ladder import shipped_ladder
from adaptivepac.brains.lookahead.layout import AIM, LADDER, STRENGTH
from adaptivepac.brains.lookahead.roles import ROLES

_GAMES = 24  # that a round imagines
_FIRST_STRENGTH = (0.42, 0.3, 0.24)  # in each third of the pellets
_FIRST_AIM = 0.6
_SHARES = np.array([0.36, 0.35, 0.29])  # of the captures, in each third of the pellets
_EVENING = 0.007  # of the ladder, for each imagined capture that a third has too many or too few
_WIDEST_OFFSET = 0.3  # of a third's strength from the mean
_LEAST_OFFSETS = (0, -_WIDEST_OFFSET, -_WIDEST_OFFSET)  # A habit in the opening is not let off for pacing.
_MUTATION = 0.12  # of the ladder; the standard deviation of a trial change of each third's strength
_STRIDE = 0.25  # the share of the better trial change that is kept
_RELEASED_ROW = 157  # weights, up to 0.2.0, which ended in a copy of that ladder and a network


def _weights(strength: "float | Weights", aim: float = _FIRST_AIM) -> Weights:
    weights = np.empty((GHOSTS, LADDER), np.float32)
    weights[:, STRENGTH:AIM], weights[:, AIM] = strength, aim
    return weights


def _within_reach(strength: float) -> float:
    """The mean may lie past an end of the ladder, so that every third can reach that end."""
    return float(np.clip(strength, -_WIDEST_OFFSET, 1 + _WIDEST_OFFSET))


def _rehearsal(by_third: Weights, lesson: Lesson) -> tuple[Results, Weights]:
    """Returns the round's imagined games, and a change of each third's strength towards the objective.

    For paced interest the best change is known: it evens out the captures. For any other objective,
    a random change is tried against its mirror image.
    """
    if not lesson.has_own_objective:
        results = lesson.play(_weights(by_third), lesson.affordable(_GAMES), lesson.fresh_seed())
        ends = thirds(results[results["outcome"] == CAUGHT], lesson.parameters.e_max)
        return results, _EVENING * (_SHARES * len(ends) - np.bincount(ends, minlength=len(_SHARES)))
    change = lesson.rng.normal(0, _MUTATION, len(by_third)).astype(np.float32)
    games = lesson.affordable(_GAMES // 2)
    trials = [lesson.play(_weights(by_third + sign * change), games, lesson.fresh_seed()) for sign in (1, -1)]
    plus, minus = (lesson.objective(measure(results, lesson.parameters)) for results in trials)
    return np.concatenate(trials), _STRIDE * np.sign(plus - minus) * change


def _steered(by_third: Weights, lesson: Lesson) -> Weights:
    """The controller sets the mean strength, and the objective each third's offset from it."""
    strength, difficulty = float(by_third.mean()), Difficulty(lesson)
    offsets, probe = by_third - strength, _within_reach(difficulty.probe(strength))
    results, change = _rehearsal(probe + offsets, lesson)
    offsets = np.clip(offsets + change - change.mean(), _LEAST_OFFSETS, _WIDEST_OFFSET)
    strength = _within_reach(difficulty.next_strength(strength, probe, results))
    return np.asarray(strength + offsets - offsets.mean())


class Lookahead(Ranked):
    """Ghosts that learn your routes, and set traps on them."""

    policy = look_ahead
    uses_player_model = sets_traps = True
    ghost_roles = ROLES

    def start(self, rng: np.random.Generator) -> State:
        return {"weights": _weights(np.array(_FIRST_STRENGTH))}

    def upgraded(self, state: State) -> State:
        if np.shape(state.get("weights", ())) == (GHOSTS, _RELEASED_ROW):
            return state | {"weights": state["weights"][:, :LADDER]}
        return state

    def check_state(self, state: State) -> None:
        super().check_state(state)
        if abs(state["weights"] - 0.5).max() > 2:
            raise ValueError("'weights' holds a value out of range")

    def team(self, weights: Weights, maze: Maze, model: Actor | None = None) -> Actor:
        team = super().team(weights, maze, model)
        self.check_state({"weights": team.weights})  # Compiled code trusts the length of a row.
        ladders = np.tile(shipped_ladder().ravel(), (GHOSTS, 1))
        return Actor(team.choose, np.hstack([team.weights, ladders]), team.model)

    def at_rank(self, weights: Weights, rank: int) -> Weights:
        return _weights((rank - 1) / (RANKS - 1))

    def at_aim(self, weights: Weights, aim: float) -> Weights:
        if not 0 < aim < 1:
            return _weights(aim, aim)
        by_third, shift = weights[0, STRENGTH:AIM], danger_of(aim) - danger_of(weights[0, AIM])
        strength = _within_reach(by_third.mean() + shift / LADDER_SLOPE)
        return _weights(by_third - by_third.mean() + strength, aim)

    def learn(self, state: State, lesson: Lesson) -> State:
        """At a given rank, or at an end of the ladder, only the model of the player has anything to learn."""
        if all(earnest_steps(log) <= first for log, first in lesson.stretches(lesson.new_steps)):
            lesson.report.headline = "They saw nothing to learn from."
            return state
        lesson.report.headline = "They studied your last turns."
        if lesson.rank is not None or not 0 < lesson.aim < 1:
            return state
        by_third = self.at_aim(state["weights"], lesson.aim)[0, STRENGTH:AIM]
        if lesson.has_aim:
            by_third = _steered(by_third, lesson)
        else:
            by_third = np.clip(by_third + _rehearsal(by_third, lesson)[1], 0, 1)
        lesson.report.headline = "They studied your last turns, and rehearsed against them."
        return {"weights": _weights(by_third, lesson.aim)}
