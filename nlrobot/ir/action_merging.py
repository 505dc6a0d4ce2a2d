"""Merging of consecutive steps into one action."""

from collections.abc import Iterable
from dataclasses import replace

from nlrobot.ir import actions as a
from nlrobot.ir.destinations import NavigationMode
from nlrobot.ir.expressions import Expression, Gauge, GaugeRead, Number
from nlrobot.ir.quantities import Quantity


def group_round_trips(actions: Iterable[a.Action]) -> a.Action:
    """Sequence `actions`, grouping each ComeBack with its outbound steps as a RoundTrip."""
    grouped_steps: list[a.Action] = []
    outbound_steps: list[a.Action] = []
    for step in (step for action in actions for step in a.get_steps(action)):
        inner_action = step.action if isinstance(step, a.Repeat) else step
        if outbound_steps and isinstance(inner_action, a.ComeBack):
            round_trip = a.RoundTrip(a.make_sequence(outbound_steps), inner_action.speed, inner_action.retraces)
            grouped_steps.append(replace(step, action=round_trip) if isinstance(step, a.Repeat) else round_trip)
            outbound_steps = []
        else:
            starts_trip = not isinstance(inner_action, a.ComeBack | a.RoundTrip) and a.get_motions(step)
            (outbound_steps if outbound_steps or starts_trip else grouped_steps).append(step)
    return a.make_sequence([*grouped_steps, *outbound_steps])


def merge_motions(unbounded: a.Action, bounded: a.Action) -> a.Motion | a.GoTo | None:
    """Merge two motions if `bounded` restates `unbounded` with a quantity, else return None.

    Example: "go on, go two feet".
    """
    match unbounded, bounded:
        case a.Drive(backward, None, speed, None), a.Drive(other_backward, Quantity(), curve=None):
            if other_backward is None or other_backward == bool(backward):
                speed = _get_slower_speed(speed, bounded.speed)
                return replace(bounded, backward=bool(backward), speed=speed)
        case a.Turn(side, None, speed), a.Turn(other_side, Quantity()):
            if not (side and other_side) or side is other_side:
                speed = _get_slower_speed(speed, bounded.speed)
                return replace(bounded, side=side or other_side, speed=speed)
        case a.Drive(False | None, None, speed, None), a.GoTo(mode=NavigationMode.SHORT_OF):
            return replace(bounded, speed=_get_slower_speed(speed, bounded.speed))
        case a.Wheels(left, GaugeRead(Gauge.RIGHT_WHEEL), None), a.Wheels(GaugeRead(Gauge.LEFT_WHEEL)):
            # Each motion sets a different wheel.
            return replace(bounded, left=left, is_continuous=unbounded.is_continuous or bounded.is_continuous)
        case a.Wheels(GaugeRead(Gauge.LEFT_WHEEL), right, None), a.Wheels(_, GaugeRead(Gauge.RIGHT_WHEEL)):
            return replace(bounded, right=right, is_continuous=unbounded.is_continuous or bounded.is_continuous)
    return None


def inherit_wheel_speed(action: a.Action, running: a.Action | None) -> a.Action:
    """If `action` sets one wheel while `running` is continuous, give the other wheel its expression from `running`."""
    match action, running:
        case a.Wheels(GaugeRead(Gauge.LEFT_WHEEL), _, None) as wheels, a.Wheels(left=left, is_continuous=True):
            return replace(wheels, left=left, is_continuous=True)
        case a.Wheels(_, GaugeRead(Gauge.RIGHT_WHEEL), None) as wheels, a.Wheels(right=right, is_continuous=True):
            return replace(wheels, right=right, is_continuous=True)
    return action


def _get_slower_speed(first: Number, second: Number) -> Number:
    if isinstance(first, Expression) or isinstance(second, Expression):
        return second if first == 1 else first
    return min(first, second)
