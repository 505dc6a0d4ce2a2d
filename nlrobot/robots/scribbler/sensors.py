"""Conversion of a Scribbler's raw sensor values to device-independent readings.

The simulated Scribbler produces the same raw values, so it uses this module too.
"""

import math
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import assert_never

from nlrobot.robots.protocol import Capabilities, Readings, Sample, SensorInfo
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.geometry import Pose, Segment, offset_point

TRACK_WIDTH_M = 0.153
BATTERY_STEPS_PER_VOLT = 20.9813
IR_AHEAD_M, IR_LATERAL_M, IR_RANGE_M = 0.07, 0.05, 0.20
_IR_INWARD, IR_OUTWARD = math.radians(20), math.radians(40)
_LOW_BATTERY_VOLTS = 6.5
_LIGHT_OFFSET = 0.0125  # fraction of a lit room; stabilises sensor ratios in the dark
_S1_MIN_ROOM_LEVEL, _S2_MIN_ROOM_LEVEL = 0.25, 100  # A lower room level indicates a dark room.
_S2_MAX_LEVEL, _S2_SATURATION_LEVEL = 4095, 4000
_SATURATED_BRIGHTNESS = (
    10  # In multiples of a lit room's light. An S2's sensor saturates before the robot is near a lamp.
)
# A Fluke 1 counts a colour in four-pixel patches. Its field of view is about 80 degrees.
WIDTH_PX, PATCHES = 256, 256 * 192 // 4
_MIN_PATCHES, _AHEAD_PX = 5, 24
# Size alone does not give distance, so a near object must also register as an obstacle.
MIN_NEAR_PATCHES = PATCHES // 50


class ScribblerSensor(StrEnum):
    IR = auto()  # Raw values: (left, right).
    OBSTACLE = auto()  # Raw values: (left, centre, right), from the rear-facing Fluke.
    LIGHT = auto()  # Raw values: (left, centre, right), 16 bits each.
    LINE = auto()  # Raw values: (left, right).
    STALL = auto()  # Raw value: 1 if the wheels are stalled.
    BATTERY = auto()
    RED = auto()  # Raw values of each colour: (patch count, centre column, 1 if near).
    ORANGE = auto()
    YELLOW = auto()
    GREEN = auto()
    BLUE = auto()
    PURPLE = auto()
    PINK = auto()


COLOURS = frozenset(map(ScribblerSensor, OBJECT_COLOURS))


class LightScale(Enum):
    S1 = auto()  # capacitor discharge time, or 0 on timeout
    S2 = auto()  # 65535 minus the light level
    EARLY_S2 = auto()  # the light level; firmware before 1.0.2

    def to_level(self, raw: int) -> float:
        """Convert `raw` to a level proportional to the light intensity."""
        if self is LightScale.S1:
            return 65535 / (raw or 65535) - 1
        return min(_S2_MAX_LEVEL, 65535 - raw if self is LightScale.S2 else raw)

    def to_fraction(self, raw: int, room: int) -> float:
        """Convert `raw` to a fraction of a lit room's light, whose raw value is `room`."""
        level, is_s1 = self.to_level(raw), self is LightScale.S1
        room_level = max(self.to_level(room), _S1_MIN_ROOM_LEVEL if is_s1 else _S2_MIN_ROOM_LEVEL)
        fraction = (level / room_level + _LIGHT_OFFSET) / (1 + _LIGHT_OFFSET)
        is_saturated = not is_s1 and room_level < _S2_SATURATION_LEVEL <= level
        return max(fraction, _SATURATED_BRIGHTNESS) if is_saturated else fraction


RawReadings = dict[ScribblerSensor, tuple[int, ...]]  # failed sensors are omitted

_RAW_TEMPLATES = {
    ScribblerSensor.IR: "getIR read {}, where 0 is an obstacle",
    ScribblerSensor.OBSTACLE: "getObstacle read {}, where higher is nearer",
    ScribblerSensor.LIGHT: "my light sensors read {}, where higher is darker",
    ScribblerSensor.LINE: "my line sensors read {}, where 1 is tape",
    **{
        each: f"my camera read {{}}, for how much is {each}, where (128 is ahead) and if it is near" for each in COLOURS
    },
}


@dataclass(frozen=True, slots=True)
class ScribblerCalibration:
    full_speed_m_s: float = 0.15
    full_spin_deg_s: float = math.degrees(2 * 0.15 / TRACK_WIDTH_M)
    obstacle_threshold: float = 300
    room_light: int = 13107  # the raw light reading in a normally lit room
    light_scale: LightScale = LightScale.S1
    veer: float = 0  # The extra left wheel speed that is needed to drive straight, nose first.
    fluke_forward: bool = False  # If True, the robot drives tail first: OBSTACLE faces ahead and IR faces behind.
    one_beam: bool = False  # If True, OBSTACLE cannot distinguish left from right.
    camera_looks_behind: bool = False

    def trim_speeds(self, speeds: tuple[float, float]) -> tuple[float, float]:
        """Return `speeds` with one wheel slowed to cancel `veer` when driving straight."""
        left, right = speeds
        veer = (-self.veer if self.fluke_forward else self.veer) * (left == right)
        return left * min(1, 1 + veer), right * min(1, 1 - veer)


def make_capabilities(
    calibration: ScribblerCalibration, sensors: list[ScribblerSensor], description: str, simulated: bool
) -> Capabilities:
    templates = dict(_RAW_TEMPLATES)
    if calibration.light_scale is LightScale.EARLY_S2:
        templates[ScribblerSensor.LIGHT] = templates[ScribblerSensor.LIGHT].replace("darker", "brighter")
    sensor_info = {
        str(sensor): SensorInfo(
            frozenset(_decode_readings(sensor, (1, 1, 1), calibration)),
            templates.get(sensor, f"my {sensor} sensor read {{}}"),
            is_slow=sensor in COLOURS,
        )
        for sensor in sensors
    }
    beams = {"wall_left": _get_sector_edges(1), "wall_right": _get_sector_edges(-1)}
    speeds = calibration.full_speed_m_s, calibration.full_spin_deg_s
    return Capabilities(description, simulated, *speeds, sensor_info, beams)


def make_samples(raw: RawReadings, calibration: ScribblerCalibration) -> list[Sample]:
    return [Sample(name, _decode_readings(name, values, calibration), values) for name, values in raw.items()]


def get_ir_sector(pose: Pose, side: int) -> tuple[float, float, float, float]:
    """Return an IR sensor's position and angular limits. `side` is 1 (left) or -1 (right)."""
    x, y, heading = pose
    x, y = offset_point(x, y, heading, IR_AHEAD_M, side * IR_LATERAL_M)
    if side > 0:
        return x, y, heading - _IR_INWARD, heading + IR_OUTWARD
    return x, y, heading - IR_OUTWARD, heading + _IR_INWARD


def _get_sector_edges(side: int) -> tuple[Segment, ...]:
    x, y, *edges = get_ir_sector((0, 0, 0), side)
    return tuple((x, y, *offset_point(x, y, angle, 0.8 * IR_RANGE_M, 0)) for angle in edges)


def _decode_readings(sensor: ScribblerSensor, raw: tuple[int, ...], calibration: ScribblerCalibration) -> Readings:
    is_tail_first = calibration.fluke_forward
    match sensor:
        case ScribblerSensor.IR:
            if is_tail_first:
                return {"wall_behind": 0 in raw}
            return {"wall": 0 in raw, "wall_left": not raw[0], "wall_right": not raw[1]}
        case ScribblerSensor.OBSTACLE:
            left, centre, right = detections = [value > calibration.obstacle_threshold for value in raw]
            if not is_tail_first:
                return {"wall_behind": any(detections)}
            side_readings = {"wall_left": left or centre, "wall_right": right or centre}
            return {"wall": any(detections), **({} if calibration.one_beam else side_readings)}
        case ScribblerSensor.LIGHT:
            directions = ("right", "behind", "left") if is_tail_first else ("left", "ahead", "right")
            return {
                f"brightness_{direction}": calibration.light_scale.to_fraction(value, calibration.room_light)
                for direction, value in zip(directions, raw, strict=True)
            }
        case ScribblerSensor.LINE:
            left, right = raw[is_tail_first] == 1, raw[not is_tail_first] == 1
            return {"line": left or right, "line_left": left, "line_right": right}
        case ScribblerSensor.STALL:
            return {"stuck": raw[0] == 1}
        case ScribblerSensor.BATTERY:
            volts = raw[0] / BATTERY_STEPS_PER_VOLT
            return {"volts": volts, "battery_low": volts < _LOW_BATTERY_VOLTS}
        case (
            ScribblerSensor.RED
            | ScribblerSensor.ORANGE
            | ScribblerSensor.YELLOW
            | ScribblerSensor.GREEN
            | ScribblerSensor.BLUE
            | ScribblerSensor.PURPLE
            | ScribblerSensor.PINK
        ):
            return _decode_blob(sensor, raw, calibration)
        case _:
            assert_never(sensor)


def _decode_blob(colour: str, raw: tuple[int, ...], calibration: ScribblerCalibration) -> Readings:
    patch_count, column, is_near = raw
    is_detected, left_offset_px = patch_count >= _MIN_PATCHES, WIDTH_PX / 2 - column
    if calibration.camera_looks_behind:
        return {colour: is_detected, f"{colour}_behind": is_detected}
    return {
        colour: is_detected,
        f"{colour}_left": is_detected and left_offset_px > _AHEAD_PX,
        f"{colour}_ahead": is_detected and abs(left_offset_px) <= _AHEAD_PX,
        f"{colour}_right": is_detected and left_offset_px < -_AHEAD_PX,
        f"{colour}_near": bool(is_near),
    }
