"""What a person's play leaves in their profile, whatever goes wrong meanwhile."""

import errno
import os
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from faults import at_each_write, can_inject

from adaptivepac.measures.interest import Parameters
from adaptivepac.play.dossier.summary import dossier_of
from adaptivepac.play.recorder import Recorder
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE, PUBLISHED, Outcome
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.profiles import Profiles
from tools.checks.used_home import contents_of_home

POCKET = load_maze("pocket")
PLUG_IN = """
from adaptivepac import Brain
class Mine(Brain):
    def move(self, senses, weights):
        return senses.legal[0]
    def learn(self, state, lesson):
        return state
"""


@pytest.fixture
def sit(monkeypatch):
    """Opens a window's recorder, with a scripted player at the keys."""
    monkeypatch.setattr(os, "fsync", lambda _: None)  # no power is cut here, and it is most of the time
    with ExitStack() as windows:

        def open_window(brain="followers", rules=ARCADE, resume=False, profile=None, told=None, seed=1):
            profile = profile or Profiles().current()
            run = profile.suspended_run() if resume else None
            spec = RunSpec.of(run.replay, run.team) if run else RunSpec(brain, rules, (POCKET,), seed=seed)
            spec = replace(spec, player="novice", repeatable=True)
            recorder = Recorder(profile, spec, None, ([] if told is None else told).append, run)
            return windows.enter_context(closing(recorder))

        yield open_window


def play(recorder, steps=10**6):
    """Up to so many steps of one game."""
    for _ in range(steps):
        recorder.live.run.step()
        if recorder.live.run.status.steps == 1:
            recorder.stepped(100)
        if recorder.live.session.outcome != Outcome.PLAYING:
            recorder.end_game()
            break
    return recorder.live.run.status.score


def counted():
    """The scores of the runs that have ended, and that of the one that waits."""
    [profile] = contents_of_home()
    return profile["runs"], profile["suspended"] and profile["suspended"][1]


def test_a_run_is_suspended_after_each_life_and_booked_at_its_end(sit):
    recorder = sit()
    while (score := play(recorder)) and not recorder.live.run.over:
        assert counted() == ([], score)
        recorder.next_game()
    assert (counted(), recorder.place, recorder.new_best) == (([score], None), 1, True)
    assert recorder.profile.replays.open(recorder.record.replay).score == score
    recorder.next_game()
    assert (recorder.best, recorder.record, recorder.live.run.status.steps) == (score, None, 0)


def test_the_meter_measures_a_first_level_by_the_rules_of_the_run(sit):
    session = sit().live.session
    assert session.meter._parameters == session.conditions.parameters != Parameters.of(POCKET)


def test_a_run_at_a_tiny_catch_rate_can_be_suspended():
    spec = RunSpec("followers", ARCADE, (POCKET,), 1e-5, player="novice", repeatable=True)
    with closing(Recorder(Profiles().current(), spec)) as recorder:
        play(recorder, 3)
    run = recorder.profile.suspended_run()
    assert RunSpec.of(run.replay, run.team).challenge == 1e-5


def test_two_windows_that_each_suspend_a_run_lose_neither(sit):
    told = []
    long, short = sit(), sit(told=told)
    scores = play(long, 12), play(short, 3)
    long.close()
    short.close()
    assert counted() == ([scores[1]], scores[0]) and "Another window" in told[0]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("ending", ["end_run", "close"])
def test_a_run_that_two_windows_resume_counts_once(sit, order, ending):
    first = sit()
    play(first, 3)
    first.close()
    near, far = sit(resume=True), sit(resume=True)
    assert play(near, 1) < (score := play(far, 12))
    for end in [near.end_run, getattr(far, ending)][::order]:
        end()
    assert counted() == (([score], None) if ending == "end_run" else ([], score))


def test_what_a_full_disk_refuses_is_told_once_and_saved_later(sit, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    recorder = sit(rules=PUBLISHED, told=(told := []))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for _ in range(2):
            play(recorder)
            recorder.next_game()
    play(recorder)
    [profile] = contents_of_home()
    assert (profile["standings"][0]["games"], len(profile["replays"]), len(profile["games"])) == (3, 3, 3)
    assert len(told) == 1 and "No space left" in told[0]


@pytest.mark.skipif(not can_inject(), reason="needs Linux, and SQLite's interface for tests")
@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize("change", ["end", "suspend", "replace", "rename", "delete"])
def test_a_change_that_is_cut_short_at_any_write_is_made_whole_or_not_at_all(
    change, fault, sit, home, tmp_path
):
    (tmp_path / "mine.py").write_text(PLUG_IN)
    profiles, told = Profiles(), []
    profile, _ = profiles.current(), profiles.add("Ann")
    first = sit(f"{tmp_path}/mine.py:Mine", profile=profile)
    play(first)
    first.close()
    recorder = sit(resume=True, profile=profile, told=told)
    recorder.next_game()
    play(recorder, 5)
    changes = {
        "end": recorder.end_run,
        "suspend": lambda: recorder.close() or not told,
        "replace": lambda: sit(profile=profile, told=told) and not told,
        "rename": lambda: profile.library.rename("Mine ghosts", "Night shift"),
        "delete": lambda: profiles.delete(profile) or True,
    }
    before = contents_of_home()
    outcomes = [(done, contents_of_home()) for done in at_each_write(changes[change], fault, home)]
    after = outcomes[-1][1]
    assert before != after and len(outcomes) > 10
    for done, contents in outcomes:
        assert contents == after if done else contents in ([before, after] if fault == "kill" else [before])


def test_a_run_against_the_users_own_code_goes_on_without_naming_it_again(sit, tmp_path):
    (tmp_path / "mine.py").write_text(PLUG_IN)
    profile = Profiles().current()
    first = sit(f"{tmp_path}/mine.py:Mine", profile=profile)
    score = play(first)
    first.close()
    assert sit(resume=True, profile=profile).live.run.status.score == score
    again = sit(first.again().brain, profile=profile)
    assert (again.team_name, again.live.session.memory.games) == (
        "Mine ghosts",
        first.live.session.memory.games,
    )


def test_each_team_keeps_its_meter_however_many_others_are_played(sit):
    histories = []
    for number in range(14):
        Profiles().current().library.snapshot(str(number), open_brain("followers")[1])
        recorder = sit(str(number), PUBLISHED)
        play(recorder)
        histories.append(recorder.live.session.meter.history)
    assert sit("0", PUBLISHED).live.session.meter.history == histories[0] != []


def test_the_dossier_counts_the_last_sixty_games_and_opens_no_replay(sit):
    recorder = sit("near-optimal", PUBLISHED)
    for _ in range(62):
        play(recorder)
        recorder.next_game()
    for entry in recorder.profile.replays.entries():
        entry.path.unlink()
    assert dossier_of(recorder.profile).games == 60
