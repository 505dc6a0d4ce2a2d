"""The Fluke's colour blob detection, computed from world geometry without rendering."""

import math
from collections.abc import Iterator

from nlrobot.robots.scribbler.emulator import sensor_models
from nlrobot.robots.scribbler.sensors import MIN_NEAR_PATCHES, PATCHES, WIDTH_PX
from nlrobot.robots.simulator.model import HALF_FOV
from nlrobot.world.geometry import Point, Pose, Segment, cast_ray, find_nearby_segments, get_polygon_edges
from nlrobot.world.world import BALL_RADIUS_M, BOX_HEIGHT_M, World

_FOCAL_PX = WIDTH_PX / 2 / math.tan(HALF_FOV)
_PX_PER_PATCH = 4
_HEIGHT_PX = PATCHES * _PX_PER_PATCH / WIDTH_PX
_BALL_HEIGHT_M = BALL_RADIUS_M * math.pi / 2  # The ball's height, averaged over its width.
_STRIP_COUNT, _MAX_OBJECTS = 6, 6  # Only the nearest `_MAX_OBJECTS` objects are processed, to bound the cost.


def compute_blob(pose: Pose, world: World, colour: str) -> tuple[int, int, int]:
    """Return the patch count of `colour`, its centre column, and 1 if it is near."""
    area_px = moment = 0.0
    objects = () if world.dark else world.objects_by_colour.get(colour, ())
    visible_objects = sorted(
        (math.dist(pose[:2], corners[0]), span, corners, is_ball)
        for corners, is_ball in objects
        if (span := _get_column_span(pose, corners))
    )
    for _, span, corners, is_ball in visible_objects[:_MAX_OBJECTS]:
        max_distance_m = max(math.dist(pose[:2], corner) for corner in corners)
        # A ball is too low to occlude a box.
        occluders = world.solids if is_ball else world.all_walls + world.box_edges
        nearby_occluders = find_nearby_segments(*pose[:2], max_distance_m, occluders)
        height_m = _BALL_HEIGHT_M if is_ball else BOX_HEIGHT_M
        for column, ahead_m in _find_visible_strips(pose, span, get_polygon_edges(corners), nearby_occluders):
            strip_px = (span[1] - span[0]) / _STRIP_COUNT * min(_HEIGHT_PX, height_m * _FOCAL_PX / ahead_m)
            area_px, moment = area_px + strip_px, moment + strip_px * column
    patch_count = min(PATCHES, round(area_px / _PX_PER_PATCH))
    is_near = patch_count >= MIN_NEAR_PATCHES and 0 in sensor_models.read_ir(pose, world.solids)
    return patch_count, int(moment / area_px) if patch_count else 0, int(is_near)


def _get_column_span(pose: Pose, corners: tuple[Point, ...]) -> tuple[float, float] | None:
    """Return the left and right image columns of `corners`, or None if out of view."""
    x, y, heading = pose
    first_bearing, *other_bearings = (math.atan2(cy - y, cx - x) - heading for cx, cy in corners)
    first_bearing = math.remainder(first_bearing, math.tau)
    bearings = [
        first_bearing,
        *(first_bearing + math.remainder(bearing - first_bearing, math.tau) for bearing in other_bearings),
    ]
    for wrap_offset in 0, math.tau, -math.tau:
        left_bearing, right_bearing = (
            min(HALF_FOV, max(bearings) + wrap_offset),
            max(-HALF_FOV, min(bearings) + wrap_offset),
        )
        if left_bearing > right_bearing:
            return WIDTH_PX / 2 - _FOCAL_PX * math.tan(left_bearing), WIDTH_PX / 2 - _FOCAL_PX * math.tan(right_bearing)
    return None


def _find_visible_strips(
    pose: Pose, span: tuple[float, float], sides: list[Segment], occluders: list[Segment]
) -> Iterator[tuple[float, float]]:
    """Yield the column and forward distance of each unoccluded strip in `span`."""
    x, y, heading = pose
    for index in range(_STRIP_COUNT):
        column = span[0] + (span[1] - span[0]) * (index + 0.5) / _STRIP_COUNT
        bearing = math.atan((WIDTH_PX / 2 - column) / _FOCAL_PX)
        distance_m = cast_ray(x, y, heading + bearing, sides)
        if 0 < distance_m < cast_ray(x, y, heading + bearing, occluders) + 1e-6:
            yield column, distance_m * math.cos(bearing)
