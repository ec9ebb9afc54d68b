"""A name with arguments, written as a call: `imitation(population=16)`."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from adaptivepac.support.errors import BadInputError

# The brackets follow a name directly, which tells them from those in "autosave (2)" or "old (1)/a.py:A".
_CALL = re.compile(r"((?:.*?\.py:)?[\w.-]+)(\(.*\))", re.IGNORECASE | re.DOTALL)
_LONGEST = 10_000


def split_arguments(text: str) -> tuple[str, dict[str, Any]]:
    """The name, and its arguments. They are literals, so reading them runs no code."""
    found = _CALL.fullmatch(text)
    if not found:
        return text, {}
    name, brackets = found.groups()
    if len(brackets) > _LONGEST:
        raise BadInputError(f"The arguments of {name} may be at most {_LONGEST:,} characters long.")
    try:
        call = ast.parse(f"call{brackets}", mode="eval").body
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and not call.args:
            return name, {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise BadInputError(
        f'{text}: give arguments by name and as plain values, as in {name}(depth=3, way="up").'
    )


def with_arguments(name: str, arguments: Mapping[str, Any]) -> str:
    """What `split_arguments` reads back."""
    listed = ", ".join(f"{key}={value!r}" for key, value in sorted(arguments.items()))
    return f"{name}({listed})" if listed else name
