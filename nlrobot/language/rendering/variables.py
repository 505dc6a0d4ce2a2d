"""Rendering of the steps and comparisons that involve variables."""

from typing import assert_never

from nlrobot.ir.actions import ONE, Ask, Assign, CountAloud, PressStopwatch, Record, SayValues, StopwatchButton, Wheels
from nlrobot.ir.conditions import Compare, Relation
from nlrobot.ir.expressions import Expression, Number, Operation, Operator, VariableRef, multiply_numbers
from nlrobot.ir.quantities import Quantity
from nlrobot.language.rendering.quantities import format_expression, format_number, format_quantity

VariableStep = Assign | Ask | CountAloud | PressStopwatch | Record | SayValues

_RELATIONS = {
    Relation.LESS: ("less than ", "at least "),
    Relation.SAME: ("", "not "),
    Relation.MORE: ("more than ", "at most "),
}
_STOPWATCH_VERBS = {
    StopwatchButton.START: ("start", "started"),
    StopwatchButton.HALT: ("pause", "paused"),
    StopwatchButton.RESUME: ("resume", "resumed"),
}


def format_comparison(comparison: Compare, first_person: bool, past_tense: bool) -> str:
    left_text, right_text = (_format_operand(operand, first_person) for operand in (comparison.left, comparison.right))
    relation_text = _RELATIONS[comparison.relation][not comparison.expected]
    return f"{left_text} {'was' if past_tense else 'is'} {relation_text}{right_text}"


def format_variable_step(step: VariableStep, first_person: bool) -> tuple[str, str, str]:
    """Return the (verb, past-tense verb, complement) that describe `step`."""
    match step:
        case Assign(target, Operation(Operator.PLUS, left, right)) if left == target:
            return "add", "added", f" {_format_operand(right, first_person)} to {format_expression(target)}"
        case Assign(target, Operation(Operator.MINUS, left, right)) if left == target:
            complement = f" {_format_operand(right, first_person)} from {format_expression(target)}"
            return "subtract", "subtracted", complement
        case Assign(target, value):
            complement = f" {format_expression(target)} to {format_expression(value, first_person)}"
            return "set", "set", complement
        case Ask(question, target):
            return "ask", "asked", f' "{question}" and call it {format_expression(target)}'
        case CountAloud(first_value, last_value, increment):
            increment_text = "" if increment == ONE else f" in steps of {_format_operand(increment, first_person)}"
            range_text = (
                f" from {_format_operand(first_value, first_person)} to {_format_operand(last_value, first_person)}"
            )
            return "count", "counted", range_text + increment_text
        case PressStopwatch(button):
            return *_STOPWATCH_VERBS[button], " the stopwatch"
        case Record(columns):
            column_text = " and ".join(format_quantity(column, first_person) for column in columns)
            return "record", "recorded", f" {column_text or 'anything'}"
        case SayValues(parts):
            texts = [f'"{p}"' if isinstance(p, str) else format_quantity(p, first_person) for p in parts]
            # Without parentheses, "say the brightness" parses as a report and "say 5" as text.
            if len(parts) == 1 and not (first_person or isinstance(parts[0], VariableRef) or texts[0][-1] == ")"):
                texts = [f"({texts[0]})"]
            return "say", "said", f" {' and '.join(texts)}"
        case _:
            assert_never(step)


def format_wheel_speeds(wheels: Wheels, first_person: bool) -> str:
    """Render the speeds of `wheels` as the complement of the verb "run"."""
    possessive = "my" if first_person else "your"
    left_text, right_text = (
        _format_speed(multiply_numbers(w, wheels.speed), first_person) for w in (wheels.left, wheels.right)
    )
    if wheels.left == wheels.right:
        return f" both wheels at {left_text}"
    return f" {possessive} left wheel at {left_text} and {possessive} right wheel at {right_text}"


def _format_speed(speed: Number, first_person: bool) -> str:
    if isinstance(speed, Expression):
        return format_quantity(speed, first_person)
    return f"{format_number(100 * speed)}%"


def _format_operand(expression: Expression, first_person: bool) -> str:
    """Render `expression` as an operand, without rounding a literal."""
    is_literal = isinstance(expression, Quantity)
    return (format_expression if is_literal else format_quantity)(expression, first_person)
