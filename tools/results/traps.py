"""What a habit costs a scripted player, and what becomes of the traps that a watcher meets."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import product

import numpy as np

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory, new_memory, team_of
from adaptivepac.play.run.score import BRUSH
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.log import GameLog, Results, TrapState
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import CAUGHT, Rules
from tools.results.tables import table

SEED = 20270301
VARIANT = 7  # of the pattern players; tuning used 1 to 3
BRAIN = load_brain("lookahead")
RULES = Rules(step_limit=1200)
OPENING = Rules(step_limit=64)
STEPS_A_MINUTE = 480


def taught(conditions: Conditions, player: str, games: int, seed: int, effort: float = 1) -> TeamMemory:
    actor, learner = load_player(player, conditions.maze), InlineLearner(effort=effort)
    session = Session(conditions, BRAIN, new_memory(BRAIN, seed), player=actor, learner=learner, seed=seed)
    for _ in range(games):
        session.play_game()
    return session.memory


def arena(conditions: Conditions, player: str, rules: Rules = RULES) -> Arena:
    return Arena(conditions.maze, load_player(player, conditions.maze), rules)


def captures(played: Iterable[Results]) -> tuple[float, float]:
    """The share of games that end in a capture, and the captures in 1,000 steps."""
    results = np.concatenate(list(played))
    caught = results["outcome"] == CAUGHT
    return float(caught.mean()), float(1000 * caught.sum() / results["steps"].sum())


def rivals(conditions: Conditions, player: str, own: TeamMemory, twins: TeamMemory) -> dict[str, Actor]:
    """The player's own ghosts, and the same with other ideas of the player."""
    team = team_of(BRAIN, own, conditions)
    return {
        "own": team,
        "twin": team_of(BRAIN, twins, conditions),
        "prior": team_of(BRAIN, replace(own, player_model={}), conditions),
        "true": replace(team, model=load_player(player, conditions.maze)),
    }


def habit_rows(maze: str, seed: int, variant: int, games: int = 30) -> list[list[object]]:
    conditions, rows = Conditions(load_maze(maze), RULES, "balanced"), []
    for kind in ("", "-sloppy"):
        openings: dict[str, list[Results]] = {}
        wholes: dict[str, list[Results]] = {}
        for make in ("tour", "field", "turns"):
            pair = [f"{make}-{variant}{kind}{twin}" for twin in ("", "-twin")]
            memories = [taught(conditions, player, 3, seed) for player in pair]
            for player, own, twins in zip(pair, memories, reversed(memories), strict=True):
                for name, team in rivals(conditions, player, own, twins).items():
                    opened = arena(conditions, player, OPENING).play(team, games, seed + 1)
                    openings.setdefault(name, []).append(opened)
                    wholes.setdefault(name, []).append(arena(conditions, player).play(team, games, seed + 2))
        figures = [captures(each)[0] for each in openings.values()]
        figures += [captures(each)[1] for each in wholes.values()]
        rows.append([f"`{maze}`", kind[1:] or "strict", *figures, figures[4] / figures[5]])
    return rows


def fates(logs: Iterable[GameLog]) -> Counter[str]:
    """Counts steps and traps, and what became of each trap."""
    counts: Counter[str] = Counter()
    for log in logs:
        atlas, fate = Atlas(log.maze), {}
        for frame in frames(log):
            if frame.trap is None:
                continue
            laid = frame.trap.trap.step
            if frame.trap.state == TrapState.BLUFFED:
                fate[laid] = "left"
            elif frame.trap.state in (TrapState.STANDING, TrapState.SPRUNG):
                if frame.outcome == CAUGHT:
                    fate[laid] = "caught"
                elif min(atlas.distance(frame.player, ghost) for ghost in frame.ghosts) <= BRUSH:
                    fate[laid] = "narrow"
        counts.update(fate.values(), steps=log.steps, traps=len(log.traps))
    return counts


def met(conditions: Conditions, player: str, memory: TeamMemory, games: int, seed: int) -> Counter[str]:
    team, place = team_of(BRAIN, memory, conditions), arena(conditions, player)
    return fates(place.record(team, seed, game) for game in range(games))


def watcher_rows(seed: int, games: int = 60) -> list[list[object]]:
    rows: list[list[object]] = []
    for maze in ("reference", "harbour"):
        conditions = Conditions(load_maze(maze), RULES, "balanced")
        memory = taught(conditions, "watcher", 5, seed)
        untaught = replace(memory, player_model={})
        for label, ghosts in (("After 5 games", memory), ("With the prior", untaught)):
            leaves = met(conditions, "watcher", ghosts, games, seed + 1)
            stays = met(conditions, "watcher-stays", ghosts, games, seed + 1)
            kept = stays["traps"] - stays["left"]
            rate, left = STEPS_A_MINUTE * leaves["traps"] / leaves["steps"], leaves["left"] / leaves["traps"]
            shares = stays["caught"] / kept, stays["narrow"] / kept
            rows.append([f"`{maze}`", label, leaves["traps"], f"{rate:.1f}", left, kept, *shares])
    return rows


def dodge_rows(seed: int, games: int = 150) -> list[list[object]]:
    rows: list[list[object]] = []
    for rank, player in product((12, 16), ("watcher-left", "watcher-back", "watcher-varies")):
        conditions = Conditions(load_maze("reference"), RULES, rank=rank)
        memories = [taught(conditions, player, 15, seed + team, effort=0.1) for team in range(3)]
        rates = []
        for ghosts in (memories, [replace(memory, player_model={}) for memory in memories]):
            teams = [team_of(BRAIN, memory, conditions) for memory in ghosts]
            played = [arena(conditions, player).play(t, games, seed + 9 + n) for n, t in enumerate(teams)]
            rates.append(captures(played)[1])
        rows.append([rank, f"`{player}`", *rates])
    return rows


def section() -> str:
    others = ["twin's", "prior", "true"]
    openings, rates = ["Openings ended: own", *others], ["Captures in 1,000 steps: own", *others]
    habits = table(
        ["Maze", "Players", *openings, *rates, "Own ÷ twin's"],
        [row for maze in ("reference", "harbour") for row in habit_rows(maze, SEED, VARIANT)],
    )
    watchers = table(
        ["Maze", "Ghosts", "Traps met", "A minute", "Bluffed", "Traps kept to", "Caught", "Narrow escape"],
        watcher_rows(SEED),
    )
    dodges = table(["Rank", "Player", "After 15 games", "With the prior"], dodge_rows(SEED))
    return f"""## Traps

**What a habit costs.** Hunters play 3 Classic games at `balanced` against a scripted
[pattern player](rules.md#scripted-players), and are then frozen. *Own* ghosts met this player, and the
*twin's* met its mirror image. *Prior* is the own ghosts with no learned model, and *true* is them with the
player itself as the model. An opening is the first 64 steps. Each figure is over 6 players and 180 games,
so a share is good to ±0.07 and a rate to about ±20%. A sloppy player also blunders into ghosts that know
nothing of it, as the column *prior* shows.

{habits}

**What becomes of a trap.** `watcher` sees a drawn route 250 ms late, and leaves it. `watcher-stays` keeps
to it, against the same ghosts. Each plays 60 games at `balanced`. In a narrow escape a ghost came within
{BRUSH} cells.

{watchers}

**Dodging the same way.** Captures in 1,000 steps on `reference`, over 3 teams and 450 games (±10%).

{dodges}
"""
