"""A blocking client built on myro's `Scribbler` class. Each call is one round trip."""

import re
import struct
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from nlrobot.robots.protocol import LinkError
from nlrobot.robots.scribbler.sensors import (
    BATTERY_STEPS_PER_VOLT,
    MIN_NEAR_PATCHES,
    LightScale,
    RawReadings,
    ScribblerSensor,
)
from nlrobot.robots.scribbler.transport import camera
from nlrobot.robots.scribbler.transport.myro_loader import load_scribbler_module
from nlrobot.robots.scribbler.transport.serial_port import PACKET_BYTES, SerialPort

_IDENTIFY_TIMEOUT_S, _CONNECT_TIMEOUT_S = 4, 12
_MAX_OBSTACLE = 6400
_BEAM_REQUESTS = bytes([85, 86, 87])
_READ_ENCODERS = bytes([171, 1]).ljust(PACKET_BYTES, b"\0")  # The argument 1 preserves the encoder counts.
_MIN_TONE_S = 0.001  # a zero-length tone may never end on an S2
_CONNECT_HINT = "Check that the robot is switched on, that its batteries are fresh, and that it has the IPRE firmware."


@dataclass(frozen=True)
class ScribblerIdentity:
    name: str
    model: str  # "Scribbler" or "Scribbler2"
    firmware: str
    fluke: int  # 1 or 2; 0 for a serial cable
    fluke_firmware: str
    stores_fluke_forward: bool

    @property
    def is_s2(self) -> bool:
        return self.model.lower() == "scribbler2"

    @property
    def light_scale(self) -> LightScale:
        if not self.is_s2:
            return LightScale.S1
        return LightScale.EARLY_S2 if () < _parse_version(self.firmware) < (1, 0, 2) else LightScale.S2

    @property
    def has_encoders(self) -> bool:
        return self.is_s2 and _parse_version(self.firmware) >= (1, 1)

    @property
    def can_send_pictures(self) -> bool:
        return _parse_version(self.fluke_firmware) >= (2, 7, 8)


def _parse_version(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


class ScribblerClient:
    def __init__(self, port_name: str, on_answer: Callable[[], None] = lambda: None, may_restart: bool = True) -> None:
        """Open `port_name`, send a stop command, and identify the robot. Raises LinkError."""
        scribbler_class = _make_scribbler_class()
        self._port = SerialPort(port_name)
        try:
            (self._port.wait_for_boot if may_restart else self._port.send_stop)()
            self._myro = scribbler_class(self._port, on_answer)
            self.identity = self._read_identity()
            self._port.deadline = None
        except Exception as error:
            self.abort()
            reason = error if isinstance(error, LinkError) else "its replies made no sense"
            raise LinkError(f"I found no Scribbler on {port_name}: {reason}. {_CONNECT_HINT}") from None

    def read_body_sensors(self) -> RawReadings:
        with self._port.validate_exchange():
            self._myro.get("stall")  # "stall" is the only myro getter that fetches all body sensors.
        return self._get_last_sensors()

    def set_wheels(self, left: float, right: float) -> RawReadings:
        """Send the wheel speeds `left` and `right`, before any reversal by a Fluke, and return the sensor readings."""
        with self._port.validate_exchange():
            if left or right:
                # Add 0.004, because myro rounds each speed down to a multiple of 0.01.
                self._myro.motors(round(left, 2) + 0.004, round(right, 2) + 0.004)
            else:
                self._myro.stop()
        return self._get_last_sensors()

    def set_led(self, name: str, on: bool) -> None:
        with self._port.validate_exchange():
            self._myro.set("led", name, "on" if on else "off")

    def beep(self, seconds: float, hz: float) -> None:
        with self._port.validate_exchange():
            self._myro.beep(max(seconds, _MIN_TONE_S) + 0.0005, round(hz))

    def read_obstacle(self) -> RawReadings:
        with self._port.validate_exchange():
            if self.identity.fluke == 2:
                beams = (self._myro.getObstacle("center"),) * 3
            else:
                # Requesting all three beams at once takes one round trip instead of three.
                self._port.write_ahead(_BEAM_REQUESTS)
                beams = tuple(self._myro.getObstacle())
        if max(beams) > 2 * _MAX_OBSTACLE:
            raise LinkError("its reply was garbled")
        return {ScribblerSensor.OBSTACLE: beams}

    def read_battery(self) -> RawReadings:
        with self._port.validate_exchange():
            return {ScribblerSensor.BATTERY: (round(self._myro.getBattery() * BATTERY_STEPS_PER_VOLT),)}

    def read_encoders(self) -> tuple[int, int]:
        """Return the body's left and right counts. myro's own reader fails on Python 3."""
        with self._port.validate_exchange():
            self._port.write(_READ_ENCODERS)
            left, right = struct.unpack(">ii", self._port.read(PACKET_BYTES + 8)[PACKET_BYTES:])
        return left, right

    def detect_colour(self, colour: ScribblerSensor, obstacle_threshold: float) -> RawReadings:
        patch_count, column = camera.read_blob(self._port, self.identity.fluke, colour)
        beams = self.read_obstacle()[ScribblerSensor.OBSTACLE] if patch_count >= MIN_NEAR_PATCHES else (0,)
        return {colour: (patch_count, column, int(max(beams) > obstacle_threshold))}

    def read_picture(self) -> bytes:
        return camera.read_jpeg(self._port)

    def close(self) -> None:
        self._port.close()

    def abort(self) -> None:
        self._port.send_stop()
        self._port.close()

    def _get_last_sensors(self) -> RawReadings:
        raw = self._myro.getLastSensors()
        if not {*raw["ir"], *raw["line"], raw["stall"]} <= {0, 1}:
            raise LinkError("its reply was garbled")
        return {
            ScribblerSensor.IR: tuple(raw["ir"]),
            ScribblerSensor.LIGHT: tuple(raw["light"]),
            ScribblerSensor.LINE: tuple(raw["line"]),
            ScribblerSensor.STALL: (raw["stall"],),
        }

    def _read_identity(self) -> ScribblerIdentity:
        robot = self._myro
        fluke_model = 0 if not robot.dongle else 2 if robot.dongle_version >= [3] else 1
        return ScribblerIdentity(
            name=robot.known_name,
            model=robot.known_info["robot"],
            firmware=robot.known_info.get("robot-version", "unknown"),
            fluke=fluke_model,
            fluke_firmware=robot.dongle or "",
            stores_fluke_forward=bool(fluke_model) and robot.get("forwardness") == "fluke-forward",
        )


@cache
def _make_scribbler_class() -> Any:
    """Subclass myro's `Scribbler` to try one port once and check that a robot replied."""

    class CheckedScribbler(load_scribbler_module().Scribbler):  # type: ignore[misc]
        def __init__(self, port: SerialPort, on_answer: Callable[[], None]) -> None:
            self._port, self._on_answer = port, on_answer
            port.deadline = time.monotonic() + _IDENTIFY_TIMEOUT_S
            super().__init__("given")

        def open(self) -> None:
            self.ser = self._port
            self.lock = (
                threading.RLock()
            )  # Use a reentrant lock, because an exception in myro's `beep` leaves the lock held.

        def manual_flush(self) -> None:
            self._port.is_draining = True
            try:
                super().manual_flush()
            finally:
                self._port.is_draining = False

        def getInfo(self) -> dict[str, str]:
            info: dict[str, str] = super().getInfo()
            self.known_info = info
            if "robot" not in self.known_info:
                is_fluke_only = "fluke" in self.known_info
                raise LinkError("only the Fluke answered" if is_fluke_only else "it did not answer")
            self._port.deadline = time.monotonic() + _CONNECT_TIMEOUT_S
            self._on_answer()
            return info

        def get(self, sensor: str = "all", *position: object) -> Any:
            value = super().get(sensor, *position)
            if sensor == "name":
                self.known_name: str = value
            return value

    return CheckedScribbler
