"""Permissions and resource limits of a session."""

from dataclasses import dataclass

from nlrobot import limits


@dataclass(frozen=True)
class SessionPolicy:
    may_use_files: bool = True  # if False, pictures and learners stay in memory
    may_calibrate: bool = True
    may_change_robots: bool = False
    keeps_images: bool = True
    records_replay: bool = False  # also emits a `typed` event per input line
    event_capacity: int = 10_000
    max_lines_per_tick: int = 400
    max_steps_per_tick: int = limits.MAX_STEPS_PER_TICK  # includes zero-duration steps


LOCAL_POLICY = SessionPolicy()
GRADING_POLICY = SessionPolicy(
    keeps_images=False, may_use_files=False, may_calibrate=False, event_capacity=100, max_steps_per_tick=50
)
SERVER_POLICY = SessionPolicy(
    may_use_files=False,
    may_calibrate=False,
    may_change_robots=True,
    records_replay=True,
    event_capacity=100,
    max_lines_per_tick=1,
    max_steps_per_tick=50,
)
