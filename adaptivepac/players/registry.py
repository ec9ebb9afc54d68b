"""Finds a player by name. Listing them needs no numba."""

from typing import TYPE_CHECKING

from adaptivepac.sim.maze import Maze
from adaptivepac.support.errors import unknown_name
from adaptivepac.support.plugins import load_class, names_code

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


def load_player(name: str, maze: Maze) -> "Actor":
    """A scripted player, or `file.py:Class`."""
    if not names_code(name) and name.lower() not in PLAYERS:
        raise unknown_name("player", name, PLAYERS)
    from adaptivepac.players.external import ExternalPlayer
    from adaptivepac.players.scripted import NO_TRAITS, SCRIPTED
    from adaptivepac.sim.policy import Actor

    if names_code(name):
        return Actor(ExternalPlayer(load_class(name, "player"), name, maze), NO_TRAITS)
    return SCRIPTED[name.lower()]
