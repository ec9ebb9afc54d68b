"""A scripted player's games, stored as a profile's own, for tests and pictures of the pages."""

from collections.abc import Iterator
from datetime import datetime

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.scoring import score
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.replays import Replay


def play_as_the_person(
    profile: Profile, maze: Maze, games: int, player: str = "casual"
) -> Iterator[tuple[str | None, int, bool]]:
    """Gives each game's replay, its score, and whether the maze was cleared."""
    brain = load_brain("near-optimal")
    session = Session(
        Conditions(maze),
        brain,
        new_memory(brain),
        player=load_player(player, maze),
        learner=InlineLearner(),
        guessing=True,
    )
    for _ in range(games):
        guesses = []
        while session.outcome == Outcome.PLAYING:
            session.step()
            session.poll()
            guesses += [session.last_guess] if session.last_guess else []
        points = score(session.frame)
        replay = Replay.of(
            session.log,
            played=datetime.now().astimezone(),
            brain=brain.name,
            player=None,
            challenge="balanced",
            score=points,
            guesses=[guesses],
        )
        yield profile.replays.add(replay), points, session.outcome == Outcome.CLEARED
        session.new_game()
