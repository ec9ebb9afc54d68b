"""The five steps of imitation learning."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.imitation.recording import Decisions, decisions_in
from adaptivepac.brains.imitation.rule_set import ANY_MOVE, MOVE, RuleSet, nearest, packed, team_of
from adaptivepac.brains.imitation.settings import ImitationSettings
from adaptivepac.brains.kit import GHOSTS, MAX_SIDE, Arena, Weights, compiled, play_stretch

Floats = NDArray[np.float64]
Numbers = NDArray[np.int64]

_PRECISION, _MOST_SWEEPS = 1e-6, 5000


def _shifted(situations: RuleSet, drift: float, rng: np.random.Generator) -> RuleSet:
    shifted = situations + np.rint(rng.normal(0, drift, situations.shape))
    return np.asarray(np.clip(shifted, -MAX_SIDE, MAX_SIDE), np.int16)


def initialise(shown: RuleSet, settings: ImitationSettings, rng: np.random.Generator) -> RuleSet:
    """Step 1. A short recording is used again and again, shifted, as a rule's twin would never fire."""
    agents = np.stack(
        [
            np.resize(rng.permutation(shown), (settings.rules, shown.shape[1]))
            for _ in range(settings.population)
        ]
    )
    repeats = agents[:, len(shown) :, :MOVE]
    repeats[:] = _shifted(repeats, 2 * settings.drift, rng)
    return agents


@compiled
def _fired(agent: Weights, decisions: Decisions) -> Numbers:
    fired = np.empty(len(decisions), np.int64)
    for number in range(len(decisions)):
        seen = decisions[number]["rule"]
        situation = seen[0], seen[1], seen[2], seen[3]
        fired[number] = nearest(agent, situation, decisions[number]["allowed"])
    return fired


@compiled
def rule_values(rules: int, fired: Numbers, rewards: Floats, following: Numbers, gamma: float) -> Floats:
    """Solves v = r + γ · P · v by iteration. A rule that never fired is worth 0.

    By decision: the rule that fired, the reward, and the ghost's next decision (-1 for none).
    """
    firings = np.zeros(rules)
    for rule in fired:
        firings[rule] += 1
    firings = np.maximum(firings, 1)
    values = np.zeros(rules)
    for _ in range(_MOST_SWEEPS):
        returns = np.zeros(rules)
        for now in range(len(fired)):
            later = values[fired[following[now]]] if following[now] >= 0 else 0.0
            returns[fired[now]] += rewards[now] + gamma * later
        change = 0.0
        for rule in range(rules):
            value = returns[rule] / firings[rule]
            change, values[rule] = max(change, abs(value - values[rule])), value
        if change < _PRECISION:
            break
    return values


class Evaluation(NamedTuple):
    score: float
    values: Floats
    """By rule."""
    decisions: Decisions
    fired: Numbers
    """By decision, the rule that made it."""


def evaluate(
    agent: RuleSet, arena: Arena, steps: int, seed: int, settings: ImitationSettings, spreading: int = 0
) -> Evaluation:
    """Step 2. The score of four clones of an agent over a stretch of play, and the values of its rules."""
    weights = packed(agent[np.newaxis], spreading)
    games = play_stretch(arena, team_of(weights.repeat(GHOSTS, axis=0)), steps, seed)
    decisions, score = decisions_in(arena, games, settings.rewards, spreading)
    rewards, following = decisions["reward"].copy(), decisions["next"].astype(np.int64)
    fired = _fired(weights[0], decisions)
    values = rule_values(len(agent), fired, rewards, following, float(settings.gamma))
    return Evaluation(score, values, decisions, fired)


def best(values: Floats, count: int) -> Numbers:
    """Step 3, given scores: the highest first, and the earlier on a tie."""
    return np.argsort(-values, kind="stable")[:count]


def imitate(agent: RuleSet, values: Floats, model: RuleSet, model_values: Floats, sigma: int) -> int:
    """Step 4, in place. Returns how many of the agent's rules gave way to a different one."""
    before, own = agent.copy(), packed(agent[np.newaxis])[0]
    for offered in best(model_values, sigma):
        rival = nearest(own, tuple(model[offered, :MOVE].tolist()), ANY_MOVE)
        if model_values[offered] > values[rival]:
            agent[rival], values[rival] = model[offered], model_values[offered]
    return int((agent != before).any(axis=1).sum())


def mutated(rules: RuleSet, settings: ImitationSettings, rng: np.random.Generator) -> RuleSet:
    redrawn = rng.random(len(rules)) < settings.redraw
    moves = np.where(redrawn, rng.integers(4, size=len(rules)), rules[:, MOVE])
    return np.column_stack([_shifted(rules[:, :MOVE], settings.drift, rng), moves]).astype(np.int16)


def mutate_worst(
    agent: RuleSet, values: Floats, settings: ImitationSettings, rng: np.random.Generator
) -> None:
    """Step 5, in place."""
    worst = best(-values, settings.sigma)
    bad = worst[values[worst] < 0]
    agent[bad] = mutated(agent[bad], settings, rng)
