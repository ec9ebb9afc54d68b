"""The dossier: claims only about players who have the habit, and counts that replays give back."""

from collections import Counter
from functools import cache
from itertools import groupby, pairwise

import pytest
from helpers import REFERENCE, session

from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.claims import Claim, Kind
from adaptivepac.play.commentary import card, sentence
from adaptivepac.play.dossier import dossier_from, dossier_of
from adaptivepac.play.player_history import PlayerHistory
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.replay import frames
from adaptivepac.storage.profiles import Profiles
from tools.figures.dossier_truth import games_of, kinds_claimed
from tools.figures.habit_players import HABITS, JUNCTIONS, aimless, motionless, with_habit

LEFT_OF = {UP: LEFT, LEFT: DOWN, DOWN: RIGHT, RIGHT: UP}
DISTANCE = Atlas(REFERENCE).distance


@cache
def played_with(kind):
    """The claim of that kind, and each step as the frames before and after it."""
    logs = games_of(with_habit(HABITS[kind], REFERENCE), seed=1, arcade=kind == Kind.LURKS)
    claims = [claim for claim in dossier_from(logs).claims if claim.kind == kind]
    assert claims, f"no claim of the kind {kind}"
    return claims[0], [list(pairwise(frames(log))) for log in logs]


def ways(frame):
    return [way for way in range(4) if REFERENCE.neighbour(frame.player, way)]


def turns(game):
    return [(before, after.move) for before, after in game if len(ways(before)) > 2 and after.move != STAY]


def from_ghosts(frame, place):
    return min(DISTANCE(place, ghost) for ghost in frame.ghosts)


def ways_away(frame):
    now = from_ghosts(frame, frame.player)
    return [way for way in ways(frame) if from_ghosts(frame, REFERENCE.neighbour(frame.player, way)) > now]


def long_stops(game):
    spells = [list(spell) for _, spell in groupby((after for _, after in game), lambda at: at.move == STAY)]
    return [spell[0].player for spell in spells[1:-1] if spell[0].move == STAY and len(spell) >= 8]


def recount(kind, claim, games):
    """Whether the habit showed, at each occasion, by the manual's words."""
    steps, all_turns = (
        [step for game in games for step in game],
        [turn for game in games for turn in turns(game)],
    )
    if kind == Kind.TURN:
        there = [(at, move) for at, move in all_turns if at.player == claim.place]
        return [move == claim.move for at, move in there if claim.heading in (None, at.heading)]
    if kind == Kind.SAME_WAY:
        last, shown = {}, []
        for game in map(turns, games):
            shown += [last[key] == move for at, move in game if (key := (at.player, at.heading)) in last]
            last |= {(at.player, at.heading): move for at, move in game}
        return shown
    if kind in (Kind.LEFT_HAND, Kind.RIGHT_HAND):
        sides = [
            (LEFT_OF.get(at.heading, STAY) ^ (kind == Kind.RIGHT_HAND), at, move) for at, move in all_turns
        ]
        return [move == side for side, at, move in sides if move in {side, side ^ 1} <= set(ways(at))]
    if kind == Kind.FLEES:
        chased = [(ways_away(at), move) for at, move in all_turns if from_ghosts(at, at.player) <= 8]
        return [move == claim.move for away, move in chased if claim.move in away and len(away) > 1]
    if kind == Kind.WAITS:
        return [DISTANCE(place, claim.place) <= 2 for game in games for place in long_stops(game)]
    if kind == Kind.LURKS:
        return [
            sum(DISTANCE(earlier.player, after.player) <= 2 for earlier, _ in game[: step + 1][-12:]) >= 8
            for game in games
            for step, (before, after) in enumerate(game)
            if after.player in before.power_pellets
        ]
    if kind == Kind.STRAIGHT_ON:
        return [move == at.heading for at, move in all_turns if at.heading in ways(at)]
    return [after.move == STAY for before, after in steps if len(ways(before)) > 2 and before.move != STAY]


@pytest.mark.parametrize("kind", Kind)
def test_a_player_with_a_habit_gets_its_claim(kind):
    claim, _ = played_with(kind)
    assert 3 <= claim.count <= claim.out_of and claim.places
    assert sentence(claim).endswith(f", {claim.count} times in {claim.out_of}.")
    if kind in (Kind.TURN, Kind.WAITS):
        assert claim.place in JUNCTIONS
    assert claim.move == {Kind.TURN: UP, Kind.FLEES: LEFT}.get(kind)


@pytest.mark.parametrize("kind", Kind)
def test_a_count_can_be_made_again_from_the_frames(kind):
    claim, games = played_with(kind)
    shown = recount(kind, claim, games)
    assert (claim.count, claim.out_of) == (sum(shown), len(shown))


@pytest.mark.parametrize("name", ["rb", "casual", "motionless", "random"])
def test_nothing_is_claimed_of_a_player_without_habits(name):
    players = SCRIPTED | {"motionless": motionless(REFERENCE), "random": aimless(REFERENCE, 1)}
    assert kinds_claimed(players[name], seed=1) == set()


def test_a_profiles_dossier_holds_its_own_routes_deaths_and_guesses():
    profiles = Profiles()
    profile, other = profiles.current(), profiles.add("Other")
    logs = games_of(SCRIPTED["novice"], seed=2)
    for number, log in enumerate(logs):
        profile.add_game(str(number), log)
    PlayerHistory(profile).note_guesses(
        [Guess(0, (9, 20), (0.0, 0.2, 0.7, 0.1), way) for way in (LEFT, RIGHT)]
    )

    dossier, games = dossier_of(profile), [list(frames(log)) for log in logs]
    (notes,) = dossier.mazes
    moves = Counter((*before.player, after.move) for game in games for before, after in pairwise(game))
    assert {key: notes.routes[key[1], key[0], key[2]] for key in moves} == moves
    deaths = Counter((*game[-1].player, game[-1].catcher) for game in games if game[-1].catcher is not None)
    assert {death[:3]: death.times for death in notes.deaths} == deaths != {}
    assert (dossier.games, notes.routes.sum(), dossier.guesses) == (5, moves.total(), [(1, 2, 1.0)])
    assert (dossier_of(other).games, dossier_of(other).guesses, dossier_of(other).claims) == (0, [], [])


def test_a_card_describes_a_place_that_it_cannot_mark():
    claim = Claim(Kind.TURN, 8, 10, REFERENCE, ((1, 4),), 0.001, (1, 4), UP, RIGHT)
    assert sentence(claim) == "Here, coming from below, you go right, 8 times in 10."
    assert card([claim], []) == [
        "At one junction at the top left, coming from below, you go right, 8 times in 10."
    ]


def test_the_card_after_a_game_gives_that_games_guesses():
    live = session("neural", "skilled", guessing=True, learner=InlineLearner(effort=0.02), seed=1)
    live.play_game()
    guesses = live.guesser.of_game
    assert live.commentary() == [
        f"They guessed {sum(one.right for one in guesses)} of your {len(guesses)} turns."
    ]
