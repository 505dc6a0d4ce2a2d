"""Rendering IR as English and parsing the text gives the same IR."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st
from support.strategies import (
    HAPPY,
    LEXICON,
    WIGGLE,
    actions,
    comparisons,
    definitions,
    expression_steps,
    names,
    rule_conditions,
    rules,
)

from nlrobot import limits
from nlrobot.ir import actions as a
from nlrobot.ir.actions import get_assigned_targets
from nlrobot.ir.conditions import Fact, FactTest, NamedCondition, get_compared_terms
from nlrobot.ir.definitions import (
    ConditionDefinition,
    NamedLocation,
    Procedure,
    make_call,
    rebind_action,
    rebind_condition,
)
from nlrobot.ir.statements import Command, Rule, Trigger
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.pipeline import parse_line
from nlrobot.language.rendering.actions import format_action, format_rule_sentence
from nlrobot.language.rendering.definitions import format_definition
from nlrobot.language.resolution.defaults import apply_defaults
from nlrobot.language.resolution.lexicon import add_definition
from nlrobot.session.rulebook.serialization import parse_saved_line


def parse_single(line, lexicon=LEXICON):
    if "\n" not in line and len(line) > limits.MAX_LINE_LENGTH:
        reject()
    result = parse_line(line, LineContext(lexicon))
    assert isinstance(result, list), (line, result.question)
    (located_statement,) = result
    return located_statement.statement


def extend_lexicon(definition):
    try:
        return add_definition(LEXICON, definition)
    except RejectionError:
        reject()


@settings(max_examples=200)
@given(actions)
def test_action_round_trips(action):
    assert parse_single(format_action(action)) == Command(action)


@settings(max_examples=300)
@given(expression_steps | st.builds(a.Until, st.just(a.Drive()), comparisons))
def test_expression_step_round_trips_as_input_and_saved_text(action):
    line = format_action(action)
    assert parse_single(line) == Command(action)
    assert parse_saved_line(line, LineContext(LEXICON))[0].statement == Command(action)


@settings(max_examples=200)
@given(rules)
def test_rule_round_trips(rule):
    # A "while" whose body assigns a variable in its condition parses as a loop, not a rule.
    assume(
        rule.trigger is not Trigger.WHILE
        or not {*get_assigned_targets(rule.action)} & {*get_compared_terms(rule.condition)}
    )
    assert parse_single(format_rule_sentence(rule)) == rule


@settings(max_examples=200)
@given(definitions)
def test_valid_definition_round_trips(definition):
    extend_lexicon(definition)
    assert parse_single(format_definition(definition)) == definition


@settings(max_examples=6)
@given(st.lists(actions, min_size=8, max_size=30), st.integers(1, 3))
def test_long_procedure_round_trips(steps, depth):
    action = a.make_sequence(steps)
    for _ in range(depth - 1):
        action = a.Repeat(action, 2)
    extend_lexicon(definition := Procedure("boogie", action))
    assert parse_single(format_definition(definition)) == definition


@settings(max_examples=150)
@given(names, st.booleans())
def test_rule_round_trips_with_any_definition_name(name, polarity):
    dark_condition, beep = FactTest(Fact.DARK), a.Beep()
    for definition, rule in (
        (ConditionDefinition(name, dark_condition), Rule(NamedCondition(name, dark_condition, polarity), beep)),
        (Procedure(name, beep), Rule(dark_condition, make_call(Procedure(name, beep)))),
        (NamedLocation(name, (1, 2)), Rule(dark_condition, a.GoTo(name))),
    ):
        assume(name != a.HOME)
        assert parse_single(format_rule_sentence(rule), extend_lexicon(definition)) == rule


@settings(max_examples=150)
@given(
    rules,
    st.builds(ConditionDefinition, st.just(HAPPY.name), rule_conditions)
    | st.builds(Procedure, st.just(WIGGLE.name), actions | st.sampled_from([a.Drive(), a.Turn(a.Side.LEFT)])),
    st.sampled_from([None, a.Turn(a.Side.LEFT), make_call(WIGGLE)]),
)
def test_rule_round_trips_after_redefinition(rule, definition, action):
    if action:
        rule = replace(rule, condition=NamedCondition(HAPPY.name, HAPPY.condition), action=action)
    lexicon = extend_lexicon(definition)
    condition = rebind_condition(rule.condition, lexicon)
    try:
        rule = apply_defaults(Rule(condition, rebind_action(rule.action, lexicon), rule.trigger))
    except RejectionError:
        reject()
    # A "while" whose steps assign a compared variable is a loop, so no sentence gives such a rule.
    is_loop = {*a.get_assigned_targets(rule.action)} & {*get_compared_terms(rule.condition)}
    assume(not (is_loop and rule.trigger is Trigger.WHILE))
    assert parse_single(format_rule_sentence(rule), lexicon) == rule


@pytest.mark.parametrize("polarity", [True, False])
@pytest.mark.parametrize("fact", [each for each in Fact if each is not Fact.DISTANCE])
def test_named_condition_round_trips_for_every_fact(fact, polarity):
    definition = ConditionDefinition("happy", FactTest(fact, polarity))
    assert parse_single(format_definition(definition), ()) == definition


def test_v1_win_condition_definition_parses():
    text = '"happy" means that you win.\nWhenever you are happy, turn left 360 degrees.'
    definition, rule = (located_statement.statement for located_statement in parse_line(text))
    assert (definition, rule.condition) == (HAPPY, NamedCondition("happy", FactTest(Fact.WON)))


def test_variable_named_size_is_not_parsed_as_parameter():
    definition = parse_single('"boogie" means that size is at least size.')
    assert definition.condition.left == definition.condition.right
