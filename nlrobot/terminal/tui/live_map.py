"""A top-down map in Braille characters, each two dots wide and four dots high."""

import math
from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import itemgetter

from nlrobot.files import sanitize_text
from nlrobot.terminal.tui.ascii_glyphs import DOT_BITS, has_braille, to_ascii_glyph
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.geometry import Point, Segment, get_centroid, get_path_segments, get_polygon_edges, offset_point
from nlrobot.world.map_renderer import get_scene_bounds
from nlrobot.world.scene import Scene
from nlrobot.world.world import ROBOT_RADIUS_M

StyledRow = list[tuple[str, str]]  # (style, text) fragments

_ARROWS = "→↗↑↖←↙↓↘"
_GRID_SPACING_M = 0.5
_STROKE_OFFSETS = (1, 0), (0, 1), (-1, 0), (0, -1)  # offsets for redrawing a wide stroke


def draw_map(
    scene: Scene, beams: list[Segment], locations: Mapping[str, Point], width: int, height: int
) -> list[StyledRow]:
    canvas, world = _Canvas(get_scene_bounds(scene), width, height), scene.world
    if not world.size:
        canvas.draw_grid()
    for mark in world.marks:
        canvas.draw_segments(get_path_segments(mark), "goal")
    canvas.draw_segments(scene.trail, "trail")
    canvas.draw_segments(world.tape_segments, "tape")
    for pen, points in scene.get_strokes():
        # Use the default foreground for black and white, which may match the background.
        uses_default_colour = pen.colour in ("black", "white")
        style = "ink" if uses_default_colour else f"ink fg:{pen.rgb}"
        canvas.draw_segments(get_path_segments(points), style)
        half_width_m = pen.width_m / 2
        for dx, dy in _STROKE_OFFSETS if half_width_m * canvas.dots_per_m > 0.4 else ():
            offset_points = ((x + dx * half_width_m, y + dy * half_width_m) for x, y in points)
            canvas.draw_segments(get_path_segments(offset_points), style)
    canvas.draw_segments(get_path_segments(scene.route), "route")
    canvas.draw_segments(beams, "beam")
    canvas.draw_segments(world.box_edges, "box")
    for colour, objects in world.objects_by_colour.items():
        for corners, is_ball in objects:
            canvas.draw_segments(get_polygon_edges(corners), f"thing fg:{OBJECT_COLOURS[colour]}")
            if is_ball:
                canvas.draw_marker(get_centroid(corners), "●", f"thing fg:{OBJECT_COLOURS[colour]}")
    canvas.draw_segments(world.all_walls, "wall")
    for lamp in world.lamps:
        canvas.draw_marker(lamp, "☼", "lamp")
    for name, point in locations.items():
        canvas.draw_label(point, sanitize_text(name))
    x, y, heading = scene.pose
    if ROBOT_RADIUS_M * canvas.dots_per_m > 3.5:
        body_outline = [offset_point(x, y, n * math.tau / 16, ROBOT_RADIUS_M, 0) for n in range(17)]
        canvas.draw_segments(((*body_outline[n], *body_outline[n + 1]) for n in range(16)), "body")
    canvas.draw_marker((x, y), _ARROWS[round(heading / (math.tau / 8)) % 8], "robot")
    return canvas.render_rows("class:night" if world.dark else "")


class _Canvas:
    def __init__(self, area: Segment, width: int, height: int) -> None:
        self._width, self._height = width, height
        left, bottom, right, top = area
        self.dots_per_m = min((2 * width - 1) / (right - left), (4 * height - 1) / (top - bottom))
        self._left = (left + right) / 2 - (2 * width - 1) / 2 / self.dots_per_m
        self._top = (top + bottom) / 2 + (4 * height - 1) / 2 / self.dots_per_m
        self._cells: dict[tuple[int, int], tuple[str, str]] = {}
        self._markers: dict[tuple[int, int], tuple[str, str]] = {}

    def draw_grid(self) -> None:
        """Draw grid dots, which make motion visible in an unbounded world."""
        step_m = _GRID_SPACING_M
        while step_m * self.dots_per_m < 8:
            step_m *= 2
        first_x, first_y = math.ceil(self._left / step_m), math.floor(self._top / step_m)
        for column in range(int(2 * self._width / self.dots_per_m / step_m) + 1):
            for row in range(int(4 * self._height / self.dots_per_m / step_m) + 1):
                point = (first_x + column) * step_m, (first_y - row) * step_m
                self.draw_segments([(*point, *point)], "grid")

    def draw_segments(self, segments: Iterable[Segment], style: str) -> None:
        """Rasterise `segments` in `style`, which overwrites the style of each cell drawn."""
        for segment in segments:
            (x1, y1), (x2, y2) = self._to_dot_coordinates(segment[:2]), self._to_dot_coordinates(segment[2:])
            step_count = max(abs(x2 - x1), abs(y2 - y1), 1)
            for step in range(step_count + 1):
                x, y = round(x1 + (x2 - x1) * step / step_count), round(y1 + (y2 - y1) * step / step_count)
                _, char = self._cells.get((x // 2, y // 4), ("", "\u2800"))
                self._cells[x // 2, y // 4] = style, chr(ord(char) | DOT_BITS[y % 4][x % 2])

    def draw_marker(self, point: Point, char: str, style: str) -> None:
        x, y = self._to_dot_coordinates(point)
        self._markers[x // 2, y // 4] = style, char

    def draw_label(self, point: Point, name: str) -> None:
        x, y = self._to_dot_coordinates(point)
        for column, char in enumerate(name if name.isascii() else "◆", x // 2 - len(name) // 2):
            self._markers[column, y // 4] = "title", char

    def render_rows(self, background: str) -> list[StyledRow]:
        cells = self._cells | self._markers
        if not has_braille():
            cells = {position: (style, to_ascii_glyph(char)) for position, (style, char) in cells.items()}
        lines = []
        for y in range(self._height):
            row = (cells.get((x, y), ("floor", " ")) for x in range(self._width))
            lines.append(
                [
                    (f"{background} class:{style}", "".join(char for _, char in group))
                    for style, group in groupby(row, itemgetter(0))
                ]
            )
        return lines

    def _to_dot_coordinates(self, point: Point) -> tuple[int, int]:
        scale = self.dots_per_m
        return round((point[0] - self._left) * scale), round((self._top - point[1]) * scale)
