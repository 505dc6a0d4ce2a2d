"""Removal of speech disfluencies: hesitations, word fragments and false starts."""

import itertools
import re

from nlrobot.ir.definitions import Lexicon, find_definition, get_variables
from nlrobot.language import grammar_files
from nlrobot.language.lexer.numbers import NUMBER_WORDS, parse_number
from nlrobot.language.lexer.tokenizer import Sentence, Word
from nlrobot.language.parser.grammar import get_grammar, get_token_types
from nlrobot.language.recovery.spelling import is_english

_MAX_FALSE_START_WORDS = 7
_TURN_VERBS = ("turn", "rotate", "pivot")
_DIGIT_WORDS = {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
# Token types that can be deleted with a false start without losing information.
_FILLER_TYPES = {"MOVE", "FILLER", "ROUGHLY", "TOWARD", "BY", "TAKE", "YOU", "HELPER", "PLAY", "LEAD"}
_CONTENT_TYPES = {"DIRECTION", "SIDE", "BEEP", "STOP", "UNIT", "NOT", "NONE"}
_REPEATABLE_TYPES = {"BEEP", "BLINK", "NOTE", "NONE", "NOT"}
_OPERATOR_TYPES = {"PLUS", "MINUS", "MULTIPLY", "LOOSE_TIMES", "POWER"}
_PRE_VERB_TYPES = {"LINK", "OPENER", "FILLER", "YOU"}
_CONNECTIVE_TYPES = {"LINK", "WHEN", "UNTIL", "UNLESS", "OTHERWISE", "OR", "MEANS"}


def remove_duplicate_words(sentence: Sentence, lexicon: Lexicon) -> Sentence:
    """Return `sentence` without accidentally duplicated words.

    This runs before parsing, because a sentence such as "keep keep the left light on" would parse without error.
    """
    texts = sentence.texts

    def is_duplicate(index: int) -> bool:
        word, *following_words = texts[index : index + 3]
        if len(following_words) < 2 or word != following_words[0] or not word.isalpha() or word in NUMBER_WORDS:
            return False
        if find_definition(tuple(get_variables(lexicon)), word) or any(
            f" {word} {word} " in f" {definition.name} " for definition in lexicon
        ):
            return False
        is_intentional = (
            get_token_types(word) & _REPEATABLE_TYPES or get_token_types(following_words[1]) & _CONNECTIVE_TYPES
        )
        is_free_text = any(get_token_types(text) & {"SAY", "LOAD", "MEANS"} for text in texts[:index])
        return not (is_intentional or is_free_text or following_words[1] in (word, ")") or _is_name(texts, index))

    return sentence.with_words(w for n, w in enumerate(sentence.words) if not is_duplicate(n))


def _is_name(texts: list[str], index: int) -> bool:
    """Return whether `texts[index]` may be part of a user-defined name, such as "cha cha"."""
    in_vocabulary = texts[index] in get_grammar().vocabulary
    return not in_vocabulary and not parse_number(texts, index + 2)


def remove_disfluencies(sentence: Sentence) -> tuple[Sentence, bool]:
    """Return `sentence` without disfluencies, and whether the result is certain."""
    words, is_certain = _remove_hesitations(list(sentence.words)), True
    while false_start := _find_false_start([word.text for word in words]):
        start, end, is_span_certain = false_start
        del words[start:end]
        is_certain &= is_span_certain
    texts = [word.text for word in words]
    fragment_indexes = [index for index in range(len(words)) if _is_fragment(texts, index)]
    # Only the start of a following word is a stutter: "tv turn left" loses a word.
    is_certain &= all(_is_stutter(texts[index], texts[index + 1 :]) for index in fragment_indexes)
    retained_words = [word for index, word in enumerate(words) if index not in fragment_indexes]
    return sentence.with_words(retained_words or words), is_certain


def _remove_hesitations(words: list[Word]) -> list[Word]:
    hesitations = grammar_files.load_table("spelling")["hesitations"]
    retained_words: list[Word] = []
    for previous_word, word in itertools.pairwise([Word("", 0, 0), *words]):
        is_unit = word.text == "mm" and (previous_word.text in NUMBER_WORDS or previous_word.text[-1:].isdigit())
        if (word.text in hesitations and not is_unit) or (word.text == "," and previous_word.text in hesitations):
            continue
        # Collapse elongated words: "sooo" becomes "so".
        collapsed_text = re.sub(r"([a-z])\1\1+", r"\1", word.text)
        is_elongated = collapsed_text != word.text and (
            "OPENER" in get_token_types(collapsed_text) or collapsed_text in hesitations
        )
        retained_words += (
            [word._replace(text=collapsed_text)] * (collapsed_text not in hesitations) if is_elongated else [word]
        )
    return retained_words or words


def _find_false_start(texts: list[str]) -> tuple[int, int, bool] | None:
    """Return (start, end, is_certain) for the first false start in `texts`, or None."""
    if {"play", "sing", "say"} & {*texts} and len({*texts}) < len(texts) - 3:
        return None
    for start in range(len(texts)):
        if texts[start : start + 4] == ["and", "then"] * 2:
            return start, start + 2, True
        if end := _find_wrong_unit_end(texts, start):
            return start, end, True
        for end in range(start + 1, min(len(texts), start + _MAX_FALSE_START_WORDS + 1)):
            if get_token_types(texts[end - 1]) & _CONNECTIVE_TYPES and texts[end - 1] != ",":
                if end > start + 1:
                    break
                if texts[start] == texts[end]:
                    return start, end, True  # A duplicated connective, such as "and and", is a certain false start.
                continue
            if (is_certain := _is_false_start(texts, start, end)) is not None:
                return start, end, is_certain
    return None


def _find_wrong_unit_end(texts: list[str], start: int) -> int:
    """Return the end index of a quantity at `start` that is restated in another unit, or 0 if there is none.

    For example, "ninety feet" is restated in "ninety feet ninety degrees".
    """
    if not (number_match := parse_number(texts, start)):
        return 0
    number, repeat_index = texts[start : number_match[1]], number_match[1] + 1
    units = texts[number_match[1] : repeat_index] + texts[repeat_index + len(number) :][:1]
    is_repeated = texts[repeat_index : repeat_index + len(number)] == number and len({*units}) == 2
    return repeat_index if is_repeated and all("UNIT" in get_token_types(unit) for unit in units) else 0


def _is_false_start(texts: list[str], start: int, end: int) -> bool | None:
    """Return True if `texts[start:end]` is a false start, False if uncertain, else None."""
    span, following_words = [text for text in texts[start:end] if text != ","], texts[end:]
    if not span or texts[start] == "," or (get_token_types(span[0]) & {"NOTE"} and "play" in texts):
        return None
    if any(get_token_types(text) & _OPERATOR_TYPES for text in span):
        return None  # A span with an operator is not a false start, because "n + n + 1" is a valid expression.
    if span[0] == "not":
        return None  # a double negation may be intentional
    repeats_connective = span[0] == following_words[0] and get_token_types(span[0]) & _CONNECTIVE_TYPES
    if repeats_connective and "MOVE" in get_token_types(span[-1]) and span[-1] not in following_words[:3]:
        return None  # A verb between repeated connectives is a step, not a false start, as in "then turn then go".
    if span[0] != following_words[0]:
        if len(span) > 1:
            return None
        if span[0] in _DIGIT_WORDS and following_words[0] in _DIGIT_WORDS and end == start + 1:
            is_single_number = (parse_number(texts, start) or (0, 0))[1] > end
            return not (is_single_number or "point" in texts[max(0, start - 3) : start]) or None
        starts_step = not start or bool(get_token_types(texts[start - 1]) & _PRE_VERB_TYPES)
        if not (_is_bare_verb(span[0]) and _is_bare_verb(following_words[0]) and starts_step):
            return None
        # In "turn go forward", the turn may be a step.
        return span[0] not in _TURN_VERBS or following_words[0] in _TURN_VERBS or _has_side(following_words)
    if "point" in texts[max(0, start - 3) : start] or (span[0][0].isdigit() and len(span) == 1):
        return None
    is_short_fragment = len(span[-1]) < 3 and span[-1].isalpha() and span[-1] not in get_grammar().vocabulary
    is_truncated = len(span) > 1 and (
        is_short_fragment or _is_fragment(texts, end - 1) or _is_word_prefix(span[-1], following_words)
    )
    complete_words = span[:-1] if is_truncated else span
    if _is_complete_step(complete_words) or any(
        get_token_types(text) & {"NOT", "NONE"} for text in {*complete_words} - {*following_words}
    ):
        return None
    removed_words = [
        text for text in complete_words if text not in following_words[: len(span) + 5] and not _is_filler(text)
    ]
    if is_truncated:
        return all(text in NUMBER_WORDS or "SIDE" in get_token_types(text) for text in removed_words) or None
    if removed_words:
        return None
    # An exactly repeated turn, such as "turn left turn left", may be two turns, so its removal is uncertain.
    repeats_turn = following_words[: len(span)] == span and _has_side(span)
    return not (repeats_turn and len(following_words) == len(span) and "stop" not in texts)


def _is_bare_verb(word: str) -> bool:
    return word in ("go", "move", "drive", "send", "take", "snap", *_TURN_VERBS)


def _has_side(words: list[str]) -> bool:
    return any("SIDE" in get_token_types(word) for word in words)


def _is_filler(word: str) -> bool:
    token_types = get_token_types(word)
    verbs = {tag.value for tag in get_grammar().phrases.get_tags([word]) if tag.token_type == "MOVE"}
    is_generic = bool(token_types & _FILLER_TYPES) or word in ("me", "could", "would")
    return is_generic and not token_types & _CONTENT_TYPES and not verbs & {"reverse", "spin", "advance"}


def _is_complete_step(words: list[str]) -> bool:
    """Return whether `words` form a complete step, whose repetition is intentional."""
    has_quantity = any(
        (number_match := parse_number(words, n))
        and get_token_types(*words[number_match[1] : number_match[1] + 1]) & {"UNIT"}
        for n in range(len(words))
    )
    return has_quantity or any(get_token_types(word) & {"BEEP", "BLINK", "PICTURE"} for word in words)


def _is_word_prefix(prefix: str, following_words: list[str]) -> bool:
    return prefix.isalpha() and any(word.startswith(prefix) and word != prefix for word in following_words[:5])


def _is_stutter(fragment: str, following: list[str]) -> bool:
    return len({*fragment}) == 1 or _is_word_prefix(re.sub(r"(.)\1+", r"\1", fragment), following)


def _is_fragment(texts: list[str], index: int) -> bool:
    word, previous_word, following_words = texts[index], texts[index - 1] if index else "", texts[index + 1 :]
    if not (word.isalpha() and word.isascii()) or "play" in texts:
        return False
    if re.fullmatch("[a-h] [1-8]", " ".join(texts[index : index + 2])):
        return False  # A file letter followed by a rank is a board square, not a word fragment.
    collapsed_word = re.sub(r"(.)\1+", r"\1", word)
    follows_number = previous_word in NUMBER_WORDS or previous_word[-1:].isdigit()
    next_word = next((text for text in following_words if text != ","), "")
    if get_token_types(word) & {"UNIT", "TIMES"} and follows_number:
        return next_word.startswith(word) and "UNIT" in get_token_types(next_word)
    if word in get_grammar().vocabulary and (len(word) > 1 or word in "ai"):
        content_types = get_token_types(word) & {"NOT", "NONE", "SIDE", "DIRECTION", "MOVE"}
        return not content_types and len(word) > 1 and next_word.startswith(word) and next_word != word
    if _is_word_prefix(collapsed_word, [next_word]) or (
        _is_word_prefix(collapsed_word, following_words[:3]) and not is_english(word)
    ):
        return True
    # Keep fragments that may be significant: "b" may be "back", and "nt" may be "not".
    if collapsed_word[0] in "lr":
        return len(collapsed_word) == 1 and "SIDE" in get_token_types(next_word)
    return len(collapsed_word) <= 2 and collapsed_word[0] not in "bnk" and not re.search("[aeiouy]", collapsed_word)
