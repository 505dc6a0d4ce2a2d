"""The world model: objects on the floor, and the robot's start pose."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nlrobot.world.geometry import (
    Point,
    Pose,
    Segment,
    get_path_segments,
    get_polygon_edges,
    make_rectangle,
    offset_point,
)

ROBOT_RADIUS_M = 0.09
TAPE_WIDTH_M = 0.02
BALL_RADIUS_M, BALL_SIDES = 0.05, 12
BOX_HEIGHT_M = 0.16


class Ball(NamedTuple):
    position: Point
    colour: str

    @property
    def vertices(self) -> tuple[Point, ...]:
        """The collision polygon. A ball is a static solid, like a box, except to the camera."""
        angles = (n * math.tau / BALL_SIDES for n in range(BALL_SIDES))
        return tuple(offset_point(*self.position, angle, BALL_RADIUS_M, 0) for angle in angles)


@dataclass(frozen=True)
class World:
    name: str
    size: Point | None  # None: unbounded
    start: Point
    start_heading_deg: float = 0
    walls: tuple[Segment, ...] = ()
    boxes: tuple[tuple[Point, ...], ...] = ()  # four corners per box
    lamps: tuple[Point, ...] = ()
    tapes: tuple[tuple[Point, ...], ...] = ()  # one polyline per tape
    dark: bool = False
    names: tuple[tuple[str, Point], ...] = ()  # named locations and the objects at them
    marks: tuple[tuple[Point, ...], ...] = ()  # display only, such as a goal; never sensed
    balls: tuple[Ball, ...] = ()
    box_colours: tuple[str, ...] = ()  # Parallel to `boxes`, with trailing empty strings removed.

    @cached_property
    def all_walls(self) -> tuple[Segment, ...]:
        """The walls, including the boundary walls."""
        return (*(get_polygon_edges(make_rectangle(0, 0, *self.size)) if self.size else ()), *self.walls)

    @cached_property
    def box_edges(self) -> tuple[Segment, ...]:
        return tuple(edge for box in self.boxes for edge in get_polygon_edges(box))

    @cached_property
    def tape_segments(self) -> tuple[Segment, ...]:
        return tuple(segment for polyline in self.tapes for segment in get_path_segments(polyline))

    @cached_property
    def solids(self) -> tuple[Segment, ...]:
        ball_edges = (edge for ball in self.balls for edge in get_polygon_edges(ball.vertices))
        return (*self.all_walls, *self.box_edges, *ball_edges)

    @cached_property
    def objects_by_colour(self) -> dict[str, list[tuple[tuple[Point, ...], bool]]]:
        """The (vertices, is_ball) pairs of the coloured boxes and balls, keyed by colour."""
        objects: dict[str, list[tuple[tuple[Point, ...], bool]]] = {}
        for box, colour in zip(self.boxes, self.box_colours, strict=False):
            if colour:
                objects.setdefault(colour, []).append((box, False))
        for ball in self.balls:
            objects.setdefault(ball.colour, []).append((ball.vertices, True))
        return objects

    @property
    def start_pose(self) -> Pose:
        return *self.start, math.radians(self.start_heading_deg % 360)

    def contains(self, point: Point) -> bool:
        return self.size is None or all(0 <= point[i] <= self.size[i] for i in (0, 1))


def trim_colours(colours: list[str]) -> tuple[str, ...]:
    """Strip trailing empty strings from `colours`, so that equivalent worlds compare equal."""
    return tuple(colours[: max((n for n, colour in enumerate(colours, 1) if colour), default=0)])
