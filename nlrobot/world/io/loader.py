"""Loading and validation of world files."""

import math
import os
from dataclasses import replace
from importlib import resources
from pathlib import Path

import yaml

from nlrobot import limits
from nlrobot.files import FileError, expand_user_path, read_text
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.errors import WorldError
from nlrobot.world.geometry import (
    Point,
    Segment,
    get_centroid,
    get_clearance,
    get_polygon_edges,
    is_in_polygon,
    make_rectangle,
    offset_point,
)
from nlrobot.world.io.yaml_validation import YamlValidator
from nlrobot.world.world import BALL_SIDES, ROBOT_RADIUS_M, Ball, World, trim_colours

BUILTIN_WORLDS = ("room", "open", "maze", "track", "lamp")
_KEYS = ("size", "robot", "walls", "boxes", "balls", "lights", "lines", "places", "marks", "dark")
_COLOUR_KEYS = ("colour", "color")


def load_world(name: str | os.PathLike[str]) -> World:
    """Load the world `name`, which is a built-in name or a file path."""
    if isinstance(name, str) and name.lower() in BUILTIN_WORLDS:
        file = resources.files("nlrobot.world.built_in") / f"{name.lower()}.yaml"
        return WorldValidator(name.lower()).parse(file.read_text(encoding="utf-8"), name.lower())
    path = expand_user_path(os.fspath(name))
    try:
        text = read_text(path, limits.MAX_WORLD_BYTES)
    except FileError as error:
        hint = "" if path.suffix else f" The built-in worlds are {', '.join(BUILTIN_WORLDS)}."
        raise WorldError(f"{error}{hint}") from None
    return WorldValidator(path).parse(text, path.stem)


def parse_world(text: str, name: str) -> World:
    return WorldValidator(name).parse(text, name)


class WorldValidator(YamlValidator):
    def __init__(self, source: Path | str) -> None:
        super().__init__(source)
        self._size: Point | None = None
        self._segment_count = 0
        self._names: dict[str, Point] = {}
        self._box_colours: list[str] = []

    def parse(self, text: str, name: str) -> World:
        return self.read_world(self._compose_tree(text), name)

    def read_world(self, root: yaml.Node, name: str, extra_keys: tuple[str, ...] = ()) -> World:
        mapping = self._read_mapping(root, "the file", _KEYS + extra_keys, required=("size",))
        self._size = size = self._read_size(mapping["size"])
        robot = {}
        if "robot" in mapping:
            robot = self._read_mapping(mapping["robot"], "robot", ("at", "heading"))
        centre = (size[0] / 2, size[1] / 2) if size else (0.0, 0.0)
        heading_node = robot.get("heading")
        world = World(
            name=name,
            size=size,
            start=self._read_point(robot["at"], "robot.at") if "at" in robot else centre,
            start_heading_deg=self._read_number(heading_node, "robot.heading") if heading_node else 0,
            walls=tuple(self._read_wall(*item) for item in self._read_items(mapping, "walls")),
            boxes=tuple(self._read_box(*item) for item in self._read_items(mapping, "boxes")),
            balls=tuple(self._read_ball(*item) for item in self._read_items(mapping, "balls")),
            lamps=tuple(self._read_lamp(*item) for item in self._read_items(mapping, "lights")),
            tapes=tuple(self._read_polyline(*item) for item in self._read_items(mapping, "lines")),
            marks=tuple(self._read_polyline(*item, is_mark=True) for item in self._read_items(mapping, "marks")),
            dark=self._read_bool(mapping["dark"], "dark") if "dark" in mapping else False,
        )
        for node, key in self._read_items(mapping, "places"):
            location = self._read_mapping(node, key, ("name", "at"), required=("name", "at"))
            self._register_name(location, key, self._read_point(location["at"], f"{key}, at"))
        world = replace(world, names=tuple(self._names.items()), box_colours=trim_colours(self._box_colours))
        if len(world.lamps) > limits.MAX_WORLD_LAMPS:
            raise self._make_error(mapping["lights"], "lights", f"the limit is {limits.MAX_WORLD_LAMPS} lamps")
        self._check_start(world, robot.get("at", mapping.get("robot", root)))
        return world

    def _read_size(self, node: yaml.Node) -> Point | None:
        if isinstance(node, yaml.ScalarNode) and node.value.lower() == "endless":
            return None
        width, height = self._read_numbers(node, "size", "width, height")
        min_side_m, max_side_m = 2 * ROBOT_RADIUS_M, limits.MAX_WORLD_SIDE_M
        if not (min_side_m <= width <= max_side_m and min_side_m <= height <= max_side_m):
            raise self._make_error(node, "size", f"each side must be from {min_side_m} to {max_side_m} metres")
        return width, height

    def _read_point(self, node: yaml.Node, key: str) -> Point:
        x, y = self._read_numbers(node, key, "x, y")
        return self._check_bounds(node, key, x, y)

    def _read_unbounded_point(self, node: yaml.Node, key: str) -> Point:
        x, y = self._read_numbers(node, key, "x, y")
        return self._check_bounds(node, key, x, y, tolerance_m=limits.MAX_WORLD_SIDE_M)

    def _check_bounds(self, node: yaml.Node, key: str, x: float, y: float, tolerance_m: float = 0) -> Point:
        max_side_m = limits.MAX_WORLD_SIDE_M
        (min_coordinate, (right, top)) = (0, self._size) if self._size else (-max_side_m, (max_side_m, max_side_m))
        if max(min_coordinate - x, min_coordinate - y, x - right - 1e-9, y - top - 1e-9) > tolerance_m:
            bounds = f"x runs from {min_coordinate} to {right:g} and y from {min_coordinate} to {top:g}, in metres"
            raise self._make_error(node, key, f"[{x:g}, {y:g}] is outside the world: {bounds}")
        return x, y

    def _count_segments(self, node: yaml.Node, key: str, segment_count: int) -> None:
        self._segment_count += segment_count
        if self._segment_count > limits.MAX_WORLD_SEGMENTS:
            message = f"the limit is {limits.MAX_WORLD_SEGMENTS:,} walls, box sides and pieces of tape"
            raise self._make_error(node, key, message)

    def _read_wall(self, node: yaml.Node, key: str) -> Segment:
        self._count_segments(node, key, 1)
        x1, y1, x2, y2 = self._read_numbers(node, key, "x1, y1, x2, y2")
        return (*self._check_bounds(node, key, x1, y1), *self._check_bounds(node, key, x2, y2))

    def _read_box(self, node: yaml.Node, key: str) -> tuple[Point, ...]:
        self._count_segments(node, key, 4)
        box = self._read_mapping(node, key, ("at", "size", "angle", "name", *_COLOUR_KEYS), required=("at", "size"))
        self._box_colours.append(self._read_colour(box, key))
        x, y = self._read_numbers(box["at"], f"{key}, at", "x, y")
        width, height = self._read_numbers(box["size"], f"{key}, size", "width, height")
        if not 0 < min(width, height) <= max(width, height) <= 2 * limits.MAX_WORLD_SIDE_M:
            message = "both sides must be more than 0, and fit in the world"
            raise self._make_error(box["size"], f"{key}, size", message)
        if "angle" in box:
            angle = math.radians(self._read_number(box["angle"], f"{key}, angle"))
            corners = tuple(offset_point(x, y, angle, *corner) for corner in make_rectangle(0, 0, width, height))
            # A box placed beside the robot may extend outside the world.
            self._check_bounds(node, key, *get_centroid(corners), tolerance_m=max(width, height))
        else:
            self._check_bounds(box["at"], f"{key}, at", x, y)
            self._check_bounds(node, f"{key}, far corner", x + width, y + height)
            corners = make_rectangle(x, y, width, height)
        self._register_name(box, key, get_centroid(corners))
        return corners

    def _read_ball(self, node: yaml.Node, key: str) -> Ball:
        self._count_segments(node, key, BALL_SIDES)
        ball = self._read_mapping(node, key, ("at", "name", *_COLOUR_KEYS), required=("at",))
        self._register_name(ball, key, position := self._read_point(ball["at"], f"{key}, at"))
        return Ball(position, self._read_colour(ball, key) or "red")

    def _read_colour(self, mapping: dict[str, yaml.Node], key: str) -> str:
        if not (nodes := [mapping[spelling] for spelling in _COLOUR_KEYS if spelling in mapping]):
            return ""
        if nodes[1:]:
            raise self._make_error(nodes[1], key, "it has both a colour and a color")
        colour = nodes[0].value.lower().strip() if isinstance(nodes[0], yaml.ScalarNode) else ""
        if colour not in OBJECT_COLOURS:
            raise self._make_error(nodes[0], f"{key}, colour", f"it must be one of {', '.join(OBJECT_COLOURS)}")
        return colour

    def _read_lamp(self, node: yaml.Node, key: str) -> Point:
        lamp = self._read_mapping(node, key, ("at", "name"), required=("at",))
        self._register_name(lamp, key, position := self._read_point(lamp["at"], f"{key}, at"))
        return position

    def _register_name(self, mapping: dict[str, yaml.Node], key: str, position: Point) -> None:
        if not (node := mapping.get("name")):
            return
        words = node.value.lower().split() if isinstance(node, yaml.ScalarNode) else []
        name, key = " ".join(words).removeprefix("the "), f"{key}, name"
        is_short = len(words) <= limits.MAX_NAME_WORDS and len(name) <= limits.MAX_NAME_LENGTH
        if not (words and is_short and all(map(str.isalpha, words))):
            message = f"a name is up to {limits.MAX_NAME_WORDS} short words, of letters only"
            raise self._make_error(node, key, message)
        if name in self._names:
            raise self._make_error(node, key, f'something else is called "{name}"')
        if len(self._names) >= limits.MAX_DEFINITIONS:
            raise self._make_error(node, key, f"the limit is {limits.MAX_DEFINITIONS} names")
        self._names[name] = position

    def _read_polyline(self, node: yaml.Node, key: str, is_mark: bool = False) -> tuple[Point, ...]:
        points = self._read_list(node, key, "[[0.5, 0.5], [2, 0.5]]")
        if len(points) < 2:
            raise self._make_error(node, key, "a line needs at least two points")
        if is_mark:
            return tuple(self._read_unbounded_point(point, key) for point in points)
        self._count_segments(node, key, len(points) - 1)
        return tuple(self._read_point(point, key) for point in points)

    def _check_start(self, world: World, node: yaml.Node) -> None:
        x, y = world.start
        obstacles = [(f"wall {n}", [wall]) for n, wall in enumerate(world.walls, 1)]
        obstacles += [(f"box {n}", get_polygon_edges(box)) for n, box in enumerate(world.boxes, 1)]
        obstacles += [(f"ball {n}", get_polygon_edges(ball.vertices)) for n, ball in enumerate(world.balls, 1)]
        obstacles.append(("the outer wall", list(world.all_walls)))
        collisions = [name for name, edges in obstacles if get_clearance(x, y, edges) < ROBOT_RADIUS_M - 1e-9]
        collisions += [f"box {n}" for n, box in enumerate(world.boxes, 1) if is_in_polygon(box, world.start)]
        if collisions:
            message = (
                f"at [{x:g}, {y:g}] the robot is inside {collisions[0]}. "
                f"Its centre must be at least {ROBOT_RADIUS_M} m from every wall, box and ball"
            )
            raise self._make_error(node, "robot.at", message)
