"""Edits to the rule table and the lexicon, with undo and reply text."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Self, assert_never

from nlrobot import limits
from nlrobot.ir.actions import Action, get_motions
from nlrobot.ir.analysis.prohibitions import find_violated_prohibition
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.definitions import Variable, get_variables, iter_dependencies
from nlrobot.ir.quantities import Unit
from nlrobot.ir.statements import (
    NEWEST_RULE,
    Allow,
    DefinitionChange,
    DeleteDefinition,
    EditRules,
    Outrank,
    PreferenceChange,
    Prohibition,
    RankRules,
    RewriteRule,
    Rule,
    RuleEditType,
    RuleFilter,
    RuleSelector,
    SetPriority,
    SetUnit,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_list, format_rule, format_rule_sentence
from nlrobot.language.rendering.conditions import format_condition
from nlrobot.language.rendering.summaries import format_rule_description
from nlrobot.language.resolution.defaults import apply_defaults
from nlrobot.language.resolution.missing_arguments import find_incomplete_step, format_question
from nlrobot.language.resolution.type_checks import declare_variables
from nlrobot.runtime.program import Program
from nlrobot.runtime.rules import table as tables
from nlrobot.runtime.rules.implication import get_satisfying_states
from nlrobot.runtime.rules.table import RuleEntry, RuleTable
from nlrobot.session.rulebook import constraints, definitions
from nlrobot.session.rulebook.warnings import format_conflict_warning

_NO_RULES_MESSAGE = "I have no rules yet."
_EXAMPLE_RULE = "beep whenever you see a wall"
_PAST_PARTICIPLES = {RuleEditType.DELETE: "forgotten", RuleEditType.PAUSE: "paused", RuleEditType.RESUME: "resumed"}
_STALL_PRIORITY_NOTE = "is about being stuck, so it always comes first, or I could keep pushing"

RulebookEdit = Rule | EditRules | SetPriority | Outrank | RankRules | RewriteRule | DefinitionChange | PreferenceChange


@dataclass(frozen=True)
class Rulebook(Program):
    """A program with its undo history. It is immutable, so that planning has no side effects."""

    unit: Unit | None = None  # the default unit for unitless lengths
    history: tuple[Rulebook, ...] = field(default=(), compare=False)  # earlier versions, each with an empty `history`
    unreadable: tuple[str, ...] = field(default=(), compare=False)  # names of unparsable stored definitions
    rewritten_key: int | None = field(
        default=None, compare=False
    )  # key of the last rewritten rule; if set, "that rule" refers to that rule

    def apply_change(self, change: RulebookEdit, preceding_rules: tuple[Rule, ...] | None = None) -> tuple[Self, str]:
        """Return the rulebook with `change` applied, and the reply text. Raises `RejectionError`.

        `preceding_rules` is given for a saved rule.
        """
        declared_rulebook = replace(self, lexicon=declare_variables(change, self.lexicon))
        rulebook, text = declared_rulebook._apply_change(change, preceding_rules)
        for number, entry in enumerate(rulebook.table if rulebook.prohibitions else (), 1):
            if prohibition := find_violated_prohibition(entry.rule.action, rulebook.prohibitions):
                raise constraints.make_conflict_error(
                    prohibition, number if prohibition not in self.prohibitions else None
                )
        return rulebook.link_history(self), text

    def link_history(self, previous: Rulebook, force: bool = False) -> Self:
        """Return a copy whose history ends with `previous`, so that `undo` restores it."""
        is_unchanged = self == previous and not force
        history = previous.history if is_unchanged else (*previous.history, replace(previous, history=()))
        return replace(self, history=history[-limits.MAX_UNDO_DEPTH :])

    def undo(self, variable_names: Collection[str] = ()) -> tuple[Rulebook, str]:
        """Undo the last change. Existing variables revert only if in `variable_names`."""
        rulebook, text = self._revert_to(replace(self.history[-1], history=self.history[:-1]), variable_names)
        return rulebook, f"Undone. {text}"

    def redo(self, target: Rulebook, variable_names: Collection[str]) -> tuple[Rulebook, str]:
        rulebook, text = self._revert_to(target.link_history(self, force=True), variable_names)
        return rulebook, f"Redone. {text}"

    def _revert_to(self, rulebook: Rulebook, variable_names: Collection[str]) -> tuple[Rulebook, str]:
        preserved_variables = {
            element.name: element for element in get_variables(self.lexicon) if element.name not in variable_names
        }
        lexicon = (
            preserved_variables.get(definition.name, definition) if isinstance(definition, Variable) else definition
            for definition in rulebook.lexicon
        )
        rulebook = replace(rulebook, lexicon=tuple(lexicon), unreadable=self.unreadable)
        changed_definitions = [
            element
            for element in (*rulebook.lexicon, *self.lexicon)
            if element not in rulebook.lexicon or element not in self.lexicon
        ]
        if (
            rulebook.table == self.table
            and (variable_names or changed_definitions)
            and len(get_variables(tuple(changed_definitions))) == len(changed_definitions)
        ):
            return rulebook, definitions.format_variables(rulebook.lexicon)
        if len(get_variables(tuple(changed_definitions))) < len(changed_definitions):
            return rulebook, definitions.explain_definition(rulebook.lexicon, "")
        if rulebook.prohibitions != self.prohibitions and rulebook.table == self.table:
            return rulebook, constraints.format_prohibitions(rulebook.prohibitions)
        if rulebook.unit != self.unit:
            return rulebook, constraints.format_default_unit(rulebook.unit)
        remaining_keys = {entry.key for entry in rulebook.table}
        removed_rules = [
            f'"{format_rule(element.rule)}"' for element in self.table if element.key not in remaining_keys
        ]
        removal_text = f"I've dropped {format_list(removed_rules)}. " if removed_rules else ""
        return rulebook, removal_text + rulebook.format_rules(include_hint=False)

    @property
    def has_removed_rules(self) -> bool:
        keys = {entry.key for entry in self.table}
        return any(entry.key not in keys for rulebook in self.history[-1:] for entry in rulebook.table)

    def _apply_change(self, change: RulebookEdit, preceding_rules: tuple[Rule, ...] | None) -> tuple[Self, str]:
        if isinstance(change, DefinitionChange):
            unreadable = tuple(name for name in self.unreadable if change.name not in (name, ""))
            if isinstance(change, DeleteDefinition) and change.name in self.unreadable:
                return replace(self, unreadable=unreadable), f'I\'ve forgotten "{change.name}".'
            table, lexicon, text = definitions.update_lexicon(self.table, self.lexicon, change)
            constraints.check_procedures_remain(self.prohibitions, self.lexicon, lexicon)
            return replace(self, table=table, lexicon=lexicon, unreadable=unreadable), text
        if isinstance(change, SetUnit):
            return replace(self, unit=change.unit), constraints.format_default_unit(change.unit)
        if isinstance(change, Prohibition | Allow):
            prohibitions, text = constraints.update_prohibitions(self.prohibitions, change)
            return replace(self, prohibitions=prohibitions), text
        if isinstance(change, EditRules) and (allow := self._to_allow_statement(change)):
            rulebook, text = self._apply_change(allow, preceding_rules)
            if change.selector != () or not self.table:
                return rulebook, text
            rulebook, rules_text = rulebook._apply_change(change, preceding_rules)
            return rulebook, f"{rules_text} {text}"
        table, text = self._add_rule(change, preceding_rules) if isinstance(change, Rule) else self._edit_table(change)
        if isinstance(change, Rule | RewriteRule):
            key = self.find_entries(change.selector)[0].key if isinstance(change, RewriteRule) else None
            return replace(self, table=table, rewritten_key=key), text
        return replace(self, table=table), text

    def _to_allow_statement(self, change: EditRules) -> Allow | None:
        """Return `change` as an `Allow` statement, or None. Users also refer to a prohibition as a rule."""
        selector = change.selector
        if change.edit_type is not RuleEditType.DELETE or not self.prohibitions:
            return None
        if selector == () or (not self.table and selector in ((NEWEST_RULE,), RuleFilter(None, None, True))):
            return Allow(self.prohibitions[-1] if selector else None)
        if isinstance(selector, RuleFilter) and selector.action and not selector.condition:
            return (
                Allow(selector.action) if constraints.filter_prohibitions(selector.action, self.prohibitions) else None
            )
        return None

    def format_rules(self, selector: RuleSelector = (), include_hint: bool = True) -> str:
        prohibitions_text = (
            f"\n{constraints.format_prohibitions(self.prohibitions)}" if self.prohibitions and not selector else ""
        )
        if not self.table:
            return prohibitions_text.strip() or (
                "I have no rules." + (f" Try: {_EXAMPLE_RULE}" if include_hint else "")
            )
        if isinstance(selector, RuleFilter):
            selector = replace(selector, expects_one=False)
        lines = [f"\n  {self.get_rule_number(entry)}. {_format_entry(entry)}" for entry in self.find_entries(selector)]
        return ("My rules:" if len(lines) > 1 else "My rule:") + "".join(lines) + prohibitions_text

    def get_rule_number(self, entry: RuleEntry) -> int:
        return [other.key for other in self.table].index(entry.key) + 1

    def format_rule_numbers(self, entries: list[RuleEntry]) -> str:
        numbers = [str(self.get_rule_number(entry)) for entry in entries]
        return f"rule{'s' * (len(numbers) > 1)} {format_list(numbers)}"

    def _edit_table(self, change: EditRules | SetPriority | Outrank | RankRules | RewriteRule) -> tuple[RuleTable, str]:
        match change:
            case RewriteRule(selector, replacement):
                return self._rewrite_rule(selector, replacement)
            case EditRules(edit_type, selector):
                return self._apply_rule_edit(edit_type, selector)
            case SetPriority(number, priority):
                (entry,) = self.find_entries((number,))
                table = tables.update_entries(self.table, [replace(entry, priority=priority)])
                text = f"Rule {self.get_rule_number(entry)} now has priority {priority}."
                lower_entries = [other for other in table if other.priority < priority]
                if stall_entry := self._find_overriding_stall_rule(entry, lower_entries):
                    text += f" But rule {self.get_rule_number(stall_entry)} {_STALL_PRIORITY_NOTE}."
                return table, text
            case RankRules(numbers):
                entries = [self.find_entries((number,))[0] for number in numbers]
                if len({*entries}) != len(entries) or len(entries) != len(self.table):
                    raise RejectionError("Name each of my rules once, most important first.")
                for rank, entry in enumerate(entries, 1):
                    self._check_can_outrank(entry, entries[rank:])
                reprioritised_entries = (replace(other, priority=n) for n, other in enumerate(reversed(entries)))
                ranking = ", ".join(str(self.get_rule_number(other)) for other in entries)
                return tables.update_entries(self.table, reprioritised_entries), f"My rules now rank {ranking}."
            case Outrank():
                winner, loser = (self.find_entries((n,))[0] for n in (change.winner, change.loser))
                if winner is loser:
                    raise RejectionError("A rule can't be more important than itself.")
                self._check_can_outrank(winner, [loser])
                table = tables.raise_priority(self.table, winner, loser)
                if max(entry.priority for entry in table) > limits.MAX_PRIORITY:
                    raise RejectionError(f"That needs a priority past the limit, {limits.MAX_PRIORITY:,}.")
                return table, f"Rule {self.get_rule_number(winner)} now beats rule {self.get_rule_number(loser)}."
            case _:
                assert_never(change)

    def _find_overriding_stall_rule(self, entry: RuleEntry, other_entries: list[RuleEntry]) -> RuleEntry | None:
        competitors = (
            other
            for other in other_entries
            if get_used_resources(other.rule.action) & get_used_resources(entry.rule.action)
        )
        stall_entry = next(filter(tables.is_stall_rule, competitors), None)
        return None if tables.is_stall_rule(entry) else stall_entry

    def _check_can_outrank(self, winner: RuleEntry, losers: list[RuleEntry]) -> None:
        if stall_entry := self._find_overriding_stall_rule(winner, losers):
            raise RejectionError(f"Rule {self.get_rule_number(stall_entry)} {_STALL_PRIORITY_NOTE}.")

    def _rewrite_rule(self, selector: RuleSelector, replacement: Action | Rule) -> tuple[RuleTable, str]:
        old_entry, *other_entries = self.find_entries(selector)
        if other_entries:
            raise RejectionError("I can only change one rule at a time.", "list the rules")
        draft_rule = replacement if isinstance(replacement, Rule) else replace(old_entry.rule, action=replacement)
        if missing_argument := find_incomplete_step(draft_rule):
            raise RejectionError(format_question(missing_argument))
        rule = apply_defaults(draft_rule)
        assert isinstance(rule, Rule)
        table, text = self._add_rule(rule, old_entry=old_entry)
        text += f' It replaces "{format_rule(old_entry.rule)}".'
        return table, text + (" It is still paused." if old_entry.paused else "")

    def _add_rule(
        self, rule: Rule, preceding_rules: tuple[Rule, ...] | None = None, old_entry: RuleEntry | None = None
    ) -> tuple[RuleTable, str]:
        rule = definitions.rebind_names(rule, self.lexicon)
        # A redefinition can make a rule unsatisfiable or a duplicate. Accept such a saved rule.
        if not get_satisfying_states(rule.condition) and not (preceding_rules is not None and _uses_definitions(rule)):
            condition_text = format_condition(rule.condition, first_person=True)
            raise RejectionError(f"That rule could never fire: it can't be that {condition_text}.")
        if len(format_rule_sentence(rule)) > limits.MAX_RULE_LENGTH:
            raise RejectionError(f"That rule is too long: the limit is {limits.MAX_RULE_LENGTH} characters.")
        allowed_duplicates = [
            existing
            for existing in preceding_rules or ()
            if existing != rule and (_uses_definitions(existing) or _uses_definitions(rule))
        ]
        superseded_entries = tables.find_replaced_entries(self.table, rule)
        replaced_entries = [
            existing
            for existing in superseded_entries
            if existing.rule not in allowed_duplicates and existing is not old_entry
        ]
        table = tables.remove_entries(self.table, {entry.key for entry in replaced_entries})
        new_entry = replace(old_entry, rule=rule) if old_entry else RuleEntry(rule)
        table = tables.update_entries(table, [new_entry]) if old_entry else (*table, new_entry)
        if len(table) > limits.MAX_RULES:
            message = f"That is too many rules: the limit is {limits.MAX_RULES}."
            raise RejectionError(message, "forget rule 1")
        text = f"Rule {table.index(new_entry) + 1}: {format_rule(rule, first_person=True)}."
        if existing := [f'"{format_rule(entry.rule)}"' for entry in replaced_entries if entry.rule != rule]:
            text += f' It replaces {format_list(existing)}; say "undo" to have that back.'
        elif replaced_entries:
            text += " It replaces the same rule, which I had already."
        return table, text + format_conflict_warning(new_entry, table, Rulebook(table).format_rule_numbers)

    def _apply_rule_edit(self, edit_type: RuleEditType, selector: RuleSelector) -> tuple[RuleTable, str]:
        if not self.table and selector == ():
            return self.table, f"I have no rules to {edit_type}."
        entries = self.find_entries(selector)
        if edit_type is RuleEditType.DELETE:
            table = tables.remove_entries(self.table, {entry.key for entry in entries})
        else:
            is_paused = edit_type is RuleEditType.PAUSE
            table = tables.update_entries(self.table, [replace(entry, paused=is_paused) for entry in entries])
        if len(entries) == 1:
            text = f"{self.format_rule_numbers(entries)}: {format_rule(entries[0].rule)}."
        else:
            text = (
                f"all {len(entries)} rules."
                if selector == () and entries[2:]
                else f"{self.format_rule_numbers(entries)}."
            )
        if table and table != self.table[: len(table)] and edit_type is RuleEditType.DELETE:
            text += " The rules after it have moved up."
        return table, f"I've {_PAST_PARTICIPLES[edit_type]} {text}"

    def find_entries(self, selector: RuleSelector) -> list[RuleEntry]:
        if isinstance(selector, RuleFilter):
            return self._match_entries(selector)
        if not self.table:
            raise RejectionError(_NO_RULES_MESSAGE, _EXAMPLE_RULE)
        if missing_numbers := [number for number in selector if number > len(self.table)]:
            message = f"There is no rule {missing_numbers[0]}: I have only {len(self.table)}."
            raise RejectionError(message, "list the rules")
        keys = [entry.key for entry in self.table]
        newest_index = keys.index(self.rewritten_key) if self.rewritten_key in keys else len(keys) - 1
        indexes = {newest_index if number == NEWEST_RULE else number - 1 for number in selector}
        return [entry for index, entry in enumerate(self.table) if index in indexes or not selector]

    def _match_entries(self, selector: RuleFilter) -> list[RuleEntry]:
        matches = tables.filter_entries(self.table, selector)
        if len(matches) > 1 and selector.expects_one:
            message = f"That fits {self.format_rule_numbers(matches)}. Give the number of the one you mean."
            raise RejectionError(message, "list the rules")
        if matches:
            return matches
        action, condition = selector.action, selector.condition
        example = "list the rules"
        if action and condition and get_motions(action):
            example = f"stop whenever {format_condition(condition)}"
        raise RejectionError(f"I have no rule{format_rule_description(selector)}.", example)


def _uses_definitions(rule: Rule) -> bool:
    return any(iter_dependencies(rule.condition)) or any(iter_dependencies(rule.action))


def _format_entry(entry: RuleEntry) -> str:
    notes = (["paused"] if entry.paused else []) + [f"priority {entry.priority}"] * (entry.priority > 0)
    return format_rule_sentence(entry.rule) + (f" ({', '.join(notes)})" if notes else "")
