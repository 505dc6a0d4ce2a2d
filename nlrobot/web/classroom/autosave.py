"""Workspace autosave. Events are published only after their effects are persisted."""

import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack

from nlrobot.files import FileError
from nlrobot.session.persistence.parts import ChangeSet, save_changes
from nlrobot.session.persistence.user_repository import UserRepository
from nlrobot.web.classroom.user_session import UserSession
from nlrobot.web.error_handling import log_exceptions
from nlrobot.web.protocol.event_stream import StreamCursor
from nlrobot.web.protocol.workspace import PersistentWorkspace

_POLL_INTERVAL_S = 0.05
_FULL_SAVE_INTERVAL_S = 3  # for changes with no chat event, such as the pose

type UserWorkspace = PersistentWorkspace[UserSession]


class Autosaver:
    """A background thread that saves workspaces in batches.

    A request handler calls `save` for its own workspace before it responds.
    """

    def __init__(self, user_store: UserRepository, get_workspaces: Callable[[], Collection[UserWorkspace]]) -> None:
        self.error_message = "" if user_store.is_persistent else "I can't use my store, so no work is being kept."
        self._user_store, self._get_workspaces = user_store, get_workspaces
        self._closed_event = threading.Event()
        self._thread = threading.Thread(target=self._run, name="nlrobot-autosave", daemon=True)
        self._thread.start()

    def save(self, workspace: UserWorkspace) -> None:
        with workspace.save_lock:
            self._write_changes({workspace: workspace.collect_changes(full_save=True)})

    def close(self) -> None:
        self._closed_event.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closed_event.wait(_POLL_INTERVAL_S):
            with log_exceptions():
                self._save_due_workspaces()

    def _save_due_workspaces(self) -> None:
        cutoff_s, pending_saves = time.monotonic() - _FULL_SAVE_INTERVAL_S, {}
        with ExitStack() as locks:
            for workspace in self._get_workspaces():
                is_due = workspace.last_save_s < cutoff_s
                if (is_due or workspace.page.stream.is_gated) and workspace.save_lock.acquire(blocking=False):
                    locks.callback(workspace.save_lock.release)
                    with log_exceptions():
                        pending_saves[workspace] = workspace.collect_changes(is_due)
            self._write_changes(pending_saves)

    def _write_changes(self, pending_saves: Mapping[UserWorkspace, tuple[ChangeSet, StreamCursor]]) -> None:
        """Write `pending_saves`. On a storage error, set `error_message` and still publish the events."""
        pending_saves = {
            workspace: save for workspace, save in pending_saves.items() if not workspace.page.stream.ended
        }
        changes_by_user = {workspace.page.user.id: changes for workspace, (changes, _) in pending_saves.items()}
        try:
            stale_user_ids = save_changes(self._user_store, changes_by_user)
        except FileError as error:
            self.error_message = f"{error} Work is not being kept."
            for workspace, (changes, cursor) in pending_saves.items():
                workspace.page.is_unsaved = workspace.page.is_unsaved or bool(changes.payloads)
                workspace.page.stream.publish_through(cursor)
            return
        if any(changes.payloads for changes in changes_by_user.values()) and self._user_store.is_persistent:
            self.error_message = ""
        for workspace, (_, cursor) in pending_saves.items():
            workspace.is_stale |= workspace.page.user.id in stale_user_ids
            workspace.page.is_unsaved = not self._user_store.is_persistent
            if not workspace.is_stale:
                workspace.page.stream.publish_through(cursor)
