"""Makes saves/priors/players.json, the prior over players that every fit starts from.

    python -m tools.saves.make_prior PERSON.csv...

Two families are fitted to the people in these play tables. The others are fitted to the three wanderers,
to planners with random traits and to pattern players, against the fixed teams. The held-out players take
no part.
"""

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.measures.trace import Trace, trace_of
from adaptivepac.players.model.evidence import Evidence, remembered
from adaptivepac.players.model.fit import HORIZONS, fit_afresh, polish, refine
from adaptivepac.players.model.layout import (
    FEATURE_OF_WEIGHT,
    FEATURES,
    LAPSE,
    NARROW,
    RECALLED,
    REST,
    SLIP,
    SURVEY,
    TRAP,
    WEIGHT_COUNT,
    WEIGHTS,
    WIDTH,
)
from adaptivepac.players.model.likelihood import Floats
from adaptivepac.players.model.prior import ARRAYS, FAMILIES, PRIOR_FILE, Family
from adaptivepac.players.model.recall import Recall
from adaptivepac.players.patterns import pattern_player
from adaptivepac.players.scripted import SCRIPTED, planning_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import generated_maze, load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import ARCADE_2, PUBLISHED, Rules
from adaptivepac.storage.formats.play_table import read_play_table

SEED = 7001
PLANNERS = 16
CREDIT = (
    "The families 'person' and 'anyone' were fitted to keyboard logs of the Ms. Pac-Man vs Ghosts framework, "
    "published in the course projects 13120dde/AIAssignment3MsPacman, 13120dde/MsPackmanID3, "
    "Strandberg95/Ms_Pacman, fredrik-sy/Ms_PacMan_ANN, jcgr/MAIG-PacMan and ludd3p/da272a_MS_Pacman, "
    "and of Berkeley Pac-Man, published in hum1-ua/pacman_, ruukhaUA/pacman, PabloSerna4542/pacman, "
    "RaulUclesLajara1/Pacman-TAB and aabc2/pacman."
)

_MOST_STEPS_OF_ONE = 8000  # so that a long table does not speak for everybody
_SCRIPTED_STEPS = 2500  # of each scripted player
_MODES = 3
_APART = np.array([0.6, 0.6])
# People differ most in how set their routes are, and in how they use power pellets.
_PERSONAL = {"same_situation": 3, "like_situation": 3, "habit": 2, "usual_exit": 3} | {
    "power_near": 3,
    "power_under_threat": 3,
    "power_in_corridor": 3,
    "power_that_way": 2,
    "power_by_eye": 2,
}
_NO_MODES = np.zeros((0, WEIGHT_COUNT))
_UNSURVEYED = np.where(np.arange(WIDTH) < NARROW, 1, 0.01)  # holds the surveyed features' weights at 0


def by_feature(values: Mapping[str, float], default: float = 0.0) -> Floats:
    return np.array([values.get(name, default) for name in FEATURES], float)


# How far a weight may plausibly lie from its family's.
SPREADS = by_feature({"on_ghost": 5, "beside_ghost": 4, "room": 5, "pellet": 3, "back": 3}, 1.5)
COMMON_SENSE = by_feature(
    {"pellet": 0.5, "nearest_pellet": 0.7, "straight": 0.5, "back": -1.5}
    | {"on_ghost": -4, "beside_ghost": -3, "flee": 0.4, "room": 1}
)
# The planners' own rule. Their noise is narrower than the softmax's, which makes the weights larger.
PLANNING = 3.5 * by_feature(
    {"nearest_pellet": 1, "straight": 0.6, "back": -1.5, "on_ghost": -60, "beside_ghost": -20, "room": 40}
)


def open_to_dodges(family: Family, spread: float) -> Family:
    """None of the recorded players met a trap, so how one is answered is left to each player's own games."""
    is_of_trap = np.isin(np.arange(WIDTH), range(TRAP, RECALLED))
    return replace(family, spreads=np.where(is_of_trap, spread, family.spreads))


def loose_family(weights: Floats, spreads: Floats, surveys: bool) -> Family:
    lag, horizon, alarm, slip, lapse = 1, 5, 2 if surveys else 1, 0.03, 0.01
    traits = np.concatenate([[lag, horizon, alarm, surveys, slip, lapse, lapse], weights[FEATURE_OF_WEIGHT]])
    return Family(traits, spreads if surveys else spreads * _UNSURVEYED, _APART, _NO_MODES)


def evidence_of(traces: Sequence[Trace]) -> Evidence:
    """All of one player's games. Nothing fades, and each game has the recall of those before it."""
    parts, recall = [], Recall()
    for trace in traces:
        recall = remembered(recall, [trace], trace.steps)
        parts.append(Evidence.of([replace(trace)], recall))
    evidence = pooled(parts)
    share = min(1.0, _MOST_STEPS_OF_ONE / len(evidence))
    return replace(evidence, weight=np.where(evidence.weight > 0, share, 0.0))


def pooled(parts: Sequence[Evidence]) -> Evidence:
    return replace(
        parts[0],
        seen=np.concatenate([part.seen for part in parts]),
        features=np.concatenate([part.features for part in parts], axis=1),
        weight=np.concatenate([part.weight for part in parts]),
    )


def families_of_people(people: Sequence[Evidence]) -> tuple[Family, Family]:
    """`anyone` and `person`: the same typical person, held loosely and held firmly."""
    # What people do in corridors says little about their turns, so the two are only loosely tied.
    start = loose_family(COMMON_SENSE, 0.15 * SPREADS, surveys=True)
    start = replace(start, apart=np.array([1.0, 3.0]))
    typical = polish(pooled(people), start.traits, start, most_steps=20).traits
    typical[LAPSE:WEIGHTS] = typical[LAPSE:WEIGHTS].clip(min=0.002)
    anyone = Family(typical, SPREADS * np.where(np.arange(WIDTH) < SURVEY, 1, 0.5), _APART, _NO_MODES)
    leeway = 0.035 * SPREADS * by_feature(_PERSONAL, 1)
    person = Family(typical, leeway, np.array([0.7, 3.0]), _NO_MODES, firmness=10.0)
    return open_to_dodges(anyone, 3), open_to_dodges(person, 0.5)


def games_of(player: Actor, maze: Maze, seed: int, rules: Rules) -> list[Trace]:
    arena, brains = Arena(maze, player, rules), map(load_brain, ("followers", "near-optimal", "random"))
    teams = [brain.team(new_memory(brain).weights, maze) for brain in brains]
    traces: list[Trace] = []
    while sum(trace.steps for trace in traces) < _SCRIPTED_STEPS:
        traces.append(trace_of(arena.record(teams[len(traces) % len(teams)], seed, len(traces))))
    return traces


def family_of(players: Sequence[tuple[Actor, Maze]], start: Family, passes: int) -> Family:
    """Empirical Bayes: each pass fits every member under the family that the last pass found."""
    evidence = [
        evidence_of(games_of(player, maze, SEED + number, ARCADE_2 if number % 4 == 3 else PUBLISHED))
        for number, (player, maze) in enumerate(players)
    ]
    family = start
    for _ in range(passes):
        fits = np.array([refine(one, fit_afresh(one, family).traits, family, 12).traits for one in evidence])
        traits = fits.mean(axis=0)
        traits[:SLIP] = np.sort(fits, axis=0)[len(fits) // 2, :SLIP]
        traits[LAPSE:WEIGHTS] = traits[LAPSE:WEIGHTS].clip(min=0.002)
        mean = traits[WEIGHTS:REST]
        _, sizes, directions = np.linalg.svd(fits[:, WEIGHTS:REST] - mean, full_matrices=False)
        among = (sizes[:, np.newaxis] * directions)[:_MODES] / np.sqrt(len(fits) - 1)
        size = abs(np.bincount(FEATURE_OF_WEIGHT, mean) / np.bincount(FEATURE_OF_WEIGHT))
        leeway, sharpness = (0.3 * SPREADS + 0.2 * size) * _UNSURVEYED, 0.3 * mean
        family = Family(traits, leeway, np.array([0.4, 0.3]), np.vstack([sharpness, among]))
    return family


def scripted_families() -> tuple[Family, Family]:
    """`wanderer` and `planner`."""
    rng, maze = np.random.default_rng(SEED), load_maze("reference")
    wanderers = [(SCRIPTED[name], maze) for name in ("cb", "rb", "adv")] * 4
    planners = [
        (planning_player(int(rng.integers(4)), 0.35 * rng.random() ** 2, int(rng.choice(HORIZONS[1:]))), maze)
        for _ in range(PLANNERS)
    ]
    wanderer = family_of(wanderers, loose_family(COMMON_SENSE, SPREADS, surveys=False), passes=3)
    planner = family_of(planners, loose_family(PLANNING, SPREADS / 2 + abs(PLANNING) / 4, False), passes=2)
    return open_to_dodges(wanderer, 5), open_to_dodges(planner, 10)


def routine_family() -> Family:
    """Players who repeat their routes."""
    players = []
    for variant in range(4):
        maze = generated_maze(SEED + variant) if variant > 1 else load_maze("reference")
        for make in ("tour", "field", "turns"):
            players.append((pattern_player(maze, make, SEED + variant, sloppy=variant % 2 == 1), maze))
    return open_to_dodges(family_of(players, loose_family(COMMON_SENSE, SPREADS, surveys=False), passes=3), 3)


def write(families: Sequence[Family]) -> None:
    stored = {
        name: {part: getattr(family, part).round(5).tolist() for part in ARRAYS}
        | {"firmness": family.firmness}
        for name, family in zip(FAMILIES, families, strict=True)
    }
    document = {"credit": CREDIT, "features": FEATURES, "families": stored}
    PRIOR_FILE.write_text(json.dumps(document) + "\n", encoding="utf-8")


def main(tables: Sequence[str]) -> None:
    if not tables:
        sys.exit(__doc__)
    anyone, person = families_of_people([evidence_of(read_play_table(table).traces) for table in tables])
    write([anyone, *scripted_families(), person, routine_family()])


if __name__ == "__main__":
    main(sys.argv[1:])
