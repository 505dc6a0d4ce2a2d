"""Builders for sensor, state and game-result conditions."""

import itertools
from dataclasses import dataclass

from nlrobot import limits
from nlrobot.ir.conditions import (
    COLOUR_BY_FACT,
    GAME_RESULTS,
    WALLS,
    AllOf,
    AnyOf,
    Condition,
    Fact,
    FactTest,
    NamedCondition,
    NthOccurrence,
    get_facts,
    join_conditions,
    negate_condition,
)
from nlrobot.ir.definitions import ConditionDefinition, find_definition
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import BuildContext, WeightedParse, builder
from nlrobot.language.parser.costs import Cost

_INTENSIFIERS = {"very", "too", "really"}  # "very bright" is more than "not dark"
_FACTS_BY_POSITION = {
    "wall": {
        "anywhere": Fact.WALL,
        "ahead": Fact.WALL,
        "left": Fact.WALL_LEFT,
        "right": Fact.WALL_RIGHT,
        "behind": Fact.WALL_BEHIND,
    },
    "line": {
        "anywhere": Fact.LINE,
        "ahead": Fact.LINE,
        "below": Fact.LINE,
        "left": Fact.LINE_LEFT,
        "right": Fact.LINE_RIGHT,
    },
    "light": {"anywhere": Fact.LIGHT, "ahead": Fact.LIGHT_AHEAD, "left": Fact.LIGHT_LEFT, "right": Fact.LIGHT_RIGHT},
}


@dataclass(frozen=True, slots=True)
class RelativePositions:
    entries: tuple[tuple[str, bool], ...]  # (position, whether the object is expected there)
    connective: type[AllOf | AnyOf] = AllOf


_ANY_POSITION = RelativePositions((("anywhere", True),))


@builder
def build_relative_position(context: BuildContext) -> RelativePositions | WeightedParse:
    if nested_positions := context.find_first(RelativePositions):
        return nested_positions
    name = context.get_value("PLACE")
    positions = RelativePositions((("left", True), ("right", True)) if name == "both sides" else ((name, True),))
    # Penalise a bare "right", which is not a side in "a wall right now".
    return WeightedParse(positions, Cost.WEAK_PENALTY) if name == "right" and len(context.children) == 1 else positions


@builder
def build_relative_positions(context: BuildContext) -> RelativePositions | None:
    first_group, *remaining_groups = context.get_all(RelativePositions)
    if not remaining_groups:
        return first_group
    connective = AnyOf if context.has_token("OR") else AllOf
    if any(len(group.entries) > 1 and group.connective is not connective for group in (first_group, *remaining_groups)):
        return None
    new_entries = tuple(
        (name, not (context.has_token("NOT") or context.has_token("BUT_NONE")))
        for name, _ in remaining_groups[0].entries
    )
    return (
        None
        if set(new_entries) & set(first_group.entries)
        else RelativePositions(first_group.entries + new_entries, connective)
    )


def make_detection(object_type: str, positions: RelativePositions | None) -> Condition:
    positions = positions or _ANY_POSITION
    conditions = []
    for name, expected in positions.entries:
        if name not in _FACTS_BY_POSITION[object_type]:
            message = f"I have no sensor that can see a {object_type} {name} me."
            raise RejectionError(message, f"do you see a {object_type}?")
        conditions.append(FactTest(_FACTS_BY_POSITION[object_type][name], expected))
    return join_conditions(positions.connective, conditions)


def _check_not_own_lights(context: BuildContext) -> None:
    """Reject "your lights" in a condition, where skipping "your" would make them the room's lights."""
    texts = context.texts
    if ("your", "lights") in (pairs := [*itertools.pairwise(texts)]) or (
        ("your", "light") in pairs and "level" not in texts
    ):
        raise RejectionError("My own lights can't be a condition.", "beep when it is dark")


def _negate_if(condition: Condition, should_negate: bool) -> Condition:
    if should_negate and isinstance(condition, AllOf):
        message = 'I can\'t tell if you mean neither, or not both. For neither, say "or".'
        raise RejectionError(message, "beep when you don't see a wall to your left or right")
    return negate_condition(condition) if should_negate else condition


@builder
def build_detection(context: BuildContext) -> Condition:
    object_type = context.get_value("THING")
    _check_not_own_lights(context)
    return _negate_if(
        make_detection(object_type.removeprefix("no "), context.find_first(RelativePositions)),
        object_type.startswith("no "),
    )


@builder
def build_nth_detection(context: BuildContext) -> Condition | None:
    object_type, ordinal = (
        context.get_value("THING"),
        int(context.get_value("ORDINAL") or min(context.get_first(float), limits.MAX_REPEATS)),
    )
    if ordinal < 1 or object_type.startswith("no "):
        return None
    return (
        make_detection(object_type, None) if ordinal == 1 else NthOccurrence(make_detection(object_type, None), ordinal)
    )


@builder
def build_positioned_detection(context: BuildContext) -> Condition:
    return _negate_if(build_detection(context), context.has_token("NOT"))


@builder
def build_detection_test(context: BuildContext) -> Condition | None:
    condition = context.conditions[0]
    is_negated = isinstance(condition, FactTest) and not condition.expected
    if context.has_token("NOT") + context.has_token("NONE") + is_negated > 1:
        return None  # Reject a double negative, such as "don't see nothing", because it is ambiguous.
    return _negate_if(condition, context.has_token("NOT") or context.has_token("NONE"))


@builder
def build_lamp_proximity(context: BuildContext) -> WeightedParse:
    # The negative cost ranks reaching a lamp above the parse of the same words as seeing one.
    return WeightedParse(_negate_if(FactTest(Fact.LIGHT_NEAR), context.has_token("NOT")), Cost.WEAK_BONUS)


@builder
def build_named_condition(context: BuildContext) -> Condition | None:
    definition = find_definition(context.environment.lexicon, context.get_value("STATE_WORD"))
    assert isinstance(definition, ConditionDefinition)
    negation_count = context.has_token("NOT") + context.has_token("NONE")
    return NamedCondition(definition.name, definition.condition, not negation_count) if negation_count < 2 else None


@builder
def build_negation(context: BuildContext) -> Condition:
    return negate_condition(context.conditions[0])


@builder
def build_absence(context: BuildContext) -> Condition:
    return _negate_if(context.conditions[0], True)


@builder
def build_collision(context: BuildContext) -> Condition | None:
    condition: Condition = context.conditions[0] if context.conditions else FactTest(Fact.WALL)
    if condition == FactTest(Fact.WALL):
        condition = FactTest(Fact.STUCK)
    elif get_facts(condition) & WALLS:
        return None
    elif get_facts(condition) & COLOUR_BY_FACT.keys():
        condition = join_conditions(AllOf, [condition, FactTest(Fact.STUCK)])
        return negate_condition(condition) if context.has_token("NOT") else condition
    return _negate_if(condition, context.has_token("NOT"))


@builder
def build_state_test(context: BuildContext) -> Condition | None:
    value = context.get_value("STATE") or context.get_value("EVENT") or context.get_value("CHARGE")
    name, positions = value.removeprefix("not "), context.find_first(RelativePositions)
    _check_not_own_lights(context)
    if value == "not dark" and len(context.children) == 1 and context.has_token("STATE"):
        return None  # Reject a bare "light", which names an object and not a state.
    if value == "not dark" and not positions and _INTENSIFIERS & {*context.texts}:
        message = "Tell me how bright, as a percentage of an ordinary room."
        raise RejectionError(message, "beep when the brightness is more than 150%")
    if value == "dark" and not positions and {"very", "really"} & {*context.texts}:
        message = "Tell me how dark, as a percentage of an ordinary room."
        raise RejectionError(message, "beep when the brightness is less than 10%")
    if value == "not dark" and positions and positions != _ANY_POSITION:
        name = value = "light"
    if name in _FACTS_BY_POSITION:
        condition = make_detection(name, positions)
    elif positions in (None, _ANY_POSITION):
        condition = FactTest(Fact(name))
    else:
        return None
    if value != name and isinstance(condition, AllOf | AnyOf):
        # Negate each operand separately, so that "clear on the left and right" requires both sides to be clear.
        condition = type(condition)(tuple(negate_condition(operand) for operand in condition.operands))
    elif value != name:
        condition = negate_condition(condition)
    return _negate_if(condition, context.has_token("NOT"))


@builder
def build_battery_test(context: BuildContext) -> Condition | None:
    return build_state_test(context)


@builder
def build_sensor_test(context: BuildContext) -> Condition | None:
    object_types = {FactTest(Fact.WALL): "wall", FactTest(Fact.LINE): "line", FactTest(Fact.LIGHT): "light"}
    condition = context.conditions[0] if context.conditions else FactTest(Fact.WALL)
    if not isinstance(condition, FactTest) or condition not in object_types:
        return None
    return _negate_if(
        make_detection(object_types[condition], context.get_first(RelativePositions)), context.has_token("NOT")
    )


@builder
def build_all_of(context: BuildContext) -> Condition:
    return join_conditions(
        AllOf, context.conditions + ([FactTest(Fact.DARK)] if context.has_token("IN_THE_DARK") else [])
    )


@builder
def build_elided_negation(context: BuildContext) -> Condition:
    """Build the negated wall test for an elliptical clause, as in "your left is blocked and your right isn't"."""
    return _negate_if(make_detection("wall", context.get_first(RelativePositions)), True)


@builder
def build_any_of(context: BuildContext) -> Condition:
    return join_conditions(AnyOf, context.conditions)


@builder
def build_all_except(context: BuildContext) -> Condition:
    condition, exception = context.conditions
    return join_conditions(AllOf, [condition, negate_condition(exception)])


@builder
def build_game_result(context: BuildContext) -> Condition:
    name = context.get_value("RESULT") or context.get_value("GAME_ENDS")
    if name == "any":
        return AnyOf(tuple(map(FactTest, sorted(GAME_RESULTS))))
    if name == "drew":
        context.discard_tokens("WHO_PLAYS")  # a draw is the same for both players
    elif context.get_value("WHO_PLAYS") == "user":
        name = {"won": "lost", "lost": "won"}.get(name, name)
    return FactTest(Fact(name.removeprefix("not ")), not (context.has_token("NOT") or name.startswith("not ")))
