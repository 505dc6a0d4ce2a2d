"""Rendering of definitions as the sentences that define them."""

from collections.abc import Iterable
from typing import assert_never

from nlrobot import limits
from nlrobot.ir.actions import Action, If, Repeat, StepSequence, Until, get_steps
from nlrobot.ir.analysis.evaluation import to_display_unit
from nlrobot.ir.definitions import ConditionDefinition, Definition, NamedLocation, Procedure, Synonym, Variable
from nlrobot.ir.expressions import IMPLICIT_PARAMETERS, Parameter
from nlrobot.language.rendering.actions import capitalise_sentence, format_action
from nlrobot.language.rendering.conditions import format_condition, format_repeat_count
from nlrobot.language.rendering.quantities import format_expression, format_number

AMBIGUOUS_NAMES = (
    "finish",
    "end",
    "be",
)  # Names that must be quoted, because "to finish, beep" may parse as a command.
_MAX_INLINE_LENGTH = 200  # The maximum number of characters in a one-line definition.
_MAX_STEP_LENGTH = limits.MAX_LINE_LENGTH - 4 * limits.MAX_NESTING_DEPTH  # Reserves space for the maximum indentation.


def format_signature(procedure: Procedure, quote_name: bool = False) -> str:
    parameters = format_parameters(procedure.parameters)
    name = f'"{procedure.name}"' if quote_name else procedure.name
    return f"{name} {parameters}".strip()


def format_parameters(parameters: Iterable[Parameter]) -> str:
    return " and ".join(_add_article(parameter.name) for parameter in parameters)


def _add_article(noun: str) -> str:
    omits_article = len(noun) == 1 or (noun.endswith("s") and not noun.endswith(("us", "ss")))
    return noun if omits_article else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def format_definition(definition: Definition) -> str:
    """Render `definition` as a sentence, or as an indented block if its body is long."""
    match definition:
        case Procedure(action=action):
            signature = format_signature(definition, quote_name=_needs_quotes(definition))
            text = f"To {signature}, {format_action(action)}."
            if len(text) <= _MAX_INLINE_LENGTH:
                return text
            return "\n".join([f"To {signature}:", *_format_block(action)])
        case ConditionDefinition(name, condition):
            return f'"{name}" means that {format_condition(condition)}.'
        case Synonym(name, phrase):
            return f'"{name}" means "{phrase}".'
        case NamedLocation(name, position):
            x, y = (format_number(value) for value in position or (0, 0))
            return f'Remember x {x}, y {y} as "{name}".'
        case Variable(name, quantity):
            return f"Let {name} be {format_expression(to_display_unit(quantity))}."
        case _:
            assert_never(definition)


def _needs_quotes(procedure: Procedure) -> bool:
    has_named_parameters = not {*procedure.parameters} <= {*IMPLICIT_PARAMETERS.values()}
    return " " in procedure.name or procedure.name in (*AMBIGUOUS_NAMES, "my", "our") or has_named_parameters


def _format_block(action: Action) -> list[str]:
    lines = []
    for step in get_steps(action):
        line = f"{capitalise_sentence(format_action(step))}."
        is_too_long = len(line) > _MAX_STEP_LENGTH
        match step:
            case Repeat(body, repeat_count) if is_too_long or isinstance(body, StepSequence):
                lines += [f"Repeat {format_repeat_count(repeat_count)}:", *_format_block(body)]
            case Until(Repeat(body, None), condition, is_pretest) if is_too_long or isinstance(body, StepSequence):
                verb = "Repeat" if is_pretest else "Keep doing this"
                lines += [f"{verb} until {format_condition(condition)}:", *_format_block(body)]
            case If(condition, then_branch, else_branch):
                lines += [f"If {format_condition(condition)}:", *_format_block(then_branch)]
                lines += ["Otherwise:", *_format_block(else_branch)] if else_branch else []
            case _:
                lines.append(line)
    return [f"    {line}" for line in lines]
