"""Dead reckoning of a real Scribbler's pose from its wheel travel."""

import math

from nlrobot.robots.pose_history import PoseTracker
from nlrobot.robots.scribbler.sensors import ScribblerCalibration
from nlrobot.robots.scribbler.transport.wheel_timer import WheelSegment
from nlrobot.world.geometry import offset_point


class OdometryEstimator:
    """A pose integrator. Corrections never reverse the trail or count as extra motion."""

    def __init__(self, tracker: PoseTracker) -> None:
        self._tracker = tracker
        self._pending_correction_m = 0.0  # A distance correction that is applied gradually during subsequent motion.
        self._drive_sign = self._turn_sign = 0.0  # 1 or -1: last drive and turn direction

    def integrate_segments(self, segments: list[WheelSegment], calibration: ScribblerCalibration) -> None:
        tracker, is_driving = self._tracker, False
        for left_s, right_s, is_correction in segments:
            distance_m = (left_s + right_s) / 2 * calibration.full_speed_m_s
            turn_rad = math.radians((right_s - left_s) / 2 * calibration.full_spin_deg_s)
            if is_correction:
                self._pending_correction_m += distance_m
                tracker.heading = (tracker.heading + turn_rad) % math.tau
                tracker.turned_deg += self._turn_sign * math.degrees(turn_rad)
                continue
            self._turn_sign = math.copysign(1, turn_rad) if turn_rad else 0
            if is_driving := bool(distance_m):
                applied_m = max(-abs(distance_m), min(abs(distance_m), self._pending_correction_m))
                self._pending_correction_m -= applied_m
                self._drive_sign = math.copysign(1, distance_m)
                if distance_m := distance_m + applied_m:
                    tracker.translate(*offset_point(0, 0, tracker.heading + turn_rad / 2, distance_m, 0))
            tracker.rotate(turn_rad)
        if self._pending_correction_m and not is_driving:
            tracker.x, tracker.y = offset_point(*tracker.pose, self._pending_correction_m, 0)
            tracker.travelled_m = max(0, tracker.travelled_m + self._drive_sign * self._pending_correction_m)
            self._pending_correction_m = 0
