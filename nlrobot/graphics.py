"""Rendering of shapes and labels, in pixel coordinates, to SVG or PNG."""

import io
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

_SUPERSAMPLING = 3  # scale factor for PNG anti-aliasing
_ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}


class Shape(NamedTuple):
    points: list[tuple[float, float]]
    colour: str
    width_px: float = 0  # stroke width; 0 fills the polygon


class Label(NamedTuple):
    position: tuple[float, float]
    text: str
    colour: str
    size_px: int
    anchor: str = "middle"  # "start", "middle" or "end"


class VectorImage(NamedTuple):
    width: int
    height: int
    elements: Iterable[Shape | Label]
    title: str = ""

    def to_bytes(self, suffix: str) -> bytes:
        return self.to_svg() if suffix.lower() == ".svg" else self.to_png()

    def to_svg(self) -> bytes:
        size_attrs = f'width="{self.width}" height="{self.height}" viewBox="0 0 {self.width} {self.height}"'
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size_attrs} stroke-linecap="round" stroke-linejoin="round">'
        ]
        lines += [f"<title>{escape(self.title, quote=False)}</title>"] if self.title else []
        return "\n".join([*lines, *map(_to_svg_element, self.elements), "</svg>\n"]).encode()

    def to_png(self) -> bytes:
        from PIL import Image, ImageDraw

        image = Image.new("RGB", (self.width * _SUPERSAMPLING, self.height * _SUPERSAMPLING))
        draw = ImageDraw.Draw(image)
        for element in self.elements:
            if isinstance(element, Label):
                position, font_size = (
                    (element.position[0] * _SUPERSAMPLING, element.position[1] * _SUPERSAMPLING),
                    element.size_px * _SUPERSAMPLING,
                )
                draw.text(position, element.text, element.colour, anchor=_ANCHORS[element.anchor], font_size=font_size)
                continue
            points = [(x * _SUPERSAMPLING, y * _SUPERSAMPLING) for x, y in element.points]
            if element.width_px:
                radius = element.width_px * _SUPERSAMPLING / 2
                draw.line(points, element.colour, round(2 * radius))
                for x, y in points:
                    draw.ellipse((x - radius, y - radius, x + radius, y + radius), element.colour)
            else:
                draw.polygon(points, element.colour)
        buffer = io.BytesIO()
        image.reduce(_SUPERSAMPLING).save(buffer, "PNG")
        return buffer.getvalue()


def _to_svg_element(element: Shape | Label) -> str:
    if isinstance(element, Label):
        position_attrs = (
            f'x="{element.position[0]:.1f}" y="{element.position[1]:.1f}" dy=".35em" text-anchor="{element.anchor}"'
        )
        font_attrs = f'font-family="sans-serif" font-size="{element.size_px}" fill="{element.colour}"'
        return f"<text {position_attrs} {font_attrs}>{escape(element.text)}</text>"
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in element.points)
    if not element.width_px:
        return f'<polygon points="{points}" fill="{element.colour}"/>'
    stroke_attrs = f'stroke="{element.colour}" stroke-width="{element.width_px:.1f}"'
    return f'<polyline points="{points}" fill="none" {stroke_attrs}/>'
