"""A robot's pose and trail: exact in the simulator, estimated on a real robot."""

import itertools
import math
from functools import lru_cache

from nlrobot.robots.protocol import Odometry
from nlrobot.world.geometry import Pose
from nlrobot.world.pen import Pen
from nlrobot.world.scene import Scene
from nlrobot.world.trail import Trail
from nlrobot.world.world import World

_FLOOR_IDS = itertools.count(1)


class PoseTracker:
    def __init__(self) -> None:
        self.x = self.y = self.heading = 0.0  # `x` and `y` are in metres, and `heading` is in radians.
        self.travelled_m = self.turned_deg = 0.0
        self.collisions = 0
        self.pen_down, self.pen = False, Pen()
        self.clear_marks()

    @property
    def pose(self) -> Pose:
        return self.x, self.y, self.heading

    def clear_marks(self) -> None:
        self._trail, self._ink = Trail(), Trail()
        self._floor_id = next(_FLOOR_IDS)

    def restore_marks(self, scene: Scene) -> None:
        self._trail = Trail((*scene.trail, *self._trail.segments))
        self._ink = Trail((*scene.ink, *self._ink.segments), (*scene.pens, *self._ink.pens))
        self._floor_id = next(_FLOOR_IDS)

    def translate(self, dx: float, dy: float) -> None:
        start = self.x, self.y
        end = self.x, self.y = start[0] + dx, start[1] + dy
        self.travelled_m += math.hypot(dx, dy)
        self._trail.extend(start, end)
        if self.pen_down:
            self._ink.extend(start, end, self.pen)

    def rotate(self, radians: float) -> None:
        self.heading = (self.heading + radians) % math.tau
        self.turned_deg += abs(math.degrees(radians))

    def get_odometry(self) -> Odometry:
        return Odometry(self.x, self.y, _to_degrees(self.heading), self.travelled_m, self.turned_deg, self.collisions)

    def get_scene(self, world: World) -> Scene:
        trail, ink = self._trail, self._ink
        marks = tuple(trail.segments), tuple(ink.segments), (trail.segment_count, ink.segment_count)
        return Scene(world, self.pose, *marks, self._floor_id, tuple(ink.pens))


@lru_cache(maxsize=64)  # rounding is slow, and headings repeat for many ticks
def _to_degrees(heading: float) -> float:
    return 180 - (180 - round(math.degrees(heading), 9)) % 360
