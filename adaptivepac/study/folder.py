"""A study's folder: whose files it holds, and how one person's are removed."""

import json
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from adaptivepac.storage.atomic import reporting_failure
from adaptivepac.storage.formats.study_file import PARTICIPANT_ID, STUDY_FORMAT, StudyFile
from adaptivepac.support.errors import BadInputError

REPORT = "report"
TABLES = ("participants", "games", "answers", "conditions", "preferences", "agreement")

_OWNER_IN_HEAD = re.compile(rb'"adaptivepac-participant".*?"participant":\s*("[^"]*")', re.DOTALL)
_OWNER_IN_NAME = re.compile(rf"\.?participant-({PARTICIPANT_ID})\.(json|csv)(\.bak|\..*tmp)?")
_HEAD_BYTES = 1000


def folded(participant: str) -> str:
    """Letter case does not tell participants apart, as it does not tell files apart everywhere."""
    return unicodedata.normalize("NFC", participant).casefold()


def participant_path(folder: Path, participant: str) -> Path:
    if not re.fullmatch(PARTICIPANT_ID, participant):
        raise BadInputError(
            f"A participant's ID is 1 to 40 letters, digits, - or _, not {participant!r:.60}."
        )
    return folder / f"participant-{folded(participant)}.json"


def read_participants(folder: Path) -> tuple[dict[Path, StudyFile], list[str]]:
    """Returns the files, and a notice for each that cannot be read, as one must not hold up the others."""
    files, notices = {}, []
    for path in sorted(folder.glob("participant-*.json")):
        try:
            files[path] = STUDY_FORMAT.read(path)
        except BadInputError as error:
            notices.append(f"Left out {error}")
    return files, notices


def withdraw(folder: Path, participant: str) -> list[Path]:
    """Removes a person's files and the report, whose tables all draw on them. Returns what was removed."""
    owners = {path: _owner(path) for path in (*folder.glob("*"), *folder.glob(f"{REPORT}/moves/*"))}
    theirs = sorted(path for path, owner in owners.items() if owner == folded(participant))
    if not theirs:
        raise BadInputError(f"{folder} holds no participant {participant!r:.60}, so nothing was deleted.")
    # The report goes first, so that the same command finishes a withdrawal that was cut short.
    return _remove([path for path in report_files(folder) if path not in theirs] + theirs)


def report_files(folder: Path) -> list[Path]:
    """They include the drafts that a crash leaves, and the .bak files that release 0.2.0 left."""
    names = [*(f"{name}.csv" for name in TABLES), "moves/participant-*.csv", "moves/maze-*.txt"]
    patterns = [".adaptivepac-study", "..adaptivepac-study.*.tmp"]
    for name in map(Path, names):
        patterns += [str(name), f"{name}.bak", str(name.with_name(f".{name.name}.*.tmp"))]
    return [path for pattern in patterns for path in sorted((folder / REPORT).glob(pattern))]


def remove_old_report(folder: Path) -> None:
    """Release 0.2.0 kept no list of what it wrote, so its report is known by a table's header."""
    with suppress(OSError):
        header = (folder / REPORT / "participants.csv").read_bytes()
        if header.startswith(b"participant,scripted,") and not any(folder.glob(f"{REPORT}/.adaptivepac-*")):
            _remove(report_files(folder))


def _owner(path: Path) -> str | None:
    """A copy under any name tells whose it is. A file that is too damaged for that is known by its name."""
    if not path.is_file():
        return None
    with suppress(OSError, ValueError), path.open("rb") as file:
        if found := _OWNER_IN_HEAD.search(file.read(_HEAD_BYTES)):
            return folded(json.loads(found[1]))
    named = _OWNER_IN_NAME.fullmatch(folded(path.name))
    return named[1] if named else None


def _remove(paths: list[Path]) -> list[Path]:
    for path in paths:
        with reporting_failure(path):
            path.unlink(missing_ok=True)
    return paths
