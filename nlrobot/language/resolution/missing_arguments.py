"""Missing arguments that have no safe default: a unit, a quantity or a turn direction."""

from dataclasses import replace

from nlrobot.ir.actions import Action, Call, Drive, Side, Turn, Wait, map_children, walk_action
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.expressions import (
    IMPLICIT_PARAMETERS,
    Expression,
    Parameter,
    RandomValue,
    attach_unit,
    is_dimensionless,
)
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_degrees
from nlrobot.ir.statements import Command, Rule, Statement
from nlrobot.language.rendering.quantities import format_quantity

IncompleteStep = Drive | Turn | Wait | Call
_QUESTION_PREFIXES: dict[Dimension | None, str] = {Dimension.LENGTH: "How far", Dimension.ANGLE: "How many degrees"}


def find_incomplete_step(statement: Statement) -> IncompleteStep | None:
    for step in walk_action(statement.action) if isinstance(statement, Command | Rule | Procedure) else ():
        if isinstance(step, Drive | Wait) and step.quantity and is_dimensionless(step.quantity):
            return step
        if isinstance(step, Call) and _find_missing_parameter(step):
            return step
        # In a rule, a turn defaults to the side away from the detected object.
        if isinstance(step, Turn) and not isinstance(statement, Rule) and _needs_side(step):
            return step
    return None


def _needs_side(turn: Turn) -> bool:
    angle = turn.quantity
    is_multiple_of_180 = isinstance(angle, Quantity) and angle.unit is Unit.DEGREE and not angle.base_value % 180
    is_symmetric = is_multiple_of_180 or isinstance(angle, RandomValue)
    return not turn.side and turn.default_deg == 90 and not is_symmetric


def _find_missing_parameter(call: Call) -> Parameter | None:
    """Return the first parameter of `call` that lacks an argument or a required unit, or None."""
    for parameter, argument in zip(call.parameters, call.arguments, strict=True):
        if not argument or (
            parameter.declared_dimension in (Dimension.LENGTH, Dimension.TIME) and is_dimensionless(argument)
        ):
            return parameter
    return None


def _get_unitless_value(step: IncompleteStep) -> Expression | None:
    """Return the argument of `step` that lacks a unit, or None."""
    if isinstance(step, Call):
        return (
            step.arguments[step.parameters.index(parameter)] if (parameter := _find_missing_parameter(step)) else None
        )
    if isinstance(step, Turn):
        return None  # a plain number is an angle in degrees
    return step.quantity if step.quantity and is_dimensionless(step.quantity) else None


def _get_allowed_dimensions(step: IncompleteStep) -> tuple[Dimension | None, ...]:
    if isinstance(step, Call):
        return (
            (parameter.declared_dimension,)
            if (parameter := _find_missing_parameter(step)) and parameter.declared_dimension
            else (None, *Dimension)
        )
    return (Dimension.TIME,) if isinstance(step, Wait) else (Dimension.LENGTH, Dimension.TIME)


def format_question(step: IncompleteStep) -> str:
    if not (unitless_value := _get_unitless_value(step)):
        if not (isinstance(step, Call) and (parameter := _find_missing_parameter(step))):
            return "Which way should I turn: left or right?"
        if parameter in IMPLICIT_PARAMETERS.values():
            return f"{_QUESTION_PREFIXES.get(parameter.declared_dimension, 'How long')} should I {step.name}?"
        return f'For "{step.name}", what should {parameter.name} be?'
    unit_names: dict[tuple[Dimension | None, ...], str] = {
        (Dimension.TIME,): "seconds or minutes",
        (Dimension.LENGTH,): "cm, metres, inches or feet",
    }
    units = unit_names.get(_get_allowed_dimensions(step), "cm, metres, inches, feet or seconds")
    return f"{format_quantity(unitless_value)} what: {units}?"


def apply_default_unit(statement: Statement, unit: Unit | None) -> Statement:
    """Return `statement` with `unit` applied to every length that has no unit."""

    def apply_unit(action: Action) -> Action:
        if isinstance(action, Drive | Call) and _get_unitless_value(action):
            return apply_unit(completed_step) if (completed_step := _complete_step(action, unit)) else action
        return map_children(action, apply_unit)

    if unit and isinstance(statement, Command | Rule | Procedure) and find_incomplete_step(statement):
        return replace(statement, action=apply_unit(statement.action))
    return statement


def needs_length_unit(step: IncompleteStep) -> bool:
    return _get_unitless_value(step) is not None and Dimension.LENGTH in _get_allowed_dimensions(step)


def fill_argument(statement: Statement, step: IncompleteStep, answer: object) -> Statement | None:
    """Return `statement` with `step` completed by `answer`, or None if `answer` has the wrong type."""
    if not (completed_step := _complete_step(step, answer)):
        return None

    def replace_step(action: Action) -> Action:
        return completed_step if action is step else map_children(action, replace_step)

    assert isinstance(statement, Command | Rule | Procedure)
    statement = replace(statement, action=replace_step(statement.action))
    is_length_unit = isinstance(answer, Unit) and answer.dimension is Dimension.LENGTH
    return apply_default_unit(statement, answer) if is_length_unit and isinstance(answer, Unit) else statement


def _complete_step(step: IncompleteStep, answer: object) -> Action | None:
    if isinstance(step, Turn):
        return replace(step, side=answer) if isinstance(answer, Side) else None
    if isinstance(answer, Unit) and (unitless_value := _get_unitless_value(step)):
        answer = attach_unit(unitless_value, answer)
    elif isinstance(answer, float) and Dimension.ANGLE in _get_allowed_dimensions(step):
        answer = Quantity(answer) if None in _get_allowed_dimensions(step) else make_degrees(answer)
    if not isinstance(answer, Expression) or answer.dimension not in _get_allowed_dimensions(step):
        return None
    if not isinstance(step, Call):
        return replace(step, quantity=answer)
    pairs = zip(step.parameters, step.arguments, strict=True)
    return replace(
        step,
        arguments=tuple(
            answer if parameter == _find_missing_parameter(step) else argument for parameter, argument in pairs
        ),
    )
