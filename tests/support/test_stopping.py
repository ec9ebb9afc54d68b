"""Real processes, stopped in every way. Their command stands in for any that has work to keep."""

import ctypes
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from adaptivepac.support.stopping import save_on_interrupt, stoppable

PROGRAM = """
import ctypes, os, signal, sys, time
from adaptivepac import __main__
from adaptivepac.support.blame import blaming
from adaptivepac.support.stopping import save_on_interrupt

def stubborn():
    while True:
        try:
            time.sleep(1)
        except BaseException:
            pass

def stuck():
    # Like compiled code, a second lock on a mutex never returns to Python.
    library, mutex = ctypes.CDLL(None), ctypes.create_string_buffer(64)
    library.pthread_mutex_lock(mutex), library.pthread_mutex_lock(mutex)

def save():
    {in_save}
    print("saved", file=sys.stderr)

def command(_):
    with save_on_interrupt(save), blaming("Mine"):
        print("begun")
        {work}
    return 0

# An interrupt counts as heard once it reaches a file of the package.
command.__code__ = command.__code__.replace(co_filename=__main__.__file__)
__main__._run = command
sys.exit(__main__.main())
"""
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs POSIX signals and glibc")


def run(work, stop=None, in_save="pass"):
    program = [sys.executable, "-c", PROGRAM.format(work=work, in_save=in_save)]
    with subprocess.Popen(program, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "begun\n"
        if stop:
            process.send_signal(getattr(signal, stop))
        return process.stdout.read(), process.stderr.read(), process.wait()


@posix
@pytest.mark.parametrize(
    ("work", "stop", "status"),
    [
        ("time.sleep(3600)", "SIGINT", 130),
        ("time.sleep(3600)", "SIGTERM", 143),
        ("time.sleep(3600)", "SIGHUP", 129),
    ],
)
def test_a_signal_keeps_the_work_and_gives_its_status(work, stop, status):
    assert run(work, stop) == ("", "saved\n", status)


@posix
@pytest.mark.parametrize("trap", ["stubborn", "stuck"])
def test_code_that_does_not_listen_is_left_behind(trap):
    later = "__import__('threading').Timer(0.1, os.kill, [os.getpid(), signal.SIGTERM]).start()"
    assert run(f"{later}; {trap}()") == ("", "saved\n", 143)


def test_a_second_signal_does_not_cut_the_saving_short():
    again = "signal.raise_signal(signal.SIGINT); time.sleep(0.05)"
    assert run("signal.raise_signal(signal.SIGTERM); time.sleep(9)", in_save=again) == ("", "saved\n", 143)


def test_a_plugin_that_calls_exit_is_blamed():
    _, errors, status = run("sys.exit(0)")
    assert status == 2 and errors.startswith("saved\nadaptivepac: Mine raised SystemExit: 0")


def test_closing_a_windows_console_waits_until_the_work_is_saved(monkeypatch):
    """Windows is played by a mock, which calls the handler on a thread of its own as the system does."""
    handlers, events = [], []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.append(handler))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    system = threading.Thread(target=lambda: events.append(("handled", handlers[0](2))))
    with pytest.raises(KeyboardInterrupt), stoppable(), save_on_interrupt(lambda: events.append("saved")):
        assert not handlers[0](0)  # Ctrl-C is left to Python
        system.start()
        for _ in range(1000):
            time.sleep(0.01)
    system.join()
    assert events == ["saved", ("handled", 1)]


def test_a_call_that_no_exception_ends_is_named_and_the_work_kept():
    late = "Mine gave no answer in 0.06 s (<string>, line 10); --time-limit allows more."
    errors = f"saved\nadaptivepac: {late}\n"
    assert run("os.environ['ADAPTIVEPAC_TIME_LIMIT'] = '0.01'; stubborn()") == ("", errors, 2)


def test_native_chatter_stays_off_standard_output_and_a_finished_command_saves_nothing():
    assert run("os.write(1, b'chatter'); print('result')") == ("result\n", "chatter", 0)


def test_a_closed_pipe_keeps_the_work_in_silence():
    work = "pass\n    with save_on_interrupt(save):\n        while True: print(1)"
    program = [sys.executable, "-c", PROGRAM.format(work=work, in_save="")]
    with subprocess.Popen(program, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("saved\n", 1)
