"""Starts a sitting of any kind. Call these once the engine is ready."""

from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

from adaptivepac.brains.registry import brain_names
from adaptivepac.play.request import Plan, Show, short_name
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.ui.scenes.demo import DemoScene
from adaptivepac.ui.scenes.help import Help
from adaptivepac.ui.scenes.play import PlayScene
from adaptivepac.ui.scenes.summary import Summary

if TYPE_CHECKING:
    from adaptivepac.play.live_session import Sitting
    from adaptivepac.ui.app import App

AUTOSAVE = "autosave"
_NAME_ROOM = 32


def open_sitting(app: "App", plan: Plan) -> "Sitting":
    from adaptivepac.play.live_session import Sitting

    app.remember()
    for notice in plan.maze.notices:
        app.notify(notice)
    if _is_saved(app, plan.brain):
        return Sitting(plan, *app.library.open(plan.brain, plan.code))
    return Sitting(plan, *open_brain(plan.brain, plan.seed, plan.code))


def _is_saved(app: "App", choice: str) -> bool:
    return choice.lower() not in brain_names() and app.library.find(choice) is not None


def _autosave_slot(app: "App", choice: str) -> str:
    """An autosave is carried on. Anything else stays as it is, and gets an autosave beside it."""
    if _is_saved(app, choice) and AUTOSAVE in choice.lower():
        return choice
    return app.library.free_name(f"{short_name(choice).removesuffix('.json')[:_NAME_ROOM]} {AUTOSAVE}")


def play(app: "App", plan: Plan) -> None:
    sitting = open_sitting(app, plan)

    def finish() -> None:
        app.home()
        if sitting.games:
            app.push(Summary(app, sitting))

    app.push(PlayScene(app, sitting, finish, _autosave_slot(app, plan.brain) if sitting.learns else None))
    if not app.settings.seen_help:
        app.push(Help(app))


def demo(app: "App", plan: Plan, show: Show) -> None:
    plan = replace(plan, from_first_game=show.rival is not None)
    plans = [plan, replace(plan, brain=show.rival, code=None)] if show.rival else [plan]
    with ExitStack() as on_failure:
        sittings = []
        for each in plans:
            sittings.append(open_sitting(app, each))
            on_failure.callback(sittings[-1].close)
        app.push(DemoScene(app, sittings, show))
        on_failure.pop_all()
