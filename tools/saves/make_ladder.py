"""Searches for the anchors of `lookahead`'s ladder, starting from the shipped ones.

    python -m tools.saves.make_ladder [ANCHOR...]

Each anchor is tuned against one scripted player, whom the ghosts know by a model fitted to five games.
It takes about a minute an anchor. No held-out player and no reported seed is used.
The top anchor is not searched: it is set so that it also catches `expert` among `subway`'s tunnels.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.kit import Actor, Arena, Weights, derive_seed, load_maze, load_player, measure
from adaptivepac.brains.lookahead.ladder import LADDER_FILE, shipped_ladder
from adaptivepac.brains.lookahead.layout import ANCHORS, GAINS, LADDER, PARTS
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory, team_of
from adaptivepac.play.session import Session
from adaptivepac.sim.rules import Rules

SEED = derive_seed(0, "ladder")
GENERATIONS, PAIRS, GAMES = 10, 8, 70
CONDITIONS = Conditions(load_maze("reference"), Rules(step_limit=1200))


@dataclass(frozen=True)
class Goal:
    player: str
    catch_rate: float
    pressure: float = 0.35
    retreats: float = 0.08


GOALS = (
    Goal("novice", 0.2, pressure=0.08, retreats=0.4),
    Goal("novice", 0.62, pressure=0.28, retreats=0.14),
    Goal("casual", 0.6),
    Goal("skilled", 0.6),
    Goal("expert", 0.65),
)

# The spread of the search in each part, and its bounds. A role always counts, so that it can be seen.
SEARCHED = {
    "capture": (2.0, -20, 20),
    "brush": (1.5, -20, 20),
    "pressure": (1.2, 0, 10),
    "squeeze": (2.5, -20, 20),
    "nearness": (2.0, -20, 20),
    "role": (0.1, 0.3, 2),
    "closing": (0.15, -1, 2),
    "trail": (0.35, -4, -0.2),
    "crowd": (0.25, -4, -0.3),
    "pursuit": (0.15, -1, 1),
}


def judge_for(goal: Goal) -> Callable[[Weights, int], float]:
    """Scores a rung, on the games of a seed."""
    brain, player = load_brain("lookahead"), load_player(goal.player, CONDITIONS.maze)
    learner = InlineLearner(effort=0.01)
    session = Session(CONDITIONS, brain, new_memory(brain), player=player, learner=learner, seed=SEED)
    for _ in range(5):
        session.play_game()
    model, weights = team_of(brain, session.memory, CONDITIONS).model, new_memory(brain).weights
    arena, t_max = Arena(CONDITIONS.maze, player, CONDITIONS.rules), CONDITIONS.parameters.t_max

    def judge(rung: Weights, seed: int) -> float:
        weights[:, LADDER:GAINS] = np.tile(rung, ANCHORS)
        team: Actor = brain.team(weights, CONDITIONS.maze, model)
        results = arena.play(team, GAMES, seed)
        found = measure(results, CONDITIONS.parameters)
        stalemate = max(found.mean_steps / t_max - 1.1, 0)
        shortfall = max(goal.pressure - found.pressure, 0) + max(found.retreats - goal.retreats, 0)
        return 2 * found.coverage - abs(found.catch_rate - goal.catch_rate) - 3 * shortfall - stalemate / 2

    return judge


def tuned(rung: Weights, judge: Callable[[Weights, int], float]) -> Weights:
    """An evolution strategy that moves to the weighted mean of the better half."""
    rng = np.random.default_rng(SEED)
    spread, low, high = np.array([SEARCHED.get(part, (0, -np.inf, np.inf)) for part in PARTS]).T
    shares = np.log(PAIRS + 0.5) - np.log(np.arange(1, PAIRS + 1))
    for generation in range(GENERATIONS):
        steps = rng.normal(size=(PAIRS, len(PARTS))) * spread * 0.92**generation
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
