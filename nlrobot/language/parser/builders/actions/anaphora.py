"""Builders for follow-ups to the previous command, whose negative costs rank them above other parses."""

from nlrobot.ir.actions import Side
from nlrobot.ir.expressions import Expression, Parameter, walk_expression
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.ir.statements import ChangeSpeed, ExtendMotion, RepeatLast, ReverseDirection, StopAfter
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.expressions.quantities import RepeatCount, extract_count, is_time
from nlrobot.language.parser.costs import Cost

_GREETINGS = ("thanks", "thank", "cheers", "ta", "hello", "hi", "hey")
_IS_TURN_BY_VERB = {"": None, "go": False, "walk": False, "continue": None, "turn": True, "spin": True, "face": True}


@builder
def build_repeat_last(context: BuildContext) -> WeightedParse | None:
    count = context.find_first(RepeatCount) or RepeatCount(1)
    if count.times == 0 or (context.texts[0] in _GREETINGS and "," not in context.texts and len(context.texts) < 4):
        return None  # Reject a zero count, and a small_talk such as "thanks again".
    if (
        len(context.children) == 1
        and context.get_all(RepeatCount)
        and not count.is_additional
        and count.times in (1, None)
    ):
        return None
    is_additional = (
        count.is_additional or count.times == 1 or (context.has_token("AGAIN") and context.has_token("AGAIN_VERB"))
    )
    return WeightedParse(
        make_statements(RepeatLast(count.times, float(context.get_value("PACE") or 1), is_additional)), Cost.WEAK_BONUS
    )


@builder
def build_repeat_total(context: BuildContext) -> WeightedParse:
    times = extract_count(context).times
    if context.get_value("TIMES") == "more" or not isinstance(times, int):
        return WeightedParse(make_statements(RepeatLast(times)), Cost.WEAK_BONUS)
    suggestions = (f"do that {n} more time{'s' * (n > 1)}" for n in (times - 1, times) if n > 0)
    raise RejectionError("I keep no count of how often I have done it.", suggestions=(*suggestions,))


@builder
def build_extend_motion(context: BuildContext) -> WeightedParse | None:
    verb, number = context.get_value("MOVE") or context.get_value("KEEP_GOING"), context.find_first(float)
    quantity = context.quantity
    if verb not in _IS_TURN_BY_VERB or (quantity and _has_parameters(quantity)):
        return None
    if context.has_token("KEEP_GOING") and is_time(quantity):
        return None
    if number is not None:
        if number == 1 and not context.has_token("UNIT"):
            return None  # Reject "one more", which means "again" and is parsed as a repeat.
        quantity = Quantity(number, Unit[context.get_value("UNIT")] if context.has_token("UNIT") else None)
    sides, is_turn = {*context.get_all(Side)}, _IS_TURN_BY_VERB[verb]
    if sides and (len(sides) > 1 or (quantity and quantity.dimension not in (None, Dimension.ANGLE))):
        return None
    if sides and not quantity and not context.has_token("A_BIT"):
        return None  # Reject a side with no quantity, as in "turn left more", which is parsed as an ordinary turn.
    if not quantity:
        context.discard_tokens("A_BIT")  # the default extension is small
    return WeightedParse(
        make_statements(ExtendMotion(quantity, True if sides else is_turn, context.find_first(Side))), Cost.WEAK_BONUS
    )


@builder
def build_extend_drive(context: BuildContext) -> WeightedParse | None:
    """Build a drive that inherits the unit of the previous drive, as in "back up another six"."""
    verb, direction = context.get_value("MOVE"), context.get_value("DIRECTION")
    if verb not in ("", "go", "walk", "reverse") or (verb == "reverse") == bool(direction):
        return None
    quantity, is_backward = Quantity(context.get_first(float), None), direction != "forward"
    return WeightedParse(make_statements(ExtendMotion(quantity, is_turn=False, backward=is_backward)), Cost.WEAK_BONUS)


@builder
def build_scaled_motion(context: BuildContext) -> WeightedParse | None:
    verb, count, relation = context.get_value("MOVE"), context.find_first(RepeatCount), context.get_value("AS_FAR")
    factor = count.times if count else context.find_first(float) or 1
    if (
        verb not in _IS_TURN_BY_VERB
        or not factor
        or isinstance(factor, Expression)
        or (relation == "same") != (factor == 1)
    ):
        return None
    is_turn = False if "distance" in context.texts else _IS_TURN_BY_VERB[verb]
    return WeightedParse(make_statements(ExtendMotion(None, is_turn, None, factor)), Cost.WEAK_BONUS)


@builder
def build_opposite_motion(context: BuildContext) -> WeightedParse | None:
    verb = context.get_value("MOVE")
    if verb not in _IS_TURN_BY_VERB or verb == "face":
        return None
    side = Side(context.get_value("SIDE")) if context.has_token("SIDE") else None
    return WeightedParse(
        make_statements(ReverseDirection(_IS_TURN_BY_VERB[verb], side, "same" in context.texts)), Cost.WEAK_BONUS
    )


@builder
def build_speed_change(context: BuildContext) -> WeightedParse | None:
    if context.get_value("MOVE") not in _IS_TURN_BY_VERB:
        return None
    return WeightedParse(
        make_statements(ChangeSpeed(float(context.get_value("PACE") or context.get_value("PACE_VERB")))),
        Cost.WEAK_BONUS,
    )


@builder
def build_stop_after(context: BuildContext) -> StatementList | None:
    context.discard_tokens("DIRECTION")  # describes the drive in progress
    quantity = context.quantity or Quantity(context.get_first(float), Unit[context.get_value("UNIT")])
    return None if is_time(quantity) or _has_parameters(quantity) else make_statements(StopAfter(quantity))


def _has_parameters(quantity: Expression) -> bool:
    return any(isinstance(term, Parameter) for term in walk_expression(quantity))
