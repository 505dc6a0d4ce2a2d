"""Warnings about a newly added rule."""

from collections.abc import Callable

from nlrobot.ir.conditions import Fact, FactTest
from nlrobot.ir.statements import Rule
from nlrobot.language.rendering.actions import capitalise_sentence, format_rule
from nlrobot.runtime.rules.conflicts import can_overlap, find_opposing_rules, find_shadowing_rules
from nlrobot.runtime.rules.implication import is_implication
from nlrobot.runtime.rules.table import RuleEntry, RuleTable, rank_entries
from nlrobot.world.world import World

_MAX_CONFLICT_CHECKS = (
    5  # Only this many of the newest overlapping rules are checked, so that long scripts load quickly.
)


def format_conflict_warning(
    new_entry: RuleEntry, table: RuleTable, format_numbers: Callable[[list[RuleEntry]], str]
) -> str:
    if shadowing_entries := find_shadowing_rules(new_entry, table):
        return f" It can never fire: {format_numbers(shadowing_entries)} will always have my wheels first."
    text = ""
    for other_entry in find_opposing_rules(new_entry, table)[-1:]:
        other_text = f'{format_numbers([other_entry])} ("{format_rule(other_entry.rule)}")'
        if can_overlap(new_entry, other_entry):
            outcome_verb = "wins" if rank_entries([new_entry, other_entry])[0] is new_entry else "loses"
            text += f" When both are true it fights {other_text}, and {outcome_verb}."
        else:
            text += f" It will fight {other_text}: each undoes the other, so I may rock to and fro."
    previous_table = tuple(entry for entry in table if entry is not new_entry)
    for other_entry in [entry for entry in previous_table if not entry.paused and can_overlap(new_entry, entry)][
        -_MAX_CONFLICT_CHECKS:
    ]:
        if new_entry in (shadowing_entries := find_shadowing_rules(other_entry, table)) and not find_shadowing_rules(
            other_entry, previous_table
        ):
            shadowed_label = capitalise_sentence(format_numbers([other_entry]))
            text += f" {shadowed_label} can now never fire: {format_numbers(shadowing_entries)} will always beat it."
    return text


def format_world_warning(rule: Rule, world: World) -> str:
    for fact, objects, object_name in (Fact.LINE, world.tape_segments, "line"), (Fact.LIGHT, world.lamps, "lamp"):
        if not objects and is_implication(rule.condition, FactTest(fact)):
            return f" It can't fire yet: this world has no {object_name}."
    return ""
