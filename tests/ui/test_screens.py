"""Every screen, reached by keys, at both of the promised sizes."""

import pygame
import pytest

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze, parse_maze, shipped_mazes
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.hud import panels as hud
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene, Show
from adaptivepac.ui.scenes.games.play import PlayScene
from tools.window.hands import Hands
from tools.window.tour import PARTS, every_screen, tour

SIZES = ((1366, 768), (1920, 1080))


def test_the_tour_meets_every_screen_and_no_text_overlaps_or_is_cut(
    sit_down, quick_learning, tmp_path, monkeypatch
):
    met, faults = set(), []
    for part in PARTS:
        sit_down.close()
        monkeypatch.setenv("ADAPTIVEPAC_HOME", str(tmp_path / part))
        user = sit_down(frame_rate=10)
        user.app.settings.maze = "pocket"
        for number, name in enumerate(tour(user, part)):
            met.add(type(user.app.scenes[-1]))
            user.redraw_at(SIZES[number % 2])
            faults += [f"{name}: {fault}" for fault in user.layout_faults()]
            user.redraw_at((320, 180))
    assert faults == []
    assert met == every_screen()


def test_the_layout_check_notices_faults(user):
    canvas = user.app.canvas
    canvas.text("one", (100, 100))
    canvas.text("other", (110, 104))
    canvas.text("at the edge", (1270, 300))
    canvas.text("far too long for its room", (100, 400), room=100)
    canvas.paint()
    assert [fault.split()[-1] for fault in user.layout_faults()] == ["'other'", "window", "short"]


def widest_maze():
    rows = ["#" * 128, "#P" + "." * 124 + "G#", *["#" + "." * 126 + "#"] * 125, "#" * 128]
    return parse_maze("\n".join(rows))


def test_every_maze_stays_clear_of_the_hud(user):
    for maze in (*map(load_maze, shipped_mazes()), widest_maze()):
        launch.play(user.app, RunSpec("followers", mazes=(maze,)))
        for size in (*SIZES, (3840, 2160), (700, 1000)):
            user.redraw_at(size)
            assert user.app.canvas.pixels(hud.MAZE_AREA).contains(
                user.top(PlayScene).game_view.maze_view.place
            )
            assert user.layout_faults() == []
        user.app.home()


def test_repainting_only_the_changes_gives_the_same_picture_as_repainting_all(user, quick_learning):
    user.open("Classic", "Start")
    user.press("o")
    play, hands = user.top(PlayScene), Hands()
    while not play.live.games or not play.live.reports:
        for _ in range(25):
            hands.steer(play) if play.on_top else user.press("return")
            user.app.frame()
        patched = pygame.image.tobytes(user.app.canvas.screen, "RGB")
        user.app.canvas = Canvas(user.app.canvas.screen)
        user.app.draw()
        assert pygame.image.tobytes(user.app.canvas.screen, "RGB") == patched


@pytest.mark.parametrize(("speed", "tinted"), [(2, True), (8, False)])
def test_the_walls_do_not_flash_in_a_fast_demo(user, speed, tinted):
    launch.demo(
        user.app, RunSpec("followers", mazes=(load_maze("pocket"),), seed=1, player="cb"), Show(speed=speed)
    )
    game_view = user.top(DemoScene).game_view
    user.until(lambda: game_view.frame.outcome == Outcome.CAUGHT and game_view.since_end > 0.5)
    assert [stamp.place for stamp in user.app.canvas.shown].count(
        tuple(game_view.maze_view.place)
    ) == 1 + tinted


def test_a_menu_is_not_drawn_again_until_something_happens(user):
    user.open("Settings")
    drawn = []
    user.app.after_draw = lambda: drawn.append(True)
    user.wait(2)
    assert not drawn
    user.press("down")
    assert len(drawn) == 1
