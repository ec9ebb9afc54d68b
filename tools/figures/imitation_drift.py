"""Why `imitation`, with no challenge, ends below its start: prints the table of docs/imitation.md.

python -m tools.figures.imitation_drift
"""

from itertools import combinations

import numpy as np

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.imitation.brain import Imitation
from adaptivepac.brains.imitation.rule_set import packed
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory, new_memory
from adaptivepac.measures.interest import Parameters, measure
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.replay import track

FIRST_SEED, RUNS, GAMES, SCORED_GAMES, WATCHED_GAMES = 20261226, 5, 100, 1000, 100
PAIRS = list(combinations(range(GHOSTS), 2))


def examined(memory: TeamMemory, arena: Arena, seed: int) -> dict[str, float]:
    brain, four = Imitation(), memory.state["agents"][memory.state["in_maze"]]

    def performance(weights: Weights) -> float:
        results = arena.play(brain.team(weights, arena.maze), SCORED_GAMES, seed)
        return measure(results, Parameters()).performance

    team = brain.team(memory.weights, arena.maze)
    cells = np.concatenate([track(arena.record(team, seed, game))[:, 1:] for game in range(WATCHED_GAMES)])
    rules = [{rule.tobytes() for rule in agent} for agent in four]
    return {
        "P of the team": performance(memory.weights),
        "P of four clones of one of them": float(
            np.mean([performance(packed(four[[one] * GHOSTS])) for one in range(GHOSTS)])
        ),
        "P of the team, if it parts": performance(packed(four, parting=True)),
        "Rules that two of the team have in common": float(
            np.mean([len(rules[a] & rules[b]) / len(rules[a]) for a, b in PAIRS])
        ),
        "Steps with two ghosts on one cell": float(
            np.any([cells[:, a] == cells[:, b] for a, b in PAIRS], axis=0).mean()
        ),
    }


def main() -> None:
    maze, brain = load_maze("reference"), Imitation()
    player, starts, ends = load_player("rb", maze), [], []
    for seed in range(FIRST_SEED, FIRST_SEED + RUNS):
        session = Session(
            Conditions(maze),
            brain,
            new_memory(brain, seed),
            player=player,
            learner=InlineLearner(),
            seed=seed,
        )
        starts.append(examined(session.memory, Arena(maze, player), seed))
        for _ in range(GAMES):
            session.play_game()
        ends.append(examined(session.memory, Arena(maze, player), seed))
    print(f"| | At the start | After {GAMES} games |\n|---|---|---|")
    for name in starts[0]:
        columns = ([run[name] for run in runs] for runs in (starts, ends))
        print(f"| {name} |", *(f"{np.mean(one):.3f} ({min(one):.2f} to {max(one):.2f}) |" for one in columns))


if __name__ == "__main__":
    main()
