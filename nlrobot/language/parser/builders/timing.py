"""Builders for condition durations, intervals, timers and concurrent actions."""

from dataclasses import dataclass, replace

from nlrobot import limits
from nlrobot.ir.actions import (
    Action,
    Beep,
    Blink,
    Call,
    Curve,
    Drive,
    Parallel,
    Record,
    Repeat,
    SetLights,
    SetPen,
    Turn,
    Until,
    Wait,
    Wheels,
    get_motions,
    make_sequence,
)
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import AllOf, AnyOf, Condition, NthOccurrence, Sustained, TemporalCondition, Timer
from nlrobot.ir.expressions import Expression
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_centimetres
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import BuildContext, Step, StepForm, StepHint, WeightedParse, builder
from nlrobot.language.parser.builders.expressions.conditions import make_detection
from nlrobot.language.parser.builders.expressions.quantities import RepeatCount, make_count, may_be_time
from nlrobot.language.parser.builders.motion.primitives import DEFAULT_RADIUS
from nlrobot.language.parser.costs import Cost
from nlrobot.language.rendering.actions import format_action


@dataclass(frozen=True, slots=True)
class Interval:
    period: Expression


@builder
def build_duration_condition(context: BuildContext) -> Condition | None:
    inner_condition, quantity = context.conditions[0], context.quantities[0]
    return (
        Sustained(inner_condition, quantity)
        if may_be_time(quantity) and not _has_explicit_timing(inner_condition)
        else None
    )


def _has_explicit_timing(condition: Condition) -> bool:
    """Return whether `condition` has a timed operand.

    Named conditions are not expanded, since they can be redefined at any time.
    """
    if isinstance(condition, AllOf | AnyOf):
        return any(map(_has_explicit_timing, condition.operands))
    return isinstance(condition, TemporalCondition)


@builder
def build_counted_condition(context: BuildContext) -> Condition | None:
    if not context.conditions and context.get_value("THING").startswith("no "):
        return None
    inner_condition = context.conditions[0] if context.conditions else make_detection(context.get_value("THING"), None)
    occurrence_count = (context.find_first(RepeatCount) or make_count(context.get_first(float))).times
    if (
        not occurrence_count
        or isinstance(inner_condition, NthOccurrence | Timer)
        or (occurrence_count == 1 and not context.conditions)
    ):
        return None
    return NthOccurrence(inner_condition, occurrence_count)


@builder
def build_elapsed_time(context: BuildContext) -> Condition | None:
    return Timer(context.quantities[0]) if may_be_time(context.quantities[0]) else None


@builder
def build_interval(context: BuildContext) -> Interval | None:
    repeat_count = context.get_first(RepeatCount).times if context.get_all(RepeatCount) else 1
    if not (isinstance(repeat_count, int) and repeat_count):
        return None
    quantity = context.quantity or Quantity(
        (1 + context.has_token("EVERY_OTHER")) / repeat_count, Unit[context.get_value("UNIT")]
    )
    if not may_be_time(quantity):
        return None
    if isinstance(quantity, Quantity) and quantity.base_value < limits.MIN_TIMER_S:
        message = f"I can do something every {limits.MIN_TIMER_S} seconds at most."
        raise RejectionError(message, "beep every 2 seconds")
    return Interval(quantity)


def unwrap_infinite_loop(action: Action) -> Action:
    """Return the body of `action` if it is an infinite loop, or else `action`.

    In "keep beeping every 2 seconds", the timer provides the repetition.
    """
    return action.action if isinstance(action, Repeat) and action.times is None else action


@builder
def build_periodic_step(context: BuildContext) -> Step | None:
    step, count, duration = context.get_first(Step), context.find_first(RepeatCount), context.quantity
    if (duration and not may_be_time(duration)) or (count and not count.times):
        return None
    iteration = make_sequence([Wait(context.get_first(Interval).period), unwrap_infinite_loop(step.action)])
    if count:
        return replace(step, action=Repeat(iteration, count.times))
    if isinstance(duration, Quantity) and isinstance(period := context.get_first(Interval).period, Quantity):
        iteration_count = (duration.base_value + 1e-9) // period.base_value
        return replace(step, action=Repeat(iteration, make_count(max(1.0, iteration_count)).times))
    exit_condition = Timer(duration) if duration else context.conditions[0]
    return replace(step, action=Until(Repeat(iteration, None), exit_condition))


@builder
def build_spaced_repeats(context: BuildContext) -> WeightedParse | None:
    """Parse "beep 3 times, 2 seconds apart". Negative cost: it also parses as a rule that beeps 3 times per period."""
    step, interval = context.get_first(Step), build_interval(context)
    if not (interval and isinstance(repeat := step.action, Repeat) and repeat.times) or step.form.is_bracketed:
        return None
    iteration = make_sequence([Wait(interval.period), repeat.action])
    return WeightedParse(replace(step, action=Repeat(iteration, repeat.times)), Cost.BONUS)


@builder
def build_timed_step(context: BuildContext) -> Step | None:
    step, duration = context.get_first(Step), context.quantities[0]
    action = step.action
    if not may_be_time(duration) or (isinstance(action, Call) and None in action.arguments):
        return None
    if isinstance(action, Wheels):
        return None if action.quantity else replace(step, action=replace(action, quantity=duration))
    if step.hint is StepHint.OSCILLATION or (isinstance(action, Call) and not is_open_ended(action)):
        action = Repeat(action, None)
    elif isinstance(action, Drive | Turn | Parallel) or not is_open_ended(action):
        if not (isinstance(action, Drive) and action.curve and not action.quantity):
            return None
        return replace(step, action=replace(action, quantity=duration))
    return replace(step, action=Until(action, Timer(duration)))


@builder
def build_concurrent_steps(context: BuildContext) -> Step | None:
    (step, concurrent_step), is_simultaneous = context.get_all(Step), context.has_token("AT_THE_SAME_TIME")
    if is_simultaneous and is_open_ended(step.action) and not get_motions(concurrent_step.action):
        step, concurrent_step = (
            concurrent_step,
            step,
        )  # Swap the steps, so that the end of a short action such as a beep does not end the drive.
    return _make_concurrent(step, concurrent_step, is_simultaneous)


@builder
def build_leading_while(context: BuildContext) -> Step | None:
    concurrent_step, step = context.get_all(Step)
    return _make_concurrent(step, concurrent_step, is_simultaneous=False)


@builder
def build_concurrent_gerund(context: BuildContext) -> Step | None:
    """Build concurrent steps from a motion and a gerund, as in "spin around, taking 6 pictures"."""
    concurrent_step, step = context.get_all(Step)
    if step.form is not StepForm.GERUND or get_motions(step.action) or not get_motions(concurrent_step.action):
        return None
    if concurrent_step.form in (StepForm.VERBLESS, StepForm.GERUND) or not get_used_resources(step.action) - {
        "wheels",
        "pen",
    }:
        return None
    is_continuous = step.action == Beep() or isinstance(step.action, Blink)
    return _make_concurrent(Step(Repeat(step.action, None) if is_continuous else step.action), concurrent_step, False)


def _make_concurrent(step: Step, concurrent_step: Step, is_simultaneous: bool) -> Step | None:
    action, concurrent_action = step.action, concurrent_step.action
    is_noun_phrase = isinstance(concurrent_action, Turn) and (
        concurrent_action.quantity or concurrent_action.default_deg == 360
    )  # A turn may be a verbless noun phrase, as in "during a full spin".
    if (concurrent_step.form is StepForm.VERBLESS and not is_noun_phrase) or step.form is StepForm.GERUND:
        return None
    if any(
        isinstance(candidate.action, Parallel) and not candidate.form.is_bracketed
        for candidate in (step, concurrent_step)
    ):
        return None
    if isinstance(concurrent_action, Drive) and concurrent_action.backward is None and not concurrent_action.quantity:
        message = "I can't make a rule about my own moving. Put it in the order itself."
        raise RejectionError(message, "blink while you go forward 50 cm")
    if concurrent_step.form is StepForm.GERUND and (
        concurrent_action == Beep() or isinstance(concurrent_action, Blink)
    ):
        concurrent_action = Repeat(concurrent_action, None)
    if curve := _merge_into_curve(action, concurrent_action) or _merge_into_curve(concurrent_action, action):
        return Step(curve)
    if shared_resources := get_used_resources(action) & get_used_resources(concurrent_action) & {"wheels", "speaker"}:
        message = f"I can't do both at once, because both need my {min(shared_resources)}."
        raise RejectionError(message, "beep while you go forward 50 cm")
    if isinstance(action, SetLights | SetPen):
        inverse_action = (
            SetLights(action.leds, not action.on) if isinstance(action, SetLights) else SetPen(not action.down)
        )
        should_restore = not (is_simultaneous or is_open_ended(concurrent_action))
        return Step(
            make_sequence([action, concurrent_action, *([inverse_action] if should_restore else [])]), StepForm.GROUP
        )
    if isinstance(concurrent_action, SetLights | SetPen):
        return Step(make_sequence([concurrent_action, action]), StepForm.GROUP)
    return Step(Parallel(action, concurrent_action))


def _merge_into_curve(drive: Action, turn: Action) -> Drive | None:
    if not (isinstance(drive, Drive) and isinstance(turn, Turn) and turn.side):
        return None
    if drive.curve or (drive.quantity and turn.quantity):
        return None
    side = turn.side.opposite if drive.backward else turn.side
    return replace(drive, quantity=drive.quantity or turn.quantity, curve=Curve(side, DEFAULT_RADIUS))


@builder
def build_periodic_during(context: BuildContext) -> Step | None:
    """Build a step repeated during a motion, as in "record the brightness every second while you go 1 metre"."""
    step, concurrent_step = context.get_all(Step)
    is_recording = isinstance(unwrap_infinite_loop(step.action), Record)
    if get_motions(step.action) or not (is_recording or get_motions(concurrent_step.action)):
        return None
    if concurrent_step.form is StepForm.VERBLESS and not is_recording:
        return None
    iteration = make_sequence([Wait(context.get_first(Interval).period), unwrap_infinite_loop(step.action)])
    return replace(step, action=Parallel(Repeat(iteration, None), concurrent_step.action))


@builder
def build_distance_interval(context: BuildContext) -> WeightedParse | None:
    """Build a step repeated at a distance interval, as in "go 2 m and beep every 40 cm"."""
    spacing = context.quantities[0]
    actions = [action.action for action in context.get_all(Step)]
    drives, other_actions = [*filter(get_motions, actions)], [action for action in actions if not get_motions(action)]
    if not (isinstance(spacing, Quantity) and spacing.dimension is Dimension.LENGTH and len(other_actions) == 1):
        return None
    if spacing.base_value <= 0:
        return None
    drive = drives[0] if drives else Drive(backward=False)
    if not isinstance(drive, Drive) or drive.curve:
        return None
    iteration = make_sequence([replace(drive, quantity=spacing), unwrap_infinite_loop(other_actions[0])])
    if not drives:
        suggestion = format_action(Repeat(iteration, (context.find_first(RepeatCount) or RepeatCount(None)).times))
        message = "That doesn't tell me to drive, so I would never get that far."
        raise RejectionError(message, suggestions=(suggestion,))
    if not drive.quantity:
        return WeightedParse(Step(Repeat(iteration, None), StepForm.GROUP), Cost.WEAK_BONUS)
    if not (isinstance(total_distance := drive.quantity, Quantity) and total_distance.dimension is Dimension.LENGTH):
        return None
    iteration_count, remainder_m = divmod(total_distance.base_value + 1e-9, spacing.base_value)
    final_drives = [replace(drive, quantity=make_centimetres(round(100 * remainder_m, 4)))] * (remainder_m > 1e-6)
    return WeightedParse(
        Step(make_sequence([Repeat(iteration, make_count(iteration_count).times), *final_drives]), StepForm.GROUP),
        Cost.WEAK_BONUS,
    )
