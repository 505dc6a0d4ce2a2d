"""Builders for camera conditions and commands that refer to coloured objects."""

from dataclasses import dataclass
from itertools import dropwhile

from nlrobot.ir.conditions import COLOURS, AllOf, Condition, Fact, FactTest, join_conditions, negate_condition
from nlrobot.ir.definitions import make_call
from nlrobot.ir.destinations import Landmark
from nlrobot.ir.quantities import Dimension
from nlrobot.ir.statements import EditWorld, PlaceObject
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.definitions.statements import get_procedure
from nlrobot.language.parser.builders.expressions.conditions import RelativePositions
from nlrobot.language.parser.builders.expressions.quantities import may_have_dimension
from nlrobot.language.parser.builders.motion.locations import make_landmark
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.builders.requests import extract_points, get_placement_sides
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_token_types
from nlrobot.language.rendering.actions import format_list

# Cue words that distinguish seeing, facing and reaching a colour; the last one before the object applies.
# The grammar uses one word list for these meanings, because a wall, unlike a colour, is detected only when near.
_CUES = {
    "see": """see sees seeing seen saw detect detects detecting detected sense senses sensing sensed
        notice notices noticed spot spots spotted find finds found perceive observe spy glimpse
        discover discovers identify recognise recognize sight eyes lose loses lost for there
        if when whenever while until till unless once time""",
    "face": "face faces facing",
    "reach": """reach reaches reached meet meets met encounter encounters encountered approach
        approaches approaching to at near close by hit hits touch touches touched touching into
        against bump bumps bumped collide collides collided""",
    "neither": """cross crosses crossed crossing over onto on top off from leave leaves clear toward
        towards across upon feel feels head heading pick picks picked""",
}
_CUE_BY_WORD = {word: cue for cue, words in _CUES.items() for word in words.split()}
_SKIPPED_WORDS = {"is", "are", "not", "that", "gets", "comes", "too", "very", "really"}
_PROXIMITY_WORDS = {"near", "close", "nearby", "reached", "next", "beside"}


@dataclass(frozen=True, slots=True)
class ObjectPhrase:
    colour: str  # Empty if no colour is given, as in "the ball".
    object_type: str  # "ball", "box", "something", or empty if only a colour is given.
    expected: bool = True


@builder
def build_object_phrase(context: BuildContext) -> ObjectPhrase | None:
    colour = context.get_value("COLOUR")
    is_generic_object = context.has_token("SOMETHING") or context.has_token("ANY_THING")
    object_type = (
        "ball"
        if context.has_token("BALL")
        else "box"
        if context.has_token("BOX")
        else ("something" if is_generic_object else "")
    )
    # Reject a bare "black", which refers to the tape, and "brown box", which refers to any box.
    if colour == "random" or (colour, object_type) in (("black", ""), ("brown", "box")):
        return None
    return ObjectPhrase(colour, object_type, context.get_value("SOMETHING") != "none")


def _require_detectable_colour(target: ObjectPhrase, example: str) -> str:
    if not target.colour:
        raise RejectionError("My camera knows a ball only by its colour.", example)
    if target.colour not in COLOURS:
        raise RejectionError(f"My camera can pick out only {format_list([*COLOURS])}.", example)
    return target.colour


@builder
def build_colour_detection(context: BuildContext) -> Condition | None:
    target, positions = (
        context.get_first(ObjectPhrase),
        context.find_first(RelativePositions) or RelativePositions((("anywhere", True),)),
    )
    preceding_words, words = context.sentence.texts[: context.span.start], context.sentence.texts
    cue = next((_CUE_BY_WORD[word] for word in reversed(preceding_words) if word in _CUE_BY_WORD), "")
    if cue == "neither" or not (cue or target.object_type):
        return None
    if not (preceding_words or context.children[1:] or (context.is_question and target.object_type == "something")):
        return None  # Reject a bare noun phrase such as "a red ball", which may be a shape to draw.
    colour = _require_detectable_colour(target, "do you see a red ball?")
    next_word = next(dropwhile(_SKIPPED_WORDS.__contains__, words[context.span.stop :]), "")
    is_near = cue == "reach" or bool(_PROXIMITY_WORDS & {*context.texts, next_word})
    conditions = []
    for name, expected in positions.entries:
        if name == "below":
            raise RejectionError("My camera can't look down.", f"do you see something {colour}?")
        default_suffix = "_near" if is_near else "_ahead" * (cue == "face")
        conditions.append(FactTest(Fact(colour + (default_suffix if name == "anywhere" else f"_{name}")), expected))
    condition = join_conditions(positions.connective, conditions)
    if is_near:
        condition = join_conditions(AllOf, [FactTest(Fact(f"{colour}_near")), condition])
    negation_count = context.has_token("NOT") + (not target.expected)
    if negation_count > 1 or (negation_count and isinstance(condition, AllOf)):
        return None
    return negate_condition(condition) if negation_count else condition


@builder
def build_coloured_landmark(context: BuildContext) -> None:
    preceding_words, colour = context.sentence.texts[: context.span.start], context.get_value("COLOUR")
    is_generic_object = "ANY_THING" in get_token_types(context.texts[-1])
    has_cue = any(_CUE_BY_WORD.get(word) in ("see", "reach") for word in preceding_words[-3:])
    if colour in COLOURS and has_cue and not is_generic_object:
        message = f"My camera sees that something is {colour}, but not what it is."
        raise RejectionError(message, suggestions=(f"something {colour}",))


@builder
def build_colour_pursuit(context: BuildContext) -> WeightedParse | None:
    target, verb = context.get_first(ObjectPhrase), context.get_value("PURSUE")
    is_map_goal = verb in ("go to", "turn toward") and target.object_type in ("ball", "box")
    if is_map_goal or not target.expected:
        return None
    verb = verb.replace("go to", "find")
    name = f"{verb} something {_require_detectable_colour(target, f'{verb} something red')}"
    speed = context.get_first(Speed).fraction if context.get_all(Speed) else 1
    # The negative cost ranks this parse above the parse of "find" as navigation.
    return WeightedParse(
        context.make_step(make_call(get_procedure(name, context.environment), speed=speed)), Cost.WEAK_BONUS
    )


@builder
def build_coloured_goal(context: BuildContext) -> Landmark | None:
    if (colour := context.get_value("COLOUR")) and colour not in COLOURS:
        return None
    return make_landmark(f"{colour} {'ball' if context.has_token('BALL') else 'box'}".strip(), context)


def _get_placeable_object(context: BuildContext) -> ObjectPhrase | None:
    target = context.get_first(ObjectPhrase)
    if not (target.object_type and target.expected):
        return None
    if target.colour and target.colour not in COLOURS:
        message = f"A ball or a box can be {format_list([*COLOURS], 'or')}."
        raise RejectionError(message, "put a red ball in front of you")
    return ObjectPhrase(target.colour, "box" if target.object_type == "box" else "ball")


@builder
def build_coloured_placement(context: BuildContext) -> StatementList | None:
    # Reject phrases that are not world edits, such as "put the ball down" and "make something red".
    has_position = bool(context.get_all(RelativePositions) or context.quantities)
    if not has_position and (
        {"the", "make"} & {*context.texts} or context.get_first(ObjectPhrase).object_type not in ("ball", "box")
    ):
        return None
    if context.quantity and not may_have_dimension(context.quantity, Dimension.LENGTH):
        return None
    if not (target := _get_placeable_object(context)):
        return None
    sides = get_placement_sides(context)
    return make_statements(*(PlaceObject(target.object_type, side, context.quantity, target.colour) for side in sides))


@builder
def build_coloured_world_edit(context: BuildContext) -> StatementList | None:
    if not (target := _get_placeable_object(context)):
        return None
    points = extract_points(context)
    verb = "put" if context.has_token("PUT") else "move" if context.has_token("SHIFT") else "remove"
    if verb == "put" and target.object_type == "ball" and points[1:]:
        raise RejectionError("A ball goes at one point.", "put a red ball at x 1 y 1")
    if verb == "put" and target.object_type == "box" and not points[1:]:
        example = f"put a {target.colour} box from x 1 y 1 to x 1.3 y 1.3"
        raise RejectionError("A box needs two corners.", example)
    if verb == "remove" and not points and {"all", "balls", "boxes"} & {*context.texts}:
        verb = "remove all"
    return make_statements(EditWorld(verb, target.object_type, points, colour=target.colour))
