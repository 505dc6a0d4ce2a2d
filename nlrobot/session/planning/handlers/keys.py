"""Plans a key press: it triggers the rules that use the key, and an unbound arrow key drives the robot."""

from dataclasses import replace

from nlrobot.ir.actions import Action, Drive, Side, Turn, get_steps, make_sequence
from nlrobot.ir.conditions import Fact
from nlrobot.ir.quantities import Quantity, make_centimetres, make_degrees
from nlrobot.ir.statements import Command, PressKey
from nlrobot.language.errors import RejectionError
from nlrobot.session.planning.effects import PlanResult
from nlrobot.session.planning.handlers import commands
from nlrobot.session.planning.state import PlanningState

_ARROW_KEY_STEPS: dict[Fact, Drive | Turn] = {
    Fact.UP_KEY: Drive(False, make_centimetres(10)),
    Fact.DOWN_KEY: Drive(True, make_centimetres(10)),
    Fact.LEFT_KEY: Turn(Side.LEFT, make_degrees(15)),
    Fact.RIGHT_KEY: Turn(Side.RIGHT, make_degrees(15)),
}
_MAX_STEPS = 200  # maximum number of arrow-key steps that "again" can replay


def is_drive_key(press: PressKey, state: PlanningState) -> bool:
    return press.key in _ARROW_KEY_STEPS and press.key not in state.keys


def is_queued_key_press(request: object, state: PlanningState) -> bool:
    """Return whether `request` is queued after earlier arrow-key presses. The first press replaces any motion."""
    return isinstance(request, PressKey) and is_drive_key(request, state) and state.focus.key_action is not None


def plan_key_press(press: PressKey, state: PlanningState) -> PlanResult:
    if not is_drive_key(press, state):
        if not state.connected:
            raise RejectionError("I can't do that until the link to the robot is back.")
        return state, [press]
    step, previous_action = _ARROW_KEY_STEPS[press.key], state.focus.key_action
    state, effects = commands.plan_command(Command(step), state)
    key_action = _append_step(previous_action, step) if previous_action else step
    return state._replace(focus=state.focus._replace(last_command=key_action, key_action=key_action)), effects


def _append_step(previous_action: Action, step: Drive | Turn) -> Action:
    *earlier_steps, last_step = get_steps(previous_action)
    if isinstance(last_step, Drive | Turn) and isinstance(last_step.quantity, Quantity):
        assert isinstance(step.quantity, Quantity)
        if replace(last_step, quantity=step.quantity) == step:
            total = Quantity(last_step.quantity.number + step.quantity.number, step.quantity.unit)
            return make_sequence([*earlier_steps, replace(last_step, quantity=total)])
    return make_sequence([*earlier_steps, last_step, step][-_MAX_STEPS:])
