"""Detection of loops that can be generated as `for n in range(...)`."""

from typing import NamedTuple

from nlrobot.ir import actions as a
from nlrobot.ir.analysis.expression_slots import iter_all_terms
from nlrobot.ir.conditions import Compare, Relation
from nlrobot.ir.expressions import Operation, Operator, VariableRef
from nlrobot.ir.quantities import Quantity
from nlrobot.ir.statements import AskValue, AskWhether
from nlrobot.language.codegen.program_model import ProgramModel


class RangeLoop(NamedTuple):
    counter: VariableRef
    values: range
    body: a.Action


def match_range_loop(action: a.Action) -> RangeLoop | None:
    """Return `action` as an integer counting loop, or None if it is not one or its body assigns the counter."""
    match a.get_steps(action):
        case (
            a.Assign(VariableRef() as counter, Quantity(first_value, None)),
            a.Until(a.Repeat(loop_body, None), Compare(right=Quantity(last_value, None)) as end_condition),
        ) if end_condition == Compare(counter, Relation.MORE, Quantity(last_value)) and not (
            first_value % 1 or last_value % 1
        ):
            *steps, last_step = a.get_steps(loop_body)
            body = a.StepSequence(tuple(steps))
            is_increment = last_step == a.Assign(counter, Operation(Operator.PLUS, counter, a.ONE))
            if is_increment and counter not in a.get_assigned_targets(body):
                return RangeLoop(counter, range(int(first_value), int(last_value) + 1), body)
    return None


def is_read_elsewhere(counter: VariableRef, source: ProgramModel) -> bool:
    """Return whether `counter` is read outside its loops in `source`.

    The English loop leaves `counter` one past the end of the range; a `for` loop does not.
    """

    def remove_loops(action: a.Action) -> a.Action:
        loop = match_range_loop(action)
        uses_counter = loop and loop.counter == counter
        return a.StepSequence(()) if uses_counter else a.map_children(action, remove_loops)

    parts = (part for entry in source.sentences for part in entry.parts)
    actions_outside_loops = a.StepSequence(tuple(map(remove_loops, source.iter_actions())))
    terms = [
        *iter_all_terms(actions_outside_loops),
        *(t for entry in source.rules for t in iter_all_terms(entry.rule.condition)),
    ]
    return counter in terms or any(isinstance(part, AskValue | AskWhether) for part in parts)
