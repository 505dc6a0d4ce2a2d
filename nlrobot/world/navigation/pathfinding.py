"""Pathfinding around walls and boxes, allowing for the robot's radius."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nlrobot.world.geometry import (
    Point,
    Segment,
    find_nearby_segments,
    get_path_segments,
    get_segment_distance,
    get_segment_gap,
    is_in_polygon,
    offset_point,
)
from nlrobot.world.world import ROBOT_RADIUS_M, World

Route = tuple[Point, ...]  # from the start to a goal

# The clearance margin per side. The default allows for drift; the minimum lets the robot pass through a narrow door.
_MIN_MARGIN_M, _DEFAULT_MARGIN_M = 0.01, 0.06
_RADIUS_TOLERANCE_M = 0.01
_MAX_DETOUR_RATIO = 1.3  # The maximum route length, relative to that of the minimum-margin route.


@lru_cache(maxsize=16)  # Cached, because each route is requested at planning time and again at execution.
def find_route(world: World, start: Point, goals: tuple[Point, ...]) -> Route | None:
    """Return a route from `start` to the goal with the shortest path, or None.

    May be slow unless `find_straight_route` succeeds.
    """
    if straight_route := find_straight_route(world, start, goals):
        return straight_route
    # Lazy import: shapely is slow to load, and most routes are straight.
    from nlrobot.world.navigation.navmesh import NavMesh

    def search_mesh(margin_m: float, max_length_m: float) -> Route | None:
        radius_m = ROBOT_RADIUS_M + margin_m
        goal_by_free_point = {
            free_point: goal for goal in goals if (free_point := _find_nearest_free(world, goal, radius_m)) is not None
        }
        free_start = _find_nearest_free(world, start, radius_m)
        if free_start is None or not goal_by_free_point:
            return None
        path = NavMesh(world, radius_m, [free_start, *goal_by_free_point]).find_path(
            free_start, [*goal_by_free_point], max_length_m
        )
        return tuple(dict.fromkeys([start, *path, goal_by_free_point[path[-1]]])) if path else None

    narrow_route = search_mesh(_MIN_MARGIN_M, math.inf)
    return narrow_route and (
        search_mesh(_DEFAULT_MARGIN_M, _MAX_DETOUR_RATIO * get_path_length(narrow_route) + 0.3) or narrow_route
    )


def find_straight_route(world: World, start: Point, goals: Sequence[Point]) -> Route | None:
    """Return a straight route to the nearest of `goals`, or None.

    The route must maintain the clearance of its endpoints, up to the default margin.
    """
    goal = min(goals, key=lambda candidate: math.dist(start, candidate), default=None)
    if goal is None:
        return None
    endpoint_clearance_m = min(get_local_clearance(world, start), get_local_clearance(world, goal))
    required_m = max(ROBOT_RADIUS_M, min(ROBOT_RADIUS_M + _DEFAULT_MARGIN_M, endpoint_clearance_m))
    return (start, goal) if is_segment_clear(world, (*start, *goal), required_m) else None


def is_segment_clear(world: World, segment: Segment, radius_m: float = ROBOT_RADIUS_M) -> bool:
    x1, y1, x2, y2 = segment
    search_radius_m = math.hypot(x2 - x1, y2 - y1) / 2 + radius_m
    nearby_solids = find_nearby_segments((x1 + x2) / 2, (y1 + y2) / 2, search_radius_m, world.solids)
    return all(_has_clearance(segment, solid, radius_m) for solid in nearby_solids)


def _has_clearance(segment: Segment, solid: Segment, radius_m: float) -> bool:
    """Return whether `segment` stays at least `radius_m` from `solid`.

    A smaller robot may start slightly closer, provided that the distance does not decrease.
    """
    gap_m = get_segment_gap(segment, solid) + 1e-6
    return gap_m >= radius_m or (
        ROBOT_RADIUS_M - _RADIUS_TOLERANCE_M <= get_segment_distance(*segment[:2], solid) + 1e-6 < ROBOT_RADIUS_M
        and gap_m >= get_segment_distance(*segment[:2], solid)
    )


def get_local_clearance(world: World, point: Point) -> float:
    """Return the distance from `point` to the nearest solid; inf beyond two robot radii."""
    nearby_solids = find_nearby_segments(*point, 2 * ROBOT_RADIUS_M, world.solids)
    return min((get_segment_gap((*point, *point), solid) for solid in nearby_solids), default=math.inf)


def get_path_length(points: Sequence[Point]) -> float:
    return sum(itertools.starmap(math.dist, itertools.pairwise(points)))


def simplify_path(points: Sequence[Point], tolerance_m: float) -> list[Point]:
    """Return `points` without those collinear with their neighbours within `tolerance_m`."""
    corners, skipped_points = list(points[:1]), []
    for point, next_point in itertools.pairwise(points[1:]):
        skipped_points.append(point)
        (segment,) = get_path_segments([corners[-1], next_point])
        if any(
            get_segment_gap((*skipped_point, *skipped_point), segment) > tolerance_m
            for skipped_point in skipped_points[-20:]
        ):
            corners, skipped_points = [*corners, point], []
    return [*corners, *points[1:][-1:]]


def _find_nearest_free(world: World, point: Point, radius_m: float) -> Point | None:
    """Return a directly reachable point near `point` with `radius_m` of clearance, or None.

    `point` itself may lack clearance, because the robot may start against a wall.
    """
    from nlrobot.world.navigation.navmesh import CIRCUMRADIUS_RATIO

    if not world.contains(point) or any(is_in_polygon(box, point) for box in world.boxes):
        return None
    radius_m = radius_m * CIRCUMRADIUS_RATIO + 1e-4
    nearby_solids = find_nearby_segments(*point, 3 * radius_m, world.solids)
    for candidate in _iter_nearby_points(point, radius_m):
        is_free = not find_nearby_segments(*candidate, radius_m, nearby_solids)
        if is_free and all(_has_clearance((*point, *candidate), solid, ROBOT_RADIUS_M) for solid in nearby_solids):
            return candidate
    return None


def _iter_nearby_points(point: Point, search_radius_m: float) -> Iterator[Point]:
    yield point
    for fraction, angle_index in itertools.product((0.1, 0.25, 0.5, 0.8), range(16)):
        yield offset_point(*point, angle_index * math.tau / 16, fraction * search_radius_m, 0)
