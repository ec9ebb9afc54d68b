"""Compiles the game's code ahead of play. Importing this needs no numba."""

from collections.abc import Callable, Sequence
from dataclasses import replace


def warm_up(
    progress: Callable[[float], None] = lambda _: None, brains: Sequence[str] = ("rehearsal",)
) -> None:
    """Plays a little with these brains, and reports the share done. Quick once the cache is filled.

    Compiling holds the interpreter, so a window should call this in another process.
    """
    from adaptivepac.brains.conditions import Conditions
    from adaptivepac.brains.registry import load_brain
    from adaptivepac.learning.learner import InlineLearner
    from adaptivepac.learning.memory import new_memory
    from adaptivepac.play.session import Session
    from adaptivepac.players.registry import PLAYERS, load_player
    from adaptivepac.sim.maze_file import load_maze
    from adaptivepac.sim.replay import frames

    maze, stages = load_maze("reference"), len(PLAYERS) + 2 * len(brains) + 1
    done = iter(range(1, stages + 1))
    followers = load_brain("followers")
    for name in PLAYERS:
        session = Session(Conditions(maze), followers, new_memory(followers), player=load_player(name, maze))
        session.step()
        list(frames(session.play_game()))
        progress(next(done) / stages)
    session.foresight()
    progress(next(done) / stages)
    for name in brains:
        brain = load_brain(name)
        memory = replace(session.memory, brain=name, state=new_memory(brain).state)
        learner = Session(
            Conditions(maze),
            brain,
            memory,
            player=load_player("cb", maze),
            learner=InlineLearner(effort=0.01),
        )
        progress(next(done) / stages)
        while brain.learns and not learner.memory.rounds:
            learner.play_game()
        progress(next(done) / stages)
