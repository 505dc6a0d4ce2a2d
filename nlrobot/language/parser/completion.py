"""Grammar-driven completion of partial input."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nlrobot import limits
from nlrobot.ir.definitions import Lexicon, Procedure, Synonym
from nlrobot.language import grammar_files
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.tokenizer import Sentence, split_sentences
from nlrobot.language.parser.earley import Chart, PredictionMode
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.parser.identifiers import expand_synonyms
from nlrobot.language.parser.lattice import Lattice, LatticeToken
from nlrobot.language.parser.work_limit import WorkBudget

# Words that are ranked first. With an empty prefix and many candidates, only these are suggested.
_COMMON_WORDS_TEXT = (
    "go turn stop beep say wait back take pen blink do is what forget list help "
    "forward backward left right around slowly for and then until whenever when you see "
    "a wall line light ahead front behind cm metres degrees seconds times on off rule rules "
    "room open maze track lamp play"
)
COMMON_WORDS = _COMMON_WORDS_TEXT.split()
_RANKS = {word: rank for rank, word in enumerate(COMMON_WORDS)}


class Completions(NamedTuple):
    replaces: int  # The number of characters before the cursor that a completion replaces.
    words: list[str]


class _CompletionLattice(Lattice):
    """A lattice with no free text at index 0, where any words would match a new name."""

    _has_expressions = True  # Always enable expression tokens, because the operator may not have been typed yet.

    def scan_free_text(self, token_type: str, start: int) -> Iterator[LatticeToken]:
        return super().scan_free_text(token_type, start) if start else iter(())


def get_completions(text: str, lexicon: Lexicon = (), symbol: str = "start") -> Completions:
    """Return the words that can complete or follow `text`, the input before the cursor."""
    start = len(text)
    while start and text[start - 1].isalpha():
        start -= 1
    prefix = text[start:].lower()
    try:
        is_within_limit = len(text) <= limits.MAX_LINE_LENGTH
        candidates = _find_next_words(text[:start], lexicon, symbol) if is_within_limit else set()
    except RejectionError:
        candidates = set()
    words = [word for word in candidates if word.startswith(prefix) and word.isalpha()]
    ranks = _RANKS | {word: -1 for definition in lexicon for word in definition.name.split()[:1]}
    # The grammar allows many words, so prioritise those that follow the previous word in the help examples.
    example_words = _load_example_bigrams().get(" ".join(text[:start].lower().split()[-1:]), set())
    if not prefix and len(words) > 20:
        likely_words = [word for word in words if word in example_words or ranks.get(word) == -1]
        words = (
            likely_words
            if likely_words[2:]
            else [candidate for candidate in words if candidate in ranks or candidate in example_words] or words
        )
    words.sort(key=lambda word: (word not in example_words, ranks.get(word, len(_RANKS)), word))
    return Completions(len(prefix), words)


@cache
def _load_example_bigrams() -> dict[str, set[str]]:
    bigrams = defaultdict(set)
    for example in (line for page in grammar_files.load_table("help").values() for line in page["examples"]):
        for word, next_word in itertools.pairwise(["", *re.findall(r"\w+", example)]):
            bigrams[word].add(next_word)
    return {word: next_word for word, next_word in bigrams.items() if not word.isdigit()}


def _find_next_words(text: str, lexicon: Lexicon, symbol: str) -> set[str]:
    sentences = split_sentences(text)
    sentence = sentences[-1] if sentences and not sentences[-1].terminator else Sentence(text, ())
    lattice = _CompletionLattice(expand_synonyms(sentence, lexicon), get_grammar(), lexicon)
    chart = Chart(get_grammar(), lattice, symbol, PredictionMode.ALL, WorkBudget())
    candidates: set[str] = set()
    for index in list(chart.to_scan):
        expected_terminals = chart.get_expected_terminals(index)
        for start in lattice.get_skip_costs(index):
            for root in get_grammar().phrases, lattice.defined_phrases:
                if node := root.find_node(lattice.words[start:]):
                    candidates.update(
                        next_word
                        for next_word, child in node.children.items()
                        if child.token_types & expected_terminals
                    )
        candidates.update(_iter_synonyms(expected_terminals, lexicon) if index == len(lattice.words) else ())
    # Inflections of defined names are generated heuristically, so suggest only the base form.
    names = {word for definition in lexicon for word in definition.name.split()}
    names.update(
        parameter.name
        for definition in lexicon
        if isinstance(definition, Procedure)
        for parameter in definition.parameters
    )
    return candidates & (get_grammar().vocabulary | names)


def _iter_synonyms(expected_terminals: set[str], lexicon: Lexicon) -> Iterator[str]:
    for definition in lexicon:
        if isinstance(definition, Synonym):
            node = get_grammar().phrases.find_node(definition.phrase.split()[:1])
            if not node or node.token_types & expected_terminals:
                yield definition.name
