"""Scheduling of sensor queries, and the cache of their readings."""

import math
import threading
from collections import defaultdict, deque
from collections.abc import Collection
from functools import partial
from typing import Literal, NamedTuple

from nlrobot.robots.scribbler.sensors import COLOURS, RawReadings, ScribblerCalibration, ScribblerSensor, make_samples

Query = (
    Literal["body", "obstacle", "battery", "encoders"] | ScribblerSensor
)  # A query is one serial round trip, or the detection of one colour.
_QUERY_BY_SENSOR: dict[ScribblerSensor, Query] = {
    ScribblerSensor.OBSTACLE: "obstacle",
    ScribblerSensor.BATTERY: "battery",
}
_QUERY_BY_SENSOR |= {colour: colour for colour in COLOURS}
_BODY_SENSORS = frozenset({ScribblerSensor.IR, ScribblerSensor.LIGHT, ScribblerSensor.LINE})
_FAST_POLL_S = 0.03  # interval for sensors that a rule depends on
_STALL_POLL_S, _HEARTBEAT_S, _BATTERY_POLL_S = 0.15, 0.5, 60
_ENCODER_POLL_S = 0.25
_MAX_AGE_S = 3
# Scanning every colour takes seconds, and the first reading must stay valid throughout.
_EXTRA_AGE_S = {ScribblerSensor.BATTERY: _BATTERY_POLL_S} | dict.fromkeys(COLOURS, 2)
_MAX_CAMERA_INTERVAL_S = 1.5  # After this interval without a camera read, the wheels pause for one.


class _TimedRaw(NamedTuple):
    queried_at: float
    raw: tuple[int, ...]


class _RefreshRequest(NamedTuple):
    queries: set[Query]  # The queries that have not been answered yet.
    created_at: float
    done: threading.Event


class SensorPoller:
    def __init__(self, has_fluke: bool) -> None:
        self.subscribed: frozenset[ScribblerSensor] = frozenset()
        self.calibration = ScribblerCalibration()
        self.unconfirmed_query: Query | None = None
        self._has_fluke = has_fluke
        self._queried_at: dict[Query, float] = defaultdict(lambda: -math.inf)
        self._latest_readings: dict[ScribblerSensor, _TimedRaw] = {}
        self._unread_readings: dict[ScribblerSensor, deque[_TimedRaw]] = defaultdict(lambda: deque(maxlen=3))
        self._requests: list[_RefreshRequest] = []
        self._last_query: Query = "body"
        self._moved_at = self._camera_read_at = -math.inf

    def subscribe(self, sensors: frozenset[ScribblerSensor], now: float) -> None:
        if not self.subscribed & COLOURS:
            self._camera_read_at = now
        self.subscribed = sensors

    def is_camera_overdue(self, now: float) -> bool:
        """Return whether the wheels must pause for a colour query.

        A colour query does not fit within a short move, and drawings consist of short moves.
        """
        is_overdue = now - self._camera_read_at > _MAX_CAMERA_INTERVAL_S
        return bool(self.subscribed & COLOURS) and is_overdue

    def invalidate_camera(self, moved_at: float) -> None:
        """Discard colour readings from before `moved_at`, the end of the last move."""
        self._moved_at = moved_at
        for colour in COLOURS & self._latest_readings.keys():
            del self._latest_readings[colour]
            self._unread_readings.pop(colour, None)

    def request_refresh(self, sensors: Collection[ScribblerSensor], now: float) -> threading.Event:
        available_sensors = [sensor for sensor in sensors if self._has_fluke or sensor not in _QUERY_BY_SENSOR]
        request = _RefreshRequest(
            {_QUERY_BY_SENSOR.get(sensor, "body") for sensor in available_sensors}, now, threading.Event()
        )
        self._requests.append(request)
        self._release_requests()
        return request.done

    def select_query(self, now: float, is_moving: bool, has_counts: bool, can_use_camera: bool) -> tuple[Query, float]:
        """Return the next query and its delay in seconds.

        `has_counts` is true if the encoders have unread travel.
        """
        if self.unconfirmed_query and (can_use_camera or self.unconfirmed_query not in COLOURS):
            return self.unconfirmed_query, 0
        body_interval_s = (
            _FAST_POLL_S if self.subscribed & _BODY_SENSORS else _STALL_POLL_S if is_moving else _HEARTBEAT_S
        )
        intervals_s: dict[Query, float] = {"body": body_interval_s}
        if ScribblerSensor.OBSTACLE in self.subscribed:
            intervals_s["obstacle"] = _FAST_POLL_S
        if self._has_fluke:
            intervals_s["battery"] = 1 if ScribblerSensor.BATTERY in self.subscribed else _BATTERY_POLL_S
        # With rules on both front and rear sensors, an encoder query would delay them.
        is_saturated = is_moving and body_interval_s == _FAST_POLL_S and ScribblerSensor.OBSTACLE in self.subscribed
        if has_counts and not is_saturated:
            intervals_s["encoders"] = _ENCODER_POLL_S if is_moving else 0
        intervals_s |= dict.fromkeys(sorted(self.subscribed & COLOURS), _FAST_POLL_S)
        intervals_s |= {query: 0 for request in self._requests for query in request.queries}
        delays_s = {
            query: self._queried_at[query] + interval_s - now
            for query, interval_s in intervals_s.items()
            if can_use_camera or query not in COLOURS
        }
        # At most one other query runs between two body queries.
        if self._last_query != "body" and body_interval_s == _FAST_POLL_S:
            return "body", delays_s["body"]
        # If rules depend only on the obstacle sensor, at most one other query runs between two obstacle queries.
        if (
            self._last_query != "obstacle"
            and body_interval_s != _FAST_POLL_S
            and ScribblerSensor.OBSTACLE in self.subscribed
        ):
            return "obstacle", delays_s["obstacle"]
        return min(delays_s.items(), key=lambda item: item[1])

    def record_readings(self, query: Query, readings: RawReadings, queried_at: float, now: float) -> bool:
        """Store the `readings` from `query`, and return whether they confirm a change."""
        if query in COLOURS and queried_at < self._moved_at:
            return False
        has_changed = any(self._has_changed(sensor, raw) for sensor, raw in readings.items())
        self._queried_at[query], self._last_query = queried_at, query
        for sensor, raw in readings.items():
            self._latest_readings[sensor] = sample = _TimedRaw(queried_at, raw)
            self._unread_readings[sensor].append(sample)
        for request in self._requests:
            if queried_at >= request.created_at:
                request.queries.discard(query)
        self._release_requests()
        # A rule requires two equal readings, so a changed sensor is reread immediately. It is reread only once, so that
        # a flickering sensor cannot starve the other queries.
        is_confirming = self.unconfirmed_query == query
        if is_confirming or not self.unconfirmed_query:
            self.unconfirmed_query = query if has_changed and not is_confirming else None
        if query in COLOURS and self.unconfirmed_query != query:
            self._camera_read_at = now
        return is_confirming and not has_changed

    def get_latest(self, sensors: Collection[ScribblerSensor], now: float) -> RawReadings:
        return {
            sensor: raw
            for sensor, (timestamp, raw) in sorted(self._latest_readings.items())
            if sensor in sensors and now - timestamp < _MAX_AGE_S + _EXTRA_AGE_S.get(sensor, 0)
        }

    def drain_unread(self, sensors: Collection[ScribblerSensor], now: float) -> list[RawReadings]:
        return [
            {sensor: raw}
            for sensor in sensors
            for timestamp, raw in self._unread_readings.pop(sensor, ())
            if now - timestamp < (_MAX_AGE_S if sensor in COLOURS else 1)
        ]

    def reset(self) -> None:
        """Clear all readings and release pending requests after a link failure."""
        self._latest_readings.clear()
        self._unread_readings.clear()
        self.unconfirmed_query = None
        for request in self._requests:
            request.queries.clear()
        self._release_requests()

    def _has_changed(self, sensor: ScribblerSensor, raw: tuple[int, ...]) -> bool:
        if sensor not in self.subscribed or sensor not in self._latest_readings:
            return sensor in self.subscribed & COLOURS
        if sensor in COLOURS:
            (old_sample,), (new_sample,) = (
                make_samples({sensor: values}, self.calibration) for values in (self._latest_readings[sensor].raw, raw)
            )
            return old_sample.readings != new_sample.readings
        pairs = zip(self._latest_readings[sensor].raw, raw, strict=True)
        if sensor is ScribblerSensor.LIGHT:
            to_fraction = partial(self.calibration.light_scale.to_fraction, room=self.calibration.room_light)
            return any(
                abs(to_fraction(a) - to_fraction(b)) > 0.1 * max(to_fraction(a), to_fraction(b)) for a, b in pairs
            )
        if sensor is ScribblerSensor.OBSTACLE:
            return any(min(pair) <= self.calibration.obstacle_threshold < max(pair) for pair in pairs)
        return any(a != b for a, b in pairs)

    def _release_requests(self) -> None:
        for request in self._requests:
            if not request.queries:
                request.done.set()
        self._requests = [request for request in self._requests if request.queries]
