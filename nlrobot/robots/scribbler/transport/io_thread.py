"""The Scribbler's I/O thread, which keeps blocking serial calls off the other threads."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from nlrobot.robots.protocol import LinkError, Notice
from nlrobot.robots.scribbler.encoders import Encoders
from nlrobot.robots.scribbler.motors import STOPPED, Motors, Speeds, SteppedMotors, scale_speeds
from nlrobot.robots.scribbler.sensors import COLOURS, ScribblerSensor
from nlrobot.robots.scribbler.transport.client import ScribblerClient, ScribblerIdentity
from nlrobot.robots.scribbler.transport.myro_loader import load_scribbler_module
from nlrobot.robots.scribbler.transport.polling import Query, SensorPoller
from nlrobot.robots.scribbler.transport.wheel_timer import WheelTimer

_OPEN_TIMEOUT_S = 11  # Opening a Bluetooth port can block indefinitely.
_RETRY_INTERVAL_S = 1
_TONE_SLICE_S = 0.1  # Tones are sent in slices, because a tone blocks the robot and the link while it plays.
_TICK_S = 0.06  # time for the control loop to react to a reading
_MAX_PENDING_PICTURES, _PICTURE_TIMEOUT_S = (
    12,
    20,
)  # The queue size limit, and the timeout per pending picture in `close`.
_MAX_UNCHECKED_S = 1.5  # After this much unchecked travel time, an encoder error cannot be localised.
_ENCODER_WARNING = "My wheel counts don't match how I am driving, so I am going by time instead."

IoJob = Callable[[ScribblerClient], None]


class ScribblerLink:
    """The I/O thread. Public attributes are shared with the control loop under `lock`."""

    def __init__(self, port: str, reconnect: bool) -> None:
        self.lock = threading.Condition()  # notified when there is new output to send
        self.wheels = WheelTimer()
        self.leds: dict[str, bool] = {}
        self.tone_hz: float | None = None
        self.tone_budget_s = self.tone_played_s = 0.0
        self.notices: list[Notice] = []
        self.is_connected = False
        self.round_trips_s: deque[float] = deque([0.05], maxlen=5)
        self._port, self._should_reconnect = port, reconnect
        self._pictures: deque[Future[bytes]] = deque()
        self._blob_times_s: deque[float] = deque([0.4], maxlen=3)
        self._encoders, self._has_baseline_counts, self._has_encoder_warning = Encoders(), False, False
        self._sent_led_states: dict[str, bool] = {}
        self._idle_until = 0.0
        self._has_sent_output = self._is_closing = False
        self._failure: Exception | None = None
        self._response_event, self._connect_event = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="nlrobot-link", daemon=True)
        self.identity: ScribblerIdentity
        self.poller: SensorPoller

    def connect(self) -> None:
        """Start the I/O thread and block until it has connected. Raises LinkError."""
        load_scribbler_module()  # Import myro on the calling thread, because the import redirects stdout.
        self._thread.start()
        if not self._response_event.wait(_OPEN_TIMEOUT_S):
            raise LinkError(f"I can't open {self._port}: it hangs. Try pairing the robot again.")
        while not self._connect_event.wait(0.1):  # poll, so that Windows can deliver Ctrl-C
            pass
        if self._failure:
            raise self._failure

    def close(self) -> None:
        """Block until the stop command is sent and pending pictures are received."""
        with self.lock:
            self._is_closing = True
            self.lock.notify_all()
        if self.is_connected:
            self._thread.join(4 + _PICTURE_TIMEOUT_S * len(self._pictures))

    def request_picture(self) -> Future[bytes]:
        """Queue a capture and return a future for its JPEG.

        The wheels are paused during the transfer, because it would block a stop command.
        """
        future = Future[bytes]()
        with self.lock:
            if self._is_closing or not self.is_connected:
                future.set_exception(LinkError("I couldn't take a picture: the link is down."))
            elif len(self._pictures) >= _MAX_PENDING_PICTURES:
                message = "I skipped a picture, because my camera was still busy."
                future.set_exception(LinkError(message))
            else:
                self._pictures.append(future)
                self.lock.notify_all()
        return future

    def _run(self) -> None:
        try:
            client: ScribblerClient | None = ScribblerClient(self._port, self._response_event.set)
            assert client
            self.identity, self.poller = client.identity, SensorPoller(client.identity.fluke > 0)
            self._reset_state()
        except Exception as error:
            self._failure, client = error, None
        self._response_event.set()
        self._connect_event.set()
        while client:
            try:
                while job := self._wait_for_job():
                    job(client)
                client.set_wheels(*STOPPED)
                for name in [name for name, on in self._sent_led_states.items() if on]:
                    client.set_led(name, False)
                client.close()
                self.is_connected = False
                return
            except Exception as error:
                client.abort()
                self._on_disconnect(str(error) if isinstance(error, LinkError) else repr(error))
            client = self._retry_connect()

    def _reset_state(self) -> None:
        identity = self.identity
        self.wheels = WheelTimer(SteppedMotors(identity.has_encoders) if identity.is_s2 else Motors())
        self._encoders, self._has_baseline_counts = Encoders(), not identity.has_encoders
        self.is_connected, self._sent_led_states = True, {}

    def _on_disconnect(self, reason: str) -> None:
        text = f"I've lost the link to the robot: {reason}. It may still be driving, so pick it up or switch it off."
        if self._should_reconnect and not self._is_closing:
            text += " I'm keeping my rules, and trying to reconnect."
        with self.lock:
            self.is_connected, self.wheels, self.tone_hz = False, WheelTimer(), None
            self.poller.reset()
            while self._pictures:
                failure = LinkError("I couldn't take a picture: the link failed as it was sent.")
                self._pictures.popleft().set_exception(failure)
            self.notices.append(Notice("lost", text))

    def _retry_connect(self) -> ScribblerClient | None:
        while True:
            with self.lock:
                if not self._should_reconnect or self.lock.wait_for(lambda: self._is_closing, _RETRY_INTERVAL_S):
                    return None
            try:
                client = ScribblerClient(self._port, may_restart=not self.identity.fluke)
            except LinkError:
                continue
            # Reject a different robot: its sensors, speeds and directions may differ.
            if client.identity != self.identity:
                client.close()
                continue
            with self.lock:
                self._reset_state()
                text = "The link is back, and the robot is stopped. My rules are as they were."
                self.notices.append(Notice("restored", text))
            return client

    def _wait_for_job(self) -> IoJob | None:
        with self.lock:
            while self._pictures or not self._is_closing:
                job, wait_s = self._select_job(time.monotonic())
                if job:
                    return job
                self.lock.wait(wait_s)
        return None

    def _select_job(self, now: float) -> tuple[IoJob | None, float]:
        """Return the next job, or None and the seconds to wait.

        Wheel commands have priority; sensor reads and other outputs alternate.
        """
        round_trip_s = max(self.round_trips_s)
        if not self._has_baseline_counts:  # read the initial encoder counts
            return self._read_encoders, 0
        is_paused = bool(self._pictures) or self.poller.is_camera_overdue(now)
        if (speeds := self.wheels.take_command(now, round_trip_s, is_paused)) is not None:
            return lambda client: self._send_speeds(client, speeds), 0
        if self._pictures:
            return self._fetch_picture, 0
        # No request may be in flight when a move is due to end.
        until_stop_s = self.wheels.get_time_to_stop_s(now)
        if until_stop_s < 1.25 * round_trip_s:
            return None, until_stop_s
        if now < self._idle_until:
            return None, min(until_stop_s, self._idle_until - now)
        is_moving, has_counts = self.wheels.sent_speeds != STOPPED, self.wheels.has_unchecked_travel
        can_use_camera = until_stop_s > 1.25 * max(self._blob_times_s)
        query, due_s = self.poller.select_query(now, is_moving, has_counts, can_use_camera)
        should_read_first = due_s <= 0 and (self._has_sent_output or self.poller.unconfirmed_query)
        if not should_read_first and (job := self._select_output_job(until_stop_s - 1.25 * round_trip_s)):
            self._has_sent_output = True
            return job, 0
        if due_s > 0:
            return None, min(due_s, until_stop_s)
        self._has_sent_output = False
        return self._read_encoders if query == "encoders" else lambda client: self._read_sensor(client, query), 0

    def _select_output_job(self, available_s: float) -> IoJob | None:
        for name, on in self.leds.items():
            if on != self._sent_led_states.get(name, False):
                self._sent_led_states[name] = on
                return lambda client: client.set_led(name, on)
        slice_s = min(_TONE_SLICE_S, self.tone_budget_s - self.tone_played_s)
        if (hz := self.tone_hz) and 1e-9 < slice_s < available_s:
            self.tone_played_s += slice_s
            return lambda client: client.beep(slice_s, hz)
        return None

    def _send_speeds(self, client: ScribblerClient, speeds: Speeds) -> None:
        start_s = time.monotonic()
        readings = client.set_wheels(*self._to_device_speeds(speeds))
        with self.lock:
            self.poller.record_readings("body", readings, start_s, time.monotonic())
            self._idle_until = 0
            self.round_trips_s.append(time.monotonic() - start_s)

    def _to_device_speeds(self, speeds: Speeds) -> Speeds:
        """Convert `speeds` from the user's left and right to the values to transmit."""
        calibration = self.poller.calibration
        left, right = calibration.trim_speeds(speeds)
        # A Fluke set to "Fluke forward" swaps and negates the speeds, so compensate for that.
        is_reversed = calibration.fluke_forward != self.identity.stores_fluke_forward
        return (-right, -left) if is_reversed else (left, right)

    def _read_encoders(self, client: ScribblerClient) -> None:
        with self.lock:
            unchecked_durations = self.wheels.drain_unchecked(start_s := time.monotonic())
        left, right = client.read_encoders()
        with self.lock:
            poller, wheels, calibration = self.poller, self.wheels, self.poller.calibration
            poller.record_readings("encoders", {}, start_s, time.monotonic())
            self._has_baseline_counts = True
            travels = [
                scale_speeds(calibration.trim_speeds(speeds), seconds)
                for speeds, seconds in unchecked_durations.items()
            ]
            expected_travel = sum(pair[0] for pair in travels), sum(pair[1] for pair in travels)
            counts = (-right, -left) if calibration.fluke_forward else (left, right)
            is_stalled = poller.get_latest([ScribblerSensor.STALL], start_s).get(ScribblerSensor.STALL) == (1,)
            travel = self._encoders.measure_travel(counts, expected_travel, is_stalled)
            if travel and sum(unchecked_durations.values()) < _MAX_UNCHECKED_S:
                estimated_travel = scale_speeds(expected_travel, wheels.speed_ratio)
                wheels.apply_correction((travel[0] - estimated_travel[0], travel[1] - estimated_travel[1]))
            wheels.speed_ratio = self._encoders.speed_ratio
            if self._encoders.has_fault and not self._has_encoder_warning:
                self._has_encoder_warning = True
                self.notices.append(Notice("warning", _ENCODER_WARNING))

    def _fetch_picture(self, client: ScribblerClient) -> None:
        jpeg = client.read_picture()
        with self.lock:
            self._pictures.popleft().set_result(jpeg)

    def _read_sensor(self, client: ScribblerClient, query: Query) -> None:
        start_s = time.monotonic()
        readers = {"body": client.read_body_sensors, "obstacle": client.read_obstacle, "battery": client.read_battery}
        if query in COLOURS:
            readings = client.detect_colour(ScribblerSensor(query), self.poller.calibration.obstacle_threshold)
        else:
            readings = readers[query]()
        with self.lock:
            is_confirmed = self.poller.record_readings(query, readings, start_s, time.monotonic())
            durations_s = self._blob_times_s if query in COLOURS else self.round_trips_s
            durations_s.append(time.monotonic() - start_s)
            # Keep the link idle, because a rule may be about to change the wheel speeds.
            self._idle_until = time.monotonic() + _TICK_S * is_confirmed
