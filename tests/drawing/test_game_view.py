"""What the maze shows and sounds of traps and of learning, with no window."""

from dataclasses import replace
from itertools import combinations
from math import dist
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from helpers import REFERENCE, session
from PIL import Image

from adaptivepac.brains.report import TENDENCIES, Change, Population, Report, Succession, Tendency, Turn
from adaptivepac.play.run.events import Event, EventKind, RunStatus
from adaptivepac.play.run.perks import AMNESIA, PERKS
from adaptivepac.sim.log import Trap, TrapState, TrapStatus
from adaptivepac.sim.maze import GHOSTS, LEFT, STAY, UP
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.support.paths import assets_dir
from adaptivepac.ui.draw import icons, sprites, theme
from adaptivepac.ui.draw.canvas import PAGE, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.recap import Recap, Rerun
from adaptivepac.ui.hud import hud, interest, news
from adaptivepac.ui.hud.panels import MAZE_AREA
from tools.assets.make_icon import write_icon

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
PROTANOPIA = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]
DEUTERANOPIA = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]
LUMINANCE = [0.2126, 0.7152, 0.0722]


@pytest.fixture(scope="module")
def frames():
    pygame.font.init()
    game = session("followers", "skilled", seed=4)
    return [game.frame, *(game.step() for _ in range(24))]


def with_trap(frames, ending=None):
    """Wick and Rook lay a trap in step 2 on the way that the player goes. Its `ending` comes in step 8."""
    trap = Trap(2, tuple(frame.player for frame in frames[2:]), (0, 2))
    return [
        *frames[:2],
        *(
            replace(frame, trap=TrapStatus(trap, ending, 8, 5))
            if ending and frame.step >= 8
            else replace(frame, trap=TrapStatus(trap, TrapState.STANDING, 2, frame.step - 2))
            for frame in frames[2:]
        ),
    ]


def watch(frames, steps, brain="lookahead", revealing=True):
    """Returns the view after so many steps, and the names of its sounds."""
    view, heard = GameView(REFERENCE, MAZE_AREA, Rerun(frames), brain), []
    view.sound, view.revealing = lambda name, _: heard.append(name), revealing
    for _ in range(steps):
        view.advance(1 / 8)
    return view, heard


def seen(drawn):
    """Returns the pixels by [x, y], and the words among them."""
    canvas = Canvas(pygame.Surface(PAGE.size))
    drawn.draw(canvas)
    canvas.paint()
    return pygame.surfarray.array3d(canvas.screen), [stamp.words for stamp in canvas.shown if stamp.words]


def around(pixels, view, place):
    x, y = map(round, view.maze_view.pixel(place))
    reach = view.maze_view.span(0.5)
    return pixels[x - reach : x + reach, y - reach : y + reach]


@pytest.mark.parametrize("sight", [np.eye(3), PROTANOPIA, DEUTERANOPIA])
def test_the_whole_route_ahead_stands_out_by_brightness_alone(frames, sight):
    view, _ = watch(with_trap(frames), 7)
    pixels, _ = seen(view)
    plain, _ = seen(watch(frames, 7)[0])
    for place in view.frame.trap.trap.route[8:]:
        after, before = (
            (around(each, view, place) / 255) ** 2.2 @ np.transpose(sight) @ LUMINANCE + 0.05
            for each in (pixels, plain)
        )
        assert (after / before > 3).mean() > 0.1, place


@pytest.mark.parametrize("ending", [None, TrapState.BLUFFED, TrapState.SPRUNG, TrapState.CALLED_OFF])
def test_a_blind_game_shows_and_sounds_no_trap_and_no_look(frames, ending, monkeypatch):
    plain, plain_heard = watch(frames, 10, "neural", revealing=False)
    if ending == TrapState.BLUFFED:
        monkeypatch.setattr(Rerun, "events", [Event(EventKind.BLUFF, 8, frames[8].player, 0, 1, 0)])
    view, heard = watch(with_trap(frames, ending), 10, revealing=False)
    assert np.array_equal(seen(view)[0], seen(plain)[0]) and heard == plain_heard


@pytest.mark.parametrize(
    ("ending", "sound"),
    [(TrapState.BLUFFED, "bluff"), (TrapState.SPRUNG, "snap"), (TrapState.CALLED_OFF, "trap-off")],
)
def test_a_trap_and_its_ending_sound_once_and_only_a_bluff_is_cheered(frames, ending, sound):
    view, heard = watch(with_trap(frames, ending), 10)
    assert [name for name in heard if not name[-1].isdigit()] == ["trap", sound]
    assert all((assets_dir() / "sounds" / f"{name}.wav").exists() for name in heard)
    assert seen(view)[1] == (["Bluff!"] if ending == TrapState.BLUFFED else [])


@pytest.mark.parametrize(
    ("ending", "catcher", "verdict"),
    [
        (TrapState.SPRUNG, 2, "A trap! You open to the left"),
        (TrapState.SPRUNG, 1, "Not the trap: Burr had no part in it"),
        (TrapState.BLUFFED, 2, "You left the trap, but Rook caught you"),
        (TrapState.CALLED_OFF, 2, "They gave up the trap, but Rook caught you"),
    ],
)
def test_the_recap_blames_a_habit_only_for_a_capture_by_its_trap(frames, ending, catcher, verdict):
    *earlier, last = with_trap(frames, ending)[:13]
    ghosts = tuple(last.player if ghost == catcher else place for ghost, place in enumerate(last.ghosts))
    view, _ = watch([*earlier, replace(last, ghosts=ghosts, outcome=Outcome.CAUGHT)], 12)
    assert seen(Recap.of(view, "You open to the left"))[1] == [verdict]


def test_a_note_is_opaque_and_hides_no_figure(frames):
    view, canvas = watch(frames, 20)[0], Canvas(pygame.Surface(PAGE.size))
    for x, y in view.frame.ghosts:
        view.draw(canvas)
        view.put_note("A power pellet makes the ghosts flee", (x, y + 2), theme.INK)
        canvas.paint()
        note = canvas.shown[-1]
        assert note.alpha == 255 and note.surface.get_at((note.surface.width // 2, 1)).a == 255
        assert not any(
            pygame.Rect(note.place).collidepoint(view.maze_view.pixel(at)) for at in view.motion.places
        )


def test_no_two_ghosts_or_their_marks_differ_by_colour_alone():
    bodies = [
        sprites.ghost(ghost, 32, STAY, 0, look)
        for ghost in range(GHOSTS)
        for look in ("hunter", "evolver", "copycat")
    ]
    for pictures in (bodies, [sprites.cross(ghost, 32) for ghost in range(GHOSTS)]):
        for one, other in combinations((pygame.surfarray.array_alpha(each) > 127 for each in pictures), 2):
            assert (one ^ other).sum() > 0.08 * (one | other).sum()


def test_each_perk_has_an_icon_of_its_own():
    assert len({pygame.image.tobytes(icons.perk(perk, 36), "RGBA") for perk in PERKS}) == len(PERKS)


def test_the_icon_of_a_build_holds_the_sizes_that_windows_asks_for(tmp_path):
    write_icon(tmp_path / "game.ico")
    with Image.open(tmp_path / "game.ico") as icon:
        assert {(16, 16), (32, 32), (48, 48), (256, 256)} <= icon.info["sizes"]


def test_generated_mazes_have_many_colours_and_none_is_a_traps():
    hues = [pygame.Color(theme.palette(load_maze(f"generated-{seed}")).line).hsva[0] for seed in range(30)]
    assert len({hue // 30 for hue in hues}) >= 6 and 30 < min(hues) < max(hues) < 330


@pytest.mark.parametrize("tendency", TENDENCIES)
def test_a_replaced_ghost_is_shown_on_the_maze_and_told_with_its_counts(frames, tendency):
    change = Change(120, Tendency(tendency, 41, 57), Turn((1, 4), (14, 27), UP, LEFT))
    clone = Report(replaced=(2,), succession=Succession(2, 0, change))
    pupils = Population((0,) * 6, (0, 1), (None,) * 4 + (1, 1), (0,) * 4 + (3, 4), (0, 1, 2, 3))
    for report, tag in ((clone, "evolved"), (replace(clone, population=pupils), "new pupil")):
        view, heard = watch(frames, 0, "neural")
        view.learned(report)
        assert seen(view)[1] == [tag, "new turn"] and heard == ["learn"]
    assert news.sentence(clone).startswith("Wick's clone replaced Rook.")
    assert news.sentence(clone).endswith("57 of 120 turns, up from 41.")
    assert news.sentence(Report(population=pupils)) == "2 pupils copied 7 rules from the best."


def test_the_gauge_moves_in_a_first_game_and_leaves_the_meter_alone():
    game, readings = session("followers", "skilled", seed=4), set()
    for _ in range(6):
        game.run(8)
        readings.add(interest.live_reading(game))
    assert len(readings) > 3 and game.meter.reading.games == 0
    game.play_game()
    assert interest.live_reading(game) == game.meter.reading


def test_a_pellet_on_a_drawn_route_is_as_bright_as_any(frames):
    view, _ = watch(with_trap(frames), 7)
    pixels, _ = seen(view)
    trap, pellets = view.frame.trap.trap, view.frame.pellets
    covers = [trap.place, *view.motion.places]
    ahead = [(x, y) for x, y in trap.route if pellets[y, x] and all(dist((x, y), at) > 2 for at in covers)]
    assert ahead
    for place in ahead:
        assert abs(around(pixels, view, place) - np.array(theme.PELLET)).max(2).min() <= 8, place


def test_amnesia_has_a_ring_only_while_the_ghosts_forget(frames):
    view, status = watch(frames, 0)[0], RunStatus(0, 3, 2, 5, True, 1, 0, 0, None, 1, 0, False, (AMNESIA,))

    def gold(status):
        side = SimpleNamespace(draw=lambda canvas: hud.draw_hud(canvas, view, "Level 2", 0, status))
        return (seen(side)[0] == theme.GOLD).all(2).sum()

    assert gold(status) == 0 < gold(replace(status, forgetful=True))
