"""Builders for steps whose execution order differs from their order in the sentence."""

from dataclasses import replace

from nlrobot.ir.action_merging import group_round_trips
from nlrobot.ir.actions import Action, Drive, Stop, Turn, Wait, get_motions, get_steps, make_sequence
from nlrobot.language.parser.builders.context import BuildContext, Step, StepChain, StepForm, StepHint, builder
from nlrobot.language.parser.builders.expressions.quantities import may_be_time


@builder
def build_trailing_after(context: BuildContext) -> Step | None:
    first_step, second_step = context.get_all(Step)
    # Keep the sentence order if "after" is a non-native "then", as in "go forward, after turn left".
    if context.get_value("AFTER") == "or then" and second_step.form is not StepForm.GERUND:
        return _sequence_steps(first_step, second_step)
    return _sequence_steps(second_step, first_step)


@builder
def build_after_two_steps(context: BuildContext) -> Step | None:
    """Build a step in which both trailing steps execute first, as in "go after you beep and turn".

    The phrase is ambiguous: the turn may also execute after the drive.
    """
    last_step, *earlier_steps = context.get_all(Step)
    is_same_form = earlier_steps[0].form is earlier_steps[1].form and context.get_value("AFTER") == "plain"
    has_subject = " after you " in " ".join(context.texts) or earlier_steps[1].form is StepForm.GERUND
    if not (is_same_form and has_subject) or any(map(_is_compound, (last_step, *earlier_steps))):
        return None
    return Step(group_round_trips(step.action for step in (*earlier_steps, last_step)), hint=StepHint.ORDERED)


@builder
def build_per_iteration(context: BuildContext) -> Step | None:
    if {"further", "farther", "more", "longer"} & {*context.texts}:
        return None  # Reject a comparative, which implies a quantity that increases with each iteration.
    return Step(context.get_first(Step).action, hint=StepHint.PER_ITERATION)


@builder
def build_fronted_step(context: BuildContext) -> Step:
    return replace(context.get_first(Step), runs_first=True)


@builder
def build_trailing_before(context: BuildContext) -> Step | None:
    first_step, second_step = context.get_all(Step)
    # Reject a leading stop: "stop before you turn" prohibits the turn and is not a sequence.
    return None if first_step.action == Stop() else _sequence_steps(first_step, second_step)


def _sequence_steps(*steps: Step) -> Step | None:
    if any(step.form is StepForm.VERBLESS and not _is_valid_without_verb(step.action) for step in steps):
        return None
    if any(_is_compound(step) for step in steps):
        return None  # Reject nested ordering, such as "A after B before C", whose execution order is ambiguous.
    return Step(group_round_trips(step.action for step in steps), hint=StepHint.ORDERED)


def _is_valid_without_verb(action: Action) -> bool:
    """Return whether `action` is valid without a verb, as in "after a left turn" or "forward 30 cm"."""
    return isinstance(action, Turn) or (isinstance(action, Drive) and action.quantity is not None)


def _is_compound(step: Step) -> bool:
    steps = get_steps(step.action)
    return len(steps) > 1 and not step.form.is_bracketed and step.form is not StepForm.TURN_THEN_DRIVE


@builder
def build_leading_after(context: BuildContext) -> StepChain | None:
    first_step = context.get_first(Step)
    return (
        None
        if first_step.form is StepForm.VERBLESS and not _is_valid_without_verb(first_step.action)
        else StepChain((Step(first_step.action), *context.get_first(StepChain).steps))
    )


@builder
def build_leading_before(context: BuildContext) -> StepChain | None:
    last_step, earlier_chain = context.get_first(Step), context.get_first(StepChain)
    if last_step.form is StepForm.VERBLESS or earlier_chain.action == Stop():
        return None
    return StepChain((*earlier_chain.steps, Step(last_step.action)))


@builder
def build_delayed_step(context: BuildContext) -> Step | None:
    step, delay = context.get_first(Step), context.quantities[0]
    if not may_be_time(delay) or step.form in (StepForm.GERUND, StepForm.VERBLESS):
        return None
    if context.get_value("DELAY") == "in" and get_motions(step.action) and context.children[0] is step:
        return None  # Reject "in" after a motion: "go 1 m in 5 seconds" specifies a speed, not a delay.
    return Step(make_sequence([Wait(delay), step.action]))
