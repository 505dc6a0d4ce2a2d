"""Extraction and scaling of the shape that a command draws."""

from dataclasses import replace

from nlrobot.ir import expressions
from nlrobot.ir.actions import (
    Action,
    Call,
    Drive,
    Repeat,
    Sketch,
    get_motions,
    get_steps,
    make_sequence,
    map_children,
    walk_action,
)
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.definitions import inline_call
from nlrobot.ir.drawing.turtle import predict_path
from nlrobot.ir.expressions import Expression
from nlrobot.ir.quantities import Dimension, Quantity


def extract_shape(action: Action) -> Action | None:
    """Return the steps of `action` from the first pen step to the last.

    Without pen steps, return `action` if its path is closed, else None.
    """
    steps = get_steps(action)
    pen_indexes = [index for index, step in enumerate(steps) if get_used_resources(step) & {"pen", "ink"}]
    if pen_indexes and get_motions(drawing := make_sequence(steps[pen_indexes[0] : pen_indexes[-1] + 1])):
        return drawing
    path = predict_path(action) if any(map(_is_loop_or_arc, walk_action(action))) else []
    is_closed = path[3:] and abs(path[-1][0]) + abs(path[-1][1]) < 0.01
    return action if is_closed else None


def _is_loop_or_arc(step: Action) -> bool:
    return isinstance(step, Repeat) or (isinstance(step, Drive) and step.curve is not None)


def scale_shape(action: Action, factor: float) -> Action:
    def scale_rounded(quantity: Expression, factor: float) -> Expression:
        quantity = expressions.scale_expression(quantity, factor)
        if isinstance(quantity, Quantity):
            return replace(quantity, number=float(f"{quantity.number:.4g}"))
        return quantity

    def scale_extent(quantity: Expression | None) -> Expression | None:
        is_scalable = quantity and quantity.dimension in (Dimension.LENGTH, Dimension.TIME)
        return scale_rounded(quantity, factor) if quantity and is_scalable else quantity

    match action:
        case Sketch(size=size):
            return replace(action, size=scale_rounded(size, factor))
        case Drive(quantity=quantity, curve=curve):
            curve = curve and replace(curve, radius=scale_rounded(curve.radius, factor))
            return replace(action, quantity=scale_extent(quantity), curve=curve)
        case Call(arguments=arguments) if any(
            argument and argument.dimension is Dimension.LENGTH for argument in arguments
        ):
            return replace(action, arguments=tuple(map(scale_extent, arguments)))
        case Call():
            body = inline_call(action)
            return scale_shape(body, factor) if body != action.action or not action.parameters else action
    return map_children(action, lambda child: scale_shape(child, factor))
