"""A learner in a spawned process, so that the game never waits for learning."""

import multiprocessing
import os
import queue
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, Self

from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import Job, Progress, run_round
from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.support.errors import AdaptivePacError

ROUND_SECONDS = 0.5 * BEAT / STEPS_PER_SECOND
_LEAST_EFFORT = 0.05
_MOST_DEATHS_IN_A_ROW = 5


def next_effort(effort: float, seconds: float) -> float:
    """Scaled so that a round takes half a beat at most. One slow round (a compilation) only halves it."""
    return min(max(effort * max(ROUND_SECONDS / max(seconds, 1e-6), 0.5), _LEAST_EFFORT), 1.0)


def end_with_parent() -> None:
    """Also when the game is killed, and in the middle of a round."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the game's to handle
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=end_with_parent, daemon=True).start()
    effort = 1.0
    with suppress(EOFError, OSError):
        while True:
            name, job = pipe.recv()
            if job is None:
                with suppress(AdaptivePacError):  # the first round will name the fault
                    load_brain(name)
                continue
            began = time.perf_counter()
            try:
                pipe.send(run_round(load_brain(name), job, effort))
            except AdaptivePacError as error:
                pipe.send(error)
            effort = next_effort(effort, time.perf_counter() - began)


class WorkerLearner:
    """Starts its process when first needed, and again if it dies. Close it, or use `with`.

    A thread does the starting, sending and receiving, any of which can block.
    """

    def __init__(self) -> None:
        self.restarts = 0
        self._jobs: queue.SimpleQueue[tuple[int, str, Job | None] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[tuple[int, Progress | AdaptivePacError]] = queue.SimpleQueue()
        self._epoch, self._busy, self._closed = 0, False, False
        self._process: BaseProcess | None = None
        self._pipe: Any = None
        self._process_lock = threading.Lock()
        self._courier = threading.Thread(target=self._carry, daemon=True)
        self._courier.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    @property
    def busy(self) -> bool:
        return self._busy

    def start(self, brain: Brain) -> None:
        """Has the process load the brain now, so that the first round is not late. Never waits."""
        self._jobs.put((self._epoch, brain.name, None))

    def submit(self, brain: Brain, job: Job) -> None:
        self._busy = True
        self._jobs.put((self._epoch, brain.name, job))

    def collect(self) -> Progress | None:
        try:
            epoch, answer = self._answers.get_nowait()
        except queue.Empty:
            return None
        self._busy = False
        if epoch != self._epoch:
            return None
        if isinstance(answer, AdaptivePacError):
            raise answer
        return answer

    def forget(self) -> None:
        self._epoch += 1

    def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        self._stop()
        self._courier.join()

    def _carry(self) -> None:
        while (order := self._jobs.get()) is not None:
            epoch, name, job = order
            if job is not None:
                self._answers.put((epoch, self._ask(name, job)))
                continue
            with suppress(EOFError, OSError):
                self._start().send((name, None))

    def _ask(self, name: str, job: Job) -> Progress | AdaptivePacError:
        for _ in range(_MOST_DEATHS_IN_A_ROW):
            try:
                pipe = self._start()
                pipe.send((name, job))
                answer: Progress | AdaptivePacError = pipe.recv()
            except (EOFError, OSError):
                self._stop()
                self.restarts += not self._closed
            else:
                return answer
        return AdaptivePacError(f"The process in which the brain {name} learns keeps dying.")

    def _start(self) -> Any:
        with self._process_lock:
            if self._closed:
                raise EOFError
            if self._process is None:
                context = multiprocessing.get_context("spawn")
                self._pipe, theirs = context.Pipe()
                process = context.Process(
                    target=_serve, args=(theirs,), name="adaptivepac-coach", daemon=True
                )
                process.start()
                theirs.close()
                self._process = process
            return self._pipe

    def _stop(self) -> None:
        with self._process_lock:
            if self._process is not None:
                self._process.kill()
                self._process.join()
                self._process = None
