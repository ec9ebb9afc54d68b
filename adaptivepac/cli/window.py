"""The commands that open the window."""

import os
from dataclasses import replace
from datetime import date, datetime
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from adaptivepac.cli.options import (
    DEFAULT_CHALLENGE,
    ChallengeOption,
    CodeOption,
    ModelOption,
    OptionalBrain,
    OptionalChallenge,
    OptionalMaze,
    OptionalSeed,
    PlayerOption,
    RuleOption,
    RulesOption,
)
from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.install import require_pygame_ce

if TYPE_CHECKING:
    from adaptivepac.play.run.spec import RunSpec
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


class _PlayCommand(TyperCommand):
    """Typer has no option whose value may be left out, so a bare `--daily` gets today's date here."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        following = [*args[1:], "-"]
        bare = (
            word == "--daily" and after.startswith("-") for word, after in zip(args, following, strict=False)
        )
        dated = [
            f"--daily={date.today()}" if is_bare else word for word, is_bare in zip(args, bare, strict=True)
        ]
        return super().parse_args(ctx, dated)


@app.command(cls=_PlayCommand)
def play(
    brain: OptionalBrain = None,
    maze: OptionalMaze = None,
    seed: OptionalSeed = None,
    challenge: OptionalChallenge = None,
    code: CodeOption = None,
    rules: Annotated[
        str | None, typer.Option(metavar="published|arcade", help="The rule set.", show_default="published")
    ] = None,
    rule: RuleOption = None,
    daily: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"], metavar="[YYYY-MM-DD]", help="The daily run, of today or of a date."
        ),
    ] = None,
    model: ModelOption = None,
    profile: ProfileOption = None,
) -> None:
    """Go straight into Classic, or into an arcade run. The ghosts, maze and challenge are as last time."""
    require_pygame_ce()
    from adaptivepac.ui.main import run_straight
    from adaptivepac.ui.scenes.games import launch
    from adaptivepac.ui.scenes.menus.choices import chosen_maze, next_team

    spec = _spec(brain, maze, seed, rules or ("arcade" if daily else "published"), rule, code, model, profile)
    spec = replace(spec, daily=daily.date() if daily else None)

    def begin(window: "App") -> None:
        mazes = spec.mazes or ((chosen_maze(window),) if spec.is_classic else ())
        team = brain or next_team(window).choice
        launch.play(
            window, replace(spec, brain=team, mazes=mazes, challenge=challenge or window.settings.challenge)
        )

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
    rule: RuleOption = None,
    model: ModelOption = None,
    profile: ProfileOption = None,
) -> None:
    """Watch a scripted player against a brain."""
    require_pygame_ce()
    from adaptivepac.ui.main import run_straight
    from adaptivepac.ui.scenes.games import launch
    from adaptivepac.ui.scenes.games.demo import Show

    if isnan(speed) or speed < _SLOWEST:
        raise BadInputError(f"--speed must be at least {_SLOWEST}, not {speed:g}.")
    _check_brains(profile, versus)
    _check_player(player)
    _check_target(screenshot, ".png")
    _check_target(record, ".gif")
    spec = _spec(brain, maze, seed, rules, rule, code, model, profile)
    spec = replace(spec, challenge=challenge, player=player, repeatable=repeatable or record is not None)
    show = Show(versus, speed, games, screenshot)
    run_straight(
        lambda window: launch.demo(window, spec, show),
        bool(games or record),
        record,
        profile,
        brains=[spec.brain, code, versus],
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
        watch(window, file, kept, stop_at_end=record is not None or display.is_unseen())

    run_straight(begin, record is not None, record, profile)


def _spec(
    brain: str | None,
    maze: str | None,
    seed: int | None,
    rules: str,
    changes: list[str] | None,
    code: str | None,
    model: str | None,
    profile: str | None,
) -> "RunSpec":
    """What `play` and `demo` have in common, checked before the window opens."""
    from adaptivepac.play.run.spec import RunSpec, fresh_seed
    from adaptivepac.sim.maze_file import load_maze
    from adaptivepac.sim.rules import parse_changes, rules_named
    from adaptivepac.support.plugins import load_class, names_code
    from adaptivepac.ui.teams import FIRST_TEAM

    mazes = () if maze is None else (load_maze(maze),)
    changed = rules_named(rules).changed(parse_changes(changes or ()))
    _check_brains(profile, brain)
    if model and names_code(model):
        load_class(model, "model")
    seed = fresh_seed() if seed is None else seed
    return RunSpec(FIRST_TEAM if brain is None else brain, changed, mazes, seed=seed, code=code, model=model)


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
    from adaptivepac.players.registry import check_player_name
    from adaptivepac.support.plugins import load_class, names_code

    if names_code(name):
        load_class(name, "player")
    elif names_recording(name):
        if not os.path.isfile(name):
            raise BadInputError(f"{name}: no such play table or replay.")
    else:
        check_player_name(name)


def _check_target(path: Path | None, suffix: str) -> None:
    from adaptivepac.ui.capture.screenshot import is_replaceable

    if path is None:
        return
    if path.suffix.lower() != suffix:
        raise BadInputError(f"Cannot write to {path}: its name must end in {suffix}.")
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))
    if os.path.isdir(path):
        raise BadInputError(f"Cannot write to {path}: it is a folder.")
    if os.path.exists(path) and not is_replaceable(path):
        raise BadInputError(f"Cannot write to {path}: it exists, and AdaptivePac did not make it.")
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BadInputError(f"Cannot write to {path}: {folder} is not a folder that you can write in.")
