"""`neural` and `imitation` with a challenge, and what they report of their learning."""

import hashlib
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from helpers import REFERENCE, arena, session

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.imitation.recording import shown_rules
from adaptivepac.brains.neural.network import WEIGHTS
from adaptivepac.brains.registry import load_brain
from adaptivepac.brains.spreading import PARTING
from adaptivepac.learning.learner import InlineLearner, Job, run_round
from adaptivepac.learning.memory import new_memory
from adaptivepac.measures.interest import Parameters, measure
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.levels import first_start
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.replay import frames, track
from adaptivepac.sim.rules import ARCADE_1, Mode

SMALL_IMITATION = "imitation(population=12, stretch=800)"


def taught(brain, player, games, effort=0.2, seed=3, **options):
    memory, learner = new_memory(load_brain(brain), seed), InlineLearner(SCRIPTED[player], effort)
    live = session(brain, player, memory=memory, learner=learner, seed=seed, **options)
    return live, [live.play_game() for _ in range(games)]


def measured(live, player):
    return measure(arena(player).play(live.brain.team(live.memory.weights, REFERENCE), 400, 1), Parameters())


@pytest.mark.parametrize(("brain", "digest"), [("neural", "a85a250080a9"), ("imitation", "174f0abc637d")])
def test_with_no_challenge_they_play_the_released_games(brain, digest):
    live, logs = taught(brain, "rb", 6)
    assert hashlib.sha256(b"".join(log.moves.tobytes() for log in logs)).hexdigest()[:12] == digest
    assert not live.memory.skill


@pytest.mark.parametrize("brain", ["neural", SMALL_IMITATION])
def test_the_catch_rate_follows_the_challenge(brain):
    gentle, fierce = (taught(brain, "rb", 7, 0.4, challenge=name)[0] for name in ("gentle", "fierce"))
    assert measured(gentle, "rb").catch_rate + 0.2 < measured(fierce, "rb").catch_rate


@pytest.mark.parametrize("brain", ["neural", "imitation"])
def test_clones_on_one_cell_part_only_if_asked_to(brain):
    maze = replace(REFERENCE, ghosts=(REFERENCE.ghosts[0],) * 4)
    for name, cells in ((brain, 1), (f"{brain}(parting=True)", 4)):
        ghosts = load_brain(name)
        clones = ghosts.team(new_memory(ghosts).weights[[0] * 4], maze)
        visited = track(arena("expert", maze).record(clones, 0))[:, 1:]
        assert max(len(set(row)) for row in visited.tolist()) == cells


@pytest.mark.parametrize("brain", ["neural", SMALL_IMITATION])
def test_with_a_challenge_they_roam_more_than_ghosts_that_only_part(brain):
    live, _ = taught(brain, "novice", 2, 0.05, challenge="gentle")
    parting = live.memory.weights.copy()
    parting[:, -1] = PARTING
    results = arena("novice").play(live.brain.team(parting, REFERENCE), 400, 1)
    assert measured(live, "novice").coverage > measure(results, Parameters()).coverage + 0.02


def test_a_row_of_another_length_never_reaches_the_network():
    with pytest.raises(ValueError, match="shape"):
        load_brain("neural").team(np.zeros((4, WEIGHTS - 1)), REFERENCE)


def rounds(brain, count):
    """Each round's state before and after it, and its report, all after one real game."""
    ghosts, log = load_brain(brain), session("followers", "skilled").play_game()
    memory = new_memory(ghosts).after_game(log)
    for _ in range(count):
        job = Job(memory, Conditions(REFERENCE, challenge="gentle"), 0, None)
        progress = run_round(ghosts, job, 0.1, SCRIPTED["rb"])
        yield memory.state, progress.state, progress.report, log
        memory = progress.applied_to(memory)


def test_a_succession_names_the_parent_and_a_turn_of_a_real_game():
    examples = 0
    for before, after, report, log in rounds("neural", 10):
        old, new, news = before["weights"][:, :WEIGHTS], after["weights"][:, :WEIGHTS], report.succession
        assert np.flatnonzero((old != new).any(axis=1)).tolist() == ([news.ghost] if news else [])
        if news and news.change.example:
            inherited = (old == new[news.ghost]).sum(axis=1)
            assert news.parent is None or inherited[news.parent] == inherited.max() > WEIGHTS / 4
            turn, examples = news.change.example, examples + 1
            assert news.change.junctions == len(shown_rules([log], [news.ghost]))
            assert turn.move != turn.instead_of and REFERENCE.neighbour(turn.junction, turn.move)
            cells = list(frames(log))
            met = {(one.ghosts[news.ghost], then.player) for one, then in pairwise(cells)}
            assert (turn.junction, turn.player) in met
    assert examples


def test_the_rule_that_is_shown_really_changed_hands():
    for number, (before, after, report, _) in enumerate(rounds(SMALL_IMITATION, 4)):
        population = report.population
        shown, old, new = population.handover, before["agents"].tolist(), after["agents"].tolist()
        assert population.copied_from[shown.pupil] == shown.teacher
        taken = [
            rule for rule in new[shown.pupil] if rule in old[shown.teacher] and rule not in old[shown.pupil]
        ]
        assert shown.turn.move in [rule[4] for rule in taken]
        assert set(population.in_maze) <= set(population.elite)
        assert all(new[agent] == old[agent] for agent in population.elite)
        assert len(report.replaced) <= 1 or number == 0


@pytest.mark.parametrize("brain", ["neural", "neural-2004", SMALL_IMITATION])
def test_they_learn_in_an_arcade_life_that_starts_with_pellets_gone(brain):
    live, _ = taught(brain, "skilled", 0, 0.1, rules=ARCADE_1, challenge="gentle")
    top_row = tuple((x, 1) for x in range(2, 17))
    live.new_game(live.conditions, replace(first_start(REFERENCE, ARCADE_1), eaten=top_row))
    while live.memory.rounds < 6:
        live.play_game()
    live.brain.check_state(live.memory.state)
    assert all(log.start.eaten == top_row for log in live.memory.logs)
    forecasts = [report.forecast for report in live.poll() if report.forecast]
    assert all(one.catch_rate >= one.catch_rate_before for one in forecasts), "they eased off"


def test_a_fleeing_ghosts_moves_are_not_copied():
    log = session("followers", "skilled", rules=ARCADE_1).play_game()
    seen, choices = list(frames(log)), 0
    assert any(Mode.FLEEING in frame.modes for frame in seen)
    for before, after, moves in zip(seen, seen[1:], log.moves, strict=False):
        has_eaten_power = len(after.power_pellets) < len(before.power_pellets)
        if moves[1] != STAY and before.modes[0] == Mode.HUNTING and not has_eaten_power:
            ways = [way for way in range(4) if REFERENCE.neighbour(before.ghosts[0], way)]
            choices += len([way for way in ways if way != before.ghost_headings[0] ^ 1]) > 1
    assert len(shown_rules([log], [0])) == choices
