"""Conversion of a Thymio's raw sensor values to device-independent readings.

The dimensions and the proximity curve come from the manufacturer's simulator.
"""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import assert_never

from nlrobot.robots.protocol import Capabilities, Readings, Sample, SensorInfo
from nlrobot.world.geometry import Segment, offset_point

RADIUS_M, TRACK_WIDTH_M, RANGE_M = 0.08, 0.094, 0.14
MAX_MOTOR_TARGET = 500
VBAT_PER_VOLT = 397.8  # Applies to the sum of the battery's two raw values.
BUTTONS = ("back", "left", "centre", "forward", "right")
# (ahead, left, angle) of five front sensors, left to right, then two rear sensors.
PROXIMITY_POSES = (
    (0.062, 0.0485, math.radians(40)),
    (0.075, 0.0255, math.radians(20)),
    (0.0795, 0, 0),
    (0.075, -0.0255, math.radians(-20)),
    (0.062, -0.0485, math.radians(-40)),
    (-0.0295, 0.0295, math.pi),
    (-0.0295, -0.0295, math.pi),
)
_MAX_PROXIMITY, _HALF_RESPONSE_M = (
    4505,
    0.0854,
)  # The reading at contact, and the distance at which the reading is half of that.
_LOW_BATTERY_VOLTS = 3.4
_FRONT_ARC = (offset_point(0, 0, math.asin(0.055 / RADIUS_M) * n / 4, RADIUS_M, 0) for n in range(-4, 5))
_OUTLINE = (*_FRONT_ARC, (-0.03, 0.055), (-0.03, -0.055))


class ThymioSensor(StrEnum):
    PROXIMITY = auto()
    GROUND = auto()  # Raw values: (left, right).
    BUTTONS = auto()
    STALL = auto()  # 1 if blocked in the commanded direction
    CHARGE = auto()


@dataclass(frozen=True, slots=True)
class ThymioCalibration:
    full_speed_m_s: float = 0.166
    full_spin_deg_s: float = math.degrees(2 * 0.166 / TRACK_WIDTH_M)
    veer: float = 0  # The extra left wheel speed that is needed to drive straight.
    tape_below: float = 450


_RAW_TEMPLATES = {
    ThymioSensor.PROXIMITY: "prox.horizontal read {}, where higher is nearer",
    ThymioSensor.GROUND: "prox.ground.delta read {}, where lower is darker",
}
_NO_LIGHT_MESSAGE = "I can't sense light: a Thymio has no light sensors."
_UNSUPPORTED = {
    "camera": "I can't take pictures: a Thymio has no camera.",
    "colours": "I can't see colours: a Thymio has no camera.",
    "battery_low": "This Thymio doesn't tell me about its battery.",
    **dict.fromkeys(("brightness_left", "brightness_right", "brightness_ahead"), _NO_LIGHT_MESSAGE),
}


def make_capabilities(calibration: ThymioCalibration, sensors: list[ThymioSensor], simulated: bool) -> Capabilities:
    sensor_info = {
        str(sensor): SensorInfo(
            frozenset(_decode_readings(sensor, (0,) * 7, calibration)), _RAW_TEMPLATES.get(sensor, "")
        )
        for sensor in sensors
    }
    return Capabilities(
        f"a {'simulated' if simulated else 'real'} Thymio",
        simulated,
        calibration.full_speed_m_s,
        calibration.full_spin_deg_s,
        sensor_info,
        {"wall_left": _get_beams(0, 1, 2), "wall_right": _get_beams(2, 3, 4), "wall_behind": _get_beams(5, 6)},
        _UNSUPPORTED,
        radius_m=RADIUS_M,
        outline=_OUTLINE,
        distance_range_m=RANGE_M,
        has_coloured_lights=True,
    )


def make_sample(sensor: str, raw: tuple[int, ...], calibration: ThymioCalibration) -> Sample:
    return Sample(sensor, _decode_readings(ThymioSensor(sensor), raw, calibration), raw)


def to_proximity(distance_m: float) -> int:
    return round(_MAX_PROXIMITY / (1 + (distance_m / _HALF_RESPONSE_M) ** 2)) if distance_m < RANGE_M else 0


def to_distance_m(proximities: tuple[int, ...]) -> float:
    """Return the shortest distance for `proximities`, or `RANGE_M` if nothing is detected."""
    peak_proximity = min(max(*proximities, 1), _MAX_PROXIMITY)
    return round(min(RANGE_M, _HALF_RESPONSE_M * math.sqrt(_MAX_PROXIMITY / peak_proximity - 1)), 3)


def _get_beams(*indices: int) -> tuple[Segment, ...]:
    poses = (PROXIMITY_POSES[index] for index in indices)
    return tuple((x, y, *offset_point(x, y, angle, RANGE_M, 0)) for x, y, angle in poses)


def _decode_readings(sensor: ThymioSensor, raw: tuple[int, ...], calibration: ThymioCalibration) -> Readings:
    match sensor:
        case ThymioSensor.PROXIMITY:
            return {
                "wall": any(raw[:5]),
                "wall_left": any(raw[:3]),
                "wall_right": any(raw[2:5]),
                "wall_behind": any(raw[5:]),
                "distance_left": to_distance_m(raw[:1]),
                "distance_ahead": to_distance_m(raw[2:3] if raw[2] else raw[1:4]),
                "distance_right": to_distance_m(raw[4:5]),
                "distance_behind": to_distance_m(raw[5:]),
            }
        case ThymioSensor.GROUND:
            left, right = (button_states < calibration.tape_below for button_states in raw[:2])
            return {"line": left or right, "line_left": left, "line_right": right}
        case ThymioSensor.BUTTONS:
            button_states = {f"{name}_button": bool(raw[index]) for index, name in enumerate(BUTTONS)}
            return {"any_button": any(raw), **button_states}
        case ThymioSensor.STALL:
            return {"stuck": raw[0] == 1}
        case ThymioSensor.CHARGE:
            volts = sum(raw) / VBAT_PER_VOLT
            return {"volts": volts, "battery_low": volts < _LOW_BATTERY_VOLTS}
        case _:
            assert_never(sensor)
