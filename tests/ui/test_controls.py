"""Keys by position, rebinding, gamepads, the mouse, focus, and remembered settings."""

import ctypes
import json
from pathlib import Path

import pygame
import pytest

from adaptivepac.sim.maze import LEFT, RIGHT
from adaptivepac.ui.scenes.game import Pause
from adaptivepac.ui.scenes.play import PlayScene
from adaptivepac.ui.scenes.settings import SettingsPage
from adaptivepac.ui.scenes.title import Title


def play_followers(user):
    user.choose("New ghosts", "followers")
    return user.top(PlayScene)


def test_a_key_counts_by_its_position_not_its_letter(user):
    play = play_followers(user)
    user.post(pygame.KEYDOWN, scancode=pygame.KSCAN_A, key=pygame.K_q, mod=0)  # as on AZERTY
    user.wait(2)
    assert play.game_view.frame.heading == LEFT


def test_a_rebound_key_swaps_with_its_holder_and_is_remembered(user, sit_down):
    user.choose("Settings", "Keys", "Right")
    user.press("p")
    user = sit_down()
    play = play_followers(user)
    user.press("p")
    user.wait(2)
    assert play.game_view.frame.heading == RIGHT
    assert "D Pause" in user.words
    user.press("d")
    assert user.showing(Pause)


def test_settings_are_remembered(user, sit_down):
    user.dial("Challenge", "fierce")
    user.choose("Settings")
    user.dial("Game speed", "150%")
    user.dial("Volume", "90%")
    user.press("m")
    user = sit_down()
    assert "fierce" in user.words and "pocket" in user.words
    user.choose("Settings")
    assert [item.value for item in user.top(SettingsPage).items()[:3]] == ["150%", "90%", "Off"]


def test_the_size_of_the_window_is_remembered(sit_down):
    sit_down(size=None).redraw_at((900, 500))
    assert sit_down(size=None).app.canvas.size == (900, 500)


def test_a_broken_settings_file_is_set_aside_with_a_notice(sit_down, home):
    (home / "settings.json").write_text('{"format": "adaptivepac-settings", "vers')
    assert "set aside as settings.broken-1.json" in sit_down().words
    assert (home / "settings.broken-1.json").read_text().endswith('"vers')


def test_a_mistyped_maze_in_the_settings_gets_a_notice(sit_down, home):
    (home / "settings.json").write_text('{"format": "adaptivepac-settings", "version": 1, "maze": "pockett"}')
    assert "Did you mean 'pocket'?" in sit_down().words


def test_the_settings_of_a_second_copy_are_kept(user, home):
    other = {"format": "adaptivepac-settings", "version": 1, "volume": 20}
    (home / "settings.json").write_text(json.dumps(other))
    user.app.remember()
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["volume"], stored["maze"]) == (20, "pocket")


@pytest.mark.parametrize(("speed", "steps"), [(50, 4), (100, 8), (150, 12)])
def test_the_game_speed_sets_the_steps_in_a_second(user, speed, steps):
    user.app.settings.speed = speed
    play = play_followers(user)
    play.counting = 0
    user.wait(1.01)
    assert play.game_view.frame.step == steps


@pytest.mark.parametrize("event", [pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED])
def test_the_game_pauses_when_attention_goes(user, event):
    play = play_followers(user)
    user.wait(2)
    user.post(event)
    step = play.game_view.frame.step
    user.wait(2)
    assert user.showing(Pause) and play.game_view.frame.step == step > 0


def test_a_game_that_loaded_in_the_background_begins_paused(user):
    user.post(pygame.WINDOWFOCUSLOST)
    user.choose("New ghosts", "followers")
    user.wait(0.2)
    assert user.showing(Pause)


def test_the_mouse_works_menus(user):
    user.click("Settings")
    user.click("‹")  # the last dial on the page
    assert user.app.settings.fullscreen
    user.post(pygame.MOUSEWHEEL, y=1)
    assert user.top(SettingsPage).menu.selected.label == "Sound"
    user.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_RIGHT, pos=(0, 0))
    user.click("Scores")
    user.click("Back")
    assert user.showing(Title)


def test_a_resting_mouse_does_not_move_the_choice_when_the_window_comes_back(user):
    menu = user.top(Title).menu
    over_the_maze_dial = user.app.canvas.pixels(menu.rows[2]).center
    user.post(pygame.WINDOWFOCUSGAINED)
    user.post(pygame.MOUSEMOTION, pos=over_the_maze_dial)
    assert menu.selected.label == "Play"
    user.wait(1)
    user.post(pygame.MOUSEMOTION, pos=over_the_maze_dial)
    assert menu.selected.label == "Maze"


def test_sounds_play_unless_muted(user):
    pygame.mixer.stop()
    user.press("m")
    user.app.speaker.play("cleared")
    assert not pygame.mixer.get_busy()
    user.press("m")
    user.app.speaker.play("cleared")
    assert pygame.mixer.get_busy()


def test_with_no_sound_device_the_game_plays_silently(sit_down, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-at-all")
    user = sit_down()
    user.app.settings.seen_help = True
    play = play_followers(user)
    user.press("left")
    user.wait(3)
    assert play.game_view.frame.eaten > 0 and not user.app.speaker.connected


@pytest.fixture
def sdl(monkeypatch):
    """The SDL library that pygame has loaded, for its virtual gamepads."""
    found = list((Path(pygame.__file__).parents[1] / "pygame_ce.libs").glob("libSDL2-2*"))
    if not found:
        pytest.skip("needs pygame-ce's Linux wheel")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # an unseen window has no focus
    library = ctypes.CDLL(str(found[0]))
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


def test_a_gamepad_plugged_in_late_steers_and_pauses_the_game_when_pulled_out(sdl, user):
    user.choose("New ghosts")
    user.select("followers")
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)  # a game controller with 6 axes and 15 buttons
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    user.wait(0.1)
    sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_A, 1)
    user.wait(0.1)
    play = user.top(PlayScene)
    sdl.SDL_JoystickSetVirtualAxis(pad, pygame.CONTROLLER_AXIS_LEFTX, -30000)
    user.wait(2)
    assert play.game_view.frame.heading == LEFT
    sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_DPAD_RIGHT, 1)
    user.wait(0.3)
    assert play.game_view.frame.heading == RIGHT
    sdl.SDL_JoystickDetachVirtual(index)
    user.wait(0.1)
    assert user.showing(Pause)
