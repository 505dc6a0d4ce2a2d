"""Serialises rules and definitions as sentences that any later version can parse."""

import re
from contextlib import suppress
from dataclasses import replace

from nlrobot.ir.actions import Assign
from nlrobot.ir.definitions import Definition, Lexicon, Synonym, Variable
from nlrobot.ir.expressions import VariableRef, infer_dimension
from nlrobot.ir.quantities import Quantity
from nlrobot.ir.statements import Command, LocatedStatement, PreferenceChange, Prohibition, Rule, SetUnit, Statement
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.blocks import split_blocks
from nlrobot.language.pipeline import parse_line
from nlrobot.language.rendering.actions import capitalise_sentence, format_rule_sentence
from nlrobot.language.rendering.definitions import format_definition
from nlrobot.language.rendering.summaries import format_preference
from nlrobot.language.resolution.clarification import LineResult
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.session.rulebook.upgrade import upgrade_sentences

FORMAT_VERSION = 3
HEADER = f"# nlrobot rules, format {FORMAT_VERSION}. To use them, say: load, and this file's name."
_RULE_MODIFIER_PREFIXES = ("Give that rule priority ", "Pause that rule.")
_UNQUOTED_NAME_PATTERN = re.compile(r"\ATo (\w+)(?=[,:]| an? (?:distance|angle|time))")
_HEADER_PATTERN = re.compile(r"^# nlrobot rules, format ([0-9]{1,9})\b", re.IGNORECASE | re.MULTILINE)


def serialise_rulebook(rulebook: Rulebook) -> str:
    return "\n".join([HEADER, *serialise_definitions(rulebook.lexicon).values(), *serialise_rules(rulebook), ""])


def serialise_definitions(lexicon: Lexicon) -> dict[str, str]:
    return {definition.name: format_definition(definition) for definition in lexicon}


def serialise_rules(rulebook: Rulebook) -> list[str]:
    settings: list[PreferenceChange] = [
        *map(Prohibition, rulebook.prohibitions),
        *([SetUnit(rulebook.unit)] if rulebook.unit else []),
    ]
    lines = [*map(_serialise_statement, settings)]
    for entry in rulebook.table:
        lines.append(format_rule_sentence(entry.rule))
        lines += [f"Give that rule priority {entry.priority}."] * (entry.priority > 0)
        lines += ["Pause that rule."] if entry.paused else []
    return lines


def partition_lines(script: str, line_numbers: set[int]) -> tuple[str, str]:
    """Split `script` into the lines in `line_numbers` and the rest.

    A block stays whole, and a priority or pause line stays with its rule.
    """
    parts, is_selected, first_number = {True: "", False: ""}, False, 1
    for block in split_blocks(script.split("\n")):
        if not block[0].startswith(_RULE_MODIFIER_PREFIXES):
            is_selected = not line_numbers.isdisjoint(range(first_number, first_number + len(block)))
        parts[is_selected] += "".join(f"{line}\n" for line in block)
        first_number += len(block)
    return parts[True], parts[False]


def get_format_version(script: str) -> int | None:
    """Return the version in the header of `script`, or None if it has no header."""
    match = _HEADER_PATTERN.search(script)
    return int(match[1]) if match else None


def upgrade_script(script: str) -> str:
    """Return `script` in the current format, if its header names an earlier one."""
    if (version := get_format_version(script)) is None or version >= FORMAT_VERSION:
        return script
    return _HEADER_PATTERN.sub(f"# nlrobot rules, format {FORMAT_VERSION}", upgrade_sentences(script))


def parse_saved_line(text: str, context: LineContext) -> LineResult:
    """Parse the saved `text` in `context`. User synonyms are not applied to a sentence that the serialiser emitted."""
    # A variable's dimension may have changed since a sentence that uses it was parsed.
    untyped_lexicon = (
        replace(definition, dimension=None) if isinstance(definition, Variable) else definition
        for definition in context.lexicon
    )
    context = context._replace(lexicon=tuple(untyped_lexicon), checks_units=False, has_buttons=False)
    interpretation = _parse_without_synonyms(text, context) or parse_line(text, context)
    return [*map(_convert_assignment, interpretation)] if isinstance(interpretation, list) else interpretation


def _convert_assignment(located_statement: LocatedStatement) -> LocatedStatement:
    """Convert a constant assignment to a variable definition, which needs no command to run."""
    match located_statement.statement:
        case Command(Assign(VariableRef(name), Quantity() as quantity)):
            return located_statement._replace(statement=Variable(name, quantity, infer_dimension(quantity)))
    return located_statement


def _parse_without_synonyms(text: str, context: LineContext) -> list[LocatedStatement]:
    # Quote the name: it may have become a keyword, which would hide the definition.
    quoted_text = _UNQUOTED_NAME_PATTERN.sub(r'To "\1"', text)
    synonym_free_lexicon = tuple(definition for definition in context.lexicon if not isinstance(definition, Synonym))
    if synonym_free_lexicon != context.lexicon or quoted_text != text:
        with suppress(
            RejectionError
        ):  # On failure, the caller parses with synonyms, since the user may have added sentences to the file.
            interpretation = parse_line(quoted_text, context._replace(lexicon=synonym_free_lexicon))
            serialised_sentences = (
                [
                    _serialise_statement(_convert_assignment(located_statement).statement)
                    for located_statement in interpretation
                ]
                if isinstance(interpretation, list)
                else []
            )
            if serialised_sentences in ([text], [quoted_text]) and isinstance(interpretation, list):
                return interpretation
    return []


def _serialise_statement(statement: Statement) -> str:
    if isinstance(statement, Definition):
        return format_definition(statement)
    if isinstance(statement, PreferenceChange):
        return f"{capitalise_sentence(format_preference(statement))}."
    return format_rule_sentence(statement) if isinstance(statement, Rule) else ""
