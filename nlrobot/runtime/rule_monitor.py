"""The run-time state of one rule: triggering, duration and repetition."""

from contextlib import suppress
from dataclasses import replace

from nlrobot.ir.action_traits import ACTION_TRAITS
from nlrobot.ir.actions import (
    Action,
    Beep,
    Blink,
    DelegatedStep,
    InstantStep,
    Motion,
    Stop,
    Wait,
    get_motions,
    get_steps,
    make_sequence,
    walk_action,
)
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.conditions import (
    WALLS,
    Fact,
    Facts,
    Sustained,
    get_compared_terms,
    get_positive_facts,
    is_event_condition,
)
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.expressions import Parameter, RandomValue, VariableRef
from nlrobot.ir.statements import Trigger
from nlrobot.runtime.actuators import Actuators, SwitchStates
from nlrobot.runtime.condition_monitor import ConditionMonitor
from nlrobot.runtime.context import RuntimeContext
from nlrobot.runtime.evaluator import Evaluator
from nlrobot.runtime.events import EvaluationFailed, RuleFiring
from nlrobot.runtime.interpreter import ActionInterpreter
from nlrobot.runtime.rules.table import RuleEntry
from nlrobot.runtime.trace import Cause

_HOLD_WHEELS = Wait(holds_wheels=True)


class RuleMonitor:
    def __init__(self, entry: RuleEntry, context: RuntimeContext, actuators: Actuators) -> None:
        self.entry = entry
        self.rule = rule = entry.rule
        self.interpreter: ActionInterpreter | None = None
        self.is_true = False
        self.is_firing = False
        self.is_expired = False  # True once a one-time rule has fired.
        self.switch_overrides: SwitchStates = {}
        self.uses_wheels = "wheels" in get_used_resources(rule.action)
        self.has_motion = bool(get_motions(rule.action))
        self.condition_monitor = ConditionMonitor(rule.condition, context.t, Evaluator(context))
        self.last_true_s: float | None = None
        self.last_preemption: tuple[float, Cause] | None = (
            None  # The time at which the rule last lost the wheels, and the cause that preempted it.
        )
        self._context, self._actuators = context, actuators
        self._listener = context.listener
        self._was_true = self._is_pending = self._is_repeat = self._has_error = False
        self._may_move = True
        self._is_while_rule = rule.trigger is Trigger.WHILE
        nodes = list(walk_action(rule.action))
        self._has_stop = Stop() in nodes
        self._holds_after_stop = Stop() in get_steps(rule.action) and not (self.has_motion or self._is_while_rule)
        self._action = rule.action
        if self._is_while_rule:
            # A stop in a while rule, such as "stop while it is dark", holds the wheels without ending the task.
            steps = [step for step in get_steps(rule.action) if step != Stop()]
            self._action = make_sequence([*steps, _HOLD_WHEELS]) if self._has_stop else rule.action
        elif self._holds_after_stop:
            # After a stop, the rule holds the wheels, so that lower-ranked rules cannot move the robot.
            self._action = make_sequence([rule.action, _HOLD_WHEELS])
        # A rule on a timer, count or game result is edge-triggered: its condition neither ends nor repeats the action.
        self._is_event = any(
            not isinstance(condition, Sustained) for condition in self.condition_monitor.temporal_conditions
        )
        self._is_event |= is_event_condition(rule.condition) and not self._is_while_rule
        self._is_repeating = (self.has_motion and not self._is_event) or (
            self._is_while_rule and any(isinstance(node, Beep | Blink) for node in nodes)
        )
        self._wall_facts = get_positive_facts(rule.condition) & WALLS
        terms = [*get_compared_terms(rule.condition)]
        self._variable_names = {term.name for term in terms if isinstance(term, VariableRef)}
        self._observed_variables = context.program.variables.copy()
        if self._variable_names and not any(isinstance(term, RandomValue) for term in terms):
            context.program.observers[entry.key] = self._has_unobserved_change

    def _has_unobserved_change(self, target: VariableRef | Parameter, cause: Cause) -> bool:
        """Return whether `target` has changed the condition's value since the last `update_condition`."""
        name, context = target.name, self._context
        if name not in self._variable_names or cause == self.rule or self.is_expired or self._has_error:
            return False
        if self._observed_variables.get(name) == context.program.variables.get(name):
            return False
        with suppress(EvaluationError):  # `update_condition` reports it
            return self.condition_monitor.evaluate(context.perception.stable_facts, context.t) == (not self._was_true)
        return False

    def update_condition(self, facts: Facts) -> bool:
        """Evaluate the condition against `facts`; return whether the rule needs to advance."""
        try:
            value, self._has_error = self.condition_monitor.evaluate(facts, self._context.t), False
        except EvaluationError as error:
            if not self._has_error:  # Report the error only once, or it would stop the robot on every tick.
                self._context.errors.append(EvaluationFailed(error, self.rule.condition, "", self.rule))
            value, self._has_error = None, True
        if self._variable_names:
            self._observed_variables = self._context.program.variables.copy()
        self.is_true = value is True
        if value:
            self.last_true_s = self._context.t
        # A failed reading neither fires nor re-arms the rule.
        if value is not None:
            self._is_pending |= value and not self._was_true and not self.is_expired
            self._was_true = value
        return self._is_pending or self.is_firing or (self.is_true and self._is_repeating)

    def advance(self, facts: Facts, may_move: bool) -> None:
        self._may_move = may_move
        self.advance_action(facts)
        if not self.interpreter:
            can_act = may_move or not self.has_motion or get_used_resources(self._action) != {"wheels"}
            should_repeat = self.is_true and self._is_repeating and not self.is_expired
            if self._is_pending and can_act and (self.is_true or not (self.uses_wheels or self._is_while_rule)):
                self.start_action(facts, is_repeat=False)
            elif should_repeat and (may_move or not self.has_motion):
                self.start_action(facts, is_repeat=True)
            self._is_pending = False
        if not self.interpreter and not (self.is_true and (self._is_while_rule or (self.has_motion and may_move))):
            self.end_firing()

    def start_action(self, facts: Facts, is_repeat: bool, action: Action | None = None) -> None:
        """Start the rule's action, or `action`. If `is_repeat`, skip beeps, speech and pictures."""
        if not self.is_firing:
            self.is_firing = True
            self._listener(RuleFiring(self.rule, started=True))
        self.is_expired = self.rule.trigger is Trigger.ONCE
        self._is_repeat = is_repeat
        cause = replace(self.rule, condition=self.condition_monitor.annotated_condition)
        self.interpreter = ActionInterpreter(action or self._action, cause, self._context, self._handle_step)
        self.advance_action(facts)

    def end_firing(self) -> None:
        self.interpreter = None
        self.switch_overrides.clear()
        if self.is_firing:
            self.is_firing = False
            self._listener(RuleFiring(self.rule, started=False))

    def interrupt(self) -> None:
        """Cancel the running action, unless it only holds the wheels stationary."""
        if self.has_motion or not self.uses_wheels:
            self.interpreter = None

    def release_wheels(self) -> None:
        """Release a completed stop rule's hold on the wheels for the user's next command."""
        if self.interpreter and self._holds_after_stop and self.interpreter.is_open_ended:
            self.interpreter = None

    def blocks_drive(self, forward: float, facts: Facts) -> bool:
        """Return whether this is a stop rule for a wall in the direction of `forward`."""
        if not (self._has_stop and self.is_true and self.rule.trigger is Trigger.WHENEVER):
            return False
        return any(facts.get(wall) and (wall is Fact.WALL_BEHIND) == (forward < 0) for wall in self._wall_facts)

    def advance_action(self, facts: Facts) -> None:
        if not (interpreter := self.interpreter):
            return
        if not self.is_true and (self._is_while_rule or self._was_never_granted(interpreter)):
            interpreter.cancel()
        interpreter.advance(facts)
        while not self.is_true and interpreter.is_open_ended:
            interpreter.end_open_ended_part()
            interpreter.advance(facts)
        if interpreter.is_finished:
            self.interpreter = None

    def _was_never_granted(self, interpreter: ActionInterpreter) -> bool:
        is_waiting = interpreter.timed_step is not None and isinstance(interpreter.timed_step.action, Motion | Stop)
        return is_waiting and not interpreter.was_granted_wheels and not self.is_expired

    def _handle_step(self, interpreter: ActionInterpreter, action: Action) -> bool:
        is_one_shot = (
            isinstance(action, DelegatedStep) if self._is_while_rule else ACTION_TRAITS[type(action)].is_one_shot
        )
        if self._is_repeat and is_one_shot:
            return True
        if isinstance(action, InstantStep):
            self._actuators.execute_instant(interpreter, action, self.switch_overrides if self._is_while_rule else None)
            return True
        return isinstance(action, Motion) and not self._may_move
