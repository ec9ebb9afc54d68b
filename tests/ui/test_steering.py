"""Keys pressed at set moments do the same at any frame rate, and the picture keeps up with the game."""

import random
from math import hypot

import pygame
import pytest
from helpers import maze_of, new_run

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze import LEFT, RIGHT, STAY
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import PUBLISHED, Outcome
from adaptivepac.ui import clock
from adaptivepac.ui.draw import sprites
from adaptivepac.ui.draw.game_view import STEPS_PER_SECOND, GameView
from adaptivepac.ui.draw.maze_view import SPRITE_CELLS
from adaptivepac.ui.hud import panels as hud
from adaptivepac.ui.input.pilots import PersonPilot
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.play import PlayScene

RATES = (30, 60, 144)
# The top row is a tunnel, with a way down at its left mouth. The ghost is too far off to matter.
MAZE = maze_of(
    "############",
    "....P.......",
    ".######.####",
    ".######.####",
    ".######.####",
    "#######.####",
    "#.......####",
    "#.##########",
    "#.........G#",
    "############",
)


class Time:
    """Stands in for the `time` module under the real clock, and presses keys as their moments pass."""

    def __init__(self, presses):
        self.now = 0.0
        self._presses = [(step / STEPS_PER_SECOND, key) for step, key in presses]

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        while self._presses and self._presses[0][0] <= self.now:
            name = self._presses.pop(0)[1].upper()
            kind, name = (pygame.KEYUP, name[1:]) if name[0] == "-" else (pygame.KEYDOWN, name)
            scancode, key = getattr(pygame, f"KSCAN_{name}"), getattr(pygame, f"K_{name}")
            pygame.event.post(pygame.Event(kind, scancode=scancode, key=key, mod=0))


@pytest.fixture
def start(user, monkeypatch):
    """Begins a game past its count-in. The moments of `presses` are in steps; "-left" lets go."""

    def start(rate, presses):
        user.app.home()
        launch.play(user.app, RunSpec("followers", mazes=(MAZE,)))
        play = user.top(PlayScene)
        monkeypatch.setattr(clock, "time", Time(presses))
        user.app.use_clock(clock.Clock(), rate)
        play.counting = 0
        return play

    return start


ROUTES = {
    "nothing pressed": ([], "---"),
    "an early turn waits for the opening": ([(0, "right"), (0.6, "down")], "RRRDD"),
    "a turn just past the opening is forgiven": ([(0, "right"), (3.45, "down")], "RRRDD"),
    "a turn well past it is not": ([(0, "right"), (3.55, "down")], "RRRRR"),
    "steering into a wall does not stop you": ([(0, "right"), (1.2, "up")], "RRRRR"),
    "a wall ahead does": ([(0, "left"), (3.2, "down")], "LLLLDDD--"),
    "a reversal early in a step": ([(0, "right"), (2.45, "left")], "RRLLL"),
    "a reversal late in a step": ([(0, "right"), (2.55, "left")], "RRRLL"),
    "through the tunnel": ([(0, "left")], "LLLLLL"),
    "a turn at the near mouth": ([(0, "left"), (4.45, "down")], "LLLLDD"),
    "a turn at the far mouth": ([(0, "right"), (7.6, "down")], "RRRRRRRRDD"),
    "a reversal inside the tunnel": ([(0, "left"), (4.55, "right")], "LLLLLRR"),
    "a held key steers again after a tap": ([(0, "right"), (1.2, "left"), (2.6, "-left")], "RLLRRR"),
    "a tapped turn outlasts a held key": ([(0, "right"), (0.6, "down"), (0.9, "-down")], "RRRDD"),
}


@pytest.mark.parametrize("route", ROUTES)
def test_the_same_keys_give_the_same_route_at_any_frame_rate(user, start, route):
    presses, expected = ROUTES[route]
    for rate in RATES:
        play = start(rate, presses)
        user.until(lambda: play.game_view.frame.step == len(expected))  # noqa: B023
        assert "".join("UDLR-"[move] for move in play.live.session.log.moves[:, 0]) == expected, rate
        assert user.app.clock.now() == pytest.approx(len(expected) / STEPS_PER_SECOND, abs=1.01 / rate)


def drawn_player(user, play):
    """Which way the fish faces on the screen, and its x in pixels."""
    size = play.game_view.maze_view.span(SPRITE_CELLS)
    looks = {sprites.player(size, way, pose): way for way in (LEFT, RIGHT) for pose in range(sprites.POSES)}
    stamp = next(stamp for stamp in user.app.canvas.shown if stamp.surface in looks)
    return looks[stamp.surface], stamp.place[0]


@pytest.mark.parametrize("rate", RATES)
def test_a_reversal_is_on_the_screen_within_70_ms(user, start, rate):
    user.redraw_at((1366, 768))
    for tenth in range(10):
        pressed = 1.03 + tenth / 10
        play = start(rate, [(0, "right"), (pressed, "left")])
        user.app.frame()
        before = now = drawn_player(user, play)
        while not (now[0] == LEFT and now[1] < before[1]):
            user.app.frame()
            before, now = now, drawn_player(user, play)
            assert user.app.clock.now() <= pressed / STEPS_PER_SECOND + 0.070


def cells_apart(maze, one, other):
    offsets = zip(one, other, (maze.width, maze.height), strict=True)
    return hypot(*(min(abs(a - b), extent - abs(a - b)) for a, b, extent in offsets))


@pytest.mark.parametrize("rate", RATES)
def test_sprites_never_jump_and_overlap_when_the_capture_comes(rate):
    keys, maze = random.Random(rate), load_maze("subway")
    for seed in range(25):
        pilot = PersonPilot(new_run("followers", rules=PUBLISHED, mazes=[maze], seed=seed), lambda: STAY)
        game_view = GameView(maze, hud.MAZE_AREA, pilot)
        while not game_view.over:
            before = game_view.motion.places
            if keys.random() < 6 / rate:
                pilot.press(keys.randrange(4), game_view)
            game_view.advance(1 / rate)
            moved = max(
                cells_apart(maze, *pair) for pair in zip(before, game_view.motion.places, strict=True)
            )
            # At worst, after two changes of memory: a cell to undo and one to go, in half a step.
            assert moved <= 4 * STEPS_PER_SECOND / rate
        assert game_view.frame.outcome == Outcome.CAUGHT
        player, *ghosts = game_view.motion.places
        assert cells_apart(maze, player, ghosts[game_view.catcher]) <= 0.5 + 1e-6 < SPRITE_CELLS
