"""Formatting helpers shared by several reply types."""

from nlrobot.ir.actions import Action, If, Stop, get_steps, walk_action
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.language.rendering.actions import format_action
from nlrobot.language.rendering.conditions import format_condition


def format_distance(metres: float) -> str:
    return f"{metres * 100:.0f} cm" if metres < 0.995 else f"{round(metres, 2):g} m"


def format_action_clause(action: Action) -> str:
    """Format `action` as the clause that follows "I'll"."""
    # An open-ended procedure, such as "follow the line", is bounded if its last step contains a `Stop`.
    is_unbounded = is_open_ended(action) and Stop() not in walk_action(get_steps(action)[-1])
    return format_action(action, first_person=True) + (" until you say stop." if is_unbounded else ".")


def format_intention(action: Action) -> str:
    if not isinstance(action, If):
        return f"I'll {format_action_clause(action)}"
    text = f"If {format_condition(action.condition, first_person=True)}, I'll {format_action_clause(action.action)}"
    return f"{text} Otherwise I'll {format_action_clause(action.otherwise)}" if action.otherwise else text
