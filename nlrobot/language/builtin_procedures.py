"""The builtin procedures, which are defined in English in `grammars/*.txt`."""

import re
from functools import cache

from nlrobot.ir.conditions import COLOURS
from nlrobot.ir.definitions import Procedure
from nlrobot.language import grammar_files
from nlrobot.language.lexer.blocks import fold_blocks
from nlrobot.language.lexer.tokenizer import split_sentences
from nlrobot.language.parser.builders.context import ParserEnvironment, StatementList
from nlrobot.language.parser.parse import parse_sentence
from nlrobot.language.resolution.defaults import apply_defaults


@cache
def load_builtin_sources() -> dict[str, str]:
    """Return the source text of each builtin procedure, keyed by name."""
    file_names = ("builtin_behaviours.txt", "builtin_dances.txt", "builtin_tunes.txt")
    texts = [*map(grammar_files.read_text, file_names)]
    # The vision procedures are written for red, and instantiated for every colour.
    texts += [re.sub(r"\bred\b", colour, grammar_files.read_text("builtin_vision.txt")) for colour in COLOURS]
    blocks = (block for text in texts for block in text.strip().split("\n\n"))
    return {re.split('[:"]', block.removeprefix("To ").lstrip('"'))[0]: block for block in blocks}


@cache
def load_builtin(name: str) -> Procedure:
    """Parse and cache the builtin procedure `name`."""
    (sentence,) = fold_blocks(split_sentences(load_builtin_sources()[name]))
    (statement_list,) = parse_sentence(sentence, ParserEnvironment(get_builtin=load_builtin)).values
    assert isinstance(statement_list, StatementList)
    procedure = apply_defaults(statement_list.statements[0])
    assert isinstance(procedure, Procedure)
    return procedure
