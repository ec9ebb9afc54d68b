"""Keeps the model of the player up to date, round after round."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import ThreadpoolController

from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.evidence import Evidence, remembered
from adaptivepac.players.model.fit import Fit, fit_afresh, refine
from adaptivepac.players.model.layout import ALARMS, REST, SURVEYS
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.prior import PERSON, Family, Prior, shipped_prior
from adaptivepac.players.model.recall import maze_key

_THREADS = ThreadpoolController()
_FEW_DECISIONS = 300
_CHANGE_SUPPORT = 12.0  # log odds by which two players must explain the games better than one
_PERSON_ODDS = 3.0  # log odds that a player is an ordinary person, against each other family


def _challenged(fit: Fit, evidence: Evidence, rivals: Prior, prior: Prior, alarm: int | None = None) -> Fit:
    """The best of a fit and of fresh ones in the rival families."""
    for family in rivals:
        rival = fit_afresh(evidence, family, alarm, to_beat=fit.support)
        fit = max(fit, rival, key=lambda one: one.support + _PERSON_ODDS * (one.family is prior[PERSON]))
    return fit


def _afresh(evidence: Evidence, likeliest: Family, prior: Prior) -> Fit:
    others = tuple(family for family in prior if family is not likeliest)
    return _challenged(fit_afresh(evidence, likeliest), evidence, others, prior)


def _newcomers_steps(evidence: Evidence, present: Fit, prior: Prior) -> int:
    """How many of the last steps someone else seems to have played; mostly 0."""
    first = int(min(evidence.game[-1] - 2, evidence.game[-min(len(evidence), _FEW_DECISIONS)]))
    before, recent = evidence.before(first), evidence.starting_at(first)
    if first < 0 or np.count_nonzero(before.weight) + evidence.earlier.steps < _FEW_DECISIONS:
        return 0
    old = refine(before, present.traits, present.family, most_steps=5)
    new = _afresh(recent, present.family, prior)
    if old.support + new.support <= present.support + _CHANGE_SUPPORT:
        return 0

    # The first of the recent games may still be the old player's.
    def advantage(game: int) -> float:
        theirs = evidence.starting_at(game)
        return theirs.log_likelihood(new.traits) - theirs.log_likelihood(old.traits)

    return int((evidence.game >= max(range(first, evidence.game[-1] + 1), key=advantage)).sum())


def _carried_over(model: PlayerModel, traces: Sequence[Trace], steps: int) -> PlayerModel:
    """Falls back on the digest if the games of the last fit are gone, as they are on a new maze."""
    first_step = steps - sum(trace.steps for trace in traces)
    if first_step < model.fitted_at and model.maze in (0, maze_key(traces[-1].maze)):
        return model
    return replace(model, earlier=model.whole, digested_at=model.fitted_at)


def refitted(
    model: PlayerModel, traces: Sequence[Trace], steps: int, prior: Prior | None = None
) -> PlayerModel:
    """The model after `steps` steps of play in all, which end with these games on one maze."""
    # Matrices this small gain nothing from threads, and on a busy machine lose twenty times over by them.
    with _THREADS.limit(limits=1, user_api="blas"):
        return _refitted(_carried_over(model, traces, steps), traces, steps, prior or shipped_prior())


def _refitted(model: PlayerModel, traces: Sequence[Trace], steps: int, prior: Prior) -> PlayerModel:
    fresh_steps = steps - max(model.since, model.digested_at)
    if fresh_steps <= 0 or not any(trace.steps for trace in traces):
        return model
    recall = remembered(model.recall, traces, steps - model.fitted_at, model.dodges)
    evidence, family = Evidence.of(traces, recall, fresh_steps, model.earlier), prior[model.family]
    traits = model.traits[:REST].copy()
    traits[SURVEYS] = family.traits[SURVEYS]

    # The other explanations take turns, once there is enough evidence to make them dear.
    alarm, turn = divmod(model.refits % (ALARMS * len(prior)), len(prior))
    is_early = not model.refits or np.count_nonzero(evidence.weight) + evidence.earlier.steps < _FEW_DECISIONS
    fit = refine(evidence, traits, family, most_steps=3)
    fit = _challenged(fit, evidence, prior if is_early else (prior[turn],), prior, alarm)

    new_game_began = traces[-1].steps <= steps - model.fitted_at
    if model.fitted_at and new_game_began and (theirs := _newcomers_steps(evidence, fit, prior)):
        model = replace(PlayerModel.unknown(prior), since=steps - theirs)
        evidence = Evidence.of(traces, recall, theirs)
        fit = _afresh(evidence, prior[PERSON], prior)
    return replace(
        model,
        traits=np.concatenate([fit.traits, evidence.rest_rates()]),
        family=prior.index(fit.family),
        fitted_at=steps,
        refits=model.refits + 1,
        maze=maze_key(traces[-1].maze),
        recall=recall,
        whole=evidence.digest(fit.traits),
    )
