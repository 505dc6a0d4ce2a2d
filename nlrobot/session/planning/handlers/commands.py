"""Plans commands and predicts the resulting command status."""

from typing import assert_never

from nlrobot import limits
from nlrobot.ir.actions import Action, Drive, Stop, get_motions, is_rotation_only
from nlrobot.ir.analysis.prohibitions import find_violated_prohibition
from nlrobot.ir.analysis.timing import can_keep_moving, is_blocking
from nlrobot.ir.conditions import has_repeating_timer
from nlrobot.ir.drawing.shape_scaling import extract_shape, scale_shape
from nlrobot.ir.quantities import Dimension
from nlrobot.ir.statements import (
    ChangeSpeed,
    Command,
    EditRules,
    NegatedCommand,
    Resize,
    Resume,
    RuleEditType,
    RuleFilter,
    SetHeading,
    StopAfter,
    is_stop_command,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.quantities import format_quantity
from nlrobot.language.resolution.defaults import apply_defaults
from nlrobot.runtime.rules.table import filter_entries
from nlrobot.session.planning.effects import PlanResult
from nlrobot.session.planning.handlers import navigation, rules, variables
from nlrobot.session.planning.requests import CalibrationMove, Script
from nlrobot.session.planning.state import CommandStatus, PlanningState, get_constant_dimension
from nlrobot.session.rulebook import constraints

CommandRequest = (
    Command | Resize | NegatedCommand | Resume | ChangeSpeed | StopAfter | SetHeading | CalibrationMove | Script
)


def plan_command(request: CommandRequest, state: PlanningState) -> PlanResult:
    if not (state.connected or isinstance(request, NegatedCommand | SetHeading) or request == Command(Stop())):
        raise RejectionError("I can't do that until the link to the robot is back.")
    match request:
        case Command(action):
            if prohibition := find_violated_prohibition(action, state.rulebook.prohibitions):
                raise constraints.make_conflict_error(prohibition)
            navigation.check_required_objects(action, state)
            state, effects = variables.plan_assignments(request, state)
            return _predict_state(request, action, state), [*effects, request]
        case Resize(factor):
            if not (figure := state.focus.last_figure):
                raise RejectionError("I haven't drawn a figure yet.", "draw a heart")
            resized_command = apply_defaults(Command(scale_shape(figure, factor)))
            assert isinstance(resized_command, Command)
            return plan_command(resized_command, state)
        case NegatedCommand(action):
            # After "beep every 2 seconds", "stop beeping" refers to that timer rule.
            rulebook = state.rulebook
            entries = filter_entries(rulebook.table, RuleFilter(action, None))
            timer_rule_numbers = tuple(
                rulebook.get_rule_number(entry) for entry in entries if has_repeating_timer(entry.rule.condition)
            )
            state, effects = (
                rules.plan_rulebook_request(EditRules(RuleEditType.DELETE, timer_rule_numbers), state)
                if timer_rule_numbers
                else (state, [])
            )
            return state, [*effects, request]
        case Resume(or_drive):
            if or_drive and (prohibition := find_violated_prohibition(Drive(), state.rulebook.prohibitions)):
                raise constraints.make_conflict_error(prohibition)
            return state._replace(commands=state.commands._replace(moving=True, cruising=True)), [request]
        case ChangeSpeed(factor):
            if not state.commands.moving:
                message = "By then no order will be" if state.is_predicted else "No order is"
                repeat_phrase = f"again, {'faster' if factor > 1 else 'slower'}"
                raise RejectionError(f'{message} moving me. To repeat the last, say "{repeat_phrase}".')
            return state, [request]
        case StopAfter(quantity):
            if not state.commands.moving:
                message = "By then no order will be" if state.is_predicted else "No order is"
                verb = "go forward" if quantity.dimension is Dimension.LENGTH else "turn left"
                raise RejectionError(f"{message} moving me.", f"{verb} {format_quantity(quantity)}")
            if quantity.dimension is state.commands.constant_dimension:
                motion_text = "turning" if quantity.dimension is Dimension.LENGTH else "going straight"
                raise RejectionError(f"I am only {motion_text}, so that would never come.", "stop")
            return state._replace(commands=state.commands._replace(cruising=False, driving=True)), [request]
        case Script():
            focus = state.focus._replace(last_command=request.last_command)
            return state._replace(focus=focus, commands=state.commands._replace(occupied=True)), [request]
        case SetHeading() | CalibrationMove():
            return state, [request]
        case _:
            assert_never(request)


def _predict_state(command: Command, action: Action, state: PlanningState) -> PlanningState:
    status = CommandStatus() if is_stop_command(command) else state.commands
    if get_motions(action):
        is_cruising = can_keep_moving(action) or (status.cruising and is_rotation_only(action))
        constant_dimension = None if status.cruising else get_constant_dimension(get_motions(action))
        status = status._replace(
            moving=True, cruising=is_cruising, driving=is_blocking(action), constant_dimension=constant_dimension
        )
    elif status.running_count >= limits.MAX_CONCURRENT_TASKS:
        raise RejectionError(f"I can only do {limits.MAX_CONCURRENT_TASKS} things at once.", "stop")
    else:
        status = status._replace(occupied=status.occupied or is_blocking(action))
    context = state.context.apply_statement(command)
    focus = state.focus._replace(last_command=context.last_action, game_is_latest=False)
    if not is_stop_command(command):
        focus = focus._replace(last_figure=extract_shape(action) or focus.last_figure, key_action=None)
    return state._replace(commands=status, focus=focus, grammar_start=context.start_symbol)
