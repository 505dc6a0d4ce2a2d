"""Detection of titles and block headings in multi-line input."""

import itertools
import re
from collections.abc import Sequence

from nlrobot.ir.actions import Call, Repeat, get_motions, walk_action
from nlrobot.ir.statements import Command, SmallTalk
from nlrobot.language import grammar_files
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.blocks import ELSE_KEYWORDS, can_have_body, has_heading_syntax, split_blocks
from nlrobot.language.lexer.tokenizer import (
    LIST_MARKER,
    Sentence,
    is_blank,
    normalize_punctuation,
    split_sentences,
    split_words,
    validate_text,
)
from nlrobot.language.parser.grammar import get_token_types
from nlrobot.language.parser.parse import parse_sentence
from nlrobot.language.parser.work_limit import WorkBudget
from nlrobot.language.pipeline import parse_line_with_budget
from nlrobot.language.stop_cues import scan_for_cues

_MAX_TITLE_WORDS = 10
_COMMAND_START_TYPES = {"MOVE", "BEEP", "BLINK", "SAY", "STOP", "WAIT", "DRAW", "WHEN", "REPEAT", "DONT"}
_COMMAND_BODY_TYPES = {"SIDE", "DIRECTION", "WHEN", "UNTIL"}
_MODIFIER_TYPES = {"WHEN", "UNTIL", "IF", "HOW_OFTEN", "TIMES", "SPEED", "DIRECTION", "EVERY"}
_BARE_REPEAT = re.compile(r"repeat (\w+ times|twice|for ?ever)\W*", re.IGNORECASE)
_POST_VERB_WORDS = {"the", "a", "an", "to", "my", "me", "your", "it", "this", "that", "up", "out"}


def is_block_heading(line: str, context: LineContext) -> bool:
    """Return whether `line` is a heading that expects a block of steps."""
    text = re.sub(r"(?<!\S)#.*", "", normalize_punctuation(line)).strip()
    if text.lower() in ELSE_KEYWORDS:
        return True
    if text.endswith((":", "(")):
        has_cue = bool(scan_for_cues(text, context.lexicon).cues)
        return has_heading_syntax(text) or not (has_cue or _try_parse(text, context))
    if {"that", "it", "again"} & {*split_words(text)[:2]}:
        return False  # A line such as "do that twice" refers to the previous command, so it takes no block.
    return has_heading_syntax(text) and accepts_body(text, context) and bool(_try_parse(f"{text}\n    beep", context))


def accepts_body(line: str, context: LineContext) -> bool:
    """Return whether indented lines below `line` are its body. An invalid `line` keeps them."""

    def can_parse(sentence: Sentence) -> bool:
        return bool(parse_sentence(sentence, context.environment, context.sentence_symbol).candidates)

    try:
        validate_text(line)
        return all(can_have_body(sentence, can_parse) for sentence in split_sentences(line)[-1:])
    except RejectionError:
        return True


def strip_title(text: str, context: LineContext) -> str:
    """Replace the title in `text` with spaces, preserving line and column numbers.

    Raise RejectionError if the first line is ambiguous, or is a repeat without a body.
    """
    lines = text.split("\n")
    first_index = next((n for n, line in enumerate(lines) if not is_blank(line)), len(lines))
    body_lines = lines[first_index + 1 :]
    if not all(map(is_blank, body_lines)):
        _check_repeat_has_body(lines[first_index:])
    if all(map(is_blank, body_lines)) or not is_title(lines[first_index:], context):
        return text
    return "\n".join([*lines[:first_index], " " * len(lines[first_index]), *body_lines])


def _check_repeat_has_body(lines: Sequence[str]) -> None:
    """Reject a "repeat" heading without a body, which would repeat the previous command."""
    has_no_body = all(map(is_blank, next(split_blocks(lines))[1:]))
    if has_no_body and _BARE_REPEAT.fullmatch(LIST_MARKER.sub("", normalize_punctuation(lines[0])).strip()):
        raise RejectionError("Indent the steps to repeat under this line.", column=1)


def is_title(lines: Sequence[str], context: LineContext) -> bool:
    """Return whether `lines[0]` is a title. A possibly malformed command is not one."""
    line = normalize_punctuation(lines[0]).rstrip()
    if LIST_MARKER.match(line) or len(line.split()) > _MAX_TITLE_WORDS or line.count('"') % 2:
        return False
    next_line = next(itertools.filterfalse(is_blank, lines[1:]), "")
    precedes_list = bool(LIST_MARKER.match(normalize_punctuation(next_line))) and not has_heading_syntax(line)
    is_separated = precedes_list or any(map(is_blank, lines[1:2]))
    if not ((words := split_words(line)) and (is_separated or _has_title_wording(line, words))):
        return False
    statements = _try_parse("\n".join(next(split_blocks(lines))), context) or _try_parse(line, context)
    if precedes_list and any(map(_is_complete_routine, statements)):
        message = "I can't tell if this is a title or an order. Put # before it, or number it."
        raise RejectionError(message, column=1)
    if statements or _has_step_modifier(words):
        return False
    return (precedes_list and line.endswith(":")) or not _is_possible_command(words)


def _has_step_modifier(words: list[str]) -> bool:
    """Return whether `words` contain a negation, count or other modifier, as in "Each of these twice"."""
    spelling_table = grammar_files.load_table("spelling")
    number_indexes = (n for n, word in enumerate(words[:-1]) if word.isdigit() and words[n + 1].isalpha())
    return (
        any(not n or words[n - 1] not in spelling_table["title_words"].split() for n in number_indexes)
        or any(word in spelling_table["negations"] for word in words)
        or any(get_token_types(word) & _MODIFIER_TYPES for word in words)
    )


def _has_title_wording(line: str, words: list[str]) -> bool:
    long_words = [word for word in line.split()[1:] if len(word) > 3]
    has_capitals = bool(long_words) and all(w.istitle() or w.isupper() for w in long_words)
    title_words = grammar_files.load_table("spelling")["title_words"].split()
    return has_capitals or "'s " in line.lower() or any(word in title_words for word in words)


def _is_possible_command(words: list[str]) -> bool:
    cues = itertools.chain(*grammar_files.load_table("unsupported_capabilities")["verbs"].values())
    starts_with_verb = (
        get_token_types(words[0]) & _COMMAND_START_TYPES
        or _POST_VERB_WORDS.intersection(words[1:2])
        or any(words[0] in cue.split()[0].split("/") for cue in cues)
    )
    pairs = itertools.pairwise(words)
    return (
        (bool(starts_with_verb) and not words[0].endswith("ing"))
        or any(number[0].isdigit() and "UNIT" in get_token_types(unit) for number, unit in pairs)
        or any(get_token_types(word) & _COMMAND_BODY_TYPES for word in words)
    )


def _is_complete_routine(statement: object) -> bool:
    """Return whether `statement` is a complete routine, such as "Draw a square", which needs no list of steps."""
    steps = walk_action(statement.action) if isinstance(statement, Command) else ()
    return any(isinstance(step, Call) or (isinstance(step, Repeat) and get_motions(step)) for step in steps)


def _try_parse(text: str, context: LineContext) -> Sequence[object]:
    """Return the parse results for `text`, or [] if it is rejected or only small talk."""
    try:
        result = parse_line_with_budget(text, context._replace(in_list=True), WorkBudget(text))
    except RejectionError:
        return []
    if not isinstance(result, list):
        return [result]
    return [statement for statement, _ in result if not isinstance(statement, SmallTalk)]
