"""IR nodes for conditions, and their three-valued logic."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum, auto

from nlrobot.ir.expressions import DISTANCE_GAUGES, Expression, Gauge, GaugeRead, walk_expression
from nlrobot.ir.quantities import Quantity

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "pink")  # The colours that a camera can detect.
COLOUR_SUFFIXES = ("", "_left", "_ahead", "_right", "_behind", "_near")


class Fact(StrEnum):
    # Generates Fact("red"), Fact("red_left"), and so on up to Fact("pink_near").
    vars().update({(c + place).upper(): c + place for c in COLOURS for place in COLOUR_SUFFIXES})
    WALL = auto()
    WALL_LEFT = auto()
    WALL_RIGHT = auto()
    WALL_BEHIND = auto()
    LINE = auto()
    LINE_LEFT = auto()
    LINE_RIGHT = auto()
    LIGHT = auto()
    LIGHT_LEFT = auto()
    LIGHT_RIGHT = auto()
    LIGHT_AHEAD = auto()
    LIGHT_NEAR = auto()
    DARK = auto()
    STUCK = auto()
    BATTERY_LOW = auto()
    WON = auto()  # WON, LOST and DREW hold the robot's game result until the next game starts.
    LOST = auto()
    DREW = auto()
    SPACE_KEY = auto()  # Key facts are true only at the instant of the key press.
    UP_KEY = auto()
    DOWN_KEY = auto()
    LEFT_KEY = auto()
    RIGHT_KEY = auto()
    ANY_BUTTON = auto()  # Button facts are true while the robot's button is held down.
    CENTRE_BUTTON = auto()
    FORWARD_BUTTON = auto()
    BACK_BUTTON = auto()
    LEFT_BUTTON = auto()
    RIGHT_BUTTON = auto()
    DISTANCE = auto()  # Identifies the distance sensor, and has no truth value.


GAME_RESULTS = frozenset({Fact.WON, Fact.LOST, Fact.DREW})
KEYS = frozenset(fact for fact in Fact if fact.endswith("_key"))
BUTTONS = frozenset(fact for fact in Fact if fact.endswith("_button"))
# The keyboard emulates a simulated robot's buttons.
BUTTON_BY_KEY = {
    Fact.SPACE_KEY: Fact.CENTRE_BUTTON,
    Fact.UP_KEY: Fact.FORWARD_BUTTON,
    Fact.DOWN_KEY: Fact.BACK_BUTTON,
    Fact.LEFT_KEY: Fact.LEFT_BUTTON,
    Fact.RIGHT_KEY: Fact.RIGHT_BUTTON,
}
COLOUR_BY_FACT = {Fact(colour + place): colour for colour in COLOURS for place in COLOUR_SUFFIXES}
COLOUR_FACTS = tuple(map(Fact, COLOURS))
DIRECTIONS_BY_COLOUR = {
    fact: tuple(Fact(f"{fact}_{side}") for side in ("left", "ahead", "right", "behind")) for fact in COLOUR_FACTS
}
WALLS_AHEAD = frozenset({Fact.WALL, Fact.WALL_LEFT, Fact.WALL_RIGHT})
WALLS = WALLS_AHEAD | {Fact.WALL_BEHIND}
_POSE_GAUGES = (Gauge.HEADING, Gauge.X, Gauge.Y)
# Maps each gauge to a fact that is derived from the same sensor.
FACT_BY_GAUGE = {
    Gauge.BRIGHTNESS: Fact.DARK,
    Gauge.BRIGHTNESS_LEFT: Fact.LIGHT_LEFT,
    Gauge.BRIGHTNESS_RIGHT: Fact.LIGHT_RIGHT,
    Gauge.BRIGHTNESS_AHEAD: Fact.LIGHT_AHEAD,
    Gauge.BATTERY: Fact.BATTERY_LOW,
    **dict.fromkeys(DISTANCE_GAUGES, Fact.DISTANCE),
}


class Relation(IntEnum):
    LESS = -1
    SAME = 0
    MORE = 1


@dataclass(frozen=True, slots=True)
class Compare:
    """A comparison. "At least" is Relation.LESS with `expected` False."""

    left: Expression
    relation: Relation
    right: Expression
    expected: bool = True
    last_values: tuple[Quantity, ...] = field(
        default=(), compare=False
    )  # The operand values at the last evaluation, reported in answer to "why".


@dataclass(frozen=True, slots=True)
class FactTest:
    fact: Fact
    expected: bool = True


@dataclass(frozen=True, slots=True)
class AllOf:
    operands: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    operands: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class NamedCondition:
    """A user-defined condition, such as "trapped", with its definition."""

    name: str
    condition: Condition
    expected: bool = True


@dataclass(frozen=True, slots=True)
class Sustained:
    """True once `condition` has been continuously true for the duration `quantity`."""

    condition: Condition
    quantity: Expression
    expected: bool = True


@dataclass(frozen=True, slots=True)
class NthOccurrence:
    """True during every nth occurrence of `condition`, where n is `times`."""

    condition: Condition
    times: int | Expression
    expected: bool = True


@dataclass(frozen=True, slots=True)
class Timer:
    """True once `quantity` has elapsed; if `repeats`, for one instant per period."""

    quantity: Expression
    repeats: bool = False
    expected: bool = True


TemporalCondition = (
    Sustained | NthOccurrence | Timer
)  # These conditions are stateful, so evaluating them requires a ConditionMonitor.
Condition = FactTest | Compare | AllOf | AnyOf | NamedCondition | TemporalCondition
Facts = Mapping[Fact, bool | None]


def join_conditions(connective: type[AllOf | AnyOf], conditions: Iterable[Condition]) -> Condition:
    """Join `conditions` with `connective`, flattening nesting and removing duplicates."""
    unique_operands: dict[Condition, None] = {}
    for condition in conditions:
        is_nested = isinstance(condition, connective)
        unique_operands |= dict.fromkeys(condition.operands if is_nested else [condition])  # type: ignore[union-attr]
    return next(iter(unique_operands)) if len(unique_operands) == 1 else connective(tuple(unique_operands))


def negate_condition(condition: Condition) -> Condition:
    if not isinstance(condition, AllOf | AnyOf):
        return replace(condition, expected=not condition.expected)
    dual_connective = AnyOf if isinstance(condition, AllOf) else AllOf
    return dual_connective(tuple(negate_condition(operand) for operand in condition.operands))


def walk_condition(condition: Condition) -> Iterator[Condition]:
    """Yield the descendants of `condition`, then `condition` itself (post-order)."""
    if isinstance(condition, AllOf | AnyOf):
        for operand in condition.operands:
            yield from walk_condition(operand)
    elif isinstance(condition, NamedCondition | Sustained | NthOccurrence):
        yield from walk_condition(condition.condition)
    yield condition


def get_temporal_conditions(condition: Condition) -> list[TemporalCondition]:
    return list(dict.fromkeys(node for node in walk_condition(condition) if isinstance(node, TemporalCondition)))


def has_repeating_timer(condition: Condition) -> bool:
    return any(isinstance(node, Timer) and node.repeats for node in walk_condition(condition))


def map_condition(condition: Condition, transform: Callable[[Condition], Condition]) -> Condition:
    """Return `condition` with `transform` applied to each node in post-order."""
    if isinstance(condition, AllOf | AnyOf):
        condition = type(condition)(tuple(map_condition(operand, transform) for operand in condition.operands))
    elif isinstance(condition, NamedCondition | Sustained | NthOccurrence):
        condition = replace(condition, condition=map_condition(condition.condition, transform))
    return transform(condition)


def iter_fact_tests(condition: Condition) -> Iterator[FactTest]:
    match condition:
        case FactTest():
            yield condition
        case AllOf(operands) | AnyOf(operands):
            for operand in operands:
                yield from iter_fact_tests(operand)
        case NamedCondition() | Sustained() | NthOccurrence():
            inner_condition = condition.condition
            yield from iter_fact_tests(inner_condition if condition.expected else negate_condition(inner_condition))


def get_facts(condition: Condition) -> frozenset[Fact]:
    """Return the facts that `condition` tests, plus one for each sensor that it compares."""
    return frozenset(test.fact for test in iter_fact_tests(condition)) | get_gauge_facts(get_compared_terms(condition))


def get_gauge_facts(terms: Iterable[Expression]) -> set[Fact]:
    gauges = (term.gauge for term in terms if isinstance(term, GaugeRead))
    return {FACT_BY_GAUGE[gauge] for gauge in gauges if gauge in FACT_BY_GAUGE}


def get_comparisons(condition: Condition) -> list[Compare]:
    return [node for node in walk_condition(condition) if isinstance(node, Compare)]


def get_compared_terms(condition: Condition) -> list[Expression]:
    """Return every term of the comparisons in `condition`."""
    operands = (operand for comparison in get_comparisons(condition) for operand in (comparison.left, comparison.right))
    return [term for operand in operands for term in walk_expression(operand)]


def is_variable_condition(condition: Condition) -> bool:
    """Return whether `condition` depends only on variables and random values."""
    terms = get_compared_terms(condition)
    uses_sensors = any(iter_fact_tests(condition)) or any(isinstance(term, GaugeRead) for term in terms)
    return bool(terms) and not (uses_sensors or get_temporal_conditions(condition))


def is_momentary_condition(condition: Condition) -> bool:
    """Return whether `condition` describes an event that is over by the end of a loop iteration."""
    has_occurrence = any(not isinstance(node, Timer) for node in get_temporal_conditions(condition))
    return has_occurrence or bool(get_positive_facts(condition) & {Fact.STUCK, *KEYS, *BUTTONS})


def is_event_condition(condition: Condition) -> bool:
    """Return whether no motion can falsify `condition`, as for a game result or a score."""
    terms = get_compared_terms(condition)
    if terms and not get_facts(condition):
        return not any(isinstance(term, GaugeRead) and term.gauge in _POSE_GAUGES for term in terms)
    positive_facts = get_positive_facts(condition)
    return bool(positive_facts & (KEYS | BUTTONS)) or (bool(positive_facts) and get_facts(condition) <= GAME_RESULTS)


def get_positive_facts(condition: Condition) -> frozenset[Fact]:
    """Return the facts that occur in `condition` without negation."""
    return frozenset(test.fact for test in iter_fact_tests(condition) if test.expected)


def is_sensed_event(condition: Condition) -> bool:
    """Return whether `condition` depends only on facts, one of which must be true, so that it has a history."""
    return bool(get_positive_facts(condition)) and not (
        get_comparisons(condition) or get_temporal_conditions(condition)
    )


def evaluate_condition(
    condition: Condition, facts: Facts, precomputed: Mapping[TemporalCondition | Compare, bool | None] | None = None
) -> bool | None:
    """Evaluate `condition` against `facts`.

    Return None if it depends on a failed reading or on a node missing from `precomputed`.
    """
    if isinstance(condition, FactTest):
        value = facts.get(condition.fact)
    elif isinstance(condition, AllOf | AnyOf):
        values = [evaluate_condition(operand, facts, precomputed) for operand in condition.operands]
        short_circuit_value = isinstance(condition, AnyOf)
        if short_circuit_value in values:
            return short_circuit_value
        return None if None in values else not short_circuit_value
    elif isinstance(condition, NamedCondition):
        value = evaluate_condition(condition.condition, facts, precomputed)
    else:
        value = precomputed.get(condition) if precomputed else None
    return None if value is None else value is condition.expected
