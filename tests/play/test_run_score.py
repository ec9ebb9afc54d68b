from dataclasses import replace

import pytest
from helpers import REFERENCE, arena

from adaptivepac.play.run_bluff import fooled_ghost
from adaptivepac.play.run_events import Kind
from adaptivepac.play.run_score import (
    EXTRA_LIVES_AT,
    GLOW_STEPS,
    HIGHEST_MULTIPLIER,
    LIVES,
    PELLETS_BETWEEN_RISES,
    Scorekeeper,
)
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.log import Doing, Intent
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, UP
from adaptivepac.sim.replay import frame_of
from adaptivepac.sim.rules import ARCADE, Mode, Outcome


class Stage:
    """Feeds a scorekeeper frames in which the player stays at (9, 20), and ghost 0 comes from the left."""

    def __init__(self, rank=1):
        place = arena("cb", rules=ARCADE)
        place.begin(0)
        self.frame, self.keeper = frame_of(REFERENCE, place.position), Scorekeeper(rank, True)
        self.keeper.begin_game(REFERENCE)

    def step(self, eats=False, away=8, fooled=None, **changes):
        before, ghosts = self.frame, ((9 - away, 20), *self.frame.ghosts[1:])
        self.frame = replace(before, eaten=before.eaten + eats, ghosts=ghosts, **changes)
        return self.keeper.count_step(before, self.frame, fooled)

    def bluff(self):
        for _ in range(PELLETS_BETWEEN_RISES):
            self.step(eats=True)
        return self.step(fooled=2)

    @property
    def multiplier(self):
        return self.keeper.standing.multiplier


def test_bluffs_give_no_points_but_multiply_them_with_the_rank():
    stage = Stage(rank=7)
    bluffs = [stage.bluff()[0] for _ in range(HIGHEST_MULTIPLIER)]
    assert {(event.kind, event.points, event.ghost) for event in bluffs} == {(Kind.BLUFF, 0, 2)}
    assert [event.count for event in bluffs] == [*range(2, HIGHEST_MULTIPLIER + 1), HIGHEST_MULTIPLIER]
    assert stage.step(eats=True)[0].points == 10 * 7 * HIGHEST_MULTIPLIER


def test_nothing_builds_without_pellets():
    stage = Stage()
    stage.bluff()
    assert not [event for away in (1, 5) * 20 for event in stage.step(away=away, fooled=0)]
    assert stage.multiplier == 2


def test_the_multiplier_holds_under_pressure_fades_in_safety_and_dies_with_the_player():
    stage = Stage()
    stage.bluff(), stage.bluff()
    assert not [event for _ in range(3 * GLOW_STEPS) for event in stage.step(away=4)]
    fades = [[event.kind for event in stage.step()] for _ in range(GLOW_STEPS)]
    assert (fades, stage.multiplier) == ([[]] * (GLOW_STEPS - 1) + [[Kind.FADE]], 2)
    (death,) = stage.step(away=0, outcome=Outcome.CAUGHT)
    assert (death.ghost, stage.multiplier, stage.keeper.lives) == (0, 1, LIVES - 1)


@pytest.mark.parametrize(("closest", "fright", "counts"), [(2, 0, True), (3, 0, False), (2, 9, False)])
def test_a_narrow_escape_is_from_close_by_and_without_a_power_pellet(closest, fright, counts):
    stage = Stage()
    stage.bluff()
    for _ in range(PELLETS_BETWEEN_RISES):
        stage.step(eats=True, away=closest)
    assert [event.kind for event in stage.step(away=5, fright=fright)] == [Kind.ESCAPE] * counts


def test_a_narrow_escape_alone_starts_no_multiplier():
    stage = Stage()
    events = [event for away in (2, 5) * 9 for event in stage.step(eats=True, away=away)]
    assert {event.kind for event in events} == {Kind.PELLET}


def test_an_extra_life_comes_once_at_its_score():
    stage = Stage()
    stage.keeper.score = EXTRA_LIVES_AT[0] - 20
    assert [len(stage.step(eats=True)) for _ in range(3)] == [1, 2, 1]
    assert (stage.keeper.lives, stage.keeper.standing.next_life_at) == (LIVES + 1, EXTRA_LIVES_AT[1])


@pytest.mark.parametrize(
    ("doing", "target", "heading", "mode", "chance", "fooled"),
    [
        (Doing.AMBUSHING, (6, 20), UP, Mode.HUNTING, 0.1, 0),
        (Doing.CLOSING_EXIT, (6, 20), UP, Mode.HUNTING, 0.1, 0),
        (Doing.AMBUSHING, (6, 20), UP, Mode.HUNTING, 0.4, None),  # they half expected it
        (Doing.AMBUSHING, (12, 20), UP, Mode.HUNTING, 0.1, None),  # the trap is on the way taken
        (Doing.AMBUSHING, (1, 1), UP, Mode.HUNTING, 0.1, None),  # it is far off
        (Doing.CIRCLING, (6, 20), RIGHT, Mode.HUNTING, 0.1, None),
        (Doing.UNSAID, (1, 1), RIGHT, Mode.HUNTING, 0.1, 0),
        (Doing.UNSAID, (1, 1), LEFT, Mode.HUNTING, 0.1, None),
        (Doing.UNSAID, (1, 1), RIGHT, Mode.HOMING, 0.1, None),
    ],
)
def test_a_bluff_is_an_unlikely_turn_away_from_a_committed_ghost(
    doing, target, heading, mode, chance, fooled
):
    frame = Stage().frame
    frame = replace(
        frame,
        ghosts=((3, 20), *frame.ghosts[1:]),
        ghost_headings=(heading, *frame.ghost_headings[1:]),
        modes=(mode, *frame.modes[1:]),
        intents=(Intent(doing, target), *frame.intents[1:]),
    )
    chances = dict.fromkeys((UP, DOWN), 0.0) | {LEFT: 1 - chance, RIGHT: chance}
    assert fooled_ghost(Atlas(REFERENCE), frame, Guess(0, (9, 20), tuple(chances.values()), RIGHT)) == fooled
