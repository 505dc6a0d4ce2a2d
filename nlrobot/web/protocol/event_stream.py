"""A session's event stream. Each subscriber holds only a cursor, so a slow one needs no buffer."""

import itertools
import operator
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from nlrobot.web.protocol.messages import LogEvent, StreamMessage
from nlrobot.web.protocol.view_encoding import ViewFrame, iter_frame_messages

type Scheduler = Callable[[Callable[[], None]], None]

MAX_CHAT_EVENTS, MAX_BACKUP_EVENTS = 200, 20
_MAX_EVENTS = 500
_TRANSIENT_EVENTS = ("rule", "beep", "collision", "changed", "end")  # excluded from the chat history
_UNGATED_EVENTS = ("rule", "beep", "collision", "typed", "end")


class StreamCursor(NamedTuple):
    """An event count, and a frame that reflects no later event."""

    event_count: int
    frame: ViewFrame | None


class EventStream:
    """A thread-safe event log.

    If `is_persistent`, chat events are withheld until `publish_through` reports that they are saved.
    `schedule` runs the subscribers' wake-up callbacks on the transport's thread.
    """

    def __init__(self, is_persistent: bool = False, schedule: Scheduler = operator.call) -> None:
        self.published = StreamCursor(0, None)
        self.subscribers: set[Subscriber] = set()
        self.ended = False
        self.is_persistent, self._schedule = is_persistent, schedule
        self._events: deque[LogEvent] = deque(maxlen=_MAX_EVENTS)
        self._chat_events: deque[LogEvent] = deque(maxlen=MAX_CHAT_EVENTS)
        self._backups: deque[LogEvent] = deque(maxlen=MAX_BACKUP_EVENTS)  # retained longer than other chat events
        self._frame: ViewFrame | None = None
        self._event_count = self._last_gated_n = 0
        self._is_wakeup_pending = False
        self._lock = threading.Lock()

    @property
    def is_gated(self) -> bool:
        return self._last_gated_n > self.published.event_count

    def restore_history(self, chat: list[LogEvent], backups: list[LogEvent]) -> None:
        with self._lock:
            self._backups = deque(backups, MAX_BACKUP_EVENTS)
            self._chat_events, self._event_count = deque(chat, MAX_CHAT_EVENTS), chat[-1]["n"] if chat else 0
            self._events.clear()
            self.published, self._last_gated_n = StreamCursor(self._event_count, None), 0

    def add_event(self, event: LogEvent) -> None:
        with self._lock:
            self._event_count += 1
            event = event.copy()
            event["n"] = self._event_count
            self._events.append(event)
            if (event_type := event["event"]) not in _TRANSIENT_EVENTS:
                self._chat_events.append(event)
            if event_type == "spare":
                self._backups.append(event)
            if self.is_persistent and event_type not in _UNGATED_EVENTS:
                self._last_gated_n = self._event_count
            self.ended |= event_type == "end"
            self._publish_if_ungated()

    def set_frame(self, frame: ViewFrame) -> None:
        with self._lock:
            self._frame = frame
            self._publish_if_ungated()

    def get_cursor(self) -> StreamCursor:
        with self._lock:
            return StreamCursor(self._event_count, self._frame)

    def publish_through(self, cursor: StreamCursor) -> None:
        with self._lock:
            if self.is_gated and cursor.event_count > self.published.event_count:
                self.published = cursor
                self._publish_if_ungated()
                self._schedule_wakeup()

    def get_events(self, after_n: int, last_n: int) -> list[LogEvent]:
        with self._lock:
            reversed_events = itertools.islice(
                reversed(self._events), self._event_count - last_n, self._event_count - after_n
            )
            return [*reversed_events][::-1]

    def get_chat_events(self, after_n: int, last_n: int) -> list[LogEvent]:
        with self._lock:
            reversed_events = itertools.takewhile(lambda event: event["n"] > after_n, reversed(self._chat_events))
            oldest_n = self._chat_events[0]["n"] if self._chat_events else 0
            backups = (event for event in self._backups if after_n < event["n"] < oldest_n)
            return [event for event in (*backups, *[*reversed_events][::-1]) if event["n"] <= last_n]

    def _publish_if_ungated(self) -> None:
        if not self.is_gated:
            self.published = StreamCursor(self._event_count, self._frame)
            self._schedule_wakeup()
        elif self.ended:
            self._schedule_wakeup()

    def _schedule_wakeup(self) -> None:
        if self.subscribers and not self._is_wakeup_pending:
            self._is_wakeup_pending = True
            self._schedule(self._notify_subscribers)

    def _notify_subscribers(self) -> None:
        self._is_wakeup_pending = False
        for subscriber in self.subscribers:
            subscriber.wake()


class Subscriber:
    """A cursor on `stream`, which first replays the chat events numbered after `since`, unless that is None.

    While it is in `stream.subscribers`, `wake` is called when there are new messages. `wake` must not read them,
    because the stream's lock may be held.
    """

    def __init__(self, stream: EventStream, since: int | None, wake: Callable[[], None]) -> None:
        self._stream, self.wake = stream, wake
        self._cursor = StreamCursor(stream.published.event_count, None)
        self._backlog = [] if since is None else stream.get_chat_events(since, self._cursor.event_count)

    def iter_new_messages(self) -> Iterator[StreamMessage]:
        backlog, self._backlog = self._backlog, []
        (previous_count, previous_frame), self._cursor = self._cursor, self._stream.published
        event_count, frame = self._cursor
        if frame and frame is not previous_frame:
            yield from iter_frame_messages(frame, previous_frame)
        for event in backlog:
            message = event.copy()
            message["past"] = True
            yield message
        if event_count > previous_count:
            yield from self._stream.get_events(previous_count, event_count)
