"""The imitation brain as a whole, and its control."""

import numpy as np
import pytest
from helpers import REFERENCE, arena, maze_of, session

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.imitation.brain import Imitation, PlainEvolution, defective
from adaptivepac.brains.imitation.recording import record_role_model, shown_rules
from adaptivepac.brains.imitation.rule_set import packed
from adaptivepac.brains.imitation.settings import ImitationSettings
from adaptivepac.brains.registry import load_brain
from adaptivepac.brains.report import Population
from adaptivepac.learning.learner import Job, run_round
from adaptivepac.learning.memory import TeamMemory, new_memory
from adaptivepac.measures.interest import Parameters, measure
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, UP
from adaptivepac.sim.rules import Outcome
from adaptivepac.support.errors import BadInputError


def copying(model, brain):
    model = load_brain(model)
    recording = record_role_model(model, new_memory(model).state)
    return TeamMemory(brain.name, brain.start_from(recording, np.random.default_rng(0)))


def one_round(brain, memory, maze=REFERENCE):
    job = Job(memory, Conditions(maze), seed=0, under_way=None)
    progress = run_round(brain, job, stand_in=load_player("rb", maze))
    brain.check_state(progress.state)
    return progress.applied_to(memory), progress.report


def performance(brain, memory):
    results = arena("rb").play(brain.team(memory.weights, REFERENCE), 300, seed=5)
    return measure(results, Parameters()).performance


@pytest.mark.parametrize("brain", [Imitation(), PlainEvolution()], ids=lambda brain: brain.name)
def test_it_outgrows_a_random_role_model(brain):
    memory = start = copying("random", brain)
    for _ in range(10):
        memory, _ = one_round(brain, memory)
    assert performance(brain, memory) > performance(brain, start) + 0.15


def test_it_ends_no_worse_than_followers_after_copying_them():
    brain, followers = Imitation(), load_brain("followers")
    memory = copying("followers", brain)
    for _ in range(10):
        memory, _ = one_round(brain, memory)
    assert performance(brain, memory) >= performance(followers, new_memory(followers))


def steered_games(wish):
    """Ten games in which ghost 0 is steered, among team-mates that move at random."""
    live, logs = session("random", "rb"), []
    for _ in range(10):
        while live.outcome == Outcome.PLAYING:
            (x, y), (ghost_x, ghost_y) = live.frame.player, live.frame.ghosts[0]
            towards = {LEFT: ghost_x - x, RIGHT: x - ghost_x, UP: ghost_y - y, DOWN: y - ghost_y}
            live.step(ghost_move=wish(towards, key=towards.get))
        logs.append(live.log)
        live.new_game()
    return logs


def test_pupils_take_after_the_steered_ghost():
    brain, rng = Imitation(), np.random.default_rng(0)
    bold, timid = (
        performance(brain, TeamMemory(brain.name, brain.start_from(steered_games(wish), rng, ghosts=(0,))))
        for wish in (max, min)
    )
    assert bold > timid + 0.25


def test_it_starts_like_its_role_model():
    brain = Imitation()
    assert performance(brain, copying("random", brain)) < 0.6 < 0.75 < performance(brain, new_memory(brain))


@pytest.mark.parametrize("elite", [1, 4, 6])
def test_the_elite_stay_as_they_are_and_take_the_maze(elite):
    brain = Imitation(population=12, elite=elite, stretch=600, drift=0, redraw=0)  # mutation is idle
    before = copying("random", brain)
    after, report = one_round(brain, before)
    seen = report.population
    assert [seen.scores[agent] for agent in seen.elite] == sorted(seen.scores, reverse=True)[:elite]
    assert set(seen.in_maze) == set(seen.elite[:4])
    assert np.array_equal(after.weights, packed(after.state["agents"][list(seen.in_maze)]))
    for agent, (old, new) in enumerate(zip(before.state["agents"], after.state["agents"], strict=True)):
        if agent in seen.elite:
            assert (seen.copied_from[agent], seen.rules_taken[agent]) == (None, 0)
            assert np.array_equal(old, new)
        else:
            model = before.state["agents"][seen.copied_from[agent]].tolist()
            changed = new[(old != new).any(axis=1)].tolist()
            assert all(rule in model for rule in changed)
            assert seen.copied_from[agent] in seen.elite
            assert 0 < len(changed) == seen.rules_taken[agent] <= brain.settings.sigma
    assert report.headline == f"{sum(seen.rules_taken)} rules changed hands."
    assert report.imagined_steps == 12 * 600


def test_an_agent_that_stays_in_the_maze_keeps_its_ghost():
    brain = Imitation(population=5, stretch=400)
    seen = one_round(brain, copying("random", brain))[1].population
    assert all(seen.in_maze[agent] == agent for agent in seen.elite if agent < 4)


def test_plain_evolution_without_mutation_only_mixes_the_elites_rules():
    brain = PlainEvolution(population=8, elite=2, mutation=0, stretch=400)
    before = copying("random", brain)
    after, report = one_round(brain, before)
    mother, father = before.state["agents"][list(report.population.elite)]
    from_mother, from_father = ((after.state["agents"] == parent).all(axis=2) for parent in (mother, father))
    assert (from_mother | from_father).all()
    assert not (from_mother.all(axis=1) | from_father.all(axis=1)).all()


def test_the_control_has_twice_the_population():
    assert PlainEvolution().settings.population == 2 * Imitation().settings.population


def test_a_defective_agent_has_a_negative_score():
    assert defective(Population((5.0, -0.5, 0.0, -9.0), (0,), (None, 0, 0, 0), (0,) * 4, (0,) * 4)) == 2


def test_one_decision_of_a_steered_ghost_is_enough_to_start():
    live, brain = session("random", "rb"), Imitation(stretch=400)
    live.step(ghost_move=LEFT)
    live.step(ghost_move=LEFT)
    state = brain.start_from([live.log], np.random.default_rng(0), ghosts=(0,))
    assert len(shown_rules([live.log], (0,))) == 1
    assert (state["agents"][..., 4] == LEFT).all()

    # With no rule for the other directions, the ghosts still make only legal moves.
    log = arena("rb").record(brain.team(state["weights"], REFERENCE), seed=0)
    for ghost, cell in enumerate(REFERENCE.ghosts):
        for move in log.moves[1:-1:2, 1 + ghost]:
            cell = REFERENCE.neighbour(cell, move)
            assert cell is not None
    assert set(one_round(brain, TeamMemory(brain.name, state))[0].state["agents"][..., 4].flat) == {
        0,
        1,
        2,
        3,
    }


def test_a_recording_without_a_decision_is_refused():
    for recording in ([], [session("random", "rb").log]):
        with pytest.raises(BadInputError, match="nothing to copy"):
            Imitation().start_from(recording, np.random.default_rng(0))


@pytest.mark.parametrize(
    "rows",
    [("#####", "#P.G#", "#####"), ("P.G.",), ("P" + "." * 127, "#" * 64 + "G" + "#" * 63)],
    ids=["no junction", "one tunnel", "widest"],
)
def test_it_learns_on_odd_mazes(rows):
    brain = Imitation(population=6, stretch=400)
    assert len(one_round(brain, new_memory(brain), maze_of(*rows))[1].population.scores) == 6


def test_settings_come_from_a_subclass_and_the_constructor():
    class Small(Imitation):
        settings = ImitationSettings(population=8, rules=10)

    assert new_memory(Small(rules=7)).state["agents"].shape == (8, 7, 5)


@pytest.mark.parametrize("wrong", [{"elite": 32}, {"elite": 0}, {"rules": 1025}, {"gamma": float("nan")}])
def test_a_setting_out_of_range_is_refused(wrong):
    with pytest.raises(ValueError, match=f"{next(iter(wrong))} must be from"):
        Imitation(**wrong)


def with_value(array, at, value):
    array = array.copy()
    array[at] = value
    return array


@pytest.mark.parametrize(
    ("key", "damage"),
    [
        ("weights", lambda weights: with_value(weights, (2, 0), 1e6)),
        ("weights", lambda weights: with_value(weights, (0, 0), -1)),
        ("weights", lambda weights: weights[:, :-5]),
        ("weights", lambda weights: weights[:, :0]),
        ("agents", lambda agents: with_value(agents, (9, 0, 4), 4)),
        ("agents", lambda agents: with_value(agents, (9, 0, 0), -32768)),
        ("agents", lambda agents: agents[:, :0]),
        ("agents", lambda agents: agents[:, :, :4]),
        ("agents", lambda agents: agents.repeat(11, axis=1)),
        ("agents", lambda agents: agents.astype(np.float32)),
        ("in_maze", lambda in_maze: with_value(in_maze, 0, 32)),
        ("in_maze", lambda in_maze: with_value(in_maze, 0, -1)),
        ("in_maze", lambda in_maze: in_maze[:3]),
        ("in_maze", lambda in_maze: in_maze.astype(np.float32)),
    ],
)
def test_a_damaged_state_is_refused(key, damage):
    brain = Imitation()
    state = new_memory(brain).state
    with pytest.raises(ValueError, match=key):
        brain.check_state(state | {key: damage(state[key])})
    with pytest.raises(ValueError, match=f"'{key}' is missing"):
        brain.check_state({other: state[other] for other in state if other != key})
    if key == "weights":
        with pytest.raises(ValueError, match="count of rules"):
            brain.team(damage(state[key]), REFERENCE)
