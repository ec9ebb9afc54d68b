"""Where each profile's files are.

The first profile's folder is the data folder itself, which is where release 0.1.0 kept everything. So no
file has to move, and there is no moment at which a move could be half done. Later ones are `profiles/2`
and so on. A profile's name is in no path, so any name will do, and renaming moves nothing.
"""

import os
from pathlib import Path

from adaptivepac.storage.formats.documents import Count, Format, Model
from adaptivepac.storage.troubles import Report
from adaptivepac.storage.user_document import UserDocument
from adaptivepac.support.paths import data_dir

NOTE_KINDS = {"model": "player model", "meter": "interest history", "dossier": "dossier"}
_OWN_NAMES = ("brains", "replays", "profile", "scores", "ratings", "run", *NOTE_KINDS)


class LastUsed(Model):
    profile: Count = 1


LAST_USED_FORMAT = Format("profiles", LastUsed)


def last_used_file(report: Report) -> UserDocument[LastUsed]:
    return UserDocument(data_dir(), LAST_USED_FORMAT, report, "choice of profile")


def folder_of(number: int) -> Path:
    return data_dir() if number == 1 else data_dir() / "profiles" / str(number)


def files_of_first() -> list[Path]:
    """What in the data folder is the first profile's own, with all earlier copies of it."""
    return [data_dir() / name for name in _names_in(data_dir()) if name.partition(".")[0] in _OWN_NAMES]


def profile_numbers() -> list[int]:
    """Never empty. The first profile counts if it has any file, or is the only one."""
    names = _names_in(data_dir() / "profiles")
    later = {int(name) for name in names if name.isdecimal() and len(name) < 10} - {0, 1}
    later = {number for number in later if os.path.isdir(folder_of(number))}
    return sorted(later | {1} if files_of_first() or not later else later)


def current_number(report: Report) -> int:
    numbers, last = profile_numbers(), last_used_file(report).read().profile
    return last if last in numbers else numbers[0]


def current_folder(report: Report) -> Path:
    return folder_of(current_number(report))


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
