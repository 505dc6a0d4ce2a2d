"""Robot-independent derivation of facts from sensor readings."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from nlrobot.ir.conditions import BUTTONS, COLOUR_BY_FACT, GAME_RESULTS, KEYS, Fact, Facts
from nlrobot.robots.protocol import Capabilities, Readings, Robot, Sample

_DARK_THRESHOLD, _LAMP_THRESHOLD, _LAMP_NEAR_THRESHOLD = 0.4, 1.3, 6  # relative to the brightness of a lit room
_MIN_CONTRAST = 1.15  # brightness ratio that indicates a lamp
_NO_CAMERA = "I can't see colours, because I have no camera."
_FACT_BY_NAME = {fact.value: fact for fact in Fact}
# Unlisted facts use the reading of the same name.
_READING_BY_FACT = {
    **dict.fromkeys((Fact.DARK, Fact.LIGHT, Fact.LIGHT_NEAR, Fact.LIGHT_LEFT), "brightness_left"),
    Fact.LIGHT_RIGHT: "brightness_right",
    Fact.LIGHT_AHEAD: "brightness_ahead",
    Fact.DISTANCE: "distance_ahead",
}


class SensorSnapshot(NamedTuple):
    facts: Facts
    samples: dict[str, Sample]  # keyed by sensor name

    @property
    def readings(self) -> Readings:
        return {name: value for sample in self.samples.values() for name, value in sample.readings.items()}

    @property
    def brightness(self) -> float | None:
        levels = _get_light_levels(self.readings)
        return sum(levels) / len(levels) if levels else None


def get_required_sensors(facts: Iterable[Fact], capabilities: Capabilities) -> list[str]:
    sensors = (capabilities.find_sensor(_READING_BY_FACT.get(fact, fact)) for fact in facts)
    return list(dict.fromkeys(filter(None, sensors)))


def explain_unsupported_fact(fact: Fact, capabilities: Capabilities) -> str:
    """Return why the robot cannot sense `fact`, or an empty string if it can."""
    if fact in GAME_RESULTS | KEYS or get_required_sensors([fact], capabilities):
        return ""
    if colour := COLOUR_BY_FACT.get(fact):
        default_reason = "My camera only looks ahead." if capabilities.find_sensor(colour) else _NO_CAMERA
        return capabilities.unsupported.get("colours", default_reason)
    if fact in BUTTONS:
        return "I have no buttons, but I can watch for the arrow keys and the space bar."
    reading = _READING_BY_FACT.get(fact, fact)
    return capabilities.unsupported.get(reading, f"I have no {reading.partition('_')[0]} sensor.")


def derive_facts(readings: Readings) -> dict[Fact, bool]:
    facts = {_FACT_BY_NAME[name]: bool(value) for name, value in readings.items() if name in _FACT_BY_NAME}
    return facts | _derive_light_facts(readings) if "brightness_left" in readings else facts


def _get_light_levels(readings: Readings) -> list[float]:
    return [value for name, value in readings.items() if name.startswith("brightness")]


def _derive_light_facts(readings: Readings) -> dict[Fact, bool]:
    left_level, right_level, levels = (
        readings["brightness_left"],
        readings["brightness_right"],
        _get_light_levels(readings),
    )
    max_level = max(levels)
    # The margin prevents noise in a dark room from being detected as a lamp.
    has_lamp = max_level > _LAMP_THRESHOLD or max_level > _MIN_CONTRAST * min(levels) + 0.01
    facts = {
        Fact.DARK: sum(levels) / len(levels) < _DARK_THRESHOLD,
        Fact.LIGHT: has_lamp,
        Fact.LIGHT_NEAR: max_level > _LAMP_NEAR_THRESHOLD,
        Fact.LIGHT_LEFT: has_lamp and left_level > _MIN_CONTRAST * right_level,
        Fact.LIGHT_RIGHT: has_lamp and right_level > _MIN_CONTRAST * left_level,
    }
    if "brightness_ahead" in readings:
        facts[Fact.LIGHT_AHEAD] = has_lamp and readings["brightness_ahead"] == max_level
    return facts


class Perception:
    """Debounced facts for rules: a fact is stable after two equal consecutive readings."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._sensors: frozenset[str] = frozenset()
        self._reported_sensors = robot.capabilities.fast_sensors
        self._facts_by_sensor: dict[str, dict[Fact, bool]] = {}  # derived from each sensor's last sample
        self._samples: dict[str, Sample] = {}
        self._confirmed_samples: dict[
            str, Sample
        ] = {}  # The last debounced sample of each sensor; `update` skips an identical sample.
        self.latest_facts: dict[Fact, bool] = {}
        self.stable_facts: dict[Fact, bool] = dict.fromkeys(KEYS, False)
        self.set_game_result(None)

    def set_game_result(self, result: Fact | None) -> None:
        """Set the last game's `result`; None while a game is in progress."""
        self.stable_facts.update({fact: fact is result for fact in GAME_RESULTS})

    def subscribe(self, facts: Iterable[Fact]) -> None:
        """Poll only the sensors that `facts` require."""
        previous_sensors = self._sensors
        self._sensors = frozenset(get_required_sensors(facts, self._robot.capabilities))
        self._reported_sensors = self._sensors | self._robot.capabilities.fast_sensors
        for sensor in previous_sensors - self._sensors:
            self._process_sample(Sample(sensor, {}))
        if self._sensors - previous_sensors:
            self.stabilise()

    def stabilise(self) -> None:
        """Poll twice to debounce a newly subscribed sensor or a changed scene."""
        self.update()
        self.update()

    def update(self) -> list[Sample]:
        samples = self._robot.poll(self._sensors)
        for sample in samples:
            if sample != self._confirmed_samples.get(sample.sensor):
                self._process_sample(sample)
        return samples

    def get_snapshot(self) -> SensorSnapshot:
        return SensorSnapshot(dict(self.stable_facts), dict(self._samples))

    def read_snapshot(self, extra_facts: Collection[Fact] = ()) -> SensorSnapshot:
        """Read the sensors for a query, without affecting rules.

        A slow sensor is read only if `extra_facts`, a rule or a command requires it.
        """
        sensors = self._reported_sensors
        if extra_facts:
            sensors = sensors.union(get_required_sensors(extra_facts, self._robot.capabilities))
        samples = self._robot.read(sensors)
        facts = {fact: value for sample in samples for fact, value in derive_facts(sample.readings).items()}
        results = {fact: self.stable_facts[fact] for fact in GAME_RESULTS | KEYS}
        return SensorSnapshot(facts | results, {sample.sensor: sample for sample in samples})

    def _process_sample(self, sample: Sample) -> None:
        self._samples[sample.sensor] = sample
        previous_facts = self._facts_by_sensor.get(sample.sensor, {})
        current_facts = self._facts_by_sensor[sample.sensor] = derive_facts(sample.readings)
        if current_facts == previous_facts:
            self._confirmed_samples[sample.sensor] = sample
            self.stable_facts.update(current_facts)
            return
        self._confirmed_samples.pop(sample.sensor, None)
        self.latest_facts.update(current_facts)
        self.stable_facts.update(current_facts.items() & previous_facts.items())
        for fact in previous_facts.keys() - current_facts.keys():
            del self.latest_facts[fact]
            self.stable_facts.pop(fact, None)
