"""Loads a class that the user named as `file.py:Class`. The file may import the files beside it."""

import hashlib
import inspect
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from adaptivepac.support.arguments import split_arguments
from adaptivepac.support.blame import blaming as blaming
from adaptivepac.support.blame import watching as watching
from adaptivepac.support.errors import BadInputError, unknown_name
from adaptivepac.support.fingerprint import digest_of
from adaptivepac.support.reading import MEGABYTE, read_text

_loaded: dict[Path, ModuleType] = {}
_siblings: dict[Path, dict[str, ModuleType]] = {}
"""By folder, what its plug-ins have imported from it."""


def names_code(name: str) -> bool:
    return name.lower().endswith(".py") or ".py:" in name.lower()


def _resolved(file: str) -> Path:
    """Unlike pathlib's own way, this does not raise for a loop of links."""
    return Path(os.path.realpath(file))


def file_and_class(name: str) -> tuple[str, str]:
    """Arguments stay with the class. They may hold a colon, as may a path on Windows."""
    bare = split_arguments(name)[0]
    file, _, class_name = bare.rpartition(":")
    return file, class_name + name[len(bare) :]


def absolute(name: str) -> str:
    """The same class, for a process that starts in another folder."""
    if not names_code(name):
        return name
    file, class_name = file_and_class(name)
    return f"{_resolved(file)}:{class_name}" if file else name


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Always from the text: Python's byte code cache misses an edit made within the same second."""
        return self.source_to_code(read_text(Path(self.path), "Python", 10 * MEGABYTE), self.path)


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Two plug-ins may each have a `helpers.py`. Afterwards the folder goes last, and so hides no library."""
    names = {module.name for module in pkgutil.iter_modules([str(folder)])}
    for modules in _siblings.values():
        for name in modules:
            if name.partition(".")[0] in names:
                sys.modules.pop(name, None)
    sys.modules.update(_siblings.setdefault(folder, {}))
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        for name in set(sys.modules) - before:
            if name.partition(".")[0] in names - {"adaptivepac"}:
                _siblings[folder][name] = sys.modules[name]


def load_file(path: Path) -> ModuleType:
    if path not in _loaded:
        name = f"adaptivepac_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
        loader = _Loader(name, str(path))
        spec = spec_from_file_location(name, path, loader=loader)
        assert spec is not None
        module = sys.modules[name] = module_from_spec(spec)
        with _importing_from(path.parent), blaming(f"Loading {path.name}"):
            loader.exec_module(module)
        _loaded[path] = module
    return _loaded[path]


def files_named_in(pickled: bytes) -> list[Path]:
    """The plug-ins that another process must load before it can unpickle this."""
    return [path for path, module in _loaded.items() if module.__name__.encode() in pickled]


def load_class(name: str, kind: str) -> type:
    """Any arguments after the name are left to the caller."""
    file, class_name = file_and_class(split_arguments(name)[0])
    if not file.lower().endswith(".py") or not class_name:
        raise BadInputError(f"Name the {kind}'s class too, as in {name.rstrip(':')}:MyClass.")
    path = _resolved(file)
    if not os.path.isfile(path):
        raise BadInputError(f"{file}: no such {kind} file.")
    module = load_file(path)
    found = getattr(module, class_name, None)
    if isinstance(found, type):
        return found
    own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
    if not own:
        raise BadInputError(f"{file} defines no class.")
    raise unknown_name(f"class in {file}:", class_name, own)


def copy_of(plugin: Any) -> Any:
    try:
        return deepcopy(plugin)
    except TypeError:  # It holds a module, an open file or the like, which the copies then share.
        return copy(plugin)


def source_digest(plugin: object) -> str:
    """Changes with the code of a `file.py:Class` or an instance, and of the files beside it that it imports.

    It is empty for any other name. Code without a file, as in a notebook, never has the same digest twice.
    """
    if isinstance(plugin, str):
        if not names_code(plugin):
            return ""
        path = _resolved(file_and_class(plugin)[0])
        load_file(path)
    else:
        try:
            path = Path(inspect.getfile(plugin if isinstance(plugin, type) else type(plugin)))
        except (TypeError, OSError):
            return os.urandom(8).hex()
    beside = [getattr(module, "__file__", None) for module in _siblings.get(path.parent, {}).values()]
    return digest_of([path, *(Path(file) for file in beside if file)])
