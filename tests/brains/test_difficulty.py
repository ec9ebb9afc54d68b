"""The controller of difficulty, the objective, and what a learner is given."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import REFERENCE, arena, session, team

from adaptivepac.brains.challenges import aim_of, parse_challenge
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.difficulty import correction
from adaptivepac.brains.objective import load_objective, paced_interest
from adaptivepac.brains.registry import load_brain
from adaptivepac.brains.transitions import transitions_in
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory, team_of
from adaptivepac.measures.interest import Measures, Parameters, measure
from adaptivepac.play.session import Session
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.rules import Rules
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.support.errors import BadInputError, PluginError

SMALL_IMITATION = "imitation(population=12, stretch=800)"


def taught(brain, player, games, learner, **conditions):
    live = Session(
        Conditions(REFERENCE, **conditions),
        brain,
        new_memory(brain),
        player=SCRIPTED[player],
        learner=learner,
    )
    for _ in range(games):
        live.play_game()
    return live


def scored(live, player, games):
    ghosts = team_of(live.brain, live.memory, live.conditions)
    return measure(arena(player, rules=live.conditions.rules).play(ghosts, games, 1), Parameters())


def test_a_challenge_is_a_name_or_any_catch_rate():
    assert [aim_of(given) for given in ("Fierce", "0.5", " 0,25", np.float32(0.5), 1, None)] == [
        0.85,
        0.5,
        0.25,
        0.5,
        1,
        0.6,
    ]
    for wrong in ("hard", "nan", 1.5, -0.1, True, [0.5], "60%"):
        with pytest.raises(BadInputError, match="challenge"):
            parse_challenge(wrong)


def test_the_model_is_trusted_until_the_deaths_say_otherwise():
    assert 0 < correction(0, 0) < 0.25
    assert correction(0, 0) < correction(6, 3) < np.log(6 / 3) * 0.75
    assert np.exp(correction(12, 3)) == pytest.approx(4, rel=0.2)
    assert np.exp(correction(4, 16)) == pytest.approx(1 / 4, rel=0.35)


@pytest.mark.parametrize(("brain", "effort"), [("lookahead", 0.2), ("rehearsal", 0.3)])
def test_real_deaths_overrule_a_wrong_model(brain, effort):
    """The imagined games are played by a far better player than the real ones."""
    learner = InlineLearner(SCRIPTED["skilled"], effort)
    live = taught(load_brain(brain), "rb", 30, learner, challenge=0.45)
    assert scored(live, "rb", 60).catch_rate == pytest.approx(0.45, abs=0.22)


def test_the_default_objective_prefers_good_pacing_to_spare_interest():
    fair = Measures(0, 0.74, 0, 0, 0, 0.6, 0, clear_rate=0.4, games=1, steps=1, early_share=0.3, pressure=0.3)
    assert paced_interest(replace(fair, interest=0.85)) == paced_interest(fair)
    for worse in (
        {"retreats": 0.9},
        {"pressure": 0},
        {"early_share": 1},
        {"clear_rate": 0},
        {"interest": 0.7},
    ):
        assert paced_interest(replace(fair, **worse)) < paced_interest(fair)


@pytest.mark.parametrize("name", ["lookahead", "neural", SMALL_IMITATION, "rehearsal"])
def test_a_learner_climbs_the_objective_that_it_is_given(name):
    games, learner = 8 if name == SMALL_IMITATION else 4, InlineLearner(SCRIPTED["casual"], 0.2)
    high, low = (
        taught(load_brain(name), "casual", games, learner, objective=objective)
        for objective in (load_objective("pressure"), lambda measures: -measures.pressure)
    )
    assert scored(high, "casual", 80).pressure > scored(low, "casual", 80).pressure + 0.05


def test_a_bad_objective_is_named(tmp_path):
    (tmp_path / "goal.py").write_text("def broken(measures):\n    return measures.fun\n")
    for wrong in ("fun", 3, f"{tmp_path}/goal.py:missing", f"{tmp_path}/none.py:broken"):
        with pytest.raises(BadInputError, match="objective"):
            load_objective(wrong)
    for objective in (load_objective(f"{tmp_path}/goal.py:broken"), lambda measures: None):
        with pytest.raises(PluginError, match="The objective"):
            taught(load_brain("neural"), "rb", 3, InlineLearner(effort=0.02), objective=objective)


class Counter(Brain):
    """It keeps a shared table, a list that grows, and a matrix for each ghost."""

    def __init__(self):
        self.lived, self.most_visits_read = [], 0

    def start(self, rng):
        return {"weights": np.zeros((4, 2, 3)), "visits": np.zeros((29, 19)), "rounds": np.zeros((0, 2))}

    def move(self, senses, weights):
        assert weights.shape == (2, 3)
        move = min(senses.legal, key=lambda way: senses.state["visits"][senses.after(way)[::-1]])
        self.most_visits_read = senses.state["visits"].max()
        self.lived.append((senses.ghost, senses.position, senses.player, senses.sees_player, move))
        return move

    def learn(self, state, lesson):
        found = lesson.transitions()
        for one in found:
            state["visits"][one.senses.after(one.move)[::-1]] += 1
        return state | {"rounds": np.vstack([state["rounds"], [lesson.steps, len(found)]])}


def test_state_of_any_shape_is_played_learned_from_transitions_and_saved(tmp_path):
    brain = Counter()
    brain.name = "counter.py:Counter"
    live = Session(
        Conditions(REFERENCE), brain, new_memory(brain), player=SCRIPTED["expert"], learner=InlineLearner()
    )
    logs = [live.play_game() for _ in range(2)]
    assert live.memory.steps == live.memory.learned_at
    assert (
        live.memory.state["visits"].sum() == len(brain.lived) == sum(len(transitions_in(log)) for log in logs)
    )
    assert brain.most_visits_read > 0
    save_brain(tmp_path / "saved.json", live.memory)
    loaded = open_brain(tmp_path / "saved.json", code=brain)[1]
    assert (loaded.weights.shape, loaded.state["rounds"].shape) == ((4, 2, 3), (12, 2))


def test_transitions_are_what_the_ghosts_sensed_and_did():
    brain = Counter()
    ghosts = team_of(brain, new_memory(brain), Conditions(REFERENCE))
    log = Arena(REFERENCE, SCRIPTED["novice"], Rules(step_limit=1200)).record(ghosts, 3)
    found = sorted(transitions_in(log), key=lambda one: (one.step, one.ghost))
    assert [
        (one.ghost, one.senses.position, one.senses.player, True, one.move) for one in found
    ] == brain.lived
    own = [one for one in found if one.ghost == 0]
    assert [one.next_senses.position for one in own[:-1]] == [one.senses.position for one in own[1:]]
    assert (own[-1].next_senses, own[-1].outcome) == (None, log.outcome.name.lower())
    assert own[0].step + sum(one.steps for one in own) == log.steps


def test_transitions_keep_what_a_ghost_could_not_see_hidden():
    log = arena("casual", rules=Rules(sight=4)).record(team("followers"), 0)
    assert {one.senses.sees_player for one in transitions_in(log)} == {True, False}


def test_a_plain_team_holds_nothing_of_its_player():
    live = session("lookahead", "novice", learner=InlineLearner(effort=0.2))
    live.run(150)
    live.new_game()
    plain, fresh = (memory.without_player(live.brain) for memory in (live.memory, new_memory(live.brain)))
    assert live.memory.skill and not (plain.skill or plain.player_model or plain.logs)
    assert list(plain.state) == ["weights"]
    assert (plain.weights == fresh.weights).all()
