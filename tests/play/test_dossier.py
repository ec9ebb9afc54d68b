"""The dossier: habits are named only for players who have them, and their counts can be made again."""

from collections import Counter
from functools import cache
from itertools import groupby, pairwise

import pytest
from helpers import REFERENCE, new_run

from adaptivepac.play.dossier.bets import Referee, choose_bet
from adaptivepac.play.dossier.habits import Habit, HabitKind
from adaptivepac.play.dossier.summary import dossier_from, dossier_of
from adaptivepac.play.dossier.words import findings, habit_behind, sentence
from adaptivepac.play.player_history import PlayerHistory
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.log import Trap, TrapState
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.maze_file import generated_maze
from adaptivepac.sim.replay import frames
from adaptivepac.storage.profiles import Profiles
from tools.results.habit_players import JUNCTIONS, aimless, motionless, planted_opening, with_habit
from tools.results.habits import games_of, kinds_named, player_with

LEFT_OF = {UP: LEFT, LEFT: DOWN, DOWN: RIGHT, RIGHT: UP}
DISTANCE = Atlas(REFERENCE).distance


@cache
def logs_with(kind):
    return player_with(kind, seed=1)


@cache
def played_with(kind):
    """The habit of that kind, and each step as the frames before and after it."""
    logs = logs_with(kind)
    habits = [habit for habit in dossier_from(logs).habits if habit.kind == kind]
    assert habits, f"no habit of the kind {kind}"
    return habits[0], [list(pairwise(frames(log))) for log in logs]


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


def recount(kind, habit, games):
    """Whether the habit showed, at each occasion, by the manual's words."""
    steps, all_turns = (
        [step for game in games for step in game],
        [turn for game in games for turn in turns(game)],
    )
    if kind in (HabitKind.OPENING, HabitKind.ROUND):
        starts = [
            [after.move for _, after in game[first:] if after.move != STAY][: len(habit.ways)]
            for game in games
            for first, (at, _) in enumerate(game[: 1 if kind == HabitKind.OPENING else None])
            if at.player == habit.place and habit.heading in (None, at.heading)
        ]
        kept = [tuple(moves) == habit.ways for moves in starts]
        cut_short = [tuple(moves) == habit.ways[: len(moves)] for moves in starts]
        return [whole for whole, short in zip(kept, cut_short, strict=True) if whole or not short]
    if kind == HabitKind.DODGES:
        first_off_route = {
            drawn.trap: (before, after)
            for before, after in reversed(steps)
            if (drawn := before.trap) and drawn.state == TrapState.STANDING
            if after.player not in drawn.trap.route[drawn.reached :][:2]
        }
        dodges = [step for trap, step in reversed(first_off_route.items()) if step[0].step >= trap.step + 2]
        return [after.move == before.heading ^ 1 for before, after in dodges]
    if kind == HabitKind.TURN:
        there = [(at, move) for at, move in all_turns if at.player == habit.place]
        return [move == habit.ways[0] for at, move in there if habit.heading in (None, at.heading)]
    if kind == HabitKind.SAME_WAY:
        last, shown = {}, []
        for game in map(turns, games):
            shown += [last[key] == move for at, move in game if (key := (at.player, at.heading)) in last]
            last |= {(at.player, at.heading): move for at, move in game}
        return shown
    if kind in (HabitKind.LEFT_HAND, HabitKind.RIGHT_HAND):
        sides = [
            (LEFT_OF.get(at.heading, STAY) ^ (kind == HabitKind.RIGHT_HAND), at, move)
            for at, move in all_turns
        ]
        return [move == side for side, at, move in sides if move in {side, side ^ 1} <= set(ways(at))]
    if kind == HabitKind.FLEES:
        chased = [(ways_away(at), move) for at, move in all_turns if from_ghosts(at, at.player) <= 8]
        return [move == habit.ways[0] for away, move in chased if habit.ways[0] in away and len(away) > 1]
    if kind == HabitKind.WAITS:
        return [DISTANCE(place, habit.place) <= 2 for game in games for place in long_stops(game)]
    if kind == HabitKind.LURKS:
        return [
            sum(DISTANCE(earlier.player, after.player) <= 2 for earlier, _ in game[: step + 1][-12:]) >= 8
            for game in games
            for step, (before, after) in enumerate(game)
            if after.player in before.power_pellets
        ]
    if kind == HabitKind.STRAIGHT_ON:
        return [move == at.heading for at, move in all_turns if at.heading in ways(at)]
    return [after.move == STAY for before, after in steps if len(ways(before)) > 2 and before.move != STAY]


@pytest.mark.parametrize("kind", HabitKind)
def test_a_player_with_a_habit_is_told_of_it(kind):
    habit, _ = played_with(kind)
    assert 3 <= habit.count <= habit.out_of and habit.places
    assert sentence(habit).endswith(f", {habit.count} times in {habit.out_of}.")
    if kind in (HabitKind.TURN, HabitKind.WAITS):
        assert habit.place in JUNCTIONS
    if way := {HabitKind.TURN: (UP,), HabitKind.FLEES: (LEFT,), HabitKind.DODGES: (DOWN,)}.get(kind):
        assert habit.ways == way


@pytest.mark.parametrize("kind", HabitKind)
def test_a_count_can_be_made_again_from_the_frames(kind):
    habit, games = played_with(kind)
    shown = recount(kind, habit, games)
    assert (habit.count, habit.out_of) == (sum(shown), len(shown))


@pytest.mark.parametrize("name", ["rb", "casual", "motionless", "random"])
def test_nothing_is_said_of_a_player_without_habits(name):
    players = SCRIPTED | {"motionless": motionless(REFERENCE), "random": aimless(REFERENCE, 1)}
    assert kinds_named(games_of(players[name], seed=1)) == set()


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
    assert (dossier_of(other).games, dossier_of(other).guesses, dossier_of(other).habits) == (0, [], [])


def test_a_card_describes_a_place_that_it_cannot_mark():
    habit = Habit(HabitKind.TURN, 8, 10, REFERENCE, ((1, 4),), 0.001, (1, 4), UP, (RIGHT,))
    assert sentence(habit, marked=True) == "Here, coming from below, you go right, 8 times in 10."
    assert (
        sentence(habit) == "At one junction at the top left, coming from below, you go right, 8 times in 10."
    )


def winner(key, log):
    referee = Referee(key, log.maze)
    return next(filter(None, (referee.judge(*step) for step in pairwise(frames(log)))), None)


def test_a_planted_opening_is_bet_on_after_three_games_and_breaking_it_wins():
    logs = games_of(planted_opening(REFERENCE, 1, 24), seed=3, games=4)
    assert choose_bet(logs[:2], REFERENCE) is None
    key, words = choose_bet(logs[:3], REFERENCE)
    assert words == "You open to the left, then down, then right"
    assert findings(logs[:3])[0] == f"{words}, by the same route, 3 times in 3."
    assert winner(key, logs[3]) == "ghosts"
    assert winner(key, games_of(planted_opening(REFERENCE, 0, 24), seed=3, games=1)[0]) == "player"
    assert choose_bet(logs[:3], generated_maze(1))[1] == "You open to the left"
    assert choose_bet(logs[:3], REFERENCE, taken=["opening///2"]) is None


def test_an_opening_is_named_though_every_game_is_on_another_maze():
    def player(now):
        return None if now.position.step else RIGHT

    mazes = [generated_maze(seed) for seed in range(8)]
    logs = [games_of(with_habit(player, maze), 1, 1, maze)[0] for maze in mazes]
    assert "You open to the right, 8 times in 8." in findings(logs)


@pytest.mark.parametrize("kind", [HabitKind.LEFT_HAND, HabitKind.FLEES, HabitKind.DODGES, HabitKind.ROUND])
def test_the_referee_settles_a_bet_by_the_occasions_that_the_dossier_counts(kind):
    logs, (habit, games) = logs_with(kind), played_with(kind)
    key, _ = choose_bet(logs, REFERENCE, taken=set(HabitKind) - {kind})
    needed, winners = 3 if kind in (HabitKind.LEFT_HAND, HabitKind.FLEES) else 1, []
    for game in games:
        shown = recount(kind, habit, [game])
        settled = [one for count, one in enumerate(shown, 1) if shown[:count].count(one) == needed]
        winners.append(("ghosts" if settled[0] else "player") if settled else None)
    assert [winner(key, log) for log in logs] == winners
    assert "ghosts" in winners


@pytest.mark.parametrize("key", ["", "opening///", "lurks///", "flees///9", "nothing///1", "turn/1/2/3"])
def test_a_bet_on_no_habit_is_refused(key):
    with pytest.raises(ValueError, match=r"no habit|not a valid"):
        Referee(key, REFERENCE)


def test_the_habit_behind_a_trap_counts_earlier_games_alone():
    *earlier, log = games_of(planted_opening(REFERENCE, 1, 24), seed=3, games=4)
    other = games_of(planted_opening(REFERENCE, 0, 24), seed=3, games=1)
    trap = Trap(2, tuple(frame.player for frame in frames(log))[2:14], (0, 1))
    assert habit_behind(trap, log, [*other, *earlier, log]) == "You open this way, 3 times in 4"
    assert habit_behind(trap, log, earlier[:1]) == "You came this way once before"
    assert habit_behind(trap, log) == ""


def test_a_run_bets_on_the_opening_of_earlier_days_and_pays_for_breaking_it():
    run = new_run(
        "followers",
        past=games_of(planted_opening(REFERENCE, 1, 24), seed=3, games=3),
        mazes=[generated_maze(1)],
    )
    assert run.card.bet == "You open to the left"
    run.step(RIGHT)
    assert run.bets[1].winner == "player" and run.status.score > run.card.rank * 500
