"""The robot's actuators and their last commanded states."""

from collections.abc import Iterable
from typing import assert_never

from nlrobot import limits
from nlrobot.ir.actions import LEDS, Beep, DelegatedStep, InstantStep, SelectPen, SetLights, SetPen
from nlrobot.ir.expressions import get_literal_value
from nlrobot.runtime.context import RuntimeContext
from nlrobot.runtime.interpreter import ActionInterpreter
from nlrobot.world.pen import Pen

SwitchStates = dict[str, bool | str]  # by LED name or "pen"; a str is a lit LED's colour
_RANDOM_COLOURS = ("red", "orange", "gold", "green", "teal", "blue", "purple", "deeppink")


class Actuators:
    def __init__(self, context: RuntimeContext) -> None:
        self._context = context
        self._robot = context.robot
        self._base_switches: SwitchStates = dict.fromkeys((*LEDS, "pen"), False)
        self.switches = dict(self._base_switches)
        self.wheels = (0.0, 0.0)
        self.tone_hz: float | None = None

    def execute_instant(
        self, interpreter: ActionInterpreter, action: InstantStep, overrides: SwitchStates | None = None
    ) -> None:
        """Execute `action`. If `overrides` is given, write light and pen states to it, so that they can be reverted."""
        switches = self._base_switches if overrides is None else overrides
        match action:
            case SetLights(leds, on, colour):
                switches.update(dict.fromkeys(leds, on and (colour or True)))
            case SetPen(down):
                switches["pen"] = down
            case SelectPen():
                self._select_pen(action)
            case _ if isinstance(action, DelegatedStep):
                self._context.listener(action)
            case _:
                assert_never(action)
        self._context.record_trace(action, interpreter.cause, interpreter.deciding_condition)

    def _select_pen(self, action: SelectPen) -> None:
        context, (min_width_m, max_width_m) = self._context, limits.PEN_WIDTH_RANGE_M
        colour = action.colour or context.pen.colour
        if colour == "random":
            colour = context.gauges.choose_random(
                [candidate for candidate in _RANDOM_COLOURS if candidate != context.pen.colour]
            )
        width_m = get_literal_value(action.width or context.pen.width_m) * action.width_factor
        context.pen = Pen(colour, max(min_width_m, min(max_width_m, width_m)))
        self._robot.set_pen(context.pen)

    def set_wheels(self, wheels: tuple[float, float], duration_s: float = 0, is_clock_timed: bool = True) -> None:
        self.wheels = self._context.gauges.wheels = wheels
        self._robot.set_wheels(*wheels, duration_s, is_clock_timed)

    def set_tone(self, hz: float | None, duration_s: float = 0) -> None:
        self.tone_hz = hz
        self._robot.set_tone(hz, duration_s)

    def grant_speaker(self, interpreters: Iterable[ActionInterpreter]) -> ActionInterpreter | None:
        """Play the first pending beep among `interpreters`, and return its interpreter."""
        for interpreter in interpreters:
            if interpreter.timed_step and isinstance(beep := interpreter.timed_step.action, Beep):
                if not interpreter.timed_step.is_reported:
                    interpreter.timed_step.is_reported = True
                    self._context.listener(beep)
                    self._context.record_trace(beep, interpreter.cause, interpreter.deciding_condition)
                self.set_tone(get_literal_value(beep.hz), interpreter.timed_step.remaining_s)
                return interpreter
        self.set_tone(None)
        return None

    def collect_blinks(self, interpreter: ActionInterpreter) -> list[SwitchStates]:
        """Return the light overrides of `interpreter`, tracing each blink when it turns on."""
        overrides = []
        for member_interpreter in (interpreter, *interpreter.concurrents):
            if (timed_step := member_interpreter.timed_step) and timed_step.lights:
                overrides.append(timed_step.lights)
                if not timed_step.is_reported and any(timed_step.lights.values()):
                    timed_step.is_reported = True
                    self._context.record_trace(
                        timed_step.action, member_interpreter.cause, member_interpreter.deciding_condition
                    )
        return overrides

    def stop_all(self) -> None:
        self.set_wheels((0, 0))
        self.set_tone(None)

    def set_switches(self, overrides: Iterable[SwitchStates]) -> None:
        """Set each switch from the last of `overrides` that has it, else to its base state."""
        requested_states = dict(self._base_switches)
        for override in overrides:
            requested_states.update(override)
        if requested_states == self.switches:
            return
        for name, state in requested_states.items():
            if state != self.switches[name]:
                self._robot.set_switch(name, state)
        self.switches = requested_states
