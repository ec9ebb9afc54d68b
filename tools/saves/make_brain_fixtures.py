"""Saves one brain of each kind in tests/fixtures/brains/VERSION, for every later release to open.

    python -m tools.saves.make_brain_fixtures

Run it for a release that adds a brain or changes what one stores. Never remake a released version's folder.
"""

from pathlib import Path

from adaptivepac import __version__, load_maze
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.storage.atomic import previous_copy
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.brain_file import save_brain

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "tests" / "fixtures" / "brains" / __version__
KINDS = {name: name for name in BUILT_IN} | {"climber": f"{ROOT}/examples/climber/climber.py:Climber"}
GAMES, ROUNDS, EFFORT = 4, 6, 0.1


def main() -> None:
    maze = load_maze("pocket")
    for name, choice in KINDS.items():
        brain, memory = open_brain(choice)
        session = Session(
            Conditions(maze),
            brain,
            memory,
            player=load_player("rb", maze),
            learner=InlineLearner(effort=EFFORT),
        )
        while session.memory.games < GAMES or (brain.learns and session.memory.rounds < ROUNDS):
            session.play_game()
        path = FOLDER / f"{name}.json"
        save_brain(path, session.memory, name, measures=session.live_measures())
        previous_copy(path).unlink(missing_ok=True)
        print(f"{path.relative_to(ROOT)}: {session.memory.games} games, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
