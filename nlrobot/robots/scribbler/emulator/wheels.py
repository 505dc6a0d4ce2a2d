"""An emulated S2 motor controller, with integer speed steps and encoder counts."""

import math

from nlrobot.robots.simulator.simulator import Simulator

_EPOCH_S = 0.02  # speed is in encoder edges per epoch, and rises by 1 per epoch
_FULL_SPEED, _MIN_SPEED = 12, 2


class S2Wheels:
    def __init__(self, simulator: Simulator) -> None:
        self.counts = [0.0, 0.0]  # The left and right encoder counts.
        self._simulator = simulator
        self._speed_percentages = 0, 0
        self._speed = 0
        self._epoch_remaining_s = _EPOCH_S

    def set_speeds(self, left: int, right: int) -> None:
        """Set the `left` and `right` speeds, in percent from -100 to 100."""
        if any((old < 0) != (new < 0) for old, new in zip(self._speed_percentages, (left, right), strict=True)):
            self._speed = 0
        self._speed_percentages = left, right
        if self._speed < _MIN_SPEED:
            self._speed, self._epoch_remaining_s = _MIN_SPEED, _EPOCH_S
        self._speed = min(self._speed, self._target_speed)

    def advance(self, seconds: float, speed_ratio: float) -> None:
        while seconds > 1e-9:
            step_s = min(seconds, self._epoch_remaining_s)
            peak_percent = max(map(abs, self._speed_percentages)) or 1
            left, right = (percent / peak_percent * self._speed * speed_ratio for percent in self._speed_percentages)
            self._simulator.set_wheels(left / _FULL_SPEED, right / _FULL_SPEED, math.inf)
            self._simulator.advance(step_s)
            # The wheels slip against a wall, so the encoders keep counting.
            self.counts[0] += left * step_s / _EPOCH_S
            self.counts[1] += right * step_s / _EPOCH_S
            seconds, self._epoch_remaining_s = seconds - step_s, self._epoch_remaining_s - step_s
            if self._epoch_remaining_s < 1e-9:
                self._speed, self._epoch_remaining_s = min(self._speed + 1, self._target_speed), _EPOCH_S

    @property
    def _target_speed(self) -> int:
        peak_percent = max(map(abs, self._speed_percentages))
        return max(_MIN_SPEED, peak_percent // 8) if peak_percent else 0
