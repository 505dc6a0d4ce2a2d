"""Detection of variable names in a sentence, and of the signs between them."""

import re
from collections.abc import Collection
from functools import cache

from nlrobot import limits
from nlrobot.language import grammar_files
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.numbers import NUMBER_WORDS
from nlrobot.language.lexer.tokenizer import Sentence, Word, normalize_punctuation
from nlrobot.language.parser.grammar import get_token_types
from nlrobot.language.parser.identifiers import ARTICLES, is_name_word, load_word_list

_RESERVED_TOKENS = {"MOVE", "SIDE", "DIRECTION", "COMPASS", "BEEP", "BLINK", "WAIT", "SAY", "FILLER", "LINK"}
_RESERVED_TOKENS |= {"UNIT", "SPEED", "HOW_OFTEN", "MANNER", "PLUS", "MINUS", "ON_OFF", "LED", "STOP"}
_ORDER_TOKENS = {"SHAPE", "DRAW", "MOVE", "BEEP", "BLINK", "WAIT", "SAY", "ACTION_WORD", "DIRECTION"}
_ASSIGNMENT_WORDS = {"let", "set", "make", "change", "initialise", "initialize", "=", "starts", "begins", "is"}
_ASSIGNMENT_WORDS |= {"are", "equals", "becomes", "be", "call", "name", "store", "save", "remember", "keep"}
_ASSIGNMENT_WORDS |= {"put", "assign", "variable", "value", "counter", "from", "copy", "define", "give"}
_POINT_PATTERN = re.compile(r"\bx -?[\d.]+,? y -?[\d.]", re.IGNORECASE)
_BARE_ASSIGNMENT_PATTERN = re.compile(r"(?:the |your |my )?([a-z ]+?) (?:: )?(?:=|equals) -?[\d.]+(?: \S+)?")
_EXPRESSION_CUES = {"what", "calculate", "compute", "work", "=", "let", "set", "("}


def is_valid_variable_name(name: str) -> bool:
    """Return whether `name` can be a variable without changing how any command, including a saved one, is parsed."""
    words, nouns = name.split(), load_word_list("value_nouns")
    if name in nouns:
        return True
    disallowed_words = load_word_list("non_variable_words") | NUMBER_WORDS | ARTICLES
    return (
        len(name) <= limits.MAX_NAME_LENGTH
        and all(is_name_word(word) and word not in disallowed_words for word in words)
        and not get_token_types(*words) & (_RESERVED_TOKENS | {"GAUGE"})
        and (len(words) > 1 or name not in load_word_list("reserved"))
        and (words[-1] in nouns or not get_token_types(words[0]) & {"MOVE", "SAY", "BEEP", "WAIT"})
    )


def check_assignment_target(sentence: Sentence) -> None:
    """Raise RejectionError if all of `sentence` assigns a number to a sensor reading, as in "heading = 90"."""
    match = _BARE_ASSIGNMENT_PATTERN.fullmatch(" ".join(sentence.texts))
    if (
        match
        and "?" not in sentence.terminator
        and "GAUGE" in get_token_types(*match[1].split())
        and not is_valid_variable_name(match[1])
    ):
        message = f'"{match[1].capitalize()}" is a reading: you can ask for it, but not set it.'
        raise RejectionError(message, "face north" if match[1] == "heading" else "", sentence.get_column(0))


def find_new_variables(words: list[str]) -> list[str]:
    """Return the names that `words` can define. In "circle r = 20", "r" is an argument of an order, not a name."""

    def is_argument(name: str) -> bool:
        first_word, *other_words = name.split()
        is_order = bool(other_words and get_token_types(first_word) & _ORDER_TOKENS)
        return is_order and f"{name} =" in " ".join(words) and {"let", "set", "variable", "var"}.isdisjoint(words)

    return [name for name in find_assigned_names(words) if is_valid_variable_name(name) and not is_argument(name)]


def find_assigned_names(words: list[str]) -> list[str]:
    """Return the apparent assignment targets in `words`, whether or not they are valid names."""
    if _ASSIGNMENT_WORDS.isdisjoint(words):
        return []
    text = " ".join(words) + " "
    return [name_match[1] for pattern in _compile_assignment_patterns() for name_match in pattern.finditer(text)]


@cache
def _compile_assignment_patterns() -> list[re.Pattern[str]]:
    prefixes = "|".join(load_word_list("name_prefixes"))
    word_pattern = rf"(?!(?:{prefixes}|{'|'.join(load_word_list('non_name_words') - {'i'})}) )[^\W\d]+"
    placeholders = {
        "START ": rf"(?:^|(?<=[(,:] )|\b(?:{prefixes}) )",
        "NAME": rf"({word_pattern}(?: {word_pattern}){{0,2}}?)",
        "END": r"(?=$|[,)] |and |then )",
        "FIGURE": rf"(?=[-.]?[0-9]|(?:a )?(?:{'|'.join(NUMBER_WORDS)}|random) )",
    }
    return [
        re.compile(re.sub("|".join(placeholders), lambda placeholder: placeholders[placeholder[0]], pattern))
        for pattern in grammar_files.load_table("spelling")["assignment_patterns"]
    ]


def normalise_names(sentence: Sentence) -> Sentence:
    """Return `sentence` without identifier punctuation: "side_length" becomes "side length", and ":size" "size"."""
    if not re.search(r"\w_\w|\s:[^\W\d]", sentence.line) or {"load", "run", "save"} & {*sentence.texts}:
        return sentence

    def is_name_punctuation(index: int, word: Word) -> bool:
        has_space = sentence.has_space_before(index)
        return word.text == ("_", ":")[has_space] and not sentence.has_space_before(index + 1)

    return sentence.with_words(
        candidate for position, candidate in enumerate(sentence.words) if not is_name_punctuation(position, candidate)
    )


def split_sign_operators(sentence: Sentence, names: Collection[str]) -> Sentence:
    """Return `sentence` with the sign in "n-1" or "n +1" as a separate operator word.

    Elsewhere a sign remains a hyphen or part of a number.
    """
    if not re.search("[-+]", line := normalize_punctuation(sentence.line)) or _POINT_PATTERN.search(line):
        return sentence
    term_endings = {")", *(name.split()[-1] for name in names)}
    has_expression_cue = not _EXPRESSION_CUES.isdisjoint(word.text for word in sentence.words if word.end > word.start)
    words: list[Word] = []
    for word in sentence.words:
        previous_word = words[-1] if words else Word(" ", 0, 0)
        is_number = word.text[-1].isdigit()
        follows_term = previous_word.text in term_endings or (has_expression_cue and previous_word.text[-1].isdigit())
        if line[previous_word.end : word.start] == "-" and follows_term:
            if is_number or any(word.text == name.split()[0] for name in names):
                words.append(Word("-", previous_word.end, word.start))
        elif is_number and line[word.start] in "+-" and follows_term and word.end > word.start:
            words.append(Word(line[word.start], word.start, word.start + 1))
            word = Word(word.text.removeprefix("-"), word.start + 1, word.end)
        words.append(word)
    return sentence.with_words(words)
