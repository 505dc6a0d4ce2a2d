"""Folding of each indented block into one parenthesised sentence.

The heading "To wiggle:" with the indented lines "turn left" and "turn right" becomes "To wiggle: (turn left), then
(turn right)".
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from nlrobot.language import grammar_files
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.tokenizer import LIST_MARKER, Sentence, Word, is_blank, normalize_punctuation

ELSE_KEYWORDS = ("otherwise", "else")
_BLOCK_OPENERS = (":", ",", "(", "then", "do")
_BLOCK_END = re.compile(r"\s*(\)|end( ?(repeat|if|loop|while))?)[\s.]*$", re.IGNORECASE)
_MIN_INDENT = 2  # Minimum extra indentation of a block body, in spaces. One space suffices only below a heading.

type ParseTest = Callable[[Sentence], bool]


class _Row(NamedTuple):
    sentence: Sentence
    indent: int
    is_list_item: bool
    ends_line: bool


def split_blocks(
    lines: Iterable[str],
    is_heading: Callable[[str], bool] = lambda line: True,
    accepts_body: Callable[[str], bool] = lambda line: True,
) -> Iterator[list[str]]:
    """Group `lines` into blocks. Read ahead only after a line that satisfies `is_heading`.

    An indented line starts a new block if the line above it does not satisfy `accepts_body`.
    """
    block: list[str] = []
    for line in lines:
        if block and (is_blank(line) or _is_continuation(block, line, accepts_body)):
            block.append(line)
            continue
        if block:
            yield block
        block = [line] if not is_blank(line) and is_heading(line) else []
        if not block:
            yield [line]
    if block:
        yield block


def _is_continuation(block: list[str], line: str, accepts_body: Callable[[str], bool]) -> bool:
    heading, line = normalize_punctuation(block[0]), normalize_punctuation(line)
    extra_indent = measure_indent(line) - measure_indent(heading)
    if LIST_MARKER.sub("", line).strip().lower().startswith(ELSE_KEYWORDS):
        return True
    if extra_indent > 0 and all(map(is_blank, block[1:])) and not accepts_body(block[0]):
        return False
    if extra_indent >= _MIN_INDENT:
        return True
    if len(block) > 1 and _BLOCK_END.match(line):
        return True
    starts_list = LIST_MARKER.match(line) and not LIST_MARKER.match(heading)
    opens_block = heading.partition("#")[0].rstrip().endswith((":", ","))
    return (extra_indent > 0 and opens_block) or bool((extra_indent > 0 or starts_list) and has_heading_syntax(heading))


def measure_indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())


def has_heading_syntax(line: str) -> bool:
    """Return whether `line` starts like a block heading, with or without a colon."""
    return bool(_compile_heading_pattern().match(LIST_MARKER.sub("", normalize_punctuation(line))))


@cache
def _compile_heading_pattern() -> re.Pattern[str]:
    keywords = "|".join(grammar_files.load_table("spelling")["headings"])
    prefix = r"[0-9\s]*((and|then|now|next|please)\W+)*"
    return re.compile(rf"{prefix}({keywords})\b|\s*\w+ times\W*$", re.IGNORECASE)


def check_block_has_body(sentence: Sentence) -> None:
    is_last = is_blank(sentence.line[sentence.words[-1].end :])
    if sentence.texts[-1] == ":" and len(sentence.words) > 2 and is_last:
        raise RejectionError(
            "Tell me the steps too, on the same line or indented under it.",
            "to wiggle, turn left 30 degrees and turn right 30 degrees",
            sentence.get_column(len(sentence.words)),
        )


def fold_blocks(sentences: list[Sentence], can_parse: ParseTest = lambda sentence: False) -> list[Sentence]:
    """Return `sentences` with each block body and "otherwise" joined to its heading.

    An indent below a sentence that cannot have a body is ignored.
    """
    line_offsets = [sentence.line.rfind("\n", 0, sentence.words[0].start) + 1 for sentence in sentences]
    rows: list[_Row] = []
    for sentence, line_offset, next_line_offset in zip(
        sentences, line_offsets, [*line_offsets[1:], None], strict=False
    ):
        line = normalize_punctuation(sentence.line[line_offset : line_offset + 200].partition("\n")[0])
        if not (rows and line_offset and _BLOCK_END.match(line)):
            rows.append(
                _Row(sentence, measure_indent(line), bool(LIST_MARKER.match(line)), line_offset != next_line_offset)
            )
    return _fold_rows(rows, can_parse)


def _fold_rows(rows: list[_Row], can_parse: ParseTest) -> list[Sentence]:
    folded_sentences: list[Sentence] = []
    index = 0
    while index < len(rows):
        row, sentence = rows[index], rows[index].sentence
        end_index = index = index + 1
        if row.ends_line:
            end_index = next((n for n in range(index, len(rows)) if not _is_nested(rows[n], row)), len(rows))
        if end_index > index and can_have_body(sentence, can_parse):
            sentence = _attach_body(sentence, _fold_rows(rows[index:end_index], can_parse))
            index = end_index
        if folded_sentences and sentence.texts[0] in ELSE_KEYWORDS:
            sentence = folded_sentences.pop().concatenate(sentence)
        folded_sentences.append(sentence)
    return folded_sentences


def _is_nested(row: _Row, heading: _Row) -> bool:
    extra_indent = row.indent - heading.indent
    if extra_indent >= _MIN_INDENT or (extra_indent > 0 and _may_open_block(heading.sentence)):
        return True
    starts_list = extra_indent == 0 and row.is_list_item and not heading.is_list_item
    return starts_list and has_heading_syntax(" ".join(heading.sentence.texts))


def can_have_body(sentence: Sentence, can_parse: ParseTest) -> bool:
    """Return whether `sentence` is a heading. One that parses alone, and not with a body, is a complete order."""
    if not _may_open_block(sentence):
        return False
    if sentence.texts[-1] == ":" or not can_parse(sentence):
        return True
    end = sentence.words[-1].end
    return can_parse(_attach_body(sentence, [sentence.with_words([Word("beep", end, end)])]))


def _may_open_block(sentence: Sentence) -> bool:
    return sentence.texts[-1] in (":", ",") or has_heading_syntax(" ".join(sentence.texts))


def _attach_body(heading: Sentence, body: list[Sentence]) -> Sentence:
    words = list(heading.words)
    while words and words[-1].text in _BLOCK_OPENERS and not _is_name_suffix(words):
        words.pop()
    if not words:
        raise RejectionError("This block has no heading.", column=heading.get_column(0))

    def append_tokens(*texts: str) -> None:
        words.extend(Word(text, words[-1].end, words[-1].end) for text in texts)

    append_tokens(*(":", "(") if words[-1].text not in ELSE_KEYWORDS else ("(",))
    for index, step in enumerate(body):
        append_tokens(*("then", "(") if index else ("(",))
        words += step.words
        append_tokens(")")
    append_tokens(")")
    return Sentence(heading.line, tuple(words))


def _is_name_suffix(words: list[Word]) -> bool:
    return words[-1].text == "do" and words[0].text in ("to", "do")
