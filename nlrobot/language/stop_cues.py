"""Detection of stop cues among the tokens of a line. It does not use the parser, so other words cannot mask a cue."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from nlrobot import limits
from nlrobot.ir.definitions import Lexicon, Procedure, Synonym
from nlrobot.ir.statements import Command, is_stop_command
from nlrobot.language import grammar_files
from nlrobot.language.lexer.phrase_trie import PhraseTrie, build_phrase_trie
from nlrobot.language.lexer.tokenizer import Word, normalize_punctuation, split_sentences
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.parser.identifiers import generate_inflections
from nlrobot.language.recovery.spelling import find_similar_words, is_english

_MAX_FRAGMENTS = 8  # The maximum number of tokens that a stop word with inserted spaces can span.
_MIN_FUZZY_LENGTH = 4  # Shorter tokens are within edit distance 1 of too many words.
_NON_TOKEN_PATTERN = re.compile(r"[^\w']|_|(?<!\w)'|'(?!\w)")
_PUNCTUATION = re.compile(r"[^\w\s'\u2019`]")
# Matches "!" paired with "!" or "?", "!" after at most three words, or an upper-case first or last word.
_EMPHASIS_PATTERN = re.compile(r"[!?]!|!\?|\A\W*(\w+\W+){0,2}\w+ ?!|\A[A-Z]{4,}\b|\b[A-Z]{4,}\W*\Z")
_FILLER_TYPES = frozenset({"FILLER", "OPENER", "LEAD", "SMALL_TALK"})


class CueScan(NamedTuple):
    """The classified tokens of a line. Fillers and pleasantries are in neither `cues` nor `remainder`."""

    cues: tuple[Word, ...] = ()
    remainder: tuple[Word, ...] = ()
    stop_words: tuple[
        Word, ...
    ] = ()  # The cues that are explicit stop words, which excludes warnings such as "watch out".
    is_shouted: bool = False

    @property
    def opening_cues(self) -> list[str]:
        """The text of each cue token that precedes the first token of `remainder`."""
        end = self.remainder[0].start if self.remainder else limits.MAX_BLOCK_LENGTH
        return [cue.text for cue in self.cues if cue.start < end]


def scan_for_cues(line: str, lexicon: Lexicon = ()) -> CueScan:
    """Classify the tokens of `line`, including quoted ones. This never raises an exception."""
    line = line[: limits.MAX_BLOCK_LENGTH]
    tokens = _tokenize(line)
    texts = [token.text for token in tokens]
    stop_indices = {*_find_stop_words(texts), *_find_stop_definitions(texts, lexicon)}
    normalised_texts = [_normalise_spelling(text) for text in texts]
    is_shouted = bool(_EMPHASIS_PATTERN.search(line)) or line.isupper()
    cue_indices = stop_indices | {
        *_find_phrases(normalised_texts, get_grammar().phrases, frozenset(_get_cue_list("token_types"))),
        *_find_phrases(normalised_texts, _build_trie("alarms")),
        *_find_phrases(normalised_texts if is_shouted else [], _build_trie("exclamations")),
    }
    if cue_indices:
        cue_indices -= {*_find_exceptions(line, tokens)}
    symbols = tuple(Word(match[0], *match.span()) for match in re.finditer(f"[{_get_cue_list('symbols')}]", line))
    if not (cue_indices or symbols or is_shouted):
        return CueScan()
    ignored_indices = cue_indices | {
        *_find_phrases(texts, get_grammar().phrases, _FILLER_TYPES),
        *_find_phrases(texts, _build_trie("padding")),
    }
    return CueScan(
        (*(tokens[index] for index in sorted(cue_indices)), *symbols),
        tuple(token for index, token in enumerate(tokens) if index not in ignored_indices),
        tuple(tokens[index] for index in sorted(cue_indices & stop_indices)),
        is_shouted,
    )


def _get_cue_list(name: str) -> Sequence[str]:
    words: Sequence[str] = grammar_files.load_table("stop_cues")[name]
    return words


@cache
def _build_trie(name: str) -> PhraseTrie:
    return build_phrase_trie({name: _get_cue_list(name)})


def _tokenize(line: str) -> list[Word]:
    """Split `line` into word and number tokens, whose spans are offsets into `line`."""
    text = re.sub(r"(?i)(?<=st)0(?=p)", "o", normalize_punctuation(line))
    sentences = split_sentences(_NON_TOKEN_PATTERN.sub(" ", text), strip_markers=False)
    return [token for sentence in sentences for token in sentence.words]


def _match_phrase(texts: Sequence[str], start: int, trie: PhraseTrie, token_types: frozenset[str] | None = None) -> int:
    """Return the end index of the longest phrase at `start`, or `start` if there is none."""
    node, end = trie, start
    for index in range(start, len(texts)):
        if not (child := node.children.get(texts[index])):
            break
        node = child
        if any(token_types is None or tag.token_type in token_types for tag in node.tags):
            end = index + 1
    return end


def _find_phrases(texts: Sequence[str], trie: PhraseTrie, token_types: frozenset[str] | None = None) -> Iterator[int]:
    """Yield the index of each token that is part of a phrase in `trie`."""
    for start in range(len(texts)):
        yield from range(start, _match_phrase(texts, start, trie, token_types))


def _find_exceptions(line: str, tokens: Sequence[Word]) -> Iterator[int]:
    """Yield the index of each token in an exception that no punctuation splits: "don't, stop" is not one."""
    texts = [token.text for token in tokens]
    spans = [(start, _match_phrase(texts, start, _build_trie("exceptions"))) for start in range(len(texts))]
    for start, end in (*spans, (0, _match_phrase(texts, 0, _build_trie("opening_exceptions")))):
        if start < end and not _PUNCTUATION.search(line, tokens[start].start, tokens[end - 1].end):
            yield from range(start, end)


def _collapse_repeats(text: str) -> str:
    """Return `text` with accents removed and repeated letters collapsed, so that "stöööp" becomes "stop"."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"(.)\1+", r"\1", "".join(letters))


@cache
def _get_stop_words() -> frozenset[str]:
    return frozenset(map(_collapse_repeats, _get_cue_list("stop_words")))


def _find_stop_words(texts: Sequence[str]) -> Iterator[int]:
    """Yield the index of each token in `texts` that is a stop word, or a fragment of one with inserted spaces."""
    stop_words = _get_stop_words()
    initials = {word[0] for word in stop_words}
    for start, text in enumerate(texts):
        if is_stop_word(text):
            yield start
        elif text[0] in initials and len(text) < _MIN_FUZZY_LENGTH:
            for end in range(start + 2, min(start + _MAX_FRAGMENTS, len(texts)) + 1):
                if _collapse_repeats("".join(texts[start:end])) in stop_words:
                    yield from range(start, end)


@lru_cache(maxsize=4096)
def is_stop_word(text: str) -> bool:
    """Return whether `text` is a stop word: exact, elongated, concatenated with another word or at edit distance 1."""
    collapsed_text, stop_words = _collapse_repeats(text), _get_stop_words()
    if collapsed_text in stop_words:
        return True
    if text in get_grammar().vocabulary or not text.isalpha():
        return False
    from rapidfuzz.distance import OSA

    if OSA.distance(collapsed_text, "stop", score_cutoff=1) <= 1:
        return True  # Accept even a dictionary word, because autocorrection can produce "shop" or "stoop".
    is_similar = any(
        word in collapsed_text
        or (len(text) >= _MIN_FUZZY_LENGTH and OSA.distance(collapsed_text, word, score_cutoff=1) <= 1)
        for word in stop_words
    )
    return is_similar and not is_english(text)


def _find_stop_definitions(texts: Sequence[str], lexicon: Lexicon) -> Iterator[int]:
    """Yield the index of each token in `texts` that matches the name of a `lexicon` definition that stops the robot."""
    names = [
        part
        for definition in lexicon
        if (isinstance(definition, Procedure) and is_stop_command(Command(definition.action)))
        or (isinstance(definition, Synonym) and scan_for_cues(definition.phrase).cues)
        for part in definition.name.split()
    ]
    for index, text in enumerate(texts if names else ()):
        is_unknown = text not in get_grammar().vocabulary
        if any(text in generate_inflections(name) for name in names) or (
            is_unknown and any(find_similar_words(text, names))
        ):
            yield index


@lru_cache(maxsize=4096)
def _normalise_spelling(text: str) -> str:
    """Return the cue word of which `text` is an elongation, repetition or misspelling; otherwise return `text`."""
    vocabulary = _get_cue_vocabulary()
    if text in get_grammar().vocabulary or text in vocabulary.values() or not text.isalpha():
        return text
    collapsed_text = _collapse_repeats(text)
    if repetition_match := re.fullmatch(
        r"(..+?)\1+.?", collapsed_text
    ):  # Reduce a repeated syllable to one occurrence, so that "nonono" becomes "no".
        collapsed_text = repetition_match[1]
    if collapsed_text in vocabulary:
        return vocabulary[collapsed_text]
    matches = sorted(word for edit_count, word in find_similar_words(text, [*vocabulary.values()]) if edit_count == 1)
    matches = [word for word in matches if sorted(word) == sorted(text)] or matches
    return matches[0] if matches and not is_english(text) else text


@cache
def _get_cue_vocabulary() -> dict[str, str]:
    """Return a mapping from the collapsed form of each cue word to that word."""
    patterns = [p for name in _get_cue_list("token_types") for p in get_grammar().patterns_by_type[name]]
    words = re.findall("[a-z]+", " ".join([*patterns, *_get_cue_list("alarms"), *_get_cue_list("exclamations")]))
    return {_collapse_repeats(word): word for word in sorted(words, key=len, reverse=True)}
