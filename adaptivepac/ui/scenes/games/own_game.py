"""What a person's Classic games and runs share: their ghosts are kept, and a capture is shown again."""

from typing import TYPE_CHECKING

from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.recap import Recap
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.input.controls import RATINGS
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import PersonPilot
from adaptivepac.ui.scenes.games.game import SideCard, save_item
from adaptivepac.ui.scenes.games.steered import SteeredScene
from adaptivepac.ui.scenes.menus.dossier import DossierPage

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.play.recorder import Recorder


class OwnGameScene(SteeredScene):
    """Without `books` it is a rematch, of which only the replays are kept."""

    def __init__(self, app: App, live: "LiveSession", books: "Recorder | None") -> None:
        super().__init__(app, live, PersonPilot(live.session, live))
        self.books = books
        self.recap: Recap | None = None
        self._who = app.profile.name if app.profile.is_named else ""
        self.game_view.between_steps = self.after_step

    def draw_own_score(self, canvas: Canvas, who: str) -> None:
        raise NotImplementedError

    def after_step(self) -> None:
        if self.books:
            self.books.stepped(self.app.settings.speed)
        self.session_view.catch_up()

    def book_game(self) -> None:
        (self.books or self.live).end_game()
        self.replay = self.live.run.replay()

    def next_game(self) -> None:
        self.recap = None
        if self.books:
            self.books.next_game()
        super().next_game(advance=not self.books)

    def close(self) -> None:
        if self.books:
            self.books.close()
        super().close()

    def dossier_item(self) -> Item:
        return Item("Dossier", lambda: self.change_view("dossier"))

    def pause_items(self) -> list[Item]:
        return [self.dossier_item(), *([save_item(self.app, self.live)] if self.live.learns else [])]

    def change_view(self, action: str) -> None:
        if action == "dossier":
            self.app.push(DossierPage(self.app, self.live.session.maze))
        super().change_view(action)

    @property
    def shown(self) -> GameView:
        return self.recap.game_view if self.recap else self.game_view

    def draw(self, canvas: Canvas) -> None:
        if self.recap:
            self.recap.draw(canvas)
        else:
            self.session_view.draw(canvas)
        if not self.beside_a_card:
            self.draw_own_score(canvas, self._who)
            dossier = self.app.controls.label("dossier"), "Dossier"
            self.draw_team(canvas, self.shown, ("Enter", "Go on") if self.recap else dossier)
        self.draw_right_side(canvas)


class RatedCard(SideCard):
    """The end of a person's game or run. It asks for a rating only if the settings say so."""

    def __init__(self, scene: OwnGameScene) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self.rating = 0
        self._caps: list[Box] = []

    def act(self, action: str) -> None:
        if action in RATINGS and self.app.settings.ask_rating:
            self._rate(int(action))
        self._scene.change_view(action)
        super().act(action)

    def point(self, at: Point, clicked: bool) -> None:
        for rating, cap in enumerate(self._caps, 1):
            if clicked and cap.collidepoint(at):
                self._rate(rating)
        super().point(at, clicked)

    def _rate(self, rating: int) -> None:
        if self._scene.books and self._scene.books.rate(rating):
            self.rating = rating
            self.app.speaker.play("choose")

    def draw_points(self, canvas: Canvas, box: Box, remark: str, proud: bool) -> Box:
        """Also draws the rating question. Returns the room between the two."""
        figure = f"{self._scene.live.run.status.score:,}"
        canvas.text(figure, (box.centerx, box.y + 22), min(46, 390 // len(figure)), bold=True, align="centre")
        colour = theme.GOLD if proud else theme.MUTED
        canvas.text(remark, (box.centerx, box.y + 62), 17, colour, align="centre", room=box.width)
        rest = Box(box.x, box.y + 86, box.width, box.height - 86)
        if self.app.settings.ask_rating:
            self._draw_question(canvas, box)
            rest.height -= 84
        return rest

    def _draw_question(self, canvas: Canvas, box: Box) -> None:
        question = "Kept on this computer only" if self.rating else "Rate this game, if you like"
        canvas.text(question, (box.centerx, box.bottom - 68), 15, theme.MUTED, align="centre")
        y = box.bottom - 38
        self._caps = [
            widgets.key_cap(canvas, key, (box.centerx - 90 + 38 * index, y), 16, int(key) == self.rating)
            for index, key in enumerate(RATINGS)
        ]
        canvas.text("dull", (box.centerx - 90, y + 27), 14, theme.MUTED)
        canvas.text("gripping", (box.centerx + 90, y + 27), 14, theme.MUTED, align="right")
