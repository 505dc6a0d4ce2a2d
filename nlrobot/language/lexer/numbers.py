"""Parsing of written and spoken numbers: "1,5", "1 1/2", "forty-five", "half a", "one eighty"."""

import re
import unicodedata
from collections.abc import Sequence

_WORDS_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_ONES = {word: value for value, word in enumerate(_WORDS_BELOW_TWENTY.split())} | {"nought": 0}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fourty": 40, "fifty": 50, "sixty": 60}
_TENS |= {"seventy": 70, "eighty": 80, "ninety": 90}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES |= {"trillion": 1e12}
_DENOMINATORS = {"half": 2, "halves": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4}
_DENOMINATORS |= {"eighth": 8, "eighths": 8, "tenth": 10, "tenths": 10}
# Angles that are commonly spoken without "hundred". Other pairs require a unit, because "one fifty" could be 1.50.
_ANGLES = {("one", "eighty"): 180, ("two", "seventy"): 270, ("three", "sixty"): 360}
_MINUS_WORDS = ("minus", "negative")
_DIGITS = re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")

SINGLE_WORD_NUMBERS = _ONES | _TENS  # values below 100
NUMBER_WORDS = frozenset({*SINGLE_WORD_NUMBERS, *_SCALES, *_DENOMINATORS, "point", "couple", *_MINUS_WORDS})
NumberMatch = tuple[float, int]  # (value, index of the next word)


def parse_number(words: Sequence[str], start: int) -> NumberMatch | None:
    """Parse the longest number that starts at `words[start]`, or return None."""
    if not (words[start] in NUMBER_WORDS or words[start] in ("a", "an")) and not (words[start][-1].isnumeric()):
        return None
    padded_words = [*words[start : start + 24], *[""] * 6]
    is_negative = padded_words[0] in _MINUS_WORDS
    match = _parse_fraction(padded_words, is_negative) or _parse_mixed_number(padded_words, is_negative)
    return (-match[0] if is_negative else match[0], start + match[1]) if match else None


def _parse_mixed_number(words: list[str], index: int) -> NumberMatch | None:
    if not (match := _parse_decimal(words, index)):
        return None
    value, index = match
    has_and = words[index] == "and"
    # Without "and", the fraction must be in digits: "1 1/2", but not "1 half turn".
    if has_and or words[index].isnumeric():
        fraction = _parse_fraction(words, index + has_and)
        if fraction and fraction[0] < 1 and value == round(value, 0):
            return value + fraction[0], fraction[1]
    return match


def _parse_fraction(words: list[str], index: int) -> NumberMatch | None:
    word = words[index]
    if len(word) == 1 and unicodedata.name(word, "").startswith("VULGAR FRACTION"):
        value, index = unicodedata.numeric(word), index + 1
    elif word and words[index + 1] == "/" and (numerator := _parse_numeral(word)) is not None:
        if not (denominator := _parse_numeral(words[index + 2])):
            return None
        value, index = numerator / denominator, index + 3
    elif word in ("half", "quarter"):
        value, index = 1 / _DENOMINATORS[word], index + 1
    elif word and words[index + 1] in _DENOMINATORS:
        if not (numerator := 1 if word in ("a", "an") else _ONES.get(word) or _parse_numeral(word)):
            return None
        value, index = numerator / _DENOMINATORS[words[index + 1]], index + 2
    else:
        return None
    if words[index] == "of" and words[index + 1] in ("a", "an"):
        index += 1
    return value, index + (words[index] in ("a", "an"))


def _parse_decimal(words: list[str], index: int) -> NumberMatch | None:
    integer_part = _parse_integer(words, index)
    value, index = integer_part or (0, index)
    if words[index] != "point":
        return integer_part
    digits, index = "", index + 1
    if words[index] in _TENS and (hundredths := _parse_below_hundred(words, index)):
        return value + hundredths[0] / 100, hundredths[1]
    while _ONES.get(words[index], 10) < 10 or (words[index].isascii() and words[index].isdigit()):
        digits += str(_ONES.get(words[index], words[index]))
        index += 1
    return (value + float(f"0.{digits}"), index) if digits else integer_part


def _parse_integer(words: list[str], index: int) -> NumberMatch | None:
    if (words[index], words[index + 1]) in _ANGLES and words[index + 2] not in _ONES:
        return _ANGLES[words[index], words[index + 1]], index + 2
    if 0 < _ONES.get(words[index], 0) < 4 and words[index + 1] in _TENS:
        tens, end = _parse_below_hundred(words, index + 1) or (0, index)
        if words[end].startswith(("degree", "centimet", "cm")):
            return 100 * _ONES[words[index]] + tens, end
    if digit_match := _parse_spoken_digits(words, index):
        return digit_match
    if words[(couple_index := index + (words[index] == "a"))] == "couple":
        return 2, couple_index + 1 + (words[couple_index + 1] == "of")
    if (value := _parse_numeral(words[index])) is not None:
        match: NumberMatch | None = value, index + 1
    elif words[index] == "a" and words[index + 1] in _SCALES:
        match = 1, index + 1
    else:
        match = (1, index) if words[index] in _SCALES else _parse_below_hundred(words, index)
    if not match:
        return None
    total, (group, index) = 0.0, match
    while scale := _SCALES.get(words[index]):
        group, index = group * scale, index + 1
        if remainder := _parse_below_hundred(words, index + (words[index] == "and")):
            if scale > 100:
                total, group = total + group, 0
            group, index = group + remainder[0], remainder[1]
    return total + group, index


def _parse_spoken_digits(words: list[str], index: int) -> NumberMatch | None:
    """Parse an angle spoken digit by digit at `index`, such as "nine zero degrees", or return None."""
    for end in index + 2, index + 3:
        digits = [_ONES.get(word, 10) for word in words[index:end]]
        if words[end].startswith("degree") and max(digits) < 10 and digits[-1] in (0, 5):
            return None if digits == [5, 5] else (int("".join(map(str, digits))), end)
    return None


def _parse_below_hundred(words: list[str], index: int) -> NumberMatch | None:
    if words[index] in _TENS:
        ones = _ONES.get(words[index + 1], 0)
        return (_TENS[words[index]] + ones, index + 2) if 0 < ones < 10 else (_TENS[words[index]], index + 1)
    return (_ONES[words[index]], index + 1) if words[index] in _ONES else None


def _parse_numeral(word: str) -> float | None:
    word = word.replace(",", "" if _THOUSANDS.fullmatch(word) else ".")
    return float(word) if _DIGITS.fullmatch(word) else None
