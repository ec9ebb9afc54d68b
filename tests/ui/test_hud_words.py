"""How the HUD words a past round."""

import pytest

from adaptivepac.brains.report import Report
from adaptivepac.ui.hud.learning import in_brief


@pytest.mark.parametrize(
    ("report", "words"),
    [
        (Report("They found better tactics.", (0, 1, 2, 3)), "Found better tactics"),
        (Report("A plug-in's own long sentence.", (0, 1, 2, 3)), "All four changed"),
        (Report("A clone proved better.", (1,)), "Burr changed"),
        (Report("They rehearsed, and kept their tactics."), "No ghost changed"),
    ],
)
def test_a_past_round_says_who_changed_or_else_how(report, words):
    assert in_brief(report) == words
