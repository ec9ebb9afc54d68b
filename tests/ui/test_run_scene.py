"""The arcade run in the window."""

import pytest
from playing import stand_still_until

from adaptivepac.play.run.events import EventKind
from adaptivepac.play.run.playback import Playback
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.hud.hints import HINTS
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.game import Pause
from adaptivepac.ui.scenes.games.run import RunOver, RunScene
from adaptivepac.ui.scenes.menus.dossier import DossierPage
from adaptivepac.ui.scenes.menus.top_ten import TopTenPage
from tools.window.hands import Hands

pytestmark = pytest.mark.usefixtures("quick_learning")


def start(user, brain="followers", taught=True):
    user.app.settings.hints_seen = list(HINTS) if taught else []
    launch.arcade(user.app, RunSpec(brain, mazes=(load_maze("pocket"),), seed=3))
    scene = user.top(RunScene)
    user.app.draw()
    return scene


def play_to(user, scene, kind):
    return Hands().play_until(user.app, lambda: next((e for e in scene.run.events if e.kind == kind), None))


def facts(frame):
    return frame.step, frame.player, frame.ghosts, frame.modes, frame.eaten, frame.prize


def test_a_run_is_suspended_resumed_booked_and_replayed_exactly(user, sit_down):
    scene, seen = start(user), {}

    def note(done):
        moment = scene.run.moment
        seen[moment.game, moment.frame.step] = (
            facts(moment.frame),
            moment.status,
            scene.live.run.latest_guesses,
        )
        return done

    Hands().play_until(user.app, lambda: note(scene.run.status.level == 2 and scene.run.frame.step == 30))
    left = scene.run.status, facts(scene.run.frame), scene.live.run.latest_guesses
    user = sit_down()
    launch.resume(user.app)
    scene = user.top(RunScene)
    assert (scene.run.status, facts(scene.run.frame), scene.live.run.latest_guesses) == left
    stand_still_until(user, lambda: note(user.showing(RunOver)))
    assert not user.app.profile.suspended_run() and "Your best run!" in user.words

    (kept,) = user.app.profile.replays.entries()
    playback = Playback(kept.replay)
    replayed = {
        (shown.game, shown.frame.step): (facts(shown.frame), shown.status, playback.latest_guesses(shown))
        for shown in map(playback.at, range(playback.length))
    }
    assert kept.record and replayed == seen and any(guesses for *_, guesses in seen.values())
    user.choose("Top ten")
    assert user.showing(TopTenPage) and f"{scene.run.status.score:,}" in user.words
    user.choose("Dossier")
    assert user.showing(DossierPage)


def test_an_eaten_ghost_stops_the_game_for_a_beat_and_shows_its_points(user):
    scene = start(user)
    eaten = play_to(user, scene, EventKind.GHOST)
    user.wait(0.3)
    assert scene.game_view.frame.step == eaten.step and f"+{eaten.points:,}" in user.words
    user.wait(0.3)
    assert scene.game_view.frame.step > eaten.step


def test_reduced_motion_draws_no_sparks(user):
    play_to(user, start(user), EventKind.GHOST)
    user.wait(0.2)
    lively = len(user.app.canvas.shown)
    user.app.settings.reduced_motion = True
    user.app.draw()
    assert len(user.app.canvas.shown) <= lively - 10


def test_a_first_run_waits_for_a_key_and_explains_each_thing_once(user):
    scene = start(user, taught=False)
    scene.advance(20)
    user.app.draw()
    assert scene.run.frame.step == 0 and "Steer with the arrow keys" in user.words
    Hands().play_until(user.app, lambda: "fright" in user.app.settings.hints_seen)
    step = scene.run.frame.step
    user.wait(1)
    assert scene.run.frame.step == step and "Eat them before" in user.words
    seen = user.app.settings.hints_seen
    assert len(set(seen)) == len(seen) and seen[0] == "steering"


def test_a_run_that_is_ended_or_replaced_counts_as_it_stands(user):
    scores = []
    for steps in (30, 10):
        scene = start(user)
        Hands().play_until(user.app, lambda: scene.run.frame.step == steps)  # noqa: B023
        scores.append(scene.run.status.score)
        user.press("p")
        user.choose(*(["Suspend"] if steps == 30 else ["End this run", "End this run"]))
    assert user.showing(RunOver)
    user.app.home()
    top_ten = user.app.profile.records.top_ten(scene.books.category(100))
    assert [record.score for record in top_ten] == scores and not user.app.profile.suspended_run()


def test_the_next_life_waits_for_a_player_who_has_gone_elsewhere(user):
    scene = start(user)
    stand_still_until(user, lambda: scene.run.frame.outcome == Outcome.CAUGHT)
    user.app.focused = False
    stand_still_until(user, lambda: user.showing(Pause))
    assert (scene.run.status.lives, scene.run.frame.step) == (2, 0)
