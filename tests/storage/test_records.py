"""Records, the replays that go with them, and the suspended run."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from helpers import new_run, session

from adaptivepac.play.run.playback import verify_run
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.log import Doing, IntentChange
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE, NO_LIMIT, PUBLISHED, Outcome
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.formats.scores import Category, RunRecord
from adaptivepac.storage.formats.suspended_run import SuspendedRun
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.replay_shelf import LATEST
from adaptivepac.support.errors import BadInputError

POCKET = load_maze("pocket")
CLASSIC, RUNS = Category.of(PUBLISHED, "neural", 100), Category.of(ARCADE, "neural", 100)
GAME = CLASSIC, POCKET, "balanced"
NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def profile():
    return Profiles().current()


@pytest.fixture(scope="module")
def log():
    games = session("near-optimal", "novice", POCKET)
    return next(log for log in iter(games.play_game, None) if log.outcome == Outcome.CAUGHT)


@pytest.fixture(scope="module")
def run():
    run = new_run("random", "expert")
    list(run.playing())
    return run


def replay_of(log, minute=0, player=None, **more):
    played = NOON + timedelta(minutes=minute)
    return Replay.of(
        log, played=played, brain="random", player=player, challenge="gentle", score=minute, **more
    )


def test_records_are_apart_by_rules_ghosts_and_speed(profile):
    others = [
        RUNS,
        Category.of(PUBLISHED.changed({"ghosts": 3}), "neural", 100),
        Category.of(PUBLISHED, "random", 100),
        Category.of(PUBLISHED, "neural(x=1)", 100),
        Category.of(PUBLISHED, "neural", 50),
    ]
    for score, category in enumerate([CLASSIC, *others], 1):
        profile.records.book_game(category, POCKET, "balanced", score, cleared=True)
    records = Profiles().current().records
    assert [records.standing(one, POCKET, "balanced").best_score for one in (CLASSIC, *others)] == [
        1,
        2,
        3,
        4,
        5,
        6,
    ]
    assert Profiles().add("Ann").records.read().standings == []


@pytest.mark.parametrize("how", ["leaves", "is killed", "finishes"])
def test_a_streak_ends_unless_the_player_finishes_the_game(profile, how):
    for _ in range(2):
        profile.records.start_game(*GAME)
        profile.records.book_game(*GAME, 100, cleared=True)
    profile.records.start_game(*GAME)
    assert profile.records.standing(*GAME).streak == 2
    if how == "leaves":
        profile.records.leave_game(*GAME)
    if how == "finishes":
        profile.records.book_game(*GAME, 100, cleared=True)
    next_day, streak = Profiles().current().records, 3 if how == "finishes" else 0
    assert next_day.standing(*GAME).streak == streak
    next_day.start_game(*GAME)
    assert next_day.book_game(*GAME, 100, cleared=True).streak == streak + 1


def test_the_top_ten_gives_places_and_keeps_just_its_own_replays(profile, log):
    places = []
    for minute, score in enumerate([*range(10, 110, 10), 10, 5, 55, 100]):
        name = profile.replays.add(replay_of(log, minute))
        record = RunRecord(played=NOON, score=score, levels=1, rank=2, challenge="gentle", replay=name)
        places.append(profile.records.book_run(name, RUNS, record))
    assert places == [1] * 10 + [None, None, 6, 2]
    top = profile.records.top_ten(RUNS)
    assert [record.score for record in top] == [100, 100, 90, 80, 70, 60, 55, 50, 40, 30]
    assert {entry.name for entry in profile.replays.entries() if entry.record} == {one.replay for one in top}


def test_old_replays_make_room_except_records_and_kept_ones(profile, log, home):
    shelf = profile.replays
    with profile.changing():
        best, kept, plain = (shelf.add(replay_of(log, minute)) for minute in range(3))
        profile.records.book_game(*GAME, 100, cleared=False, replay=best)
        shelf.keep(kept)
        for minute in range(LATEST["play"]):
            shelf.add_passing(replay_of(log, 10 + minute))
            shelf.add_passing(replay_of(log, 10 + minute, player="rb"))
    assert shelf.find(best) and shelf.find(kept) and not shelf.find(plain)
    assert len(shelf.entries()) == len(list(home.rglob("*.json"))) == sum(LATEST.values()) + 2

    shelf.keep(kept, False)
    profile.records.book_game(*GAME, 101, cleared=False, replay=shelf.add(replay_of(log, 99)))
    shelf.make_room()
    assert not shelf.find(best) and not shelf.find(kept)


def test_a_replay_holds_what_the_ghosts_meant_and_guessed(profile, log):
    intents = (IntentChange(2, 1, Doing.AMBUSHING, POCKET.player),)
    guesses = [Guess(0, POCKET.player, (0.1, 0.0, 0.3, 0.6), 2)]
    name = profile.replays.add(
        replay_of(replace(log, intents=intents), guesses=[guesses], roles=tuple("abcd"))
    )
    back = Profiles().current().replays.open(name)
    assert (back.log.intents, back.guesses_of(0), back.roles) == (intents, guesses, tuple("abcd"))
    assert (back.rules.id, back.rules.version, back.run) == ("published", 1, None)


def test_the_replay_of_a_run_is_exact(profile, run):
    back = profile.replays.open(profile.replays.add(replay_of(run.log)))
    assert back.level > 1 and verify_run(back.run_log) == run.status
    assert [(log.start, log.rules) for log in back.logs] == [(log.start, log.rules) for log in run.log.games]


def test_a_replay_keeps_its_bluffs_and_leaps_and_ignores_letter_case(profile, run):
    bluffs = (((3, 2),),)
    path = profile.replays.find(
        profile.replays.add(replay_of(replace(run.log, old_bluffs=bluffs, leaps={2: 9})))
    )
    path.write_bytes(path.read_bytes().replace(b"arcade", b"Arcade ").replace(b"gentle", b"GENTLE"))
    back = profile.replays.open(profile.replays.entries()[0].name)
    assert (back.run_log.old_bluffs[0][0][1], back.rules.id, back.challenge) == (2, "arcade", "gentle")
    assert back.run_log.leaps == {2: 9}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"caught"', '"cleared"', "do not lead to its stated ending"),
        ('"moves": [\n   "', '"moves": [\n   "L', "differ in length"),
        ('"moves": [\n   "', '"moves": [\n   "X', "game.moves.0"),
        ('"changes": []', f'"changes": [[{10**400}, 1]]', "changes.0.0"),
        ('"score": 0', f'"score": {10**400}', "score"),
        ('"2026-', '"0001-', "the year must be"),
        ('"guesses": []', '"guesses": [[[0, [0, 0], [0, 0, 0, 1], 1]]]', r"\(0, 0\) is not a place"),
        ('"outcome"', '"intents": [[1, 1, 1, [99, 1]]], "outcome"', r"\(99, 1\) is not a place"),
        ('"published"', '"future"', "lacks version 1 of the rules 'future'"),
    ],
    ids=lambda value: value[:20],
)
def test_an_edited_replay_is_refused_with_the_cause(profile, log, old, new, cause):
    name = profile.replays.add(replay_of(log))
    path = profile.replays.find(name)
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(BadInputError, match=cause):
        profile.replays.open(name)


def test_a_suspended_run_waits_for_its_team_under_any_name(profile):
    rules = replace(ARCADE, step_limit=NO_LIMIT)
    run = new_run("random", "expert", rules)
    key = profile.library.key_of(profile.library.save("Ours", run.session.memory))
    for steps in (0, 30):
        for _ in range(steps):
            run.step()
        profile.records.suspend_run("a", SuspendedRun(team=key, speed=80, replay=replay_of(run.log, seed=5)))
        waiting = Profiles().current().suspended_run()
        assert (waiting.team, waiting.replay.seed, waiting.speed) == ("Ours", 5, 80)
        assert new_run("random", resumed=waiting.replay).status == run.status
    profile.library.rename("Ours", "Theirs")
    assert profile.suspended_run().team == "Theirs"
    profile.records.suspend_run("a", SuspendedRun(team="theirs.py:Brain", speed=80, replay=waiting.replay))
    assert profile.suspended_run().team == "random"
