"""`adaptivepac mazes`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.cli.options import JsonOption
from adaptivepac.cli.output import print_json, print_line, print_table
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.sim.maze import Maze

app = typer.Typer(help="List the shipped mazes, check a maze file, or generate a maze.")


@app.command("list")
def list_mazes(as_json: JsonOption = False) -> None:
    """List the mazes that come with the game."""
    from adaptivepac.sim.maze_file import load_maze, shipped_mazes

    mazes = [_facts(load_maze(name)) for name in shipped_mazes()]
    if as_json:
        print_json({"mazes": mazes})
    else:
        _print_facts(mazes)


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A maze file, or a maze's name.")],
    as_json: JsonOption = False,
) -> None:
    """Say whether a maze can be played, and how it was read."""
    from adaptivepac.sim.maze_file import load_maze

    maze = load_maze(file)
    if as_json:
        print_json(_facts(maze))
        return
    _print_facts([_facts(maze)])
    for notice in maze.notices:
        print_line(f"Notice: {notice}")
    print_line("This maze can be played.")


@app.command()
def generate(
    seed: Annotated[int, typer.Option(metavar="N", help="A seed gives the same maze on every system.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file.", show_default="print the maze")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Draw a new maze. Wherever a maze is named, generated-N is the same one."""
    from adaptivepac.sim.maze_file import generated_maze, maze_text
    from adaptivepac.storage.atomic import write_atomically

    maze = generated_maze(seed)
    text = maze_text(maze)
    if out is not None:
        if out.is_file() and (out.stat().st_size != len(text) or out.read_bytes() != text.encode()):
            raise BadInputError(f"{out} holds something else already. Name a new file, or delete that one.")
        write_atomically(out, text)
    if as_json:
        print_json(_facts(maze) | {"rows": text.splitlines()})
    elif out is None:
        typer.echo(text, nl=False)
    else:
        _print_facts([_facts(maze)])
        print_line(f"Saved in {out}.")


def _facts(maze: "Maze") -> dict[str, Any]:
    open_cells = maze.reachable
    across = (open_cells[:, 0] & open_cells[:, -1]).sum() if maze.width > 1 else 0
    down = (open_cells[0] & open_cells[-1]).sum() if maze.height > 1 else 0
    return {
        "name": maze.name,
        "width": maze.width,
        "height": maze.height,
        "pellets": int(maze.pellets.sum()),
        "ghosts": len(maze.ghosts),
        "tunnels": int(across + down),
        "maze_hash": maze.hash,
        "notices": list(maze.notices),
    }


def _print_facts(mazes: list[dict[str, Any]]) -> None:
    keys = ("name", "width", "height", "pellets", "tunnels", "maze_hash")
    print_table([key.removeprefix("maze_") for key in keys], [[maze[key] for key in keys] for maze in mazes])
