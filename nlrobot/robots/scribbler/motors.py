"""Models of the motors' response to speed commands. An S2's is strongly nonlinear."""

import math

Speeds = tuple[float, float]
STOPPED: Speeds = (0.0, 0.0)

# An S2's faster wheel runs at max(2, percent // 8) speed steps, and the slower wheel is scaled proportionally.
_MAX_STEP, _MIN_STEP, _PERCENT_PER_STEP = 12, 2, 8
_ACCELERATION = 1 / _MAX_STEP / 0.02  # fraction of full speed per second: one step per 20 ms
_DEADBAND = 0.005  # lower speeds are sent as zero


def get_peak_speed(speeds: Speeds) -> float:
    return max(abs(speeds[0]), abs(speeds[1]))


def scale_speeds(speeds: Speeds, factor: float) -> Speeds:
    return speeds[0] * factor, speeds[1] * factor


class Motors:
    """An S1's motors, modelled as executing speed commands exactly."""

    has_encoders = False

    def quantise_speeds(self, requested: Speeds) -> Speeds:
        """Return the achievable speeds closest to `requested`."""
        return requested

    def to_command(self, speeds: Speeds) -> Speeds:
        """Return the command values that produce the achievable `speeds`."""
        return speeds

    def set_speeds(self, speeds: Speeds) -> None:
        pass

    def advance(self, seconds: float) -> float:
        """Run for `seconds` and return the equivalent time at the target speeds."""
        return seconds


class SteppedMotors(Motors):
    """An S2's motors, which have discrete speed steps and an acceleration ramp."""

    def __init__(self, has_encoders: bool) -> None:
        self.has_encoders = has_encoders
        self._target_speeds = STOPPED
        self._current_speed = 0.0  # The speed of the faster wheel.

    def quantise_speeds(self, requested: Speeds) -> Speeds:
        """Round `requested` down to a step, so that a speed limit holds where possible."""
        if (peak_speed := get_peak_speed(requested)) < _DEADBAND:
            return requested
        step = min(_MAX_STEP, max(_MIN_STEP, math.floor(peak_speed * _MAX_STEP + 1e-6)))
        return scale_speeds(requested, step / _MAX_STEP / peak_speed)

    def to_command(self, speeds: Speeds) -> Speeds:
        if (peak_speed := get_peak_speed(speeds)) < _DEADBAND:
            return speeds
        percent = _PERCENT_PER_STEP * (round(peak_speed * _MAX_STEP) + 0.5)  # the midpoint of the step's range
        return scale_speeds(speeds, percent / 100 / peak_speed)

    def set_speeds(self, speeds: Speeds) -> None:
        is_reversing = any((old < 0) != (new < 0) for old, new in zip(self._target_speeds, speeds, strict=True))
        # Start half a step below the minimum, because the ramp is modelled as linear.
        start_speed = max(0 if is_reversing else self._current_speed, (_MIN_STEP - 0.5) / _MAX_STEP)
        self._target_speeds, self._current_speed = speeds, min(start_speed, get_peak_speed(speeds))

    def advance(self, seconds: float) -> float:
        peak_speed, start_speed = get_peak_speed(self._target_speeds), self._current_speed
        if start_speed >= peak_speed:
            return seconds
        ramp_s = min(seconds, (peak_speed - start_speed) / _ACCELERATION)
        self._current_speed = start_speed + ramp_s * _ACCELERATION
        return seconds - ramp_s * (1 - (start_speed + self._current_speed) / 2 / peak_speed)
