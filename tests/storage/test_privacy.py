"""The person is apart from the ghosts: a team tells nothing of them, and changes nothing of theirs."""

import json
from contextlib import closing

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from memories import LEARNERS

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.lookahead.layout import LADDER
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.skill import players_rank, skill_at_rank
from adaptivepac.play.player_history import PlayerHistory
from adaptivepac.play.recorder import Recorder
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.database import new_id
from adaptivepac.storage.formats.brain_file import BrainFile, save_brain
from adaptivepac.storage.profiles import Profiles

POCKET = load_maze("pocket")
PEOPLE = st.tuples(st.sampled_from(["novice", "rb", "skilled", "tour"]), st.integers(1, 19))


def teach(brain, player, rank):
    """Returns a new profile with a team called Ours, and all that the team knew as it was saved."""
    profile = Profiles().named(new_id())
    profile.set("rank", rank + 0.123)
    team, history = profile.open_team(brain, name="Ours"), PlayerHistory(profile)
    session = Session(
        Conditions(POCKET, challenge="balanced"),
        team.brain,
        history.introduce(team.memory, None),
        player=load_player(player, POCKET),
        learner=InlineLearner(effort=0.01),
    )
    while session.memory.rounds < 2:
        session.play_game()
    profile.library.save_team(team, BrainFile.of(session.memory, measures=session.meter.measures))
    history.save(profile.team_key(team), session.memory, session.meter)
    return profile, session.memory


@pytest.mark.parametrize("brain", LEARNERS)
@settings(
    max_examples=2, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(people=st.lists(PEOPLE, min_size=2, max_size=2, unique_by=(lambda p: p[0], lambda p: p[1])))
def test_a_plain_export_holds_nothing_of_whoever_taught_the_team(brain, people, cli, tmp_path_factory):
    states = []
    for person in people:
        (profile, memory), folder = teach(brain, *person), tmp_path_factory.mktemp("exports")
        save_brain(learned := tmp_path_factory.mktemp("learned") / "team.json", memory)
        for source in ("Ours", learned):
            export = ("brains", "export", source, file := folder / "team.json", "--profile", profile.name)
            cli(*export, "--with-player")
            private = json.loads(file.read_bytes())
            assert private["skill"] and private["recent"]
            cli(*export)
            plain = json.loads(file.read_bytes())
            assert list(folder.iterdir()) == [file]
            assert not any([plain["portrait"], plain["skill"], plain["recent"], plain["origin"]["measures"]])
            exported = open_brain(file)[1]
            assert not any(
                np.isclose(array, players_rank(memory.skill), rtol=1e-6).any()
                for array in exported.state.values()
            )
            states.append(exported.state)
    # Beyond a new team's arrays there is at most one number for each ghost: no room for a route or a game.
    new = open_brain(brain)[1].state
    for state in states:
        assert state.keys() == new.keys() and all(state[key].size <= new[key].size + GHOSTS for key in new)
    if brain == "lookahead":  # The strength that they had found would give the rank away.
        assert len({state["weights"][:, :LADDER].tobytes() for state in states}) == 1


@pytest.mark.parametrize("snapshot", [False, True])
@pytest.mark.parametrize("rank", [2.0, 18.0])
def test_a_team_that_knew_somebody_else_changes_nobodys_rank_or_model(rank, snapshot, tmp_path):
    friend, memory = teach("lookahead", "skilled", 10)
    friend.library.export("Ours", tmp_path / "theirs.json", with_player=True)
    ranks = []
    for team in ("Theirs", "lookahead"):
        profile = Profiles().named(team)
        profile.set("rank", rank)
        if snapshot:
            profile.library.snapshot("Theirs", memory)
        else:
            profile.library.import_file(tmp_path / "theirs.json", "Theirs")
        spec = RunSpec(team, ARCADE, (POCKET,), seed=1, player="novice", repeatable=True)
        with closing(Recorder(profile, spec)) as recorder:
            known = recorder.live.session.memory
            assert (known.player_model, known.logs) == ({}, ())
            np.testing.assert_array_equal(known.skill["rank"], skill_at_rank(rank)["rank"])
            ranks.append(recorder.live.run.status.rank)
            recorder.live.run.rush(10_000)
        assert abs(profile.rank - rank) < 3
    assert ranks[0] == ranks[1]
