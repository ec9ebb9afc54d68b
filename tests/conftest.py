"""Keeps every test away from the user's files, screen and speakers."""

import json
import os
import signal
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

# Set on import: numba and SDL read these while test modules are still being collected.
_session_home = tempfile.TemporaryDirectory(prefix="adaptivepac-tests-")
os.environ["ADAPTIVEPAC_HOME"] = _session_home.name
os.environ.setdefault("ADAPTIVEPAC_CACHE", str(ROOT / ".compiled_cache"))
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

# A background job ignores Ctrl-C, and under nohup a hang-up. So would every process that a test stops.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_unconfigure():
    _session_home.cleanup()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty ADAPTIVEPAC_HOME for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ADAPTIVEPAC_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data beside the checkout. Skips the test where it is absent."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("no ../shared folder")
    return folder


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The message, after checking that it is all that bad input produced."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: `cli("mazes", "list", "--json").json`."""
    from adaptivepac.__main__ import main

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return run
