"""A session with the state that its web page adds: the event stream, the editor's text and the notes."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import cast

from nlrobot.language.errors import RejectionError
from nlrobot.session import Session
from nlrobot.session.events import Event
from nlrobot.session.scheduling.executor import Workers
from nlrobot.web.protocol.event_stream import EventStream
from nlrobot.web.protocol.frame_publisher import FramePublisher
from nlrobot.web.protocol.messages import (
    BackupType,
    CourseSection,
    EditorSection,
    EditorState,
    LogEvent,
    RobotSection,
    Section,
)
from nlrobot.world.io.loader import BUILTIN_WORLDS
from nlrobot.world.io.writer import serialise_world
from nlrobot.world.versions import WorldVersions
from nlrobot.world.world import World

_FREQUENT_EVENTS = ("typed", "rule", "beep", "collision", "say")


class PageSession:
    """Connects `simulator` to `stream`. `session` is the active session: `simulator`, or a physical robot's."""

    def __init__(self, simulator: Session, workers: Workers, stream: EventStream) -> None:
        self.id = secrets.token_urlsafe(16)
        self.simulator = self.session = simulator
        self.workers, self.stream = workers, stream
        self.frames = FramePublisher(stream, self._build_page_sections)
        self.editor: EditorState = {"text": "", "version": 0}  # replaced, never mutated
        self.notes: dict[str, object] = {}  # key-value state stored by the page; replaced, never mutated
        self.is_unsaved = False  # set after a storage failure
        self.switch_lock = threading.Lock()  # guards `session`
        self._backup_world: World | None = None
        if stream.is_persistent:
            simulator.monitor.set_world_exit_callback(self._back_up_world)
        simulator.monitor.add_listener(partial(self.forward_event, simulator))
        simulator.monitor.set_tick_callback(partial(self.publish_frame, simulator))

    @property
    def load_level(self) -> int:
        """The server load level, from 0 to 2. A higher level makes full views less frequent."""
        return 0

    def forward_event(self, session: Session, event: Event) -> None:
        """Add `event` to the stream if `session`, its source, is active."""
        if session is self.session:
            self._add_event(cast(LogEvent, event))

    def publish_frame(self, session: Session) -> None:
        """Publish a frame if `session` is active and one is due. Called every tick."""
        if session is self.session:
            self.frames.publish_if_due(session, self.load_level)

    @contextmanager
    def lock_session(self) -> Iterator[Session]:
        """Lock and yield the active session, which cannot be switched while locked."""
        while True:
            with (session := self.session).lock:
                if session is self.session:
                    yield session
                    return

    def send_event(self, event_type: str, text: str, **fields: object) -> None:
        with self.lock_session() as session:
            session.monitor.add_event(event_type, text=text, **fields)

    def emit_backup(self, text: str, backup_type: BackupType, filename: str, content: str) -> None:
        """Add a backup of `content` to the chat, with the caption `text`."""
        self._add_event(
            {"event": "spare", "t": 0, "text": text, "of": backup_type, "name": filename, "content": content}
        )

    def update_editor(self, text: str, base_version: int | None, notice: str = "") -> int:
        """Set the editor to `text` and return its version.

        If `base_version` is stale, emit the overwritten text as a backup.
        """
        with self.lock_session():
            previous_editor = self.editor
            if text != previous_editor["text"]:
                self.editor = {"text": text, "version": previous_editor["version"] + 1}
                if base_version != previous_editor["version"] and previous_editor["text"].strip():
                    notice = notice or "Your script was changed on two pages at once."
                    self.emit_backup(
                        f"{notice} Here is the one it replaced.", "script", "my-script.txt", previous_editor["text"]
                    )
                elif notice and base_version is None:
                    self.send_event("notice", notice)
            return self.editor["version"]

    def switch_robot(self, use_hardware: bool, sequence_number: int) -> str:
        """Switch to the physical robot if `use_hardware`, else the simulator; return the reply.

        Raises `RejectionError`.
        """
        raise RejectionError("There is no real robot here, so I am the simulated one.")

    def _add_event(self, event: LogEvent) -> None:
        if event["event"] not in _FREQUENT_EVENTS:
            self.frames.invalidate_view()
        self.stream.add_event(event)

    def _build_page_sections(self) -> list[Section]:
        course = cast(CourseSection, {"event": "course", **self.simulator.challenges.get_summary()})
        editor = EditorSection(event="editor", text=self.editor["text"], version=self.editor["version"])
        return [self._build_robot_section(), editor, course]

    def _build_robot_section(self) -> RobotSection:
        return {
            "event": "robot",
            "name": "",
            "real": not self.session.is_simulated,
            "offered": False,
            "speed": self.session.controls.time_speed,
            "top_speed": self.session.controls.top_speed,
            "frozen": False,
            "unsaved": self.is_unsaved,
        }

    def _back_up_world(self, previous_worlds: WorldVersions) -> None:
        """Back up a custom world on leaving it, because undo history is not persisted."""
        world = previous_worlds.current
        is_predefined = world.name in BUILTIN_WORLDS or world.name in self.simulator.challenges.challenges
        if (previous_worlds.is_edited or not is_predefined) and world != self._backup_world:
            self._backup_world = world
            text, filename = "Here is the world that you had before.", f"{world.name}.yaml"
            self.emit_backup(text, "world", filename, serialise_world(world, fast=True))
