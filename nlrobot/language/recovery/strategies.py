"""Recovery strategies for a failed parse: disfluency removal, then spelling correction.

Every attempt must parse completely, so a word is never deleted only because it is unknown.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from nlrobot.language import grammar_files
from nlrobot.language.errors import TooComplexError
from nlrobot.language.lexer.tokenizer import QUOTATION, Sentence, Word, split_words
from nlrobot.language.parser.forest_evaluation import collect_tokens
from nlrobot.language.parser.parse import SentenceParse, parse_sentence
from nlrobot.language.recovery.disfluencies import remove_disfluencies
from nlrobot.language.recovery.self_corrections import iter_self_corrections, mark_hesitation_corrections
from nlrobot.language.recovery.spelling import is_known, load_homophones, suggest_spellings

_MAX_CORRECTIONS = 3
_COST_MARGIN = 1
_FREE_TEXT_TYPES = {"SAY", "TEACH", "MEANS", "RUN_ON", "CALL_THAT", "MARK_PLACE", "COUNT_AS", "LOAD", "SAVE"}
_FREE_TEXT_TYPES |= {"COUNT_YOURSELF", "THAT_MEANS", "NAME"}
_MAX_TYPOS = 8
_TYPO_LOOKAHEAD = (
    7  # The number of words to check from the error position, since a later typo can make an entire phrase fail.
)


@dataclass(frozen=True)
class Recovery:
    parsed: SentenceParse
    is_certain: bool = True  # If False, the recovery requires confirmation.
    typos: tuple[tuple[str, str], ...] = ()
    edit_count: int = 0
    is_exact: bool = False  # if True, the sentence parsed as it was typed


class ParseRecoverer:
    """Error recovery for one failed parse. All attempts share the line's work limit."""

    def __init__(self, failed_parse: SentenceParse) -> None:
        self._failed_parse = failed_parse
        # The parse that matched the most words after unambiguous typo corrections; used to report the error position.
        self.furthest_parse = failed_parse

    def find_recoveries(self) -> list[Recovery]:
        """Return the best recoveries: several only if different spellings rank equally."""
        attempts = [Recovery(self._failed_parse)]
        try:
            for sentence, is_certain in self._iter_cleaned_sentences():
                attempts.append(Recovery(self._parse(sentence), is_certain))
                if attempts[-1].parsed.candidates:
                    return [] if self._has_truncated_name(attempts[-1].parsed) else attempts[-1:]
            for attempt in attempts[:3]:
                if recoveries := list(self._correct_spelling(attempt)):
                    min_edits = min(recovery.edit_count for recovery in recoveries)
                    closest_recoveries = [recovery for recovery in recoveries if recovery.edit_count == min_edits]
                    # Discard spellings whose parse cost is well above the minimum.
                    min_cost = min(recovery.parsed.candidates[0].cost for recovery in closest_recoveries)
                    return [r for r in closest_recoveries if r.parsed.candidates[0].cost <= min_cost + _COST_MARGIN]
        except TooComplexError:
            pass
        return []

    def parse_without_disfluencies(self) -> Recovery | None:
        cleaned_sentence, is_certain = remove_disfluencies(self._failed_parse.sentence)
        try:
            return (
                Recovery(self._parse(cleaned_sentence))
                if is_certain and cleaned_sentence != self._failed_parse.sentence
                else None
            )
        except TooComplexError:
            return None

    def _has_truncated_name(self, cleaned_parse: SentenceParse) -> bool:
        """Return whether disfluency removal deleted known words from the name that `cleaned_parse` defines.

        For example, "to say hello to my friend, ..." must not be reduced to "to my friend, ...".
        """
        names = [t for _, t in collect_tokens(cleaned_parse.candidates[0]) if t.token_type == "NAME"]
        end = cleaned_parse.sentence.words[names[0].end - 1].end if names else 0
        original_words = {word.text for word in self._failed_parse.sentence.words if word.end <= end}
        removed_words = original_words - {
            *cleaned_parse.sentence.texts,
            *grammar_files.load_table("spelling")["hesitations"],
        }
        return any(is_known(word, ()) and word != "," for word in removed_words)

    def _parse(self, sentence: Sentence) -> SentenceParse:
        chart = self._failed_parse.chart
        return parse_sentence(sentence, self._failed_parse.evaluator.environment, chart.start, chart.budget)

    def _iter_cleaned_sentences(self) -> Iterator[tuple[Sentence, bool]]:
        sentence = self._failed_parse.sentence
        cleaned_sentence, is_certain = remove_disfluencies(sentence)
        if cleaned_sentence != sentence:
            yield cleaned_sentence, is_certain
        yield from _iter_corrections(cleaned_sentence, is_certain, _MAX_CORRECTIONS)
        if (marked_sentence := mark_hesitation_corrections(sentence)) != sentence:
            yield from _iter_corrections(*remove_disfluencies(marked_sentence), _MAX_CORRECTIONS)

    def _correct_spelling(self, partial_recovery: Recovery) -> Iterator[Recovery]:
        chart, sentence = partial_recovery.parsed.chart, partial_recovery.parsed.sentence
        lexicon, texts = chart.lattice.lexicon, sentence.texts
        lookahead = range(chart.max_index, min(len(texts), chart.max_index + _TYPO_LOOKAHEAD))
        typo_indexes = [n for n in lookahead if suggest_spellings(texts[n], lexicon)]
        # Skip a homophone in the first position, so that "write hello" does not become "right hello".
        typo_indexes = [n for n in typo_indexes if n or texts[0] not in load_homophones()]
        # Otherwise check the words that matched as a new name, such as the typo in "go foward for two minutes".
        name_indexes = range(min(max(chart.names_by_end, default=0), chart.max_index))
        typo_indexes = typo_indexes or [n for n in name_indexes if suggest_spellings(texts[n], lexicon)]
        # Otherwise check for a homophone that matched just before the error position, as in "turn write".
        typo_indexes = typo_indexes or [n for n in range(chart.max_index)[-2:] if texts[n] in load_homophones()]
        unknown_indexes = [n for n in lookahead if not is_known(texts[n], lexicon)]
        if (
            not typo_indexes
            or (unknown_indexes and unknown_indexes[0] < typo_indexes[0])
            or len(partial_recovery.typos) >= _MAX_TYPOS
        ):
            return
        index, min_edits, has_parsed = typo_indexes[0], None, False
        word = sentence.words[index]
        for edit_count, text, is_certain in suggest_spellings(word.text, lexicon):
            if min_edits is not None and edit_count > min_edits:
                return
            if not is_certain and "say" in texts[:index] and QUOTATION not in texts:
                continue  # Skip an uncertain correction after "say", because the word may be literal text to speak.
            # Consecutive copies of a typo count as one typo.
            end = next((n for n in range(index, len(texts)) if texts[n] != word.text), len(texts))
            typo_words = sentence.words[index:end]
            replacement = [Word(part, typo.start, typo.end) for typo in typo_words for part in split_words(text)]
            corrected_parse = self._parse(
                sentence.with_words([*sentence.words[:index], *replacement, *sentence.words[end:]])
            )
            if _is_free_text_keyword(corrected_parse, index) or (has_parsed and not corrected_parse.candidates):
                continue
            has_parsed |= bool(corrected_parse.candidates)
            typos = (*partial_recovery.typos, (sentence.get_source_text(index, index + 1), text))
            is_certain &= not _may_be_proper_name(sentence, index)
            recovery = Recovery(
                corrected_parse,
                partial_recovery.is_certain and is_certain,
                typos,
                partial_recovery.edit_count + edit_count,
            )
            if recovery.is_certain and corrected_parse.chart.max_index > max(
                index, self.furthest_parse.chart.max_index
            ):
                self.furthest_parse = corrected_parse
            has_advanced = corrected_parse.chart.max_index > index or (
                len(typo_indexes) > 1 and typo_indexes[1] <= index + 2
            )
            for result in (
                [recovery] if corrected_parse.candidates else self._correct_spelling(recovery) if has_advanced else ()
            ):
                min_edits = edit_count
                yield result


def _may_be_proper_name(sentence: Sentence, index: int) -> bool:
    """Return whether the word at `index` is written like a name: capitalised in mid-sentence, or before a comma."""
    is_capitalised = sentence.get_source_text(index, index + 1).istitle()
    return is_capitalised and (index > 0 or sentence.texts[1:2] == [","])


def _is_free_text_keyword(sentence_parse: SentenceParse, index: int) -> bool:
    """Return whether the word at `index` is a keyword, like "say", that accepts any text."""
    tokens = [token for derivation in sentence_parse.candidates[:1] for token in collect_tokens(derivation)]
    return any(start <= index < token.end and token.token_type in _FREE_TEXT_TYPES for start, token in tokens)


def _iter_corrections(sentence: Sentence, is_certain: bool, max_depth: int) -> Iterator[tuple[Sentence, bool]]:
    for corrected_sentence, is_step_certain in iter_self_corrections(sentence) if max_depth else ():
        # Removing a negation is uncertain: "don't no go forward" may not be a correction.
        is_result_certain = (
            is_certain and is_step_certain and _has_negation(corrected_sentence) == _has_negation(sentence)
        )
        yield corrected_sentence, is_result_certain
        yield from _iter_corrections(corrected_sentence, is_result_certain, max_depth - 1)


def _has_negation(sentence: Sentence) -> bool:
    texts = sentence.texts
    return "never" in texts or ("do", "not") in itertools.pairwise(texts)
