"""Detection of numbers whose decimal or thousands separator is ambiguous across locales."""

import re

from nlrobot.language.errors import RejectionError, quote_text
from nlrobot.language.lexer.tokenizer import normalize_punctuation

_LARGE_UNIT = r"(?=\s?(?:m|km|metres?|meters?|f(?:ee|oo)?t|yards?|min\w*|hours?)\b)"
_SMALL_UNIT = r"(?=\s?(?:mm|ms|milli|cm|centi|hz|hertz|deg|°|times))"
# Pairs of a regex and the replacement template for each interpretation.
_AMBIGUOUS_FORMATS = (
    (rf"(?<![\w.,])([1-9][0-9]?)\.([0-9]{{2}}0){_SMALL_UNIT}", (r"\1\2", r"\1.\2_")),
    (rf"(?<![\w.,])([1-9]),([0-9]{{3}})(?<!1,000){_LARGE_UNIT}", (r"\1.\2_", r"\1\2")),
    (rf"(?<![\w.,])([0-9])(?: [.,] ?|[.,] )([0-9]{{1,2}}){_LARGE_UNIT}", (r"\1.\2",)),
    (rf"(?<![\w,]),([0-9]{{1,2}}){_LARGE_UNIT}", (r"0.\1", r"\1")),
)
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), ways) for pattern, ways in _AMBIGUOUS_FORMATS]
_ANY_SEPARATOR = re.compile(r"[0-9] ?[.,] ?[0-9]|,[0-9]")


def check_separators(line: str) -> None:
    """Raise RejectionError if a number in `line` has an ambiguous decimal or thousands separator."""
    text = re.sub(r'"[^"\n]*"|#.*', lambda quotation: " " * len(quotation[0]), normalize_punctuation(line))
    for pattern, templates in _PATTERNS if _ANY_SEPARATOR.search(text) else ():
        if match := pattern.search(text):
            # An underscore in a template marks where trailing decimal zeros are stripped.
            numbers = [re.sub(r"\.?0*_", "", match.expand(template)) for template in templates]
            raise RejectionError(
                f"I can't be sure which number {quote_text(match[0])} is.",
                column=match.start() + 1,
                suggestions=tuple(line[: match.start()] + n + line[match.end() :] for n in numbers),
            )
