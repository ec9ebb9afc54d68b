"""Guesses in a sitting, against those of `bench predict`, and the model as a profile's own."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import REFERENCE, new_run, session
from memories import contents

from adaptivepac.bench.predict import guesses_at
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.player_history import PlayerHistory
from adaptivepac.players.model.layout import HORIZON
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE_1, NO_LIMIT, Outcome
from adaptivepac.storage.formats.play_table import read_play_table, write_play_table
from adaptivepac.storage.profiles import Profiles


def predicted(folder, logs):
    write_play_table(folder / "games.csv", logs)
    return [guesses.fitted for guesses in guesses_at(read_play_table(folder / "games.csv").traces)]


def test_a_sittings_guesses_are_those_that_its_table_gives(tmp_path):
    live, logs, guesses = (
        session("followers", "novice", guessing=True, learner=InlineLearner(), seed=3),
        [],
        [],
    )
    for _ in range(4):
        logs.append(live.play_game())
        guesses += live.guesser.of_game
    assert len(guesses) > 50 and live.memory.rounds == 0
    assert predicted(tmp_path, logs) == guesses


def test_so_are_those_of_a_run_over_lives_mazes_and_power_pellets(tmp_path):
    rules, mazes = replace(ARCADE_1, step_limit=NO_LIMIT), [load_maze("pocket"), REFERENCE]
    run = new_run("near-optimal", "rb", rules, mazes, InlineLearner(), seed=1)
    live, guesses, frightened = run.session, [], 0
    while not run.over and run.status.level < 4:
        frame = run.step()
        frightened += frame.fright > 0
        if frame.outcome != Outcome.PLAYING:
            guesses += live.guesser.of_game
            logs = run.log.games
            if not run.over:
                run.next_game()
    assert frightened and {log.maze for log in logs} == set(mazes) and any(log.start.eaten for log in logs)
    assert predicted(tmp_path, logs) == guesses


def test_a_guess_is_fixed_before_the_move():
    live = session("random", "casual", guessing=True, learner=InlineLearner())
    while not (chances := live.guesser.forecast(live.position)):
        live.step()
    unlikely = min((way for way in range(4) if chances[way]), key=chances.__getitem__)
    live.step(unlikely)
    assert live.guesser.of_game[-1][2:] == (chances, unlikely) and sum(chances) == pytest.approx(1)
    assert [guess.right for guess in live.guesser.of_game] == [False]


def test_a_profile_takes_its_model_to_new_ghosts_and_its_meter_to_the_next_day():
    profiles, live = (
        Profiles(),
        session("followers", "skilled", guessing=True, learner=InlineLearner(), seed=1),
    )
    live.play_game()
    PlayerHistory(profiles.current()).save("old team", live.memory, live.meter)
    known, newcomers = (
        PlayerHistory(Profiles().current()),
        replace(new_memory(load_brain("random")), steps=7000),
    )
    assert contents(known.introduce(live.memory, "old team")) == contents(live.memory)
    assert PlayerHistory(profiles.add("Other")).introduce(live.memory, None).player_model == {}
    assert known.meter("old team", live.conditions.parameters).history == live.meter.history != []
    assert known.meter("new team", live.conditions.parameters).history == []

    later = session(
        "random", "skilled", memory=known.introduce(newcomers, None), guessing=True, learner=InlineLearner()
    )
    later.run(50)
    before, after = (PlayerModel.from_arrays(one.memory.player_model) for one in (live, later))
    assert after.whole.steps > before.whole.steps and after.traits[HORIZON] == before.traits[HORIZON]
    assert not np.array_equal(after.traits, before.traits)
