"""`bench predict` on ten recorded people, each under a prior that was made without them."""

from collections.abc import Sequence
from pathlib import Path

from adaptivepac.bench.predict import Guesses, figures, guesses_at
from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.built_in import BuiltIn
from adaptivepac.players.model.model import Model, open_model
from adaptivepac.players.model.prior import ANYONE, PERSON, shipped_prior
from adaptivepac.storage.formats.play_table import read_play_table
from tools.results.tables import table
from tools.saves.make_prior import evidence_of, families_of_people

ROOT = Path(__file__).parents[2]
PEOPLE = [ROOT.parent / "shared" / "people" / f"person-{number}.csv" for number in range(1, 11)]
NGRAM = f"{ROOT / 'examples' / 'ngram.py'}:NGram"
GROUPS = {"Persons 1 to 5": slice(5), "Persons 6 to 10": slice(5, 10), "All": slice(10)}


def left_out(people: Sequence[Sequence[Trace]]) -> list[list[Guesses]]:
    """The scripted families have seen no person, so they stay as shipped."""
    evidence, guesses = [evidence_of(traces) for traces in people], []
    for one, traces in enumerate(people):
        prior = list(shipped_prior())
        prior[ANYONE], prior[PERSON] = families_of_people(evidence[:one] + evidence[one + 1 :])
        guesses.append(list(guesses_at(traces, Model(BuiltIn(tuple(prior))))))
    return guesses


def section() -> str:
    people = [read_play_table(path).traces for path in PEOPLE]
    built_in, ngram = left_out(people), [list(guesses_at(traces, open_model(NGRAM))) for traces in people]
    rows = []
    for name, group in ({f"Person {one + 1}": slice(one, one + 1) for one in range(10)} | GROUPS).items():
        ours, theirs = (figures([one for made in each[group] for one in made]) for each in (built_in, ngram))
        pairs = [
            f"{scores[f'{prefix}accuracy']:.3f} / {scores[f'{prefix}log_loss']:.3f}"
            for scores, prefix in ((ours, ""), (ours, "prior_"), (theirs, ""))
        ]
        rows.append((name, f"{ours['decisions']:,}", *pairs))
    return f"""## Predicting people

Turns at junctions of [ten recorded people](player-model.md#the-prior), each
[predicted from earlier play only](player-model.md#bench-predict), under a prior made from the other nine.
Each cell gives the share that was right, and the log loss. The features and the prior's widths were chosen
with all ten in view, so expect somewhat less on new people. The tables are read from `../shared/people`.

{table(["", "Turns", "The model", "With no learning", "`examples/ngram.py`"], rows)}"""
