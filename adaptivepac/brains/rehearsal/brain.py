"""One round of rehearsal: correct the aim, try an evolved or a shipped rival, and tune the dial."""

from dataclasses import dataclass

import numpy as np

from adaptivepac.brains.contract import Brain, State
from adaptivepac.brains.lesson import Lesson
from adaptivepac.brains.rehearsal import correction
from adaptivepac.brains.rehearsal.repertoire import repertoire
from adaptivepac.brains.rehearsal.search import (
    GENE_LIMIT,
    Genome,
    evolved,
    merit,
    turn_towards,
    turned,
    weights_of,
)
from adaptivepac.brains.rehearsal.tactics import tactics
from adaptivepac.brains.report import Forecast
from adaptivepac.interest import Measures, measure
from adaptivepac.players.model.portrait import Portrait
from adaptivepac.sim.arena import Results

_PAIRS, _SPREAD = 6, 0.3
_MUTANT_GAMES, _AUDITION_GAMES, _FINAL_GAMES = 30, 50, 200
_WORTH_A_CHANGE = 0.02  # in merit; about the noise of a final
_WORTH_A_TURN = 0.04  # in catch rate
_SIZED_UP = 150  # steps that the model must have seen before its forecasts are held against it


@dataclass(frozen=True)
class _Trial:
    genome: Genome
    results: Results
    measures: Measures
    merit: float


class _Stage:
    """Tries teams against the model, for the catch rate that it should show there."""

    def __init__(self, lesson: Lesson, aim: float) -> None:
        self.lesson, self.aim = lesson, aim
        self._winnable = lesson.rules.limit(lesson.maze) > 2 * lesson.parameters.t_max

    def trial(self, genome: Genome, games: int, seed: int) -> _Trial:
        results = self.lesson.play(weights_of(genome), self.lesson.affordable(games), seed)
        measures = measure(results, self.lesson.parameters)
        return _Trial(genome, results, measures, merit(measures, self.aim, self._winnable))

    def retuned(self, trial: _Trial) -> Genome:
        return turned(trial.genome, turn_towards(self.aim, trial.measures.catch_rate))

    def evolve(self, genome: Genome) -> Genome:
        seed = self.lesson.fresh_seed()
        return evolved(
            genome,
            lambda mutant: self.trial(mutant, _MUTANT_GAMES, seed).merit,
            _PAIRS,
            _SPREAD,
            self.lesson.rng,
        )

    def audition(self) -> Genome:
        """The next shipped team for this challenge and length of game, tuned to the aim."""
        teams = [team for team in repertoire() if team.suits(self.lesson.aim, self._winnable)]
        genome = teams[self.lesson.round // 2 % len(teams)].genome
        for _ in range(3):
            genome = self.retuned(self.trial(genome, _AUDITION_GAMES, self.lesson.fresh_seed()))
        return genome


class Rehearsal(Brain):
    """Ghosts that study how you play, and rehearse against what they saw."""

    policy = tactics

    def start(self, rng: np.random.Generator) -> State:
        genome = repertoire()[0].genome.copy()
        return {
            "weights": weights_of(genome),
            "genome": genome,
            "risk": np.zeros(correction.SPANS),
            "tally": np.zeros(2),
        }

    def check_state(self, state: State) -> None:
        super().check_state(state)
        if any(array.dtype.kind != "f" for array in state.values()):
            raise ValueError("its arrays must hold floats")
        if abs(state["genome"]).max() > 2 * GENE_LIMIT:
            raise ValueError("'genome' holds a value out of range")
        if min(state["risk"].min(), state["tally"].min()) < 0 or max(map(np.max, state.values())) > 1e6:
            raise ValueError("'risk' or 'tally' holds a value out of range")

    def learn(self, state: State, lesson: Lesson) -> State:
        known_since = Portrait.from_arrays(lesson.portrait).since
        _ = lesson.arena  # fits the model, which may find that someone else is playing
        since = Portrait.from_arrays(lesson.portrait).since
        same_player = since == known_since and lesson.steps - lesson.new_steps - since >= _SIZED_UP
        tally = correction.tallied(state["tally"], state["risk"], lesson) if same_player else np.zeros(2)
        ratio = correction.risk_ratio(tally)
        stage = _Stage(lesson, float(np.clip(correction.scaled(lesson.aim, 1 / ratio), 0.03, 0.97)))

        seed = lesson.fresh_seed()
        present = stage.trial(state["genome"], _FINAL_GAMES, seed)
        challenger = stage.evolve(present.genome) if lesson.round % 2 else stage.audition()
        rival = stage.trial(challenger, _FINAL_GAMES, seed)
        chosen = rival if rival.merit > present.merit + _WORTH_A_CHANGE else present
        off_aim = abs(chosen.measures.catch_rate - stage.aim) > _WORTH_A_TURN
        if off_aim or chosen is rival:
            # A winner's own trial flatters it, so the forecast comes from fresh games.
            genome = stage.retuned(chosen) if off_aim else chosen.genome
            chosen = stage.trial(genome, _FINAL_GAMES // 2, lesson.fresh_seed())

        after = correction.scaled(chosen.measures.catch_rate, ratio)
        before = correction.scaled(present.measures.catch_rate, ratio)
        lesson.report.forecast = Forecast(chosen.measures.interest, after, before)
        lesson.report.headline = _headline(chosen, present, noticed_newcomer=since != known_since)
        return {
            "weights": weights_of(chosen.genome),
            "genome": chosen.genome,
            "risk": correction.risks(chosen.results, lesson.rules.limit(lesson.maze)),
            "tally": tally,
        }


def _headline(chosen: _Trial, present: _Trial, noticed_newcomer: bool) -> str:
    shift = chosen.measures.catch_rate - present.measures.catch_rate
    if noticed_newcomer:
        return "You play differently now, so they are starting over."
    if chosen is present:
        return "They rehearsed, and kept their tactics."
    if abs(shift) < 0.05:
        return "They refined their tactics."
    return "They will press you harder." if shift > 0 else "They will give you more room."
