"""What the window remembers between launches."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field, field_validator

from adaptivepac.storage.documents import Model
from adaptivepac.storage.user_document import UserDocument
from adaptivepac.support.paths import config_dir

# USB scancodes, which name a key by its position: W, S, A, D, P, O, Tab, M and F11 on a US keyboard.
DEFAULT_KEYS = {
    "up": 26,
    "down": 22,
    "left": 4,
    "right": 7,
    "pause": 19,
    "overlay": 18,
    "details": 43,
    "mute": 16,
    "fullscreen": 68,
}

Side = Annotated[int, Field(ge=1, le=16384)]
Challenge = Literal["gentle", "balanced", "fierce", "merciless"]
OverlayName = Literal["off", "heading", "expected", "trail"]


class Settings(Model):
    maze: str = "reference"
    challenge: Challenge = "balanced"
    speed: Annotated[int, Field(ge=50, le=150)] = 100
    volume: Annotated[int, Field(ge=0, le=100)] = 70
    muted: bool = False
    fullscreen: bool = False
    window: tuple[Side, Side] | None = None
    keys: dict[str, Annotated[int, Field(ge=1, le=511)]] = Field(default_factory=DEFAULT_KEYS.copy)
    overlay: OverlayName = "off"
    details: bool = False
    seen_help: bool = False

    @field_validator("maze", "challenge", "overlay", mode="before")
    @classmethod
    def _as_typed_by_hand(cls, name: object) -> object:
        return name.strip().lower() if isinstance(name, str) else name

    @field_validator("keys")
    @classmethod
    def _one_key_for_each_action(cls, keys: dict[str, int]) -> dict[str, int]:
        if unknown := keys.keys() - DEFAULT_KEYS.keys():
            raise ValueError(f"there is no action {min(unknown)[:40]!r}")
        keys = DEFAULT_KEYS | keys
        if len(set(keys.values())) < len(keys):
            raise ValueError("two actions share a key")
        return keys


def settings_file(notify: Callable[[str], None]) -> UserDocument[Settings]:
    return UserDocument(config_dir(), "settings", Settings, notify)
