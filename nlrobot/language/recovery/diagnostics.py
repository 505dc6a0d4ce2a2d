"""Diagnosis of a parse failure: its position and, if certain, its cause."""

from functools import cache

from nlrobot import limits
from nlrobot.ir.definitions import Lexicon
from nlrobot.language import grammar_files
from nlrobot.language.errors import RejectionError, SentenceSyntaxError, UnrecognisedSentenceError, quote_text
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.lexer.phrase_trie import PhraseTrie, Tag, parse_pattern
from nlrobot.language.lexer.tokenizer import QUOTATION, Sentence
from nlrobot.language.parser.grammar import get_grammar, get_token_types, is_shape_only
from nlrobot.language.parser.identifiers import load_word_list
from nlrobot.language.parser.parse import SentenceParse
from nlrobot.language.recovery.spelling import is_english, is_known
from nlrobot.language.resolution.lexicon import make_circular_error

_DETERMINERS = ("a", "an", "the", "any", "that", "this", "my")
_SENSING_WORDS = {"see", "sees", "detect", "sense", "find", "spot", "notice", "reach", "there"}
_FREE_TEXT_TYPES = {"SAY", "TEACH", "CALL_THAT", "MARK_PLACE", "LOAD", "SAVE"}
_MOTION_VERBS = {"go", "drive", "move", "walk", "head", "come", "return", "enter"}


def diagnose_parse_failure(failed_parse: SentenceParse) -> RejectionError:
    sentence, lexicon = failed_parse.chart.lattice.sentence, failed_parse.chart.lattice.lexicon
    index = _find_error_index(failed_parse)
    words = [word.text for word in sentence.words]
    for end, name in failed_parse.chart.names_by_end.items():
        is_definition = words[0] == "to" or name not in get_grammar().vocabulary
        if is_definition and (
            end < failed_parse.chart.max_index <= index and name.split() == words[index:][: len(name.split())]
        ):
            error = make_circular_error(name)
            error.column = sentence.get_column(index)
            return error
    is_in_game = failed_parse.chart.start in ("in_game", "with_pieces")
    example = "how do you play?" if is_in_game else ""
    is_new_word = [not is_known(word, lexicon) and not _is_known_at(words, n) for n, word in enumerate(words)]
    if True in is_new_word[:index] and not _takes_free_text(words[: is_new_word.index(True)], words):
        index = is_new_word.index(True)  # it parsed only as a new name
    prefix = _quote_prefix(sentence, index) if index and True not in is_new_word[:index] else ""
    if index < len(words):
        # In checkers, "jump" is a move, not an unsupported robot action.
        is_game_word = failed_parse.chart.start == "with_pieces" and words[index] in get_grammar().game_words
        hint = "" if is_game_word else _format_hint(words, index)
        message = f"I followed {prefix}, but" if prefix else "I"
        message += f" got lost at {_format_error_word(sentence, index, lexicon)}."
    else:
        hint, message = _format_unsupported_hint(words, 0), _format_end_error(sentence, prefix)
    error_type = SentenceSyntaxError if hint or index else UnrecognisedSentenceError
    return error_type(message + hint, example, sentence.get_column(index))


def _takes_free_text(prefix: list[str], words: list[str]) -> bool:
    """Return whether a new word is expected after `prefix`, the start of `words`: as a name, or as text to say."""
    spans = (prefix[start:end] for start in range(len(prefix)) for end in range(start + 1, start + 6))
    return bool({"means", "=", "let", "set"} & {*words}) or any(
        get_token_types(*span) & _FREE_TEXT_TYPES for span in spans
    )


def _quote_prefix(sentence: Sentence, index: int) -> str:
    """Quote the last few words before `index` on its line."""
    line_start = sentence.line.rfind("\n", 0, sentence.words[index - 1].start)
    line_indexes = (n for n in range(index) if sentence.words[n].start > line_start)
    start = max(next(line_indexes), index - 8)
    return quote_text("..." * (start > 0) + sentence.get_source_text(start, index))


def _format_error_word(sentence: Sentence, index: int, lexicon: Lexicon) -> str:
    words = sentence.texts
    is_defined = is_known(words[index], lexicon) and words[index].isalpha()
    reason = "" if is_defined or _is_known_at(words, index) else ", which I don't know"
    known_count = sum(_is_known_at(words, n) and words[n].isalpha() for n in range(len(words)))
    if not words[0].isascii() or (index < 2 < len(words) and known_count < sum(map(str.isalpha, words)) / 3):
        reason += ". I only understand simple English"
    return quote_text(sentence.get_source_text(index, index + 1)) + reason


def _format_end_error(sentence: Sentence, prefix: str) -> str:
    """Describe a parse that consumed all of `sentence`. `prefix` quotes it, or is "" if it has an unknown word."""
    words = sentence.texts
    if words[1:] and words[-1] in load_word_list("dangling_words"):
        return (
            f"I followed {prefix}, but then the sentence ended too soon." if prefix else "The sentence ended too soon."
        )
    text = quote_text(sentence.get_source_text(0, len(words)))
    if not words[1:]:
        return f"I can't tell what to do with {text} on its own."
    return (
        f"I know the words in {text}, but not what they mean together."
        if prefix
        else f"I can't tell what {text} means."
    )


def _is_known_at(words: list[str], index: int) -> bool:
    word = words[index]
    # Treat game-only words, such as "corner", as unknown.
    in_vocabulary = word in get_grammar().vocabulary and word not in get_grammar().game_words
    return in_vocabulary or word == QUOTATION or bool(parse_number(words, index))


def _find_error_index(failed_parse: SentenceParse) -> int:
    chart, words = failed_parse.chart, failed_parse.chart.lattice.words
    index = max(chart.lattice.get_skip_costs(chart.max_index))
    unknown_indexes = [n for n in range(len(words)) if not _is_known_at(words, n)]
    if index == len(words) and chart.max_index in chart.roots:
        # The sentence is grammatical but contradictory, as in "go forward backward".
        ends = sorted(chart.roots, reverse=True)[1:20]
        index = next((end for end in ends if failed_parse.evaluator.get_best(end)), 0)
        return min(max(chart.lattice.get_skip_costs(index)), len(words) - 1)
    if unknown_indexes[:1] == [0] and index < 3:
        return 0  # Report the first word, which is unknown and matched only as a new name.
    # Prefer the index of a nearby unknown word, which is the more likely cause, as in "pick up the ball".
    return next((n for n in unknown_indexes if index <= n < index + 4), index)


def _format_hint(words: list[str], index: int) -> str:
    """Return a hint on the cause of the error at `words[index]`, or "" if it is uncertain."""
    table, word = grammar_files.load_table("unsupported_capabilities"), words[index]
    if hint := _format_unsupported_hint(words, index):
        return hint
    if words[0] == "to" and "," in words and words.index(",") >= max(index, limits.MAX_NAME_WORDS + 2):
        return f" A new word's name can have up to {limits.MAX_NAME_WORDS} words."
    preceding_verb = [
        earlier_word
        for earlier_word in words[:index]
        if earlier_word not in ("me", "my") and "FILLER" not in get_token_types(earlier_word)
    ][-1:]
    is_object = word.isalpha() and (preceding_verb == ["draw"] or not _is_known_at(words, index))
    if is_object and preceding_verb in (["draw"], ["sing"], ["play"]):
        if preceding_verb == ["draw"]:
            return ' I have no picture of that. To see the ones I have, ask "what can you draw?".'
        return ' I don\'t know that one. Ask "what songs do you know?", or "what games do you know?".'
    if "say" in words[:index] and QUOTATION not in words:
        return " Put what I should say in quotation marks."
    preceding_words = [earlier_word for earlier_word in words[:index] if earlier_word not in _DETERMINERS][-1:]
    if (_is_known_at(words, index) and not is_shape_only(word)) or not word.isalpha() or not is_english(word):
        return ""
    if (
        not index
        or words[index - 1] not in _DETERMINERS
        or (any(map(str.isalpha, words[index + 1 : index + 2])) and not _is_known_at(words, index + 1))
    ):
        return ""
    noun_phrase = word if word.endswith("s") else f"{'an' if word[0] in 'aeiou' else 'a'} {word}"
    message = f" I can't recognise {noun_phrase}; I can sense walls, light and lines."
    if {*preceding_words} & {*table["going"]} and _MOTION_VERBS & {*words[:index]}:
        return f'{message} If you drive me there, you can say "remember this place as the {word}".'
    is_sensing_target = {*preceding_words} & {*table["seeing"]} and not {"me", "us", "i"} & {*words[:index][-4:]}
    return message if is_sensing_target and word not in get_grammar().game_words else ""


def _format_unsupported_hint(words: list[str], index: int) -> str:
    is_sensing = any(get_token_types(word) & {"WHEN", "UNTIL"} for word in words[:index]) or bool(
        _SENSING_WORDS & {*words[:index]} or words[0] in ("is", "what")
    )
    for start in range(max(0, index - 4), min(len(words), index + 2)):
        for end in range(start + 1, min(len(words), start + 4) + 1):
            for tag in _load_cues().get_tags(words[start:end]):
                if is_sensing if tag.token_type == "senses" else _is_step_start(words, start):
                    return f" I can't {tag.value}."
    return ""


def _is_step_start(words: list[str], index: int) -> bool:
    previous_word = words[index - 1] if index else "and"
    return previous_word in ("you", "to") or (
        previous_word not in _DETERMINERS and bool(get_token_types(previous_word) & {"LINK", "FILLER", "OPENER"})
    )


@cache
def _load_cues() -> PhraseTrie:
    cues = PhraseTrie()
    for category in "verbs", "senses":
        for capability, patterns in grammar_files.load_table("unsupported_capabilities")[category].items():
            for pattern in patterns:
                cues.add(parse_pattern(pattern), Tag(category, capability))
    return cues
