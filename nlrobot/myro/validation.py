"""Argument validation, with error messages written for students."""

import math
from collections.abc import Mapping
from numbers import Real


def validate_number(value: object, label: str, minimum: float = -math.inf, maximum: float = math.inf) -> float:
    if not isinstance(value, Real):
        hint = " Use float() to make a number from text." if isinstance(value, str) else ""
        raise TypeError(f"{label} must be a number, not {value!r}.{hint}")
    if not (math.isfinite(number := float(value)) and minimum <= number <= maximum):
        range_text = f"from {minimum:g} to {maximum:g}" if maximum < math.inf else f"{minimum:g} or more"
        raise ValueError(f"{label} must be {range_text if minimum > -math.inf else 'finite'}, not {number:g}.")
    return number


def resolve_choice[T](value: object, choices: Mapping[object, T], label: str) -> T:
    key = value.lower() if isinstance(value, str) else value
    if not isinstance(key, str | int | float) or key not in choices:
        raise ValueError(f"{label} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return choices[key]


def is_on(value: object) -> bool:
    return value.lower() == "on" if isinstance(value, str) else bool(value)
