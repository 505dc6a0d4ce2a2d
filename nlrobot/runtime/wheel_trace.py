"""Tracing of each change of wheel ownership, with the preempted requests."""

from collections.abc import Iterable

from nlrobot.ir.actions import Motion, Stop
from nlrobot.runtime.context import RuntimeContext
from nlrobot.runtime.interpreter import ActionInterpreter
from nlrobot.runtime.recovery.oscillation import OscillationDetector
from nlrobot.runtime.rule_monitor import RuleMonitor
from nlrobot.runtime.timed_step import TimedStep
from nlrobot.runtime.trace import Cause


class WheelTracer:
    def __init__(self, context: RuntimeContext) -> None:
        self._context = context
        self._owner: ActionInterpreter | None = None
        self._timed_step: TimedStep | None = None
        self._preempted: tuple[Cause, ...] = ()

    def record(
        self,
        owner: ActionInterpreter | None,
        interpreters: list[ActionInterpreter],
        active: Iterable[RuleMonitor],
        oscillation: OscillationDetector,
    ) -> None:
        timed_step = owner.timed_step if owner else None
        preempted: tuple[Cause, ...] = ()
        if owner and len(interpreters) > 1:
            losers = [
                interpreter
                for interpreter in interpreters
                if interpreter is not owner and _is_requesting_wheels(interpreter)
            ]
            preempted = tuple(interpreter.cause for interpreter in losers)
            for monitor in active:
                if monitor.interpreter in losers:
                    monitor.last_preemption = self._context.t, owner.cause
        if timed_step is self._timed_step and len(preempted) <= len(self._preempted):
            return
        if owner and timed_step and (_is_requesting_wheels(owner) or self._owner):
            is_escape = oscillation.is_escaping(owner)
            action, step = (timed_step.action, timed_step) if _is_requesting_wheels(owner) else (Stop(), None)
            self._context.record_trace(
                action, owner.cause, owner.deciding_condition, preempted, is_escape=is_escape, step=step
            )
        elif self._owner and not self._is_last_motion_stop():
            cause, deciding_condition = self._owner.cause, self._owner.deciding_condition
            self._context.record_trace(Stop(), cause, deciding_condition, finished=True)
        self._owner = owner if owner and _is_requesting_wheels(owner) else None
        self._timed_step, self._preempted = timed_step, preempted

    def _is_last_motion_stop(self) -> bool:
        recent = (entry for entry in reversed(self._context.trace))
        last = next((entry for entry in recent if isinstance(entry.action, Motion | Stop)), None)
        return last is not None and last.action == Stop()


def _is_requesting_wheels(interpreter: ActionInterpreter) -> bool:
    return interpreter.timed_step is not None and isinstance(interpreter.timed_step.action, Motion)
