"""The simulator's model of a robot type."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from nlrobot.robots.protocol import Capabilities, Sample
from nlrobot.world.geometry import Pose, Segment
from nlrobot.world.visibility import LampVisibility
from nlrobot.world.world import World

HALF_FOV = math.radians(40)  # half the camera's field of view


class SensorEnvironment(Protocol):
    """The simulator state that a sensor model reads."""

    world: World
    shadows: LampVisibility
    solids: Sequence[Segment]  # A superset of the solid segments within sensor range.
    tape: Sequence[Segment]
    is_stalled: bool
    held_button: str  # the button's reading name, or empty
    charge: float  # 1 is full, 0 is empty

    @property
    def pose(self) -> Pose: ...

    def sample_range_error_m(self) -> float: ...


@dataclass(frozen=True)
class RobotModel:
    capabilities: Capabilities
    readers: Mapping[str, Callable[[SensorEnvironment], tuple[int, ...]]]  # raw values, by sensor
    make_sample: Callable[[str, tuple[int, ...]], Sample]
    wall_range_m: float  # The wall detection range, measured from the robot's centre.
    tape_range_m: float
    # Noise by sensor: the probability of a bit flip, or the relative standard deviation.
    flip_probabilities: Mapping[str, float] = field(default_factory=dict)
    relative_stddevs: Mapping[str, float] = field(default_factory=dict)
