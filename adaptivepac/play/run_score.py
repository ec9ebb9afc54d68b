"""Keeps an arcade run's score, lives and level from its frames, so that a replay counts as the run did."""

from collections.abc import Iterable, Iterator

from adaptivepac.brains.challenges import RANKS
from adaptivepac.play.run_events import Event, Kind, Standing
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.levels import level_of
from adaptivepac.sim.log import PRESSING, Frame
from adaptivepac.sim.maze import Maze, Place
from adaptivepac.sim.rules import Mode, Outcome
from adaptivepac.sim.run_log import MOST_LEVELS

LIVES = 3
EXTRA_LIVES_AT = (50_000, 500_000, 2_000_000)
PELLET, POWER_PELLET, FIRST_GHOST = 10, 50, 200
HIGHEST_MULTIPLIER = 5
GLOW_STEPS = 48  # of safety, after which the multiplier drops by one
PELLETS_BETWEEN_RISES = 5  # so that looping and wiggling build nothing
BRUSH, AWAY = 2, 5  # a narrow escape takes the nearest hunting ghost from the one distance to the other
_CALM = 12  # a ghost this far off is no danger
_IN_PLAY = Mode.HUNTING, Mode.FLEEING


def _nearest_hunter(atlas: Atlas, frame: Frame) -> int:
    hunters = (place for place, mode in zip(frame.ghosts, frame.modes, strict=True) if mode == Mode.HUNTING)
    return min([_CALM, *(atlas.distance(frame.player, place) for place in hunters)])


def danger(atlas: Atlas, frame: Frame) -> float:
    """As `Standing.danger`, for a frame under any rules."""
    return _as_danger(_nearest_hunter(atlas, frame))


def _as_danger(nearest: int) -> float:
    return 1 - nearest / _CALM


class Scorekeeper:
    def __init__(self, first_rank: int, ranked: bool, leaps: Iterable[tuple[int, int]] = ()) -> None:
        self.first_rank, self.ranked, self.leaps = first_rank, ranked, dict(leaps)
        self.rank = first_rank
        self.score, self.lives, self.level, self.levels_cleared, self.steps = 0, LIVES, 1, 0, 0
        self._extra_lives_at = list(EXTRA_LIVES_AT)
        self._multiplier, self._glow, self._pellets_since_rise = 1, 0, 0
        self._chain, self._nearest, self._brushed = 0, _CALM, False

    @property
    def over(self) -> bool:
        return self.lives == 0 or self.levels_cleared == MOST_LEVELS

    @property
    def standing(self) -> Standing:
        return Standing(
            score=self.score,
            lives=self.lives,
            level=self.level,
            rank=self.rank,
            ranked=self.ranked,
            multiplier=self._multiplier,
            glow=self._glow / GLOW_STEPS if self._multiplier > 1 else 0.0,
            danger=_as_danger(self._nearest),
            next_life_at=next(iter(self._extra_lives_at), None),
            levels_cleared=self.levels_cleared,
            steps=self.steps,
            over=self.over,
        )

    def begin_game(self, maze: Maze) -> None:
        """On the level after the last one cleared. The rank climbs with it, and never falls."""
        if self.level == self.levels_cleared:
            self.level += 1
            self.rank = min(max(self.rank + 1, self.leaps.get(self.level, 0)), RANKS)
        self._atlas = Atlas(maze)
        self._chain, self._nearest, self._brushed = 0, _CALM, False

    def count_step(self, before: Frame, after: Frame, fooled: int | None) -> tuple[Event, ...]:
        """`fooled` is the ghost that the move bluffed, if any."""
        self.steps += 1
        self._nearest = _nearest_hunter(self._atlas, after)
        return (
            *self._daring(before.player, after, fooled),
            *self._meals(before, after),
            *self._extra_lives(after),
            *self._ending(after),
        )

    def _daring(self, junction: Place, frame: Frame, fooled: int | None) -> Iterator[Event]:
        escaped = self._multiplier > 1 and self._brushed and self._nearest >= AWAY and not frame.fright
        self._brushed = self._nearest <= BRUSH or (self._brushed and self._nearest < AWAY)
        may_rise = self._pellets_since_rise >= PELLETS_BETWEEN_RISES and frame.outcome != Outcome.CAUGHT
        if may_rise and (fooled is not None or escaped):
            self._multiplier = min(self._multiplier + 1, HIGHEST_MULTIPLIER)
            self._glow, self._pellets_since_rise = GLOW_STEPS, 0
            kind, place = (Kind.ESCAPE, frame.player) if fooled is None else (Kind.BLUFF, junction)
            yield Event(kind, frame.step, place, 0, self._multiplier, fooled)
        elif self._multiplier > 1 and self._nearest > PRESSING and not frame.fright:
            self._glow -= 1
            if self._glow == 0:
                self._multiplier, self._glow = self._multiplier - 1, GLOW_STEPS
                yield Event(Kind.FADE, frame.step, frame.player, 0, self._multiplier)

    def _meals(self, before: Frame, after: Frame) -> Iterator[Event]:
        if after.eaten > before.eaten:
            self._pellets_since_rise += 1
            if after.player in before.power_pellets:
                self._chain = 0
                yield self._scored(Kind.POWER_PELLET, after, POWER_PELLET)
            else:
                yield self._scored(Kind.PELLET, after, PELLET)
        for ghost, (was, now) in enumerate(zip(before.modes, after.modes, strict=True)):
            if was in _IN_PLAY and now not in _IN_PLAY:
                self._chain += 1
                yield self._scored(Kind.GHOST, after, FIRST_GHOST << self._chain - 1, self._chain, ghost)
        if before.prize and before.prize.place == after.player:
            yield self._scored(Kind.PRIZE, after, level_of(self.level).prize_points)
        if after.prize and (not before.prize or after.prize.steps_left >= before.prize.steps_left):
            yield Event(Kind.PRIZE_SHOWN, after.step, after.prize.place)

    def _scored(
        self, kind: Kind, frame: Frame, worth: int, count: int = 0, ghost: int | None = None
    ) -> Event:
        points = worth * self.rank * self._multiplier
        self.score += points
        return Event(kind, frame.step, frame.player, points, count, ghost)

    def _extra_lives(self, frame: Frame) -> Iterator[Event]:
        while self._extra_lives_at and self.score >= self._extra_lives_at[0]:
            del self._extra_lives_at[0]
            self.lives += 1
            yield Event(Kind.EXTRA_LIFE, frame.step, frame.player)

    def _ending(self, frame: Frame) -> Iterator[Event]:
        if frame.outcome == Outcome.CLEARED:
            self.levels_cleared += 1
            yield Event(Kind.CLEARED, frame.step, frame.player)
        elif frame.outcome != Outcome.PLAYING:
            # Only a benchmark has a step limit. Reaching it costs a life, so that every run ends.
            self.lives, self._multiplier = self.lives - 1, 1
            yield Event(Kind.CAUGHT, frame.step, frame.player, ghost=frame.catcher)


def eaten_places(maze: Maze, frame: Frame) -> tuple[Place, ...]:
    """What the next game of a run starts without, if this frame ends a game."""
    if frame.outcome == Outcome.CLEARED:
        return ()
    ys, xs = (maze.pellets & ~frame.pellets).nonzero()
    return tuple(zip(xs.tolist(), ys.tolist(), strict=True))
