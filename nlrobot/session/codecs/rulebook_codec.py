"""Encodes a terminal session's rulebook as stored parts: one per definition, and one for the latest rule set."""

import json

from nlrobot.ir.definitions import Definition, Lexicon, iter_dependencies
from nlrobot.ir.statements import Rule
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError, quote_text
from nlrobot.language.rendering.actions import format_list
from nlrobot.language.resolution.lexicon import add_definition
from nlrobot.session.persistence.parts import ChangeTracker, Part, Payloads
from nlrobot.session.persistence.terminal_repositories import (
    DEFINITION_PREFIX,
    DEPENDENCIES,
    IMPORT_ERROR,
    LAST_RULES,
    decode_definitions,
)
from nlrobot.session.rulebook import serialization
from nlrobot.session.rulebook.rules import Rulebook


def split_rulebook(rulebook: Rulebook, tracker: ChangeTracker) -> dict[str, Part]:
    """Return the parts of `rulebook`, with a null part for each definition that was deleted since `tracker` saw it."""
    version = rulebook, rulebook.unreadable
    if tracker.saved_versions.get(DEPENDENCIES) == version:  # avoid serialising every definition after every reply
        return {}
    sentences = serialization.serialise_definitions(rulebook.lexicon)
    values = sentences | {name: "" for name in rulebook.unreadable if name not in sentences}
    parts = {DEFINITION_PREFIX + name: Part.from_value(value) for name, value in values.items()}
    parts |= {name: Part.from_value(None) for name in tracker.saved_versions.keys() - parts.keys()}
    changed = tracker.select_changed(parts)
    nodes = (
        *(definition for definition in rulebook.lexicon if DEFINITION_PREFIX + definition.name in changed),
        *(node for entry in rulebook.table for node in (entry.rule.condition, entry.rule.action)),
    )
    referenced = {name for node in nodes for name in iter_dependencies(node)}
    return parts | {
        LAST_RULES: Part.from_value(serialization.serialise_rules(rulebook)),
        DEPENDENCIES: Part(version, lambda: {name: text for name, text in sentences.items() if name in referenced}),
    }


def decode_rulebook(payloads: Payloads) -> tuple[Rulebook, list[str], list[str]]:
    """Return a rulebook of the definitions in `payloads`, the last rules, and a warning for each failure."""
    unparsed = decode_definitions(payloads)
    lexicon: Lexicon = ()
    # Iterate to a fixed point: a definition may depend on one redefined later.
    while (extended := _add_definitions(lexicon, unparsed)) is not lexicon:
        lexicon, known_names = extended, {definition.name for definition in extended}
        unparsed = {name: sentence for name, sentence in unparsed.items() if name not in known_names}
    last_rules, warnings = _drop_unreadable_rules(json.loads(payloads[LAST_RULES]), lexicon)
    if import_error := json.loads(payloads.get(IMPORT_ERROR, "null")):
        warnings.append(f"{import_error} I am starting without its words.")
    if unparsed:
        names, first_name = format_list(list(map(quote_text, unparsed))), next(iter(unparsed))
        warnings.append(
            f"I couldn't read {names}, perhaps because another chat forgot a word in it. "
            f'I have it as: {unparsed[first_name]}\nTeach it again, or say "forget {first_name}".'
        )
    return Rulebook(lexicon=lexicon, unreadable=tuple(unparsed)), last_rules, warnings


def _drop_unreadable_rules(sentences: list[str], lexicon: Lexicon) -> tuple[list[str], list[str]]:
    """Return `sentences` without the rules that use a deleted definition, and a warning for each such rule."""
    valid_sentences, warnings, is_retained = [], [], True
    for sentence in sentences:
        try:
            parsed = serialization.parse_saved_line(sentence, LineContext(lexicon))
        except RejectionError:
            is_retained = False
            warnings.append(f"I no longer know the words for this rule: {sentence}")
        else:  # a priority or pause belongs to the preceding rule
            is_retained |= isinstance(parsed, list) and isinstance(parsed[0].statement, Rule)
        valid_sentences += [sentence] if is_retained else []
    return valid_sentences, warnings


def _add_definitions(lexicon: Lexicon, sentences: dict[str, str]) -> Lexicon:
    """Return `lexicon` extended with each of `sentences` that parses."""
    for name, sentence in sentences.items():
        try:
            parsed = serialization.parse_saved_line(sentence, LineContext(lexicon))
            definition = parsed[0].statement if isinstance(parsed, list) and len(parsed) == 1 else None
            if isinstance(definition, Definition) and definition.name == name:
                lexicon = add_definition(lexicon, definition)
        except RejectionError:
            continue
    return lexicon
