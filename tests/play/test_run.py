from dataclasses import replace
from functools import cache
from itertools import takewhile

import pytest
from helpers import session

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.run import HEAD_STARTS, LONGEST_LEAP, Run, arcade_mazes, starting_rank
from adaptivepac.play.run_events import Kind
from adaptivepac.play.run_replay import moments, verify_run
from adaptivepac.play.run_score import LIVES
from adaptivepac.sim.rules import ARCADE, Outcome

RULES = replace(ARCADE, step_limit=2000)


def new_run(player="casual", brain="near-optimal", seed=0, **options):
    return Run(session(brain, player, rules=RULES, seed=seed), **options)


def live_moments(run):
    yield run.moment
    while not run.over:
        if run.frame.outcome == Outcome.PLAYING:
            run.step()
        else:
            run.next_game()
        yield run.moment


@cache
def played():
    run = new_run("skilled", "lookahead", seed=1, first_rank=8)
    return run, list(live_moments(run))


def plain(moment):
    return (*moment._replace(frame=None), vars(moment.frame) | {"pellets": moment.frame.pellets.tobytes()})


def test_a_whole_run_replays_exactly():
    run, live = played()
    assert run.standing.levels_cleared >= 2
    assert {Kind.GHOST, Kind.POWER_PELLET, Kind.PRIZE_SHOWN, Kind.BLUFF} <= set(run.tally)
    assert [plain(moment) for moment in moments(run.log)] == [plain(moment) for moment in live]
    assert verify_run(run.log) == run.standing


def test_lives_levels_and_ranks_add_up():
    run, live = played()
    assert run.tally[Kind.CAUGHT] == LIVES + run.tally[Kind.EXTRA_LIFE]
    assert run.standing.score == sum(event.points for event in run.history)
    assert all(moment.standing.rank == min(7 + moment.standing.level, 20) for moment in live)
    sizes = [maze.pellet_count for maze in arcade_mazes()]
    cleared = sum(sizes[level % len(sizes)] for level in range(run.standing.levels_cleared))
    assert run.tally[Kind.PELLET] + run.tally[Kind.POWER_PELLET] == cleared + run.frame.eaten


@pytest.mark.parametrize(
    "when", ["at the start", "in a fright", "after a clear", "after a death", "in a later life"]
)
def test_a_run_is_taken_up_where_it_was_suspended(when):
    is_time = {
        "at the start": lambda run: True,
        "in a fright": lambda run: run.frame.fright == 9,
        "after a clear": lambda run: run.frame.outcome == Outcome.CLEARED,
        "after a death": lambda run: run.frame.outcome == Outcome.CAUGHT,
        "in a later life": lambda run: run.standing.lives < LIVES and run.frame.step == 3,
    }[when]
    runs = (new_run("novice", seed=seed) for seed in range(20))
    run = next(run for run in runs for _ in live_moments(run) if is_time(run))
    again = Run.resumed(session("near-optimal", "novice", memory=run.session.memory, rules=RULES), run.log)
    if run.frame.outcome != Outcome.PLAYING:
        run.next_game()
    run.events = ()
    assert (plain(again.moment), again.history, again.card) == (plain(run.moment), run.history, run.card)
    again.play_out()
    assert verify_run(again.log) == again.standing
    assert again.session.memory.steps == again.standing.steps


def test_a_run_that_began_too_low_leaps_towards_the_players_rank(monkeypatch):
    run = new_run("expert", "lookahead", first_rank=1)
    monkeypatch.setattr(type(run.session.brain), "players_rank", lambda *_: 8 - HEAD_STARTS["balanced"])
    ranks = {}
    for moment in takewhile(lambda moment: len(ranks) < 4, live_moments(run)):
        ranks[moment.standing.level] = moment.standing.rank
    assert list(ranks.values()) == [1, 1 + LONGEST_LEAP, 8, 9]
    assert verify_run(run.log) == run.standing


@pytest.mark.parametrize(
    ("brain", "challenge", "known", "rank"),
    [
        ("lookahead", None, None, 1),
        ("lookahead", "balanced", 11.4, 8),
        ("lookahead", "gentle", 2, 1),
        ("lookahead", "merciless", None, 20),
        ("followers", "fierce", 11, 1),
    ],
)
def test_where_a_run_starts(brain, challenge, known, rank):
    ghosts = load_brain(brain)
    assert starting_rank(ghosts, new_memory(ghosts), challenge, known) == rank


def test_a_log_that_breaks_the_rules_is_refused():
    log = played()[0].log
    first, *rest = log.games
    moves = first.moves.copy()
    moves[1, 1] = 4
    for games, cause in [
        ((replace(first, moves=moves), *rest), "stated ending .step 2"),
        ((replace(first, start=replace(first.start, prizes=((0, 0),))), *rest), "prizes"),
        (rest, "game 1 does not follow"),
        ((*log.games, log.games[-1]), "does not follow"),
    ]:
        with pytest.raises(ValueError, match=cause):
            verify_run(replace(log, games=tuple(games), bluffs=((),) * len(games)))
    with pytest.raises(ValueError, match="over"):
        Run.resumed(session("random", rules=RULES), log)
