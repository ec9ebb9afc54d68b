"""Plays a run's log again, with its score."""

from collections.abc import Iterator

from adaptivepac.play.run_events import Moment, Standing
from adaptivepac.play.run_score import Scorekeeper, eaten_places
from adaptivepac.sim.maze import Place
from adaptivepac.sim.replay import frames, verify
from adaptivepac.sim.rules import Outcome
from adaptivepac.sim.run_log import RunLog


def moments(log: RunLog, keeper: Scorekeeper | None = None) -> Iterator[Moment]:
    """The start of each game and each of its steps. Raises ValueError at a game that is out of place."""
    keeper = keeper or Scorekeeper(log.first_rank, log.ranked, log.leaps)
    eaten: tuple[Place, ...] = ()
    may_follow = True
    for index, (game, bluffs) in enumerate(zip(log.games, log.bluffs, strict=True)):
        keeper.begin_game(game.maze)
        start = game.start
        if not may_follow or start.level != keeper.level or set(start.eaten) != set(eaten):
            raise ValueError(f"game {index + 1} does not follow from the games before it")
        steps, fooled = frames(game), dict(bluffs)
        before = next(steps)
        yield Moment(index, before, (), keeper.standing)
        for after in steps:
            events = keeper.count_step(before, after, fooled.get(after.step))
            yield Moment(index, after, events, keeper.standing)
            before = after
        eaten = eaten_places(game.maze, before)
        may_follow = before.outcome != Outcome.PLAYING and not keeper.over


def verify_run(log: RunLog) -> Standing:
    """How the run stands at the end of its log. Raises ValueError for a log that breaks the rules."""
    for game in log.games:
        verify(game)
    for moment in moments(log):
        standing = moment.standing
    return standing
