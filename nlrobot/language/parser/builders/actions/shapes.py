"""Builders for shapes and pictures. A shape expands to primitive steps, shown in the reply."""

import itertools
from dataclasses import dataclass, replace

from nlrobot import limits
from nlrobot.ir.actions import (
    Action,
    Curve,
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
    make_sequence,
)
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.definitions import Procedure, find_definition, make_call
from nlrobot.ir.drawing.turtle import make_spacing_drive
from nlrobot.ir.expressions import Expression, Number, Operation, Operator, attach_unit, scale_expression, to_expression
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_centimetres, make_degrees
from nlrobot.language import stroke_paths
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.phrase_trie import Tag
from nlrobot.language.parser.builders.context import BuildContext, Step, StepForm, WeightedParse, builder
from nlrobot.language.parser.builders.expressions.quantities import RepeatCount, may_have_dimension
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.builders.motion.primitives import DEFAULT_RADIUS
from nlrobot.language.parser.costs import Cost

_ROUND_SHAPES = ("circle", "semicircle", "circles", "eight")
_DRIVING_VERBS = ("go", "drive", "move", "walk", "travel", "run", "roll", "ride", "follow", "complete")
_DEFAULT_SIDE_LENGTH = make_centimetres(30)
_SCALES = {"big": 2, "small": 0.5, "huge": 2.5, "minute": 0.25}
_STAIR_CM, _MAX_STAIRCASE_CM = 20, 60  # defaults: one stair, and all of them together
_DEFAULT_PICTURE_SIZE = make_centimetres(40)


@dataclass(frozen=True, slots=True)
class ShapeSize:
    measure: str  # side, high, radius, diameter, stairs or plain
    quantities: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class VertexCount:
    count: int | Expression
    is_star: bool = False


@builder
def build_shape_size(context: BuildContext) -> ShapeSize | None:
    measures = {*context.get_values("SIZE_LEAD"), *context.get_values("SIZE_TAIL")} - {"plain"}
    quantities = context.quantities
    unit = getattr(quantities[0], "unit", None)
    quantities = [*(Quantity(number, unit) for number in context.get_all(float)), *quantities]
    if not all(may_have_dimension(quantity, Dimension.LENGTH) for quantity in quantities):
        return None
    if len(quantities) == 1 and len(measures) > 1:
        return None
    if quantities[1:]:
        first_tags = itertools.takewhile(lambda tag: tag.token_type != "BY_SIZE", context.get_all(Tag))
        if any(tag.value == "high" for tag in first_tags):
            quantities.reverse()  # the width is drawn first
        context.discard(*context.get_all(Tag))  # the order of `quantities` represents them
    return ShapeSize("side" if quantities[1:] else next(iter(measures), "plain"), tuple(quantities))


@builder
def build_stair_count(context: BuildContext) -> ShapeSize:
    return ShapeSize("stairs", (Quantity(context.get_first(float), Unit.STEP),))


@builder
def build_vertex_count(context: BuildContext) -> VertexCount | None:
    if quantity := context.quantity:
        return (
            None
            if quantity.dimension or isinstance(quantity, Quantity)
            else VertexCount(quantity, context.has_token("POINTED"))
        )
    number = context.get_first(float)
    if context.has_token("POINTED") and not (3 <= number <= limits.MAX_STAR_POINTS and number.is_integer()):
        message = f"A star can have from 3 to {limits.MAX_STAR_POINTS} points."
        raise RejectionError(message, "draw a star with 7 points")
    if not (3 <= number <= limits.MAX_POLYGON_SIDES and number.is_integer()):
        message = f"A shape can have from 3 to {limits.MAX_POLYGON_SIDES} sides."
        raise RejectionError(message, "draw a shape with 7 sides")
    return VertexCount(int(number), context.has_token("POINTED"))


@builder
def build_shape(context: BuildContext) -> Step | None:
    if context.first_word in ("trace", "tracing") and "the" in context.texts and "line" in context.texts:
        return None  # Reject "trace the line", which refers to an existing line and not to a shape.
    return _make_shape_step(context, context.has_token("DRAW"))


@builder
def build_counted_circles(context: BuildContext) -> Step | None:
    """Parse "go in circles twice", whose count is the number of circles."""
    count = context.get_first(RepeatCount)
    if context.get_value("SHAPE") != "circles" or not isinstance(count.times, int) or count.is_once_only:
        return None
    return build_shape(replace(context, children=(*context.children, float(count.times))))


@builder
def build_another_shape(context: BuildContext) -> Step | None:
    return _make_shape_step(context, is_drawn=True)


@builder
def build_shapes(context: BuildContext) -> WeightedParse | None:
    """Build two shapes drawn in a row, as in "draw a circle and a square"."""
    first_step, second_step = context.get_all(Step)
    is_drawn = "pen" in get_used_resources(first_step.action) and first_step.form is not StepForm.VERBLESS
    if not (is_drawn and (row := _arrange_in_row([first_step.action, second_step.action]))):
        return None
    return WeightedParse(replace(first_step, action=row), Cost.BONUS)


def _arrange_in_row(figures: list[Action]) -> Action | None:
    steps = figures[:1]
    for previous_figure, next_figure in itertools.pairwise(figures):
        last_step = get_steps(previous_figure)[-1]
        if not (isinstance(last_step, Sketch) and isinstance(get_steps(next_figure)[-1], Sketch)):
            if not (spacing_drive := make_spacing_drive(previous_figure, next_figure)):
                return None
            steps += [spacing_drive] * (spacing_drive.quantity != make_centimetres(0))
        steps.append(next_figure)
    return make_sequence(steps)


def _make_shape_step(context: BuildContext, is_drawn: bool) -> Step | None:
    name, modifiers = context.get_value("SHAPE") or context.get_value("SHAPES"), context.get_values("SHAPE_QUALITY")
    if name == "long line":
        name, modifiers = "line", [*modifiers, "big" if not context.get_all(ShapeSize) else "plain"]
    sizes, speeds, sides = context.get_all(ShapeSize), context.get_all(Speed), context.get_values("SIDE")
    multipliers, vertex_specs, pens = context.get_all(float), context.get_all(VertexCount), context.get_all(SelectPen)
    multipliers += [2.0] * len(context.get_values("A_PAIR"))
    stair_counts = _pop_stair_counts(name, sizes, multipliers)
    if stair_counts[1:] or any(size.measure == "stairs" for size in sizes):
        return None
    if sizes[1:] or speeds[1:] or sides[1:] or multipliers[1:] or vertex_specs[1:] or pens[1:]:
        return None
    if sizes and _is_step_count(sizes[0], context):
        return None
    if sizes and "big" in modifiers and "wide" in context.texts and "big" not in context.texts:
        return None  # Reject "wide" as a separate modifier after a size, because "30 cm wide" is a single size.
    if name == "football" and context.first_word == "follow":
        return None  # Reject "follow" with a football, which is a camera command and not a shape.
    if name == "line" and pens and context.first_word == "follow":
        raise RejectionError("I can follow only dark tape, not a coloured line.", "follow the line")
    if name == "zigzag" and not is_drawn:
        return None  # Reject a zigzag that is not drawn, which is a driving pattern and not a shape.
    has_verb = is_drawn or context.has_token("TRAVEL")
    name = "staircase" if name == "stairs" and not stair_counts else name
    is_sketched = (not stair_counts and name in (*stroke_paths.list_picture_names(), "hexagram")) or (
        name == "star" and bool(vertex_specs) and vertex_specs[0].count != 5
    )
    # "Make a heart" and "make a red square" imply that the pen is down.
    implies_drawing = context.first_word in ("make", "do") and (
        is_sketched or name in ("star", "line", "stairs", "staircase") or bool(pens) or context.has_token("SHAPES")
    )
    implies_drawing |= name == "circles" and bool(multipliers) and context.first_word not in _DRIVING_VERBS
    is_drawn = (is_drawn or implies_drawing or bool(pens) or "pen" in modifiers) and "no pen" not in modifiers
    if (name == "line" and not is_drawn) or not (has_verb or sizes) or (is_sketched and not is_drawn):
        return None
    has_count = bool(multipliers)
    copy_count = (
        multipliers.pop() if multipliers and is_drawn and multipliers[0].is_integer() and multipliers[0] > 0 else 1
    )
    if (copy_count == 1 and context.has_token("SHAPES")) or any(
        spec.is_star != (name == "star") for spec in vertex_specs
    ):
        return None
    if copy_count > 1 and context.has_token("SHAPE") and name != "circles" and _has_indefinite_article(context):
        return None  # in "draw a star 6" the number may be a size or a count of points
    if copy_count > limits.MAX_SHAPE_COPIES:
        raise RejectionError(f"I can draw up to {limits.MAX_SHAPE_COPIES} in a row.")
    name = "circle" if name == "circles" and has_count and not multipliers else name
    scale = next((_SCALES[word] for word in modifiers if word in _SCALES), 1)
    size, vertex_counts = sizes[0] if sizes else None, [vertex_spec.count for vertex_spec in vertex_specs]
    side, speed = Side(sides[0] if sides else Side.LEFT), speeds[0].fraction if speeds else 1
    path: Action | None
    if is_sketched and (procedure := _find_shape_procedure(name, context)) and not (size or vertex_specs or scale != 1):
        path = make_call(procedure, speed=speed)
    elif is_sketched:
        path = None if sides or multipliers else _make_sketch(name, size, scale, vertex_counts, speed)
    elif stair_counts:
        path = None if multipliers or vertex_specs else _make_stairs(name, stair_counts[0], size, scale, side, speed)
    elif name in _ROUND_SHAPES:
        path = None if vertex_counts else _make_round_shape(name, size, scale, multipliers, side, speed)
    else:
        vertex_counts = [] if name == "star" else vertex_counts
        path = None if multipliers not in ([], [1]) else _make_polygon(name, size, scale, vertex_counts, side, speed)
    if path and is_drawn and not is_sketched:
        path = make_sequence([SetPen(True), path, *[SetPen(False)] * (name != "circles" or bool(multipliers))])
    if not (path and (path := _repeat_figure(path, int(copy_count)))):
        return None
    return context.make_step(make_sequence([*pens, path]), StepForm.GROUP if has_verb else StepForm.VERBLESS)


def _has_indefinite_article(context: BuildContext) -> bool:
    return context.texts[1:2] in (["a"], ["an"]) and context.texts[2] not in ("pair", "couple", "dozen")


def _is_step_count(size: ShapeSize, context: BuildContext) -> bool:
    """Return whether `size` counts the parts of a figure and is not a length: "a spiral with 4 steps"."""
    is_in_steps = size.measure == "plain" and getattr(size.quantities[0], "unit", None) is Unit.STEP
    return is_in_steps and "size" not in context.texts and bool({"with", "of"} & {*context.texts})


def _pop_stair_counts(name: str, sizes: list[ShapeSize], multipliers: list[float]) -> list[float]:
    """Remove and return the numbers that count stairs: "3 stairs" from `multipliers`, "with 8 steps" from `sizes`."""
    if name not in ("stairs", "staircase"):
        return []
    counts = [multipliers.pop()] if name == "stairs" and multipliers else []
    for size in [*sizes]:
        match size.quantities:
            case (Quantity(number, Unit.STEP),):
                counts.append(number)
                sizes.remove(size)
    return counts


def _make_stairs(
    name: str, count: float, size: ShapeSize | None, scale: float, side: Side, speed: Number
) -> Action | None:
    if not (count.is_integer() and 1 <= count <= limits.MAX_POLYGON_SIDES):
        raise RejectionError(f"A staircase can have from 1 to {limits.MAX_POLYGON_SIDES} stairs.", "draw 3 stairs")
    if not size:
        length: Expression = make_centimetres(scale * min(_STAIR_CM, round(_MAX_STAIRCASE_CM / count, 1)))
    elif size.quantities[1:] or size.measure == "radius":
        return None
    else:
        is_total = name == "staircase" and size.measure != "side"
        length = scale_expression(size.quantities[0], 1 / count) if is_total else size.quantities[0]
    drive, turn = Drive(False, length, speed), Turn(side, make_degrees(90), speed)
    stair = StepSequence((drive, turn, drive, replace(turn, side=side.opposite)))
    return stair if count == 1 else Repeat(stair, int(count))


def _find_shape_procedure(name: str, context: BuildContext) -> Procedure | None:
    names = (f"draw a {name}", f"draw an {name}", f"draw {name}", name)
    definitions = (find_definition(context.environment.lexicon, candidate) for candidate in names)
    return next(
        (
            definition
            for definition in definitions
            if isinstance(definition, Procedure) and not definition.parameters and get_motions(definition.action)
        ),
        None,
    )


def _repeat_figure(figure: Action, count: int) -> Action | None:
    if count == 1 or not (pair := _arrange_in_row([figure, figure])):
        return figure if count == 1 else None
    if isinstance(figure, Sketch):
        return Repeat(figure, count)
    repeated_part = make_sequence(get_steps(pair)[len(get_steps(figure)) :])
    return pair if count == 2 else make_sequence([figure, Repeat(repeated_part, count - 1)])


def _make_sketch(
    name: str, size: ShapeSize | None, scale: float, vertex_counts: list[int | Expression], speed: Number
) -> Sketch | None:
    if name in ("star", "hexagram"):
        point_count = vertex_counts[0] if vertex_counts else 6
        if not isinstance(point_count, int):
            raise RejectionError("Give me its number of points in figures.")
        name, strokes = f"{point_count}-pointed star", stroke_paths.make_star(point_count)
    elif vertex_counts:
        return None
    else:
        strokes = stroke_paths.load_picture(name)
    if size and size.quantities[1:]:
        raise RejectionError("Give me one size for that.", f"draw a {name} 30 cm high")
    quantity = size.quantities[0] if size else scale_expression(_DEFAULT_PICTURE_SIZE, scale)
    measure = {"high": "high", "diameter": "wide"}.get(size.measure, "size") if size else "size"
    quantity = scale_expression(quantity, 2) if size and size.measure == "radius" else quantity
    return Sketch(name, quantity, measure, speed, stroke_paths.normalize_size(strokes, measure))


def _make_round_shape(
    name: str, size: ShapeSize | None, scale: float, multipliers: list[float], side: Side, speed: Number
) -> Action | None:
    if size and (size.measure == "side" or size.quantities[1:]):
        return None
    radius = scale_expression(DEFAULT_RADIUS, scale)
    if size:
        radius = scale_expression(size.quantities[0], 1 if size.measure == "radius" else 0.5)
    angle = make_degrees((180 if name == "semicircle" else 360) * (multipliers[0] if multipliers else 1))
    arc = Drive(False, None if name == "circles" and not multipliers else angle, speed, Curve(side, radius))
    if name == "eight":
        return None if multipliers else StepSequence((arc, replace(arc, curve=Curve(side.opposite, radius))))
    return arc


def _make_polygon(
    name: str, size: ShapeSize | None, scale: float, vertex_counts: list[int | Expression], side: Side, speed: Number
) -> Action | None:
    if size and size.measure in ("radius", "diameter") and (name, size.measure) != ("4", "diameter"):
        message = "Give the size of that shape by the length of its sides."
        raise RejectionError(message, "draw a triangle with 30 cm sides")
    lengths = size.quantities if size else (scale_expression(_DEFAULT_SIDE_LENGTH, scale),)

    def make_edge(length: Expression, angle_deg: Number) -> Action:
        angle = attach_unit(to_expression(angle_deg), Unit.DEGREE)
        return StepSequence((Drive(False, length, speed), Turn(side, angle, speed)))

    if name == "rectangle":
        if len(lengths) < 2 and size:
            raise RejectionError("A rectangle needs two lengths.", "draw a 40 by 20 cm rectangle")
        long_side, short_side = lengths if size else (lengths[0], scale_expression(lengths[0], 0.5))
        return Repeat(make_sequence([make_edge(long_side, 90), make_edge(short_side, 90)]), 2)
    if (
        len(
            {
                round(side_length.base_value, 6) if isinstance(side_length, Quantity) else side_length
                for side_length in lengths
            }
        )
        > 1
    ):
        return None
    if name in ("line", "star"):
        path = Drive(False, lengths[0], speed) if name == "line" else Repeat(make_edge(lengths[0], 144), 5)
        return None if vertex_counts else path
    side_counts = {*vertex_counts, *([int(name)] if name.isdigit() else [])}
    if len(side_counts) != 1:
        return None
    (side_count,) = side_counts
    angle_deg = (
        360 / side_count if isinstance(side_count, int) else Operation(Operator.DIVIDE, Quantity(360), side_count)
    )
    return Repeat(make_edge(lengths[0], angle_deg), side_count)
