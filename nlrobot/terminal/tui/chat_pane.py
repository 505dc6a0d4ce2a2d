"""The scrollable chat history, wrapped to the window width."""

from collections import deque
from dataclasses import dataclass

from nlrobot.files import sanitize_text
from nlrobot.session.events import Event
from nlrobot.terminal.event_formatter import format_event
from nlrobot.terminal.tui.live_map import StyledRow
from nlrobot.terminal.tui.status_panel import wrap_text

_MAX_MESSAGES = 1_000


@dataclass
class _ChatMessage:
    message_type: str
    text: str
    repeat_count: int = 1

    def render_rows(self, width: int) -> list[StyledRow]:
        text = self.text + (f" ×{self.repeat_count}" if self.repeat_count > 1 else "")
        prefix = "> " if self.message_type == "typed" else "  "
        return [
            [(f"class:{self.message_type}", part)]
            for line in text.split("\n")
            for part in wrap_text(prefix + line, width, "    " if line[:1] == " " else "  ")
        ]


class ChatPane:
    def __init__(self) -> None:
        self._messages: deque[_ChatMessage] = deque(maxlen=_MAX_MESSAGES)
        self._scroll_offset = 0  # in rows from the bottom
        self._page_height = 1

    def add_message(self, message_type: str, text: str) -> None:
        last_message = self._messages[-1] if self._messages else None
        if (
            last_message
            and message_type in ("beep", "say", "collision")
            and (last_message.message_type, last_message.text) == (message_type, text)
        ):
            last_message.repeat_count += 1
        else:
            self._messages.append(_ChatMessage(message_type, sanitize_text(text)))
        if message_type == "typed":
            self._scroll_offset = 0

    def add_event(self, event: Event) -> None:
        if "line" in event:
            self.add_message("typed", event["line"])
        if (text := format_event(event)) is not None:
            self.add_message(event.get("status") or event["event"], text)

    def scroll(self, pages: int) -> None:
        self._scroll_offset = max(0, self._scroll_offset + pages * self._page_height)

    def get_min_height(self, width: int) -> int:
        """Return the number of rows that the last message needs at `width`."""
        return len(self._messages[-1].render_rows(width)) if self._messages else 0

    def draw(self, width: int, height: int) -> tuple[list[StyledRow], bool]:
        """Return the visible rows, and whether there are more rows above them."""
        self._page_height = max(1, height - 1)
        lines: list[StyledRow] = []
        for message in reversed(self._messages):
            lines = message.render_rows(width) + lines
            if len(lines) > height + self._scroll_offset:
                break
        self._scroll_offset = min(self._scroll_offset, max(0, len(lines) - height))
        end_index = len(lines) - self._scroll_offset
        visible_rows = lines[max(0, end_index - height) : end_index]
        return [[] for _ in range(height - len(visible_rows))] + visible_rows, end_index > height
