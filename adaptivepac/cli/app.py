"""The `adaptivepac` command, with all its subcommands mounted."""

import os
from collections.abc import Sequence
from typing import Annotated

import typer

from adaptivepac import __version__
from adaptivepac.cli import bench, brains, mazes, profiles, replays, study, train, window
from adaptivepac.cli.arguments import refuse_repeats, with_general_options_first, with_home_expanded
from adaptivepac.cli.process import TRACEBACK_VARIABLE
from adaptivepac.support import time_limit
from adaptivepac.support.errors import BadInputError

app = typer.Typer(
    name="adaptivepac",
    help="A maze chase whose ghosts learn from you. With no command, opens the menu.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.add_typer(window.app)
app.add_typer(train.app)
app.add_typer(brains.app, name="brains")
app.add_typer(mazes.app, name="mazes")
app.add_typer(profiles.app, name="profiles")
app.add_typer(replays.app, name="replays")
app.add_typer(bench.app, name="bench")
app.add_typer(study.app, name="study")


@app.callback(invoke_without_command=True)
def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
    profile: window.ProfileOption = None,
    traceback: Annotated[
        bool, typer.Option("--traceback", help="With any command: show where an error came from.")
    ] = False,
    seconds: Annotated[
        str | None,
        typer.Option(
            "--time-limit",
            metavar="SECONDS",
            help=f"With any command: the time for a plug-in's move ({time_limit.MOVE_SECONDS:g} by default; "
            f"0 for no limit). Loading and learning get {time_limit.LONG_CALL_MOVES} times as long.",
        ),
    ] = None,
) -> None:
    if traceback:
        os.environ[TRACEBACK_VARIABLE] = "1"
    if seconds is not None:
        os.environ[time_limit.VARIABLE] = seconds or "nothing"
    time_limit.move_seconds()
    if version:
        print(f"adaptivepac {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        window.menu(profile)
    elif profile is not None:
        raise BadInputError("--profile goes after the command.")


def run(arguments: Sequence[str]) -> int:
    """Returns the exit status. A mistake in the arguments is raised as bad input like any other."""
    command = typer.main.get_command(app)
    refuse_repeats(command)
    prepared = with_general_options_first([with_home_expanded(argument) for argument in arguments])
    try:
        with command.make_context("adaptivepac", prepared) as context:
            command.invoke(context)
    except typer.Exit as finished:
        return finished.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        raise BadInputError(_explained(error)) from None
    return 0


def _explained(error: typer.TyperException) -> str:
    message, context = " ".join(error.format_message().split()), getattr(error, "ctx", None)
    if not message.endswith((".", "?")):
        message += "."
    commands = ", ".join(getattr(context and context.command, "commands", ()))
    if commands and message.startswith("No such option"):
        message = f"{message.partition(' (')[0].rstrip('.')} here. Options go after a command: {commands}."
    elif commands and "Did you mean" not in message:
        message += f" Choose from: {commands}."
    return f"{message} (See `{context.command_path if context else 'adaptivepac'} --help`.)"
