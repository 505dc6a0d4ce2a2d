"""The Lark grammar and the word lists, compiled once into lookup tables."""

import threading
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from lark.load_grammar import load_grammar

from nlrobot.language import grammar_files
from nlrobot.language.lexer.numbers import NUMBER_WORDS
from nlrobot.language.lexer.phrase_trie import PhraseTrie, Tag, parse_pattern

START_SYMBOLS = ("start", "in_game", "after_game", "answer")
_GAME_TOPICS = ("games", "moves")
FREE_TEXT_TYPES = ("TEXT", "LETTERS", "FILE", "FILE_WITH_ENDING", "NAME", "PHRASE")
_SCANNED_TYPES = (
    "NUMBER",
    "QUOTED",
    "STATE_WORD",
    "TAUGHT",
    *("FIGURE", "OPEN", "VALUE", "INPUT", "LESSON"),
    *FREE_TEXT_TYPES,
)  # Token types that are produced by the scanner, not by a word list.
_LOAD_LOCK = threading.Lock()


@dataclass(frozen=True, eq=False)
class Production:
    origin: str
    expansion: tuple[str, ...]
    name: str  # The key of the production's builder in `BUILDERS`.
    cost: int


class Grammar:
    def __init__(self) -> None:
        self.phrases = PhraseTrie()
        self.patterns_by_type: dict[str, list[str]] = defaultdict(list)
        self.values_by_type: dict[str, list[str]] = defaultdict(list)
        self.productions: dict[str, list[Production]] = defaultdict(list)
        self.vocabulary = set(NUMBER_WORDS)
        robot_words: set[str] = set()
        for topic in grammar_files.list_topics():
            previous_vocabulary, self.vocabulary = self.vocabulary, set(NUMBER_WORDS)
            for token_type, groups in grammar_files.load_table(topic).items():
                self._add_word_list(token_type, groups if isinstance(groups, dict) else {"": groups})
            robot_words.update(self.vocabulary if topic not in _GAME_TOPICS else ())
            self.vocabulary |= previous_vocabulary
        self.game_words = self.vocabulary - robot_words
        self._compile([*self.patterns_by_type, *_SCANNED_TYPES])
        self.terminals = frozenset({*self.patterns_by_type, *_SCANNED_TYPES})
        self.first_sets = self._compute_first_sets()
        self.required_terminals = self._compute_required_terminals()

    def _add_word_list(self, token_type: str, groups: dict[str, list[str]]) -> None:
        self.values_by_type[token_type] += groups
        for value, patterns in groups.items():
            for pattern in patterns:
                self._add_pattern(pattern, token_type, value)

    def _add_pattern(self, pattern: str, token_type: str, value: str = "") -> None:
        slots = parse_pattern(pattern)
        self.phrases.add(slots, Tag(token_type, value))
        self.patterns_by_type[token_type].append(pattern)
        self.vocabulary.update(word for slot in slots for choice in slot for word in choice)

    def _compile(self, token_types: list[str]) -> None:
        # Declare a placeholder terminal for each word list, so that Lark can resolve its name.
        text = "".join(f'{token_type}: "<{token_type}>"\n' for token_type in token_types)
        text += "\n".join(grammar_files.read_text(f"{topic}.lark") for topic in grammar_files.list_topics())
        lark_grammar, _ = load_grammar(text, "<grammars>", [], False)  # type: ignore[no-untyped-call]
        terminals, rules, _ = lark_grammar.compile(START_SYMBOLS, set())
        literals = {terminal.name: terminal.pattern.value for terminal in terminals if terminal.name not in token_types}
        for phrase in literals.values():
            self._add_pattern(phrase, f'"{phrase}"')
        for rule in rules:
            origin = str(rule.origin.name)
            names = (str(symbol.name) for symbol in rule.expansion)
            expansion = tuple(f'"{literals[name]}"' if name in literals else name for name in names)
            cost = -(rule.options.priority or 0)
            self.productions[origin].append(Production(origin, expansion, str(rule.alias or origin), cost))

    def _compute_first_sets(self) -> dict[str, set[str]]:
        """Return the FIRST set of each symbol. Requires that no production is empty."""
        first_sets: dict[str, set[str]] = {token_type: {token_type} for token_type in self.terminals}
        first_sets |= {origin: set() for origin in self.productions}
        total_size = 0
        while total_size != (total_size := sum(map(len, first_sets.values()))):
            for origin, productions in self.productions.items():
                first_sets[origin].update(*(first_sets[production.expansion[0]] for production in productions))
        return first_sets

    def _compute_required_terminals(self) -> dict[Production, frozenset[str]]:
        """Return, for each production, the terminals that occur in every match of it."""
        terminals_by_symbol = {token_type: frozenset([token_type]) for token_type in self.terminals}
        terminals_by_production: dict[Production, frozenset[str]] = {}
        # Every pass gives a safe under-approximation; by the second, every symbol has an entry.
        for origin, productions in [*self.productions.items()] * 2:
            for production in productions:
                terminals_by_production[production] = frozenset().union(
                    *(terminals_by_symbol.get(symbol, ()) for symbol in production.expansion)
                )
            terminals_by_symbol[origin] = frozenset.intersection(
                *(terminals_by_production[production] for production in productions)
            )
        return terminals_by_production


def get_grammar() -> Grammar:
    with _LOAD_LOCK:
        return _create_grammar()


@cache
def _create_grammar() -> Grammar:
    return Grammar()


def get_token_types(*words: str) -> set[str]:
    """Return the token types whose word lists contain the phrase `words`."""
    return {tag.token_type for tag in get_grammar().phrases.get_tags(words)}


def is_shape_only(word: str) -> bool:
    """Return whether `word`, such as "cat", names only a shape to draw and not a detectable object."""
    return bool(token_types := get_token_types(word)) and token_types <= {"SHAPE", "SHAPES"}
