"""Adds, removes and explains definitions, and formats the replies."""

from dataclasses import replace
from typing import assert_never, cast

from nlrobot.ir.actions import HOME
from nlrobot.ir.conditions import COLOURS, NamedCondition
from nlrobot.ir.definitions import (
    ConditionDefinition,
    Definition,
    Lexicon,
    NamedLocation,
    Procedure,
    Synonym,
    Variable,
    find_definition,
    get_variables,
    iter_dependencies,
    rebind_action,
    rebind_condition,
)
from nlrobot.ir.statements import DefinitionChange, DeleteDefinition, Rule
from nlrobot.language.builtin_procedures import load_builtin, load_builtin_sources
from nlrobot.language.errors import RejectionError, quote_text
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.rendering.actions import capitalise_sentence, format_action, format_destination, format_list
from nlrobot.language.rendering.conditions import format_condition
from nlrobot.language.rendering.definitions import format_definition, format_signature
from nlrobot.language.rendering.quantities import format_spoken_value
from nlrobot.language.resolution import lexicon as words
from nlrobot.language.resolution.defaults import apply_defaults
from nlrobot.runtime.rules.table import RuleTable

_EXAMPLE_DEFINITION = "to wiggle, turn left 30 degrees and turn right 30 degrees"


def update_lexicon(table: RuleTable, lexicon: Lexicon, change: DefinitionChange) -> tuple[RuleTable, Lexicon, str]:
    """Apply `change`; return the new table, lexicon and reply text. Raises `RejectionError`."""
    if isinstance(change, DeleteDefinition):
        return table, *_remove_definitions(table, lexicon, change)
    if isinstance(change, Procedure | ConditionDefinition):
        change = rebind_names(change, lexicon)
    dependent_rules = _format_dependent_rules({change.name}, table)
    if dependent_rules and not words.is_compatible(change, lexicon):
        message = f'"{change.name.capitalize()}" must stay the same kind of word for {dependent_rules}.'
        raise RejectionError(message)
    new_lexicon = words.add_definition(lexicon, change)
    if dependent_rules:
        table = tuple(replace(entry, rule=rebind_names(entry.rule, new_lexicon)) for entry in table)
    text = _format_confirmation(change)
    if isinstance(previous_definition := find_definition(lexicon, change.name), Variable) and isinstance(
        change, Variable
    ):
        return table, new_lexicon, text
    if previous_definition and previous_definition != change:
        text += ' That replaces what it meant before; say "undo" to have that back.'
    elif not previous_definition and not isinstance(change, NamedLocation | Variable) and _is_builtin(change.name):
        text += " That replaces its usual meaning, until you tell me to forget it."
    return table, new_lexicon, text


def _is_builtin(name: str) -> bool:
    token_types = {tag.token_type for tag in get_grammar().phrases.get_tags(name.split())}
    return bool(token_types & {"MOVE", "ACTION_WORD", "BEEP", "BLINK", "STATE", "WAIT", "SIDE", "THING"})


def rebind_names[R: Rule | Procedure | ConditionDefinition](statement: R, lexicon: Lexicon) -> R:
    """Rebind the names in `statement` to `lexicon`, which can change even within one line."""
    parts = (statement.condition, statement.action) if isinstance(statement, Rule) else (statement,)
    if not (names := {name for part in parts for name in iter_dependencies(part)} - {HOME}):
        return statement
    full_lexicon = lexicon + tuple(map(load_builtin, names & load_builtin_sources().keys()))
    rebound_statement = statement
    if isinstance(rebound_statement, Rule | ConditionDefinition):
        rebound_statement = replace(
            rebound_statement, condition=rebind_condition(rebound_statement.condition, full_lexicon)
        )
    if isinstance(rebound_statement, Rule | Procedure):
        rebound_statement = replace(rebound_statement, action=rebind_action(rebound_statement.action, full_lexicon))
    parts = (
        (rebound_statement.condition, rebound_statement.action)
        if isinstance(rebound_statement, Rule)
        else (rebound_statement,)
    )
    for name in (name for part in parts for name in iter_dependencies(part)):
        if name != HOME and name not in load_builtin_sources() and not find_definition(lexicon, name):
            raise RejectionError(f'By then I wouldn\'t know "{name}".')
    rebound_statement = cast(R, apply_defaults(rebound_statement))
    return statement if rebound_statement == statement else rebound_statement


def _format_dependent_rules(names: set[str], table: RuleTable) -> str:
    numbers = [
        str(number)
        for number, entry in enumerate(table, 1)
        if names & {*iter_dependencies(entry.rule.condition), *iter_dependencies(entry.rule.action)}
    ]
    return f"rule{'s' * (len(numbers) > 1)} {format_list(numbers)}" if numbers else ""


def _remove_definitions(table: RuleTable, lexicon: Lexicon, request: DeleteDefinition) -> tuple[Lexicon, str]:
    name, remaining_lexicon = request.name, lexicon if request.name or request.only_variables else ()
    for removed_name in (
        [definition.name for definition in get_variables(lexicon)]
        if request.only_variables
        else ([name] if name else [])
    ):
        remaining_lexicon = words.remove_definition(remaining_lexicon, removed_name)
    noun = "values" if request.only_variables else "words"
    removed_names = [definition.name for definition in lexicon if definition not in remaining_lexicon]
    subject = f'"{name}"' if name else f"my {noun}"
    if dependent_rules := _format_dependent_rules({*removed_names}, table):
        raise RejectionError(f"I need {subject} for {dependent_rules}. Forget that first.")
    if not removed_names:
        return remaining_lexicon, f"I have no {noun if request.only_variables else 'taught words'} to forget."
    return remaining_lexicon, f"I've forgotten {format_list(list(map(quote_text, removed_names)))}."


def _format_confirmation(definition: Definition) -> str:
    match definition:
        case Procedure(action=action):
            return f"To {format_signature(definition)}, I'll {format_action(action, first_person=True)}."
        case ConditionDefinition(name, condition):
            name_text = format_condition(NamedCondition(name, condition), first_person=True)
            return f"I'll know that {name_text} when {format_condition(condition, first_person=True)}."
        case Synonym(name, phrase):
            return f'I\'ll take "{name}" to mean "{phrase}".'
        case NamedLocation(name):
            return f'I\'ll remember that place. To go there, say "go {format_destination(name)}".'
        case Variable():
            return format_variable_update(definition)
        case _:
            assert_never(definition)


def format_variable_update(variable: Variable) -> str:
    return f"{capitalise_sentence(variable.name)} is now {format_spoken_value(variable.quantity)}."


def format_variables(lexicon: Lexicon) -> str:
    lines = [f"\n  {variable.name} = {format_spoken_value(variable.quantity)}" for variable in get_variables(lexicon)]
    return "My values:" + "".join(lines) if lines else "I have no values yet. Try: let size be 30 cm"


def explain_definition(lexicon: Lexicon, name: str) -> str:
    """Format the definition of `name` as a sentence, or all definitions if `name` is empty."""
    definition = find_definition(lexicon, name)
    if isinstance(definition, NamedLocation) and definition.position:
        return f'"{name.capitalize()}" is at x = {definition.position[0]:.2f} m, y = {definition.position[1]:.2f} m.'
    if definition:
        return format_definition(definition)
    if name in load_builtin_sources():
        return f"Like this. You can copy it into a script and change it.\n{load_builtin_sources()[name]}"
    if name:
        raise RejectionError(f'You haven\'t taught me "{name}".')
    lexicon = tuple(candidate for candidate in lexicon if not isinstance(candidate, Variable))
    names = (name for name in load_builtin_sources() if not name.endswith(COLOURS[1:]))  # list only the red variants
    builtins_text = f"Ready-made: {', '.join(names)}."
    if not lexicon:
        return f"You haven't taught me any words yet. {builtins_text} Try: {_EXAMPLE_DEFINITION}"
    lines = "\n".join(map(format_definition, lexicon)).replace("\n", "\n  ")
    return f"You have taught me:\n  {lines}\n{builtins_text}"
