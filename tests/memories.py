"""Helpers for tests that play, save and compare minds."""

from adaptivepac.learning.learner import InlineCoach
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze_file import load_maze

LEARNERS = ("rehearsal", "neural", "neural-2004", "imitation")


def played(brain, mind, games, maze="pocket", effort=0.02):
    maze = load_maze(maze)
    session = Session(
        maze, brain, mind, player=load_player("rb", maze), coach=InlineCoach(effort=effort), seed=3
    )
    for _ in range(games):
        session.play_game()
    return session.mind


def contents(mind):
    """All of a mind, in a form that compares bit for bit."""

    def raw(arrays):
        return {key: (array.dtype, array.shape, array.tobytes()) for key, array in arrays.items()}

    logs = [(log.maze, log.outcome, log.moves.shape, log.moves.tobytes()) for log in mind.logs]
    return vars(mind) | {"state": raw(mind.state), "portrait": raw(mind.portrait), "logs": logs}
