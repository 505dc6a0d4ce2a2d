"""Duration estimates for actions."""

import math
from typing import NamedTuple, Protocol

from nlrobot.ir import actions as a
from nlrobot.ir.action_traits import ACTION_TRAITS, Timing, resolve_trait
from nlrobot.ir.analysis.expression_slots import iter_slots
from nlrobot.ir.analysis.timing import get_timing
from nlrobot.ir.definitions import inline_call
from nlrobot.ir.drawing.turtle import expand_sketch
from nlrobot.ir.expressions import get_literal_value
from nlrobot.ir.quantities import Dimension


class RobotSpeeds(Protocol):
    @property
    def full_speed_m_s(self) -> float: ...
    @property
    def full_spin_deg_s(self) -> float: ...


class DurationEstimate(NamedTuple):
    seconds: float  # a step of unknown duration counts as 0
    is_exact: bool


def estimate_duration(action: a.Action, speeds: RobotSpeeds) -> DurationEstimate:
    """Estimate the uninterrupted duration of `action` on a robot with `speeds`."""
    has_expressions = any(iter_slots(action))
    match action:
        case a.Call():
            seconds, is_exact = estimate_duration(body := inline_call(action), speeds)
            return DurationEstimate(seconds, is_exact and not has_expressions and body == action.action)
        case _ if has_expressions:
            return DurationEstimate(0, False)
        case a.Repeat(body, int(times)):
            seconds, is_exact = estimate_duration(body, speeds)
            return DurationEstimate(times * seconds, is_exact)
        case a.RoundTrip(body):
            return DurationEstimate(2 * estimate_duration(body, speeds).seconds, False)
        case _ if isinstance(action, a.Compound):
            estimates = [estimate_duration(child, speeds) for child in a.get_children(action)]
            is_exact = isinstance(action, a.StepSequence) and all(estimate.is_exact for estimate in estimates)
            return DurationEstimate(sum(estimate.seconds for estimate in estimates), is_exact)
        case a.Sketch():
            seconds = estimate_duration(a.make_sequence(expand_sketch(action)), speeds).seconds
        case a.Drive() | a.Turn() | a.Wheels() if action.quantity:
            seconds = get_motion_duration_s(action, speeds)
        case _:
            seconds = resolve_trait(ACTION_TRAITS[type(action)].duration_s, action)
    return DurationEstimate(seconds, get_timing(action) not in (Timing.VARIABLE, Timing.COMPOUND))


def get_motion_duration_s(motion: a.Motion, speeds: RobotSpeeds) -> float:
    if motion.quantity is None:
        return math.inf
    extent = get_literal_value(motion.quantity)
    if motion.quantity.dimension is Dimension.TIME or isinstance(motion, a.Wheels):
        return extent
    if isinstance(motion, a.Turn):
        return extent / (speeds.full_spin_deg_s * get_literal_value(motion.speed))
    length_m = extent
    if motion.curve and motion.quantity.dimension is Dimension.ANGLE:
        length_m = math.radians(extent) * get_literal_value(motion.curve.radius)
    return length_m / (speeds.full_speed_m_s * get_linear_speed(motion, speeds))


def get_linear_speed(drive: a.Drive, speeds: RobotSpeeds) -> float:
    """Return the centre speed for `drive`. On a curve, the outer wheel runs at `drive.speed`."""
    if not drive.curve:
        return get_literal_value(drive.speed)
    half_axle_m = speeds.full_speed_m_s / math.radians(speeds.full_spin_deg_s)
    radius_m = get_literal_value(drive.curve.radius)
    return get_literal_value(drive.speed) * radius_m / (radius_m + half_axle_m)
