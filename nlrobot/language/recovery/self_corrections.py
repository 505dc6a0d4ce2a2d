"""Application of self-corrections, such as "turn left, no, right" and "thirty, sorry, forty degrees"."""

import itertools
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nlrobot.language import grammar_files
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.lexer.phrase_trie import PhraseTrie, build_phrase_trie
from nlrobot.language.lexer.tokenizer import Sentence, Word
from nlrobot.language.parser.grammar import get_token_types

# Token types for which a word can replace another of the same type, most likely first.
_SLOT_TYPES = ("SIDE", "DIRECTION", "COMPASS", "UNIT", "HOW_OFTEN", "THING", "STATE", "SHAPE", "ON_OFF")
_VERB_TYPES = {"MOVE", "BEEP", "STOP", "SAY", "BLINK", "WAIT", "DRAW", "ACTION_WORD"}
_CONNECTIVE_TYPES = {"LINK", "WHEN", "UNTIL", "UNLESS", "OTHERWISE"}
_FUNCTION_WORDS = {"to", "the", "your", "a", "an", "by", "for", "please", "instead", "just", ","}

_DIRECTION_TYPES = {"SIDE", "DIRECTION", "COMPASS"}
# Words that start or continue a statement about someone or something, not an order.
_CLAUSE_WORDS = {"i", "we", "you", "he", "she", "it", "they", "that", "this", "there", "my", "our"}
_CLAUSE_TYPES = {"HELPER", "BE", "WHY"}
_REQUEST_PREFIX = re.compile(r"((can|could|would|will) you|i (want|need|would like) you|do|let us|never mind)\b")

_MAX_NOISE_WORDS = 3


class _Segment(NamedTuple):
    """A single word, or a multi-word number."""

    category: str  # a slot type, "number", "square", "verb", "joint", "small" or "other"
    words: tuple[Word, ...]


class _Marker(NamedTuple):
    start: int
    end: int
    may_be_step: bool  # True if the marker may also be a step, such as "wait".
    may_negate: bool  # True if the marker is a bare "no", which may be a negation, as in "when it is no dark".


@cache
def _load_markers() -> PhraseTrie:
    return build_phrase_trie(grammar_files.load_table("spelling")["corrections"])


def _match_marker(texts: list[str], start: int) -> _Marker | None:
    """Return the run of correction markers at `texts[start]`, such as "no, wait, I mean", or None."""
    end, values = start, set()
    while end < len(texts):
        lengths = (n for n in (4, 3, 2, 1) if _load_markers().get_tags(texts[end : end + n]))
        if length := next(lengths, 0):
            values |= {tag.value for tag in _load_markers().get_tags(texts[end : end + length])}
        elif not (values and texts[end] in (",", "oh")):
            break
        end = min(len(texts), end + (length or 1))
    may_negate = texts[start:end] == ["no"]
    return _Marker(start, end, "plain" not in values, may_negate) if values else None


def starts_with_correction(sentence: Sentence) -> bool:
    texts = [text for text in sentence.texts if text not in ("oh", "uh", "um")] or [""]
    marker = _match_marker(texts, texts[0] == ",")
    is_negation = texts[0] == "no" and marker is not None and marker.end == 1 < len(texts)
    return marker is not None and not marker.may_be_step and not is_negation


def is_bare_correction(sentence: Sentence) -> bool:
    marker = _match_marker(sentence.texts, 0)
    return marker is not None and marker.end == len(sentence.words) and not marker.may_be_step


def mark_hesitation_corrections(sentence: Sentence) -> Sentence:
    """Return `sentence` with each hesitation that signals a self-correction replaced by the marker "sorry".

    Examples are "four metres, er, four feet" and "to your left uh your right".
    """
    hesitations, words = grammar_files.load_table("spelling")["hesitations"], list(sentence.words)
    for index, word in enumerate(sentence.words):
        if word.text in hesitations:
            preceding_categories = _get_categories(_trim_segments(_segment_words(sentence.words[:index])))[-1:]
            following_categories = _get_categories(_segment_words(sentence.words[index + 1 :]))[:1]
            if preceding_categories + following_categories in (
                ["UNIT", "number"],
                ["number", "number"],
                ["SIDE", "SIDE"],
                ["DIRECTION"] * 2,
                ["UNIT"] * 2,
            ):
                words[index] = word._replace(text="sorry")
    return sentence.with_words(words)


def iter_self_corrections(sentence: Sentence) -> Iterator[tuple[Sentence, bool]]:
    """Yield (sentence, is_certain) with the first correction applied, most likely first."""
    texts = sentence.texts
    leading_marker = _match_marker(texts, 0)
    for index in range(leading_marker.end + 1 if leading_marker else 1, len(texts)):
        marker = _match_marker(texts, index)
        if marker and marker.end < len(texts) and not (marker.may_be_step and parse_number(texts, marker.end)):
            original_segments, correction = (
                _segment_words(sentence.words[:index]),
                _segment_words(sentence.words[marker.end :]),
            )
            if _starts_next_step(original_segments, correction) and not marker.may_be_step:
                yield sentence.with_words((*sentence.words[:index], *sentence.words[marker.end :])), False
            for segments, is_certain in _apply_correction(
                _trim_segments(original_segments), _remove_contrast(correction), marker
            ):
                yield sentence.with_words(word for segment in segments for word in segment.words), is_certain
            return
    all_segments = _segment_words(sentence.words)
    if (simplified_segments := _remove_contrast(all_segments)) != all_segments:
        yield sentence.with_words(word for segment in simplified_segments for word in segment.words), True


def _starts_next_step(original: list[_Segment], correction: list[_Segment]) -> bool:
    """Return whether `correction` may add a step and replace none: "go 30 cm and then actually turn left"."""
    if _get_categories(original)[-1:] != ["joint"] or _get_categories(correction)[:1] != ["verb"]:
        return False
    verb = next(segment for segment in correction if segment.category == "verb")
    return _find_last(original, "verb", verb.words[0].text) is None


def _segment_words(words: tuple[Word, ...]) -> list[_Segment]:
    texts, segments, index = [word.text for word in words], [], 0
    while index < len(words):
        number, token_types = parse_number(texts, index), get_token_types(texts[index])
        if _is_square_name(words[index : index + 2]):
            segments.append(_Segment("square", words[index : (index := index + 2)]))
            continue
        if number:
            category = "number"
        elif texts[index] in _FUNCTION_WORDS:
            category = "small"
        elif token_types & _CONNECTIVE_TYPES and "HOW_OFTEN" not in token_types:
            category = "joint"
        else:
            fallback = "verb" if token_types & _VERB_TYPES or texts[index] == "take" else "other"
            category = next((slot for slot in _SLOT_TYPES if slot in token_types), fallback)
            if category == "DIRECTION" and token_types & _VERB_TYPES and texts[index + 1 : index + 2] == ["up"]:
                category = "verb"
        end = number[1] if number else index + 1
        if number and texts[end : end + 1] == ["times"]:
            category, end = "HOW_OFTEN", end + 1
        segments.append(_Segment(category, words[index:end]))
        index = end
    return segments


def _is_square_name(words: tuple[Word, ...]) -> bool:
    """Return whether `words` name a board square, which a correction such as "e4, sorry, d4" replaces as a unit."""
    if len(words) < 2 or words[0].text not in tuple("abcdefgh"):
        return False
    is_adjacent = words[0].end == words[1].start
    return bool(parse_number([words[1].text], 0)) and (is_adjacent or words[0].text != "a")


def _trim_segments(segments: list[_Segment]) -> list[_Segment]:
    return _trim_segments(segments[:-1]) if segments and segments[-1].category in ("small", "joint") else segments


def _remove_contrast(segments: list[_Segment]) -> list[_Segment]:
    """Remove the negated segment from "turn right, not left" or "not left, right"."""
    content_indexes = [n for n, segment in enumerate(segments) if segment.category != "small"]
    for not_index, negated_index in itertools.pairwise(content_indexes):
        category, text = segments[negated_index].category, segments[negated_index].words[0].text
        if segments[not_index].words[0].text == "not" and category in ("SIDE", "DIRECTION", "number"):
            remaining_segments = segments[:not_index] + segments[negated_index + 1 :]
            alternatives = [segment.words[0].text for segment in remaining_segments if segment.category == category]
            connectives = {segment.words[0].text for segment in remaining_segments if segment.category == "joint"}
            is_one_step = connectives <= {"but"}
            if (
                is_one_step
                and len(alternatives) == 1
                and text not in alternatives
                and not any(p.category == "THING" for p in remaining_segments)
            ):
                return [segment for segment in remaining_segments if segment.words[0].text != "but"]
    return segments


def _get_categories(segments: list[_Segment]) -> list[str]:
    return [segment.category for segment in segments if segment.category != "small"]


def _find_step_end(segments: list[_Segment], start: int) -> int:
    indexes = range(start + 1, len(segments))
    return next((n for n in indexes if segments[n].category in ("joint", "verb")), len(segments))


def _find_last(segments: list[_Segment], category: str, text: str = "") -> int | None:
    indexes = (n for n in reversed(range(len(segments))) if segments[n].category == category)
    return next((n for n in indexes if text in ("", segments[n].words[0].text)), None)


def _is_remark(original: list[_Segment], correction: list[_Segment]) -> bool:
    """Return whether the marker between `original` and `correction` belongs to a remark.

    Examples: "beep, you can actually go back", "turn left, actually I need to go".
    """

    def is_clause_word(segment: _Segment) -> bool:
        text = segment.words[0].text
        return segment.category == "other" and (text in _CLAUSE_WORDS or bool(get_token_types(text) & _CLAUSE_TYPES))

    def is_request(segments: list[_Segment]) -> bool:
        return bool(_REQUEST_PREFIX.match(" ".join(word.text for segment in segments for word in segment.words)))

    has_step = not all(segment.category == "small" or is_clause_word(segment) for segment in original)
    is_object = original[-1].words[0].text in ("it", "that", "this") and _get_categories(original)[-2:-1] == ["verb"]
    if is_clause_word(original[-1]) and not is_object and (has_step or not is_request(original)):
        return True
    if is_request(correction):
        return False
    # Words before the verb, as in "time to go", are not part of a step.
    precedes_verb = correction[0].category == "other" and "verb" in _get_categories(correction[:4])
    is_modifier = get_token_types(correction[0].words[0].text) & {"FILLER", "SPEED", "MANNER", "KEEP"}
    return has_step and (is_clause_word(correction[0]) or (precedes_verb and not is_modifier))


def _apply_correction(
    original_segments: list[_Segment], correction: list[_Segment], marker: _Marker
) -> Iterator[tuple[list[_Segment], bool]]:
    first_index = next((n for n, segment in enumerate(correction) if segment.category != "small"), None)
    if first_index is None or not original_segments:
        return
    if len(original_segments) > _MAX_NOISE_WORDS and {*_get_categories(original_segments)} <= {"other", "joint"}:
        # A long prefix with no command words is not being corrected, as in "we will learn how to make it drive".
        return
    if _is_remark(original_segments, correction[first_index:]):
        return
    restates_step = correction[first_index].category == "verb"
    anchor_index = (
        _find_last(original_segments, "verb", correction[first_index].words[0].text) if restates_step else None
    )
    has_same_verb = anchor_index is not None
    if anchor_index is None:
        anchor_index = (
            _find_last(original_segments, correction[first_index].category)
            if correction[first_index].category != "other"
            else None
        )
    has_counterpart = anchor_index is not None
    if marker.may_negate and not (has_counterpart and correction[first_index].category != "joint"):
        return  # Treat a bare "no" as a negation if there is no segment of the same category to replace.
    anchor_index = len(original_segments) - 1 if anchor_index is None else anchor_index
    start = max(
        _find_last(original_segments[: anchor_index + 1], "verb") or 0,
        (_find_last(original_segments[:anchor_index], "joint") or -1) + 1,
    )
    end, correction_end = _find_step_end(original_segments, anchor_index), _find_step_end(correction, first_index)
    step, tail, replacement, new_tail = (
        original_segments[start:end],
        original_segments[end:],
        correction[:correction_end],
        correction[correction_end:],
    )
    # The segments after the corrected step are kept, unless `correction` restates them.
    is_certain = not (tail and new_tail) or _get_categories(tail) == _get_categories(new_tail)
    is_certain &= not marker.may_be_step or has_same_verb or (has_counterpart and not restates_step)
    prefix, suffix = original_segments[:start], new_tail or tail
    # A direction replaces only a direction of the same type.
    is_certain &= has_counterpart or correction[first_index].category not in _DIRECTION_TYPES
    is_same_motion = restates_step and bool(
        _DIRECTION_TYPES & {*_get_categories(replacement)} & {*_get_categories(step)}
    )
    if (
        "other" not in _get_categories(replacement)
        and len({*_get_categories(replacement)}) == len(_get_categories(replacement))
        and (is_same_motion or not restates_step)
        and (has_counterpart or correction[first_index].category != "SHAPE")  # "face" may be a verb
    ):
        yield [*prefix, *_substitute_segments(step, replacement), *suffix], is_certain
    if has_counterpart and not restates_step:
        yield [*original_segments[:anchor_index], *replacement[first_index:], *suffix], is_certain
    yield [*prefix, *replacement, *suffix], is_certain and (restates_step or not prefix)


def _substitute_segments(step: list[_Segment], replacement: list[_Segment]) -> list[_Segment]:
    """Substitute each segment of `replacement` into `step` by category, or append it."""
    step = list(step)
    for segment in replacement:
        if segment.category != "small":
            index = _find_last(step, segment.category)
            step[slice(len(step), None) if index is None else slice(index, index + 1)] = [segment]
    return step
