"""Expansion of navigation into turns and drives, by simulating each command."""

from collections.abc import Iterator
from dataclasses import replace

from nlrobot.ir import actions as a
from nlrobot.ir.analysis.expression_slots import iter_all_terms
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import is_variable_condition
from nlrobot.ir.definitions import Definition, NamedLocation, Variable, inline_call
from nlrobot.ir.expressions import GaugeRead, RandomValue
from nlrobot.ir.quantities import Quantity
from nlrobot.language.codegen.program_model import UntranslatableError
from nlrobot.language.rendering.actions import format_action
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.robots.registry import open_robot
from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.events import EvaluationFailed, RuntimeEvent
from nlrobot.runtime.program import Program
from nlrobot.runtime.timed_step import TICKS_PER_SECOND
from nlrobot.world.geometry import Point, Pose
from nlrobot.world.world import World

_MAX_TICKS = 3600 * TICKS_PER_SECOND
_Navigation = a.Face | a.GoTo | a.ComeBack | a.RoundTrip


def has_navigation(action: a.Action) -> bool:
    return any(isinstance(step, _Navigation) for step in a.walk_action(action))


class RouteExpander:
    def __init__(self, world: World, pose: Pose) -> None:
        self.is_pose_known = True  # False once randomness, input or a rule affects the pose
        self._has_read_sensor = False
        self._errors: list[EvaluationFailed] = []
        robot = open_robot("open")
        assert robot.simulation
        self._simulation = robot.simulation
        self._simulation.set_world(world, pose)
        self._loop = ControlLoop(robot, self._on_report)
        self._loop.context.home = world.start_pose[:2]

    def set_world(self, world: World, pose: Pose | None) -> None:
        self._simulation.set_world(world, pose)
        self._loop.reset_position()

    def mark_location(self, name: str, position: Point | None) -> None:
        self._add_definition(NamedLocation(name, position or self._loop.robot.get_odometry()[:2]))

    def _add_definition(self, definition: Definition) -> None:
        program = self._loop.context.program.get_snapshot()
        lexicon = (other for other in program.lexicon if other.name != definition.name)
        self._loop.load_program(Program(lexicon=(*lexicon, definition)))

    def expand_routes(self, command: a.Action) -> a.Action:
        """Expand the navigation steps of `command`; any that remain are planned at run time."""
        steps = [*a.walk_action(command)]
        terms = [*iter_all_terms(command)]
        self.is_pose_known &= not any(isinstance(node, a.Ask | RandomValue) for node in (*steps, *terms))
        self._has_read_sensor |= any(isinstance(term, GaugeRead) for term in terms)
        self._has_read_sensor |= not all(map(is_variable_condition, a.get_conditions(command)))
        unrolled_action = _unroll_action(command)
        is_sequential = not any(
            isinstance(step, a.If | a.Until | a.Repeat | a.Call) and has_navigation(step)
            for step in a.walk_action(unrolled_action)
        )
        self.is_pose_known &= is_sequential and not (is_open_ended(command) and a.get_motions(command))
        routes = self._simulate_routes(unrolled_action) if self.is_pose_known else None
        if routes is None:
            self.is_pose_known = False
            self.check_map_not_required(command)
            return command
        return self._substitute_routes(unrolled_action, iter(routes)) if has_navigation(command) else command

    def check_map_not_required(self, action: a.Action) -> None:
        world = self._loop.robot.world
        for step in a.walk_action(action) if world.walls or world.boxes or world.balls else ():
            if isinstance(step, a.GoTo | a.ComeBack):
                description = f"{format_action(step)} round things, from a place that can't be foreseen"
                raise UntranslatableError(description)

    def _simulate_routes(self, command: a.Action) -> list[list[a.Action]] | None:
        """Return each route's legs in completion order, or None if `command` is unfinished."""
        loop = self._loop
        for target in a.get_assigned_targets(command):
            self._add_definition(Variable(target.name, Quantity(0)))  # an existing variable keeps its value
        routes = loop.context.navigation_log = []
        loop.start(command)
        loop.update()
        while loop.tasks.is_busy and loop.ticks < _MAX_TICKS:
            loop.tick()
        if self._errors and has_navigation(command):
            raise UntranslatableError(f"make that trip. {format_evaluation_error(self._errors[0].error)}")
        is_complete = len(routes) == sum(isinstance(step, _Navigation) for step in a.walk_action(command))
        return routes if is_complete and not (loop.tasks.is_busy or self._errors) else None

    def _substitute_routes(self, action: a.Action, routes: Iterator[list[a.Action]]) -> a.Action:
        action = a.map_children(action, lambda child: self._substitute_routes(child, routes))
        if not isinstance(action, _Navigation):
            return action
        legs = _merge_drives(next(routes))
        # After a sensor-dependent step, a real robot's pose may differ from the simulation.
        if self._has_read_sensor and not isinstance(action, a.GoTo) and not getattr(action, "retraces", 0):
            return action
        return a.StepSequence((*a.get_children(action), *legs))

    def _on_report(self, report: RuntimeEvent) -> None:
        if isinstance(report, EvaluationFailed):
            self._errors.append(report)


def _unroll_action(action: a.Action) -> a.Action:
    """Unroll loops and calls that navigate, since each iteration has its own start pose."""
    if not has_navigation(action):
        return action
    match action:
        case a.Repeat(body, int(count)):
            return a.make_sequence([_unroll_action(body)] * count)
        case a.Call() if not action.parameters or inline_call(action) != action.action:
            return action if a.SelfReference() in a.walk_action(action) else _unroll_action(inline_call(action))
        case a.StepSequence() | a.RoundTrip() | a.Parallel():
            return a.map_children(action, _unroll_action)
    return action


def _merge_drives(legs: list[a.Action]) -> list[a.Action]:
    """Merge consecutive drives in `legs`: navigation splits them to correct its heading."""
    merged_legs: list[a.Action] = []
    for leg in legs:
        match merged_legs[-1:], leg:
            case [a.Drive(quantity=Quantity() as first_quantity) as last_leg], a.Drive(
                quantity=Quantity() as second_quantity
            ) if last_leg.backward == leg.backward:
                merged_legs[-1] = replace(
                    leg, quantity=replace(first_quantity, number=first_quantity.number + second_quantity.number)
                )
            case _:
                merged_legs.append(leg)
    return merged_legs
