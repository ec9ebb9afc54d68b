"""Puts what the ghosts know of the player into words. Every sentence states a count."""

from collections.abc import Sequence

from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.trace import trace_of
from adaptivepac.play.claims import Claim, Kind
from adaptivepac.play.habit_search import claims_about
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.sim.maze import DIRECTIONS, Maze, Place

_FEWEST_GUESSES = 5
_COMING_FROM = ("below", "above", "the right", "the left")  # by heading
_WORDS = {
    Kind.TURN: "{where}{coming} you go {move}",
    Kind.SAME_WAY: "At a junction you take the same way as last time",
    Kind.LEFT_HAND: "When you can turn to either side, you turn to your left",
    Kind.RIGHT_HAND: "When you can turn to either side, you turn to your right",
    Kind.STRAIGHT_ON: "You go straight on at a junction",
    Kind.FLEES: "With a ghost close by, you run {move}",
    Kind.HESITATES: "You stop at a junction",
    Kind.WAITS: "When you wait, it is {where}",
    Kind.LURKS: "You linger beside a power pellet before you take it",
}


def sentence(claim: Claim, marked: bool = True) -> str:
    """`marked` says that the claim's place is shown on the maze. Otherwise it is described."""
    where = "here" if marked or claim.place is None else _described(claim.place, claim.maze, claim.kind)
    words = _WORDS[claim.kind].format(
        where=where,
        coming="" if claim.heading is None else f", coming from {_COMING_FROM[claim.heading]},",
        move="" if claim.move is None else DIRECTIONS[claim.move],
    )
    return f"{words[0].upper()}{words[1:]}, {claim.count} times in {claim.out_of}."


def card(claims: Sequence[Claim], guesses: Sequence[Guess], turn: int = 0) -> list[str]:
    """Up to two sentences. The claims take turns, one on each card."""
    right = sum(guess.right for guess in guesses)
    lines = [f"They guessed {right} of your {len(guesses)} turns."] if len(guesses) >= _FEWEST_GUESSES else []
    return lines + ([sentence(claims[turn % len(claims)], marked=False)] if claims else [])


def between_games(memory: TeamMemory, guesses: Sequence[Guess]) -> list[str]:
    """From the last game's guesses, and the habits in those recent games that were this player's."""
    if not memory.player_model:
        return card([], guesses)
    model, traces, steps = PlayerModel.from_arrays(memory.player_model), [], memory.steps
    for log in reversed(memory.logs):
        steps -= log.steps
        if steps >= model.since and log.steps:
            traces.append(trace_of(log))
    return card(claims_about(traces[::-1], model) if traces else [], guesses, memory.games)


def _described(place: Place, maze: Maze, kind: Kind) -> str:
    across = ("left", "", "right")[3 * place[0] // maze.width]
    down = ("top", "", "bottom")[3 * place[1] // maze.height]
    region = f"at the {down} {across}".replace("  ", " ").rstrip() if down or across else "in the middle"
    return f"at one junction {region}" if kind == Kind.TURN else f"in one spot {region}"
