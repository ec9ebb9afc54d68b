"""Puts the model of the player, and what really changed in the ghosts, into words."""

from collections.abc import Sequence

from adaptivepac.brains.report import Report
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.players.model.behaviour import CALM, FEATURES, HORIZON, LAG, REST, SLIP, WIDTH
from adaptivepac.players.model.player_model import PlayerModel

_ENOUGH_STEPS = 100
_CLEAR_SHIFT = 0.05  # in the imagined catch rate


def observations(player_model: PlayerModel) -> list[str]:
    """The traits that stand out. A weight of 1 makes a move e times as likely."""
    traits = player_model.traits
    calm = dict(zip(FEATURES, traits[CALM : CALM + WIDTH], strict=True))
    alarmed = dict(zip(FEATURES, traits[CALM + WIDTH : REST], strict=True))
    plans = traits[HORIZON] > 0 and min(calm["room"], alarmed["room"]) > 3
    hand = "right" if calm["right_hand"] > 0 else "left"
    noticed = {
        "you like to repeat your routes": calm["habit"] > 2,
        "you tend to stop and wait": traits[REST:].mean() > 0.15,
        "you often run past your turns": traits[SLIP] > 0.2,
        "you react to them a moment late": traits[LAG] >= 2,
        "you keep an escape route open far ahead": plans and traits[HORIZON] >= 12,
        "you look only a few steps ahead": plans and traits[HORIZON] <= 5,
        f"you favour {hand} turns": abs(calm["right_hand"]) > 0.8,
        "you keep to the outer walls": calm["outward"] > 1.5,
        "you turn away as soon as you see one of them": alarmed["ghost_in_sight"] < -1,
        "you go for the nearest pellet": calm["nearest_pellet"] > 1 or calm["pellet"] > 3,
        "you rarely turn back": calm["back"] < -2,
    }
    return [words for words, holds in noticed.items() if holds]


def _about_the_player(memory: TeamMemory) -> list[str]:
    if not memory.player_model:
        return []
    player_model = PlayerModel.from_arrays(memory.player_model)
    if player_model.fitted_at - player_model.since < _ENOUGH_STEPS:
        return ["The ghosts are still sizing you up."]
    noticed = observations(player_model)
    return [f"The ghosts have noticed that {noticed[memory.games % len(noticed)]}."] if noticed else []


def _about_the_ghosts(reports: Sequence[Report]) -> list[str]:
    if not reports:
        return []
    changed = {ghost for report in reports for ghost in report.replaced}
    if not changed:
        return ["They tried new ideas, and kept their old ways."]
    forecasts = [report.forecast for report in reports if report.forecast and report.replaced]
    shift = sum(forecast.catch_rate - forecast.catch_rate_before for forecast in forecasts)
    if shift > _CLEAR_SHIFT:
        return ["They changed their tactics to press you harder."]
    if shift < -_CLEAR_SHIFT:
        return ["They changed their tactics to give you more room."]
    who = ("One of them", "Two of them", "Three of them", "All four")[len(changed) - 1]
    return [f"{who} picked up new moves."]


def between_games(memory: TeamMemory, reports: Sequence[Report]) -> list[str]:
    return _about_the_player(memory) + _about_the_ghosts(reports)
