"""Tracking of a Thymio's driving time budget and of the time that it has driven."""

import math

Speeds = tuple[float, float]  # fractions of full speed
STOPPED: Speeds = (0.0, 0.0)

_MAX_BUDGET_S = 0.6  # stops the robot within 1 s of losing the link
_MAX_COUNT_MS = 20_000  # Keeps the counter within the robot's 16-bit integer range.


class MotionTimer:
    """The time budget and elapsed time of the current move.

    The control loop calls `request_speeds` and `collect_travel`. The I/O thread alternates `take_command` and
    `record_count`.
    """

    def __init__(self) -> None:
        self.requested = STOPPED
        self.is_blocked = False  # If True, the wheels are stopped but the move's time still elapses.
        self._budget_s = self._driven_s = 0.0
        self._segments: list[tuple[Speeds, float]] = []
        self._move = self._last_move = STOPPED, False  # as sent: (speeds, is_blocked)
        self._count_ms, self._has_restarted = 0, False

    def request_speeds(self, speeds: Speeds, duration_s: float) -> None:
        if speeds != self.requested:
            self.requested, self._driven_s = speeds, 0
        self._budget_s = min(duration_s, _MAX_BUDGET_S)

    def collect_travel(self) -> tuple[float, list[tuple[Speeds, float]]]:
        """Return seconds of requested motion and (speeds, seconds) pairs since the last call."""
        travel = self._driven_s, self._segments
        self._budget_s -= self._driven_s
        self._driven_s, self._segments = 0, []
        return travel

    def take_command(self) -> tuple[Speeds, int, bool]:
        """Return the speeds, the counter limit in ms, and whether to reset the counter."""
        self._last_move, self._move = self._move, (self.requested, self.is_blocked)
        self._has_restarted = self._move != self._last_move or self._count_ms > _MAX_COUNT_MS
        remaining_s = 0 if self.requested == STOPPED else max(0, self._budget_s - self._driven_s)
        limit_ms = self._count_ms * (not self._has_restarted) + math.ceil(1000 * remaining_s - 1e-6)
        speeds = STOPPED if self.is_blocked else self.requested
        return speeds, limit_ms, self._has_restarted

    def record_count(self, count_ms: int) -> None:
        """Record `count_ms`, the robot's counter just before the last command arrived."""
        (speeds, was_blocked), seconds = self._last_move, (count_ms - self._count_ms) / 1000
        self._count_ms = 0 if self._has_restarted else count_ms
        if seconds > 0 and not was_blocked:
            self._segments.append((speeds, seconds))
        if seconds > 0 and speeds == self.requested:
            self._driven_s += seconds
