"""The SQLite database of all profiles, and the files that its rows name.

A change is one transaction. A team's or a replay's file is written once, under a new name, before the row
that names it is committed. After each change the database is checked and copied, and only then are the
files deleted that no row names. So the database and its copy are each whole at every moment.
"""

import json
import os
import re
import secrets
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from adaptivepac.storage.atomic import reporting_failure, write_atomically
from adaptivepac.storage.troubles import Fault, Reporter, Trouble, put_aside
from adaptivepac.support.errors import AdaptivePacError, BadInputError
from adaptivepac.support.paths import data_dir

VERSION = 1
FIRST_PROFILE = "first"
"""The id of the profile that a new home has. Every other id is random, so none is used twice."""

_OWNED = "profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE"
_BY_ID = "PRIMARY KEY (profile, id)"
_SCHEMA = (
    "CREATE TABLE home (folder TEXT NOT NULL, last_profile TEXT)",
    "CREATE TABLE profiles (id TEXT PRIMARY KEY, name TEXT NOT NULL, rank REAL, team TEXT, used INTEGER)",
    "CREATE TABLE old_files (profile TEXT REFERENCES profiles ON DELETE SET NULL, number, path)",
    f"CREATE TABLE teams ({_OWNED}, id, name, folded, saved, file, previous, writer, {_BY_ID})",
    f"CREATE TABLE replays ({_OWNED}, id, played, demo, kept, file, value, {_BY_ID})",
    f"CREATE TABLE runs ({_OWNED}, id, score, category, team, value, {_BY_ID})",
    f"CREATE TABLE standings ({_OWNED}, id, value, {_BY_ID})",
    f"CREATE TABLE ratings ({_OWNED}, id, value, {_BY_ID})",
    f"CREATE TABLE games ({_OWNED}, id, value, {_BY_ID})",
    f"CREATE TABLE notes ({_OWNED}, kind, team, value, PRIMARY KEY (profile, kind, team))",
)
_TABLES_WITH_VALUES = ("replays", "runs", "standings", "ratings", "games", "notes")
_NAMED_FILES = """SELECT file FROM teams UNION SELECT previous FROM teams UNION SELECT file FROM replays
    UNION SELECT 'settings-' || id || '.json' FROM profiles"""
# A file, a copy of it, or a draft that a killed program left behind. A damaged team's copy stays.
_OUR_FILE = re.compile(r"\.?((?:team|replay|settings)-[0-9a-f]{16}\.json)(\.bak|\.v\d+|\.\w+\.tmp)?")
_NOT_DAMAGE = ("BUSY", "LOCKED", "READONLY", "IOERR", "FULL", "CANTOPEN", "PERM", "NOMEM")
_LOCK_PATIENCE_SECONDS = 10
_FAILURES = (sqlite3.Error, zlib.error, UnicodeDecodeError)


def new_id() -> str:
    return secrets.token_hex(8)


def pack(value: object) -> bytes:
    """JSON for a `value` column. The checksum of zlib shows damage that SQLite itself does not notice."""
    return zlib.compress(json.dumps(value, allow_nan=False).encode(), 1)


def unpack(value: bytes) -> Any:
    return json.loads(zlib.decompress(value))


class Database:
    """While it has a `trouble`, it reads as that of a new home, and refuses every change."""

    def __init__(self, report: Reporter, upgrade: Callable[["Database"], None]) -> None:
        """`upgrade` is called whenever the database has been opened and found sound."""
        self.path, self.copy = data_dir() / "profiles.sqlite", data_dir() / "profiles-copy.sqlite"
        self.report, self._upgrade = report, upgrade
        self.trouble: Trouble | None = None
        self._thread = threading.local()

    def open(self) -> None:
        """Checks the database, and finishes the tidying that a killed program left undone."""
        self.trouble = None
        if not (_has_content(self.path) or _has_content(self.copy)):
            return self._upgrade(self)
        try:
            with closing(_connect(self.path)) as connection:
                version = connection.execute("PRAGMA user_version").fetchone()[0]
                if version > VERSION:
                    return self.fail("newer", "update the game to use it.")
                # A first transaction that was cut short leaves no tables, and no copy either.
                if version or _has_content(self.copy):
                    _check(connection)
        except _FAILURES as error:
            return self.fail(_fault(error) if _has_content(self.path) else "broken", f"{error}.")
        self._tidy()
        return self._upgrade(self)

    def check(self) -> None:
        """Raises the trouble, for a command that must not go on as if there were no profiles."""
        if trouble := self.trouble:
            advice = " Start the game, which offers its earlier copy." if trouble.restore else ""
            raise BadInputError(f"{trouble.message}{advice} It is in {trouble.path.parent}.")

    def query(self, sql: str, **values: object) -> list[sqlite3.Row]:
        """Outside a transaction it never raises: a failure is reported, and gives no rows."""
        if connection := getattr(self._thread, "connection", None):
            return list(connection.execute(sql, values))
        try:
            with self.reading():
                return self.query(sql, **values)
        except AdaptivePacError as error:
            if self.trouble:
                return self.query(sql, **values)
            self.report(Trouble("profiles", self.path, "unreadable", str(error)))
            return []

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All queries within it see one state, and raise if they fail."""
        if getattr(self._thread, "connection", None):
            yield
            return
        with self._transaction("read", None if self.trouble or not _has_content(self.path) else self.path):
            yield

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One transaction, which takes in any that are begun within it. Other programs wait for it."""
        if getattr(self._thread, "connection", None):
            yield
            return
        if self.trouble:
            raise AdaptivePacError(self.trouble.message)
        if not _has_content(self.copy):
            # The name of the files' folder is committed before any file is written there.
            with reporting_failure(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._transaction("create", self.path):
                pass
        with self._transaction("write to", self.path):
            yield
        self._tidy()

    @contextmanager
    def reporting(self, what: str, path: Path | None = None) -> Iterator[None]:
        """Reports bad input within it as a trouble with the user's `what`, and goes on."""
        try:
            yield
        except BadInputError as error:
            self.report(Trouble.of(what, path or self.path, error))

    def add_profile(self, name: str) -> str:
        """Returns its id. Call it within `changing`."""
        self.query("INSERT INTO profiles VALUES (:id, :name, NULL, NULL, 1)", id=(id := new_id()), name=name)
        return id

    def file(self, name: str) -> Path:
        """Each database has a folder of its own, so that a new one deletes nothing of a lost one's."""
        rows = self.query("SELECT folder FROM home")
        return self.path.parent / "files" / str(rows[0]["folder"] if rows else "none") / name

    def add_file(self, kind: str, content: bytes) -> str:
        """Returns the name for a row to hold. Call it within `changing`."""
        name = f"{kind}-{new_id()}.json"
        write_atomically(self.file(name), content)
        return name

    @contextmanager
    def _transaction(self, purpose: str, path: Path | None) -> Iterator[None]:
        try:
            with closing(_connect(path, create=purpose == "create")) as connection, connection:
                connection.execute("BEGIN" if purpose == "read" else "BEGIN IMMEDIATE")
                is_blank = not connection.execute("PRAGMA user_version").fetchone()[0]
                if is_blank and (path is None or purpose == "create"):
                    _create(connection)
                elif is_blank and purpose == "read" and not _has_content(self.copy):
                    with self._transaction(purpose, None):
                        yield
                    return
                self._thread.connection = connection
                yield
        except _FAILURES as error:
            if _fault(error) == "broken":
                self.fail("broken", f"{error}.")
            raise AdaptivePacError(f"Cannot {purpose} {self.path}: {error}.") from None
        finally:
            self._thread.connection = None

    def _tidy(self) -> None:
        """The change is safe by now, so a failure here only waits for the next one."""
        with suppress(AdaptivePacError, OSError), self._transaction("create", self.path):
            connection = self._thread.connection
            for row in self.query("SELECT path FROM old_files WHERE profile IS NULL"):
                (self.path.parent / os.fsdecode(row["path"])).unlink(missing_ok=True)
            self.query("DELETE FROM old_files WHERE profile IS NULL")
            image = connection.serialize()
            if not _has_content(self.copy) or self.copy.read_bytes() != image:
                _check(connection)
                write_atomically(self.copy, image)
            folder, named = self.file(""), {row[0] for row in self.query(_NAMED_FILES)}
            for name in os.listdir(folder) if folder.is_dir() else ():
                if (ours := _OUR_FILE.fullmatch(name)) and ours[1] not in named:
                    (folder / name).unlink()

    def fail(self, fault: Fault, cause: str) -> None:
        self.trouble = Trouble("profiles", self.path, fault, cause)
        if fault != "unreadable":
            self.trouble = replace(self.trouble, set_aside=partial(self._replace, fault, None))
        if fault == "broken":
            with suppress(*_FAILURES, OSError), closing(_connect(self.copy)) as connection:
                _check(connection)
                restore = partial(self._replace, fault, self.copy.read_bytes())
                self.trouble = replace(self.trouble, restore=restore)
        self.report(self.trouble)

    def _replace(self, fault: Fault, image: bytes | None) -> None:
        """Another window may have mended it since, and played on."""
        self.open()
        if self.trouble:
            journal = self.path.with_name(f"{self.path.name}-journal")
            for path in (journal, self.path) if image else (journal, self.copy, self.path):
                put_aside(path, fault)
            if image:
                write_atomically(self.path, image)
        self.open()


class ProfileRows:
    """One profile's part of the database. Its queries may use `:profile`."""

    def __init__(self, database: Database, profile: str) -> None:
        self.database, self.profile = database, profile

    def query(self, sql: str, **values: object) -> list[sqlite3.Row]:
        return self.database.query(sql, profile=self.profile, **values)

    def select(self, table: str, rest: str = "", **values: object) -> list[sqlite3.Row]:
        return self.query(f"SELECT * FROM {table} WHERE profile = :profile {rest}", **values)

    def note(self, kind: str, team: str = "") -> Any:
        rows = self.select("notes", "AND kind = :kind AND team = :team", kind=kind, team=team)
        return unpack(rows[0]["value"]) if rows else None

    def put(self, table: str, **columns: object) -> None:
        """Adds a row after all the others, in place of any with the same key."""
        names, places = ", ".join(columns), ", ".join(f":{name}" for name in columns)
        with self.changing():
            self.query(f"REPLACE INTO {table} (profile, {names}) VALUES (:profile, {places})", **columns)

    def keep_latest(self, table: str, count: int) -> None:
        latest = f"SELECT rowid FROM {table} WHERE profile = :profile ORDER BY rowid DESC LIMIT {count}"
        self.query(f"DELETE FROM {table} WHERE profile = :profile AND rowid NOT IN ({latest})")

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.database.changing():
            if not self.query("SELECT 1 FROM profiles WHERE id = :profile"):
                raise AdaptivePacError("This profile has been deleted.")
            self.query("UPDATE profiles SET used = 1 WHERE id = :profile AND NOT used")
            yield


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _connect(path: Path | None, create: bool = False) -> sqlite3.Connection:
    """Each transaction has its own connection, so that none is shared by threads or outlives its file."""
    address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}" if path else ":memory:"
    connection = sqlite3.connect(address, timeout=_LOCK_PATIENCE_SECONDS, isolation_level=None, uri=True)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    # Otherwise a deleted profile would stay readable in the free pages.
    connection.execute("PRAGMA secure_delete = ON")
    return connection


def _create(connection: sqlite3.Connection) -> None:
    for statement in (*_SCHEMA, f"PRAGMA user_version = {VERSION}"):
        connection.execute(statement)
    connection.execute("INSERT INTO home VALUES (?, NULL)", [new_id()[:8]])
    connection.execute("INSERT INTO profiles VALUES (?, '', NULL, NULL, 0)", [FIRST_PROFILE])


def _check(connection: sqlite3.Connection) -> None:
    """Raises one of `_FAILURES` if anything in the database is damaged."""
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    if {row[0] for row in connection.execute("SELECT sql FROM sqlite_master")} - {None} != set(_SCHEMA):
        raise sqlite3.DatabaseError("it lacks its tables")
    for table in _TABLES_WITH_VALUES:
        for row in connection.execute(f"SELECT CAST(value AS BLOB) FROM {table}"):
            zlib.decompress(row[0] or b"")


def _fault(error: Exception) -> Fault:
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    return "unreadable" if name.startswith(_NOT_DAMAGE) else "broken"
