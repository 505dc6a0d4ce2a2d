"""The Thymio's I/O thread. Each exchange sends changed outputs and reads all sensors."""

import threading
import time
from collections import deque
from contextlib import suppress

from nlrobot.robots.protocol import LinkError, Notice
from nlrobot.robots.thymio import program
from nlrobot.robots.thymio.aseba import AsebaClient
from nlrobot.robots.thymio.motion_timer import MotionTimer
from nlrobot.robots.thymio.sensors import MAX_MOTOR_TARGET, ThymioSensor, to_distance_m

RawReadings = dict[str, tuple[int, ...]]
Colour = tuple[int, int, int]  # each channel from 0 to 32
LED_OFF: Colour = (0, 0, 0)

_VARIABLES = {
    ThymioSensor.PROXIMITY: ("prox.horizontal",),
    ThymioSensor.GROUND: ("prox.ground.delta",),
    ThymioSensor.BUTTONS: tuple(f"button.{n}" for n in ("backward", "left", "center", "forward", "right")),
    ThymioSensor.CHARGE: ("_vbat",),  # This variable does not exist in Aseba Playground.
}
_EXCHANGE_INTERVAL_S, _RETRY_INTERVAL_S, _HEARTBEAT_TIMEOUT_S = 0.025, 1, 1.5
# The Thymio has no bumper. Its proximity sensors update at 10 Hz, which is almost 2 cm of travel at full speed.
_STALL_DISTANCE_M = 0.032
_SPIKE_RANGE = range(3600, 3950)


class ThymioLink:
    """The I/O thread. Public attributes are shared with the control loop under `lock`."""

    def __init__(self, port: str, reconnect: bool) -> None:
        """Connect to `port` and start the I/O thread. Raises LinkError."""
        self.lock = threading.Condition()  # notified when the wheel speeds change
        self.timer, self.veer = MotionTimer(), 0.0
        self.lights = dict.fromkeys(program.LIGHTS, LED_OFF)
        self.tone_hz = 0
        self.raw: RawReadings = {}  # replaced on each exchange; empty while disconnected
        self.refresh_events: list[threading.Event] = []  # set after the next exchange
        self.notices: list[Notice] = []
        self.round_trips_s: deque[float] = deque(maxlen=9)
        self._port, self._should_reconnect = port, reconnect
        self._is_closing = False
        self._connect()
        self._thread = threading.Thread(target=self._run, name="nlrobot-link", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Block until the stop command has been sent."""
        with self.lock:
            self._is_closing, is_connected = True, bool(self.raw)
            self.lock.notify_all()
        if is_connected:
            self._thread.join(3)

    def _connect(self) -> None:
        self._aseba = aseba = AsebaClient(self._port)
        self.description = node_info = aseba.description
        try:
            try:
                bytecode, self._addresses = program.compile_bytecode(node_info), program.get_addresses(node_info)
                aseba.write_variables(self._addresses["timer.period"], program.TICK_MS)
            except LookupError, ValueError:
                raise LinkError(f'That is no Thymio II: it calls itself "{node_info.name}".') from None
            aseba.write_variables(node_info.first_free_address, *[0] * len(program.PROGRAM_VARIABLES))
            aseba.load_and_run(bytecode)
            aseba.request_variables(version_addresses := node_info.variables.get("_fwversion", range(1)))
            self.firmware = aseba.receive_variables(version_addresses)[0]
            self._sent_lights: dict[str, Colour] = {}
            self._sent_hz, self._heartbeat_s = 0, time.monotonic()
            self._sync_state()
        except BaseException:
            aseba.close()
            raise

    def _run(self) -> None:
        while True:
            try:
                while not self._is_closing:
                    start_s, requested_speeds = time.monotonic(), self.timer.requested
                    self._sync_state()
                    with self.lock:
                        if requested_speeds == self.timer.requested and not self._is_closing:
                            self.lock.wait(start_s + _EXCHANGE_INTERVAL_S - time.monotonic())
                self._mark_disconnected()
                self.lights = dict.fromkeys(self.lights, LED_OFF)
                self._sync_state()
            except Exception as error:
                self._mark_disconnected(str(error) if isinstance(error, LinkError) else repr(error))
            with suppress(
                LinkError
            ):  # Zero the motor targets directly, in case another program has replaced the on-board program.
                self._aseba.write_variables(self._addresses["motor.left.target"], 0)
                self._aseba.write_variables(self._addresses["motor.right.target"], 0)
                self._aseba.flush()
            self._aseba.close()
            self._mark_disconnected()
            if not self._retry_connect():
                return

    def _mark_disconnected(self, reason: str = "") -> None:
        with self.lock:
            self.raw, self.timer, self.tone_hz = {}, MotionTimer(), 0
            while self.refresh_events:
                self.refresh_events.pop().set()
            if reason:
                text = f"I've lost the link to the robot: {reason}. Its wheels stop by themselves."
                will_retry = self._should_reconnect and not self._is_closing
                text += " I'm keeping my rules, and trying to reconnect." if will_retry else ""
                self.notices.append(Notice("lost", text))

    def _retry_connect(self) -> bool:
        while True:
            with self.lock:
                if not self._should_reconnect or self.lock.wait_for(lambda: self._is_closing, _RETRY_INTERVAL_S):
                    return False
                self.timer.request_speeds((0, 0), 0)
            with suppress(LinkError):
                self._connect()
                with self.lock:
                    text = "The link is back, and the robot is stopped. My rules are as they were."
                    self.notices.append(Notice("restored", text))
                return True

    def _sync_state(self) -> None:
        aseba, variables, start_s = self._aseba, self.description.variables, time.monotonic()
        counter_range = range(self._addresses["driven"], self._addresses["quiet"] + 1)
        ranges = [variables[n] for names in _VARIABLES.values() for n in names if n in variables]
        sensor_range = range(min(span.start for span in ranges), max(span.stop for span in ranges))
        aseba.request_variables(counter_range)
        with self.lock:
            timer, event_count = self.timer, len(self.refresh_events)
            self._send_speeds()
            self._send_changed_outputs()
        aseba.request_variables(sensor_range)
        (driven_ms, tick_count), values = aseba.receive_variables(counter_range), aseba.receive_variables(sensor_range)
        self._heartbeat_s = start_s if tick_count else self._heartbeat_s
        if start_s - self._heartbeat_s > _HEARTBEAT_TIMEOUT_S:
            raise LinkError("my program on it has been stopped")
        raw: RawReadings = {
            sensor: tuple(values[address - sensor_range.start] for name in names for address in variables[name])
            for sensor, names in _VARIABLES.items()
            if names[0] in variables
        }
        if ThymioSensor.CHARGE not in raw:
            raw[ThymioSensor.PROXIMITY] = _filter_spikes(raw[ThymioSensor.PROXIMITY], self.raw)
        with self.lock:
            timer.record_count(driven_ms)
            self.raw = raw | {ThymioSensor.STALL: (int(timer.is_blocked),)}
            self.round_trips_s.append(time.monotonic() - start_s)
            for _ in range(event_count):
                self.refresh_events.pop(0).set()

    def _send_speeds(self) -> None:
        forward_speed, proximities = sum(self.timer.requested), self.raw.get(ThymioSensor.PROXIMITY, (0,) * 7)
        gap_m = to_distance_m(proximities[:5] if forward_speed > 0 else proximities[5:])
        self.timer.is_blocked = bool(forward_speed) and gap_m < _STALL_DISTANCE_M
        (left, right), limit_ms, resets_count = self.timer.take_command()
        if left == right:
            left, right = left * min(1, 1 + self.veer), right * min(1, 1 - self.veer)
        targets = round(MAX_MOTOR_TARGET * left), round(MAX_MOTOR_TARGET * right)
        self._aseba.write_variables(self._addresses["left"], *targets, limit_ms, *([0] if resets_count else []))
        self._aseba.write_variables(self._addresses["quiet"], 0)

    def _send_changed_outputs(self) -> None:
        if self.tone_hz != self._sent_hz:
            self._sent_hz = self.tone_hz
            # A duration of 0 plays indefinitely, and -1 stops the tone.
            self._aseba.write_variables(self._addresses["hz"], self.tone_hz, 0 if self.tone_hz else -1, 1)
        if self.lights != self._sent_lights:
            self._sent_lights = dict(self.lights)
            levels = (level for colour in self.lights.values() for level in colour)
            self._aseba.write_variables(self._addresses["centre_r"], *levels, 1)


def _filter_spikes(proximities: tuple[int, ...], previous_raw: RawReadings) -> tuple[int, ...]:
    """Return `proximities` with spikes corrected, by comparison with `previous_raw`.

    In Aseba Playground, a sensor at the limit of its range returns the sum of its three rays.
    """
    pairs = zip(proximities, previous_raw.get(ThymioSensor.PROXIMITY, proximities), strict=True)
    return tuple(
        current_reading // 3
        if current_reading in _SPIKE_RANGE and previous_reading < _SPIKE_RANGE.stop / 2
        else current_reading
        for current_reading, previous_reading in pairs
    )
