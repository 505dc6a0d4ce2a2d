"""Rendering of numbers, quantities and expressions as text that parses to the same IR."""

from typing import assert_never

from nlrobot.ir.analysis.evaluation import to_display_unit
from nlrobot.ir.expressions import (
    IMPLICIT_PARAMETERS,
    Expression,
    FunctionCall,
    Gauge,
    GaugeRead,
    MathFunction,
    Operation,
    Operator,
    Parameter,
    RandomValue,
    UnitCast,
    VariableRef,
)
from nlrobot.ir.quantities import Dimension, Quantity, Unit

_UNIT_NAMES = {
    Unit.MILLIMETRE: ("mm", "mm"),
    Unit.CENTIMETRE: ("cm", "cm"),
    Unit.KILOMETRE: ("km", "km"),
    Unit.INCH: ("inch", "inches"),
    Unit.FOOT: ("foot", "feet"),
    Unit.CM_A_SECOND: ("cm a second", "cm a second"),
    Unit.METRE_A_SECOND: ("metre a second", "metres a second"),
    Unit.SQUARE_CM: ("square cm", "square cm"),
    Unit.SQUARE_METRE: ("square metre", "square metres"),
    Unit.HERTZ: ("Hz", "Hz"),
    Unit.PERCENT: ("percent", "percent"),
}
_SENSOR_NAMES = {
    Gauge.BRIGHTNESS: "the brightness",
    Gauge.BRIGHTNESS_LEFT: "the brightness on {your} left",
    Gauge.BRIGHTNESS_RIGHT: "the brightness on {your} right",
    Gauge.BRIGHTNESS_AHEAD: "the brightness ahead",
    Gauge.DISTANCE_AHEAD: "the distance reading ahead",
    Gauge.DISTANCE_LEFT: "the distance reading on {your} left",
    Gauge.DISTANCE_RIGHT: "the distance reading on {your} right",
    Gauge.DISTANCE_BEHIND: "the distance reading behind",
    Gauge.LEFT_WHEEL: "the speed of {your} left wheel",
    Gauge.RIGHT_WHEEL: "the speed of {your} right wheel",
    Gauge.BATTERY: "{your} battery",
    Gauge.HEADING: "{your} heading",
    Gauge.TURNED: "the angle turned",
    Gauge.X: "{your} x position",
    Gauge.Y: "{your} y position",
    Gauge.TRAVELLED: "the distance travelled",
    Gauge.SPEED: "{your} speed",
    Gauge.CLOCK: "the clock",
    Gauge.STOPWATCH: "the stopwatch",
}
_OPERATORS = {  # (symbol, precedence)
    Operator.PLUS: ("+", 1),
    Operator.MINUS: ("-", 1),
    Operator.TIMES: ("*", 2),
    Operator.DIVIDE: ("/", 2),
    Operator.REMAINDER: ("mod", 2),
    Operator.POWER: ("^", 3),
}
_FUNCTIONS = {
    MathFunction.SQUARE_ROOT: "the square root of",
    MathFunction.ROUND: "the rounded value of",
    MathFunction.ABSOLUTE: "the absolute value of",
    MathFunction.SINE: "the sine of",
    MathFunction.COSINE: "the cosine of",
}
_RANDOM_NOUNS = {Dimension.LENGTH: "distance", Dimension.ANGLE: "angle", Dimension.TIME: "time"}
_MAX_PRECEDENCE = 4


def format_number(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")


def format_unit(unit: Unit, plural: bool = True) -> str:
    name = unit.name.lower()
    return _UNIT_NAMES.get(unit, (name, f"{name}s"))[plural]


def format_quantity(quantity: Expression, first_person: bool = False) -> str:
    """Render `quantity` as a step's argument, parenthesising a compound expression."""
    match quantity:
        case Quantity(number, unit):
            return _append_unit(format_number(number), unit)
        case Operation(Operator.TIMES, Quantity(0.5, None), VariableRef() | Parameter() as operand):
            return f"half {format_expression(operand)}"
        case UnitCast() | RandomValue(Quantity(), Quantity()):
            return format_expression(quantity, first_person)
    return _format_term(quantity, first_person, _MAX_PRECEDENCE)


def format_spoken_value(quantity: Quantity) -> str:
    """Render `quantity` for speech: rounded, and converted to its display unit."""
    quantity = to_display_unit(quantity)
    number = quantity.number
    digits = 4 if not quantity.unit else 0 if quantity.unit is Unit.PERCENT and abs(number) > 1 else 2
    text = f"{number:.3g}" if 0 < abs(number) < 0.01 else f"{round(number, digits) + 0.0:.14g}"
    return _append_unit(text, quantity.unit)


def format_expression(expression: Expression, first_person: bool = False) -> str:
    match expression:
        case Quantity(number, unit):
            return _append_unit(f"{number:.14g}", unit)
        case VariableRef(name):
            return name
        case Parameter(name):
            return f"that {name}" if expression in IMPLICIT_PARAMETERS.values() else name
        case GaugeRead(sensor):
            return _SENSOR_NAMES[sensor].format(your="my" if first_person else "your")
        case Operation(Operator.MIN | Operator.MAX as operator, left, right):
            operand_texts = (_format_term(operand, first_person, _MAX_PRECEDENCE) for operand in (left, right))
            return f"the {operator} of {' and '.join(operand_texts)}"
        case Operation():
            return _format_operation(expression, first_person)
        case FunctionCall(function, argument):
            return f"{_FUNCTIONS[function]} {_format_term(argument, first_person, _MAX_PRECEDENCE)}"
        case RandomValue(lower_bound, upper_bound):
            dimension = upper_bound.dimension if isinstance(upper_bound, Quantity) and lower_bound.dimension else None
            noun = _RANDOM_NOUNS.get(dimension, "number") if dimension else "number"
            bounds = (_format_term(operand, first_person, _MAX_PRECEDENCE) for operand in (lower_bound, upper_bound))
            return f"a random {noun} from {' to '.join(bounds)}"
        case UnitCast(number, unit):
            text = _format_term(number, first_person, _MAX_PRECEDENCE)
            needs_parentheses = (
                isinstance(number, Quantity) or text == "a"
            )  # Parenthesise a variable named "a", because "a cm" would parse as 1 cm.
            return f"{f'({text})' if needs_parentheses else text} {format_unit(unit)}"
        case _:
            assert_never(expression)


def _append_unit(number: str, unit: Unit | None) -> str:
    if unit in (None, Unit.PERCENT):
        return number + ("%" if unit else "")
    assert unit
    return f"{number} {format_unit(unit, number != '1')}"


def _format_operation(operation: Operation, first_person: bool) -> str:
    symbol, precedence = _OPERATORS[operation.operator]
    is_power = operation.operator is Operator.POWER
    left_text = _format_term(operation.left, first_person, precedence + is_power)
    right_text = _format_term(operation.right, first_person, precedence + 1)
    # Without parentheses, the unit would apply to the whole expression.
    has_unit = isinstance(operation.right, Quantity | UnitCast) and operation.right.unit
    if operation.operator in (Operator.DIVIDE, Operator.POWER) and has_unit:
        right_text = right_text if right_text.startswith("(") and right_text.endswith(")") else f"({right_text})"
    if is_power and isinstance(operation.left, Quantity) and (operation.left.unit or operation.left.number < 0):
        left_text = f"({left_text})"
    return f"{left_text} {symbol} {right_text}"


def _format_term(expression: Expression, first_person: bool, min_precedence: int) -> str:
    precedence = _MAX_PRECEDENCE if isinstance(expression, Quantity | VariableRef | Parameter | GaugeRead) else 0
    if isinstance(expression, Operation):
        precedence = _OPERATORS.get(expression.operator, ("", 0))[1]
    text = format_expression(expression, first_person)
    return text if precedence >= min_precedence else f"({text})"
