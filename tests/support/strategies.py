"""Hypothesis strategies for IR actions, conditions, rules and definitions."""

from hypothesis import strategies as st

from nlrobot.ir import actions as a
from nlrobot.ir import expressions as e
from nlrobot.ir.conditions import (
    AllOf,
    AnyOf,
    Compare,
    Fact,
    FactTest,
    NamedCondition,
    NthOccurrence,
    Relation,
    Sustained,
    Timer,
    join_conditions,
)
from nlrobot.ir.definitions import ConditionDefinition, NamedLocation, Procedure, Synonym, Variable, make_call
from nlrobot.ir.destinations import POINT, Landmark, NavigationMode
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_centimetres, make_degrees
from nlrobot.ir.statements import Rule, Trigger
from nlrobot.language.builtin_procedures import load_builtin
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.musical_notes import NOTE_SECONDS, compute_note_hz
from nlrobot.language.lexer.phrase_trie import parse_pattern
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.pipeline import parse_line
from nlrobot.language.rendering.actions import READING_TEMPLATES
from nlrobot.language.stroke_paths import list_picture_names

WIGGLE = Procedure("wiggle", a.Turn(a.Side.LEFT, make_degrees(30)))
HOP = Procedure(
    "hop", a.Drive(False, e.IMPLICIT_PARAMETERS[Dimension.LENGTH]), (e.IMPLICIT_PARAMETERS[Dimension.LENGTH],)
)
TRAPPED = ConditionDefinition("trapped", AllOf((FactTest(Fact.WALL_LEFT), FactTest(Fact.WALL_RIGHT))))
DANGER = ConditionDefinition("danger", FactTest(Fact.BATTERY_LOW))
HAPPY = ConditionDefinition("happy", FactTest(Fact.WON))
BORED = ConditionDefinition("bored", Timer(Quantity(5, Unit.SECOND)))
JAM = ConditionDefinition("jam", Sustained(FactTest(Fact.STUCK), Quantity(2, Unit.SECOND)))
NUMBER, LENGTH, ANGLE, TIME = Dimension.NUMBER, Dimension.LENGTH, Dimension.ANGLE, Dimension.TIME
VARIABLES = tuple(
    Variable(name, Quantity(2, kind.base_unit), kind)
    for kind, names in {
        NUMBER: ["n", "x", "a", "count", "sides", "speed", "top score"],
        LENGTH: ["size", "side", "length", "distance"],
        ANGLE: ["angle", "tilt"],
        TIME: ["gap", "time"],
    }.items()
    for name in names
)
LEXICON = (*VARIABLES, WIGGLE, HOP, TRAPPED, DANGER, HAPPY, BORED, JAM, NamedLocation("garage", (1, 1)))


def grammar_phrases(*token_types):
    """Return a strategy for phrases of `token_types`, or of all types if none is given."""
    return (
        st.sampled_from(sorted(token_types or get_grammar().patterns_by_type))
        .flatmap(lambda token_type: st.sampled_from(get_grammar().patterns_by_type[token_type]))
        .flatmap(lambda pattern: st.tuples(*map(st.sampled_from, parse_pattern(pattern))))
        .map(lambda choices: " ".join(word for choice in choices for word in choice))
    )


def _named_conditions(*definitions):
    return st.builds(
        lambda definition, polarity: NamedCondition(definition.name, definition.condition, polarity),
        st.sampled_from(definitions),
        st.booleans(),
    )


def quantities(*dimensions):
    units = [unit for unit in Unit if unit.dimension in dimensions and unit.scale <= 60]
    return st.builds(Quantity, st.integers(1, 9999).map(lambda n: n / 100), st.sampled_from(units))


def variable_refs(dimension):
    return st.sampled_from(
        [e.VariableRef(variable.name, dimension) for variable in VARIABLES if variable.dimension is dimension]
    )


def non_literal_expressions(dimension, depth=2):
    """Return a strategy for expressions of `dimension` with a non-literal operand.

    An all-literal expression is excluded because it could divide by 0.
    """
    readings = st.sampled_from([e.GaugeRead(g) for g in e.Gauge if g.unit.dimension is dimension])
    if not depth:
        return variable_refs(dimension) | readings
    operands, number_operands = (
        non_literal_expressions(dimension, depth - 1),
        non_literal_expressions(NUMBER, depth - 1),
    )
    scalars = st.integers(-999, 999).filter(bool).map(lambda n: Quantity(n / 10))
    literals = scalars if dimension is NUMBER else quantities(dimension)
    same_unit_ops = st.sampled_from([e.Operator.PLUS, e.Operator.MINUS, e.Operator.REMAINDER, e.Operator.MAX])
    scaling_ops = st.sampled_from([e.Operator.TIMES, e.Operator.DIVIDE])
    return st.one_of(
        variable_refs(dimension),
        readings,
        st.builds(e.Operation, same_unit_ops, operands, operands | literals),
        st.builds(e.Operation, same_unit_ops, literals, operands),
        st.builds(e.Operation, scaling_ops, operands, number_operands | scalars),
        st.builds(e.Operation, scaling_ops, literals, number_operands),
        st.builds(e.FunctionCall, st.sampled_from([e.MathFunction.ABSOLUTE, e.MathFunction.ROUND]), operands),
        st.builds(e.RandomValue, literals, literals | operands),
        st.builds(e.Operation, st.just(e.Operator.POWER), number_operands, scalars)
        | st.builds(e.Operation, st.just(e.Operator.DIVIDE), non_literal_expressions(LENGTH, 0), quantities(LENGTH))
        | st.builds(e.FunctionCall, st.just(e.MathFunction.SINE), non_literal_expressions(ANGLE, 0))
        if dimension is NUMBER
        else st.builds(e.UnitCast, number_operands, quantities(dimension).map(lambda quantity: quantity.unit)),
    )


def for_any_dimension(strategy):
    return st.one_of(*map(strategy, (NUMBER, LENGTH, ANGLE, TIME)))


comparisons = for_any_dimension(
    lambda kind: st.builds(
        Compare,
        non_literal_expressions(kind, 1),
        st.sampled_from(Relation),
        non_literal_expressions(kind, 1) | (quantities(kind) if kind is not NUMBER else st.just(Quantity(3))),
        st.booleans(),
    )
)


def _compound_conditions(operands):
    return st.builds(join_conditions, st.sampled_from([AllOf, AnyOf]), st.lists(operands, min_size=2, max_size=3))


speeds = st.sampled_from([1.0, 0.5, 0.35])
sides = st.sampled_from(a.Side)
durations = quantities(Dimension.TIME).filter(lambda amount: amount.base_value >= 0.1)
leds = st.sets(st.sampled_from(a.LEDS), min_size=1).map(lambda chosen: tuple(name for name in a.LEDS if name in chosen))
phrases = st.text("abc '.,#?!()é", min_size=1, max_size=8).map(str.split).filter(bool).map(" ".join)
atomic_conditions = st.builds(
    FactTest, st.sampled_from([each for each in Fact if each is not Fact.DISTANCE]), st.booleans()
) | _named_conditions(TRAPPED, DANGER, HAPPY)
atomic_conditions |= comparisons
conditions = st.recursive(atomic_conditions, _compound_conditions, max_leaves=4)
timed_conditions = st.one_of(
    st.builds(Sustained, conditions, durations, st.booleans()),
    st.builds(NthOccurrence, conditions, st.integers(2, 9)),
    st.builds(Timer, durations),
    _named_conditions(BORED, JAM),
)
rule_conditions = conditions | timed_conditions | _compound_conditions(atomic_conditions | timed_conditions)
landmarks = st.builds(Landmark, st.sampled_from(["wall", "box"]), st.sampled_from(["", "left", "behind"])) | st.just(
    Landmark("named", "bus stand")
)
room_regions = st.builds(Landmark, st.just("part"), st.sampled_from(["", "top", "top left"]))
sizes, size_modes = quantities(LENGTH) | variable_refs(LENGTH), st.sampled_from(["size", "high", "wide"])
motions = st.one_of(
    st.builds(a.Drive, st.booleans(), quantities(Dimension.LENGTH, Dimension.TIME), speeds),
    st.builds(a.Turn, sides, quantities(Dimension.ANGLE, Dimension.TIME), speeds),
    st.builds(
        a.Drive,
        st.booleans(),
        quantities(LENGTH, ANGLE, TIME),
        speeds,
        st.builds(a.Curve, sides, quantities(Dimension.LENGTH)),
    ),
    st.builds(a.Face, st.sampled_from(range(0, 360, 45))),
    st.builds(a.RoundTrip, st.builds(a.Drive, st.booleans(), quantities(Dimension.LENGTH)), speeds),
    st.builds(a.GoTo, st.sampled_from([a.HOME, "garage"])),
    st.builds(
        a.GoTo,
        landmarks | room_regions,
        st.sampled_from([NavigationMode.TO, NavigationMode.FACE, NavigationMode.BACK_TO]),
        speed=st.just(1.0),
    ),
    st.builds(
        a.GoTo, st.just(Landmark("box")), st.sampled_from([NavigationMode.PAST, NavigationMode.AROUND]), speed=speeds
    ),
    st.builds(a.GoTo, landmarks, st.just(NavigationMode.SHORT_OF), stop_distance=quantities(LENGTH), speed=speeds),
    st.builds(a.GoTo, st.just(POINT), coordinates=st.tuples(*[quantities(LENGTH) | variable_refs(LENGTH)] * 2)),
    st.builds(a.Sketch, st.sampled_from(list_picture_names()), sizes, size_modes, speeds),
    st.builds(a.Sketch, st.sampled_from(["Hi", "it's 5."]), sizes, st.just("letters"), speeds),
    st.builds(make_call, st.just(WIGGLE), st.just(()), speeds),
    st.builds(make_call, st.just(HOP), st.tuples(st.integers(1, 99).map(make_centimetres)), speeds),
)
notes = st.builds(compute_note_hz, st.integers(0, 11), st.integers(3, 6))
output_actions = st.one_of(
    st.builds(a.Beep, st.sampled_from([0.2, 1.5]), st.sampled_from([880, 261.5])),
    st.builds(a.Beep, st.sampled_from(sorted(NOTE_SECONDS.values())), notes),
    st.builds(a.Say, phrases),
    st.builds(a.SayReading, st.sampled_from(list(READING_TEMPLATES))),
    st.builds(a.Blink, leds, st.sampled_from(["", "", "red"])),
    st.sampled_from([a.TakePicture(), make_call(load_builtin("play a scale"))]),
)
wheel_speeds = st.sampled_from([-1.0, 0.0, 0.35]) | non_literal_expressions(NUMBER, 1)
expression_steps = st.one_of(
    st.builds(
        a.Drive,
        st.booleans(),
        non_literal_expressions(LENGTH) | non_literal_expressions(TIME),
        speeds | non_literal_expressions(NUMBER),
    ),
    st.builds(
        a.Turn,
        sides,
        non_literal_expressions(ANGLE) | non_literal_expressions(NUMBER),
        speeds | non_literal_expressions(NUMBER, 1),
    ),
    st.builds(a.Wheels, wheel_speeds, wheel_speeds, durations | non_literal_expressions(TIME, 1)),
    st.builds(a.Wait, non_literal_expressions(TIME), st.booleans()),
    st.builds(
        a.Beep, st.just(0.2) | non_literal_expressions(TIME, 1), st.just(880) | non_literal_expressions(NUMBER, 1)
    ),
    st.builds(a.Repeat, output_actions, non_literal_expressions(NUMBER)),
    st.builds(make_call, st.just(HOP), st.tuples(non_literal_expressions(LENGTH))),
    for_any_dimension(lambda kind: st.builds(a.Assign, variable_refs(kind), non_literal_expressions(kind))),
    st.builds(
        a.SayValues, st.tuples(for_any_dimension(non_literal_expressions)) | st.tuples(phrases, variable_refs(NUMBER))
    ),
    st.builds(a.CountAloud, non_literal_expressions(NUMBER, 1), non_literal_expressions(NUMBER, 1)),
    st.builds(a.Record, st.tuples(for_any_dimension(non_literal_expressions))),
    st.builds(a.PressStopwatch, st.sampled_from(a.StopwatchButton)),
)
simple_steps = st.one_of(
    expression_steps,
    motions,
    output_actions,
    st.builds(a.Parallel, output_actions, motions),
    st.builds(a.SetLights, leds, st.booleans(), st.just("")),
    st.builds(a.SetLights, leds, st.just(True), st.sampled_from(["blue", "darkgreen"])),
    st.builds(a.SetPen, st.booleans()),
    st.builds(a.SelectPen, st.sampled_from(["red", "lightblue", "orange", "random"])),
    st.builds(a.Wait, quantities(Dimension.TIME), st.just(True)),
    st.just(a.Stop()),
)
unbounded_actions = st.one_of(
    st.builds(a.Drive, st.booleans()), st.builds(a.Turn, sides), st.builds(a.Wait, st.none(), st.booleans())
)
actions = st.recursive(
    simple_steps | st.builds(a.Until, unbounded_actions, rule_conditions),
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=3).map(a.make_sequence),
        st.builds(a.Repeat, inner, st.integers(2, 4)),
        st.builds(a.Until, st.builds(a.Repeat, inner, st.none()), rule_conditions, st.booleans()),
        st.builds(a.If, conditions, inner, st.none() | inner),
    ),
    max_leaves=4,
)
timers = st.builds(Timer, durations, st.just(True))
# A rule whose only action is a wait always blocks the wheels, so exclude a wait without `holds_wheels`.
_rule_actions = actions.filter(lambda action: not isinstance(action, a.Wait) or action.holds_wheels)
rules = st.builds(Rule, rule_conditions, _rule_actions, st.sampled_from(Trigger)) | st.builds(
    Rule, timers | st.builds(lambda *parts: join_conditions(AllOf, parts), timers, conditions), _rule_actions
)


def _is_valid_name(name):
    try:
        return parse_line(f'To "{name}": beep twice')[0].statement.name == name
    except RejectionError:
        return False


_words = st.sampled_from(sorted(word for word in get_grammar().vocabulary if word.isalpha()))
names = st.one_of(
    st.sampled_from(["boogie", "happy dance", "go wild", "cha cha", "lost", "ping", "café"]),
    st.lists(_words | st.just("zig"), min_size=1, max_size=3).map(" ".join),
    grammar_phrases(),
).filter(_is_valid_name)
definitions = st.one_of(
    st.builds(Procedure, names, actions),
    st.builds(ConditionDefinition, names, rule_conditions),
    st.builds(Synonym, names, st.sampled_from(["left", "go forward", "wall", "30 cm"])),
    st.builds(NamedLocation, names, st.tuples(*[st.integers(-999, 999).map(lambda n: n / 100)] * 2)),
)
