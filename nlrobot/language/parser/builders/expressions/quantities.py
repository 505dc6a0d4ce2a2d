"""Builders for quantities and repeat counts."""

from dataclasses import dataclass

from nlrobot import limits
from nlrobot.ir.expressions import Expression
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import BuildContext, builder


@dataclass(frozen=True, slots=True)
class RepeatCount:
    times: int | Expression | None  # None means unbounded
    is_additional: bool = False  # True if the count excludes the first execution, as in "three more times".
    is_once_only: bool = False  # True for an explicit single execution, as in "just this once".


@builder
def build_measure(context: BuildContext) -> Quantity:
    number = context.find_first(float)
    extra_half = 0.5 * context.has_token("AND_A_HALF")
    return Quantity((1 if number is None else number) + extra_half, Unit[context.get_value("UNIT")])


@builder
def build_mixed_measure(context: BuildContext) -> Quantity | None:
    major_unit, minor_unit = (Unit[name] for name in context.get_values("UNIT"))
    major_value, minor_value = context.get_all(float)
    if major_unit.dimension is not minor_unit.dimension or not 0 <= minor_value * minor_unit.scale < major_unit.scale:
        return None
    return Quantity(major_value * major_unit.scale / minor_unit.scale + minor_value, minor_unit)


@builder
def build_metres_and_centimetres(context: BuildContext) -> Quantity | None:
    """Build a length from metres and implicit centimetres, as in "one metre fifty"."""
    metres, extra_cm = context.get_all(float)
    if context.get_value("UNIT") != "METRE" or not (metres.is_integer() and 10 <= extra_cm < 100):
        return None
    return Quantity(metres + extra_cm / 100, Unit.METRE)


@builder
def build_repeat_count(context: BuildContext) -> RepeatCount:
    frequency = context.get_value("HOW_OFTEN")
    if frequency in ("forever", "only once"):
        return RepeatCount(None) if frequency == "forever" else RepeatCount(1, is_once_only=True)
    repeat_count = extract_count(context).times if not frequency else make_count(float(frequency)).times
    return RepeatCount(repeat_count, is_additional=context.get_value("TIMES") == "more")


def extract_count(context: BuildContext) -> RepeatCount:
    """Return the repeat count given by the number or expression in `context`."""
    quantity = context.quantity or Quantity(context.get_first(float))
    if isinstance(quantity, Quantity) and quantity.unit:
        raise RejectionError("The number of times must be a plain number.", "beep 3 times")
    return make_count(quantity.number) if isinstance(quantity, Quantity) else RepeatCount(quantity)


def make_count(number: float) -> RepeatCount:
    if number > limits.MAX_REPEATS:
        raise RejectionError(f"That is too many times: the limit is {limits.MAX_REPEATS:,}.")
    if not (number >= 0 and number.is_integer()):
        raise RejectionError("The number of times must be a whole number, 0 or more.", "beep 3 times")
    return RepeatCount(int(number))


def is_time(quantity: Expression | None) -> bool:
    return quantity is not None and quantity.dimension is Dimension.TIME


def may_have_dimension(quantity: Expression, dimension: Dimension) -> bool:
    """Return whether `quantity` has `dimension`, or has an unknown dimension that is checked after parsing."""
    return quantity.dimension is dimension or not (isinstance(quantity, Quantity) or quantity.dimension)


def may_be_time(quantity: Expression) -> bool:
    return may_have_dimension(quantity, Dimension.TIME)
