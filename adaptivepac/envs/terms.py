"""What all the environments share: their arguments, their series of games, and their picture."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.bench.arguments import MAX_SEED, one_of, whole
from adaptivepac.bench.matchup import MazeChoice, PlayerChoice, open_matchup
from adaptivepac.envs.observations import Observer
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.levels import first_start
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import frame_of
from adaptivepac.sim.rules import PUBLISHED, STEPS_PER_SECOND
from adaptivepac.sim.run_log import MOST_LEVELS

if TYPE_CHECKING:
    from adaptivepac.ui.draw.still import StillPicture

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": STEPS_PER_SECOND}


class Terms:
    """`player` is None where the agent is the player. docs/environments.md has the other arguments."""

    def __init__(
        self,
        player: PlayerChoice | None,
        *,
        maze: MazeChoice = "reference",
        rules: str = PUBLISHED.id,
        level: int = 1,
        step_limit: int | None = None,
        observation: str = "features",
        render_mode: str | None = None,
    ) -> None:
        self.matchup = open_matchup(
            maze, "cb" if player is None else player, rules=rules, step_limit=step_limit
        )
        self.maze = self.matchup.maze
        self.start = first_start(self.maze, self.matchup.rules, whole("level", level, 1, MOST_LEVELS))
        self.observer = Observer(observation, self.maze, of_player=player is None)
        self.render_mode = render_mode and one_of("render mode", render_mode, METADATA["render_modes"])
        self._still: StillPicture | None = None

    def arena(self) -> Arena:
        return Arena(self.maze, self.matchup.player_actor(), self.matchup.rules, self.start)

    def picture(self, position: Position) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        from adaptivepac.ui.draw.still import StillPicture

        self._still = self._still or StillPicture(self.maze)
        return self._still.of(frame_of(self.maze, position))


def chosen_seed(seed: int | None) -> int:
    return (
        int(np.random.default_rng().integers(MAX_SEED)) if seed is None else whole("seed", seed, 0, MAX_SEED)
    )
