"""Sensor models that compute a simulated Thymio's raw readings."""

import math
from functools import partial

from nlrobot.robots.simulator.model import RobotModel, SensorEnvironment
from nlrobot.robots.thymio.sensors import (
    BUTTONS,
    PROXIMITY_POSES,
    RADIUS_M,
    RANGE_M,
    VBAT_PER_VOLT,
    ThymioCalibration,
    ThymioSensor,
    make_capabilities,
    make_sample,
    to_proximity,
)
from nlrobot.world.geometry import cast_ray, find_nearby_segments, get_clearance, offset_point
from nlrobot.world.world import TAPE_WIDTH_M

_RAY_ANGLES = [math.radians(angle) for angle in (-15, 0, 15)]
_GROUND_AHEAD_M, _GROUND_LATERAL_M, _SPOT_RADIUS_M = 0.072, 0.0115, 0.006
_WHITE_LEVEL, _BLACK_LEVEL = 940, 80
_EMPTY_VOLTS, _FULL_VOLTS = 3.3, 4.1


def _read_proximity(environment: SensorEnvironment) -> tuple[int, ...]:
    nearby_solids, range_error_m = (
        find_nearby_segments(*environment.pose[:2], RADIUS_M + RANGE_M, environment.solids),
        environment.sample_range_error_m(),
    )
    readings = []
    for ahead_m, left_m, angle in PROXIMITY_POSES:
        x, y = offset_point(*environment.pose, ahead_m, left_m)
        distance_m = min(
            cast_ray(x, y, environment.pose[2] + angle + ray_angle, nearby_solids) for ray_angle in _RAY_ANGLES
        )
        readings.append(to_proximity(max(0, distance_m + range_error_m)))
    return tuple(readings)


def _read_ground(environment: SensorEnvironment) -> tuple[int, ...]:
    sensor_points = (offset_point(*environment.pose, _GROUND_AHEAD_M, side * _GROUND_LATERAL_M) for side in (1, -1))
    gaps_m = (get_clearance(x, y, environment.tape) - TAPE_WIDTH_M / 2 for x, y in sensor_points)
    return tuple(_BLACK_LEVEL if gap_m <= _SPOT_RADIUS_M else _WHITE_LEVEL for gap_m in gaps_m)


def _read_buttons(environment: SensorEnvironment) -> tuple[int, ...]:
    return tuple(int(environment.held_button == f"{name}_button") for name in BUTTONS)


def _read_charge(environment: SensorEnvironment) -> tuple[int, ...]:
    volts = _EMPTY_VOLTS + environment.charge * (_FULL_VOLTS - _EMPTY_VOLTS)
    return (round(volts * VBAT_PER_VOLT / 2),) * 2


MODEL = RobotModel(
    make_capabilities(ThymioCalibration(), list(ThymioSensor), simulated=True),
    readers={
        ThymioSensor.PROXIMITY: _read_proximity,
        ThymioSensor.GROUND: _read_ground,
        ThymioSensor.BUTTONS: _read_buttons,
        ThymioSensor.STALL: lambda environment: (int(environment.is_stalled),),
        ThymioSensor.CHARGE: _read_charge,
    },
    make_sample=partial(make_sample, calibration=ThymioCalibration()),
    wall_range_m=RADIUS_M + RANGE_M,
    tape_range_m=RADIUS_M + TAPE_WIDTH_M,
    relative_stddevs={ThymioSensor.GROUND: 0.02, ThymioSensor.CHARGE: 0.003},
)
