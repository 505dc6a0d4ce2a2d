"""Parsing of speech transcripts, with correction of homophones."""

import itertools
import re
from collections.abc import Iterator
from functools import cache

from nlrobot.ir.definitions import Definition
from nlrobot.ir.statements import Command, InputCorrections, LocatedStatement, Statement
from nlrobot.language import grammar_files
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.tokenizer import split_sentences
from nlrobot.language.pipeline import parse_line
from nlrobot.language.recovery.acceptance import is_endless
from nlrobot.language.recovery.disfluencies import remove_disfluencies
from nlrobot.language.resolution.clarification import ClarificationRequest, LineResult

_MAX_CORRECTIONS, _MAX_ATTEMPTS = 2, 24
# Matches a number word before an article or "half", which indicates a wrong correction: "for the centimetres" is a
# misrecognised "forty centimetres", and "to half a metre" contains no "two".
_FALSE_NUMBER = re.compile(r"\b(two|four) (the|an?|half)\b")


def parse_transcript(text: str, context: LineContext) -> LineResult:
    """Parse `text` like `parse_line`, correcting homophones if the result is unambiguous."""
    try:
        literal_result: LineResult | RejectionError = parse_line(text, context)
    except RejectionError as error:
        literal_result = error
    interpretations: dict[tuple[Statement, ...], list[LocatedStatement]] = {}
    if isinstance(literal_result, RejectionError) or needs_confirmation(literal_result):
        min_corrections = _MAX_CORRECTIONS
        for variant, corrections in itertools.islice(iter_homophone_variants(text), _MAX_ATTEMPTS):
            if len(corrections) <= min_corrections and (located_statements := _parse_strictly(variant, context)):
                min_corrections = len(corrections)
                interpretations.setdefault(
                    tuple(statement for statement, _ in located_statements),
                    [LocatedStatement(InputCorrections(corrections), 1), *located_statements],
                )
    if len(interpretations) == 1:
        return next(iter(interpretations.values()))
    if isinstance(literal_result, RejectionError):
        raise literal_result
    return literal_result


def iter_homophone_variants(text: str) -> Iterator[tuple[str, tuple[tuple[str, str], ...]]]:
    """Yield (variant, corrections) for `text` with one word replaced, then with two."""
    substitutions = [
        (match, replacement)
        for pattern, replacement in _compile_patterns()
        for match in itertools.islice(pattern.finditer(text), 4)
    ]
    substitutions.sort(key=lambda substitution: substitution[0].start())
    for correction_count in range(1, _MAX_CORRECTIONS + 1):
        for combination in itertools.combinations(substitutions, correction_count):
            if all(
                first_match.end() <= second_match.start()
                for (first_match, _), (second_match, _) in itertools.pairwise(combination)
            ):
                variant = text
                for match, replacement in reversed(combination):
                    variant = variant[: match.start()] + replacement + variant[match.end() :]
                yield variant, tuple((match[0], replacement) for match, replacement in combination)


@cache
def _compile_patterns() -> list[tuple[re.Pattern[str], str]]:
    table = grammar_files.load_table("spelling")["speech_confusions"]
    return [
        (re.compile(rf"(?<![\w.'])({'|'.join(map(re.escape, homophones))})(?![\w']|\.\d)", re.IGNORECASE), replacement)
        for replacement, homophones in table.items()
    ]


def needs_confirmation(result: LineResult) -> bool:
    return isinstance(result, ClarificationRequest) and any(candidate.guess for candidate in result.candidates)


def _parse_strictly(text: str, context: LineContext) -> list[LocatedStatement]:
    """Parse `text`, or return [] if it needs clarification or further correction.

    Endless actions are also excluded, and so are definitions, because almost any text can parse as one.
    """
    if _FALSE_NUMBER.search(text):
        return []
    try:
        if any(remove_disfluencies(sentence)[0] != sentence for sentence in split_sentences(text)):
            # Reject a correction that creates a disfluency, such as "to for feet" corrected to "two four feet".
            return []
        located_statements = parse_line(text, context)
    except RejectionError:
        return []
    if isinstance(located_statements, ClarificationRequest):
        return []
    # A command that ends in "to" or "for", such as "turn left to", is more likely truncated than a homophone.
    is_truncated = re.search(r"\b(two|four)\W*$", text) and isinstance(located_statements[-1].statement, Command)
    statements = [statement for statement, _ in located_statements]
    if is_truncated or is_endless(statements) or any(isinstance(s, InputCorrections | Definition) for s in statements):
        return []
    return located_statements
