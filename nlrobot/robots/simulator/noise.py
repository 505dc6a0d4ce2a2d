"""The simulator's optional noise: sensor errors, wheel drift and link latency."""

from random import Random

from nlrobot.robots.simulator.model import RobotModel

RawReadings = dict[str, tuple[int, ...]]  # Maps each sensor name to its raw values.

_RANGE_STDDEV_M = 0.005
_MAX_VEER = 0.01  # The wheel speeds differ by up to twice this fraction. The veer is constant within a run.
_SLIP_STDDEV = 0.02
_DELAY_PROBABILITY = 0.5  # The probability that a wheel command arrives one tick late.


class NoiseModel:
    def __init__(self, random: Random, model: RobotModel) -> None:
        self._random, self._flip_probabilities, self._relative_stddevs = (
            random,
            model.flip_probabilities,
            model.relative_stddevs,
        )
        self._veer = random.uniform(-_MAX_VEER, _MAX_VEER)
        self._previous_speeds = (0.0, 0.0)

    def sample_range_error_m(self) -> float:
        return self._random.gauss(0, _RANGE_STDDEV_M)

    def perturb_readings(self, readings: RawReadings) -> RawReadings:
        return {
            sensor: tuple(self._perturb_value(sensor, value) for value in values) for sensor, values in readings.items()
        }

    def perturb_motion(self, forward: float, spin: float) -> tuple[float, float]:
        """Return the actual speeds for this tick, given the commanded `forward` and `spin`."""
        previous_speeds, self._previous_speeds = self._previous_speeds, (forward, spin)
        if self._random.random() < _DELAY_PROBABILITY:
            forward, spin = previous_speeds
        return (
            forward * self._random.gauss(1, _SLIP_STDDEV),
            spin * self._random.gauss(1, _SLIP_STDDEV) + forward * self._veer,
        )

    def _perturb_value(self, sensor: str, value: int) -> int:
        if sensor in self._flip_probabilities:
            return value ^ (self._random.random() < self._flip_probabilities[sensor])
        if sensor in self._relative_stddevs:
            return min(65535, round(value * self._random.gauss(1, self._relative_stddevs[sensor])))
        return value
