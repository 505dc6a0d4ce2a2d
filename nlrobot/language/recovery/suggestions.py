"""Suggestions of valid sentences with a small edit distance from a rejected one."""

from collections.abc import Iterator
from typing import NamedTuple

from nlrobot.ir import statements as s
from nlrobot.ir.actions import Action, Call, Drive, Say, Until, walk_action
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.games import ConfigureGame
from nlrobot.language.errors import RejectionError, TooComplexError
from nlrobot.language.lexer.tokenizer import QUOTATION, Sentence, split_sentences, split_words
from nlrobot.language.parser.builders.context import ParserEnvironment, StatementList
from nlrobot.language.parser.derivations import ParseCandidate
from nlrobot.language.parser.earley import Chart, PredictionMode
from nlrobot.language.parser.forest_evaluation import ForestEvaluator, collect_tokens
from nlrobot.language.parser.grammar import get_grammar, get_token_types
from nlrobot.language.parser.identifiers import ARTICLES
from nlrobot.language.parser.parse import SentenceParse, parse_sentence
from nlrobot.language.parser.work_limit import WorkBudget
from nlrobot.language.recovery.edit_lattice import EditLattice, get_essential_words
from nlrobot.language.resolution.previews import format_preview

_MAX_WORDS = 30
_WORK_LIMIT = 120_000
_BEAM_WIDTH = 12
_WANDER_VERBS = {"wander", "explore", "roam"}
_COST_MARGIN = 9  # maximum cost above the best suggestion
_SUGGESTIBLE_TYPES = (
    s.Command | s.Rule | s.NegatedCommand | s.Prohibition | s.Question | s.RuleChange | s.ListRules | s.AskWhy
    | s.SceneChange | s.ExtendMotion | s.StopAfter | s.SetUnit | s.ShowPicture | s.ExportPython | Procedure
    | ConfigureGame
)  # fmt: skip


def suggest_sentences(failed_parse: SentenceParse) -> list[str]:
    """Return valid sentences close to `failed_parse`, most likely first.

    Each preserves the numbers, units, sides and negations.
    """
    sentence = failed_parse.sentence
    if len(sentence.words) > _MAX_WORDS:
        return []
    lattice = EditLattice(failed_parse.chart.lattice)
    try:
        chart = Chart(get_grammar(), lattice, "start", PredictionMode.FINISHABLE, WorkBudget(limit=_WORK_LIMIT))
        derivations = ForestEvaluator(chart, failed_parse.evaluator.environment, _BEAM_WIDTH).get_ranked(
            len(lattice.words)
        )
    except TooComplexError:
        derivations = []
    ranked_suggestions = [(r.cost, text) for r in derivations if (text := _format_suggestion(r, lattice, failed_parse))]
    return [
        *_suggest_quotation(sentence),
        *(text for cost, text in ranked_suggestions if cost <= ranked_suggestions[0][0] + _COST_MARGIN),
    ]


def _suggest_quotation(sentence: Sentence) -> Iterator[str]:
    texts = sentence.texts
    if (
        "say" in texts[:-1]
        and QUOTATION not in texts
        and not {"when", "whenever", "if"} & {*texts[texts.index("say") :]}
    ):
        start = texts.index("say") + 1
        start += texts[start] in (":", ",") and start + 1 < len(texts)
        yield f'{sentence.get_source_text(0, start)} "{sentence.get_source_text(start, len(texts))}"'


class _Edits(NamedTuple):
    """The edits that a derivation applied to the sentence, excluding filler words."""

    unchanged: list[str]
    deleted: list[str]
    substituted: list[tuple[str, str]]
    inserted: list[str]
    has_inner_edit: (
        bool  # True if a word was inserted, or deleted mid-sentence, so the text may parse but be unidiomatic.
    )


def _collect_edits(alignment: dict[int, str], lattice: EditLattice) -> _Edits:
    positions = [n for n in range(1, len(lattice.words), 2) if "FILLER" not in get_token_types(lattice.words[n])]
    deleted_positions = [n for n in positions if n not in alignment]
    inserted = [new_text for position, new_text in alignment.items() if not position % 2]
    return _Edits(
        unchanged=[lattice.words[n] for n in positions if alignment.get(n) == ""],
        deleted=[lattice.words[n] for n in deleted_positions],
        substituted=[(lattice.words[n], new_text) for n, new_text in alignment.items() if new_text and n % 2],
        inserted=inserted,
        has_inner_edit=bool(inserted) or any(min(alignment) < n < max(alignment) for n in deleted_positions),
    )


def _format_suggestion(derivation: ParseCandidate, lattice: EditLattice, failed_parse: SentenceParse) -> str:
    """Return the text of `derivation`, or "" if it is not a plausible suggestion."""
    if derivation.rejection or not isinstance(statement_list := derivation.values[0], StatementList):
        return ""
    alignment = dict(pair for _, token in collect_tokens(derivation) for pair in token.suggested_words)
    edits, text = _collect_edits(alignment, lattice), _join_words(alignment, lattice)
    essential_words = {*get_essential_words(failed_parse.sentence.texts)}
    replaced_words = {old_text for old_text, new_text in edits.substituted if new_text in ("don't", "your lights")}
    if essential_words - replaced_words - {*split_words(text)} or not _is_plausible(
        statement_list, edits, failed_parse
    ):
        return ""
    if not (rendered_text := format_preview(statement_list.statements)):
        # A question or a request has no canonical form: offer only an unbroken run of the user's words.
        is_respelled = all(old not in get_grammar().vocabulary for old, _ in edits.substituted)
        is_unbroken = not edits.has_inner_edit or isinstance(statement_list.statements[0], ConfigureGame)
        return text if is_respelled and is_unbroken else ""
    required_words = {word for word in essential_words if word[0].isdigit() or word in ("left", "right")}
    has_required_words = required_words <= {*split_words(rendered_text)} or not edits.has_inner_edit
    is_concise = len(rendered_text) < 2 * len(text) + 10 or not edits.has_inner_edit
    is_valid = has_required_words and is_concise and _is_round_trip(rendered_text, failed_parse.evaluator.environment)
    return rendered_text if is_valid else ""


def _is_round_trip(rendered: str, environment: ParserEnvironment) -> bool:
    """Return whether every parse of `rendered` renders as `rendered` again."""
    try:
        parses = [parse_sentence(sentence, environment).values for sentence in split_sentences(rendered)]
    except RejectionError:
        return False
    previews = [
        {format_preview(value.statements) for value in values if isinstance(value, StatementList)} for values in parses
    ]
    return all(len(texts) == 1 for texts in previews) and ". ".join(map(min, previews)) == rendered


def _is_plausible(statement_list: StatementList, edits: _Edits, failed_parse: SentenceParse) -> bool:
    """Return whether `edits` preserve enough of the input for `statement_list` to be suggested."""
    retained_count = len(edits.unchanged) + len(edits.substituted)
    if statement_list.is_fragment or statement_list.needs_confirmation or 2 * retained_count < len(edits.deleted):
        return False
    # Be stricter if no unit indicates a command, so that "blue is left" is not corrected to a turn.
    if not any("UNIT" in get_token_types(word) for word in edits.unchanged):
        is_mostly_edited = edits.deleted and (edits.substituted or edits.inserted) and retained_count < 4
        if is_mostly_edited or statement_list.starts_verbless:
            return False
    for statement in statement_list.statements:
        match statement:
            case s.Command(action):
                is_past_question = failed_parse.sentence.texts[:2] == ["did", "you"]
                is_plausible = not is_past_question and _is_plausible_command(action, edits)
            case s.NegatedCommand() if statement_list.statements[1:]:
                is_plausible = not (edits.deleted or edits.inserted or edits.substituted)
            case Procedure(name):
                is_plausible = retained_count > 1 and _is_definition_heading(name, failed_parse)
            case s.Prohibition():
                is_plausible = (
                    not edits.deleted
                )  # Forbid deletions in a prohibition, so that "never go faster" does not become "never go".
            case _:
                is_plausible = retained_count > 1 and isinstance(statement, _SUGGESTIBLE_TYPES)
        if not is_plausible:
            return False
    return True


def _is_plausible_command(action: Action, edits: _Edits) -> bool:
    steps, token_types = (
        [*walk_action(action)],
        {token_type for word in edits.unchanged for token_type in get_token_types(word)},
    )
    if any(isinstance(step, Say) for step in steps):
        requests_speech = "SAY" in token_types or edits.substituted
        if not requests_speech or (edits.substituted and {"me", "us"} & {*edits.unchanged[:1]}):
            return False  # Reject speech that was not requested, so that "tell me a joke" does not become a "say" step.
    calls_wander = any(isinstance(step, Call) and step.name == "wander" for step in steps)
    if calls_wander and _WANDER_VERBS.isdisjoint(edits.unchanged) and not edits.substituted:
        return (
            False  # Reject wandering that was not requested, so that "go around the table" does not become "go around".
        )
    if Drive(None) in steps and not any(isinstance(step, Until) for step in steps):
        return False
    # Reject an open-ended motion whose target was deleted, as in "reverse to the door", or that is a bare verb.
    is_bare = all(get_token_types(word) & {"MOVE", "YOU", "HELPER"} for word in edits.unchanged)
    is_target_deleted = any("UP_TO" in get_token_types(word) for word in edits.deleted)
    return not (is_open_ended(action) and ((is_bare and not edits.substituted) or is_target_deleted))


def _is_definition_heading(name: str, failed_parse: SentenceParse) -> bool:
    words, length = failed_parse.sentence.texts, len(name.split())
    starts = (n for n in range(4) if words[n : n + length] == name.split())
    next_words = (words[n + length : n + length + 1] for n in starts)
    return any(next_word in ([","], [":"], ["means"], ["a"], ["an"]) for next_word in next_words)


def _join_words(alignment: dict[int, str], lattice: EditLattice) -> str:
    sentence, parts = lattice.sentence, list[str]()
    end_offset = 0
    for position, new_text in sorted(alignment.items()):
        word, previous_position = sentence.words[position], position - 2
        if previous_position > 0 and position % 2 and previous_position not in alignment:
            skipped_word = lattice.words[previous_position]
            parts += [skipped_word] * (skipped_word in (*ARTICLES, ",") and bool(parts))
        if (
            new_text or word.end > end_offset
        ):  # Emit a contraction only once, since its two words share one source span.
            parts.append(new_text or sentence.get_source_text(position, position + 1))
        end_offset = word.end if position % 2 else end_offset
    text = " ".join(parts).replace(" ,", ",").replace(" :", ":").replace("( ", "(").replace(" )", ")")
    return text.strip(",: ") + "?" * ("?" in sentence.terminator)
