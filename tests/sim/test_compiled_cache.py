"""Compiled code is cached only where it can be written."""

import shutil
from types import SimpleNamespace

import pytest

from adaptivepac.sim import jit


@pytest.mark.parametrize(("free", "cached"), [(10**9, True), (0, False)])
def test_a_full_disk_means_compiling_without_a_cache(tmp_path, monkeypatch, free, cached):
    monkeypatch.setenv("ADAPTIVEPAC_CACHE", str(tmp_path))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    source = tmp_path / "source.py"
    namespace = {}
    exec(compile("def function(): pass", source, "exec"), namespace)
    with jit.options_for(namespace["function"]) as options:
        assert options["cache"] is cached
