"""A trie of phrase patterns, expanded lazily because full expansion is combinatorial."""

import re
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

_OPTIONAL_WORDS = ("the", "your", "a", "an")
_NOT_GERUNDS = ("sing", "swing", "bring", "ring", "something", "anything", "everything")
_EXPANSION_LOCK = threading.RLock()

Slot = tuple[
    tuple[str, ...], ...
]  # The alternatives at one position of a pattern, each a sequence of zero or more words.


class Tag(NamedTuple):
    """The token type and value of a matched phrase, as passed to a builder."""

    token_type: str
    value: str = ""
    is_gerund: bool = False


class _PatternSuffix(NamedTuple):
    """The unconsumed part of a pattern."""

    words: tuple[str, ...]
    slots: tuple[Slot, ...]
    tag: Tag


class PhraseTrie:
    __slots__ = ("_children", "_is_root", "_suffixes", "_tags")

    def __init__(self, is_root: bool = True) -> None:
        self._is_root = is_root
        self._suffixes: list[_PatternSuffix] = []
        self._children: dict[str, PhraseTrie] | None = None
        self._tags: tuple[Tag, ...] = ()

    def add(self, slots: tuple[Slot, ...], tag: Tag) -> None:
        self._suffixes.append(_PatternSuffix((), slots, tag))

    def add_words(self, words: Sequence[str], tag: Tag) -> None:
        self._suffixes.append(_PatternSuffix(tuple(words), (), tag))

    @property
    def children(self) -> dict[str, PhraseTrie]:
        return self._expand() if self._children is None else self._children

    @property
    def tags(self) -> tuple[Tag, ...]:
        """The tags of the phrases that end at this node."""
        if self._children is None:
            self._expand()
        return self._tags

    @property
    def token_types(self) -> set[str]:
        """The token types of the phrases that pass through this node."""
        return {suffix.tag.token_type for suffix in self._suffixes}

    def find_node(self, words: Sequence[str]) -> PhraseTrie | None:
        node: PhraseTrie | None = self
        for word in words:
            node = node and node.children.get(word)
        return node

    def get_tags(self, words: Sequence[str]) -> tuple[Tag, ...]:
        node = self.find_node(words)
        return node.tags if node and words else ()

    def _expand(self) -> dict[str, PhraseTrie]:
        with _EXPANSION_LOCK:
            children: dict[str, PhraseTrie] = {}
            tags: dict[Tag, None] = {}
            stack = self._suffixes[::-1]
            while stack:
                words, slots, tag = stack.pop()
                if not words and not slots:
                    tags[tag] = None
                elif not words:
                    stack += [_PatternSuffix(choice, slots[1:], tag) for choice in slots[0]]
                else:
                    word, suffix = words[0], _PatternSuffix(words[1:], slots, tag)
                    if self._is_root and _is_gerund(word, tag):
                        suffix = suffix._replace(tag=tag._replace(is_gerund=True))
                    if word not in children:
                        children[word] = PhraseTrie(is_root=False)
                    children[word]._suffixes.append(suffix)
                    if word in _OPTIONAL_WORDS and not self._is_root and (suffix.words or slots):
                        stack.append(suffix)
            self._tags, self._children = tuple(tags), children
            return children


def build_phrase_trie(patterns: Mapping[str, Iterable[str]]) -> PhraseTrie:
    """Build a trie from `patterns`, tagging each pattern with its key."""
    trie = PhraseTrie()
    for value, pattern_group in patterns.items():
        for pattern in pattern_group:
            trie.add(parse_pattern(pattern), Tag("", value))
    return trie


def _is_gerund(word: str, tag: Tag) -> bool:
    """Return whether `word` is a gerund. A user-defined name such as "ping" is not."""
    return word.endswith("ing") and word not in _NOT_GERUNDS and not tag.value.startswith(word)


def parse_pattern(pattern: str) -> tuple[Slot, ...]:
    """Parse `pattern` into slots: "a/b" is either word, "(a)" is optional, "a_b" is two words."""
    slots = []
    for text in pattern.split():
        choices = re.split(r"(?<!\\)/", text.strip("()") or text)
        words = tuple(tuple(choice.replace("\\", "").split("_")) for choice in choices)
        slots.append(((),) * (text.startswith("(") and len(text) > 1) + words)
    return tuple(slots)
