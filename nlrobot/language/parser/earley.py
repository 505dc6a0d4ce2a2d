"""Lark's Earley parser, run over a token lattice.

Lark's scanner accepts one token per position, but "back up" and "turn on" may be one token or two, so this module scans
the lattice and calls Lark's predictor and completer. It predicts only the rules that the lookahead can start, which
keeps parse time constant as the grammar grows.
"""

from collections import defaultdict
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from lark.parsers.earley import Parser
from lark.parsers.earley_common import Item

from nlrobot.language.parser.grammar import FREE_TEXT_TYPES, Grammar, Production
from nlrobot.language.parser.lattice import Lattice, LatticeToken
from nlrobot.language.parser.work_limit import WorkBudget

# These rules let almost any word follow any other, which would add spurious completions.
_EXCLUDED_FROM_COMPLETION = {"run_together", "count_first", "details_first", "clipped", "instead_run_on"}
_SEQUENCE_SYMBOLS = frozenset({"steps", "chain", "game_options"})  # Symbols that can match a span of unbounded length.
_SEQUENCE_STARTS_PER_END = 3  # The number of earliest start positions, and of latest ones, that pruning retains.


class ForestNode:
    """A parse forest node: a span of words and all of its derivations."""

    __slots__ = ("end", "families", "start", "symbol")

    def __init__(self, symbol: object, start: int, end: int) -> None:
        self.symbol, self.start, self.end = symbol, start, end  # `symbol` is a str once the rule is complete
        self.families: dict[tuple[Production, ForestNode | None, ForestNode | LatticeToken], None] = {}

    def add_family(
        self, _: object, rule: Production, __: int, left: ForestNode | None, right: ForestNode | LatticeToken
    ) -> None:
        self.families[rule, left, right] = None


class _ItemSet(dict[Any, None]):
    """An insertion-ordered set, so that parsing is deterministic across processes."""

    add = dict.setdefault


class PredictionMode(Enum):
    """Which rules to predict at each position."""

    ALL = auto()
    STARTABLE = auto()  # rules that the next token can start
    FINISHABLE = auto()  # Startable rules whose required terminals all occur in the remaining input.


TokenTypeSet = frozenset[str] | None  # None matches any token type


@lru_cache(maxsize=128)
def _get_rule_cache(
    grammar: Grammar, lookahead: TokenTypeSet, remaining_types: TokenTypeSet
) -> dict[str, list[Production]]:
    """Return the lazily filled table of rules by symbol for `lookahead` and `remaining_types`.

    The table is cached because the lines of a script are similar.
    """
    return {}


class _Predictions:
    def __init__(self, grammar: Grammar, lookahead: TokenTypeSet, remaining_types: TokenTypeSet) -> None:
        self._grammar, self._lookahead, self._remaining_types = grammar, lookahead, remaining_types
        self._rules = _get_rule_cache(grammar, lookahead, remaining_types)
        self._predicted_symbols: set[str] = set()

    def __getitem__(self, symbol: str) -> list[Production]:
        if symbol in self._predicted_symbols:
            return []
        self._predicted_symbols.add(symbol)
        if symbol not in self._rules:
            self._rules[symbol] = self._filter_rules(self._grammar.productions[symbol])
        return self._rules[symbol]

    def _filter_rules(self, rules: list[Production]) -> list[Production]:
        lookahead, remaining_types, first_sets, required_terminals = (
            self._lookahead,
            self._remaining_types,
            self._grammar.first_sets,
            self._grammar.required_terminals,
        )
        if lookahead is None:
            return [rule for rule in rules if rule.origin not in _EXCLUDED_FROM_COMPLETION]
        rules = [rule for rule in rules if not lookahead.isdisjoint(first_sets[rule.expansion[0]])]
        return (
            rules
            if remaining_types is None
            else [rule for rule in rules if required_terminals[rule] <= remaining_types]
        )


class Chart(Parser):
    """The Earley chart of one sentence."""

    def __init__(
        self, grammar: Grammar, lattice: Lattice, start: str, mode: PredictionMode, budget: WorkBudget
    ) -> None:
        self.max_index = 0  # number of words that the grammar matched
        self.names_by_end: dict[int, str] = {}  # candidate definition names, by end index
        self.TERMINALS = grammar.terminals  # type: ignore[assignment]
        self.NON_TERMINALS = grammar.productions  # type: ignore[assignment]
        self.SymbolNode = ForestNode  # type: ignore[assignment]
        self.lattice, self.start = lattice, start
        self.roots: dict[int, ForestNode] = {}  # complete parses, by end index
        self.to_scan: dict[int, _ItemSet] = defaultdict(_ItemSet)
        self.budget = budget
        self._columns: dict[int, _ItemSet] = defaultdict(_ItemSet)
        self._nodes: dict[int, dict[object, ForestNode]] = defaultdict(dict)
        self._columns[0].add(Item(Production("", (start,), "", 0), 0, 0))  # type: ignore[no-untyped-call]
        transitives: dict[int, dict[str, None]] = defaultdict(dict)
        remaining_types = lattice.get_remaining_types() if mode is PredictionMode.FINISHABLE else {}
        for index in range(len(lattice.words) + 1):
            if index not in self._columns and index not in self.to_scan:
                continue
            tokens = lattice.get_reachable_tokens(index)
            token_types = frozenset([*FREE_TEXT_TYPES, *(token.token_type for token in tokens)])
            lookahead = None if mode is PredictionMode.ALL else token_types
            self.predictions = _Predictions(grammar, lookahead, remaining_types.get(index))  # type: ignore[assignment]
            self.predict_and_complete(  # type: ignore[no-untyped-call]
                index, self.to_scan[index], self._columns, transitives, self._nodes[index]
            )
            if root := self._nodes[index].get((start, 0, index)):
                self.roots[index] = root
            self._prune_sequence_starts(index)
            self._scan(index, tokens)

    def get_expected_terminals(self, index: int) -> set[str]:
        """Return the terminals expected at `index`. Exhaustive only with `PredictionMode.ALL`."""
        return {item.expect for item in self.to_scan.get(index, ())}

    def _prune_sequence_starts(self, index: int) -> None:
        """Discard the middle start positions of the sequences in progress at `index`.

        In "do a spin, do a spin, ..." a sequence can start at every step, and tracking all of them takes quadratic
        time. A position is retained if a prefix such as "if" or a count marks it.
        """
        start_indices = sorted({item.start for item in self._columns[index] if item.s in _SEQUENCE_SYMBOLS})
        for start in start_indices[_SEQUENCE_STARTS_PER_END:-_SEQUENCE_STARTS_PER_END]:
            column = self._columns[start]
            pending_items = [item for item in column if item.expect in _SEQUENCE_SYMBOLS]
            if all(not item.ptr or self._is_do_repeat(item) for item in pending_items):
                for item in pending_items:
                    del column[item]

    def _is_do_repeat(self, item: Item) -> bool:
        """Return whether `item` is a repeat introduced by "do" or "make", which usually start a single step."""
        token_types = (token.token_type for token in self.lattice.get_reachable_tokens(item.start))
        return item.rule.name == "repeat_steps" and "DO_WORD" in token_types

    def _scan(self, index: int, tokens: list[LatticeToken]) -> None:
        self.budget.advance_to(self.lattice.sentence.get_column(index), index)
        items_by_terminal = defaultdict(list)
        for item in self.to_scan[index]:
            items_by_terminal[item.expect].append(item)
        for token_type in FREE_TEXT_TYPES:
            if token_type in items_by_terminal:
                text_tokens = list(self.lattice.scan_free_text(token_type, index))
                self.budget.consume(max((text.end - index for text in text_tokens), default=0))
                tokens = tokens + text_tokens
        work_units = len(tokens) + len(self.to_scan[index])
        for item in self._columns[index]:
            # Completing an item scans the entire column at its start index.
            work_units += 1 + item.is_complete * len(self._columns[item.start]) // 20
        for token in tokens:
            # Any word can match NAME, so a name advances `max_index` only if the next word matches.
            if token.token_type == "NAME":
                self.names_by_end[token.end] = str(token.value)
            elif token.token_type in items_by_terminal:
                self.max_index = max(self.max_index, token.end)
            for item in items_by_terminal.get(token.token_type, ()):
                advanced_item = item.advance()
                label = advanced_item.s, advanced_item.start, token.end
                nodes = self._nodes[token.end]
                advanced_item.node = nodes.get(label) or nodes.setdefault(label, ForestNode(*label))
                advanced_item.node.families[item.rule, item.node, token] = None
                items = self.to_scan if advanced_item.expect in self.TERMINALS else self._columns
                items[token.end].add(advanced_item)
                work_units += 1
        self.budget.consume(work_units)
