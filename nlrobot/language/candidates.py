"""Conversion of a sentence's parses into candidate statements, with anaphora resolved."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import starmap

from nlrobot.ir.definitions import Procedure, Variable
from nlrobot.ir.games import PlayMove, merge_move_parses
from nlrobot.ir.statements import Command, FollowUp, InputCorrections, NameLastCommand, RepeatLast, SetUnit, Statement
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.lexer.tokenizer import QUOTATION, Sentence
from nlrobot.language.parser.builders.context import StatementList
from nlrobot.language.parser.forest_evaluation import ALTERNATIVE_COST
from nlrobot.language.recovery.acceptance import is_guess
from nlrobot.language.recovery.move_mentions import is_move_mention
from nlrobot.language.recovery.self_corrections import starts_with_correction
from nlrobot.language.recovery.strategies import Recovery
from nlrobot.language.resolution import missing_arguments
from nlrobot.language.resolution.anaphora import resolve_follow_up
from nlrobot.language.resolution.clarification import SentenceCandidate
from nlrobot.language.resolution.previews import format_preview
from nlrobot.language.resolution.type_checks import declare_variables


def build_candidate(recoveries: list[Recovery], context: LineContext, previous: Statement | None) -> SentenceCandidate:
    resolved = [
        (recovery, _resolve_interpretation(option, context, previous))
        for recovery in recoveries
        for option in _iter_interpretations(recovery)
    ]
    interpretations = _filter_by_units([interpretation for _, interpretation in resolved], context)
    if context.in_list:
        interpretations = _prefer_definition(interpretations)
    moves = [r[-1] for r in interpretations if isinstance(r[-1], PlayMove) and r[:-1] == interpretations[0][:-1]]
    if len(moves) == len(interpretations) > 1 and len({(m.origin, m.piece) for m in moves}) == 1:
        interpretations = [(*interpretations[0][:-1], merge_move_parses(moves))]
    parse_result = recoveries[0].parsed
    first_value, guess = parse_result.values[0], ""
    if (isinstance(first_value, StatementList) and first_value.needs_confirmation) or any(starmap(is_guess, resolved)):
        guess = format_preview(interpretations[0]) or _format_recovery(recoveries[0])
    alternatives = [
        option.values[0] for option in parse_result.get_near_candidates(ALTERNATIVE_COST) if option.is_alternative
    ]
    lines = (
        format_full_line(option.statements, parse_result.sentence)
        for option in alternatives
        if isinstance(option, StatementList)
    )
    if len(interpretations) == 1 and (suggested_lines := tuple(filter(None, lines))):
        interpretations = [(InputCorrections((), suggested_lines), *interpretations[0])]
    return SentenceCandidate(tuple(interpretations), parse_result.sentence.get_column(0), guess)


def _prefer_definition(interpretations: list[tuple[Statement, ...]]) -> list[tuple[Statement, ...]]:
    """Resolve "To get past the box, ..." as a definition, for a script, which cannot answer a question."""
    match interpretations:
        case [(Command(action),), (Procedure(name, body),)] if action == body and " " in name:
            return interpretations[1:]
    return interpretations


def _filter_by_units(interpretations: list[tuple[Statement, ...]], context: LineContext) -> list[tuple[Statement, ...]]:
    """Return the `interpretations` with consistent units, or raise the first one's error."""
    valid_interpretations, errors = [], []
    for interpretation in interpretations:
        lexicon = context.lexicon
        try:
            for statement in interpretation:
                lexicon = declare_variables(statement, lexicon, context.checks_units)
                lexicon += (statement,) if isinstance(statement, Variable) else ()
            valid_interpretations.append(interpretation)
        except RejectionError as error:
            errors.append(error)
    if not valid_interpretations:
        raise errors[0]
    return valid_interpretations


def annotate_moves(candidate: SentenceCandidate, sentence: Sentence, words_removed: bool) -> SentenceCandidate:
    """Flag each move in `candidate` that corrects the previous move or is only mentioned.

    If `words_removed`, also flag it as a guess: in chess, any word that recovery removed may be significant.
    """

    def annotate_move(move: PlayMove) -> PlayMove:
        texts = sentence.texts
        is_correction = starts_with_correction(sentence) or "instead" in texts
        is_numbered = (
            not move.descriptions and texts[1:] and parse_number(texts, 1)
        )  # A leading "no" before a number abbreviates "number", as in "no 9", and is not a correction.
        move = replace(
            move,
            is_correction=is_correction or (texts[0] == "no" and not is_numbered),
            is_tentative=is_move_mention(move, sentence),
        )
        return move.to_guess() if words_removed else move

    interpretations = (
        tuple(
            annotate_move(statement) if isinstance(statement, PlayMove) else statement for statement in interpretation
        )
        for interpretation in candidate.interpretations
    )
    return candidate._replace(interpretations=tuple(interpretations))


def _iter_interpretations(recovery: Recovery) -> Iterator[tuple[Statement, ...]]:
    corrections = (InputCorrections(recovery.typos),) if recovery.typos else ()
    for value in recovery.parsed.values:
        assert isinstance(value, StatementList)
        yield (*corrections, *value.statements)


def _format_recovery(recovery: Recovery) -> str:
    sentence = recovery.parsed.sentence
    words = (
        sentence.get_source_text(n, n + 1) if word.text == QUOTATION else word.text
        for n, word in enumerate(sentence.words)
    )
    return " ".join(words).replace(" ,", ",")


def _resolve_interpretation(
    interpretation: tuple[Statement, ...], context: LineContext, previous: Statement | None
) -> tuple[Statement, ...]:
    statements: list[Statement] = []
    for statement in interpretation:
        # A follow-up such as "again" is left unresolved if a command precedes it on the line; they are merged later.
        follows_command = isinstance(statement, RepeatLast | NameLastCommand) and isinstance(
            previous, Command | RepeatLast
        )
        if isinstance(statement, FollowUp) and not follows_command:
            statement = resolve_follow_up(statement, context.last_action)
        statement = missing_arguments.apply_default_unit(statement, context.default_unit)
        if isinstance(statement, Command | SetUnit):
            context = context.apply_statement(statement)
        statements.append(statement)
        previous = previous if isinstance(statement, InputCorrections) else statement
    return tuple(statements)


def format_full_line(statements: tuple[Statement, ...], sentence: Sentence) -> str:
    """Return the input line with `sentence` replaced by `statements`, or "" if they cannot be formatted."""
    text = format_preview(statements)
    return sentence.replace_span(0, len(sentence.words), text) if text else ""
