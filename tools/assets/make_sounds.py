"""Synthesise every sound of the game: python -m tools.assets.make_sounds"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

OUT = Path(__file__).parents[2] / "assets" / "sounds"
RATE = 22050
GLEE = (0, 2, 4, 7, 9, 12, 14, 16, 19, 21)

Wave = NDArray[np.float64]


def note(semitones: float, seconds: float, *, glide: float = 0, bright: float = 0.25) -> Wave:
    """A soft pluck, counted from middle C, that slides by `glide` semitones as it fades."""
    share = np.linspace(0, 1, round(seconds * RATE))
    phase = 2 * np.pi * np.cumsum(261.63 * 2 ** ((semitones + glide * share) / 12)) / RATE
    tone = np.sin(phase) + bright * (1 - share) * (np.sin(2 * phase) + 0.4 * np.sin(3 * phase))
    attack = np.minimum(share * seconds / 0.006, 1)
    return np.asarray(tone * attack * np.exp(-3 * share) * (1 - share))


def clack(seconds: float) -> Wave:
    count = round(seconds * RATE)
    return np.random.default_rng(0).uniform(-1, 1, count) * np.exp(-6 * np.linspace(0, 1, count))


def phrase(gap: float, *notes: Wave) -> Wave:
    starts = [round(index * gap * RATE) for index in range(len(notes))]
    mixed = np.zeros(max(start + len(sound) for start, sound in zip(starts, notes, strict=True)))
    for start, sound in zip(starts, notes, strict=True):
        mixed[start : start + len(sound)] += sound
    return mixed


def run(gap: float, seconds: float, *pitches: int, bright: float = 0.25) -> Wave:
    return phrase(gap, *(note(pitch, seconds, bright=bright) for pitch in pitches))


def arcade_sounds() -> dict[str, tuple[Wave, float]]:
    """Each ghost of a chain sounds higher than the one before."""
    gulps = [
        phrase(
            0.07, note(pitch - 12, 0.16, glide=12, bright=0.6), note(pitch + 7, 0.4), note(pitch + 12, 0.5)
        )
        for pitch in (0, 4, 7, 12)
    ]
    return {
        **{f"gulp-{index}": (gulp, 0.5) for index, gulp in enumerate(gulps)},
        "power": (note(-12, 0.7, glide=24, bright=0.8) + note(-5, 0.7, glide=24), 0.5),
        "prize-appears": (run(0.09, 0.3, 24, 28, bright=0), 0.22),
        "prize": (run(0.055, 0.35, 12, 16, 19, 24, 28), 0.45),
        "wave": (run(0.04, 0.25, 0, 4, 7, 9, 12, 16, 19, 21, 24, bright=0.1), 0.35),
        "escape": (note(9, 0.22, glide=10, bright=0.1), 0.24),
        "extra-life": (run(0.11, 0.5, 12, 19, 24, 19, 24, 31), 0.45),
        "level": (run(0.13, 0.45, -3, 4, 9, 7, 12, bright=0.45), 0.4),
        "over": (run(0.3, 1.1, 4, 0, -3, -8, -15, bright=0.5), 0.5),
    }


def trap_sounds() -> dict[str, tuple[Wave, float]]:
    """A trap is wound up on a tritone, which no other sound has, so it is known without looking."""
    ratchet = phrase(0.045, *(clack(0.03) for _ in range(4)))
    warning = phrase(0.13, note(-6, 0.2, bright=1.6), note(0, 0.45, bright=1.6) + note(6, 0.45, bright=1))
    slip = note(22, 0.22, glide=-22, bright=0.5)
    return {
        "trap": (phrase(0.02, 0.7 * ratchet, warning), 0.6),
        "snap": (
            phrase(0.012, 1.5 * clack(0.09), note(-10, 0.35, glide=-16, bright=1.5), note(30, 0.2) / 3),
            0.7,
        ),
        "trap-off": (note(0, 0.45, glide=-7, bright=0.3), 0.2),
        "bluff": (phrase(0.16, slip, run(0.06, 0.35, 12, 19, 16, 24, 28, bright=0.5)), 0.55),
    }


def music() -> dict[str, tuple[Wave, float]]:
    """Single notes in the pellets' scale, which the window strings together as the game goes."""
    return {
        **{f"low-{i}": (note(pitch, 0.3, bright=1.1), 0.4) for i, pitch in enumerate((-15, -12, -10, -8))},
        **{f"high-{i}": (note(pitch, 0.13, bright=0.6), 0.16) for i, pitch in enumerate((-3, 0, 2, 4))},
        **{f"glee-{i}": (note(pitch, 0.2, bright=0.4), 0.2) for i, pitch in enumerate(GLEE)},
    }


def sounds() -> dict[str, tuple[Wave, float]]:
    """Each sound with its peak level. Pellets are rising bubbles on a pentatonic scale."""
    bubbles = [note(pitch, 0.09, glide=5, bright=0.05) for pitch in (7, 9, 12, 9)]
    sinking = [note(pitch, 0.5, glide=-2, bright=0.5) for pitch in (7, 3, 0)]
    fanfare = [note(pitch, 0.6) for pitch in (0, 4, 7, 12, 16, 19)]
    return {
        **{f"pellet-{index}": (bubble, 0.2) for index, bubble in enumerate(bubbles)},
        **arcade_sounds(),
        **trap_sounds(),
        **music(),
        "move": (note(12, 0.05), 0.15),
        "choose": (phrase(0.05, note(12, 0.12), note(19, 0.18)), 0.28),
        "count": (note(7, 0.25), 0.35),
        "go": (note(19, 0.4), 0.4),
        "learn": (phrase(0.06, *(note(pitch, 0.35, bright=0) for pitch in (21, 26, 28))), 0.16),
        "caught": (phrase(0.14, *sinking, note(-5, 0.9, glide=-9, bright=0.7)), 0.55),
        "cleared": (phrase(0.1, *fanfare, note(24, 1.2) + note(16, 1.2) + note(7, 1.2)), 0.55),
    }


if __name__ == "__main__":
    OUT.mkdir(parents=True, exist_ok=True)
    for name, (sound, peak) in sounds().items():
        with wave.open(str(OUT / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((sound / abs(sound).max() * peak * 32767).astype("<i2").tobytes())
