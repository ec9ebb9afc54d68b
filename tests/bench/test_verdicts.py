"""The verdicts can go either way: they are given made-up runs whose answer is known."""

import pytest

from adaptivepac.bench.paper import chapter_adaptability, chapter_imitation, chapter_online
from adaptivepac.bench.paper.run import ADAPTING, ORDERS, STARTS, Reproduction
from adaptivepac.bench.paper.sizes import ARMS, CONTROL, FULL, SCHOOLS
from adaptivepac.measures.pacing import PACING

STUDY = Reproduction(FULL, 0, {})


def verdicts(module, records):
    return [claim.verdict for claim in module.chapter(STUDY, records).claims]


@pytest.mark.parametrize(
    ("start", "gain", "noise", "expected"),
    [
        (0.6, 0.15, 0.01, ["reproduced", "reproduced", "holds"]),
        (0.6, -0.15, 0.01, ["not reproduced", "not reproduced", "fails"]),
        (0.3, 0.0, 0.2, ["undecided", "not reproduced", "undecided"]),
        (0.6, 0.01, 0.001, ["not reproduced", "not reproduced", "fails"]),  # sure, but too small to count
        (0.75, 0.0, 0.0, ["not reproduced", "not reproduced", "fails"]),  # passes, but so does the control
    ],
)
def test_online_learning(start, gain, noise, expected):
    records = {}
    for name, arm in ARMS.items():
        for number, origin in enumerate(STARTS):
            final = start + (arm.learner != CONTROL) * (gain + noise * (-1) ** number)
            run = {"start": start, "final": final, "best_again": final, "games": [0, 100]}
            run |= dict.fromkeys(PACING, 0.0 if number else None)
            records["online", name, *origin] = {"runs": [run | {"curve": [start, final]}] * 3}
    assert verdicts(chapter_online, records) == expected


@pytest.mark.parametrize(
    ("learner", "control", "expected"),
    [(400, None, "reproduced"), (500, None, "not reproduced"), (100, 100, "not reproduced")],
)
def test_adaptability(learner, control, expected):
    records = {
        ("adaptation", name, *order): {"stages": [{"passed_after": games}] * 3}
        for name in ADAPTING
        for games in [control if ARMS[name].learner == CONTROL else learner]
        for order in ORDERS
    }
    assert verdicts(chapter_adaptability, records) == [expected]


@pytest.mark.parametrize(
    ("performances", "defective", "expected"),
    [
        ({"population 8": 0.6, "gamma 1": 0.6, "elite 1": 0.6}, 0.0, "reproduced"),
        ({"plain evolution": 0.9, "sigma 20": 0.6}, 0.2, "not reproduced"),
    ],
)
def test_imitation(performances, defective, expected):
    records = {
        ("imitation", name, run): {
            "rounds": [0, 1],
            "curve": [0.4, performances.get(name, 0.8)],
            "defective": [1, defective],
        }
        for name in SCHOOLS
        for run in range(FULL.imitation_runs)
    }
    assert verdicts(chapter_imitation, records) == [expected] * 6
