"""Ranking of a speech recogniser's hypotheses by how well they parse.

The probabilities of hypotheses with the same interpretation are summed. A hypothesis that fails to parse has a low
weight, because speech addressed to a robot is far more likely to be valid input.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain

from nlrobot.ir.definitions import Definition
from nlrobot.ir.statements import AskWhether, EditRules, Goodbye, InputCorrections, NegatedCommand, SmallTalk
from nlrobot.language import grammar_files
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.homophones import needs_confirmation, parse_transcript
from nlrobot.language.lexer.numbers import SINGLE_WORD_NUMBERS
from nlrobot.language.parser.identifiers import ARTICLES
from nlrobot.language.recovery.spelling import is_known
from nlrobot.language.resolution.clarification import ClarificationRequest, parse_answers

Hypotheses = Sequence[tuple[str, float]]  # (text, probability), most likely first

_UNPARSED_WEIGHT, _SPURIOUS_WEIGHT, _CORRECTED_WEIGHT = 0.04, 0.1, 0.5
# Thresholds for acting without confirmation; the ratios are relative to the best weight.
_MIN_WEIGHT = 0.02
_MAX_COMPETING_RATIO, _MAX_UNPARSED_RATIO = 0.1, 0.35
_REJECTION_RATIO = 1.5  # above this unparsed ratio, the top hypothesis is rejected
_NEGATION = re.compile(r"n['’]t\b|\b(not|no|never|dont)\b", re.IGNORECASE)
_TRUNCATION_WEIGHT = (
    0.5  # The weight of a competing longer hypothesis, which indicates that words may have been dropped.
)
_CLEAR_SPEECH_WEIGHT = 0.3
# A word set off by a comma at either end, or a capitalised last word.
_ADDRESSEE = re.compile(r"^\w+(?=,)|(?<=, )\w+(?=\W*$)|(?<= )[A-Z][a-z]+(?=\W*$)")
_MIN_ADDRESSEE_RATIO = 0.1  # relative to the most likely hypothesis
# Matches a single-digit angle, because "sixty degrees" can be recognised as "six degrees" in every hypothesis.
_AMBIGUOUS_TENS = re.compile(r"(?<![\d.])(?<!ty[ -])\b([6-9]|six|seven|eight|nine)(°|,? degrees)", re.IGNORECASE)


def select_transcript(hypotheses: Hypotheses, context: LineContext, expects_answer: bool) -> tuple[str, bool]:
    """Return the best text in `hypotheses`, and whether it can run without confirmation."""
    groups: dict[Hashable, list[tuple[float, str]]] = defaultdict(list)
    unparsed_hypotheses = []
    for text, probability in hypotheses:
        interpretation, factor = _interpret_hypothesis(text, context, expects_answer)
        if interpretation is None:
            unparsed_hypotheses.append((text, probability))
        else:
            groups[interpretation].append((factor * probability, text))
    weights = {interpretation: sum(w for w, _ in group) for interpretation, group in groups.items()}
    if not any(weights.values()):
        return hypotheses[0][0], False
    best_interpretation = max(weights, key=weights.__getitem__)
    weight, text = weights[best_interpretation], max(groups.pop(best_interpretation))[1]
    unparsed_ratio = _UNPARSED_WEIGHT * sum(probability for _, probability in unparsed_hypotheses) / weight
    if unparsed_ratio > _REJECTION_RATIO:
        return hypotheses[0][0], False
    competing_weight = sum(
        other_weight * (_SPURIOUS_WEIGHT if _is_common_confusion(other_text, text) else 1)
        for other_weight, other_text in chain(*groups.values())
    )
    if not _NEGATION.search(text):
        # A hypothesis that contains a negation competes even if it fails to parse.
        competing_weight += sum(
            probability for other_text, probability in unparsed_hypotheses if _NEGATION.search(other_text)
        )
    competing_weight += sum(
        _TRUNCATION_WEIGHT * probability
        for other_text, probability in hypotheses
        if _has_more_words(other_text, text)
        and _interpret_hypothesis(other_text, context, expects_answer)[0] != best_interpretation
    )
    is_certain = (
        weight >= _MIN_WEIGHT
        and competing_weight <= _MAX_COMPETING_RATIO * weight
        and unparsed_ratio <= _MAX_UNPARSED_RATIO
    )
    is_certain &= not (_AMBIGUOUS_TENS.search(text) or _is_chatter(text, hypotheses, context))
    return text, is_certain and not _is_possible_negation(text, weight, context)


def _is_chatter(text: str, hypotheses: Hypotheses, context: LineContext) -> bool:
    """Return whether `text` may be meant for a person: it is a social phrase, or a likely hypothesis has a name."""
    patterns = grammar_files.load_table("spelling")["chatter"]
    normalized = _normalize_text(text)
    if not re.search(r"\d", normalized) and re.match(
        rf"((can|could|will) you |please )?({'|'.join(patterns)})\b", normalized
    ):
        return True
    min_probability = _MIN_ADDRESSEE_RATIO * hypotheses[0][1]
    return any(
        not is_known(match[0].lower(), context.lexicon) and not _is_accepted(other, context)
        for other, probability in hypotheses
        if probability >= min_probability
        for match in _ADDRESSEE.finditer(other)
    )


def _is_accepted(text: str, context: LineContext) -> bool:
    """Return whether `text` parses with no correction, so that any name in it is text or a new word."""
    return _interpret_hypothesis(text, context, expects_answer=False)[1] == 1


def _is_common_confusion(other_text: str, text: str) -> bool:
    """Return whether a recogniser often outputs `other_text` when `text` was spoken."""
    normalized_other, normalized_text = _normalize_text(other_text), _normalize_text(text)
    # "42 seconds" is less likely than "for two seconds"; 45 is exempt as a round number.
    split_number = re.sub(r"\b4\.?([1-46-9]) seconds", r"for \1 seconds", normalized_other)
    return (
        normalized_other != split_number == normalized_text or normalized_other == f"{normalized_text}s"
    )  # An extra final "s" is a common confusion, because a trailing breath is recognised as a plural.


def _has_more_words(other_text: str, text: str) -> bool:
    """Return whether `other_text` extends `text` with a suffix or a definition heading.

    For example, "back up, Sam" extends "back up", and "to wiggle, turn left" extends "turn left".
    """
    normalized_other, normalized_text = _normalize_text(other_text), _normalize_text(text)
    is_definition = normalized_other.startswith("to ") and normalized_other.split()[2:3] == normalized_text.split()[:1]
    return is_definition or normalized_other.startswith(f"{normalized_text} ")


def _normalize_text(text: str) -> str:
    words = re.findall(r"\d+\.\d+|[\w']+", text.lower())
    return " ".join(str(SINGLE_WORD_NUMBERS.get(word, word)) for word in words if word not in ARTICLES)


def _is_possible_negation(text: str, weight: float, context: LineContext) -> bool:
    """Return whether the first word of `text`, such as "then", may be a misrecognised "don't"."""
    table = grammar_files.load_table("spelling")["negation_confusions"]
    openers = table["often"] + (table["seldom"] if weight < _CLEAR_SPEECH_WEIGHT else [])
    first_word, _, remainder = text.lower().partition(" ")
    if first_word.strip(",.") not in openers or remainder.partition(" ")[0] in (*ARTICLES, "not", "don't"):
        return False
    statements = _interpret_hypothesis(f"don't {remainder}", context, expects_answer=False)[0]
    return isinstance(statements, tuple) and isinstance(statements[0], NegatedCommand | EditRules)


def _interpret_hypothesis(text: str, context: LineContext, expects_answer: bool) -> tuple[Hashable | None, float]:
    if expects_answer and (answers := parse_answers(text)):
        return tuple(answers), 1
    try:
        result = parse_transcript(text, context)
    except RejectionError:
        return None, 0
    if isinstance(result, ClarificationRequest):
        return (None, 0) if needs_confirmation(result) else (result.question, _SPURIOUS_WEIGHT)
    statements = tuple(statement for statement, _ in result if not isinstance(statement, InputCorrections))
    # Almost any fragment can parse as one of these statement types.
    is_spurious = any(
        isinstance(statement, SmallTalk | Goodbye | Definition)
        or (isinstance(statement, AskWhether) and "?" not in text)
        for statement in statements
    )
    return statements or None, _SPURIOUS_WEIGHT if is_spurious else _CORRECTED_WEIGHT if len(statements) < len(
        result
    ) else 1
