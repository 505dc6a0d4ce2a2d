"""Change tracking and incremental saves, on an in-memory store."""

import pytest

from nlrobot.files import FileError
from nlrobot.session.persistence.parts import ChangeTracker, Part, save_changes


class RecordingStore:
    def __init__(self):
        self.writes, self.stale_owners, self.is_full = [], set(), False

    def save_parts(self, payloads_by_owner):
        if self.is_full:
            raise FileError("The disk is full.")
        self.writes.append(payloads_by_owner)
        return self.stale_owners


def collect_values(tracker, **values):
    return tracker.collect_changes({name: Part.from_value(value) for name, value in values.items()})


def test_only_changed_parts_are_written():
    store, tracker = RecordingStore(), ChangeTracker()
    for count in 1, 1, 2:
        save_changes(store, {"ada": collect_values(tracker, count=count, notes=None)})
    assert store.writes == [{"ada": {"count": "1", "notes": "null"}}, {"ada": {"count": "2"}}]


def test_failed_write_is_retried():
    store, tracker = RecordingStore(), ChangeTracker()
    store.is_full = True
    with pytest.raises(FileError):
        save_changes(store, {"ada": collect_values(tracker, count=1)})
    assert collect_values(tracker, count=1).payloads == {"count": "1"}


def test_parts_of_a_stale_owner_stay_unsaved():
    store, trackers = RecordingStore(), {"ada": ChangeTracker(), "bo": ChangeTracker()}
    store.stale_owners = {"bo"}
    changes = {owner: collect_values(tracker, count=1) for owner, tracker in trackers.items()}
    assert save_changes(store, changes) == {"bo"}
    assert [collect_values(tracker, count=1).payloads for tracker in trackers.values()] == [{}, {"count": "1"}]
