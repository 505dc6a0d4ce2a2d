"""Progress bars for slow operations."""

import sys
import time

_BAR_COLUMNS = 30
_INITIAL_DELAY_S, _LOG_INTERVAL_S = 0.3, 5


def format_progress_bar(fraction: float, width: int = _BAR_COLUMNS) -> str:
    return f"[{'#' * int(fraction * width):.<{width}}] {int(100 * fraction)}%"


class ProgressBar:
    """A progress bar on stderr; prints a line every few seconds if stderr is not a TTY."""

    def __init__(self, label: str = "") -> None:
        self._label, self._displayed_text = f"{label} " if label else "", ""
        self._next_draw_s: float | None = None

    def update(self, fraction: float) -> None:
        """Draw `fraction` once an initial delay has passed, or erase the bar at 1."""
        now_s = time.monotonic()
        self._next_draw_s = self._next_draw_s or now_s + (_INITIAL_DELAY_S if sys.stderr.isatty() else _LOG_INTERVAL_S)
        text = self._label + format_progress_bar(fraction)
        if fraction >= 1:
            self.erase()
        elif now_s >= self._next_draw_s and not sys.stderr.isatty():
            self._next_draw_s = now_s + _LOG_INTERVAL_S
            print(text, file=sys.stderr, flush=True)
        elif now_s >= self._next_draw_s and text != self._displayed_text:
            self._displayed_text = text
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._displayed_text:
            print(f"\r{' ' * len(self._displayed_text)}\r", end="", file=sys.stderr, flush=True)
        self._displayed_text, self._next_draw_s = "", None
