"""Loads a class that the user named as `file.py:Class`, and blames it when it fails."""

import hashlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType

from adaptivepac.support.errors import AdaptivePacError, BadInputError, PluginError, unknown_name
from adaptivepac.support.reading import MEGABYTE, read_text


def names_code(name: str) -> bool:
    return name.lower().endswith(".py") or ".py:" in name.lower()


def _resolved(file: str) -> Path:
    """Unlike pathlib's own way, this does not raise for an unknown ~user or a loop of links."""
    return Path(os.path.realpath(os.path.expanduser(file)))


def absolute(name: str) -> str:
    """The same class, for a process that starts in another folder."""
    file, _, class_name = name.rpartition(":")
    return f"{_resolved(file)}:{class_name}" if file else name


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    try:
        yield
    except AdaptivePacError:
        raise
    except (Exception, SystemExit) as error:
        ours = str(Path(__file__).parents[1])
        stack = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        theirs = [(file, at) for file, at in stack if not file.startswith(ours) and "contextlib" not in file]
        where = f" ({Path(theirs[0][0]).name}, line {theirs[0][1]})" if theirs else ""
        cause = " ".join(str(error).split())
        raise PluginError(f"{culprit} raised {type(error).__name__}: {cause}{where}") from error


@cache
def _module(path: Path) -> ModuleType:
    source = read_text(path, "Python", 10 * MEGABYTE)
    module = ModuleType(f"adaptivepac_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    with blaming(f"Loading {path.name}"):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def load_class(name: str, kind: str) -> type:
    file, _, class_name = name.rpartition(":")
    if not file.lower().endswith(".py") or not class_name:
        raise BadInputError(f"Name the {kind}'s class too, as in {name.rstrip(':')}:MyClass.")
    path = _resolved(file)
    if not os.path.isfile(path):
        raise BadInputError(f"{file}: no such {kind} file.")
    module = _module(path)
    found = getattr(module, class_name, None)
    if isinstance(found, type):
        return found
    own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
    if not own:
        raise BadInputError(f"{file} defines no class.")
    raise unknown_name(f"class in {file}:", class_name, own)
