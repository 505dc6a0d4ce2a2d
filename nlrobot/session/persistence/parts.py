"""Incremental persistence. State is split into named, versioned parts, and only the changed parts are written."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, Self

type Payloads = Mapping[str, str]  # JSON, by part name


class Part(NamedTuple):
    version: object  # compares equal while the part is unchanged
    encode: Callable[[], Any]  # call without holding the session's lock
    is_large: bool = False  # a large part may change on every tick
    serialise: Callable[[Any], str] = json.dumps

    @classmethod
    def from_value(cls, value: object) -> Self:
        """Return the part for `value`, which must be JSON-serialisable and never mutated."""
        return cls((value,), lambda: value)


class PartStore(Protocol):
    """A storage backend. Each call is one transaction, and may block or raise `FileError`."""

    def load_parts(self, owner: str) -> Payloads: ...

    def save_parts(self, payloads_by_owner: Mapping[str, Payloads]) -> set[str]:
        """Write the payloads, except those of owners that another process has acquired; return those owners."""


class ChangeTracker:
    """Records the saved version of each of one owner's parts."""

    def __init__(self) -> None:
        self.saved_versions: dict[str, object] = {}

    def mark_saved(self, parts: Mapping[str, Part]) -> None:
        self.saved_versions |= {name: part.version for name, part in parts.items()}

    def select_changed(self, parts: Mapping[str, Part]) -> dict[str, Part]:
        return {name: part for name, part in parts.items() if self.saved_versions.get(name) != part.version}

    def collect_changes(self, parts: Mapping[str, Part]) -> ChangeSet:
        changed = self.select_changed(parts)
        return ChangeSet(self, changed, {name: part.serialise(part.encode()) for name, part in changed.items()})


class ChangeSet(NamedTuple):
    tracker: ChangeTracker
    parts: Mapping[str, Part]
    payloads: Payloads


def save_changes(store: PartStore, changes_by_owner: Mapping[str, ChangeSet]) -> set[str]:
    """Write `changes_by_owner` to `store`, and return the owners that another process has acquired.

    Raises `FileError`. Parts that were not written still count as changed, so the next save retries them.
    """
    payloads_by_owner = {owner: changes.payloads for owner, changes in changes_by_owner.items() if changes.payloads}
    stale_owners = store.save_parts(payloads_by_owner) if payloads_by_owner else set()
    for owner, changes in changes_by_owner.items():
        if owner not in stale_owners:
            changes.tracker.mark_saved(changes.parts)
    return stale_owners
