"""The adaptability test: the player changes, in all six orders."""

from itertools import product

from adaptivepac.bench.paper.chapter_online import LOOPS
from adaptivepac.bench.paper.findings import NOT_REPRODUCED, REPRODUCED, Chapter, Claim, Row, Sheet, listed
from adaptivepac.bench.paper.published import PLAYERS, SLOWEST_RECOVERY
from adaptivepac.bench.paper.run import ADAPTING, ORDERS, Records, Reproduction
from adaptivepac.bench.paper.sizes import ARMS, CONTROL, PUBLISHED_LOOP
from adaptivepac.measures.interest import INTERESTING

_CHANGES = len(ORDERS) * (len(PLAYERS) - 1)


def _passed_after(records: Records, arm: str, order: tuple[str, ...]) -> list[int | None]:
    return [stage["passed_after"] for stage in records["adaptation", arm, *order]["stages"]]


def _recoveries(records: Records, arm: str) -> int:
    waits = [games for order in ORDERS for games in _passed_after(records, arm, order)[1:]]
    return sum(games is not None and games <= SLOWEST_RECOVERY for games in waits)


def chapter(reproduction: Reproduction, records: Records) -> Chapter:
    recovering = [
        arm
        for arm in LOOPS
        if _recoveries(records, arm) == _CHANGES > _recoveries(records, ARMS[arm].control)
    ]
    claim = Claim(
        "adaptability",
        f"After a change of player, I is back at {INTERESTING} within {SLOWEST_RECOVERY} games.",
        REPRODUCED if PUBLISHED_LOOP in recovering else NOT_REPRODUCED,
        f"Interest recovers from {_recoveries(records, PUBLISHED_LOOP)} of {_CHANGES} changes with learning, "
        f"and from {_recoveries(records, CONTROL)} with none. Variants that always recover, and need "
        f"learning to do so: {listed(recovering)}.",
    )
    orders: list[Row] = [
        {"arm": arm, "order": ", ".join(order)}
        | dict(zip(("first", "second", "third"), _passed_after(records, arm, order), strict=True))
        for arm, order in product((PUBLISHED_LOOP, CONTROL), ORDERS)
    ]
    arms: list[Row] = [{"arm": "published", "recoveries": _CHANGES}]
    arms += [{"arm": arm, "recoveries": _recoveries(records, arm)} for arm in ADAPTING]
    method = (
        "From the aggressive start of the first player. The next player takes over when I passes "
        f"{INTERESTING}, or else after {reproduction.sizes.stage_games:,} games, which a dash marks."
    )
    within = f"Recoveries within {SLOWEST_RECOVERY} games, out of {_CHANGES} changes of player"
    sheets = [
        Sheet(
            "adaptability", f"Games until I passes {INTERESTING}, against each player in turn", method, orders
        ),
        Sheet("recoveries", within, "", arms),
    ]
    return Chapter("adaptability", "Adaptability (2004)", [claim], sheets)
