"""The conditions of an experiment, as data that can travel to any worker."""

import os
from dataclasses import asdict, dataclass, field, replace
from math import isnan
from pathlib import Path
from typing import Any

from adaptivepac import __version__
from adaptivepac.bench.arguments import one_of, three_numbers, whole
from adaptivepac.bench.labels import short_label
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.objective import load_objective
from adaptivepac.measures.interest import MEASURES, Measures, Parameters
from adaptivepac.play.stand_in import absolute_player, open_player, player_label
from adaptivepac.players.model.model import open_model
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import GHOST_MOVES, PUBLISHED, Rules, parse_changes, rules_named
from adaptivepac.support.plugins import absolute, names_code

FIGURES = (*MEASURES, "mean_steps")
_EXPONENTS = ("challenge_exponent", "variety_exponent", "coverage_exponent")

MazeChoice = str | Path | Maze
PlayerChoice = object
"""A name, a file, `file.py:Class`, or a class or an instance that has a method `move(view)`."""


@dataclass(frozen=True)
class Matchup:
    maze: Maze
    player: str
    rules: Rules
    parameters: Parameters
    live_player: object = field(default=None, repr=False)
    """A class or an instance, for a player that cannot be found by its name."""
    model: object = field(default=None, repr=False)
    """The model of the player. None is the built-in one."""
    objective: object = field(default=None, repr=False)

    @classmethod
    def of(cls, maze: Maze, player: PlayerChoice, rules: Rules = PUBLISHED, **parameters: Any) -> "Matchup":
        """`parameters` replace the published exponents and weights of the measures."""
        return cls(maze, "", rules, replace(Parameters.of(maze, rules), **parameters)).against(player)

    def against(self, player: PlayerChoice) -> "Matchup":
        if isinstance(player, str | os.PathLike):
            name = player if isinstance(player, str) else os.path.abspath(player)
            open_player(name, self.maze)
            return replace(self, player=absolute_player(name), live_player=None)
        open_player(player, self.maze)
        kind = player if isinstance(player, type) else type(player)
        return replace(self, player=kind.__name__, live_player=player)

    @property
    def player_label(self) -> str:
        return short_label(self.player) if names_code(self.player) else player_label(self.player)

    def player_actor(self) -> Actor:
        return open_player(self.player if self.live_player is None else self.live_player, self.maze)

    def conditions(self, challenge: str | float | None = None, rank: int | None = None) -> Conditions:
        objective = None if self.objective is None else load_objective(self.objective)
        return Conditions(self.maze, self.rules, challenge, rank, self.parameters, objective, self.model)

    def arena(self) -> Arena:
        return Arena(self.maze, self.player_actor(), self.rules)

    def described(self, brain: str, seed: int) -> dict[str, Any]:
        """What it takes to repeat a result."""
        return {
            "brain": brain,
            "player": self.player,
            "model": _name_of(self.model),
            "objective": _name_of(self.objective),
            "maze": self.maze.name,
            "maze_hash": self.maze.hash,
            "rules": asdict(self.rules) | {"step_limit": self.rules.limit(self.maze)},
            "parameters": asdict(self.parameters),
            "seed": seed,
            "version": __version__,
        }

    def doubts(self, mean_steps: float) -> list[str]:
        """A notice if games of this length cannot be measured: any walk of a few steps has full coverage."""
        if mean_steps >= self.parameters.t_min:
            return []
        return [
            f"These games cannot be measured: their mean length in steps is {mean_steps:.1f}, and "
            f"interest and its parts mean nothing below {self.parameters.t_min}."
        ]


def open_matchup(
    maze: MazeChoice,
    player: PlayerChoice,
    *,
    model: object = None,
    objective: object = None,
    rules: str = PUBLISHED.id,
    rule: Any = None,
    step_limit: int | None = None,
    ghost_moves: str = PUBLISHED.ghost_moves,
    pooled_entropy: bool = False,
    exponents: Any = None,
    weights: Any = None,
) -> Matchup:
    """From a caller's own words, each of them checked."""
    parameters: dict[str, Any] = {}
    if exponents is not None:
        parameters |= zip(_EXPONENTS, three_numbers("exponents", exponents, False), strict=True)
    if weights is not None:
        parameters["weights"] = three_numbers("weights", weights, True)
    ghost_moves = one_of("kind of ghost moves", ghost_moves, GHOST_MOVES)
    limit = None if step_limit is None else whole("step_limit", step_limit)
    readings = {"step_limit": limit, "ghost_moves": ghost_moves, "pooled_entropy": bool(pooled_entropy)}
    changes = parse_changes(map(str, rule)) if isinstance(rule, list | tuple) else rule
    chosen = rules_named(rules).changed(readings).changed(changes)
    whole("step_limit", chosen.step_limit or 1)
    if objective is not None:
        load_objective(objective)
    matchup = Matchup.of(maze if isinstance(maze, Maze) else load_maze(maze), player, chosen, **parameters)
    objective = absolute(objective) if isinstance(objective, str) else objective
    return replace(matchup, model=portable_model(model), objective=objective)


def portable_model(choice: object) -> object:
    """A model of the player in a form that can travel. The built-in one is None."""
    if open_model(choice).is_built_in:
        return None
    return absolute(choice) if isinstance(choice, str) else choice


def _name_of(choice: object) -> str | None:
    return choice if isinstance(choice, str | None) else short_label(choice)


def as_row(measures: Measures) -> dict[str, Any]:
    """The measures as JSON holds them. One that has no data is None."""
    figures = {name: None if isnan(value := getattr(measures, name)) else value for name in FIGURES}
    intervals = {name: list(interval) for name, interval in measures.intervals.items()}
    return figures | {"intervals": intervals, "counts": measures.counts}
