"""The interface that every robot type implements, and its data types."""

import math
import threading
from collections.abc import Callable, Collection, Generator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from nlrobot.errors import UserFacingError
from nlrobot.world.geometry import Point, Pose, Segment
from nlrobot.world.pen import Pen
from nlrobot.world.scene import Scene
from nlrobot.world.world import ROBOT_RADIUS_M, World

# Values by reading name. Left, right and ahead are relative to the driving direction.
# Booleans: wall, wall_left, wall_right, wall_behind, line, line_left, line_right, stuck, battery_low, any_button, and
# {centre,forward,back,left,right}_button.
# brightness_{left,right}, and brightness_ahead or _behind: a fraction of a lit room's light.
# volts: the battery voltage.
# distance_{ahead,left,right,behind}: metres from the sensor, capped at its range.
# Booleans for each colour that a camera detects: red, red_{left,ahead,right,near,behind}.
Readings = Mapping[str, float]


class Sample(NamedTuple):
    """One measurement from one sensor."""

    sensor: str
    readings: Readings  # empty if the read failed
    raw: tuple[int, ...] = ()  # in the device's units; for display only


class SensorInfo(NamedTuple):
    reading_names: frozenset[str]
    raw_template: str  # format string with {} for the raw values, or empty
    is_slow: bool = False  # if true, read only when a statement needs it


@dataclass(frozen=True)
class Capabilities:
    description: str  # A noun phrase that completes the reply "I am ...".
    is_simulated: bool
    full_speed_m_s: float
    full_spin_deg_s: float
    sensors: Mapping[str, SensorInfo]
    beams: Mapping[str, tuple[Segment, ...]]  # Segments to draw while a reading is true, in (ahead, left) coordinates.
    # The reason for each unsupported feature, keyed by actuator, reading or "colours".
    unsupported: Mapping[str, str] = field(default_factory=dict)
    warnings: Mapping[str, str] = field(
        default_factory=dict
    )  # Warning messages by actuator, shown when that actuator is used.
    radius_m: float = ROBOT_RADIUS_M
    outline: tuple[Point, ...] = ()  # (ahead, left) vertices; empty if circular
    distance_range_m: float = 0
    has_coloured_lights: bool = False

    @cached_property
    def fast_sensors(self) -> frozenset[str]:
        return frozenset(name for name, info in self.sensors.items() if not info.is_slow)

    @cached_property
    def has_buttons(self) -> bool:
        return bool(self.find_sensor("any_button"))

    def find_sensor(self, reading: str) -> str | None:
        return next((name for name, info in self.sensors.items() if reading in info.reading_names), None)


class Odometry(NamedTuple):
    x: float
    y: float
    heading: float  # degrees anticlockwise from +x, in (-180, 180]
    travelled: float
    turned: float
    collisions: int

    @property
    def pose(self) -> Pose:
        return self.x, self.y, math.radians(self.heading)


class ElapsedOutput(NamedTuple):
    """Seconds of the requested wheel motion and tone that were actually executed."""

    wheels_s: float
    tone_s: float


class Notice(NamedTuple):
    kind: Literal["lost", "restored", "warning"]
    text: str


class LinkError(UserFacingError):
    """The connection to a real robot failed. The message gives the cause and a remedy."""


class Simulation(Protocol):
    """Operations that only a simulated robot supports."""

    def reset(self, world: World, reset_odometry: bool = False) -> None:
        """Move the robot to the start pose of `world`, clear marks and recharge the battery.

        If `reset_odometry` is true, also zero the distance and rotation totals.
        """

    def set_world(self, world: World, pose: Pose | None = None) -> None:
        """Replace the world with `world`, and move the robot to `pose` if given."""

    def clear_marks(self) -> None: ...

    def hold_button(self, button: str, seconds: float) -> None:
        """Hold `button` (a reading name) for `seconds`, releasing any other button."""

    def restore_marks(self, scene: Scene) -> None:
        """Restore the trail and ink of `scene` beneath any newer marks."""


class CalibrationPrompt(NamedTuple):
    """A calibration question, with a full-speed motion to start when it is asked."""

    question: str
    drive_s: float = 0
    spin_s: float = 0


class Measurement(NamedTuple):
    """The user's answer to a `CalibrationPrompt`."""

    keyword: str = ""  # yes, no, ready, skip, straight, left or right
    metres: float | None = None
    degrees: float | None = None


CalibrationValues = dict[str, float]
CalibrationDialogue = Generator[CalibrationPrompt, Measurement, CalibrationValues]


class Calibrator(Protocol):
    robot_name: str
    port: str

    def run_calibration(self) -> CalibrationDialogue:
        """Yield prompts and return the measured values, empty if every step was skipped.

        Does not apply the values. May block.
        """

    def apply_calibration(self, values: CalibrationValues) -> None:
        """Apply `values`. Raises ValueError if they are invalid for this robot."""


class Robot(Protocol):
    """A real or simulated robot. Only `close` may block."""

    @property
    def capabilities(self) -> Capabilities: ...

    @property
    def is_connected(self) -> bool: ...

    @property
    def simulation(self) -> Simulation | None: ...

    @property
    def calibrator(self) -> Calibrator | None: ...

    def read(self, sensors: Collection[str]) -> list[Sample]:
        """Return the latest sample from each of `sensors` that has not failed."""

    def poll(self, sensors: frozenset[str]) -> list[Sample]:
        """Subscribe to `sensors` and return the samples received since the last poll."""

    def refresh(self, sensors: Collection[str]) -> threading.Event:
        """Return an event that is set once `sensors` have been resampled or have failed."""

    def get_odometry(self) -> Odometry: ...

    @property
    def world(self) -> World:
        """The robot's map. For a real robot it defaults to an empty world."""

    def get_scene(self) -> Scene: ...

    def set_heading(self, heading_deg: float) -> None:
        """Set the current heading to `heading_deg`."""

    def set_wheels(self, left: float, right: float, duration_s: float, is_timed: bool = True) -> None:
        """Set speeds `left` and `right`, in [-1, 1], for `duration_s` from the last `advance`.

        If `is_timed` is false, the target is the equivalent distance rather than the time.
        """

    def set_tone(self, hz: float | None, duration_s: float) -> None:
        """Play a tone of `hz` for `duration_s`, or silence if `hz` is None."""

    def set_switch(self, name: str, on: bool | str) -> None:
        """Set the light `name` to `on` (a bool or CSS colour). For "pen", true means down."""

    def set_pen(self, pen: Pen) -> None: ...

    def capture_image(self) -> Callable[[], bytes]:
        """Capture the current view and return a callable that produces it as a PNG.

        The callable may be slow, and on a real robot may raise LinkError.
        """

    def advance(self, seconds: float) -> ElapsedOutput:
        """Advance the clock by `seconds` and return the motion and tone time executed."""

    def drain_notices(self) -> list[Notice]:
        """Return and clear the pending notices for the user."""

    def close(self) -> None:
        """Stop the motors permanently."""
