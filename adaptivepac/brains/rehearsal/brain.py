"""One round of rehearsal: correct the aim, try an evolved or a shipped rival, and tune the dial."""

from dataclasses import dataclass

import numpy as np

from adaptivepac.brains.kit import (
    Brain,
    Forecast,
    Lesson,
    Measures,
    PlayerModel,
    Results,
    State,
    Weights,
    correction,
    measure,
)
from adaptivepac.brains.rehearsal.dial import next_dial
from adaptivepac.brains.rehearsal.repertoire import repertoire
from adaptivepac.brains.rehearsal.search import GENE_LIMIT, NEAR_ENOUGH, Genome, evolved, merit, weights_of
from adaptivepac.brains.rehearsal.tactics import tactics

_PAIRS, _SPREAD = 6, 0.3
_MUTANT_GAMES, _AUDITION_GAMES, _TUNING_GAMES, _FINAL_GAMES = 50, 100, 200, 500
_WORTH_A_CHANGE = 0.01  # in merit; about the noise of a final


@dataclass(frozen=True)
class _Trial:
    genome: Genome
    dial: float
    results: Results
    measures: Measures
    merit: float


def _weights(genome: Genome, dial: float) -> Weights:
    return weights_of(repertoire().poles.blend(genome, dial))


class _Stage:
    """Tries teams against the model, for the catch rate that it should show there."""

    def __init__(self, lesson: Lesson, aim: float) -> None:
        self.lesson, self.aim = lesson, aim
        self._winnable = lesson.rules.limit(lesson.maze) > 2 * lesson.parameters.t_max

    def trial(self, genome: Genome, dial: float, games: int, seed: int | None = None) -> _Trial:
        seed = self.lesson.fresh_seed() if seed is None else seed
        results = self.lesson.play(_weights(genome, dial), self.lesson.affordable(games), seed)
        measures = measure(results, self.lesson.parameters)
        return _Trial(genome, dial, results, measures, merit(measures, self.aim, self._winnable))

    def tuned(self, trial: _Trial, games: int, turns: int) -> _Trial:
        """The nearest to the aim after a few turns of the dial, any of which may overshoot."""
        trials = [trial]
        while len(trials) <= turns and self._miss(trials[-1]) > NEAR_ENOUGH:
            dial = next_dial([(one.dial, one.measures.catch_rate) for one in trials], self.aim)
            trials.append(self.trial(trial.genome, dial, games))
        return min(trials, key=self._miss)

    def _miss(self, trial: _Trial) -> float:
        return abs(trial.measures.catch_rate - self.aim)

    def evolve(self, present: _Trial) -> tuple[Genome, float]:
        seed = self.lesson.fresh_seed()

        def score(mutant: Genome) -> float:
            return self.trial(mutant, present.dial, _MUTANT_GAMES, seed).merit

        return evolved(present.genome, score, _PAIRS, _SPREAD, self.lesson.rng), present.dial

    def audition(self) -> tuple[Genome, float]:
        """The next shipped team for this challenge and length of game, tuned to the aim."""
        teams = repertoire().suited_to(self.lesson.aim, self._winnable)
        genome = teams[(self.lesson.round // 2 + 1) % len(teams)].genome
        return genome, self.tuned(self.trial(genome, 0.0, _AUDITION_GAMES), _AUDITION_GAMES, 3).dial


class Rehearsal(Brain):
    """Ghosts that study how you play, and rehearse against what they saw."""

    policy = tactics

    def start(self, rng: np.random.Generator) -> State:
        genome = repertoire().teams[0].genome.copy()
        return {
            "weights": weights_of(genome),
            "genome": genome,
            "dial": np.zeros(1),
            "risk": np.zeros(correction.SPANS),
            "tally": np.zeros(2),
        }

    def check_state(self, state: State) -> None:
        super().check_state(state)
        if any(array.dtype.kind != "f" for array in state.values()):
            raise ValueError("its arrays must hold floats")
        if abs(state["genome"]).max() > 2 * GENE_LIMIT or abs(state["dial"][0]) > 1:
            raise ValueError("'genome' or 'dial' holds a value out of range")
        for key, array in state.items():
            if abs(array).max() > 1e6 or (key in ("risk", "tally") and array.min() < 0):
                raise ValueError(f"{key!r} holds a value out of range")

    def learn(self, state: State, lesson: Lesson) -> State:
        known_since = PlayerModel.from_arrays(lesson.player_model).since
        tally, ratio = correction.reviewed(state, lesson)
        since = PlayerModel.from_arrays(lesson.player_model).since
        stage = _Stage(lesson, float(np.clip(correction.scaled(lesson.aim, 1 / ratio), 0.03, 0.97)))

        seed = lesson.fresh_seed()
        present = stage.trial(state["genome"], float(state["dial"][0]), _FINAL_GAMES, seed)
        genome, dial = stage.evolve(present) if lesson.round % 2 else stage.audition()
        rival = stage.trial(genome, dial, _FINAL_GAMES, seed)
        chosen = present
        if rival.merit > present.merit + _WORTH_A_CHANGE:
            # A winner's own trial flatters it, so the forecast comes from fresh games.
            chosen = stage.trial(genome, dial, _TUNING_GAMES)
        chosen = stage.tuned(chosen, _TUNING_GAMES, 2)

        after = correction.scaled(chosen.measures.catch_rate, ratio)
        before = correction.scaled(present.measures.catch_rate, ratio)
        lesson.report.forecast = Forecast(chosen.measures.interest, after, before)
        lesson.report.headline = _headline(chosen, present, noticed_newcomer=since != known_since)
        return {
            "weights": _weights(chosen.genome, chosen.dial),
            "genome": chosen.genome,
            "dial": np.array([chosen.dial], float),
            "risk": correction.risks(chosen.results, lesson.rules.limit(lesson.maze)),
            "tally": tally,
        }


def _headline(chosen: _Trial, present: _Trial, noticed_newcomer: bool) -> str:
    if noticed_newcomer:
        return "You play differently now, so they are starting over."
    if chosen.genome is not present.genome:
        return "They found better tactics."
    if chosen.dial == present.dial:
        return "They rehearsed, and kept their tactics."
    return "They will press you harder." if chosen.dial > present.dial else "They changed their pace."
