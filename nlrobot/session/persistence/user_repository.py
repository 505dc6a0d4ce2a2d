"""Persistence of web users, their sign-ins and their workspaces."""

import json
import secrets
import time
from collections.abc import Mapping
from typing import NamedTuple

from nlrobot import limits
from nlrobot.session.persistence.database import Database
from nlrobot.session.persistence.parts import Payloads

# A single statement, since each SQLite call contends with robot threads for the GIL.
_SAVE_PARTS_SQL = """
    REPLACE INTO work
    SELECT people.id, json_extract(value, '$[1]'), json_extract(value, '$[2]')
    FROM json_each(?) JOIN people ON people.id = json_extract(value, '$[0]') AND server = ?
"""


class UserRecord(NamedTuple):
    id: str
    name: str
    name_ordinal: int = 1  # distinguishes users with the same name
    secret_hash: str = ""
    is_removed: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.name_ordinal})" if self.name_ordinal > 1 else self.name


class UserRepository:
    """User storage, and the `PartStore` of their workspaces. Every method may block or raise `FileError`."""

    def __init__(self, database: Database) -> None:
        database.open_shared_connection()
        self._database = database
        self._server_id = secrets.token_hex(8)
        self.is_persistent = database.path is not None

    def close(self) -> None:
        self._database.close()

    def load_users(self) -> dict[str, UserRecord]:
        with self._database.begin_transaction(writable=False) as db:
            rows = db.execute("SELECT id, name, number, secret, removed FROM people ORDER BY rowid")
            return {row[0]: UserRecord(*row)._replace(is_removed=bool(row[4])) for row in rows}

    def upsert_user(self, user: UserRecord) -> None:
        self._database.execute(
            "INSERT INTO people VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT (id) DO UPDATE SET"
            " (name, number, secret, removed) ="
            " (excluded.name, excluded.number, excluded.secret, excluded.removed)",
            *user,
        )

    def delete_user(self, user_id: str) -> None:
        with self._database.begin_transaction(writable=True) as db:
            for table, column in ("work", "person"), ("sign_ins", "person"), ("people", "id"):
                db.execute(f"DELETE FROM {table} WHERE {column} = ?", [user_id])
        self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def load_recent_sign_ins(self) -> dict[str, str]:
        """Delete expired sign-ins and return the remaining user IDs by token hash."""
        with self._database.begin_transaction(writable=True) as db:
            db.execute("DELETE FROM sign_ins WHERE time < ?", [time.time() - limits.SIGN_IN_TTL_S])
            return dict(db.execute("SELECT sha256, person FROM sign_ins"))

    def sign_in(self, token_hash: str, user_id: str) -> None:
        self._database.execute("INSERT INTO sign_ins VALUES (?, ?, ?)", token_hash, user_id, time.time())

    def sign_out(self, token_hash: str) -> None:
        self._database.execute("DELETE FROM sign_ins WHERE sha256 = ?", token_hash)

    def load_parts(self, owner: str) -> Payloads:
        """Return the workspace of the user with ID `owner`, and acquire it, so that other servers cannot write it."""
        with self._database.begin_transaction(writable=True) as db:
            db.execute("UPDATE people SET server = ? WHERE id = ?", [self._server_id, owner])
            return dict(db.execute("SELECT part, json FROM work WHERE person = ?", [owner]))

    def load_parts_by_name(self, part_name: str) -> dict[str, str]:
        """Return the JSON of the part `part_name`, by user ID."""
        with self._database.begin_transaction(writable=False) as db:
            return dict(db.execute("SELECT person, json FROM work WHERE part = ?", [part_name]))

    def save_class_part(self, part_name: str, text: str) -> None:
        self._database.execute("REPLACE INTO work VALUES ('class', ?, ?)", part_name, text)

    def save_parts(self, payloads_by_owner: Mapping[str, Payloads]) -> set[str]:
        rows = [[owner, *part] for owner, payloads in payloads_by_owner.items() for part in payloads.items()]
        if self._database.execute(_SAVE_PARTS_SQL, json.dumps(rows), self._server_id) == len(rows):
            return set()
        with self._database.begin_transaction(writable=False) as db:
            owned_rows = db.execute("SELECT id FROM people WHERE server = ?", [self._server_id])
            return payloads_by_owner.keys() - {user_id for (user_id,) in owned_rows}
