"""The scene in which a person plays, whatever the kind of run."""

from math import ceil, dist
from typing import TYPE_CHECKING

from adaptivepac.play.run.perks import Perk
from adaptivepac.sim.maze import DIRECTIONS, STAY
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.draw.recap import Recap
from adaptivepac.ui.hud.hud import draw_ghosts_side
from adaptivepac.ui.hud.panels import MAZE_AREA, Rows
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import PersonPilot
from adaptivepac.ui.scenes.base import Confirm, SideCard
from adaptivepac.ui.scenes.games.game import GameScene, snapshot_item
from adaptivepac.ui.scenes.games.hints import Hints
from adaptivepac.ui.scenes.games.perk_pick import PerkPick
from adaptivepac.ui.scenes.games.replay import recap_of
from adaptivepac.ui.scenes.games.result import Result, RunOver
from adaptivepac.ui.scenes.games.stage import Stage
from adaptivepac.ui.scenes.games.summary import Summary
from adaptivepac.ui.scenes.menus.dossier import DossierPage

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.play.recorder import Recorder

_COUNT_SECONDS = 0.5
_COUNTS = 3
_BADGE = 116  # page units across the disc that shows the count


class PlayScene(GameScene):
    """It counts in, passes the keys on, and pauses when the player's attention goes.

    The `recorder` stores all that is kept. A rematch, a study and Be a ghost have none.
    """

    pilot_kind = PersonPilot

    def __init__(self, app: App, live: "LiveSession", recorder: "Recorder | None" = None) -> None:
        self.pilot = self.pilot_kind(live.run, app.controls.held)
        super().__init__(app, Stage(app, live, self.pilot))
        self.recorder = recorder
        self.game_view.sound, self.game_view.between_steps = app.speaker.play, self.after_step
        self.hints = Hints(app.settings, self.game_view, live.spec, teaching=recorder is not None)
        self._name = app.profile.name if app.profile.is_named else ""
        self._count = 0
        self._begin_game()
        if live.run.offer:  # the run was suspended between two levels
            self.game_view.skip_ending()

    @property
    def speed(self) -> int:
        """The game's speed in percent."""
        return self.app.settings.speed

    def _begin_game(self) -> None:
        self.recap: Recap | None = None
        self.counting = _COUNTS * _COUNT_SECONDS
        self._began_unseen = not self.app.focused
        if self.stage.card_seconds:
            self.app.speaker.play("level")

    def next_game(self, perk: Perk | None = None) -> None:
        """Starts the next life or level, or a new run if this one is over."""
        (self.recorder or self.live).next_game(perk)
        self.pilot.wanted = STAY
        self.stage.show_next_game()
        self._begin_game()
        self.app.back_to(self)

    def after_step(self) -> None:
        if self.recorder:
            self.recorder.stepped(self.speed)
        self.stage.catch_up()
        self.hints.after_step()

    def game_over(self) -> None:
        """Called when a game has ended, and its ending has been shown."""
        (self.recorder or self.live).end_game()
        self.recap = recap_of(self.game_view, list(self.live.run.past))
        if self.live.spec.is_classic:
            self.app.push(Result(self))
        elif not self.recap:
            self._go_on()

    def _go_on(self) -> None:
        self.recap, run = None, self.live.run
        if run.over:
            self._show_the_end()
        elif run.offer:
            self.app.push(PerkPick(self, run.offer))
        else:
            self.next_game()

    def _end_early(self) -> None:
        if self.recorder and self.recorder.end_run():
            self._show_the_end()

    def _show_the_end(self) -> None:
        self.app.speaker.play("over")
        self.app.back_to(self)
        self.app.push(RunOver(self))

    def finish(self) -> None:
        """Leaves Classic. A sitting ends with its summary, and a rematch goes back to that."""
        app = self.app
        app.back_to(self)
        app.pop()
        if self.recorder:
            app.home()
            if self.live.games:
                app.push(Summary(app, self.live, lambda rematch: PlayScene(app, rematch)))

    def close(self) -> None:
        (self.recorder or self.live).close()

    def pause_items(self) -> list[Item]:
        app = self.app
        items = [Item("Dossier", lambda: self.change_view("dossier"))]
        if self.live.learns:
            items.append(snapshot_item(app, self.live))
        if self.live.spec.is_classic:
            return [*items, Item("Finish", self.finish)]
        question = Confirm(
            app, "End this run", "Your score so far will count for the top ten.", self._end_early
        )
        return [*items, Item("End this run", lambda: app.push(question)), Item("Suspend and leave", app.home)]

    def change_view(self, action: str) -> None:
        if action == "dossier" and self.game_view.revealing:
            self.app.push(DossierPage(self.app, self.live.session.maze))
        elif self.game_view.revealing:
            super().change_view(action)

    def resume(self) -> None:
        if not self.game_view.over:
            self.counting = max(self.counting, _COUNT_SECONDS)

    def interrupt(self) -> None:
        if not self.game_view.over:
            self.pause()

    def act(self, action: str) -> None:
        if action in ("confirm", "back") and self.recap:
            self._go_on()
        elif action in ("confirm", "back") and self.game_view.over:
            self.game_view.skip_ending()
        elif action == "confirm":
            self.stage.card_seconds = 0
            self.hints.skip()
        elif action in DIRECTIONS and not self.game_view.over:
            if self.hints.awaiting_first_key:
                self.hints.steered()
                self.stage.card_seconds = 0
            self.pilot.press(DIRECTIONS.index(action), self.game_view)
        else:
            super().act(action)

    def advance(self, seconds: float) -> None:
        if self._began_unseen:
            self._began_unseen = False
            self.interrupt()
        elif self.recap:
            self.recap.advance(seconds)
            if self.recap.done:
                self._go_on()
        elif (seconds := self.stage.after_card(seconds)) and not self.hints.awaiting_first_key:
            self.game_view.advance(self._after_counting(seconds), self.speed / 100)
            if self.game_view.settled:
                self.stage.catch_up()
                self.game_over()

    def _after_counting(self, seconds: float) -> float:
        """Returns what the count leaves of these seconds."""
        if self.counting <= 0 or self.game_view.over:
            return seconds
        waited = min(seconds, self.counting)
        self.counting -= waited
        self.game_view.age(waited)
        if (count := ceil(self.counting / _COUNT_SECONDS)) != self._count:
            self._count = count
            self.app.speaker.play("count" if count else "go")
            if self.game_view.frame.step == 0:
                self.stage.catch_up()
            self.game_view.replan()
        return seconds - waited

    def keys(self) -> list[tuple[str, str]]:
        if self.recap:
            return [("Enter", "Go on"), *super().keys()]
        dossier = [(self.app.controls.label("dossier"), "Dossier")] if self.game_view.revealing else []
        return [*dossier, *super().keys()]

    def heading(self) -> tuple[str, Rows]:
        """The words above the score, and the facts below it."""
        recorder, spec = self.recorder, self.live.spec
        if recorder is None:
            return "Rematch", ()
        rows = [
            ("Best today" if spec.daily else "Best", f"{max(recorder.best, self.live.run.status.score):,}")
        ]
        if spec.is_classic:
            rows += [
                ("Cleared in a row", f"{recorder.standing.streak:,}"),
                ("Challenge", spec.challenge_name),
            ]
        return self._name or ("Daily run" if spec.daily else "Score"), rows

    def draw(self, canvas: Canvas) -> None:
        (self.recap or self.stage).draw(canvas)
        shown = self.recap.game_view if self.recap else self.game_view
        if not isinstance(self.app.scenes[-1], SideCard):
            self.draw_hud(canvas, *self.heading(), shown)
        elif self.game_view.revealing:
            draw_ghosts_side(canvas, shown, self.live, self.app.settings.details)
        if not self.on_top or self.game_view.over:
            return
        if self.stage.card_seconds:
            self.stage.draw_card(canvas)
        elif self.counting > 0 and not self.hints.awaiting_first_key:
            self._draw_count(canvas)
        else:
            self.hints.draw()

    def _draw_count(self, canvas: Canvas) -> None:
        """A ring closes on the player's own figure, so that they find it in time."""
        maze_view, places = self.game_view.maze_view, self.game_view.motion.places
        beat, colour = self.counting / _COUNT_SECONDS, self.pilot.colour
        maze_view.put_ring(places[self.pilot.figure], 2 + (0 if maze_view.calm else 1.2 * beat), colour, 0.8)
        if self.game_view.frame.step:
            return
        # The count stands in the middle of the maze, unless it would hide a figure there.
        figures = [canvas.on_page(maze_view.pixel(place)) for place in places]
        spots = [(MAZE_AREA.centerx, MAZE_AREA.centery + offset) for offset in (0, -_BADGE, _BADGE)]
        x, y = max(spots, key=lambda spot: min(_BADGE, *(dist(spot, figure) for figure in figures)))
        canvas.dot(x, y, _BADGE, colour)
        canvas.dot(x, y, _BADGE - 8, theme.NIGHT)
        canvas.text(str(ceil(beat)), (x, y - 1), 68, colour, bold=True, align="centre")
