"""Serialisation of a world as a world file."""

import json
import math
from collections.abc import Iterator

import yaml

from nlrobot import limits
from nlrobot.world.edits import find_free_start, get_object_colours, get_objects
from nlrobot.world.geometry import Point, Segment
from nlrobot.world.world import World

_MAX_YAML_SEGMENTS = 60


def serialise_world(world: World, fast: bool = False) -> str:
    """Return `world` as YAML. If `fast`, emit a large world as JSON, a faster YAML subset."""
    if fast and len(world.solids) + len(world.tape_segments) > _MAX_YAML_SEGMENTS:
        return json.dumps(to_world_document(world), ensure_ascii=False)
    return yaml.safe_dump(to_world_document(world), default_flow_style=None, sort_keys=False)


def to_world_document(world: World) -> dict[str, object]:
    lines = (line for polyline in get_objects(world, "line") for line in _clip_polyline(world, polyline))
    document = {
        "size": _round_numbers(*world.size) if world.size else "endless",
        "robot": {"at": [*find_free_start(world)], "heading": round(world.start_heading_deg, 4)},
        "walls": [
            _round_numbers(*clipped_wall) for wall in world.walls if (clipped_wall := _clip_segment(world, wall))
        ],
        "boxes": [
            _serialise_box(world, box) | ({"colour": colour} if colour else {})
            for box, colour in zip(world.boxes, get_object_colours(world, "box"), strict=True)
        ],
        "balls": [{"at": _round_numbers(*position), "colour": colour} for position, colour in world.balls],
        "lights": [{"at": _round_numbers(*lamp)} for lamp in world.lamps],
        "lines": [[_round_numbers(*point) for point in line] for line in lines],
        "places": [{"name": name, "at": _round_numbers(*position)} for name, position in world.names],
        "marks": [[_round_numbers(*point) for point in mark] for mark in world.marks],
        "dark": world.dark,
    }
    return {key: value for key, value in document.items() if value}


def _serialise_box(world: World, corners: tuple[Point, ...]) -> dict[str, object]:
    first_corner, second_corner, _, last_corner = corners
    size = math.dist(first_corner, second_corner), math.dist(first_corner, last_corner)
    box: dict[str, object] = {"at": _round_numbers(*first_corner), "size": _round_numbers(*size)}
    angle_deg = round(
        math.degrees(math.atan2(second_corner[1] - first_corner[1], second_corner[0] - first_corner[0])), 9
    )
    return box | {"angle": angle_deg} if angle_deg or not all(map(world.contains, corners)) else box


def _round_numbers(*numbers: float) -> list[float]:
    return [round(number, 9) + 0 for number in numbers]


def _clip_polyline(world: World, line: tuple[Point, ...]) -> Iterator[tuple[Point, ...]]:
    if all(map(world.contains, line)):
        yield line
    elif clipped_segment := _clip_segment(world, (*line[0], *line[-1])):  # only a straight line can cross the boundary
        yield clipped_segment[:2], clipped_segment[2:]


def _clip_segment(world: World, segment: Segment) -> Segment | None:
    """Return the part of `segment` inside `world`, or None."""
    max_side_m = limits.MAX_WORLD_SIDE_M
    lower_bound, upper_bounds = (0, world.size) if world.size else (-max_side_m, (max_side_m, max_side_m))
    t_min, t_max = 0.0, 1.0
    for start, end, upper_bound in zip(segment[:2], segment[2:], upper_bounds, strict=True):
        if start != end:
            t_enter, t_exit = sorted((edge - start) / (end - start) for edge in (lower_bound, upper_bound))
            t_min, t_max = max(t_min, t_enter), min(t_max, t_exit)
        elif not lower_bound <= start <= upper_bound:
            return None
    x, y, dx, dy = *segment[:2], segment[2] - segment[0], segment[3] - segment[1]
    return (x + t_min * dx, y + t_min * dy, x + t_max * dx, y + t_max * dy) if t_min <= t_max else None
