"""`adaptivepac profiles`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.cli.options import JsonOption
from adaptivepac.cli.output import finish, print_json, print_table, warn

if TYPE_CHECKING:
    from adaptivepac.storage.profile import Profile
    from adaptivepac.storage.profiles import Profiles

app = typer.Typer(help="List the players, or move one to another computer.")


@app.command("list")
def list_profiles(as_json: JsonOption = False) -> None:
    """List the profiles, with what each holds."""
    with opened_profiles() as profiles:
        profiles.database.check()
        facts = [_facts(profile) for profile in profiles.all()]
    if as_json:
        print_json({"profiles": facts})
        return
    rows = [
        (
            one["name"],
            "" if one["rank"] is None else round(one["rank"]),
            one["teams"],
            one["replays"],
            max(one["top_scores"], default=""),
            "" if one["suspended_score"] is None else one["suspended_score"],
        )
        for one in facts
    ]
    print_table(("name", "rank", "teams", "replays", "best run", "suspended run"), rows)


@app.command()
def export(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The profile's name.")],
    target: Annotated[str, typer.Argument(metavar="FILE", help="The file to write, or a folder for it.")],
    as_json: JsonOption = False,
) -> None:
    """Write a whole profile to one file: teams, rank, model, records, replays and the suspended run."""
    from adaptivepac.storage import transfer

    with opened_profiles() as profiles:
        profile = profiles.existing(name)
        transfer.export(profile, file := file_for(target, profile.name))
    finish(as_json, f"Exported {profile.name!r} to {file}.", name=profile.name, path=str(file))


@app.command("import")
def import_profile(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An exported profile.")],
    as_json: JsonOption = False,
) -> None:
    """Add a profile from a file. It never replaces one."""
    with opened_profiles() as profiles:
        profiles.database.check()
        profile = profiles.import_file(file)
    finish(as_json, f"Imported as {profile.name!r}.", **_facts(profile))


@contextmanager
def opened_profiles() -> Iterator["Profiles"]:
    """Afterwards it warns of what could not be used, unless that has stopped the command."""
    from adaptivepac.storage.profiles import Profiles

    yield (profiles := Profiles())
    for trouble in profiles.take_troubles():
        warn(trouble.message)


def file_for(target: str, name: str) -> Path:
    """In a folder, the file is called after what it holds."""
    from adaptivepac.storage.save_names import file_name, tidy

    is_folder = target.endswith(("/", os.sep)) or os.path.isdir(target)
    return Path(target, file_name(tidy(name))) if is_folder else Path(target)


def _facts(profile: "Profile") -> dict[str, Any]:
    scores = [record.score for top in profile.records.read().runs for record in top.records]
    suspended = profile.suspended_run()
    return {
        "name": profile.name,
        "rank": profile.rank,
        "teams": len(profile.rows.select("teams")),
        "replays": len(profile.rows.select("replays")),
        "top_scores": sorted(scores, reverse=True),
        "suspended_score": suspended.replay.score if suspended else None,
        "settings": str(profile.settings_path),
    }
