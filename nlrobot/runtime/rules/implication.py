"""Logical implication and equivalence of conditions, independent of their phrasing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple, assert_never

from nlrobot.ir.conditions import (
    COLOUR_BY_FACT,
    DIRECTIONS_BY_COLOUR,
    AllOf,
    AnyOf,
    Compare,
    Condition,
    Fact,
    FactTest,
    NamedCondition,
    NthOccurrence,
    Relation,
    Sustained,
    TemporalCondition,
    Timer,
    get_comparisons,
    get_temporal_conditions,
    negate_condition,
)
from nlrobot.ir.expressions import Expression
from nlrobot.ir.quantities import Quantity
from nlrobot.runtime.rules.satisfiability import (
    TRUE_FORMULA,
    Formula,
    SatLiteral,
    combine_formulas,
    evaluate_bitwise,
    find_model,
    is_entailment,
    negate_formula,
)

_DIRECTIONAL_FACTS = {
    Fact.WALL: (Fact.WALL_LEFT, Fact.WALL_RIGHT),
    Fact.LINE: (Fact.LINE_LEFT, Fact.LINE_RIGHT),
    Fact.LIGHT: (Fact.LIGHT_LEFT, Fact.LIGHT_AHEAD, Fact.LIGHT_RIGHT),
    **DIRECTIONS_BY_COLOUR,
}
_SAMPLE_COUNT = 8192
_SAMPLE_MASK = (1 << _SAMPLE_COUNT) - 1


@dataclass(frozen=True, slots=True)
class FactStateSet:
    """A set of truth assignments to facts. Supports `&` and `~`; falsy when empty."""

    formula: Formula
    # Membership bits for fixed random assignments. Any set bit avoids a SAT search.
    sample_bits: int

    def __and__(self, other: FactStateSet) -> FactStateSet:
        return FactStateSet(combine_formulas(True, [self.formula, other.formula]), self.sample_bits & other.sample_bits)

    def __invert__(self) -> FactStateSet:
        return FactStateSet(negate_formula(self.formula), self.sample_bits ^ _SAMPLE_MASK)

    def __bool__(self) -> bool:
        return bool(self.sample_bits) or find_model(self.formula) is not None

    def __le__(self, other: FactStateSet) -> bool:
        return self.sample_bits & other.sample_bits == self.sample_bits and is_entailment(self.formula, other.formula)


class _TemporalConstraint(NamedTuple):
    """A temporal condition, normalised so that 60 seconds equals 1 minute."""

    signature: tuple[object, ...]
    states: FactStateSet

    def is_equivalent(self, other: _TemporalConstraint) -> bool:
        return self.signature == other.signature and self.states <= other.states <= self.states


class _Constraints(NamedTuple):
    """The propositional and temporal constraints of a condition."""

    states: FactStateSet
    temporal: list[_TemporalConstraint]

    def implies(self, other: _Constraints) -> bool:
        return self.states <= other.states and all(
            any(map(constraint.is_equivalent, self.temporal)) for constraint in other.temporal
        )


def get_satisfying_states(condition: Condition) -> FactStateSet:
    """Return the set of fact assignments in which `condition` can be true."""
    return _get_constraints(condition).states


def get_consistent_states(conditions: Iterable[Condition]) -> FactStateSet:
    """Return the assignments in which the comparisons in `conditions` agree with the order of their thresholds."""
    thresholds: dict[Expression, dict[float, Quantity]] = defaultdict(dict)
    for comparison in (comparison for condition in conditions for comparison in get_comparisons(condition)):
        if isinstance(comparison.right, Quantity):
            thresholds[comparison.left][comparison.right.base_value] = comparison.right
    clauses: list[list[SatLiteral]] = []
    for left, by_value in thresholds.items():
        names = [_get_ordering_names(left, by_value[value]) for value in sorted(by_value)]
        clauses += [[(less, False), (more, False)] for less, more in names]
        clauses += [[(above_low, True), (below_high, True)] for (_, above_low), (below_high, _) in pairwise(names)]
    return _to_state_set(combine_formulas(True, (combine_formulas(False, (), clause) for clause in clauses)))


def is_implication(premise: Condition, conclusion: Condition) -> bool:
    """Return whether `premise` logically implies `conclusion`."""
    return _get_constraints(premise).implies(_get_constraints(conclusion))


def are_equivalent(condition: Condition, other: Condition) -> bool:
    first, second = _get_constraints(condition), _get_constraints(other)
    return first.states.sample_bits == second.states.sample_bits and first.implies(second) and second.implies(first)


def sort_by_specificity(conditions: Sequence[Condition]) -> Iterator[int]:
    """Yield the indexes of `conditions` in order, but each after all more specific ones."""
    remaining_constraints = dict(enumerate(map(_get_constraints, conditions)))
    more_specific_indexes = {
        index: {
            other_index
            for other_index, other_constraints in remaining_constraints.items()
            if other_constraints is not constraints
            and other_constraints.implies(constraints)
            and not constraints.implies(other_constraints)
        }
        for index, constraints in remaining_constraints.items()
    }
    while remaining_constraints:
        index = next(
            index for index in remaining_constraints if more_specific_indexes[index].isdisjoint(remaining_constraints)
        )
        del remaining_constraints[index]
        yield index


@lru_cache(maxsize=1024)
def _get_constraints(condition: Condition) -> _Constraints:
    return _Constraints(
        _to_state_set(_to_formula(condition)), list(map(_to_temporal_constraint, get_temporal_conditions(condition)))
    )


def _to_temporal_constraint(node: TemporalCondition) -> _TemporalConstraint:
    match node:
        case Timer(quantity, repeats, expected):
            return _TemporalConstraint(
                (Timer, _normalise_operand(quantity), repeats, expected), _to_state_set(TRUE_FORMULA)
            )
        case Sustained(inner_condition, quantity, expected):
            return _TemporalConstraint(
                (Sustained, _normalise_operand(quantity), expected), get_satisfying_states(inner_condition)
            )
        case NthOccurrence(inner_condition, times, expected):
            return _TemporalConstraint((NthOccurrence, times, expected), get_satisfying_states(inner_condition))
        case _:
            assert_never(node)


def _normalise_operand(expression: Expression) -> object:
    return expression.base_value if isinstance(expression, Quantity) else expression


def _get_ordering_names(left: Expression, right: Expression) -> tuple[str, str]:
    """Return the names of the propositions `left < right` and `left > right`."""
    less, more = (str(hash((_normalise_operand(left), operator, _normalise_operand(right)))) for operator in "<>")
    return less, more


def _to_formula(condition: Condition) -> Formula:
    match condition:
        case FactTest(fact, expected):
            if fact in COLOUR_BY_FACT and fact.endswith("_near"):  # A "_near" fact implies that the colour is visible.
                visible_formula = _to_formula(FactTest(Fact(COLOUR_BY_FACT[fact])))
                formula = combine_formulas(True, [visible_formula], [(fact, True)])
                return formula if expected else negate_formula(formula)
            sides = _DIRECTIONAL_FACTS.get(fact, (fact,))
            return combine_formulas(not expected, (), [(side, expected) for side in sides])
        case Compare(left, relation, right, expected):
            # Each operand pair has one of three orderings. Distinct pairs are assumed independent.
            less_variable, greater_variable = _get_ordering_names(left, right)
            literals = [(less_variable, relation is Relation.LESS), (greater_variable, relation is Relation.MORE)]
            formula = combine_formulas(True, (), literals)
            return formula if expected else negate_formula(formula)
        case AllOf(operands) | AnyOf(operands):
            return combine_formulas(isinstance(condition, AllOf), map(_to_formula, operands))
        case NamedCondition(_, inner_condition, expected):
            return _to_formula(inner_condition if expected else negate_condition(inner_condition))
        case Sustained(inner_condition, _, expected) | NthOccurrence(inner_condition, _, expected):
            return _to_formula(inner_condition) if expected else TRUE_FORMULA
        case Timer():
            return TRUE_FORMULA
        case _:
            assert_never(condition)


def _to_state_set(formula: Formula) -> FactStateSet:
    return FactStateSet(formula, evaluate_bitwise(formula, _get_sample_bits) & _SAMPLE_MASK)


@lru_cache(maxsize=1024)
def _get_sample_bits(literal: SatLiteral) -> int:
    name, polarity = literal
    return Random(name).getrandbits(_SAMPLE_COUNT) ^ (0 if polarity else _SAMPLE_MASK)
