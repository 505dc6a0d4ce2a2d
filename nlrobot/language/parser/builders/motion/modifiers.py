"""Builders for motion modifiers: speed, angle and curve radius."""

from dataclasses import dataclass

from nlrobot.ir.expressions import Expression, Number
from nlrobot.ir.quantities import Dimension, Quantity, make_degrees
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.phrase_trie import Tag
from nlrobot.language.parser.builders.context import BuildContext, WeightedParse, builder
from nlrobot.language.parser.builders.expressions.quantities import may_have_dimension
from nlrobot.language.parser.costs import Cost


@dataclass(frozen=True, slots=True)
class Radius:
    length: Expression


@dataclass(frozen=True, slots=True)
class Speed:
    fraction: Number


@builder
def build_curve_radius(context: BuildContext) -> Radius | None:
    quantity, measures = context.quantities[0], {*context.get_values("SIZE_LEAD"), *context.get_values("SIZE_TAIL")}
    return Radius(quantity) if "radius" in measures and may_have_dimension(quantity, Dimension.LENGTH) else None


@builder
def build_angle(context: BuildContext) -> Quantity | None:
    return make_degrees(context.get_first(float)) if context.get_value("UNIT") == "DEGREE" else None


@builder
def build_bare_number(context: BuildContext) -> float:
    return context.get_first(float)


@builder
def build_fractional_turn(context: BuildContext) -> Quantity | None:
    # Reject an integer count, because "two turns" may mean two quarter turns or two full turns.
    number = context.get_first(float)
    return None if number.is_integer() else make_degrees(360 * number)


@builder
def build_full_turns(context: BuildContext) -> Quantity:
    number = context.find_first(float)
    return make_degrees(360 * (1 if number is None else number))


@builder
def build_right_angles(context: BuildContext) -> WeightedParse | None:
    number = context.find_first(float)
    if context.texts == ["right", "angle"] and "angle" in context.variable_names:
        return None  # If a variable is named "angle", "right angle" is a side followed by that variable.
    return WeightedParse(make_degrees(90 * (1 if number is None else number)), Cost.WEAK_BONUS)


@builder
def build_speed(context: BuildContext) -> Speed:
    return Speed(float(context.get_first(Tag).value))


@builder
def build_speed_fraction(context: BuildContext) -> Speed:
    number = context.get_first(float)
    if number > 1 and not context.has_token("PERCENT"):
        message = "Give my speed as a fraction or a percentage."
        raise RejectionError(message, "go forward at 50% speed")
    return Speed(number / 100 if context.has_token("PERCENT") else number)


@builder
def build_speed_expression(context: BuildContext) -> Speed | None:
    fraction = context.quantities[0]
    is_speed = fraction.dimension in (None, Dimension.SPEED) and not isinstance(fraction, Quantity)
    return Speed(fraction) if is_speed and (context.first_word == "at" or context.has_token("SPEED_NOUN")) else None


@builder
def build_speed_per_second(context: BuildContext) -> Speed | None:
    quantity, top_speed_m_s = context.get_first(Quantity), context.environment.top_speed_m_s
    if quantity.dimension is not Dimension.LENGTH:
        return None
    if not top_speed_m_s:
        message = "I don't know my top speed, so give my speed as a fraction or a percentage."
        raise RejectionError(message, "go forward at 50% speed")
    return Speed(quantity.base_value / top_speed_m_s)
