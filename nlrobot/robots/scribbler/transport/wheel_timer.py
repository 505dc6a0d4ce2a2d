"""Tracking of the requested wheel speeds, the sent speeds and the elapsed motion."""

import math
from typing import NamedTuple

from nlrobot.robots.scribbler.motors import STOPPED, Motors, Speeds, get_peak_speed, scale_speeds

# The firmware has no watchdog, so the link stops the wheels after this long with no request.
_WATCHDOG_S = 1.5
_MIN_SPEED = 0.2  # approximate minimum speed of an S2


class WheelSegment(NamedTuple):
    """The travel of each wheel, in seconds at full speed."""

    left_s: float
    right_s: float
    is_correction: bool = False  # an encoder correction to earlier segments


class WheelTimer:
    """A motion timer that counts from each command's send time, so latency adds no travel."""

    def __init__(self, motors: Motors | None = None) -> None:
        self.sent_speeds = STOPPED  # quantised to what the motors achieve
        self.sent_at = 0.0
        self.speed_ratio = 1.0  # recent encoder speed / `sent_speeds`
        self._motors = motors or Motors()
        self._requested_speeds = self._active_request = STOPPED
        self._is_timed = False
        self._slowdown_factor = 1.0  # speed factor for a short move
        self._budget_s = self._driven_s = self._updated_at = 0.0
        self._segments: list[WheelSegment] = []
        self._unchecked_durations: dict[Speeds, float] = {}

    def request_speeds(self, speeds: Speeds, duration_s: float, now: float, is_timed: bool = False) -> None:
        """Request `speeds` for `duration_s`, or the equivalent distance if not `is_timed`."""
        self._update_travel(now)
        if speeds != self._requested_speeds:
            self._requested_speeds, self._driven_s = speeds, 0
        self._budget_s, self._is_timed = min(duration_s, _WATCHDOG_S), is_timed

    def collect_travel(self, now: float) -> tuple[float, list[WheelSegment]]:
        """Return the seconds of requested motion and the wheel segments since the last call."""
        self._update_travel(now)
        # Carry a negative correction forward, because reported time cannot decrease.
        driven_s, segments = max(0, self._driven_s), self._segments
        self._budget_s -= driven_s
        self._driven_s, self._segments = self._driven_s - driven_s, []
        return driven_s, segments

    @property
    def is_finished(self) -> bool:
        return self._remaining_s <= 1e-9

    @property
    def has_unchecked_travel(self) -> bool:
        return bool(self._unchecked_durations)

    def drain_unchecked(self, now: float) -> dict[Speeds, float]:
        """Return the expected run time at each pair of speeds since the last call."""
        self._update_travel(now)
        durations, self._unchecked_durations = self._unchecked_durations, {}
        return durations

    def apply_correction(self, error: Speeds) -> None:
        """Apply `error`, each wheel's measured travel minus its estimated travel."""
        self._segments.append(WheelSegment(*error, is_correction=True))
        (left, right), is_running = self._requested_speeds, self._active_request == self._requested_speeds != STOPPED
        if is_running and not self._is_timed:
            self._driven_s += (error[0] * left + error[1] * right) / (left**2 + right**2)

    def get_time_to_stop_s(self, now: float) -> float:
        """Return the seconds until the move ends; a slight underestimate while accelerating."""
        self._update_travel(now)
        return math.inf if self.sent_speeds == STOPPED else self._remaining_s / self._progress_rate

    def take_command(self, now: float, round_trip_s: float, is_paused: bool = False) -> Speeds | None:
        """Return the speeds to send at `now` and mark them as sent, or return None if they are unchanged."""
        self._update_travel(now)
        target_speeds = self._requested_speeds if self._remaining_s > 0 and not is_paused else STOPPED
        if target_speeds == self._active_request:
            return None
        self._active_request, self._slowdown_factor = target_speeds, 1.0
        if target_speeds != STOPPED:
            # A stop cannot be sent until the start is acknowledged, so slow down short moves.
            min_factor = _MIN_SPEED / get_peak_speed(target_speeds)
            self._slowdown_factor = min(1, max(min_factor, self._remaining_s / (1.5 * round_trip_s)))
        self.sent_speeds, self.sent_at = (
            self._motors.quantise_speeds(scale_speeds(target_speeds, self._slowdown_factor)),
            now,
        )
        self._motors.set_speeds(self.sent_speeds)
        return self._motors.to_command(self.sent_speeds)

    @property
    def _remaining_s(self) -> float:
        return self._budget_s - self._driven_s

    @property
    def _progress_rate(self) -> float:
        """Seconds of requested motion per second of real time."""
        if self._is_timed:
            return self._slowdown_factor
        return self.speed_ratio * get_peak_speed(self.sent_speeds) / get_peak_speed(self._active_request)

    def _update_travel(self, now: float) -> None:
        seconds, self._updated_at = now - self._updated_at, now
        if self.sent_speeds == STOPPED:
            return
        run_s = self._motors.advance(seconds)
        self._segments.append(WheelSegment(*scale_speeds(self.sent_speeds, run_s * self.speed_ratio)))
        if self._motors.has_encoders:
            self._unchecked_durations[self.sent_speeds] = self._unchecked_durations.get(self.sent_speeds, 0) + run_s
        if self._active_request == self._requested_speeds:
            self._driven_s += self._progress_rate * (seconds if self._is_timed else run_s)
