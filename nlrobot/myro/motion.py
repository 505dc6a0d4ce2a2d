"""Wheel, LED and pen functions. Speeds range from -1 to 1."""

from nlrobot.myro.connection import get_connection
from nlrobot.myro.timing import wait
from nlrobot.myro.validation import is_on, resolve_choice, validate_number

_LEDS: dict[object, tuple[str, ...]] = {
    **dict.fromkeys((0, "left"), ("left",)),
    **dict.fromkeys((1, "center"), ("centre",)),
    **dict.fromkeys((2, "right"), ("right",)),
    "all": ("left", "centre", "right"),
    **dict.fromkeys(("front", "back"), ()),
}
_FORWARDNESS: dict[object, bool] = {"fluke-forward": True, "scribbler-forward": False, 1: True, 0: False}


def move(translate: float, rotate: float) -> None:
    """Drive forward at `translate` while turning left at `rotate`."""
    connection = get_connection()
    linear_speed, angular_speed = validate_number(translate, "The speed"), validate_number(rotate, "The speed")
    connection.translation, connection.rotation, connection.sensors_are_fresh = linear_speed, angular_speed, False
    left, right = (max(-1.0, min(1.0, speed)) for speed in (linear_speed - angular_speed, linear_speed + angular_speed))
    connection.pilot.set_wheels(*((-right, -left) if connection.fluke_first else (left, right)))


def translate(amount: float) -> None:
    move(amount, get_connection().rotation)


def rotate(amount: float) -> None:
    move(get_connection().translation, amount)


def motors(left: float, right: float) -> None:
    left, right = validate_number(left, "The speed"), validate_number(right, "The speed")
    move((left + right) / 2, (right - left) / 2)


def stop() -> None:
    if (
        not get_connection().session.monitor.has_ended
    ):  # A program may call `stop` at exit, after the session has ended.
        move(0, 0)


def forward(speed: float = 1, seconds: float | None = None) -> None:
    _drive(speed, 1, 0, seconds)


def backward(speed: float = 1, seconds: float | None = None) -> None:
    _drive(speed, -1, 0, seconds)


def turnLeft(speed: float = 1, seconds: float | None = None) -> None:
    _drive(speed, 0, 1, seconds)


def turnRight(speed: float = 1, seconds: float | None = None) -> None:
    _drive(speed, 0, -1, seconds)


def turn(direction: str | float, amount: float = 0.8, seconds: float | None = None) -> None:
    if isinstance(direction, str):
        signs: dict[object, int] = {"left": 1, "right": -1, "straight": 0, "center": 0}
        _drive(amount, 0, resolve_choice(direction, signs, "The direction"), seconds)
    else:
        _drive(direction, 0, 1, seconds)


def _drive(speed: float, linear_sign: int, angular_sign: int, seconds: float | None) -> None:
    speed = validate_number(speed, "The speed")
    if abs(speed) > 1:
        get_connection().warn("A speed runs from -1 to 1. More is just full speed, not a distance or angle.")
    if seconds is not None:
        validate_number(seconds, "The time", 0)
    move(speed * linear_sign, speed * angular_sign)
    if seconds is not None:
        wait(seconds)
        stop()


def setForwardness(value: str | int) -> None:
    get_connection().fluke_first = resolve_choice(value, _FORWARDNESS, "The forwardness")


def getForwardness() -> str:
    return "fluke-forward" if get_connection().fluke_first else "scribbler-forward"


def setLED(position: str | int, value: object) -> None:
    connection, led_names = get_connection(), resolve_choice(position, _LEDS, "The LED")
    if not led_names:
        connection.warn("I can't work the Fluke's front and back lights, so I have left them off.")
    for name in led_names:
        connection.pilot.set_switch(name, is_on(value))


def setLEDFront(value: object) -> None:
    setLED("front", value)


def setLEDBack(value: object) -> None:
    setLED("back", value)


def penDown(color: str = "black") -> None:
    from PIL import ImageColor  # Imported lazily, because the import is slow.

    if not isinstance(color, str) or color.lower() not in ImageColor.colormap:
        raise ValueError(f'The colour must be a name such as "red", not {color!r}.')
    connection = get_connection()
    if warning := connection.pilot.capabilities.warnings.get("pen"):
        connection.warn(warning)
    connection.pilot.set_pen_colour(color.lower())
    connection.pilot.set_switch("pen", True)


def penUp() -> None:
    get_connection().pilot.set_switch("pen", False)
