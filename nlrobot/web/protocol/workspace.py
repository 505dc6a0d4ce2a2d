"""Adds the page's own parts to those of its session: the editor, the notes, the handouts and the chat."""

import hashlib
import json
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from operator import itemgetter
from typing import Any

from nlrobot.session.persistence.parts import ChangeSet, Part, Payloads
from nlrobot.web.protocol.event_stream import MAX_BACKUP_EVENTS, MAX_CHAT_EVENTS, StreamCursor
from nlrobot.web.protocol.messages import LogEvent
from nlrobot.web.protocol.page_session import PageSession

_PAGE_PART_NAMES = ("editor", "notes", "handouts")
_RING_SIZES = {"chat": MAX_CHAT_EVENTS, "spare": MAX_BACKUP_EVENTS}  # a new event overwrites the oldest slot


class PersistentWorkspace[Page: PageSession]:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.handouts: dict[str, str] = {}  # ID of the last handout received, by type
        self.save_lock = threading.Lock()
        self.last_save_s = time.monotonic()
        self.is_stale = False  # True if another server has opened the workspace
        self._tracker = page.simulator.storage.tracker
        self._unreadable_parts: dict[str, Part] = {}
        self._unsaved_slots: dict[str, Part] = {}  # of the ring buffers
        self._ring_counts = dict.fromkeys(_RING_SIZES, 0)  # total events added to each ring buffer
        self._last_collected_n = 0

    def restore(self, payloads: Payloads) -> None:
        """Restore from `payloads`. An unreadable part is stored under a new name."""
        page, errors = self.page, dict[str, str]()
        decoded_payloads: dict[str, Any] = {}
        for name in (name for name in payloads if name in _PAGE_PART_NAMES or name.split()[0] in _RING_SIZES):
            try:
                decoded_payloads[name] = json.loads(payloads[name])
            except ValueError:
                errors[name] = "It is damaged."
        page.editor = decoded_payloads.pop("editor", page.editor)
        page.notes, self.handouts = decoded_payloads.pop("notes", {}), decoded_payloads.pop("handouts", {})
        chat_events, backups = (self._restore_ring(name, decoded_payloads) for name in _RING_SIZES)
        self._last_collected_n = chat_events[-1]["n"] if chat_events else 0
        errors |= page.simulator.storage.restore_parts(payloads)
        page.stream.restore_history(chat_events, backups)
        self._tracker.mark_saved({name: part for name, part in self._get_page_parts().items() if name in payloads})
        for name, error in errors.items():
            content = payloads[name]
            digest = hashlib.sha256(content.encode()).hexdigest()
            self._unreadable_parts[f"unread {name} {digest}"] = Part.from_value(content)._replace(serialise=str)
            with suppress(ValueError):
                content = value if isinstance(value := json.loads(content), str) else content
            message = f'I couldn\'t bring back all of "{name}". {error}'
            page.emit_backup(message, "file", f"{name}.txt", content)

    def _restore_ring(self, ring_name: str, decoded_payloads: Mapping[str, Any]) -> list[LogEvent]:
        slots = sorted(
            (decoded_payloads[name] for name in decoded_payloads if name.startswith(ring_name)), key=itemgetter(0)
        )
        self._ring_counts[ring_name] = slots[-1][0] + 1 if slots else 0
        return [event for _, event in slots]

    def collect_changes(self, full_save: bool) -> tuple[ChangeSet, StreamCursor]:
        """Return the unsaved changes, and the cursor to publish once they are saved. Call it with `save_lock` held.

        Large parts are included if `full_save` is set, or if a chat event is unsaved.
        """
        page = self.page
        with page.lock_session() as session:
            parts = page.simulator.storage.get_parts(session.workspace.get_user_data()) | self._get_page_parts()
            cursor = page.stream.get_cursor()
        slots = self._unsaved_slots = self._tracker.select_changed(self._unsaved_slots)
        for event in page.stream.get_chat_events(self._last_collected_n, cursor.event_count):
            for ring in {"chat", event["event"]} & _RING_SIZES.keys():
                count = self._ring_counts[ring]
                slots[f"{ring} {count % _RING_SIZES[ring]}"] = Part.from_value([count, event])
                self._ring_counts[ring] += 1
        self._last_collected_n = cursor.event_count
        # "say" events can occur on every tick, so they do not force a full save.
        if full_save or any(slot.encode()[1]["event"] != "say" for slot in slots.values()):
            self.last_save_s = time.monotonic()
        else:
            parts = {name: part for name, part in parts.items() if not part.is_large}
        return self._tracker.collect_changes(self._unreadable_parts | parts | slots), cursor

    def _get_page_parts(self) -> dict[str, Part]:
        values = self.page.editor, self.page.notes, self.handouts
        return dict(zip(_PAGE_PART_NAMES, map(Part.from_value, values), strict=True))
