"""Results go to standard output; notices, progress and errors to standard error."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout, suppress

from adaptivepac.support.reading import is_text


def printable(text: str) -> str:
    """One line in which nothing from a user's file can steer the terminal."""
    return "".join(char if is_text(char) else ascii(char)[1:-1] for char in text)


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))


def print_line(text: str) -> None:
    print(printable(text))


def warn(text: str) -> None:
    """A notice that nobody can read any more is no reason to lose the work."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr)


def hushed() -> AbstractContextManager[object]:
    """Whatever somebody's brain or player prints goes to standard error, and spoils no result."""
    return redirect_stdout(sys.stderr)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Cells are shown as they are, never read as markup. Empty headings give a bare table."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        *(Column(Text(heading), overflow="fold") for heading in headings),
        box=None,
        pad_edge=False,
        show_header=any(headings),
    )
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    # Lines that go to a file or a pipe are never wrapped.
    console = Console(width=None if sys.stdout.isatty() else 1000)
    with console.capture() as capture:
        if title:
            console.print(Text(printable(title), style="bold underline"))
        console.print(table)
    for line in capture.get().splitlines():
        print(line.rstrip())


def finish(as_json: bool, sentence: str, **facts: object) -> None:
    if as_json:
        print_json(facts)
    else:
        print_line(sentence)
