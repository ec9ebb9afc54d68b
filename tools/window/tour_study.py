"""The part of the tour that goes through a study."""

from collections.abc import Iterator

from adaptivepac.study.attendance import Attendance
from adaptivepac.study.study import Study
from adaptivepac.support.paths import data_dir
from adaptivepac.ui.scenes.games.study import StudyGame, begin_study
from tools.window.driver import Driver

_PLAN = """
notice = "{notice}"
maze = "pocket"
games = 1
speed = 200
practice = "near-optimal"
condition = [{{ name = "Secret one", brain = "{}" }}, {{ name = "Secret two", brain = "{}" }}]
"""
_LONGEST_NOTICE = "Write to the researcher with any question. " * 9


def attendance_for(*brains: str) -> Attendance:
    plan = data_dir() / "plan.toml"
    plan.parent.mkdir(parents=True, exist_ok=True)
    plan.write_text(_PLAN.format(*brains, notice=_LONGEST_NOTICE), encoding="utf-8")
    return Attendance(Study(str(plan), data_dir() / "study"), "p1")


def wait_to_be_caught(user: Driver) -> None:
    user.until(lambda: not user.showing(StudyGame))


def tour(user: Driver) -> Iterator[str]:
    """From the title of an empty home, and back to it."""
    begin_study(user.app, attendance_for("followers", "near-optimal"))
    user.wait_for_loading()
    user.app.frame()
    yield "notice"
    user.choose("I agree")
    yield "practice"
    user.choose("Play")
    user.wait(2)
    yield "game"
    user.press("escape")
    yield "pause"
    user.press("escape")
    wait_to_be_caught(user)
    yield "caught"
    for team in "ab":
        user.choose("Go on")
        yield f"team-{team}"
        user.choose("Play")
        wait_to_be_caught(user)
    user.choose("Go on")
    yield "question"
    user.choose("No difference")
    yield "thanks"
    user.app.home()
