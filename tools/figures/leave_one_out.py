"""`bench predict` on people, each under a prior that was made without them.

python -m tools.figures.leave_one_out PERSON.csv...
"""

import json
import sys
from collections.abc import Sequence

from adaptivepac.bench.predict import Guesses, figures, guesses_at
from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.prior import PLANNER, WANDERER, shipped_prior
from adaptivepac.storage.formats.play_table import read_play_table
from tools.saves.make_prior import evidence_of, families_of_people


def left_out(people: Sequence[Sequence[Trace]], one: int) -> list[Guesses]:
    """The scripted families have seen no person, so they stay as shipped."""
    anyone, person = families_of_people(
        [evidence_of(traces) for traces in (*people[:one], *people[one + 1 :])]
    )
    return list(
        guesses_at(
            people[one],
            (anyone, shipped_prior()[WANDERER], shipped_prior()[PLANNER], person, shipped_prior()[-1]),
        )
    )


def main(tables: Sequence[str]) -> None:
    if len(tables) < 2:
        sys.exit(__doc__)
    people = [read_play_table(table).traces for table in tables]
    guesses = [left_out(people, one) for one in range(len(people))]
    each = [{"table": table, **figures(made)} for table, made in zip(tables, guesses, strict=True)]
    print(json.dumps({**figures([guess for made in guesses for guess in made]), "tables": each}, indent=2))


if __name__ == "__main__":
    main(sys.argv[1:])
