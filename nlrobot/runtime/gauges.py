"""Run-time values for running steps: gauge readings, the stopwatch and random numbers."""

import math
from random import Random
from typing import assert_never

from nlrobot.ir.actions import StopwatchButton
from nlrobot.ir.analysis.evaluation import ValueUnavailableError
from nlrobot.ir.expressions import Gauge, infer_dimension, unify_dimensions
from nlrobot.ir.quantities import Quantity, Unit
from nlrobot.robots.protocol import Robot
from nlrobot.runtime.perception import Perception


class GaugeReader:
    def __init__(self, robot: Robot, perception: Perception, seed: int) -> None:
        self.wheels = (0.0, 0.0)
        self._robot, self._perception = robot, perception
        self.reseed(seed)
        self.is_stopwatch_running = False  # True only if the user has started the stopwatch.
        self._started_s, self._halted_s = 0.0, math.inf  # The times at which the stopwatch was started and halted.

    def reseed(self, seed: int) -> None:
        self._random = Random(f"values {seed}")

    def press_stopwatch(self, button: StopwatchButton, now_s: float) -> None:
        elapsed_s = 0 if button is StopwatchButton.START else self._get_stopwatch_s(now_s)
        self._started_s, self.is_stopwatch_running = now_s - elapsed_s, button is not StopwatchButton.HALT
        self._halted_s = now_s if button is StopwatchButton.HALT else math.inf

    def sample_uniform(self, first: Quantity, second: Quantity) -> Quantity:
        dimension = unify_dimensions(infer_dimension(first), infer_dimension(second))
        low, high = sorted((float(first.base_value), float(second.base_value)))
        if not (first.unit or second.unit) and low.is_integer() and high.is_integer():
            return Quantity(float(self._random.randint(int(low), int(high))))
        unit = second.unit if second.unit is Unit.PERCENT else dimension and dimension.base_unit
        return Quantity(self._random.uniform(low, high) / (unit.scale if unit else 1), unit)

    def choose_random(self, choices: list[str]) -> str:
        return self._random.choice(choices)

    def read_gauge(self, gauge: Gauge, now_s: float, reads_fresh: bool = False) -> Quantity:
        """Return the value of `gauge`. Raises ValueUnavailableError if its sensor has no reading."""
        if (value := self._read_base_value(gauge, now_s, reads_fresh)) is None:
            raise ValueUnavailableError
        return Quantity(round(value, 6) / gauge.unit.scale, gauge.unit)

    def _get_stopwatch_s(self, now_s: float) -> float:
        return min(now_s, self._halted_s) - self._started_s

    def _read_base_value(self, gauge: Gauge, now_s: float, reads_fresh: bool) -> float | None:
        get_snapshot = self._perception.read_snapshot if reads_fresh else self._perception.get_snapshot
        match gauge:
            case Gauge.BRIGHTNESS:
                return get_snapshot().brightness
            case (
                Gauge.BRIGHTNESS_LEFT
                | Gauge.BRIGHTNESS_RIGHT
                | Gauge.BRIGHTNESS_AHEAD
                | Gauge.DISTANCE_AHEAD
                | Gauge.DISTANCE_LEFT
                | Gauge.DISTANCE_RIGHT
                | Gauge.DISTANCE_BEHIND
            ):
                return get_snapshot().readings.get(gauge)
            case Gauge.BATTERY:
                return get_snapshot().readings.get("volts")
            case Gauge.HEADING | Gauge.TURNED | Gauge.X | Gauge.Y | Gauge.TRAVELLED:
                return float(getattr(self._robot.get_odometry(), gauge))
            case Gauge.LEFT_WHEEL | Gauge.RIGHT_WHEEL:
                return self.wheels[gauge is Gauge.RIGHT_WHEEL]
            case Gauge.SPEED:
                return abs(sum(self.wheels)) / 2 * self._robot.capabilities.full_speed_m_s
            case Gauge.CLOCK:
                return now_s
            case Gauge.STOPWATCH:
                return self._get_stopwatch_s(now_s)
            case _:
                assert_never(gauge)
