"""Builders for defining, listing, editing and prioritising rules."""

import itertools
from dataclasses import dataclass, replace

from nlrobot import limits
from nlrobot.ir.actions import (
    Action,
    If,
    Motion,
    Stop,
    get_assigned_targets,
    make_sequence,
)
from nlrobot.ir.conditions import (
    AllOf,
    Condition,
    Fact,
    FactTest,
    NthOccurrence,
    Timer,
    get_compared_terms,
    get_temporal_conditions,
    has_repeating_timer,
    is_variable_condition,
    join_conditions,
    negate_condition,
)
from nlrobot.ir.statements import (
    NEWEST_RULE,
    Allow,
    Command,
    EditRules,
    ListRules,
    NegatedCommand,
    Outrank,
    Prohibition,
    RankRules,
    Redo,
    RejectParse,
    Restore,
    RewriteRule,
    Rule,
    RuleEditType,
    RuleFilter,
    RuleSelector,
    SetPriority,
    Trigger,
    Undo,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.phrase_trie import Tag
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    Step,
    StepChain,
    StepForm,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.timing import Interval, unwrap_infinite_loop
from nlrobot.language.parser.costs import Cost


@dataclass(frozen=True, slots=True)
class ParsedRuleSelector:
    selector: RuleSelector


def parse_trigger(context: BuildContext) -> tuple[Condition, Trigger]:
    word = context.get_value("WHEN") or context.get_value("ON_SEEING")
    trigger = Trigger(word if word in ("while", "once") else "whenever")
    conditions = context.conditions
    for previous_child, child in itertools.pairwise(context.children):
        if isinstance(previous_child, Tag) and previous_child.token_type == "UNLESS" and isinstance(child, Condition):
            conditions[conditions.index(child)] = negate_condition(child)
    if interval := context.find_first(Interval):
        return join_conditions(AllOf, [Timer(interval.period, repeats=True), *conditions]), Trigger.WHENEVER
    if context.has_token("AT_SIGHT_OF") or context.has_token("AT_THE_NTH"):
        trigger = Trigger.ONCE if context.has_token("AT_THE_NTH") else Trigger.WHENEVER
    condition = join_conditions(AllOf, conditions + ([FactTest(Fact.DARK)] if context.has_token("IN_THE_DARK") else []))
    if ordinal := context.get_value("ORDINAL"):
        if int(ordinal) < 1:
            raise RejectionError("I can't know which time will be the last.")
        condition = NthOccurrence(condition, int(ordinal))
        trigger = Trigger.WHENEVER if context.has_token("EVERY") else Trigger.ONCE
    if isinstance(condition, NthOccurrence) and condition.times == 1:
        return condition.condition, Trigger.ONCE
    return condition, trigger


def check_no_timer(condition: Condition) -> None:
    """Raise `RejectionError` if `condition`, which has an else branch, has a repeating timer."""
    if has_repeating_timer(condition):
        raise RejectionError('A rule with a timer has no "otherwise".', "beep every 2 seconds")


def make_rules(condition: Condition, trigger: Trigger, action: Action, otherwise: Action | None) -> list[Rule]:
    """Return one rule for `action` and one for each branch of `otherwise`."""
    if otherwise:
        check_no_timer(condition)
    elif has_repeating_timer(condition):
        action = unwrap_infinite_loop(action)
    rules = [Rule(condition, action, trigger)]
    else_condition = negate_condition(condition)
    while isinstance(otherwise, If):
        rules.append(Rule(join_conditions(AllOf, [else_condition, otherwise.condition]), otherwise.action, trigger))
        else_condition, otherwise = (
            join_conditions(AllOf, [else_condition, negate_condition(otherwise.condition)]),
            otherwise.otherwise,
        )
    return [*rules, Rule(else_condition, otherwise, trigger)] if otherwise else rules


def is_unbracketed_if(step: Step) -> bool:
    return isinstance(step.action, If) and not step.form.is_bracketed


def _lacks_comma(context: BuildContext, first_step: Step) -> bool:
    return isinstance(first_step.action, Motion) and not (first_step.action.quantity or context.has_token("THEN"))


@builder
def build_prefix_rule(context: BuildContext) -> StatementList | WeightedParse | None:
    body, *else_branches = context.get_all(StepChain)
    if any(branch.steps[0].form is StepForm.GERUND for branch in (body, *else_branches)):
        return None
    if body.steps[0].form is StepForm.VERBLESS and _lacks_comma(context, body.steps[0]):
        # Reject a bare direction with no comma as the body: in "if wall left", "left" is part of the condition.
        return None
    if any(is_unbracketed_if(step) and step.connective in ("comma", "and", "but") for step in body.steps):
        return None  # Reject a second "if" after a connective, because "if C, A, and if D, B" defines two rules.
    if else_branches and any(map(is_unbracketed_if, body.steps)):
        return None
    condition, trigger = parse_trigger(context)
    is_loop = trigger is Trigger.WHILE and {*get_assigned_targets(body.action)} & {*get_compared_terms(condition)}
    if is_loop or (context.get_value("WHEN") == "if" and is_variable_condition(condition)):
        return None  # Reject this as a rule, because it is a loop or an if statement over variables.
    if else_branches and else_branches[0].steps[-1].is_once_only and not get_temporal_conditions(condition):
        return make_statements(Command(If(condition, body.action, else_branches[0].action)))
    trigger = Trigger.ONCE if body.steps[-1].is_once_only else trigger
    action, first_step = body.action, body.steps[0]
    # Flatten "if C, if D, A" to "if C and D, A", unless brackets, a timer or an else branch require nesting.
    while (
        isinstance(action, If)
        and first_step.form is not StepForm.GROUP
        and not (action.otherwise or else_branches or get_temporal_conditions(condition))
    ):
        condition, action = join_conditions(AllOf, [condition, action.condition]), action.action
    rules = make_rules(condition, trigger, action, else_branches[0].action if else_branches else None)
    # In "when you see a wall 3 times, beep", the comma binds the count to the condition.
    has_delimited_count = context.has_token("THEN") and any(map(get_temporal_conditions, context.conditions))
    return WeightedParse(make_statements(*rules), Cost.STRONG_BONUS) if has_delimited_count else make_statements(*rules)


@builder
def build_guarded_rule(context: BuildContext) -> WeightedParse | None:
    """Build a rule with a second condition, as in "when it is dark, beep if you see a wall"."""
    rule, *other_statements = context.get_first(StatementList).statements
    condition, trigger = parse_trigger(context)
    if other_statements or not isinstance(rule, Rule) or has_repeating_timer(condition):
        return None
    conditions = [condition, rule.condition]
    conditions = (
        conditions[::-1]
        if has_repeating_timer(rule.condition) or isinstance(context.children[0], StatementList)
        else conditions
    )
    trigger = trigger if rule.trigger is Trigger.WHENEVER and trigger is Trigger.ONCE else rule.trigger
    return WeightedParse(
        make_statements(Rule(join_conditions(AllOf, conditions), rule.action, trigger)), Cost.WEAK_PENALTY
    )


@builder
def build_replacement_rule(context: BuildContext) -> WeightedParse | None:
    """Build a rule whose action replaces a negated one, as in "when you see a wall, don't back up, turn left"."""
    body = context.get_first(StepChain)
    context.discard(context.get_first(StatementList))  # the negated command
    if context.get_value("LINK") == "then" or body.steps[0].form in (StepForm.GERUND, StepForm.VERBLESS):
        return None
    return WeightedParse(make_statements(*make_rules(*parse_trigger(context), body.action, None)), Cost.WEAK_BONUS)


@builder
def build_negated_rule(context: BuildContext) -> StatementList | None:
    statements = context.get_first(StatementList).statements
    prohibited_actions = [
        statement.action for statement in statements if isinstance(statement, NegatedCommand | Prohibition)
    ]
    if len(prohibited_actions) != len(statements):
        return None
    return make_statements(
        EditRules(RuleEditType.DELETE, RuleFilter(make_sequence(prohibited_actions), parse_trigger(context)[0]))
    )


@builder
def build_edit_rules(context: BuildContext) -> StatementList:
    edit = context.get_value("EDIT") or {"on": "resume", "off": "pause"}[context.get_value("ON_OFF")]
    selection = context.find_first(ParsedRuleSelector)
    if context.has_token("FOR_A_WHILE") and edit == "forget":
        edit = "pause"
    return make_statements(EditRules(RuleEditType(edit), selection.selector if selection else ()))


@builder
def build_forget_everything(context: BuildContext) -> StatementList | None:
    # Accept only unambiguous verbs: "stop" and "drop" may refer to motion, and "clear" may refer to the ink.
    is_unambiguous = context.get_value("EDIT") == "forget" and context.first_word in ("forget", "unlearn", "delete")
    return make_statements(EditRules(RuleEditType.DELETE, ())) if is_unambiguous else None


@builder
def build_list_rules(context: BuildContext) -> StatementList:
    return StatementList(
        (ListRules(context.get_first(ParsedRuleSelector).selector),),
        is_fragment=not (context.has_token("LIST") or context.is_question),
    )


def _get_single_rule(selection: ParsedRuleSelector) -> int | None:
    return selection.selector[0] if isinstance(selection.selector, tuple) and len(selection.selector) == 1 else None


@builder
def build_set_priority(context: BuildContext) -> StatementList | None:
    rule_number, priority = _get_single_rule(context.get_first(ParsedRuleSelector)), context.get_first(float)
    if not (0 <= priority <= limits.MAX_PRIORITY and priority.is_integer()):
        message = f"A priority is a whole number from 0 to {limits.MAX_PRIORITY:,}."
        raise RejectionError(message, "give rule 1 priority 2")
    return make_statements(SetPriority(rule_number, int(priority))) if rule_number else None


@builder
def build_outrank(context: BuildContext) -> StatementList | None:
    higher_rule, lower_rule = map(_get_single_rule, context.get_all(ParsedRuleSelector))
    if context.get_value("OUTRANKS") == "loser first":
        higher_rule, lower_rule = lower_rule, higher_rule
    return make_statements(Outrank(higher_rule, lower_rule)) if higher_rule and lower_rule else None


@builder
def build_rank(context: BuildContext) -> StatementList:
    numbers = build_numbered_rules(context).selector
    assert isinstance(numbers, tuple)
    return make_statements(RankRules(numbers))


@builder
def build_undo(context: BuildContext) -> StatementList:
    if context.has_token("RESTORE"):
        return make_statements(Restore())
    return make_statements((Redo if context.has_token("REDO") else Undo)(context.get_value("WHAT_CHANGED")))


@builder
def build_misinterpretation(context: BuildContext) -> StatementList:
    return make_statements(Command(Stop()), RejectParse())


@builder
def build_allow(context: BuildContext) -> WeightedParse | None:
    step = context.find_first(Step)
    if context.has_token("EDIT") and context.get_value("EDIT") != "forget":
        return None
    if context.has_token("ALLOWED") and not (
        step and (context.get_value("ALLOWED") == "plainly" or context.has_token("ALLOWED_END"))
    ):
        return None
    if context.get_value("ALLOWED") == "again" and step and getattr(step.action, "quantity", None):
        return None  # Reject a step with a quantity: "you can go forward 20 cm again" is a command, not a permission.
    return WeightedParse(make_statements(Allow(step.action if step else None)), Cost.BONUS)


@builder
def build_list_prohibitions(context: BuildContext) -> StatementList:
    return make_statements(ListRules())


@builder
def build_rewrite(context: BuildContext) -> StatementList | None:
    selector, body, rules = (
        context.get_first(ParsedRuleSelector).selector,
        context.find_first(StepChain),
        context.find_first(StatementList),
    )
    if selector == ():
        return None
    if body:
        return None if is_unbracketed_if(body.steps[0]) else make_statements(RewriteRule(selector, body.action))
    rule, *other_statements = rules.statements if rules else ()
    return make_statements(RewriteRule(selector, rule)) if isinstance(rule, Rule) and not other_statements else None


@builder
def build_all_rules(context: BuildContext) -> ParsedRuleSelector:
    return ParsedRuleSelector(())


@builder
def build_newest_rule(context: BuildContext) -> ParsedRuleSelector:
    return ParsedRuleSelector((NEWEST_RULE,))


@builder
def build_numbered_rules(context: BuildContext) -> ParsedRuleSelector:
    numbers = context.get_all(float)
    if not all(1 <= number <= limits.MAX_RULES and number.is_integer() for number in numbers):
        raise RejectionError(f"Rules are numbered from 1 to {limits.MAX_RULES}.", "list the rules")
    return ParsedRuleSelector(tuple(dict.fromkeys([*map(int, numbers), *map(int, context.get_values("ORDINAL"))])))


@builder
def build_described_rules(context: BuildContext) -> ParsedRuleSelector:
    step = context.find_first(Step)
    description = RuleFilter(step.action if step else None, next(iter(context.conditions), None))
    return ParsedRuleSelector(replace(description, expects_one=context.has_token("RULE")))
