"""The default brain, and its parts on cases that can be followed by hand."""

import numpy as np
import pytest
from helpers import REFERENCE, arena, session, team

from adaptivepac.brains.challenges import AIMS
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.brains.rehearsal.dial import Poles, next_dial, turned
from adaptivepac.brains.rehearsal.repertoire import repertoire
from adaptivepac.brains.rehearsal.search import GENES, evolved
from adaptivepac.learning.learner import InlineLearner, Job, run_round
from adaptivepac.measures.interest import Parameters, measure
from adaptivepac.sim.rules import NO_LIMIT, Rules
from adaptivepac.sim.step import allowed

BRAIN = load_brain("rehearsal")


def against(player, memory):
    return measure(arena(player).play(BRAIN.team(memory.weights, REFERENCE), 400, 77), Parameters())


@pytest.mark.parametrize(("player", "challenge"), [("rb", "gentle"), ("skilled", "fierce")])
def test_a_few_games_bring_the_catch_rate_to_the_aim(player, challenge):
    live = session("rehearsal", player, learner=InlineLearner(effort=0.6), challenge=challenge, seed=11)
    before = against(player, live.memory)
    for _ in range(6):
        live.play_game()
    after, aim = against(player, live.memory), AIMS[challenge]
    assert abs(after.catch_rate - aim) < 0.15 < abs(before.catch_rate - aim)
    assert after.interest > 0.65
    assert live.poll()[-1].forecast.interest == pytest.approx(after.interest, abs=0.1)


def test_the_ghosts_read_neither_the_clock_nor_the_score_nor_the_players_luck():
    stage, ghosts, choices = arena("casual"), team("rehearsal"), 0
    stage.begin(3)
    while len(stage.advance(ghosts, 2)) == 2:
        for ghost in range(4):
            honest, tampered = stage.position.copy(), stage.position.copy()
            for secret in ("step", "step_limit", "measured_steps", "eaten", "ghost_clock", "player_random"):
                setattr(tampered, secret, 12345)
            moves = {
                ghosts.choose(stage.tables, game, stage.context, ghosts.weights[ghost], ghost)
                for game in (honest, tampered)
            }
            assert len(moves) == 1
            choices += allowed(stage.tables, stage.position, ghost).bit_count() > 1
    assert choices > 20


def test_ghosts_that_share_a_cell_part():
    stage, ghosts, cells = arena("casual"), team("rehearsal"), []
    for seed in range(10):
        stage.begin(seed)
        for _ in range(25):
            stage.advance(ghosts, 2)
            cells.append(len(set(stage.position.ghosts.tolist())))
    assert np.mean(cells) > 3.6


def test_a_slower_machine_imagines_less():
    live = session("rehearsal", "rb")
    live.play_game()
    job = Job(live.memory, Conditions(REFERENCE), 0, None)
    full, tenth = (run_round(BRAIN, job, effort).report.imagined_steps for effort in (1, 0.1))
    assert 0.05 * full < tenth < 0.2 * full


def test_imagined_games_end_as_the_real_ones_do():
    limits = [
        Conditions(REFERENCE, Rules(limit)).imagined_rules.limit(REFERENCE) for limit in (None, 900, NO_LIMIT)
    ]
    assert limits == [300, 900, 1200]


def test_evolution_climbs():
    genome, rng = np.zeros(GENES), np.random.default_rng(0)
    for _ in range(60):
        genome = evolved(genome, lambda mutant: -((mutant - 1) ** 2).sum(), 8, 0.2, rng)
    assert abs(genome - 1).mean() < 0.3


def test_the_dial_blends_towards_a_pole_and_stops_there():
    poles = Poles(meek=np.array([-4.0]), keen=np.array([10.0]))
    assert [poles.blend(np.array([2.0]), dial)[0] for dial in (-1, -0.5, 0, 0.25)] == [-4, -1, 2, 4]
    assert turned(0, aim=0.6, catch_rate=0.7) < 0 < turned(0, aim=0.6, catch_rate=0.5)
    assert turned(0.99, aim=0.85, catch_rate=0) == 1


def test_a_turn_that_overshoots_is_taken_back_in_part():
    assert next_dial([(0, 0.5)], aim=0.6) == pytest.approx(0.06)
    assert next_dial([(-0.1, 0.3), (0, 0.5), (0.06, 0.8)], aim=0.6) == pytest.approx(0.02)


@pytest.mark.parametrize("aim", AIMS.values())
def test_the_repertoire_has_teams_for_every_challenge(aim):
    short, long = (repertoire().suited_to(aim, long_games) for long_games in (False, True))
    assert 0 < len(short) < len(long)
    assert {team.genome.shape for team in long} == {(GENES,)}


@pytest.mark.parametrize("key", ["weights", "genome", "dial"])
def test_a_huge_value_in_a_save_is_blamed_on_its_own_array(key):
    state = BRAIN.start(np.random.default_rng(0))
    state[key] = np.full_like(state[key], 1e30)
    with pytest.raises(ValueError, match=key):
        BRAIN.check_state(state)
