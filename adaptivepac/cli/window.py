"""The commands that open the window."""

import os
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.cli.options import (
    DEFAULT_CHALLENGE,
    ChallengeOption,
    CodeOption,
    OptionalBrain,
    OptionalChallenge,
    OptionalMaze,
    OptionalSeed,
    PlayerOption,
    RulesOption,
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
ProfileOption = Annotated[
    str | None,
    typer.Option(
        "--profile",
        metavar="NAME",
        help="Whose ghosts, rank and records to use. A new name adds a player.",
        show_default="the last one chosen",
    ),
]


def menu(profile: str | None = None) -> None:
    require_pygame_ce()
    from adaptivepac.ui.main import run_menu

    _check_profile(profile)
    run_menu(profile)


@app.command()
def play(
    brain: OptionalBrain = None,
    maze: OptionalMaze = None,
    seed: OptionalSeed = None,
    challenge: OptionalChallenge = None,
    code: CodeOption = None,
    rules: RulesOption = "published",
    profile: ProfileOption = None,
) -> None:
    """Go straight into Classic, or into an arcade run. The ghosts, maze and challenge are as last time."""
    require_pygame_ce()
    from adaptivepac.play.run.spec import RunSpec, fresh_seed
    from adaptivepac.sim.maze_file import load_maze
    from adaptivepac.sim.rules import rules_named
    from adaptivepac.ui.main import run_straight
    from adaptivepac.ui.scenes.menus import starting
    from adaptivepac.ui.scenes.menus.choices import chosen_maze, next_team

    given_maze, rules_name = None if maze is None else load_maze(maze), rules_named(rules)
    _check_brains(profile, brain)

    def begin(window: "App") -> None:
        request = RunSpec(
            brain or next_team(window).choice,
            rules_name,
            (given_maze or chosen_maze(window),) if given_maze or not rules_name.arcade else (),
            challenge or window.settings.challenge,
            fresh_seed() if seed is None else seed,
            code=code,
        )
        starting.begin(window, request)

    run_straight(begin, profile=profile, brains=[brain, code])


@app.command()
def demo(
    brain: OptionalBrain = None,
    maze: OptionalMaze = None,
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
    rules: RulesOption = "published",
    profile: ProfileOption = None,
) -> None:
    """Watch a scripted player against a brain."""
    require_pygame_ce()
    from adaptivepac.play.run.spec import RunSpec, fresh_seed
    from adaptivepac.sim.maze_file import load_maze
    from adaptivepac.sim.rules import rules_named
    from adaptivepac.ui.main import run_straight
    from adaptivepac.ui.scenes.games import launch
    from adaptivepac.ui.show import Show
    from adaptivepac.ui.teams import FIRST_TEAM

    if isnan(speed) or speed < _SLOWEST:
        raise BadInputError(f"--speed must be at least {_SLOWEST}, not {speed:g}.")
    _check_brains(profile, brain, versus)
    _check_player(player)
    _check_target(screenshot, ".png")
    _check_target(record, ".gif")
    seed = fresh_seed() if seed is None else seed
    request = RunSpec(
        FIRST_TEAM if brain is None else brain,
        rules_named(rules),
        () if maze is None else (load_maze(maze),),
        challenge,
        seed,
        code=code,
        player=player,
        repeatable=repeatable or record is not None,
    )
    show = Show(versus, speed, games, screenshot)
    run_straight(
        lambda window: launch.demo(window, request, show),
        bool(games or record),
        record,
        profile,
        brains=[request.brain, code, versus],
        players=[player],
    )


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from the replays folder.")],
    record: Record = None,
    profile: ProfileOption = None,
) -> None:
    """Watch a kept game again, with pause and single steps."""
    require_pygame_ce()
    from adaptivepac.storage.formats.replays import read_replay
    from adaptivepac.ui import display
    from adaptivepac.ui.main import run_straight
    from adaptivepac.ui.scenes.games.launch import watch

    kept = read_replay(file)
    _check_target(record, ".gif")
    _check_profile(profile)

    def begin(window: "App") -> None:
        watch(window, file, kept).stop_at_end = record is not None or display.is_unseen()

    run_straight(begin, record is not None, record, profile)


def _check_profile(name: str | None) -> None:
    from adaptivepac.storage import save_names

    if name is not None:
        save_names.checked(name, "profile")


def _check_brains(profile: str | None, *choices: str | None) -> None:
    """What can be refused without the compiled game is refused before the window opens."""
    from adaptivepac.storage.brain_choice import saved_file
    from adaptivepac.storage.formats.brain_file import read_brain_file
    from adaptivepac.storage.profile import Profile
    from adaptivepac.storage.profiles import Profiles
    from adaptivepac.support.plugins import load_class, names_code

    _check_profile(profile)
    profiles = Profiles()
    owner = (
        profiles.current() if profile is None else profiles.find(profile) or Profile(profiles.database, "")
    )
    for choice in choices:
        if choice is not None and (path := saved_file(choice, owner.library)):
            read_brain_file(path)
        elif choice is not None and names_code(choice):
            load_class(choice, "brain")


def _check_player(name: str) -> None:
    from adaptivepac.play.stand_in import names_recording
    from adaptivepac.players.registry import HELD_OUT, PLAYERS, is_player_name
    from adaptivepac.support.plugins import load_class, names_code

    if names_code(name):
        load_class(name, "player")
    elif names_recording(name):
        if not os.path.isfile(name):
            raise BadInputError(f"{name}: no such play table or replay.")
    elif not is_player_name(name):
        raise unknown_name("player", name, PLAYERS | HELD_OUT)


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
