"""Stall detection and recovery."""

from collections.abc import Iterable

from nlrobot.ir.actions import Action, Drive, StepSequence, Turn, get_motions
from nlrobot.ir.conditions import WALLS, Fact, get_positive_facts
from nlrobot.ir.quantities import make_centimetres, make_degrees
from nlrobot.robots.protocol import Sample
from nlrobot.runtime.interpreter import ActionInterpreter
from nlrobot.runtime.perception import Perception
from nlrobot.runtime.rules.table import RuleEntry, rank_entries

STUCK = Fact.STUCK
_REVERSE_DISTANCE, _TURN_ANGLE = make_centimetres(10), make_degrees(60)
# The stall sensor lags a direction change by one or two readings, so a stall requires at least three.
_MIN_STALL_READINGS = 3


class StallDetector:
    def __init__(self, perception: Perception) -> None:
        self._perception = perception
        self._direction = self._reading_count = 0

    def count_readings(self, samples: Iterable[Sample]) -> None:
        """Count the stall-sensor readings in `samples`, taken while the wheels were driven."""
        if self._direction and self._reading_count < _MIN_STALL_READINGS:
            self._reading_count += sum(STUCK in sample.readings for sample in samples)

    def detect_stall(self, owner: ActionInterpreter | None) -> bool:
        """Return whether `owner` is persistently stalled; a True result resets the count."""
        forward_speed = owner.timed_step.forward if owner and owner.timed_step else 0
        direction = (forward_speed > 0) - (forward_speed < 0)
        if direction != self._direction or not direction:
            self._direction, self._reading_count = direction, 0
        is_stalled = self._perception.stable_facts.get(STUCK) and self._perception.latest_facts.get(STUCK)
        if not is_stalled or self._reading_count < _MIN_STALL_READINGS:
            return False
        self._reading_count = 0
        return True

    def make_recovery(self, rules: Iterable[RuleEntry]) -> Action | None:
        """Return a reverse drive and a turn to the side of the first wall rule in `rules`, or None if none turns."""
        for entry in rank_entries(
            candidate for candidate in rules if get_positive_facts(candidate.rule.condition) & WALLS
        ):
            for motion in get_motions(entry.rule.action):
                if isinstance(motion, Turn):
                    reverse_drive = Drive(backward=self._direction > 0, quantity=_REVERSE_DISTANCE)
                    return StepSequence((reverse_drive, Turn(motion.side, _TURN_ANGLE)))
        return None
