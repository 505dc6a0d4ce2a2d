"""An ordered list of named rules, in which the first rule that applies decides the result."""

from collections.abc import Callable
from typing import NamedTuple


class DecisionRule[T](NamedTuple):
    apply: Callable[[T], object]  # returns a false value if the rule does not apply
    example: str  # a sentence whose parse depends on this rule; checked by a test
    rejects: bool


class DecisionList[T]:
    def __init__(self) -> None:
        self.rules: list[DecisionRule[T]] = []

    def add_rule(self, example: str, rejects: bool = False) -> Callable[[Callable[[T], object]], None]:
        """Return a decorator that appends a rule. If `rejects`, the rule is a predicate that discards the parse."""
        return lambda function: self.rules.append(DecisionRule(function, example, rejects))

    def decide(self, subject: T) -> object:
        """Return the result of the first rule that applies to `subject`, or None if that rule rejects it."""
        for apply, _, rejects in self.rules:
            if result := apply(subject):
                return None if rejects else result
        return None
