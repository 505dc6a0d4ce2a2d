"""A simulator of a differential-drive robot in a 2D world."""

import math
import threading
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from random import Random
from typing import Self

from nlrobot.robots.pose_history import PoseTracker
from nlrobot.robots.protocol import ElapsedOutput, Notice, Odometry, Sample
from nlrobot.robots.simulator.model import RobotModel
from nlrobot.robots.simulator.noise import NoiseModel, RawReadings
from nlrobot.world.geometry import Pose, Segment, find_nearby_segments, get_clearance, get_segment_distance
from nlrobot.world.pen import Pen
from nlrobot.world.scene import Scene
from nlrobot.world.visibility import LampVisibility
from nlrobot.world.world import World

_BATTERY_LIFE_S = 10 * 3600  # Measured in driving time.
_CACHE_MARGIN_M = 0.1  # distance moved before nearby geometry is recomputed


class Simulator:
    is_connected = True
    calibrator = None

    def __init__(self, model: RobotModel, world: World, noise: Random | None = None) -> None:
        self.capabilities, self._model = model.capabilities, model
        self._noise = NoiseModel(noise, model) if noise else None
        self._tracker = PoseTracker()
        self._linear_speed = self._angular_speed = self._wheels_s = self._tone_s = 0.0
        self.held_button, self._held_s = "", 0.0
        self.switches: dict[str, bool | str] = {}
        self.shadows = LampVisibility((), ())
        self.reset(world)

    @property
    def simulation(self) -> Self:
        return self

    @property
    def pose(self) -> Pose:
        return self._tracker.pose

    def sample_range_error_m(self) -> float:
        return self._noise.sample_range_error_m() if self._noise else 0.0

    def reset(self, world: World, reset_odometry: bool = False) -> None:
        self.charge = 1.0
        if reset_odometry:
            self._tracker.travelled_m = self._tracker.turned_deg = 0.0
        self.clear_marks()
        self.set_world(world, world.start_pose)

    def set_world(self, world: World, pose: Pose | None = None) -> None:
        self.world = world
        self.shadows = LampVisibility(world.solids, world.lamps, self.shadows)
        if pose:
            self._tracker.x, self._tracker.y, self._tracker.heading = pose
            self.is_stalled = self._is_touching = False
        self._cache_nearby_geometry()

    def clear_marks(self) -> None:
        self._tracker.clear_marks()

    def hold_button(self, button: str, seconds: float) -> None:
        self.held_button, self._held_s = button, seconds

    def restore_marks(self, scene: Scene) -> None:
        self._tracker.restore_marks(scene)

    def get_scene(self) -> Scene:
        return self._tracker.get_scene(self.world)

    def read_raw(self, sensors: Collection[str]) -> RawReadings:
        raw = {}
        for sensor in _sort_sensors(frozenset(sensors)):
            raw[sensor] = self._model.readers[sensor](self)
        return self._noise.perturb_readings(raw) if self._noise else raw

    def read(self, sensors: Collection[str]) -> list[Sample]:
        raw = self.read_raw(sensors)
        return [*map(self._model.make_sample, raw, raw.values(), strict=False)]

    poll = read

    def refresh(self, sensors: Collection[str]) -> threading.Event:
        done_event = threading.Event()
        done_event.set()
        return done_event

    def drain_notices(self) -> list[Notice]:
        return []

    def close(self) -> None:
        self.set_wheels(0, 0, 0)

    def get_odometry(self) -> Odometry:
        return self._tracker.get_odometry()

    def set_heading(self, heading_deg: float) -> None:
        self._tracker.heading = math.radians(heading_deg % 360)

    def set_wheels(self, left: float, right: float, duration_s: float, is_timed: bool = True) -> None:
        self._wheels_s = duration_s
        self._linear_speed, self._angular_speed = (left + right) / 2, (right - left) / 2
        if not self._linear_speed:
            self.is_stalled = False

    def set_tone(self, hz: float | None, duration_s: float) -> None:
        self._tone_s = duration_s

    def set_switch(self, name: str, on: bool | str) -> None:
        self.switches[name] = on
        self._tracker.pen_down = bool(self.switches.get("pen"))

    def set_pen(self, pen: Pen) -> None:
        self._tracker.pen = pen

    def capture_image(self) -> Callable[[], bytes]:
        return partial(_render_png, self.get_scene())

    def advance(self, seconds: float) -> ElapsedOutput:
        wheels_s = self._wheels_s if self._wheels_s < seconds else seconds
        tone_s = self._tone_s if self._tone_s < seconds else seconds
        if self.held_button:
            self.hold_button(self.held_button * (self._held_s > seconds), self._held_s - seconds)
        # Scale the last tick's speed so that the distance or angle is exact.
        fraction = wheels_s / seconds if seconds else 0
        self._move(fraction * self._linear_speed, fraction * self._angular_speed, seconds)
        return ElapsedOutput(wheels_s, tone_s)

    def _move(self, linear_speed: float, angular_speed: float, seconds: float) -> None:
        if self._noise:
            linear_speed, angular_speed = self._noise.perturb_motion(linear_speed, angular_speed)
        self.is_stalled = False
        if not (linear_speed or angular_speed):
            return
        self.charge = max(0, self.charge - seconds / _BATTERY_LIFE_S)
        turn_rad = angular_speed * math.radians(self.capabilities.full_spin_deg_s) * seconds
        if linear_speed:
            self._translate(
                linear_speed * self.capabilities.full_speed_m_s * seconds, self._tracker.heading + turn_rad / 2
            )
        if turn_rad and not self.is_stalled:
            self._tracker.rotate(turn_rad)

    def _translate(self, distance_m: float, direction: float) -> None:
        tracker = self._tracker
        dx, dy = distance_m * math.cos(direction), distance_m * math.sin(direction)
        self._moved_m += abs(distance_m)
        fraction = 1.0 if self._moved_m < self._clearance_m else self._find_free_fraction(dx, dy)
        self.is_stalled = fraction < 1
        tracker.collisions += self.is_stalled and not self._is_touching
        self._is_touching = self.is_stalled
        if fraction:
            tracker.translate(fraction * dx, fraction * dy)
        if self._moved_m > _CACHE_MARGIN_M:
            self._cache_nearby_geometry()

    def _find_free_fraction(self, dx: float, dy: float) -> float:
        """Return the fraction of the move (`dx`, `dy`) that is possible without a collision."""
        x, y = self._tracker.x, self._tracker.y
        nearby_solids = find_nearby_segments(x, y, self.capabilities.radius_m + math.hypot(dx, dy), self.solids)

        def is_collision_free(fraction: float) -> bool:
            position = x + fraction * dx, y + fraction * dy
            return all(
                get_segment_distance(*position, solid) >= self.capabilities.radius_m - 1e-9 for solid in nearby_solids
            )

        if not nearby_solids or is_collision_free(1):
            return 1
        nearby_solids.sort(
            key=partial(get_segment_distance, x + dx, y + dy)
        )  # Sort nearest first, so that `is_collision_free` short-circuits early.
        free_fraction, blocked_fraction = 0.0, 1.0
        for _ in range(16):
            midpoint = (free_fraction + blocked_fraction) / 2
            free_fraction, blocked_fraction = (
                (midpoint, blocked_fraction) if is_collision_free(midpoint) else (free_fraction, midpoint)
            )
        return free_fraction

    def _cache_nearby_geometry(self) -> None:
        x, y = self._tracker.x, self._tracker.y
        margin_m = 1.5 * _CACHE_MARGIN_M  # The additional 50% allows for sensor range noise.
        self.solids: Sequence[Segment] = find_nearby_segments(
            x, y, self._model.wall_range_m + margin_m, self.world.solids
        )
        self.tape: Sequence[Segment] = find_nearby_segments(
            x, y, self._model.tape_range_m + margin_m, self.world.tape_segments
        )
        # No collision is possible within this distance.
        self._clearance_m = get_clearance(x, y, self.solids) - self.capabilities.radius_m
        self._moved_m = 0.0


@cache
def _sort_sensors(sensors: frozenset[str]) -> list[str]:
    """Sort `sensors`, so that seeded noise is reproducible across processes."""
    return sorted(sensors)


def _render_png(scene: Scene) -> bytes:
    # Pillow is slow to import, and most sessions take no picture.
    from nlrobot.robots.simulator.camera import render_view_png

    return render_view_png(scene)
