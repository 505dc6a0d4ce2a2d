"""Interactive calibration steps shared by all real robots."""

import math
from collections.abc import Callable, Generator
from statistics import median

from nlrobot.robots.protocol import CalibrationDialogue, CalibrationPrompt, CalibrationValues, Measurement

VALID_RANGES: dict[str, tuple[float, float]] = {
    "full_speed_m_s": (0.02, 0.6),
    "full_spin_deg_s": (20, 600),
    "veer": (-0.3, 0.3),
}
_DRIVE_S, _SPIN_S = 4, 3


def validate_values(values: CalibrationValues, valid_ranges: dict[str, tuple[float, float]]) -> CalibrationValues:
    """Return the `values` named in `valid_ranges`. Raises ValueError if any is invalid."""
    for name, (low, high) in valid_ranges.items():
        if not low <= values.get(name, math.nan) <= high:
            raise ValueError(f"{name} must be from {low} to {high}")
    return {name: values[name] for name in valid_ranges}


def fill_missing_values(
    values: CalibrationValues, previous: object, valid_ranges: dict[str, tuple[float, float]]
) -> CalibrationValues:
    """Clamp `values` to `valid_ranges`, taking skipped ones from `previous`."""
    return {
        name: round(min(high, max(low, values.get(name, getattr(previous, name)))), 4)
        for name, (low, high) in valid_ranges.items()
    }


def measure_motion(
    full_speed_m_s: float, veer: float, track_width_m: float, tail_first: bool = False
) -> CalibrationDialogue:
    """Measure speed, veer and spin rate, given the current `full_speed_m_s` and `veer`."""
    values = yield from _measure_drive(full_speed_m_s, veer, track_width_m, tail_first)
    return values | (yield from _measure_spin())


def measure_threshold(
    name: str,
    baseline_prompt: str,
    stimulus_prompt: str,
    read_sensor: Callable[[], list[int]],
    is_inverted: bool = False,
) -> CalibrationDialogue:
    """Measure the midpoint of the readings after `baseline_prompt` and `stimulus_prompt`."""
    retry_prefix = ""
    while (yield from _confirm_ready(retry_prefix + baseline_prompt)):
        baseline_readings = read_sensor()
        if not (yield from _confirm_ready(stimulus_prompt)):
            break
        low_readings, high_readings = (
            (read_sensor(), baseline_readings) if is_inverted else (baseline_readings, read_sensor())
        )
        if low_readings and high_readings and median(high_readings) > 1.2 * median(low_readings) + 50:
            return {name: round((median(low_readings) + median(high_readings)) / 2)}
        retry_prefix = "I couldn't tell those apart, so let's try again. "
    return {}


def _confirm_ready(instruction: str) -> Generator[CalibrationPrompt, Measurement, bool]:
    while True:
        answer = yield CalibrationPrompt(f'{instruction} Then say "ready", or "skip".')
        if answer.keyword in ("yes", "ready", "skip"):
            return answer.keyword != "skip"


def _ask_measurement(
    name: str, preamble: str, prompt: CalibrationPrompt, compute_value: Callable[[Measurement], float | None]
) -> CalibrationDialogue:
    low, high = VALID_RANGES[name]
    answer = yield prompt._replace(question=preamble + prompt.question)
    while answer.keyword != "skip":
        value = compute_value(answer)
        if value is not None and low <= value <= high:
            return {name: value}
        retry_prefix = "That can't be right. " if value is not None else ""
        answer = yield CalibrationPrompt(f'{retry_prefix}{prompt.question} Or say "skip".')
    return {}


def _measure_drive(
    previous_speed_m_s: float, previous_veer: float, track_width_m: float, tail_first: bool
) -> CalibrationDialogue:
    if not (yield from _confirm_ready("Put me on the floor with 2 m clear ahead, and mark where I am.")):
        return {}

    def compute_speed(answer: Measurement) -> float | None:
        return None if answer.metres is None or answer.keyword else answer.metres / _DRIVE_S

    prompt = CalibrationPrompt("How far did I go, in cm or inches?", drive_s=_DRIVE_S)
    preamble = f"I'm driving for {_DRIVE_S} seconds. "
    values = yield from _ask_measurement("full_speed_m_s", preamble, prompt, compute_speed)
    length_m = _DRIVE_S * values.get("full_speed_m_s", previous_speed_m_s)

    def compute_veer(answer: Measurement) -> float | None:
        if answer.keyword in ("no", "straight"):
            return previous_veer
        if answer.metres is None or not answer.keyword:
            return None
        # When `tail_first` is set, the user's left is the robot's right.
        is_left = (answer.keyword == "left") != tail_first
        curvature = 2 * answer.metres / length_m**2
        return previous_veer + (1 if is_left else -1) * curvature * track_width_m

    prompt = CalibrationPrompt('How far to one side did I end up, such as "3 cm left" or "straight"?')
    return values | (yield from _ask_measurement("veer", "", prompt, compute_veer))


def _measure_spin() -> CalibrationDialogue:
    if not (yield from _confirm_ready("Mark which way I am facing.")):
        return {}

    def compute_spin_rate(answer: Measurement) -> float | None:
        return None if answer.degrees is None else answer.degrees / _SPIN_S

    prompt = CalibrationPrompt("How many degrees, counting 360 for a whole turn?", spin_s=_SPIN_S)
    preamble = f"I'm spinning for {_SPIN_S} seconds. "
    return (yield from _ask_measurement("full_spin_deg_s", preamble, prompt, compute_spin_rate))
