"""Builders for negative commands ("don't") and prohibitions ("never")."""

import re
from functools import partial

from nlrobot.ir.actions import Action, Beep, Drive, Say, Stop, TakePicture, Wait, make_sequence
from nlrobot.ir.analysis.prohibitions import can_prohibit
from nlrobot.ir.statements import Command, NegatedCommand, Prohibition
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    AmbiguousParse,
    BuildContext,
    StatementList,
    StepChain,
    StepForm,
    builder,
    make_statements,
)
from nlrobot.language.parser.grammar import get_token_types


@builder
def build_negative_command(context: BuildContext) -> StatementList | AmbiguousParse | None:
    chain = context.get_first(StepChain)
    first_step, *remaining_steps = chain.steps
    if context.has_token("NO_DOING") and first_step.form is not StepForm.GERUND:
        return None  # "No" negates only a gerund. Reject a self-correction, such as "no, turn right".
    text = " ".join(context.texts)
    if "not just " in text or "not only " in text or re.search(", (just|only|instead) ", text):
        return (
            None  # Reject "don't just beep", which prohibits nothing, and ", just turn", which is a separate command.
        )
    if context.has_token("STOP_DOING"):
        if first_step.action in (Stop(), Drive(backward=None), Drive()) and not remaining_steps:
            return None  # Reject a phrase such as "stop moving", which is parsed as a stop command.
        if first_step.form is StepForm.VERBLESS:
            return None  # Reject a verbless step after "stop": in "stop right there", "right" is not a turn.
    is_permanent = "never" in (context.get_value("DONT"), context.get_value("ANY_MORE")) and not context.has_token(
        "STOP_DOING"
    )
    make_negation = partial(_make_prohibition, context) if is_permanent else _make_negative_command
    if is_permanent and remaining_steps and not all(step.connective == "or" for step in remaining_steps):
        return None
    wide_scope_parse = make_statements(*(make_negation(step.action) for step in chain.steps))
    is_single_word = first_step.form is StepForm.BARE_VERB or first_step.action == Beep()
    if context.has_token("STOP_DOING") and first_step.form is not StepForm.GERUND and not is_single_word:
        # Also parse the phrase as a stop followed by a command, because "stop take a photo" may be missing a comma.
        stop_first_parse = make_statements(Command(make_sequence([Stop(), chain.action])))
        return (
            stop_first_parse
            if first_step.action == TakePicture()
            else AmbiguousParse((wide_scope_parse, stop_first_parse))
        )
    if all(step.connective == "or" or step.form is StepForm.GERUND for step in remaining_steps):
        return wide_scope_parse
    if any(step.connective == "or" for step in remaining_steps):
        return None
    narrow_scope_parse = make_statements(
        NegatedCommand(first_step.action), Command(StepChain(tuple(remaining_steps)).action)
    )
    # "Don't go, stop" is unambiguous. After "then", the negation may cover later steps.
    is_unambiguous = remaining_steps[0].action == Stop() and not (
        remaining_steps[0].connective == "then" and remaining_steps[1:]
    )
    return narrow_scope_parse if is_unambiguous else AmbiguousParse((wide_scope_parse, narrow_scope_parse))


@builder
def build_permanent_prohibition(context: BuildContext) -> StatementList | None:
    """Build a prohibition from a negative command with a prefix, as in "from now on, don't go backward"."""
    statements = context.get_first(StatementList).statements
    prohibited_actions = [item.action for item in statements if isinstance(item, NegatedCommand | Prohibition)]
    return (
        make_statements(*(_make_prohibition(context, item) for item in prohibited_actions))
        if len(prohibited_actions) == len(statements)
        else None
    )


def _make_prohibition(context: BuildContext, action: Action) -> Prohibition:
    if isinstance(action, Stop | Wait):
        raise RejectionError("I can't promise that, because I must always be able to stop.")
    has_arguments = getattr(action, "quantity", None) or any("SPEED" in get_token_types(word) for word in context.texts)
    has_arguments = has_arguments or getattr(action, "default_deg", 90) not in (90, None)
    if has_arguments or not can_prohibit(action):
        raise RejectionError(
            "I can only promise never to do a plain kind of step, such as going backward, "
            "turning left, beeping or lowering my pen."
        )
    return Prohibition(_make_negative_command(action).action)


def _make_negative_command(action: Action) -> NegatedCommand:
    return NegatedCommand(Say("") if action == Say("anything") else action)
