"""Spelling correction against the grammar's vocabulary and the lexicon."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nlrobot.ir.definitions import Lexicon, get_variables
from nlrobot.language import grammar_files
from nlrobot.language.lexer.numbers import NUMBER_WORDS
from nlrobot.language.parser.completion import COMMON_WORDS
from nlrobot.language.parser.grammar import get_grammar, get_token_types
from nlrobot.language.parser.identifiers import generate_inflections

_MAX_SPELLINGS = 8
_MAX_ABBREVIATION_LETTERS, _MAX_SHORT_LETTERS = 3, 5


class Spelling(NamedTuple):
    edit_count: int
    text: str
    is_certain: bool  # If False, the correction requires confirmation.


def is_known(word: str, lexicon: Lexicon) -> bool:
    if word in get_grammar().vocabulary or not word.isalpha():
        return True
    return any(word in generate_inflections(part) for part in get_defined_words(lexicon))


def load_homophones() -> dict[str, str]:
    return dict(grammar_files.load_table("spelling")["homophones"])


def suggest_spellings(word: str, lexicon: Lexicon) -> list[Spelling]:
    """Return corrections for `word`, by increasing edit distance.

    A correction of an English word requires confirmation.
    """
    if homophone := load_homophones().get(word):
        return [Spelling(1, homophone, is_certain=False)]
    if is_known(word, lexicon) or not word.isascii() or len(word) > 20:
        return []
    for replacement in r"\1", r"\1\1":  # Collapse an elongated letter, as in "spinnnn", to one or two occurrences.
        if (collapsed_word := re.sub(r"(.)\1{2,}", replacement, word)) != word and is_known(collapsed_word, lexicon):
            return [Spelling(1, collapsed_word, is_certain=collapsed_word not in _load_unsafe_words())]
    is_real_word = len(word) > 2 and is_english(word)
    candidates = [
        Spelling(edit_count, text, is_certain=not is_real_word and _is_safe_correction(word, text, edit_count))
        for edit_count, text in find_similar_words(word, get_defined_words(lexicon) + _load_known_words())
        if not is_real_word or (edit_count == 1 and text[0] == word[0] and len(word) > 3 and " " not in text)
        if not _is_disguised_deletion(word, text)
    ]
    # Never correct a word whose closest match is a variable name.
    variable_words = get_defined_words((*get_variables(lexicon),))
    if any(
        candidate.text in variable_words and candidate.edit_count == min(e.edit_count for e in candidates)
        for candidate in candidates
    ):
        return []
    # A transposition is more likely than an extra letter: "trun" is "turn", not "run".
    if any(candidate.edit_count == 1 and sorted(candidate.text) == sorted(word) for candidate in candidates):
        candidates = [
            candidate for candidate in candidates if candidate.edit_count > 1 or len(candidate.text) >= len(word)
        ]
    return sorted(candidates, key=lambda candidate: candidate.edit_count)[:_MAX_SPELLINGS]


def _is_disguised_deletion(word: str, text: str) -> bool:
    """Return whether reading `word` as the short filler `text` would only discard it, as with "brb" and "bro"."""
    is_filler = bool(get_token_types(text) & {"FILLER", "OPENER", "SMALL_TALK"}) and text not in COMMON_WORDS
    return is_filler and len(text) <= _MAX_SHORT_LETTERS and not ({*word} == {*text} or Counter(word) < Counter(text))


def _is_safe_correction(word: str, text: str, edit_count: int) -> bool:
    """Return whether the non-word `word` can be read as `text` without confirmation."""
    if not _load_unsafe_words().isdisjoint(text.split()):
        return False
    # An abbreviation or a name is one substitution, or two edits, from many short words.
    if len(word) <= _MAX_ABBREVIATION_LETTERS:
        return sorted(word) == sorted(text) or len(text) != len(word)
    return edit_count == 1 or len(word) > _MAX_SHORT_LETTERS


@cache
def _load_unsafe_words() -> frozenset[str]:
    return frozenset({*NUMBER_WORDS, *grammar_files.load_table("spelling")["negations"], "once", "twice"})


def get_defined_words(lexicon: Lexicon) -> list[str]:
    return [part for definition in lexicon for part in definition.name.split()]


def find_similar_words(word: str, known_words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield (edit distance, text) for each of `known_words` that `word` may be a typo of."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    max_edits = 1 + (len(word) > 4) + (len(word) > 9)
    for text, edit_count, _ in process.extract(
        word, known_words, scorer=OSA.distance, score_cutoff=max_edits, limit=None
    ):
        # A short word is one edit from too many others, so require the same set of letters.
        if len(word) < 3 and {*word} != {*text}:
            continue
        if len(text) > 1 and (edit_count == 1 or text[0] == word[0] or len(word) > 7 or text.endswith(word)):
            yield int(edit_count), text
    for split_index in range(2, len(word) - 1):
        if word[:split_index] in COMMON_WORDS and word[split_index:] in COMMON_WORDS:
            yield 1, f"{word[:split_index]} {word[split_index:]}"


@cache
def _load_known_words() -> list[str]:
    # Exclude hesitations: correcting a word to "um" would delete it.
    hesitations = grammar_files.load_table("spelling")["hesitations"]
    other_words = sorted(word for word in get_grammar().vocabulary if word.isalpha() and word not in hesitations)
    return list(dict.fromkeys([*COMMON_WORDS, "dont", *other_words]))


def is_english(word: str) -> bool:
    return f" {word} " in _load_dictionary().get(word[:2], "")


@cache
def _load_dictionary() -> dict[str, str]:
    """Return the English words as one string per two-letter prefix, which uses 3 MB instead of SpellChecker's 28 MB."""
    from spellchecker import SpellChecker

    groups = itertools.groupby(sorted(SpellChecker()), lambda word: word[:2])
    return {prefix: f" {' '.join(words)} " for prefix, words in groups}
