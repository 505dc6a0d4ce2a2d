"""The token lattice: every token that can start at each word index."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from nlrobot import limits
from nlrobot.ir.definitions import Lexicon
from nlrobot.language import grammar_files
from nlrobot.language.lexer.move_notation import NOTATION
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.lexer.phrase_trie import PhraseTrie, Tag
from nlrobot.language.lexer.tokenizer import QUOTATION, Sentence, normalize_punctuation, split_words
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import FREE_TEXT_TYPES, Grammar
from nlrobot.language.parser.identifiers import ARTICLES, get_defined_phrases, is_name_word

_FILE_EXTENSION = re.compile(r"\w\.[A-Za-z]+$")
_MAX_TEXT_SPANS = 3  # The number of shortest text spans, and of longest ones, that are retained.
_OPTIONAL_TERMINATORS = frozenset({",", "please", "once", "twice", "thrice", "forever", ")", "out", "aloud"})
_OPTIONAL_TERMINATORS |= {"every", "each"}
_LETTERS_TERMINATORS = {"in", "with", "using", "on", "slowly"}
_TRAILING_FILLERS = {",", "please", "will", "would", "could", "can", "you", "for", "me"}
_INFIX_FILLERS = ARTICLES | {"please", "just", "uh", "um", "er", "erm"}
# Before any other word, "in" is the preposition, not inches: "side 20 in red".
_WORDS_AFTER_INCH = {"and", "then", "please", "forward", "forwards", "ahead", "back", "backward", "backwards", "in"}
_WORDS_AFTER_INCH |= {"long", "wide", "high", "tall", "by", "x", "to", "at", "from", "away", "with", "per", "slowly"}
_WORDS_AFTER_TO = {"the", "your", "ur"}  # before these, "2" can mean "to": "spin 2 the left"
# After these, "like" is a verb or a comparison, not a filler: "do you like chess", "a noise like a siren".
_WORDS_BEFORE_CONTENT_LIKE = {"i", "you", "we", "they", "not", "noise", "sound", "look"}
_INVALID_NAME_STARTS = ARTICLES | {"to"}
_DEFINED_NAME_COST = Cost.STRONG_BONUS  # Ranks a user-defined name above an identical builtin phrase.
_CLAUSE_COST = (
    Cost.IMPLAUSIBLE
)  # Penalises a synonym target after "that", so that "means that you win" defines a condition.
_EXPRESSION_TOKENS = {"VALUE", "GIVEN", "GAUGE", "RANDOM", "AT_RANDOM", "DIE_ROLL", "OPEN", "PLUS", "MINUS"}
_EXPRESSION_TOKENS |= {"MULTIPLY", "POWER", "POWERED", "FUNCTION", "PAIR", "RELATION", "BRIGHTER"}
_EXPRESSION_TOKENS |= {
    "WHAT_IS",
    "WORK_OUT",
    "COUNT_ALOUD",
    "LOOSE_GAUGE",
    "RANDOM_CALL",
    "THE_NUMBERS",
    "ANSWER_TO",
    "PICK",
    "ADDS_UP",
}
_NOUN_TOKENS = {"RANDOM", "PICTURE", "SHAPE", "THING"}
_NON_SYNONYM_TOKENS = {"FILLER", "OPENER", "SMALL_TALK", "LINK", "YES", "NO", "NOTE", "LETTER"}


class LatticeToken(NamedTuple):
    token_type: str
    value: object  # a `Tag`, a number, text, or None for a grammar literal
    end: int
    cost: int = 0  # one per filler skipped before the token
    suggested_words: tuple[tuple[int, str], ...] = ()  # for a suggestion: (index, word) pairs

    @property
    def values(self) -> tuple[object, ...]:
        """The children that the token contributes to a builder."""
        return () if self.value is None else (self.value,)


class DefinitionHeader(NamedTuple):
    """A candidate definition header at the start of a sentence."""

    name: str
    parameters: tuple[str, ...]
    end: int


class Lattice:
    def __init__(
        self,
        sentence: Sentence,
        grammar: Grammar,
        lexicon: Lexicon = (),
        new_variables: tuple[str, ...] = (),
        header: DefinitionHeader | None = None,
    ) -> None:
        self.sentence, self.lexicon = sentence, lexicon
        self.words = sentence.texts
        self.defined_phrases = get_defined_phrases(lexicon, new_variables)
        self._grammar, self._header = grammar, header
        self._has_definitions = bool(lexicon or new_variables)
        self._tokens: dict[int, list[LatticeToken]] = {}
        self._skip_costs: dict[int, dict[int, int]] = {}
        self._phrase_tokens: dict[int, list[LatticeToken]] = {}

    def get_reachable_tokens(self, start: int) -> list[LatticeToken]:
        """Return the tokens at index `start`, or after any fillers that begin there."""
        return [
            token._replace(cost=token.cost + cost) if cost else token
            for index, cost in self.get_skip_costs(start).items()
            for token in self.get_tokens_at(index)
        ]

    def get_remaining_types(self) -> dict[int, frozenset[str]]:
        """Return, for each index, the token types that occur at or after it."""
        token_types = {len(self.words): frozenset(FREE_TEXT_TYPES)}
        for index in reversed(range(len(self.words))):
            token_types[index] = token_types[index + 1].union(token.token_type for token in self.get_tokens_at(index))
        return token_types

    def get_skip_costs(self, start: int) -> dict[int, int]:
        """Return the indices reachable from `start` by skipping fillers, with the cost of each."""
        if start in self._skip_costs:
            return self._skip_costs[start]
        costs = self._skip_costs[start] = {start: 0}
        index = max_index = start
        while index <= max_index:
            for token in self.get_tokens_at(index) if index in costs else ():
                if token.token_type == "FILLER" and not self._is_content_word(index, token):
                    costs[token.end] = min(costs[index] + 1, costs.get(token.end, len(self.words)))
                    max_index = max(max_index, token.end)
            index += 1
        return costs

    def _is_content_word(self, index: int, filler: LatticeToken) -> bool:
        is_vocative = isinstance(filler.value, Tag) and filler.value.value == "form of address"
        previous_word = self.words[index - 1] if index else " "
        is_unit = self.words[index] == "mm" and previous_word[-1].isdigit()
        is_content_like = self.words[index] == "like" and previous_word in _WORDS_BEFORE_CONTENT_LIKE
        is_content_like &= self.words[max(index - 2, 0)] not in ("can", "could")
        return is_unit or is_content_like or (is_vocative and previous_word in ARTICLES)

    def scan_free_text(self, token_type: str, start: int) -> Iterator[LatticeToken]:
        """Yield the candidate free-text tokens (speech, file name or new name) at `start`."""
        if token_type in ("NAME", "PHRASE"):
            for index, cost in self.get_skip_costs(start).items():
                yield from (self._scan_names if token_type == "NAME" else self._scan_synonym_target)(index, cost)
            return
        spans = list(self._scan_text_spans(token_type, start))
        for token in spans[:_MAX_TEXT_SPANS] + spans[_MAX_TEXT_SPANS:][-_MAX_TEXT_SPANS:]:
            if token_type != "FILE_WITH_ENDING" or _FILE_EXTENSION.search(str(token.value)):
                yield token

    def _scan_text_spans(self, token_type: str, start: int) -> Iterator[LatticeToken]:
        words, sentence = self.words, self.sentence
        for index, cost in self.get_skip_costs(start).items():
            if words[index : index + 1] == [QUOTATION]:
                yield LatticeToken(token_type, sentence.get_quotation(index), index + 1, cost)
        # Text never starts inside a source word: "load my-rules.txt" is not "load my rules".
        if not sentence.has_space_before(start) and words[start - 1] not in ",:":
            return
        for end in range(start + 1, len(words) + 1):
            if words[end - 1] == QUOTATION or (end - 1 == start and words[start] in ",:"):
                return
            has_space = sentence.has_space_before(end)
            is_line_end = end == len(words) or sentence.is_block_line_end(end)
            must_end = is_line_end or (has_space and self._is_text_terminator(end)) or self._starts_next_say(end)
            may_end = must_end or words[end] in _OPTIONAL_TERMINATORS or (has_space and self._may_be_count(end))
            may_end = may_end or (token_type == "LETTERS" and words[end] in _LETTERS_TERMINATORS)
            if may_end and not self._would_drop_words(end):
                text = sentence.get_source_text(start, end)
                if token_type in ("TEXT", "LETTERS") and end == len(words) and sentence.terminator.startswith("!"):
                    text += "!"
                # Add a cost per word, so that a parse by grammar rules ranks above free text.
                yield LatticeToken(token_type, text, end, 2 * (end - start))
            if must_end:
                return

    def _may_be_count(self, index: int) -> bool:
        ends = (token.end for token in self.get_tokens_at(index) if token.token_type == "VALUE")
        is_variable_count = any(self.words[end : end + 1] == ["times"] for end in ends)
        return is_variable_count or bool(parse_number(self.words, index))

    def _would_drop_words(self, end: int) -> bool:
        """Return whether ending the text at `end` would discard words as fillers, such as "friend" in "say hello,
        friend".
        """
        skip_end = max(self.get_skip_costs(end))
        is_line_end = skip_end == len(self.words) or self.sentence.is_block_line_end(skip_end)
        return is_line_end and not {*self.words[end:skip_end]} <= _TRAILING_FILLERS

    def _starts_next_say(self, index: int) -> bool:
        next_tokens = self.get_tokens_at(index + 1) if self.words[index] == "," else ()
        return any(token.token_type == "SAY" for token in next_tokens)

    def _is_text_terminator(self, index: int) -> bool:
        return any(tuple(self.words[index : index + n]) in _load_text_terminators() for n in (1, 2, 3))

    def get_tokens_at(self, start: int) -> list[LatticeToken]:
        if start not in self._tokens:
            self._tokens[start] = list(self._scan_tokens(start)) if start < len(self.words) else []
        return self._tokens[start]

    def _scan_tokens(self, start: int) -> Iterator[LatticeToken]:
        if self._header and not start:
            yield LatticeToken("LESSON", self._header, self._header.end)
            return
        word = self.sentence.words[start]
        if word.text == QUOTATION:
            yield LatticeToken("QUOTED", self.sentence.get_quotation(start), start + 1)
        elif not word.text.isalpha() and NOTATION.fullmatch(word.text):
            yield LatticeToken("WRITTEN_MOVE", Tag("WRITTEN_MOVE", word.text), start + 1)
        may_mean_to = word.text == "2" and self._get_next_word(start) in _WORDS_AFTER_TO
        if not may_mean_to and (number := parse_number(self.words, start)):
            yield LatticeToken("NUMBER", float(number[0]), number[1])
            if number[1] == start + 2 and self.words[start + 1 : start + 3] == ["half", "circles"]:
                # In "two half circles" the number is a count, not the fraction 2/2.
                yield LatticeToken("NUMBER", 2.0 * number[0], start + 1, Cost.WEAK_BONUS)
            if self._has_expressions:
                # In an expression, "6 / 3" is a division, not a fraction literal.
                is_division = self.words[start + 1 : start + 2] == ["/"]
                value, end = (is_division and parse_number(self.words[: start + 1], start)) or number
                yield LatticeToken("FIGURE", float(value), end)
        if word.text == "," and normalize_punctuation(self.sentence.get_source_text(start, start + 1)) == "-":
            yield LatticeToken("MINUS", Tag("MINUS", "minus"), start + 1)
        yield from self._get_phrase_tokens(start)

    def _get_next_word(self, index: int) -> str:
        return self.words[index + 1] if index + 1 < len(self.words) else ""

    @cached_property
    def _has_expressions(self) -> bool:
        tokens = (token for index in range(len(self.words)) for token in self._get_phrase_tokens(index))
        product_match = re.search(r"\d (x|times) \d", " ".join(self.words))
        return bool(product_match) or any(token.token_type in _EXPRESSION_TOKENS for token in tokens)

    def _get_phrase_tokens(self, start: int) -> list[LatticeToken]:
        if start not in self._phrase_tokens:
            tokens = self._phrase_tokens[start] = [*self._match_phrases(self._grammar.phrases, start, 0)]
            word = self.sentence.words[start]
            next_word = self._get_next_word(start)
            if word.text == "in" and next_word.isalpha() and next_word not in _WORDS_AFTER_INCH:
                tokens[:] = [token for token in tokens if token.token_type != "UNIT"]
            if word.text == "(" and word.start < word.end:
                tokens.append(LatticeToken("OPEN", None, start + 1))
            if self._has_definitions and not self._is_article(start):
                tokens += map(_apply_definition_cost, self._match_phrases(self.defined_phrases, start, 0))
            if word.synonym:
                tag = Tag("TAUGHT", word.synonym)
                tokens.append(LatticeToken("TAUGHT", tag, self._find_source_word_end(start), _DEFINED_NAME_COST))
        return self._phrase_tokens[start]

    def _is_article(self, index: int) -> bool:
        """Return whether the word at `index` is the article "a", as in "take a picture", and not a variable."""
        if self.words[index] != "a" or index + 1 == len(self.words):
            return False
        next_tokens = self._match_phrases(self._grammar.phrases, index + 1, 0)
        return any(token.token_type in _NOUN_TOKENS for token in next_tokens)

    def _match_phrases(self, root: PhraseTrie, start: int, cost: int) -> Iterator[LatticeToken]:
        paths = [(root, cost)]
        for index in range(start, min(len(self.words), start + 16)):
            word = self.words[index]
            next_paths = [(node.children[word], node_cost) for node, node_cost in paths if word in node.children]
            for node, path_cost in next_paths:
                yield from (
                    LatticeToken(tag.token_type, _get_token_value(tag), index + 1, path_cost) for tag in node.tags
                )
            if word in _INFIX_FILLERS and index > start:
                next_paths += [(node, node_cost + 1) for node, node_cost in paths[:4]]
            if not (paths := next_paths):
                return

    def _find_source_word_end(self, index: int) -> int:
        """Return the end index of the words expanded from the same source word as `index`."""
        words = self.sentence.words
        indices = range(index + 1, len(words))
        return next((n for n in indices if words[n].end != words[index].end), len(words))

    def _scan_names(self, start: int, cost: int) -> Iterator[LatticeToken]:
        if self.words[start : start + 1] == [QUOTATION]:
            words = split_words(self.sentence.get_quotation(start))
            if 0 < len(words) <= limits.MAX_NAME_WORDS and all(
                map(is_name_word, words[: -1 if words[1:] and words[-1] == "i" else None])
            ):
                yield LatticeToken("NAME", " ".join(words), start + 1, cost)
            return
        name: list[str] = []
        index = start
        while index < len(self.words) and len(name) < limits.MAX_NAME_WORDS:
            word = self.sentence.words[index]
            text = word.synonym or word.text
            is_letter = text == "i" and bool(name) and self._is_name_end(index + 1)
            if not (word.synonym or is_letter or is_name_word(text)) or (not name and text in _INVALID_NAME_STARTS):
                return
            name.append(text)
            index = self._find_source_word_end(index) if word.synonym else index + 1
            is_filler = any(tag.token_type in ("FILLER", "OPENER") for tag in self._grammar.phrases.get_tags([text]))
            may_start_body = is_filler or (text in self._grammar.vocabulary and len(name) > 1)
            cost += Cost.STRONG_PENALTY if may_start_body else Cost.WEAK_PENALTY
            # A name includes all words before its comma, even those that are fillers elsewhere.
            skipped_words = self.words[index : max(self.get_skip_costs(index))]
            is_complete = not skipped_words or skipped_words[0] in ("please", ",") or self._starts_parameter(index)
            if is_complete and (text not in ARTICLES or (text == "a" and name[1:] and self._is_name_end(index))):
                yield LatticeToken("NAME", " ".join(name), index, cost)

    def _starts_parameter(self, index: int) -> bool:
        token_types = {token.token_type for token in self.get_reachable_tokens(index)}
        return self.words[index] in ("a", "an", "some") and "TAKES" in token_types

    def _is_name_end(self, index: int) -> bool:
        return self.words[index : index + 1] in ([], [","], [":"], ["means"])

    def _scan_synonym_target(self, start: int, cost: int) -> Iterator[LatticeToken]:
        """Yield the words from `start` on, if they are a known phrase, a motion or a quantity."""
        words = self.words[start:]
        if words == [QUOTATION]:
            words = split_words(self.sentence.get_quotation(start))
        elif [word for word in self.words[:start] if word not in ARTICLES][-1:] == ["that"]:
            cost += _CLAUSE_COST
        if not 0 < len(words) <= 8:
            return

        def lookup_types(phrase: list[str]) -> set[str]:
            tags = self._grammar.phrases.get_tags(phrase) + self.defined_phrases.get_tags(phrase)
            return {tag.token_type for tag in tags if not tag.token_type.startswith('"')}

        number = parse_number(words, 0)
        is_quantity = number and (number[1] == len(words) or "UNIT" in lookup_types(words[number[1] :]))
        is_motion = "MOVE" in lookup_types(words[:1]) and lookup_types(words[1:]) & {"DIRECTION", "SIDE"}
        if is_quantity or is_motion or lookup_types(words) - _NON_SYNONYM_TOKENS:
            yield LatticeToken("PHRASE", Tag("PHRASE", " ".join(words)), len(self.words), cost + Cost.STRONG_BONUS)


def _apply_definition_cost(token: LatticeToken) -> LatticeToken:
    """Return `token` with the cost adjustment for a user-defined name.

    A variable gets no bonus, so one named "side" does not shadow the word in "turn to your left side".
    """
    if token.token_type == "TAUGHT_VALUE":
        assert isinstance(token.value, Tag)
        return LatticeToken(
            "TAUGHT", token.value._replace(token_type="TAUGHT"), token.end, token.cost + Cost.WEAK_PENALTY
        )
    if token.token_type in ("VALUE", "INPUT") or not isinstance(token.value, Tag):
        return token
    # A longer name outranks a shorter one that is its prefix.
    length_bonus = Cost.WEAK_BONUS if " " in token.value.value else Cost.NEUTRAL
    return token._replace(cost=token.cost + _DEFINED_NAME_COST + length_bonus)


def _get_token_value(tag: Tag) -> Tag | None:
    return None if tag.token_type.startswith('"') else tag


@cache
def _load_text_terminators() -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(end.split()) for end in grammar_files.load_table("spelling")["text_ends"])
