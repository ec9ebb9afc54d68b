"""A learner in another process, so that the game never waits for learning."""

import queue
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress

from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import Job, RoundResult, run_round
from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.support.child import Child, Line, give_way
from adaptivepac.support.errors import AdaptivePacError, TimeLimitError

ROUND_SECONDS = 0.5 * BEAT / STEPS_PER_SECOND
_LEAST_EFFORT = 0.05
_MOST_FAILURES_IN_A_ROW = 5


def next_effort(effort: float, seconds: float) -> float:
    """Scaled so that a round takes half a beat at most. One slow round (a compilation) only halves it."""
    return min(max(effort * max(ROUND_SECONDS / max(seconds, 1e-6), 0.5), _LEAST_EFFORT), 1.0)


def _serve(line: Line) -> None:
    give_way(5)
    effort = 1.0
    while True:
        name, job = line.receive()
        if job is None:
            with suppress(AdaptivePacError):  # the first round will name the fault
                load_brain(name)
            continue
        began = time.perf_counter()
        try:
            line.send(run_round(load_brain(name), job, effort))
        except AdaptivePacError as error:
            error.add_note(traceback.format_exc())  # its cause does not travel
            line.send(error)
        effort = next_effort(effort, time.perf_counter() - began)


class WorkerLearner:
    """Starts its process when first needed, and again if it dies or freezes. It must be closed.

    `notify` hears of each restart, from within `collect`. A thread does all the waiting.
    """

    def __init__(self, notify: Callable[[str], object] = lambda _: None) -> None:
        self._notify = notify
        self._jobs: queue.SimpleQueue[tuple[int, str, Job | None] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[tuple[int, RoundResult | AdaptivePacError]] = queue.SimpleQueue()
        self._notices: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._epoch, self.busy, self._closed = 0, False, False
        self._child: Child | None = None
        self._child_lock = threading.Lock()
        self._courier = threading.Thread(target=self._carry, daemon=True)
        self._courier.start()

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.pid if child else None

    def start(self, brain: Brain) -> None:
        """Has the process load the brain now, so that the first round is not late. Never waits."""
        self._jobs.put((self._epoch, brain.name, None))

    def submit(self, brain: Brain, job: Job) -> None:
        self.busy = True
        self._jobs.put((self._epoch, brain.name, job))

    def collect(self) -> RoundResult | None:
        while not self._notices.empty():
            self._notify(self._notices.get())
        try:
            epoch, answer = self._answers.get_nowait()
        except queue.Empty:
            return None
        self.busy = False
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

    def _ask(self, name: str, job: Job) -> RoundResult | AdaptivePacError:
        for failures in range(_MOST_FAILURES_IN_A_ROW):
            try:
                child = self._start()
                child.send((name, job))
                answer: RoundResult | AdaptivePacError = child.receive()
            except TimeLimitError as error:
                self._stop()
                return error
            except (EOFError, OSError) as error:
                self._stop()
                if not failures:
                    fault = "stopped answering" if isinstance(error, TimeoutError) else "was cut off"
                    self._notices.put(f"The ghosts' learning {fault}, and has been started again.")
            else:
                return answer
        return AdaptivePacError(f"The process in which the brain {name} learns keeps dying or freezing.")

    def _start(self) -> Child:
        with self._child_lock:
            if self._closed:
                raise EOFError
            self._child = self._child or Child(_serve)
            return self._child

    def _stop(self) -> None:
        with self._child_lock:
            if self._child:
                self._child.kill()
                self._child = None
