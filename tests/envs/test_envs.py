"""The environments pass their libraries' own checks, and play the benchmark's games."""

import hashlib

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import REFERENCE, arena, maze_of, team
from pettingzoo.test import parallel_api_test, parallel_seed_test, state_test
from pettingzoo.utils import parallel_to_aec

import adaptivepac
from adaptivepac.bench.score import series_of
from adaptivepac.envs import IDS, TrainedGhosts, TrainedPlayer, parallel_env
from adaptivepac.sim.features import room, threats
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.replay import frame_of, frames
from adaptivepac.sim.rules import CAUGHT, TIMED_OUT, rules_named
from adaptivepac.sim.tables import neighbour
from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.draw.traps import route_ahead

pytestmark = pytest.mark.filterwarnings("ignore:.*out of date")

SEED = 11
RELEASED = ("5f052851", "00bfe449", "465eb586", "fecab902")  # recorded with 0.2.0
TERMS = [
    {"rules": "published"},
    {"rules": "arcade-2"},
    {"rules": "published", "rule": {"ghosts": 3, "ghost_speed": 0.7, "sight": 6}},
]
CORRIDOR = maze_of("############", "#.P.....GGGG", "############")


def scored_games(ghosts, player, count, rules, rule=None):
    """The logs of `bench score`'s games, held to its own rows."""
    stage = arena(player, rules=rules_named(rules).changed(rule))
    logs = [stage.record(team(ghosts), series_of(SEED), number) for number in range(count)]
    rows = adaptivepac.score(ghosts, player=player, rules=rules, rule=rule, games=count, seed=SEED).rows
    assert [log.steps for log in logs] == [row["steps"] for row in rows]
    return zip(logs, rows, strict=True)


@pytest.mark.filterwarnings("ignore:.*out of date", "error::UserWarning")
@pytest.mark.parametrize("env_id", IDS)
def test_gymnasiums_check(env_id):
    check_env(gymnasium.make(env_id).unwrapped)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("env_id", IDS)
def test_pettingzoos_checks(env_id):
    parallel_api_test(parallel_env(**IDS[env_id]), num_cycles=200)
    parallel_seed_test(lambda: parallel_env(**IDS[env_id]), num_cycles=100)
    state_test(parallel_to_aec(parallel_env(**IDS[env_id])), parallel_env(**IDS[env_id]))


@pytest.mark.parametrize(("env_id", "digest"), list(zip(IDS, RELEASED, strict=False)))
def test_the_released_ids_play_as_in_0_2_0(env_id, digest):
    env, ghosts, seen = gymnasium.make(env_id), parallel_env(**IDS[env_id]), hashlib.sha256()
    env.reset(seed=SEED)
    ghosts.reset(seed=SEED)
    for step in range(400):
        observation, reward, over, cut_short, _ = env.step(step * step // 29 % 5)
        observations, rewards, *_ = ghosts.step(dict.fromkeys(ghosts.agents, step // 3 % 4))
        seen.update(b"".join([observation, *observations.values(), np.array([reward, *rewards.values()])]))
        if over or cut_short:
            env.reset()
        if not ghosts.agents:
            ghosts.reset()
    assert seen.hexdigest()[:8] == digest


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.parametrize("ghosts", ["random", "lookahead"])
def test_the_players_games_are_those_of_bench_score(ghosts, terms):
    env = gymnasium.make("AdaptivePac-v0", ghosts=ghosts, **terms)
    for number, (log, row) in enumerate(scored_games(ghosts, "casual", 3, **terms)):
        env.reset(seed=None if number else SEED)
        for move in log.moves[:, 0]:
            observation, _, *ending, info = env.step(move)
        assert observation in env.observation_space
        assert (info["eaten"], info["caught"]) == (row["eaten"], log.outcome == CAUGHT)
        assert ending == [log.outcome != TIMED_OUT, log.outcome == TIMED_OUT]


@pytest.mark.parametrize("terms", TERMS)
def test_the_ghosts_reward_is_the_players_loss(terms):
    ghosts = parallel_env(player="casual", **terms)
    player = gymnasium.make("AdaptivePac-v0", ghosts=Chasers(), **terms)
    stage = arena("casual", rules=rules_named(terms["rules"]).changed(terms.get("rule")))
    for number in range(3):
        player.reset(seed=None if number else SEED)
        moves = stage.record(Chasers().team(np.zeros((4, 1)), REFERENCE), series_of(SEED), number).moves
        assert chase(ghosts, number)[1] == -sum(player.step(move)[1] for move in moves[:, 0])


def test_the_shortcut_to_the_room_gives_what_the_search_does():
    @compiled
    def searched(tables, position, context, way):
        there = neighbour(tables, position.player, way)
        return room(tables, position, context, threats(tables, position), there, 16) / 16

    rooms = set()
    for maze, speed in ("reference", 0.5), ("reference", 0.9), ("generated-1", 0.5):
        env = gymnasium.make("AdaptivePac-v1", maze=maze, rule={"ghost_speed": speed}).unwrapped
        (features, info), stage = env.reset(seed=SEED), env._games.arena
        for _ in range(600):
            for way in np.flatnonzero(info["action_mask"][:4]):
                assert features[10 * way + 6] == searched(stage.tables, stage.position, stage.context, way)
                rooms.add(features[10 * way + 6])
            features, _, over, _, info = env.step(greedy(features, info["action_mask"]))
            if over:
                features, info = env.reset()
    assert len(rooms) > 10


def test_version_1_shows_the_traps_and_the_waves_that_the_screen_does():
    env, grids = gymnasium.make("AdaptivePacArcade-v1"), gymnasium.make("AdaptivePacArcadeGrid-v1")
    (features, info), _, standing, halves = env.reset(seed=SEED), grids.reset(seed=SEED), 0, set()
    for _ in range(800):
        action = greedy(features, info["action_mask"])
        (features, _, over, _, info), grid = env.step(action), grids.step(action)[0]
        frame = frame_of(REFERENCE, env.unwrapped._games.position)
        assert features[73] == frame.wave % 2 and features in env.observation_space
        route = route_ahead(frame)
        assert features[65] == bool(route)
        if route and route[0] == frame.player:
            assert {(x, y) for y, x in np.argwhere(grid[11]).tolist()} == set(route)
            assert REFERENCE.neighbour(frame.player, features[61:65].argmax()) == route[1]
            assert np.flatnonzero(features[68:72]).tolist() == sorted(frame.trap.trap.ghosts)
            standing += 1
        halves.add(features[73])
        if over:
            (features, info), _ = env.reset(), grids.reset()
    assert standing and len(halves) == 2


def test_a_ghost_is_not_shown_a_player_beyond_its_sight_but_the_state_is():
    first_seen, states = [], []
    for move in "left", "right":
        player = type("Runner", (), {"move": lambda _, view, move=move: move if move in view.legal else None})
        env = parallel_env(player, version=1, rule={"sight": 2})
        first_seen.append(env.reset(seed=0)[0]["ghost_0"])
        states.append(env.state())
    assert np.array_equal(*first_seen) and first_seen[0][39] == 0
    assert not np.array_equal(states[0][74:114], states[1][74:114])


def test_rewards_masks_and_features_in_a_corridor():
    env = gymnasium.make("AdaptivePac-v0", maze=CORRIDOR)
    features, info = env.reset(seed=0)
    assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == [0, 0, 1, 1, 1]
    up, down, left, right = features[:40].reshape(4, 10)
    assert not up.any() and not down.any()
    assert (left[4], right[4]) == pytest.approx((4 / (4 + 7), 4 / (4 + 5)))  # the nearest ghost
    assert [env.step(move)[1] for move in (UP, LEFT, RIGHT, RIGHT, DOWN)] == [0, 1, 0, 1, 0]
    while not (outcome := env.step(STAY))[2]:
        assert outcome[1] == 0
    assert outcome[1] == -10


def test_the_grid_and_the_arcades_rewards_agree_with_the_frames():
    env, bonuses = gymnasium.make("AdaptivePacArcadeGrid-v0"), 0
    for number, (log, _) in enumerate(scored_games("followers", "skilled", 3, "arcade-1")):
        env.reset(seed=None if number else SEED)
        before, *later = frames(log)
        for frame in later:
            grid, reward, *_ = env.step(frame.move)
            places = [{(x, y) for y, x in np.argwhere(plane).tolist()} for plane in grid]
            assert (grid[0] == REFERENCE.walls).all() and (grid[1] == frame.pellets).all()
            assert places[2:5] == [
                set(frame.power_pellets),
                set(frame.prize[:1] if frame.prize else ()),
                {frame.player},
            ]
            for plane, modes in ((6, {0}), (7, {1}), (8, {2, 3})):
                assert places[plane] == {
                    at for at, mode in zip(frame.ghosts, frame.modes, strict=True) if mode in modes
                }
            bonus = sum(old < 2 <= new for old, new in zip(before.modes, frame.modes, strict=True))
            bonus += bool(before.prize and before.prize.place == frame.player)
            assert reward == frame.eaten - before.eaten + 10 * bonus - 10 * (frame.outcome == CAUGHT)
            before, bonuses = frame, bonuses + bonus
    assert bonuses


def greedy(features, mask):
    """Towards pellets, where there is room."""
    ways = features[:40].reshape(4, 10)
    return int(np.argmax(np.where(mask[:4], ways[:, 2] + 3 * ways[:, 6], -1)))


def steps_of_games(env, games, seed=SEED):
    lengths = []
    for number in range(games):
        (observation, info), over, steps = env.reset(seed=None if number else seed), False, 0
        while not over:
            observation, _, ended, cut_short, info = env.step(greedy(observation, info["action_mask"]))
            over, steps = ended or cut_short, steps + 1
        lengths.append(steps)
    return lengths


class Greedy(TrainedPlayer):
    def act(self, observation, mask):
        return greedy(observation, mask)


class Chasers(TrainedGhosts):
    def act(self, observation, mask):
        return int(np.argmax(np.where(mask, observation[:28].reshape(4, 7)[:, 1], -2)))


def test_a_trained_player_plays_in_the_benchmark_as_in_its_environment():
    rows = adaptivepac.score("followers", player=Greedy(), games=4, seed=SEED).rows
    assert [row["steps"] for row in rows] == steps_of_games(gymnasium.make("AdaptivePac-v0"), 4)


def chase(env, number):
    """Plays the next game with the Chasers, and returns the pellets eaten and a ghost's reward."""
    (observations, infos), earned = env.reset(seed=None if number else SEED), 0
    while env.agents:
        actions = {one: Chasers().act(observations[one], infos[one]["action_mask"]) for one in env.agents}
        observations, rewards, *_, infos = env.step(actions)
        earned += rewards["ghost_0"]
    return infos["ghost_0"]["eaten"], earned


@pytest.mark.parametrize("terms", TERMS)
def test_trained_ghosts_play_in_the_benchmark_as_in_their_environment(terms):
    env = parallel_env(player="rb", **terms)
    rows = adaptivepac.score(Chasers(), player="rb", games=4, seed=SEED, **terms).rows
    assert [row["eaten"] for row in rows] == [chase(env, number)[0] for number in range(4)]


def test_learning_ghosts_go_on_between_games_start_afresh_with_a_seed_and_are_saved(tmp_path):
    ghosts = "imitation(population=6, stretch=400)"
    env = gymnasium.make("AdaptivePac-v0", ghosts=ghosts, learn=True, step_limit=100)
    first = steps_of_games(env, 2)
    assert env.unwrapped._games.memory.rounds == sum(first) // 50 > 0
    assert steps_of_games(env, 2) == first
    env.unwrapped.save_ghosts(tmp_path / "team.json")

    again = gymnasium.make("AdaptivePac-v0", ghosts=tmp_path / "team.json", learn=True, step_limit=100)
    again.reset(seed=SEED)
    learned, loaded = env.unwrapped._games.memory, again.unwrapped._games.memory
    assert (loaded.games, loaded.rounds) == (2, learned.rounds)
    np.testing.assert_equal(loaded.state, learned.state)


def test_a_picture_shows_the_game_move():
    env = gymnasium.make("AdaptivePacArcade-v0", render_mode="rgb_array")
    env.reset(seed=0)
    before = env.render()
    env.step(LEFT)
    rows = np.flatnonzero((env.render() != before).any(axis=(1, 2))) // 16
    assert before.shape == (29 * 16, 19 * 16, 3)
    assert REFERENCE.player[1] in rows


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"ghosts": "folowers"}, "followers"),
        ({"observation": "pixels"}, "features"),
        ({"rules": "classic!"}, "rule set"),
        ({"level": 0}, "level"),
        ({"version": 2}, "version"),
        ({"rule": {"ghosts": 5}}, "from 1 to 4"),
        ({"rank": 3}, "ranks"),
        ({"learn": True}, "ghosts that learn"),
        ({"ghosts": "neural", "challenge": "gentle"}, "learn=True"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(BadInputError, match=cause):
            make("AdaptivePac-v0", **arguments)


@pytest.mark.parametrize("action", [-1, 5, 1.5, "up", None])
def test_bad_actions_are_refused(action):
    env, envs, ghosts = (
        gymnasium.make("AdaptivePac-v0").unwrapped,
        gymnasium.make_vec("AdaptivePac-v0", 2),
        parallel_env(),
    )
    for one, actions in (
        (env, action),
        (envs, [action, 0]),
        (ghosts, dict.fromkeys(ghosts.possible_agents, action)),
    ):
        with pytest.raises(gymnasium.error.ResetNeeded):
            one.step(actions)
        one.reset(seed=0)
        with pytest.raises(BadInputError, match="from 0 to"):
            one.step(actions)
