"""Picks one of the rules that changed hands in a round, for the player to see."""

from collections.abc import Sequence

import numpy as np

from adaptivepac.brains.imitation.rule_set import MOVE, RuleSet
from adaptivepac.brains.imitation.steps import Evaluation
from adaptivepac.brains.kit import Handover, Lesson, Turn


def _holds(agent: RuleSet, rules: RuleSet) -> np.ndarray:
    return np.asarray((rules[:, np.newaxis] == agent).all(axis=2).any(axis=1))


def telling_handover(
    before: RuleSet,
    after: RuleSet,
    copied_from: Sequence[int | None],
    trials: Sequence[Evaluation],
    in_maze: Sequence[int],
    lesson: Lesson,
) -> Handover | None:
    """A rule that a teacher used and its pupil now has. A teacher in the maze comes first."""
    pairs = [(teacher, pupil) for pupil, teacher in enumerate(copied_from) if teacher is not None]
    for teacher, pupil in sorted(pairs, key=lambda pair: pair[0] not in in_maze):
        rules, (_, _, decisions, fired) = before[teacher], trials[teacher]
        is_new = _holds(after[pupil], rules) & ~_holds(before[pupil], rules)
        uses = np.flatnonzero(is_new[fired] & (decisions["rule"][:, MOVE] == rules[fired, MOVE]))
        if not len(uses):
            continue
        # The most valued rule would be the same one in round after round.
        rule = fired[uses[lesson.round % len(uses)]]
        used = decisions[uses[fired[uses] == rule]]
        # The use in which the player stood nearest to where the rule has them.
        decision = used[np.argmin(abs(used["rule"][:, :2] - rules[rule, :2]).sum(axis=1))]
        (x, y), (player_x, player_y) = lesson.arena.tables.xy[[decision["cell"], decision["player"]]].tolist()
        turn = Turn((x, y), (player_x, player_y), int(rules[rule, MOVE]))
        return Handover(teacher, pupil, turn, in_maze.index(teacher) if teacher in in_maze else None)
    return None
