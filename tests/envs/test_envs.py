"""The environments pass their libraries' own checks, and play the benchmark's games."""

import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import REFERENCE, arena, maze_of, team
from pettingzoo.test import parallel_api_test, parallel_seed_test

import adaptivepac
from adaptivepac.bench.score import series_of
from adaptivepac.envs import IDS, TrainedGhosts, TrainedPlayer, parallel_env
from adaptivepac.envs.vector import PlayerVectorEnv
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import CAUGHT, RULE_SETS, TIMED_OUT
from adaptivepac.support.errors import BadInputError

SEED = 11
CORRIDOR = maze_of("############", "#.P.....GGGG", "############")


def scored_games(ghosts, player, rules, count):
    """The logs of `bench score`'s games, held to its own rows."""
    stage = arena(player, rules=RULE_SETS[rules])
    logs = [stage.record(team(ghosts), series_of(SEED), number) for number in range(count)]
    rows = adaptivepac.score(ghosts, player=player, rules=rules, games=count, seed=SEED).rows
    assert [log.steps for log in logs] == [row["steps"] for row in rows]
    return zip(logs, rows, strict=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("env_id", IDS)
def test_gymnasiums_check(env_id):
    check_env(gymnasium.make(env_id).unwrapped)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("env_id", IDS)
def test_pettingzoos_checks(env_id):
    parallel_api_test(parallel_env(**IDS[env_id]), num_cycles=200)
    parallel_seed_test(lambda: parallel_env(**IDS[env_id]), num_cycles=100)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("ghosts", ["random", "lookahead"])
def test_the_players_games_are_those_of_bench_score(ghosts, rules):
    env = gymnasium.make("AdaptivePac-v0", ghosts=ghosts, rules=rules)
    envs = gymnasium.make_vec("AdaptivePac-v0", num_envs=3, ghosts=ghosts, rules=rules)
    assert isinstance(envs, PlayerVectorEnv)
    games, seen = list(scored_games(ghosts, "casual", rules, 6)), [[] for _ in range(3)]
    for number, (log, row) in enumerate(games):
        observation, _ = env.reset(seed=None if number else SEED)
        seen[number % 3].append((STAY, observation, 0, False, False))
        for move in log.moves[:, 0]:
            *outcome, info = env.step(move)
            seen[number % 3].append((move, *outcome))
        assert (info["eaten"], info["caught"]) == (row["eaten"], log.outcome == CAUGHT)
        assert outcome[2:] == [log.outcome != TIMED_OUT, log.outcome == TIMED_OUT]

    # The vector form plays the same games, and takes one step to reset.
    assert np.array_equal(envs.reset(seed=SEED)[0], [one[0][1] for one in seen])
    for step in range(1, max(map(len, seen))):
        *outcomes, _ = envs.step([one[step][0] if step < len(one) else STAY for one in seen])
        for index, one in enumerate(seen):
            if step < len(one):
                np.testing.assert_equal([part[index] for part in outcomes], one[step][1:])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_ghosts_games_are_those_of_bench_score_and_their_reward_is_the_players_loss(rules):
    ghosts, player = parallel_env(player="casual", rules=rules), gymnasium.make("AdaptivePac-v0", rules=rules)
    for number, (log, row) in enumerate(scored_games("followers", "casual", rules, 4)):
        (_, infos), earned = ghosts.reset(seed=None if number else SEED), 0
        for moves in log.moves[1::2, 1:]:
            if ghosts.agents:
                actions = dict(zip(ghosts.agents, moves % STAY, strict=True))
                if (moves != STAY).any():
                    assert all(infos[agent]["action_mask"][move] for agent, move in actions.items())
                _, rewards, _, _, infos = ghosts.step(actions)
                earned += rewards["ghost_0"]
        assert (ghosts.agents, infos["ghost_3"]["eaten"]) == ([], row["eaten"])
        player.reset(seed=None if number else SEED)
        assert earned == -sum(player.step(move)[1] for move in log.moves[:, 0])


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
    for number, (log, _) in enumerate(scored_games("followers", "skilled", "arcade-1", 3)):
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


def test_trained_ghosts_play_in_the_benchmark_as_in_their_environment():
    env = parallel_env(player="rb")
    for number, row in enumerate(adaptivepac.score(Chasers(), player="rb", games=4, seed=SEED).rows):
        observations, infos = env.reset(seed=None if number else SEED)
        while env.agents:
            actions = {one: Chasers().act(observations[one], infos[one]["action_mask"]) for one in env.agents}
            observations, *_, infos = env.step(actions)
        assert infos["ghost_0"]["eaten"] == row["eaten"]


def test_learning_ghosts_go_on_between_games_and_start_afresh_with_a_seed():
    ghosts = "imitation(population=6, stretch=400)"
    env = gymnasium.make("AdaptivePac-v0", ghosts=ghosts, learn=True, step_limit=100)
    first = steps_of_games(env, 2)
    assert env.unwrapped._games.memory.rounds == sum(first) // 50 > 0
    assert steps_of_games(env, 2) == first
    assert env.unwrapped._games.memory.games == 2


@pytest.mark.parametrize("arguments", [{"ghosts": Chasers()}, {"ghosts": "neural-2004", "learn": True}])
def test_ghosts_that_cannot_share_one_call_get_an_environment_each(arguments):
    envs = gymnasium.make_vec("AdaptivePac-v0", num_envs=2, **arguments)
    envs.reset(seed=0)
    assert envs.step([LEFT, STAY])[1].tolist() == [1, 0]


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


def test_the_manuals_examples_run():
    page = (Path(__file__).parents[2] / "docs" / "environments.md").read_text(encoding="utf-8")
    examples, names = re.findall(r"```python\n(.*?)```", page, re.DOTALL), {}
    assert len(examples) >= 3
    for example in examples:
        exec(example, names)
    assert names["result"].games == 5
