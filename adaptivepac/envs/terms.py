"""The arguments that all the environments share, and their picture."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.bench.arguments import MAX_SEED, one_of, whole
from adaptivepac.bench.matchup import MazeChoice, PlayerChoice, open_matchup
from adaptivepac.envs.observations import LAST_VERSION, Observer
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.levels import first_start
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import frame_of
from adaptivepac.sim.rules import PUBLISHED, STEPS_PER_SECOND
from adaptivepac.sim.run_log import MOST_LEVELS
from adaptivepac.support.plugins import files_named_in, load_file

if TYPE_CHECKING:
    from adaptivepac.ui.draw.still import StillPicture

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": STEPS_PER_SECOND}

_ARCADE = ("arcade-1", "arcade-2")  # what `arcade` means, by the environment's version
_STEP_LIMIT = (1, 3)  # in t_max, by version


class Terms:
    """docs/environments.md has the arguments. `player` is None where the agent is the player."""

    def __init__(
        self,
        player: PlayerChoice | None,
        *,
        version: int = 0,
        maze: MazeChoice = "reference",
        rules: str = PUBLISHED.id,
        rule: Any = None,
        level: int = 1,
        step_limit: int | None = None,
        observation: str = "features",
        render_mode: str | None = None,
        model: object = None,
        objective: object = None,
    ) -> None:
        self.version = version = whole("version", version, 0, LAST_VERSION)
        matchup = open_matchup(
            maze,
            "cb" if player is None else player,
            rules=_ARCADE[version] if str(rules).lower() == "arcade" else str(rules),
            rule=rule,
            step_limit=step_limit,
            model=model,
            objective=objective,
        )
        self.maze, chosen = matchup.maze, matchup.rules
        limit = chosen.step_limit or _STEP_LIMIT[version] * chosen.limit(self.maze)
        self.matchup = replace(matchup, rules=replace(chosen, step_limit=limit))
        self.start = first_start(self.maze, chosen, whole("level", level, 1, MOST_LEVELS))
        self.players_observer = Observer(observation, version, self.maze, of_player=True)
        self.ghosts_observer = Observer(observation, version, self.maze, of_player=False)
        self.render_mode = render_mode and one_of("render mode", render_mode, METADATA["render_modes"])
        self._still: StillPicture | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_still": None}

    def arena(self) -> Arena:
        return Arena(self.maze, self.matchup.player_actor(), self.matchup.rules, self.start)

    def picture(self, position: Position) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        from adaptivepac.ui.draw.still import StillPicture

        self._still = self._still or StillPicture(self.maze)
        return self._still.of(frame_of(self.maze, position))


class PlugIn:
    """Loads the `file.py` of a thing's class when it is unpickled, so it must be pickled before the thing."""

    def __init__(self, thing: object) -> None:
        self._files = files_named_in(type(thing).__module__.encode())

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._files = state["_files"]
        for file in self._files:
            load_file(file)


def chosen_seed(seed: int | None) -> int:
    return int(np.random.default_rng().integers(MAX_SEED)) if seed is None else whole("seed", seed)
