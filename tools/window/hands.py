"""A scripted player at the keys of a person's game."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from adaptivepac.play.recorder import Recorder
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import DIRECTIONS, STAY, Maze
from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.storage.profile import Profile
from adaptivepac.ui.app import App
from adaptivepac.ui.scenes.games.perk_pick import PerkPick
from adaptivepac.ui.scenes.games.play import PlayScene

Found = TypeVar("Found")
_MOST_STEPS = 20_000


class Hands:
    def __init__(self, player: str = "expert") -> None:
        self._player = player
        self._arena: Arena | None = None

    def key(self, session: Session) -> str | None:
        """The arrow key for the player's next move."""
        maze, rules = session.maze, session.conditions.rules
        if self._arena is None or (self._arena.maze, self._arena.rules) != (maze, rules):
            self._arena = Arena(maze, load_player(self._player, maze), rules)
        arena, position = self._arena, session.position.copy()
        position.player_random = position.step << 32
        move = arena.player.choose(arena.tables, position, arena.context, arena.player.weights[0], 0)
        return None if move == STAY else DIRECTIONS[move]

    def steer(self, scene: PlayScene) -> None:
        """Call it at least twice in a step, or at its very start."""
        in_time = not scene.game_view.over and scene.game_view.motion.phase < 0.5
        if in_time and (key := self.key(scene.live.session)):
            scene.act(key)

    def play_until(self, app: App, found: Callable[[], Found]) -> Found:
        """Plays a step at a time, with the first perk on offer. It draws only at the end."""
        scene = next(scene for scene in reversed(app.scenes) if isinstance(scene, PlayScene))
        for _ in range(_MOST_STEPS):
            if result := found():
                app.draw()
                return result
            if isinstance(app.scenes[-1], PerkPick):
                scene.next_game()
                continue
            assert scene.on_top, f"{type(app.scenes[-1]).__name__} came first"
            self.steer(scene)
            # To the end of this step and no farther, so that the next key is in time.
            scene.advance((1 - scene.game_view.motion.phase) / STEPS_PER_SECOND / (scene.speed / 100))
        raise AssertionError("it never happened")


def play_as_the_person(profile: Profile, maze: Maze, games: int, brain: str = "followers") -> None:
    """Stores a scripted player's Classic games as a profile's own, with no window."""
    hands = Hands("tour-sloppy")
    with closing(Recorder(profile, RunSpec(brain, mazes=(maze,), seed=1, repeatable=True))) as recorder:
        live = recorder.live
        for _ in range(games):
            while not live.run.over:
                key = hands.key(live.session)
                live.run.step(DIRECTIONS.index(key) if key else STAY)
                live.catch_up()
            recorder.next_game()
