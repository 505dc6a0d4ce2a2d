"""Normalisation of on-screen replies for speech synthesis."""

import re
import unicodedata

_MAX_SENTENCES = 3
_MAX_CHARACTERS = 300
_UNIT_NAMES = {"cm": "centimetre", "mm": "millimetre", "hz": "hertz", "°": "degree"}
_UNIT_PATTERN = re.compile(
    r"(?:(?P<number>\d[\d.,]*)\s?|(?<![^\W\d]))(?P<unit>cm\b|mm\b|hz\b|°)(?P<rate>/s\b)?", re.IGNORECASE
)
# Does not match after a list number such as "1.".
_SENTENCE_END = re.compile(r"(?<!^\d\.)(?<!^\d\d\.)(?:(?<=[.!?])|(?<=[.!?][\"”]))\s+")


def format_for_speech(text: str) -> str:
    """Return the first sentences of `text`, without boards or tables, with units expanded."""
    lines = [_UNIT_PATTERN.sub(_expand_unit, line.strip()) for line in text.splitlines() if _is_prose(line)]
    sentences = [sentence for line in lines for sentence in _SENTENCE_END.split(line)]
    spoken_text = ""
    for sentence in sentences[:_MAX_SENTENCES]:
        if spoken_text and spoken_text.rstrip('"”')[-1:] not in ".!?:;,":
            spoken_text += "."
        extended_text = " ".join(f"{spoken_text} {sentence}".split())
        if len(extended_text) > _MAX_CHARACTERS:
            return spoken_text or extended_text[:_MAX_CHARACTERS].rsplit(" ", 1)[0]
        spoken_text = extended_text
    return spoken_text


def strip_markup(text: str) -> str:
    """Return `text` as one line with no speech engine control sequences.

    espeak, Piper and macOS interpret double square brackets, SSML uses angle brackets, and espeak also interprets
    Ctrl-A.
    """
    return " ".join(
        "".join(
            " " if char in "[]<>\\" or unicodedata.category(char).startswith("C") else char
            for char in unicodedata.normalize("NFKC", text)
        ).split()
    )


def _is_prose(line: str) -> bool:
    line = line.strip()
    # Accept a line that is only a number (from counting) or only a chess square.
    if re.fullmatch(r"(?:-?\d[\d.,]*\s?(?:cm|mm|Hz|°|%)?|[A-Za-z]\d?)[.!?]?", line):
        return True
    if re.search(r"[|\u2500-\u259f]", line) or len(re.findall(r"\S\s{3,}(?=\S)", line)) > 1:
        return False
    # Single letters are board pieces or column labels.
    letter_count = sum(len(word) for word in re.findall(r"[^\W\d_]{2,}", line))
    tokens = line.split()
    word_count = sum(bool(re.search(r"[^\W\d_]{2}", token)) for token in tokens)
    return letter_count > 0 and (3 * word_count >= len(tokens) and 3 * letter_count >= len("".join(tokens)))


def _expand_unit(match: re.Match[str]) -> str:
    number, unit = match["number"], _UNIT_NAMES[match["unit"].lower()]
    if number != "1" and unit != "hertz":
        unit += "s"
    return " ".join(filter(None, [number, unit, match["rate"] and "a second"]))


def format_spoken_suggestion(status: str, suggestions: list[str]) -> str:
    """Format the first of `suggestions`, which "yes" accepts, as a question.

    Return "" if `status` is "question" with one suggestion, which the reply already names.
    """
    if not suggestions or (status == "question" and not suggestions[1:]):
        return ""
    return f" {'Did' if status != 'ok' else 'Or did'} you mean: {suggestions[0].rstrip('.?')}?"
