"""How well the model of the player foresees recorded play, each move from earlier ones only."""

from collections.abc import Iterable, Iterator, Sequence
from math import log
from statistics import fmean
from typing import NamedTuple

from adaptivepac.learning.onlooker import Onlooker
from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.forecaster import Forecaster
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.prior import Prior
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.tables import places_of


class Guesses(NamedTuple):
    """Two guesses at one move."""

    fitted: Guess
    prior: Guess


def guesses_at(traces: Iterable[Trace], prior: Prior | None = None) -> Iterator[Guesses]:
    """At the games of one player, who is met for the first time."""
    onlooker, stranger = Onlooker(prior), PlayerModel.unknown(prior)
    for trace in traces:
        beats, places = onlooker.beats_in(trace), places_of(trace.maze)
        fitted, unfitted = Forecaster(onlooker.model, trace.maze), Forecaster(stranger, trace.maze)
        for step, (position, move) in enumerate(zip(trace.poses(), trace.rows["move"].tolist(), strict=True)):
            if move < STAY and (chances := fitted.chances(position)):
                guess = Guess(step, places[position.player], chances, move)
                yield Guesses(guess, guess._replace(chances=unfitted.chances(position) or chances))
            if step + 1 in beats:
                onlooker.refit(trace, step + 1)
                fitted = Forecaster(onlooker.model, trace.maze)
        onlooker.finish(trace)


def figures(guesses: Sequence[Guesses]) -> dict[str, float | None]:
    """As JSON holds them. Without a decision there is no figure."""
    result: dict[str, float | None] = {"decisions": len(guesses)}
    for prefix, made in (("", [one.fitted for one in guesses]), ("prior_", [one.prior for one in guesses])):
        result[f"{prefix}accuracy"] = fmean(guess.right for guess in made) if made else None
        result[f"{prefix}log_loss"] = (
            -fmean(log(guess.chances[guess.taken]) for guess in made) if made else None
        )
    return result
