"""How often a habit is named, for scripted players with it and without it."""

from collections import Counter
from collections.abc import Callable

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory, team_of
from adaptivepac.play.dossier.bets import choose_bet
from adaptivepac.play.dossier.habits import HabitKind
from adaptivepac.play.dossier.search import recent_habits
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import generated_maze, load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import ARCADE, PUBLISHED, Rules
from tools.results.habit_players import HABITS, aimless, laying_traps, planted_opening, with_habit
from tools.results.tables import table

REFERENCE = load_maze("reference")
OPENING_SEEDS = range(7000, 7020)
HABIT_SEEDS = range(7000, 7010)
PLAIN = ("rb", "novice", "casual", "expert")


def games_of(
    player: Actor,
    seed: int,
    games: int = 5,
    maze: Maze = REFERENCE,
    rules: Rules = PUBLISHED,
    ghosts: str = "rehearsal",
) -> list[GameLog]:
    brain, rules = load_brain(ghosts), rules.changed({"step_limit": 1200})
    team = team_of(brain, new_memory(brain), Conditions(maze, rules, rank=6))
    return [Arena(maze, player, rules).record(team, seed, game) for game in range(games)]


def among_traps(player: object, seed: int, games: int = 5) -> list[GameLog]:
    """Games against roaming ghosts who draw a trap every few seconds."""
    brain, arena = load_brain("random"), Arena(REFERENCE, load_player(player, REFERENCE))
    team = laying_traps(team_of(brain, new_memory(brain), Conditions(REFERENCE)))
    return [arena.record(team, seed, game) for game in range(games)]


def kinds_named(logs: list[GameLog]) -> set[HabitKind]:
    return {habit.kind for habit in recent_habits(logs)}


def player_with(kind: HabitKind, seed: int) -> list[GameLog]:
    """Games of a player with one habit. Only the arcade has power pellets."""
    if kind == HabitKind.OPENING:
        return games_of(planted_opening(REFERENCE, seed, 24), seed)
    if kind == HabitKind.DODGES:
        return among_traps("watcher-back", seed)
    rules = ARCADE if kind == HabitKind.LURKS else PUBLISHED
    return games_of(
        with_habit(HABITS[kind], REFERENCE), seed, 10 if kind == HabitKind.ROUND else 5, rules=rules
    )


def _openings_named(player: Callable[[Maze, int], Actor], rules: Rules) -> str:
    """The seeds in which three games get an opening named, and bet on by the card of another maze."""
    named = bets = 0
    for seed in OPENING_SEEDS:
        maze = generated_maze(seed) if seed % 2 else REFERENCE
        logs = games_of(player(maze, seed), seed, 3, maze, rules, "lookahead")
        named += HabitKind.OPENING in kinds_named(logs)
        bets += (choose_bet(logs, generated_maze(seed + 100)) or ("",))[0].startswith(HabitKind.OPENING)
    return f"{named} ({bets})"


def _by_name(name: str) -> Callable[[Maze, int], Actor]:
    return lambda maze, seed: load_player(name.format(seed), maze)


def section() -> str:
    players: dict[str, Callable[[Maze, int], Actor]] = {
        "`casual` with 24 planted moves": lambda maze, seed: planted_opening(maze, seed, 24),
        "`casual` with 12 planted moves": lambda maze, seed: planted_opening(maze, seed, 12),
        "`tour`": _by_name("tour-{}"),
        **{f"`{name}`": _by_name(name) for name in PLAIN},
    }
    openings = [
        (name, _openings_named(player, PUBLISHED), _openings_named(player, ARCADE))
        for name, player in players.items()
    ]
    false = Counter[HabitKind]()
    for seed in HABIT_SEEDS:
        for player in (*(load_player(name, REFERENCE) for name in PLAIN), aimless(REFERENCE, seed)):
            false.update(kinds_named(games_of(player, seed)))
    kinds = [
        (f"`{kind}`", sum(kind in kinds_named(player_with(kind, seed)) for seed in HABIT_SEEDS), false[kind])
        for kind in HabitKind
    ]
    seeds, others = len(HABIT_SEEDS), len(HABIT_SEEDS) * (len(PLAIN) + 1)
    return f"""## Named habits

Of {len(OPENING_SEEDS)} seeds, half on generated mazes, those in which an [opening](habits.md) is named
after three games against the Hunters at rank 6; in brackets, those in which another maze's card bets on it.
Planted moves are a random walk. The last four players were given no habit, but in the arcade `expert`
makes for a power pellet by the same route in every game.

{table(["Scripted player", "Published rules", "Arcade rules"], openings)}

Each kind after five games on `reference` (ten for `round`), under the published rules but
for the player who `lurks`. Without a habit are the last four above, and a random player.

{table(["Kind", f"With the habit, of {seeds}", f"Without it, of {others}"], kinds)}"""
