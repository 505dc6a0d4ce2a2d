"""Plane geometry on line segments. Lengths are metres and angles are radians."""

import math
from collections.abc import Iterable

Point = tuple[float, float]
Pose = tuple[float, float, float]  # x, y and heading
Segment = tuple[float, float, float, float]


def offset_point(x: float, y: float, heading: float, forward: float, left: float) -> Point:
    """Return the point at (`forward`, `left`) in the frame of pose (`x`, `y`, `heading`)."""
    cos, sin = math.cos(heading), math.sin(heading)
    return x + forward * cos - left * sin, y + forward * sin + left * cos


def get_segment_distance(x: float, y: float, segment: Segment) -> float:
    x1, y1, x2, y2 = segment
    dx, dy = x2 - x1, y2 - y1
    length_squared = dx * dx + dy * dy
    projection = ((x - x1) * dx + (y - y1) * dy) / length_squared if length_squared else 0.0
    projection = 0.0 if projection < 0.0 else 1.0 if projection > 1.0 else projection
    return math.hypot(x1 + projection * dx - x, y1 + projection * dy - y)


def get_clearance(x: float, y: float, segments: Iterable[Segment]) -> float:
    return min([get_segment_distance(x, y, segment) for segment in segments], default=math.inf)


def find_nearby_segments(x: float, y: float, radius_m: float, segments: Iterable[Segment]) -> list[Segment]:
    """Return the `segments` within `radius_m` of (`x`, `y`).

    `get_segment_distance` is inlined, because this runs on every tick.
    """
    nearby_segments, radius_squared = [], radius_m * radius_m
    for segment in segments:
        x1, y1, x2, y2 = segment
        dx, dy, offset_x, offset_y = x2 - x1, y2 - y1, x - x1, y - y1
        projection = offset_x * dx + offset_y * dy
        if projection > 0.0:
            length_squared = dx * dx + dy * dy
            fraction = projection / length_squared if projection < length_squared else 1.0
            offset_x, offset_y = offset_x - fraction * dx, offset_y - fraction * dy
        if offset_x * offset_x + offset_y * offset_y <= radius_squared:
            nearby_segments.append(segment)
    return nearby_segments


def intersect_ray(x: float, y: float, dx: float, dy: float, segment: Segment) -> float:
    """Return the ray's distance to `segment` in multiples of (`dx`, `dy`); inf if it misses."""
    x1, y1, x2, y2 = segment
    sx, sy = x2 - x1, y2 - y1
    cross = dx * sy - dy * sx
    if abs(cross) < 1e-12:
        return math.inf
    ray_t = ((x1 - x) * sy - (y1 - y) * sx) / cross
    segment_t = ((x1 - x) * dy - (y1 - y) * dx) / cross
    return ray_t if ray_t >= 0 and -1e-9 <= segment_t <= 1 + 1e-9 else math.inf


def cast_ray(x: float, y: float, angle: float, segments: Iterable[Segment]) -> float:
    dx, dy = math.cos(angle), math.sin(angle)
    min_distance, ray_offset = math.inf, y * dx - x * dy
    for segment in segments:
        x1, y1, x2, y2 = segment
        # Fast rejection: most segments have both endpoints on one side of the ray.
        if (y1 * dx - x1 * dy - ray_offset) * (y2 * dx - x2 * dy - ray_offset) < 1e-4:
            distance = intersect_ray(x, y, dx, dy, segment)
            min_distance = distance if distance < min_distance else min_distance
    return min_distance


def has_segment_in_sector(
    x: float, y: float, from_angle: float, to_angle: float, range_m: float, segments: Iterable[Segment]
) -> bool:
    """Return whether any of `segments` is within `range_m` in a sector of under 180 degrees.

    Each segment is clipped to the sector, so a thin wall cannot be missed between rays.
    """
    normals = ((-math.sin(from_angle), math.cos(from_angle)), (math.sin(to_angle), -math.cos(to_angle)))
    for x1, y1, x2, y2 in segments:
        for inward_x, inward_y in normals:
            signed_distance1 = (x1 - x) * inward_x + (y1 - y) * inward_y
            signed_distance2 = (x2 - x) * inward_x + (y2 - y) * inward_y
            if signed_distance1 < 0.0 and signed_distance2 < 0.0:
                break
            if signed_distance1 < 0.0 or signed_distance2 < 0.0:
                fraction = signed_distance1 / (signed_distance1 - signed_distance2)
                intersection = x1 + fraction * (x2 - x1), y1 + fraction * (y2 - y1)
                if signed_distance1 < 0:
                    x1, y1 = intersection
                else:
                    x2, y2 = intersection
        else:
            if get_segment_distance(x, y, (x1, y1, x2, y2)) <= range_m:
                return True
    return False


def get_path_segments(points: Iterable[Point]) -> list[Segment]:
    corners = list(points)
    return [(*start, *end) for start, end in zip(corners, corners[1:], strict=False)]  # noqa: RUF007


def get_polygon_edges(corners: Iterable[Point]) -> list[Segment]:
    first_corner, *other_corners = corners
    return get_path_segments([first_corner, *other_corners, first_corner])


def make_rectangle(x: float, y: float, width: float, height: float) -> tuple[Point, ...]:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def get_segment_gap(first: Segment, second: Segment) -> float:
    x1, y1, x2, y2 = first
    if intersect_ray(x1, y1, x2 - x1, y2 - y1, second) <= 1:
        return 0
    return min(
        get_segment_distance(x1, y1, second),
        get_segment_distance(x2, y2, second),
        get_segment_distance(*second[:2], first),
        get_segment_distance(*second[2:], first),
    )


def project_onto_segment(x: float, y: float, segment: Segment) -> Point:
    x1, y1, x2, y2 = segment
    dx, dy = x2 - x1, y2 - y1
    projection = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1)
    projection = max(0.0, min(1.0, projection))
    return x1 + projection * dx, y1 + projection * dy


def get_centroid(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return round(sum(xs) / len(xs), 4), round(sum(ys) / len(ys), 4)


def is_in_polygon(polygon: Iterable[Point], point: Point) -> bool:
    cross_products = [
        (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1) for x1, y1, x2, y2 in get_polygon_edges(polygon)
    ]
    return min(cross_products) > 0 or max(cross_products) < 0
