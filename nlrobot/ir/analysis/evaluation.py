"""Expression evaluation."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import assert_never

from nlrobot import limits
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.expressions import (
    Expression,
    FunctionCall,
    GaugeRead,
    MathFunction,
    Operation,
    Operator,
    Parameter,
    RandomValue,
    UnitCast,
    VariableRef,
    infer_dimension,
    infer_function_dimension,
    infer_operator_dimension,
    unify_dimensions,
)
from nlrobot.ir.quantities import Dimension, Quantity, Unit

# A resolver receives each RandomValue with its bounds already evaluated.
TermResolver = Callable[[VariableRef | Parameter | GaugeRead | RandomValue], Quantity]

_EPSILON = 1e-9


class ValueUnavailableError(Exception):
    """A term's value is currently unavailable."""


def evaluate_expression(expression: Expression, resolver: TermResolver) -> Quantity:
    """Evaluate `expression`, getting variables, readings and random values from `resolver`.

    Raises EvaluationError, and propagates exceptions from `resolver`.
    """
    match expression:
        case Quantity():
            return _check_magnitude(expression)
        case VariableRef() | Parameter() | GaugeRead():
            return resolver(expression)
        case RandomValue(low, high):
            return resolver(RandomValue(evaluate_expression(low, resolver), evaluate_expression(high, resolver)))
        case Operation(operator, left, right):
            return _apply_operator(operator, evaluate_expression(left, resolver), evaluate_expression(right, resolver))
        case FunctionCall(function, operand):
            return _apply_function(function, evaluate_expression(operand, resolver))
        case UnitCast(operand, unit):
            quantity = evaluate_expression(operand, resolver)
            infer_dimension(UnitCast(quantity, unit))
            return quantity if quantity.dimension is unit.dimension else Quantity(quantity.base_value, unit)
        case _:
            assert_never(expression)


def fold_constant(expression: Expression) -> Expression:
    """Evaluate `expression` if it is constant, else return it. Raises EvaluationError."""
    with suppress(ValueUnavailableError):
        return evaluate_expression(expression, _raise_unavailable)
    return expression


def _raise_unavailable(_: Expression) -> Quantity:
    raise ValueUnavailableError


def compare_quantities(first: Quantity, second: Quantity, tolerance: float = 0) -> int:
    """Return -1, 0 or 1 if `first` is less than, equal to or greater than `second`."""
    unify_dimensions(infer_dimension(first), infer_dimension(second))
    if math.isclose(first.base_value, second.base_value, rel_tol=_EPSILON / 1e4, abs_tol=max(tolerance, _EPSILON)):
        return 0
    return 1 if first.base_value > second.base_value else -1


def to_display_unit(quantity: Quantity) -> Quantity:
    """Convert `quantity` to the unit used in replies."""
    if not quantity.unit or quantity.unit is Unit.PERCENT:
        return quantity
    dimension, value = quantity.unit.dimension, quantity.base_value
    unit = (abs(value) < 1 - _EPSILON and _SMALL_UNITS.get(dimension)) or dimension.base_unit
    assert unit
    return Quantity(_round_float_error(value / unit.scale), unit)


_SMALL_UNITS = {Dimension.LENGTH: Unit.CENTIMETRE, Dimension.SPEED: Unit.CM_A_SECOND, Dimension.AREA: Unit.SQUARE_CM}


def _round_float_error(number: float) -> float:
    """Round `number` to 14 significant digits, so that 0.1 + 0.2 is saved as 0.3."""
    return float(f"{number:.14g}") + 0.0


def _check_magnitude(quantity: Quantity) -> Quantity:
    if not abs(quantity.base_value) <= limits.MAX_MAGNITUDE:
        raise EvaluationError(EvaluationErrorCode.OVERFLOW)
    return quantity


def _make_result(value: float, dimension: Dimension | None, as_percentage: bool = False) -> Quantity:
    unit = Unit.PERCENT if as_percentage and dimension is Dimension.NUMBER else dimension and dimension.base_unit
    return _check_magnitude(Quantity(_round_float_error(value / (unit.scale if unit else 1)), unit))


def _apply_operator(operator: Operator, left: Quantity, right: Quantity) -> Quantity:
    if operator is Operator.POWER and right == Quantity(2):
        operator, right = Operator.TIMES, left
    left_value, right_value = left.base_value, right.base_value
    dimensions = infer_dimension(left), infer_dimension(right)
    is_percentage = left.unit is Unit.PERCENT or (right.unit is Unit.PERCENT and not left_value)
    match operator:
        case Operator.PLUS:
            value = left_value + right_value
        case Operator.MINUS:
            value = 0 if math.isclose(left_value, right_value, rel_tol=1e-13) else left_value - right_value
        case Operator.TIMES:
            value, dimensions = left_value * right_value, _get_factor_dimensions(left, right)
            is_percentage = False
        case Operator.DIVIDE | Operator.REMAINDER if not right_value:
            raise EvaluationError(EvaluationErrorCode.DIVISION_BY_ZERO)
        case Operator.DIVIDE:
            value, dimensions = left_value / right_value, (dimensions[0], _get_factor_dimensions(left, right)[1])
            is_percentage &= not right.unit
        case Operator.REMAINDER:
            value = left_value - right_value * math.floor(left_value / right_value + _EPSILON)
            value = 0 if abs(value) < _EPSILON else value
        case Operator.POWER:
            value = _compute_power(left_value, right_value)
        case Operator.MIN | Operator.MAX:
            value = min(left_value, right_value) if operator is Operator.MIN else max(left_value, right_value)
        case _:
            assert_never(operator)
    return _make_result(value, infer_operator_dimension(operator, *dimensions), is_percentage)


def _get_factor_dimensions(left: Quantity, right: Quantity) -> tuple[Dimension, Dimension]:
    """Return the dimensions of `left` and `right`, with 0 dimensionless, so that 0 times a length is a length."""
    return left.dimension or Dimension.NUMBER, right.dimension or Dimension.NUMBER


def _compute_power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        raise EvaluationError(EvaluationErrorCode.OVERFLOW) from None
    except ValueError:
        raise EvaluationError(
            EvaluationErrorCode.UNDEFINED_RESULT if base else EvaluationErrorCode.DIVISION_BY_ZERO
        ) from None


def _apply_function(function: MathFunction, quantity: Quantity) -> Quantity:
    dimension = infer_function_dimension(function, infer_dimension(quantity))
    match function:
        case MathFunction.SQUARE_ROOT:
            return _make_result(_compute_power(quantity.base_value, 0.5), dimension)
        case MathFunction.ROUND:
            # Round half up, unlike `round`.
            display_quantity = to_display_unit(quantity)
            return Quantity(math.floor(display_quantity.number + 0.5) + 0.0, display_quantity.unit)
        case MathFunction.ABSOLUTE:
            return Quantity(abs(quantity.number), quantity.unit)
        case MathFunction.SINE | MathFunction.COSINE:
            trig_function = math.sin if function is MathFunction.SINE else math.cos
            return _make_result(round(trig_function(math.radians(quantity.base_value)), 14), dimension)
        case _:
            assert_never(function)
