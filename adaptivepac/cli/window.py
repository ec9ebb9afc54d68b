"""The commands that open the window."""

import os
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.cli.options import (
    DEFAULT_BRAIN,
    DEFAULT_CHALLENGE,
    DEFAULT_MAZE,
    BrainOption,
    ChallengeOption,
    CodeOption,
    MazeOption,
    OptionalBrain,
    OptionalChallenge,
    OptionalMaze,
    OptionalSeed,
    PlayerOption,
)
from adaptivepac.support.errors import BadInputError, unknown_name
from adaptivepac.ui.install import require_pygame_ce

if TYPE_CHECKING:
    from adaptivepac.ui.app import App

app = typer.Typer()

_SLOWEST = 0.05
Record = Annotated[
    Path | None,
    typer.Option("--record", metavar="F.gif", help="Write a GIF, and end after 30 seconds at most."),
]


def menu() -> None:
    require_pygame_ce()
    from adaptivepac.ui.main import run_menu

    run_menu()


@app.command()
def play(
    brain: OptionalBrain = None,
    maze: OptionalMaze = None,
    seed: OptionalSeed = None,
    challenge: OptionalChallenge = None,
    code: CodeOption = None,
) -> None:
    """Go straight into a game. What you leave out is as it was last time."""
    require_pygame_ce()
    from adaptivepac.play.request import Request, fresh_seed
    from adaptivepac.sim.maze_file import load_maze
    from adaptivepac.ui.main import run_straight
    from adaptivepac.ui.scenes import launch
    from adaptivepac.ui.scenes.choices import chosen_maze

    given_maze = None if maze is None else load_maze(maze)
    _check_brains(brain)

    def begin(window: "App") -> None:
        latest = window.library.latest()
        request = Request(
            given_maze or chosen_maze(window),
            brain or (latest.name if latest else DEFAULT_BRAIN),
            challenge or window.settings.challenge,
            fresh_seed() if seed is None else seed,
            code,
        )
        launch.play(window, request)

    run_straight(begin)


@app.command()
def demo(
    brain: BrainOption = DEFAULT_BRAIN,
    maze: MazeOption = DEFAULT_MAZE,
    seed: OptionalSeed = None,
    challenge: ChallengeOption = DEFAULT_CHALLENGE,
    code: CodeOption = None,
    player: PlayerOption = "casual",
    versus: Annotated[
        str | None, typer.Option("--versus", metavar="BRAIN", help="A second brain, shown side by side.")
    ] = None,
    games: Annotated[
        int | None, typer.Option("--games", metavar="N", min=1, help="End after so many games.")
    ] = None,
    speed: Annotated[
        float, typer.Option("--speed", metavar="X", help="1 is a person's pace. Above 100, nothing is drawn.")
    ] = 1,
    repeatable: Annotated[
        bool,
        typer.Option(
            "--repeatable", help="Stop the game for each round of learning, so that a seed repeats."
        ),
    ] = False,
    screenshot: Annotated[
        Path | None,
        typer.Option("--screenshot", metavar="F.png", help="Keep a frame from the middle of the last game."),
    ] = None,
    record: Record = None,
) -> None:
    """Watch a scripted player against a brain."""
    require_pygame_ce()
    from adaptivepac.play.request import Request, Show, fresh_seed
    from adaptivepac.sim.maze_file import load_maze
    from adaptivepac.ui.main import run_straight
    from adaptivepac.ui.scenes import launch

    if isnan(speed) or speed < _SLOWEST:
        raise BadInputError(f"--speed must be at least {_SLOWEST}, not {speed:g}.")
    _check_brains(brain, versus)
    _check_player(player)
    _check_target(screenshot, ".png")
    _check_target(record, ".gif")
    seed = fresh_seed() if seed is None else seed
    request = Request(load_maze(maze), brain, challenge, seed, code, player, repeatable or record is not None)
    show = Show(versus, speed, games, screenshot)
    run_straight(lambda window: launch.demo(window, request, show), bool(games or record), record)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from the replays folder.")],
    record: Record = None,
) -> None:
    """Watch a kept game again, with pause and single steps."""
    require_pygame_ce()
    from adaptivepac.storage.replays import read_replay
    from adaptivepac.ui import display
    from adaptivepac.ui.main import run_straight
    from adaptivepac.ui.scenes.replay import watch

    kept = read_replay(file)
    _check_target(record, ".gif")

    def begin(window: "App") -> None:
        watch(window, file, kept).stop_at_end = record is not None or display.is_unseen()

    run_straight(begin, record is not None, record)


def _check_brains(*choices: str | None) -> None:
    """What can be refused without the compiled game is refused before the window opens."""
    from adaptivepac.storage.brain_choice import saved_file
    from adaptivepac.storage.brain_file import read_brain_file
    from adaptivepac.support.plugins import load_class, names_code

    for choice in choices:
        if choice is not None and (path := saved_file(choice)):
            read_brain_file(path)
        elif choice is not None and names_code(choice):
            load_class(choice, "brain")


def _check_player(name: str) -> None:
    from adaptivepac.players.registry import PLAYERS
    from adaptivepac.support.plugins import load_class, names_code

    if names_code(name):
        load_class(name, "player")
    elif name.lower() not in PLAYERS:
        raise unknown_name("player", name, PLAYERS)


def _check_target(path: Path | None, suffix: str) -> None:
    if path is None:
        return
    if path.suffix.lower() != suffix:
        raise BadInputError(f"Cannot write to {path}: its name must end in {suffix}.")
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))
    if os.path.isdir(path):
        raise BadInputError(f"Cannot write to {path}: it is a folder.")
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BadInputError(f"Cannot write to {path}: {folder} is not a folder that you can write in.")
