"""Saves a brain of each kind, a used home and an exported profile, for every later release to open.

    python -m tools.saves.make_fixtures RELEASE

Run it for a release that adds a brain or changes what is stored. It never remakes a folder that exists.
Scripted players stand in for the two people of the home.
"""

import argparse
import os
from contextlib import closing
from pathlib import Path

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.recorder import Recorder
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE, PUBLISHED, Rules
from adaptivepac.storage import transfer
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.storage.formats.replays import MAX_STEPS
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.profiles import Profiles

ROOT = Path(__file__).resolve().parents[2]
KINDS = {name: name for name in BUILT_IN} | {"climber": f"{ROOT}/examples/climber/climber.py:Climber"}
GAMES, ROUNDS, EFFORT = 4, 6, 0.1
MAZE, CHALLENGE, SPEED = load_maze("pocket"), "gentle", 120
STEPS_BEFORE_SUSPENDING = 40


def make_brains(folder: Path) -> None:
    for name, choice in KINDS.items():
        brain, memory = open_brain(choice)
        player, learner = load_player("rb", MAZE), InlineLearner(effort=EFFORT)
        session = Session(Conditions(MAZE), brain, memory, player=player, learner=learner)
        while session.memory.games < GAMES or (brain.learns and session.memory.rounds < ROUNDS):
            session.play_game()
        save_brain(folder / f"{name}.json", session.memory, name, measures=session.meter.measures)


def _sit_down(profile: Profile, brain: str, rules: Rules, team_name: str) -> Recorder:
    spec = RunSpec(brain, rules, (MAZE,), CHALLENGE, seed=1, player="novice", repeatable=True)
    return Recorder(profile, spec, team_name, print, speed=SPEED)


def play_out(recorder: Recorder) -> None:
    while True:
        recorder.live.run.rush(MAX_STEPS)
        recorder.end_game()
        if recorder.live.run.over:
            return
        recorder.next_game()


def make_home(folder: Path) -> None:
    os.environ["ADAPTIVEPAC_HOME"] = str(folder)
    profiles = Profiles()
    first, second = profiles.current(), profiles.add("Zoë 猫")
    first.change_settings({"rules": "published", "speed": SPEED, "ask_rating": True, "reduced_motion": True})
    second.change_settings({"challenge": CHALLENGE, "seen_help": True, "hints_seen": ["prize"]})
    with closing(_sit_down(first, "neural", PUBLISHED, "Night shift")) as recorder:
        play_out(recorder)
        recorder.rate(4)
    first.library.snapshot_of("Night shift", "After one game")
    with closing(_sit_down(second, "lookahead", ARCADE, "Watchers")) as recorder:
        play_out(recorder)
        recorder.next_game()
        recorder.live.run.rush(STEPS_BEFORE_SUSPENDING)
    profiles.choose(second)
    transfer.export(second, folder.parents[1] / "exports" / f"{folder.name}.json")
    for litter in [*folder.rglob("*.bak"), *folder.rglob(".lock")]:
        litter.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release")
    release = parser.parse_args().release
    for kind, make in (("brains", make_brains), ("player-files", make_home)):
        folder = ROOT / "tests" / "fixtures" / kind / release
        if not folder.exists():
            make(folder)
            print(f"Made {folder.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
