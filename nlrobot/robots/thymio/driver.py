"""The `Robot` implementation for a real Thymio."""

import math
import threading
from collections.abc import Callable, Collection
from dataclasses import replace
from statistics import median
from typing import Self

from nlrobot.robots import calibration as shared_calibration
from nlrobot.robots.hardware import PEN_WARNINGS, DriverOptions, HardwareRobot
from nlrobot.robots.protocol import CalibrationDialogue, CalibrationValues, ElapsedOutput, LinkError, Notice, Sample
from nlrobot.robots.shutdown_hooks import ShutdownHooks
from nlrobot.robots.thymio.discovery import resolve_port
from nlrobot.robots.thymio.io_thread import LED_OFF, Colour, RawReadings, ThymioLink
from nlrobot.robots.thymio.sensors import TRACK_WIDTH_M, ThymioCalibration, ThymioSensor, make_capabilities, make_sample
from nlrobot.world.geometry import offset_point
from nlrobot.world.pen import Pen

_VALID_RANGES = shared_calibration.VALID_RANGES | {"tape_below": (20, 1000)}
_MAX_LED_LEVEL = 32


def connect(options: DriverOptions) -> ThymioDriver:
    """Connect to the Thymio that `options` specifies. Raises LinkError."""
    if options.tail_first:
        raise LinkError("A Thymio has no Fluke, so it can't drive Fluke first.")
    return ThymioDriver(options)


class ThymioDriver(HardwareRobot):
    def __init__(self, options: DriverOptions) -> None:
        super().__init__("Thymio", options.world)
        self._link = link = ThymioLink(port := resolve_port(options.address), options.reconnect)
        self._shutdown_hooks = ShutdownHooks(link.close)
        self._shutdown_hooks.install()
        self.port, self.firmware = port.removeprefix("socket://"), link.firmware
        self.robot_name = f"Thymio {link.description.node}{' over TCP' * (port != self.port)}"
        self._last_polled_readings: RawReadings = {}
        self._tone_s, self._has_battery_warning = 0.0, False
        has_battery = "_vbat" in link.description.variables
        self._sensors = [sensor for sensor in ThymioSensor if sensor is not ThymioSensor.CHARGE or has_battery]
        self._set_calibration(ThymioCalibration())

    def _set_calibration(self, calibration: ThymioCalibration) -> None:
        self.calibration, self._link.veer = calibration, calibration.veer
        default_capabilities = make_capabilities(calibration, self._sensors, simulated=False)
        self.capabilities = replace(default_capabilities, warnings=PEN_WARNINGS)

    @property
    def calibrator(self) -> Self:
        return self

    def run_calibration(self) -> CalibrationDialogue:
        previous_calibration = self.calibration
        values = yield from shared_calibration.measure_motion(
            previous_calibration.full_speed_m_s, previous_calibration.veer, TRACK_WIDTH_M
        )
        values |= yield from shared_calibration.measure_threshold(
            "tape_below",
            "Stand me on the bare floor.",
            "Put my nose over your black tape.",
            lambda: [*self._read_sensor(ThymioSensor.GROUND)],
            is_inverted=True,
        )
        return values and shared_calibration.fill_missing_values(values, previous_calibration, _VALID_RANGES)

    def apply_calibration(self, values: CalibrationValues) -> None:
        self._set_calibration(ThymioCalibration(**shared_calibration.validate_values(values, _VALID_RANGES)))

    @property
    def is_connected(self) -> bool:
        return bool(self._link.raw)

    @property
    def round_trip_s(self) -> float:
        with self._link.lock:
            return median(self._link.round_trips_s)

    def read(self, sensors: Collection[str]) -> list[Sample]:
        raw = self._link.raw
        return [make_sample(sensor, raw[sensor], self.calibration) for sensor in sensors if sensor in raw]

    def poll(self, sensors: frozenset[str]) -> list[Sample]:
        previous_readings, self._last_polled_readings = self._last_polled_readings, self._link.raw
        if not self._last_polled_readings:
            return [Sample(sensor, {}) for sensor in sensors]
        return [] if self._last_polled_readings is previous_readings else self.read(sensors)

    def refresh(self, sensors: Collection[str]) -> threading.Event:
        done_event = threading.Event()
        with self._link.lock:
            if sensors and self.is_connected:
                self._link.refresh_events.append(done_event)
            else:
                done_event.set()
        return done_event

    def set_wheels(self, left: float, right: float, duration_s: float, is_timed: bool = True) -> None:
        with self._link.lock:
            timer = self._link.timer
            if (left, right) != timer.requested:
                self._link.lock.notify_all()
            timer.request_speeds((left, right), duration_s)

    def set_tone(self, hz: float | None, duration_s: float) -> None:
        self._link.tone_hz, self._tone_s = round(hz or 0), duration_s

    def set_switch(self, name: str, on: bool | str) -> None:
        if name == "pen":
            self._tracker.pen_down = bool(on)
        else:
            with self._link.lock:
                self._link.lights[name] = _to_led_levels("white" if on is True else on) if on else LED_OFF

    def capture_image(self) -> Callable[[], bytes]:
        raise LinkError(self.capabilities.unsupported["camera"])

    def advance(self, seconds: float) -> ElapsedOutput:
        with self._link.lock:
            driven_s, segments = self._link.timer.collect_travel()
        tracker, calibration = self._tracker, self.calibration
        for (left, right), elapsed_s in segments:
            turn_rad = math.radians((right - left) / 2 * calibration.full_spin_deg_s * elapsed_s)
            if distance_m := (left + right) / 2 * calibration.full_speed_m_s * elapsed_s:
                tracker.translate(*offset_point(0, 0, tracker.heading + turn_rad / 2, distance_m, 0))
            tracker.rotate(turn_rad)
        return ElapsedOutput(driven_s, min(seconds, self._tone_s))

    def drain_notices(self) -> list[Notice]:
        with self._link.lock:
            notices, self._link.notices = self._link.notices, []
        for battery in self.read({ThymioSensor.CHARGE}):
            if battery.readings["battery_low"] and not self._has_battery_warning:
                self._has_battery_warning, volts = True, battery.readings["volts"]
                notices.append(Notice("warning", f"My battery is low: {volts:.1f} volts."))
        return notices

    def close(self) -> None:
        self._link.close()
        self._shutdown_hooks.uninstall()

    def _read_sensor(self, sensor: ThymioSensor) -> tuple[int, ...]:
        self.refresh({sensor}).wait(3)
        return self._link.raw.get(sensor, ())


def _to_led_levels(colour: str) -> Colour:
    red, green, blue = (round(_MAX_LED_LEVEL * channel / 255) for channel in bytes.fromhex(Pen(colour).rgb[1:]))
    return red, green, blue
