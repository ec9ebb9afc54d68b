"""Keys by position, rebinding, gamepads, the mouse, focus, and remembered settings."""

import ctypes
import json
import math
from pathlib import Path

import pygame
import pytest
from playing import finish_game

from adaptivepac.sim.maze import DIRECTIONS, LEFT, RIGHT, STAY, UP
from adaptivepac.ui.scenes.games.game import Pause
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.menus.settings import SettingsPage
from adaptivepac.ui.scenes.menus.title import Title

pytestmark = pytest.mark.usefixtures("quick_learning")


def play_followers(user):
    user.open("Ghosts", "New team", "Followers", "Play Classic")
    return user.top(PlayScene)


def test_a_key_counts_by_its_position_not_its_letter(user):
    play = play_followers(user)
    user.post(pygame.KEYDOWN, scancode=pygame.KSCAN_A, key=pygame.K_q, mod=0)  # as on AZERTY
    user.wait(2)
    assert play.game_view.frame.heading == LEFT


def test_a_rebound_key_swaps_with_its_holder_and_is_remembered(user, sit_down):
    user.open("Settings", "Keys", "Right")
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
    user.open("Settings")
    user.dial("Challenge", "fierce")
    user.dial("Game speed", "150%")
    user.dial("Volume", "90%")
    user.press("m")
    user = sit_down()
    assert user.app.settings.maze == "pocket"
    user.open("Settings")
    assert [item.value for item in user.top(SettingsPage).items()[:4]] == ["fierce", "150%", "90%", "On"]


def test_the_size_of_the_window_is_remembered(sit_down):
    sit_down(size=None).redraw_at((900, 500))
    assert sit_down(size=None).app.canvas.size == (900, 500)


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
    user.open("Ghosts", "New team", "Followers", "Play Classic")
    user.wait(0.2)
    assert user.showing(Pause)


def test_the_mouse_works_menus(user):
    user.click("More")
    user.click("Settings")
    user.click("‹")  # the last dial on the page
    assert user.app.settings.ask_rating
    user.post(pygame.MOUSEWHEEL, y=1)
    assert user.top(SettingsPage).menu.selected.label == "Reduced motion"
    user.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_RIGHT, pos=(0, 0))
    user.click("Back")
    assert user.showing(Title)


def test_a_resting_mouse_does_not_move_the_choice_when_the_window_comes_back(user):
    menu = user.top(Title).menu
    over_the_ghosts = user.app.canvas.pixels(menu.rows[3]).center
    user.post(pygame.WINDOWFOCUSGAINED)
    user.post(pygame.MOUSEMOTION, pos=over_the_ghosts)
    assert menu.selected.label == "Play"
    user.wait(1)
    user.post(pygame.MOUSEMOTION, pos=over_the_ghosts)
    assert menu.selected.label == "Ghosts"


def test_only_a_game_in_motion_holds_the_screensaver_off(user):
    user.wait(0.1)
    assert pygame.display.get_allow_screensaver()
    play_followers(user)
    user.wait(0.1)
    assert not pygame.display.get_allow_screensaver()
    user.press("p")
    user.wait(0.1)
    assert pygame.display.get_allow_screensaver()


def test_text_input_is_on_only_in_a_text_field(sdl, user):
    assert not sdl.SDL_IsTextInputActive()
    user.choose("Add a player")
    assert sdl.SDL_IsTextInputActive()
    user.press("escape")
    play_followers(user)
    assert not sdl.SDL_IsTextInputActive()


def test_a_composition_is_shown_and_its_enter_does_not_submit(user):
    user.choose("Add a player")
    user.post(pygame.TEXTEDITING, text="さくら", start=3, length=0)
    user.press("return")
    assert "さくら" in user.words and "Their name" in user.words
    user.type("桜")
    assert user.app.profile.name == "桜"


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


def roll_stick(controls, *degrees, push=32000):
    """The actions that come of it. 0 degrees is right, and 90 is up."""
    actions = []
    for angle in map(math.radians, degrees):
        for axis, share in (
            (pygame.CONTROLLER_AXIS_LEFTX, math.cos(angle)),
            (pygame.CONTROLLER_AXIS_LEFTY, -math.sin(angle)),
        ):
            controls.action(
                pygame.Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=round(push * share)), 0
            )
        actions.append(controls.tilted(0))
    return [action for action in actions if action]


@pytest.mark.parametrize(
    ("degrees", "actions"),
    [
        ((0, 20, 35, 20, 0), ["right"]),
        ((0, 30, 60, 30, 0), ["right", "up", "right"]),
        ((270, 240, 233, 260), ["down"]),
        ((0, 30, 44, 46, 44, 47, 43), ["right"]),
    ],
)
def test_a_rolled_stick_ends_up_where_it_points(user, degrees, actions):
    controls = user.app.controls
    assert roll_stick(controls, *degrees) == actions and DIRECTIONS[controls.held()] == actions[-1]
    assert roll_stick(controls, 0, push=0) == [] and controls.held() == STAY


def test_a_key_held_through_play_again_steers_when_the_count_ends(user):
    play = play_followers(user)
    finish_game(user)
    user.hold("left")
    user.choose("Play again")
    user.until(lambda: play.game_view.frame.step == 2)
    assert play.game_view.frame.heading == LEFT


def test_the_latest_key_still_down_is_the_held_one(user):
    user.hold("left")
    user.hold("up")
    assert user.app.controls.held() == UP
    user.let_go("up")
    assert user.app.controls.held() == LEFT
    user.post(pygame.WINDOWFOCUSLOST)
    assert user.app.controls.held() == STAY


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
    user.open("Ghosts", "New team", "Followers")
    user.select("Play Classic")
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
