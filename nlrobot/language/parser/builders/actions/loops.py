"""Builders for continuous steps, loops and termination conditions."""

from dataclasses import replace

from nlrobot.ir.action_merging import group_round_trips
from nlrobot.ir.actions import (
    ONE,
    Action,
    Beep,
    Call,
    ComeBack,
    Drive,
    Face,
    GoTo,
    If,
    Motion,
    Parallel,
    Record,
    Repeat,
    SetLights,
    SetPen,
    StepSequence,
    Stop,
    Turn,
    Until,
    Wait,
    Wheels,
    get_motions,
    get_steps,
)
from nlrobot.ir.analysis.recording import match_recording_loop
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import Condition, negate_condition
from nlrobot.ir.expressions import Expression, Operation, Operator, multiply_numbers
from nlrobot.ir.quantities import Dimension, make_degrees
from nlrobot.language.parser.builders.actions.outputs import apply_count
from nlrobot.language.parser.builders.context import (
    BuildContext,
    Step,
    StepChain,
    StepForm,
    StepHint,
    WeightedParse,
    builder,
)
from nlrobot.language.parser.builders.expressions.quantities import RepeatCount, extract_count, is_time, make_count
from nlrobot.language.parser.costs import Cost


def lacks_quantity(action: Action) -> bool:
    return isinstance(action, Motion) and action.quantity is None


@builder
def build_continuous_step(context: BuildContext) -> Step | None:
    step = context.get_first(Step)
    if step.form is StepForm.VERBLESS or isinstance(step.action, Until | SetLights | SetPen | Stop):
        return None
    if isinstance(step.action, ComeBack) or (context.first_word == "get" and step.form is not StepForm.GERUND):
        return None
    action = step.action
    is_turn_then_drive = (
        isinstance(action, StepSequence) and isinstance(action.steps[0], Turn) and is_open_ended(action)
    )
    return (
        Step(action, StepForm.TURN_THEN_DRIVE)
        if is_turn_then_drive and not step.form.is_bracketed
        else Step(_make_continuous(action))
    )


def _has_default_angle(turn: Turn) -> bool:
    """Return whether `turn` has no angle, or only the one implied by "around"."""
    return turn.quantity is None or (turn.default_deg != 90 and turn.quantity == make_degrees(turn.default_deg or 0))


def _make_continuous(action: Action) -> Action:
    match action:
        case Turn() if _has_default_angle(action):
            return replace(action, quantity=None, default_deg=None)
        case Turn() if is_time(action.quantity):
            return replace(action, default_deg=None)
        case Wheels(left, right):
            return replace(action, is_continuous=isinstance(left, Expression) or isinstance(right, Expression))
        case Drive(backward, None, speed, None) if isinstance(speed, Expression):
            return Wheels(
                signed_speed := multiply_numbers(speed, -1 if backward else 1), signed_speed, is_continuous=True
            )
        case Drive() | Turn() | Repeat() | Wait() | GoTo() | StepSequence((Face(), Drive())):
            return action
        case Call() if is_open_ended(action) or isinstance(action.action, Until):
            return action
    # A long beep is already continuous: "keep beeping for 5 seconds" is one beep, not a loop.
    is_long_beep = isinstance(action, Beep) and (isinstance(action.seconds, Expression) or action.seconds > 1)
    return action if is_long_beep else Repeat(action, None)


@builder
def build_repeat_step(context: BuildContext) -> Step | None:
    step, count = context.get_first(Step), context.get_first(RepeatCount)
    if (isinstance(step.action, Repeat) and not step.form.is_bracketed) or step.hint is StepHint.ORDERED:
        return None
    if count.times is None and (lacks_quantity(step.action) or is_open_ended(step.action)):
        return replace(step, action=_make_continuous(step.action))
    form = StepForm.FULL if step.form in (StepForm.BARE_VERB, StepForm.TURN_THEN_DRIVE) else step.form
    hint = step.hint if step.hint in (StepHint.AFTER_DRIVE, StepHint.AFTER_MOTION) else None
    if isinstance(step.action, Record) and count.times == 1:  # without the count, "while" would repeat it
        return Step(Repeat(step.action, 1), form, is_once_only=count.is_once_only)
    return Step(apply_count(step.action, count), form, is_once_only=count.is_once_only, hint=hint)


@builder
def build_repeat_all(context: BuildContext) -> StepChain | None:
    body = context.get_first(StepChain)
    if body.steps[0].form is StepForm.GERUND or _lacks_object(context):
        return None
    has_number = context.get_all(float) or context.quantity
    count = context.find_first(RepeatCount) or (extract_count(context) if has_number else RepeatCount(None))
    if count.is_additional and count.times and context.children[0] is body:
        repeat_count = count.times
        count = (
            make_count(repeat_count + 1.0)
            if isinstance(repeat_count, int)
            else RepeatCount(Operation(Operator.PLUS, repeat_count, ONE))
        )
    return StepChain((Step(apply_count(body.action, count), is_once_only=count.is_once_only),))


def _lacks_object(context: BuildContext) -> bool:
    return context.get_value("REPEAT") == "with an object" and not (context.has_token("THAT") or ":" in context.texts)


@builder
def build_repeat_bracketed(context: BuildContext) -> Step | None:
    """Build a Logo-style repeat, whose count applies only to the bracketed steps."""
    action = apply_count(context.get_first(StepChain).action, extract_count(context))
    return None if _lacks_object(context) else Step(action, StepForm.GROUP)


@builder
def build_leading_repeat(context: BuildContext) -> StepChain | None:
    return build_repeat_all(context)


@builder
def build_count_first(context: BuildContext) -> StepChain | None:
    """Build a repeat with a leading count, or return None if each step has its own ("twice beep and once blink")."""
    count_words = [word for word in context.texts if word in ("time", "times", "once", "twice")]
    return (
        None if count_words[1:] and "and" in context.texts and "," not in context.texts else build_repeat_all(context)
    )


@builder
def build_repeat_until(context: BuildContext) -> StepChain | None:
    body = context.get_first(StepChain)
    if body.steps[0].form is StepForm.GERUND or _lacks_object(context):
        return None
    is_pretest = context.has_token("REPEAT") and context.children[0] is not body
    return StepChain((Step(Until(Repeat(body.action, None), context.conditions[0], is_pretest)),))


@builder
def build_kept_steps(context: BuildContext) -> WeightedParse | None:
    """Parse "keep doing A and B until C" and "keep beeping and blinking until C"."""
    body = context.get_first(StepChain)
    has_gerunds = len(body.steps) > 1 and all(step.form is StepForm.GERUND for step in body.steps)
    if not (has_gerunds if context.has_token("KEEP") else body.steps[0].form is not StepForm.GERUND):
        return None
    loop = StepChain((Step(make_until_action(body.action, context.conditions[0])),))
    # "Keep doing turn left" also parses as one continuous step, which would leave the later steps out of the loop.
    return WeightedParse(loop, Cost.DECISIVE_BONUS if len(body.steps) > 1 else Cost.DECISIVE_PENALTY)


@builder
def build_repeat_steps(context: BuildContext) -> StepChain | None:
    """Build a repeat whose trailing count applies to all steps, as in "repeat go forward and turn left 4 times"."""
    *preceding_steps, last_step = context.get_first(StepChain).steps
    match last_step.action:
        case Repeat(inner_action, repeat_count) if not _lacks_object(context):
            body = group_round_trips([*(step.action for step in preceding_steps), inner_action])
            return StepChain((Step(Repeat(body, repeat_count)),))
    return None


@builder
def build_until(context: BuildContext) -> Step | WeightedParse | None:
    step, condition = context.get_first(Step), context.conditions[0]
    if isinstance(step.action, Until) and not step.form.is_bracketed:
        return None
    if isinstance(step.action, Parallel) and not step.form.is_bracketed and context.children[0] is step:
        first = step.action.action
        if isinstance(first, Record) or match_recording_loop(first):
            return None  # in "record X while A until C", C ends A, and A ends the recording
    form = StepForm.GERUND if step.form is StepForm.GERUND else StepForm.FULL
    bounded_step = Step(apply_until(step, condition), form)
    # Penalise a leading condition, so that in "A until C B" the condition C binds to the preceding step A.
    return bounded_step if context.children[0] is step else WeightedParse(bounded_step, Cost.WEAK_PENALTY)


@builder
def build_until_distance(context: BuildContext) -> Step | None:
    """Build a motion bounded by a quantity and an optional condition, as in "until you see a wall or have gone 2 m"."""
    step, quantity = context.get_first(Step), context.quantities[0]
    motion = step.action
    if not (isinstance(motion, Motion) and lacks_quantity(motion)):
        return None
    is_reverse = "reverse" in (context.get_value("MOVE"), context.get_value("MOVED"))
    direction = "backward" if is_reverse else context.get_value("DIRECTION")
    if direction and (direction == "backward") != bool(isinstance(motion, Drive) and motion.backward):
        return None
    is_angle = quantity.dimension is Dimension.ANGLE
    if quantity.dimension and not is_time(quantity) and isinstance(motion, Turn) != is_angle:
        return None
    motion = replace(motion, quantity=quantity)
    return Step(Until(motion, context.conditions[0]) if context.conditions else motion)


def apply_until(step: Step, condition: Condition) -> Action:
    action = step.action
    if step.hint is StepHint.MAY_DRIVE and isinstance(action, Turn):
        action = StepSequence((Turn(action.side, make_degrees(90)), Drive(speed=action.speed)))
    elif step.form is not StepForm.TURN_THEN_DRIVE:
        return make_until_action(action, condition)
    turn, drive = get_steps(action)
    return StepSequence((turn, Until(drive, condition)))


def make_until_action(action: Action, condition: Condition) -> Action:
    match action:
        case Stop():
            action = Wait(holds_wheels=True)
        case SetLights():
            return StepSequence((action, Until(Wait(), condition), SetLights(action.leds, not action.on)))
        case SetPen():
            return StepSequence((action, Until(Wait(), condition), SetPen(not action.down)))
        case Turn():
            action = _make_continuous(action)
        case StepSequence((Face() as face, Drive() as drive)):
            return StepSequence((face, Until(drive, condition)))
        case Drive() | Turn() | Wheels() | Wait() | Repeat() | GoTo() | Parallel():
            pass
        case Call():
            action = _make_continuous(action)
        case _ if not is_open_ended(action) or get_motions(action)[1:]:
            action = Repeat(action, None)
    return Until(action, condition)


@builder
def build_unless(context: BuildContext) -> Step:
    step, condition = context.get_first(Step), context.conditions[0]
    if step.form is StepForm.TURN_THEN_DRIVE:
        return Step(apply_until(step, condition))
    if (
        isinstance(step.action, Drive | Repeat | GoTo)
        or is_open_ended(step.action)
        or (isinstance(step.action, Turn) and (step.action.quantity or not step.action.default_deg))
    ):
        return replace(step, action=Until(step.action, condition))
    return Step(If(negate_condition(condition), step.action), StepForm.GROUP)
