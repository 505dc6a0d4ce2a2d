"""The builder for a rule whose condition comes last. The first of `POSTFIX_RULES` that applies decides its meaning."""

from dataclasses import dataclass

from nlrobot.ir.actions import (
    Action,
    Call,
    Drive,
    If,
    Parallel,
    Repeat,
    Stop,
    Wait,
    get_assigned_targets,
    get_motions,
    make_sequence,
)
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import (
    WALLS_AHEAD,
    Condition,
    get_positive_facts,
    is_variable_condition,
)
from nlrobot.ir.statements import (
    Command,
    Rule,
    Trigger,
)
from nlrobot.language.parser.builders.actions.loops import apply_until
from nlrobot.language.parser.builders.context import (
    AmbiguousParse,
    BuildContext,
    StatementList,
    Step,
    StepChain,
    StepForm,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.rules import check_no_timer, is_unbracketed_if, make_rules, parse_trigger
from nlrobot.language.parser.builders.timing import Interval, unwrap_infinite_loop
from nlrobot.language.parser.decision_list import DecisionList


@dataclass(frozen=True, slots=True)
class PostfixClause:
    """The components of a sentence of the form "`body` when `condition`, otherwise `otherwise`"."""

    context: BuildContext
    body: StepChain
    condition: Condition
    trigger: Trigger
    otherwise: Action | None

    def make_rules(self) -> StatementList:
        return make_statements(*make_rules(self.condition, self.trigger, self.body.action, self.otherwise))

    def make_conditional(self) -> StatementList:
        """Return a command in which only the last step depends on the condition."""
        *preceding_actions, last_action = (step.action for step in self.body.steps)
        return make_statements(
            Command(make_sequence([*preceding_actions, If(self.condition, last_action, self.otherwise)]))
        )

    def split_first_step(self) -> StatementList:
        """Return the first step as a command, and the other steps as a rule."""
        first_step, *remaining_steps = self.body.steps
        rule = Rule(self.condition, StepChain(tuple(remaining_steps)).action, self.trigger)
        return make_statements(rule, Command(first_step.action))


POSTFIX_RULES = DecisionList[PostfixClause]()


@builder
def build_postfix_rule(context: BuildContext) -> object:
    condition, trigger = parse_trigger(context)
    steps = context.get_all(Step)
    body = context.find_first(StepChain) or StepChain((steps.pop(0),))
    trigger = Trigger.ONCE if body.steps[-1].is_once_only and not context.get_all(Interval) else trigger
    return POSTFIX_RULES.decide(PostfixClause(context, body, condition, trigger, steps[0].action if steps else None))


@POSTFIX_RULES.add_rule("turning left when you see a wall", rejects=True)
def _has_invalid_body(clause: PostfixClause) -> bool:
    return clause.body.steps[0].form is StepForm.GERUND or any(map(is_unbracketed_if, clause.body.steps))


@POSTFIX_RULES.add_rule("go forward at the wall", rejects=True)
def _is_destination(clause: PostfixClause) -> bool:
    return clause.context.has_token("AT_SIGHT_OF") and isinstance(clause.body.steps[-1].action, Drive | Call)


@POSTFIX_RULES.add_rule("turn at the wall", rejects=True)
def _is_phrasal_verb(clause: PostfixClause) -> bool:
    last_step = clause.body.steps[-1]
    return (
        clause.context.has_token("AT_SIGHT_OF") and last_step.form is StepForm.BARE_VERB and last_step.action != Stop()
    )


@POSTFIX_RULES.add_rule("let score be 3, then turn left if score is 10")
def _test_variable_once(clause: PostfixClause) -> StatementList | None:
    """Return a conditional command if `clause` has an "if" that tests a variable, or None.

    A single output step, as in "beep if score is 10", also returns None, because it is more likely a rule.
    """
    *preceding_steps, last_step = clause.body.steps
    if clause.context.get_value("WHEN") != "if" or not is_variable_condition(clause.condition):
        return None
    is_immediate = (
        clause.otherwise or preceding_steps or get_motions(last_step.action) or get_assigned_targets(last_step.action)
    )
    return clause.make_conditional() if is_immediate else None


@POSTFIX_RULES.add_rule("go 1 m while beeping every second, otherwise turn left")
def _check_else_branch(clause: PostfixClause) -> None:
    if clause.otherwise:
        check_no_timer(clause.condition)


@POSTFIX_RULES.add_rule("go 1 m while beeping every second")
def _repeat_during_motion(clause: PostfixClause) -> StatementList | None:
    """Return a command that repeats only the concurrent action at the interval, or None for another `clause`."""
    if not (interval := clause.context.find_first(Interval)) or clause.context.conditions:
        return None
    if not (isinstance(action := clause.body.action, Parallel) and get_motions(action.action)):
        return None
    iteration = make_sequence([Wait(interval.period), unwrap_infinite_loop(action.during)])
    return make_statements(Command(Parallel(Repeat(iteration, None), action.action)))


@POSTFIX_RULES.add_rule("wander and beep whenever you see a wall")
def _split_concurrent_motion(clause: PostfixClause) -> StatementList | None:
    action = clause.body.action
    if clause.otherwise or not (isinstance(action, Parallel) and is_open_ended(action) and get_motions(action.during)):
        return None
    return make_statements(Rule(clause.condition, action.action, clause.trigger), Command(action.during))


@POSTFIX_RULES.add_rule("go forward when it is dark")
def _make_single_step_rule(clause: PostfixClause) -> StatementList | None:
    return clause.make_rules() if len(clause.body.steps) == 1 else None


@POSTFIX_RULES.add_rule("go forward and stop when you see a wall")
def _end_motion_on_condition(clause: PostfixClause) -> StatementList | None:
    *preceding_steps, last_step = clause.body.steps
    if last_step.action != Stop() or not get_motions(preceding_steps[-1].action) or clause.otherwise:
        return None
    bounded_motion = apply_until(preceding_steps.pop(), clause.condition)
    if clause.trigger is Trigger.WHILE or clause.context.get_all(Interval):
        return None
    return make_statements(Command(make_sequence([*(step.action for step in preceding_steps), bounded_motion])))


@POSTFIX_RULES.add_rule("go forward 20 cm, then beep if you see a wall")
def _test_condition_once(clause: PostfixClause) -> StatementList | None:
    first_action, last_step = clause.body.steps[0].action, clause.body.steps[-1]
    is_after_drive = (
        _is_forward_drive(first_action) and getattr(first_action, "quantity", None) and last_step.connective == "then"
    )
    is_immediate = clause.context.get_value("WHEN") == "if" and (clause.otherwise or is_after_drive)
    return clause.make_conditional() if is_immediate else None


@POSTFIX_RULES.add_rule("back up and turn left when you see a wall")
def _make_multi_step_rule(clause: PostfixClause) -> StatementList | None:
    first_action = clause.body.steps[0].action
    may_be_command = _is_forward_drive(first_action) or (isinstance(first_action, Call) and is_open_ended(first_action))
    return clause.make_rules() if clause.otherwise or not may_be_command else None


@POSTFIX_RULES.add_rule("go forward and turn left when you see a wall")
def _split_leading_motion(clause: PostfixClause) -> StatementList | None:
    """Return the first step of `clause` as a command and the rest as a rule, or None if the scope is ambiguous.

    A wall ahead is an implausible trigger for a forward drive, and a timer is implausible for an open-ended one.
    """
    first_action, has_wall_ahead = clause.body.steps[0].action, get_positive_facts(clause.condition) & WALLS_AHEAD
    is_command = (
        has_wall_ahead
        or isinstance(first_action, Call)
        or (clause.context.get_all(Interval) and is_open_ended(first_action))
    )
    return clause.split_first_step() if is_command else None


@POSTFIX_RULES.add_rule("go forward and beep when it is dark")
def _query_scope(clause: PostfixClause) -> AmbiguousParse:
    return AmbiguousParse((clause.make_rules(), clause.split_first_step()))


def _is_forward_drive(action: Action) -> bool:
    return isinstance(action, Drive) and not action.backward
