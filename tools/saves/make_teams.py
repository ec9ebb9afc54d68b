"""Makes saves/priors/teams.json: the two poles of the dial and the teams of the brain `rehearsal`.

Each team is evolved against a kind of player, with only its dial turned to suit each member.
The held-out players in players/held_out.py take no part. Takes about ten minutes.
"""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial

import numpy as np

from adaptivepac.brains.challenges import AIMS
from adaptivepac.brains.objective import paced_interest
from adaptivepac.brains.rehearsal.dial import Poles, turned
from adaptivepac.brains.rehearsal.repertoire import REPERTOIRE_FILE, Team
from adaptivepac.brains.rehearsal.search import GENES, Genome, evolved, weights_of
from adaptivepac.brains.rehearsal.tactics import CONTEXTS, FEATURES, HUNT, ROAM, ZEAL, tactics
from adaptivepac.measures.interest import Measures, Parameters, measure
from adaptivepac.players.scripted import SCRIPTED, planning_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import PUBLISHED, Rules

SEED, BALANCED = 7002, AIMS["balanced"]
GAMES, FINE_GAMES = 70, 200  # for each mutant; small gains show only in the larger number
KINDS = {
    "wandering": [SCRIPTED[name] for name in ("cb", "rb", "adv")],
    "careless": [planning_player(*traits) for traits in ((3, 0.25, 4), (2, 0.35, 3), (3, 0.15, 6))],
    "careful": [planning_player(*traits) for traits in ((2, 0.07, 10), (1, 0.12, 7), (1, 0.02, 14))],
    "sharp": [planning_player(*traits) for traits in ((0, 0.0, 26), (0, 0.005, 18), (1, 0.0, 32))],
}
LONG_GAMES = Rules(step_limit=1200)


def arenas_of(players: list[Actor], rules: Rules = PUBLISHED) -> list[Arena]:
    return [Arena(load_maze("reference"), player, rules) for player in players]


def plain_genome() -> Genome:
    """Chase, cut off and keep to fresh ground: where the off-line search begins."""
    genome = np.zeros(GENES)
    genome[ROAM + FEATURES.index("trodden")] = -2
    for feature in ("chase", "cut_off", "squeeze"):
        genome[HUNT + FEATURES.index(feature)] = 1
    return genome


def measured(arena: Arena, genome: Genome, games: int, seed: int) -> Measures:
    results = arena.play(Actor(tactics, weights_of(genome)), games, SEED + seed)
    return measure(results, Parameters.of(arena.maze))


def stepped(genome: Genome, score: Callable[[Genome], float], progress: float, seed: int) -> Genome:
    better = evolved(genome, score, 14, 0.4, np.random.default_rng([SEED, seed]))
    # Shorter strides towards the end average the noise away; the slight pull keeps idle genes small.
    return genome + (1 - 0.7 * progress) * (better - genome) - 0.002 * genome


def searched(genome: Genome, score: Callable[[int, Genome], float], generations: int) -> Genome:
    """`score` is given the generation too, so that each can have games of its own."""
    for generation in range(generations):
        genome = stepped(genome, partial(score, generation), generation / generations, generation)
    return genome


def pole(genome: Genome, players: list[Actor], keenness: int, generations: int) -> Genome:
    """A team that catches as often (1) or as seldom (-1) as it can, and still roams."""
    arenas = arenas_of(players)

    def score(generation: int, mutant: Genome) -> float:
        measures = measured(arenas[generation % len(arenas)], mutant, GAMES, generation)
        return keenness * measures.catch_rate + 0.5 * measures.coverage

    return searched(genome, score, generations)


def made_poles() -> Poles:
    shy = plain_genome()
    shy[[ROAM, HUNT, ZEAL]] = -1, 0, -2
    return Poles(
        meek=pole(shy, [*KINDS["careless"], SCRIPTED["cb"]], -1, 40),
        keen=pole(plain_genome(), KINDS["sharp"] + KINDS["careful"], 1, 90),
    )


def trained(
    poles: Poles, genome: Genome, arenas: list[Arena], aim: float, generations: int, games: int = GAMES
) -> Genome:
    dials = np.zeros(len(arenas))

    def score(member: int, seed: int, mutant: Genome) -> float:
        measures = measured(arenas[member], poles.blend(mutant, dials[member]), games, seed)
        return paced_interest(measures) - abs(measures.catch_rate - aim)

    for generation in range(generations):
        member = generation % len(arenas)
        for again in range(2):
            tuned = poles.blend(genome, dials[member])
            caught = measured(arenas[member], tuned, 100, 1000 + 2 * generation + again).catch_rate
            dials[member] = np.clip((dials[member] + turned(dials[member], aim, caught)) / 2, -0.2, 0.2)
        genome = stepped(genome, partial(score, member, generation), generation / generations, generation)
        # What all members need goes into the team, so that its dial rests near 0.
        shared = 0.2 * dials.mean()
        genome, dials = poles.blend(genome, shared), dials - shared
    return genome


def specialists(poles: Poles, all_rounder: Genome, kind: str) -> list[Team]:
    short, long = arenas_of(KINDS[kind]), arenas_of(KINDS[kind], LONG_GAMES)
    specialist = trained(poles, all_rounder, short, BALANCED, 180 if kind == "sharp" else 105)
    specialist = trained(poles, specialist, short, BALANCED, 120, FINE_GAMES)
    teams = []
    for challenge, aim in AIMS.items():
        name = f"{challenge}, {kind} players"
        genome = specialist if aim == BALANCED else trained(poles, specialist, short, aim, 42)
        teams.append(Team(name, aim, False, genome))
        if kind != "wandering":
            teams.append(Team(f"{name}, long games", aim, True, trained(poles, genome, long, aim, 24)))
    return teams


def write(poles: Poles, teams: list[Team]) -> None:
    document = {"features": FEATURES, "contexts": CONTEXTS, **asdict(poles), "teams": [*map(asdict, teams)]}
    text = json.dumps(document, default=lambda genome: genome.round(3).tolist())
    REPERTOIRE_FILE.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    poles = made_poles()
    everyone = arenas_of([players[member] for member in range(3) for players in KINDS.values()])
    all_rounder = trained(poles, plain_genome(), everyone, BALANCED, 144)
    all_rounder = trained(poles, all_rounder, everyone, BALANCED, 120, FINE_GAMES)
    with ThreadPoolExecutor(2) as threads:
        groups = list(threads.map(partial(specialists, poles, all_rounder), KINDS))
    write(poles, [Team("all-round", BALANCED, False, all_rounder), *(t for group in groups for t in group)])


if __name__ == "__main__":
    main()
