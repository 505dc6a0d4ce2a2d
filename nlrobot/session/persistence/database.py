"""The SQLite database of definitions, last rules, MENACE, calibrations and history.

It also holds web users and their workspaces: see `user_repository.py`.
"""

import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from nlrobot.files import FileError, get_data_directory
from nlrobot.session.persistence import v1_import
from nlrobot.session.rulebook.upgrade import upgrade_sentences

# The schema version is the number of migrations applied. Append one for each change.
_MIGRATIONS = (
    (
        "CREATE TABLE words (name TEXT PRIMARY KEY, sentence TEXT NOT NULL)",
        "CREATE TABLE last_rules (sentence TEXT NOT NULL)",
        "CREATE TABLE history (line TEXT NOT NULL)",
        "CREATE TABLE learners (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
        "CREATE TABLE calibrations (robot TEXT, port TEXT, json TEXT, PRIMARY KEY (robot, port))",
        "CREATE TABLE taken_in (file TEXT PRIMARY KEY, sha256 TEXT NOT NULL)",
    ),
    (
        "CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT NOT NULL, number INTEGER NOT NULL,"
        " secret TEXT NOT NULL, removed INTEGER NOT NULL, server TEXT)",
        "CREATE TABLE sign_ins (sha256 TEXT PRIMARY KEY, person TEXT NOT NULL, time REAL NOT NULL)",
        "CREATE TABLE work (person TEXT, part TEXT, json TEXT, PRIMARY KEY (person, part))",
    ),
    (  # the "rules" part has a header with its own format version
        "UPDATE words SET sentence = upgrade_sentences(sentence)",
        "UPDATE last_rules SET sentence = upgrade_sentences(sentence)",
        "UPDATE work SET json = json_quote(upgrade_sentences(json_extract(json, '$'))) WHERE part = 'set aside'"
        " AND CASE WHEN json_valid(json) THEN json_type(json) = 'text' END",
    ),
)
_MAX_HISTORY_LINES = 1_000
_BUSY_TIMEOUT_S = 10  # maximum wait for another process's write


class Database:
    """Each call is one transaction, and may block or raise `FileError`.

    The file is created by the first write.
    """

    def __init__(self, path: Path | None) -> None:
        """Use the database at `path`, or an in-memory one if `path` is None."""
        self.path = path
        self.import_errors: dict[str, str] = {}  # version 1 import errors, by file name
        self._has_imported = False
        self._shared_connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()  # guards `_shared_connection`

    @classmethod
    def from_home_directory(cls) -> Self:
        return cls(get_data_directory() / "nlrobot.db")

    def open_shared_connection(self) -> None:
        """Open a long-lived WAL connection, for a server that writes frequently.

        Writes survive a killed process. Power loss may drop the last few but does not corrupt the file.
        """
        with self._translate_errors(writable=True):
            db = _connect(self.path)
            try:
                self._migrate_schema(db)
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("PRAGMA synchronous = NORMAL")
            except BaseException:
                db.close()
                raise
            self._shared_connection = db

    def close(self) -> None:
        with self._lock:
            if db := self._shared_connection:
                with closing(db), suppress(sqlite3.Error):  # another server may have the file open
                    db.execute("PRAGMA busy_timeout = 0")
                    db.execute("PRAGMA journal_mode = DELETE")
            self._shared_connection = None

    def execute(self, statement: str, *values: object) -> int:
        """Execute `statement` in autocommit mode, which is faster; return the row count."""
        with self._translate_errors(writable=True), self._acquire_connection(writable=True) as db:
            return db.execute(statement, values).rowcount

    def load_history(self) -> list[str]:
        """Return the input history, newest first."""
        with self.begin_transaction(writable=False) as db:
            return _fetch_column(db, f"SELECT line FROM history ORDER BY rowid DESC LIMIT {_MAX_HISTORY_LINES}")

    def append_history(self, lines: list[str]) -> None:
        with self.begin_transaction(writable=True) as db:
            db.executemany("INSERT INTO history VALUES (?)", zip(lines))
            max_rowid_sql = "(SELECT max(rowid) FROM history)"
            db.execute(f"DELETE FROM history WHERE rowid <= {max_rowid_sql} - {_MAX_HISTORY_LINES}")

    def load_calibration(self, robot: str, port: str) -> dict[str, float]:
        """Return the calibration of `robot`, preferring `port`: factory names are shared."""
        query = "SELECT json FROM calibrations WHERE robot = ? ORDER BY port = ? DESC, rowid DESC"
        with self.begin_transaction(writable=False) as db:
            return next(map(json.loads, _fetch_column(db, query, robot, port)), {})

    def save_calibration(self, robot: str, port: str, values: Mapping[str, float]) -> None:
        with self.begin_transaction(writable=True) as db:
            db.execute("REPLACE INTO calibrations VALUES (?, ?, ?)", (robot, port, json.dumps(values)))

    @contextmanager
    def open_learners(self, writable: bool) -> Iterator[dict[str, str]]:
        """Yield learner JSON by name; if `writable`, persist the dict on exit."""
        with self.begin_transaction(writable) as db:
            yield (learners := dict(db.execute("SELECT name, json FROM learners")))
            if writable:
                db.execute("DELETE FROM learners")
                db.executemany("INSERT INTO learners VALUES (?, ?)", learners.items())

    @contextmanager
    def begin_transaction(self, writable: bool) -> Iterator[sqlite3.Connection]:
        with self._translate_errors(writable), self._acquire_connection(writable) as db, db:
            db.execute("BEGIN IMMEDIATE" if writable else "BEGIN")
            yield db

    @contextmanager
    def _translate_errors(self, writable: bool) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = str(getattr(error, "strerror", None) or error).lower()
            if type(error) is sqlite3.DatabaseError:  # the exact base class indicates a corrupt file
                cause += ". Move it away, and I'll start a new one"
            raise FileError(f"I can't {'write' if writable else 'read'} {self.path}: {cause}.") from None

    @contextmanager
    def _acquire_connection(self, writable: bool) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if not (self.path or self._shared_connection):
                self._shared_connection = _connect(None)
                self._migrate_schema(self._shared_connection)
            if self._shared_connection:
                yield self._shared_connection
                return
        # Until the file exists, version 1 files are imported into an in-memory database.
        is_on_disk = writable or (self.path and self.path.exists())
        with closing(_connect(self.path if is_on_disk else None)) as db:
            self._migrate_schema(db)
            yield db

    def _migrate_schema(self, db: sqlite3.Connection) -> None:
        if self._has_imported and self._get_schema_version(db) == len(_MIGRATIONS):
            return
        with db:
            db.execute("BEGIN IMMEDIATE")
            db.create_function("upgrade_sentences", 1, upgrade_sentences)
            for version in range(self._get_schema_version(db), len(_MIGRATIONS)):
                for statement in _MIGRATIONS[version]:
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {version + 1}")
            if self.path:
                self.import_errors = v1_import.import_v1_files(self.path.parent, db)
        self._has_imported = True

    def _get_schema_version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(_MIGRATIONS):
            raise FileError(f"{self.path} is from a later version of nlrobot.")
        return version


def _connect(path: Path | None) -> sqlite3.Connection:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path or ":memory:", timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA secure_delete = ON")  # overwrite a deleted pupil's data in the file
    return db


def _fetch_column(db: sqlite3.Connection, query: str, *values: str) -> list[str]:
    return [value for (value,) in db.execute(query, values)]
