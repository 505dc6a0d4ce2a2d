"""The immutable rule table. Each edit returns a new table, which simplifies undo."""

import itertools
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.conditions import Fact, get_positive_facts
from nlrobot.ir.statements import Rule, RuleFilter
from nlrobot.runtime.rules.implication import are_equivalent, is_implication, sort_by_specificity

_KEY_COUNTER = itertools.count()


@dataclass(frozen=True, slots=True)
class RuleEntry:
    rule: Rule
    paused: bool = False
    priority: int = 0
    key: int = field(default_factory=_KEY_COUNTER.__next__)  # newer entries have higher keys


RuleTable = tuple[RuleEntry, ...]  # oldest first; rule number is index + 1


def find_replaced_entries(table: RuleTable, rule: Rule) -> list[RuleEntry]:
    """Return the entries that share the condition of `rule` and one of its resources."""
    resources = get_used_resources(rule.action)
    return [
        entry
        for entry in table
        if are_equivalent(entry.rule.condition, rule.condition)
        and (get_used_resources(entry.rule.action) & resources or entry.rule == rule)
    ]


def remove_entries(table: RuleTable, keys: Collection[int]) -> RuleTable:
    return tuple(entry for entry in table if entry.key not in keys)


def update_entries(table: RuleTable, changed: Iterable[RuleEntry]) -> RuleTable:
    entries_by_key = {entry.key: entry for entry in changed}
    return tuple(entries_by_key.get(entry.key, entry) for entry in table)


def raise_priority(table: RuleTable, winner: RuleEntry, loser: RuleEntry) -> RuleTable:
    """Raise the priority of `winner` above `loser`, along with the entries above `winner`."""
    increment = max(0, loser.priority + 1 - winner.priority)
    raised_entries = [
        entry for entry in table if entry is winner or (entry.priority > winner.priority and entry is not loser)
    ]
    return update_entries(table, (replace(entry, priority=entry.priority + increment) for entry in raised_entries))


def filter_entries(table: RuleTable, rule_filter: RuleFilter) -> list[RuleEntry]:
    """Return the entries of `table` that match `rule_filter`.

    Conditions match by implication, so the filter "at walls" matches a rule on "a wall to your left".
    """
    action, condition = rule_filter.action, rule_filter.condition
    matches = [entry for entry in table if not action or matches_pattern(entry.rule.action, action)]
    if not condition:
        return matches
    return [entry for entry in matches if is_implication(entry.rule.condition, condition)]


def rank_entries(entries: Iterable[RuleEntry]) -> list[RuleEntry]:
    """Sort `entries`, highest rank first: by priority, then specificity, then recency.

    Stall rules outrank all others, which could otherwise keep the robot stalled.
    """
    ranked_entries: list[RuleEntry] = []
    sorted_entries = sorted(entries, key=lambda entry: (_get_rank_key(entry), entry.key), reverse=True)
    for _, group in itertools.groupby(sorted_entries, _get_rank_key):
        tied_entries = list(group)
        ranked_entries += (
            tied_entries[index] for index in sort_by_specificity([entry.rule.condition for entry in tied_entries])
        )
    return ranked_entries


def is_stall_rule(entry: RuleEntry) -> bool:
    return Fact.STUCK in get_positive_facts(entry.rule.condition)


def _get_rank_key(entry: RuleEntry) -> tuple[bool, int]:
    return is_stall_rule(entry), entry.priority
