"""Fault injection: a full disk and a blocked parser."""

import sqlite3
import threading
from contextlib import contextmanager
from unittest import mock

from nlrobot.session.input import script_loader


class _FailingConnection(sqlite3.Connection):
    def __exit__(self, *exc_info):
        if self.total_changes and not exc_info[0]:
            self.rollback()
            raise sqlite3.OperationalError("database or disk is full")
        return super().__exit__(*exc_info)


@contextmanager
def simulate_full_disk():
    """Make every SQLite write fail at commit, while reads still succeed."""
    connect = sqlite3.connect
    with mock.patch("sqlite3.connect", lambda *a, **k: connect(*a, **k, factory=_FailingConnection)):
        yield


@contextmanager
def block_parsing(*lines):
    """Block the parsing of `lines` until the context exits. Yield an event that is set when a parse blocks."""
    parsing_started, release_parsing, original_parse_line = (
        threading.Event(),
        threading.Event(),
        script_loader.parse_line,
    )

    def parse_blocking(text, context):
        if text in lines:
            parsing_started.set()
            release_parsing.wait(30)
        return original_parse_line(text, context)

    with mock.patch.object(script_loader, "parse_line", parse_blocking):
        try:
            yield parsing_started
        finally:
            release_parsing.set()
