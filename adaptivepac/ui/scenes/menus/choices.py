"""Dials that several menus have."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from adaptivepac.brains.challenges import AIMS
from adaptivepac.brains.registry import brain_names
from adaptivepac.play.run.spec import fresh_seed
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import DEFAULT_MAZE, is_maze_name, load_maze, shipped_mazes
from adaptivepac.storage.library import Entry
from adaptivepac.ui import teams
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import widgets
from adaptivepac.ui.input.menu import Item, next_of

_CHALLENGES = {
    "gentle": "For a quiet game, or a young player.",
    "balanced": "A close match for you.",
    "fierce": "A clear is something to be proud of.",
    "merciless": "They use all that they know about you, from the first step.",
}


_shipped_mazes = cache(shipped_mazes)
_is_maze_name = cache(is_maze_name)
_maze_named = lru_cache(maxsize=16)(load_maze)


def chosen_maze(app: App) -> Maze:
    return _maze_named(app.settings.maze if _is_maze_name(app.settings.maze) else DEFAULT_MAZE)


def maze_items(app: App) -> list[Item]:
    maze = chosen_maze(app)

    def turn(step: int) -> None:
        app.settings.maze = next_of(_shipped_mazes(), maze.name, step)

    def generate() -> None:
        app.settings.maze = f"generated-{fresh_seed()}"

    return [
        Item(
            "Maze", None, maze.name, turn, f"{maze.width} × {maze.height}, with {maze.pellet_count} pellets."
        ),
        Item(
            "Generate a maze",
            generate,
            hint="A new maze each time. It stays chosen, and has its own records.",
        ),
    ]


def challenge_item(app: App) -> Item:
    settings = app.settings

    def turn(step: int) -> None:
        settings.challenge = next_of(list(AIMS), settings.challenge, step)

    return Item("Challenge", None, settings.challenge, turn, _CHALLENGES[settings.challenge])


class TeamOption(NamedTuple):
    choice: str
    """The team's name as `--brain` takes it."""
    saved: Entry | None = None
    """The player's own team, if it is one."""

    @classmethod
    def of(cls, entry: Entry) -> "TeamOption":
        return cls(entry.name, None if entry.shipped else entry)

    @property
    def name(self) -> str:
        return self.saved.name if self.saved else teams.plain_name(self.choice)

    @property
    def brain(self) -> str:
        return self.saved.brain if self.saved else self.choice

    @property
    def about(self) -> str:
        if self.saved and self.saved.problem:
            return "Their file cannot be used. Start a game to see what can be done."
        played = f" {widgets.counted(self.saved.games, 'game')} so far." if self.saved else ""
        return f"{teams.method(self.brain).capitalize()}. {teams.about(self.brain)}{played}"


def next_team(app: App) -> TeamOption:
    """The ghosts of the next game: those just picked in a menu, or else those that were played last."""
    if app.picked_team in brain_names():
        return TeamOption(app.picked_team)
    entry = (app.picked_team and app.library.entry(app.picked_team)) or app.profile.last_team()
    return TeamOption.of(entry) if entry else TeamOption(teams.FIRST_TEAM)


class TeamDial:
    """Turns through the kinds of learner. For each it offers the player's latest team, or else a new one."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.team = next_team(app)
        self._options: list[TeamOption] = []

    def item(self, choose: Callable[[], object] | None = None) -> Item:
        hint = f"{self.team.about} Enter shows every team." if choose else self.team.about
        return Item("Ghosts", choose, self.team.name, self._turn, hint)

    def _turn(self, step: int) -> None:
        if not self._options:  # not before it is needed, as it reads every save
            self._options = self._find_options()
        self.team = next_of(self._options, self.team, step)
        self._app.picked_team = self.team.choice

    def _find_options(self) -> list[TeamOption]:
        entries = (entry for entry in self._app.library.entries() if not (entry.shipped or entry.snapshot))
        known = [self.team, *map(TeamOption.of, entries)]
        options = [
            next((team for team in known if team.brain == brain), TeamOption(brain))
            for brain in teams.LEARNERS
        ]
        return options if self.team in options else [self.team, *options]
