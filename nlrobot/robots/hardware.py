"""Code shared by the hardware drivers."""

import math
from typing import NamedTuple

from nlrobot.robots.pose_history import PoseTracker
from nlrobot.robots.protocol import Odometry
from nlrobot.world.pen import Pen
from nlrobot.world.scene import Scene
from nlrobot.world.world import World

PEN_WARNINGS = {
    "pen": "I can't really move my pen, so please put it in and take it out for me.",
    "ink": "I can't change my pen by myself, so please put that one in.",
}


class DriverOptions(NamedTuple):
    address: str  # the port without its "type:" prefix
    tail_first: bool = False
    reconnect: bool = True
    world: World | None = None  # the robot's map


class HardwareRobot:
    """Base class for drivers: the dead-reckoning part of the `Robot` protocol."""

    simulation = None

    def __init__(self, robot_type: str, world: World | None) -> None:
        self.world, self._tracker = world or World(robot_type, None, (0, 0)), PoseTracker()
        self._tracker.x, self._tracker.y, self._tracker.heading = self.world.start_pose

    def get_odometry(self) -> Odometry:
        return self._tracker.get_odometry()

    def get_scene(self) -> Scene:
        return self._tracker.get_scene(self.world)

    def set_heading(self, heading_deg: float) -> None:
        self._tracker.heading = math.radians(heading_deg % 360)

    def set_pen(self, pen: Pen) -> None:
        self._tracker.pen = pen
