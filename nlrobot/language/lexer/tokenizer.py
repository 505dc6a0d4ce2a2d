"""Tokenization of a line into sentences and words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nlrobot import limits
from nlrobot.language import grammar_files
from nlrobot.language.errors import RejectionError

QUOTATION = '"'  # the placeholder word for a quoted string
_ZERO_CODE_POINTS = (
    0x660,
    0x6F0,
    0x966,
    0x9E6,
    0xE50,
)  # The code point of the digit zero in Arabic, Persian, Devanagari, Bengali and Thai.
# Each character maps to exactly one character, which preserves column numbers.
_NORMALIZATION_TABLE = str.maketrans(
    dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‘’‚`´′ʼ", "'")
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", " ")
    | {"\xad": "-"}
    | {"—": ",", "…": ",", "º": "°", "˚": "°", "⁄": "/", "×": "x"}
    | {"[": "(", "]": ")", "。": ";", "、": ",", "،": ",", "٫": ".", "٬": ",", "؟": "?", "।": ";"}
    | {chr(zero + n): str(n) for zero in _ZERO_CODE_POINTS for n in range(10)}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Map full-width forms to ASCII.
)
LIST_MARKER = re.compile(
    r"""^[^\S\n]*(?:
        [*•◦‣▪●○■·⁃+-](?=[^\S\n]+\S) | [*•◦‣▪●○■](?=\w)
      | (?:step[^\S\n]*)?\(?[0-9]{1,3}(?:\.\)|[.):]|[^\S\n]+-)
        (?=[^\S\n]+\S|[^\W\d])
      | step[^\S\n]*[0-9]{1,3}(?=[^\S\n]+[^\W\d])
      | \(?(?:[a-z]|[ivx]{2,4})[.)](?=[^\S\n]+[^\W\d])
    )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_NEXT_STEP = re.compile(r"\s*(left\b|right\b|[0-9])")
# Each matches the text before a full stop. A name follows a title, so a capital letter starts no sentence there.
_TITLE = re.compile(r"(?i)(?<![\w'])(mrs?|mx|dr|prof|rev|sgt|capt|mt|vs|e\.g|i\.e|(?<![0-9] )(?-i:Ms))\Z")
_TEXT_ABBREVIATION = re.compile(r"(?i)(?<![\w'])(st|rd|ave|jr|sr|etc|(?<![0-9] )ms|([a-z]\.)+[a-z])\Z")
_HORIZONTAL_RULE = r"^[^\S\n]*[-=_*~]{3,}[^\S\n]*$"
_TOKEN_PATTERN = re.compile(
    rf"""
      (?P<comment>(?<!\S)\#(?![0-9]).*|\A\s*\#.*|(?m:{_HORIZONTAL_RULE}))"""
    r"""
    | (?P<grouped>(?<![\w.,])[1-9][0-9]{0,2}(?:
          (?:['_\u00a0\u2009\u202f][0-9]{3})+ | \ 000 | \ [0-9]{3}(?=\ ?(?:mm|ms|milli))
      )(?![0-9]))
    | (?P<mark>(?<=[0-9])["'])
    | (?P<quotation>"[^"\n]*"|(?<!\w)'(?:[^'\n]|(?<=\w)'(?=\w))*'(?!\w))
    | (?P<number>(?:(?<![\w)])[-+])?(?:[0-9]+(?:[.,·][0-9]+)*|(?<![\w.])\.[0-9]+)
        (?:[eE][-+]?[0-9]+)?)
    | (?P<word>[^\W\d_¼-¾⅐-⅞]+(?:'[^\W\d_]+)*)
    | (?P<pause>\.{2,}(?![/\\.])|(?<!\S)-+(?!\S)|(?<=[a-z])-+(?=\ [a-z])|->)
    | (?P<end>(?:[?;]|!(?!=))[.!?;]*(?:(?<=!)1[1!]*(?!\S))?|[\r\n]+|\.(?=[\s"')]|$))
    | (?P<hyphen>(?<=\w)-(?=\w))
    | (?P<other>\S)
    """,
    re.VERBOSE,
)


class Word(NamedTuple):
    text: str  # lower case, with contractions expanded
    start: int  # character offset in the line
    end: int
    synonym: str = ""  # the user-defined synonym that this word replaces


@dataclass(frozen=True)
class Sentence:
    line: str
    words: tuple[Word, ...]
    terminator: str = ""  # the punctuation that ends the sentence

    def get_source_text(self, start_index: int, end_index: int) -> str:
        """Return the original text of `words[start_index:end_index]`."""
        return self.line[self.words[start_index].start : self.words[end_index - 1].end]

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    def with_words(self, words: Iterable[Word]) -> Sentence:
        return Sentence(self.line, tuple(words), self.terminator)

    def replace_span(self, start_index: int, end_index: int, text: str) -> str:
        """Return the line with `words[start_index:end_index]` replaced by `text`."""
        start, end = self.words[start_index].start, self.words[end_index - 1].end
        separator = " " if self.line[:start][-1:].strip() else ""
        return f"{self.line[:start]}{separator}{text}{self.line[end:]}".strip()

    def concatenate(self, other: Sentence, *separators: str) -> Sentence:
        """Return this sentence joined to `other`, with `separators` inserted between them."""
        end = self.words[-1].end
        return other.with_words((*self.words, *(Word(text, end, end) for text in separators), *other.words))

    def get_quotation(self, index: int) -> str:
        """Return the quoted text at `index`, with inner double quotes replaced by single ones."""
        return re.sub('["“”„«»″＂]', "'", self.get_source_text(index, index + 1)[1:-1])

    def has_space_before(self, index: int) -> bool:
        if not 0 < index < len(self.words):
            return True
        return self.line[self.words[index].start - 1].isspace()

    def is_block_line_end(self, index: int) -> bool:
        """Return whether the word at `index` is the ")" inserted after a line of a block."""
        word = self.words[index]
        return word.text == ")" and word.start == word.end

    def get_column(self, index: int) -> int:
        if index < len(self.words):
            return self.words[index].start + 1
        return self.words[-1].end + 1 if self.words else 1


def validate_text(line: str) -> None:
    if len(line) > limits.MAX_BLOCK_LENGTH and "\n" in line[: limits.MAX_LINE_LENGTH]:
        message = f"That block is too long: the limit is {limits.MAX_BLOCK_LENGTH:,} characters."
        raise RejectionError(message, column=1)
    if len(line) > limits.MAX_BLOCK_LENGTH or max(map(len, line.split("\n"))) > limits.MAX_LINE_LENGTH:
        message = f"That line is too long: the limit is {limits.MAX_LINE_LENGTH:,} characters."
        raise RejectionError(message, column=limits.MAX_LINE_LENGTH + 1)
    if line.isascii() and line.isprintable():
        return
    for column, char in enumerate(line, 1):
        if not (char.isprintable() or char.isspace() or _is_invisible(char)) or char == "\ufffd":
            raise RejectionError("That has characters in it that are not text.", "go forward", column)


def _is_invisible(char: str) -> bool:
    return char in "\u200b\u200c\u200d\u2060\ufeff\xad"


def normalize_punctuation(line: str) -> str:
    """Return `line` with typographic characters replaced by their ASCII or canonical equivalents."""
    return line if line.isascii() and "[" not in line and "]" not in line else line.translate(_NORMALIZATION_TABLE)


def is_blank(line: str) -> bool:
    """Return whether `line` is empty, a comment or a horizontal rule."""
    return normalize_punctuation(line).lstrip()[:1] in ("", "#") or bool(
        re.match(_HORIZONTAL_RULE, normalize_punctuation(line))
    )


def split_words(text: str) -> list[str]:
    """Split `text` into words. This never raises, so it is safe for rejected input."""
    return [word.text for word, is_terminator in _tokenize(text) if not is_terminator]


def split_sentences(line: str, strip_markers: bool = True) -> list[Sentence]:
    """Split `line` into sentences. If `strip_markers`, remove list markers such as "1." and "*"."""
    sentences: list[Sentence] = []
    words: list[Word] = []
    for word, is_terminator in _tokenize(_strip_list_markers(normalize_punctuation(line)) if strip_markers else line):
        if word.text == QUOTATION and word.end - word.start == 1:
            raise RejectionError("This quotation mark is never closed.", 'say "hello"', word.start + 1)
        if not is_terminator:
            words.append(word)
        elif words and not _is_abbreviation(line, words[-1], word):
            sentences.append(Sentence(line, tuple(words), word.text))
            words = []
    return [*sentences, Sentence(line, tuple(words))] if words else sentences


def _strip_list_markers(text: str) -> str:
    first_marker = LIST_MARKER.match(text)
    if first_marker and re.sub(r"(?i)step|\W", "", first_marker[0]) == "1" and "\n" not in text.strip():
        item_number = 2  # The list is on a single line, so replace each subsequent marker with a sentence terminator.
        while match := re.search(rf"(?i)(?<=\s)(step {item_number}:?|{item_number}[.)])(?=\s+[^\W\d])", text):
            text = text[: match.start()] + ";".ljust(len(match[0])) + text[match.end() :]
            item_number += 1
    return LIST_MARKER.sub(lambda marker: " " * len(marker[0]), text)


def _is_abbreviation(line: str, word: Word, terminator: Word) -> bool:
    next_char = line[terminator.end :].lstrip()[:1]
    is_continued = next_char.islower() or next_char.isdigit()
    if terminator.text == "." and (is_continued or next_char.isalpha()) and _TITLE.search(line, 0, terminator.start):
        return True
    if terminator.text == "." and is_continued and _TEXT_ABBREVIATION.search(line, 0, terminator.start):
        return True
    if word.text == "no":
        is_continued = next_char.isdigit()
    elif word.text in ("cm", "mm") and _NEXT_STEP.match(line, terminator.end):
        is_continued = False  # "cm" and "mm" rarely take a full stop, so here it terminates the sentence.
    return (
        terminator.text == "." and is_continued and word.text in grammar_files.load_table("spelling")["abbreviations"]
    )


def _tokenize(line: str) -> Iterator[tuple[Word, bool]]:
    """Yield (word, is_terminator) for each word or punctuation mark in `line`."""
    for token_match in _TOKEN_PATTERN.finditer(normalize_punctuation(line)):
        text = token_match.group().lower()
        match token_match.lastgroup:
            case "comment" | "hyphen":
                texts = []
            case "mark":
                texts = ["feet" if text == "'" else "inches"]
            case "grouped":
                texts = [re.sub("[^0-9]", "", text)]
            case "number":
                texts = [text.removeprefix("+").replace("·", ".")]
            case "quotation":
                texts = [QUOTATION]
            case "pause":
                texts = [","]
            case "word":
                texts = _expand_contraction(unicodedata.normalize("NFKC", text))
            case _:
                texts = [text]
        for word_text in texts:
            yield Word(word_text, *token_match.span()), token_match.lastgroup == "end"


def _expand_contraction(word: str) -> list[str]:
    spelling_table = grammar_files.load_table("spelling")
    if word in spelling_table["contractions"]:
        return list(spelling_table["contractions"][word].split())
    if "'" in word:
        for suffix, expansion in spelling_table["endings"].items():
            if word.endswith(suffix) and word != suffix:
                return [word.removesuffix(suffix), expansion]
    return [word]
