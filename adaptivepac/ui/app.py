"""The event loop, and what all scenes share."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from pathlib import Path
from typing import NamedTuple

import pygame

from adaptivepac.storage.library import Library
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.troubles import Trouble
from adaptivepac.support.errors import AdaptivePacError, PluginError
from adaptivepac.ui import display
from adaptivepac.ui.clock import Clock
from adaptivepac.ui.draw import fonts
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.input.controls import Controls
from adaptivepac.ui.notices import Notices
from adaptivepac.ui.preload.preloader import Preloader
from adaptivepac.ui.scene import CALM, FLUID, STILL, Scene
from adaptivepac.ui.sound import Speaker

_LONGEST_LEAP = 0.1  # after a stall the game resumes; it does not run on unseen to catch up
_SETTLING_SECONDS = 0.4
_SHIFTED = (pygame.WINDOWSHOWN, pygame.WINDOWFOCUSGAINED, pygame.WINDOWSIZECHANGED, pygame.WINDOWMOVED)
_EXPOSED = (pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED)


class Cards(NamedTuple):
    """The scenes that the loop shows by itself. They are handed in, because scenes import the app."""

    failure: Callable[["App", str], Scene]
    trouble: Callable[["App", Trouble], Scene]


class App:
    def __init__(self, cards: Cards, size: display.Size | None = None, profile: str | None = None) -> None:
        """A given `size` or `profile` holds for this launch only. A profile is made if it is new."""
        display.connect()
        self._cards = cards
        self.clock = Clock()
        self.notices = Notices()
        self.notify = self.notices.add
        self.profiles = Profiles()
        self.profile = self.profiles.current() if profile is None else self.profiles.named(profile)
        self.settings = self.profile.read_settings()
        self.troubles: list[Trouble] = []
        """The files that could not be used, and that the player has not been asked about yet."""
        self.picked_team: str | None = None
        """Ghosts that were picked in a menu, and have not been played yet."""
        self.last_folder: Path | None = None
        self._own_size = size is None
        self._remembered = self.settings.model_copy(deep=True)
        fullscreen = self.settings.fullscreen and self._own_size
        self.window = display.new_window()
        self.window.open(size or self.settings.window, fullscreen)
        self.canvas = Canvas(self.window.surface)
        self.controls = Controls(self.settings)
        self.speaker = Speaker(self.settings)
        self.preloader = Preloader()
        self.scenes: list[Scene] = []
        self.frame_rate = min(max(self.window.refresh_rate, 60), 144)
        self.focused = True
        self.unattended = False
        """Nobody is there to read a message, so a failure ends the program."""
        self.dismissed = False
        """The user ended the program, and no scene did."""
        self.after_draw: Callable[[], None] = lambda: None
        self._unsaved: set[str] = set()
        self._stirred = True
        self._shifted_at = -inf
        self._advanced = self._due = self.clock.now()

    @property
    def library(self) -> Library:
        return self.profile.library

    def run(self) -> None:
        self.start()
        while self.scenes:
            self.frame()

    def start(self) -> None:
        """Shows the first scene before anything slow is begun."""
        self.draw()
        self.speaker.connect()
        self.controls.connect()
        self.preloader.start()

    def close(self) -> None:
        try:
            self.quit()
            self.remember()
        finally:
            self.preloader.stop()
            self.controls.disconnect()
            fonts.forget()
            pygame.quit()

    def frame(self) -> None:
        """Takes input until the next frame is due, then draws it."""
        pace = self.scenes[-1].pace
        # A gamepad or a demo sends no key to hold the screensaver off, so a game in motion does.
        if pygame.display.get_allow_screensaver() == (pace == FLUID):
            pygame.display.set_allow_screensaver(pace != FLUID)
        rate = self.frame_rate if pace == FLUID else min(CALM, self.frame_rate)
        self._due = max(self._due + 1 / rate, self.clock.now())
        with self._reporting_failures():
            self._tell_of_troubles()
            self._catch_up()
            while self.scenes and (left := self._due - self.clock.now()) > 1e-9:
                self.clock.wait(left, watchful=pace == FLUID)
                self._catch_up()
            if self.scenes and (pace != STILL or self._stirred):
                self.draw()
                self.after_draw()

    def use_clock(self, clock: Clock, frame_rate: int) -> None:
        self.clock, self.frame_rate = clock, frame_rate
        self._advanced = self._due = clock.now()
        self._shifted_at = -inf

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self._changed_scene()

    def pop(self) -> None:
        self.scenes.pop().close()
        self._changed_scene()
        if self.scenes:
            self.scenes[-1].resume()

    def back_to(self, scene: Scene) -> None:
        while self.scenes[-1] is not scene:
            self.scenes.pop().close()
        self._changed_scene()
        scene.resume()

    def home(self) -> None:
        self.back_to(self.scenes[0])

    def quit(self) -> None:
        """Closes every scene, even after one has failed to close, as each may have something to save."""
        with ExitStack() as closing:
            for _ in self.scenes:
                closing.callback(lambda: self.scenes.pop().close())

    def dismiss(self) -> None:
        self.dismissed = True
        self.quit()

    def remember(self) -> None:
        """Writes the settings that changed here, and leaves alone those that another copy changed."""
        changes = {name: value for name, value in self.settings if value != getattr(self._remembered, name)}
        if changes:
            self._remembered = self.settings.model_copy(deep=True)
            with self.carrying_on("Your settings"):
                self.profile.change_settings(changes)

    def read_settings(self) -> None:
        """Changes them in place, as the controls and the speaker hold the same settings."""
        for name, value in self.profile.read_settings():
            if name not in ("window", "fullscreen"):
                setattr(self.settings, name, value)
        self._remembered = self.settings.model_copy(deep=True)

    def switch_to(self, profile: Profile) -> None:
        self.remember()
        self.profile, self.picked_team = profile, None
        self.read_settings()
        with self.carrying_on("The choice of player"):
            self.profiles.choose(profile)

    @contextmanager
    def carrying_on(self, what: str) -> Iterator[None]:
        """A file that cannot be written is worth one notice, but not the game."""
        try:
            yield
        except AdaptivePacError as error:
            if what not in self._unsaved:
                self.notify(f"{what} could not be saved. {error}")
            self._unsaved.add(what)
        else:
            self._unsaved.discard(what)

    def toggle_fullscreen(self) -> None:
        self.settings.fullscreen = not self.settings.fullscreen
        self.window.open(self.settings.window, self.settings.fullscreen)
        self.canvas = Canvas(self.window.surface)

    def _changed_scene(self) -> None:
        self._stirred = True
        self.controls.stop_repeating()
        if self.scenes and self.scenes[-1].field:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    @contextmanager
    def _reporting_failures(self) -> Iterator[None]:
        try:
            yield
        except AdaptivePacError as error:
            if self.unattended or not self.scenes:
                raise
            self.canvas.discard()
            if isinstance(error, PluginError) or self.scenes[-1].pace != STILL:
                self.home()
            self.push(self._cards.failure(self, str(error)))

    def _tell_of_troubles(self) -> None:
        """A game is not stopped for one: it gets a notice, and its card waits for the next menu."""
        self.troubles += (found := self.profiles.take_troubles())
        if self.scenes[-1].see_through or not all(scene.is_menu for scene in self.scenes):
            for trouble in found:
                self.notify(trouble.message)
        elif self.troubles:
            self.push(self._cards.trouble(self, self.troubles.pop(0)))

    def _catch_up(self) -> None:
        now = self.clock.now()
        seconds, self._advanced = min(now - self._advanced, _LONGEST_LEAP), now
        self._stirred |= self.notices.advance(seconds)
        self.scenes[-1].advance(seconds)
        for event in pygame.event.get():
            self._stirred = True
            if self.scenes:
                self._handle(event, now)
        if self.scenes and (action := self.controls.tilted(now) or self.controls.repeated(now)):
            self._stirred = True
            self.scenes[-1].act(action)

    def _handle(self, event: pygame.Event, now: float) -> None:
        scene = self.scenes[-1]
        if event.type in _SHIFTED:
            self._shifted_at = now
        # A window that comes up under a resting mouse must not change what Enter will choose.
        if event.type == pygame.MOUSEMOTION and now < self._shifted_at + _SETTLING_SECONDS:
            return
        if scene.intercept(event) or (scene.field and scene.field.intercept(event)):
            return
        action = self.controls.action(event, now, scene.typing)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.dismiss()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self.focused = False
            scene.interrupt()
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self.focused = True
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            scene.interrupt()
        elif event.type in _EXPOSED:
            self.canvas.touch(self.canvas.screen.get_rect())
        elif event.type == pygame.WINDOWSIZECHANGED:
            self._resized()
        elif event.type == pygame.MOUSEMOTION:
            pygame.mouse.set_visible(True)
            scene.point(self.canvas.on_page(self.window.pixel(event.pos)), clicked=False)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            scene.point(self.canvas.on_page(self.window.pixel(event.pos)), clicked=True)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            scene.act("back")
        elif event.type == pygame.MOUSEWHEEL and event.y and scene.pace != FLUID:
            scene.act("up" if event.y > 0 else "down")
        elif action == "fullscreen":
            self.toggle_fullscreen()
        elif action == "mute":
            self.settings.muted = not self.settings.muted
            if scene.pace != FLUID:  # in a game the HUD says so
                self.notices.replace("Sound is off." if self.settings.muted else "Sound is on.")
        elif action:
            scene.act(action)
            pygame.mouse.set_visible(not self.scenes or self.scenes[-1].pace != FLUID)

    def _resized(self) -> None:
        self.canvas = Canvas(self.window.surface)
        if self._own_size and not self.window.fullscreen:
            self.settings.window = self.window.size

    def draw(self) -> None:
        self._stirred = False
        if self.canvas.size != self.window.surface.size:
            self._resized()
        lowest = max(index for index, scene in enumerate(self.scenes) if not (index and scene.see_through))
        self.scenes[lowest].draw(self.canvas)
        if lowest < len(self.scenes) - 1:
            self.scenes[-1].draw(self.canvas)
        self.notices.draw(self.canvas)
        if patches := self.canvas.paint():
            self.window.show(patches)
