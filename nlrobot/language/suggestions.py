"""Suggested replacements for an input line. The session validates that each suggestion is executable."""

from contextlib import suppress

from nlrobot.language.candidates import format_full_line
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import StatementList
from nlrobot.language.parser.numbered_lists import split_line
from nlrobot.language.parser.parse import SentenceParse, parse_sentence
from nlrobot.language.recovery.disfluencies import remove_disfluencies
from nlrobot.language.recovery.strategies import ParseRecoverer
from nlrobot.language.recovery.suggestions import suggest_sentences
from nlrobot.language.resolution.previews import format_preview

_MAX_FAILED_SENTENCES = 3  # The maximum number of unparsable sentences in one line.
_MAX_WORDS = 60  # Counted including disfluencies. Recovery of a longer sentence is slow and never succeeds.
_ALTERNATIVE_COST_MARGIN = 4  # maximum cost above the best parse


def suggest_lines(line: str, context: LineContext) -> list[str]:
    """Return corrections of a rejected `line`. They differ only in its first failed sentence."""
    if "\n" in line.strip():
        return []
    with suppress(RejectionError):
        parses = (
            parse_sentence(sentence, context.environment)
            for sentence in split_line(line, context.lexicon, in_list=True)
        )
        failures = []
        for candidate in (candidate for candidate in parses if not candidate.candidates):
            if len(candidate.sentence.words) > _MAX_WORDS:
                return []
            failures += [candidate] * (not ParseRecoverer(candidate).find_recoveries())
        lines = [line] if 0 < len(failures) <= _MAX_FAILED_SENTENCES else []
        for failed_parse in reversed(failures) if lines else ():
            words, choices = failed_parse.sentence.words, _suggest_replacements(failed_parse)
            prefix, suffix = lines[0][: words[0].start], lines[0][words[-1].end :]
            if not (lines := [prefix + text.removesuffix("?") + suffix for text in choices]):
                break
        return [candidate.strip() for candidate in lines]
    return []


def _suggest_replacements(failed_parse: SentenceParse) -> list[str]:
    cleaned_sentence, is_certain = remove_disfluencies(failed_parse.sentence)
    if is_certain and cleaned_sentence != failed_parse.sentence:
        failed_parse = parse_sentence(cleaned_sentence, failed_parse.evaluator.environment)
    return suggest_sentences(failed_parse)


def suggest_alternatives(line: str, context: LineContext) -> list[str]:
    """Return alternative interpretations of a `line` that parsed, but not as intended."""
    lines = []
    with suppress(RejectionError):
        for sentence in split_line(line, context.lexicon, in_list=True):
            sentence_parse = parse_sentence(sentence, context.environment)
            for candidate in (
                [sentence_parse]
                if sentence_parse.candidates
                else [r.parsed for r in ParseRecoverer(sentence_parse).find_recoveries()]
            ):
                best_values = (value for value in candidate.values[:1] if isinstance(value, StatementList))
                excluded_texts = ["", *(format_preview(value.statements) for value in best_values)]
                for derivation in candidate.get_near_candidates(_ALTERNATIVE_COST_MARGIN):
                    alternative = derivation.values[0]
                    if (
                        isinstance(alternative, StatementList)
                        and format_preview(alternative.statements) not in excluded_texts
                    ):
                        lines.append(format_full_line(alternative.statements, sentence))
    return [candidate for candidate in lines if candidate]
