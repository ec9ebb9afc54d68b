"""A scripted player's games, stored as a profile's own, for tests and pictures of the pages."""

from collections.abc import Iterator
from datetime import datetime

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.dossier.habits import HabitKind
from adaptivepac.play.player_history import PlayerHistory
from adaptivepac.play.run.playback import verify_run
from adaptivepac.play.session import Session
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.sim.run_log import RunLog
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.profile import Profile
from tools.results.habit_players import HABITS, Moment, with_habit


def _creature_of_habit(now: Moment) -> int | None:
    moves = (HABITS[kind](now) for kind in (HabitKind.WAITS, HabitKind.TURN, HabitKind.LEFT_HAND))
    return next((move for move in moves if move is not None), None)


def play_as_the_person(profile: Profile, maze: Maze, games: int) -> Iterator[tuple[str | None, int, bool]]:
    """Gives each game's replay, its score, and whether the maze was cleared."""
    brain = load_brain("followers")
    session = Session(
        Conditions(maze),
        brain,
        new_memory(brain),
        player=with_habit(_creature_of_habit, maze),
        learner=InlineLearner(),
        guessing=True,
    )
    for _ in range(games):
        guesses = []
        while session.outcome == Outcome.PLAYING:
            session.step()
            session.poll()
            guesses += [session.last_guess] if session.last_guess else []
        points = verify_run(RunLog((session.log,))).score
        replay = Replay.of(
            session.log,
            played=datetime.now().astimezone(),
            brain=brain.name,
            player=None,
            challenge="balanced",
            score=points,
            guesses=[guesses],
        )
        profile.add_game(replay.played.isoformat(), session.log)
        PlayerHistory(profile).note_guesses(guesses)
        yield profile.replays.add(replay), points, session.outcome == Outcome.CLEARED
        session.new_game()
