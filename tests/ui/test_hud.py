"""What the panels and the overlays show."""

import multiprocessing

import numpy as np
from helpers import session
from playing import play_until

from adaptivepac.play.request import Request, Show
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.ui.scenes import launch
from adaptivepac.ui.scenes.demo import DemoScene
from adaptivepac.ui.scenes.play import PlayScene

POCKET = load_maze("pocket")


def test_the_hud_shows_the_real_workers_rounds_and_no_process_is_left(user):
    user.choose("New ghosts", "neural")
    play = user.top(PlayScene)
    while not play.live.reports:
        user.steer() if user.showing(PlayScene) else user.choose("Play again")
        if user.showing(PlayScene):
            user.let_them_think()
    user.app.frame()
    assert "changed #1" in user.words or "#1 " in user.words
    user.app.home()
    assert multiprocessing.active_children() == []


def test_forecast_estimate_and_commentary_are_shown_apart_and_jargon_is_a_key_away(user, quick_learning):
    user.choose("Play")
    live = user.top(PlayScene).live
    play_until(user, lambda: live.session.commentary())
    assert f"~{live.session.meter.measures.interest:.2f} estimate" in user.words
    assert f"forecast: {live.session.last_report.forecast.interest:.2f}" in user.words
    assert " ".join(live.session.commentary()) in user.words
    assert "Coverage Hn" not in user.words
    user.press("tab")
    assert "Coverage Hn" in user.words


def test_each_overlay_draws_something_and_leaves_the_game_alone(user):
    launch.demo(user.app, Request(POCKET, "personalities", seed=4, player="skilled"), Show())
    demo = user.top(DemoScene)
    user.wait(1)
    plain = len(user.app.canvas.shown)
    for _ in range(3):
        user.press("o")
        user.wait(0.2)
        assert len(user.app.canvas.shown) > plain + 4
    user.until(lambda: demo.game_view.over)
    headless = session("personalities", "skilled", POCKET, seed=4).play_game()
    assert np.array_equal(demo.live.session.log.moves, headless.moves)


def test_the_hud_shows_the_imitation_population(user, quick_learning):
    launch.demo(user.app, Request(POCKET, "imitation", player="skilled"), Show(speed=20))
    reports = user.top(DemoScene).live.reports
    user.until(lambda: reports)
    population = reports[-1].population
    assert f"{sum(population.rules_taken):,} rules changed hands" in user.words
    assert f" {population.elite[0] + 1:02} " in user.words
