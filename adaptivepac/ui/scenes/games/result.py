"""The cards at the end of a Classic game and of an arcade run."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.hud.panels import LEFT_SIDE, Rows
from adaptivepac.ui.input.controls import RATINGS
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scene import FLUID, STILL
from adaptivepac.ui.scenes.base import SideCard
from adaptivepac.ui.scenes.games.replay import ReplayScene
from adaptivepac.ui.scenes.games.run_picture import RunPicture
from adaptivepac.ui.scenes.menus.files import ask_where_to_save
from adaptivepac.ui.scenes.menus.top_ten import TopTenPage

if TYPE_CHECKING:
    from adaptivepac.ui.scenes.games.play import PlayScene

_PICTURE = Box(LEFT_SIDE.right + 16, LEFT_SIDE.y, 1248 - LEFT_SIDE.right, LEFT_SIDE.height)
_SAVED_PIXELS = (1920, 1080)


class _Ending(SideCard):
    """It asks for a rating only if the settings say so."""

    def __init__(self, play: "PlayScene") -> None:
        super().__init__(play.app)
        self.play = play
        self._rating = 0
        self._caps: list[Box] = []

    @property
    def _asks(self) -> bool:
        return bool(self.app.settings.ask_rating and self.play.recorder and self.play.live.games)

    def reviewing_items(self) -> list[Item]:
        app, play = self.app, self.play
        return [
            Item("Watch the replay", lambda: app.push(ReplayScene(app, play.live.run.replay()))),
            Item("Dossier", lambda: play.change_view("dossier")),
        ]

    def act(self, action: str) -> None:
        if action in RATINGS and self._asks and self.play.recorder and self.play.recorder.rate(int(action)):
            self._rating = int(action)
            self.app.speaker.play("choose")
        self.play.change_view(action)
        super().act(action)

    def point(self, at: Point, clicked: bool) -> None:
        for rating, cap in zip(RATINGS, self._caps, strict=False):
            if clicked and cap.collidepoint(at):
                self.act(rating)
        super().point(at, clicked)

    def draw_score(self, canvas: Canvas, box: Box, remark: str, proud: bool, rows: Rows) -> float:
        """Also draws the question. Returns the height that the score and the rows take."""
        figure = f"{self.play.live.run.status.score:,}"
        canvas.text(figure, (box.centerx, box.y + 22), min(46, 320 // len(figure)), bold=True, align="centre")
        colour = theme.GOLD if proud else theme.MUTED
        canvas.text(remark, (box.centerx, box.y + 60), 16, colour, align="centre", room=box.width)
        if self._asks:
            question = "Kept on this computer only" if self._rating else "Rate this game, if you like"
            canvas.text(question, (box.centerx, box.bottom - 68), 14, theme.MUTED, align="centre")
            left, y = box.centerx - 90, box.bottom - 38
            self._caps = [
                widgets.key_cap(canvas, key, (left + 38 * index, y), 16, int(key) == self._rating)
                for index, key in enumerate(RATINGS)
            ]
            canvas.text("dull", (left, y + 27), 14, theme.MUTED)
            canvas.text("gripping", (left + 180, y + 27), 14, theme.MUTED, align="right")
        return 82 + widgets.facts(canvas, rows, box.move(0, 82), 15)


class Result(_Ending):
    """The last seconds of a lost game play again beside it."""

    title = "Maze cleared!"
    colour = theme.GOLD

    def __init__(self, play: "PlayScene") -> None:
        super().__init__(play)
        if play.game_view.frame.outcome == Outcome.CAUGHT:
            name, self.colour = theme.GHOST_CAST[play.game_view.catcher]
            self.title = f"{name} caught you"

    @property
    def pace(self) -> int:
        return FLUID if self.play.recap and not self.play.recap.done else STILL

    def advance(self, seconds: float) -> None:
        if self.play.recap:
            self.play.recap.advance(seconds)

    def items(self) -> list[Item]:
        return [Item("Play again", self.play.next_game), *self.reviewing_items(), Item("Finish", self.leave)]

    def leave(self) -> None:
        self.play.finish()

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        play, last = self.play, self.play.live.run.history[-1]
        best = bool(play.recorder and play.recorder.new_best)
        left = int(play.game_view.frame.pellets.sum())
        remark = f"{widgets.counted(left, 'pellet')} to go" if left else f"{last.points:,} bonus"
        used = 14 + self.draw_score(canvas, box, "New best!" if best else remark, best, play.heading()[1])
        room = Box(box.x, box.y + used, box.width, box.height - used - 84 * self._asks)
        canvas.paragraph(play.live.remark, room, 15, theme.FORECAST)


class RunOver(_Ending):
    """It stands beside the picture of the run."""

    title = "Run over"
    see_through = False

    def __init__(self, play: "PlayScene") -> None:
        super().__init__(play)
        assert play.recorder
        self._recorder, self._run = play.recorder, play.live.run
        self._picture = RunPicture(self._run, _PICTURE)
        self.colour = theme.GOLD if self._recorder.place == 1 else theme.MUTED

    def items(self) -> list[Item]:
        app, recorder = self.app, self._recorder
        name = f"adaptivepac-{date.today()}-{self._run.status.score}.png"
        return [
            Item("Play again", self.play.next_game),
            Item("Save this picture", lambda: ask_where_to_save(app, "Save the picture", name, self._save)),
            Item("Top ten", lambda: app.push(TopTenPage(app, recorder.category, recorder.record))),
            *self.reviewing_items(),
            Item("Back to the menu", self.leave),
        ]

    def leave(self) -> None:
        self.app.home()

    def _save(self, path: Path) -> None:
        canvas = Canvas(pygame.Surface(_SAVED_PIXELS))
        RunPicture(self._run, Box(20, 20, 1240, 680), signed=True).draw(canvas)
        canvas.paint()
        save_screenshot(canvas.screen, path)

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        self._picture.draw(canvas)
        recorder, place = self._recorder, self._recorder.place
        best = "Your best today!" if self.play.live.spec.daily else "Your best run!"
        remark = best if place == 1 else f"Number {place} of your top ten" if place else ""
        rows = [("Levels cleared", f"{self._run.status.levels_cleared:,}"), *self.play.heading()[1]]
        ranks = ("Your rank earlier", recorder.first_rank), ("Your rank now", recorder.rank)
        rows += [(words, str(widgets.rung(rank))) for words, rank in ranks if rank is not None]
        self.draw_score(canvas, box, remark, place is not None, rows)
