"""IR nodes for numeric expressions, and dimension inference."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import assert_never

from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.quantities import Dimension, Quantity, Unit


class Gauge(StrEnum):
    BRIGHTNESS = auto()
    BRIGHTNESS_LEFT = auto()
    BRIGHTNESS_RIGHT = auto()
    BRIGHTNESS_AHEAD = auto()
    DISTANCE_AHEAD = auto()
    DISTANCE_LEFT = auto()
    DISTANCE_RIGHT = auto()
    DISTANCE_BEHIND = auto()
    LEFT_WHEEL = auto()
    RIGHT_WHEEL = auto()
    BATTERY = auto()
    HEADING = auto()
    TURNED = auto()
    X = auto()
    Y = auto()
    TRAVELLED = auto()
    SPEED = auto()
    CLOCK = auto()
    STOPWATCH = auto()

    @property
    def unit(self) -> Unit:
        return _GAUGE_UNITS.get(self, Unit.PERCENT)


DISTANCE_GAUGES = tuple(gauge for gauge in Gauge if gauge.startswith("distance_"))
_GAUGE_UNITS = {
    Gauge.BATTERY: Unit.VOLT,
    Gauge.SPEED: Unit.METRE_A_SECOND,
    **dict.fromkeys((Gauge.HEADING, Gauge.TURNED), Unit.DEGREE),
    **dict.fromkeys((Gauge.X, Gauge.Y, Gauge.TRAVELLED, *DISTANCE_GAUGES), Unit.METRE),
    **dict.fromkeys((Gauge.CLOCK, Gauge.STOPWATCH), Unit.SECOND),
}


class Operator(StrEnum):
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    DIVIDE = "over"
    REMAINDER = auto()
    POWER = auto()
    MIN = "smaller"
    MAX = "larger"


class MathFunction(StrEnum):
    SQUARE_ROOT = "root"
    ROUND = "rounded"
    ABSOLUTE = auto()
    SINE = auto()
    COSINE = auto()


@dataclass(frozen=True, slots=True)
class UnevaluatedExpression:
    """The base class of every expression except a literal Quantity."""

    row: int = field(default=0, compare=False, kw_only=True)  # row in its block, for error messages

    @property
    def dimension(self) -> Dimension | None:
        """The inferred dimension; None if dimensionless or not yet known."""
        assert isinstance(self, Expression)
        with suppress(EvaluationError):
            return None if (dimension := infer_dimension(self)) is Dimension.NUMBER else dimension
        return None


@dataclass(frozen=True, slots=True)
class VariableRef(UnevaluatedExpression):
    name: str
    declared_dimension: Dimension | None = field(default=None, compare=False)  # The variable's dimension at parse time.


@dataclass(frozen=True, slots=True)
class Parameter(UnevaluatedExpression):
    """A procedure parameter. The phrase "that distance" refers to the parameter named "distance"."""

    name: str
    declared_dimension: Dimension | None = None  # None accepts any dimension.


@dataclass(frozen=True, slots=True)
class GaugeRead(UnevaluatedExpression):
    gauge: Gauge


@dataclass(frozen=True, slots=True)
class Operation(UnevaluatedExpression):
    operator: Operator
    left: Expression
    right: Expression


@dataclass(frozen=True, slots=True)
class FunctionCall(UnevaluatedExpression):
    function: MathFunction
    argument: Expression


@dataclass(frozen=True, slots=True)
class RandomValue(UnevaluatedExpression):
    """A random value in [`low`, `high`]; an integer if both are unitless integers."""

    low: Expression
    high: Expression


@dataclass(frozen=True, slots=True)
class UnitCast(UnevaluatedExpression):
    """`number` expressed in `unit`. A quantity already of that dimension is unchanged."""

    number: Expression
    unit: Unit


NonLiteral = VariableRef | Parameter | GaugeRead | Operation | FunctionCall | RandomValue | UnitCast
Expression = Quantity | NonLiteral
Number = float | Expression  # a unitless literal is stored as a float
DimensionMap = Mapping[VariableRef | Parameter, Dimension | None]

IMPLICIT_PARAMETERS = {
    Dimension.LENGTH: Parameter("distance", Dimension.LENGTH),
    Dimension.ANGLE: Parameter("angle", Dimension.ANGLE),
    Dimension.TIME: Parameter("time", Dimension.TIME),
}
MAX_BRIGHTNESS_RATIO = (
    10  # The maximum brightness as a multiple of a lit room's; a larger number is interpreted as a percentage.
)
_PRODUCTS = {
    (Dimension.LENGTH, Dimension.LENGTH): Dimension.AREA,
    (Dimension.SPEED, Dimension.TIME): Dimension.LENGTH,
    (Dimension.TIME, Dimension.SPEED): Dimension.LENGTH,
    **{(dimension, Dimension.NUMBER): dimension for dimension in Dimension},
    **{(Dimension.NUMBER, dimension): dimension for dimension in Dimension},
}
_QUOTIENTS = {(whole, first): second for (first, second), whole in _PRODUCTS.items()}


def walk_expression(expression: Expression) -> Iterator[Expression]:
    """Yield `expression` and all its subexpressions in pre-order."""
    yield expression
    match expression:
        case Operation(_, first, second) | RandomValue(first, second):
            yield from walk_expression(first)
            yield from walk_expression(second)
        case FunctionCall(_, operand) | UnitCast(operand):
            yield from walk_expression(operand)


def map_expression(expression: Expression, transform: Callable[[Expression], Expression]) -> Expression:
    """Return `expression` with `transform` applied to each term in post-order."""
    match expression:
        case Operation(_, left, right):
            left, right = map_expression(left, transform), map_expression(right, transform)
            expression = replace(expression, left=left, right=right)
        case RandomValue(low, high):
            low, high = map_expression(low, transform), map_expression(high, transform)
            expression = replace(expression, low=low, high=high)
        case FunctionCall(_, operand):
            expression = replace(expression, argument=map_expression(operand, transform))
        case UnitCast(operand):
            expression = replace(expression, number=map_expression(operand, transform))
    return transform(expression)


def to_expression(number: Number) -> Expression:
    return number if isinstance(number, Expression) else Quantity(float(number))


def get_gauge(expression: Expression) -> Gauge | None:
    return expression.gauge if isinstance(expression, GaugeRead) else None


def has_sensor_reading(*numbers: Number) -> bool:
    """Return whether any of `numbers` reads a gauge other than the robot's own speeds, which would feed back."""
    gauges = {get_gauge(term) for number in numbers for term in walk_expression(to_expression(number))}
    return not gauges <= {None, Gauge.LEFT_WHEEL, Gauge.RIGHT_WHEEL, Gauge.SPEED}


def require_quantity(expression: Expression) -> Quantity:
    """Return `expression`, asserting that it has been evaluated to a Quantity."""
    assert isinstance(expression, Quantity)
    return expression


def get_literal_value(number: Number) -> float:
    return require_quantity(to_expression(number)).base_value


def scale_expression(expression: Expression, factor: float) -> Expression:
    if isinstance(expression, Quantity):
        return replace(expression, number=expression.number * factor)
    return expression if factor == 1 else Operation(Operator.TIMES, Quantity(factor), expression)


def multiply_numbers(first: Number, second: Number) -> Number:
    if not isinstance(second, Expression):
        return scale_expression(first, second) if isinstance(first, Expression) else first * second
    return (
        Operation(Operator.TIMES, first, second) if isinstance(first, Expression) else scale_expression(second, first)
    )


def is_dimensionless(expression: Expression) -> bool:
    if isinstance(expression, Quantity):
        return not expression.unit
    with suppress(EvaluationError):
        return infer_dimension(expression) is Dimension.NUMBER
    return False


def attach_unit(expression: Expression, unit: Unit) -> Expression:
    is_literal = isinstance(expression, Quantity)
    return Quantity(require_quantity(expression).number, unit) if is_literal else UnitCast(expression, unit)


def infer_dimension(expression: Expression, dimensions: DimensionMap | None = None) -> Dimension | None:
    """Return the dimension of `expression`, or None if unconstrained, as for a literal 0.

    Raises EvaluationError on a dimension mismatch.
    """
    match expression:
        case Quantity(number, unit):
            return unit.dimension if unit else Dimension.NUMBER if number else None
        case VariableRef() | Parameter():
            return expression.declared_dimension if dimensions is None else dimensions.get(expression)
        case GaugeRead(gauge):
            return gauge.unit.dimension
        case Operation(Operator.POWER, base, Quantity(2, None)):
            return infer_operator_dimension(Operator.TIMES, *[infer_dimension(base, dimensions)] * 2)
        case Operation(operator, left, right):
            return infer_operator_dimension(
                operator, infer_dimension(left, dimensions), infer_dimension(right, dimensions)
            )
        case RandomValue(low, high):
            return unify_dimensions(infer_dimension(low, dimensions), infer_dimension(high, dimensions))
        case FunctionCall(function, operand):
            return infer_function_dimension(function, infer_dimension(operand, dimensions))
        case UnitCast(operand, unit):
            if (dimension := infer_dimension(operand, dimensions)) not in (None, Dimension.NUMBER, unit.dimension):
                raise EvaluationError(EvaluationErrorCode.DIMENSION_MISMATCH, dimension, unit.dimension)
            return unit.dimension
        case _:
            assert_never(expression)


def unify_dimensions(first: Dimension | None, second: Dimension | None) -> Dimension | None:
    if first and second and first is not second:
        raise EvaluationError(EvaluationErrorCode.DIMENSION_MISMATCH, first, second)
    return first or second


def infer_operator_dimension(operator: Operator, left: Dimension | None, right: Dimension | None) -> Dimension | None:
    if operator is Operator.POWER:
        return unify_dimensions(unify_dimensions(left, Dimension.NUMBER), right)
    if operator not in (Operator.TIMES, Operator.DIVIDE):
        return unify_dimensions(left, right)
    if not (left and right):
        return None
    if operator is Operator.TIMES and (left, right) not in _PRODUCTS:
        raise EvaluationError(EvaluationErrorCode.INVALID_PRODUCT, left, right)
    if operator is Operator.DIVIDE and (left, right) not in _QUOTIENTS:
        raise EvaluationError(EvaluationErrorCode.INVALID_QUOTIENT, left, right)
    return (_PRODUCTS if operator is Operator.TIMES else _QUOTIENTS)[left, right]


def infer_function_dimension(function: MathFunction, dimension: Dimension | None) -> Dimension | None:
    if function in (MathFunction.ROUND, MathFunction.ABSOLUTE):
        return dimension
    if function is not MathFunction.SQUARE_ROOT:
        unify_dimensions(None if dimension is Dimension.NUMBER else dimension, Dimension.ANGLE)
        return Dimension.NUMBER
    if dimension is Dimension.AREA:
        return Dimension.LENGTH
    return dimension and unify_dimensions(dimension, Dimension.NUMBER)
