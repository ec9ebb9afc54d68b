"""Counterbalancing: the orders in which participants meet the pairs, and who gets which."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

Pair = tuple[str, str]


def orders(names: Sequence[str]) -> list[list[Pair]]:
    """In all, each pair comes equally often in each place, after each other pair, and each way round.

    Each order is followed by the same with every pair turned round, so any even number is balanced in that.
    """
    # Turned so that, within one order, no condition comes first much more often than second.
    pairs = [
        (names[one], names[other]) if (other - one) % 2 else (names[other], names[one])
        for one, other in combinations(range(len(names)), 2)
    ]
    return [
        [(pairs[at][1], pairs[at][0]) if turned else pairs[at] for at in row]
        for row in _williams_square(len(pairs))
        for turned in (False, True)
    ]


def _williams_square(size: int) -> list[list[int]]:
    """A Latin square in which each item follows each other equally often. An odd size takes two squares."""
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(size)]
    rows = [[(item + shift) % size for item in first] for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def next_order(participant: str, taken: Iterable[int], count: int) -> int:
    """One of the least used. An ID's number decides among them, so that computers can share a study."""
    number, used = re.search(r"\d+$", participant), Counter(taken)
    wanted = int(number[0]) - 1 if number else 0
    return min(range(count), key=lambda order: (used[order], (order - wanted) % count))
