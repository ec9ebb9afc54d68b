"""The rules of a game as numbers, and the table of rule sets. Free of numba."""

# ruff: noqa: RUF009 (`_rule` makes a field)

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from enum import IntEnum
from math import ceil
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

from adaptivepac.sim.maze import GHOSTS, MAX_SIDE, Maze
from adaptivepac.support.errors import BadInputError, unknown_name

PLAYING, CAUGHT, CLEARED, TIMED_OUT = range(4)
HUNTING, FLEEING, HOMING, WAITING, ABSENT = range(5)

POWER_PELLETS = 4  # in a maze, at the most
PRIZES = 2  # in a level
NO_LIMIT = 2**31 - 1  # steps
STEPS_PER_SECOND = 8  # at normal speed
PACE_BITS = 16
FULL_PACE = 1 << PACE_BITS  # one move a step, in the fixed-point unit of `Rules.pace`

PUBLISHED_PELLETS = 187
PUBLISHED_STEPS = 300  # t_max on the published maze
SHORTEST_STEPS = 60  # t_max on the smallest mazes

GhostMoves = Literal["forward", "turn-back", "stand"]
GHOST_MOVES: tuple[GhostMoves, ...] = ("forward", "turn-back", "stand")


class Outcome(IntEnum):
    PLAYING = PLAYING
    CAUGHT = CAUGHT
    CLEARED = CLEARED
    TIMED_OUT = TIMED_OUT


class Mode(IntEnum):
    """Only a hunting ghost is dangerous, and only it is moved by its brain."""

    HUNTING = HUNTING
    FLEEING = FLEEING
    HOMING = HOMING
    WAITING = WAITING
    ABSENT = ABSENT
    """The rules leave this ghost out of the game."""


class Level(NamedTuple):
    """The numbers that change from level to level."""

    fright_steps: int
    wait_steps: int
    prize_steps: int
    prize_points: int


ByLevel = tuple[int, ...]
"""A number for each level, from the first on. The last one holds for all later levels."""


def _rule(default: Any, *values: Any, arcade: bool = False) -> Any:
    """A rule that users may change. `values` are its lowest and highest number, or all its words."""
    return field(default=default, metadata={"values": values, "arcade": arcade})


@dataclass(frozen=True)
class Rules:
    """The defaults are the published game. `changed` is the checked way to get a variant."""

    step_limit: int | None = _rule(None, 1, NO_LIMIT)
    """None is the maze's t_max; NO_LIMIT is a person's game."""
    ghost_moves: GhostMoves = _rule("forward", *GHOST_MOVES)
    """`turn-back` lets ghosts reverse anywhere; `stand` also lets them choose a wall and stay."""
    pooled_entropy: bool = _rule(False, False, True)
    """Whether coverage is one entropy over all ghosts' visits, and not one for each ghost."""
    ghosts: int = _rule(GHOSTS, 1, GHOSTS)
    """How many take part. The last ones are absent."""
    ghost_speed: float = _rule(0.5, 0.25, 1.0)
    """Moves a step."""
    sight: int | None = _rule(None, 1, MAX_SIDE)
    """Cells through the maze within which a ghost sees the player. None is no limit."""
    traps: bool = _rule(True, False, True)
    """Whether ghosts that know how may set traps."""
    trap_warning: int = _rule(0, 0, 32)
    """Steps of warning that a trap gives beyond what the ghosts' rank allows."""
    decoy_steps: int = _rule(0, 0, 200)
    """For so long after a bluff, the ghosts take a decoy on the trap's route for the player."""
    lives: int = _rule(1, 1, 9)
    """Lives at the start of a run."""

    arcade: bool = False
    """Whether the last pellet beats a ghost that stands on it, and the numbers below apply."""
    power_pellets: int = _rule(0, 0, POWER_PELLETS, arcade=True)
    """How many of the maze's corners have one."""
    fright_steps: ByLevel = _rule((0,), 2, 2000, arcade=True)
    wait_steps: ByLevel = _rule((0,), 0, 2000, arcade=True)
    """How long an eaten ghost stays at home."""
    prize_steps: ByLevel = _rule((0,), 1, 2000, arcade=True)
    prize_points: ByLevel = _rule((0,), 0, 100_000, arcade=True)
    waves: int = _rule(0, 0, 24, arcade=True)
    """Waves in a level, each on one half of the maze. With 0, all pellets are there from the start."""
    wave_share: float = _rule(0.9, 0.5, 1.0, arcade=True)
    """The share of a wave that must be eaten. The rest then flies to the player."""
    magnet: int = _rule(0, 0, 2, arcade=True)
    """Cells from which plain pellets fly to the player."""
    head_start: int = _rule(0, 0, 2000, arcade=True)
    """Steps for which the ghosts wait after the player could have reached open ground. 0 is no wait."""
    release_steps: int = _rule(0, 0, 2000, arcade=True)
    """After a lost life, the steps from one ghost's release to the next one's."""

    id: str = "published"
    version: int = 1
    """With `id`, the row of `RULE_VERSIONS` that these rules are, or were changed from."""

    @property
    def pace(self) -> int:
        """The ghosts' speed as a whole number, so that every machine counts their moves alike."""
        return ceil(self.ghost_speed * FULL_PACE)

    @property
    def changes(self) -> dict[str, Any]:
        """The rules that differ from their row of the table. `changed` takes them back."""
        row = RULE_VERSIONS[self.id, self.version]
        return {name: getattr(self, name) for name in _RULES if getattr(self, name) != getattr(row, name)}

    def changed(self, changes: Mapping[str, Any] | None = None) -> "Rules":
        """These rules with some numbers replaced. A value may be text, as it is on the command line."""
        if changes is not None and not isinstance(changes, Mapping):
            raise BadInputError(f"Give rules as a dict, such as {{'ghosts': 3}}, and not as {changes!r}.")
        checked = {}
        for given, value in (changes or {}).items():
            name = str(given).strip().lower().replace("-", "_")
            if name not in _RULES:
                raise unknown_name("rule", str(given), _RULES)
            if _RULES[name].metadata["arcade"] and not self.arcade:
                raise BadInputError(f"The rule {name} is part of the arcade rules, and not of {self.id!r}.")
            checked[name] = _checked(name, value)
        return replace(self, **checked)

    def plus(self, gains: Mapping[str, float]) -> "Rules":
        """These rules with something added to some numbers, on every level."""
        sums = {}
        for name, gain in gains.items():
            now = getattr(self, name)
            sums[name] = [one + gain for one in now] if isinstance(now, tuple) else round(now + gain, 6)
        return self.changed(sums)

    def level(self, number: int) -> Level:
        """Levels count from 1."""
        return Level(*(getattr(self, name)[:number][-1] for name in Level._fields))

    def pellets(self, maze: Maze) -> int:
        """How many pellets a level has in all."""
        return sum(len(maze.halves[wave % 2]) for wave in range(self.waves)) or maze.pellet_count

    def limit(self, maze: Maze) -> int:
        return measured_steps(maze, self) if self.step_limit is None else min(self.step_limit, NO_LIMIT)


_RULES = {rule.name: rule for rule in fields(Rules) if rule.metadata}
_WORDS = {"none": None, "true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MOST_BY_LEVEL = 60

PUBLISHED = Rules()
ARCADE_1 = Rules(
    id="arcade",
    arcade=True,
    traps=False,
    lives=3,
    power_pellets=4,
    fright_steps=(48, 44, 40, 36, 32, 28, 24, 20, 16, 14, 12, 8),
    wait_steps=(24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2),
    prize_steps=(80, 80, 76, 76, 72, 72, 68, 68, 64, 64, 60, 60),
    prize_points=(300, 400, 500, 600, 700, 800, 1000, 1200, 1400, 1600, 1800, 2000),
)
ARCADE_2 = replace(
    ARCADE_1,
    version=2,
    traps=True,
    power_pellets=2,
    fright_steps=(32, 30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 8),
    waves=4,
    wave_share=0.65,
    head_start=8,
    release_steps=24,
)
ARCADE = ARCADE_2

RULE_VERSIONS = {(rules.id, rules.version): rules for rules in (PUBLISHED, ARCADE_1, ARCADE_2)}
"""Stored games name a row, so a released row never changes."""
RULE_SETS = {rules.id: rules for rules in (PUBLISHED, ARCADE)}
"""The version that new games are played by."""


def rules_named(name: str) -> Rules:
    """A rule set by its name, as in `arcade`, or by its name and version, as in `arcade-1`."""
    known = RULE_SETS | {f"{rules.id}-{rules.version}": rules for rules in RULE_VERSIONS.values()}
    if name.lower() not in known:
        raise unknown_name("rule set", name, RULE_SETS)
    return known[name.lower()]


def parse_changes(texts: Iterable[str]) -> dict[str, str]:
    """Turns the command line's NAME=VALUE into what `Rules.changed` takes."""
    changes = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise BadInputError(f"Give a rule as NAME=VALUE, such as ghosts=3, and not as {text!r}.")
        changes[name] = value
    return changes


def measured_steps(maze: Maze, rules: Rules = PUBLISHED) -> int:
    """t_max: 300 on the reference maze, and in proportion to a level's pellets elsewhere."""
    return max(SHORTEST_STEPS, round(PUBLISHED_STEPS * rules.pellets(maze) / PUBLISHED_PELLETS))


def _checked(name: str, given: Any) -> Any:
    default, values = _RULES[name].default, _RULES[name].metadata["values"]
    value = _read(given)
    if isinstance(default, bool | str):
        if isinstance(value, str | Integral) and value in values:
            return type(default)(value)
        wanted = " or ".join(str(word).lower() for word in values)
    elif isinstance(default, tuple):
        levels = value if isinstance(value, list | tuple) else [value]
        if 0 < len(levels) <= _MOST_BY_LEVEL and all(_is_within(one, Integral, *values) for one in levels):
            return tuple(map(int, levels))
        wanted = f"a whole number from {values[0]} to {values[1]}, or one for each level, such as 48,40,32"
    elif isinstance(default, float):
        if _is_within(value, Real, *values):
            return float(value)
        wanted = f"a number from {values[0]:g} to {values[1]:g}"
    else:
        if _is_within(value, Integral, *values) or value is default is None:
            return None if value is None else int(value)
        wanted = f"a whole number from {values[0]} to {values[1]}" + (", or none" if default is None else "")
    raise BadInputError(f"The rule {name} must be {wanted}, not {given!r}.")


def _read(value: Any) -> Any:
    """Turns text into the number, list of numbers or word that it spells."""
    if not isinstance(value, str):
        return value
    if "," in value:
        return [_read(part) for part in value.split(",")]
    for number in (int, float):
        with suppress(ValueError):
            return number(value)
    word = value.strip().lower()
    return _WORDS.get(word, word)


def _is_within(value: Any, kind: Any, lowest: float, highest: float) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool) and lowest <= value <= highest
