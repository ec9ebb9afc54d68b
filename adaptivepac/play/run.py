"""An arcade run: lives and levels, played as the games of one session. It knows no window and no clock."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from adaptivepac.brains.challenges import DEFAULT_CHALLENGE, RANKS
from adaptivepac.brains.contract import Brain, Ranked
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.play.foresight import avoided_places
from adaptivepac.play.run_bluff import fooled_ghost
from adaptivepac.play.run_events import Event, Kind, LevelCard, Moment, Standing
from adaptivepac.play.run_replay import moments
from adaptivepac.play.run_score import Scorekeeper, eaten_places
from adaptivepac.play.session import Session
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.levels import Start, level_of, power_pellets
from adaptivepac.sim.log import Frame, GameLog
from adaptivepac.sim.maze import Maze, Place
from adaptivepac.sim.maze_file import load_maze, shipped_mazes
from adaptivepac.sim.replay import verify
from adaptivepac.sim.rules import Outcome
from adaptivepac.sim.run_log import Bluff, RunLog, maze_of_level

NEWCOMERS_RANK = 4
LONGEST_LEAP = 4
HEAD_STARTS = {"gentle": -6, "balanced": -3, "fierce": 0, "merciless": RANKS}
"""Where a run starts, counted from the player's own rank."""


def arcade_mazes() -> tuple[Maze, ...]:
    """The shipped mazes, from small to large."""
    return tuple(sorted(map(load_maze, shipped_mazes()), key=lambda maze: (maze.pellet_count, maze.name)))


def players_rank(brain: Brain, memory: TeamMemory) -> float | None:
    """None while these ghosts cannot tell, and for ghosts that have no ranks."""
    return brain.players_rank(memory.state) if isinstance(brain, Ranked) else None


def starting_rank(brain: Brain, memory: TeamMemory, challenge: str | None, known: float | None = None) -> int:
    """`known` is the player's rank from elsewhere, for ghosts that cannot tell it yet."""
    if not isinstance(brain, Ranked):
        return 1
    own = players_rank(brain, memory) or known or NEWCOMERS_RANK
    return min(max(round(own) + HEAD_STARTS[challenge or DEFAULT_CHALLENGE], 1), RANKS)


def _prize_places(memory: TeamMemory, maze: Maze) -> tuple[Place, Place]:
    """The place that this player avoids most, and the one of the avoided places that is farthest from it."""
    avoided = avoided_places(memory, maze)
    return avoided[0], max(avoided, key=partial(Atlas(maze).distance, avoided[0]))


class Run:
    """Moves a session from game to game. The first is ready at once, and `next_game` starts each other.

    With a `log`, the run goes on where that left off; ValueError if it is over, or breaks the rules.
    """

    def __init__(
        self,
        session: Session,
        mazes: Sequence[Maze] | None = None,
        first_rank: int | None = None,
        log: RunLog | None = None,
    ) -> None:
        if not session.conditions.rules.is_arcade:
            raise ValueError("a run needs a session under the arcade rules")
        self.session, self.mazes = session, log.mazes if log else tuple(mazes or arcade_mazes())
        self.events: tuple[Event, ...] = ()
        """Of the last step."""
        self.history: list[Event] = []
        """Every event so far. Their points add up to the score."""
        self._finished: list[GameLog] = []
        self._bluffs: list[list[Bluff]] = []
        if log:
            self._keeper = Scorekeeper(log.first_rank, log.ranked, log.leaps)
            self._take_up(log)
        else:
            brain, challenge = session.brain, session.conditions.challenge
            first_rank = first_rank or starting_rank(brain, session.memory, challenge)
            self._keeper = Scorekeeper(first_rank, isinstance(brain, Ranked))
            self._begin_game(())

    @classmethod
    def resumed(cls, session: Session, log: RunLog) -> "Run":
        return cls(session, log=log)

    @property
    def frame(self) -> Frame:
        return self.session.frame

    @property
    def standing(self) -> Standing:
        return self._keeper.standing

    @property
    def over(self) -> bool:
        return self._keeper.over

    @property
    def moment(self) -> Moment:
        """The present, just as a replay will give it."""
        return Moment(len(self._finished), self.frame, self.events, self.standing)

    @property
    def tally(self) -> Counter[Kind]:
        return Counter(event.kind for event in self.history)

    @property
    def card(self) -> LevelCard:
        keeper, level = self._keeper, level_of(self._keeper.level)
        is_new = not self._finished or self._finished[-1].outcome == Outcome.CLEARED
        ranks = keeper.rank, keeper.ranked
        return LevelCard(
            keeper.level, self.session.maze, *ranks, level.fright_steps, level.prize_points, is_new
        )

    @property
    def log(self) -> RunLog:
        games, bluffs = (*self._finished, self.session.log), tuple(map(tuple, self._bluffs))
        keeper = self._keeper
        return RunLog(
            self.mazes, keeper.first_rank, keeper.ranked, games, bluffs, tuple(keeper.leaps.items())
        )

    def step(self, move: int | None = None, ghost_move: int | None = None) -> Frame:
        """As `Session.step`. Once a game has ended, nothing happens until `next_game`."""
        before, self.events = self.frame, ()
        if before.outcome != Outcome.PLAYING:
            return before
        after = self.session.step(move, ghost_move)
        guess = self.session.last_guess
        fooled = fooled_ghost(self._atlas, before, guess) if guess else None
        self.events = self._keeper.count_step(before, after, fooled)
        self.history += self.events
        if fooled is not None and any(event.kind == Kind.BLUFF for event in self.events):
            self._bluffs[-1].append(Bluff(after.step, fooled))
        return after

    def next_game(self) -> None:
        """The next life after a death, or the next level after a clear."""
        if self.over or self.session.outcome == Outcome.PLAYING:
            raise ValueError("the run is over" if self.over else "the game is still going on")
        self._finished.append(self.session.log)
        self._begin_game(eaten_places(self.session.maze, self.frame))

    def play_out(self) -> None:
        """Lets the session's own player play the run to its end."""
        while not self.over:
            if self.step().outcome != Outcome.PLAYING and not self.over:
                self.next_game()

    def _begin_game(self, eaten: tuple[Place, ...]) -> None:
        level = self._keeper.levels_cleared + 1
        maze = maze_of_level(self.mazes, level)
        if level > self._keeper.level:
            self._catch_up(level)
        self._keeper.begin_game(maze)
        self._bluffs.append([])
        self._enter(maze, Start(level, eaten, power_pellets(maze), _prize_places(self.session.memory, maze)))

    def _catch_up(self, level: int) -> None:
        """A run that began too low leaps towards a fitting rank, so that easy levels cannot be farmed."""
        session, rank = self.session, self._keeper.rank
        fitting = starting_rank(session.brain, session.memory, session.conditions.challenge)
        if fitting > rank + 1:
            self._keeper.leaps[level] = min(fitting, rank + LONGEST_LEAP)

    def _enter(self, maze: Maze, start: Start) -> None:
        rank = self._keeper.rank if self._keeper.ranked else None
        self.session.new_game(replace(self.session.conditions, maze=maze, rank=rank), start)
        self._atlas, self.events = Atlas(maze), ()

    def _take_up(self, log: RunLog) -> None:
        for game in log.games:
            verify(game)
        for moment in moments(log, self._keeper):
            self.history += moment.events
        if self.over:
            raise ValueError("the run is over")
        *self._finished, last = log.games
        self._bluffs = [list(of_game) for of_game in log.bluffs]
        if last.outcome == Outcome.PLAYING:
            self._enter(last.maze, last.start)
            self.session.take_up(last)
        else:
            self._finished.append(last)
            self._begin_game(eaten_places(last.maze, moment.frame))
