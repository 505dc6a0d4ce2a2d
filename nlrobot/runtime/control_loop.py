"""The control loop: reads sensors, advances tasks and rules, and writes the actuators."""

from collections.abc import Collection
from typing import Any

from nlrobot.ir.actions import (
    Action,
    Ask,
    ComeBack,
    Drive,
    GoTo,
    RoundTrip,
    SayReading,
    Sketch,
    Stop,
    get_conditions,
    get_motions,
    walk_action,
)
from nlrobot.ir.analysis.expression_slots import iter_all_terms
from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.analysis.prohibitions import find_violated_prohibition
from nlrobot.ir.conditions import BUTTON_BY_KEY, BUTTONS, KEYS, Fact, Facts, get_facts, get_gauge_facts
from nlrobot.ir.query_topics import FACTS_BY_TOPIC
from nlrobot.robots.protocol import ElapsedOutput, Robot
from nlrobot.runtime.actuators import Actuators
from nlrobot.runtime.arbitration import RuleArbiter
from nlrobot.runtime.context import RuntimeContext
from nlrobot.runtime.events import Blocked, Bumped, RuntimeListener
from nlrobot.runtime.fact_history import FactHistory
from nlrobot.runtime.interpreter import ActionInterpreter
from nlrobot.runtime.program import Program, ProgramStore
from nlrobot.runtime.recovery.stall import STUCK, StallDetector
from nlrobot.runtime.rule_monitor import RuleMonitor
from nlrobot.runtime.rules.table import RuleEntry, RuleTable
from nlrobot.runtime.tasks import TaskScheduler
from nlrobot.runtime.timed_step import TICK_S
from nlrobot.runtime.trace import SystemCause
from nlrobot.runtime.wheel_trace import WheelTracer
from nlrobot.world.geometry import Point

_ALWAYS_SIMULATED = frozenset({Fact.WALL, Fact.LINE})
_BUTTON_PRESS_S = 0.5  # The duration of a button press on a simulated robot.


class ControlLoop:
    """The control loop. Call `tick` every TICK_S and `update` after any other change.

    Neither call blocks.
    """

    def __init__(
        self, robot: Robot, listener: RuntimeListener, seed: int = 0, program: ProgramStore[Any] | None = None
    ) -> None:
        self.robot = robot
        self.context = RuntimeContext(robot, listener, seed, program or ProgramStore(Program()))
        self.perception = self.context.perception
        self.actuators = Actuators(self.context)
        self.tasks = TaskScheduler(self.context, self.actuators, self._interrupt_rules)
        self._arbiter = RuleArbiter(self.context, self.actuators, self.tasks)
        self._wheel_tracer = WheelTracer(self.context)
        self.fact_history = FactHistory()
        self._listener = listener
        self._running_interpreters: list[ActionInterpreter] = []  # as of the last `update`, highest rank first
        self._recovery: ActionInterpreter | None = None
        self.wheels_owner: ActionInterpreter | None = None
        self._speaker_owner: ActionInterpreter | None = None
        self._odometry = robot.get_odometry()
        self._stall_detector = StallDetector(self.perception)
        self._last_facts: Facts = {}
        self._button_by_key = BUTTON_BY_KEY if robot.simulation and robot.capabilities.has_buttons else {}
        self.monitored_keys: frozenset[Fact] = frozenset()  # The keys and buttons that a rule or a command references.
        self._update_subscriptions()
        self.fact_history.record(self.t, dict(self.perception.stable_facts))

    @property
    def table(self) -> RuleTable:
        return self.context.program.table

    @property
    def t(self) -> float:
        return self.context.t

    @property
    def ticks(self) -> int:
        return self.context.ticks

    def find_monitor(self, entry: RuleEntry) -> RuleMonitor | None:
        return next((monitor for monitor in self._arbiter.monitors if monitor.entry.key == entry.key), None)

    @property
    def firing_monitors(self) -> list[RuleMonitor]:
        return [monitor for monitor in self._arbiter.active if monitor.is_firing]

    @property
    def is_active(self) -> bool:
        return bool(self.tasks.interpreters or self.tasks.background_motion or self._arbiter.active or self._recovery)

    @property
    def is_idle(self) -> bool:
        """Whether further ticks would have no effect."""
        if self.is_active:
            return False
        needs_polling = any(monitor.condition_monitor.needs_polling for monitor in self._arbiter.monitors)
        return not (needs_polling or self.context.gauges.is_stopwatch_running)

    @property
    def route(self) -> list[Point]:
        return next((interpreter.route for interpreter in self._get_interpreters() if interpreter.route), [])

    @property
    def prompting_interpreter(self) -> ActionInterpreter | None:
        """The interpreter that is blocked on an Ask step, if any."""
        candidates = (interpreter for interpreter in self._get_interpreters() if interpreter.timed_step)
        return next(
            (
                candidate
                for candidate in candidates
                if candidate.timed_step and isinstance(candidate.timed_step.action, Ask)
            ),
            None,
        )

    def start(self, action: Action) -> Action | None:
        """Start `action` as a command, and return the motion that it replaces, if any."""
        replaced_motion = self.tasks.start(action)
        if get_motions(action):
            self._release_wheels_to_user()
        self._update_subscriptions()
        return replaced_motion

    def stop(self, permanent: bool = False, cause: SystemCause | None = None) -> None:
        """Stop all tasks. Unless `permanent`, `resume` can continue them."""
        self.tasks.stop(cause=cause)
        if permanent:
            self.tasks.end_all()
        self.update()

    def resume(self) -> None:
        self.tasks.resume()
        self._release_wheels_to_user()
        self._update_subscriptions()

    def press_key(self, key: Fact) -> None:
        """Press `key`. As user input, it lets rules that reference `key` move the robot again after a stop."""
        button = key if key in BUTTONS else self._button_by_key.get(key)
        pressed_facts = {key, button, Fact.ANY_BUTTON} if button else {key}
        self.tasks.rules_may_move |= any(
            monitor.has_motion and pressed_facts & get_facts(monitor.rule.condition)
            for monitor in self._arbiter.monitors
        )
        for is_down in (True, False) * (key in KEYS):
            self.perception.stable_facts[key] = is_down
            self.update()
        if button and self._button_by_key and (simulation := self.robot.simulation):
            for held_button in "", Fact.CENTRE_BUTTON if button is Fact.ANY_BUTTON else button:
                simulation.hold_button(held_button, _BUTTON_PRESS_S)
                self.perception.stabilise()
                self.update()

    def cancel(self, pattern: Action) -> bool:
        """Cancel the tasks and rule actions that match `pattern`; return whether any did."""
        has_cancelled = self.tasks.cancel(pattern)
        for monitor in self._arbiter.active:
            if monitor.interpreter and matches_pattern(monitor.rule.action, pattern):
                monitor.interpreter, has_cancelled = None, True
                self.tasks.rules_may_move &= not monitor.has_motion
        return has_cancelled

    def set_game_result(self, result: Fact | None) -> None:
        self.perception.set_game_result(result)
        self.update()

    def load_program(self, program: Program, assigned_names: Collection[str] = ()) -> None:
        """Load `program` as `ProgramStore.load` does, monitor its rules, and cancel the tasks that it prohibits."""
        previous_prohibitions = self.context.prohibitions
        self.context.program.load(program, assigned_names)
        self._arbiter.load_rules()
        self._update_subscriptions()
        if program.prohibitions != previous_prohibitions:
            self.tasks.enforce_prohibitions()

    def reset_position(self) -> None:
        """Cancel all activity after the robot is relocated, retaining its rules."""
        self.tasks.end_all()
        self._interrupt_rules()
        self.context.departure = self._odometry = odometry = self.robot.get_odometry()
        self.context.last_move_start = None
        self.context.home, self.context.retraced_at_m = odometry[:2], odometry.travelled
        self.perception.stabilise()

    def tick(self) -> None:
        elapsed_output = self.robot.advance(TICK_S)
        self.context.tick()
        samples = self.perception.update()
        if elapsed_output.wheels_s:
            self._stall_detector.count_readings(samples)
        self._account_tick(elapsed_output)
        if self._needs_update():
            self.update()
        else:
            self._write_wheels()
            if self.context.errors:
                self.update()

    def update(self) -> None:
        facts = self.perception.stable_facts
        self._last_facts = dict(facts)
        self.fact_history.record(self.context.t, self._last_facts)
        self.tasks.advance(facts)
        if self._recovery:
            self._recovery.advance(facts)
            self._recovery = None if self._recovery.is_finished else self._recovery
        self._arbiter.advance_rules()
        owner = self._arbiter.choose_wheels_owner(self._recovery)
        if self._stall_detector.detect_stall(owner) and owner:
            self._recover_from_stall(owner)
            owner = self._arbiter.choose_wheels_owner(self._recovery)
        self.wheels_owner = owner
        self._write_actuators()
        if self.context.errors:
            self._stop_on_errors()

    def _stop_on_errors(self) -> None:
        self.tasks.stop(cause=SystemCause.ERROR)
        self.tasks.end_all()
        errors, self.context.errors = self.context.errors, []
        self.wheels_owner = None
        self._write_actuators()
        for error in errors:
            self._listener(error)

    def _needs_update(self) -> bool:
        """Return whether a fact has changed, a rule is active or a step has ended."""
        facts = self.perception.stable_facts
        if self._arbiter.active or self._recovery or self._speaker_owner or facts.get(STUCK):
            return True
        if facts != self._last_facts:
            return True
        for interpreter in self.tasks.interpreters:
            if not interpreter.is_mid_step:
                return True
        for monitor in self._arbiter.monitors:
            if (monitor.is_true or monitor.condition_monitor.needs_polling) and monitor.update_condition(facts):
                return True
        return False

    def _account_tick(self, elapsed_output: ElapsedOutput) -> None:
        """Credit the elapsed tick to the owners of the wheels and the speaker."""
        previous_odometry, current_odometry = self._odometry, self.robot.get_odometry()
        self._odometry = current_odometry
        if current_odometry.collisions > previous_odometry.collisions:
            self.fact_history.record_collision(self.context.t)
            self._listener(Bumped(current_odometry.x, current_odometry.y))
        owner = self.wheels_owner
        if owner and owner.timed_step:
            travelled_m = current_odometry.travelled - previous_odometry.travelled
            owner.travelled_m += travelled_m
            owner.turned_deg += current_odometry.turned - previous_odometry.turned
            owner.timed_step.travelled_m += travelled_m
            if self.perception.latest_facts.get(STUCK):
                owner = None
        for interpreter in self._running_interpreters:
            if interpreter is self._speaker_owner:
                interpreter.advance_time(elapsed_output.tone_s)
            elif interpreter is owner and self.actuators.wheels != (0.0, 0.0):
                interpreter.advance_time(elapsed_output.wheels_s)
            else:
                interpreter.advance_time(None)

    def _get_interpreters(self) -> list[ActionInterpreter]:
        interpreters = [self._recovery] if self._recovery else []
        for monitor in self._arbiter.active:
            if monitor.interpreter:
                interpreters.append(monitor.interpreter)
        interpreters += self.tasks.all_interpreters
        for interpreter in interpreters.copy():
            interpreters += interpreter.concurrents
        return interpreters

    def _recover_from_stall(self, stalled_interpreter: ActionInterpreter) -> None:
        """Recover from an unhandled stall: reverse and turn as a wall rule would, or else stop."""
        recovery_action = self._stall_detector.make_recovery(monitor.entry for monitor in self._arbiter.monitors)
        if stalled_interpreter is self._recovery:
            stalled_interpreter.skip_step()
            stalled_interpreter.advance({})
        elif recovery_action and not find_violated_prohibition(recovery_action, self.context.prohibitions):
            self._recovery = ActionInterpreter(recovery_action, SystemCause.STALL_RECOVERY, self.context)
            self._recovery.advance({})
        else:
            is_navigation = any(
                isinstance(step, GoTo | ComeBack | RoundTrip | Sketch)
                for step in walk_action(stalled_interpreter.action)
            )
            self._listener(
                Blocked(
                    (
                        stalled_interpreter if is_navigation else stalled_interpreter.timed_step or stalled_interpreter
                    ).travelled_m
                )
            )
            self.context.record_trace(Stop(), SystemCause.BLOCKED)
            if stalled_interpreter not in self.tasks.all_interpreters:
                self.tasks.rules_may_move = False
                for monitor in self._arbiter.active:
                    monitor.interpreter = None if monitor.has_motion else monitor.interpreter
            self.tasks.cancel(Drive(backward=None))

    def _write_wheels(self) -> None:
        owner = self.wheels_owner
        if owner and owner.timed_step and owner.timed_step.speed_callback:
            owner.update_wheel_speeds()
        timed_step = owner.timed_step if owner else None
        if owner and timed_step and not self._arbiter.oscillation.should_pause(owner, self.perception.latest_facts):
            self.actuators.set_wheels(timed_step.get_wheels(), timed_step.remaining_s, timed_step.is_clock_timed)
        else:
            self.actuators.set_wheels((0, 0))

    def _write_actuators(self) -> None:
        owner, actuators = self.wheels_owner, self.actuators
        interpreters = self._running_interpreters = self._get_interpreters()
        if owner:
            owner.was_granted_wheels = True
        self._write_wheels()
        self._wheel_tracer.record(owner, interpreters, self._arbiter.active, self._arbiter.oscillation)
        self._speaker_owner = actuators.grant_speaker(interpreters)
        overrides = []
        for interpreter in reversed(self.tasks.interpreters):
            overrides += actuators.collect_blinks(interpreter)
        for monitor in reversed(self._arbiter.active):
            overrides += [
                monitor.switch_overrides,
                *(actuators.collect_blinks(monitor.interpreter) if monitor.interpreter else ()),
            ]
        actuators.set_switches(overrides)

    def _update_subscriptions(self) -> None:
        actions = [interpreter.action for interpreter in self.tasks.all_interpreters]
        actions += [monitor.rule.action for monitor in self._arbiter.monitors]
        conditions = [monitor.rule.condition for monitor in self._arbiter.monitors]
        conditions += [condition for action in actions for condition in get_conditions(action)]
        report_steps = [step for action in actions for step in walk_action(action) if isinstance(step, SayReading)]
        reported_facts = (FACTS_BY_TOPIC.get(step.topic, ()) for step in report_steps)
        gauge_facts = (get_gauge_facts(iter_all_terms(node)) for node in (*actions, *conditions))
        facts = {STUCK}.union(*map(get_facts, conditions), *reported_facts, *gauge_facts)
        buttons = BUTTONS if Fact.ANY_BUTTON in facts else BUTTONS & facts
        emulating_keys = {key for key, button in self._button_by_key.items() if button in buttons}
        self.monitored_keys = KEYS & facts | buttons | emulating_keys
        # Polling costs a simulator little, and lets it answer "did you see a line?".
        self.perception.subscribe(facts | _ALWAYS_SIMULATED if self.robot.simulation else facts)

    def _release_wheels_to_user(self) -> None:
        self._recovery = None
        for monitor in self._arbiter.active:
            monitor.release_wheels()

    def _interrupt_rules(self) -> None:
        self._recovery = None
        self._arbiter.oscillation.reset()
        for monitor in self._arbiter.active:
            monitor.interrupt()
