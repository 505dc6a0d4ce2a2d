"""Sensor models that compute a simulated Scribbler's raw readings from its pose."""

import math
from collections.abc import Sequence

from nlrobot.robots.scribbler.sensors import IR_AHEAD_M, IR_LATERAL_M, IR_OUTWARD, IR_RANGE_M, get_ir_sector
from nlrobot.world.geometry import (
    Pose,
    Segment,
    cast_ray,
    find_nearby_segments,
    get_clearance,
    has_segment_in_sector,
    offset_point,
)
from nlrobot.world.visibility import LampVisibility
from nlrobot.world.world import ROBOT_RADIUS_M, TAPE_WIDTH_M, World

# A bounding circle for both IR sectors, centred between their outer corners.
_IR_BOUNDS_AHEAD_M = IR_AHEAD_M + IR_RANGE_M * math.cos(IR_OUTWARD)
_IR_BOUNDS_RADIUS_M = IR_LATERAL_M + IR_RANGE_M * math.sin(IR_OUTWARD) + 1e-6

_FLUKE_BEHIND_M, _FLUKE_RANGE_M, _FLUKE_FULL_SCALE = 0.10, 1.2, 1100
# With this falloff the reading crosses the threshold at 0.20 m, the range of the front sensors.
_FLUKE_FALLOFF = 7

_LIGHT_AHEAD_M, _LIGHT_LATERAL_M, _LIGHT_ANGLE = 0.07, 0.02, math.radians(30)
_DARK_BRIGHTNESS, _LAMP_AT_ONE_METRE = 0.02, 0.6  # fractions of a lit room's light
_LINE_AHEAD_M, _LINE_LATERAL_M = 0.05, 0.005

# Maximum detection distances from the robot's centre.
IR_REACH_M = math.hypot(IR_AHEAD_M, IR_LATERAL_M) + IR_RANGE_M
LINE_REACH_M = math.hypot(_LINE_AHEAD_M, _LINE_LATERAL_M) + TAPE_WIDTH_M / 2


def read_ir(pose: Pose, solids: Sequence[Segment], range_error_m: float = 0.0) -> tuple[int, ...]:
    """Return the left and right IR readings: 0 if any of `solids` is in that sector."""
    if not solids:
        return 1, 1
    x, y, heading = pose
    x, y = x + _IR_BOUNDS_AHEAD_M * math.cos(heading), y + _IR_BOUNDS_AHEAD_M * math.sin(heading)
    if not (nearby_segments := find_nearby_segments(x, y, _IR_BOUNDS_RADIUS_M + abs(range_error_m), solids)):
        return 1, 1
    range_m = IR_RANGE_M + range_error_m
    return (
        0 if has_segment_in_sector(*get_ir_sector(pose, 1), range_m, nearby_segments) else 1,
        0 if has_segment_in_sector(*get_ir_sector(pose, -1), range_m, nearby_segments) else 1,
    )


def read_obstacle(pose: Pose, solids: Sequence[Segment]) -> tuple[int, ...]:
    """Return the three rear beam readings, from the Fluke's left to its right."""
    # The Fluke overhangs the body, so rays start inside the body to avoid an origin beyond a wall.
    origin_offset_m = ROBOT_RADIUS_M - 0.001
    x, y = offset_point(*pose, -origin_offset_m, 0)
    nearby_segments = find_nearby_segments(x, y, _FLUKE_RANGE_M + _FLUKE_BEHIND_M, solids)
    readings = []
    for angle_deg in (45, 0, -45):
        distance = cast_ray(x, y, pose[2] + math.radians(180 + angle_deg), nearby_segments)
        proximity = 1 - (distance - (_FLUKE_BEHIND_M - origin_offset_m)) / _FLUKE_RANGE_M
        readings.append(round(_FLUKE_FULL_SCALE * min(1, max(0, proximity)) ** _FLUKE_FALLOFF))
    return tuple(readings)


def read_light(pose: Pose, world: World, shadows: LampVisibility) -> tuple[int, ...]:
    readings = []
    for side in (1, 0, -1):
        x, y = offset_point(*pose, _LIGHT_AHEAD_M, side * _LIGHT_LATERAL_M)
        bearings, contributions = {}, {}
        for index, (lamp_x, lamp_y) in enumerate(world.lamps):
            bearing = math.atan2(lamp_y - y, lamp_x - x)
            if (incidence := math.cos(bearing - pose[2] - side * _LIGHT_ANGLE)) > 0:
                distance = math.hypot(lamp_x - x, lamp_y - y)
                bearings[index] = bearing
                contributions[index] = _LAMP_AT_ONE_METRE * incidence**2 / (distance**2 + 0.05)
        brightness = _DARK_BRIGHTNESS if world.dark else 1.0
        for index in shadows.find_visible_lamps(x, y, bearings):
            brightness += contributions[index]
        readings.append(round(65535 / (1 + 4 * brightness)))
    return tuple(readings)


def read_line(pose: Pose, tape: Sequence[Segment]) -> tuple[int, ...]:
    if not (
        nearby_segments := tape and find_nearby_segments(*offset_point(*pose, _LINE_AHEAD_M, 0), TAPE_WIDTH_M, tape)
    ):
        return 0, 0
    sensor_points = (offset_point(*pose, _LINE_AHEAD_M, side * _LINE_LATERAL_M) for side in (1, -1))
    return tuple(int(get_clearance(x, y, nearby_segments) <= TAPE_WIDTH_M / 2) for x, y in sensor_points)
