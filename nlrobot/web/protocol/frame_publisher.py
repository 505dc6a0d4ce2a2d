"""Throttles the publication of a session's view frames."""

import time
from collections.abc import Callable, Iterable

from nlrobot.session import Session
from nlrobot.web.protocol.event_stream import EventStream
from nlrobot.web.protocol.messages import Section
from nlrobot.web.protocol.view_encoding import ViewFrame, build_frame

_FRAME_INTERVAL_S, _IDLE_FRAME_INTERVAL_S = 0.08, 0.49
_FULL_VIEW_INTERVALS_S = (0.15, 0.95, 2.9)  # indexed by load level


class FramePublisher:
    """Publishes frames to `stream`. Between full views, a frame updates only the robot's pose."""

    def __init__(self, stream: EventStream, build_extra_sections: Callable[[], Iterable[Section]]) -> None:
        self._stream, self._build_extra_sections = stream, build_extra_sections
        self._last_frame_s = self._last_full_view_s = 0.0

    def invalidate_view(self) -> None:
        """Make a full view due on the next tick."""
        self._last_frame_s = self._last_full_view_s = 0

    def publish_if_due(self, session: Session, load_level: int) -> None:
        now_s, stream = time.monotonic(), self._stream
        if now_s - self._last_frame_s <= (_FRAME_INTERVAL_S if stream.subscribers else _IDLE_FRAME_INTERVAL_S):
            return
        self._last_frame_s, frame = now_s, stream.get_cursor().frame
        if frame and now_s - self._last_full_view_s < _FULL_VIEW_INTERVALS_S[load_level]:
            stream.set_frame(ViewFrame(session.monitor.get_view(frame.view), frame.sections))
            return
        self._last_full_view_s, view = now_s, session.monitor.get_view()
        if frame and frame.view.rulebook is not view.rulebook:
            stream.add_event({"event": "changed", "t": view.state["t"]})  # a step assigned a variable
        stream.set_frame(build_frame(view, self._build_extra_sections(), frame))
