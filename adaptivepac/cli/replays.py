"""The commands under `adaptivepac replays`."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.cli.options import JsonOption
from adaptivepac.cli.output import print_json, print_table, warn
from adaptivepac.cli.profiles import opened_profiles
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.sim.log import GameLog
    from adaptivepac.storage.profile import Profile

app = typer.Typer(help="The recorded games.")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="It is made if need be.")],
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose replays.", show_default="the last one chosen")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write the replays as play tables with their mazes: yours, and one for each scripted player."""
    from adaptivepac.storage.formats.play_table import split_to_fit, write_play_table

    with opened_profiles() as profiles:
        owner = profiles.existing(profile)
        games = _games_by_table(owner)
    if not games:
        raise BadInputError(f"{owner.name} has no replays yet. Play a game, or watch a demo.")
    tables = []
    for name, logs in games.items():
        for number, part in enumerate(split_to_fit(logs), start=1):
            path = _unused(folder, name if number == 1 else f"{name}-part-{number}")
            tables.append({"table": str(path), "games": len(part), "rows": write_play_table(path, part)})
    if as_json:
        print_json({"tables": tables})
    else:
        print_table(("Table", "Games", "Rows"), [list(table.values()) for table in tables])


def _games_by_table(profile: "Profile") -> dict[str, list["GameLog"]]:
    """Oldest first. A table is not named after the person, since it is made to be passed on."""
    games: dict[str, list[GameLog]] = defaultdict(list)
    for entry in reversed(profile.replays.entries()):
        try:
            replay = profile.replays.open(entry.name)
        except BadInputError as error:
            warn(f"Left out: {error}")
            continue
        scripted = re.sub(r"\W+", "-", replay.player or "").strip("-").lower()[:40]
        name = "player" if replay.player is None else f"demo-{scripted}"
        games[name] += [log for log in replay.logs if log.steps]
    return games


def _unused(folder: Path, name: str) -> Path:
    """Old replays are deleted, so an earlier export may be the only copy of its games."""
    path, number = folder / f"{name}.csv", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{name}-{number}.csv"
    return path
