"""The figures of docs/lookahead.md that `bench compare` cannot make by itself.

    python -m tools.figures.lookahead_figures [knowing] [giving-up] [time]

`UpAndDown` is a brain for `bench compare`.
"""

import sys
import time
from collections.abc import Callable
from statistics import fmean, median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.conditions import BEAT, Conditions
from adaptivepac.brains.kit import (
    CAUGHT,
    STAY,
    Actor,
    Arena,
    Context,
    Lesson,
    Maze,
    Policy,
    Position,
    Results,
    State,
    Tables,
    Weights,
    any_of,
    best_of,
    load_brain,
    load_maze,
    load_player,
    neighbour,
    player_bits,
)
from adaptivepac.brains.lookahead.brain import Lookahead
from adaptivepac.brains.lookahead.layout import AIM, GAINS, STRENGTH
from adaptivepac.learning.learner import InlineLearner, Job, run_round
from adaptivepac.learning.memory import TeamMemory, new_memory, team_of
from adaptivepac.play.session import Session
from adaptivepac.players.scripted import planning_player
from adaptivepac.sim.features import ghost_distance, ghosts_seen
from adaptivepac.sim.rules import PLAYING, STEPS_PER_SECOND, Rules
from adaptivepac.sim.steering import keyboard

SEED, RUNS, GAMES, SCORED = 20261231, 5, 5, 100
BRAIN, MAZE, LONG = load_brain("lookahead"), load_maze("reference"), Rules(step_limit=1200)
_STEP = 0.25  # of the ladder, from a capture to an escape


class UpAndDown(Lookahead):
    """The same ladder with no model: down after a capture, and up after an escape."""

    def team(self, weights: NDArray[Any], maze: Maze, model: Actor | None = None) -> Actor:
        return super().team(weights, maze)

    def learn(self, state: State, lesson: Lesson) -> State:
        for log, _ in lesson.stretches(lesson.new_steps):
            if log.outcome != PLAYING:
                state["weights"][:, STRENGTH:AIM] += _STEP * (lesson.aim - (log.outcome == CAUGHT))
        return state


@Policy
def _charging(tables: Tables, position: Position, context: Context, _traits: Weights, _who: int) -> int:
    scores, ghosts = context.scores, ghosts_seen(position, 0)
    for way in range(4):
        scores[way] = -ghost_distance(tables, ghosts, neighbour(tables, position.player, way))
    return best_of(tables.exits[position.player], scores[0], scores[1], scores[2], scores[3])


@Policy
def _blundering(tables: Tables, position: Position, _context: Context, _traits: Weights, _who: int) -> int:
    exits = tables.exits[position.player]
    return any_of(exits & ~(1 << (position.heading ^ 1)) or exits, player_bits(position))


def _session(player: Actor, challenge: str, run: int, memory: TeamMemory | None = None) -> Session:
    conditions, memory = Conditions(MAZE, LONG, challenge), memory or new_memory(BRAIN, SEED + run)
    return Session(conditions, BRAIN, memory, player=player, learner=InlineLearner(), seed=SEED + run)


def _taught(player: Actor, challenge: str, run: int, memory: TeamMemory | None = None) -> TeamMemory:
    session = _session(player, challenge, run, memory)
    for _ in range(GAMES):
        session.play_game()
    return session.memory


def _scored(player: Actor, team: Actor, run: int, games: int = SCORED) -> Results:
    return Arena(MAZE, player, LONG).play(team, games, SEED - run)


def _team(memory: TeamMemory, challenge: str) -> Actor:
    return team_of(BRAIN, memory, Conditions(MAZE, LONG, challenge))


def knowing() -> None:
    """All out, with one part of what they learned changed at a time."""
    expert = load_player("expert", MAZE)
    left, right = (planning_player(0, 0, 30, (0, 0, side, -side)) for side in (1.5, -1.5))
    for name, player, twin in (("expert", expert, expert), ("expert who leans left", left, right)):
        rows: dict[str, list[Results]] = {}
        for run in range(RUNS):
            before = _team(new_memory(BRAIN, SEED + run), "merciless")
            after = _team(_taught(player, "merciless", run), "merciless")
            twins = _team(_taught(twin, "merciless", run + RUNS), "merciless")
            unevolved = np.hstack([after.weights[:, :GAINS], before.weights[:, GAINS:]])
            teams = {
                "before any game": before,
                "after five games": after,
                "with the prior alone": Actor(after.choose, after.weights, before.model),
                "with the twin's model": Actor(after.choose, after.weights, twins.model),
                "with unevolved networks": Actor(after.choose, unevolved, after.model),
                "with the true player": Actor(after.choose, after.weights, player),
            }
            for label, team in teams.items():
                rows.setdefault(label, []).append(_scored(player, team, run))
        for label, parts in rows.items():
            games = np.concatenate(parts)
            error = games["steps"].std() / np.sqrt(len(games))
            caught = (games["outcome"] == CAUGHT).mean()
            print(f"{name}, {label}: {caught:.2f} caught, {games['steps'].mean():.0f} ± {error:.0f} steps")


def giving_up() -> None:
    still = keyboard(STAY)
    for challenge in ("gentle", "balanced", "fierce", "merciless"):
        memories = new_memory(BRAIN), _taught(still, challenge, 0)
        steps = [_scored(still, _team(memory, challenge), 0)["steps"].mean() for memory in memories]
        print(f"standing still, {challenge}: caught in {steps[0]:.0f} steps, and later in {steps[1]:.0f}")

    ways = {"standing still": still, "charging": Actor(_charging, np.zeros(1, np.float32))}
    ways["blundering"] = Actor(_blundering, np.zeros(1, np.float32))
    player, rates = load_player("casual", MAZE), dict[str, list[float]]()
    for run in range(RUNS):
        known = _taught(player, "balanced", run)
        starts = {"no game thrown": known} | {way: _taught(ways[way], "balanced", run, known) for way in ways}
        for way, memory in starts.items():
            session = _session(player, "balanced", run, memory)
            for game in range(GAMES):
                # The ghosts change during a game, so each is scored halfway to its usual end.
                session.run(2 * BEAT)
                results = _scored(player, _team(session.memory, "balanced"), run + RUNS * game, 30)
                rates.setdefault(way, []).append((results["outcome"] == CAUGHT).mean())
                session.run(LONG.limit(MAZE))
                session.new_game()
    for way, values in rates.items():
        print(f"casual's next five games, after {way}: {fmean(values):.2f} caught")


def round_time() -> None:
    for maze in (MAZE, load_maze("subway")):
        for name in ("novice", "expert"):
            conditions, seconds = Conditions(maze, LONG, "balanced"), []
            player, learner = load_player(name, maze), InlineLearner()
            session = Session(conditions, BRAIN, new_memory(BRAIN), player=player, learner=learner, seed=SEED)
            for _ in range(3):
                session.play_game()
                began = time.process_time()
                run_round(BRAIN, Job(session.memory, conditions, SEED, None))
                seconds.append(time.process_time() - began)
            share = median(seconds) * STEPS_PER_SECOND / BEAT
            print(f"{name} on {maze.name}: a round takes {share:.0%} of {BEAT} steps of play")


PARTS: dict[str, Callable[[], None]] = {"knowing": knowing, "giving-up": giving_up, "time": round_time}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
