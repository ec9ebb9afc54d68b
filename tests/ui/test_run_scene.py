"""The arcade run in the window."""

from datetime import date

import pytest
from PIL import Image

from adaptivepac.play.run.events import EventKind
from adaptivepac.play.run.playback import Playback
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE, ARCADE_1, Outcome
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.game import Pause
from adaptivepac.ui.scenes.games.hints import HINTS
from adaptivepac.ui.scenes.games.perk_pick import PerkPick
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.result import RunOver
from adaptivepac.ui.scenes.menus.top_ten import TopTenPage
from tools.window.hands import Hands

pytestmark = pytest.mark.usefixtures("quick_learning")


def start(user, brain="followers", taught=True, rules=ARCADE, maze="orchard", **terms):
    user.app.settings.hints_seen = list(HINTS) if taught else []
    launch.play(user.app, RunSpec(brain, rules, (load_maze(maze),), seed=3, **terms))
    scene = user.top(PlayScene)
    user.app.draw()
    return scene


def play_to(user, kind):
    run = user.top(PlayScene).live.run
    return Hands().play_until(user.app, lambda: next((e for e in run.events if e.kind == kind), None))


def eat_and_end(user, steps=20):
    run = user.top(PlayScene).live.run
    Hands().play_until(user.app, lambda: run.frame.step == steps)
    user.press("p")
    user.choose("End this run", "End this run")
    return run.status.score


def facts(frame):
    return frame.step, frame.player, frame.ghosts, frame.modes, frame.eaten, frame.prize


@pytest.mark.parametrize("rules", [ARCADE_1, ARCADE])
def test_a_run_is_suspended_resumed_booked_and_replayed_exactly(user, sit_down, rules):
    run, seen = start(user, rules=rules).live.run, {}

    def note(done):
        seen[run.moment.game, run.frame.step] = facts(run.frame), run.status
        return done

    Hands().play_until(user.app, lambda: note(run.status.level == 2 and run.frame.step == 30))
    left = run.status, facts(run.frame)
    user = sit_down()
    user.choose("Resume your run")
    run = user.top(PlayScene).live.run
    assert (run.status, facts(run.frame)) == left
    user.idle_until(lambda: note(user.showing(RunOver)))
    assert not user.app.profile.suspended_run() and "Your best run!" in user.words

    (kept,) = user.app.profile.replays.entries()
    playback = Playback(kept.replay)
    moments = map(playback.at, range(playback.length))
    assert {(at.game, at.frame.step): (facts(at.frame), at.status) for at in moments} == seen
    user.choose("Top ten")
    assert user.showing(TopTenPage) and f"{run.status.score:,}" in user.words
    assert ("old rules" in user.words) == (rules != ARCADE)


def test_a_perk_is_picked_on_purpose_even_after_a_restart(user, sit_down):
    run = start(user).live.run
    Hands().play_until(user.app, lambda: user.showing(PerkPick))
    offer = run.offer
    user.press("return")
    assert user.showing(PerkPick) and len(offer) == 3 and all(perk.name in user.words for perk in offer)
    user.press("escape")
    user.choose("Suspend")
    user = sit_down()
    user.choose("Resume your run")
    user.wait(1)
    user.press("right", "return")
    status = user.top(PlayScene).live.run.status
    assert (status.level, status.perks) == (2, (offer[1],)) and "Level 2" in user.words


def test_the_daily_run_is_alike_for_everybody_and_has_its_own_records(user):
    user.app.settings.hints_seen, mazes, scores = list(HINTS), [], []
    for label in ("Daily run", "Daily run", "Play"):
        user.choose(label)
        mazes.append(user.top(PlayScene).live.session.maze)
        scores.append(eat_and_end(user, 10 * len(mazes)))
        user.choose("Back to the menu")
    assert mazes[0] == mazes[1] != mazes[2] and f"best {max(scores[:2]):,}" in user.words
    tops = {top.daily: len(top.records) for top in user.app.profile.records.read().runs}
    assert tops == {date.today(): 2, None: 1}
    user.open("Records")
    assert "Top ten: Hunters" in user.words and "Daily run, " in user.words


def test_the_picture_of_a_run_is_saved_and_enter_plays_again(user, tmp_path):
    scene = start(user)
    score = eat_and_end(user)
    assert f"Level 1 · {score:,}" in user.words and "FOUND OUT" not in user.words
    user.app.last_folder = tmp_path
    user.choose("Save this picture", "Save here", "OK")
    with Image.open(tmp_path / f"adaptivepac-{date.today()}-{score}.png") as picture:
        assert picture.size == (1920, 1080) and len(picture.getcolors(1 << 24)) > 100
    user.choose("Play again")
    assert scene.on_top and scene.live.run.status.steps == 0
    eat_and_end(user, 10)
    assert len(user.app.profile.records.top_ten(scene.recorder.category)) == 2


def test_an_eaten_ghost_stops_the_game_for_a_beat_and_shows_its_points(user):
    scene = start(user, rules=ARCADE_1, maze="pocket")
    eaten = play_to(user, EventKind.GHOST)
    user.wait(0.3)
    assert scene.game_view.frame.step == eaten.step and f"+{eaten.points:,}" in user.words
    user.wait(0.3)
    assert scene.game_view.frame.step > eaten.step


def test_reduced_motion_draws_no_sparks(user):
    start(user, rules=ARCADE_1, maze="pocket")
    play_to(user, EventKind.GHOST)
    user.wait(0.2)
    lively = len(user.app.canvas.shown)
    user.app.settings.reduced_motion = True
    user.app.draw()
    assert len(user.app.canvas.shown) <= lively - 10


def test_a_first_run_waits_for_a_key_and_stops_once_for_a_wave_and_for_a_trap(user):
    scene = start(user, "lookahead", taught=False, rules=ARCADE.changed({"lives": 9}), first_rank=8)
    settings, hands, told = user.app.settings, Hands("tour"), {}
    scene.advance(20)
    user.app.draw()
    assert scene.game_view.frame.step == 0 and "Steer with the arrow keys" in user.words
    while not {"wave", "trap"} <= told.keys():
        hands.play_until(user.app, lambda: len(settings.hints_seen) > len(told) + 1)
        frame = scene.game_view.frame
        user.wait(1)
        assert scene.game_view.frame is frame
        told[settings.hints_seen[-1]] = user.words, frame
    assert "A new wave" in told["wave"][0] and told["wave"][1].wave == 1
    assert "A trap!" in told["trap"][0] and told["trap"][1].trap.state == TrapState.STANDING
    assert len(set(settings.hints_seen)) == len(settings.hints_seen)


def test_a_run_that_is_ended_or_replaced_counts_as_it_stands(user):
    run = start(user).live.run
    Hands().play_until(user.app, lambda: run.frame.step == 30)
    user.press("p")
    user.choose("Suspend", "New run", "Start a new run")
    scores = [run.status.score, eat_and_end(user, 10)]
    user.app.home()
    booked = [record.score for top in user.app.profile.records.read().runs for record in top.records]
    assert sorted(booked) == sorted(scores) and not user.app.profile.suspended_run()


def test_the_next_life_waits_for_a_player_who_has_gone_elsewhere(user):
    run = start(user).live.run
    user.idle_until(lambda: run.frame.outcome == Outcome.CAUGHT)
    user.app.focused = False
    user.idle_until(lambda: user.showing(Pause))
    assert (run.status.lives, run.frame.step) == (2, 0)
