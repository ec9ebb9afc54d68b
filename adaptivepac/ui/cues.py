"""Which sounds a step of the game makes: its events, and music that follows the danger."""

from collections.abc import Sequence

from adaptivepac.play.run.events import Event, EventKind
from adaptivepac.sim.log import Frame, TrapState
from adaptivepac.sim.rules import Outcome

Cue = tuple[str, float]
"""The name of a sound, and its loudness from 0 to 1."""

_OF_EVENTS = {
    EventKind.POWER_PELLET: "power",
    EventKind.PRIZE_SHOWN: "prize-appears",
    EventKind.PRIZE: "prize",
    EventKind.BLUFF: "bluff",
    EventKind.BOUNTY: "prize",
    EventKind.BET_LOST: "trap-off",
    EventKind.ESCAPE: "escape",
    EventKind.EXTRA_LIFE: "extra-life",
}
_OF_TRAPS = {
    TrapState.STANDING: "trap",
    TrapState.BLUFFED: "bluff",
    TrapState.CALLED_OFF: "trap-off",
    TrapState.SPRUNG: "snap",
}
_RISE, _FALL = 0.5, 0.08  # of the gap in each step: fear comes at once, and ebbs over seconds
_NOTES = 4
_STEPS_BETWEEN_NOTES = (8, 4, 2, 2)  # from rest to the worst danger
_GLEE_NOTES, _GLEE_FIGURE, _STEPS_FOR_A_GLEE_NOTE = 10, (0, 2, 1, 2), 4


class Cues:
    """The music keeps time with the steps, so it follows the game's speed and stops when the game does."""

    def __init__(self) -> None:
        self._tension = 0.0

    def of_step(self, before: Frame, frame: Frame, events: Sequence[Event], danger: float) -> list[Cue]:
        if frame.outcome in (Outcome.CAUGHT, Outcome.CLEARED):
            self._tension = 0
            return [(frame.outcome.name.lower(), 1), *[("snap", 1)] * frame.trapped]
        self._tension += (danger - self._tension) * (_RISE if danger > self._tension else _FALL)
        names = [_OF_EVENTS[event.kind] for event in events if event.kind in _OF_EVENTS]
        names += [f"gulp-{min(event.count, _NOTES) - 1}" for event in events if event.kind == EventKind.GHOST]
        if frame.trap and frame.trap.since == frame.step and frame.trap.state in _OF_TRAPS:
            names.append(_OF_TRAPS[frame.trap.state])
        if (frame.pellets > before.pellets).any():
            names.append("wave")
        if frame.eaten > before.eaten:
            names.append(f"pellet-{before.eaten % _NOTES}")
        return [
            *((name, 1) for name in dict.fromkeys(names)),
            *(_glee(frame) if frame.fright else self._pulse(frame.step)),
        ]

    def _pulse(self, step: int) -> list[Cue]:
        """A bass line that gets quicker, higher and louder, with a voice above it when it is worst."""
        stage = min(int(self._tension * _NOTES), _NOTES - 1)
        beat, offbeat = divmod(step, _STEPS_BETWEEN_NOTES[stage])
        if not offbeat:
            return [(f"low-{max(stage - beat % 2, 0)}", 0.35 + 0.65 * self._tension)]
        return [(f"high-{beat % _NOTES}", self._tension)] if stage == _NOTES - 1 else []


def _glee(frame: Frame) -> list[Cue]:
    """A bright figure while the ghosts flee, which sinks as the time runs out."""
    root = min(frame.fright // _STEPS_FOR_A_GLEE_NOTE, _GLEE_NOTES - 1 - max(_GLEE_FIGURE))
    return [(f"glee-{root + _GLEE_FIGURE[frame.step % len(_GLEE_FIGURE)]}", 0.8)]
