"""What a run is played from: its mazes, its rules, and who plays. Free of numba."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from random import Random
from typing import TYPE_CHECKING

from adaptivepac.brains.challenges import DEFAULT_CHALLENGE, parse_challenge
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import DEFAULT_MAZE, load_maze, shipped_mazes
from adaptivepac.sim.rules import ARCADE, NO_LIMIT, PUBLISHED, Rules, measured_steps
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.storage.formats.replays import Replay

_SEEDS = 1_000_000
# So that every run ends, a scripted player's arcade game costs a life after the longer of these two.
_PATIENCE_STEPS = 4000
_PATIENCE = 4  # times t_max


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


@dataclass(frozen=True)
class RunSpec:
    """Classic is a run of one life on one level. The rules give the lives, and name the scoring."""

    brain: str
    """Anything that `--brain` takes."""
    rules: Rules = PUBLISHED
    mazes: tuple[Maze, ...] = ()
    """The levels go through these in turn. With none, an arcade run draws its own."""
    challenge: str | float | None = DEFAULT_CHALLENGE
    """None leaves each brain to its own aim."""
    seed: int = field(default_factory=fresh_seed)
    daily: date | None = None
    """The date that stands in for the seed in drawing mazes and perks."""
    code: str | None = None
    player: str | None = None
    """A scripted player, or None for a person."""
    model: str | None = None
    """A plug-in's model of the player."""
    first_rank: int | None = None
    """None leaves it to the challenge and the player's own rank."""
    repeatable: bool = False
    """Learn between two steps and not in the worker, so that the seed decides everything."""
    from_first_game: bool = False
    """Meet the seed's games from its first, however many the team has played."""

    def __post_init__(self) -> None:
        if self.daily and (self.mazes or replace(self.rules, step_limit=None) != ARCADE):
            raise BadInputError("The daily run is alike for everybody, so it takes no other maze or rules.")

    @classmethod
    def of(cls, replay: "Replay", brain: str) -> "RunSpec":
        """The spec that a stored run was played from, against this team."""
        mazes = () if replay.run and replay.run.drawn_mazes else replay.mazes
        seed = fresh_seed() if replay.seed is None else replay.seed
        return cls(brain, replay.log.rules, mazes, parse_challenge(replay.challenge), seed, replay.daily)

    @property
    def is_classic(self) -> bool:
        return not self.rules.arcade

    @property
    def challenge_name(self) -> str:
        return DEFAULT_CHALLENGE if self.challenge is None else str(self.challenge)

    @property
    def played_rules(self) -> Rules:
        """The rules with their step limit. A person has none."""
        if self.rules.step_limit or (self.player and self.is_classic):
            return self.rules
        steps = max([_PATIENCE_STEPS, *(_PATIENCE * measured_steps(maze, self.rules) for maze in self.mazes)])
        return replace(self.rules, step_limit=steps if self.player else NO_LIMIT)

    def again(self, brain: str | None = None, seed: int | None = None) -> "RunSpec":
        """The spec of another such run. One that was taken up under outdated rules goes on to today's."""
        spec = replace(self, brain=brain or self.brain, seed=fresh_seed() if seed is None else seed)
        if self.is_classic or self.rules.version == ARCADE.version:
            return spec
        return replace(spec, rules=ARCADE, mazes=self.mazes if len(self.mazes) == 1 else ())

    def maze_of(self, level: int) -> Maze:
        """A run that draws its mazes takes a generated one and a shipped one in turn."""
        if self.mazes or self.is_classic:
            return self.mazes[(level - 1) % len(self.mazes)] if self.mazes else load_maze(DEFAULT_MAZE)
        if level % 2:
            return load_maze(f"generated-{int(_SEEDS * self._draw(f'maze {level}'))}")
        shipped = self.shuffled(shipped_mazes(), "mazes")
        return load_maze(shipped[(level // 2 - 1) % len(shipped)])

    def shuffled(self, names: Iterable[str], purpose: str) -> list[str]:
        return sorted(names, key=lambda name: self._draw(f"{purpose} {name}"))

    def _draw(self, purpose: str) -> float:
        """Python promises the same first number from the same seed in every version."""
        return Random(f"{self.daily or self.seed} {purpose}").random()


def short_name(choice: str) -> str:
    """A name without the folders of a path."""
    is_path = choice.endswith(".json") or ":" in choice
    return choice.replace("\\", "/").rsplit("/", 1)[-1] if is_path else choice
