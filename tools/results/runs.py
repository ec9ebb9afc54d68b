"""How arcade runs flow, and what skill, a perk and a cheap trick are each worth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product, takewhile
from statistics import fmean, stdev

import numpy as np

from adaptivepac.bench.arcade import QUICK_STEPS, Row, RunPlan, idle_share, played_row
from adaptivepac.bench.entrant import open_entrant
from adaptivepac.bench.learn import run_seed
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory, new_memory, team_of
from adaptivepac.play.run.events import Moment
from adaptivepac.play.run.perks import AMNESIA, PERKS
from adaptivepac.play.run.run import Run, open_session
from adaptivepac.play.run.score import Scorekeeper
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.play.session import PlayerFor, Session, without_routes
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.levels import first_start
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import load_maze, shipped_mazes
from adaptivepac.sim.replay import frame_of
from adaptivepac.sim.rules import ARCADE, CAUGHT, STEPS_PER_SECOND
from adaptivepac.sim.run_log import RunLog
from tools.results.tables import table
from tools.results.tricks import TRICKS

SEED = 20270401
BRAIN = load_brain("lookahead")
RULES = replace(ARCADE, step_limit=2000)
RANK, LEVEL = 13, 8  # about where `casual` loses its runs
RUNS = {"novice": 8, "casual": 10, "skilled": 6, "expert": 6, "watcher": 10}
FROZEN_RUNS = 3
FIRST_LEVELS = 30
MAZES = "subway", "generated-2"  # for perks and tricks; both have tunnels
USERS = {"warning": "watcher-slow", "amnesia": "tour-7"}  # the other perks are for `watcher`


def new_run(player: str, seed: int, learning: bool = True) -> Run:
    """A new profile's first run."""
    spec, entrant = RunSpec(BRAIN.name, ARCADE, seed=seed, player=player), open_entrant(BRAIN.name, seed)
    if learning:
        return RunPlan(spec).begin(entrant, seed)
    return Run(spec, open_session(spec, entrant.brain, entrant.memory))


def thousands(rows: Sequence[Row]) -> str:
    scores = [row["score"] / 1000 for row in rows]
    return f"{fmean(scores):,.0f} ± {stdev(scores) / len(scores) ** 0.5:.0f}"


def player_row(player: str, count: int, seed: int, frozen: int = FROZEN_RUNS) -> list[object]:
    runs = [new_run(player, run_seed(seed, number)) for number in range(count)]
    rows = [played_row(run) for run in runs]
    unlearned = [played_row(new_run(player, run_seed(seed, n), learning=False)) for n in range(frozen)]
    cleared = [level for run in runs for level in run.levels[: run.status.levels_cleared]]
    minutes = fmean(row["steps"] for row in rows) / STEPS_PER_SECOND / 60
    return [
        f"`{player}`",
        count,
        thousands(rows),
        thousands(unlearned) if frozen else "",
        f"{minutes:.1f}",
        round(fmean(sum(log.steps for log in level.logs) for level in cleared) / STEPS_PER_SECOND),
        sum(not row["levels"] for row in rows),
        f"{fmean(row['traps'] for row in rows) / minutes:.1f}",
        *(fmean(row[share] for row in rows) for share in ("idle_share", "quick_deaths")),
    ]


def first_level_traps(run: Run) -> tuple[bool, bool]:
    """Whether the first level has a trap, and one that the player follows to its end or into a capture."""
    seen = [moment.frame for moment in takewhile(lambda now: now.status.level == 1, run.playing())]
    states = {TrapState.SPRUNG if frame.trapped else frame.trap.state for frame in seen if frame.trap}
    return bool(states), TrapState.SPRUNG in states


def first_levels(seed: int, count: int, learning: bool) -> list[int]:
    players = [make + "-{}" + kind for make in ("tour", "field", "turns") for kind in ("", "-sloppy")]
    runs = (
        new_run(players[n % len(players)].format(100 + n), run_seed(seed, n), learning) for n in range(count)
    )
    return list(np.sum([first_level_traps(run) for run in runs], axis=0))


@cache
def scripted(name: str) -> PlayerFor:
    return partial(load_player, name)


@cache
def taught(player: PlayerFor, maze: Maze, seed: int) -> TeamMemory:
    """Ghosts that have watched about two levels."""
    conditions, learner = Conditions(maze, RULES, rank=RANK), InlineLearner()
    session = Session(conditions, BRAIN, new_memory(BRAIN, seed), player=player, learner=learner, seed=seed)
    while session.memory.steps < 1000:
        session.play_game()
    return session.memory


class Trial:
    """Single lives from the start of a level, against taught ghosts that learn no more."""

    def __init__(self, player: PlayerFor, maze: Maze, seed: int, perk: str | None = None) -> None:
        self.keeper, self.seed = Scorekeeper(RULES, RunLog((), sets_traps=True)), seed
        if perk:
            self.keeper.take_perk(perk)
        memory, rules = taught(player, maze, seed), self.keeper.rules
        conditions = Conditions(maze, rules, rank=RANK)
        self.team, self._forgetful_team = (
            team_of(BRAIN, ghosts, conditions) for ghosts in (memory, without_routes(memory, maze))
        )
        self.arena = Arena(maze, player(maze), rules, first_start(maze, rules, LEVEL))

    def steps(self, lives: int) -> Iterator[Moment]:
        """The multiplier carries over from a cleared level, as it does in a run."""
        keeper, arena = self.keeper, self.arena
        for game in range(lives):
            keeper.level, keeper.levels_cleared = LEVEL, LEVEL - 1
            keeper.begin_game(arena.maze)
            arena.begin(self.seed, game)
            after = frame_of(arena.maze, arena.position)
            while not after.outcome:
                arena.advance(self._forgetful_team if keeper.forgetful else self.team, 1)
                before, after = after, frame_of(arena.maze, arena.position)
                yield Moment(game, after, keeper.count_step(before, after), keeper.status)

    def totals(self, scored: int, lives: int) -> list[float]:
        """The points and the levels of the first few lives, then the deaths and the levels of all."""
        ends = [step.frame for step in self.steps(scored) if step.frame.outcome]
        rest = self.arena.play(self.team, lives - scored, self.seed, scored)
        deaths = sum(end.outcome == CAUGHT for end in ends) + (rest["outcome"] == CAUGHT).sum()
        levels = sum(end.eaten for end in ends) / ends[0].level_pellets
        return [self.keeper.score, levels, deaths, levels + rest["eaten"].sum() / ends[0].level_pellets]

    def quick_deaths(self, lives: int) -> float:
        """The lives begin in the third wave, so that the ghosts leave home as they do after a death."""
        old, rules = self.arena, replace(self.keeper.rules, step_limit=QUICK_STEPS)
        arena = Arena(old.maze, old.player, rules, replace(old.start, wave=2))
        return float((arena.play(self.team, lives, self.seed)["outcome"] == CAUGHT).mean())


@cache
def rates(player: PlayerFor, perk: str | None, seed: int, scored: int, lives: int) -> tuple[float, float]:
    """Points a level, and lives lost a level."""
    totals = [Trial(player, load_maze(maze), seed, perk).totals(scored, lives) for maze in MAZES]
    points, scored_levels, deaths, levels = np.sum(totals, axis=0).tolist()
    return points / scored_levels, deaths / levels


def ratios(changed: tuple[float, float], plain: tuple[float, float]) -> list[float]:
    points, deaths = changed[0] / plain[0], changed[1] / plain[1]
    return [points, deaths, points / deaths]


def perk_rows(seed: int, scored: int = 30, lives: int = 150) -> Iterator[list[object]]:
    for perk in PERKS.values():
        if "lives" not in perk.rules:
            user = USERS.get(perk.id, "watcher")
            # Only the scored lives know when the ghosts are forgetful.
            sizes = (lives // 2, lives // 2) if perk is AMNESIA else (scored, lives)
            with_it, without = (rates(scripted(user), held, seed, *sizes) for held in (perk.id, None))
            yield [f"{perk.name}, for `{user}`", *ratios(with_it, without)]


def trick_rows(seed: int, lives: int = 100) -> Iterator[list[object]]:
    plain = rates(scripted("watcher"), None, seed, lives, 3 * lives)
    for trick in TRICKS:
        yield [trick.__doc__, *ratios(rates(trick.actor, None, seed, lives, lives), plain)]


def maze_rows(seed: int, mazes: Sequence[str]) -> Iterator[list[object]]:
    for measure, player in product(("quick_deaths", "idle_share"), ("casual", "watcher")):
        trials = [Trial(scripted(player), load_maze(maze), seed) for maze in mazes]
        is_idle = measure == "idle_share"
        shares = (idle_share(list(one.steps(15))) if is_idle else one.quick_deaths(200) for one in trials)
        yield [f"`{measure}`", f"`{player}`", *shares]


def section() -> str:
    flow = [
        "Minutes",
        "Seconds a level",
        "Ended on level 1",
        "Traps a minute",
        "`idle_share`",
        "`quick_deaths`",
    ]
    players = table(
        ["Player", "Runs", "Score", "With no learning", *flow],
        (player_row(player, count, SEED) for player, count in RUNS.items()),
    )
    mazes = [*shipped_mazes(), MAZES[1]]
    by_maze = table(["Share", "Player", *(f"`{maze}`" for maze in mazes)], maze_rows(SEED, mazes))
    met, kept = first_levels(SEED, FIRST_LEVELS, learning=True)
    met_unlearned, kept_unlearned = first_levels(SEED, FIRST_LEVELS, learning=False)
    worth = ["Points a level", "Lives lost a level", "Points a life"]
    return f"""## Runs

**Whole runs** by [scripted players](rules.md#scripted-players), each a new profile's first, against the
Hunters. Scores are in thousands, ± their standard error; those with no learning are of
{FROZEN_RUNS} runs. [`bench arcade`](benchmarking.md#bench-arcade) defines the two shares. `casual`
is `watcher` with its eyes shut to traps.

{players}

**The first level.** Of {FIRST_LEVELS} new pattern players, {met} met a trap on their first level, and
{kept} kept to one's route until it sprang or caught them. With no learning,
{met_unlearned} and {kept_unlearned} did.

The rest is measured in single lives on level {LEVEL} at rank {RANK}, against Hunters that have watched two
levels. **By maze,** over 200 new lives and 15 whole ones:

{by_maze}

**Perks and tricks,** as ratios to the same player without, on `{MAZES[0]}` and `{MAZES[1]}`. Standard errors
are about 15% for a perk's points, 9% for the rest, and so about 15% for the last column.

{table(["Perk", *worth], perk_rows(SEED))}

{table(["Trick of `watcher`", *worth], trick_rows(SEED))}
"""
