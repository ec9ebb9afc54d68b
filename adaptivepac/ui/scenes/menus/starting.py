"""Going from a menu into a game against one team."""

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.rules import ARCADE, PUBLISHED, Rules
from adaptivepac.ui.app import App
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Card
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import Show
from adaptivepac.ui.scenes.menus.choices import TeamOption, chosen_maze

DEMO_PLAYER = "casual"


def spec_for(app: App, brain: str, rules: Rules, player: str | None = None) -> RunSpec:
    """An arcade run draws its own mazes, and Classic is played on the chosen one."""
    mazes = () if rules.arcade else (chosen_maze(app),)
    return RunSpec(brain, rules, mazes, app.settings.challenge, player=player)


class StartCard(Card):
    """The ways to meet one team."""

    def __init__(self, app: App, team: TeamOption) -> None:
        super().__init__(app)
        self.title, self.message, self._brain = team.name, team.about, team.choice

    def items(self) -> list[Item]:
        app, brain = self.app, self._brain
        return [
            Item("Start a run", lambda: launch.play(app, spec_for(app, brain, ARCADE))),
            Item("Play Classic", lambda: launch.play(app, spec_for(app, brain, PUBLISHED))),
            Item(
                "Watch a demo", lambda: launch.demo(app, spec_for(app, brain, PUBLISHED, DEMO_PLAYER), Show())
            ),
            Item("Cancel", self.leave, "Esc"),
        ]
