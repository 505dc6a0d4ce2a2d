"""Conversion between points and turtle motions, with the robot starting at (0, 0)."""

import math
from collections.abc import Iterable, Iterator

from nlrobot.ir.actions import (
    Action,
    Call,
    Drive,
    Repeat,
    SelectPen,
    SetPen,
    Side,
    Sketch,
    StepSequence,
    Turn,
    get_motions,
    get_steps,
)
from nlrobot.ir.definitions import inline_call
from nlrobot.ir.expressions import Number, get_literal_value
from nlrobot.ir.quantities import Dimension, Quantity, make_centimetres, make_degrees

Point = tuple[float, float]  # metres forward and left of the start
GAP_M = 0.05  # spacing between adjacent shapes
_MAX_POINTS = 5_000
_ARC_DEG = 15


class Turtle:
    def __init__(self, speed: Number = 1.0) -> None:
        self._position: Point = 0, 0
        self._heading_deg, self._speed = 0.0, speed

    def turn_to(self, heading_deg: float) -> Iterator[Action]:
        turn_deg = round((heading_deg - self._heading_deg + 180) % 360 - 180, 4)
        self._heading_deg = heading_deg
        if turn_deg:
            side = Side.LEFT if turn_deg > 0 else Side.RIGHT
            yield Turn(side, make_degrees(abs(turn_deg)), self._speed)

    def move_to(self, target: Point) -> Iterator[Action]:
        forward_m, left_m = target[0] - self._position[0], target[1] - self._position[1]
        if length_cm := round(100 * math.hypot(forward_m, left_m), 4):
            self._position = target
            yield from self.turn_to(math.degrees(math.atan2(left_m, forward_m)))
            yield Drive(False, make_centimetres(length_cm), self._speed)

    def draw_line(self, start: Point, *points: Point) -> Iterator[Action]:
        yield from self.move_to(start)
        yield SetPen(True)
        for point in points:
            yield from self.move_to(point)
        yield SetPen(False)


def expand_sketch(sketch: Sketch, final_colour: str = "") -> Iterator[Action]:
    """Yield the steps that draw `sketch`.

    The robot ends past the sketch at its initial heading, so the next sketch is adjacent.
    """
    turtle, size_m = Turtle(sketch.speed), get_literal_value(sketch.size)
    yield SetPen(False)
    for colour, points in sketch.strokes:
        yield from [SelectPen(colour)] if colour else []
        yield from turtle.draw_line(*((size_m * x, size_m * y) for x, y in points))
    if any(colour for colour, _ in sketch.strokes):
        yield SelectPen(final_colour)
    width_m = size_m * max(x for _, points in sketch.strokes for x, _ in points)
    yield from turtle.move_to((width_m + min(GAP_M, size_m / 4), 0))
    yield from turtle.turn_to(0)


class _UnpredictablePathError(Exception):
    pass


def predict_path(action: Action) -> list[Point]:
    """Return the points on the path of `action`.

    The list is empty if the path depends on a sensor, a variable or the map, or is too long.
    """
    points: list[Point] = [(0, 0)]
    heading_rad = 0.0
    try:
        for length_m, turn_deg in _iter_chords(action):
            x, y, chord_heading = *points[-1], heading_rad + math.radians(turn_deg) / 2
            heading_rad += math.radians(turn_deg)
            if length_m:
                points.append((x + length_m * math.cos(chord_heading), y + length_m * math.sin(chord_heading)))
            if len(points) > _MAX_POINTS:
                return []
    except _UnpredictablePathError:
        return []
    return points


def _iter_chords(action: Action) -> Iterable[tuple[float, float]]:
    """Return (chord length in metres, left turn in degrees) for each segment of `action`."""
    match action:
        case StepSequence(steps):
            return (chord for step in steps for chord in _iter_chords(step))
        case Repeat(body, int(times)):
            return (chord for _ in range(times) for chord in _iter_chords(body))
        case Call():
            return _iter_chords(inline_call(action))
        case Sketch(size=Quantity()):
            return _iter_chords(StepSequence(tuple(expand_sketch(action))))
        case Turn(side, Quantity() as angle) if angle.dimension is Dimension.ANGLE:
            return [(0, -angle.base_value if side is Side.RIGHT else angle.base_value)]
        case Drive(backward, Quantity() as length, _, None) if length.dimension is Dimension.LENGTH:
            return [(-length.base_value if backward else length.base_value, 0)]
        case Drive(False, Quantity() as angle, _, curve) if (
            curve and isinstance(curve.radius, Quantity) and angle.dimension is Dimension.ANGLE
        ):
            chord_count = min(_MAX_POINTS + 1, math.ceil(angle.base_value / _ARC_DEG) or 1)
            step_deg = angle.base_value / chord_count
            chord_m = 2 * curve.radius.base_value * math.sin(math.radians(step_deg) / 2)
            return [(chord_m, step_deg if curve.side is Side.LEFT else -step_deg)] * chord_count
    if get_motions(action):
        raise _UnpredictablePathError
    return ()


def make_spacing_drive(first: Action, second: Action) -> Drive | None:
    """Return the drive after `first` that keeps `second` from overlapping it, or None."""
    first_path, second_path = predict_path(first), predict_path(second)
    if not (first_path and second_path):
        return None
    length_m = -min(x for x, _ in second_path)
    if not isinstance(get_steps(first)[-1], Sketch):  # `expand_sketch` already adds the gap after a Sketch.
        length_m += max(x for x, _ in first_path) - first_path[-1][0] + GAP_M
    return Drive(False, make_centimetres(round(100 * length_m, 1) + 0.0))
