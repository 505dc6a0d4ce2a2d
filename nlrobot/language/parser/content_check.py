"""The check that every content word of a parse reaches the IR.

It is a mutation test of one derivation: each content token is mutated (3 becomes 4, "left" becomes "right", "not" is
deleted) and the builders above it run again. If a builder's result is unchanged, that builder dropped the token.
"""

import re
from typing import NamedTuple

from nlrobot.language.errors import RejectionError, quote_text
from nlrobot.language.lexer.phrase_trie import Tag
from nlrobot.language.lexer.tokenizer import Sentence
from nlrobot.language.parser.builders.context import (
    AmbiguousParse,
    BuildContext,
    ParserEnvironment,
    PreferredParse,
    WeightedParse,
)
from nlrobot.language.parser.builders.registry import BUILDERS
from nlrobot.language.parser.derivations import Derivation, ParseCandidate
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.parser.identifiers import ARTICLES
from nlrobot.language.parser.lattice import LatticeToken

# The values of these token types only select a construction. Those of every other type must reach the IR.
FUNCTION_WORD_TYPES = frozenset(
    {"AFTER", "ALLOWED", "ANY_MORE", "BECOMES", "CALL_THAT", "COME_BACK", "DELAY", "DONT", "KEEP", "LEAD", "LINK"}
    | {"MANNER", "MEANS", "MOVE", "MOVED", "ON_SEEING", "OPENER", "PLAY_NOTES", "REPEAT", "TEACH", "TIMES", "TOWARD"}
    | {"KEEP_GOING", "TURN_NOUN", "WHEN"}
)
_DELETED_TYPES = frozenset({"NOT", "NONE", "A_BIT", "AND_A_HALF", "A_PAIR"})  # content words with no value
_RENAMED_TYPES = frozenset({"VALUE", "PLACE_NAME"})
# A sequence propagates only its last mutant, so that the check takes linear time.
_SEQUENCE_SYMBOLS = frozenset({"chain", "and_steps", "and_more"})

# In "turn left unless there is a wall there", the last word may mean the left or ahead.
_AMBIGUOUS_THERE = re.compile(
    r"\b(left|right|back|backwards?) (\S+ ){0,3}(unless|if) "
    r"(\S+ ){0,4}(wall|obstacle|something|anything|nothing) there$"
)

_MAX_MUTANTS = 12  # propagated from one node, which bounds the work on deeply nested steps
_MAX_SUBSTITUTES = 4  # per token

_Span = tuple[int, int]  # word indices


class _Mutant(NamedTuple):
    """The `values` of a candidate after the token at `span` is mutated."""

    span: _Span
    values: tuple[object, ...]


def check_content_words(root: ParseCandidate, sentence: Sentence, environment: ParserEnvironment) -> None:
    """Raise `RejectionError` if a content token in the derivation of `root` has no effect on its values.

    Also raise it if the sentence ends in a skipped article, which shows that a noun was cut off, or in an
    ambiguous "there".
    """
    if root.derivation and root.derivation.node.end < len(sentence.words) and sentence.words[-1].text in ARTICLES:
        message = f"Something is missing after {quote_text(sentence.words[-1].text)}."
        raise RejectionError(message, column=sentence.get_column(len(sentence.words)))
    if sentence.words and sentence.words[-1].text == "there" and _AMBIGUOUS_THERE.search(" ".join(sentence.texts)):
        message = 'I can\'t tell where "there" is. Say "ahead", "behind you", "to your left" or "to your right".'
        raise RejectionError(message, column=sentence.get_column(len(sentence.words) - 1))
    spans = _MutationTest(sentence, environment, 0).find_dropped_spans(root)
    # Two values may mean the same in one context, so every substitute must confirm a drop.
    for substitute_index in range(1, _MAX_SUBSTITUTES):
        spans = spans and spans & _MutationTest(sentence, environment, substitute_index).find_dropped_spans(root)
    if spans:
        start, end = min(spans)
        text = quote_text(sentence.get_source_text(start, end).lstrip(", "))
        raise RejectionError(f"I can't tell what to do with {text} there.", column=sentence.get_column(start))


class _MutationTest:
    def __init__(self, sentence: Sentence, environment: ParserEnvironment, substitute_index: int) -> None:
        self._sentence, self._environment, self._substitute_index = sentence, environment, substitute_index
        self._values_by_type = get_grammar().values_by_type
        self._dropped_spans: set[_Span] = set()

    def find_dropped_spans(self, root: ParseCandidate) -> set[_Span]:
        # Use an explicit stack: the derivation of a long sentence exceeds Python's recursion limit.
        preorder, pending = [], [root]
        while pending:
            if derivation := (candidate := pending.pop()).derivation:
                preorder.append((candidate, derivation))
                pending.append(derivation.prefix)
                if isinstance(derivation.last, ParseCandidate):
                    pending.append(derivation.last)
        stack: list[list[_Mutant]] = []
        for candidate, derivation in reversed(preorder):
            node, rule, prefix, last = derivation
            if isinstance(last, LatticeToken):
                span, mutated = (derivation.last_start, last.end), self._mutate_value(last.value)
                mutants = [] if mutated is None else [_Mutant(span, prefix.values + mutated)]
            else:
                mutants = [_Mutant(span, prefix.values + values) for span, values in stack.pop()]
            if prefix.derivation:
                mutants[:0] = [_Mutant(span, values + last.values) for span, values in stack.pop()]
            if mutants and isinstance(node.symbol, str):
                if rule.name in BUILDERS:
                    mutants = self._rebuild_mutants(mutants, derivation, candidate.values[0])
                mutants = mutants[-1:] if node.symbol in _SEQUENCE_SYMBOLS else mutants[-_MAX_MUTANTS:]
            stack.append(mutants)
        return self._dropped_spans

    def _mutate_value(self, value: object) -> tuple[object, ...] | None:
        """Return the children that replace the token `value`, or None if it is not a content word."""
        match value:
            case Tag(token_type) if token_type in _DELETED_TYPES:
                return ()
            case Tag(token_type, name) if token_type in _RENAMED_TYPES:
                return (value._replace(value=f"x{name}"),)
            case Tag(token_type, name) if name and token_type not in FUNCTION_WORD_TYPES:
                substitutes = [other for other in self._values_by_type.get(token_type, ()) if other and other != name]
                index = self._substitute_index * len(substitutes) // _MAX_SUBSTITUTES  # similar values are adjacent
                return (value._replace(value=substitutes[index]),) if substitutes else None
            case float():
                return (value + 1 if abs(value) < 1e9 else 1.0,)
            case str():
                return (f"x{value}",)
        return None

    def _rebuild_mutants(self, mutants: list[_Mutant], derivation: Derivation, original: object) -> list[_Mutant]:
        """Run the builder of `derivation` on `mutants`, and return those whose result differs from `original`."""
        rebuilt = []
        for span, children in mutants:
            results, _ = self._run_builder(derivation, children)
            if original not in results:
                rebuilt += [_Mutant(span, results[:1])] if results else []
                continue
            _, discarded = self._run_builder(derivation, derivation.prefix.values + derivation.last.values)
            if all(child in children for child in discarded):
                self._dropped_spans.add(span)
        return rebuilt

    def _run_builder(
        self, derivation: Derivation, children: tuple[object, ...]
    ) -> tuple[tuple[object, ...], tuple[object, ...]]:
        """Return the values that the builder of `derivation` makes from `children`, and the children it discards."""
        node = derivation.node
        context = BuildContext(children, self._environment, self._sentence, slice(node.start, node.end))
        try:
            result = BUILDERS[derivation.rule.name](context)
        except RejectionError:
            result = None
        match result:
            case WeightedParse(value) | PreferredParse(value):
                return (value,), context.discarded
            case AmbiguousParse(alternatives):
                return alternatives, context.discarded
        return () if result is None else (result,), context.discarded
