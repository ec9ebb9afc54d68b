"""Going from a menu into a game, with the questions that may have to come first."""

from functools import partial
from pathlib import Path

from adaptivepac.brains.registry import brain_names
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.rules import rules_named
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.ui.app import App
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Card, Confirm
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.loading import when_ready
from adaptivepac.ui.scenes.menus.choices import TeamOption, chosen_maze
from adaptivepac.ui.scenes.menus.trouble import TroubleCard
from adaptivepac.ui.show import Show

DEMO_PLAYER = "casual"


def request_for(app: App, brain: str, rules: str, player: str | None = None) -> RunSpec:
    mazes = () if rules == "arcade" else (chosen_maze(app),)
    return RunSpec(brain, rules_named(rules), mazes, app.settings.challenge, player=player)


def play(app: App, team: TeamOption, rules: str) -> None:
    begin(app, request_for(app, team.choice, rules))


def begin(app: App, request: RunSpec) -> None:
    """Asks first if that would end a run that waits."""

    def start() -> None:
        launch.play(app, request)
        app.picked_team = None  # the profile will know them as the last played

    if _tells_of_trouble(app, request.brain):
        return
    if not request.is_classic and app.profile.suspended_run():
        warning = "The run that you left will end. Its score so far counts for your top ten."
        app.push(Confirm(app, "Start a new run", warning, start))
    else:
        start()


def resume_run(app: App, team: str) -> None:
    if not _tells_of_trouble(app, team):
        launch.resume(app)


def _tells_of_trouble(app: App, choice: str) -> bool:
    """A team whose file cannot be used is never replaced by another in silence."""
    is_saved = choice not in brain_names() and app.library.find(choice)
    if trouble := is_saved and app.library.trouble(choice):
        app.troubles = [other for other in app.troubles if other != trouble]
        app.push(TroubleCard(app, trouble))
    return bool(trouble)


def watch(app: App, path: Path, replay: Replay) -> None:
    when_ready(app, partial(launch.watch, app, path, replay))


class StartCard(Card):
    """The ways to meet one team."""

    def __init__(self, app: App, team: TeamOption) -> None:
        super().__init__(app)
        self.title, self.message, self._team = team.name, team.about, team

    def items(self) -> list[Item]:
        return [
            Item("Start a run", partial(play, self.app, self._team, "arcade")),
            Item("Play Classic", partial(play, self.app, self._team, "published")),
            Item("Watch a demo", self._watch),
            Item("Cancel", self.leave, "Esc"),
        ]

    def _watch(self) -> None:
        launch.demo(self.app, request_for(self.app, self._team.choice, "published", DEMO_PLAYER), Show())
