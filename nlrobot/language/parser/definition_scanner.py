"""Scanning for a definition's header before parsing its body, which may use its names.

In "to koch a size and a depth, ...", "koch", "size" and "depth" are in scope in the body.
"""

import itertools
from collections.abc import Iterator

from nlrobot import limits
from nlrobot.language.lexer.tokenizer import QUOTATION, split_words
from nlrobot.language.parser.identifiers import ARTICLES, is_name_word, load_word_list
from nlrobot.language.parser.lattice import DefinitionHeader, Lattice
from nlrobot.language.parser.variable_names import is_valid_variable_name

_MAX_HEADER_WORDS = 30
_MAX_CANDIDATES = 3
_PARAMETER_PREFIXES = ("with", "of", "for", "by", "given", "using", "taking", "from", "(")
_PARAMETER_SEPARATORS = ("and", ",", "by", "to")


def find_headers(lattice: Lattice) -> list[DefinitionHeader]:
    """Return the candidate headers in `lattice`, most likely first.

    The body must mention all parameters of a candidate, or its name if it has none.
    """
    words, headers = lattice.words, []
    if len({*words}) == len(words):
        return []
    separator_ends = {
        index: end
        for index in range(min(len(words), _MAX_HEADER_WORDS))
        if (end := _find_separator_end(lattice, index))
    }
    for start, has_prefix in _iter_name_starts(lattice) if separator_ends else ():
        for index, end in separator_ends.items():
            if index > start and (has_prefix or words[index] not in ",:"):
                body = f" {' '.join(words[end:])} "
                for name, parameters in _iter_signatures(lattice, start, index):
                    if all(f" {parameter} " in body for parameter in parameters or [name]):
                        headers.append(DefinitionHeader(name, parameters, end))
    headers.sort(key=lambda header: (-len(header.parameters), -len(header.name), header.end))
    return headers[:_MAX_CANDIDATES]


def is_certain_header(header: DefinitionHeader) -> bool:
    """Return whether any parameter of `header` is in the "value_nouns" word list.

    For example, "to show a number, say number" has a parameter, but "to greet a friend, say friend" has none.
    """
    return any(parameter.split()[-1] in load_word_list("value_nouns") for parameter in header.parameters)


def _find_separator_end(lattice: Lattice, index: int) -> int:
    """Return the end index of a header separator at `index`, or 0 if there is none."""
    keyword_ends = [
        token.end
        for token in lattice.get_tokens_at(index)
        if token.token_type == "MEANS" and token.value == ("MEANS", "plain", False)
    ]
    return max(keyword_ends, default=(index + 1) * (lattice.words[index] in ",:"))


def _iter_name_starts(lattice: Lattice) -> Iterator[tuple[int, bool]]:
    """Yield the start index of the name, and whether it has a prefix such as "to"."""
    start_indices = [0, *(token.end for token in lattice.get_reachable_tokens(0) if token.token_type == "OPENER")]
    prefix_ends = [
        token.end
        for index in start_indices
        for token in lattice.get_reachable_tokens(index)
        if token.token_type == "TEACH"
    ]
    yield (max(prefix_ends), True) if prefix_ends else (0, False)


def _iter_signatures(lattice: Lattice, start: int, end: int) -> Iterator[tuple[str, tuple[str, ...]]]:
    words = lattice.words[start:end]
    for length in range(1, min(len(words), limits.MAX_NAME_WORDS) + 1):
        name = words[:length]
        if name == [QUOTATION]:
            name = split_words(lattice.sentence.get_quotation(start))
        is_valid_name = bool(name) and all(map(is_name_word, name))
        is_complete = words[0] == QUOTATION or name[-1] not in (*ARTICLES, *_PARAMETER_PREFIXES, "to", "some")
        if is_valid_name and is_complete and (parameters := _parse_parameters(words[length:])) is not None:
            yield " ".join(name), parameters


def _parse_parameters(words: list[str]) -> tuple[str, ...] | None:
    words = [*itertools.dropwhile(_PARAMETER_PREFIXES.__contains__, words)]
    words = words[:-1] if words[-1:] == [")"] else words
    parameters = []
    for is_separator, group in itertools.groupby(words, _PARAMETER_SEPARATORS.__contains__):
        name_words = [*group]
        if not is_separator:
            name_words = name_words[1:] if name_words[1:] and name_words[0] in (*ARTICLES, "some") else name_words
            name_words = name_words[2:] if name_words[:2] == ["number", "of"] else name_words
            name_words = name_words[:-1] if name_words[1:] and name_words[-1] == "times" else name_words
            parameters.append(" ".join(name_words))
    is_valid = all(0 < len(parameter.split()) <= 2 and is_valid_variable_name(parameter) for parameter in parameters)
    return tuple(parameters) if is_valid and len({*parameters}) == len(parameters) else None
