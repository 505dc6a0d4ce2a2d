"""A lattice in which words can be deleted, substituted or inserted, each at a cost.

Parsing it finds the valid sentences with the smallest edit distance from a rejected one. An insertion slot precedes
each word, so word n is at position 2n + 1.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nlrobot.language import grammar_files
from nlrobot.language.lexer.numbers import NUMBER_WORDS, parse_number
from nlrobot.language.lexer.phrase_trie import PhraseTrie, Tag
from nlrobot.language.lexer.tokenizer import QUOTATION, Word, split_words
from nlrobot.language.parser.grammar import get_grammar, get_token_types, is_shape_only
from nlrobot.language.parser.identifiers import ARTICLES
from nlrobot.language.parser.lattice import Lattice, LatticeToken
from nlrobot.language.recovery.spelling import is_known, suggest_spellings

# Edit costs far exceed grammar costs, so parses with fewer edits rank first.
SUBSTITUTION_COST, SYNONYM_COST, INSERTION_COST = 8, 12, 16
_DELETE_SPAN_COST, DELETE_COST, DELETE_KNOWN_COST, DELETE_VERB_COST = 11, 3, 4, 25
_MAX_SKIP_COST, _MAX_PHRASE_COST = 150, 30
_MAX_PATHS = 12
_VERB_TYPES = {"BEEP", "BLINK", "PICTURE", "WAIT", "DRAW", "ACTION_WORD", "SHAPE"}
_TRAVEL_VERBS = {"go", "move", "drive", "walk", "head", "travel", "face", "then", "and", ","}
_ESSENTIAL_TYPES = {"SIDE", "COMPASS", "HOW_OFTEN", "STOP"}

Alignment = tuple[tuple[int, str], ...]


class _Path(NamedTuple):
    node: PhraseTrie
    cost: int
    alignment: Alignment


def get_essential_words(words: list[str]) -> list[str]:
    """Return the `words` that a suggestion must keep: numbers, units, sides, negations, etc."""
    return [word for n, word in enumerate(words) if _is_essential(words, n)]


def _is_essential(words: list[str], index: int) -> bool:
    word, previous_word = words[index], words[index - 1] if index else "x"
    if word in NUMBER_WORDS or word[-1].isnumeric() or word == QUOTATION:
        return not (word == "point" or (word == "one" and previous_word in ("that", "this", "the")))
    if get_token_types(word) & {"UNIT", "TIMES"} and (previous_word in NUMBER_WORDS or previous_word[-1].isnumeric()):
        return True
    return word in _load_protected_words() or bool(get_token_types(word) & _ESSENTIAL_TYPES)


@cache
def _load_protected_words() -> frozenset[str]:
    spelling_table = grammar_files.load_table("spelling")
    return frozenset([*spelling_table["negations"], *spelling_table["protected_words"].split()])


class EditLattice(Lattice):
    def __init__(self, base: Lattice) -> None:
        sentence = base.sentence
        interleaved_words = (
            slot_word for word in sentence.words for slot_word in (Word("", word.start, word.start), word)
        )
        end = sentence.words[-1].end
        super().__init__(sentence.with_words((*interleaved_words, Word("", end, end))), get_grammar(), base.lexicon)
        self._base = base
        self._word_counts = Counter(base.words)
        self._substitutions = [list(self._iter_substitutions(n)) for n in range(len(base.words))]
        self._deletion_costs = [self._get_deletion_cost(n) for n in range(len(base.words))]

    def get_skip_costs(self, start: int) -> dict[int, int]:
        """Map each position reachable from `start` by skipping words to its cost.

        Each deleted span has a fixed cost, because one span is more likely than several.
        """
        filler_costs, skip_costs = {start: 0}, {start: _DELETE_SPAN_COST}
        for position in range(start, len(self.words)):
            fillers = (t for t in self.get_tokens_at(position) if t.token_type == "FILLER" and not t.cost)
            edges = [(token.end, 1) for token in fillers] if position % 2 else [(position + 1, 0)]
            deletion_cost = self._deletion_costs[position // 2] if position % 2 else None
            for costs in filler_costs, skip_costs:
                for end, cost in edges + (
                    [(position + 1, deletion_cost or 0)] if deletion_cost and costs is skip_costs else []
                ):
                    if position in costs and costs[position] + cost < costs.get(end, _MAX_SKIP_COST):
                        costs[end] = costs[position] + cost
        return skip_costs | filler_costs

    def get_reachable_tokens(self, start: int) -> list[LatticeToken]:
        return [token for token in super().get_reachable_tokens(start) if token.token_type != "FILLER"]

    def scan_free_text(self, token_type: str, start: int) -> Iterator[LatticeToken]:
        for token in self._base.scan_free_text(token_type, start // 2) if token_type in ("TEXT", "NAME") else ():
            if token.cost <= 3 * (token.end - start // 2):
                yield self._map_base_token(token, start // 2)

    def _scan_tokens(self, start: int) -> Iterator[LatticeToken]:
        if not start % 2:
            yield from self._iter_insertions(start)
            return
        index = start // 2
        for token in self._base.get_tokens_at(index):
            yield self._map_base_token(token, index)
        for root in get_grammar().phrases, self.defined_phrases:
            yield from self._iter_edited_phrases(root, index)
        if self._is_unknown_object(index):
            yield LatticeToken("THING", Tag("THING", "wall"), start + 1, SYNONYM_COST, ((start, "wall"),))

    def _iter_insertions(self, position: int) -> Iterator[LatticeToken]:
        base, index = self._base, position // 2
        starts = range(max(0, index - 3), index)
        previous_types = {t.token_type for n in starts for t in base.get_tokens_at(n) if t.end == index}
        next_types = {token.token_type for token in base.get_reachable_tokens(index)}
        for insertion in grammar_files.load_table("suggestion_edits")["insertions"]:
            if "NUMBER" in previous_types and "PICTURE" in next_types:
                continue
            if previous_types & {*insertion.get("after", "").split()} or next_types & {
                *insertion.get("before", "").split()
            }:
                tag = Tag(insertion["token_type"], insertion["group"])
                yield LatticeToken(tag.token_type, tag, position + 1, INSERTION_COST, ((position, insertion["text"]),))

    def _map_base_token(self, token: LatticeToken, index: int) -> LatticeToken:
        positions = range(2 * index + 1, 2 * token.end, 2)
        return token._replace(end=2 * token.end, suggested_words=tuple((position, "") for position in positions))

    def _iter_edited_phrases(self, root: PhraseTrie, start_index: int) -> Iterator[LatticeToken]:
        paths = [_Path(root, 0, ())]
        for index in range(start_index, len(self._base.words)):
            position, next_paths = 2 * index + 1, []
            for node, cost, alignment in paths:
                for text, edit_cost in (("", 0), *self._substitutions[index]):
                    if child := node.find_node(split_words(text) if text else [self.words[position]]):
                        next_paths.append(_Path(child, cost + edit_cost, (*alignment, (position, text))))
            for node, cost, alignment in next_paths:
                for tag in node.tags if cost else ():
                    yield LatticeToken(
                        tag.token_type, None if tag.token_type[0] == '"' else tag, position + 1, cost, alignment
                    )
            if index > start_index and (deletion_cost := self._deletion_costs[index]):
                next_paths += [path._replace(cost=path.cost + _DELETE_SPAN_COST + deletion_cost) for path in paths]
            paths_within_limit = (path for path in next_paths if path.cost <= _MAX_PHRASE_COST)
            if not (paths := sorted(paths_within_limit, key=lambda path: path.cost)[:_MAX_PATHS]):
                return

    def _iter_substitutions(self, index: int) -> Iterator[tuple[str, int]]:
        word = self._base.words[index]
        may_be_speech = "say" in self._base.words[:index]
        for edit_count, text, is_certain in suggest_spellings(word, self.lexicon)[:3]:
            if is_certain or not may_be_speech:
                yield text, SUBSTITUTION_COST * edit_count
        # In "slow down" and "hurry up", the second word is not a direction.
        is_particle = word in ("up", "down") and index and self._base.words[index - 1] not in _TRAVEL_VERBS
        for text, synonyms in grammar_files.load_table("suggestion_edits")["substitutions"].items():
            if word in synonyms and (word != "no" or not index) and not is_particle:
                yield text, SYNONYM_COST

    def _get_deletion_cost(self, index: int) -> int | None:
        words = self._base.words
        if _is_essential(words, index):
            return DELETE_VERB_COST if self._word_counts[words[index]] > 1 else None
        if (
            index
            and (number_match := parse_number(words, index - 1))
            and number_match[1] == index
            and not any("UNIT" in get_token_types(word) for word in words[index + 1 : index + 4])
        ):
            # Forbid deleting the word after a unitless number, so that "three o'clock" does not become 3 degrees.
            return None
        if get_token_types(words[index]) & _VERB_TYPES or words[index] in ("turn", "say"):
            return DELETE_VERB_COST
        return DELETE_KNOWN_COST if is_known(words[index], self.lexicon) else DELETE_COST

    def _is_unknown_object(self, index: int) -> bool:
        """Return whether the word at `index` names an undetectable object, such as "cat" in "when you see a cat"."""
        words = self._base.words
        verbs = [word for word in words[:index] if word not in ARTICLES][-1:]
        follows_sensing_verb = bool({*verbs} & {"see", "sees", "detect", "sense", "hit", "reach"})
        in_vocabulary = words[index] in get_grammar().vocabulary - get_grammar().game_words
        return follows_sensing_verb and (not in_vocabulary or is_shape_only(words[index]))
