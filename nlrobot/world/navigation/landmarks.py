"""Landmark lookup on the map, and the points for approaching, passing or circling one."""

import itertools
import math
from dataclasses import replace
from typing import NamedTuple

from nlrobot.world.edits import ObjectPoints, can_fit_robot, find_object_indexes, get_objects, is_centred_at
from nlrobot.world.geometry import (
    Point,
    Pose,
    Segment,
    cast_ray,
    get_centroid,
    get_path_segments,
    get_polygon_edges,
    is_in_polygon,
    offset_point,
    project_onto_segment,
)
from nlrobot.world.world import ROBOT_RADIUS_M, World

APPROACH_DISTANCE_M = ROBOT_RADIUS_M + 0.1  # from the robot's centre to the object, on arrival
_BEARING_DEG = {"ahead": 0, "left": 90, "behind": 180, "right": -90}
_AXIS_FRACTIONS = {"left": (0, 0.0), "right": (0, 1.0), "bottom": (1, 0.0), "top": (1, 1.0)}
_MAX_CANDIDATES = 5
_PASS_DISTANCE_M = ROBOT_RADIUS_M + 0.16


class ResolvedLandmark(NamedTuple):
    kind: str  # wall, box (or ball), lamp, line, point, or spot (obstructed)
    vertices: ObjectPoints
    candidate_count: int = 1  # The number of candidates from which this landmark was selected as the nearest.
    hit: Point | None = None  # the targeted point on a wall
    alternatives: tuple[ResolvedLandmark, ...] = ()  # The next nearest candidates, which may have shorter routes.

    @property
    def edges(self) -> list[Segment]:
        if self.kind == "box":
            return get_polygon_edges(self.vertices)
        return get_path_segments(self.vertices) or [(*self.vertices[0], *self.vertices[0])]

    def get_nearest_point(self, origin: Point) -> Point:
        return self.hit or min(
            (project_onto_segment(*origin, edge) for edge in self.edges), key=lambda point: math.dist(point, origin)
        )

    def get_aim_point(self, origin: Point) -> Point:
        return get_centroid(self.vertices) if self.kind == "box" else self.get_nearest_point(origin)

    def get_distance_m(self, robot_position: Point) -> float:
        """Return the distance from the robot's edge to an object, or its centre to a point."""
        body_m = ROBOT_RADIUS_M * (self.kind != "point")
        return max(0, math.dist(robot_position, self.get_nearest_point(robot_position)) - body_m)


def resolve_point(world: World, point: Point) -> ResolvedLandmark:
    """Return the box, ball or lamp at `point`, or else the point itself."""
    boxes = (candidate for candidate in _get_boxes_and_balls(world) if is_in_polygon(candidate.vertices, point))
    lamps = (ResolvedLandmark("lamp", (lamp,)) for lamp in world.lamps if is_centred_at((lamp,), point))
    return next(itertools.chain(boxes, lamps), ResolvedLandmark("point", (point,)))


def find_landmark(world: World, pose: Pose, kind: str, qualifier: str) -> ResolvedLandmark | None:
    """Return the nearest landmark of `kind`, or None.

    `qualifier` selects a side of the robot or, for a region of the room, the region.
    """
    if kind in ("part", "corner", "far side"):
        return _find_region(world, pose, kind, qualifier)
    if kind == "obstacle":
        unbounded_world = replace(world, size=None)
        nearest_by_kind = (
            find_landmark(unbounded_world, pose, candidate, qualifier) for candidate in ("box", "ball", "wall")
        )
        return min(filter(None, nearest_by_kind), key=lambda landmark: landmark.get_distance_m(pose[:2]), default=None)
    colour, _, kind = kind.rpartition(" ")
    objects = [(wall[:2], wall[2:]) for wall in world.all_walls] if kind == "wall" else get_objects(world, kind)
    if kind in ("box", "ball"):
        indexes = find_object_indexes(world, kind, colour)
        objects = [objects[index] if kind == "box" else world.balls[index].vertices for index in indexes]
        kind = "box"
    candidates, position = [ResolvedLandmark(kind, vertices) for vertices in objects], pose[:2]
    if qualifier in _BEARING_DEG:
        bearing = pose[2] + math.radians(_BEARING_DEG[qualifier])
        hits = [(cast_ray(*position, bearing, candidate.edges), candidate) for candidate in candidates]
        distance_m, nearest_landmark = min(hits, default=(math.inf, None))
        if nearest_landmark and distance_m < math.inf:
            hit = offset_point(*position, bearing, distance_m, 0)
            return nearest_landmark._replace(hit=hit) if kind == "wall" else nearest_landmark
        candidates = [landmark for landmark in candidates if kind != "wall" and _is_toward(position, bearing, landmark)]
    candidates.sort(key=lambda candidate: candidate.get_distance_m(position))
    return (
        candidates[0]._replace(candidate_count=len(candidates), alternatives=tuple(candidates[1:_MAX_CANDIDATES]))
        if candidates
        else None
    )


def get_approach_points(world: World, landmark: ResolvedLandmark, robot_position: Point) -> tuple[Point, ...]:
    """Return the unobstructed positions at which the robot has arrived at `landmark`."""
    nearest_point = landmark.get_nearest_point(robot_position)
    points = [nearest_point]
    if landmark.kind not in ("point", "line"):
        if landmark.get_distance_m(robot_position) <= APPROACH_DISTANCE_M - ROBOT_RADIUS_M + 1e-3:
            candidates = [robot_position]
        else:
            candidates = [
                offset_point(*nearest_point, _get_bearing(nearest_point, robot_position), APPROACH_DISTANCE_M, 0)
            ]
        for x1, y1, x2, y2 in landmark.edges if landmark.vertices[1:] and not landmark.hit else ():
            midpoint, edge_angle = ((x1 + x2) / 2, (y1 + y2) / 2), math.atan2(y2 - y1, x2 - x1)
            candidates += [offset_point(*midpoint, edge_angle, 0, sign * APPROACH_DISTANCE_M) for sign in (1, -1)]
        if not landmark.vertices[1:]:
            candidates += [offset_point(*nearest_point, n * math.tau / 8, APPROACH_DISTANCE_M, 0) for n in range(8)]
        # Exclude points that a wall separates from the landmark.
        points = [
            candidate
            for candidate in candidates
            if has_line_of_sight(world, candidate, landmark.get_nearest_point(candidate))
        ]
    return tuple(candidate for candidate in points if can_fit_robot(world, candidate))


def get_point_past(landmark: ResolvedLandmark, pose: Pose) -> Point | None:
    """Return a point past `landmark` along the heading of `pose`; None unless it is ahead."""
    x, y, heading = pose
    ahead_m = max((px - x) * math.cos(heading) + (py - y) * math.sin(heading) for px, py in landmark.vertices)
    is_ahead = _is_toward((x, y), heading, landmark) or cast_ray(x, y, heading, landmark.edges) < math.inf
    return offset_point(*pose, ahead_m + _PASS_DISTANCE_M, 0) if is_ahead else None


def get_perimeter_route(landmark: ResolvedLandmark, robot_position: Point) -> list[Point]:
    """Return a closed anticlockwise route around `landmark`, from the nearest corner."""
    xs, ys = zip(*landmark.vertices, strict=True)
    left, right = min(xs) - APPROACH_DISTANCE_M, max(xs) + APPROACH_DISTANCE_M
    bottom, top = min(ys) - APPROACH_DISTANCE_M, max(ys) + APPROACH_DISTANCE_M
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    first_index = min(range(4), key=lambda n: math.dist(corners[n], robot_position))
    return [corners[(first_index + n) % 4] for n in range(5)]


def _find_region(world: World, pose: Pose, kind: str, qualifier: str) -> ResolvedLandmark | None:
    if not (size := world.size):
        return None
    position = pose[:2]
    if kind == "corner" and not qualifier:
        names = (f"{vertical} {horizontal}" for vertical in ("top", "bottom") for horizontal in ("left", "right"))
        corners = filter(None, (_find_region(world, pose, kind, name) for name in names))
        return min(corners, key=lambda candidate: candidate.get_distance_m(position))._replace(candidate_count=4)
    # For a side of the room, the coordinate on the other axis is unchanged.
    point = [*position] if qualifier or kind == "far side" else [size[0] / 2, size[1] / 2]
    if kind == "far side":
        qualifier = "left" if position[0] > size[0] / 2 else "right"
    for axis, fraction in map(_AXIS_FRACTIONS.__getitem__, qualifier.split()):
        inset_m = min(APPROACH_DISTANCE_M, size[axis] / 2)
        point[axis] = inset_m + fraction * (size[axis] - 2 * inset_m)
    target = point[0], point[1]
    if can_fit_robot(world, target):
        return ResolvedLandmark("point", (target,))
    obstacles = (
        box
        for box in _get_boxes_and_balls(world)
        if is_in_polygon(box.vertices, target) or not box.get_distance_m(target)
    )
    return next(obstacles, ResolvedLandmark("spot", (target,)))


def _get_boxes_and_balls(world: World) -> list[ResolvedLandmark]:
    return [ResolvedLandmark("box", vertices) for vertices in (*world.boxes, *(ball.vertices for ball in world.balls))]


def _get_bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _is_toward(position: Point, bearing: float, landmark: ResolvedLandmark) -> bool:
    return math.cos(_get_bearing(position, landmark.get_nearest_point(position)) - bearing) > 0.5


def has_line_of_sight(world: World, start: Point, end: Point) -> bool:
    return cast_ray(*start, _get_bearing(start, end), world.solids) >= math.dist(start, end) - 1e-3
