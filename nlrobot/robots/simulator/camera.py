"""The simulated camera: a perspective rendering of the world from the robot's front."""

import io
import math

from PIL import Image, ImageColor, ImageDraw, ImageFilter

from nlrobot.robots.simulator.model import HALF_FOV
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.geometry import Point, Segment, cast_ray, get_polygon_edges, intersect_ray, offset_point
from nlrobot.world.scene import Scene
from nlrobot.world.world import BALL_RADIUS_M, BOX_HEIGHT_M, TAPE_WIDTH_M

Colour = tuple[int, int, int]

_WIDTH, _HEIGHT, _HORIZON = 640, 480, 210
_FOCAL_PX = _WIDTH / 2 / math.tan(HALF_FOV)
_CAMERA_HEIGHT_M, _WALL_HEIGHT_M, _LAMP_HEIGHT_M = 0.08, 0.30, 0.14
_NEAR_PLANE_M, _TILE_M, _GRID_RADIUS_TILES = 0.02, 0.25, 16
_CEILING_RGB, _FLOOR_RGB, _GRID_RGB = (206, 226, 244), (226, 214, 192), (196, 182, 158)
_WALL_RGB, _BOX_RGB, _TAPE_RGB = (116, 150, 196), (204, 138, 72), (30, 30, 34)
_LAMP_RGB, _STAND_RGB = (255, 232, 130), (70, 70, 76)


def render_view_png(scene: Scene) -> bytes:
    render_view(scene).save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def render_view(scene: Scene) -> Image.Image:
    renderer = _PerspectiveRenderer(scene)
    renderer.draw_floor()
    renderer.draw_solids()
    if scene.world.dark:
        renderer.darken()
    renderer.draw_lamps()
    return renderer.image


def _blend_colours(colour: Colour, other: Colour, fraction: float) -> Colour:
    red, green, blue = (round(a + (b - a) * fraction) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def _to_rgb(colour: str) -> Colour:
    return ImageColor.getrgb(OBJECT_COLOURS[colour])[:3]


class _PerspectiveRenderer:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._x, self._y, self._heading = scene.pose
        self._cos, self._sin = math.cos(self._heading), math.sin(self._heading)
        self.image = Image.new("RGB", (_WIDTH, _HEIGHT), _CEILING_RGB)
        self._draw = ImageDraw.Draw(self.image)
        self._side_colours: dict[Segment, Colour] = {}

    def draw_floor(self) -> None:
        self._draw.rectangle((0, _HORIZON, _WIDTH, _HEIGHT), _FLOOR_RGB)
        x, y = (round(value / _TILE_M) * _TILE_M for value in (self._x, self._y))
        half_extent_m = _GRID_RADIUS_TILES * _TILE_M
        for tile_index in range(-_GRID_RADIUS_TILES, _GRID_RADIUS_TILES + 1):
            offset_m = tile_index * _TILE_M
            self._draw_stripe((x + offset_m, y - half_extent_m, x + offset_m, y + half_extent_m), 0.003, _GRID_RGB)
            self._draw_stripe((x - half_extent_m, y + offset_m, x + half_extent_m, y + offset_m), 0.003, _GRID_RGB)
        for segment in self._scene.world.tape_segments:
            self._draw_stripe(segment, TAPE_WIDTH_M, _TAPE_RGB)
        for segment, pen in zip(self._scene.ink, self._scene.pens, strict=True):
            self._draw_stripe(segment, pen.width_m, ImageColor.getrgb(pen.colour)[:3])

    def draw_solids(self) -> None:
        world = self._scene.world
        walls, boxes = self._filter_in_front(world.all_walls), self._filter_in_front(world.box_edges)
        self._side_colours = {
            side: _to_rgb(colour)
            for box, colour in zip(world.boxes, world.box_colours, strict=False)
            for side in (get_polygon_edges(box) if colour else ())
        }
        balls = sorted(
            ((self._to_camera_frame(position), _to_rgb(colour)) for position, colour in world.balls), reverse=True
        )
        balls = [ball for ball in balls if ball[0][0] > 0]
        for column in range(_WIDTH):
            ray = offset_point(0, 0, self._heading, 1, (_WIDTH / 2 - column - 0.5) / _FOCAL_PX)
            wall_m = self._draw_column(column, ray, walls, _WALL_RGB, _WALL_HEIGHT_M, math.inf)
            box_m = self._draw_column(column, ray, boxes, _BOX_RGB, BOX_HEIGHT_M, wall_m)
            for centre, colour in balls:
                self._draw_ball_column(column, centre, colour, min(wall_m, box_m))

    def darken(self) -> None:
        self.image.paste(Image.blend(self.image, Image.new("RGB", self.image.size, "#05070f"), 0.8))

    def draw_lamps(self) -> None:
        for lamp in self._scene.world.lamps:
            ahead_m, left_m = self._to_camera_frame(lamp)
            bearing = math.atan2(lamp[1] - self._y, lamp[0] - self._x)
            occluder_m = cast_ray(self._x, self._y, bearing, self._scene.world.solids)
            if ahead_m < 0.05 or abs(left_m) > 2 * ahead_m or occluder_m < math.hypot(ahead_m, left_m) - 1e-6:
                continue
            bulb_position = self._project(ahead_m, left_m, _LAMP_HEIGHT_M)
            radius_px = max(2, 0.03 * _FOCAL_PX / ahead_m)
            glow_mask = Image.new("L", self.image.size)
            ImageDraw.Draw(glow_mask).ellipse(_get_bounding_box(bulb_position, 3 * radius_px), 150)
            self.image.paste(_LAMP_RGB, mask=glow_mask.filter(ImageFilter.GaussianBlur(1.5 * radius_px)))
            self._draw.line((bulb_position, self._project(ahead_m, left_m, 0)), _STAND_RGB, round(radius_px / 3) + 1)
            self._draw.ellipse(_get_bounding_box(bulb_position, radius_px), _LAMP_RGB)

    def _draw_column(
        self, column: int, ray: Point, solids: list[Segment], colour: Colour, height_m: float, occluder_m: float
    ) -> float:
        """Draw the nearest of `solids` along `ray`, and return its forward distance."""
        hits = ((intersect_ray(self._x, self._y, *ray, solid), solid) for solid in solids)
        depth_m, (x1, y1, x2, y2) = min(hits, default=(math.inf, (0, 0, 0, 0)))
        if depth_m < occluder_m:
            # Coloured surfaces get no fog and less shading, so that they keep their named colour.
            surface_colour, angle = self._side_colours.get((x1, y1, x2, y2)), math.atan2(y2 - y1, x2 - x1)
            shaded_colour = _blend_colours(
                surface_colour or colour, (0, 0, 0), (0.1 if surface_colour else 0.22) * abs(math.cos(angle))
            )
            shaded_colour = _blend_colours(shaded_colour, _CEILING_RGB, 0 if surface_colour else min(0.6, depth_m / 9))
            bands = (0, height_m, shaded_colour), (0, 0.012, _blend_colours(shaded_colour, (0, 0, 0), 0.3))
            for low_m, high_m, fill in bands:
                rows = (self._project(depth_m, 0, height)[1] for height in (low_m, high_m))
                self._draw.line([(column, row) for row in rows], fill)
        return depth_m

    def _draw_ball_column(self, column: int, centre: Point, colour: Colour, occluder_m: float) -> None:
        slope = (_WIDTH / 2 - column - 0.5) / _FOCAL_PX
        length = math.hypot(1, slope)
        lateral_offset = (centre[1] - slope * centre[0]) / length / BALL_RADIUS_M  # in ball radii
        depth_m = (centre[0] + slope * centre[1]) / length**2
        if abs(lateral_offset) < 1 and _NEAR_PLANE_M < depth_m < occluder_m:
            half_height_m = BALL_RADIUS_M * math.sqrt(1 - lateral_offset**2)
            # The second, lighter band shades the ball as a sphere.
            for lower_bound, fill in (-1, _blend_colours(colour, (0, 0, 0), 0.12)), (-0.5, colour):
                rows = (self._project(depth_m, 0, BALL_RADIUS_M + n * half_height_m)[1] for n in (lower_bound, 1))
                self._draw.line([(column, row) for row in rows], fill)

    def _draw_stripe(self, segment: Segment, width_m: float, colour: Colour) -> None:
        """Draw `segment` on the floor, clipped at the near plane."""
        near_point, far_point = sorted((self._to_camera_frame(segment[:2]), self._to_camera_frame(segment[2:])))
        if far_point[0] <= _NEAR_PLANE_M:
            return
        if near_point[0] < _NEAR_PLANE_M:
            fraction = (_NEAR_PLANE_M - near_point[0]) / (far_point[0] - near_point[0])
            near_point = _NEAR_PLANE_M, near_point[1] + fraction * (far_point[1] - near_point[1])
        direction = math.atan2(far_point[1] - near_point[1], far_point[0] - near_point[0])
        corners = ((near_point, 1), (far_point, 1), (far_point, -1), (near_point, -1))
        self._draw.polygon(
            [self._project(*offset_point(*end, direction, 0, side * width_m / 2), 0) for end, side in corners], colour
        )

    def _filter_in_front(self, solids: tuple[Segment, ...]) -> list[Segment]:
        return [
            solid for solid in solids if max(self._to_camera_frame(solid[:2]), self._to_camera_frame(solid[2:]))[0] > 0
        ]

    def _to_camera_frame(self, point: Point) -> Point:
        dx, dy = point[0] - self._x, point[1] - self._y
        return dx * self._cos + dy * self._sin, dy * self._cos - dx * self._sin

    @staticmethod
    def _project(ahead_m: float, left_m: float, height_m: float) -> Point:
        scale = _FOCAL_PX / ahead_m
        return _WIDTH / 2 - left_m * scale, _HORIZON + (_CAMERA_HEIGHT_M - height_m) * scale


def _get_bounding_box(centre: Point, radius: float) -> Segment:
    return centre[0] - radius, centre[1] - radius, centre[0] + radius, centre[1] + radius
