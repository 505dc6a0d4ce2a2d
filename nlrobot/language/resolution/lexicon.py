"""Adding, replacing and removing definitions while keeping their dependents valid."""

import itertools
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from nlrobot import limits
from nlrobot.ir.actions import Action, Call, If, SelfReference, Until, get_children
from nlrobot.ir.conditions import COLOURS, walk_condition
from nlrobot.ir.definitions import (
    ConditionDefinition,
    Definition,
    Lexicon,
    Procedure,
    Variable,
    find_definition,
    get_variables,
    iter_dependencies,
    rebind_action,
    rebind_condition,
)
from nlrobot.language import grammar_files
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_list
from nlrobot.language.rendering.definitions import format_definition
from nlrobot.language.resolution.defaults import apply_defaults

_MAX_CONDITION_PARTS = 100  # Counted with named conditions expanded.


def make_circular_error(name: str) -> RejectionError:
    return RejectionError(
        f'That is circular: "{name}" would be made of itself, and never end. A word can use itself only under an "if".'
    )


def _is_always_recursive(action: Action) -> bool:
    match action:
        case Call(action=body):
            return body == SelfReference()
        case If(otherwise=otherwise):
            return bool(otherwise) and all(map(_is_always_recursive, get_children(action)))
        case Until():
            return False
    return any(map(_is_always_recursive, get_children(action)))


def find_dependents(name: str, lexicon: Lexicon) -> list[str]:
    return [f'"{definition.name}"' for definition in lexicon if name in iter_dependencies(definition)]


def is_compatible(definition: Definition, lexicon: Lexicon) -> bool:
    """Return whether `definition` can replace the entry of the same name in `lexicon`."""
    if not (existing_definition := find_definition(lexicon, definition.name)):
        return not _is_builtin(definition.name) or (isinstance(definition, Procedure) and not definition.parameters)
    old_signature, new_signature = (
        [parameter.declared_dimension for parameter in version.parameters] if isinstance(version, Procedure) else []
        for version in (existing_definition, definition)
    )
    return type(existing_definition) is type(definition) and old_signature == new_signature


def _is_builtin(name: str) -> bool:
    verb, _, colour = name.partition(" something ")
    if colour in COLOURS and f'To "{verb} something red"' in grammar_files.read_text("builtin_vision.txt"):
        return True
    return any(name in grammar_files.load_table(topic)["ACTION_WORD"] for topic in ("definitions", "tempo_and_keys"))


def add_definition(lexicon: Lexicon, definition: Definition) -> Lexicon:
    """Return `lexicon` with `definition` added or replaced, and its dependents relinked.

    Raise RejectionError if it is circular, incompatible or exceeds a limit.
    """
    if definition.name in iter_dependencies(definition):
        raise make_circular_error(definition.name)
    if isinstance(definition, Procedure) and _is_always_recursive(definition.action):
        raise make_circular_error(definition.name)
    existing_definition, dependents = (
        find_definition(lexicon, definition.name),
        find_dependents(definition.name, lexicon),
    )
    if (
        not existing_definition
        and isinstance(definition, Variable)
        and len(get_variables(lexicon)) >= limits.MAX_VARIABLES
    ):
        raise RejectionError(f"That is too many values: the limit is {limits.MAX_VARIABLES}.", "list my values")
    if (
        not (existing_definition or isinstance(definition, Variable))
        and len(lexicon) - len(get_variables(lexicon)) >= limits.MAX_DEFINITIONS
    ):
        raise RejectionError(f"That is too many words: the limit is {limits.MAX_DEFINITIONS}.", "list my words")
    text = format_definition(definition)
    max_line_length = max(map(len, text.split("\n")))
    if len(text) > limits.MAX_DEFINITION_LENGTH or max_line_length > limits.MAX_LINE_LENGTH:
        raise RejectionError("That word is too long. Build it out of shorter ones.")
    if dependents and not is_compatible(definition, lexicon):
        raise RejectionError(
            f'"{definition.name.capitalize()}" must stay the same kind of word for {format_list(dependents)}.'
        )
    if not dependents:
        return (
            *(stored_definition for stored_definition in lexicon if stored_definition is not existing_definition),
            _validate_definition(definition),
        )
    definitions = {stored_definition.name: stored_definition for stored_definition in lexicon} | {
        definition.name: definition
    }
    dependencies = {
        name: [dependency for dependency in iter_dependencies(stored_definition) if dependency in definitions]
        for name, stored_definition in definitions.items()
    }
    try:
        sorted_names = list(TopologicalSorter(dependencies).static_order())
    except CycleError:
        raise make_circular_error(definition.name) from None
    rebuilt_lexicon: Lexicon = ()
    for name in sorted_names:
        rebuilt_lexicon += (
            _relink_definition(definitions[name], rebuilt_lexicon)
            if dependencies[name]
            else _validate_definition(definitions[name]),
        )
    return rebuilt_lexicon


def remove_definition(lexicon: Lexicon, name: str) -> Lexicon:
    if not find_definition(lexicon, name):
        builtin_note = " It is built in." if _is_builtin(name) else ""
        raise RejectionError(f'You haven\'t taught me "{name}".{builtin_note}')
    if dependents := find_dependents(name, lexicon):
        raise RejectionError(f'I need "{name}" for {format_list(dependents)}. Forget or change that first.')
    return tuple(definition for definition in lexicon if definition.name != name)


def _relink_definition(definition: Definition, lexicon: Lexicon) -> Definition:
    if isinstance(definition, Procedure):
        definition = replace(definition, action=rebind_action(definition.action, lexicon))
        apply_defaults(definition)
    elif isinstance(definition, ConditionDefinition):
        definition = replace(definition, condition=rebind_condition(definition.condition, lexicon))
    return _validate_definition(definition)


def _validate_definition(definition: Definition) -> Definition:
    parts = walk_condition(definition.condition) if isinstance(definition, ConditionDefinition) else iter(())
    if next(itertools.islice(parts, _MAX_CONDITION_PARTS, None), None):
        raise RejectionError(f"With its words written out, that has over {_MAX_CONDITION_PARTS} conditions.")
    return definition
