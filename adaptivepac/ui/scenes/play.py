"""A person's game, and the card between two games."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from adaptivepac.play.scoring import bonus, score
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.records import Standing, ratings_file, scores_file
from adaptivepac.ui.draw import text, theme, widgets
from adaptivepac.ui.draw.canvas import LEADING, Box, Canvas
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.hud import panels
from adaptivepac.ui.input.controls import RATINGS
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import PersonPilot
from adaptivepac.ui.scenes.base import Card
from adaptivepac.ui.scenes.game import save_item
from adaptivepac.ui.scenes.replay import ReplayScene
from adaptivepac.ui.scenes.steered import SteeredScene

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.ui.app import App


class PlayScene(SteeredScene):
    """`slot` is the save that follows the ghosts as they learn. A rematch counts for no record."""

    def __init__(
        self,
        app: "App",
        live: "LiveSession",
        finish: Callable[[], object],
        slot: str | None = None,
        rematch: bool = False,
    ) -> None:
        super().__init__(app, live, PersonPilot(live.session))
        self.finish, self.slot, self.rematch = finish, slot, rematch
        self._scores = scores_file(app.notify)
        self.standing: Standing = self._scores.read().standing(live.request.maze, live.request.challenge)
        self.new_best = False
        self._saved_memory = live.session.memory

    def pause_items(self) -> list[Item]:
        return [save_item(self.app, self.live), Item("Finish", self.finish)]

    def game_over(self) -> None:
        self._book_game()
        self.app.push(Result(self))

    def close(self) -> None:
        super().close()
        if self.game_view.over:
            self._book_game()
        else:
            self.live.next_game()  # an unfinished game still teaches the ghosts
        self._autosave()

    def _book_game(self) -> None:
        if self.session_view.replay is not None:
            return
        points, request = self.session_view.book_game().score, self.live.request
        self._autosave()
        if not self.rematch:
            cleared = self.game_view.frame.outcome == Outcome.CLEARED
            self.new_best = self.standing.games > 0 and points > self.standing.best_score
            self.standing.count(points, cleared)
            with self.app.carrying_on("Your score"), self._scores.changing() as scores:
                scores.standing(request.maze, request.challenge).count(points, cleared)

    def _autosave(self) -> None:
        session = self.live.session
        if self.slot and session.memory is not self._saved_memory:
            with self.app.carrying_on("The ghosts"):
                self.slot = self.live.save(self.app.library, self.slot)
                self._saved_memory = session.memory

    def draw(self, canvas: Canvas) -> None:
        frame, request = self.game_view.frame, self.live.request
        self.game_view.draw(canvas, self.session_view.draw_overlay)
        rows = (
            ("Best", f"{self.standing.best_score:,}"),
            ("Cleared in a row", f"{self.standing.streak:,}"),
            ("Challenge", request.challenge),
        )
        panels.draw_score(canvas, request.maze, frame, "Rematch" if self.rematch else "Score", rows)
        self.draw_hud(canvas)
        self.draw_count(canvas, self.game_view.motion.places[0], theme.PLAYER)


class Result(Card):
    shade = 0.15

    def __init__(self, play: PlayScene) -> None:
        super().__init__(play.app)
        self._play = play
        self.rating = 0
        self._caps: list[Box] = []
        self.title, self.colour = "Maze cleared!", theme.GOLD
        if play.game_view.frame.outcome == Outcome.CAUGHT:
            catcher = theme.GHOST_CAST[play.game_view.catcher]
            self.title, self.colour = f"{catcher.name} caught you", catcher.colour
        self.message = " ".join(play.live.session.commentary())
        if play.live.learns and not self.message:
            self.message = "The ghosts have not thought this game over yet."

    def items(self) -> list[Item]:
        play = self._play
        return [
            Item("Play again", play.next_game),
            Item(
                "Watch the replay",
                lambda: self.app.push(ReplayScene(self.app, play.session_view.book_game())),
            ),
            Item("Finish", self.leave),
        ]

    def leave(self) -> None:
        self._play.finish()

    def act(self, action: str) -> None:
        if action in RATINGS:
            self._rate(int(action))
        self._play.change_view(action)
        super().act(action)

    def point(self, at: Point, clicked: bool) -> None:
        for rating, cap in enumerate(self._caps, 1):
            if clicked and cap.collidepoint(at):
                self._rate(rating)
        super().point(at, clicked)

    def _rate(self, rating: int) -> None:
        with self.app.carrying_on("Your rating"):
            with ratings_file(self.app.notify).changing() as ratings:
                ratings.add(self._play.live.rating(rating, self.app.settings.speed))
            self.rating = rating
            self.app.speaker.play("choose")

    def body_height(self) -> float:
        return 170 + len(text.wrap(self.message, 18, self.width - 64)) * 18 * LEADING

    def _remark(self) -> str:
        play, frame = self._play, self._play.game_view.frame
        remarks = ["New best!"] if play.new_best else []
        if frame.outcome == Outcome.CLEARED:
            remarks.append(f"{bonus(frame):,} bonus")
            if play.standing.streak > 1 and not play.rematch:
                remarks.append(f"{play.standing.streak} in a row")
        else:
            remarks.append(f"{widgets.counted(int(frame.pellets.sum()), 'pellet')} to go")
        return "  ·  ".join(remarks)

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        points = f"{score(self._play.game_view.frame):,}"
        canvas.text(points, (box.centerx, box.y + 16), 46, bold=True, align="centre")
        colour = theme.GOLD if self._play.new_best else theme.MUTED
        canvas.text(self._remark(), (box.centerx, box.y + 56), 17, colour, align="centre")
        canvas.paragraph(self.message, Box(box.x, box.y + 82, box.width, 200), 18, theme.FORECAST, "centre")
        question = "Rating kept, on this computer only" if self.rating else "Rate this game, if you like"
        canvas.text(question, (box.centerx, box.bottom - 62), 15, theme.MUTED, align="centre")
        y = box.bottom - 28
        self._caps = [
            widgets.key_cap(canvas, key, (box.centerx - 90 + 38 * index, y), 16, int(key) == self.rating)
            for index, key in enumerate(RATINGS)
        ]
        canvas.text("dull", (box.centerx - 104, y), 15, theme.MUTED, align="right")
        canvas.text("gripping", (box.centerx + 104, y), 15, theme.MUTED)
