"""Picks one of the rules that changed hands in a round, for the player to see."""

from collections.abc import Sequence

import numpy as np

from adaptivepac.brains.imitation.rule_set import MOVE, RuleSet
from adaptivepac.brains.imitation.steps import Evaluation
from adaptivepac.brains.kit import Handover, Tables, Turn


def _holds(agent: RuleSet, rules: RuleSet) -> np.ndarray:
    return np.asarray((rules[:, np.newaxis] == agent).all(axis=2).any(axis=1))


def telling_handover(
    before: RuleSet,
    after: RuleSet,
    copied_from: Sequence[int | None],
    trials: Sequence[Evaluation],
    in_maze: Sequence[int],
    tables: Tables,
) -> Handover | None:
    """A teacher's most valued rule among those that it used and a pupil now has; by choice, a ghost's."""
    pairs = [(teacher, pupil) for pupil, teacher in enumerate(copied_from) if teacher is not None]
    for teacher, pupil in sorted(pairs, key=lambda pair: pair[0] not in in_maze):
        rules, (_, values, decisions, fired) = before[teacher], trials[teacher]
        is_new = _holds(after[pupil], rules) & ~_holds(before[pupil], rules)
        uses = np.flatnonzero(is_new[fired] & (decisions["rule"][:, MOVE] == rules[fired, MOVE]))
        if not len(uses):
            continue
        rule = fired[uses[np.argmax(values[fired[uses]])]]
        used = decisions[uses[fired[uses] == rule]]
        # The use in which the player stood nearest to where the rule has them.
        decision = used[np.argmin(abs(used["rule"][:, :2] - rules[rule, :2]).sum(axis=1))]
        (x, y), (player_x, player_y) = tables.xy[[decision["cell"], decision["player"]]].tolist()
        turn = Turn((x, y), (player_x, player_y), int(rules[rule, MOVE]))
        return Handover(teacher, pupil, turn, in_maze.index(teacher) if teacher in in_maze else None)
    return None
