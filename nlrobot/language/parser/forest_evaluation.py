"""Parse forest evaluation: runs each rule's builder on every candidate for its children."""

from collections.abc import Iterator
from operator import itemgetter

from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    AmbiguousParse,
    BuildContext,
    ParserEnvironment,
    PreferredParse,
    WeightedParse,
)
from nlrobot.language.parser.builders.registry import BUILDERS
from nlrobot.language.parser.content_check import check_content_words
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.derivations import Derivation, ParseCandidate
from nlrobot.language.parser.earley import Chart, ForestNode
from nlrobot.language.parser.grammar import Production
from nlrobot.language.parser.lattice import LatticeToken

_BEAM_WIDTH = 6  # candidates retained per forest node
_REJECTION_COST = Cost.STRONG_PENALTY
ALTERNATIVE_COST = Cost.WEAK_PENALTY


_EMPTY_PREFIX = [ParseCandidate(0, ())]


class ForestEvaluator:
    def __init__(self, chart: Chart, environment: ParserEnvironment, beam_width: int = _BEAM_WIDTH) -> None:
        self._chart, self.environment, self._beam_width = chart, environment, beam_width
        self._cache: dict[ForestNode, list[ParseCandidate]] = {}

    def get_best(self, end: int) -> list[ParseCandidate]:
        """Return the lowest-cost candidates for the words before `end`; several if ambiguous."""
        candidates = self.get_ranked(end)
        tied_candidates = [
            self._check_content(candidate) for candidate in candidates if candidate.cost == candidates[0].cost
        ]
        return [candidate for candidate in tied_candidates if not candidate.rejection] or tied_candidates[:1]

    def get_ranked(self, end: int) -> list[ParseCandidate]:
        candidates = []
        for index, root in self._chart.roots.items():
            if index <= end and end in (skip_costs := self._chart.lattice.get_skip_costs(index)):
                candidates += [
                    candidate._replace(cost=candidate.cost + skip_costs[end]) for candidate in self._evaluate(root)
                ]
        return _select_cheapest(candidates, self._beam_width)

    def _check_content(self, candidate: ParseCandidate) -> ParseCandidate:
        """Return `candidate`, as a rejection if it drops a content word."""
        try:
            if not candidate.rejection:
                check_content_words(candidate, self._chart.lattice.sentence, self.environment)
        except RejectionError as rejection:
            return ParseCandidate(candidate.cost, (), rejection)
        return candidate

    def _evaluate(self, root: ForestNode) -> list[ParseCandidate]:
        # Use an explicit stack: the forest of a long sentence exceeds Python's recursion limit.
        stack, cache = [root], self._cache
        while stack:
            node = stack[-1]
            if node in cache:
                stack.pop()
            elif pending_children := [
                child
                for family in node.families
                for child in family[1:]
                if isinstance(child, ForestNode) and child not in cache
            ]:
                stack += pending_children
            else:
                candidates = list(self._combine_children(node))
                self._chart.budget.consume(2 * len(candidates) + len(node.families) // 2)
                cache[node] = _select_cheapest(candidates, self._beam_width) if len(candidates) > 1 else candidates
        return cache[root]

    def _combine_children(self, node: ForestNode) -> Iterator[ParseCandidate]:
        for rule, left, right in node.families:
            if isinstance(right, LatticeToken):
                right_candidates = [ParseCandidate(right.cost, right.values)]
            else:
                right_candidates = self._cache[right]
            for prefix in self._cache[left] if left else _EMPTY_PREFIX:
                for suffix in right_candidates:
                    rejection = prefix.rejection or suffix.rejection
                    values = () if rejection else prefix.values + suffix.values
                    derivation = Derivation(node, rule, prefix, right if isinstance(right, LatticeToken) else suffix)
                    is_alternative = prefix.is_alternative or suffix.is_alternative
                    combined_candidate = ParseCandidate(
                        prefix.cost + suffix.cost, values, rejection, derivation, is_alternative
                    )
                    if isinstance(node.symbol, str):
                        yield from self._apply_builder(rule, combined_candidate, node)
                    else:
                        yield combined_candidate

    def _apply_builder(self, rule: Production, candidate: ParseCandidate, node: ForestNode) -> Iterator[ParseCandidate]:
        cost = candidate.cost + rule.cost
        builder = BUILDERS.get(rule.name)
        if candidate.rejection or not builder:
            yield candidate._replace(cost=cost) if rule.cost else candidate
            return
        sentence = self._chart.lattice.sentence
        try:
            value = builder(BuildContext(candidate.values, self.environment, sentence, slice(node.start, node.end)))
        except RejectionError as rejection:
            rejection.column = sentence.get_column(node.start)
            rejection.suggestions = tuple(
                sentence.replace_span(node.start, node.end, text) for text in rejection.suggestions
            )
            yield ParseCandidate(cost + _REJECTION_COST, (), rejection)
            return
        derivation, is_alternative = candidate.derivation, candidate.is_alternative
        if isinstance(value, WeightedParse):
            yield ParseCandidate(cost + value.cost, (value.value,), None, derivation, is_alternative)
        elif isinstance(value, AmbiguousParse):
            yield from (
                ParseCandidate(cost, (alternative,), None, derivation, is_alternative)
                for alternative in value.alternatives
            )
        elif isinstance(value, PreferredParse):
            yield ParseCandidate(cost, (value.value,), None, derivation, is_alternative)
            yield ParseCandidate(cost + ALTERNATIVE_COST, (value.alternative,), None, derivation, True)
        elif value is not None:
            yield ParseCandidate(cost, (value,), None, derivation, is_alternative)


def collect_tokens(candidate: ParseCandidate) -> list[tuple[int, LatticeToken]]:
    """Return the tokens of `candidate`, each with the end index of the previous token."""
    tokens, pending_candidates = [], [candidate]
    while pending_candidates:
        if derivation := pending_candidates.pop().derivation:
            pending_candidates.append(derivation.prefix)
            if isinstance(derivation.last, LatticeToken):
                tokens.append((derivation.last_start, derivation.last))
            else:
                pending_candidates.append(derivation.last)
    return sorted(tokens, key=itemgetter(0))


def _select_cheapest(candidates: list[ParseCandidate], max_count: int) -> list[ParseCandidate]:
    selected_candidates: list[ParseCandidate] = []
    for candidate in sorted(candidates, key=itemgetter(0)):
        if all(candidate.values != other_candidate.values for other_candidate in selected_candidates):
            selected_candidates.append(candidate)
            if len(selected_candidates) == max_count:
                break
    return selected_candidates
