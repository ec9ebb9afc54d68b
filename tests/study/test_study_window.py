"""What a participant sees, in the real event loop."""

from contextlib import closing

import pygame
import pytest

from adaptivepac.brains.registry import load_brain
from adaptivepac.storage.formats.study_file import STUDY_FORMAT
from adaptivepac.study.attendance import Attendance
from adaptivepac.ui.draw.theme import GHOST_CAST
from adaptivepac.ui.scenes.games.study import StudyDesk, StudyGame, begin_study
from tools.window.driver import Driver
from tools.window.tour_study import attendance_for, wait_to_be_caught


@pytest.fixture
def user():
    with closing(Driver((320, 180), frame_rate=10)) as driver:
        driver.wake()
        yield driver


def attend(user, attendance):
    begin_study(user.app, attendance)
    user.top(StudyDesk)
    user.app.frame()


def test_no_screen_tells_the_teams_apart(user):
    """Words are compared on every frame, and pixels before the ghosts first move."""
    attendance = attendance_for("lookahead", "followers")
    user.app.settings.details = True
    attend(user, attendance)
    user.choose("I agree", "Play")
    wait_to_be_caught(user)
    seen, starts = [], []
    for team in "AB":
        user.choose("Go on")
        words = {user.words}
        user.choose("Play")
        user.top(StudyGame).caption = "Team"
        user.app.after_draw = lambda words=words: words.add(user.words)
        user.press("o", "tab", "i")
        starts.append(pygame.image.tobytes(user.app.canvas.screen, "RGB"))
        user.press("escape", "escape")
        wait_to_be_caught(user)
        user.app.after_draw = lambda: None
        seen.append(set(" ".join(words).replace(f"Team {team}", "Team").split()))
    assert seen[0] ^ seen[1] <= {ghost.name for ghost in GHOST_CAST}  # whoever made the capture
    assert starts[0] == starts[1]
    secrets = {"lookahead", "followers", "Secret", "Interest", *load_brain("lookahead").ghost_roles}
    assert not {word.lower() for word in seen[0]} & {word.lower() for word in secrets}

    user.choose("Go on")
    user.press("return", "escape")
    assert not attendance.finished
    user.choose("Team B")
    assert STUDY_FORMAT.read(attendance.path).answers[0].preferred == "Secret two"
    assert not user.app.profile.replays.entries()


def test_declining_keeps_nothing_and_a_game_that_is_left_is_kept_and_played_again(user):
    attendance = attendance_for("followers", "random")
    attend(user, attendance)
    assert not attendance.study.folder.exists()
    user.choose("I agree", "Play")
    user.until(lambda: user.top(StudyGame).game_view.frame.step >= 3)
    user.app.quit()
    (left,) = STUDY_FORMAT.read(attendance.path).games
    assert left.game.steps >= 3
    assert not left.finished
    assert Attendance(attendance.study, "p1").next.block == 0
