"""Keeps a run's score, lives and level from its frames, so that a replay counts as the run did."""

from collections.abc import Iterable, Iterator

from adaptivepac.brains.challenges import RANKS
from adaptivepac.play.run.events import Event, EventKind, RunStatus
from adaptivepac.play.run.perks import AMNESIA, AMNESIA_STEPS, NERVE, PERKS, Perk
from adaptivepac.play.run.scoring import scoring_of
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.log import PRESSING, Frame, TrapState
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import Mode, Outcome, Rules
from adaptivepac.sim.run_log import Bet, RunLog

PELLETS_BETWEEN_RISES = 5  # of the multiplier, so that looping and wiggling build nothing
BLUFF_PELLETS = 30  # the most that one bluff pays for
SMALLEST_BLUFF = 10  # points, never multiplied
BRUSH = 2  # cells from a hunting ghost at which a narrow escape begins
AWAY = 5  # cells from every hunting ghost at which it is made
_CALM = 12  # cells from which a ghost is no danger
_PAR_STEPS_FOR_A_PELLET = 4
_IN_PLAY = Mode.HUNTING, Mode.FLEEING


class Scorekeeper:
    """A live run adds to `leaps`, `perk_ids` and `bets` as it goes, and a replay has them all at once."""

    def __init__(self, rules: Rules, log: RunLog) -> None:
        self.leaps, self.perk_ids, self.bets = dict(log.leaps), dict(log.perks), dict(log.bets)
        self.rules, self.scoring = rules, scoring_of(rules)
        """Both include the perks so far."""
        self.perks: tuple[Perk, ...] = ()
        self.rank, self._ranked, self._sets_traps = log.first_rank, log.ranked, log.sets_traps
        self.level = 1
        self.score = self.levels_cleared = self.steps = self._lives_won = self._lives_lost = 0
        self._multiplier = 1
        self._glow = self._pellets_since_rise = self._pellets_since_bluff = 0

    @property
    def lives(self) -> int:
        return (self.rules.lives if self.rules.arcade else 1) + self._lives_won - self._lives_lost

    @property
    def over(self) -> bool:
        return self.lives == 0 or self.levels_cleared == self.scoring.levels

    @property
    def status(self) -> RunStatus:
        bet = self.bets.get(self.level)
        return RunStatus(
            score=self.score,
            lives=self.lives,
            level=self.level,
            rank=self.rank,
            ranked=self._ranked,
            multiplier=self._multiplier,
            glow=self._glow / self.scoring.glow_steps if self._multiplier > 1 else 0.0,
            danger=1 - self._nearest / _CALM,
            next_life_at=self._next_life_at,
            levels_cleared=self.levels_cleared,
            steps=self.steps,
            over=self.over,
            perks=self.perks,
            forgetful=self.forgetful,
            bet=Bet(bet.text, bet.habit) if bet and bet.step > self.steps else bet,
        )

    @property
    def forgetful(self) -> bool:
        return self.steps < self._forgetful_until

    def begin_game(self, maze: Maze, old_bluffs: Iterable[tuple[int, int]] = ()) -> None:
        """Begins a game on the level after the last one cleared. The rank climbs with it, and never falls."""
        if self.level == self.levels_cleared:
            self.level += 1
            self.rank = min(max(self.rank + 1, self.leaps.get(self.level, 0)), RANKS)
            if self.level in self.perk_ids:
                self.take_perk(self.perk_ids[self.level])
        self._atlas, self._old_bluffs = Atlas(maze), dict(old_bluffs)
        self._chain, self._nearest, self._brushed, self._forgetful_until = 0, _CALM, False, 0

    def take_perk(self, name: str) -> None:
        if not self.scoring.has_perks or name not in PERKS or PERKS[name] in self.perks:
            raise ValueError(f"the perk {name!r} cannot be had at level {self.level}")
        if not PERKS[name].fits(self.rules):
            raise ValueError(f"its rules leave no room for the perk {name!r}")
        self.perk_ids[self.level], self.perks = name, (*self.perks, PERKS[name])
        self.rules, self.scoring = PERKS[name].applied_to(self.rules, self.scoring)

    def count_step(self, before: Frame, after: Frame) -> tuple[Event, ...]:
        self.steps += 1
        ghosts = zip(after.ghosts, after.modes, strict=True)
        away = (self._atlas.distance(after.player, place) for place, mode in ghosts if mode == Mode.HUNTING)
        self._nearest = min([_CALM, *away])
        return (
            *self._daring(before, after),
            *self._meals(before, after),
            *self._turning_points(before, after),
        )

    @property
    def _next_life_at(self) -> int | None:
        return next(iter(self.scoring.extra_lives_at[self._lives_won :]), None)

    def _daring(self, before: Frame, after: Frame) -> Iterator[Event]:
        """Bluffs and narrow escapes raise the multiplier. Safety lets it fade, and a sprung trap ends it."""
        escaped = self._brushed and self._nearest >= AWAY and not after.fright and self._escapes_count
        self._brushed = self._nearest <= BRUSH or (self._brushed and self._nearest < AWAY)
        may_rise = self._pellets_since_rise >= PELLETS_BETWEEN_RISES and after.outcome != Outcome.CAUGHT
        trap, step = after.trap, after.step
        if trap and trap.state == TrapState.BLUFFED and trap.since == step:
            worth = self.scoring.bluff * min(self._pellets_since_bluff, BLUFF_PELLETS)
            points = max(worth * self.rank * self._multiplier, SMALLEST_BLUFF) if self.scoring.bluff else 0
            self.score, self._pellets_since_bluff = self.score + points, 0
            multiplier = self._rise() if may_rise else self._multiplier
            place, fooled = trap.trap.route[trap.reached], trap.trap.ghosts[0]
            yield Event(EventKind.BLUFF, step, place, points, multiplier, fooled)
        elif trap and trap.state == TrapState.SPRUNG and trap.since == step and self._multiplier > 1:
            self._multiplier = 1
            yield Event(EventKind.FADE, step, after.player, 0, self._multiplier)
        elif may_rise and step in self._old_bluffs:
            yield Event(EventKind.BLUFF, step, before.player, 0, self._rise(), self._old_bluffs[step])
        elif may_rise and escaped:
            yield Event(EventKind.ESCAPE, step, after.player, 0, self._rise())
        elif self._multiplier > 1 and self._nearest > PRESSING and not after.fright:
            self._glow -= 1
            if self._glow == 0:
                self._multiplier, self._glow = self._multiplier - 1, self.scoring.glow_steps
                yield Event(EventKind.FADE, step, after.player, 0, self._multiplier)

    @property
    def _escapes_count(self) -> bool:
        if self.rules.version == 1:
            return self._multiplier > 1  # only a bluff could begin the multiplier, and Classic has none
        return not self._sets_traps or NERVE in self.perks

    def _rise(self) -> int:
        self._multiplier = min(self._multiplier + 1, self.scoring.top_multiplier)
        self._glow, self._pellets_since_rise = self.scoring.glow_steps, 0
        return self._multiplier

    def _meals(self, before: Frame, after: Frame) -> Iterator[Event]:
        scoring, eaten, flown = self.scoring, after.eaten - before.eaten, len(after.flown)
        self._pellets_since_rise += eaten
        self._pellets_since_bluff += eaten
        if eaten > flown and after.player in before.power_pellets:
            self._chain = 0
            yield self._scored(EventKind.POWER_PELLET, after, scoring.power_pellet)
            if AMNESIA in self.perks:
                self._forgetful_until = self.steps + AMNESIA_STEPS
                yield Event(EventKind.FORGOT, after.step, after.player)
        elif eaten > flown:
            yield self._scored(EventKind.PELLET, after, scoring.pellet)
        if flown:
            yield self._scored(EventKind.FLOWN, after, scoring.pellet * flown, flown)
        for ghost, (was, now) in enumerate(zip(before.modes, after.modes, strict=True)):
            if was in _IN_PLAY and now not in _IN_PLAY:
                worth, self._chain = scoring.first_ghost << self._chain, self._chain + 1
                yield self._scored(EventKind.GHOST, after, worth, self._chain, ghost)
        if before.prize and before.prize.place == after.player:
            yield self._scored(EventKind.PRIZE, after, self.rules.level(self.level).prize_points)
        if after.prize and (not before.prize or after.prize.steps_left >= before.prize.steps_left):
            yield Event(EventKind.PRIZE_SHOWN, after.step, after.prize.place)

    def _turning_points(self, before: Frame, after: Frame) -> Iterator[Event]:
        scoring, bet = self.scoring, self.bets.get(self.level)
        if after.wave != before.wave and after.outcome == Outcome.PLAYING:
            yield Event(EventKind.WAVE, after.step, after.player)
        if bet and bet.step == self.steps and bet.winner == "player":
            yield self._scored(EventKind.BOUNTY, after, scoring.bounty)
        elif bet and bet.step == self.steps:
            yield Event(EventKind.BET_LOST, after.step, after.player)
        while self._next_life_at and self.score >= self._next_life_at:
            self._lives_won += 1
            yield Event(EventKind.EXTRA_LIFE, after.step, after.player)
        if after.outcome == Outcome.CLEARED:
            self.levels_cleared += 1
            saved = max(_PAR_STEPS_FOR_A_PELLET * after.eaten - after.step, 0)
            yield self._scored(EventKind.CLEARED, after, scoring.clearing + scoring.step_saved * saved)
        elif after.outcome != Outcome.PLAYING:
            # A scripted player's step limit costs a life too.
            self._lives_lost, self._multiplier = self._lives_lost + 1, 1
            yield Event(EventKind.CAUGHT, after.step, after.player, 0, int(after.trapped), after.catcher)

    def _scored(
        self, kind: EventKind, frame: Frame, worth: int, count: int = 0, ghost: int | None = None
    ) -> Event:
        points = worth * self.rank * self._multiplier
        self.score += points
        return Event(kind, frame.step, frame.player, points, count, ghost)
