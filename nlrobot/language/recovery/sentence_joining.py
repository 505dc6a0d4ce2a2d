"""Joining of sentences where a full stop or question mark does not end the statement."""

import itertools
from dataclasses import replace

from nlrobot.ir.actions import Say, get_steps
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.statements import Command, Goodbye, Rule, SmallTalk
from nlrobot.language.lexer.tokenizer import Sentence, Word, split_words
from nlrobot.language.parser.builders.context import ParserEnvironment, StatementList
from nlrobot.language.parser.grammar import get_token_types
from nlrobot.language.parser.parse import parse_sentence
from nlrobot.language.recovery.self_corrections import is_bare_correction, starts_with_correction
from nlrobot.language.recovery.strategies import Recovery
from nlrobot.language.resolution.clarification import SentenceCandidate

_QUESTION_TYPES = {"BE", "HELPER", "WHY"}


def mark_joined(recoveries: list[Recovery], is_certain: bool) -> list[Recovery]:
    """Return `recoveries` flagged as parses of joined sentences, which need confirmation unless `is_certain`."""
    return [replace(recovery, is_exact=False, is_certain=recovery.is_certain and is_certain) for recovery in recoveries]


def is_continuation(sentence: Sentence, previous: SentenceCandidate, recoveries: list[Recovery]) -> bool:
    """Return whether `sentence` only extends `previous`, where `recoveries` are the parses of both joined.

    It must keep the type of statement, unless it states a condition: "Turn left. When you see a wall."
    """
    values = [value for recovery in recoveries for value in recovery.parsed.candidates[0].values]
    types = {type(value.statements[-1]) for value in values if isinstance(value, StatementList)}
    return types <= {type(previous.interpretations[0][-1])} or "WHEN" in get_token_types(sentence.texts[0])


def is_speech_continuation(previous: Sentence, candidate: SentenceCandidate, recoveries: list[Recovery]) -> bool:
    """Return whether `recoveries` continue the text of a "say" step in `previous`.

    In "say Hello! How are you?" the small talk is part of the text to speak.
    """
    last_statement = candidate.interpretations[0][-1]
    if "\n" in previous.terminator or not isinstance(last_statement, Command | Rule | Procedure):
        return False
    step = get_steps(last_statement.action)[-1]
    if not (isinstance(step, Say) and previous.texts[-1:] == split_words(step.text.rstrip("!"))[-1:]):
        return False
    values = [value for recovery in recoveries[:1] for value in recovery.parsed.candidates[0].values]
    return any(
        isinstance(e, StatementList) and (e.is_fragment or isinstance(e.statements[0], SmallTalk | Goodbye))
        for e in values
    )


def join_as_rule(question: Sentence, reply: Sentence, environment: ParserEnvironment) -> Sentence | None:
    """Join `question` and `reply` into a conditional, or return None.

    "Wall on the right? Turn left." is a conditional; "Is there a wall? Turn left." is a query and a command.
    """
    if question.terminator != "?" or get_token_types(question.texts[0]) & _QUESTION_TYPES:
        return None
    start = question.words[0].start
    combined_sentence = question.with_words((Word("if", start, start), *question.words)).concatenate(reply, ",")
    return combined_sentence if parse_sentence(combined_sentence, environment).candidates else None


def join_corrections(sentences: list[Sentence]) -> list[Sentence]:
    """Return `sentences` with each self-correction joined to the previous sentence, as in "Turn left. No, right"."""
    joined_sentences = sentences[:1]
    for previous_sentence, sentence in itertools.pairwise(sentences):
        is_same_line = "\n" not in previous_sentence.terminator
        if is_same_line and (starts_with_correction(sentence) or is_bare_correction(previous_sentence)):
            sentence = joined_sentences.pop().concatenate(sentence, ",")
        joined_sentences.append(sentence)
    return joined_sentences
