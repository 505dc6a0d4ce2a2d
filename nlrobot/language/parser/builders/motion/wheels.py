"""Builders for per-wheel speed commands."""

from dataclasses import dataclass

from nlrobot.ir.actions import Wheels
from nlrobot.ir.expressions import Gauge, GaugeRead, Number, Operation, Operator, multiply_numbers
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.language.parser.builders.context import BuildContext, Step, WeightedParse, builder
from nlrobot.language.parser.builders.expressions.quantities import may_be_time
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.costs import Cost

_BRIGHTNESS = GaugeRead(Gauge.BRIGHTNESS)
# Both expressions evaluate to half speed in a lit room.
_PROPORTIONAL_SPEED = Operation(Operator.DIVIDE, _BRIGHTNESS, Quantity(2))
_INVERSE_SPEED = Operation(Operator.DIVIDE, Quantity(1), Operation(Operator.PLUS, Quantity(1), _BRIGHTNESS))


@dataclass(frozen=True, slots=True)
class WheelSetting:
    side: str  # left, right or both
    speed: Number


@builder
def build_wheel_speed(context: BuildContext) -> Speed | None:
    quantity, number = context.quantity, context.find_first(float)
    if number is not None:
        if abs(number) > 1 and not context.has_token("PERCENT") and {"per", "/"} & {*context.sentence.texts}:
            return None  # Reject a bare number in a sentence with a rate, because it may share the other wheel's unit.
        # A magnitude above 1 would exceed full speed, so it is a percentage.
        return Speed(number / 100 if context.has_token("PERCENT") or abs(number) > 1 else number)
    if context.has_token("PER_SECOND"):
        top_speed_m_s = context.environment.top_speed_m_s
        is_length = isinstance(quantity, Quantity) and quantity.dimension is Dimension.LENGTH
        return (
            Speed(quantity.base_value / top_speed_m_s)
            if is_length and isinstance(quantity, Quantity) and top_speed_m_s
            else None
        )
    if isinstance(quantity, Quantity):
        return Speed(quantity.base_value) if quantity.unit in (None, Unit.PERCENT) else None
    return Speed(quantity or float(context.get_value("SPEED")))


@builder
def build_wheel(context: BuildContext) -> WheelSetting | None:
    directions, speed = context.get_values("DIRECTION"), context.find_first(Speed)
    if directions[1:] or (directions and "brightness ahead" in " ".join(context.texts)):
        return None
    fraction = speed.fraction if speed else float(bool(directions))
    return WheelSetting(
        context.get_value("WHEEL") or context.get_value("SIDE"),
        multiply_numbers(fraction, -1 if directions == ["backward"] else 1) if fraction else 0.0,
    )


@builder
def build_wheels(context: BuildContext) -> WeightedParse | None:
    speeds = {setting.side: setting.speed for setting in context.get_all(WheelSetting)}
    if len(speeds) < len(context.get_all(WheelSetting)) or ("both" in speeds and len(speeds) > 1):
        return None
    if speeds == {"both": 0} and not any(word[0].isdigit() for word in context.texts):
        return None  # Reject a phrase with no explicit number, such as "stop the wheels", which is a stop command.
    # An unspecified wheel keeps its current speed.
    left_speed = speeds.get("left", speeds.get("both", GaugeRead(Gauge.LEFT_WHEEL)))
    right_speed = speeds.get("right", speeds.get("both", GaugeRead(Gauge.RIGHT_WHEEL)))
    if context.quantity and not may_be_time(context.quantity):
        return None
    is_fixed = context.has_token("FIX_WHEEL")
    cost = Cost.DECISIVE_BONUS if len(speeds) > 1 else Cost.WEAK_BONUS
    return WeightedParse(
        context.make_step(Wheels(left_speed, right_speed, context.quantity, is_continuous=False if is_fixed else None)),
        cost + Cost.DECISIVE_BONUS if is_fixed else cost,  # outranks a procedure named "fix"
    )


@builder
def build_motors(context: BuildContext) -> Step:
    left_speed, right_speed = context.get_all(Speed)
    return Step(Wheels(left_speed.fraction, right_speed.fraction, is_continuous=None))


@builder
def build_speed_from_brightness(context: BuildContext) -> WeightedParse:
    is_faster = "faster" in (context.get_value("THE_FASTER"), context.get_value("GO_FASTER"))
    is_proportional = is_faster == (context.get_value("THE_BRIGHTER") == "brighter")
    speed = _PROPORTIONAL_SPEED if is_proportional else _INVERSE_SPEED
    return WeightedParse(Step(Wheels(speed, speed, is_continuous=True)), Cost.STRONG_BONUS)
