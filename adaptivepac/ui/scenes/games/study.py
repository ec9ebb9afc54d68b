"""A study as its participant sees it. Teams are lettered by their turn, so no screen tells who they are."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from adaptivepac.play.live_session import LiveSession
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.rules import Outcome
from adaptivepac.study.attendance import Attendance, Game, Question
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import text, theme
from adaptivepac.ui.draw.canvas import LEADING, Box, Canvas
from adaptivepac.ui.draw.widgets import counted
from adaptivepac.ui.hud.panels import Rows
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Card
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.loading import when_ready

_WHAT_IS_KEPT = (
    "Your moves, your answers and their times are kept in a file on this computer, under the code that the "
    "researcher gave you. This program sends nothing anywhere. You may stop whenever you like."
)
_SIZE, _GAP = 18, 12


def begin_study(app: App, attendance: Attendance) -> None:
    """All the brains are made ready first, or a wait before one of them would mark it."""
    brains = [team.brain for team in attendance.study.teams.values()]
    when_ready(app, lambda: app.push(StudyDesk(app, attendance)), brains)


def _team(block: int) -> str:
    return f"Team {ascii_uppercase[block - 1]}"


class StudyDesk(Card):
    """Tells what comes next: the notice, a team, a question, or the end."""

    width = 760

    def __init__(self, app: App, attendance: Attendance) -> None:
        super().__init__(app)
        self._attendance = attendance
        self._paragraphs: list[str] = []
        self._items: list[Item] = []
        self.resume()

    def items(self) -> list[Item]:
        return self._items

    def leave(self) -> None:
        """Esc pauses a game, so one press too many must not end the study."""

    def resume(self) -> None:
        attendance, self.menu.index = self._attendance, 0
        if not attendance.agreed:
            self._show_notice()
        elif isinstance(step := attendance.next, Game):
            self._show_team(step)
        elif step:
            self._show_question(step)
        else:
            self.title, self._paragraphs = "Thank you", ["That was all. Please tell the researcher."]
            self._items = [Item("Close", self.app.quit)]

    def _show_notice(self) -> None:
        attendance, plan = self._attendance, self._attendance.study.plan
        course = (
            f"After a practice game you will meet {counted(attendance.pair_count, 'pair')} of teams of "
            f"ghosts, and play {counted(plan.games, 'game')} against each team. After each pair you "
            "answer one question."
        )
        self.title, self._paragraphs = plan.title, [course, _WHAT_IS_KEPT, *filter(None, [plan.notice])]
        self._items = [
            Item("I agree to take part", self._then(attendance.agree)),
            Item("No, thank you", self.app.quit),
        ]

    def _show_team(self, game: Game) -> None:
        attendance = self._attendance
        if game.block == 0:
            self.title = "Practice"
            self._paragraphs = [
                "You are the fish. Steer with the arrow keys or a gamepad, eat every pellet, and keep away "
                "from the ghosts. A game ends when they catch you, or when the maze is clear.",
                "This game does not count.",
            ]
        else:
            left = attendance.games_in(game.block) - game.number
            self.title = _team(game.block)
            self._paragraphs = [
                f"Pair {(game.block + 1) // 2} of {attendance.pair_count}. "
                f"You have {counted(left, 'game')} to play against this team."
            ]
        self._items = [Item("Play", partial(self._play, game)), Item("Stop for now", self.app.quit)]

    def _show_question(self, question: Question) -> None:
        answer, first = partial(self._attendance.answer, question), 2 * question.pair + 1
        self.title = f"{_team(first)} or {_team(first + 1)}?"
        self._paragraphs = [self._attendance.study.plan.question]
        self._items = [
            Item("Choose with ↑ and ↓, then Enter"),  # so that no answer is the default
            Item(f"{_team(first)}, the first of the two", self._then(partial(answer, "first"))),
            Item(f"{_team(first + 1)}, the second of the two", self._then(partial(answer, "second"))),
            Item("No difference", self._then(partial(answer, "neither"))),
        ]

    def _then(self, step: Callable[[], object]) -> Callable[[], None]:
        def take() -> None:
            step()
            self.resume()

        return take

    def _play(self, game: Game) -> None:
        team, maze = game.team, self._attendance.study.maze
        spec = RunSpec(team.brain, mazes=(maze,), challenge=team.challenge, seed=game.seed)
        live = LiveSession(spec, *self._attendance.ghosts(game), frozen=team.frozen)
        self.app.push(StudyGame(self.app, live, self._attendance, game))

    def _height(self, paragraph: str) -> float:
        return len(text.wrap(paragraph, _SIZE, self.width - 64, 12)) * _SIZE * LEADING + _GAP

    def body_height(self) -> float:
        return sum(map(self._height, self._paragraphs))

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        top = box.y
        for paragraph in self._paragraphs:
            height = self._height(paragraph)
            canvas.paragraph(paragraph, Box(box.x, top, box.width, height), _SIZE, theme.INK, "centre")
            top += height


class StudyGame(PlayScene):
    """The games of one block. They look and sound the same with any brain."""

    def __init__(self, app: App, live: LiveSession, attendance: Attendance, game: Game) -> None:
        super().__init__(app, live)
        self._attendance, self.game_view.revealing = attendance, False
        self._take_up(game)

    def heading(self) -> tuple[str, Rows]:
        return self.caption, ()

    @property
    def speed(self) -> int:
        return self._attendance.study.plan.speed

    def pause(self) -> None:
        self.app.push(
            _Break(self.app, "Paused", Item("Resume", self.app.pop), Item("Stop for now", self.app.quit))
        )

    def game_over(self) -> None:
        self._book()
        following = self._attendance.next
        title = "Caught" if self.live.session.outcome == Outcome.CAUGHT else "Maze cleared!"
        if isinstance(following, Game) and following.block == self._game.block:
            self.app.push(_Break(self.app, title, Item("Next game", partial(self._play_next, following))))
        else:
            self.app.push(_Break(self.app, title, Item("Go on", self._back_to_the_desk)))

    def close(self) -> None:
        try:
            self._book()
        finally:
            super().close()

    def _take_up(self, game: Game) -> None:
        self._game, self._booked = game, False
        count = self._attendance.games_in(game.block)
        self.caption = f"{_team(game.block)}, game {game.number + 1} of {count}" if game.block else "Practice"

    def _play_next(self, game: Game) -> None:
        self.next_game()
        self._take_up(game)

    def _back_to_the_desk(self) -> None:
        self.app.back_to(self)
        self.app.pop()

    def _book(self) -> None:
        session = self.live.session
        if not self._booked and session.log.steps:
            self._attendance.book(self._game, session.log, session.memory)
            self._booked = True


class _Break(Card):
    """A card over a game. Esc does what its first item does."""

    width = 400
    shade = 0.4

    def __init__(self, app: App, title: str, *items: Item) -> None:
        super().__init__(app)
        self.title, self._items = title, list(items)

    def items(self) -> list[Item]:
        return self._items

    def act(self, action: str) -> None:
        if action in ("back", "pause"):
            self.menu.index, action = 0, "confirm"
        super().act(action)
