"""The figures of docs/arcade-rules.md that `bench arcade` does not give: the ladder, and what tricks earn.

python -m tools.figures.arcade_figures ladder --games 300
python -m tools.figures.arcade_figures tricks --runs 100
python -m tools.figures.arcade_figures losing --runs 30
"""

from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Annotated

import typer

from adaptivepac.bench.arcade import COUNTED, Row, RunPlan, played_run, row_of
from adaptivepac.bench.entrant import Entrant, open_entrant
from adaptivepac.bench.learn import run_seed
from adaptivepac.bench.statistics import mean_interval
from adaptivepac.brains.challenges import RANKS
from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import team_of
from adaptivepac.play.run import arcade_mazes, starting_rank
from adaptivepac.play.session import PlayerFor, Session
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import ARCADE, CAUGHT
from tools.figures.arcade_tricks import TRICKS, Loser

BRAIN = "lookahead"
PROFILES = 10
EFFORT = 0.2  # shortens the rehearsals; the model of the player is fitted in full
Names = Annotated[list[str] | None, typer.Option()]

app = typer.Typer(add_completion=False)


@app.command()
def ladder(games: int = 300, seed: int = 0, every: int = 1, player: Names = None, maze: Names = None) -> None:
    """The chance of losing a life in a level, at each rank, for ghosts that have watched three games."""
    rules = replace(ARCADE, step_limit=2000)
    for name in player or ("casual", "skilled"):
        for layout in map(load_maze, maze or ("pinwheel", "reference")):
            entrant, conditions = open_entrant(BRAIN, seed), Conditions(layout, rules, rank=1)
            actor, learner = SCRIPTED[name], InlineLearner()
            session = Session(
                conditions, entrant.brain, entrant.memory, player=actor, learner=learner, frozen=True
            )
            for _ in range(3):
                session.play_game()
            chances = []
            for rank in range(1, RANKS + 1, every):
                team = team_of(entrant.brain, session.memory, replace(conditions, rank=rank))
                chances.append(
                    fmean(Arena(layout, actor, rules).play(team, games, seed)["outcome"] == CAUGHT)
                )
            fall = max(low - high for low, high in zip(chances, chances[2:], strict=False))
            print(
                name,
                layout.name,
                *(f"{chance:.2f}" for chance in chances),
                f"largest fall {fall:.3f}",
                flush=True,
            )


def _report(title: str, rows: list[Row]) -> None:
    mean, low, high = mean_interval([row["score"] for row in rows])
    others = (f"{name} {fmean(row[name] for row in rows):.1f}" for name in ("levels", "steps", *COUNTED))
    print(f"{title}: score {mean:,.0f} ({low:,.0f} to {high:,.0f})", *others, sep=", ", flush=True)


def _after_a_run(
    player: Actor | PlayerFor, mazes: tuple[Maze, ...], seed: int, ghosts: Entrant | None = None
) -> Entrant:
    """These ghosts, or those of a new profile, once they have learned from one more run."""
    ghosts = ghosts or open_entrant(BRAIN, seed)
    session = played_run(RunPlan(mazes), ghosts, player, seed, InlineLearner(effort=EFFORT)).session
    return Entrant(session.brain, session.memory)


@app.command()
def tricks(
    runs: int = 30,
    seed: int = 0,
    player: str = "casual",
    rank: int = 8,
    trick: Names = None,
    maze: Names = None,
) -> None:
    """The mean score with each trick and with none, against frozen ghosts that have watched a run of it."""
    plan = RunPlan(tuple(map(load_maze, maze)) if maze else arcade_mazes(), rank)
    for name in trick or ("none", *TRICKS):
        actor = SCRIPTED[player] if name == "none" else partial(TRICKS[name].actor, player)
        profiles = [
            _after_a_run(actor, plan.mazes, derive_seed(seed, "first", nth)) for nth in range(PROFILES)
        ]
        played = (
            played_run(plan, profiles[nth % PROFILES], actor, run_seed(seed, nth), None)
            for nth in range(runs)
        )
        _report(name, list(map(row_of, played)))


@app.command()
def losing(runs: int = 30, seed: int = 0, player: str = "casual") -> None:
    """The score of a profile's later run, if a run before it was lost on purpose, and if not."""
    plan, actor = RunPlan(arcade_mazes()), SCRIPTED[player]
    rows: dict[str, list[Row]] = {"none": [], "lose": []}
    ranks: dict[str, list[int]] = {"none": [], "lose": []}
    for nth in range(runs):
        honest = _after_a_run(actor, plan.mazes, derive_seed(seed, "first", nth))
        thrown = _after_a_run(
            partial(Loser.actor, player), plan.mazes, derive_seed(seed, "thrown", nth), honest
        )
        for title, ghosts in ("none", honest), ("lose", thrown):
            ranks[title].append(starting_rank(ghosts.brain, ghosts.memory, None))
            run = played_run(plan, ghosts, actor, run_seed(seed, nth), InlineLearner(effort=EFFORT))
            rows[title].append(row_of(run))
    for title in rows:
        _report(f"{title}, from rank {fmean(ranks[title]):.1f}", rows[title])


if __name__ == "__main__":
    app()
