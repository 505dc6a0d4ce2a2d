"""The terminal's part stores. Open chats share them, so each writes only the rows of the parts that it is given."""

import json
from collections.abc import Mapping
from typing import Any

from nlrobot.session.persistence.database import Database
from nlrobot.session.persistence.parts import Payloads

DEFINITION_PREFIX = "word "  # the part is a sentence; null deletes the row, and "" leaves it unchanged
LAST_RULES = "last rules"
DEPENDENCIES = "dependencies"  # write-only: sentences by name, inserted only if another chat has deleted them
IMPORT_ERROR = "import error"  # read-only


class RulebookRepository:
    """Stores definitions and rules as sentences, oldest first. Its tables have a single owner."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def load_parts(self, owner: str) -> Payloads:
        with self._database.begin_transaction(writable=False) as db:
            values = dict(db.execute("SELECT ? || name, sentence FROM words ORDER BY rowid", [DEFINITION_PREFIX]))
            values[LAST_RULES] = [rule for (rule,) in db.execute("SELECT sentence FROM last_rules ORDER BY rowid")]
        values[IMPORT_ERROR] = self._database.import_errors.get("learnt.json")
        return {name: json.dumps(value) for name, value in values.items()}

    def save_parts(self, payloads_by_owner: Mapping[str, Payloads]) -> set[str]:
        (payloads,) = payloads_by_owner.values()
        sentences = decode_definitions(payloads).items()
        with self._database.begin_transaction(writable=True) as db:
            db.executemany("DELETE FROM words WHERE name = ?", [[name] for name, text in sentences if text is None])
            db.executemany("INSERT OR IGNORE INTO words VALUES (?, ?)", json.loads(payloads[DEPENDENCIES]).items())
            db.executemany("REPLACE INTO words VALUES (?, ?)", [(name, text) for name, text in sentences if text])
            if LAST_RULES in payloads:
                db.execute("DELETE FROM last_rules")
                db.executemany("INSERT INTO last_rules VALUES (?)", zip(json.loads(payloads[LAST_RULES])))
        return set()


class PartRepository:
    """Stores each part unchanged, as a row of the `work` table."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def load_parts(self, owner: str) -> Payloads:
        with self._database.begin_transaction(writable=False) as db:
            return dict(db.execute("SELECT part, json FROM work WHERE person = ?", [owner]))

    def save_parts(self, payloads_by_owner: Mapping[str, Payloads]) -> set[str]:
        rows = [(owner, *part) for owner, payloads in payloads_by_owner.items() for part in payloads.items()]
        with self._database.begin_transaction(writable=True) as db:
            db.executemany("REPLACE INTO work VALUES (?, ?, ?)", rows)
        return set()


def decode_definitions(payloads: Payloads) -> dict[str, Any]:
    """Return the values of the definition parts in `payloads`, by definition name."""
    names = (name for name in payloads if name.startswith(DEFINITION_PREFIX))
    return {name.removeprefix(DEFINITION_PREFIX): json.loads(payloads[name]) for name in names}
