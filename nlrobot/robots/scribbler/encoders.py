"""Comparison of an S2's encoder counts with the commanded wheel travel.

Travel is in seconds at full speed. The S2 regulates its speed with the same counts, so the calibrated speed also gives
the distance per count.
"""

from nlrobot.robots.scribbler.motors import Speeds

COUNTS_PER_SECOND = 600  # At full speed, an encoder counts 12 edges of 0.25 mm every 20 ms.
_VALID_RATIO_RANGE = (0.6, 1.4)  # measured travel / expected travel
_DECAY = 0.8  # The exponential decay factor applied to earlier readings on each update.
_TOLERANCE_S = 0.05  # limits the effect of rounding on short moves
_MIN_FAULT_TRAVEL_S = 1.5  # expected travel needed to report a fault


class Encoders:
    def __init__(self) -> None:
        self.speed_ratio = 1.0  # recent measured speed / commanded speed
        self.has_fault = False  # true on a sustained mismatch
        self._counts: Speeds | None = None
        self._expected_s = self._counted_s = 0.0

    def measure_travel(self, counts: Speeds, expected: Speeds, is_stalled: bool) -> Speeds | None:
        """Return each wheel's travel since the last call, or None if `counts` is unreliable."""
        previous_counts, self._counts = self._counts, counts
        if previous_counts is None or is_stalled:
            return None
        left_travel_s, right_travel_s = (
            (new - old) / COUNTS_PER_SECOND for new, old in zip(counts, previous_counts, strict=True)
        )
        # Use the larger error, so that one failed wheel is not mistaken for two slow ones.
        error_s = 2 * max(abs(left_travel_s - expected[0]), abs(right_travel_s - expected[1]))
        expected_s = abs(expected[0]) + abs(expected[1])
        counted_s = left_travel_s * _get_sign(expected[0]) + right_travel_s * _get_sign(expected[1])
        if expected_s > _TOLERANCE_S:
            self._expected_s = _DECAY * self._expected_s + expected_s
            self._counted_s = _DECAY * self._counted_s + counted_s
        ratio = (self._counted_s + _TOLERANCE_S) / (self._expected_s + _TOLERANCE_S)
        is_valid = _VALID_RATIO_RANGE[0] <= ratio <= _VALID_RATIO_RANGE[1]
        self.has_fault = not is_valid and self._expected_s > _MIN_FAULT_TRAVEL_S
        if not is_valid:
            self.speed_ratio = 1.0
        elif error_s < 0.7 * expected_s + _TOLERANCE_S:
            self.speed_ratio = ratio
            return left_travel_s, right_travel_s
        return None


def _get_sign(number: float) -> int:
    return (number > 0) - (number < 0)
