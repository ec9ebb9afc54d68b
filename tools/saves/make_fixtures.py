"""Saves a brain of each kind and a used home in tests/fixtures, for every later release to open.

    python -m tools.saves.make_fixtures RELEASE

Run it for a release that adds a brain or changes what is stored. It never remakes a folder that exists.
Scripted players stand in for the two people of the home.
"""

import argparse
import os
from pathlib import Path

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.bookkeeper import Bookkeeper, record_of
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import rules_named
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.storage.formats.replays import MAX_STEPS, Replay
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


def _sit_down(profile: Profile, brain: str, rules: str, team_name: str) -> Bookkeeper:
    request = RunSpec(
        brain,
        mazes=(MAZE,),
        challenge=CHALLENGE,
        seed=1,
        player="novice",
        repeatable=True,
        rules=rules_named(rules),
    )
    books = Bookkeeper(profile, request, team_name, print)
    books.live.player_label = None  # so that its games are filed as a person's
    return books


def _play_out(books: Bookkeeper) -> Replay:
    live = books.live
    while True:
        live.run.rush(MAX_STEPS)
        live.end_game()
        books.note_game()
        books.save_ghosts()
        if live.run.over:
            return live.run.replay()
        live.next_game()


def _play_classic(profile: Profile) -> None:
    books = _sit_down(profile, "neural", "published", "Night shift")
    replay = _play_out(books)
    cleared, name = replay.outcome == "cleared", profile.replays.add(replay)
    profile.records.book_game(books.category(SPEED), MAZE, CHALLENGE, replay.score, cleared, name)
    profile.ratings.change(lambda ratings: ratings.add(books.live.rating(4, SPEED)))
    profile.library.snapshot_of(books.team.name, "After one game")


def _play_arcade(profile: Profile) -> None:
    """One whole run, and the start of another."""
    books = _sit_down(profile, "lookahead", "arcade", "Watchers")
    replay = _play_out(books)
    assert books.live.run
    record = record_of(replay, books.live.run.status, profile.replays.add(replay))
    profile.records.book_run(books.category(SPEED), record)
    books.live.next_game()
    books.live.run.rush(STEPS_BEFORE_SUSPENDING)
    books.suspend_run(SPEED)


def make_home(folder: Path) -> None:
    os.environ["ADAPTIVEPAC_HOME"] = str(folder)
    profiles = Profiles()
    first, second = profiles.current(), profiles.add("Zoë 猫")
    first.change_settings({"rules": "published", "speed": SPEED, "ask_rating": True, "reduced_motion": True})
    second.change_settings({"challenge": CHALLENGE, "seen_help": True, "hints_seen": ["prize"]})
    _play_classic(first)
    _play_arcade(second)
    profiles.choose(second)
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
