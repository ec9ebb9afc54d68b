"""Runs a brain's rounds of learning."""

from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain, State
from adaptivepac.brains.lesson import Lesson
from adaptivepac.brains.report import Report
from adaptivepac.learning.memory import TeamMemory, checked_state
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.policy import Actor
from adaptivepac.support.plugins import blaming


@dataclass(frozen=True)
class Job:
    memory: TeamMemory
    conditions: Conditions
    seed: int
    under_way: GameLog | None
    """The game so far, unless the round falls between two games."""
    refits: bool = False
    """Whether the model of the player is refitted even if the brain does not ask for it."""
    teaches: bool = True
    """Whether the ghosts learn. If not, the round is only for the model of the player."""


@dataclass(frozen=True)
class RoundResult:
    """The outcome of a job, to be applied to a memory that has since seen more play."""

    state: State
    player_model: State
    learned_at: int
    report: Report
    taught: bool = True
    tallies: State = field(default_factory=dict)
    """The part of the player's skill that this round changed."""

    def applied_to(self, memory: TeamMemory) -> TeamMemory:
        if not self.taught:
            return replace(memory, player_model=self.player_model)
        return replace(
            memory,
            state=self.state,
            player_model=self.player_model,
            skill=memory.skill | self.tallies,
            learned_at=self.learned_at,
            rounds=memory.rounds + 1,
        )


def run_round(brain: Brain, job: Job, effort: float = 1.0, stand_in: Actor | None = None) -> RoundResult:
    memory = job.memory.after_game(job.under_way) if job.under_way else job.memory
    tally_key = f"tally of {type(brain).__name__}"
    lesson = Lesson(
        brain,
        memory.state,
        job.conditions,
        memory.logs,
        seed=derive_seed(job.seed, "round", memory.rounds),
        steps=memory.steps,
        new_steps=max(memory.steps - memory.learned_at, 0),
        round=memory.rounds,
        player_model=memory.player_model,
        tally=memory.skill.get(tally_key, np.empty(0)),
        effort=effort,
        stand_in=stand_in,
    )
    if brain.uses_player_model or not job.teaches:
        _ = lesson.model
    if not job.teaches:
        return RoundResult(memory.state, lesson.player_model, memory.learned_at, lesson.report, taught=False)
    with blaming(brain.culprit):
        learned = brain.learn({key: array.copy() for key, array in memory.state.items()}, lesson)
    if job.refits:
        _ = lesson.model  # only now, as a brain may compare the model before and after its own refit
    state, report = checked_state(brain, learned), lesson.report
    new, old = state["weights"], memory.weights
    report.replaced = tuple(ghost for ghost in range(GHOSTS) if new[ghost].tobytes() != old[ghost].tobytes())
    is_same = all(np.array_equal(array, memory.state.get(key, ())) for key, array in state.items())
    report.headline = str(report.headline) or ("Nothing changed." if is_same else "Found a better way.")
    tallies = {tally_key: lesson.tally} if len(lesson.tally) else {}
    return RoundResult(state, lesson.player_model, memory.steps, report, tallies=tallies)


class Learner(Protocol):
    """At most one job is outstanding."""

    @property
    def busy(self) -> bool: ...

    def submit(self, brain: Brain, job: Job) -> None: ...

    def collect(self) -> RoundResult | None:
        """The outstanding job's result if it is ready. Never waits."""

    def forget(self) -> None:
        """Whatever was submitted so far is stale, and will not be delivered."""


class InlineLearner:
    """Learns on the spot, on a budget of imagined games and not of time, so that a run repeats exactly.

    A `stand_in` plays the unseen games in place of the model, as in the published experiments.
    """

    busy = False

    def __init__(self, stand_in: Actor | None = None, effort: float = 1.0) -> None:
        self._stand_in, self._effort = stand_in, effort
        self._ready: RoundResult | None = None

    def submit(self, brain: Brain, job: Job) -> None:
        self._ready = run_round(brain, job, self._effort, self._stand_in)

    def collect(self) -> RoundResult | None:
        ready, self._ready = self._ready, None
        return ready

    def forget(self) -> None:
        self._ready = None
