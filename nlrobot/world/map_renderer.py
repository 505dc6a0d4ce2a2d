"""Top-down rendering of the world and the robot's path."""

import math
from collections.abc import Iterable, Iterator

from nlrobot.graphics import Label, Shape, VectorImage
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.edits import get_object_colours
from nlrobot.world.geometry import Point, Segment, get_path_segments, make_rectangle, offset_point
from nlrobot.world.scene import Scene
from nlrobot.world.world import BALL_RADIUS_M, ROBOT_RADIUS_M, TAPE_WIDTH_M

_LONG_SIDE_PX, _MARGIN_PX = 900, 30


def render_map(scene: Scene) -> VectorImage:
    renderer = _MapRenderer(scene, get_scene_bounds(scene))
    return VectorImage(renderer.width, renderer.height, renderer.iter_shapes(), "The robot's path, from above")


def render_drawing(scene: Scene) -> VectorImage:
    """Render only the ink of `scene`, on a white background."""
    xs, ys = zip(*(point for _, points in scene.get_strokes() for point in points), strict=True)
    margin_m = 0.02 + max(pen.width_m for pen in scene.pens)
    bounds = min(xs) - margin_m, min(ys) - margin_m, max(xs) + margin_m, max(ys) + margin_m
    renderer = _MapRenderer(scene, bounds)
    background = Shape(list(make_rectangle(0, 0, renderer.width, renderer.height)), "#ffffff")
    return VectorImage(renderer.width, renderer.height, [background, *renderer.iter_ink()], "The robot's drawing")


def get_scene_bounds(scene: Scene) -> Segment:
    """Return the (left, bottom, right, top) bounding box of `scene`."""
    world = scene.world
    if world.size:
        return 0, 0, *world.size
    segments = (*world.solids, *world.tape_segments, *scene.trail)
    points = [world.start, scene.pose[:2], *world.lamps]
    points += [end for segment in segments for end in (segment[:2], segment[2:])]
    xs, ys = zip(*points, strict=True)
    return min(xs) - 0.3, min(ys) - 0.3, max(xs) + 0.3, max(ys) + 0.3


class _MapRenderer:
    def __init__(self, scene: Scene, bounds: Segment) -> None:
        self._scene = scene
        self._left, self._bottom, self._right, self._top = bounds
        width_m, height_m = self._right - self._left, self._top - self._bottom
        self._px_per_m = _LONG_SIDE_PX / max(width_m, height_m)
        self.width = round(width_m * self._px_per_m) + 2 * _MARGIN_PX
        self.height = round(height_m * self._px_per_m) + 2 * _MARGIN_PX

    def iter_shapes(self) -> Iterator[Shape | Label]:
        scene, world = self._scene, self._scene.world
        floor_colour, grid_colour = ("#d5d8e0", "#c6cad4") if world.dark else ("#fbf8f1", "#ebe5d6")
        yield Shape(list(make_rectangle(0, 0, self.width, self.height)), floor_colour)
        yield from self._iter_strokes(self._iter_grid_lines(), grid_colour, 1)
        yield from self._iter_strokes(
            [segment for mark in world.marks for segment in get_path_segments(mark)], "#9ad8ac", 4
        )
        yield from self._iter_strokes(world.tape_segments, "#26262b", max(2, TAPE_WIDTH_M * self._px_per_m))
        for lamp in world.lamps:
            yield self._make_disc(lamp, 0.12, "#fbeab0")
            yield self._make_disc(lamp, 0.05, "#f5b301")
        for box, colour in zip(world.boxes, get_object_colours(world, "box"), strict=True):
            yield Shape([self._to_pixel(corner) for corner in box], OBJECT_COLOURS.get(colour, "#cc8a48"))
        for position, colour in world.balls:
            yield self._make_disc(position, BALL_RADIUS_M, OBJECT_COLOURS[colour])
        yield from self._iter_strokes(world.all_walls, "#3b4a63", 6)
        yield from self._iter_strokes(scene.trail, "#5aa9e6", 2)
        yield from self.iter_ink()
        yield from self.iter_labels()
        yield self._make_disc(world.start, 0.02, "#2f9e44")
        yield self._make_disc(scene.pose[:2], ROBOT_RADIUS_M, "#e03131")
        arrow = (0.07, 0), (-0.04, 0.045), (-0.015, 0), (-0.04, -0.045)
        yield Shape([self._to_pixel(offset_point(*scene.pose, *corner)) for corner in arrow], "#ffffff")

    def iter_ink(self) -> Iterator[Shape]:
        for pen, points in self._scene.get_strokes():
            width_px = max(2, pen.width_m * self._px_per_m)
            yield Shape([*map(self._to_pixel, points)], pen.colour, width_px)

    def iter_labels(self) -> Iterator[Label]:
        return (Label(self._to_pixel(position), name, "#1d2433", 18) for name, position in self._scene.world.names)

    def _iter_grid_lines(self) -> Iterator[Segment]:
        step_m = 0.5
        while step_m * self._px_per_m < 20:
            step_m *= 10
        for n in range(math.ceil(self._left / step_m), math.floor(self._right / step_m) + 1):
            yield n * step_m, self._bottom, n * step_m, self._top
        for n in range(math.ceil(self._bottom / step_m), math.floor(self._top / step_m) + 1):
            yield self._left, n * step_m, self._right, n * step_m

    def _iter_strokes(self, segments: Iterable[Segment], colour: str, width_px: float) -> Iterator[Shape]:
        return (
            Shape([self._to_pixel(segment[:2]), self._to_pixel(segment[2:])], colour, width_px) for segment in segments
        )

    def _make_disc(self, centre: Point, radius_m: float, colour: str) -> Shape:
        radius_m = max(radius_m, 3 / self._px_per_m)
        vertices = (offset_point(*centre, n * math.tau / 40, radius_m, 0) for n in range(40))
        return Shape([self._to_pixel(point) for point in vertices], colour)

    def _to_pixel(self, point: Point) -> Point:
        return (
            _MARGIN_PX + (point[0] - self._left) * self._px_per_m,
            _MARGIN_PX + (self._top - point[1]) * self._px_per_m,
        )
