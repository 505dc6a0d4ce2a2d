"""Default quantities for the arguments that a statement omits."""

from dataclasses import replace

from nlrobot.ir.action_merging import merge_motions
from nlrobot.ir.actions import (
    Action,
    Call,
    Drive,
    GoTo,
    If,
    Parallel,
    Record,
    Repeat,
    RoundTrip,
    SelfReference,
    Side,
    StepSequence,
    Stop,
    Turn,
    Until,
    Wait,
    Wheels,
    get_motions,
    get_steps,
    make_sequence,
    map_leaves,
    walk_action,
)
from nlrobot.ir.analysis.expression_slots import iter_slots
from nlrobot.ir.analysis.recording import RecordingLoop
from nlrobot.ir.analysis.timing import is_blocking, is_open_ended
from nlrobot.ir.conditions import (
    KEYS,
    AllOf,
    AnyOf,
    Condition,
    Fact,
    FactTest,
    Timer,
    get_facts,
    get_positive_facts,
    get_temporal_conditions,
    has_repeating_timer,
    is_event_condition,
    join_conditions,
    negate_condition,
)
from nlrobot.ir.definitions import ConditionDefinition, Procedure, get_unbound_parameters
from nlrobot.ir.quantities import Quantity, make_centimetres, make_degrees, make_seconds
from nlrobot.ir.statements import (
    AskWhether,
    Command,
    ExplainAction,
    NegatedCommand,
    PlaceObject,
    Prohibition,
    Rule,
    Statement,
    StopAfter,
    Trigger,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_action
from nlrobot.language.resolution.range_checks import (
    TIMED_CONDITION_MESSAGE,
    check_size,
    validate_action,
    validate_condition,
    validate_positive,
    validate_quantity,
)

_LEFT_FACTS = {Fact.WALL_LEFT, Fact.LINE_LEFT, Fact.LIGHT_LEFT}
_RECORDING_PERIOD = make_seconds(0.25)


def apply_defaults(statement: Statement) -> Statement:
    if isinstance(statement, Command | Rule | Procedure | ExplainAction):
        check_size(statement.action)
    match statement:
        case Command(Wait(quantity=None)) | NegatedCommand(Drive(backward=None, quantity=None)):
            return Command(Stop())
        case Command(action) | Rule(action=action) if get_unbound_parameters(action):
            message = '"That distance", "that angle" and "that time" are for teaching me a word.'
            raise RejectionError(message, "to hop a distance, go forward that distance and beep")
        case Command(action) | Rule(action=action) if Record(()) in walk_action(action):
            raise RejectionError("Tell me what to record.", "record the brightness every second")
        case Command(action) if blocking_step := _find_blocking_step(action):
            message = f'"{format_action(blocking_step)}" never ends, so I would never get to the rest.'
            raise RejectionError(f'{message} Give it a time or an "until", or join them with "while".')
        case Prohibition(action) if isinstance(action, Turn):
            return Prohibition(Turn(action.side))
        case StopAfter(Quantity() as quantity):
            return StopAfter(validate_quantity(quantity))
        case Command(action) | Procedure(action=action) | ExplainAction(action):
            is_recursive = isinstance(statement, Procedure) and SelfReference() in walk_action(action)
            return replace(statement, action=validate_action(_fill_defaults(action, is_recursive), Side.LEFT))
        case Rule(condition, Record() as record, Trigger.WHILE) if not has_repeating_timer(condition):
            timer = Timer(_RECORDING_PERIOD, repeats=True)
            return apply_defaults(Rule(join_conditions(AllOf, [timer, condition]), record))
        case Rule(condition, Repeat(body, 1), Trigger.ONCE):
            return apply_defaults(Rule(condition, body, Trigger.ONCE))  # "just this once" counts firings
        case Rule(condition, action, trigger):
            avoid_side = Side.RIGHT if _LEFT_FACTS.issuperset(get_positive_facts(condition) or {0}) else None
            # A timer or key condition is true only momentarily, so it cannot bound an action.
            is_instantaneous = has_repeating_timer(condition) or bool(get_positive_facts(condition) & KEYS)
            if is_instantaneous or is_event_condition(condition):
                action = _fill_defaults(action, is_instantaneous)
            else:
                action = _fill_rule_defaults(action)
            action = _resolve_away_turns(action, condition)
            return Rule(validate_condition(condition), validate_action(action, avoid_side or Side.LEFT), trigger)
        case ConditionDefinition(name, condition):
            return ConditionDefinition(name, validate_condition(condition))
        case AskWhether(condition) if get_temporal_conditions(condition):
            raise RejectionError(TIMED_CONDITION_MESSAGE, "beep when you see a wall for 2 seconds")
        case PlaceObject(distance=Quantity() as distance):
            return replace(statement, distance=validate_positive(distance))
    return statement


def bound_final_drive(action: Action) -> Action:
    """Give a default quantity to a drive that `action` leaves running, unless a later step takes time."""
    steps = get_steps(action)
    for index, step in reversed([*enumerate(steps)]):
        if isinstance(step, Call) and get_motions(step):
            bounded: Action = replace(step, action=bound_final_drive(step.action))
        elif isinstance(step, Drive):
            bounded = _fill_defaults(step, has_next_motion=True)
        elif _takes_time(step):
            break
        else:
            continue
        return make_sequence([*steps[:index], bounded, *steps[index + 1 :]])
    return action


def _resolve_away_turns(action: Action, condition: Condition) -> Action:
    """Return `action` with each "turn away" directed away from the side on which `condition` is detected."""
    if not any(isinstance(step, Turn) and step.is_away for step in walk_action(action)):
        return action

    def with_side(side: Side | None) -> Action:
        return map_leaves(
            action,
            lambda step: replace(step, side=side, is_away=False) if isinstance(step, Turn) and step.is_away else step,
        )

    facts = {
        Fact.WALL if fact is Fact.STUCK else fact
        for fact in get_positive_facts(condition) | get_facts(condition) & {Fact.DISTANCE}
    }
    object_types = sorted({"wall" if fact is Fact.DISTANCE else fact.partition("_")[0] for fact in facts})
    left_facts = [Fact(f"{name}_left") for name in object_types if f"{name}_left" in Fact]
    if not left_facts or any(all(fact.endswith(side) for fact in facts) for side in ("_left", "_right", "_behind")):
        return with_side(None)  # the default side is correct
    # The side is tested first, because an earlier step such as backing up may clear the sensors.
    branches = [with_side(Side.RIGHT), with_side(Side.LEFT)]
    if isinstance(action, Turn) and not action.quantity:
        branches = [Until(branch, negate_condition(condition)) for branch in branches]
    return If(join_conditions(AnyOf, map(FactTest, left_facts)), *branches)


def _find_blocking_step(action: Action) -> Action | None:
    for step in get_steps(action)[:-1]:
        last_step = step
        while isinstance(last_step, Call):
            last_step = get_steps(last_step.action)[-1]
        if isinstance(last_step, Repeat) and last_step.times is None and Stop() not in walk_action(last_step):
            return step
    return None


def _fill_rule_defaults(action: Action) -> Action:
    match action:
        case Turn(quantity=None):
            return replace(action, default_deg=None)
        case Wait():
            return replace(action, holds_wheels=True)
    # Bound a final open-ended drive, which would otherwise never start because the previous motion clears the
    # condition.
    return _fill_defaults(action, has_next_motion=len(get_motions(action)) > 1 and isinstance(action, StepSequence))


def _fill_defaults(action: Action, has_next_motion: bool) -> Action:
    """Fill in default quantities. `has_next_motion` is whether a motion follows `action`."""
    match action:
        case StepSequence():
            steps, filled_steps = _merge_wait_durations(action.steps, has_next_motion), []
            for step, next_step in zip(steps[::-1], (None, *steps[:0:-1]), strict=True):
                filled_steps.append(_fill_defaults(step, has_next_motion or next_step == Stop()))
                has_next_motion = has_next_motion or bool(get_motions(step))
            return make_sequence(reversed(filled_steps))
        case Repeat(Call() as call, int()) if is_open_ended(_fill_defaults(call, True)):
            message = f'"{format_action(call)}" never ends, so I can\'t count it.'
            raise RejectionError(f'{message} Give it a time or an "until".')
        case Repeat(body, 1) if not isinstance(body, Record):  # without the count, "while" would repeat a Record
            return _fill_defaults(body, True)
        case Repeat(body) | RoundTrip(body):
            return replace(action, action=_fill_defaults(body, True))
        case Until(Drive() | Wheels() | Turn(quantity=None, default_deg=None) | Wait()):
            return action
        case Until(body):
            return replace(action, action=_fill_defaults(body, False))
        case If(condition, then_branch, else_branch):
            return If(
                condition,
                _fill_defaults(then_branch, has_next_motion),
                else_branch and _fill_defaults(else_branch, has_next_motion),
            )
        case Call():
            return replace(action, action=_fill_defaults(action.action, has_next_motion))
        case Parallel(primary_action, concurrent_action) if _takes_time(concurrent_action) and (
            loop := _make_recording_loop(primary_action)
        ):
            return Parallel(loop, _fill_defaults(concurrent_action, has_next_motion))
        case Parallel(primary_action, concurrent_action) if _takes_time(primary_action) and (
            loop := _make_recording_loop(concurrent_action)
        ):
            return Parallel(loop, _fill_defaults(primary_action, has_next_motion))
        case Parallel(primary_action, concurrent_action):
            are_both_open_ended = is_open_ended(primary_action) and is_open_ended(concurrent_action)
            # An open-ended primary action ends with the concurrent action, so it needs a default only if both are
            # open-ended.
            return Parallel(
                _fill_defaults(primary_action, has_next_motion and are_both_open_ended),
                _fill_defaults(concurrent_action, has_next_motion),
            )
        case Drive(quantity=None) if has_next_motion:
            return replace(action, quantity=make_degrees(90) if action.curve else make_centimetres(20))
        case Wheels(quantity=None) if has_next_motion:
            return replace(action, quantity=make_seconds(0.1 if any(iter_slots(action)) else 1))
        case Turn(quantity=None) if has_next_motion or action.default_deg:
            return replace(action, quantity=make_degrees(action.default_deg or 90))
        case Wait(quantity=None):
            return replace(action, quantity=make_seconds(1))
    return action


def _takes_time(action: Action) -> bool:
    return is_blocking(action) or is_open_ended(action) or bool(get_motions(action))


def _make_recording_loop(action: Action) -> Repeat | None:
    """Return `action` as a loop at the default rate, if it is a Record with no count and no rate."""
    match action:
        case (Record() as record) | Repeat(Record() as record, None):
            return RecordingLoop(record, _RECORDING_PERIOD).to_action()
    return None


def _merge_wait_durations(steps: tuple[Action, ...], has_next_motion: bool) -> tuple[Action, ...]:
    """Return `steps` with each wait merged into the preceding open-ended drive as its duration.

    For example, "go forward, stop after 5 seconds, turn left" drives for 5 seconds.
    """
    for index in reversed(range(len(steps))):
        match steps[index : index + 3]:
            case (Drive(quantity=None) as drive, GoTo() as navigation, *_) if merged_motion := merge_motions(
                drive, navigation
            ):
                steps = (*steps[:index], merged_motion, *steps[index + 2 :])
            case (Drive(quantity=None) as drive, Wait(duration, False), Stop()) | (
                Wheels(quantity=None) as drive,
                Wait(duration, False),
                *_,
            ) if has_next_motion and duration:
                steps = (*steps[:index], replace(drive, quantity=duration), *steps[index + 2 :])
        has_next_motion = has_next_motion or bool(get_motions(steps[index]))
    return steps
