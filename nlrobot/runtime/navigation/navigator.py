"""Expansion of "face north", "go to the box" and "come back" into motions at run time."""

import math
from collections.abc import Generator, Iterator
from functools import partial
from typing import assert_never

from nlrobot.ir.actions import Action, ComeBack, Drive, Face, GoTo, Navigation, RoundTrip, Side, Sketch, Turn, Wait
from nlrobot.ir.analysis.prohibitions import find_violated_prohibition
from nlrobot.ir.destinations import Destination, Landmark
from nlrobot.ir.drawing.turtle import expand_sketch
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.expressions import get_literal_value
from nlrobot.ir.quantities import make_centimetres, make_degrees
from nlrobot.robots.protocol import Odometry
from nlrobot.runtime.context import RuntimeContext
from nlrobot.runtime.navigation.waypoints import Waypoint, plan_waypoints
from nlrobot.runtime.timed_step import TICK_S, TimedStep
from nlrobot.world.geometry import Point
from nlrobot.world.navigation import pathfinding
from nlrobot.world.world import World

Legs = Iterator[Action | TimedStep]

_GOAL_TOLERANCE_M, _HEADING_TOLERANCE_DEG = 0.01, 0.5
_WAYPOINT_TOLERANCE_M = 0.02  # for intermediate route points
_MAX_LEG_M = 0.25  # The heading is recomputed after each leg, because a rule or wheel slip may deflect the robot.
_MAX_LEGS_WITHOUT_PROGRESS = 30
_MIN_REVERSE_DEG = 150
_ROUTE_PREVIEW_S = 0.5  # display time before driving a multi-leg route
_TRAIL_TOLERANCE_M = 0.003
_RETURN_DESTINATION = Landmark("back")


class Navigator:
    """A lazy generator of route legs, each computed after the previous leg ends. Methods raise EvaluationError."""

    def __init__(self, context: RuntimeContext, speed: float = 1) -> None:
        self.route: list[Point] = []  # the remaining route points
        self._context, self._speed = context, speed
        self._get_odometry = context.robot.get_odometry
        self._planned_world: World | None = None
        self._min_remaining_m, self._legs_without_progress = math.inf, 0

    def iter_legs(self, action: Navigation) -> Legs:
        context = self._context
        match action:
            case Face(heading_deg):
                yield from self._turn_to(heading_deg)
            case GoTo(destination):
                plan = plan_waypoints(action, context.robot.world, self._get_odometry().pose, context.all_locations)
                for waypoint in plan.waypoints:
                    yield from self._navigate_to(waypoint, destination, may_reverse=False)
                if plan.heading_deg is not None:
                    yield from self._turn_to(plan.heading_deg)
            case ComeBack(_, retraces=True):
                yield from self._retrace_trail(self._get_odometry().travelled - context.retraced_at_m)
                context.retraced_at_m = self._get_odometry().travelled
            case ComeBack():
                yield from self.return_to(context.departure)
            case Sketch():
                yield from expand_sketch(action, context.pen.colour)
            case _:
                assert_never(action)

    def log_legs(self, legs: Legs) -> Legs:
        logged_legs: list[Action] = []
        for leg in legs:
            logged_legs += [] if isinstance(leg, TimedStep) else [leg]
            yield leg
        if self._context.navigation_log is not None:
            self._context.navigation_log.append(logged_legs)

    def return_to(self, start: Odometry, retraces: bool = False) -> Legs:
        if retraces and (length_m := self._get_odometry().travelled - start.travelled):
            yield from self._retrace_trail(length_m)
        may_reverse = not find_violated_prohibition(Drive(backward=True), self._context.prohibitions)
        yield from self._navigate_to((start[:2],), _RETURN_DESTINATION, may_reverse)
        yield from self._turn_to(start.heading)

    def _retrace_trail(self, length_m: float) -> Legs:
        points = [self._get_odometry()[:2]]
        for x1, y1, x2, y2 in reversed(self._context.robot.get_scene().trail):
            if length_m < 1e-6 or (x2, y2) != points[-1]:  # discontinuity: the robot was relocated
                break
            fraction = min(1, length_m / (math.dist((x1, y1), (x2, y2)) or 1))
            points.append((x1, y1) if fraction == 1 else (x2 + fraction * (x1 - x2), y2 + fraction * (y1 - y2)))
            length_m -= math.dist(*points[-2:])
        if not points[1:]:
            raise EvaluationError(EvaluationErrorCode.NO_TRAIL)
        self.route = pathfinding.simplify_path(points, _TRAIL_TOLERANCE_M)[1:]
        yield from self._follow_route(may_reverse=False, check_obstacles=False)

    def _navigate_to(self, waypoint: Waypoint, destination: Destination, may_reverse: bool) -> Legs:
        self._planned_world = None
        while True:
            world, position = self._context.robot.world, self._get_odometry()[:2]
            if world is not self._planned_world:
                self._planned_world, self._min_remaining_m = world, math.inf
            if not (route := pathfinding.find_straight_route(world, position, waypoint)):
                route_future = self._context.submit_search(partial(pathfinding.find_route, world, position, waypoint))
                while not route_future.done():
                    yield TimedStep(Wait(), TICK_S)
                if not (route := route_future.result()):
                    break
            self.route = list(route[1:])
            if route[2:]:
                yield TimedStep(Wait(), _ROUTE_PREVIEW_S)
            if (yield from self._follow_route(may_reverse and not route[2:], check_obstacles=True)):
                return
        self.route = []
        raise EvaluationError(EvaluationErrorCode.NO_ROUTE, destination)

    def _follow_route(self, may_reverse: bool, check_obstacles: bool) -> Generator[Action, None, bool]:
        """Yield the motions along `route`; return False if it has become blocked."""
        while True:
            odometry = self._get_odometry()
            while self.route and math.dist(odometry[:2], self.route[0]) < self._tolerance_m:
                del self.route[0]
            if not self.route:
                return True
            self._check_progress(odometry[:2])
            x, y = self.route[0]
            if check_obstacles and not pathfinding.is_segment_clear(self._context.robot.world, (*odometry[:2], x, y)):
                return False
            bearing_deg = math.degrees(math.atan2(y - odometry.y, x - odometry.x))
            is_backward = may_reverse and abs(_normalise_angle(bearing_deg - odometry.heading)) > _MIN_REVERSE_DEG
            yield from self._turn_to(bearing_deg + 180 * is_backward)
            # The last leg is never shorter than the arrival tolerance.
            distance_m = math.dist(odometry[:2], (x, y))
            leg_m = distance_m if distance_m < _MAX_LEG_M + 2 * _WAYPOINT_TOLERANCE_M else _MAX_LEG_M
            yield Drive(is_backward, make_centimetres(round(100 * leg_m, 2)), self._speed)

    def _check_progress(self, position: Point) -> None:
        """Raise EvaluationError after too many legs without progress, as when a rule interferes."""
        remaining_m = pathfinding.get_path_length([position, *self.route])
        if remaining_m < self._min_remaining_m - _GOAL_TOLERANCE_M / 2:
            self._min_remaining_m, self._legs_without_progress = remaining_m, 0
        self._legs_without_progress += 1
        if self._legs_without_progress > _MAX_LEGS_WITHOUT_PROGRESS:
            raise EvaluationError(EvaluationErrorCode.NO_PROGRESS)

    @property
    def _tolerance_m(self) -> float:
        return _WAYPOINT_TOLERANCE_M if self.route[1:] else _GOAL_TOLERANCE_M

    def _turn_to(self, heading_deg: float) -> Iterator[Turn]:
        delta_deg = _normalise_angle(heading_deg - self._get_odometry().heading)
        if abs(delta_deg) >= _HEADING_TOLERANCE_DEG:
            side, angle_deg = Side.LEFT if delta_deg > 0 else Side.RIGHT, abs(delta_deg)
            if find_violated_prohibition(Turn(side), self._context.prohibitions):
                side, angle_deg = side.opposite, 360 - angle_deg
            yield Turn(side, make_degrees(angle_deg), self._speed)


def create_navigator(action: Navigation | RoundTrip, context: RuntimeContext) -> Navigator:
    return Navigator(context, 1.0 if isinstance(action, Face) else get_literal_value(action.speed))


def _normalise_angle(angle_deg: float) -> float:
    return round(180 - (180 - angle_deg) % 360, 2)
