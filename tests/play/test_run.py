from dataclasses import replace
from datetime import date
from functools import cache
from itertools import takewhile
from pathlib import Path

import pytest
from helpers import REFERENCE, new_run

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory
from adaptivepac.learning.skill import skill_at_rank
from adaptivepac.play.run.events import EventKind
from adaptivepac.play.run.perks import PERKS, offer
from adaptivepac.play.run.playback import moments, verify_run
from adaptivepac.play.run.ranks import LONGEST_LEAP, starting_rank
from adaptivepac.play.run.score import Scorekeeper
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.maze import LEFT, RIGHT
from adaptivepac.sim.maze_file import shipped_mazes
from adaptivepac.sim.rules import ARCADE, ARCADE_1, PUBLISHED, Outcome
from adaptivepac.storage.formats.replays import REPLAY_FORMAT, read_replay
from adaptivepac.storage.formats.suspended_run import RUN_FORMAT
from adaptivepac.support.errors import BadInputError

RELEASED = Path(__file__).parents[1] / "fixtures" / "player-files"


@cache
def played():
    run = new_run("lookahead", "watcher", ARCADE, learner=InlineLearner(effort=0.01), seed=1, first_rank=12)
    return run, list(run.playing())


def plain(moment):
    return (*moment._replace(frame=None), vars(moment.frame) | {"pellets": moment.frame.pellets.tobytes()})


def stored(run, folder):
    REPLAY_FORMAT.write(folder / "replay.json", run.replay())
    return read_replay(folder / "replay.json")


def test_a_whole_run_replays_exactly_from_its_file(tmp_path):
    run, live = played()
    assert run.status.perks and {EventKind.WAVE, EventKind.FLOWN, EventKind.BLUFF} <= set(run.tally)
    log = stored(run, tmp_path).run_log
    assert [plain(moment) for moment in moments(log)] == [plain(moment) for moment in live]
    assert verify_run(log) == run.status


def test_lives_levels_and_points_add_up():
    run, _ = played()
    assert run.tally[EventKind.CAUGHT] == run.log.games[-1].rules.lives + run.tally[EventKind.EXTRA_LIFE]
    assert run.status.score == sum(event.points for event in run.history)
    assert run.status.score == sum(level.score for level in run.levels)
    assert len(run.levels) == run.status.level
    assert len(run.status.perks) == min(run.status.level - 1, len(PERKS))


def test_leaving_a_trap_always_pays_and_nothing_else_is_a_bluff():
    for _, frame, events, _ in played()[1]:
        left = frame.trap is not None and (frame.trap.state, frame.trap.since) == (
            TrapState.BLUFFED,
            frame.step,
        )
        assert [event.points > 0 for event in events if event.kind == EventKind.BLUFF] == [True] * left


def test_a_sprung_trap_ends_the_multiplier():
    log = played()[0].log
    keeper = Scorekeeper(log.rules, log)
    before = next(now.frame for now in moments(log, keeper) if now.status.multiplier > 1 and now.frame.trap)
    keeper.count_step(before, replace(before, trap=before.trap._replace(state=TrapState.SPRUNG)))
    assert keeper.status.multiplier == 1


@pytest.mark.parametrize(("player", "outcome"), [("expert", Outcome.CLEARED), (None, Outcome.CAUGHT)])
def test_classic_is_a_run_of_one_life(tmp_path, player, outcome):
    run = new_run("random", player, replace(PUBLISHED, step_limit=9000))
    list(run.playing())
    frame, replay = run.frame, stored(run, tmp_path)
    bonus = 500 + 2 * (4 * frame.eaten - frame.step) if player else 0
    assert (frame.outcome, replay.score, run.offer) == (outcome, 10 * frame.eaten + bonus, ())
    assert replay.is_classic and replay.run is None and verify_run(replay.run_log) == run.status


def test_a_variant_of_the_rules_needs_no_code_and_replays_exactly(tmp_path):
    run = new_run("followers", "novice", ARCADE.changed({"ghosts": 3, "fright_steps": 90}), [REFERENCE])
    live = list(takewhile(lambda moment: moment.status.steps < 300, run.playing()))
    assert max(moment.frame.fright for moment in live) > 80
    assert list(map(plain, moments(stored(run, tmp_path).run_log)))[: len(live)] == list(map(plain, live))


@pytest.mark.parametrize(
    "is_time",
    [
        lambda run: True,
        lambda run: run.frame.fright == 9,
        lambda run: run.frame.outcome == Outcome.CLEARED,
        lambda run: run.frame.outcome == Outcome.CAUGHT and not run.over,
        lambda run: run.status.perks and run.frame.wave == 1,
    ],
    ids=["at the start", "in a fright", "before the perk", "after a death", "in a later wave"],
)
def test_a_run_is_taken_up_where_it_was_suspended(tmp_path, is_time):
    runs = (new_run("near-optimal", "casual", ARCADE, seed=seed) for seed in range(20))
    run = next(run for run in runs for _ in run.playing() if is_time(run))
    replay, memory = run.replay(), run.session.memory
    again = new_run("near-optimal", "casual", ARCADE, resumed=replay, memory=memory, seed=replay.seed)
    assert again.offer == run.offer
    if run.frame.outcome == Outcome.CAUGHT:
        run.next_game()
    run.events = ()
    assert (plain(again.moment), again.history, again.card) == (plain(run.moment), run.history, run.card)
    for _ in takewhile(lambda moment: moment.status.steps < replay.steps + 300, again.playing()):
        pass
    assert verify_run(stored(again, tmp_path).run_log) == again.status


def opened(way, past=(), resumed=None):
    """A person's run, in which they have set off along the start's corridor."""
    run = new_run("random", None, ARCADE, [REFERENCE], past=past, resumed=resumed)
    for _ in range(0 if way is None else 8):
        run.step(way)
    return run


@pytest.mark.parametrize(("way", "winner", "paid"), [(LEFT, "ghosts", []), (RIGHT, "player", [1000])])
def test_a_card_bets_on_a_habit_and_breaking_it_pays_once(tmp_path, way, winner, paid):
    assert not opened(None).card.bet
    waiting = opened(None, past=[opened(LEFT).session.log for _ in range(6)])
    assert (waiting.card.bet, waiting.card.bounty) == ("You open to the left", 1000)
    run = opened(way, resumed=waiting.replay())
    again = opened(way ^ 1, resumed=stored(run, tmp_path))
    assert again.status.bet == run.status.bet and run.status.bet.winner == winner
    assert [event.points for event in again.history if event.kind == EventKind.BOUNTY] == paid
    assert verify_run(again.log) == again.status and not again.card.bet


def test_a_run_that_was_suspended_under_version_1_is_finished_under_it():
    replay = RUN_FORMAT.read(RELEASED / "0.2.0" / "profiles" / "2" / "run.json").replay
    spec = RunSpec.of(replay, "followers")
    run = new_run("followers", "novice", spec.rules, spec.mazes, resumed=replay)
    assert (run.status.score, spec.seed) == (replay.score, 1)
    list(run.playing())
    assert {game.rules.version for game in run.log.games} == {1} and not run.status.perks
    assert verify_run(run.replay().run_log) == run.status
    assert spec.again().rules.version == ARCADE.version


@pytest.mark.parametrize("path", sorted(RELEASED.glob("**/replays/*.json")), ids=lambda path: path.name)
def test_a_released_replay_keeps_its_score(path):
    replay = read_replay(path)
    assert verify_run(replay.run_log).score == replay.score


def test_a_run_that_began_too_low_leaps_towards_the_players_rank(monkeypatch):
    run = new_run("lookahead", "expert", ARCADE_1, [REFERENCE], first_rank=1)
    monkeypatch.setattr("adaptivepac.play.run.run.starting_rank", lambda *_: 8)
    ranks = {}
    for moment in takewhile(lambda moment: len(ranks) < 4, run.playing()):
        ranks[moment.status.level] = moment.status.rank
    assert list(ranks.values()) == [1, 1 + LONGEST_LEAP, 8, 9]
    assert verify_run(run.log) == run.status


@pytest.mark.parametrize(
    ("brain", "challenge", "known", "rank"),
    [
        ("lookahead", None, None, 5),
        ("lookahead", "balanced", 11.4, 8),
        ("lookahead", 0.55, 11.4, 8),
        ("lookahead", "gentle", 2, 1),
        ("lookahead", "merciless", None, 20),
        ("followers", "fierce", 11, 1),
    ],
)
def test_where_a_run_starts(brain, challenge, known, rank):
    ghosts = load_brain(brain)
    memory = replace(new_memory(ghosts), skill=skill_at_rank(known))
    assert starting_rank(ghosts, memory, challenge) == rank


def course(**terms):
    spec = RunSpec("lookahead", ARCADE, **terms)
    perks = [[perk.id for perk in offer(spec, level, (), True)] for level in range(2, 6)]
    return [spec.maze_of(level).name for level in range(1, 9)], perks


def test_the_seed_draws_generated_and_shipped_mazes_and_every_perk():
    mazes, perks = course(seed=1)
    assert len(set(mazes)) == len(mazes) and set(mazes[1::2]) <= set(shipped_mazes())
    assert all(name.startswith("generated-") for name in mazes[::2])
    assert {name for three in perks for name in three} == set(PERKS)
    assert course(seed=1) == (mazes, perks) != course(seed=2)


def test_the_daily_run_is_alike_for_everybody():
    day = date(2027, 1, 1)
    assert course(daily=day, seed=1) == course(daily=day, seed=2) != course(daily=date(2027, 1, 2), seed=1)
    with pytest.raises(BadInputError, match="alike for everybody"):
        RunSpec("lookahead", ARCADE, (REFERENCE,), daily=day)


def test_ghosts_that_set_no_traps_are_met_without_the_perks_for_traps():
    spec = RunSpec("followers", ARCADE, seed=1)
    assert not any(perk.needs_traps for level in range(2, 9) for perk in offer(spec, level, (), False))


def test_the_manual_gives_each_perk_in_the_words_of_its_card():
    manual = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")
    assert "\n".join(f"| {perk.name} | {perk.text} |" for perk in PERKS.values()) in manual


def test_a_log_that_breaks_the_rules_is_refused():
    run = played()[0]
    log, (first, *rest) = run.log, run.log.games
    moves = first.moves.copy()
    moves[1, 1] ^= 4
    for changes, cause in [
        ({"games": (replace(first, moves=moves), *rest)}, "stated ending .step 2"),
        ({"games": (replace(first, start=replace(first.start, prizes=((0, 0),))), *rest)}, "prizes"),
        ({"games": rest}, "game 1 does not follow"),
        ({"games": (*log.games, log.games[-1])}, "does not follow"),
        ({"perks": {2: "wings"}}, "'wings' cannot be had"),
    ]:
        with pytest.raises(ValueError, match=cause):
            verify_run(replace(log, **changes))
    with pytest.raises(ValueError, match="over"):
        new_run("random", resumed=run.replay())
