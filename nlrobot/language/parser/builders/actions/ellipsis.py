"""Ellipsis resolution: steps whose interpretation depends on the previous step."""

from dataclasses import replace

from nlrobot.ir.action_merging import merge_motions
from nlrobot.ir.actions import (
    Action,
    Call,
    Drive,
    GoTo,
    Motion,
    Repeat,
    SetLights,
    SetPen,
    StepSequence,
    Turn,
    get_motions,
    get_steps,
    make_sequence,
)
from nlrobot.ir.quantities import Quantity, Unit
from nlrobot.language.parser.builders.context import BuildContext, Step, StepChain, StepForm, StepHint
from nlrobot.language.parser.builders.expressions.quantities import make_count


def can_return(preceding: StepChain | None, step: Step) -> bool:
    motions = get_motions(preceding.action) if preceding and step.hint else []
    if step.hint is StepHint.AFTER_MOTION:
        return bool(motions)
    if step.hint is StepHint.AFTER_DRIVE:
        if motions and isinstance(motions[-1], GoTo) and not motions[-1].mode.is_rotation:
            return True
        drives = [action for action in motions if isinstance(action, Drive)]
        # "Go back" is a return only directly after a drive or an about-turn; after another turn it may mean reverse.
        is_facing_back = bool(motions) and getattr(motions[-1], "default_deg", 0) == 180
        return bool(drives) and not drives[-1].backward and (drives[-1] is motions[-1] or is_facing_back)
    return True


def resolve_reverse_turn(preceding: StepChain, step: Step) -> Step:
    """Resolve `step` as the inverse of the last turn in `preceding`, if its hint allows.

    In "turn right 45 degrees, then turn back", the second turn is not an about-turn.
    """
    if step.hint not in (StepHint.UNDOES_TURN, StepHint.OPPOSITE_SIDE):
        return step
    motions = [action for action in get_steps(preceding.action) if get_motions(action)]
    if motions and isinstance(turn := motions[-1], Turn) and turn.side:
        template = step.action if step.hint is StepHint.OPPOSITE_SIDE else turn
        assert isinstance(template, Turn)
        return replace(step, action=replace(template, side=turn.side.opposite))
    return step


def is_restart(previous: Step, step: Step) -> bool:
    """Return whether `step` restates the turn in `previous`, as in "turn left forty left forty five degrees"."""
    first_action, second_action = previous.action, step.action
    if not (isinstance(first_action, Turn) and isinstance(second_action, Turn)):
        return False
    if first_action.side and second_action.side and first_action.side is not second_action.side:
        return False
    if step.connective == "and":
        return (
            step.form is StepForm.VERBLESS
            and previous.form is StepForm.FULL
            and not (first_action.quantity and second_action.quantity)
        )
    return not step.connective and previous.hint is StepHint.NO_UNIT and step.hint is not StepHint.NO_UNIT


def append_to_loop(loop: Action, action: Action) -> Action | None:
    match loop:
        case Drive(quantity=Quantity(number, Unit.STEP) as steps) if number.is_integer():
            loop = Repeat(replace(loop, quantity=replace(steps, number=1.0)), make_count(number).times)
    return replace(loop, action=make_sequence([loop.action, action])) if isinstance(loop, Repeat) else None


def is_side_first(previous: Step, step: Step) -> bool:
    """Return whether `previous` supplies the side for `step`, as in "to the left, go 60 cm"."""
    drive = step.action
    return (
        isinstance(previous.action, Turn)
        and isinstance(drive, Drive)
        and bool(drive.quantity)
        and drive.backward is None
    )


def merge_adjacent_motions(previous: Step, step: Step) -> Action | None:
    if isinstance(previous.action, Turn) and (step.connective == "and" or previous.action.default_deg != 90):
        return None
    return merge_motions(previous.action, step.action)


def merge_elliptical_steps(previous: Step, step: Step) -> Action | None:
    """Return `previous` and `step` as one action with a shared count or quantity, or None if they share neither.

    For example, the count in "turn left and right twice" applies to both turns.
    """
    first_action, second_action = previous.action, _unwrap_repeat(step.action)
    if step.connective not in ("and", "then") or step.form.is_bracketed:
        return None
    if has_shared_quantity(previous, step) and isinstance(first_action, Motion) and isinstance(second_action, Motion):
        quantity = first_action.quantity or second_action.quantity
        first_action, second_action = (
            replace(first_action, quantity=quantity),
            replace(second_action, quantity=quantity),
        )
    elif second_action is step.action or not (
        _has_shared_verb(previous, step) or _is_inverse(second_action, first_action)
    ):
        return None
    pair = StepSequence((first_action, second_action))
    return replace(step.action, action=pair) if isinstance(step.action, Repeat) else pair


def has_shared_quantity(previous: Step, step: Step) -> bool:
    first_action, second_action = previous.action, _unwrap_repeat(step.action)
    if not (
        isinstance(first_action, Motion) and isinstance(second_action, Motion) and _has_shared_verb(previous, step)
    ):
        return False
    return previous.form is StepForm.FULL and (first_action.quantity is None) != (second_action.quantity is None)


def _unwrap_repeat(action: Action) -> Action:
    return action.action if isinstance(action, Repeat) else action


def _has_shared_verb(previous: Step, step: Step) -> bool:
    is_same_type = isinstance(previous.action, Motion) and type(previous.action) is type(_unwrap_repeat(step.action))
    return is_same_type and step.form is StepForm.VERBLESS


def _is_inverse(second_action: Action, first_action: Action) -> bool:
    if isinstance(first_action, SetLights):
        return second_action == replace(first_action, on=not first_action.on)
    return isinstance(first_action, SetPen) and second_action == SetPen(not first_action.down)


def merge_wall_avoidance(first: Call, second: Call | Drive, context: BuildContext) -> Action | None:
    """Merge `first` and `second` into one action if one of them is wall avoidance; otherwise return None.

    In "avoid walls and find the light", the first clause only modifies the second.
    """
    if isinstance(second, Call) and second.name == "wander":
        first, second = second, first
    if first.name != "wander" or {"avoid", "avoiding", "dodge"}.isdisjoint(context.texts):
        return None
    if isinstance(second, Drive):
        return first if second.quantity is None and not (second.backward or second.curve) else None
    return second if second.name in ("find the light", "follow the light") else None
