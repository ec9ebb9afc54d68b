"""Makes saves/priors/players.json, the prior over players that every fit starts from.

It fits the model to the three wanderers and to planners with random traits, against the fixed
teams. The held-out players in tools/figures/held_out_players.py take no part.
"""

import json

import numpy as np

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.players.model.behaviour import ALARMS, CALM, FEATURES, LAPSE, REST, SLIP, WIDTH
from adaptivepac.players.model.evidence import Evidence, Floats
from adaptivepac.players.model.fit import HORIZONS, PRIOR_FILE, Family, fit_afresh, polish, restructure
from adaptivepac.players.scripted import SCRIPTED, planning_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor

SEED = 7001
PLANNERS = 24
# How far a weight may plausibly lie from its family's; 1.5 where not listed.
SPREADS = {"on_ghost": 5, "beside_ghost": 4, "room": 5, "pellet": 3, "back": 3, "habit": 3}


def covariance(spreads: Floats, apart: float) -> Floats:
    """Calm and alarmed weights share `spreads`, and each strays by a further `apart` times as much."""
    return np.asarray(np.kron(np.ones((2, 2)) + apart**2 * np.eye(2), np.diag(spreads**2)), float)


def by_feature(values: dict[str, float] | dict[str, int], default: float = 0.0) -> Floats:
    return np.array([values.get(name, default) for name in FEATURES], float)


def anyone() -> Family:
    """Common sense, held loosely: likes pellets, dislikes ghosts and turning back."""
    weights = by_feature(
        {
            "pellet": 1,
            "nearest_pellet": 0.7,
            "straight": 0.5,
            "back": -1.5,
            "on_ghost": -4,
            "beside_ghost": -3,
        }
        | {"flee": 0.7, "room": 2}
    )
    traits = np.concatenate([[1, 5, 1, 0.03, 0.01, 0.01], weights, weights])
    return Family("anyone", traits, covariance(by_feature(SPREADS, 1.5), apart=0.6))


def games_of(player: Actor, seed: int) -> Evidence:
    maze = load_maze("reference")
    arena, brains = (
        Arena(maze, player),
        [load_brain(name) for name in ("followers", "near-optimal", "random")],
    )
    teams = [brain.team(new_memory(brain).weights, maze) for brain in brains]
    return Evidence.of([arena.record(teams[game % len(teams)], seed, game) for game in range(40)])


def family_of(name: str, evidence: list[Evidence], start: Family, passes: int) -> Family:
    """Empirical Bayes: each pass fits every member under the family that the last pass found."""
    family = start
    for _ in range(passes):
        fits = []
        for one in evidence:
            fit = max(
                (fit_afresh(one, family, alarm) for alarm in range(ALARMS)), key=lambda fit: fit.support
            )
            fits.append(polish(one, restructure(one, fit.traits), family, most_steps=20).traits)
        traits = np.mean(fits, axis=0)
        traits[:SLIP] = np.median(fits, axis=0)[:SLIP].round()
        traits[LAPSE:CALM] = traits[LAPSE:CALM].clip(min=0.002)
        mean = traits[CALM:REST]
        leeway = 0.3 * by_feature(SPREADS, 1.5) + 0.2 * abs(mean[:WIDTH] + mean[WIDTH:]) / 2
        sharpness = 0.3**2 * np.outer(mean, mean)
        among = np.cov(np.array(fits)[:, CALM:REST].T)
        family = Family(name, traits, among + sharpness + covariance(leeway, apart=0.4))
    return family


def main() -> None:
    rng = np.random.default_rng(SEED)
    wanderers = [SCRIPTED[name] for name in ("cb", "rb", "adv")] * 3
    planners = [
        planning_player(int(rng.integers(4)), 0.35 * rng.random() ** 2, int(rng.choice(HORIZONS[1:])))
        for _ in range(PLANNERS)
    ]
    families = [anyone()]
    for name, players, passes in (("wanderer", wanderers, 3), ("planner", planners, 8)):
        evidence = [games_of(player, SEED + number) for number, player in enumerate(players)]
        families.append(family_of(name, evidence, anyone(), passes))
    stored = [
        {
            "name": one.name,
            "traits": one.traits.round(5).tolist(),
            "covariance": one.covariance.round(5).tolist(),
        }
        for one in families
    ]
    PRIOR_FILE.parent.mkdir(exist_ok=True)
    PRIOR_FILE.write_text(json.dumps({"features": FEATURES, "families": stored}) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
