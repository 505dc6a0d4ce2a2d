"""User-facing messages for evaluation and navigation errors."""

from typing import assert_never

from nlrobot import limits
from nlrobot.ir.conditions import COLOURS
from nlrobot.ir.destinations import Destination, Landmark
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.quantities import Dimension, Quantity
from nlrobot.language.rendering.navigation import format_goal
from nlrobot.language.rendering.quantities import format_spoken_value


def format_dimension(dimension: Dimension) -> str:
    name = "plain number" if dimension is Dimension.NUMBER else dimension.name.lower()
    return f"{'an' if name[0] == 'a' else 'a'} {name}"


def format_evaluation_error(error: EvaluationError) -> str:
    first_detail, second_detail, *_ = *map(_format_detail, error.details), "", ""
    match error.code:
        case EvaluationErrorCode.DIMENSION_MISMATCH:
            return f"The units don't agree: one is {first_detail}, and the other {second_detail}."
        case EvaluationErrorCode.INVALID_PRODUCT:
            return f"I can't multiply {first_detail} by {second_detail}."
        case EvaluationErrorCode.INVALID_QUOTIENT:
            return f"I can't divide {first_detail} by {second_detail}."
        case EvaluationErrorCode.WRONG_DIMENSION:
            unit_hint = " Put a unit after it." if error.details[0] is Dimension.NUMBER else ""
            return f"That needs {second_detail}, but it was given {first_detail}.{unit_hint}"
        case EvaluationErrorCode.DIVISION_BY_ZERO:
            return "I can't divide by 0."
        case EvaluationErrorCode.UNDEFINED_RESULT:
            return "A number below 0 has no such root or power."
        case EvaluationErrorCode.OVERFLOW:
            return f"That number is too big: the limit is {limits.MAX_MAGNITUDE:,}."
        case EvaluationErrorCode.INVALID_QUANTITY:
            return f"It came to {first_detail}, which is {'too little' if first_detail[0] in '-0' else 'too much'}."
        case EvaluationErrorCode.INVALID_COUNT:
            return f"It came to {first_detail}, but a count is a whole number from 0 to {limits.MAX_REPEATS:,}."
        case EvaluationErrorCode.INVALID_SPEED:
            speed = error.details[0]
            assert isinstance(speed, Quantity)
            speed_range = f"{limits.MIN_SPEED:.0%} speed up to 100%"
            return f"It came to {speed.base_value:.0%}, but I can go from {speed_range}."
        case EvaluationErrorCode.INVALID_PITCH:
            low_hz, high_hz = limits.PITCH_RANGE_HZ
            return f"It came to {first_detail}, but I can beep from {low_hz} to {high_hz:,} Hz."
        case EvaluationErrorCode.INVALID_BEEP:
            duration_range = f"{limits.MIN_BEEP_S} to {limits.MAX_BEEP_S} seconds"
            return f"It came to {first_detail}, but a beep can last from {duration_range}."
        case EvaluationErrorCode.PERIOD_TOO_SHORT:
            return f"It came to {first_detail}, but a timer needs {limits.MIN_TIMER_S} seconds or more."
        case EvaluationErrorCode.RECURSION_LIMIT:
            return f"The word has used itself {limits.MAX_RECURSION_DEPTH} deep, which is the limit."
        case EvaluationErrorCode.UNDEFINED_VARIABLE:
            return f'I have no value called "{first_detail}".'
        case EvaluationErrorCode.PROHIBITED:
            return "It came to less than 0, and I have promised never to go that way."
        case EvaluationErrorCode.NOT_ON_MAP:
            landmark, (colour, *_) = first_detail.replace("the nearest", "a"), first_detail.split()[-2:]
            hint = f' To look with my camera, say "find something {colour}".' if colour in COLOURS else ""
            return f"I can't find {landmark.replace('a orange', 'an orange')} on my map.{hint}"
        case EvaluationErrorCode.NO_ROUTE:
            return f"On my map there is no way to {first_detail} that is wide enough for me."
        case EvaluationErrorCode.NO_CLEARANCE:
            return f"On my map I have no room to do that at {first_detail}."
        case EvaluationErrorCode.NOT_AHEAD:
            return f"On my map {first_detail} is not ahead of me."
        case EvaluationErrorCode.TOO_NEAR:
            return f"I am only {first_detail} from it already."
        case EvaluationErrorCode.NO_PROGRESS:
            return "I was getting no nearer. A rule may be turning me aside."
        case EvaluationErrorCode.NO_TRAIL:
            return "I have no trail to go back along."
        case _:
            assert_never(error.code)


def _format_detail(detail: Dimension | Quantity | Destination) -> str:
    if isinstance(detail, Landmark):
        return format_goal(detail)
    if isinstance(detail, Dimension):
        return format_dimension(detail)
    return format_spoken_value(detail) if isinstance(detail, Quantity) else detail
