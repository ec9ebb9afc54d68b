"""Options that several commands share. Each command gives its own default."""

from typing import Annotated

import typer

from adaptivepac.bench.arguments import MAX_SEED, MOST_JOBS, known_challenge
from adaptivepac.brains.challenges import AIMS
from adaptivepac.brains.challenges import DEFAULT_CHALLENGE as DEFAULT_CHALLENGE

DEFAULT_BRAIN = "rehearsal"
DEFAULT_MAZE = "reference"


_BRAIN = typer.Option(
    "--brain", metavar="NAME|FILE|file.py:Class", help="The ghosts' brain: see `adaptivepac brains list`."
)
_MAZE = typer.Option("--maze", metavar="NAME|FILE", help="The maze: see `adaptivepac mazes list`.")
_SEED = typer.Option("--seed", metavar="N", min=0, max=MAX_SEED, help="The same seed gives the same games.")
_CHALLENGE = typer.Option(
    "--challenge",
    metavar="|".join([*AIMS, "RATE"]),
    callback=known_challenge,
    help="How often the ghosts aim to catch the player: a name, or a rate such as 0.5.",
)

BrainOption = Annotated[str, _BRAIN]
MazeOption = Annotated[str, _MAZE]
SeedOption = Annotated[int, _SEED]
ChallengeOption = Annotated[str, _CHALLENGE]

# For the window, where an option left out means the remembered setting.
OptionalBrain = Annotated[str | None, _BRAIN]
OptionalMaze = Annotated[str | None, _MAZE]
OptionalSeed = Annotated[int | None, _SEED]
OptionalChallenge = Annotated[str | None, _CHALLENGE]

CodeOption = Annotated[
    str | None,
    typer.Option(
        "--code", metavar="file.py:Class", help="The code of a saved brain that came from a .py file."
    ),
]
PlayerOption = Annotated[
    str,
    typer.Option(
        "--player",
        metavar="NAME|FILE|file.py:Class",
        help="A scripted player (cb, rb, adv, novice, casual, skilled, expert), the model fitted to a play "
        "table or a replay, or your own.",
    ),
]
RulesOption = Annotated[str, typer.Option("--rules", metavar="published|arcade", help="The rule set.")]
RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help="Change a rule: ghosts=3, ghost_speed=0.75, sight=6... Repeatable.",
    ),
]
ModelOption = Annotated[
    str | None, typer.Option("--model", metavar="file.py:Class", help="Your own model of the player.")
]
JobsOption = Annotated[
    int, typer.Option("--jobs", metavar="N", min=1, max=MOST_JOBS, help="Processes to use.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
