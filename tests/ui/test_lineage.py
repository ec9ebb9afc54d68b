"""The words in which the networks' and the rule sets' learning is shown."""

import pygame
import pytest
from helpers import REFERENCE

from adaptivepac.brains.report import (
    TENDENCIES,
    Change,
    Handover,
    Population,
    Report,
    Succession,
    Tendency,
    Turn,
)
from adaptivepac.sim.maze import LEFT, UP
from adaptivepac.ui.draw.canvas import PAGE, Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.hud import lineage

TURN = Turn((14, 27), (1, 4), UP, LEFT)


def shown(*reports):
    pygame.font.init()
    canvas, maze_view = Canvas(pygame.Surface(PAGE.size)), MazeView(REFERENCE, Box(300, 0, 500, 700))
    lineage.draw_lineage(canvas, Box(0, 0, 234, 200), reports, details=False)
    maze_view.draw(canvas, REFERENCE.pellets)
    lineage.draw_on_maze(maze_view, reports[-1], REFERENCE.ghosts, age=1)
    canvas.paint()
    words = " ".join(stamp.words for stamp in canvas.shown if stamp.words)
    assert "…" not in words
    return words


def succession(parent, tendency):
    return Succession(2, parent, Change(120, 30, Tendency(tendency, 41, 57), TURN))


@pytest.mark.parametrize("tendency", TENDENCIES)
def test_a_clone(tendency):
    words = shown(Report(succession=succession(0, tendency)))
    assert words.startswith("Wick's clone replaced Rook Rook now ")
    assert words.endswith("Before 41 Now 57 of its last 120 junctions Rook's new turn if you are here")


def test_old_news_says_its_age_and_leaves_the_maze_clear():
    assert shown(Report(succession=succession(2, "player"), round=4), Report(round=7)).endswith(
        "3 rounds ago."
    )


@pytest.mark.parametrize("tendency", TENDENCIES)
def test_a_rule_that_changed_hands(tendency):
    copied = Population(
        (0,) * 6, (0, 1, 2, 3), (None,) * 4 + (1, 1), (0,) * 4 + (3, 4), (0, 1, 2, 3), Handover(1, 5, TURN, 1)
    )
    words = shown(Report(population=copied, succession=succession(None, tendency)))
    assert "A pupil learned from Burr: With the player 13 cells left and 23 cells up, go up." in words
    assert "7 rules copied" in words and "A pupil became Rook" in words and "Burr's rule" in words
