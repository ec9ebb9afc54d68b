"""One round of rehearsal: correct the aim, evolve, audition, tune the dial, and keep the best."""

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

_PAIRS, _SPREAD = 10, 0.3
_MUTANT_GAMES, _AUDITION_GAMES, _FINAL_GAMES = 80, 100, 350
_AUDITIONS = 2
_WORTH_A_CHANGE = 0.003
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
        """The best of the next few shipped teams for this challenge, each tuned to the aim."""
        teams = [team for team in repertoire() if team.aim == self.lesson.aim]
        seed, trials = self.lesson.fresh_seed(), []
        for turn in range(self.lesson.round * _AUDITIONS, (self.lesson.round + 1) * _AUDITIONS):
            first = self.trial(teams[turn % len(teams)].genome, _AUDITION_GAMES, seed)
            trials += [first, self.trial(self.retuned(first), _AUDITION_GAMES, seed)]
        return self.retuned(max(trials, key=lambda trial: trial.merit))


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
        rivals = [stage.evolve(present.genome), stage.audition()]
        leader = max(
            [present, *(stage.trial(one, _FINAL_GAMES, seed) for one in rivals)], key=lambda t: t.merit
        )
        leader = max(leader, stage.trial(stage.retuned(leader), _FINAL_GAMES, seed), key=lambda t: t.merit)
        chosen = leader if leader.merit > present.merit + _WORTH_A_CHANGE else present

        # The winner's own trial flatters it, so the forecast comes from fresh games.
        outlook = stage.trial(chosen.genome, _FINAL_GAMES, lesson.fresh_seed())
        after = correction.scaled(outlook.measures.catch_rate, ratio)
        before = correction.scaled(present.measures.catch_rate, ratio)
        lesson.report.forecast = Forecast(outlook.measures.interest, after, before)
        lesson.report.headline = _headline(chosen, present, noticed_newcomer=since != known_since)
        return {
            "weights": weights_of(chosen.genome),
            "genome": chosen.genome,
            "risk": correction.risks(outlook.results, lesson.rules.limit(lesson.maze)),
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
