"""The conditions of an experiment, as plain data that can travel to any worker."""

from dataclasses import dataclass, replace
from typing import Any

from adaptivepac.brains.conditions import Conditions
from adaptivepac.measures.interest import MEASURES, Measures, Parameters
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import PUBLISHED, Rules
from adaptivepac.support.plugins import absolute

FIGURES = (*MEASURES, "mean_steps")


@dataclass(frozen=True)
class Matchup:
    maze: Maze
    player: str
    rules: Rules
    parameters: Parameters

    @classmethod
    def of(cls, maze: Maze, player: str, rules: Rules = PUBLISHED, **parameters: Any) -> "Matchup":
        """`parameters` replace the published exponents and weights of the measures."""
        return cls(maze, "", rules, replace(Parameters.of(maze), **parameters)).against(player)

    def against(self, player: str) -> "Matchup":
        load_player(player, self.maze)
        return replace(self, player=absolute(player))

    def conditions(self, challenge: str | None = None) -> Conditions:
        return Conditions(self.maze, self.rules, challenge, custom_parameters=self.parameters)

    def arena(self) -> Arena:
        return Arena(self.maze, load_player(self.player, self.maze), self.rules)


def as_row(measures: Measures) -> dict[str, Any]:
    """The measures and their intervals, as JSON holds them."""
    intervals = {name: list(interval) for name, interval in measures.intervals.items()}
    return {name: getattr(measures, name) for name in FIGURES} | {"intervals": intervals}
