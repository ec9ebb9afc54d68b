"""Every learning brain side by side: the games that it needs to become interesting."""

from itertools import product

from adaptivepac.bench.paper.findings import Chapter, Row, Sheet, estimate_of
from adaptivepac.bench.paper.published import PLAYERS
from adaptivepac.bench.paper.run import Records, Reproduction
from adaptivepac.measures.interest import INTERESTING
from adaptivepac.measures.pacing import PACING


def chapter(reproduction: Reproduction, records: Records) -> Chapter:
    rows: list[Row] = []
    curves: list[Row] = []
    for brain, player in product(reproduction.racers(), PLAYERS):
        record, names = records["race", brain, player], {"brain": brain, "player": player}
        figures: Row = {"start": record["curve"][0], "games_played": len(record["curve"]) - 1}
        figures["final"] = estimate_of(record["last"], "interest")
        figures |= {name: record["last"][name] for name in ("catch_rate", *PACING)}
        rows.append({**names, "games_needed": record["passed_after"], **figures})
        curves += [
            {**names, "games": games, "interest": value} for games, value in enumerate(record["curve"])
        ]
    method = (
        "One run each, from the start that the game gives the brain, which knows the player only by its "
        f"moves. I is measured after every game, on {reproduction.sizes.careful_games:,} games that the "
        f"brain never sees. A dash means not by game {reproduction.sizes.race_games}. "
        "The starts differ: that of rehearsal was "
        "searched for interest against scripted players, these among them, so it may need no game at all. "
        "Ghosts that strike early and then give up have a high I too, so the final pacing stands beside it."
    )
    sheets = [
        Sheet("race", f"Games needed to reach I ≥ {INTERESTING}", method, rows),
        Sheet("race_curves", "Every curve", "", curves, shown=False),
    ]
    return Chapter("race", "All learning brains", [], sheets)
