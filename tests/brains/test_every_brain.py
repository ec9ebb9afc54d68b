"""What must hold for all built-in brains alike."""

import pytest
from helpers import session
from memories import LEARNERS, contents, played

from adaptivepac.brains.challenges import AIMS
from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import CAUGHT, PLAYING
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import save_brain


def test_these_are_all_the_learners():
    assert {name for name in BUILT_IN if open_brain(name)[0].learns} == set(LEARNERS)


@pytest.mark.parametrize("name", LEARNERS)
def test_ten_games_a_save_a_load_and_ten_more_equal_twenty(name, tmp_path):
    straight = played(*open_brain(name), games=20)
    halfway = played(*open_brain(name), games=10)
    save_brain(tmp_path / "half.json", halfway)
    resumed = played(*open_brain(tmp_path / "half.json"), games=10)
    assert straight.rounds > halfway.rounds > 0
    assert contents(resumed) == contents(straight)


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("challenge", AIMS)
def test_a_save_after_any_round_opens_whole(name, challenge, tmp_path):
    path, pocket = tmp_path / "round.json", load_maze("pocket")
    for seed, player in enumerate(("rb", "novice", "skilled")):
        learner = InlineLearner(effort=0.05)
        live = session(name, player, pocket, learner=learner, challenge=challenge, seed=seed)
        while live.memory.rounds < 8:
            live.run(BEAT)
            save_brain(path, live.memory)
            assert contents(open_brain(path)[1]) == contents(live.memory)
            if live.outcome != PLAYING:
                live.new_game()


@pytest.mark.parametrize("name", BUILT_IN)
def test_its_games_on_every_public_maze_replay_to_their_results(name, shared):
    brain, memory = open_brain(name)
    for file in sorted((shared / "mazes" / "public").iterdir()):
        maze = load_maze(file)
        stage, ghosts = Arena(maze, load_player("casual", maze)), brain.team(memory.weights, maze)
        results = stage.play(ghosts, 20, seed=1)
        for number, result in enumerate(results[:3]):
            log = stage.record(ghosts, seed=1, number=number)
            *_, last = frames(log)
            assert (last.step, last.eaten) == (result["steps"], result["eaten"]), file.name
            assert (last.player in last.ghosts) == (result["outcome"] == CAUGHT), file.name
