"""The people who play on this computer."""

from contextlib import suppress
from pathlib import Path

from adaptivepac.storage import save_names
from adaptivepac.storage.database import FIRST_PROFILE, Database
from adaptivepac.storage.formats.profile_export import EXPORT_FORMAT
from adaptivepac.storage.formats.settings import PERSONAL, Settings
from adaptivepac.storage.old_homes import take_in_old_files
from adaptivepac.storage.profile import UNNAMED, Profile
from adaptivepac.storage.transfer import take_in
from adaptivepac.storage.troubles import Trouble
from adaptivepac.support.errors import AdaptivePacError, BadInputError, unknown_name


class Profiles:
    """Keep one for as long as the game runs. There is always at least one profile."""

    def __init__(self) -> None:
        self._troubles: dict[Trouble, bool] = {}  # whether each is still to be told
        self._opened: dict[str, Profile] = {}
        self.database = Database(lambda trouble: self._troubles.setdefault(trouble, True), take_in_old_files)
        self.database.open()

    def all(self) -> list[Profile]:
        """A new home's first profile counts only once it is used, or while it is the only one."""
        rows = self.database.query("SELECT id FROM profiles WHERE used ORDER BY rowid")
        return [self._profile(id) for id in [row["id"] for row in rows] or [FIRST_PROFILE]]

    def current(self) -> Profile:
        """The one last chosen."""
        profiles, last = self.all(), [row[0] for row in self.database.query("SELECT last_profile FROM home")]
        return next((profile for profile in profiles if profile.id in last), profiles[0])

    def choose(self, profile: Profile) -> None:
        if profile is not self.current():
            with profile.changing():
                profile.rows.query("UPDATE home SET last_profile = :profile")

    def find(self, name: str) -> Profile | None:
        wanted = save_names.folded(name)
        return next((profile for profile in self.all() if save_names.folded(profile.name) == wanted), None)

    def existing(self, name: str | None) -> Profile:
        """The profile of that name, or else the one last chosen. It raises if the database is in trouble."""
        self.database.check()
        if profile := self.current() if name is None else self.find(name):
            return profile
        raise unknown_name("profile", name or "", (profile.name for profile in self.all()))

    def named(self, name: str) -> Profile:
        """The profile of that name, which is made if there is none."""
        self.database.check()
        return self.find(name) or self._make(name)

    def add(self, name: str, beside: Profile | None = None) -> Profile:
        """`beside` stays on the list, even if it has stored nothing yet."""
        with (beside or self.current()).changing():
            return self._make(name)

    def rename(self, profile: Profile, name: str) -> None:
        with profile.changing():
            profile.set("name", self._free(name, profile))

    def delete(self, profile: Profile) -> None:
        """Its ghosts, records and replays go too, and the files that earlier releases kept for it."""
        with profile.changing():
            if self.all() == [profile]:
                raise BadInputError("The only profile cannot be deleted.")
            profile.rows.query("DELETE FROM profiles WHERE id = :profile")
        if profile.id == FIRST_PROFILE:
            with suppress(AdaptivePacError):
                profile.change_settings({name: value for name, value in Settings() if name in PERSONAL})

    def import_file(self, path: Path) -> Profile:
        """Adds a profile, and never replaces one: if its name is taken, it gets `NAME (2)`."""
        exported = EXPORT_FORMAT.read(path)
        with self.database.changing():
            used = [profile.name for profile in self.all() if profile.get("used")]
            profile = self._profile(
                self.database.add_profile(save_names.free(exported.name or UNNAMED, used))
            )
            take_in(profile, exported, str(path))
        return profile

    def take_troubles(self) -> list[Trouble]:
        """What could not be used since the last call. Each comes once."""
        waiting = [trouble for trouble, is_new in list(self._troubles.items()) if is_new]
        self._troubles |= dict.fromkeys(waiting, False)
        return waiting

    def _make(self, name: str) -> Profile:
        with self.database.changing():
            return self._profile(self.database.add_profile(self._free(name)))

    def _free(self, name: str, owner: Profile | None = None) -> str:
        name = save_names.checked(name, "profile")
        if self.find(name) not in (None, owner):
            raise BadInputError(f"There is already a profile named {name!r}.")
        return name

    def _profile(self, id: str) -> Profile:
        return self._opened.setdefault(id, Profile(self.database, id))
