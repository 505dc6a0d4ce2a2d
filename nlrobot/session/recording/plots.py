"""Renders a recording as a PNG plot or a sparkline. Each series has its own scale."""

import math
from collections.abc import Iterator, Sequence

from nlrobot.graphics import Label, Shape, VectorImage
from nlrobot.session.recording.table import Row

_WIDTH, _LEFT_X, _RIGHT_X = 900, 90, 860
_PANEL_HEIGHT, _TOP_MARGIN, _BOTTOM_MARGIN = 170, 50, 60  # pixels
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")  # colour-blind safe
_TEXT_COLOUR, _GRID_COLOUR = "#22262e", "#e4e6ea"
_BARS = "▁▂▃▄▅▆▇█"
_MAX_MARKERS = 60


def format_sparkline(values: Sequence[float], width: int) -> str:
    values = [value for value in values if not math.isnan(value)]
    sample_count, min_value, max_value = min(width, len(values)), min(values, default=0), max(values, default=0)
    samples = (values[index * (len(values) - 1) // max(1, sample_count - 1)] for index in range(sample_count))
    return "".join(_BARS[round(7 * (value - min_value) / (max_value - min_value or math.inf))] for value in samples)


def render_plot(headings: Sequence[str], rows: Sequence[Row]) -> bytes:
    panel_height = _PANEL_HEIGHT * (2 if len(headings) == 2 else 1)
    height = (len(headings) - 1) * (panel_height + _TOP_MARGIN) + _BOTTOM_MARGIN
    background = Shape([(0, 0), (_WIDTH, 0), (_WIDTH, height), (0, height)], "#ffffff")
    elements: list[Shape | Label] = [background, Label((_WIDTH / 2, height - 16), headings[0], _TEXT_COLOUR, 15)]
    time_ticks = _compute_axis_ticks([row[0] or 0 for row in rows])
    for index, heading in enumerate(headings[1:]):
        points = [(row[0] or 0, value) for row in rows if (value := row[index + 1]) is not None]
        top = index * (panel_height + _TOP_MARGIN) + _TOP_MARGIN
        elements.append(Label((_LEFT_X, top - 18), heading, _TEXT_COLOUR, 17, "start"))
        elements += _draw_panel(points, time_ticks, top, top + panel_height, _COLOURS[index % len(_COLOURS)])
    elements += (
        Label((_time_to_x(t, time_ticks), height - _BOTTOM_MARGIN + 18), f"{t:g}", _TEXT_COLOUR, 14) for t in time_ticks
    )
    return VectorImage(_WIDTH, height, elements).to_png()


def _compute_axis_ticks(values: Sequence[float]) -> list[float]:
    """Return a few evenly spaced round numbers that span `values`."""
    min_value, max_value = min(values), max(values)
    if max_value - min_value < 1e-9 * max(1, abs(max_value)):
        min_value, max_value = min_value - max(1, abs(min_value) / 10), max_value + max(1, abs(max_value) / 10)
    magnitude = 10 ** math.floor(math.log10((max_value - min_value) / 4))
    step = next(magnitude * n for n in (1, 2, 5, 10) if (max_value - min_value) / (magnitude * n) <= 6)
    return [n * step for n in range(math.floor(min_value / step), math.ceil(max_value / step) + 1)]


def _time_to_x(time: float, time_ticks: Sequence[float]) -> float:
    return _LEFT_X + (time - time_ticks[0]) / (time_ticks[-1] - time_ticks[0]) * (_RIGHT_X - _LEFT_X)


def _draw_panel(
    points: Sequence[tuple[float, float]], time_ticks: Sequence[float], top: int, bottom: int, colour: str
) -> Iterator[Shape | Label]:
    value_ticks = _compute_axis_ticks([value for _, value in points])

    def value_to_y(value: float) -> float:
        return bottom - (value - value_ticks[0]) / (value_ticks[-1] - value_ticks[0]) * (bottom - top)

    for tick in value_ticks:
        yield Shape([(_LEFT_X, value_to_y(tick)), (_RIGHT_X, value_to_y(tick))], _GRID_COLOUR, 1)
        yield Label((_LEFT_X - 10, value_to_y(tick)), f"{tick:g}", _TEXT_COLOUR, 14, "end")
    polyline = [(_time_to_x(time, time_ticks), value_to_y(value)) for time, value in points]
    yield Shape(polyline * (1 if polyline[1:] else 2), colour, 2.5)
    yield from (Shape([marker, marker], colour, 7) for marker in (polyline if len(polyline) <= _MAX_MARKERS else ()))
