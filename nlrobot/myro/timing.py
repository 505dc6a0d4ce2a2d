"""Timing and random number functions."""

import inspect
import random
from collections.abc import Iterator
from typing import Any

from nlrobot.myro.connection import get_connection
from nlrobot.myro.validation import validate_number

_EPSILON_S = 1e-9


def wait(seconds: float) -> None:
    get_connection().pilot.wait(validate_number(seconds, "The time", 0))


def currentTime() -> float:
    """Return the seconds elapsed since the robot started."""
    return round(get_connection().pilot.get_time_s(), 9)


def timer(seconds: float = 0) -> Iterator[float]:
    """Yield the elapsed time until `seconds` have passed, or indefinitely if it is 0."""
    seconds, start_s = validate_number(seconds, "The time", 0), currentTime()
    while (elapsed_s := (iteration_s := currentTime()) - start_s) < seconds - _EPSILON_S or not seconds:
        yield round(elapsed_s, 3)
        if currentTime() - iteration_s < 0.001:
            get_connection().pilot.tick()


def timeRemaining(seconds: float = 0) -> bool:
    """Return True until `seconds` after this call site's first call; always if it is 0."""
    connection, frame = get_connection(), inspect.currentframe()
    assert frame
    assert frame.f_back
    call_site, seconds = (frame.f_back.f_code, frame.f_back.f_lineno), validate_number(seconds, "The time", 0)
    start_s, duration_s = connection.timers.get(call_site, (0, -1))
    if duration_s != seconds:
        connection.timers[call_site] = currentTime(), seconds
        return True
    if seconds and currentTime() - start_s >= seconds - _EPSILON_S:
        del connection.timers[call_site]
        return False
    return True


def flipCoin() -> str:
    return random.choice(("heads", "tails"))


def heads() -> bool:
    return flipCoin() == "heads"


def tails() -> bool:
    return flipCoin() == "tails"


def pickOne(*choices: Any) -> Any:
    """Return a random item of `choices`, of a single list, or of `range(n)` for one int n."""
    if len(choices) != 1:
        return random.choice(choices)
    return random.choice(range(argument) if isinstance(argument := choices[0], int) else argument)


def pickOneInRange(start: int, stop: int) -> int:
    return random.randrange(start, stop)


def randomNumber() -> float:
    return random.random()


def odd(n: int) -> bool:
    return n % 2 == 1


def even(n: int) -> bool:
    return n % 2 == 0
