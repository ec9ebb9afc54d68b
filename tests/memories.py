"""Helpers for tests that play, save and compare memories."""

from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze_file import load_maze

LEARNERS = ("lookahead", "rehearsal", "neural", "neural-2004", "imitation")


def played(brain, memory, games, maze="pocket", effort=0.02):
    maze = load_maze(maze)
    session = Session(
        Conditions(maze),
        brain,
        memory,
        player=load_player("rb", maze),
        learner=InlineLearner(effort=effort),
        seed=3,
    )
    for _ in range(games):
        session.play_game()
    return session.memory


def contents(memory):
    """All of a memory, in a form that compares bit for bit."""

    def raw(arrays):
        return {key: (array.dtype, array.shape, array.tobytes()) for key, array in arrays.items()}

    logs = [(log.maze, log.outcome, log.moves.shape, log.moves.tobytes()) for log in memory.logs]
    return vars(memory) | {
        "state": raw(memory.state),
        "player_model": raw(memory.player_model),
        "skill": raw(memory.skill),
        "logs": logs,
    }
