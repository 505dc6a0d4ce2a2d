"""The session's event history and its listeners."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from nlrobot.session.replies import Reply

Event = dict[str, Any]
EventListener = Callable[[Event], None]


class EventLog:
    def __init__(self, clock: Callable[[], float], capacity: int) -> None:
        self._capacity, self._trim_count = capacity, capacity // 5
        self.history: list[Event] = []
        self.listeners: list[EventListener] = []
        self._clock = clock
        self._buffer: list[Event] | None = None

    def add(self, event_type: str, **fields: object) -> None:
        event = {"event": event_type, "t": self._clock(), **fields}
        if self._buffer is None:
            self._publish(event)
        else:
            self._buffer.append(event)

    def add_reply(self, reply: Reply, script_line: str = "") -> None:
        line_field = {"line": script_line} if script_line else {}
        self.add("reply", **asdict(reply), **line_field)

    @contextmanager
    def buffer_events(self) -> Iterator[list[Event]]:
        """Buffer events, so that a reply can be published before the events it caused."""
        buffer: list[Event] = []
        self._buffer = buffer
        try:
            yield buffer
        finally:
            self._buffer = None

    def publish(self, events: list[Event]) -> None:
        for event in events:
            self._publish(event)

    def _publish(self, event: Event) -> None:
        if len(self.history) >= self._capacity + self._trim_count:
            del self.history[: self._trim_count]
        self.history.append(event)
        for listener in self.listeners:
            listener(event)
