"""Resolution of follow-ups, such as "again", "a bit more" and "the other way", against the previous command."""

from dataclasses import replace

from nlrobot import limits
from nlrobot.ir.actions import Action, Call, Drive, Motion, Repeat, Turn, Wait, get_children, map_speeds
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.expressions import (
    Expression,
    Number,
    UnitCast,
    attach_unit,
    is_dimensionless,
    multiply_numbers,
    scale_expression,
)
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_centimetres, make_degrees
from nlrobot.ir.statements import Command, ExtendMotion, FollowUp, NameLastCommand, RepeatLast, ReverseDirection
from nlrobot.language.errors import RejectionError

_NO_PREVIOUS_MESSAGE = "You haven't given me an order yet that I could go on from."


def resolve_follow_up(follow_up: FollowUp, last_action: Action | None) -> Command | Procedure:
    """Resolve `follow_up` against `last_action`; raise RejectionError if it does not apply."""
    if isinstance(follow_up, ReverseDirection):
        if follow_up.is_whole_command and not isinstance(last_action, Motion):
            raise RejectionError("I can only do that when my last order was one drive or turn.")
        return Command(_resolve_reversal(follow_up, _find_last_motion(last_action, follow_up.is_turn or None)))
    # A follow-up extends the previous command, so it is queued behind it.
    is_queued = last_action is not None and not is_open_ended(last_action)
    if isinstance(follow_up, ExtendMotion):
        return Command(_resolve_extension(follow_up, last_action), is_queued)
    if not last_action:
        raise RejectionError(_NO_PREVIOUS_MESSAGE, "go forward 20 cm")
    if isinstance(follow_up, NameLastCommand):
        return Procedure(follow_up.name, last_action)
    return Command(_resolve_repeat(follow_up, last_action), is_queued)


def _resolve_repeat(follow_up: RepeatLast, last_action: Action) -> Action:
    action = map_speeds(last_action, lambda speed: _scale_speed(speed, follow_up.speed_factor))
    if isinstance(action, Call) and follow_up.speed_factor != 1:
        action = replace(action, speed=_scale_speed(action.speed, follow_up.speed_factor))
    return action if follow_up.times == 1 else Repeat(action, follow_up.times)


def _scale_speed(speed: Number, factor: float) -> Number:
    speed = multiply_numbers(speed, factor)
    return speed if isinstance(speed, Expression) else min(1, max(limits.MIN_SPEED, speed))


def _find_last_motion(action: Action | None, is_turn: bool | None) -> Motion | None:
    if isinstance(action, Drive | Turn):
        return action if is_turn in (None, isinstance(action, Turn)) else None
    child_actions = get_children(action) if action and not isinstance(action, Call) else ()
    return next(filter(None, (_find_last_motion(child, is_turn) for child in reversed(child_actions))), None)


def _resolve_extension(follow_up: ExtendMotion, last_action: Action | None) -> Action:
    quantity, is_turn = follow_up.quantity, follow_up.is_turn
    if quantity and quantity.dimension in (Dimension.LENGTH, Dimension.ANGLE):
        if is_turn and quantity.dimension is Dimension.LENGTH:
            raise RejectionError("I turn by degrees.", "turn left another 20 degrees")
        is_turn = quantity.dimension is Dimension.ANGLE
    if isinstance(last_action, Wait) and quantity and quantity.dimension is Dimension.TIME and is_turn is None:
        return replace(last_action, quantity=quantity)
    if follow_up.factor:
        if not ((motion := _find_last_motion(last_action, is_turn)) and motion.quantity):
            raise RejectionError("My last order had no amount like that to go by.")
        return replace(motion, quantity=scale_expression(motion.quantity, follow_up.factor))
    if not (motion := _find_last_motion(last_action, is_turn)):
        if is_turn is None:
            raise RejectionError("I can't tell what to do more of.", "go forward a bit")
        motion = Turn(None, default_deg=90) if is_turn else Drive()
    if not quantity:
        quantity = make_degrees(15) if isinstance(motion, Turn) else make_centimetres(10)
    elif is_dimensionless(quantity):
        default_unit = Unit.DEGREE if isinstance(motion, Turn) else None
        unit = motion.quantity.unit if isinstance(motion.quantity, Quantity | UnitCast) else default_unit
        quantity = attach_unit(quantity, unit) if unit else quantity
    if follow_up.backward is not None and isinstance(motion, Drive):
        motion = replace(motion, backward=follow_up.backward)
    if follow_up.side and isinstance(motion, Turn):
        motion = replace(motion, side=follow_up.side)
    return replace(motion, quantity=quantity)


def _resolve_reversal(follow_up: ReverseDirection, motion: Motion | None) -> Action:
    if isinstance(motion, Drive) and motion.curve:
        side = follow_up.side or motion.curve.side.opposite
        return replace(motion, curve=replace(motion.curve, side=side))
    if isinstance(motion, Turn) and motion.side:
        return replace(motion, side=follow_up.side or motion.side.opposite)
    if follow_up.side or follow_up.is_turn:
        return Turn(follow_up.side, make_degrees(90 if follow_up.side else 180))
    if not isinstance(motion, Drive):
        raise RejectionError("My last order had no way to swap round.", "turn around")
    return replace(motion, backward=not motion.backward)
