"""The recent changes of the sensed facts, used to answer queries about the past."""

from collections import deque
from typing import NamedTuple

from nlrobot.ir.conditions import Condition, Fact, Facts, FactTest, evaluate_condition

_MAX_CHANGES = 2_000


class Occurrences(NamedTuple):
    times_s: list[float]  # when the condition became true, oldest first
    is_complete: bool  # False if a sensor was not being polled, or old changes were discarded


class FactHistory:
    def __init__(self) -> None:
        self._changes: deque[tuple[float, Facts]] = deque(maxlen=_MAX_CHANGES)
        self._collision_times_s: deque[float] = deque(maxlen=_MAX_CHANGES)

    def clear(self) -> None:
        self._collision_times_s.clear()
        self._changes.clear()

    def record(self, t: float, facts: Facts) -> None:
        """Record `facts`, which the caller must not mutate, if they have changed."""
        if not self._changes or facts != self._changes[-1][1]:
            self._changes.append((t, facts))

    def record_collision(self, t: float) -> None:
        self._collision_times_s.append(t)

    def find_occurrences(self, condition: Condition) -> Occurrences:
        # A glancing collision can end before the debounced fact becomes true.
        if condition == FactTest(Fact.STUCK) and self._collision_times_s:
            return Occurrences([*self._collision_times_s], len(self._collision_times_s) < _MAX_CHANGES)
        times_s, was_true, is_complete = [], False, 0 < len(self._changes) < _MAX_CHANGES
        for t, facts in self._changes:
            is_true = evaluate_condition(condition, facts)
            if is_true and not was_true:
                times_s.append(t)
            was_true, is_complete = bool(is_true), is_complete and is_true is not None
        return Occurrences(times_s, is_complete)
