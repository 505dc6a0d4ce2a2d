"""Scheduling of the user's running commands and the open-ended background motion."""

import math
from collections.abc import Callable

from nlrobot.ir.actions import (
    Action,
    ComeBack,
    Drive,
    InstantStep,
    Motion,
    SetPen,
    Sketch,
    Stop,
    get_motions,
    is_rotation_only,
    walk_action,
)
from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.analysis.prohibitions import find_violated_prohibition
from nlrobot.ir.conditions import Facts
from nlrobot.ir.quantities import Quantity
from nlrobot.ir.statements import Rule
from nlrobot.runtime.actuators import Actuators
from nlrobot.runtime.context import RuntimeContext
from nlrobot.runtime.events import MotionEnded
from nlrobot.runtime.interpreter import ActionInterpreter
from nlrobot.runtime.trace import Cause

_POSITION_TOLERANCE_M = 0.02


class TaskScheduler:
    """The running commands. At most one uses the wheels; others, such as beeps, are concurrent."""

    def __init__(self, context: RuntimeContext, actuators: Actuators, on_stop: Callable[[], None]) -> None:
        self.interpreters: list[ActionInterpreter] = []  # newest first
        self.background_motion: ActionInterpreter | None = None  # the open-ended motion
        self.rules_may_move = True
        self._suspended_tasks: tuple[list[ActionInterpreter], ActionInterpreter | None] = [], None
        self._context, self._actuators = context, actuators
        self._listener, self._on_stop = context.listener, on_stop

    @property
    def is_busy(self) -> bool:
        return any(not interpreter.is_open_ended for interpreter in self.interpreters)

    @property
    def all_interpreters(self) -> list[ActionInterpreter]:
        return [*self.interpreters, self.background_motion] if self.background_motion else self.interpreters

    @property
    def resumable(self) -> list[ActionInterpreter]:
        interpreters, background_motion = self._suspended_tasks
        return [*interpreters, background_motion] if background_motion else interpreters

    def start(self, action: Action) -> Action | None:
        """Start `action` as a command, and return the motion that it replaces, if any."""
        interpreter = ActionInterpreter(action, action, self._context, self._handle_step)
        replaced_motion = None
        if interpreter.has_motion:
            self.rules_may_move = True
            self._suspended_tasks = [], None
            self._context.last_move_start = odometry = self._context.robot.get_odometry()
            # After "go 1 m" and "turn around", ComeBack returns to the start of the drive.
            keeps_departure = is_rotation_only(action) and (
                math.dist(odometry[:2], self._context.departure[:2]) > _POSITION_TOLERANCE_M
            )
            if not (keeps_departure or isinstance(get_motions(action)[0], ComeBack)):
                self._context.departure = odometry
            removed_tasks = [existing_task for existing_task in self.interpreters if existing_task.has_motion]
            if self.background_motion and not (
                isinstance(self.background_motion.action, Drive) and is_rotation_only(action)
            ):
                removed_tasks.append(self.background_motion)
            replaced_motion = removed_tasks[0].action if removed_tasks else None
            self._remove_tasks(removed_tasks)
        self.interpreters.insert(0, interpreter)
        return replaced_motion

    def advance(self, facts: Facts) -> None:
        for interpreter in reversed(self.interpreters):
            if interpreter in self.interpreters:  # an earlier task may have executed Stop
                interpreter.advance(facts)
                if interpreter.is_finished:
                    self._remove_tasks([interpreter])
                    if (
                        interpreter.was_granted_wheels
                        and interpreter.has_motion
                        and not (self.background_motion or self._context.errors)
                    ):
                        self._listener(MotionEnded(interpreter.travelled_m, interpreter.turned_deg))

    def stop(self, exempt: ActionInterpreter | None = None, cause: Cause | None = None) -> None:
        """Suspend all tasks except `exempt`, and deny the wheels to rules."""
        other_tasks = [interpreter for interpreter in self.interpreters if interpreter is not exempt]
        if other_tasks or self.background_motion:
            self._suspended_tasks = other_tasks, self.background_motion
        self._record_durations([*other_tasks, *filter(None, [self.background_motion])])
        self.interpreters, self.background_motion = [exempt] if exempt else [], None
        self._set_pen(other_tasks, down=False)
        self.rules_may_move = False
        cause, deciding_condition = (exempt.cause, exempt.deciding_condition) if exempt else (cause or Stop(), None)
        self._context.record_trace(Stop(), cause, deciding_condition)
        self._on_stop()

    def resume(self) -> None:
        interpreters, background_motion = self._suspended_tasks
        self.interpreters, self.background_motion = (
            self.interpreters + interpreters,
            background_motion or self.background_motion,
        )
        self._set_pen(interpreters, down=True)
        self._suspended_tasks = [], None
        self.rules_may_move = True

    def limit_motion(self, quantity: Quantity) -> bool:
        """End the current motion after a further `quantity`; return False if there is none."""
        if self.background_motion:
            self.interpreters, self.background_motion = [*self.interpreters, self.background_motion], None
        moving_tasks = [interpreter for interpreter in self.interpreters if interpreter.has_motion]
        for interpreter in moving_tasks[-1:]:
            interpreter.set_limit(quantity)
        return bool(moving_tasks)

    def enforce_prohibitions(self) -> None:
        """Cancel the running and suspended tasks that would violate a prohibition."""
        prohibitions = self._context.prohibitions
        self._remove_tasks(
            [
                interpreter
                for interpreter in self.all_interpreters
                if find_violated_prohibition(interpreter.action, prohibitions)
            ]
        )
        if any(find_violated_prohibition(interpreter.action, prohibitions) for interpreter in self.resumable):
            self._suspended_tasks = [], None

    def cancel(self, pattern: Action) -> bool:
        """Cancel the tasks that match `pattern`; return whether any did."""
        removed_tasks = [
            interpreter for interpreter in self.all_interpreters if matches_pattern(interpreter.action, pattern)
        ]
        self._remove_tasks(removed_tasks)
        return bool(removed_tasks)

    def end_all(self, stopped_by: Rule | None = None) -> None:
        if stopped_by and (
            moving_tasks := [interpreter for interpreter in self.all_interpreters if interpreter.has_motion]
        ):
            interpreter = self.background_motion or moving_tasks[0]
            self._listener(MotionEnded(interpreter.travelled_m, interpreter.turned_deg, stopped_by))
        self._remove_tasks(self.all_interpreters)
        self._suspended_tasks = [], None

    def _set_pen(self, interpreters: list[ActionInterpreter], down: bool) -> None:
        """Set the pen for those `interpreters` that hold it, so an interruption leaves it up."""
        for interpreter in interpreters:
            if interpreter.holds_pen:
                self._actuators.execute_instant(interpreter, SetPen(down))

    def _record_durations(self, ended_tasks: list[ActionInterpreter]) -> None:
        for interpreter in ended_tasks:
            self._context.last_duration_s = self._context.t - interpreter.start_s or self._context.last_duration_s

    def _remove_tasks(self, removed_tasks: list[ActionInterpreter]) -> None:
        self._set_pen(removed_tasks, down=False)
        self._record_durations(removed_tasks)
        self.interpreters = [interpreter for interpreter in self.interpreters if interpreter not in removed_tasks]
        if self.background_motion in removed_tasks:
            self.background_motion = None

    def _handle_step(self, interpreter: ActionInterpreter, action: Action) -> bool:
        if isinstance(action, Stop):
            self.stop(exempt=interpreter)
            return True
        if isinstance(action, Motion):
            self.rules_may_move = True
            if action.quantity is None and not interpreter.is_enclosed:
                self.background_motion = ActionInterpreter(action, interpreter.cause, self._context)
                self.background_motion.advance({})
                return True
        if isinstance(action, SetPen):
            pen_steps = [step for step in walk_action(interpreter.action) if isinstance(step, SetPen | Sketch)]
            interpreter.holds_pen = action.down and pen_steps[-1] != SetPen(True)
        if isinstance(action, InstantStep):
            self._actuators.execute_instant(interpreter, action)
            return True
        return False
