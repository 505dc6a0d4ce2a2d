"""Stateful evaluation of conditions: durations, occurrence counts and timers."""

import math
from collections.abc import Collection

from nlrobot import limits
from nlrobot.ir.analysis.evaluation import ValueUnavailableError
from nlrobot.ir.conditions import (
    Compare,
    Condition,
    Facts,
    NthOccurrence,
    Sustained,
    TemporalCondition,
    Timer,
    evaluate_condition,
    get_compared_terms,
    get_comparisons,
    get_temporal_conditions,
    is_variable_condition,
)
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.expressions import Expression, RandomValue, to_expression
from nlrobot.ir.slot_roles import SlotRole
from nlrobot.runtime.evaluator import Evaluator

_EPSILON_S = 1e-6


class ConditionMonitor:
    """The evaluation state of a condition.

    If `needs_polling` is True, call `evaluate` on every tick. Evaluation is idempotent within a tick.
    """

    def __init__(self, condition: Condition, now_s: float, evaluator: Evaluator) -> None:
        self.condition, self.evaluator = condition, evaluator
        self.temporal_conditions = get_temporal_conditions(condition)
        self.counts: dict[NthOccurrence, int] = {}
        self._comparisons = get_comparisons(condition)
        # Temporal conditions and comparisons can change value while the facts are constant.
        self.needs_polling = bool(self.temporal_conditions or self._comparisons)
        self._latched_comparisons: set[Compare] = set()
        self._latched_results: dict[Compare, bool | None] = {}
        self._start_s = now_s
        self._since_s: dict[TemporalCondition, float] = {}  # start of each occurrence, or last timer expiry
        self._due_s: dict[Timer, float] = {}
        self._thresholds: dict[TemporalCondition, float] = {}  # evaluated at the start of each occurrence

    def latch_comparisons(self, assigned: Collection[Expression]) -> None:
        """Re-evaluate comparisons of `assigned` variables or random values only between iterations.

        Thus "(add 1 to count and beep) until count is 3" completes its third iteration.
        """
        self._latched_comparisons = {
            comparison
            for comparison in self._comparisons
            if is_variable_condition(comparison)
            and any(term in assigned or isinstance(term, RandomValue) for term in get_compared_terms(comparison))
        }

    def on_iteration_end(self) -> None:
        self._latched_results.clear()

    @property
    def annotated_condition(self) -> Condition:
        return self.evaluator.annotate_condition(self.condition)

    def evaluate(self, facts: Facts, now_s: float) -> bool | None:
        """Return the condition's value at `now_s`, or None if unknown. Raises EvaluationError."""
        if not self.needs_polling:
            return evaluate_condition(self.condition, facts)
        results: dict[TemporalCondition | Compare, bool | None] = {
            comparison: self._latched_results[comparison]
            if comparison in self._latched_results
            else self.evaluator.evaluate_comparison(comparison)
            for comparison in self._comparisons
        }
        self._latched_results = {comparison: results[comparison] for comparison in self._latched_comparisons}
        for node in self.temporal_conditions:
            try:
                if isinstance(node, Timer):
                    results[node] = self._evaluate_timer(node, now_s)
                else:
                    results[node] = self._evaluate_occurrence(
                        node, evaluate_condition(node.condition, facts, results), now_s
                    )
            except ValueUnavailableError:
                results[node] = None
        return evaluate_condition(self.condition, facts, results)

    def _evaluate_timer(self, timer: Timer, now_s: float) -> bool:
        if timer not in self._due_s:
            self._due_s[timer] = self._start_s + self._evaluate_duration_s(timer)
        if (overdue_s := now_s - self._due_s[timer] + _EPSILON_S) < 0:
            return timer.repeats and self._since_s.get(timer) == now_s
        if timer.repeats:
            period_s = self._evaluate_duration_s(timer)
            self._due_s[timer] += period_s * (math.floor(overdue_s / period_s) + 1)
            self._since_s[timer] = now_s
        return True

    def _evaluate_duration_s(self, node: Timer | Sustained) -> float:
        duration = self.evaluator.evaluate(node.quantity, SlotRole.TIME)
        if isinstance(node, Timer) and node.repeats and duration.base_value < limits.MIN_TIMER_S:
            raise EvaluationError(EvaluationErrorCode.PERIOD_TOO_SHORT, duration)
        return duration.base_value

    def _evaluate_occurrence(self, node: Sustained | NthOccurrence, is_true: bool | None, now_s: float) -> bool | None:
        if not is_true:
            if is_true is False:
                self._since_s.pop(node, None)
            return is_true
        if node not in self._since_s:
            if isinstance(node, NthOccurrence):
                required_count = max(
                    1, int(self.evaluator.evaluate(to_expression(node.times), SlotRole.COUNT).base_value)
                )
                self._thresholds[node], self.counts[node] = (
                    required_count,
                    self.counts.get(node, 0) % required_count + 1,
                )
            else:
                self._thresholds[node] = self._evaluate_duration_s(node)
            self._since_s[node] = now_s
        if isinstance(node, NthOccurrence):
            return self.counts[node] == self._thresholds[node]
        return now_s - self._since_s[node] + _EPSILON_S >= self._thresholds[node]
