"""Network ghosts that evolve during play: as published, and with a guarded trial."""

import json

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.kit import (
    BEAT,
    GHOSTS,
    PUBLISHED,
    STAY,
    Brain,
    Forecast,
    GameLog,
    Lesson,
    Moves,
    Position,
    State,
    Tables,
    Weights,
    begin,
    blank_position,
    compiled,
    offset,
    repeat_step,
    saves_dir,
    tables_of,
)
from adaptivepac.brains.neural.network import WEIGHT_LIMIT, network

Floats = NDArray[np.float64]


@compiled
def _review(
    tables: Tables, position: Position, moves: Moves, first: int, gained: Floats
) -> NDArray[np.int64]:
    """Replays a game. From step `first` on, adds up the distance to the player that each ghost's own
    moves gained, and returns the ghosts' cells after each of their moves.
    """
    visited, count = np.empty((len(moves), GHOSTS), np.int64), 0
    begin(tables, position, 0, 0)
    for step in range(len(moves)):
        for ghost in range(GHOSTS):
            visited[count, ghost] = position.ghosts[ghost]
        repeat_step(tables, position, moves)
        if step >= first and moves[step, 1] != STAY:
            for ghost in range(GHOSTS):
                before = offset(tables, visited[count, ghost], position.player)
                after = offset(tables, position.ghosts[ghost], position.player)
                gained[ghost] += abs(before[0]) + abs(before[1]) - abs(after[0]) - abs(after[1])
                visited[count, ghost] = position.ghosts[ghost]
            count += 1
    return visited[:count]


@compiled
def _roaming(visited: NDArray[np.int64], exponent: float) -> float:
    """Hn, from the ghosts' cells after each of their moves."""
    moves, total = len(visited), 0.0
    if moves < 2:
        return 1.0
    for ghost in range(GHOSTS):
        crowding = 0.0
        for move in range(moves):
            visits = 0
            for other in range(moves):
                visits += visited[other, ghost] == visited[move, ghost]
            crowding += np.log(visits)
        total += max(1 - crowding / (moves * np.log(moves)), 0.0) ** exponent
    return total / GHOSTS


def fitness_and_coverage(stretches: list[tuple[GameLog, int]], exponent: float) -> tuple[Floats, float]:
    """Each ghost's fitness and the team's Hn over stretches of play, each a game and a first step."""
    gained = np.zeros(GHOSTS)
    visited = [
        _review(tables_of(log.maze), blank_position(log.maze, PUBLISHED), log.moves.copy(), first, gained)
        for log, first in stretches
    ]
    return gained, _roaming(np.concatenate(visited), float(exponent))


def mutated(weights: Weights, chance: float, variance: float, rng: np.random.Generator) -> Weights:
    shifts = (rng.random(weights.shape) < chance) * rng.normal(0, np.sqrt(variance), weights.shape)
    return np.asarray(np.clip(weights + shifts, -WEIGHT_LIMIT, WEIGHT_LIMIT), np.float32)


class _Networks(Brain):
    policy = network

    def start(self, rng: np.random.Generator) -> State:
        stored = json.loads((saves_dir() / "aggressive.json").read_text(encoding="utf-8"))["state"]["weights"]
        return {"weights": np.array(stored["values"], np.float32).reshape(stored["shape"])}


class Published(_Networks):
    """Network ghosts that evolve exactly as published in 2004."""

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
        moves = lesson.arena.advance(self.team(team, lesson.maze), BEAT)
        lesson.report.imagined_steps += len(moves)
        trial = np.zeros(GHOSTS)
        _review(lesson.arena.tables, lesson.arena.position, moves, 0, trial)
        if self.fitness_sign * trial[weakest] <= fitness[weakest]:
            lesson.report.headline = "A clone was tried, and did no better."
            return state
        same = np.array_equal(team, state["weights"])
        lesson.report.headline = (
            "The clone was no different." if same else "A clone replaced the least fit ghost."
        )
        return {"weights": team}


class Guarded(_Networks):
    """Network ghosts that change only when a new one proves better."""

    litter = 12
    mutation = 0.1
    variance = 1.0
    trial_games = 100
    confirming_games = 400

    def learn(self, state: State, lesson: Lesson) -> State:
        present, rng = state["weights"], lesson.rng
        litter = [present.copy() for _ in range(self.litter)]
        for team in litter:
            parent, place = rng.integers(GHOSTS, size=2)
            team[place] = mutated(present[parent], self.mutation, self.variance, rng)
        winner = max(
            litter, key=lambda team: lesson.imagine(team, lesson.affordable(self.trial_games)).interest
        )

        games, seed = lesson.affordable(self.confirming_games), lesson.fresh_seed()
        before, after = lesson.imagine(present, games, seed), lesson.imagine(winner, games, seed)
        better = after.interest > before.interest
        kept = after if better else before
        lesson.report.forecast = Forecast(kept.interest, kept.catch_rate, before.catch_rate)
        lesson.report.headline = "A clone proved better." if better else "No clone proved better."
        return {"weights": winner if better else present}
