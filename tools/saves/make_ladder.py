"""Searches for how the Hunters press at the low anchors of their ladder, starting from the shipped ones.

    python -m tools.saves.make_ladder [ANCHOR...]

Traps are left out. Their rest and the high anchors are set directly, so that the hazard of capture
rises evenly: `python -m tools.results difficulty` measures it.
It takes about a minute an anchor. No held-out player and no reported seed is used.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from adaptivepac.brains.kit import (
    Actor,
    Arena,
    Parameters,
    PlayerModel,
    Weights,
    derive_seed,
    load_brain,
    load_maze,
    measure,
)
from adaptivepac.brains.lookahead.ladder import LADDER_FILE, shipped_ladder
from adaptivepac.brains.lookahead.layout import ANCHORS, LADDER, PARTS, REST
from adaptivepac.learning.memory import new_memory
from adaptivepac.learning.offline import model_of
from adaptivepac.measures.trace import trace_of
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.rules import Rules
from tools.results.odd_players import ODD

SEED = derive_seed(0, "ladder")
GENERATIONS = 8
PAIRS = 12
GAMES = 14  # for each player and rival
MAZE = load_maze("reference")
PLAYERS = ODD | SCRIPTED | {"typical": PlayerModel.unknown().actor(MAZE)}


@dataclass(frozen=True)
class Goal:
    """The ghosts should catch these players as seldom as they can, and still roam and press."""

    players: tuple[str, ...]
    roaming: float
    """The worth of coverage, against the catch rate."""
    pressure: float


GOALS = (
    Goal(("child", "glancer", "typical"), roaming=0.5, pressure=0),
    Goal(("glancer", "novice", "typical"), roaming=2, pressure=0.06),
    Goal(("novice", "casual", "typical"), roaming=4, pressure=0.14),
)

# The spread of the search in each part, and its bounds. A role always counts, so that it can be seen.
SEARCHED = {
    "capture": (5.0, -50, 20),
    "brush": (5.0, -50, 20),
    "pressure": (2.0, -10, 15),
    "squeeze": (5.0, -50, 20),
    "territory": (3.0, 0, 30),
    "nearness": (4.0, -50, 20),
    "role": (0.05, 0.15, 2),
    "closing": (0.2, -2, 2),
    "trail": (0.35, -4, -0.2),
    "crowd": (0.25, -4, -0.2),
    "reach": (4.0, 10, 48),
    "pursuit": (0.2, -1, 1),
}


def judge_for(goal: Goal) -> Callable[[Weights, int], float]:
    """Returns a function that scores a rung on the games of a seed. The ghosts know each player."""
    brain = load_brain("lookahead")
    team = brain.team(new_memory(brain).weights, MAZE)
    arenas = [Arena(MAZE, PLAYERS[name], Rules(step_limit=1200)) for name in goal.players]
    models = [
        model_of(trace_of(arena.record(team, SEED, game)) for game in range(6)).actor(MAZE)
        for arena in arenas
    ]

    def judge(rung: Weights, seed: int) -> float:
        rows = team.weights.copy()
        rows[:, LADDER:] = np.tile(rung, ANCHORS)
        rows[:, LADDER + REST :: len(PARTS)] = 10**6
        results = [
            arena.play(Actor(team.choose, rows, model), GAMES, seed)
            for arena, model in zip(arenas, models, strict=True)
        ]
        found = measure(np.concatenate(results), Parameters.of(MAZE))
        shortfall = 3 * max(goal.pressure - found.pressure, 0)
        return goal.roaming * found.coverage - found.catch_rate - shortfall

    return judge


def tuned(rung: Weights, judge: Callable[[Weights, int], float]) -> Weights:
    """An evolution strategy that moves to the weighted mean of the better half."""
    rng = np.random.default_rng(SEED)
    spread, low, high = np.array([SEARCHED.get(part, (0, -np.inf, np.inf)) for part in PARTS]).T
    shares = np.log(PAIRS + 0.5) - np.log(np.arange(1, PAIRS + 1))
    for generation in range(GENERATIONS):
        steps = rng.normal(size=(PAIRS, len(PARTS))) * spread * 0.95**generation
        rivals = np.clip(rung + np.concatenate([steps, -steps]), low, high)
        scores = [judge(rival, derive_seed(SEED, generation)) for rival in rivals]
        rung = np.average(rivals[np.argsort(scores)[::-1][:PAIRS]], axis=0, weights=shares)
    return rung


def main() -> None:
    ladder = shipped_ladder().copy()
    for anchor in map(int, sys.argv[1:]) if sys.argv[1:] else range(len(GOALS)):
        ladder[anchor] = tuned(ladder[anchor], judge_for(GOALS[anchor]))
        anchors = [dict(zip(PARTS, rung.astype(float).round(2).tolist(), strict=True)) for rung in ladder]
        LADDER_FILE.write_text(json.dumps(anchors, indent=1) + "\n", encoding="utf-8")
        print(anchor, anchors[anchor], flush=True)


if __name__ == "__main__":
    main()
