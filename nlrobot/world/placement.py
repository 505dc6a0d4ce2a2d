"""Placement of objects relative to the robot."""

import math
from dataclasses import replace

from nlrobot import limits
from nlrobot.world.edits import add_object, append_objects
from nlrobot.world.errors import WorldError
from nlrobot.world.geometry import Point, Pose, cast_ray, offset_point
from nlrobot.world.world import BALL_RADIUS_M, ROBOT_RADIUS_M, World

_BEARING_DEG = {"ahead": 0, "left": 90, "behind": 180, "right": -90}
_BOX_SIZE_M = 0.3


def place_object(
    world: World, pose: Pose, object_type: str, direction: str, gap_m: float | None, colour: str = ""
) -> World:
    """Return `world` with an `object_type` added `gap_m` from the robot's edge.

    If `gap_m` is None, the object is placed in range of the sensor for `direction`.
    """
    is_lateral = direction in ("left", "right")
    x, y, heading = pose
    bearing = heading + math.radians(_BEARING_DEG[direction])
    if object_type == "lamp" and is_lateral:
        bearing = (heading + bearing) / 2  # Place the lamp diagonally ahead, because the light sensors face forward.
    if object_type == "ball" and is_lateral and gap_m is None:
        bearing = (
            heading + (bearing - heading) / 3
        )  # Place the ball closer to the heading, because the camera faces forward.
    if gap_m is None:
        gap_m = {"lamp": 0.4, "ball": 0.4, "line": 0.2}.get(object_type, 0.06 if is_lateral else 0.11)
        if object_type in ("lamp", "ball"):
            clearance_m = cast_ray(x, y, bearing, world.solids) - ROBOT_RADIUS_M - 0.02
            gap_m = max(0, min(gap_m, clearance_m - 2 * BALL_RADIUS_M * (object_type == "ball")))
    distance_m = ROBOT_RADIUS_M + gap_m
    # Shift a lateral object forward, into the sensor's field of view.
    shift_m = {"left": -0.1, "right": 0.1}.get(direction, 0)

    def get_point(forward_m: float, lateral_m: float) -> Point:
        return offset_point(x, y, bearing, distance_m + forward_m, lateral_m)

    if not world.contains(get_point(0, 0)):
        raise WorldError(f"There is no room for a {object_type} there: it would be outside the world.")
    is_full = len(world.solids) + len(world.tape_segments) >= limits.MAX_WORLD_SEGMENTS
    if is_full or (object_type == "lamp" and len(world.lamps) >= limits.MAX_WORLD_LAMPS):
        raise WorldError(f"This world is too full for another {object_type}.")
    segment = (*get_point(0, shift_m - 0.3), *get_point(0, shift_m + 0.3))
    match object_type:
        case "wall":
            return replace(world, walls=(*world.walls, segment))
        case "line":
            return replace(world, tapes=(*world.tapes, (segment[:2], segment[2:])))
        case "lamp":
            return replace(world, lamps=(*world.lamps, get_point(0, 0)))
        case "ball":
            return add_object(world, object_type, [get_point(BALL_RADIUS_M, 0)], colour)
    min_lateral_m, max_lateral_m = shift_m - _BOX_SIZE_M / 2, shift_m + _BOX_SIZE_M / 2
    box = (
        get_point(0, min_lateral_m),
        get_point(_BOX_SIZE_M, min_lateral_m),
        get_point(_BOX_SIZE_M, max_lateral_m),
        get_point(0, max_lateral_m),
    )
    return append_objects(world, object_type, [box], colour)
