"""Waypoint planning for a GoTo action, from the robot's current pose."""

import itertools
import math
from collections.abc import Mapping
from typing import NamedTuple, assert_never

from nlrobot.ir.actions import GoTo
from nlrobot.ir.destinations import POINT, Destination, Landmark, NavigationMode
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.expressions import get_literal_value
from nlrobot.ir.quantities import Quantity, Unit
from nlrobot.world.edits import can_fit_robot
from nlrobot.world.geometry import Point, Pose, cast_ray, get_path_segments, offset_point
from nlrobot.world.navigation import landmarks
from nlrobot.world.navigation.landmarks import ResolvedLandmark
from nlrobot.world.navigation.pathfinding import is_segment_clear
from nlrobot.world.world import ROBOT_RADIUS_M, World

Waypoint = tuple[Point, ...]  # Alternative points; reaching any one of them completes the waypoint.
_EXTRA_DISTANCES_M = [0.05 * n for n in range(20)]  # offsets tried if the point past an object is blocked


class WaypointPlan(NamedTuple):
    waypoints: tuple[Waypoint, ...]  # in visiting order
    target: ResolvedLandmark
    heading_deg: float | None = None  # final heading


def resolve_destination(
    destination: Destination, world: World, pose: Pose, locations: Mapping[str, Point]
) -> ResolvedLandmark:
    """Resolve `destination` on the map. Raises EvaluationError if it is not found.

    `locations` holds the user-defined locations and home.
    """
    target = None
    if isinstance(destination, str) or destination.kind == "named":
        point = (
            locations.get(destination) if isinstance(destination, str) else dict(world.names).get(destination.qualifier)
        )
        target = landmarks.resolve_point(world, point) if point else None
    else:
        target = landmarks.find_landmark(world, pose, destination.kind, destination.qualifier)
    if not target:
        raise EvaluationError(EvaluationErrorCode.NOT_ON_MAP, destination)
    return target


def plan_waypoints(action: GoTo, world: World, pose: Pose, locations: Mapping[str, Point]) -> WaypointPlan:
    """Plan the waypoints for an evaluated `action`. Raises EvaluationError."""
    position, heading_deg = pose[:2], math.degrees(pose[2])
    target = _resolve_target(action, world, pose, locations)
    match action.mode:
        case NavigationMode.TO:
            approach_points = (
                landmarks.get_approach_points(world, candidate, position)
                for candidate in (target, *target.alternatives)
            )
            plan = WaypointPlan((tuple(itertools.chain(*approach_points)),), target)
        case NavigationMode.FACE | NavigationMode.BACK_TO:
            x, y = target.get_aim_point(position)
            bearing_deg = math.degrees(math.atan2(y - position[1], x - position[0]))
            bearing_deg += 180 if action.mode is NavigationMode.BACK_TO else 0
            return WaypointPlan((), target, bearing_deg if math.dist((x, y), position) > 1e-3 else None)
        case NavigationMode.PAST:
            if not (pass_point := landmarks.get_point_past(target, pose)):
                raise EvaluationError(EvaluationErrorCode.NOT_AHEAD, action.destination)
            points = (offset_point(*pass_point, pose[2], extra_m, 0) for extra_m in _EXTRA_DISTANCES_M)
            free_points = [point for point in points if can_fit_robot(world, point)]
            plan = WaypointPlan((tuple(free_points[:1]),), target, heading_deg)
        case NavigationMode.AROUND:
            corners = landmarks.get_perimeter_route(target, position)
            if not all(is_segment_clear(world, side) for side in get_path_segments(corners)):
                raise EvaluationError(EvaluationErrorCode.NO_CLEARANCE, action.destination)
            waypoints = ((candidate,) if can_fit_robot(world, candidate) else () for candidate in (*corners, position))
            plan = WaypointPlan(tuple(waypoints), target, heading_deg)
        case NavigationMode.SHORT_OF:
            return WaypointPlan(((_get_stop_point(action, target, pose),),), target)
        case _:
            assert_never(action.mode)
    if not all(plan.waypoints):
        raise EvaluationError(EvaluationErrorCode.NO_CLEARANCE, action.destination)
    return plan


def _resolve_target(action: GoTo, world: World, pose: Pose, locations: Mapping[str, Point]) -> ResolvedLandmark:
    if action.destination == POINT:
        x, y = map(get_literal_value, action.coordinates)
        return ResolvedLandmark("point", ((x, y),))
    destination = action.destination
    if (
        action.mode in (NavigationMode.PAST, NavigationMode.SHORT_OF)
        and isinstance(destination, Landmark)
        and not destination.qualifier
    ):
        target_ahead = landmarks.find_landmark(world, pose, destination.kind, "ahead")
        if target_ahead:
            return target_ahead._replace(candidate_count=1)
    return resolve_destination(destination, world, pose, locations)


def _get_stop_point(action: GoTo, target: ResolvedLandmark, pose: Pose) -> Point:
    range_m = cast_ray(*pose, target.edges)
    if not target.vertices[1:]:
        (x, y), distance_m = target.vertices[0], math.dist(target.vertices[0], pose[:2])
        is_ahead = math.dist(offset_point(*pose, distance_m, 0), (x, y)) < ROBOT_RADIUS_M
        range_m = distance_m if is_ahead else math.inf
    if range_m == math.inf:
        raise EvaluationError(EvaluationErrorCode.NOT_AHEAD, action.destination)
    assert action.stop_distance
    if (length_m := range_m - ROBOT_RADIUS_M - get_literal_value(action.stop_distance)) < -0.005:
        raise EvaluationError(EvaluationErrorCode.TOO_NEAR, Quantity(round(range_m - ROBOT_RADIUS_M, 2), Unit.METRE))
    return offset_point(*pose, max(0, length_m), 0)
