"""The commands under `adaptivepac replays`."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.cli.options import JsonOption
from adaptivepac.cli.output import print_json, print_table, warn
from adaptivepac.cli.profiles import opened_profiles
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.sim.log import GameLog
    from adaptivepac.storage.formats.replays import Replay

app = typer.Typer(help="The recorded games.")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="It is made if need be.")],
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose replays.", show_default="the last one chosen")
    ] = None,
    recorded: Annotated[
        Path | None,
        typer.Option("--from", metavar="FOLDER", help="Take the replays here, as kept by --record."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write the replays as play tables with their mazes: yours, and one for each scripted player."""
    from adaptivepac.storage.formats.play_table import split_to_fit, write_play_table
    from adaptivepac.storage.formats.replays import read_replay

    if recorded is None:
        with opened_profiles() as profiles:
            owner = profiles.existing(profile)
            games = _games_by_table(owner.replays.open, [one.name for one in owner.replays.entries()][::-1])
        if not games:
            raise BadInputError(f"{owner.name} has no replays yet. Play a game, or watch a demo.")
    elif profile is not None:
        raise BadInputError("--from and --profile both say whose replays to take; give one of them.")
    elif not (games := _games_by_table(read_replay, sorted(recorded.glob("*.json")))):
        raise BadInputError(f"{recorded} is not a folder with replays in it.")
    tables = []
    for name, origins in games.items():
        for number, part in enumerate(split_to_fit(list(origins)), start=1):
            path = _unused(folder, name if number == 1 else f"{name}-part-{number}")
            rows = write_play_table(path, part, [origins[log] for log in part])
            tables.append({"table": str(path), "games": len(part), "rows": rows})
    if as_json:
        print_json({"tables": tables})
    else:
        print_table(("Table", "Games", "Rows"), [list(table.values()) for table in tables])


def _games_by_table(
    read: "Callable[[Any], Replay]", sources: Iterable[object]
) -> "dict[str, dict[GameLog, dict[str, Any]]]":
    """Each game with its origin. A table is not named after the person, since it is made to be passed on."""
    games: dict[str, dict[GameLog, dict[str, Any]]] = defaultdict(dict)
    for source in sources:
        try:
            replay = read(source)
        except BadInputError as error:
            warn(f"Left out: {error}")
            continue
        scripted = re.sub(r"\W+", "-", replay.player or "").strip("-").lower()[:40]
        name = "player" if replay.player is None else f"demo-{scripted}"
        origin = {"brain": replay.brain, "seed": replay.seed}
        games[name] |= {log: origin for log in replay.logs if log.steps}
    return games


def _unused(folder: Path, name: str) -> Path:
    """Old replays are deleted, so an earlier export may be the only copy of its games."""
    path, number = folder / f"{name}.csv", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{name}-{number}.csv"
    return path
