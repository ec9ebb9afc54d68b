"""A run: lives and levels, played as the games of one session. It knows no window and no clock."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from itertools import groupby, pairwise

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain, Ranked
from adaptivepac.learning.learner import Learner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.meter import Meter
from adaptivepac.play.dossier.bets import Referee, choose_bet
from adaptivepac.play.foresight import avoided_places
from adaptivepac.play.run.events import Bet, Event, EventKind, LevelCard, LevelSummary, Moment, RunStatus
from adaptivepac.play.run.perks import Perk, offer
from adaptivepac.play.run.playback import moments
from adaptivepac.play.run.ranks import LONGEST_LEAP, starting_rank
from adaptivepac.play.run.score import Scorekeeper
from adaptivepac.play.run.spec import RunSpec, short_name
from adaptivepac.play.session import Session
from adaptivepac.play.stand_in import open_player, player_label
from adaptivepac.players.model.guess import RECENT, Guess
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.levels import Start, first_start, next_life
from adaptivepac.sim.log import Frame, GameLog
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import Outcome
from adaptivepac.sim.run_log import RunLog
from adaptivepac.storage.formats.replays import Replay

_PAST_GAMES = 60


def open_session(
    spec: RunSpec,
    brain: Brain,
    memory: TeamMemory,
    learner: Learner | None = None,
    frozen: bool = False,
    meter: Meter | None = None,
) -> Session:
    """A session in which runs of this spec can be played."""
    return Session(
        Conditions(spec.maze_of(1), spec.played_rules, spec.challenge, model=spec.model),
        brain,
        memory,
        player=partial(open_player, spec.player) if spec.player else None,
        learner=learner,
        seed=spec.seed,
        first_game=0 if spec.from_first_game else None,
        guessing=True,
        frozen=frozen,
        meter=meter,
    )


@dataclass
class _GameNotes:
    """What a run remembers of one of its games, beside the moves."""

    events: list[Event] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)


class Run:
    """It moves a session from game to game. The first is ready at once, and `next_game` starts each other.

    `past` holds the player's latest games, to which the run adds its own. A `resumed` run goes on where
    its replay stops; ValueError if it is over or breaks the rules.
    """

    def __init__(
        self,
        spec: RunSpec,
        session: Session,
        resumed: Replay | None = None,
        past: Iterable[GameLog] = (),
    ) -> None:
        self.spec, self.session = spec, session
        self.past = deque(past, maxlen=_PAST_GAMES)
        self.events: tuple[Event, ...] = ()
        """The events of the last step."""
        self.changes = list(resumed.changes if resumed else ())
        """Each step after which learning changed a ghost, with that ghost."""
        self._finished: list[GameLog] = []
        self._notes: list[_GameNotes] = []
        self._ended_at = datetime.now(UTC)
        self._terms = resumed.run_log if resumed else self._new_terms()
        self._keeper = Scorekeeper(self._terms.rules if resumed else spec.played_rules, self._terms)
        if resumed:
            self._take_up(resumed)
        else:
            self._begin_level()

    @property
    def frame(self) -> Frame:
        return self.session.frame

    @property
    def status(self) -> RunStatus:
        return self._keeper.status

    @property
    def over(self) -> bool:
        return self._keeper.over

    @property
    def moment(self) -> Moment:
        """The present, just as a replay will give it."""
        return Moment(len(self._finished), self.frame, self.events, self.status)

    @property
    def history(self) -> list[Event]:
        """Every event so far. Their points add up to the score."""
        return [event for notes in self._notes for event in notes.events]

    @property
    def tally(self) -> Counter[EventKind]:
        return Counter(event.kind for event in self.history)

    @property
    def guesses(self) -> list[Guess]:
        """The guesses of this game."""
        return self._notes[-1].guesses

    @property
    def latest_guesses(self) -> list[Guess]:
        return [guess for notes in self._notes for guess in notes.guesses[-RECENT:]][-RECENT:]

    @property
    def bets(self) -> dict[int, Bet]:
        """The level cards' bets, by level."""
        return self._keeper.bets

    @property
    def card(self) -> LevelCard:
        keeper, bet = self._keeper, self._open_bet
        level = keeper.rules.level(keeper.level)
        return LevelCard(
            level=keeper.level,
            maze=self.session.maze,
            rank=keeper.rank,
            ranked=self._terms.ranked,
            fright_steps=level.fright_steps,
            prize_points=level.prize_points,
            is_new=not self._finished or self._finished[-1].outcome == Outcome.CLEARED,
            bet=bet.text if bet else "",
            bounty=keeper.scoring.bounty * keeper.rank if bet else 0,
        )

    @property
    def offer(self) -> tuple[Perk, ...]:
        """The perks to choose from, once a level has been cleared."""
        keeper = self._keeper
        if self.over or self.session.outcome != Outcome.CLEARED or not keeper.scoring.has_perks:
            return ()
        return offer(self.spec, keeper.level + 1, keeper.perks, self._terms.sets_traps)

    @property
    def levels(self) -> list[LevelSummary]:
        summaries = []
        games = zip(self.log.games, self._notes, strict=True)
        for level, lives in groupby(games, key=lambda game: game[0].start.level):
            logs, notes = zip(*lives, strict=True)
            events = tuple(event for life in notes for event in life.events)
            summaries.append(LevelSummary(level, logs, events, self.bets.get(level)))
        return summaries

    @property
    def log(self) -> RunLog:
        keeper, games = self._keeper, (*self._finished, self.session.log)
        leaps, perks, bets = dict(keeper.leaps), dict(keeper.perk_ids), dict(keeper.bets)
        return replace(self._terms, games=games, leaps=leaps, perks=perks, bets=bets)

    def replay(self) -> Replay:
        """The run as far as it has got."""
        spec, brain = self.spec, self.session.brain
        return Replay.of(
            self.log,
            spec.mazes,
            played=self._ended_at if self.over else datetime.now(UTC),
            brain=short_name(brain.name),
            player=player_label(spec.player) if spec.player else None,
            challenge=spec.challenge_name,
            score=self._keeper.score,
            seed=spec.seed,
            daily=spec.daily,
            roles=brain.ghost_roles,
            changes=self.changes,
            guesses=[notes.guesses for notes in self._notes],
        )

    def peek(self, move: int | None = None, ghost_move: int | None = None) -> Frame:
        return self.session.peek(move, ghost_move)

    def step(self, move: int | None = None, ghost_move: int | None = None) -> Frame:
        """As `Session.step`. Once a game has ended, nothing happens until `next_game`."""
        before, self.events = self.frame, ()
        if before.outcome != Outcome.PLAYING:
            return before
        after, notes = self.session.step(move, ghost_move), self._notes[-1]
        self._judge_bet(before, after)
        self.events = self._keeper.count_step(before, after)
        notes.events += self.events
        if self.session.last_guess:
            notes.guesses.append(self.session.last_guess)
        self.session.hide_routes(self._keeper.forgetful)
        if after.outcome != Outcome.PLAYING:
            self.past.append(self.session.log)
            self._ended_at = datetime.now(UTC)
        return after

    def rush(self, steps: int) -> None:
        """Plays up to so many steps of this game by the session's own player."""
        for _ in range(steps):
            if self.step().outcome != Outcome.PLAYING:
                return

    def next_game(self, perk: Perk | None = None) -> None:
        """Starts the next life or level. With no `perk` chosen, the first on offer is taken."""
        session, on_offer = self.session, self.offer
        if self.over or session.outcome == Outcome.PLAYING:
            raise ValueError("the run is over" if self.over else "the game is still going on")
        if perk and perk not in on_offer:
            raise ValueError(f"the perk {perk.id!r} is not on offer")
        last, keeper = session.log, self._keeper
        self._finished.append(last)
        if last.outcome != Outcome.CLEARED:
            self._begin_game(last.maze, next_life(last.maze, last.rules, last.start, self.frame))
            return
        if on_offer:
            keeper.perk_ids[keeper.level + 1] = (perk or on_offer[0]).id
        # A run that began too low leaps towards a fitting rank, so that easy levels cannot be farmed.
        fitting = starting_rank(session.brain, session.memory, self.spec.challenge)
        if fitting > keeper.rank + 1:
            keeper.leaps[keeper.level + 1] = min(fitting, keeper.rank + LONGEST_LEAP)
        self._begin_level()

    def playing(self) -> Iterator[Moment]:
        """Lets the session's own player play on to the run's end. It yields each moment, as a replay will."""
        yield self.moment
        while not self.over:
            if self.session.outcome == Outcome.PLAYING:
                self.step()
            else:
                self.next_game()
            yield self.moment

    @property
    def _open_bet(self) -> Bet | None:
        bet = self.bets.get(self._keeper.level)
        return bet if bet and not bet.winner else None

    def _judge_bet(self, before: Frame, after: Frame) -> None:
        if self._referee and (bet := self._open_bet) and (winner := self._referee.judge(before, after)):
            self.bets[self._keeper.level] = bet._replace(winner=winner, step=self._keeper.steps + 1)

    def _new_terms(self) -> RunLog:
        """A log with no games yet."""
        spec, brain, memory = self.spec, self.session.brain, self.session.memory
        if spec.is_classic:
            return RunLog(())
        rank = spec.first_rank or starting_rank(brain, memory, spec.challenge)
        return RunLog((), rank, isinstance(brain, Ranked), brain.sets_traps and spec.rules.traps)

    def _begin_level(self) -> None:
        level = self._keeper.levels_cleared + 1
        maze = self.spec.maze_of(level)
        taken = [bet.habit for bet in self.bets.values()]
        if self._keeper.scoring.bounty and (chosen := choose_bet(self.past, maze, taken)):
            habit, text = chosen
            self.bets[level] = Bet(text, habit)
        self._begin_game(maze, first_start(maze, self._keeper.rules, level))

    def _begin_game(self, maze: Maze, start: Start) -> None:
        self._keeper.begin_game(maze)
        self._notes.append(_GameNotes())
        if start.prizes:
            # The prizes lie in two places that this player avoids, as far apart as can be.
            avoided = avoided_places(self.session.memory, maze)
            farthest = max(avoided, key=partial(Atlas(maze).distance, avoided[0]))
            start = replace(start, prizes=(avoided[0], farthest))
        self._enter(maze, start)

    def _enter(self, maze: Maze, start: Start) -> None:
        keeper, session = self._keeper, self.session
        rank = keeper.rank if self._terms.ranked else None
        session.new_game(replace(session.conditions, maze=maze, rules=keeper.rules, rank=rank), start)
        session.hide_routes(keeper.forgetful)
        self._referee = Referee(bet.habit, maze) if (bet := self._open_bet) else None
        self.events = ()

    def _take_up(self, replay: Replay) -> None:
        self._notes = [_GameNotes(guesses=replay.guesses_of(game)) for game in range(len(replay.logs))]
        for moment in moments(replay.run_log, self._keeper, check=True):
            self._notes[moment.game].events += moment.events
        if self.over:
            raise ValueError("the run is over")
        *self._finished, last = replay.logs
        self._enter(last.maze, last.start)
        self.session.take_up(last)
        if self._referee:
            for before, after in pairwise(frames(last)):
                self._referee.judge(before, after)
        if last.outcome != Outcome.PLAYING and not self.offer:
            self.next_game()
