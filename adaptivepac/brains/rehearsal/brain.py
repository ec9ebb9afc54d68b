"""One round of rehearsal: try an evolved or a shipped rival, with each team's dial tuned to the aim."""

import numpy as np

from adaptivepac.brains.kit import Aim, Brain, Lesson, State, Weights
from adaptivepac.brains.rehearsal.dial import next_dial
from adaptivepac.brains.rehearsal.repertoire import repertoire
from adaptivepac.brains.rehearsal.search import GENE_LIMIT, Genome, evolved, weights_of
from adaptivepac.brains.rehearsal.tactics import tactics

_PAIRS = 6  # of mirrored mutants in a generation
_SPREAD = 0.3  # of a mutation, in each gene
_MUTANT_GAMES = 50
_TUNING_GAMES = 100
_TURNS = 3  # of the dial, for a team in a round
_NEAR_ENOUGH = 0.04  # in catch rate


def _weights(genome: Genome, dial: float) -> Weights:
    return weights_of(repertoire().poles.blend(genome, dial))


def _tuned(genome: Genome, dial: float, aim: Aim, lesson: Lesson) -> float:
    """Returns the dial's setting after a few turns towards the aim."""
    readings: list[tuple[float, float]] = []
    while lesson.has_aim and len(readings) < _TURNS:
        rate = lesson.imagine(_weights(genome, dial), lesson.affordable(_TUNING_GAMES)).catch_rate
        if aim.real_miss(rate) <= _NEAR_ENOUGH:
            break
        readings.append((dial, rate))
        dial = next_dial(readings, aim.catch_rate)
    return dial


def _rival(genome: Genome, dial: float, aim: Aim, lesson: Lesson) -> tuple[Genome, float]:
    """Returns in turn one generation of evolution, and the next shipped team for this kind of game."""
    if lesson.round % 2:
        games = lesson.affordable(_MUTANT_GAMES)

        def merit(mutant: Genome) -> float:
            return aim.merit(lesson.imagine(_weights(mutant, dial), games))

        return evolved(genome, merit, _PAIRS, _SPREAD, lesson.rng), dial
    teams = repertoire().suited_to(lesson.aim, lesson.rules.limit(lesson.maze) > 2 * lesson.parameters.t_max)
    return teams[(lesson.round // 2 + 1) % len(teams)].genome, 0.0


class Rehearsal(Brain):
    """Ghosts that study how you play, and rehearse against what they saw."""

    policy = tactics

    def start(self, rng: np.random.Generator) -> State:
        genome = repertoire().teams[0].genome.copy()
        return {"weights": weights_of(genome), "genome": genome, "dial": np.zeros(1)}

    def check_state(self, state: State) -> None:
        super().check_state(state)
        for key, limit in (("weights", 1e6), ("genome", 2 * GENE_LIMIT), ("dial", 1)):
            if state[key].dtype.kind != "f" or abs(state[key]).max() > limit:
                raise ValueError(f"{key!r} must hold floats within ±{limit:g}")

    def learn(self, state: State, lesson: Lesson) -> State:
        aim, present = Aim(state, lesson), (state["genome"], float(state["dial"][0]))
        miss = aim.real_miss(aim.catch_rate - aim.shortfall)
        teams = [_rival(*present, aim, lesson)] + [present] * (lesson.has_aim and miss > _NEAR_ENOUGH)
        teams = [(genome, _tuned(genome, dial, aim, lesson)) for genome, dial in teams]
        winner = aim.winner([_weights(*team) for team in teams])
        genome, dial = present if winner is None else teams[winner]
        if lesson.has_new_player:
            lesson.report.headline = "You play differently now, so they are starting over."
        elif winner is None:
            lesson.report.headline = "They rehearsed, and kept their tactics."
        elif winner == 0:
            lesson.report.headline = "They found better tactics."
        else:
            lesson.report.headline = (
                "They will press you harder." if dial > present[1] else "They changed their pace."
            )
        return {"weights": _weights(genome, dial), "genome": genome, "dial": np.array([dial], float)}
