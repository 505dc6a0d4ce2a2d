"""Sensor functions, in raw Scribbler units. If `position` is omitted, each returns all readings, left to right."""

from collections.abc import Sequence
from typing import Any

from nlrobot.myro.connection import get_connection
from nlrobot.myro.motion import getForwardness
from nlrobot.myro.pictures import takePicture
from nlrobot.myro.validation import resolve_choice

_BODY_SENSORS = "ir", "light", "line", "stall"
_BATTERY_STEPS_PER_VOLT = 20.9813
_PAIR_INDICES: dict[object, int] = {"left": 0, "right": 1, 0: 0, 1: 1}
_TRIPLE_INDICES: dict[object, int] = {"left": 0, "center": 1, "middle": 1, "right": 2, 0: 0, 1: 1, 2: 2}
_BRIGHT_WINDOW_PX = 84 * 192  # a Fluke 1 sums brightness over a third of its image
_REAR_SENSOR_WARNING = (
    "getObstacle looks behind me, because I am driving nose first. To drive Fluke first, add "
    '--forward fluke, or call setForwardness("fluke-forward").'
)


def getIR(*position: str | int) -> Any:
    """Return the IR reading at `position`: 0 for an obstacle, 1 for clear."""
    return _select_values(_read_sensor("ir"), position)


def getLight(*position: str | int) -> Any:
    """Return the light reading at `position`, from 0 to 65535. Higher is darker."""
    return _select_values(_read_sensor("light"), position)


def getLine(*position: str | int) -> Any:
    """Return the line sensor reading at `position`: 1 for tape."""
    return _select_values(_read_sensor("line"), position)


def getStall() -> int:
    """Return 1 if the wheels are stalled, otherwise 0."""
    connection = get_connection()
    ir, light, line, (stall,) = connection.pilot.read_sensors(*_BODY_SENSORS)
    connection.last_sensors = {"light": [*light], "ir": [*ir], "line": [*line], "stall": stall}
    connection.sensors_are_fresh = True
    return stall


def getLastSensors() -> dict[str, object]:
    """Return all body sensor readings, reusing those from a preceding `getStall`."""
    connection = get_connection()
    if not connection.sensors_are_fresh:
        getStall()
    connection.sensors_are_fresh = False
    return dict(connection.last_sensors)


def getObstacle(position: str | int | None = None) -> Any:
    """Return the Fluke's beam reading at `position`. Higher is nearer."""
    connection = get_connection()
    if connection.fluke_first is None:
        connection.warn(_REAR_SENSOR_WARNING)
    return _select_values(_read_sensor("obstacle"), [position])


def getBattery() -> float:
    """Return the battery voltage in volts."""
    return _read_sensor("battery")[0] / _BATTERY_STEPS_PER_VOLT


def getBright(position: str | int | None = None) -> Any:
    """Return the brightness of the image third at `position`. Higher is brighter."""
    from PIL import Image

    image_thirds = takePicture().image.convert("L").resize((3, 1), Image.Resampling.BOX)
    return _select_values([level * _BRIGHT_WINDOW_PX for level in image_thirds.tobytes()], [position])


def getAll() -> dict[str, object]:
    connection = get_connection()
    getStall()
    readings = dict(connection.last_sensors)
    if "obstacle" in connection.pilot.capabilities.sensors:
        if not connection.pilot.capabilities.is_simulated:
            connection.pilot.read_sensors("obstacle", "battery")
        obstacle, (battery,) = connection.pilot.get_latest_readings("obstacle", "battery")
        readings |= {"obstacle": [*obstacle], "battery": battery / _BATTERY_STEPS_PER_VOLT}
    return readings


def getName() -> str:
    return get_connection().name


def setName(name: str) -> None:
    """Set the robot's `name` for the current process only."""
    get_connection().name = str(name)[:16]


def getInfo() -> dict[str, str]:
    return {"robot": get_connection().pilot.capabilities.description, "api": "nlrobot"}


def get(sensor: str = "all", *position: str | int) -> Any:
    readers: dict[object, Any] = {
        "all": getAll,
        "ir": getIR,
        "light": getLight,
        "line": getLine,
        "stall": getStall,
        "obstacle": getObstacle,
        "bright": getBright,
        "battery": getBattery,
        "name": getName,
        "info": getInfo,
        "forwardness": getForwardness,
        "config": _get_config,
    }
    return resolve_choice(sensor, readers, "The sensor")(*position)


def _get_config() -> dict[str, int]:
    counts = {"ir": 2, "line": 2, "stall": 1, "light": 3, "battery": 1, "obstacle": 3}
    return {name: count for name, count in counts.items() if name in get_connection().pilot.capabilities.sensors}


def _read_sensor(sensor: str) -> Sequence[int]:
    return get_connection().pilot.read_sensors(sensor)[0]


def _select_values(values: Sequence[int], positions: Sequence[str | int | None]) -> Any:
    indices = _PAIR_INDICES if len(values) == 2 else _TRIPLE_INDICES
    selected_values = [
        [*values] if position in (None, "all") else values[resolve_choice(position, indices, "The position")]
        for position in positions or [None]
    ]
    return selected_values if selected_values[1:] else selected_values[0]
