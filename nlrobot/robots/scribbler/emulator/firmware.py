"""The wire protocol of a Scribbler and its Fluke, backed by the simulator."""

import math
import struct
from dataclasses import dataclass

from nlrobot.robots.scribbler.emulator import fluke_camera
from nlrobot.robots.scribbler.emulator.wheels import S2Wheels
from nlrobot.robots.scribbler.sensors import ScribblerSensor
from nlrobot.robots.simulator.simulator import Simulator

_PACKET_BYTES = 9
_MODELS = {1: ("Scribbler", "2.6.2"), 2: ("Scribbler2", "1.1.5")}  # name and latest firmware version
_FLUKE_VERSIONS = ("", "2.9.1", "3.0.5")
# The argument byte count of each opcode that the Fluke handles itself.
_FLUKE_ARGUMENT_BYTES = {85: 0, 86: 0, 87: 0, 89: 0, 90: 4, 116: 0, 117: 0, 118: 8, 120: 1, 126: 1}
_FLUKE_ARGUMENT_BYTES |= {95: 0, 127: 7, 128: 1, 131: 2, 137: 0, 138: 1}
_SENSOR_BLOCK_SLICES = {70: slice(2, 8), 73: slice(0, 2), 76: slice(8, 10), 79: slice(10, 11)}
_LEDS = ("left", "centre", "right")
_FLUKE_2_STEP, _FLUKE_1_FULL_SCALE = 640, 1100
_S1_MAX_LIGHT_COUNT = 60_000  # Above this count, the measurement times out and reads 0.
_S2_ROOM_LEVEL, _S2_MAX_LEVEL = 875, 4095


@dataclass
class Firmware:
    simulator: Simulator
    model: int = 2
    fluke: int = 2  # 0 for a serial cable
    stores_fluke_forward: bool = True
    name: str = "Scribby"
    version: str = ""  # robot firmware version; empty for the latest
    fluke_version: str = ""
    speed_ratio: float = 1  # fraction of speed left under load or a weak battery
    # These three durations are undocumented, so they are estimates.
    boot_s: float = 3  # The boot time of an S2 on a serial cable.
    blob_s: float = 0.15
    picture_s: float = 1

    def __post_init__(self) -> None:
        self.version = self.version or _MODELS[self.model][1]
        self.fluke_version = self.fluke_version or _FLUKE_VERSIONS[self.fluke]
        self.has_endless_tone = False
        self._s2_wheels = S2Wheels(self.simulator) if self.model == 2 else None
        self._colour_bounds = bytes(6)

    @property
    def startup_delay_s(self) -> float:
        """Seconds that input is ignored after opening the port, which pulses the reset line."""
        return self.boot_s if (self.model, self.fluke) == (2, 0) else 0

    def advance(self, seconds: float) -> None:
        if self._s2_wheels:
            self._s2_wheels.advance(seconds, self.speed_ratio)
        else:
            self.simulator.advance(seconds)

    def get_request_length(self, opcode: int) -> int:
        """Return the length in bytes of a request that starts with `opcode`."""
        if not (self.fluke and opcode in _FLUKE_ARGUMENT_BYTES):
            return _PACKET_BYTES
        return 1 + (11 if (opcode, self.fluke) == (127, 2) else _FLUKE_ARGUMENT_BYTES[opcode])

    def get_processing_time_s(self, request: bytes) -> float:
        """Return the delay before replying to `request`. A tone's reply is sent when it ends."""
        if self.fluke and request[0] in (95, 138):
            return self.blob_s if request[0] == 95 else self.picture_s
        return int.from_bytes(request[1:3]) / 1000 if request[0] in (113, 114) else 0

    def handle_request(self, request: bytes) -> bytes:
        opcode = request[0]
        if self.fluke and opcode in _FLUKE_ARGUMENT_BYTES:
            return self._handle_fluke_request(request)
        if opcode == 80:
            echo = "P        " * (self.model == 1 and not self.fluke)
            fluke = f"fluke:{self.fluke_version}," if self.fluke else ""
            robot = f"Robot-Version:{self.version},Robot:{_MODELS[self.model][0]},Mode:Serial\n"
            return (fluke + echo + robot).encode()
        if opcode == 171:
            return request + self._read_encoders(preserve_counts=bool(request[1]))
        if opcode == 109 and self.fluke and self.stores_fluke_forward:
            swapped_speeds = (max(0, 200 - request[2]), max(0, 200 - request[1]))
            request = bytes([opcode, *swapped_speeds]) + request[3:]
        self._execute_command(request)
        name = self.name.encode().ljust(16, b"\0")
        stored_replies = {78: name[:8], 64: name[8:16], 81: bytes([127] * 8)}
        return request + stored_replies.get(
            opcode, self._read_sensor_block()[_SENSOR_BLOCK_SLICES.get(opcode, slice(11))]
        )

    def _execute_command(self, packet: bytes) -> None:
        opcode = packet[0]
        if opcode in (108, 109):
            right, left = (min(200, value) - 100 for value in packet[1:3]) if opcode == 109 else (0, 0)
            if self._s2_wheels:
                self._s2_wheels.set_speeds(left, right)
            else:
                scale = self.speed_ratio / 100
                self.simulator.set_wheels(left * scale, right * scale, math.inf)
        elif opcode in (113, 114):
            self.has_endless_tone |= self.model == 2 and packet[1:3] == bytes(2)
        elif 99 <= opcode <= 104:
            self.simulator.set_switch(_LEDS[(opcode - 99) // 2], opcode % 2 == 1)
        elif opcode in (105, 106):
            for name in _LEDS:
                self.simulator.set_switch(name, opcode == 105)

    def _read_encoders(self, preserve_counts: bool) -> bytes:
        if not self._s2_wheels or self.version < "1.1":
            return b""  # This model or firmware version does not support the encoder opcode.
        counts = self._s2_wheels.counts
        self._s2_wheels.counts = counts if preserve_counts else [0, 0]
        return struct.pack(">ii", *map(round, counts))

    def _convert_light(self, simulated_reading: int) -> int:
        if self.model == 1:
            return 0 if simulated_reading > _S1_MAX_LIGHT_COUNT else simulated_reading
        brightness = (65535 / max(1, simulated_reading) - 1) / 4
        light_level = max(0, min(_S2_MAX_LEVEL, round(_S2_ROOM_LEVEL * brightness)))
        return light_level if self.version < "1.0.2" else 65535 - light_level

    def _read_sensor_block(self) -> bytes:
        raw = self.simulator.read_raw(
            [ScribblerSensor.IR, ScribblerSensor.LIGHT, ScribblerSensor.LINE, ScribblerSensor.STALL]
        )
        light = b"".join(self._convert_light(value).to_bytes(2) for value in raw[ScribblerSensor.LIGHT])
        return bytes(raw[ScribblerSensor.IR]) + light + bytes(raw[ScribblerSensor.LINE] + raw[ScribblerSensor.STALL])

    def _handle_fluke_request(self, request: bytes) -> bytes:
        opcode = request[0]
        if opcode in (85, 86, 87):
            beams = self.simulator.read_raw([ScribblerSensor.OBSTACLE])[ScribblerSensor.OBSTACLE]
            if self.fluke == 1:
                return beams[opcode - 85].to_bytes(2)
            return (min(10, round(6 * beams[1] / _FLUKE_1_FULL_SCALE)) * _FLUKE_2_STEP).to_bytes(2)
        if opcode == 89:
            return self.simulator.read_raw([ScribblerSensor.BATTERY])[ScribblerSensor.BATTERY][0].to_bytes(2)
        if opcode == 90:
            is_nose_first = request[1:] == bytes(4) and not self.stores_fluke_forward
            return b"\xdf" if is_nose_first else b"\xff"
        if opcode == 95:
            return fluke_camera.detect_blob(self.simulator.get_scene(), self.fluke, self._colour_bounds)
        if opcode in (137, 138):
            header, scan = fluke_camera.encode_jpeg(self.simulator.get_scene(), self.fluke)
            # Three unused timing values follow the scan.
            return len(header).to_bytes(2, "little") + header if opcode == 137 else scan + bytes(12)
        if opcode == 118:
            self._colour_bounds = request[3:]
        if opcode == 128:
            self.stores_fluke_forward = request[1] == 1
        return b""
