"""Saves a brain of each kind and a used home in tests/fixtures, for every later release to open.

    python -m tools.saves.make_fixtures RELEASE

Run it for a release that adds a brain or changes what is stored. It never remakes a folder that exists.
Scripted players stand in for the two people of the home.
"""

import argparse
import os
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.play.run import Run
from adaptivepac.play.scoring import score
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE, NO_LIMIT, PUBLISHED, Outcome, Rules
from adaptivepac.sim.run_log import RunLog
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.brain_file import save_brain
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.ratings import Rating
from adaptivepac.storage.records import Category, RunRecord
from adaptivepac.storage.replays import Replay

ROOT = Path(__file__).resolve().parents[2]
KINDS = {name: name for name in BUILT_IN} | {"climber": f"{ROOT}/examples/climber/climber.py:Climber"}
GAMES, ROUNDS, EFFORT = 4, 6, 0.1
MAZE, CHALLENGE, SPEED = load_maze("pocket"), "gentle", 120
STEPS_BEFORE_SUSPENDING = 40


def _session(brain: Brain, memory: TeamMemory, rules: Rules = PUBLISHED, player: str = "rb") -> Session:
    conditions, learner = Conditions(MAZE, rules), InlineLearner(effort=EFFORT)
    return Session(conditions, brain, memory, player=load_player(player, MAZE), learner=learner)


def make_brains(folder: Path) -> None:
    for name, choice in KINDS.items():
        session = _session(*open_brain(choice))
        while session.memory.games < GAMES or (session.brain.learns and session.memory.rounds < ROUNDS):
            session.play_game()
        save_brain(folder / f"{name}.json", session.memory, name, measures=session.meter.measures)


def _replay(session: Session, log: GameLog | RunLog, points: int) -> Replay:
    return Replay.of(
        log,
        played=datetime.now(UTC),
        brain=session.brain.name,
        player=None,
        challenge=CHALLENGE,
        score=points,
        roles=session.brain.ghost_roles,
        changes=[(2, 1)],
    )


def _play_classic(profile: Profile) -> None:
    team = profile.open_team("neural", name="Night shift")
    session = _session(team.brain, team.memory)
    log, points = session.play_game(), score(session.frame)
    replay, cleared = _replay(session, log, points), log.outcome == Outcome.CLEARED
    category = Category.of(log.rules, team.brain.name, SPEED)
    profile.records.book_game(category, MAZE, CHALLENGE, points, cleared, profile.replays.add(replay))
    profile.save_team(team, session.memory, MAZE)
    profile.library.snapshot_of(team.name, "After one game")
    measures = session.game_measures()
    rating = Rating(
        played=replay.played,
        rating=4,
        maze=MAZE.name,
        maze_hash=MAZE.hash,
        brain=team.brain.name,
        difficulty=CHALLENGE,
        speed=SPEED,
        outcome="cleared" if cleared else "caught",
        steps=log.steps,
        eaten=session.frame.eaten,
        game_coverage=measures.coverage,
        **{key: getattr(measures, key) for key in ("games", "interest", "challenge", "variety", "coverage")},
        forecast=None,
        rules=log.rules.id,
        rules_version=log.rules.version,
    )
    profile.ratings.change(lambda ratings: ratings.add(rating))


def _play_arcade(profile: Profile) -> None:
    """One whole run, and the start of another."""
    team, rules = profile.open_team("lookahead", name="Watchers"), replace(ARCADE, step_limit=NO_LIMIT)
    for whole in (True, False):
        session = _session(team.brain, team.memory, rules, "novice")
        run = Run(session)
        while not run.over and (whole or run.standing.steps < STEPS_BEFORE_SUSPENDING):
            if session.outcome != Outcome.PLAYING:
                run.next_game()
            run.step()
        standing = run.standing
        replay = _replay(session, run.log, standing.score)
        profile.save_team(team, session.memory, session.maze)
        if whole:
            record = RunRecord(
                played=replay.played,
                score=standing.score,
                levels=standing.levels_cleared,
                rank=standing.rank,
                challenge=CHALLENGE,
                replay=profile.replays.add(replay),
            )
            profile.records.book_run(Category.of(rules, team.brain.name, SPEED), record)
            profile.set_rank(standing.rank)
        else:
            profile.suspend_run(replay, team, session.seed, SPEED)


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
