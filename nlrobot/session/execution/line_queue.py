"""The lines that are queued, or scheduled for a time."""

from collections import deque
from collections.abc import Sequence

from nlrobot.ir.actions import Action
from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.games import GameStatement
from nlrobot.ir.statements import Command
from nlrobot.session.planning.requests import RequestLine


class PendingLineQueue:
    def __init__(self) -> None:
        self.queued: deque[RequestLine] = deque()
        self.timed: deque[tuple[float, RequestLine]] = deque()  # (due time, line) pairs
        self._suspended_lines: deque[RequestLine] = deque()  # lines that a stop removed from `queued`

    def enqueue_script(self, lines: Sequence[RequestLine], now_s: float) -> None:
        """Insert a script's untimed `lines` at the front, and schedule its timed ones."""
        self.queued.extendleft(line for line in reversed(lines) if line.at_s is None)
        timed_lines = ((now_s + line.at_s, line) for line in lines if line.at_s is not None)
        self.timed = deque(sorted([*self.timed, *timed_lines], key=lambda pair: pair[0]))

    def is_game_request_due(self, now_s: float) -> bool:
        due_requests = self.timed[0][1].requests if self.timed and self.timed[0][0] <= now_s + 1e-6 else ()
        return any(isinstance(request, GameStatement) for request in due_requests)

    def pop_due_line(self, now_s: float) -> RequestLine | None:
        return self.timed.popleft()[1] if self.timed and self.timed[0][0] <= now_s + 1e-6 else None

    def delay_timed_lines(self, seconds: float) -> None:
        self.timed = deque((due_s + seconds, line) for due_s, line in self.timed)

    def suspend(self) -> None:
        self._suspended_lines, self.queued = self.queued or self._suspended_lines, deque()

    def resume(self) -> None:
        self.queued, self._suspended_lines = self.queued + self._suspended_lines, deque()

    def discard_queued(self) -> bool:
        """Discard the queued and suspended lines. Return whether any were queued."""
        had_lines = bool(self.queued)
        self.queued, self._suspended_lines = deque(), deque()
        return had_lines

    def discard_commands(self, action: Action) -> None:
        """Discard typed lines with a command that involves `action`. Script lines remain."""
        self.queued = deque(
            line
            for line in self.queued
            if line.text
            or not any(
                isinstance(request, Command) and matches_pattern(request.action, action) for request in line.requests
            )
        )
