"""Detection of and escape from oscillation between two rules' opposite turns in a corner."""

import itertools
import math
from collections import deque
from dataclasses import replace
from typing import NamedTuple

from nlrobot.ir.actions import Action, StepSequence, Turn, Until
from nlrobot.ir.conditions import AnyOf, Condition, Facts, evaluate_condition, join_conditions, negate_condition
from nlrobot.ir.expressions import get_literal_value
from nlrobot.ir.quantities import make_degrees
from nlrobot.runtime.interpreter import ActionInterpreter
from nlrobot.runtime.rule_monitor import RuleMonitor
from nlrobot.world.geometry import Point

_MIN_PROGRESS_M = 0.05
_SAME_CORNER_M = 0.15
_OVERSHOOT_DEG = (12, 0, 24, 0, 36, 0)
_SEARCH_SPEED = 0.3


class _RuleTurn(NamedTuple):
    monitor: RuleMonitor
    turn: Turn
    position: Point


class OscillationDetector:
    def __init__(self) -> None:
        self._turns: deque[_RuleTurn] = deque(maxlen=3)  # The most recent rule turns, in alternating directions.
        self._escape_positions: deque[Point] = deque(maxlen=6)
        self._overshoots_deg = itertools.cycle(_OVERSHOOT_DEG)
        self._escape: tuple[RuleMonitor, ActionInterpreter | None] | None = None

    def is_suppressed(self, monitor: RuleMonitor) -> bool:
        """Return whether `monitor` is denied the wheels during another rule's escape turn."""
        if self._escape and self._escape[0].interpreter is not self._escape[1]:
            self.reset()
        if self._escape is None or monitor is self._escape[0]:
            return False
        return any(monitor is turn.monitor for turn in self._turns)

    def record_turn(self, monitor: RuleMonitor, turn: Turn, position: Point, facts: Facts) -> None:
        """Record a rule's `turn`, and start an escape on the second reversal without progress."""
        if self._escape or monitor.condition_monitor.needs_polling:
            return
        if self._turns and self._turns[-1].turn.side is turn.side:
            self._turns.pop()
        self._turns.append(_RuleTurn(monitor, turn, position))
        if len(self._turns) < 3 or math.dist(self._turns[0].position, position) >= _MIN_PROGRESS_M:
            return
        if len(contenders := dict.fromkeys(turn.monitor for turn in self._turns)) > 1:
            exit_condition = negate_condition(
                join_conditions(AnyOf, (contender.rule.condition for contender in contenders))
            )
            for contender in contenders:
                contender.interpreter = None
            monitor.start_action(facts, is_repeat=True, action=self._make_escape(turn, exit_condition, position))
            self._escape = monitor, monitor.interpreter

    def _make_escape(self, turn: Turn, exit_condition: Condition, position: Point) -> Action:
        # A gap may be too narrow to detect at full speed, and may lie exactly where the rules conflict. The turn
        # therefore starts slowly, and the second revolution is entirely slow.
        slow_turn = replace(turn, quantity=None, speed=min(get_literal_value(turn.speed), _SEARCH_SPEED))
        sweeps = replace(slow_turn, quantity=make_degrees(12)), replace(turn, quantity=make_degrees(360)), slow_turn
        search = Until(StepSequence(sweeps), exit_condition)
        # On a revisit the first exit has already been tried, so overshoot it slightly.
        is_revisit = any(
            math.dist(position, previous_position) < _SAME_CORNER_M for previous_position in self._escape_positions
        )
        self._escape_positions.append(position)
        overshoot_deg = next(self._overshoots_deg) if is_revisit else 0
        return StepSequence((search, replace(turn, quantity=make_degrees(overshoot_deg)))) if overshoot_deg else search

    def is_escaping(self, run: ActionInterpreter) -> bool:
        return self._escape is not None and run is self._escape[1]

    def should_pause(self, run: ActionInterpreter, latest_facts: Facts) -> bool:
        """Return whether the escape `run` should pause one tick to confirm a clear reading."""
        if not (self.is_escaping(run) and run.is_enclosed):
            return False
        return not any(evaluate_condition(turn.monitor.rule.condition, latest_facts) for turn in self._turns)

    def reset(self) -> None:
        if self._escape and self._escape[0].interpreter is self._escape[1]:
            self._escape[0].interpreter = None
        self._escape = None
        self._turns.clear()
