"""The real spawned process."""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest
from helpers import session

from adaptivepac.learning import worker
from adaptivepac.learning.worker import ROUND_SECONDS, WorkerLearner, next_effort
from adaptivepac.sim.rules import NO_LIMIT, Outcome, Rules
from adaptivepac.support import child
from adaptivepac.support.errors import AdaptivePacError, PluginError

BRAIN = """
import os, time
from adaptivepac.brains.contract import Brain

class Mine(Brain):
    def move(self, senses, weights):
        return senses.legal[0]

    def learn(self, state, lesson):
        {}
        return {{"weights": state["weights"] + 1}}
"""


@pytest.fixture
def notices():
    return []


@pytest.fixture
def learner(notices):
    with closing(WorkerLearner(notices.append)) as learner:
        yield learner


@pytest.fixture
def session_with(tmp_path, learner):
    def start(line):
        (tmp_path / "mine.py").write_text(BRAIN.format(line))
        live = session(f"{tmp_path / 'mine.py'}:Mine", "expert", learner=learner)
        live.run(50)
        assert live.learning
        return live

    return start


def until(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_worker_changes_a_ghosts_weights_during_a_game(learner):
    live = session("neural", "expert", learner=learner, rules=Rules(NO_LIMIT))
    reports = []
    for _ in range(40):
        if live.outcome != Outcome.PLAYING:
            live.new_game()
        before = live.memory.weights
        live.run(live.steps_to_next_round)
        until(lambda: reports.extend(live.poll()) or not live.learning)
        if live.outcome == Outcome.PLAYING and reports[-1].replaced:
            break
    changed = np.flatnonzero((live.memory.weights != before).any(axis=1)).tolist()
    assert len(changed) == 1
    assert (live.outcome, reports[-1].replaced) == (Outcome.PLAYING, tuple(changed))
    assert psutil.Process(learner.pid).ppid() == psutil.Process().pid


def test_play_goes_on_and_learning_resumes_after_the_worker_is_killed(learner):
    live = session("neural", "expert", learner=learner)
    live.run(50)
    until(live.poll)
    first = psutil.Process(learner.pid)
    first.suspend()
    live.run(50)
    first.kill()
    live.run(20)
    assert (live.frame.step, live.memory.rounds) == (120, 1)
    until(live.poll)
    assert live.memory.rounds == 2
    assert learner.pid != first.pid


@pytest.mark.skipif(sys.platform == "win32", reason="Wine cannot suspend a process")
def test_a_frozen_worker_is_noticed_and_replaced(session_with, learner, notices, monkeypatch):
    live = session_with("pass")
    until(live.poll)
    frozen = psutil.Process(learner.pid)
    frozen.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(child, "SILENCE_SECONDS", 0.5)
        live.run(50)
        until(lambda: not frozen.is_running())
    until(live.poll)
    assert live.memory.rounds == 2
    assert notices == ["The ghosts' learning stopped answering, and has been started again."]


def test_closing_never_waits_for_a_worker_that_is_still_starting():
    for _ in range(3):
        with closing(WorkerLearner()) as learner:
            session("neural", "expert", learner=learner).run(50)
            until(lambda: learner.pid)
            pid = learner.pid
        assert is_gone(pid)


def test_the_game_does_not_wait_and_closing_ends_a_busy_worker(session_with, learner):
    live = session_with("time.sleep(3600)")
    live.play_game()
    assert live.memory.games == 1
    until(lambda: learner.pid)
    pid = learner.pid
    learner.close()
    assert is_gone(pid)


def test_a_stale_round_is_dropped(session_with, learner):
    session_with("pass")
    later = session("neural", "cb", learner=learner)
    until(lambda: later.poll() or not later.learning)
    assert later.memory.rounds == 0


@pytest.mark.parametrize(
    ("line", "error", "words"),
    [
        ("1 / 0", PluginError, "Mine raised ZeroDivisionError"),
        ("os._exit(0)", AdaptivePacError, "keeps dying"),
        ("time.sleep(3600)", PluginError, "Mine gave no answer in 0.3 s"),
        ("os.kill(os.getpid(), 9)", AdaptivePacError, "keeps dying"),
    ],
)
def test_a_brain_that_fails_in_the_worker_is_named(session_with, line, error, words, monkeypatch):
    monkeypatch.setattr(worker, "_MOST_FAILURES_IN_A_ROW", 2)
    monkeypatch.setenv("ADAPTIVEPAC_TIME_LIMIT", "0.05" if "sleep" in line else "")
    with pytest.raises(error, match=words):
        until(session_with(line).poll)


@pytest.mark.parametrize(
    "work",
    [
        "helpers.session(sys.argv[1], 'expert', learner=worker.WorkerLearner()).run(50)",
        "adaptivepac.learn(sys.argv[1], player='expert', runs=2, jobs=2, eval_games=1)",
    ],
    ids=["game", "benchmark"],
)
def test_no_process_outlives_a_killed_program(tmp_path, work):
    started = tmp_path / "started"
    (tmp_path / "mine.py").write_text(BRAIN.format(f"open({str(started)!r}, 'w').close(); time.sleep(3600)"))
    imports = "import sys, time, helpers, adaptivepac, adaptivepac.learning.worker as worker"
    script = f"{imports}\n{work}\ntime.sleep(3600)"
    game = subprocess.Popen(
        [sys.executable, "-c", script, f"{tmp_path / 'mine.py'}:Mine"], cwd=Path(__file__).parents[1]
    )
    try:
        until(started.exists)
        children = psutil.Process(game.pid).children(recursive=True)
    finally:
        game.kill()
        game.wait()
    assert children
    until(lambda: all(is_gone(child.pid) for child in children))


def test_a_slow_machine_does_less_in_a_round_and_a_quick_one_does_it_all():
    effort = 1.0
    for _ in range(5):
        effort = next_effort(effort, seconds=5 * ROUND_SECONDS * effort)
    assert effort == pytest.approx(1 / 5)
    assert next_effort(effort, seconds=0.01) == 1
