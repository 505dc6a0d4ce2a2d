"""The `Robot` implementation for a real Scribbler."""

import threading
import time
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Self

from nlrobot.robots import calibration as shared_calibration
from nlrobot.robots.hardware import PEN_WARNINGS, DriverOptions, HardwareRobot
from nlrobot.robots.protocol import CalibrationDialogue, CalibrationValues, ElapsedOutput, LinkError, Notice, Sample
from nlrobot.robots.scribbler.calibration import VALID_RANGES, measure_calibration
from nlrobot.robots.scribbler.discovery import resolve_port
from nlrobot.robots.scribbler.motors import STOPPED
from nlrobot.robots.scribbler.odometry import OdometryEstimator
from nlrobot.robots.scribbler.sensors import (
    COLOURS,
    RawReadings,
    ScribblerCalibration,
    ScribblerSensor,
    make_capabilities,
    make_samples,
)
from nlrobot.robots.scribbler.transport.camera import convert_to_png
from nlrobot.robots.scribbler.transport.io_thread import ScribblerLink
from nlrobot.robots.shutdown_hooks import ShutdownHooks
from nlrobot.world.world import World

_NO_FLUKE_MESSAGE = "I have no {} sensor: it is in the Fluke, and I have none."
_ONE_BEAM_MESSAGE = "A Fluke 2 cannot tell left from right. I can when I drive nose first."
_NO_CAMERA_MESSAGE = "I have no camera: it is in the Fluke, and I have none."
_OLD_FIRMWARE_MESSAGE = "I can't take pictures until my Fluke has firmware 2.7.8 or later. It has {}."
_REAR_CAMERA_WARNING = (
    "My camera is on my Fluke, so it looks behind me while I drive nose first. To have it look "
    "ahead, start me with --forward fluke."
)
# Rejection reasons by actuator or reading. A reading's entry applies only if no sensor provides that reading.
_UNSUPPORTED = {
    "centre": "I can't use my centre light: the robot flashes it at every message.",
    "wall_behind": _NO_FLUKE_MESSAGE.format(ScribblerSensor.OBSTACLE),
    "battery_low": _NO_FLUKE_MESSAGE.format(ScribblerSensor.BATTERY),
    "wall_left": _ONE_BEAM_MESSAGE,
    "wall_right": _ONE_BEAM_MESSAGE,
    "brightness_ahead": "My light sensors face backward while I drive Fluke first.",
}
_REQUIRES_FLUKE = {
    ScribblerSensor.IR: False,
    ScribblerSensor.OBSTACLE: True,
    ScribblerSensor.LIGHT: False,
    ScribblerSensor.LINE: False,
    ScribblerSensor.STALL: False,
    ScribblerSensor.BATTERY: True,
    **dict.fromkeys(sorted(COLOURS), True),
}
_OBSTACLE_THRESHOLDS = (0, 300, 1000)  # Indexed by Fluke model: 0 (no Fluke), 1 or 2.


def connect(options: DriverOptions) -> ScribblerDriver:
    return ScribblerDriver(*options)


class ScribblerDriver(HardwareRobot):
    def __init__(
        self, port: str, fluke_forward: bool = False, reconnect: bool = True, world: World | None = None
    ) -> None:
        """Connect to `port`, which takes a few seconds. Raises LinkError."""
        self.port = resolve_port(port)
        self._link = link = ScribblerLink(self.port, reconnect)
        super().__init__("Scribbler", world)
        self._stall_count = 0
        self._odometry = OdometryEstimator(self._tracker)
        self._has_battery_warning = self._has_used_camera = self._is_view_stale = self._is_calibrating = False
        self._shutdown_hooks = ShutdownHooks(link.close)
        try:
            link.connect()
            self._configure(fluke_forward)
        except BaseException:
            self.close()
            raise
        self._shutdown_hooks.install()

    def _configure(self, fluke_forward: bool) -> None:
        self.identity = identity = self._link.identity
        if fluke_forward and not identity.fluke:
            raise LinkError(f"The robot on {self.port} has no Fluke, so it can't drive Fluke first.")
        self.robot_name = f"{identity.name}, {identity.model}, Fluke {identity.fluke or 'none'}"
        self.refresh({ScribblerSensor.LIGHT}).wait(3)
        if not (light_readings := self._get_raw({ScribblerSensor.LIGHT}).get(ScribblerSensor.LIGHT)):
            raise LinkError(f"The robot on {self.port} stopped answering as soon as I connected.")
        self._set_calibration(
            ScribblerCalibration(
                obstacle_threshold=_OBSTACLE_THRESHOLDS[identity.fluke],
                room_light=sorted(light_readings, key=identity.light_scale.to_level)[1],
                light_scale=identity.light_scale,
                fluke_forward=fluke_forward,
                one_beam=identity.fluke == 2,
                camera_looks_behind=not fluke_forward,
            )
        )

    def _set_calibration(self, calibration: ScribblerCalibration) -> None:
        self.calibration = self._link.poller.calibration = calibration
        sensors = [
            sensor for sensor, requires_fluke in _REQUIRES_FLUKE.items() if self.identity.fluke or not requires_fluke
        ]
        default_capabilities = make_capabilities(calibration, sensors, "a real Scribbler", simulated=False)
        unsupported_reasons = dict(_UNSUPPORTED)
        if not self.identity.fluke:
            unsupported_reasons |= {"camera": _NO_CAMERA_MESSAGE, "colours": _NO_CAMERA_MESSAGE}
        elif not self.identity.can_send_pictures:
            unsupported_reasons["camera"] = _OLD_FIRMWARE_MESSAGE.format(self.identity.fluke_firmware)
        if self.identity.fluke and calibration.camera_looks_behind:
            unsupported_reasons["colours"] = _REAR_CAMERA_WARNING
        self.capabilities = replace(default_capabilities, unsupported=unsupported_reasons, warnings=PEN_WARNINGS)

    @property
    def calibrator(self) -> Self:
        return self

    def run_calibration(self) -> CalibrationDialogue:
        # Calibration moves are controlled by distance instead of time, to compensate for acceleration and load.
        self._is_calibrating = True
        try:
            read_beams = self._read_beams if self.identity.fluke else None
            return (yield from measure_calibration(self.calibration, read_beams))
        finally:
            self._is_calibrating = False

    def apply_calibration(self, values: CalibrationValues) -> None:
        validated_values = shared_calibration.validate_values(values, VALID_RANGES)
        self._set_calibration(replace(self.calibration, **validated_values))  # type: ignore[arg-type]

    @property
    def is_connected(self) -> bool:
        return self._link.is_connected

    @property
    def round_trip_s(self) -> float:
        with self._link.lock:
            return median(self._link.round_trips_s)

    def read(self, sensors: Collection[str]) -> list[Sample]:
        return make_samples(self._get_raw(sensors), self.calibration)

    def poll(self, sensors: frozenset[str]) -> list[Sample]:
        link = self._link
        with link.lock:
            link.poller.subscribe(subscribed_sensors := frozenset(map(ScribblerSensor, sensors)), time.monotonic())
            if not link.is_connected:
                return [Sample(sensor, {}) for sensor in sensors]
            raw_readings = link.poller.drain_unread(subscribed_sensors, time.monotonic())
        for stall in (raw[ScribblerSensor.STALL] for raw in raw_readings if ScribblerSensor.STALL in raw):
            self._stall_count = self._stall_count + 1 if stall[0] else 0
            self._tracker.collisions += self._stall_count == 2
        if subscribed_sensors & COLOURS:
            self._warn_if_camera_reversed()
        invalidated_samples = [Sample(entry, {}) for entry in subscribed_sensors & COLOURS if self._is_view_stale]
        self._is_view_stale = False
        return invalidated_samples + [entry for raw in raw_readings for entry in make_samples(raw, self.calibration)]

    def refresh(self, sensors: Collection[str]) -> threading.Event:
        link = self._link
        if not COLOURS.isdisjoint(sensors):
            self._warn_if_camera_reversed()
        with link.lock:
            link.lock.notify_all()
            return link.poller.request_refresh(
                [*map(ScribblerSensor, sensors)] if link.is_connected else [], time.monotonic()
            )

    def set_wheels(self, left: float, right: float, duration_s: float, is_timed: bool = True) -> None:
        is_timed &= not self._is_calibrating
        with self._link.lock:
            self._link.wheels.request_speeds((left, right), duration_s, time.monotonic(), is_timed)
            self._link.lock.notify_all()

    def set_tone(self, hz: float | None, duration_s: float) -> None:
        link = self._link
        with link.lock:
            if hz != link.tone_hz:
                link.tone_hz, link.tone_played_s = hz, 0
            link.tone_budget_s = duration_s
            link.lock.notify_all()

    def set_switch(self, name: str, on: bool | str) -> None:
        mirrored_names = {"left": "right", "right": "left"}
        if name in mirrored_names:
            with self._link.lock:
                self._link.leds[mirrored_names[name] if self.calibration.fluke_forward else name] = bool(on)
                self._link.lock.notify_all()
        elif name == "pen":
            self._tracker.pen_down = bool(on)

    def capture_image(self) -> Callable[[], bytes]:
        if reason := self.capabilities.unsupported.get("camera"):
            raise LinkError(reason)
        self._warn_if_camera_reversed()
        return partial(convert_to_png, self._link.request_picture(), self.identity.fluke)

    def advance(self, seconds: float) -> ElapsedOutput:
        link = self._link
        with link.lock:
            driven_s, segments = link.wheels.collect_travel(now := time.monotonic())
            if driven_s and link.wheels.is_finished:
                self._is_view_stale = True
                link.poller.invalidate_camera(link.wheels.sent_at if link.wheels.sent_speeds == STOPPED else now)
            played_s, link.tone_played_s = link.tone_played_s, 0
            link.tone_budget_s -= played_s
        if not self._stall_count:
            self._odometry.integrate_segments(segments, self.calibration)
        return ElapsedOutput(driven_s, played_s)

    def drain_notices(self) -> list[Notice]:
        with self._link.lock:
            notices, self._link.notices = self._link.notices, []
        for battery in self.read({ScribblerSensor.BATTERY}):
            if battery.readings["battery_low"] and not self._has_battery_warning:
                volts = battery.readings["volts"]
                self._has_battery_warning = True
                text = f"My battery is low: {volts:.1f} volts. The link may drop when I drive."
                notices.append(Notice("warning", text))
        return notices

    def close(self) -> None:
        self._link.close()
        self._shutdown_hooks.uninstall()

    def _warn_if_camera_reversed(self) -> None:
        if self.calibration.camera_looks_behind and not self._has_used_camera:
            with self._link.lock:
                self._link.notices.append(Notice("warning", _REAR_CAMERA_WARNING))
        self._has_used_camera = True

    def _get_raw(self, sensors: Collection[str]) -> RawReadings:
        with self._link.lock:
            return self._link.poller.get_latest([*map(ScribblerSensor, sensors)], time.monotonic())

    def _read_beams(self) -> list[int]:
        readings = []
        for _ in range(3):
            self.refresh({ScribblerSensor.OBSTACLE}).wait(3)
            readings += [max(raw) for raw in self._get_raw({ScribblerSensor.OBSTACLE}).values()]
        return readings
