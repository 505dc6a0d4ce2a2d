"""Execution state of timed steps."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import assert_never

from nlrobot.ir import actions as a
from nlrobot.ir.action_traits import BLINK_S, GAP_AFTER_BEEP_S
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.duration import estimate_duration, get_linear_speed, get_motion_duration_s
from nlrobot.ir.expressions import Number, get_literal_value
from nlrobot.ir.quantities import Dimension, make_seconds
from nlrobot.robots.protocol import Capabilities

TICKS_PER_SECOND = 20
TICK_S = 1 / TICKS_PER_SECOND


@dataclass(slots=True)
class TimedStep:
    action: a.Action
    remaining_s: float
    forward: float = 0  # `forward` and `spin` are fractions of full speed.
    spin: float = 0  # Positive values turn left.
    is_clock_timed: bool = True  # If False, `remaining_s` decreases only while the actuator is running.
    lights: dict[str, bool | str] = field(default_factory=dict)
    started: bool = False
    is_reported: bool = False  # True once the step has been emitted as an event or recorded in the trace.
    travelled_m: float = 0
    speed_callback: Callable[[], tuple[float, float]] | None = None  # returns the wheel speeds on each tick

    def set_wheels(self, left: float, right: float) -> None:
        self.forward, self.spin = (left + right) / 2, (right - left) / 2

    def get_wheels(self) -> tuple[float, float]:
        return self.forward - self.spin, self.forward + self.spin

    def advance_time(self, actuated_s: float | None) -> None:
        """Account for one tick with `actuated_s` seconds of output, which is None if the step was not granted the
        actuator.
        """
        if actuated_s:
            self.remaining_s -= actuated_s
            self.started = True
        # Even a clock-timed motion does not start until a slow link has delivered it.
        elif self.is_clock_timed and (self.started or actuated_s is None):
            self.remaining_s -= TICK_S


def make_timed_steps(
    action: a.TimedAction, capabilities: Capabilities, evaluate_speed: Callable[[Number], float]
) -> list[TimedStep]:
    """Return the timed steps for `action`. `evaluate_speed` evaluates the speeds of a continuous Wheels action."""
    match action:
        case a.Drive() | a.Turn() | a.Wheels():
            timed_step = _make_motion_step(action, capabilities)
            if isinstance(action, a.Wheels) and action.is_continuous:
                timed_step.speed_callback = partial(_evaluate_wheel_speeds, timed_step, evaluate_speed)
            return [timed_step]
        case a.Wait(quantity):
            return [TimedStep(action, get_literal_value(quantity) if quantity else math.inf)]
        case a.Beep(duration_s):
            tone_step = TimedStep(action, get_literal_value(duration_s), is_clock_timed=False)
            return [tone_step, TimedStep(a.Wait(), GAP_AFTER_BEEP_S)]
        case a.Blink(leds, colour):
            phases: tuple[bool | str, ...] = colour or True, False
            return [TimedStep(action, BLINK_S, lights=dict.fromkeys(leds, on)) for on in phases]
        case a.Stop():
            # A rule's Stop blocks here until that rule is granted the wheels.
            return [TimedStep(action, 1, is_clock_timed=False)]
        case _:
            assert_never(action)


def _evaluate_wheel_speeds(timed_step: TimedStep, evaluate_speed: Callable[[Number], float]) -> tuple[float, float]:
    wheels = timed_step.action
    assert isinstance(wheels, a.Wheels)
    speed = get_literal_value(wheels.speed)
    return speed * evaluate_speed(wheels.left), speed * evaluate_speed(wheels.right)


def _make_motion_step(motion: a.Motion, capabilities: Capabilities) -> TimedStep:
    is_clock_timed = motion.quantity is None or motion.quantity.dimension is Dimension.TIME
    timed_step = TimedStep(motion, get_motion_duration_s(motion, capabilities), is_clock_timed=is_clock_timed)
    speed = get_literal_value(motion.speed)
    if isinstance(motion, a.Wheels):
        if not motion.is_continuous:
            timed_step.set_wheels(speed * get_literal_value(motion.left), speed * get_literal_value(motion.right))
    elif isinstance(motion, a.Drive):
        timed_step.forward = get_linear_speed(motion, capabilities) * (-1 if motion.backward else 1)
        if motion.curve:
            turns_left = (motion.curve.side is a.Side.LEFT) != bool(motion.backward)
            timed_step.spin = (speed - abs(timed_step.forward)) * (1 if turns_left else -1)
    else:
        timed_step.spin = -speed if motion.side is a.Side.RIGHT else speed
    return timed_step


def distribute_repeats(action: a.Action, reference: a.Action, capabilities: Capabilities) -> a.Action:
    """Space the iterations of `action` evenly over `reference`, if its duration is known."""
    is_unpredictable = any(
        isinstance(node, a.Until | a.If | a.Navigation) or is_open_ended(node) for node in a.walk_action(reference)
    )
    if is_unpredictable or not (isinstance(action, a.Repeat) and isinstance(action.times, int) and action.times):
        return action
    period_s = estimate_duration(reference, capabilities).seconds / action.times
    # Round down to whole ticks, so that the last iteration precedes the end.
    gap_s = math.floor((period_s - estimate_duration(action.action, capabilities).seconds) / TICK_S) * TICK_S
    iteration = a.StepSequence((action.action, a.Wait(make_seconds(gap_s))))
    return a.Repeat(iteration, action.times) if gap_s > 0 else action
