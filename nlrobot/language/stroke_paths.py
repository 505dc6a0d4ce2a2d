"""Stroke paths for pictures, stars and text. The origin is bottom left; y points up."""

import math
from collections.abc import Iterable
from functools import cache
from typing import Any

from nlrobot.ir.actions import Stroke
from nlrobot.language import grammar_files

Strokes = tuple[Stroke, ...]
_MIN_CURVE_SEGMENTS = 10
_SEGMENT_LENGTH = 5  # in path units; a picture spans about 100
_STAR_INNER_RADIUS = 0.5  # as a fraction of the outer radius


def list_picture_names() -> list[str]:
    return list(grammar_files.load_table("stroke_paths"))


@cache
def load_picture(name: str) -> Strokes:
    from svg.path import Linear, Move, parse_path

    strokes: list[tuple[str, list[complex]]] = []
    for text in grammar_files.load_table("stroke_paths")[name]:
        colour, _, path = text.partition("M")
        for segment in parse_path(f"M{path}"):
            if isinstance(segment, Move):
                strokes.append((colour.strip(), [segment.end]))
            else:
                curve_count = max(_MIN_CURVE_SEGMENTS, round(segment.length(error=0.1) / _SEGMENT_LENGTH))
                point_count = 1 if isinstance(segment, Linear) else curve_count
                strokes[-1][1].extend(segment.point(n / point_count) for n in range(1, point_count + 1))
    return tuple((colour, tuple((p.real, -p.imag) for p in points)) for colour, points in strokes)


def make_star(point_count: int) -> Strokes:
    """Return the outline of a star with `point_count` points, one of them at the top."""
    radii = [1, _STAR_INNER_RADIUS * (1 if point_count > 4 else 0.6)] * point_count + [1]
    angles = (math.pi * (0.5 + n / point_count) for n in range(len(radii)))
    return (("", tuple((r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True))),)


def normalize_size(strokes: Strokes, measure: str) -> Strokes:
    """Scale `strokes` to height 1, width 1 or a longer side of 1, according to `measure`."""
    xs, ys = zip(*(point for _, points in strokes for point in points), strict=True)
    min_x, min_y = min(xs), min(ys)
    sides = {"wide": max(xs) - min_x, "high": max(ys) - min_y}
    size = sides.get(measure, max(sides.values()))
    return tuple(
        (colour, tuple(((x - min_x) / size, (y - min_y) / size) for x, y in points)) for colour, points in strokes
    )


def find_unsupported_characters(text: str) -> list[str]:
    return [letter for letter in dict.fromkeys(text) if not " " <= letter <= "~"]


def make_text_strokes(text: str) -> Strokes:
    """Return the strokes for `text`, with cap height 1 and the baseline at y = 0."""
    strokes: list[Stroke] = []
    cursor_x = 0
    for letter in text:
        glyph = _load_glyphs()[letter]
        height, x_offset = glyph.base_line - glyph.cap_line, cursor_x - glyph.left_offset
        lines: Iterable[list[tuple[int, int]]] = glyph.strokes
        strokes += (
            ("", tuple(((x + x_offset) / height, (glyph.base_line - y) / height) for x, y in line)) for line in lines
        )
        cursor_x += glyph.char_width
    return tuple(strokes)


@cache
def _load_glyphs() -> Any:
    from HersheyFonts import HersheyFonts  # type: ignore[import-untyped]

    font = HersheyFonts()
    font.load_default_font("futural")
    return font.all_glyphs
