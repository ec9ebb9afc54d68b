"""Finds a player by name. Listing them needs no numba."""

import re
from typing import TYPE_CHECKING

from adaptivepac.sim.maze import Maze
from adaptivepac.support.errors import unknown_name
from adaptivepac.support.plugins import names_code

if TYPE_CHECKING:
    from adaptivepac.sim.policy import Actor

PLAYERS = {
    "cb": "Takes the nearest pellet and sidesteps ghosts.",
    "rb": "Also heads for pellets that it can see.",
    "adv": "Also turns away from ghosts that it can see.",
    "novice": "Plans little, sees ghosts late and often misses a turn.",
    "casual": "Plans a little and sometimes misses a turn.",
    "skilled": "Plans ahead and reacts quickly.",
    "expert": "Plans far ahead and never slips.",
}

# Nothing is tuned on these, and no prior has seen them.
HELD_OUT = {
    "hugger": "Keeps a hand on the wall.",
    "commuter": "Tours the same landmarks in every game.",
    "ditherer": "Stops to think at junctions.",
    "camper": "Stands still until a ghost comes close.",
    "panicker": "Bolts and mashes the keys when a ghost is near.",
}

# They play as `casual` does, but see a drawn trap too, a quarter of a second late.
WATCHERS = {
    "watcher": "Leaves a drawn route at the first safe fork.",
    "watcher-slow": "Does the same, but needs a second and a half to read a trap.",
    "watcher-blind": "Keeps its eyes shut to traps.",
    "watcher-stays": "Keeps to a drawn route.",
    "watcher-left": "Always dodges at the first fork, as far to its left as it can.",
    "watcher-back": "Always dodges by turning back.",
    "watcher-varies": "Dodges in one of four ways, by chance.",
}

# A name may go on with a variant's number, then `-sloppy`, then `-twin`, as in `tour-3-sloppy-twin`.
PATTERNS = {
    "tour": "Takes the pellets along the same long walk in every game.",
    "field": "Clears the same parts of the maze first in every game.",
    "turns": "Has a favourite way at each fork.",
}
_PATTERN_NAME = re.compile(rf"({'|'.join(PATTERNS)})(?:-([0-9]{{1,9}}))?(-sloppy)?(-twin)?")


def is_player_name(name: str) -> bool:
    return name.lower() in PLAYERS | HELD_OUT | WATCHERS or bool(_PATTERN_NAME.fullmatch(name.lower()))


def check_player_name(name: str) -> None:
    if not is_player_name(name):
        raise unknown_name("player", name, PLAYERS | HELD_OUT | WATCHERS | PATTERNS)


def load_player(choice: object, maze: Maze) -> "Actor":
    """A scripted player by its name, `file.py:Class`, or a class or an instance with `move(view)`."""
    if isinstance(choice, str) and not names_code(choice):
        check_player_name(choice)
    from adaptivepac.players import held_out
    from adaptivepac.players.external import external_player
    from adaptivepac.players.patterns import pattern_player
    from adaptivepac.players.scripted import SCRIPTED
    from adaptivepac.players.watchers import watcher

    if not isinstance(choice, str) or names_code(choice):
        return external_player(choice, maze)
    if pattern := _PATTERN_NAME.fullmatch(choice.lower()):
        make, variant, sloppy, twin = pattern.groups()
        return pattern_player(maze, make, int(variant or 0), bool(sloppy), bool(twin))
    if choice.lower() in HELD_OUT:
        return external_player(getattr(held_out, choice.capitalize()), maze)
    if choice.lower() in WATCHERS:
        return watcher(choice.lower())
    return SCRIPTED[choice.lower()]
