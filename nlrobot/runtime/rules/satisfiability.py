"""Propositional formulas in negation normal form, and a SAT solver for them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

SatLiteral = tuple[str, bool]  # a fact's name and its polarity
SatLiterals = frozenset[SatLiteral]

_MAX_TRUTH_TABLE_FACTS = 15  # Formulas with at most this many facts are solved by truth table.


class Formula(NamedTuple):
    is_conjunction: bool  # False: a disjunction
    literals: SatLiterals = frozenset()
    subformulas: frozenset[Formula] = frozenset()  # Each subformula has the opposite connective.


TRUE_FORMULA, FALSE_FORMULA = Formula(is_conjunction=True), Formula(is_conjunction=False)


def combine_formulas(
    is_conjunction: bool, subformulas: Iterable[Formula], literals: Iterable[SatLiteral] = ()
) -> Formula:
    """Combine `subformulas` and `literals`, flattened. A single literal yields a conjunction."""
    merged_literals = set(literals)
    nested_formulas: set[Formula] = set()
    for subformula in subformulas:
        if subformula.is_conjunction == is_conjunction or len(subformula.literals) + len(subformula.subformulas) == 1:
            merged_literals |= subformula.literals
            nested_formulas |= subformula.subformulas
        elif subformula.literals or subformula.subformulas:
            nested_formulas.add(subformula)
        else:
            return subformula
    if len(nested_formulas) == 1 and not merged_literals:
        return nested_formulas.pop()
    return Formula(
        is_conjunction or len(merged_literals) + len(nested_formulas) == 1,
        frozenset(merged_literals),
        frozenset(nested_formulas),
    )


@lru_cache(maxsize=8192)
def negate_formula(formula: Formula) -> Formula:
    return combine_formulas(
        not formula.is_conjunction, map(negate_formula, formula.subformulas), _negate_literals(formula.literals)
    )


def evaluate_bitwise(formula: Formula, get_bits: Callable[[SatLiteral], int]) -> int:
    """Evaluate `formula` for many assignments in parallel, one per bit; -1 means all true."""
    operands = [
        *map(get_bits, formula.literals),
        *(evaluate_bitwise(subformula, get_bits) for subformula in formula.subformulas),
    ]
    return reduce(and_, operands, -1) if formula.is_conjunction else reduce(or_, operands, 0)


def is_entailment(premise: Formula, conclusion: Formula) -> bool:
    if (model := find_model(premise)) is None:
        return True
    if _simplify_formula(conclusion, model, _negate_literals(model)) == FALSE_FORMULA:
        return False
    return find_model(combine_formulas(True, [premise, negate_formula(conclusion)])) is None


@lru_cache(maxsize=1024)
def find_model(formula: Formula) -> SatLiterals | None:
    """Return literals that satisfy `formula`, or None if it is unsatisfiable. Uses DPLL."""
    is_conjunction, literals, subformulas = formula
    if not is_conjunction:
        return _find_first_model(_get_disjuncts(formula))
    if literals:
        negated_literals = _negate_literals(literals)
        submodel = (
            find_model(_simplify_formula(formula, literals, negated_literals))
            if literals.isdisjoint(negated_literals)
            else None
        )
        return None if submodel is None else literals | submodel
    if not subformulas:
        return frozenset()
    literals_by_subformula = {subformula: list(_iter_literals(subformula)) for subformula in subformulas}
    occurrences = Counter(literal for sub_literals in literals_by_subformula.values() for literal in sub_literals)
    if len(names := {name for name, _ in occurrences}) <= _MAX_TRUTH_TABLE_FACTS:
        return _solve_by_truth_table(formula, names)
    if any(
        not subformula.literals and negate_formula(subformula).subformulas <= subformulas for subformula in subformulas
    ):
        return None
    if pure_literals := occurrences.keys() - _negate_literals(occurrences):
        return find_model(Formula(True, frozenset(pure_literals), subformulas))
    # Comparing two long conditions yields one long disjunction of easily solved cases.
    longest_subformula = max(subformulas, key=lambda subformula: len(literals_by_subformula[subformula]))
    if longest_subformula.subformulas and 3 * len(literals_by_subformula[longest_subformula]) >= occurrences.total():
        return _find_first_model(
            combine_formulas(True, [disjunct, *subformulas - {longest_subformula}])
            for disjunct in _get_disjuncts(longest_subformula)
        )
    scores: defaultdict[str, float] = defaultdict(
        float
    )  # Branch on variables in short subformulas, which are the most constrained.
    for sub_literals in literals_by_subformula.values():
        for name, _ in sub_literals:
            scores[name] += 0.2 ** len(sub_literals)
    name = max(scores, key=scores.__getitem__)
    return _find_first_model(Formula(True, frozenset({(name, polarity)}), subformulas) for polarity in (True, False))


def _get_disjuncts(disjunction: Formula) -> list[Formula]:
    return [*(Formula(True, frozenset({literal})) for literal in disjunction.literals), *disjunction.subformulas]


def _find_first_model(cases: Iterable[Formula]) -> SatLiterals | None:
    return next((model for model in map(find_model, cases) if model is not None), None)


def _solve_by_truth_table(formula: Formula, names: Iterable[str]) -> SatLiterals | None:
    indexes = {name: index for index, name in enumerate(names)}
    row_mask = evaluate_bitwise(formula, lambda literal: _get_truth_column(indexes[literal[0]], literal[1]))
    row_index = row_mask.bit_length() - 1
    return frozenset((name, bool(row_index >> n & 1)) for name, n in indexes.items()) if row_mask else None


@cache
def _get_truth_column(index: int, polarity: bool) -> int:
    """Return a bitmask of the truth-table rows whose bit `index` equals `polarity`."""
    ones, zeros = "1" * 2**index, "0" * 2**index
    return int((ones + zeros if polarity else zeros + ones) * 2 ** (_MAX_TRUTH_TABLE_FACTS - index - 1), 2)


def _simplify_formula(formula: Formula, true_literals: SatLiterals, false_literals: SatLiterals) -> Formula:
    """Return `formula` simplified under `true_literals` and `false_literals`."""
    is_conjunction, literals, subformulas = formula
    if not literals.isdisjoint(false_literals if is_conjunction else true_literals):
        return FALSE_FORMULA if is_conjunction else TRUE_FORMULA
    resolved_literals = true_literals if is_conjunction else false_literals
    remaining_subformulas, has_changed = [], not literals.isdisjoint(resolved_literals)
    for subformula in subformulas:
        remaining_subformulas.append(simplified_formula := _simplify_formula(subformula, true_literals, false_literals))
        if simplified_formula is (FALSE_FORMULA if is_conjunction else TRUE_FORMULA):
            return simplified_formula
        has_changed |= simplified_formula is not subformula
    return (
        combine_formulas(is_conjunction, remaining_subformulas, literals - resolved_literals)
        if has_changed
        else formula
    )


def _negate_literals(literals: Iterable[SatLiteral]) -> SatLiterals:
    return frozenset([(name, not polarity) for name, polarity in literals])


def _iter_literals(formula: Formula) -> Iterator[SatLiteral]:
    yield from formula.literals
    for subformula in formula.subformulas:
        yield from _iter_literals(subformula)
