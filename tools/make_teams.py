"""Makes saves/priors/teams.json, the repertoire that the brain `rehearsal` starts from.

Each team is evolved against a kind of player, with only its dial turned to suit each member.
The held-out players in tools/held_out_players.py take no part. Takes about ten minutes.
"""

import json
from functools import partial

import numpy as np

from adaptivepac.brains.rehearsal.repertoire import REPERTOIRE_FILE
from adaptivepac.brains.rehearsal.search import (
    Genome,
    evolved,
    merit,
    plain_genome,
    turn_towards,
    turned,
    weights_of,
)
from adaptivepac.brains.rehearsal.tactics import CONTEXTS, FEATURES, tactics
from adaptivepac.brains.setting import AIMS
from adaptivepac.interest import Measures, Parameters, measure
from adaptivepac.players.scripted import SCRIPTED, planning_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.terms import PUBLISHED, Rules

SEED = 7002
KINDS = {
    "wandering": [SCRIPTED[name] for name in ("cb", "rb", "adv")],
    "careless": [planning_player(*traits) for traits in ((3, 0.25, 4), (2, 0.35, 3), (3, 0.15, 6))],
    "careful": [planning_player(*traits) for traits in ((2, 0.07, 10), (1, 0.12, 7), (1, 0.02, 14))],
    "sharp": [planning_player(*traits) for traits in ((0, 0.0, 26), (0, 0.005, 18), (1, 0.0, 32))],
}
LONG_GAMES = Rules(step_limit=1200)


def measured(arena: Arena, genome: Genome, games: int, seed: int) -> Measures:
    return measure(arena.play(Actor(tactics, weights_of(genome)), games, seed), Parameters.of(arena.maze))


def merit_against(arena: Arena, aim: float, turn: float, seed: int, genome: Genome) -> float:
    return merit(measured(arena, turned(genome, turn), 80, seed), aim, winnable=arena.rules == LONG_GAMES)


def trained(
    start: Genome, players: list[Actor], aim: float, generations: int, rules: Rules = PUBLISHED
) -> Genome:
    rng, genome = np.random.default_rng(SEED), start
    arenas, turns = (
        [Arena(load_maze("reference"), player, rules) for player in players],
        np.zeros(len(players)),
    )
    for generation in range(generations):
        member, seed = generation % len(arenas), SEED + generation
        for again in range(2):
            caught = measured(arenas[member], turned(genome, turns[member]), 100, 2 * seed + again).catch_rate
            turns[member] = np.clip(turns[member] + 0.5 * turn_towards(aim, caught), -2.5, 2.5)
        better = evolved(
            genome, partial(merit_against, arenas[member], aim, turns[member], seed), 16, 0.4, rng
        )
        # Shorter strides towards the end average the noise away; the slight pull keeps idle genes small.
        genome = genome + (1 - 0.7 * generation / generations) * (better - genome) - 0.002 * genome
        genome, turns = turned(genome, turns.mean()), turns - turns.mean()
    return genome


def main() -> None:
    balanced = AIMS["balanced"]
    everyone = [players[member] for member in range(3) for players in KINDS.values()]
    teams = [("all-round", balanced, trained(plain_genome(), everyone, balanced, 180))]
    for kind, players in KINDS.items():
        specialist = trained(teams[0][2], players, balanced, 210 if kind == "sharp" else 120)
        for challenge, aim in AIMS.items():
            genome = specialist if aim == balanced else trained(specialist, players, aim, 45)
            teams.append((f"{challenge}, {kind} players", aim, genome))
            if kind != "wandering":
                teams.append(
                    (
                        f"{challenge}, {kind} players, long games",
                        aim,
                        trained(genome, players, aim, 24, LONG_GAMES),
                    )
                )
    stored = [{"name": name, "aim": aim, "genome": genome.round(3).tolist()} for name, aim, genome in teams]
    document = {"features": FEATURES, "contexts": CONTEXTS, "teams": stored}
    REPERTOIRE_FILE.write_text(json.dumps(document) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
