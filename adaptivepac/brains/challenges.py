"""How hard the ghosts are asked to be. It is free of numpy, so that the command line starts quickly."""

from contextlib import suppress

from adaptivepac.support.errors import BadInputError, unknown_name

AIMS = {"gentle": 0.35, "balanced": 0.6, "fierce": 0.85, "merciless": 1.0}
"""The share of games in which the ghosts aim to catch the player. 1 is all out."""
DEFAULT_CHALLENGE = "balanced"

RANKS = 20
"""The rungs of the ladder of strength, from 1."""
LADDER_SLOPE = 5.0
"""From the foot of the ladder to its top, the log of a player's hazard of capture rises by about this."""


def parse_challenge(given: object) -> str | float:
    """Returns the name of a challenge or a catch rate. A rate may be text, as it is on the command line."""
    rate = given
    if isinstance(given, str):
        if (name := given.strip().lower()) in AIMS:
            return name
        try:
            rate = float(name.replace(",", "."))
        except ValueError:
            raise unknown_name("challenge", given, [*AIMS, "a catch rate such as 0.5"]) from None
    with suppress(TypeError, ValueError):
        if not isinstance(rate, bool) and 0 <= (number := float(rate)) <= 1:  # type: ignore[arg-type]
            return number
    raise BadInputError(f"A challenge is a name or a catch rate from 0 to 1, not {given!r:.60}.")


def aim_of(challenge: str | float | None) -> float:
    """Returns the catch rate that a challenge asks for."""
    parsed = parse_challenge(DEFAULT_CHALLENGE if challenge is None else challenge)
    return AIMS[parsed] if isinstance(parsed, str) else parsed
