"""Tokenization of chess and checkers move notation, such as "Nbxd2+", "e7e8q", "O-O" and "c3xe5xg7"."""

import re

from nlrobot.language.lexer.tokenizer import QUOTATION, Sentence, Word, normalize_punctuation

FIGURINE_TABLE = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNPKQRBNP")
NOTATION = re.compile(
    r"""(?:
        (?P<castles>[o0]-?[o0](?:-?[o0])?)(?<!00)
      | (?P<path>[a-h][1-8](?:[-x:]?[a-h][1-8]){2,})
      | (?P<kind>[kqrbnp])??(?P<file>[a-h])?(?P<rank>[1-8])?(?:(?P<takes>[x:])|-)?
        (?P<to>[a-h][1-8])(?:[=/]?\(?(?P<becomes>[qrbn])\)?)?(?P<passing>e\.?p)?
    )(?P<gives>\+\+?|\#)?(?![\w=+#]|[-:]\w)""",
    re.VERBOSE | re.IGNORECASE,
)
_MOVE_NUMBER = re.compile(r"^\s*[0-9]{1,3}(?:\.\s?\.\.|…|\.(?![0-9]))(?=\s*\w)|^\s*(?:\.\.\.|…)")


def strip_move_number(line: str) -> str:
    """Replace the move number in `line`, as in "12... Nf6", with spaces to preserve columns."""
    return _MOVE_NUMBER.sub(lambda match: " " * len(match[0]), line)


def merge_move_tokens(sentence: Sentence) -> Sentence:
    """Merge each move in `sentence` into one case-preserving word, except a bare square."""
    line, words, end = normalize_punctuation(sentence.line).translate(FIGURINE_TABLE), [], 0
    for word in sentence.words:
        if word.start < end:
            continue
        at_word_boundary = not line[word.start - 1 : word.start].isalnum() and word.text != QUOTATION
        match = NOTATION.match(line, word.start) if at_word_boundary else None
        if match and match[0] != match["to"] and not match[0].isalpha():
            word, end = Word(match[0], word.start, match.end()), match.end()
        words.append(word)
    return sentence.with_words(words)
