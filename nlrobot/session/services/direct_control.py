"""Direct control of a session's robot, for a program with its own control loop."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nlrobot.errors import UserFacingError
from nlrobot.robots.protocol import LinkError
from nlrobot.runtime.timed_step import TICK_S
from nlrobot.session.dispatch.tick_driver import TickDriver
from nlrobot.session.execution.state import SessionState

_SENSOR_TIMEOUT_S = 3  # a link that exceeds this timeout is treated as failed
_MAX_CALLS_PER_TICK = (
    1000  # More calls than this advance the virtual clock by one tick, so that a busy loop makes progress.
)
_EPSILON_S = 1e-9


class DirectControlError(UserFacingError):
    """The robot does not support the requested operation."""


class SessionEndedError(BaseException):
    """The session has ended. A BaseException, so that `except Exception` does not catch it."""


class DirectControl:
    """Robot control whose waits are not rounded to ticks, so a program can time its turns.

    Every method raises SessionEndedError once the session is closed or its link has failed.
    """

    def __init__(self, state: SessionState, tick_driver: TickDriver) -> None:
        loop = state.loop
        self.capabilities = loop.robot.capabilities
        self.is_virtual = tick_driver.ticker is None
        self.on_time: Callable[[float], None] = lambda t: None  # called on the program's thread
        self._robot, self._actuators, self._context = loop.robot, loop.actuators, loop.context
        self._tick_driver, self._events, self._lock, self._image_store = (
            tick_driver,
            state.events,
            state.lock,
            state.image_store,
        )
        self._last_sync_s = time.monotonic()
        self._time_s = self._tone_s = 0.0
        self._collision_count = self._call_count = 0
        tick_driver.tick = self._sync_to_real_time

    def get_time_s(self) -> float:
        with self._guard_call():
            return self._time_s

    def wait(self, seconds: float) -> None:
        end_s = self.get_time_s() + seconds
        while (remaining_s := end_s - self._time_s) > _EPSILON_S:
            if not self.is_virtual:
                time.sleep(min(remaining_s, TICK_S))
            with self._guard_call():
                if self.is_virtual:
                    self._advance_time(min(remaining_s, TICK_S))

    def tick(self) -> None:
        self.wait(TICK_S)

    def set_wheels(self, left: float, right: float) -> None:
        with self._guard_call():
            self._actuators.set_wheels((left, right), math.inf)

    def set_switch(self, name: str, is_on: bool) -> None:
        with self._guard_call():
            self._actuators.switches[name] = is_on
            self._robot.set_switch(name, is_on)

    def set_pen_colour(self, colour: str) -> None:
        with self._guard_call():
            self._robot.set_pen(self._context.pen._replace(colour=colour))

    def reverse_heading(self) -> None:
        """Add 180 degrees to a simulated robot's heading, instantly."""
        with self._guard_call():
            if self.capabilities.is_simulated:
                self._robot.set_heading(self._robot.get_odometry().heading + 180)

    def beep(self, seconds: float, hz: float) -> None:
        with self._guard_call():
            self._events.add("beep", seconds=seconds, hz=hz)
            self._tone_s = seconds
            self._actuators.set_tone(hz, seconds)
        while self._tone_s > _EPSILON_S:  # a real robot starts the tone with a delay
            self.wait(max(self._tone_s, 0 if self.capabilities.is_simulated else TICK_S / 5))
        with self._guard_call():
            self._actuators.set_tone(None)

    def add_event(self, event_type: str, text: str) -> None:
        with self._guard_call():
            self._events.add(event_type, text=text)

    def read_sensors(self, *sensors: str) -> list[tuple[int, ...]]:
        """Return raw readings of `sensors`. Takes one tick, or a real robot's response time."""
        if missing_sensors := [sensor for sensor in sensors if sensor not in self.capabilities.sensors]:
            raise DirectControlError(f"This robot has no {missing_sensors[0]} sensor.")
        if self.capabilities.is_simulated:
            self.tick()
        else:
            self._robot.refresh(sensors).wait(_SENSOR_TIMEOUT_S)
        if len(readings := self.get_latest_readings(*sensors)) < len(sensors):
            raise LinkError("The robot has stopped answering.")
        return readings

    def get_latest_readings(self, *sensors: str) -> list[tuple[int, ...]]:
        with self._guard_call():
            raw_by_sensor = {sample.sensor: sample.raw for sample in self._robot.read(sensors)}
        return [raw_by_sensor[sensor] for sensor in sensors if sensor in raw_by_sensor]

    def take_picture(self) -> bytes:
        """Return a camera image as PNG data."""
        if reason := self.capabilities.unsupported.get("camera"):
            raise DirectControlError(reason)
        self.tick()
        with self._guard_call():
            get_png = self._robot.capture_image()
        return get_png()

    def save_picture(self, png: bytes) -> None:
        with self._guard_call():
            self._image_store.add(lambda: png)

    @contextmanager
    def _guard_call(self) -> Iterator[None]:
        self.on_time(self._time_s)
        with self._lock:
            if self._tick_driver.has_ended:
                raise SessionEndedError
            self._call_count += 1
            if not self.is_virtual:
                self._sync_to_real_time()
            elif self._call_count > _MAX_CALLS_PER_TICK:
                self._advance_time(TICK_S)
            yield

    def _sync_to_real_time(self) -> None:
        previous_s, self._last_sync_s = self._last_sync_s, time.monotonic()
        tick_count = math.ceil((seconds := self._last_sync_s - previous_s) / TICK_S)
        for _ in range(tick_count):
            self._advance_time(seconds / tick_count)

    def _advance_time(self, seconds: float) -> None:
        self._tone_s -= self._robot.advance(seconds).tone_s
        self._time_s, self._call_count = self._time_s + seconds, 0
        self._context.t = round(self._time_s, 6)
        # Resend the wheel speeds on each step, because a real robot's link stops the wheels on a timeout.
        self._actuators.set_wheels(self._actuators.wheels, math.inf)
        self._actuators.set_tone(self._actuators.tone_hz, max(0, self._tone_s))
        if (odometry := self._robot.get_odometry()).collisions > self._collision_count:
            self._collision_count = odometry.collisions
            self._events.add("collision", x=round(odometry.x, 4), y=round(odometry.y, 4))
