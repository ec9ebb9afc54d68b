"""The dossier: what the ghosts have found out about the player."""

from typing import TYPE_CHECKING

from adaptivepac.sim.maze import LEFT, Maze
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import dossier_map, sprites, text, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.dossier_map import DossierMap
from adaptivepac.ui.draw.guess_chart import draw_guesses
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.scene import Scene

if TYPE_CHECKING:
    from adaptivepac.play.dossier.habits import Habit

_MAP = Box(30, 56, 540, 612)
_GUESSES = Box(600, 112, 650, 222)
_HABITS = Box(600, 348, 650, 308)
_ROW, _ROWS = 62, 4
_FOOT = 690


class DossierPage(Scene):
    """It opens on `maze` if the player has played there, or else on the maze of their strongest habit."""

    def __init__(self, app: App, maze: Maze | None = None) -> None:
        from adaptivepac.play.dossier.guess_trend import stretches
        from adaptivepac.play.dossier.summary import dossier_of
        from adaptivepac.play.dossier.words import sentence

        self.app = app
        self.dossier = dossier_of(app.profile)
        self._trend = stretches(self.dossier.guesses)
        self._sentences = [sentence(habit, marked=True) for habit in self.dossier.habits]
        self._maps = [DossierMap(notes, _MAP) for notes in self.dossier.mazes]
        self._shown = self._first_row = 0
        self._chosen: int | None = None
        self._hotspots: list[tuple[Box, str | int]] = []
        if maze is not None and self._show(maze):
            self._choose_on_this_maze()
        elif self.dossier.habits:
            self._choose(0)

    def act(self, action: str) -> None:
        habits = self.dossier.habits
        if action in ("back", "confirm", "dossier"):
            self.app.pop()
        elif action in ("up", "down") and habits:
            step = 1 if action == "down" else -1
            self._choose(0 if self._chosen is None else (self._chosen + step) % len(habits))
            self.app.speaker.play("move")
        elif action in ("left", "right") and self._maps:
            self._shown = (self._shown + (1 if action == "right" else -1)) % len(self._maps)
            self._choose_on_this_maze()
            self.app.speaker.play("move")

    def point(self, at: Point, clicked: bool) -> None:
        target = next((target for box, target in self._hotspots if box.collidepoint(at)), None)
        if isinstance(target, int):
            self._choose(target)
        elif target and clicked:
            self.act(target)

    def _show(self, maze: Maze) -> bool:
        found = [index for index, each in enumerate(self._maps) if each.notes.maze.hash == maze.hash]
        self._shown = found[0] if found else self._shown
        return bool(found)

    def _choose(self, index: int) -> None:
        self._chosen = index
        self._first_row = max(min(self._first_row, index), index - _ROWS + 1)
        self._show(self.dossier.habits[index].maze)

    def _choose_on_this_maze(self) -> None:
        self._chosen = None
        if habits := self._habits_here():
            self._choose(habits[0][0] - 1)

    def _habits_here(self) -> "list[tuple[int, Habit]]":
        here = self._maps[self._shown].notes.maze.hash
        habits = enumerate(self.dossier.habits, 1)
        return [(number, habit) for number, habit in habits if habit.maze.hash == here]

    def draw(self, canvas: Canvas) -> None:
        self._hotspots = []
        self._draw_heading(canvas)
        if self._maps:
            self._draw_map(canvas)
        else:
            _draw_blank(canvas)
        draw_guesses(canvas, _GUESSES, self._trend)
        self._draw_habits(canvas)
        hints = [("Esc", "Back")]
        hints += [("↑ ↓", "Habit")] * (len(self.dossier.habits) > 1)
        hints += [("← →", "Maze")] * (len(self._maps) > 1)
        self._hotspots.append((widgets.key_hints(canvas, hints, (_HABITS.x + 4, _FOOT))[0], "back"))

    def _draw_heading(self, canvas: Canvas) -> None:
        profile, dossier, x = self.app.profile, self.dossier, _GUESSES.x + 4
        canvas.text("What they know about you", (x, 44), 34, bold=True)
        lives = "1 life" if dossier.games == 1 else f"{dossier.games:,} lives"
        seen = f"From your last {lives}, with {widgets.counted(dossier.turns, 'turn')}"
        used = canvas.text(seen if dossier.games else "Nothing yet", (x, 84), 17, theme.MUTED)
        if profile.is_named:
            at, room = (_GUESSES.right - 4, 84), _GUESSES.width - used - 32
            canvas.text(profile.name, at, 19, theme.PLAYER, bold=True, align="right", room=room)
        for ghost in range(len(theme.GHOST_CAST)):
            canvas.picture(
                sprites.ghost(ghost, canvas.length(36), LEFT), _GUESSES.right - 138 + 39 * ghost, 42
            )

    def _draw_map(self, canvas: Canvas) -> None:
        shown, habits = self._maps[self._shown], self._habits_here()
        chosen = next((habit for number, habit in habits if number - 1 == self._chosen), None)
        shown.draw(canvas, habits, chosen)
        name = shown.notes.maze.name
        canvas.text(name[:1].upper() + name[1:], (_MAP.centerx, 32), 21, bold=True, align="centre", room=220)
        if len(self._maps) > 1:
            for arrow, action, x in (("‹", "left", _MAP.centerx - 130), ("›", "right", _MAP.centerx + 130)):
                canvas.text(arrow, (x, 32), 26, theme.ACCENT, bold=True, align="centre")
                self._hotspots.append((Box(x - 24, 8, 48, 48), action))
        _draw_legend(canvas, _MAP.x + 56)

    def _draw_habits(self, canvas: Canvas) -> None:
        habits = self.dossier.habits
        inside = widgets.panel(canvas, _HABITS, "Your habits")
        if not habits:
            words = (
                "None that they are sure of yet. A habit is written down only when you have shown it "
                "often enough to rule out chance."
            )
            canvas.paragraph(words, inside.move(0, 8), 18)
            return
        rows = range(self._first_row, min(self._first_row + _ROWS, len(habits)))
        if len(habits) > _ROWS:
            place = f"{rows[0] + 1} to {rows[-1] + 1} of {len(habits)}"
            canvas.text(place, (inside.right, _HABITS.y + 26), 14, theme.MUTED, align="right")
        for index in rows:
            row = Box(inside.x - 12, inside.y + (index - rows[0]) * _ROW, inside.width + 24, _ROW)
            _draw_habit(canvas, row, index + 1, habits[index], self._sentences[index], index == self._chosen)
            self._hotspots.append((row, index))


def _draw_habit(canvas: Canvas, row: Box, number: int, habit: "Habit", words: str, chosen: bool) -> None:
    if chosen:
        canvas.box(row.inflate(0, -4), theme.RAISED, 12)
    dossier_map.badge(canvas, number, (row.x + 28, row.centery), chosen)
    lines = text.wrap(words, 18, row.width - 196, 2)
    for index, line in enumerate(lines):
        canvas.text(line, (row.x + 56, row.centery + 23 * (index - (len(lines) - 1) / 2)), 18)
    where = habit.maze.name if habit.place else "anywhere"
    tally = Box(row.right - 124, row.centery + 8, 108, 6)
    canvas.text(where, (tally.right, row.centery - 9), 14, theme.MUTED, align="right", room=tally.width)
    canvas.box(tally, theme.NIGHT)
    canvas.box(Box(tally.topleft, (max(6, tally.width * habit.count / habit.out_of), 6)), theme.FORECAST)


def _draw_legend(canvas: Canvas, x: float) -> None:
    for words, weight, thickness in (("Rare route", 0.1, 3), ("Usual route", 1, 9)):
        canvas.box(Box(x, _FOOT - thickness / 2, 28, thickness), dossier_map.route_colour(weight))
        x += 60 + canvas.text(words, (x + 36, _FOOT), 15, theme.MUTED)
    canvas.picture(sprites.cross(0, canvas.length(20)), x + 9, _FOOT)
    canvas.text("Caught here", (x + 26, _FOOT), 15, theme.MUTED)


def _draw_blank(canvas: Canvas) -> None:
    sheet = Box(_MAP.x, _GUESSES.y, _MAP.width, _HABITS.bottom - _GUESSES.y)
    canvas.box(sheet)
    widgets.cast(canvas, (sheet.centerx, sheet.centery - 70), 72)
    canvas.text(
        "They have not met you yet", (sheet.centerx, sheet.centery + 40), 24, bold=True, align="centre"
    )
    words = "Play, and your routes and the places where they catch you will be drawn here."
    canvas.paragraph(words, Box(sheet.x + 70, sheet.centery + 68, sheet.width - 140, 80), align="centre")
