"""What holds for the arguments of every command."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

from adaptivepac.support.errors import BadInputError

_END_OF_OPTIONS = "--"
_COMPARED = ("--brain", "--player", "--maze")


def with_home_expanded(argument: str) -> str:
    """A shell leaves the `~` of `--out=~/x` alone, and on Windows every `~`."""
    option, equals, value = argument.partition("=") if argument.startswith("--") else ("", "", argument)
    return option + equals + os.path.expanduser(value)


def with_general_options_first(arguments: Sequence[str]) -> list[str]:
    """`--traceback` and `--time-limit` belong to the program, but may follow any command."""
    general: list[str] = []
    others: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        if argument == _END_OF_OPTIONS:
            others += [argument, *rest]
        elif argument == "--time-limit":
            general += [argument, next(rest, "")]
        elif argument == "--traceback" or argument.startswith("--time-limit="):
            general.append(argument)
        else:
            others.append(argument)
    return general + others


def refuse_repeats(command: Any, path: str = "") -> None:
    """Has a command, and all under it, refuse an option that is given twice; the parser keeps the last."""
    parse = command.parse_args

    def parse_once(context: Any, arguments: list[str]) -> Any:
        given = command.make_parser(context).parse_args(list(arguments))[2]
        for option, times in Counter(given).items():
            if times > 1 and not (option.multiple or option.is_flag):
                name = option.opts[0]
                compared = name in _COMPARED and path.startswith("bench")
                hint = " `adaptivepac bench compare` takes several." if compared else ""
                raise BadInputError(f"{name} was given {times} times, but takes one value.{hint}")
        return parse(context, arguments)

    command.parse_args = parse_once
    for name, subcommand in getattr(command, "commands", {}).items():
        refuse_repeats(subcommand, f"{path} {name}".strip())
