"""A person's Classic game, and the card between two games."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.formats.scores import Category, Standing
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.recap import Recap
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scene import FLUID, STILL
from adaptivepac.ui.scenes.games.own_game import OwnGameScene, RatedCard
from adaptivepac.ui.scenes.games.replay import ReplayScene

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.play.recorder import Recorder


class PlayScene(OwnGameScene):
    def __init__(
        self, app: App, live: "LiveSession", finish: Callable[[], object], books: "Recorder | None" = None
    ) -> None:
        super().__init__(app, live, books)
        self.finish = finish

    @property
    def standing(self) -> Standing:
        spec = self.live.spec
        category = Category.of(spec.rules, self.live.session.brain.name, self.app.settings.speed)
        terms = category, self.live.session.maze, spec.challenge_name
        return self.books.standing if self.books else self.app.profile.records.standing(*terms)

    @property
    def new_best(self) -> bool:
        return bool(self.books and self.books.new_best)

    def pause_items(self) -> list[Item]:
        return [*super().pause_items(), Item("Finish", self.finish)]

    def game_over(self) -> None:
        self.book_game()
        self.recap = Recap.of(self.game_view)
        self.app.push(Result(self))

    def draw_own_score(self, canvas: Canvas, who: str) -> None:
        rows = (
            ("Best", f"{self.standing.best_score:,}"),
            ("Cleared in a row", f"{self.standing.streak:,}"),
            ("Challenge", self.live.spec.challenge_name),
        )
        self.draw_score(canvas, "Score" if self.books else "Rematch", rows, who)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.draw_count(canvas, self.game_view.motion.places[0], theme.PLAYER)


class Result(RatedCard):
    """The last seconds of a lost game play again beside it."""

    def __init__(self, play: PlayScene) -> None:
        super().__init__(play)
        self._play = play
        self.title, self.colour = "Maze cleared!", theme.GOLD
        if play.game_view.frame.outcome == Outcome.CAUGHT:
            catcher = theme.GHOST_CAST[play.game_view.catcher]
            self.title, self.colour = f"{catcher.name} caught you", catcher.colour

    @property
    def pace(self) -> int:
        return FLUID if self._play.recap and not self._play.recap.done else STILL

    def advance(self, seconds: float) -> None:
        if self._play.recap:
            self._play.recap.advance(seconds)

    def items(self) -> list[Item]:
        play = self._play
        return [
            Item("Play again", play.next_game),
            Item("Watch the replay", lambda: self.app.push(ReplayScene(self.app, play.replay))),
            play.dossier_item(),
            Item("Finish", self.leave),
        ]

    def leave(self) -> None:
        self._play.finish()

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        play, frame = self._play, self._play.game_view.frame
        cleared = frame.outcome == Outcome.CLEARED
        left = f"{widgets.counted(int(frame.pellets.sum()), 'pellet')} to go"
        remark = (
            "New best!"
            if play.new_best
            else f"{play.live.run.history[-1].points:,} bonus"
            if cleared
            else left
        )
        rest = self.draw_points(canvas, box, remark, play.new_best)
        rows = ("Best", f"{play.standing.best_score:,}"), ("Cleared in a row", f"{play.standing.streak:,}")
        used = 14 + widgets.facts(canvas, rows if play.books else (), rest, 16)
        room = Box(rest.x, rest.y + used, rest.width, rest.height - used)
        canvas.paragraph(play.live.remark, room, 17, theme.FORECAST)
