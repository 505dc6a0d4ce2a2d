"""Validates navigation and figures against the map, and produces notes about a motion."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping

from nlrobot.ir.actions import (
    Action,
    Call,
    Face,
    GoTo,
    Repeat,
    Sketch,
    get_motions,
    get_steps,
    make_sequence,
    walk_action,
)
from nlrobot.ir.analysis.expression_slots import iter_slots
from nlrobot.ir.definitions import find_definition
from nlrobot.ir.destinations import Landmark, NavigationMode
from nlrobot.ir.drawing.shape_scaling import extract_shape, scale_shape
from nlrobot.ir.drawing.turtle import predict_path
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.statements import Command, InputCorrections
from nlrobot.language import grammar_files
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_action
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.language.rendering.navigation import format_goal
from nlrobot.runtime.navigation.waypoints import plan_waypoints
from nlrobot.session.planning.state import PlanningState
from nlrobot.world.edits import get_objects
from nlrobot.world.geometry import Point, Pose, find_nearby_segments, get_path_segments, offset_point
from nlrobot.world.navigation import pathfinding
from nlrobot.world.navigation.landmarks import has_line_of_sight
from nlrobot.world.world import ROBOT_RADIUS_M, World


def find_navigation_error(requests: Iterable[object], world: World, pose: Pose, locations: Mapping[str, Point]) -> str:
    """Return the navigation error of the leading commands in `requests`, or "" if none.

    It searches for routes, so it can be slow.
    """
    leading_commands = itertools.takewhile(lambda request: isinstance(request, Command | InputCorrections), requests)
    steps = (
        step for command in leading_commands if isinstance(command, Command) for step in _flatten_calls(command.action)
    )
    start_pose, is_pose_known = pose, True  # if False, report only pose-independent errors
    for is_navigation, group in itertools.groupby(steps, lambda step: isinstance(step, GoTo | Face)):
        for step in group if is_navigation else [make_sequence(group)]:
            try:
                next_pose = _predict_pose(step, world, pose, locations)
            except EvaluationError as error:
                is_certain = is_pose_known or (isinstance(step, GoTo) and _is_absolute(step))
                if is_certain or (error.code is EvaluationErrorCode.NOT_ON_MAP and not _is_relative(step)):
                    return format_navigation_error(error)
                next_pose = None
            if is_pose_known and pose is not start_pose and _would_collide(step, world, pose):
                return "That won't fit where I will be by then: on my map, I would hit something."
            is_pose_known, pose = is_pose_known and next_pose is not None, next_pose or pose
    return ""


def _predict_pose(step: Action, world: World, pose: Pose, locations: Mapping[str, Point]) -> Pose | None:
    """Return the pose after `step`, or None if unpredictable. Raises `EvaluationError`."""
    if isinstance(step, Face):
        return *pose[:2], math.radians(step.heading_deg)
    if not isinstance(step, GoTo) or any(iter_slots(step)):
        return None if get_motions(step) else pose
    route_plan = plan_waypoints(step, world, pose, locations)
    for waypoint in route_plan.waypoints:
        if not (route := pathfinding.find_route(world, pose[:2], waypoint)):
            raise EvaluationError(EvaluationErrorCode.NO_ROUTE, step.destination)
        (x, y), (x2, y2) = route[-2:]
        pose = x2, y2, math.atan2(y2 - y, x2 - x) if math.hypot(x2 - x, y2 - y) > 0.01 else pose[2]
    return pose if route_plan.heading_deg is None else (*pose[:2], math.radians(route_plan.heading_deg))


def format_navigation_error(error: EvaluationError) -> str:
    if error.code is not EvaluationErrorCode.TOO_NEAR and isinstance(name := error.details[0], str):
        error = EvaluationError(error.code, format_goal(name))
    return format_evaluation_error(error)


def _flatten_calls(action: Action) -> Iterator[Action]:
    for step in get_steps(action):
        yield from _flatten_calls(step.action) if isinstance(step, Call) else [step]


def _is_relative(step: Action) -> bool:
    return isinstance(step, GoTo) and bool(getattr(step.destination, "qualifier", "")) and not _is_absolute(step)


def _is_absolute(step: GoTo) -> bool:
    is_unique_location = isinstance(step.destination, str) or step.destination.kind in ("point", "part", "named")
    return is_unique_location and step.mode is NavigationMode.TO


def check_required_objects(action: Action, state: PlanningState) -> None:
    """Reject a builtin procedure that would search forever for an object the world lacks."""
    if not (state.worlds and state.capabilities.is_simulated):
        return
    for step in get_steps(action):
        if isinstance(step, Call) and not find_definition(state.rulebook.lexicon, step.name):
            object_type, world_name = grammar_files.load_table("procedure_requirements").get(step.name, ("", ""))
            if object_type and not get_objects(state.worlds.current, object_type):
                suggestion = f"switch to the {world_name} world and {step.name}"
                raise RejectionError(f"That needs a {object_type}, and this world has none.", suggestions=(suggestion,))


def check_figures_fit(effects: Iterable[object], state: PlanningState) -> None:
    """Reject a typed figure that would collide. A script's figure only gets a warning."""
    for command in (candidate for candidate in effects if isinstance(candidate, Command)):
        action, world = command.action, state.worlds and state.worlds.current
        if world and state.pose and _would_collide(action, world, state.pose):
            scaled_actions = (scale_shape(action, factor) for factor in (0.75, 0.5, 0.4, 0.3, 0.2))
            smaller_figure = next(
                (
                    candidate
                    for candidate in scaled_actions
                    if _is_path_clear(predict_path(candidate), world, state.pose)
                ),
                None,
            )
            suggestions = [format_action(smaller_figure)] if smaller_figure else []
            message = "That won't fit here: on my map, I would hit something."
            raise RejectionError(message, suggestions=(*suggestions, "go to the middle and face east"))


def _would_collide(action: Action, world: World, pose: Pose) -> bool:
    """Return whether `action` is a figure that collides. Other motions are exempt, as a collision may be intended."""
    path = predict_path(action) if extract_shape(action) else []
    is_closed = bool(path) and math.dist(path[0], path[-1]) < 0.01
    is_figure = is_closed or any(isinstance(step, Sketch | Repeat) for step in walk_action(action))
    return is_figure and not _is_path_clear(path, world, pose)


def get_motion_notes(action: Action, world: World, pose: Pose, locations: Mapping[str, Point]) -> list[str]:
    notes = []
    first_motion = next(iter(get_motions(action)), None)
    if (
        isinstance(first_motion, GoTo)
        and isinstance(first_motion.destination, Landmark)
        and not any(iter_slots(first_motion))
    ):
        try:
            target = plan_waypoints(first_motion, world, pose, locations).target
        except EvaluationError:
            return []
        count_text = f", where it is the nearest of {target.candidate_count}" * (target.candidate_count > 1)
        notes.append(f"I'm using my map{count_text}.")
    seeks_light = any(isinstance(step, Call) and step.name == "find the light" for step in get_steps(action))
    if seeks_light and world.lamps and not any(has_line_of_sight(world, pose[:2], lamp) for lamp in world.lamps):
        notes.append('No lamp is in sight from here. To go by my map, say "go to the nearest lamp".')
    if extract_shape(action) and not _is_path_clear(predict_path(action), world, pose):
        notes.append("Careful: that won't fit here, so I'll hit something.")
    return notes


def _is_path_clear(path: list[Point], world: World, pose: Pose) -> bool:
    reach_m = ROBOT_RADIUS_M + max((abs(x) + abs(y) for x, y in path), default=0)
    local_world = World("", None, (0, 0), walls=tuple(find_nearby_segments(*pose[:2], reach_m, world.solids)))
    segments = get_path_segments(offset_point(*pose, *point) for point in path) if local_world.walls else []
    return all(pathfinding.is_segment_clear(local_world, segment) for segment in segments)
