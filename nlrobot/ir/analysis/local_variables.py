"""Analysis of the variables that a procedure call must restore for its caller."""

from functools import lru_cache

from nlrobot.ir.actions import Action, Assign, SelfReference, StepSequence, Until, walk_action
from nlrobot.ir.conditions import get_compared_terms
from nlrobot.ir.expressions import VariableRef, walk_expression


@lru_cache(maxsize=256)
def get_loop_counters(action: Action) -> frozenset[str]:
    """Return the variables that `action` initialises directly before a loop that tests them."""
    return frozenset(
        name
        for name, later_steps in _find_initialisations(action)
        if later_steps
        and isinstance(later_steps[0], Until)
        and VariableRef(name) in get_compared_terms(later_steps[0].condition)
    )


@lru_cache(maxsize=256)
def get_recursion_locals(action: Action) -> frozenset[str]:
    """Return the variables that `action` initialises before a recursive call in the same block."""
    return frozenset(
        name
        for name, later_steps in _find_initialisations(action)
        if SelfReference() in walk_action(StepSequence(later_steps))
    )


def _find_initialisations(action: Action) -> list[tuple[str, tuple[Action, ...]]]:
    """Return each variable that `action` initialises, with the remaining steps of its block."""
    return [
        (step.target.name, block.steps[index + 1 :])
        for block in walk_action(action)
        if isinstance(block, StepSequence)
        for index, step in enumerate(block.steps)
        if isinstance(step, Assign) and isinstance(step.target, VariableRef)
        if step.target not in walk_expression(step.value)
    ]
