"""How often each kind of claim is made after five games, about players with and without the habit.

python -m tools.figures.dossier_truth [SEEDS [FIRST_SEED]]
"""

import sys
from collections import Counter

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.claims import Kind
from adaptivepac.play.dossier import dossier_from
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import ARCADE, PUBLISHED, Rules
from tools.figures.habit_players import HABITS, aimless, motionless, with_habit

MAZE = load_maze("reference")
GAMES = 5


def games_of(player: Actor, seed: int, arcade: bool = False) -> list[GameLog]:
    brain, rules = load_brain("rehearsal"), Rules(1200, id=(ARCADE if arcade else PUBLISHED).id)
    arena, team = Arena(MAZE, player, rules), brain.team(new_memory(brain).weights, MAZE)
    return [arena.record(team, seed, game) for game in range(GAMES)]


def kinds_claimed(player: Actor, seed: int, arcade: bool = False) -> set[Kind]:
    return {claim.kind for claim in dossier_from(games_of(player, seed, arcade)).claims}


def main(count: int = 40, first: int = 5000) -> None:
    seeds, found = range(first, first + count), dict[str, Counter[Kind]]()
    for seed in seeds:
        # Players without a habit meet both sets of rules in turn; lurking needs power pellets.
        players = {
            f"with {kind}": (with_habit(habit, MAZE), kind == Kind.LURKS) for kind, habit in HABITS.items()
        }
        plain = SCRIPTED | {"motionless": motionless(MAZE), "random": aimless(MAZE, seed)}
        players |= {name: (player, seed % 2 == 1) for name, player in plain.items()}
        for name, (player, arcade) in players.items():
            found.setdefault(name, Counter()).update(kinds_claimed(player, seed, arcade))
    print(f"{f'Of {count} seeds':18}", *(f"{kind:>12}" for kind in Kind))
    for name, kinds in found.items():
        print(f"{name:18}", *(f"{kinds[kind]:12}" for kind in Kind))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
