"""Finds a brain by name. Listing them imports none of them."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from adaptivepac.brains.contract import Brain
from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.errors import PluginError, unknown_name
from adaptivepac.support.plugins import absolute, blaming, load_class, names_code

GROUP = "adaptivepac.brains"
DEFAULT_BRAIN = "rehearsal"

BUILT_IN = {
    "lookahead": "adaptivepac.brains.lookahead.brain:Lookahead",
    "rehearsal": "adaptivepac.brains.rehearsal.brain:Rehearsal",
    "neural": "adaptivepac.brains.neural.brain:Guarded",
    "neural-2004": "adaptivepac.brains.neural.brain:Published",
    "imitation": "adaptivepac.brains.imitation.brain:Imitation",
    "personalities": "adaptivepac.brains.personalities:Personalities",
    "near-optimal": "adaptivepac.brains.fixed:NearOptimal",
    "followers": "adaptivepac.brains.fixed:Followers",
    "random": "adaptivepac.brains.fixed:Random",
}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = {name: EntryPoint(name, value, GROUP) for name, value in BUILT_IN.items()}
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
        found.setdefault(entry.name.lower(), entry)
    return found


def brain_names() -> list[str]:
    return list(_entry_points())


def load_brain(name: str) -> Brain:
    """A built-in or installed brain, or `file.py:Class`; arguments may follow in brackets.

    `load_brain(brain.name)` works anywhere.
    """
    name, arguments = split_arguments(name)
    if names_code(name):
        found, name = load_class(name, "brain"), absolute(name)
    elif name.lower() in _entry_points():
        name = name.lower()
        with blaming(f"Loading the brain {name}"):
            found = _entry_points()[name].load()
    else:
        raise unknown_name("brain", name, brain_names())
    if not (isinstance(found, type) and issubclass(found, Brain)):
        raise PluginError(f"The brain {name} must be a subclass of adaptivepac.Brain.")
    with blaming(f"The brain {name}"):
        brain = found(**arguments)
        brain.name = with_arguments(name, arguments)
    return brain
