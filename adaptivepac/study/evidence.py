"""What answers show. A participant counts once, as their own answers are not independent of each other."""

from collections import Counter
from collections.abc import Iterable, Sequence

from scipy.stats import binomtest

from adaptivepac.bench.results import Row

SIGNIFICANT = 0.05


def tally(votes: Iterable[tuple[str, int]]) -> Row:
    """Counts pairs of (participant, vote), where a vote is 1 for, -1 against and 0 for neither.

    A participant takes the side of most of their votes. The share and its exact 95% interval are of those
    who took a side, and `p` is the two-sided sign test's.
    """
    leanings: Counter[str] = Counter()
    for participant, vote in votes:
        leanings[participant] += vote
    ayes = sum(leaning > 0 for leaning in leanings.values())
    noes = sum(leaning < 0 for leaning in leanings.values())
    row = Row({"for": ayes, "against": noes, "undecided": len(leanings) - ayes - noes})
    if ayes + noes == 0:
        return Row(row, share=None, low=0.0, high=1.0, p=1.0)
    test = binomtest(ayes, ayes + noes)
    low, high = test.proportion_ci()
    return Row(row, share=ayes / (ayes + noes), low=float(low), high=float(high), p=float(test.pvalue))


def judged(rows: Sequence[Row]) -> list[Row]:
    """Adds Holm's correction for making all these tests, and whether each finding stands after it."""
    corrected, worst = {}, 0.0
    for rank, at in enumerate(sorted(range(len(rows)), key=lambda at: rows[at].p)):
        corrected[at] = worst = min(max(worst, rows[at].p * (len(rows) - rank)), 1.0)
    return [Row(row, p_holm=corrected[at], found=corrected[at] < SIGNIFICANT) for at, row in enumerate(rows)]
