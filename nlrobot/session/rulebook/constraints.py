"""Adds and removes prohibitions, and formats replies about them and the default unit."""

from nlrobot import limits
from nlrobot.ir.actions import Action, Call
from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.analysis.prohibitions import Prohibitions, find_violated_prohibition
from nlrobot.ir.definitions import Lexicon, Procedure, find_definition
from nlrobot.ir.quantities import Unit
from nlrobot.ir.statements import Allow, Prohibition
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_action_pattern, format_list
from nlrobot.language.rendering.quantities import format_unit
from nlrobot.language.rendering.summaries import format_preference


def update_prohibitions(prohibitions: Prohibitions, change: Prohibition | Allow) -> tuple[Prohibitions, str]:
    """Return `prohibitions` with `change` applied, and the reply text. Raises `RejectionError`."""
    if isinstance(change, Prohibition):
        updated_prohibitions = tuple(dict.fromkeys((*prohibitions, change.action)))
        if len(updated_prohibitions) > limits.MAX_PROHIBITIONS:
            raise RejectionError(f"That is too many promises: the limit is {limits.MAX_PROHIBITIONS}.")
        return (
            updated_prohibitions,
            f"I promise never to {format_action_pattern(change.action)}. {_format_removal_hint(change.action)}",
        )
    removed_prohibitions = filter_prohibitions(change.action, prohibitions) if change.action else prohibitions
    remaining_prohibitions = tuple(
        prohibition for prohibition in prohibitions if prohibition not in removed_prohibitions
    )
    if change.action and (broader_prohibition := find_violated_prohibition(change.action, remaining_prohibitions)):
        raise make_conflict_error(broader_prohibition)
    if not removed_prohibitions:
        return remaining_prohibitions, "I have made no promise against that." if change.action else format_prohibitions(
            remaining_prohibitions
        )
    return (
        remaining_prohibitions,
        f"I may {format_list([format_action_pattern(prohibition) for prohibition in removed_prohibitions])} again.",
    )


def check_procedures_remain(prohibitions: Prohibitions, old_lexicon: Lexicon, new_lexicon: Lexicon) -> None:
    """Reject removing a prohibited procedure: the saved prohibition would no longer parse."""
    for call in (element for element in prohibitions if isinstance(element, Call)):
        was_defined, is_defined = (
            isinstance(find_definition(element, call.name), Procedure) for element in (old_lexicon, new_lexicon)
        )
        if was_defined and not is_defined:
            message = f'I need "{call.name}" for my promise never to do it.'
            raise RejectionError(f"{message} {_format_removal_hint(call)}")


def filter_prohibitions(action: Action, prohibitions: Prohibitions) -> Prohibitions:
    return tuple(prohibition for prohibition in prohibitions if matches_pattern(prohibition, action))


def format_prohibitions(prohibitions: Prohibitions) -> str:
    actions_text = format_list([format_action_pattern(prohibition) for prohibition in prohibitions], "or")
    return f"I have promised never to {actions_text}." if actions_text else "I have made no promises."


def make_conflict_error(prohibition: Action, rule_number: int | None = None) -> RejectionError:
    """Build the error for a conflict with `prohibition`. `rule_number` identifies a conflicting existing rule."""
    if rule_number:
        message = f"I can't promise that: rule {rule_number} could make me {format_action_pattern(prohibition)}."
        return RejectionError(message, f"forget rule {rule_number}")
    return RejectionError(
        f"{format_prohibitions((prohibition,))} That could break it. {_format_removal_hint(prohibition)}"
    )


def format_default_unit(unit: Unit | None) -> str:
    if not unit:
        return "I'll ask about a length that has no unit."
    return f"I'll take a length that has no unit to be in {format_unit(unit)}."


def _format_removal_hint(prohibition: Action) -> str:
    return f'To lift my promise, say "{format_preference(Allow(prohibition))}".'
