"""The interpreter that executes one action incrementally, tick by tick."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, assert_never

from nlrobot import limits
from nlrobot.ir import actions as a
from nlrobot.ir.action_traits import COUNT_INTERVAL_S, expand_count
from nlrobot.ir.analysis.evaluation import ValueUnavailableError
from nlrobot.ir.analysis.expression_slots import iter_slots
from nlrobot.ir.analysis.local_variables import get_loop_counters, get_recursion_locals
from nlrobot.ir.analysis.resources import split_parallel
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import Condition, Fact, Facts, get_compared_terms, is_momentary_condition, negate_condition
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.expressions import VariableRef, get_literal_value, require_quantity
from nlrobot.ir.quantities import Dimension, Quantity, make_seconds
from nlrobot.runtime.condition_monitor import ConditionMonitor
from nlrobot.runtime.context import RuntimeContext
from nlrobot.runtime.evaluator import Evaluator
from nlrobot.runtime.events import EvaluationFailed
from nlrobot.runtime.navigation.navigator import Navigator, create_navigator
from nlrobot.runtime.timed_step import TICK_S, TimedStep, distribute_repeats, make_timed_steps
from nlrobot.runtime.trace import Cause
from nlrobot.world.geometry import Point

_IDLE_ITERATION_S = 1
_EPSILON_S = 1e-9
_LIMIT_TOLERANCE = 1e-3  # metres or degrees
_LIMIT_LOOKAHEAD_S = 0.5


@dataclass(slots=True)
class _LoopTest:
    """The exit test of a pre-test loop."""

    monitor: ConditionMonitor
    is_momentary: bool  # if so, it is polled at every tick
    has_occurred: bool = False


class _Scope(NamedTuple):
    steps: Iterator[a.Action | TimedStep]
    evaluator: Evaluator
    until: ConditionMonitor | None = None
    loop_test: _LoopTest | None = None
    is_infinite: bool = False
    is_branch: bool = False  # True if the scope is a branch of an If.
    concurrent: ActionInterpreter | None = None  # runs in parallel; never uses the wheels
    ends_with_concurrent: bool = False
    navigation: tuple[a.Action, Navigator] | None = None


class ActionInterpreter:
    """The execution state of an action. The control loop reads `timed_step` and drives the actuators."""

    def __init__(
        self,
        action: a.Action,
        cause: Cause,
        context: RuntimeContext,
        step_handler: Callable[[ActionInterpreter, a.Action], bool] = lambda interpreter, action: False,
        evaluator: Evaluator | None = None,
    ) -> None:
        """Prepare to execute `action`.

        `step_handler` receives each leaf step first, and returns True if it handled the step.
        """
        self.action, self.cause = action, cause
        self.timed_step: TimedStep | None = None
        self.concurrents: list[ActionInterpreter] = []
        self.deciding_condition: Condition | None = (
            None  # The condition of the If or Until that led to the current step.
        )
        self.travelled_m = self.turned_deg = 0.0
        self.was_granted_wheels = False
        self.holds_pen = False  # True if the action has lowered the pen and will lift it later.
        self._limit: Quantity | None = None  # The limit on total distance or total rotation.
        self._context = context
        self._step_handler = step_handler
        self.start_s = context.t
        self._scopes = [_Scope(iter([action]), evaluator or Evaluator(context))]
        self._current_node: a.Action | Condition = action  # the node under evaluation
        self._output_count = self._assignment_count = 0  # The numbers of instant output steps and assignments executed.
        self._tick_count = 0
        self._speed_factor = 1.0

    @cached_property
    def has_motion(self) -> bool:
        return bool(a.get_motions(self.action))

    @property
    def is_finished(self) -> bool:
        return not self._scopes

    @property
    def route(self) -> list[Point]:
        """The remaining route points, if navigating."""
        return next((scope.navigation[1].route for scope in reversed(self._scopes) if scope.navigation), [])

    @property
    def is_enclosed(self) -> bool:
        """Whether the current step is inside an Until or a Parallel."""
        return any(scope.until or scope.loop_test or scope.concurrent for scope in self._scopes)

    @property
    def is_open_ended(self) -> bool:
        """Whether the current step may run indefinitely unless interrupted."""
        if self._limit:
            return False
        for scope in self._scopes:
            if scope.until or scope.loop_test or (scope.concurrent and scope.concurrent.has_work_left):
                return False
            if scope.is_infinite:
                return True
        return self.timed_step is not None and self.timed_step.remaining_s == math.inf

    @property
    def has_work_left(self) -> bool:
        return not (self.is_finished or self.is_open_ended)

    @property
    def is_mid_step(self) -> bool:
        """Whether `advance` is a no-op while the facts are unchanged."""
        if self._limit or self.timed_step is None or self.timed_step.remaining_s < _EPSILON_S:
            return False
        for scope in self._scopes:
            if scope.concurrent or (scope.until and scope.until.needs_polling):
                return False
            if scope.loop_test and scope.loop_test.is_momentary:
                return False
        return True

    def advance_time(self, actuated_s: float | None) -> None:
        self._tick_count += 1
        if self.timed_step:
            self.timed_step.advance_time(actuated_s)

    def end_open_ended_part(self) -> None:
        if self.is_open_ended:
            depth = next((index for index, scope in enumerate(self._scopes) if scope.is_infinite), len(self._scopes))
            self._unwind(depth)

    def skip_step(self) -> None:
        step, self.timed_step = self.timed_step, None
        if step and isinstance(step.action, a.Stop):
            self._break_infinite_loop()

    def cancel(self) -> None:
        self._unwind(0)

    def set_limit(self, quantity: Quantity) -> None:
        """End the action after a further distance or angle of `quantity`."""
        self._limit = Quantity(
            self._get_progress(quantity) + quantity.base_value, (quantity.dimension or Dimension.ANGLE).base_unit
        )

    def scale_speed(self, factor: float) -> tuple[float, float] | None:
        """Scale this and later motions by `factor`; return (old, new) speed, or None if not moving."""
        if not (self.timed_step and isinstance(old_motion := self.timed_step.action, a.Motion)):
            return None
        new_motion = self._scale_motion(old_motion, factor)
        old_speed, new_speed = get_literal_value(old_motion.speed), get_literal_value(new_motion.speed)
        ratio = new_speed / old_speed
        self._speed_factor *= ratio
        timed_step = self.timed_step
        timed_step.action = new_motion
        timed_step.forward, timed_step.spin = timed_step.forward * ratio, timed_step.spin * ratio
        if not timed_step.is_clock_timed:
            timed_step.remaining_s /= ratio
        return old_speed, new_speed

    def submit_answer(self, quantity: Quantity) -> None:
        """Assign `quantity` to the target of the pending Ask step."""
        ask = self.timed_step and self.timed_step.action
        assert isinstance(ask, a.Ask)
        self._push_steps(a.Assign(ask.target, quantity))
        self.timed_step = None

    def update_wheel_speeds(self) -> None:
        """Re-evaluate continuous wheel speeds; set them to 0 if a reading is unavailable."""
        if (timed_step := self.timed_step) and timed_step.speed_callback:
            try:
                timed_step.set_wheels(*timed_step.speed_callback())
            except ValueUnavailableError:
                timed_step.set_wheels(0, 0)
            except EvaluationError as error:
                self._current_node = timed_step.action
                self._abort(error)

    def advance(self, facts: Facts) -> None:
        """Advance to the next timed step, executing the instant steps before it."""
        try:
            self._advance(facts)
        except EvaluationError as error:
            self._abort(error)

    def _abort(self, error: EvaluationError) -> None:
        call = self._evaluator.call
        rows = (expression.row for expression, _ in iter_slots(self._current_node))
        error.row = error.row or next(rows, 0)
        self._context.errors.append(EvaluationFailed(error, self._current_node, call.name if call else "", self.cause))
        self.cancel()

    @property
    def _evaluator(self) -> Evaluator:
        return self._scopes[-1].evaluator

    def _is_true(self, monitor: ConditionMonitor, facts: Facts) -> bool | None:
        self._current_node = monitor.condition
        return monitor.evaluate(facts, self._context.t)

    def _advance(self, facts: Facts) -> None:
        for depth, scope in enumerate(self._scopes):
            if scope.concurrent:
                scope.concurrent.advance(facts)
            if scope.loop_test and scope.loop_test.is_momentary:
                self._poll_loop_test(scope.loop_test, facts)
            if scope.until and self._is_true(scope.until, facts):
                self._unwind(depth)
                self.deciding_condition = scope.until.annotated_condition
                break
            if scope.ends_with_concurrent and scope.concurrent and scope.concurrent.is_finished:
                self._unwind(depth)
                break
        step_count = 0
        while self._scopes and (self.timed_step is None or self.timed_step.remaining_s < _EPSILON_S):
            if self.timed_step:
                self.timed_step = self.deciding_condition = None
            if (step_count := step_count + 1) > self._context.max_steps_per_tick:
                self.timed_step = TimedStep(a.Wait(), TICK_S)
                break
            if navigation := self._scopes[-1].navigation:
                self._current_node = navigation[0]
            step = next(self._scopes[-1].steps, None)
            if step is None:
                self._unwind(len(self._scopes) - 1)
            elif isinstance(step, TimedStep):
                self.timed_step = step
            else:
                self._begin_step(step, facts)
        if self.concurrents:
            self._collect_concurrents()
        if self._limit:
            self._enforce_limit(self._limit)

    def _get_progress(self, limit: Quantity) -> float:
        return self.travelled_m if limit.dimension is Dimension.LENGTH else self.turned_deg

    def _enforce_limit(self, limit: Quantity) -> None:
        remaining_extent, capabilities = limit.base_value - self._get_progress(limit), self._context.robot.capabilities
        if remaining_extent < _LIMIT_TOLERANCE:
            self._unwind(0)
        elif timed_step := self.timed_step:
            rate = abs(timed_step.spin) * capabilities.full_spin_deg_s
            if limit.dimension is Dimension.LENGTH:
                rate = abs(timed_step.forward) * capabilities.full_speed_m_s
            # Shorten the step only near the limit, so that an interruption consumes no distance.
            if remaining_extent < rate * _LIMIT_LOOKAHEAD_S and remaining_extent < rate * timed_step.remaining_s:
                timed_step.remaining_s, timed_step.is_clock_timed = remaining_extent / rate, False

    def _unwind(self, depth: int) -> None:
        del self._scopes[depth:]
        self.timed_step = None
        if self.concurrents:
            self._collect_concurrents()

    def _collect_concurrents(self) -> None:
        children = [scope.concurrent for scope in self._scopes if scope.concurrent]
        self.concurrents = [interpreter for child in children for interpreter in (child, *child.concurrents)]

    def _push_steps(self, *steps: a.Action | TimedStep) -> None:
        self._enter_scope(steps)

    def _enter_scope(self, steps: Iterable[a.Action | TimedStep], **options: Any) -> None:
        self._scopes.append(_Scope(iter(steps), self._evaluator, **options))

    def _begin_step(self, action: a.Action, facts: Facts) -> None:
        self._current_node = action
        if isinstance(action, a.Assign) and self._context.program.has_unobserved_change(action.target, self.cause):
            return self._push_steps(TimedStep(a.Wait(), TICK_S), action)
        if any(iter_slots(action)) or isinstance(action, a.Record):
            try:
                action = self._evaluator.evaluate_step(action)
            except ValueUnavailableError:
                return self._push_steps(TimedStep(a.Wait(), TICK_S), action)
        match action:
            case a.StepSequence(steps):
                self._enter_scope(steps)
            case a.Call():
                self._begin_call(action)
            case a.Repeat(body, int(times)):
                self._enter_scope(itertools.repeat(body, times))
            case a.Repeat(body):
                self._enter_scope(self._iter_loop_steps(body), is_infinite=True)
            case a.Until(a.Repeat(body), condition, is_pretest=True):
                monitor = ConditionMonitor(condition, self._context.t, self._evaluator)
                test = _LoopTest(monitor, is_momentary_condition(condition))
                self._enter_scope(self._iter_pretest_steps(body, test), loop_test=test, is_infinite=True)
            case a.Until():
                self._begin_until(action, facts)
            case a.If():
                self._choose_branch(action, facts)
            case a.Parallel():
                self._begin_parallel(action, facts)
            case a.RoundTrip(outbound_action, _, retraces):
                navigator = create_navigator(action, self._context)
                return_legs = navigator.return_to(self._context.robot.get_odometry(), retraces)
                return_legs = navigator.log_legs(return_legs)
                self._enter_scope(itertools.chain([outbound_action], return_legs), navigation=(action, navigator))
            case _ if isinstance(action, a.Navigation):
                navigator = create_navigator(action, self._context)
                legs = navigator.iter_legs(action)
                legs = legs if isinstance(action, a.Sketch) else navigator.log_legs(legs)
                self._enter_scope(legs, navigation=(action, navigator))
            case _ if isinstance(action, a.TimedAction):
                if not self._step_handler(self, action):
                    step = self._scale_motion(action, self._speed_factor) if isinstance(action, a.Motion) else action
                    self._push_steps(
                        *make_timed_steps(step, self._context.robot.capabilities, self._evaluator.evaluate_wheel_speed)
                    )
                elif isinstance(action, a.Stop):
                    self._break_infinite_loop()
            case _ if isinstance(action, a.ValueStep):
                self._begin_value_step(action)
            case a.SelfReference():
                raise AssertionError("SelfReference must be executed through its enclosing Call")
            case _ if isinstance(action, a.InstantStep):
                self._output_count += 1
                self._step_handler(self, action)
            case _:
                assert_never(action)
        return None

    def _begin_call(self, call: a.Call) -> None:
        callee, program = self._evaluator.enter_call(call), self._context.program
        body = (callee.call or call).action
        variable_names = get_recursion_locals(body) if call.action == a.SelfReference() else get_loop_counters(body)
        if variable_names and call.action != a.SelfReference():
            monitors = (scope.loop_test.monitor if scope.loop_test else scope.until for scope in self._scopes)
            variable_names &= {
                term.name
                for monitor in filter(None, monitors)
                for term in get_compared_terms(monitor.condition)
                if isinstance(term, VariableRef)
            }
        saved_variables = {name: program.variables[name] for name in variable_names & program.variables.keys()}

        def run_and_restore() -> Iterator[a.Action]:
            yield body
            for name in saved_variables.keys() & program.variables.keys():
                program.assign(name, saved_variables[name])

        self._scopes.append(_Scope(run_and_restore(), callee))

    def _begin_value_step(self, action: a.ValueStep) -> None:
        if self._step_handler(self, action):
            return
        match action:
            case a.Assign(target, value):
                self._assignment_count += 1
                self._evaluator.assign(target, require_quantity(value))
                self._context.record_trace(action, self.cause, self.deciding_condition)
            case a.PressStopwatch(button):
                self._context.gauges.press_stopwatch(button, self._context.t)
            case a.Ask(question):
                self._push_steps(a.Say(question), TimedStep(action, 1, is_clock_timed=False))
            case a.CountAloud():
                if len(numbers := expand_count(action)) > limits.MAX_REPEATS:
                    raise EvaluationError(EvaluationErrorCode.INVALID_COUNT, require_quantity(action.last))
                say_steps = (a.SayValues((Quantity(number),)) for number in numbers)
                self._enter_scope(
                    step for say_step in say_steps for step in (say_step, a.Wait(make_seconds(COUNT_INTERVAL_S)))
                )
            case _:
                assert_never(action)

    def _begin_until(self, action: a.Until, facts: Facts) -> None:
        until_monitor, body = ConditionMonitor(action.condition, self._context.t, self._evaluator), action.action
        is_loop = until_monitor.needs_polling and isinstance(body, a.Repeat) and body.times is None
        if is_loop:
            until_monitor.latch_comparisons(a.get_assigned_targets(body))
        if self._is_true(until_monitor, facts):
            return
        self._enter_scope([] if is_loop else [body], until=until_monitor)
        if is_loop and isinstance(body, a.Repeat):
            self._enter_scope(self._iter_loop_steps(body.action, until_monitor), is_infinite=True)

    def _choose_branch(self, action: a.If, facts: Facts) -> None:
        monitor = ConditionMonitor(action.condition, self._context.t, self._evaluator)
        is_true = self._is_true(monitor, facts)
        if is_true is None:
            self._push_steps(TimedStep(a.Wait(), TICK_S), action)
        elif branch := action.action if is_true else action.otherwise:
            self._enter_scope([branch], is_branch=True)
            if is_true or not self.deciding_condition:
                self.deciding_condition = (
                    monitor.annotated_condition if is_true else negate_condition(monitor.annotated_condition)
                )

    def _break_infinite_loop(self) -> None:
        """Exit the innermost infinite loop if the current Stop is inside an If within it."""
        for depth in reversed(range(len(self._scopes))):
            if self._scopes[depth].is_infinite:
                if any(scope.is_branch for scope in self._scopes[depth:]):
                    self._unwind(depth)
                return

    def _begin_parallel(self, parallel: a.Parallel, facts: Facts) -> None:
        primary_action, secondary_action = split_parallel(parallel)
        secondary_action = distribute_repeats(secondary_action, primary_action, self._context.robot.capabilities)
        concurrent_interpreter = ActionInterpreter(
            secondary_action, self.cause, self._context, self._step_handler, self._evaluator
        )
        ends_with_concurrent = (
            primary_action is parallel.action and is_open_ended(primary_action) and not is_open_ended(secondary_action)
        )
        steps = self._iter_parallel_steps(primary_action, concurrent_interpreter)
        self._enter_scope(steps, concurrent=concurrent_interpreter, ends_with_concurrent=ends_with_concurrent)
        concurrent_interpreter.advance(facts)
        self._collect_concurrents()

    @staticmethod
    def _iter_parallel_steps(
        primary_action: a.Action, concurrent_interpreter: ActionInterpreter
    ) -> Iterator[a.Action | TimedStep]:
        yield primary_action
        while concurrent_interpreter.has_work_left:
            yield TimedStep(a.Wait(), TICK_S)

    def _poll_loop_test(self, test: _LoopTest, facts: Facts) -> None:
        test.has_occurred = test.has_occurred or bool(self._is_true(test.monitor, facts))
        # A stalled motion never completes, so the iteration continues with its next step.
        is_moving = self.timed_step and isinstance(self.timed_step.action, a.Motion)
        if test.has_occurred and is_moving and facts.get(Fact.STUCK):
            self.timed_step = None

    def _iter_pretest_steps(self, action: a.Action, test: _LoopTest) -> Iterator[a.Action | TimedStep]:
        while not (is_true := test.has_occurred or self._is_true(test.monitor, self._context.perception.stable_facts)):
            if is_true is None:  # a sensor has no reading yet
                yield TimedStep(a.Wait(), TICK_S)
            else:
                counts = self._get_activity_counts()
                yield action
                yield from self._throttle_iteration(*counts)
        self.deciding_condition = test.monitor.annotated_condition

    def _iter_loop_steps(
        self, action: a.Action, until_monitor: ConditionMonitor | None = None
    ) -> Iterator[a.Action | TimedStep]:
        while True:
            counts = self._get_activity_counts()
            yield action
            if until_monitor:
                until_monitor.on_iteration_end()
                if self._is_true(until_monitor, self._context.perception.stable_facts):
                    self.deciding_condition = until_monitor.annotated_condition
                    return
            yield from self._throttle_iteration(*counts)

    def _get_activity_counts(self) -> tuple[int, int, int]:
        return self._tick_count, self._output_count, self._assignment_count

    def _throttle_iteration(self, ticks: int, output_count: int, assignment_count: int) -> Iterator[TimedStep]:
        """Yield a wait if the iteration that began at these counts took no time, unless it only assigned."""
        has_output, has_assignment = self._output_count > output_count, self._assignment_count > assignment_count
        if self._tick_count == ticks and (has_output or not has_assignment):
            yield TimedStep(a.Wait(), _IDLE_ITERATION_S if has_output and not has_assignment else TICK_S)

    def _scale_motion(self, motion: a.Motion, factor: float) -> a.Motion:
        requested_speed = get_literal_value(motion.speed) * factor
        speed = min(self._context.max_speed, max(limits.MIN_SPEED, requested_speed))
        return motion if speed == motion.speed else replace(motion, speed=speed)
