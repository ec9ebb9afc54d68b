import socket
import subprocess
import sys

import pytest

from adaptivepac.bench import cluster

SCORE = ("bench", "score", "--brain", "followers", "--games", 300, "--json")
LEARN = ("bench", "learn", "--brain", "neural-2004", "--games", 2, "--runs", 2, "--eval-games", 50, "--json")


@pytest.fixture(scope="module")
def address():
    with cluster.local_cluster(1) as scheduler:
        yield scheduler


def test_a_scheduler_at_an_address_gives_the_same_results(cli, address):
    assert cli(*SCORE, "--cluster", address).json | {"seconds": 0} == cli(*SCORE).json | {"seconds": 0}
    assert cli(*LEARN, "--cluster", address).json == cli(*LEARN).json


def test_a_failing_player_on_a_worker_is_blamed_in_one_line(cli, address, tmp_path):
    (tmp_path / "bad.py").write_text("class Bad:\n    def move(self, view):\n        return 1 / 0\n")
    assert (
        "ZeroDivisionError" in cli(*SCORE, "--cluster", address, "--player", f"{tmp_path}/bad.py:Bad").refusal
    )


def test_workers_of_another_build_are_refused(cli, address, monkeypatch):
    monkeypatch.setattr(cluster, "fingerprint", lambda: "another")
    assert "same version" in cli(*SCORE, "--cluster", address).refusal


def test_a_cluster_without_a_worker_gets_a_notice_and_a_limit(cli, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "_LOOK_SECONDS", 0.05)
    monkeypatch.setattr(cluster, "_WORKER_SECONDS", 0.2)
    with cluster.local_cluster(0) as empty:
        assert "No worker joined" in cli(*SCORE, "--cluster", empty).err.splitlines()[-1]
    assert sum("the cluster has no worker" in message for message in caplog.messages) == 1


def test_a_scheduler_that_dies_gets_one_line():
    host = (
        "from adaptivepac.bench.cluster import local_cluster\nwith local_cluster(0) as at: input(at + '\\n')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", host], **pipes) as scheduler:
        command = [*map(str, SCORE), "--cluster", scheduler.stdout.readline().strip()]
        with subprocess.Popen([sys.executable, "-m", "adaptivepac", *command], **pipes) as user:
            assert "no worker" in user.stderr.readline()
            scheduler.kill()
            assert user.stderr.read() == "adaptivepac: Lost the connection to the Dask scheduler.\n"
            assert user.wait() == 1


def test_an_address_where_nobody_listens_is_refused(cli, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert (
            "No Dask scheduler"
            in cli(*SCORE, "--cluster", "tcp://{}:{}".format(*silent.getsockname())).refusal
        )
    assert "--cluster takes" in cli(*SCORE, "--cluster", "").refusal
