"""`study report`: tidy tables of a study's folder. Every measure is counted again from the stored moves."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from adaptivepac.bench.matchup import FIGURES, as_row
from adaptivepac.bench.out_folder import OutFolder
from adaptivepac.bench.results import COUNTS, Row
from adaptivepac.measures.interest import Parameters, protocol
from adaptivepac.measures.pacing import PACING
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import RESULT, GameLog, Results
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.replay import verify
from adaptivepac.sim.steering import keyboard
from adaptivepac.storage.formats.play_table import play_table_files
from adaptivepac.storage.formats.spreadsheet import as_csv
from adaptivepac.storage.formats.study_file import StudyFile
from adaptivepac.study.evidence import judged, tally
from adaptivepac.study.folder import REPORT, TABLES, folded, read_participants, remove_old_report
from adaptivepac.study.order import orders
from adaptivepac.support.errors import BadInputError

JUDGED_MEASURES = ("interest", *PACING)


@dataclass(frozen=True)
class StudyReport:
    scripted: bool
    participants: list[Row]
    games: list[Row]
    answers: list[Row]
    conditions: list[Row]
    preferences: list[Row]
    agreement: list[Row]
    position: Row
    """Whether whichever team came second was preferred."""
    orders: list[int]
    """How many participants finished each order."""
    notices: list[str]
    logs: dict[str, list[GameLog]]
    """Each participant's games."""

    def write(self, folder: Path) -> None:
        """Replaces the last report in the study's folder, so nothing stays of anybody who has gone."""
        files = {f"{name}.csv": as_csv(getattr(self, name)) for name in TABLES}
        for participant, logs in self.logs.items():
            table = play_table_files(f"participant-{folded(participant)}.csv", logs)
            files |= {f"moves/{name}": text for name, text in table.items()}
        remove_old_report(folder)
        OutFolder(folder / REPORT, "study").write(files)

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("games", "answers", "logs")}


@dataclass(frozen=True)
class _Participant:
    file: StudyFile
    results: Results
    """A row for each of the file's games."""

    def finished(self, block: int | None = None, condition: str | None = None) -> Results:
        wanted = [
            game.finished and block in (None, game.block) and condition in (None, game.condition)
            for game in self.file.games
        ]
        return self.results.compress(wanted)


def report_on(folder: Path) -> StudyReport:
    participants, notices = _read(folder)
    first = participants[0].file
    names, parameters = first.plan.names, Parameters.of(first.maze.maze)
    pooled = {name: np.concatenate([one.finished(condition=name) for one in participants]) for name in names}
    overall = {name: _measured(results, parameters) for name, results in pooled.items()}
    answers = [row for one in participants for row in _answers(one, parameters)]

    pair_count = len(orders(names)[0])
    complete = Counter(one.file.order for one in participants if len(one.file.answers) == pair_count)
    by_order = [complete[order] for order in range(len(orders(names)))]
    if unfinished := len(participants) - complete.total():
        notices.append(f"Participants who have not finished: {unfinished}. The answers that they gave count.")
    if len(set(by_order)) > 1:
        notices.append(
            f"The orders are not fully balanced: that takes a multiple of {len(by_order)} participants."
        )
    if len(releases := sorted({one.file.release for one in participants})) > 1:
        notices.append(f"Participants met different releases, whose ghosts differ: {', '.join(releases)}.")
    return StudyReport(
        scripted=first.scripted is not None,
        participants=[_participant_row(one.file, pair_count) for one in participants],
        games=[row for one in participants for row in _games(one)],
        answers=answers,
        conditions=[Row(condition=name, games=len(pooled[name]), **overall[name]) for name in names],
        preferences=preferences(answers, names),
        agreement=agreement(answers, overall),
        position=tally((row.participant, _vote(row, row.second)) for row in answers),
        orders=by_order,
        notices=notices,
        logs={one.file.participant: one.file.logs for one in participants if one.file.games},
    )


def preferences(answers: Sequence[Row], names: Iterable[str]) -> list[Row]:
    """For each pair of conditions, how many preferred `condition` to `over`."""
    rows = []
    for name, other in combinations(names, 2):
        votes = [
            (row.participant, _vote(row, name)) for row in answers if {row.first, row.second} == {name, other}
        ]
        rows.append(Row(condition=name, over=other, **tally(votes)))
    return judged(rows)


def agreement(answers: Sequence[Row], overall: dict[str, Row]) -> list[Row]:
    """Whether the preferred team had more of a measure, in the participant's own games and in all."""
    votes = defaultdict(list)
    for row in answers:
        for measure in JUDGED_MEASURES:
            for games, (first, second) in {
                "own": (row[f"first_{measure}"], row[f"second_{measure}"]),
                "all": (overall[row.first][measure], overall[row.second][measure]),
            }.items():
                more = 0 if first is None or second is None else (first > second) - (first < second)
                votes[measure, games].append((row.participant, more * _vote(row, row.first)))
    rows = []
    for (measure, games), cast in votes.items():
        counts = Counter(vote for _, vote in cast)
        rows.append(
            Row(
                measure=measure, games=games, answers_for=counts[1], answers_against=counts[-1], **tally(cast)
            )
        )
    # Over all games a measure has one value for each condition, so whichever condition wins would seem to
    # prove every measure. Those rows describe, and are not tested.
    untested = [Row(row, p=None, p_holm=None, found=False) for row in rows if row.games == "all"]
    return judged([row for row in rows if row.games == "own"]) + untested


def _vote(answer: Row, name: str) -> int:
    return 0 if answer.preferred is None else 1 if answer.preferred == name else -1


def _read(folder: Path) -> tuple[list[_Participant], list[str]]:
    participants: dict[str, _Participant] = {}
    files, notices = read_participants(folder)
    for path, file in files.items():
        try:
            results = np.array(list(map(_replayed, file.logs)), RESULT)
        except ValueError as error:
            notices.append(f"Left out {path}: {error}.")
            continue
        other = next(iter(participants.values())).file if participants else file
        if _terms(file) != _terms(other):
            raise BadInputError(f"{path} is not of the same study as participant {other.participant}.")
        if folded(file.participant) in participants:
            raise BadInputError(
                f"{folder} holds participant {file.participant} twice; one copy is {path.name}."
            )
        participants[folded(file.participant)] = _Participant(file, results)
    if not participants:
        raise BadInputError(
            notices[0] if notices else f"{folder} holds no study: it has no participant-*.json."
        )
    return list(participants.values()), notices


def _terms(file: StudyFile) -> object:
    return file.plan, file.maze.rows, file.scripted is None


def _replayed(log: GameLog) -> np.void:
    verify(log)
    arena = Arena(log.maze, keyboard(STAY), log.rules, log.start)
    arena.begin(0)
    arena.repeat(log.moves)
    row: np.void = arena.result()[0]
    return row


def _measured(results: Results, parameters: Parameters) -> Row:
    """A figure is None where there is nothing to measure: no game, or no capture to be early or late."""
    row = as_row(protocol(results, parameters)) if len(results) else {}
    return Row({name: row.get(name) for name in FIGURES})


def _participant_row(file: StudyFile, pair_count: int) -> Row:
    return Row(
        participant=file.participant,
        scripted=file.scripted,
        order=file.order + 1,
        agreed=file.agreed.isoformat(),
        answers=len(file.answers),
        finished=len(file.answers) == pair_count,
        release=file.release,
    )


def _games(participant: _Participant) -> list[Row]:
    return [
        Row(
            participant=participant.file.participant,
            life=life,
            pair=(game.block + 1) // 2,
            block=game.block,
            condition=game.condition,
            seed=game.seed,
            ended=game.ended.isoformat(),
            outcome=game.game.outcome if game.finished else "left",
            **{name: int(result[name]) for name in COUNTS},
        )
        for life, (game, result) in enumerate(
            zip(participant.file.games, participant.results, strict=True), 1
        )
    ]


def _answers(participant: _Participant, parameters: Parameters) -> list[Row]:
    rows = []
    for pair, answer in enumerate(participant.file.answers, 1):
        row = Row(participant=participant.file.participant, pair=pair, **answer.model_dump(mode="json"))
        row["preferred"] = answer.preferred
        for place, block in (("first", 2 * pair - 1), ("second", 2 * pair)):
            measured = _measured(participant.finished(block), parameters)
            row |= {f"{place}_{name}": value for name, value in measured.items()}
        rows.append(row)
    return rows
