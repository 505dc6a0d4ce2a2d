"""Numbered lists of steps: stripping leading row numbers and trailing connectives."""

import re

from nlrobot.ir.definitions import Lexicon, Procedure
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.blocks import ParseTest, fold_blocks
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.lexer.tokenizer import LIST_MARKER, Sentence, normalize_punctuation, split_sentences
from nlrobot.language.parser.grammar import get_token_types

_VERB_TOKENS = {"MOVE", "BEEP", "BLINK", "SAY", "STOP", "WAIT", "DRAW", "TAKE", "SWITCH", "PLAY"}
_STEP_START_TOKENS = _VERB_TOKENS | {"REPEAT", "WHEN", "TEACH", "ACTION_WORD", "LINK", "OTHERWISE"}
_STEP_START_WORDS = ("pen", "lights", "lift", "lower", "follow", "find", "please")
_LIKELY_ANGLES = range(15, 100, 5)
_UNLIKELY_ANGLES = {*range(1, 15)} - {5, 10}


def split_line(
    line: str,
    lexicon: Lexicon = (),
    in_game: bool = False,
    in_list: bool = False,
    can_parse: ParseTest = lambda sentence: False,
) -> list[Sentence]:
    """Split `line` into sentences, with blocks folded and list markup removed.

    Raise `RejectionError` if a leading number is ambiguous or a block is invalid.
    """
    if in_game:
        return fold_blocks(
            split_sentences(line, strip_markers=False)
        )  # Keep list markers, because "5." is a move during a game.
    in_list |= "\n" in line.strip()
    sentences = (_strip_row_number(sentence, lexicon, in_list) for sentence in split_sentences(line))
    return fold_blocks([*map(_strip_trailing_connective, sentences)], can_parse)


def parse_row_number(line: str) -> int:
    """Return the leading number of `line`, or 0 if there is none."""
    number_match = re.match(r"\s*([0-9]{1,2})\b", line)
    return int(number_match[1]) if number_match else 0


def _strip_trailing_connective(sentence: Sentence) -> Sentence:
    if sentence.texts[-1] not in ("and", "then") or not (
        "\n" in sentence.terminator or LIST_MARKER.match(normalize_punctuation(sentence.line))
    ):
        return sentence
    words = list(sentence.words)
    while words[1:] and words[-1].text in ("and", "then", ","):
        words.pop()
    return sentence.with_words(words)


def _strip_row_number(sentence: Sentence, lexicon: Lexicon, in_list: bool) -> Sentence:
    """Return `sentence` without its leading row number, such as the 2 in "2 turn left"."""
    first_word, *remaining_words = sentence.words
    if not (
        remaining_words
        and first_word.text.isdigit()
        and len(first_word.text) < 3
        and first_word.end < remaining_words[0].start
    ):
        return sentence
    starts_row = not sentence.line[: first_word.start].rpartition("\n")[2].strip()
    has_quantity = any(parse_number(sentence.texts, index) for index in range(2, len(sentence.words)))
    is_procedure = any(
        remaining_words[0].text == definition.name.split()[0]
        for definition in lexicon
        if isinstance(definition, Procedure)
    )
    # Treat a small number before a side as a row number, since it is implausible as an angle without "degrees".
    is_turn = (
        in_list and int(first_word.text) in _UNLIKELY_ANGLES and "SIDE" in get_token_types(remaining_words[0].text)
    )
    is_step = is_procedure or is_turn or _starts_step(sentence.texts[1:], has_quantity)
    if not (starts_row and is_step):
        return sentence
    step_text, end = sentence.get_source_text(1, len(sentence.words)), len(sentence.words)
    if remaining_words[0].text in ("turn", "rotate") and int(first_word.text) in _LIKELY_ANGLES and not has_quantity:
        description, alternatives = "an angle", (f"{step_text} {first_word.text} degrees", step_text)
    elif not in_list:
        description, alternatives = "how many times", (step_text, f"{first_word.text} times: {step_text}")
    else:
        return sentence.with_words(remaining_words)
    raise RejectionError(
        f"I can't tell if {first_word.text} is {description}, or the number of a step.",
        column=sentence.get_column(0),
        suggestions=tuple(sentence.replace_span(0, end, alternative) for alternative in alternatives),
    )


def _starts_step(words: list[str], has_quantity: bool) -> bool:
    """Return whether `words` start a step, rather than continue a number as in "3 beeps", "2 steps" and "90 left"."""
    word, token_types = words[0], get_token_types(words[0])
    if not word.isalpha() or "UNIT" in token_types or (token_types and word.endswith("s") and word != "lights"):
        return False
    if token_types & {"SIDE", "DIRECTION"}:
        return has_quantity or words[1:2] in (["up"], ["light"])
    return bool(token_types & _STEP_START_TOKENS) or word in _STEP_START_WORDS
