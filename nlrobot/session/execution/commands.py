"""Starts, cancels and modifies commands in the control loop, and formats the replies."""

from collections.abc import Iterable

from nlrobot.ir.action_merging import inherit_wheel_speed
from nlrobot.ir.actions import Action, Ask, Assign, Motion, Stop, get_assigned_targets, get_motions, walk_action
from nlrobot.ir.analysis.expression_slots import iter_slots
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.analysis.timing import can_keep_moving
from nlrobot.ir.definitions import Variable
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.ir.slot_roles import ACCEPTED_DIMENSIONS, SlotRole
from nlrobot.ir.statements import Command, RuleFilter
from nlrobot.language.rendering.actions import capitalise_sentence, format_action, format_action_pattern
from nlrobot.language.rendering.quantities import format_quantity
from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.rules.table import filter_entries
from nlrobot.session.planning.handlers.navigation import get_motion_notes
from nlrobot.session.planning.state import CommandStatus, PendingQuestion, get_constant_dimension
from nlrobot.session.queries.formatting import format_intention
from nlrobot.session.rulebook.definitions import format_variable_update
from nlrobot.session.rulebook.rules import Rulebook


def get_command_status(loop: ControlLoop, has_jobs: bool, queued_count: int) -> CommandStatus:
    tasks = loop.tasks.all_interpreters
    finite_tasks = [task for task in loop.tasks.interpreters if not task.is_open_ended]
    return CommandStatus(
        moving=any(task.timed_step and isinstance(task.timed_step.action, Motion) for task in tasks),
        cruising=any(can_keep_moving(task.action) for task in tasks),
        driving=any(task.has_motion for task in finite_tasks),
        occupied=has_jobs or any(not task.has_motion for task in finite_tasks),
        running_count=len(loop.tasks.interpreters),
        queued_count=queued_count,
        constant_dimension=get_constant_dimension([motion for task in tasks for motion in get_motions(task.action)]),
    )


def start_action(loop: ControlLoop, action: Action) -> str:
    if action == Stop():
        loop.stop()
        if not loop.robot.is_connected:
            return "I can't reach the robot, so it may still be driving. Switch it off."
        has_motion_rules = any(get_motions(entry.rule.action) for entry in loop.table if not entry.paused)
        return "Stopped." + (' My rules won\'t move me until you say "carry on".' if has_motion_rules else "")
    notes = get_motion_notes(action, loop.robot.world, loop.robot.get_odometry().pose, loop.context.all_locations)
    running = loop.tasks.background_motion
    action = inherit_wheel_speed(action, running.action if running else None)
    replaced_action = loop.start(action)
    actuator_warnings = loop.robot.capabilities.warnings
    sentences = [
        format_intention(action),
        *(actuator_warnings[actuator] for actuator in actuator_warnings.keys() & get_used_resources(action)),
        *notes,
    ]
    if replaced_action:
        sentences.append(f'That replaces "{format_action(replaced_action)}".')
    return " ".join(sentences)


def format_assignments(loop: ControlLoop, action: Action) -> str:
    """Format the new variable values after `action`, which only assigns, has ended."""
    names = dict.fromkeys(target.name for target in get_assigned_targets(action))
    text = " ".join(format_variable_update(Variable(name, loop.context.program.variables[name])) for name in names)
    # Users may expect assigning "speed" to change the robot's speed by itself.
    is_percentage = isinstance(action, Assign) and getattr(action.value, "unit", None) is Unit.PERCENT
    return text + ' To drive at it, say "go forward at speed".' * (is_percentage and "speed" in names)


def get_pending_question(loop: ControlLoop, queued_requests: Iterable[object]) -> PendingQuestion | None:
    task = loop.prompting_interpreter
    if not (task and task.timed_step and isinstance(ask := task.timed_step.action, Ask)):
        return None
    actions = [task.action, *(request.action for request in queued_requests if isinstance(request, Command))]
    slot_uses = (pair for action in actions for step in walk_action(action) for pair in iter_slots(step))
    roles = (role for expression, role in slot_uses if expression == ask.target and role is not SlotRole.ANY)
    # If no upcoming step uses the answer, the variable keeps its current dimension.
    current_value = loop.context.program.variables.get(ask.target.name)
    dimensions = (
        (current_value.dimension,)
        if current_value and current_value.dimension and current_value.unit is not Unit.PERCENT
        else None
    )
    role = next(roles, None)
    return PendingQuestion(
        ask.question, ACCEPTED_DIMENSIONS[role] if role else dimensions or ACCEPTED_DIMENSIONS[SlotRole.ANY]
    )


def submit_answer(loop: ControlLoop, quantity: Quantity) -> str:
    task = loop.prompting_interpreter
    ask = task.timed_step.action if task and task.timed_step else None
    if not (task and isinstance(ask, Ask)):
        return "I am no longer waiting for an answer."
    task.submit_answer(quantity)
    return format_variable_update(Variable(ask.target.name, quantity))


def cancel_action(loop: ControlLoop, action: Action, rulebook: Rulebook) -> str:
    text = f"I won't {format_action_pattern(action)}{' any more' if loop.cancel(action) else ''}."
    if entries := filter_entries(loop.table, RuleFilter(action, None)):
        rule_label = rulebook.format_rule_numbers(entries)
        text += f' {capitalise_sentence(rule_label)} can still make me; to end that, say "forget {rule_label}".'
    return text


def resume_commands(loop: ControlLoop, has_queued_lines: bool) -> str:
    tasks = loop.tasks
    interpreters = tasks.resumable or tasks.all_interpreters
    are_rules_suspended = not tasks.rules_may_move and any(get_motions(entry.rule.action) for entry in loop.table)
    loop.resume()
    if interpreters:
        return f'I\'ll carry on with "{format_action(interpreters[0].action)}".'
    if are_rules_suspended:
        return "My rules can move me again."
    return "I'll carry on." if has_queued_lines else "There is nothing to carry on with."


def scale_speed(loop: ControlLoop, factor: float) -> str:
    speeds = [task.scale_speed(factor) for task in loop.tasks.all_interpreters]
    if not (speed_change := next(filter(None, speeds), None)):
        return "No order is moving me now, so my speed is as it was."
    old_speed, new_speed = speed_change
    if old_speed == new_speed:
        return f"I am going as {'fast' if factor > 1 else 'slowly'} as I can."
    return f"I'll go at {new_speed:.0%} speed."


def schedule_stop(loop: ControlLoop, quantity: Quantity) -> str:
    if not loop.tasks.limit_motion(quantity):
        return "No order is moving me now."
    verb = "gone" if quantity.dimension is Dimension.LENGTH else "turned"
    return f"I'll stop once I have {verb} {format_quantity(quantity)} more."
