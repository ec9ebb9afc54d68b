"""Watching a kept game or run."""

from playing import play_until

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import rules_named
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene, Show
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.replay import ReplayScene

POCKET = load_maze("pocket")


def watch_latest(user):
    user.app.home()
    entry = user.app.profile.replays.entries()[0]
    launch.watch(user.app, entry.path, entry.replay)
    return user.top(ReplayScene), entry.replay


def facts(frame):
    return (
        frame.step,
        frame.player,
        frame.ghosts,
        frame.eaten,
        frame.trap,
        [i for i in frame.intents if i.doing],
    )


def test_a_replay_repeats_a_game_in_which_the_ghosts_learned_with_what_they_meant(user, quick_learning):
    launch.play(user.app, RunSpec("lookahead", mazes=(POCKET,), seed=1))
    live = user.top(PlayScene).live
    seen = play_until(user, lambda: live.reports and live.session.frame.step > 50)
    scene, _ = watch_latest(user)
    for step in range(len(seen)):
        assert facts(scene.game_view.frame) == facts(seen[step])
        scene.act("right")
    user.press("left")
    user.wait(1)
    assert scene.game_view.frame.step == len(seen) - 2


def test_a_whole_run_plays_through_from_maze_to_maze(user, quick_learning):
    launch.demo(
        user.app,
        RunSpec(
            "followers",
            mazes=(POCKET, load_maze("harbour")),
            seed=2,
            player="novice",
            rules=rules_named("arcade"),
        ),
        Show(speed=1000),
    )
    demo = user.top(DemoScene)
    while not demo.played:
        demo.advance(0)
    scene, replay = watch_latest(user)
    mazes = set()
    while not scene.paused:
        scene.advance(0.5)
        mazes.add(scene.game_view.maze_view.maze)
    user.app.draw()
    assert mazes == {log.maze for log in replay.logs} and len(mazes) > 1
    assert scene.pilot.moment.status.over and scene.pilot.moment.status.score == replay.score
    user.press("tab", "tab")
    assert (scene.pilot.moment.game, scene.game_view.frame.step) == (1, 0)
