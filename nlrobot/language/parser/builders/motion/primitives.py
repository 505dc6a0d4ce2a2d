"""Builders for drives, turns and curves."""

from dataclasses import dataclass, replace

from nlrobot.ir.actions import Action, Curve, Drive, Face, Motion, Side, StepSequence, Turn
from nlrobot.ir.expressions import (
    Expression,
    GaugeRead,
    Number,
    Parameter,
    attach_unit,
    is_dimensionless,
    walk_expression,
)
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_centimetres, make_degrees
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.parser.builders.context import (
    AmbiguousParse,
    BuildContext,
    Step,
    StepForm,
    StepHint,
    WeightedParse,
    builder,
)
from nlrobot.language.parser.builders.expressions.quantities import is_time
from nlrobot.language.parser.builders.motion.modifiers import Radius, Speed
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.identifiers import load_word_list
from nlrobot.language.rendering.quantities import format_quantity

_DRIVING_VERBS = ("go", "walk", "creep", "ease", "continue", "come", "slide", "nudge", "cover")
_TURNING_VERBS = ("turn", "veer", "face", "spin")
_VERBS_REQUIRING_ARGUMENT = ("come", "slide", "ease", "nudge")
_MAP_VERBS = {"go", "going", "move", "moving", "drive", "driving", "walk", "head", "step", "take", "face", "point"}
_IMPERIAL_UNITS = (Unit.INCH, Unit.FOOT, Unit.YARD)
_REVERSAL_WORDS = {"back", "other", "opposite"}
_EXTENSION_WORDS = {"more", "another", "further", "farther"}
_POSITION_WORDS = {"behind", "front", "you"}  # These words mark a position and not a motion, as in "behind you".
_MAX_BARE_TURN_COUNT = 9  # a larger number with no unit is an angle: "a 45 left turn"
DEFAULT_RADIUS = make_centimetres(20)


@dataclass(frozen=True, slots=True)
class _MotionDetails:
    verb: str
    direction: str
    side: Side | None
    noun: str
    modifiers: frozenset[str]
    quantity: Expression | None
    is_small: bool
    speed: Number

    @property
    def dimension(self) -> Dimension | None:
        # Ignore the dimension of a variable in a directed drive; a later check gives a more specific error.
        is_directed = self.direction and not self.side and not isinstance(self.quantity, Quantity)
        return self.quantity.dimension if self.quantity and not is_directed else None

    @property
    def lacks_unit(self) -> bool:
        return self.quantity is not None and is_dimensionless(self.quantity)


@builder
def build_motion(context: BuildContext) -> Step | WeightedParse | AmbiguousParse | None:
    if not (details := _collect_details(context)) or _is_non_motion(context, details):
        return None
    if not (details := _resolve_turn_count(context, details)):
        return None
    if _is_square_figure(context, details) or not _has_valid_up_or_down(context, details):
        return None
    if not (_get_headings(context) or _is_curve(context, details)) and _is_turn_then_drive(details):
        return _make_turn_then_drive(context, details)
    if not (action := _make_action(context, details)):
        return None
    hint = _choose_hint(context, details, action)
    if not details.verb:
        is_position = isinstance(action, Drive) and not action.quantity and _POSITION_WORDS & {*context.texts}
        return None if is_position else Step(action, StepForm.VERBLESS, hint=hint)
    form = StepForm.FULL if _is_complete(context, details) else StepForm.BARE_VERB
    step = replace(
        context.make_step(action, StepForm.TURN_THEN_DRIVE if isinstance(action, StepSequence) else form), hint=hint
    )
    if details.verb in _DRIVING_VERBS and isinstance(action, Turn) and is_time(details.quantity):
        turn_then_drive = _make_turn_then_drive(context, details)
        return AmbiguousParse((step, turn_then_drive)) if turn_then_drive else step
    if (
        isinstance(action, Drive)
        and action.backward is None
        and action.quantity
        and _EXTENSION_WORDS & {*context.texts}
    ):
        return WeightedParse(
            step, Cost.DECISIVE_PENALTY
        )  # Penalise this parse, because the phrase more likely extends the previous drive, which may be backward.
    # Penalise a bare verb, so that "turn right now" is parsed as a right turn and not as "turn" plus "right now".
    return WeightedParse(step, Cost.PENALTY) if step.form is StepForm.BARE_VERB else step


def _resolve_turn_count(context: BuildContext, details: _MotionDetails) -> _MotionDetails | None:
    """Return `details` with a count of turns ("two right turns", "one spin") converted to an angle.

    Return None for plural turns with no count or no side. Raise `RejectionError` for an ambiguous number.
    """
    count = context.find_first(float)
    is_plural, is_about_turn = details.noun == "turns", "about" in details.modifiers
    if count is None or not (count.is_integer() and count > 0 and (is_plural or count <= _MAX_BARE_TURN_COUNT)):
        return None if is_plural else details
    if is_plural and not details.side:
        return None  # "two turns" may be quarter turns or full turns
    following_types = {getattr(child, "token_type", "") for child in context.children[context.children.index(count) :]}
    if (is_about_turn and "MANNER" in following_types) or (
        details.noun in ("turn", "turns", "spin") and "TURN_NOUN" in following_types
    ):
        turn_deg = 180 if is_about_turn else 360 if details.noun == "spin" else 90
        return replace(details, noun="turn" if is_plural else details.noun, quantity=make_degrees(count * turn_deg))
    if is_plural:
        return None
    # Only Logo's order, as in "right 1", makes so small a number an angle.
    is_spin, is_logo_order = "spin" in (details.verb, details.noun), context.texts[-1].isdigit()
    may_be_count = details.side and count <= 4 and details.verb not in _DRIVING_VERBS and not is_logo_order
    if is_spin or may_be_count:
        turn = " ".join(filter(None, ("spin" if is_spin else "turn", details.side)))
        plural = "" if count == 1 else "s"
        suggestions = f"{turn} {count:g} time{plural}", f"{turn} {count:g} degree{plural}"
        raise RejectionError("I can't tell if that number is a count or an angle.", suggestions=suggestions)
    return details


def _is_non_motion(context: BuildContext, details: _MotionDetails) -> bool:
    """Return whether the phrase is a position ("on the right"), an object ("the left one") or another non-motion."""
    if not details.verb and details.side and context.texts[-2:] == [details.side, "one"]:
        return True
    if context.texts[1:2] == ["="] and context.texts[0] in context.variable_names & load_word_list("value_nouns"):
        return True  # An assignment such as "speed = 20 cm" is not a motion.
    if context.get_values("DIRECTION")[1:] and "brightness ahead" in " ".join(context.texts):
        return True
    if details.verb == "make" and isinstance(details.quantity, GaugeRead):
        return True  # "Take" with a sensor reading, as in "take the time left", is not a motion.
    is_lone_side = not details.verb and details.side and context.span == slice(0, len(context.sentence.words))
    if is_lone_side and context.texts[:2] == ["your", details.side] and len(context.children) == 1:
        return True  # "ur right"
    if is_lone_side and is_time(details.quantity) and context.texts[-1] == "left" and len(context.children) == 2:
        return True  # "five minutes left"
    is_rotation = details.verb in _TURNING_VERBS or {"round", "around"} & {*context.texts}
    if "halfway" in context.texts and not is_rotation:
        return True  # Without a rotation, "halfway" is a distance and not an angle, as in "halfway back".
    is_position = not details.verb and "on" in context.get_values("TOWARD")
    return (is_position and details.dimension is not Dimension.ANGLE) or (
        "during" in context.texts and not is_time(details.quantity)
    )


@builder
def build_grid_steps(context: BuildContext) -> Expression | None:
    count = context.quantity or Quantity(1 if context.has_token("ONE") else context.get_first(float))
    return None if count.dimension else attach_unit(count, Unit.STEP)


def _get_headings(context: BuildContext) -> list[str]:
    return context.get_values("COMPASS") + context.get_values("UP_OR_DOWN")


def _is_square_figure(context: BuildContext, details: _MotionDetails) -> bool:
    """Return whether "square" is a figure, as in "do 2 squares" and "drive a square to the left"."""
    texts = context.texts
    if {"square", "squares"}.isdisjoint(texts) or getattr(details.quantity, "unit", None) is not Unit.STEP:
        return False
    if not details.verb:
        return context.sentence.texts[: context.span.start][-1:] == ["do"]
    is_driven_figure = texts[1:3] == ["a", "square"] and texts[0] != "move" and details.verb in _DRIVING_VERBS
    return details.verb == "make" or (is_driven_figure and details.direction != "forward")


def _has_valid_up_or_down(context: BuildContext, details: _MotionDetails) -> bool:
    """Return whether any "up" or "down" in the phrase has the meaning that this parse gives it."""
    texts, has_direction = context.texts, context.has_token("DIRECTION")
    # "Move up two feet" and "move up a bit" are idioms for forward.
    is_imperial = getattr(details.quantity, "unit", None) in _IMPERIAL_UNITS
    is_idiom = "up" in texts and bool(is_imperial or details.is_small or has_direction or details.side)
    if not context.has_token("UP_OR_DOWN"):
        return context.get_value("MOVE") != "up" or texts[0] not in ("go", "move") or is_idiom
    following = [*filter(None, context.sentence.texts[context.span.stop :][:3])]
    is_partial = following[:2] in (["and", "down"], ["and", "up"]) or (following and parse_number(following, 0))
    if is_idiom or has_direction or (is_partial and not details.quantity):
        return False
    return bool(_MAP_VERBS.intersection(texts) if details.verb else details.quantity)


def _is_curve(context: BuildContext, details: _MotionDetails) -> bool:
    return "curve" in (details.verb, details.noun, *details.modifiers) or bool(context.get_all(Radius))


def _make_action(context: BuildContext, details: _MotionDetails) -> Action | None:
    if _get_headings(context):
        return _make_compass_motion(context, details)
    if _is_curve(context, details):
        return _make_curve(context, details)
    if details.verb == "slide" and details.side and details.dimension is not Dimension.ANGLE:
        return None
    is_turn = (
        details.verb in _TURNING_VERBS
        or details.side
        or details.noun
        or details.dimension is Dimension.ANGLE
        or "about" in details.modifiers
        or (details.verb == "make" and details.lacks_unit)
    )
    return _make_turn(details) if is_turn else _make_drive(details)


def _choose_hint(context: BuildContext, details: _MotionDetails, action: Action) -> StepHint | None:
    if isinstance(action, Turn) and details.quantity and "about" in details.modifiers:
        return None if details.side else StepHint.OPPOSITE_SIDE
    if details.lacks_unit and isinstance(details.quantity, Quantity):
        return StepHint.NO_UNIT
    if not details.verb:
        return StepHint.STARTS_WITH_TO if context.first_word == "to" else None
    if not isinstance(action, Turn) or details.quantity:
        return None
    if details.side:
        return StepHint.MAY_DRIVE if details.verb in _DRIVING_VERBS and not action.quantity else None
    is_reversal = details.verb in ("turn", "spin") and _REVERSAL_WORDS & {*context.texts}
    return StepHint.UNDOES_TURN if is_reversal else None


def _is_turn_then_drive(details: _MotionDetails) -> bool:
    """Return whether `details` specifies a turn followed by a drive, as in "walk left" or "go left 50 cm"."""
    if not details.side or details.noun or details.direction or details.is_small:
        return False
    if not details.modifiers <= {"along", "over", "straight"}:
        return False
    if details.dimension is Dimension.LENGTH:
        return details.verb in (*_DRIVING_VERBS, "step", "make", "")
    return details.verb in ("walk", "creep", "step") and (not details.quantity or is_time(details.quantity))


def _make_turn_then_drive(context: BuildContext, details: _MotionDetails) -> Step | None:
    drive = _make_drive(replace(details, direction="forward", modifiers=frozenset()))
    if not drive or {"clockwise", "anticlockwise", "counterclockwise", "wise"} & {*context.texts}:
        return None
    if context.texts[-2:] == [",", details.side]:
        return None  # Reject a side after a comma, because "go 20 cm, left" is two steps.
    step = context.make_step(StepSequence((Turn(details.side, make_degrees(90)), drive)), StepForm.TURN_THEN_DRIVE)
    return step if details.verb else replace(step, hint=StepHint.NO_VERB)


def _is_complete(context: BuildContext, details: _MotionDetails) -> bool:
    return len(context.children) > 1 or details.verb in ("reverse", "advance", "spin")


def _collect_details(context: BuildContext) -> _MotionDetails | None:
    """Return the motion details in `context`, or None if one is given twice."""
    quantities = context.quantities + [Quantity(number, None) for number in context.get_all(float)]
    speeds, directions = context.get_all(Speed), set(context.get_values("DIRECTION"))
    # Deduplicate repeated quantities, and ignore "a bit" if an explicit quantity follows it.
    quantities = list(dict.fromkeys(quantities)) if len(context.get_values("DIRECTION")) < 2 else quantities
    small_phrases = context.get_values("A_BIT")
    if small_phrases and _has_explicit_small_quantity(context):
        context.discard_tokens("A_BIT")
        small_phrases = []
    verb = context.get_value("MOVE") or context.get_value("MOVED")
    directions |= {"advance": {"forward"}, "reverse": {"backward"}}.get(verb, set())
    if (
        verb == "up"
    ):  # Treat "up" as forward only with an argument, as in "move up two feet"; a bare "go up" may mean flying.
        verb, directions = "advance", directions | {"forward"}
        if not (quantities or small_phrases or context.has_token("DIRECTION") or context.conditions):
            return None
    # Deduplicate a repeated side, as in "turn right 30 degrees to your right".
    sides = context.get_values("SIDE")
    sides = list(dict.fromkeys(sides)) if verb and (quantities or context.has_token("TOWARD")) else sides
    if {quantity.dimension for quantity in quantities} == {Dimension.LENGTH, Dimension.TIME}:
        message = "I can go for a distance or for a time, but not for both."
        raise RejectionError(message, "go forward 1 metre at half speed")
    unique_groups = ([*quantities, *small_phrases], speeds, directions, sides, context.get_values("TURN_NOUN"))
    if any(len(group) > 1 for group in unique_groups):
        return None
    return _MotionDetails(
        verb=verb,
        direction=next(iter(directions), ""),
        side=build_side(context) if context.has_token("SIDE") else None,
        noun=context.get_value("TURN_NOUN"),
        modifiers=frozenset(context.get_values("MANNER")),
        quantity=quantities[0] if quantities else None,
        is_small=bool(small_phrases),
        speed=speeds[0].fraction if speeds else 0.5 if verb in ("creep", "ease") else 1.0,
    )


def _has_explicit_small_quantity(context: BuildContext) -> bool:
    token_types = [
        "amount" if isinstance(child, Quantity) else getattr(child, "token_type", "") for child in context.children
    ]
    suffix = token_types[token_types.index("A_BIT") :] if "A_BIT" in token_types else []
    return "amount" in suffix and token_types.count("DIRECTION") < 2


def _make_compass_motion(context: BuildContext, details: _MotionDetails) -> Action | None:
    headings = _get_headings(context)
    if len(headings) > 1 or details.noun or details.direction == "backward" or context.get_all(Radius):
        return None
    face = Face(float(headings[0]))
    if details.verb in _TURNING_VERBS:
        is_unmodified = not (details.quantity or details.is_small or details.side or details.direction)
        return face if is_unmodified and details.modifiers <= {"around", "on the spot"} else None
    if details.side or details.dimension is Dimension.ANGLE:
        return None
    drive = _make_drive(replace(details, direction="forward"))
    return drive and StepSequence((face, drive))


def _make_curve(context: BuildContext, details: _MotionDetails) -> Drive | None:
    radii, quantity = context.get_all(Radius), details.quantity
    if details.verb in ("face", "spin") or len(radii) > 1:
        return None
    if not details.modifiers <= {"curve", "around", "along"}:
        return None
    if not details.side:
        suggestions = tuple(f"{' '.join(context.texts)} to the {side_option}" for side_option in Side)
        raise RejectionError("Tell me which way to curve.", suggestions=suggestions)
    if details.is_small:
        quantity = make_degrees(15)
    elif quantity and details.lacks_unit:
        quantity = attach_unit(quantity, Unit.DEGREE)
    curve = Curve(details.side, radii[0].length if radii else DEFAULT_RADIUS)
    return Drive(details.direction == "backward", quantity, details.speed, curve)


def make_unbounded_drive(context: BuildContext) -> Motion | None:
    """Return a forward drive with no quantity, or None if `context` specifies more."""
    details = _collect_details(context)
    if not details or details.verb not in (*_DRIVING_VERBS, "advance") or details.side:
        return None
    if details.quantity or _get_headings(context) or details.direction == "backward":
        return None
    return _make_drive(replace(details, verb="go", modifiers=details.modifiers - {"over"}))


def _make_drive(details: _MotionDetails) -> Motion | None:
    verb, quantity = details.verb, details.quantity
    is_directed = bool(details.direction) or "straight" in details.modifiers
    if details.dimension is Dimension.ANGLE:
        return None
    approximators = {"around"} if details.direction and quantity and not is_time(quantity) else set()
    if not details.modifiers <= {"straight", "along", *approximators, *(["over"] if is_directed or quantity else [])}:
        return None
    has_step_unit = getattr(quantity, "unit", None) is Unit.STEP
    if (verb == "make" and not has_step_unit) or (not verb and not is_directed):
        return None
    if (verb in _VERBS_REQUIRING_ARGUMENT and not (is_directed or quantity or details.is_small)) or (
        verb == "cover" and not quantity
    ):
        return None
    if verb == "come" and details.direction == "backward" and not (quantity or details.is_small):
        return None  # Reject "come back" with no quantity, which is a return and not an unbounded reverse drive.
    if details.is_small or (verb == "nudge" and not quantity):
        quantity = make_centimetres(10)
    elif verb == "step":
        quantity = quantity or Quantity(1, Unit.STEP)
    return Drive(details.direction == "backward" if is_directed else None, quantity, details.speed)


def _make_turn(details: _MotionDetails) -> Motion | None:
    verb, modifiers, quantity = details.verb, details.modifiers, details.quantity
    is_about_turn = "about" in modifiers or (verb == "turn" and details.direction == "backward")
    if verb in ("reverse", "advance", "step") or (details.direction and not is_about_turn):
        return None
    if "straight" in modifiers or (details.noun not in ("", "angle") and verb not in ("", "make")):
        return None
    if details.noun == "angle" and details.dimension is not Dimension.ANGLE:
        return None
    if verb in _DRIVING_VERBS and modifiers - {"along", "over", "on the spot"}:
        return None  # Reject a driving verb with a rotation modifier: "drive around" and "go in circles" are not spins.
    if details.dimension is Dimension.LENGTH and quantity:
        if any(isinstance(term, Parameter) for term in walk_expression(quantity)):
            return None
        if not details.side or details.noun:
            return None
        suggestion = f"turn {details.side}, then go forward {format_quantity(quantity)}"
        raise RejectionError("I turn by degrees, not by a distance.", suggestions=(suggestion,))
    needs_side = verb == "face" or (not verb and not details.noun)
    is_half_turn_multiple = (
        isinstance(quantity, Quantity) and quantity.dimension is Dimension.ANGLE and quantity.base_value % 180 == 0
    )
    if needs_side and not (details.side or is_about_turn or is_half_turn_multiple):
        return None
    if not verb and not details.side and not quantity and not is_about_turn:
        return None
    if details.is_small or (verb == "nudge" and not quantity):
        quantity = make_degrees(15)
    elif quantity and not quantity.dimension:
        if verb in _DRIVING_VERBS:
            message = "I can't tell if that number is an angle or a distance."
            number_text = format_quantity(quantity)
            suggestions = (f"turn {details.side} {number_text} degrees", f"go {details.side} {number_text} cm")
            raise RejectionError(message, suggestions=suggestions)
        quantity = make_degrees(quantity.number) if isinstance(quantity, Quantity) else quantity
    is_spin = "spin" in (verb, details.noun)
    default_deg: float | None = 45 if verb == "veer" and details.side else 90
    if "circles" in modifiers:
        default_deg = None
    elif ("full circle" in modifiers or is_spin) and not is_about_turn:
        default_deg = 360
    elif (
        is_about_turn and not (isinstance(quantity, Quantity) and quantity.base_value % 180)
    ) or "around" in modifiers:
        default_deg = 180
    if quantity is None and default_deg and (is_about_turn or modifiers & {"around", "full circle"}):
        quantity = make_degrees(default_deg)
    return Turn(details.side, quantity, details.speed, default_deg, "away" in modifiers and not details.side)


@builder
def build_side(context: BuildContext) -> Side:
    return Side(context.get_value("SIDE"))
