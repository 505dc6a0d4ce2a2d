"""Range checks for actions and conditions."""

import itertools
from contextlib import suppress
from dataclasses import replace
from typing import assert_never

from nlrobot import limits
from nlrobot.ir import actions as a
from nlrobot.ir.analysis.evaluation import fold_constant
from nlrobot.ir.analysis.expression_slots import iter_slots, map_slots
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.conditions import Condition, Sustained, Timer, get_temporal_conditions, map_condition
from nlrobot.ir.definitions import inline_call
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.expressions import Expression, Number, has_sensor_reading
from nlrobot.ir.quantities import Dimension, Quantity
from nlrobot.language.errors import RejectionError, SpeedError

_LIMITS: dict[Dimension | None, tuple[int, str]] = {
    Dimension.LENGTH: (limits.MAX_DISTANCE_M, f"far: the limit is {limits.MAX_DISTANCE_M:,} metres"),
    Dimension.ANGLE: (limits.MAX_ANGLE_DEG, f"big a turn: the limit is {limits.MAX_ANGLE_DEG:,} degrees"),
    Dimension.TIME: (limits.MAX_DURATION_S, f"long: the limit is {limits.MAX_DURATION_S // 3600} hours"),
}
# The actions that have no case in `_validate_step`.
_UncheckedOutput = a.SetLights | a.Blink | a.SetPen | a.SelectPen | a.Say | a.SayReading | a.SayValues | a.TakePicture
_UncheckedStep = a.Wait | a.Stop | a.Face | a.ComeBack | a.Record | a.ValueStep | a.Compound | a.SelfReference
TIMED_CONDITION_MESSAGE = 'I only count and time things for a rule or an "until".'


def check_size(action: a.Action) -> None:
    """Reject `action` if it has too many steps with its procedures expanded.

    Run this check first: nested procedures can grow exponentially.
    """
    if next(itertools.islice(a.walk_action(action), limits.MAX_EXPANDED_STEPS, None), None):
        limit = f"{limits.MAX_EXPANDED_STEPS:,}"
        raise RejectionError(f"With its words written out, that passes the limit of {limit} steps.")


def validate_action(action: a.Action, default_side: a.Side) -> a.Action:
    if _measure_depth(action, expand_calls=False) > limits.MAX_NESTING_DEPTH:
        raise RejectionError(f"Steps can only go {limits.MAX_NESTING_DEPTH} deep inside one another.")
    if _measure_depth(action, expand_calls=True) > limits.MAX_EXPANDED_DEPTH:
        raise RejectionError(f"Words and their steps can only go {limits.MAX_EXPANDED_DEPTH} deep.")
    if _count_steps(action) > limits.MAX_SENTENCE_STEPS:
        message = f"That is too many steps: the limit is {limits.MAX_SENTENCE_STEPS:,}."
        raise RejectionError(message)
    action = _validate_steps(action, default_side)
    _check_constant_values(action)
    return action


def _check_constant_values(action: a.Action, is_folded: bool = False) -> None:
    """Apply the limits for literals to constant expressions and procedure arguments."""
    if any(iter_slots(action)):
        with suppress(EvaluationError):  # the type checker reports unit errors
            action, is_folded = map_slots(action, lambda expression, _: fold_constant(expression)), True
    if isinstance(action, a.Call):
        _check_constant_values(inline_call(action), bool(action.arguments))
    elif is_folded and not a.get_children(action):
        _validate_step(action, a.Side.LEFT)
    for child in () if isinstance(action, a.Call) else a.get_children(action):
        _check_constant_values(child, is_folded)


def _validate_steps(action: a.Action, default_side: a.Side) -> a.Action:
    if isinstance(action, a.If) and get_temporal_conditions(action.condition):
        raise RejectionError(TIMED_CONDITION_MESSAGE, "go forward until you see a wall for 2 seconds")
    if isinstance(action, a.Until):
        action = replace(action, condition=validate_condition(action.condition))
    if isinstance(action, a.Parallel) and "wheels" in get_used_resources(action.action) & get_used_resources(
        action.during
    ):
        raise RejectionError("I can't do both at once, because both need my wheels.")
    if isinstance(action, a.ComeBack | a.RoundTrip):
        _validate_speed(action.speed)
    if isinstance(action, a.Call):
        action = replace(action, arguments=tuple(map(_validate_argument, action.arguments)))
    if not a.get_children(action):
        return _validate_step(action, default_side)
    return a.map_children(action, lambda child: _validate_steps(child, default_side))


def _validate_argument(quantity: Expression | None) -> Expression | None:
    if not isinstance(quantity, Quantity):
        return quantity
    if quantity.dimension in _LIMITS:
        validate_quantity(replace(quantity, number=abs(quantity.number)))
    return replace(quantity, number=round(quantity.number, 4))


def _validate_speed(speed: Number, minimum: float = limits.MIN_SPEED) -> Number:
    if isinstance(speed, Expression):
        return speed
    if not minimum <= speed <= 1 + 1e-9:
        raise SpeedError
    return round(speed, 4)


def validate_condition(condition: Condition) -> Condition:
    def validate_duration(part: Condition) -> Condition:
        if isinstance(part, Sustained | Timer):
            return replace(part, quantity=validate_positive(part.quantity))
        return part

    return map_condition(condition, validate_duration)


def _measure_depth(action: a.Action, expand_calls: bool) -> int:
    child_actions = () if isinstance(action, a.Call) and not expand_calls else a.get_children(action)
    return max((1 + _measure_depth(child, expand_calls) for child in child_actions), default=0)


def _count_steps(action: a.Action) -> int:
    body_count = sum(map(_count_steps, a.get_children(action))) or 1
    return (
        body_count * (action.times or 1)
        if isinstance(action, a.Repeat) and isinstance(action.times, int)
        else body_count
    )


def _validate_step(step: a.Action, default_side: a.Side) -> a.Action:
    if isinstance(step, a.Drive | a.Turn) and isinstance(step.quantity, Quantity) and step.quantity.number < 0:
        step = _reverse_motion(step, step.quantity, default_side)
    if isinstance(step, a.Motion | a.Wait) and isinstance(step.quantity, Quantity):
        step = replace(step, quantity=validate_quantity(step.quantity))
    if isinstance(step, a.Motion):
        step = replace(step, speed=_validate_speed(step.speed))
    match step:
        case a.Drive(curve=curve):
            curve = curve and replace(curve, radius=validate_positive(curve.radius))
            return replace(step, backward=bool(step.backward), curve=curve)
        case a.Sketch(size=size):
            return replace(step, size=validate_positive(size), speed=_validate_speed(step.speed))
        case a.GoTo(stop_distance=clearance):
            if any(
                isinstance(coordinate, Quantity) and abs(coordinate.base_value) > limits.MAX_DISTANCE_M
                for coordinate in step.coordinates
            ):
                raise RejectionError(f"That is too far: the limit is {limits.MAX_DISTANCE_M:,} metres.")
            clearance = clearance and validate_positive(clearance)
            return replace(step, stop_distance=clearance, speed=_validate_speed(step.speed))
        case a.Wheels(left_speed, right_speed):
            if step.is_continuous is None:
                step = replace(step, is_continuous=not step.quantity and has_sensor_reading(left_speed, right_speed))
            return replace(step, left=_validate_speed(left_speed, -1), right=_validate_speed(right_speed, -1))
        case a.CountAloud(Quantity() as first_value, Quantity() as last_value, Quantity() as increment):
            if (
                not increment.base_value
                or abs((last_value.base_value - first_value.base_value) / increment.base_value) >= limits.MAX_REPEATS
            ):
                raise RejectionError(f"I can count up to {limits.MAX_REPEATS:,} numbers at a go.")
        case a.Turn():
            return replace(step, side=step.side or default_side, default_deg=None, is_away=False)
        case a.Beep(length_s, frequency_hz):
            low_hz, high_hz = limits.PITCH_RANGE_HZ
            if not isinstance(length_s, Expression):
                if not limits.MIN_BEEP_S <= length_s <= limits.MAX_BEEP_S:
                    message = f"A beep can last from {limits.MIN_BEEP_S} to {limits.MAX_BEEP_S} seconds."
                    raise RejectionError(message, "beep for 2 seconds")
                length_s = round(length_s, 4)
            if not isinstance(frequency_hz, Expression):
                if not low_hz <= frequency_hz <= high_hz:
                    message = f"I can beep from {low_hz} to {high_hz:,} Hz."
                    raise RejectionError(message, "beep at 440 Hz")
                frequency_hz = round(frequency_hz, 4)
            return a.Beep(length_s, frequency_hz)
        case _ if not isinstance(step, _UncheckedOutput | _UncheckedStep):
            assert_never(step)
    return step


def _reverse_motion(motion: a.Drive | a.Turn, quantity: Quantity, default_side: a.Side) -> a.Motion:
    """Convert a motion by a negative `quantity` into one in the opposite direction."""
    if quantity.dimension is Dimension.TIME:
        return motion
    quantity = replace(quantity, number=-quantity.number)
    if isinstance(motion, a.Drive):
        return replace(motion, quantity=quantity, backward=not motion.backward)
    return replace(motion, quantity=quantity, side=(motion.side or default_side).opposite)


def validate_quantity(quantity: Quantity) -> Quantity:
    if quantity.number < 0:
        raise RejectionError("That amount can't be negative.")
    maximum, description = _LIMITS.get(quantity.dimension, _LIMITS[Dimension.ANGLE])
    if not quantity.base_value <= maximum:
        raise RejectionError(f"That is too {description}." if quantity.unit else "That number is too big.")
    if not (number := round(quantity.number, 4) + 0.0) and quantity.number:
        raise RejectionError("That amount is too small to do anything with.", "go forward 1 cm")
    return replace(quantity, number=number)


def validate_positive(quantity: Expression) -> Expression:
    if not isinstance(quantity, Quantity):
        return quantity
    if not quantity.number:
        raise RejectionError("That amount must be more than 0.")
    return validate_quantity(quantity)
