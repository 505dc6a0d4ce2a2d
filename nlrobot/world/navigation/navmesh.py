"""A navigation mesh: the triangulated free space of the robot's centre, searched along triangle edges.

Tiles are triangulated lazily as the search reaches them, which limits the cost in large worlds.
"""

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Sequence

import shapely

from nlrobot.world.geometry import Point
from nlrobot.world.world import World

_QUADRANT_SEGMENTS = 2  # Segments per quadrant of the polygon that approximates a circle.
CIRCUMRADIUS_RATIO = 1 / math.cos(
    math.pi / 4 / _QUADRANT_SEGMENTS
)  # The ratio of circumradius to inradius of the polygon that approximates a circle.
_SOLIDS_PER_TILE = 16
_DIGITS = 7  # Coordinates are rounded to this many decimal places, so that adjacent tiles share vertices.
_SMOOTHING_M = 0.05

_Tile = tuple[int, int]


class NavMesh:
    def __init__(self, world: World, radius_m: float, endpoints: Sequence[Point]) -> None:
        """Create the mesh of `world` for a robot of `radius_m`. A path may start or end at any of `endpoints`."""
        self._radius_m, self._endpoints = radius_m, endpoints
        self._solids = shapely.STRtree(shapely.linestrings([(s[:2], s[2:]) for s in world.solids]))
        points = [*endpoints, *(end for solid in world.solids for end in (solid[:2], solid[2:]))]
        xs, ys = zip(*points, strict=True)
        margin_m = 0 if world.size else 3 * radius_m
        self._left, self._bottom = min(xs) - margin_m, min(ys) - margin_m
        self._tiles_per_side = math.ceil(math.sqrt(len(world.solids) / _SOLIDS_PER_TILE))
        self._tile_width = (max(xs) + margin_m - self._left) / self._tiles_per_side
        self._tile_height = (max(ys) + margin_m - self._bottom) / self._tiles_per_side
        self._triangulated_tiles: set[_Tile] = set()
        self._neighbours: defaultdict[Point, set[Point]] = defaultdict(set)

    def find_path(self, start: Point, goals: Sequence[Point], max_length_m: float) -> list[Point]:
        """Return an A* path from `start` to one of `goals`, or an empty list if none exists."""
        # With many walls, use weighted A*, which may not find the shortest path.
        reference_goal, heuristic_weight = goals[0], 1 if self._tiles_per_side < 5 else 1.3
        spread_m = max(math.dist(reference_goal, goal) for goal in goals)
        came_from: dict[Point, Point | None] = {}
        costs_m = {start: 0.0}
        frontier: list[tuple[float, Point, Point]] = [(0, start, start)]
        while frontier:
            _, point, parent = heapq.heappop(frontier)
            if point in came_from:
                continue
            came_from[point] = parent if point != start else None
            if point in goals:
                path = [point]
                while (predecessor := came_from[path[-1]]) is not None:
                    path.append(predecessor)
                return self._smooth_path(path[::-1])
            for neighbour in self._get_neighbours(point).difference(came_from):
                cost_m = costs_m[point] + math.dist(point, neighbour)
                if cost_m < costs_m.get(neighbour, math.inf):
                    costs_m[neighbour] = cost_m
                    lower_bound_m = cost_m + max(0, math.dist(neighbour, reference_goal) - spread_m)
                    if lower_bound_m <= max_length_m:
                        priority = cost_m + heuristic_weight * (lower_bound_m - cost_m)
                        heapq.heappush(frontier, (priority, neighbour, point))
        return []

    def _get_neighbours(self, point: Point) -> set[Point]:
        for tile in self._get_tiles(point) - self._triangulated_tiles:
            self._triangulated_tiles.add(tile)
            self._triangulate_tile(tile)
        return self._neighbours[point]

    def _get_tiles(self, point: Point) -> set[_Tile]:
        tile_x, tile_y = (point[0] - self._left) / self._tile_width, (point[1] - self._bottom) / self._tile_height
        columns, rows = ((int(coordinate - 1e-5), int(coordinate + 1e-5)) for coordinate in (tile_x, tile_y))
        return {(x, y) for x in columns for y in rows if x < self._tiles_per_side > y}

    def _triangulate_tile(self, tile: _Tile) -> None:
        left, right = (self._left + (tile[0] + n) * self._tile_width for n in (0, 1))
        bottom, top = (self._bottom + (tile[1] + n) * self._tile_height for n in (0, 1))
        tile_box, buffer_m = shapely.box(left, bottom, right, top), self._radius_m * CIRCUMRADIUS_RATIO
        nearby_solids = self._solids.geometries[self._solids.query(tile_box, "dwithin", buffer_m)]
        blocked_area = shapely.union_all(shapely.buffer(nearby_solids, buffer_m, quad_segs=_QUADRANT_SEGMENTS))
        free_polygons = shapely.get_parts(shapely.difference(tile_box, blocked_area))
        triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(free_polygons))
        points = shapely.get_coordinates(triangles).round(_DIGITS).reshape(-1, 4, 2)[:, :3]
        corners = [[(x, y) for x, y in triangle] for triangle in points.tolist()]
        for point in self._endpoints:
            if left - 1e-9 <= point[0] <= right + 1e-9 and bottom - 1e-9 <= point[1] <= top + 1e-9:
                for index in shapely.dwithin(triangles, shapely.Point(point), 1e-9).nonzero()[0]:
                    corners[index].append(point)
        for triangle in corners:
            for corner in triangle:
                self._neighbours[corner].update(triangle)

    def _smooth_path(self, path: list[Point]) -> list[Point]:
        path = self._shortcut_path(path)
        for _ in range(2):  # Run one pass in each direction, to move the path's corners toward the obstacles.
            path = self._shortcut_path(self._subdivide_path(path)[::-1])
        return path

    @staticmethod
    def _subdivide_path(path: list[Point]) -> list[Point]:
        points = path[:1]
        for (x, y), (x2, y2) in itertools.pairwise(path):
            segment_count = min(8, math.ceil(math.hypot(x2 - x, y2 - y) / _SMOOTHING_M))
            points += [
                (x + (x2 - x) * n / segment_count, y + (y2 - y) * n / segment_count) for n in range(1, segment_count)
            ]
            points.append((x2, y2))
        return points

    def _shortcut_path(self, path: list[Point]) -> list[Point]:
        shortened_path, index = path[:1], 0
        while index < len(path) - 1:
            shortcuts = shapely.linestrings([(path[index], point) for point in path[index + 1 :][:20]])
            blocked_indexes = {*self._solids.query(shortcuts, "dwithin", self._radius_m - 1e-4)[0].tolist()}
            index += 1 + max({*range(len(shortcuts))} - blocked_indexes, default=0)
            shortened_path.append(path[index])
        return shortened_path
