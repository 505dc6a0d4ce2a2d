"""Condition implication and equivalence, checked against a brute-force truth table."""

import itertools
from random import Random

import pytest

from nlrobot.ir.actions import Drive
from nlrobot.ir.conditions import (
    AllOf,
    AnyOf,
    Fact,
    FactTest,
    NamedCondition,
    Sustained,
    evaluate_condition,
    negate_condition,
)
from nlrobot.ir.quantities import make_seconds
from nlrobot.ir.statements import Rule, Trigger
from nlrobot.runtime.rules import satisfiability
from nlrobot.runtime.rules.conflicts import find_shadowing_rules
from nlrobot.runtime.rules.implication import are_equivalent, get_satisfying_states, is_implication, sort_by_specificity
from nlrobot.runtime.rules.satisfiability import find_model
from nlrobot.runtime.rules.table import RuleEntry

BASE_FACTS = Fact.WALL_LEFT, Fact.WALL_RIGHT, Fact.DARK, Fact.STUCK, Fact.WON, Fact.LIGHT_NEAR
ASSIGNMENTS = [dict(zip(BASE_FACTS, way, strict=True)) for way in itertools.product((False, True), repeat=6)]
ASSIGNMENTS = [way | {Fact.WALL: way[Fact.WALL_LEFT] or way[Fact.WALL_RIGHT]} for way in ASSIGNMENTS]
SIXTY_FACTS = [f"fact {n}" for n in range(60)]


def make_condition(random, leaf_count, facts=(*BASE_FACTS, Fact.WALL), operator=None):
    if leaf_count == 1:
        return FactTest(random.choice(facts), random.random() < 0.5)
    operator = operator or random.choice((AllOf, AnyOf))
    split_points = [
        0,
        *sorted(random.sample(range(1, leaf_count), min(leaf_count - 1, random.randint(1, 5)))),
        leaf_count,
    ]
    child_operator = AnyOf if operator is AllOf else AllOf
    operands = (make_condition(random, b - a, facts, child_operator) for a, b in itertools.pairwise(split_points))
    condition = operator(tuple(operands))
    return NamedCondition("word", condition, random.random() < 0.5) if random.random() < 0.1 else condition


def get_satisfying_rows(condition):
    return {row for row, assignment in enumerate(ASSIGNMENTS) if evaluate_condition(condition, assignment)}


def make_drive_rule(condition, priority=0):
    return RuleEntry(Rule(condition=condition, action=Drive(), trigger=Trigger.WHILE), False, priority)


@pytest.fixture(params=[0, 3, 15])
def table_threshold(request, monkeypatch):
    """Vary the fact count at which the solver switches from search to a truth table."""
    monkeypatch.setattr(satisfiability, "_MAX_TRUTH_TABLE_FACTS", request.param)
    satisfiability._get_truth_column.cache_clear()
    yield request.param
    satisfiability._get_truth_column.cache_clear()


def test_comparisons_match_truth_table(table_threshold):
    random = Random(table_threshold)
    for _ in range(250):
        a, b = (make_condition(random, random.choice((1, 2, 4, 8, 25))) for _ in "ab")
        assert bool(get_satisfying_states(a)) == bool(get_satisfying_rows(a))
        assert is_implication(a, b) == (get_satisfying_rows(a) <= get_satisfying_rows(b))
        assert are_equivalent(a, b) == (get_satisfying_rows(a) == get_satisfying_rows(b))
        intersection, difference = (
            get_satisfying_states(a) & get_satisfying_states(b),
            get_satisfying_states(a) & ~get_satisfying_states(b),
        )
        for actual, expected in (
            (intersection, get_satisfying_rows(a) & get_satisfying_rows(b)),
            (difference, get_satisfying_rows(a) - get_satisfying_rows(b)),
        ):
            assert bool(actual) == bool(expected)
            # With few facts, random sampling nearly always decides satisfiability, so also test `find_model` directly.
            assert (find_model(actual.formula) is not None) == bool(expected)


def test_rule_is_shadowed_iff_higher_priority_rules_cover_it():
    random = Random(0)
    for _ in range(150):
        low_priority_rule = make_drive_rule(make_condition(random, 3, BASE_FACTS[:3]))
        high_priority_rules = [make_drive_rule(make_condition(random, random.randint(2, 9)), 1) for _ in range(5)]
        uncovered_rows, shadowing_rules = get_satisfying_rows(low_priority_rule.rule.condition), []
        for rule_entry in high_priority_rules:
            if uncovered_rows & get_satisfying_rows(rule_entry.rule.condition):
                uncovered_rows -= get_satisfying_rows(rule_entry.rule.condition)
                shadowing_rules.append(rule_entry)
        assert find_shadowing_rules(low_priority_rule, (low_priority_rule, *high_priority_rules)) == (
            [] if uncovered_rows else shadowing_rules
        )


def test_timed_conditions_are_compared_semantically():
    disjunction = AnyOf((FactTest(Fact.WALL_RIGHT), FactTest(Fact.WALL_LEFT)))
    timed_condition = Sustained(FactTest(Fact.WALL), make_seconds(2))
    assert are_equivalent(timed_condition, Sustained(disjunction, make_seconds(2)))
    assert not are_equivalent(timed_condition, Sustained(disjunction, make_seconds(3)))
    assert list(sort_by_specificity([disjunction, FactTest(Fact.DARK), timed_condition])) == [1, 2, 0]


@pytest.mark.parametrize("seed", range(10))
def test_maximum_size_conditions_over_sixty_facts(seed):
    random = Random(seed)
    condition = make_condition(random, 100, SIXTY_FACTS)
    assert are_equivalent(condition, negate_condition(NamedCondition("word", condition, expected=False)))
    assert not get_satisfying_states(AllOf((condition, negate_condition(condition))))
    cases = [make_condition(random, 2, SIXTY_FACTS, AllOf) for _ in range(33)]
    narrower_cases = [AllOf((case, FactTest(random.choice(SIXTY_FACTS)))) for case in cases]
    assert is_implication(AnyOf(tuple(narrower_cases)), AnyOf(tuple(cases)))


def test_finds_only_satisfying_assignment_of_sixty_facts():
    full_conjunction = AllOf(tuple(map(FactTest, SIXTY_FACTS)))
    low_priority_rule = make_drive_rule(AnyOf((FactTest(SIXTY_FACTS[0]), FactTest(SIXTY_FACTS[1]))))
    high_priority_rules = tuple(make_drive_rule(FactTest(fact, expected=False), 1) for fact in SIXTY_FACTS)
    assert get_satisfying_states(full_conjunction)
    assert not find_shadowing_rules(low_priority_rule, (low_priority_rule, *high_priority_rules))
    assert (
        len(
            find_shadowing_rules(
                low_priority_rule, (low_priority_rule, *high_priority_rules, make_drive_rule(full_conjunction, 1))
            )
        )
        == 61
    )
