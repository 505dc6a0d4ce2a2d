"""Adding, moving and removing world objects by map coordinates."""

import math
from collections.abc import Sequence
from dataclasses import replace

from nlrobot import limits
from nlrobot.world.errors import WorldError
from nlrobot.world.geometry import (
    Point,
    Segment,
    get_centroid,
    get_clearance,
    get_path_segments,
    get_polygon_edges,
    is_in_polygon,
    make_rectangle,
)
from nlrobot.world.world import ROBOT_RADIUS_M, Ball, World, trim_colours

ObjectPoints = tuple[Point, ...]  # vertices, or the centre of a lamp or ball
OBJECT_TYPES = ("wall", "box", "lamp", "line", "ball")
_SELECTION_RADIUS_M = 0.15
_MIN_SIZE_M = 0.02
_RING_COUNT, _RING_SPACING_M, _POINTS_PER_RING = 200, 0.05, 16


def get_objects(world: World, object_type: str) -> list[ObjectPoints]:
    match object_type:
        case "wall":
            return [(wall[:2], wall[2:]) for wall in world.walls]
        case "box":
            return list(world.boxes)
        case "lamp":
            return [(lamp,) for lamp in world.lamps]
        case "ball":
            return [(ball.position,) for ball in world.balls]
    return list(world.tapes)


def get_object_colours(world: World, object_type: str) -> list[str]:
    """Return the colour of each object from `get_objects`; an empty string if it has none."""
    if object_type == "ball":
        return [ball.colour for ball in world.balls]
    colours = world.box_colours if object_type == "box" else ()
    return [*colours, *[""] * (len(get_objects(world, object_type)) - len(colours))]


def format_object_name(object_type: str, colour: str) -> str:
    return f"{colour} {object_type}".strip()


def find_object_indexes(world: World, object_type: str, colour: str) -> list[int]:
    """Return the indexes of the objects with `colour`, or of all if `colour` is empty."""
    return [
        index
        for index, object_colour in enumerate(get_object_colours(world, object_type))
        if colour in ("", object_colour)
    ]


def add_object(world: World, object_type: str, points: Sequence[Point], colour: str = "") -> World:
    """Return `world` with an object of `object_type` added at `points`. Raises WorldError if the edit is invalid."""
    check_inside(world, points)
    new_objects: list[ObjectPoints] = [tuple(points)]
    if object_type == "box":
        (left, right), (bottom, top) = map(sorted, zip(*points, strict=True))
        new_objects, size_m = (
            [make_rectangle(left, bottom, right - left, top - bottom)],
            min(right - left, top - bottom),
        )
    else:
        size_m = max(math.dist(points[0], point) for point in points)
    if object_type not in ("lamp", "ball") and size_m < _MIN_SIZE_M - 1e-9:
        raise WorldError(f"That {object_type} is too small: it must be at least {100 * _MIN_SIZE_M:.0f} cm.")
    return append_objects(world, object_type, new_objects, colour)


def append_objects(world: World, object_type: str, new_objects: list[ObjectPoints], colour: str) -> World:
    colours = [*get_object_colours(world, object_type), *[colour] * len(new_objects)]
    updated_world = _replace_objects(world, object_type, [*get_objects(world, object_type), *new_objects], colours)
    segment_count = len(updated_world.solids) - 4 * bool(updated_world.size) + len(updated_world.tape_segments)
    if segment_count > limits.MAX_WORLD_SEGMENTS or len(updated_world.lamps) > limits.MAX_WORLD_LAMPS:
        raise WorldError(f"This world is too full for another {object_type}.")
    return updated_world


def remove_object(world: World, object_type: str, index: int) -> World:
    objects, colours = get_objects(world, object_type), get_object_colours(world, object_type)
    removed_vertices, _ = objects.pop(index), colours.pop(index)
    names = tuple((name, point) for name, point in world.names if not is_centred_at(removed_vertices, point))
    return replace(_replace_objects(world, object_type, objects, colours), names=names)


def move_object(world: World, object_type: str, index: int, start: Point, end: Point) -> World:
    objects = get_objects(world, object_type)
    old_points, dx, dy = objects[index], end[0] - start[0], end[1] - start[1]
    objects[index] = new_points = tuple((round(x + dx, 6), round(y + dy, 6)) for x, y in old_points)
    # A wall placed beside the robot may already have one endpoint outside the world.
    check_inside(
        world, [point for point, old_point in zip(new_points, old_points, strict=True) if world.contains(old_point)]
    )
    names = tuple(
        (name, get_centroid(new_points) if is_centred_at(old_points, point) else point) for name, point in world.names
    )
    return replace(_replace_objects(world, object_type, objects, get_object_colours(world, object_type)), names=names)


def truncate_objects(world: World, object_type: str, count: int) -> World:
    """Return `world` with only the first `count` objects of `object_type`, in insertion order."""
    objects = get_objects(world, object_type)
    names = [pair for pair in world.names if not any(is_centred_at(vertices, pair[1]) for vertices in objects[count:])]
    return replace(
        _replace_objects(world, object_type, objects[:count], get_object_colours(world, object_type)[:count]),
        names=tuple(names),
    )


def find_object_index(world: World, object_type: str, position: Point, colour: str = "") -> int:
    """Return the index of the object at `position`, for `remove_object` and `move_object`."""
    objects = get_objects(world, object_type)

    def get_distance_m(index: int) -> float:
        vertices = objects[index]
        if object_type == "box":
            return 0 if is_in_polygon(vertices, position) else get_clearance(*position, get_polygon_edges(vertices))
        return (
            get_clearance(*position, get_path_segments(vertices)) if vertices[1:] else math.dist(vertices[0], position)
        )

    # On a tie, prefer the newer object.
    index = min(reversed(find_object_indexes(world, object_type, colour)), key=get_distance_m, default=None)
    if index is None or get_distance_m(index) > _SELECTION_RADIUS_M:
        raise WorldError(
            f"There is no {format_object_name(object_type, colour)} at x {position[0]:g} y {position[1]:g}."
        )
    return index


def is_centred_at(vertices: ObjectPoints, point: Point) -> bool:
    """Return whether `point` is the centroid of `vertices`; this links a name to its object."""
    return math.dist(get_centroid(vertices), point) < 1e-3


def can_fit_robot(world: World, position: Point) -> bool:
    if not world.contains(position) or any(is_in_polygon(box, position) for box in world.boxes):
        return False
    return not world.solids or get_clearance(*position, world.solids) >= ROBOT_RADIUS_M - 1e-9


def find_free_start(world: World) -> Point:
    """Return the start of `world`, or the nearest free position if it is obstructed."""
    x, y = world.start
    for ring in range(_RING_COUNT):
        radius_m = ring * _RING_SPACING_M * (1 + ring / 20)
        for n in range(_POINTS_PER_RING if ring else 1):
            angle = n * math.tau / _POINTS_PER_RING
            position = round(x + radius_m * math.cos(angle), 3), round(y + radius_m * math.sin(angle), 3)
            if can_fit_robot(world, position := position if ring else world.start):
                return position
    return world.start


def check_inside(world: World, points: Sequence[Point]) -> None:
    for x, y in points:
        if not (world.contains((x, y)) and max(abs(x), abs(y)) <= limits.MAX_WORLD_SIDE_M):
            raise WorldError(f"x {x:g} y {y:g} is outside the world.")


def _replace_objects(world: World, object_type: str, objects: list[ObjectPoints], colours: list[str]) -> World:
    segments: tuple[Segment, ...] = tuple(segment for vertices in objects for segment in get_path_segments(vertices))
    match object_type:
        case "wall":
            return replace(world, walls=segments)
        case "box":
            return replace(world, boxes=tuple(objects), box_colours=trim_colours(colours))
        case "ball":
            balls = (Ball(position, colour or "red") for (position,), colour in zip(objects, colours, strict=True))
            return replace(world, balls=tuple(balls))
        case "lamp":
            return replace(world, lamps=tuple(vertices[0] for vertices in objects))
    return replace(world, tapes=tuple(objects))
