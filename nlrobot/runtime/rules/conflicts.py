"""Detection of conflicts between rules."""

from functools import reduce
from operator import and_

from nlrobot.ir.actions import Action, Drive, SetLights, Turn, get_motions, walk_action
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.conditions import get_comparisons, get_facts, get_temporal_conditions
from nlrobot.ir.statements import Trigger
from nlrobot.runtime.rules.implication import get_consistent_states, get_satisfying_states
from nlrobot.runtime.rules.table import RuleEntry, RuleTable, rank_entries


def can_overlap(entry: RuleEntry, other: RuleEntry) -> bool:
    conditions = entry.rule.condition, other.rule.condition
    return bool(reduce(and_, map(get_satisfying_states, conditions)) & get_consistent_states(conditions))


def find_shadowing_rules(entry: RuleEntry, table: RuleTable) -> list[RuleEntry]:
    """Return the rules that jointly take the wheels whenever `entry` requests them, if any."""
    if get_used_resources(entry.rule.action) != {"wheels"}:
        return []
    uncovered_states = get_satisfying_states(entry.rule.condition)
    higher_ranked_rules = [
        (other, states)
        for other in table
        if other is not entry
        and not other.paused
        and get_motions(other.rule.action)
        and uncovered_states & (states := get_satisfying_states(other.rule.condition))
        and rank_entries([entry, other])[0] is other
        and other.rule.trigger is not Trigger.ONCE
        and not get_temporal_conditions(other.rule.condition)
    ]
    uncovered_states &= get_consistent_states(
        [entry.rule.condition, *(other.rule.condition for other, _ in higher_ranked_rules)]
    )
    # Fast path: some state is almost always uncovered, and one search proves it.
    if reduce(and_, (~states for _, states in higher_ranked_rules), uncovered_states):
        return []
    shadowing_rules = []
    for other, states in higher_ranked_rules:
        if uncovered_states & states:
            uncovered_states &= ~states
            shadowing_rules.append(other)
            if not uncovered_states:
                break
    return shadowing_rules


def find_opposing_rules(entry: RuleEntry, table: RuleTable) -> list[RuleEntry]:
    """Return the rules that do the opposite of `entry`, concurrently or directly after it."""
    return [
        other
        for other in table
        if other is not entry
        and not other.paused
        and not get_temporal_conditions(other.rule.condition) + get_temporal_conditions(entry.rule.condition)
        and _are_opposed(entry, other)
    ]


def _are_opposed(entry: RuleEntry, other: RuleEntry) -> bool:
    match _find_first_actuation(entry.rule.action), _find_first_actuation(other.rule.action):
        case Turn() as step, Turn() as other_step:
            return step.side is not other_step.side and can_overlap(entry, other)
        case Drive() as step, Drive() as other_step:
            # Opposite drives on one fact oscillate at its edge. Two thresholds leave a gap between them.
            conditions = entry.rule.condition, other.rule.condition
            has_same_facts = get_facts(conditions[0]) == get_facts(conditions[1]) and not get_comparisons(conditions[0])
            return step.backward != other_step.backward and (has_same_facts or can_overlap(entry, other))
        case SetLights() as step, SetLights() as other_step:
            is_different = (step.on, step.colour) != (other_step.on, other_step.colour)
            return is_different and bool({*step.leds} & {*other_step.leds}) and can_overlap(entry, other)
    return False


def _find_first_actuation(action: Action) -> Action | None:
    return next((step for step in walk_action(action) if isinstance(step, Drive | Turn | SetLights)), None)
