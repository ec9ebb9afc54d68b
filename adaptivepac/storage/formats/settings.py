"""What the window remembers between launches."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from adaptivepac.brains.challenges import AIMS, DEFAULT_CHALLENGE
from adaptivepac.sim.maze_file import DEFAULT_MAZE
from adaptivepac.sim.rules import ARCADE, RULE_SETS
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.documents import Format, Model, Text

# USB scancodes, which name a key by its position: W, S, A, D, P, O, Tab, M, F11 and I on a US keyboard.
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
    "dossier": 12,
}
_LETTER_KEYS = range(4, 30)

PERSONAL = frozenset(
    ("maze", "challenge", "rules", "speed", "overlay", "details", "seen_help", "hints_seen", "ask_rating")
)
"""Each profile has its own of these. The other settings belong to the computer."""

Speed = Annotated[int, Field(ge=50, le=150)]
Side = Annotated[int, Field(ge=1, le=16384)]
OverlayName = Literal["off", "heading", "expected", "trail"]


class Settings(Model):
    maze: Text = DEFAULT_MAZE
    challenge: str = DEFAULT_CHALLENGE
    rules: str = ARCADE.id
    speed: Speed = 100
    volume: Annotated[int, Field(ge=0, le=100)] = 70
    muted: bool = False
    fullscreen: bool = False
    window: tuple[Side, Side] | None = None
    keys: dict[str, Annotated[int, Field(ge=1, le=511)]] = Field(default_factory=DEFAULT_KEYS.copy)
    overlay: OverlayName = "off"
    details: bool = False
    seen_help: bool = False
    hints_seen: Annotated[list[Text], Field(max_length=100)] = Field(default_factory=list)
    """What the first run has taught already."""
    reduced_motion: bool = False
    ask_rating: bool = False

    @field_validator("maze", "challenge", "rules", "overlay", mode="before")
    @classmethod
    def _as_typed_by_hand(cls, name: object) -> object:
        return name.strip().lower() if isinstance(name, str) else name

    @field_validator("challenge", "rules")
    @classmethod
    def _known(cls, name: str, field: ValidationInfo) -> str:
        known = AIMS if field.field_name == "challenge" else RULE_SETS
        if name not in known:
            raise ValueError(f"must be one of {', '.join(known)}")
        return name

    @field_validator("keys")
    @classmethod
    def _one_key_for_each_action(cls, keys: dict[str, int]) -> dict[str, int]:
        if unknown := keys.keys() - DEFAULT_KEYS.keys():
            raise ValueError(f"there is no action {min(unknown)[:40]!r}")
        given, keys = keys, DEFAULT_KEYS | keys
        # The dossier's key came later than the others, so a file may have given it to another action.
        if "dossier" not in given and keys["dossier"] in given.values():
            keys["dossier"] = next(key for key in _LETTER_KEYS if key not in keys.values())
        if len(set(keys.values())) < len(keys):
            raise ValueError("two actions share a key")
        return keys


SETTINGS_FORMAT = Format("settings", Settings, upgrades.SETTINGS)
