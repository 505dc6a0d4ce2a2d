"""Builders for step sequences, conditionals, stops, waits and prohibited steps."""

from dataclasses import replace

from nlrobot.ir.actions import (
    Call,
    Drive,
    If,
    Motion,
    Repeat,
    Stop,
    Turn,
    Until,
    Wait,
)
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.quantities import Quantity, make_seconds
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.actions.loops import apply_until
from nlrobot.language.parser.builders.context import (
    BuildContext,
    Step,
    StepChain,
    StepForm,
    WeightedParse,
    builder,
)
from nlrobot.language.parser.builders.expressions.conditions import RelativePositions
from nlrobot.language.parser.builders.expressions.quantities import may_be_time
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_token_types


@builder
def build_steps(context: BuildContext) -> StepChain | None:
    first_chain, *remaining_chains = context.get_all(StepChain)
    if not remaining_chains:
        return first_chain
    if context.get_value("AFTER") == "plain":
        return None
    connective, (next_step, *later_steps) = context.get_value("LINK") or "then", remaining_chains[0].steps
    last_step = first_chain.steps[-1]
    if isinstance(conditional := next_step.action, If) and connective != "then" and not conditional.otherwise:
        if conditional.action == Stop() and (
            isinstance(last_step.action, Motion | Call) or last_step.form is StepForm.TURN_THEN_DRIVE
        ):
            bounded_step = Step(apply_until(last_step, conditional.condition), connective=last_step.connective)
            return StepChain((*first_chain.steps[:-1], bounded_step, *later_steps))
        if is_open_ended(last_step.action) and isinstance(last_step.action, Drive | Call):
            # Reject a conditional after an open-ended motion: "go forward, and if you see a wall, turn" defines a rule.
            return None
    return StepChain((*first_chain.steps, replace(next_step, connective=connective), *later_steps))


@builder
def build_if_steps(context: BuildContext) -> StepChain | None:
    """Build an if statement, whose last branch ends at the first "then" connective."""
    *branches, last_branch = context.get_all(StepChain)
    if any(branch_chain.steps[0].form is StepForm.GERUND for branch_chain in (*branches, last_branch)):
        return None
    if any(
        isinstance(inner_step.action, If) and not inner_step.form.is_bracketed
        for inner_chain in branches
        for inner_step in inner_chain.steps
    ):
        return None  # Reject an unbracketed nested "if", because "otherwise" binds to the nearest "if".
    end_index = next(
        (index for index, step in enumerate(last_branch.steps) if step.connective == "then"), len(last_branch.steps)
    )
    actions = [branch.action for branch in (*branches, StepChain(last_branch.steps[:end_index]))]
    return StepChain((Step(If(context.conditions[0], *actions)), *last_branch.steps[end_index:]))


@builder
def build_group(context: BuildContext) -> Step:
    is_block_line = context.sentence.is_block_line_end(context.span.stop - 1)
    body = context.get_first(StepChain)
    return Step(body.action, StepForm.BLOCK_LINE if is_block_line else StepForm.GROUP)


@builder
def build_prefixed_step(context: BuildContext) -> Step | WeightedParse | None:
    step, prefix = context.get_first(Step), context.get_value("LEAD")
    if (prefix == "gerund") != (step.form is StepForm.GERUND) or (prefix == "you" and context.is_question):
        return None
    if step.form is StepForm.VERBLESS and isinstance(step.action, Turn) and not step.action.quantity:
        return None  # Reject a bare side after the prefix, as in "you left", which is not a command.
    if prefix == "you" and step.form is StepForm.FULL and _is_speed_remark(step, context):
        return None
    step = step if step.form in (StepForm.BARE_VERB, StepForm.TURN_THEN_DRIVE) else replace(step, form=StepForm.FULL)
    if prefix == "you":
        return WeightedParse(
            step, Cost.WEAK_PENALTY
        )  # Penalise the prefix "you", so that "after you turn" is parsed as one phrase.
    # The negative cost ranks this parse above the parse of "go ahead and turn left" as two steps.
    return WeightedParse(step, Cost.WEAK_BONUS) if prefix == "go and" else step


def _is_speed_remark(step: Step, context: BuildContext) -> bool:
    """Return whether `step` is a whole sentence with a speed but no direction or quantity: "you go really fast"."""
    is_undirected = isinstance(step.action, Drive) and step.action == Drive(None, speed=step.action.speed)
    return is_undirected and context.is_sentence_end and "SPEED" in get_token_types(context.texts[-1])


@builder
def build_single_repeat(context: BuildContext) -> Step:
    """Parse "go forward once more", whose count bounds a drive that has no quantity."""
    step = context.get_first(Step)
    is_unbounded_drive = isinstance(step.action, Drive) and not step.action.quantity
    return replace(step, action=Repeat(step.action, 1)) if is_unbounded_drive else step


@builder
def build_instead_of(context: BuildContext) -> Step:
    step, replaced_step = context.get_all(Step)
    context.discard(replaced_step)
    return step


@builder
def build_step_at_speed(context: BuildContext) -> WeightedParse | None:
    step, speed = context.get_first(Step), context.get_first(Speed).fraction
    if not (isinstance(step.action, Motion) and step.action.speed == 1) or step.form is StepForm.VERBLESS:
        return None
    return WeightedParse(replace(step, action=replace(step.action, speed=speed)), Cost.PENALTY)


@builder
def build_explicit_check(context: BuildContext) -> StepChain | None:
    body = context.get_first(StepChain)
    context.discard(*context.conditions, *context.get_all(RelativePositions))  # the "if" names its own condition
    return body if isinstance(body.steps[0].action, If) else None


@builder
def build_stop(context: BuildContext) -> Step:
    return Step(Stop(), StepForm.BARE_VERB)


@builder
def build_stop_moving(context: BuildContext) -> Step | None:
    step = context.get_first(Step)
    is_unbounded_drive = step.action in (Drive(backward=None), Drive(backward=False))
    return Step(Stop()) if is_unbounded_drive and step.form in (StepForm.GERUND, StepForm.BARE_VERB) else None


@builder
def build_wait(context: BuildContext) -> Step | None:
    quantity, number = context.quantity, context.find_first(float)
    # Check only literals here; a later check gives a more specific error for a variable of the wrong dimension.
    if isinstance(quantity, Quantity) and not may_be_time(quantity):
        return None
    if number is not None:
        quantity = Quantity(number, None)
    elif context.has_token("MOMENT"):
        quantity = make_seconds(1)
    return Step(
        Wait(quantity, holds_wheels=context.has_token("STOP")), StepForm.FULL if quantity else StepForm.BARE_VERB
    )


@builder
def build_wait_for(context: BuildContext) -> Step:
    return Step(Until(Wait(), context.conditions[0]))


@builder
def build_prohibited_steps(context: BuildContext) -> StepChain:
    body, step = context.get_first(StepChain), context.find_first(Step)
    if step:
        return StepChain((*body.steps, replace(step, connective="or")))
    if isinstance(body.steps[0].action, Until):
        message = "I can't tell what to do before then. Say it without \"don't\"."
        raise RejectionError(message, "go forward until you see a wall")
    return body
