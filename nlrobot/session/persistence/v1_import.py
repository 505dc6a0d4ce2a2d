"""Import of version 1 data files into the database. The files are not modified.

An import never overwrites existing rows, and runs once per file so that deleted data stays deleted. The exception is a
changed menace.json, which is imported again to restore a backup.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nlrobot.files import FileError, read_text
from nlrobot.session.persistence import learner_codec
from nlrobot.session.rulebook.upgrade import upgrade_sentences

_MAX_FILE_BYTES = 5_000_000
_HISTORY_HEADER = "# nlrobot history, format 1"


class _UnsupportedVersionError(Exception):
    pass


def import_v1_files(directory: Path, db: sqlite3.Connection) -> dict[str, str]:
    """Import each file in `directory` atomically; return error messages by file name."""
    errors, imported_digests = {}, dict(db.execute("SELECT file, sha256 FROM taken_in"))
    for name, importer in _IMPORTERS.items():
        if (name in imported_digests and importer is not _import_learners) or not (path := directory / name).exists():
            continue
        db.execute("SAVEPOINT file")
        try:
            text = read_text(path, _MAX_FILE_BYTES)
            if (digest := hashlib.sha256(text.encode()).hexdigest()) != imported_digests.get(name):
                importer(text, db)
                db.execute("REPLACE INTO taken_in VALUES (?, ?)", (name, digest))
        except FileError as error:
            errors[name] = str(error)
        except _UnsupportedVersionError:
            errors[name] = f"{path} is from another version of nlrobot."
        except ValueError, LookupError, TypeError, AttributeError, RecursionError:
            errors[name] = f"{path} is damaged. Mend it or delete it."
        if name in errors:
            db.execute("ROLLBACK TO file")
    return errors


def _parse_document(text: str) -> Any:
    document = json.loads(text)
    if document["format"] != 1:
        raise _UnsupportedVersionError
    return document


def _import_rulebook(text: str, db: sqlite3.Connection) -> None:
    definitions, rules = (_parse_document(text)[key] for key in ("words", "rules"))
    if not (isinstance(rules, list) and all(isinstance(sentence, str) for sentence in (*definitions.values(), *rules))):
        raise ValueError
    db.executemany(
        "INSERT OR IGNORE INTO words VALUES (?, ?)",
        zip(definitions, map(upgrade_sentences, definitions.values()), strict=True),
    )
    if not db.execute("SELECT 1 FROM last_rules").fetchone():
        db.executemany("INSERT INTO last_rules VALUES (?)", zip(map(upgrade_sentences, rules)))


def _import_calibrations(text: str, db: sqlite3.Connection) -> None:
    for robot_record in _parse_document(text)["robots"]:
        key = str(robot_record.pop("robot")), str(robot_record.pop("port"))
        calibration_json = json.dumps({name: float(value) for name, value in robot_record.items()})
        db.execute("INSERT OR IGNORE INTO calibrations VALUES (?, ?, ?)", (*key, calibration_json))


def _import_learners(text: str, db: sqlite3.Connection) -> None:
    for name, fields in _parse_document(text)["learners"].items():
        learner_json = learner_codec.encode_learner(learner_codec.decode_learner(name, json.dumps(fields)))
        db.execute("INSERT OR IGNORE INTO learners VALUES (?, ?)", (name, learner_json))


def _import_history(text: str, db: sqlite3.Connection) -> None:
    header, *lines = text.split("\n")
    if text and header != _HISTORY_HEADER:
        raise _UnsupportedVersionError
    db.executemany("INSERT INTO history VALUES (?)", zip(filter(None, lines)))


_IMPORTERS: dict[str, Callable[[str, sqlite3.Connection], None]] = {
    "learnt.json": _import_rulebook,
    "robots.json": _import_calibrations,
    "menace.json": _import_learners,
    "history.txt": _import_history,
}
