"""Makes saves/blocking.json, aggressive.json and hybrid.json, the evolved starts of the neural brains.

It evolves at the published settings, with one seed after another and the three published players
in turn, and keeps the first result of each style. Interest plays no part in the choice.
"""

from functools import partial
from itertools import count, islice

from adaptivepac.brains.neural.evolution import evolve, fitness, style
from adaptivepac.brains.neural.network import network
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.interest import Parameters, protocol
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.support.paths import saves_dir

FIRST_SEED = 7100
GENERATIONS = 1000


def main() -> None:
    maze, wanted = load_maze("reference"), {"blocking", "aggressive", "hybrid"}
    for seed in count(FIRST_SEED):
        player = ("cb", "rb", "adv")[(seed - FIRST_SEED) % 3]
        arena = Arena(maze, SCRIPTED[player])
        team = next(islice(evolve(partial(fitness, arena), seed), GENERATIONS - 1, None)).team
        measures = protocol(arena.play(Actor(network, team), 1000, seed), Parameters.of(maze))
        kind = style(measures.performance)
        print(f"seed {seed}, {player}: P {measures.performance:.2f}, I {measures.interest:.2f}, {kind}")
        if kind in wanted:
            wanted.remove(kind)
            path = saves_dir() / f"{kind}.json"
            path.unlink(missing_ok=True)
            save_brain(path, TeamMemory("neural", {"weights": team}), kind, maze, measures)
        if not wanted:
            return


if __name__ == "__main__":
    main()
