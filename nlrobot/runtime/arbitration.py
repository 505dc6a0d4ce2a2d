"""Rule arbitration: which rules are active, and which rule or task gets the wheels."""

from functools import lru_cache

from nlrobot.ir.actions import Motion, Stop, Turn, Wait
from nlrobot.runtime.actuators import Actuators
from nlrobot.runtime.context import RuntimeContext
from nlrobot.runtime.interpreter import ActionInterpreter
from nlrobot.runtime.recovery.oscillation import OscillationDetector
from nlrobot.runtime.rule_monitor import RuleMonitor
from nlrobot.runtime.rules.table import rank_entries
from nlrobot.runtime.tasks import TaskScheduler


class RuleArbiter:
    def __init__(self, context: RuntimeContext, actuators: Actuators, tasks: TaskScheduler) -> None:
        self.monitors: list[RuleMonitor] = []
        self.active: tuple[RuleMonitor, ...] = ()  # highest rank first
        self.oscillation = OscillationDetector()
        self._context, self._actuators, self._tasks = context, actuators, tasks
        self._rank = lru_cache(_rank_monitors)  # cached, because the same sets of rules recur

    def load_rules(self) -> None:
        """Monitor the enabled rules of the program."""
        enabled = {entry.key: entry for entry in self._context.program.table if not entry.paused}
        retained = []
        for monitor in self.monitors:
            # A rule whose definitions have changed gets a new monitor.
            if monitor.is_expired or (monitor.entry.key in enabled and enabled[monitor.entry.key].rule == monitor.rule):
                monitor.entry = enabled.pop(monitor.entry.key, monitor.entry)
                retained.append(monitor)
            else:
                monitor.end_firing()
                self.oscillation.reset()
        self.monitors = retained + [RuleMonitor(entry, self._context, self._actuators) for entry in enabled.values()]
        self._rank.cache_clear()
        self.active = self._rank(frozenset(retained).intersection(self.active))

    def advance_rules(self) -> None:
        facts = self._context.perception.stable_facts
        self.active = self._rank(
            frozenset([candidate for candidate in self.monitors if candidate.update_condition(facts)])
        )
        # The highest-ranked rule runs last, so that its light settings take precedence.
        for monitor in reversed(self.active):
            monitor.advance(facts, self._tasks.rules_may_move and not self.oscillation.is_suppressed(monitor))
            if monitor.is_expired:
                self._context.program.retire_rule(monitor.entry.key)
                if not monitor.is_firing:
                    self.monitors.remove(monitor)

    def choose_wheels_owner(self, recovery: ActionInterpreter | None) -> ActionInterpreter | None:
        """Return the interpreter that gets the wheels: `recovery`, the highest-ranked rule, or else a task."""
        # "Stop for 2 seconds" is a user stop, so it outranks every rule.
        for interpreter in self._tasks.interpreters:
            if interpreter.timed_step and isinstance(wait := interpreter.timed_step.action, Wait) and wait.holds_wheels:
                return interpreter
        if recovery:
            return recovery
        for monitor in self.active:
            if monitor.interpreter and monitor.uses_wheels:
                stop_monitor = self._fire_stop_rule(monitor.interpreter, monitor)
                if granted := self._grant_wheels(stop_monitor or monitor):
                    return granted
        for interpreter in self._tasks.all_interpreters:
            if interpreter.timed_step and isinstance(interpreter.timed_step.action, Motion):
                stop_monitor = self._fire_stop_rule(interpreter, None)
                return self._grant_wheels(stop_monitor) if stop_monitor else interpreter
        return None

    def _fire_stop_rule(self, interpreter: ActionInterpreter, requester: RuleMonitor | None) -> RuleMonitor | None:
        """Fire and return the stop rule, if any, whose wall `interpreter` is driving toward."""
        facts = self._context.perception.stable_facts
        forward = interpreter.timed_step.forward if interpreter.timed_step else 0
        for monitor in self.monitors if forward else ():
            if monitor is requester or not monitor.blocks_drive(forward, facts):
                continue
            if requester is None or self._rank(frozenset({monitor, requester}))[0] is monitor:
                monitor.start_action(facts, is_repeat=True)
                self.active = self._rank(frozenset({*self.active, monitor}))
                return monitor
        return None

    def _grant_wheels(self, monitor: RuleMonitor) -> ActionInterpreter | None:
        facts = self._context.perception.stable_facts
        while (
            (interpreter := monitor.interpreter)
            and interpreter.timed_step
            and isinstance(interpreter.timed_step.action, Stop)
        ):
            self._tasks.end_all(stopped_by=monitor.rule)
            self._context.record_trace(Stop(), monitor.rule, interpreter.deciding_condition)
            interpreter.was_granted_wheels = True
            interpreter.skip_step()
            monitor.advance_action(facts)
        if interpreter and interpreter.timed_step and isinstance(turn := interpreter.timed_step.action, Turn):
            self.oscillation.record_turn(monitor, turn, self._context.robot.get_odometry()[:2], facts)
        return monitor.interpreter


def _rank_monitors(monitors: frozenset[RuleMonitor]) -> tuple[RuleMonitor, ...]:
    by_key = {monitor.entry.key: monitor for monitor in monitors}
    return tuple(by_key[entry.key] for entry in rank_entries(monitor.entry for monitor in monitors))
