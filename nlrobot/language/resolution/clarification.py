"""Clarification questions for ambiguous or incomplete input, and their answers."""

from dataclasses import dataclass
from typing import NamedTuple

from nlrobot import limits
from nlrobot.ir.quantities import Quantity
from nlrobot.ir.statements import GiveAnswer, InputCorrections, LocatedStatement, Statement
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.tokenizer import split_sentences, validate_text
from nlrobot.language.parser.builders.context import ParserEnvironment
from nlrobot.language.parser.builders.sentences import ParsedAnswer
from nlrobot.language.parser.parse import parse_sentence
from nlrobot.language.rendering.actions import format_list
from nlrobot.language.rendering.summaries import format_statement
from nlrobot.language.resolution import missing_arguments
from nlrobot.language.resolution.defaults import apply_defaults
from nlrobot.language.resolution.merging import merge_statements
from nlrobot.language.resolution.previews import format_preview

_MAX_CHOICES = 3


class SentenceCandidate(NamedTuple):
    """The possible interpretations of one sentence, before clarification."""

    interpretations: tuple[tuple[Statement, ...], ...]
    column: int
    guess: str = ""  # a corrected sentence that the user must confirm


@dataclass(frozen=True)
class ClarificationRequest:
    question: str
    column: int
    candidates: tuple[SentenceCandidate, ...]
    choices: tuple[str, ...] = ()  # A complete input line for each choice; empty if any choice cannot be rendered.
    needs_unit: bool = False


LineResult = list[LocatedStatement] | ClarificationRequest


def parse_answers(line: str) -> list[object]:
    """Return every unit, quantity, side, number or boolean that `line` can be parsed as."""
    try:
        validate_text(line)
        sentences = split_sentences(line)
        values = parse_sentence(sentences[0], ParserEnvironment(), "answer").values if len(sentences) == 1 else []
    except RejectionError:
        return []
    # "Second" is both a unit and an ordinal; the pending question disambiguates.
    return [value.value for value in values if isinstance(value, ParsedAnswer)]


def parse_value_answer(line: str) -> GiveAnswer | None:
    """Parse `line` as the answer to a step that prompts for a value, or return None."""
    for answer in parse_answers(line):
        quantity = Quantity(answer) if isinstance(answer, float) else answer
        if isinstance(quantity, Quantity) and abs(quantity.base_value) <= limits.MAX_MAGNITUDE:
            return GiveAnswer(quantity)
    return None


def apply_answers(request: ClarificationRequest, answers: list[object]) -> LineResult | None:
    """Resolve `request` with the first applicable of `answers`, or return None."""
    candidates = list(request.candidates)
    for answer in answers:
        for index, candidate in enumerate(candidates):
            if candidate.guess and len(candidate.interpretations) == 1:
                if answer is True:
                    candidates[index] = candidate._replace(guess="")
                    return resolve_candidates(candidates)
                break
            if len(candidate.interpretations) > 1 or any(
                map(missing_arguments.find_incomplete_step, candidate.interpretations[0])
            ):
                if interpretation := _apply_answer(candidate, answer):
                    candidates[index] = candidate._replace(interpretations=(interpretation,), guess="")
                    return resolve_candidates(candidates)
                break
    return None


def _apply_answer(candidate: SentenceCandidate, answer: object) -> tuple[Statement, ...] | None:
    if len(candidate.interpretations) > 1:
        choices = dict(enumerate(candidate.interpretations, 1)) | {-1: candidate.interpretations[-1]}
        return choices.get(int(answer)) if isinstance(answer, float) and answer in choices else None
    interpretation = candidate.interpretations[0]
    for index, statement in enumerate(interpretation):
        if incomplete_step := missing_arguments.find_incomplete_step(statement):
            completed_statement = missing_arguments.fill_argument(statement, incomplete_step, answer)
            return (
                (*interpretation[:index], completed_statement, *interpretation[index + 1 :])
                if completed_statement
                else None
            )
    return None


def resolve_candidates(candidates: list[SentenceCandidate]) -> LineResult:
    # Check limits first, so that the user is not asked about a line that will be rejected.
    choices = [_collect_choices(candidate) for candidate in candidates]
    candidates = [d._replace(interpretations=tuple(c.values())) for d, c in zip(candidates, choices, strict=True)]
    for candidate, options in zip(candidates, choices, strict=True):
        if len(options) > 1 and all(lines := _format_choice_lines(candidates, candidate)):
            question = "I can read that in more than one way. Which do you mean?"
            return ClarificationRequest(question, candidate.column, tuple(candidates), lines)
        if len(options) > 1:
            numbered_options = "".join(f"\n  {n}. {text}" for n, text in enumerate(options, 1))
            numbers = format_list([str(n + 1) for n in range(len(options))], "or")
            question = f"I can read that in more than one way:{numbered_options}\nWhich one: {numbers}?"
            return ClarificationRequest(question, candidate.column, tuple(candidates))
        if candidate.guess:
            return ClarificationRequest(
                f'Did you mean "{candidate.guess}"?',
                candidate.column,
                tuple(candidates),
                (candidate.guess,) if len(candidates) == 1 else (),
            )
        if incomplete_step := next(
            filter(None, map(missing_arguments.find_incomplete_step, candidate.interpretations[0])), None
        ):
            return ClarificationRequest(
                missing_arguments.format_question(incomplete_step),
                candidate.column,
                tuple(candidates),
                (),
                missing_arguments.needs_length_unit(incomplete_step),
            )
    located_statements = [
        LocatedStatement(statement, candidate.column)
        for candidate in candidates
        for statement in candidate.interpretations[0]
    ]
    return merge_statements([_apply_located_defaults(statement) for statement in merge_statements(located_statements)])


def _format_choice_lines(
    candidates: list[SentenceCandidate], ambiguous_candidate: SentenceCandidate
) -> tuple[str, ...]:
    lines = []
    for interpretation in ambiguous_candidate.interpretations:
        parts = (
            interpretation if candidate is ambiguous_candidate else candidate.interpretations[0]
            for candidate in candidates
        )
        located_statements = [LocatedStatement(statement, 1) for part in parts for statement in part]
        lines.append(format_preview(statement for statement, _ in merge_statements(located_statements)))
    return tuple(lines)


def _collect_choices(candidate: SentenceCandidate) -> dict[str, tuple[Statement, ...]]:
    """Return the distinct interpretations of `candidate`, keyed by their rendered text."""
    choices: dict[str, tuple[Statement, ...]] = {}
    for interpretation in candidate.interpretations:
        statements = [
            _apply_located_defaults(LocatedStatement(statement, candidate.column)).statement
            for statement in interpretation
        ]
        statements = [statement for statement in statements if not isinstance(statement, InputCorrections)]
        text = "; and ".join(map(format_statement, statements)) if len(candidate.interpretations) > 1 else ""
        choices.setdefault(text, interpretation)
    return dict(list(choices.items())[:_MAX_CHOICES])


def _apply_located_defaults(located_statement: LocatedStatement) -> LocatedStatement:
    try:
        return located_statement._replace(statement=apply_defaults(located_statement.statement))
    except RejectionError as error:
        error.column = located_statement.column
        raise
