"""The people who play on this computer."""

import shutil

from adaptivepac.storage import save_names
from adaptivepac.storage.atomic import locked, reporting_failure
from adaptivepac.storage.formats.settings import PERSONAL, Settings
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.profile_folders import (
    current_number,
    files_of_first,
    folder_of,
    last_used_file,
    profile_numbers,
)
from adaptivepac.storage.troubles import Trouble, Troubles
from adaptivepac.support.errors import BadInputError, unknown_name


class Profiles:
    """Keep one for as long as the game runs. There is always at least one profile."""

    def __init__(self) -> None:
        self._troubles = Troubles()
        self._opened: dict[int, Profile] = {}

    def all(self) -> list[Profile]:
        return [self._profile(number) for number in profile_numbers()]

    def current(self) -> Profile:
        """The one last chosen."""
        return self._profile(current_number(self._troubles.report))

    def choose(self, profile: Profile) -> None:
        if profile is not self.current():
            with last_used_file(self._troubles.report).changing() as last_used:
                last_used.profile = profile.number

    def find(self, name: str) -> Profile | None:
        wanted = save_names.folded(name)
        return next((profile for profile in self.all() if save_names.folded(profile.name) == wanted), None)

    def existing(self, name: str) -> Profile:
        if profile := self.find(name):
            return profile
        raise unknown_name("profile", name, (profile.name for profile in self.all()))

    def named(self, name: str) -> Profile:
        """The profile of that name, which is made if there is none."""
        return self.find(name) or self._make(name)

    def add(self, name: str) -> Profile:
        self._free(name)
        # A first profile that has stored nothing yet would drop off the list.
        if profile_numbers() == [1] and not files_of_first():
            self._profile(1).set_name("")
        return self._make(name)

    def rename(self, profile: Profile, name: str) -> None:
        with locked(folder_of(2).parent):
            profile.set_name(self._free(name, profile))

    def delete(self, profile: Profile) -> None:
        """With all its ghosts, records and replays."""
        if profile_numbers() == [profile.number]:
            raise BadInputError("The only profile cannot be deleted.")
        if profile.number == 1:
            profile.change_settings({name: value for name, value in Settings() if name in PERSONAL})
        with reporting_failure(profile.folder):
            for path in files_of_first() if profile.number == 1 else [profile.folder]:
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
        self._opened.pop(profile.number, None)

    def take_troubles(self) -> list[Trouble]:
        """The files that could not be used since the last call. Each comes once."""
        return self._troubles.take()

    def _make(self, name: str) -> Profile:
        with locked(folder_of(2).parent):
            name = self._free(name)
            profile = self._profile(max(profile_numbers()) + 1)
            profile.set_name(name)
        return profile

    def _free(self, name: str, owner: Profile | None = None) -> str:
        name = save_names.checked(name, "profile")
        if self.find(name) not in (None, owner):
            raise BadInputError(f"There is already a profile named {name!r}.")
        return name

    def _profile(self, number: int) -> Profile:
        if number not in self._opened:
            self._opened[number] = Profile(number, self._troubles.report)
        return self._opened[number]
