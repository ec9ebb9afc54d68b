"""Sound effects. With no sound device, nothing plays and nothing fails."""

import pygame

from adaptivepac.storage.formats.settings import Settings
from adaptivepac.support.paths import assets_dir
from adaptivepac.ui.display import quiet_libraries

_RATE = 22050  # that of the files, which then load with no conversion
_VOICES = 16
_FASTEST_HEARD = 2


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    @property
    def connected(self) -> bool:
        return bool(self._sounds)

    def connect(self) -> None:
        try:
            with quiet_libraries():
                pygame.mixer.init(_RATE, channels=1, buffer=256, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_num_channels(_VOICES)
        self._sounds = {path.stem: pygame.mixer.Sound(path) for path in assets_dir().glob("sounds/*.wav")}

    def play(self, name: str, loudness: float = 1) -> None:
        if self._sounds and not self._settings.muted:
            sound = self._sounds[name]
            sound.set_volume(loudness * (self._settings.volume / 100) ** 1.5)
            sound.play()

    def play_at_speed(self, name: str, loudness: float, speed: float) -> None:
        """Plays a sound of a watched game. A fast one is silent, or it would be a din."""
        if speed <= _FASTEST_HEARD:
            self.play(name, loudness)
