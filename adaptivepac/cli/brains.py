"""`adaptivepac brains`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.cli.options import CodeOption, JsonOption
from adaptivepac.cli.output import finish, hushed, print_json, print_line, print_table, warn
from adaptivepac.cli.profiles import file_for, opened_profiles
from adaptivepac.support.arguments import split_arguments
from adaptivepac.support.errors import BadInputError, PluginError

if TYPE_CHECKING:
    from adaptivepac.storage.formats.brain_file import BrainFile
    from adaptivepac.storage.library import Entry, Library

app = typer.Typer(help="List, show, rename, export, import, delete or check brains.")

AnyBrain = Annotated[str, typer.Argument(metavar="BRAIN", help="A name, a brain file, or file.py:Class.")]
SavedBrain = Annotated[str, typer.Argument(metavar="BRAIN", help="The name of a brain that you saved.")]
Whose = Annotated[
    str | None,
    typer.Option(
        "--profile", metavar="NAME", help="Whose saved brains.", show_default="the profile last used"
    ),
]


@app.command("list")
def list_brains(profile: Whose = None, as_json: JsonOption = False) -> None:
    """List the installed brains and the saved ones."""
    from adaptivepac.brains.registry import brain_names

    with hushed():
        installed, entries = [_installed_facts(name) for name in brain_names()], _library(profile).entries()
    if as_json:
        saved = [vars(entry) | {"path": str(entry.path), "saved": _timestamp(entry)} for entry in entries]
        print_json({"brains": installed, "saved": saved})
        return
    rows = [
        (one["name"], "yes" if one["learns"] else "no", one["problem"] or one["about"]) for one in installed
    ]
    print_table(("name", "learns", "about"), rows, "Brains")
    print_line("")
    print_table(
        ("name", "brain", "maze", "games", "interest", "saved"), map(_saved_row, entries), "Saved brains"
    )
    for entry in entries:
        if entry.problem:
            warn(f"{entry.path}: {entry.problem}")


@app.command()
def show(brain: AnyBrain, profile: Whose = None, as_json: JsonOption = False) -> None:
    """Say what a brain is and where it came from."""
    with hushed():
        file, path = _as_file(brain, _library(profile))
    facts = {
        **file.model_dump(include={"name", "brain", "rules", "snapshot", "games", "steps", "rounds"}),
        **file.origin.model_dump(),
        "arrays": {key: array.shape for key, array in file.state.items()},
        "path": path and str(path),
    }
    if as_json:
        print_json(facts)
        return
    measures = {name.replace("_", " "): f"{value:.3f}" for name, value in file.origin.measures.items()}
    arrays = ", ".join(f"{key} {array.shape}" for key, array in file.state.items())
    rows = {key: facts[key] for key in ("name", "brain", "maze", "games", "steps", "rounds")}
    rows |= measures | {"arrays": arrays, "file": path or ""}
    print_table(("", ""), [row for row in rows.items() if row[1] != ""])


@app.command()
def rename(
    brain: SavedBrain,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    profile: Whose = None,
    as_json: JsonOption = False,
) -> None:
    """Give a saved brain another name."""
    name = _library(profile).rename(brain, name)
    finish(as_json, f"Renamed to {name!r}.", name=name)


@app.command()
def export(
    brain: AnyBrain,
    target: Annotated[str, typer.Argument(metavar="FILE", help="The file to write, or a folder for it.")],
    with_player: Annotated[
        bool, typer.Option("--with-player", help="Include the model of the player, and their latest games.")
    ] = False,
    profile: Whose = None,
    as_json: JsonOption = False,
) -> None:
    """Write a brain to a file that others can import."""
    from adaptivepac.storage.revival import for_a_friend

    with hushed():
        library = _library(profile)
        stored, path = _as_file(brain, library)
        if path and path == library.find(brain):
            stored = library.exported(brain, with_player)
        elif path and not with_player:
            stored = for_a_friend(stored, path)
    stored.write(file := file_for(target, stored.name))
    finish(as_json, f"Exported {stored.name!r} to {file}.", name=stored.name, path=str(file))


@app.command("import")
def import_brain(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A brain file.")],
    name: Annotated[str | None, typer.Option(help="The name to keep it under.")] = None,
    profile: Whose = None,
    as_json: JsonOption = False,
) -> None:
    """Add a brain file to your saved brains. It never replaces one."""
    library = _library(profile)
    with hushed():
        name = library.import_file(file, name)
    finish(as_json, f"Imported as {name!r}.", name=name, path=str(library.find(name)))


@app.command()
def delete(
    brain: SavedBrain,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    profile: Whose = None,
    as_json: JsonOption = False,
) -> None:
    """Delete a saved brain, after asking."""
    library = _library(profile)
    library.own_key(brain)
    if deleted := yes or _confirmed(f"Delete {brain!r} for good?"):
        library.delete(brain)
    finish(as_json, f"Deleted {brain!r}." if deleted else "Nothing was deleted.", name=brain, deleted=deleted)


@app.command()
def check(
    brain: AnyBrain, code: CodeOption = None, profile: Whose = None, as_json: JsonOption = False
) -> None:
    """Check that a brain keeps the contract: fair, repeatable, and able to be saved."""
    from adaptivepac.storage.brain_choice import open_brain
    from adaptivepac.testing import check_brain

    with hushed():
        opened, memory = open_brain(brain, code=code, library=_library(profile))
        passed = check_brain(opened, memory.state)

    if not as_json:
        for promise in passed:
            print_line(f"ok  {promise}")
    finish(as_json, f"{opened.culprit} keeps the contract.", brain=opened.name, passed=passed)


def _library(profile: str | None) -> "Library":
    with opened_profiles() as profiles:
        return profiles.existing(profile).library


def _as_file(choice: str, library: "Library") -> tuple["BrainFile", Path | None]:
    """A save as it stands, or a brain before its first game; and the save's path."""
    from adaptivepac.storage.brain_choice import open_brain, saved_file
    from adaptivepac.storage.formats.brain_file import BrainFile
    from adaptivepac.storage.revival import read_verified

    path = saved_file(choice, library)
    if path is None:
        file = BrainFile.of(open_brain(choice, library=library)[1])
        return file.model_copy(update={"name": split_arguments(file.brain)[0].rpartition(":")[2]}), None
    file = read_verified(path)
    name = entry.name if (entry := library.entry(choice)) else file.name or path.stem
    return file.model_copy(update={"name": name}), path


def _installed_facts(name: str) -> dict[str, Any]:
    from adaptivepac.brains.registry import load_brain

    try:
        brain = load_brain(name)
    except PluginError as error:
        return {"name": name, "about": "", "learns": False, "problem": str(error)}
    about = (type(brain).__doc__ or "").strip().partition("\n")[0]
    return {"name": name, "about": about, "learns": brain.learns, "problem": ""}


def _timestamp(entry: "Entry") -> str:
    return entry.saved.astimezone().isoformat(timespec="seconds")


def _saved_row(entry: "Entry") -> tuple[object, ...]:
    when = "shipped" if entry.shipped else f"{entry.saved:%Y-%m-%d %H:%M}"
    if entry.problem:
        return entry.name, f"({entry.fault})", "", "", "", when
    interest = f"{entry.measures['interest']:.2f}" if "interest" in entry.measures else ""
    return entry.name, entry.brain, entry.maze, entry.games, interest, when


def _confirmed(question: str) -> bool:
    """Asks on standard error, which leaves standard output to `--json`."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        raise BadInputError("No answer came, so nothing was deleted. Pass --yes to skip the question.")
    return answer.strip().lower() in ("y", "yes")
