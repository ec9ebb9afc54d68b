"""A person's arcade run, and the card at its end."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from adaptivepac.play.run.events import EventKind
from adaptivepac.sim.maze import DIRECTIONS
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.recap import Recap
from adaptivepac.ui.hud.hints import Hints
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Confirm
from adaptivepac.ui.scenes.games.own_game import OwnGameScene, RatedCard
from adaptivepac.ui.scenes.games.replay import ReplayScene
from adaptivepac.ui.scenes.menus.dossier import DossierPage
from adaptivepac.ui.scenes.menus.top_ten import TopTenPage

if TYPE_CHECKING:
    from adaptivepac.play.recorder import Recorder


def _own_rank(rank: float | None) -> str:
    return "not known yet" if rank is None else str(widgets.rung(rank))


class RunScene(OwnGameScene):
    """However it is left, a run that is not over is suspended. `again` starts another like it."""

    books: "Recorder"

    def __init__(self, app: App, books: "Recorder", again: Callable[[], object]) -> None:
        assert books.live.run
        super().__init__(app, books.live, books)
        self.run, self.again = books.live.run, again
        self._hints = Hints(app.settings, self.game_view)
        self._announce_level()

    def _announce_level(self) -> None:
        if self.session_view.card_seconds:
            self.app.speaker.play("level")

    def pause_items(self) -> list[Item]:
        question = "Your score so far will count for the top ten."
        end = Item(
            "End this run", lambda: self.app.push(Confirm(self.app, "End this run", question, self._end))
        )
        return [*super().pause_items(), end, Item("Suspend and leave", self.app.home)]

    def act(self, action: str) -> None:
        if action == "pause":  # also during an ending, as the next life follows by itself
            self.pause()
        elif self.recap and action in ("confirm", "back"):
            self._go_on()
        elif action == "confirm" and self._hints.showing:
            self._hints.skip()
        else:
            if action in DIRECTIONS and self._hints.awaiting_first_key:
                self._hints.steered()
                self.session_view.card_seconds = 0
            super().act(action)

    def after_step(self) -> None:
        super().after_step()
        self._hints.after_step()

    def advance(self, seconds: float) -> None:
        if self.recap:
            self.recap.advance(seconds)
            if self.recap.done:
                self._go_on()
        elif self._hints.awaiting_first_key:
            self.session_view.after_card(seconds)
        else:
            super().advance(seconds)

    def game_over(self) -> None:
        self.book_game()
        self.recap = Recap.of(self.game_view)
        if not self.recap:
            self._go_on()

    def _go_on(self) -> None:
        self.recap = None
        if self.run.over:
            self._end()
        else:
            self.next_game()
            self._announce_level()

    def _end(self) -> None:
        if not self.books.end_run():
            return
        self.replay = self.live.run.replay()
        self.app.speaker.play("over")
        self.app.back_to(self)
        self.app.push(RunOver(self))

    def draw_own_score(self, canvas: Canvas, who: str) -> None:
        standing = self.run.status
        rows = [("Your rank", _own_rank(self.books.rank))] if standing.ranked else []
        self.draw_score(canvas, "", [*rows, ("Best run", f"{max(self.books.best, standing.score):,}")], who)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.app.scenes[-1] is not self:
            return
        if self.session_view.card_seconds:
            self.session_view.draw_card(canvas, self.live.remark)
            return
        self._hints.draw()
        if not self._hints.awaiting_first_key:
            self.draw_count(canvas, self.game_view.motion.places[0], theme.PLAYER)


class RunOver(RatedCard):
    title = "Run over"

    def __init__(self, scene: RunScene) -> None:
        super().__init__(scene)
        self._ended = scene
        self.colour = theme.GOLD if scene.books.place == 1 else theme.MUTED
        tally, standing, turns = scene.run.tally, scene.run.status, scene.replay.guesses
        self._rows = [
            ("Levels cleared", f"{standing.levels_cleared:,}"),
            ("Ghosts eaten", f"{tally[EventKind.GHOST]:,}"),
            ("Prizes", f"{tally[EventKind.PRIZE]:,}"),
            ("Bluffs", f"{tally[EventKind.BLUFF]:,}"),
            ("Narrow escapes", f"{tally[EventKind.ESCAPE]:,}"),
        ]
        if guesses := [guess for game in range(len(turns)) for guess in scene.replay.guesses_of(game)]:
            self._rows.append(("Turns guessed", f"{sum(guess.right for guess in guesses)} of {len(guesses)}"))
        if standing.ranked and scene.books.first_rank is not None:
            self._rows.append(("Your rank before", _own_rank(scene.books.first_rank)))
        if standing.ranked:
            self._rows.append(("Your rank now", _own_rank(scene.books.rank)))

    def _rate(self, rating: int) -> None:
        if self._ended.live.games:
            super()._rate(rating)

    def items(self) -> list[Item]:
        return [
            Item("Top ten", self._show_top_ten),
            Item("Play again", self._play_again),
            Item("Watch the replay", lambda: self.app.push(ReplayScene(self.app, self._ended.replay))),
            Item("Back to the menu", self.leave),
        ]

    def leave(self) -> None:
        self.app.home()

    def _play_again(self) -> None:
        self.app.home()
        self._ended.again()

    def _show_top_ten(self) -> None:
        app, ended = self.app, self._ended
        then = [
            Item("Dossier: what they know", lambda: app.push(DossierPage(app))),
            Item("Play again", self._play_again),
            Item("Back to the menu", app.home),
        ]
        app.home()
        app.push(TopTenPage(app, ended.books.category, ended.books.record, then))

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        place = self._ended.books.place
        remark = "Your best run!" if place == 1 else f"Number {place} of your top ten" if place else ""
        widgets.facts(canvas, self._rows, self.draw_points(canvas, box, remark, place is not None), 16)
