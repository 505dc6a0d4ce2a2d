"""Random sentences derived from the grammar."""

from functools import cache
from typing import NamedTuple

from nlrobot.language import grammar_files
from nlrobot.language.lexer.phrase_trie import parse_pattern
from nlrobot.language.parser.grammar import get_grammar

_SCANNED_PATTERNS = {
    "NUMBER": {"2": ["2"], "3": ["3"], "7": ["7"], "40": ["40"]},
    "FIGURE": {"2": ["2"], "3": ["3"], "7": ["7"]},
    "QUOTED": {"ann": ['"ann"'], "bob": ['"bob"']},
    "TEXT": {"ann": ["ann"], "bob": ["bob"]},
    "LETTERS": {"ann": ["ann"], "bob": ["bob"]},
    "VALUE": {"n": ["n"], "size": ["size"]},
    "OPEN": {"": ["("]},
}


class SampledToken(NamedTuple):
    token_type: str
    value: str
    text: str


@cache
def get_patterns_by_value(token_type):
    """Return the phrase patterns of `token_type`, grouped by token value. Empty if it cannot be sampled."""
    if token_type.startswith('"'):
        return {"": [token_type.strip('"')]}
    patterns_by_value = dict(_SCANNED_PATTERNS.get(token_type, {}))
    for topic in grammar_files.list_topics():
        if groups := grammar_files.load_table(topic).get(token_type):
            patterns_by_value |= groups if isinstance(groups, dict) else {"": groups}
    return patterns_by_value


@cache
def _compute_min_lengths():
    """Return the fewest tokens that each symbol and production derives, omitting those that cannot be sampled."""
    grammar = get_grammar()
    lengths, previous = {terminal: 1 for terminal in grammar.terminals if get_patterns_by_value(terminal)}, None
    while lengths != previous:
        previous = dict(lengths)
        for origin, productions in grammar.productions.items():
            for production in productions:
                if all(symbol in lengths for symbol in production.expansion):
                    length = lengths[production] = sum(lengths[symbol] for symbol in production.expansion)
                    lengths[origin] = min(length, lengths.get(origin, length))
    return lengths


def sample_token(token_type, rng, excluded_value=None):
    """Return a token of `token_type` whose value is not `excluded_value`."""
    patterns_by_value = get_patterns_by_value(token_type)
    value = rng.choice([value for value in patterns_by_value if value != excluded_value])
    slots = parse_pattern(rng.choice(patterns_by_value[value]))
    return SampledToken(token_type, value, " ".join(word for slot in slots for word in rng.choice(slot)))


def sample_tokens(symbol, rng, depth=0):
    """Return a random derivation of `symbol`. The greater `depth`, the more it prefers short productions."""
    grammar, lengths = get_grammar(), _compute_min_lengths()
    if symbol in grammar.terminals:
        return [sample_token(symbol, rng)]
    productions = [production for production in grammar.productions[symbol] if production in lengths]
    weights = [(1.5 + depth / 2) ** -lengths[production] for production in productions]
    (production,) = rng.choices(productions, weights)
    return [token for child in production.expansion for token in sample_tokens(child, rng, depth + 1)]
