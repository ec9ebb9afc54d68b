"""Loading somebody's file, and blaming the right line of it."""

import sys

import numpy as np
import pytest
from helpers import REFERENCE, team

from adaptivepac import Brain
from adaptivepac.bench.pool import workers
from adaptivepac.brains.kit import NTH, Policy
from adaptivepac.players.external import external_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import ARCADE_1
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import PluginError
from adaptivepac.support.plugins import absolute, load_class, source_digest


@pytest.fixture(autouse=True)
def search_path_restored(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def plugin(folder, helper, body="return aid.pick()"):
    folder.mkdir()
    (folder / "aid.py").write_text(f"import json\ndef pick():\n    {helper}\n")
    (folder / "mine.py").write_text(f"import aid\nclass Mine:\n    def ask(self):\n        {body}\n")
    return f"{folder / 'mine.py'}:Mine"


def test_each_plugin_imports_the_files_beside_it_though_they_share_a_name(tmp_path):
    names = [plugin(tmp_path / folder, f"return {folder!r}") for folder in "ab"]
    players = [load_class(name, "player")() for name in names]
    assert [player.ask() for player in players] == ["a", "b"]
    assert source_digest(names[0]) == source_digest(players[0]) != source_digest(names[1])


def test_a_plugins_instance_and_a_local_class_both_travel_to_other_processes(tmp_path):
    class Local:
        def ask(self):
            return "local"

    instances = [load_class(plugin(tmp_path / "a", "return 'file'"), "player")(), Local()]
    with workers(2) as spread:
        assert sorted(spread(lambda one: one.ask(), instances)) == ["file", "local"]


@pytest.mark.parametrize("fault", ["1 / 0", "json.loads('')"])
def test_the_innermost_line_of_the_plugins_own_is_blamed(fault, tmp_path):
    mine = load_class(plugin(tmp_path / "adaptivepac_mine", fault), "player")()
    with pytest.raises(PluginError, match=r"\(aid.py, line 3\)$"), blaming("Mine"):
        mine.ask()


def test_the_traceback_is_there_for_the_asking(cli, tmp_path):
    (tmp_path / "bad.py").write_text("def deep():\n    1 / 0\ndeep()\n")
    command = "brains", "check", f"{tmp_path / 'bad.py'}:Bad"
    assert "(bad.py, line 2)" in cli(*command).refusal
    assert "line 2, in deep" in cli(*command, "--traceback").err


def test_a_colon_in_an_argument_is_not_taken_for_the_classs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert absolute("a.py:A(url='b:c')") == f"{tmp_path / 'a.py'}:A(url='b:c')"


def test_a_player_plays_the_same_as_a_file_with_arguments_and_as_an_instance(tmp_path):
    (tmp_path / "turner.py").write_text(
        "class Turner:\n"
        "    def __init__(self, every=1): self.every, self.seen = every, []\n"
        "    def move(self, view):\n"
        "        self.seen.append(view.step)\n"
        "        return view.legal[len(self.seen) // self.every % len(view.legal)]\n"
    )
    name = f"{tmp_path / 'turner.py'}:Turner"
    turner = load_class(name, "player")
    by_name, instance, plain = (
        Arena(REFERENCE, external_player(choice, REFERENCE)).play(team("followers"), 5, 0).tobytes()
        for choice in (f"{name}(every=7)", turner(7), turner)
    )
    assert by_name == instance != plain


def test_a_compiled_player_plays_as_its_plain_twin_does():
    class Plain:
        def move(self, view):
            return view.legal[1]

    class Compiled:
        traits = (1,)

        @Policy
        def policy(tables, position, context, traits, who):  # noqa: N805
            return NTH[tables.exits[position.player], int(traits[0])]

    plain, compiled = (Arena(REFERENCE, external_player(one, REFERENCE)) for one in (Plain, Compiled))
    assert compiled.player.address
    assert plain.play(team("random"), 3, 0).tobytes() == compiled.play(team("random"), 3, 0).tobytes()


def test_plain_players_and_brains_see_the_arcade_rules():
    views, sensed = [], []

    class Seeker:
        def move(self, view):
            views.append(view)
            targets = view.power_pellets or [view.player]
            return min(view.legal, key=lambda way: min(view.distance(view.after(way), at) for at in targets))

    class Watcher(Brain):
        def move(self, senses, weights):
            sensed.append((senses.modes[senses.ghost], senses.power_pellets, senses.prize, senses.fright))
            return max(senses.legal, key=lambda way: senses.distance(senses.after(way), senses.player))

    ghosts = Watcher().team(np.zeros((4, 1)), REFERENCE)
    log = Arena(REFERENCE, external_player(Seeker, REFERENCE), ARCADE_1).record(ghosts, 0)
    for view, frame in zip(views, frames(log), strict=False):
        assert (view.fright, view.power_pellets) == (frame.fright, frame.power_pellets)
        assert view.modes == tuple(mode.name.lower() for mode in frame.modes)
    assert any("fleeing" in view.modes for view in views)
    assert sensed[0] == ("hunting", views[0].power_pellets, None, 0)
