"""Distance queries, computed from the map."""

import math

from nlrobot.ir.destinations import Destination, Landmark
from nlrobot.ir.errors import EvaluationError
from nlrobot.language.rendering.actions import COMPASS_POINTS, capitalise_sentence
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.language.rendering.navigation import format_goal
from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.navigation.waypoints import resolve_destination
from nlrobot.session.queries.formatting import format_distance
from nlrobot.session.replies import Reply
from nlrobot.world.navigation.landmarks import find_landmark


def answer_distance(destination: Destination, loop: ControlLoop) -> Reply:
    world, pose = loop.robot.world, loop.robot.get_odometry().pose
    try:
        target = resolve_destination(destination, world, pose, loop.context.all_locations)
    except EvaluationError as error:
        return Reply("answer", format_evaluation_error(error))
    x, y = target.get_nearest_point(pose[:2])
    direction = COMPASS_POINTS[round(math.degrees(math.atan2(y - pose[1], x - pose[0])) / 45) % 8]
    gap_m = target.get_distance_m(pose[:2])
    suffix = "away" if target.kind == "point" else "from my edge"
    text = f"By my map, {format_goal(destination)} is {format_distance(gap_m)} {suffix}"
    text = capitalise_sentence(text) + f", to the {direction}" * (gap_m > 0.005) + "."
    wall_ahead = find_landmark(world, pose, "wall", "ahead") if destination == Landmark("wall") else None
    if wall_ahead and wall_ahead.get_distance_m(pose[:2]) > gap_m + 0.005:
        text += f" The one ahead is {format_distance(wall_ahead.get_distance_m(pose[:2]))}."
    return Reply("answer", text, round(gap_m, 4))
