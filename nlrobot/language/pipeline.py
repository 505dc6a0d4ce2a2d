"""The pipeline from a line of text to statements or a clarification request. No robot I/O."""

from nlrobot.language.candidates import annotate_moves, build_candidate
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError, SentenceSyntaxError, SpeedError, TooComplexError, quote_text
from nlrobot.language.lexer.blocks import check_block_has_body
from nlrobot.language.lexer.move_notation import merge_move_tokens, strip_move_number
from nlrobot.language.lexer.separators import check_separators
from nlrobot.language.lexer.tokenizer import Sentence, validate_text
from nlrobot.language.parser.builders.context import StatementList
from nlrobot.language.parser.numbered_lists import split_line
from nlrobot.language.parser.parse import SentenceParse, parse_sentence
from nlrobot.language.parser.variable_names import check_assignment_target
from nlrobot.language.parser.work_limit import WorkBudget
from nlrobot.language.recovery.diagnostics import diagnose_parse_failure
from nlrobot.language.recovery.disfluencies import remove_duplicate_words
from nlrobot.language.recovery.sentence_joining import (
    is_continuation,
    is_speech_continuation,
    join_as_rule,
    join_corrections,
    mark_joined,
)
from nlrobot.language.recovery.strategies import ParseRecoverer, Recovery
from nlrobot.language.recovery.undefined_variables import diagnose_undefined_variable
from nlrobot.language.resolution import missing_arguments
from nlrobot.language.resolution.clarification import LineResult, SentenceCandidate, resolve_candidates
from nlrobot.language.resolution.defaults import apply_defaults


def parse_line(line: str, context: LineContext | None = None) -> LineResult:
    """Parse `line`, which may be a block, into statements or a clarification request.

    A blank line gives no statements. Raise RejectionError unless all of `line` is valid.
    """
    context = context or LineContext()
    try:
        return parse_line_with_budget(line, context, WorkBudget(line))
    except SpeedError as error:
        raise SpeedError(context.top_speed_m_s, error.column) from None
    except _ParseFailedError as failure:
        raise diagnose_undefined_variable(failure.furthest_parse) or diagnose_parse_failure(
            failure.furthest_parse
        ) from None


class _ParseFailedError(SentenceSyntaxError):
    def __init__(self, furthest_parse: SentenceParse) -> None:
        super().__init__("I didn't understand that.")
        self.furthest_parse = furthest_parse


def parse_line_with_budget(line: str, context: LineContext, budget: WorkBudget) -> LineResult:
    """Parse like `parse_line`, within `budget` and without diagnosing a parse failure."""
    validate_text(line)
    check_separators(line)
    try:
        return resolve_candidates(_build_candidates(line, context, budget))
    except RecursionError:
        raise TooComplexError from None


def _build_candidates(line: str, context: LineContext, budget: WorkBudget) -> list[SentenceCandidate]:
    def parse_in_context(sentence: Sentence) -> SentenceParse:
        return parse_sentence(sentence, context.environment, context.sentence_symbol, budget)

    line = strip_move_number(line) if context.has_pieces else line
    raw_sentences = split_line(
        line,
        context.lexicon,
        context.start_symbol == "in_game",
        context.in_list,
        lambda sentence: bool(parse_in_context(sentence).candidates),
    )
    sentences = join_corrections(raw_sentences)
    is_single_sentence = len(sentences) == 1
    candidates: list[SentenceCandidate] = []
    previous_state: tuple[Sentence, LineContext] | None = None
    while sentences:
        sentence = sentences.pop(0)
        check_assignment_target(sentence)
        rule = join_as_rule(sentence, sentences[0], context.environment) if sentences else None
        if rule:
            sentence = rule
            del sentences[0]
        sentence = merge_move_tokens(sentence) if context.has_pieces else sentence
        initial_parse = parse_in_context(remove_duplicate_words(sentence, context.lexicon))
        recoverer = ParseRecoverer(initial_parse)
        recoveries = _recover_parse(initial_parse, recoverer)
        if rule:
            recoveries = mark_joined(recoveries, is_certain=False)
        if previous_state and is_speech_continuation(previous_state[0], candidates[-1], recoveries):
            sentence, context = previous_state[0].concatenate(sentence), previous_state[1]
            recoveries = _recover_parse(parse_in_context(sentence)) or recoveries
            candidates.pop()
        if recoveries and not is_single_sentence:
            _check_not_fragment(recoveries[0].parsed)
        # Retry with the adjacent sentence joined, since a full stop may split one statement: "Here is how to wiggle.
        # Turn left."
        if not recoveries and sentences and initial_parse.chart.max_index == len(initial_parse.sentence.words):
            sentence = sentence.concatenate(sentences.pop(0), ":")
            recoveries = mark_joined(_recover_parse(parse_in_context(sentence)), is_certain=True)
        elif not recoveries and previous_state and "\n" not in previous_state[0].terminator:
            continuation, context = sentence, previous_state[1]
            sentence = previous_state[0].concatenate(continuation, ",")
            recoveries = _recover_parse(parse_in_context(sentence))
            recoveries = mark_joined(recoveries, is_continuation(continuation, candidates.pop(), recoveries))
        if not recoveries:
            check_block_has_body(initial_parse.sentence)
            raise _ParseFailedError(recoverer.furthest_parse)
        previous_state = sentence, context
        try:
            candidates.append(
                build_candidate(recoveries, context, candidates[-1].interpretations[0][-1] if candidates else None)
            )
            words_removed = len(recoveries[0].parsed.sentence.words) < len(initial_parse.sentence.words)
            candidates[-1] = annotate_moves(candidates[-1], sentence, words_removed)
            for statement in candidates[-1].interpretations[0] if sentences else ():
                context = context.apply_statement(
                    statement if missing_arguments.find_incomplete_step(statement) else apply_defaults(statement)
                )
        except RejectionError as error:
            error.column = error.column or sentence.get_column(0)
            raise
    return candidates


def _recover_parse(sentence_parse: SentenceParse, recoverer: ParseRecoverer | None = None) -> list[Recovery]:
    recoverer = recoverer or ParseRecoverer(sentence_parse)
    if sentence_parse.candidates:
        # Retry an incomplete parse without disfluencies: "go half a half a metre" otherwise parses with a unitless 0.5.
        cleaned_recovery = None if _is_complete(sentence_parse) else recoverer.parse_without_disfluencies()
        return [
            cleaned_recovery
            if cleaned_recovery and _is_complete(cleaned_recovery.parsed)
            else Recovery(sentence_parse, is_exact=True)
        ]
    recoveries = recoverer.find_recoveries()
    valid_recoveries = [recovery for recovery in recoveries if not recovery.parsed.candidates[0].rejection]
    return valid_recoveries or [recovery for recovery in recoveries if recovery.is_certain][:1]


def _is_complete(sentence_parse: SentenceParse) -> bool:
    if len(sentence_parse.candidates) != 1 or sentence_parse.candidates[0].rejection:
        return False
    (value,) = sentence_parse.values
    return isinstance(value, StatementList) and not any(map(missing_arguments.find_incomplete_step, value.statements))


def _check_not_fragment(sentence_parse: SentenceParse) -> None:
    """Raise RejectionError if `sentence_parse` is a fragment, such as "wall on the left".

    A fragment is ambiguous in a line that contains other sentences.
    """
    if any(isinstance(value, StatementList) and value.is_fragment for value in sentence_parse.candidates[0].values):
        sentence = sentence_parse.sentence
        message = f"I can't tell if {quote_text(sentence.get_source_text(0, len(sentence.words)))} is a question."
        raise RejectionError(f"{message} If so, end it with a question mark.", "", sentence.get_column(0))
