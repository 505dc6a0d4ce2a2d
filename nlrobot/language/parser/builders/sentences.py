"""Builders for commands, sentence openers, statement sequences and answers."""

from dataclasses import dataclass, replace

from nlrobot.ir.actions import (
    Action,
    Drive,
    If,
    Motion,
    Say,
    Side,
    Stop,
    TakePicture,
    Turn,
    get_motions,
    get_steps,
    make_sequence,
)
from nlrobot.ir.conditions import is_variable_condition
from nlrobot.ir.quantities import Quantity, Unit, make_degrees
from nlrobot.ir.statements import (
    AskDid,
    AskWhy,
    AwaitIdle,
    Command,
    ExtendMotion,
    FollowUp,
    Goodbye,
    NegatedCommand,
    Prohibition,
    RepeatLast,
    Resize,
    Restore,
    Resume,
    ReverseDirection,
    Rule,
    SmallTalk,
    Statement,
    Undo,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    AmbiguousParse,
    BuildContext,
    PreferredParse,
    StatementList,
    Step,
    StepChain,
    StepForm,
    StepHint,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.costs import Cost
from nlrobot.language.rendering.actions import format_action_pattern


@dataclass(frozen=True, slots=True)
class ParsedAnswer:
    value: Unit | Quantity | Side | tuple[Quantity, Side] | float | bool | str


@builder
def build_command(context: BuildContext) -> StatementList | WeightedParse | None:
    chain = context.get_first(StepChain)
    first_step = chain.steps[0]
    if (
        context.is_question
        and len(chain.steps) == 1
        and first_step.form is StepForm.VERBLESS
        and _is_unbounded_motion(first_step.action)
    ):
        suggestions = (
            () if first_step.action == Drive(None) else (format_action_pattern(first_step.action, first_person=False),)
        )
        raise RejectionError("I can't tell if that is a question or an order.", suggestions=suggestions)
    # Accept a gerund only with a quantity, as in "moving forward five inches"; "moving forward" may be a remark.
    if first_step.form is StepForm.GERUND and not (
        isinstance(first_step.action, Motion) and first_step.action.quantity
    ):
        return None
    if len(chain.steps) == 1 and first_step.hint is StepHint.UNDOES_TURN and "were" in context.texts:
        return make_statements(
            ReverseDirection(is_turn=True)
        )  # A phrase such as "turn back to how you were" reverses the previous command's turn.
    command = StatementList(
        (Command(chain.action),),
        first_step.form is StepForm.VERBLESS,
        needs_confirmation=first_step.hint is StepHint.WEAK_ASSIGNMENT,
    )
    # A sentence that starts with "if" is a rule, unless "then" precedes it.
    is_unbracketed_if = isinstance(first_step.action, If) and not (
        first_step.form.is_bracketed or is_variable_condition(first_step.action.condition)
    )
    return WeightedParse(command, Cost.LAST_RESORT) if is_unbracketed_if else command


def _is_unbounded_motion(action: Action) -> bool:
    return isinstance(action, Motion) and not action.quantity


@builder
def build_prefixed_sentence(context: BuildContext) -> StatementList | WeightedParse | PreferredParse | None:
    statement_list, opener = context.get_first(StatementList), context.get_value("OPENER")
    first_statement, *remaining_statements = statement_list.statements
    context.discard(*context.get_all(Step))  # the step after "instead of"
    is_continuation = statement_list.starts_verbless or (
        isinstance(first_statement, Command) and first_statement.queued
    )
    if opener.startswith("marker") and is_continuation:
        # Reject a discourse marker before a continuation: in "right, forward 20 cm", the first word is a turn.
        return None
    if opener == "no" and not (isinstance(first_statement, Undo | Restore) or _is_correction(first_statement, context)):
        # Reject "no" as an opener unless it starts a correction; "no turn left" may be a non-native "don't turn left".
        return None
    if opener == "marker" and context.first_word == "right" and isinstance(first_statement, Command):
        turn_command = Command(make_sequence([Turn(Side.RIGHT, make_degrees(90)), first_statement.action]))
        return (
            PreferredParse(statement_list, make_statements(turn_command, *remaining_statements))
            if get_motions(first_statement.action)
            else statement_list
        )
    if opener == "marker or turn":
        return WeightedParse(
            statement_list, Cost.PENALTY
        )  # The penalty equals the cost of the parse as a turn, which triggers a clarification request.
    if opener != "then" or isinstance(first_statement, Rule | SmallTalk | AwaitIdle | FollowUp):
        return statement_list
    if not isinstance(first_statement, Command):
        return make_statements(AwaitIdle(), *statement_list.statements)
    queued_statements = make_statements(replace(first_statement, queued=True), *remaining_statements)
    return WeightedParse(queued_statements, Cost.OVERRIDE) if _starts_with_if(first_statement) else queued_statements


def _is_correction(statement: Statement, context: BuildContext) -> bool:
    """Return whether "no" before `statement` starts a correction, not a negation: "no turn left 45 degrees"."""
    next_word = context.texts[context.texts.index("no") + 1]
    if next_word in ("need", "more", "further", "farther", "longer") or next_word.endswith("ing"):
        return False
    if not isinstance(statement, Command):
        return isinstance(statement, ExtendMotion)
    step = get_steps(statement.action)[0]
    return step in (Stop(), TakePicture()) or (isinstance(step, Motion) and step.quantity is not None)


@builder
def build_bare_opener(context: BuildContext) -> StatementList | None:
    return make_statements(SmallTalk("other")) if context.get_value("OPENER") == "plain" else None


@builder
def build_emergency_stop(context: BuildContext) -> WeightedParse:
    # The negative cost ranks a stop above a timed wait, so that "stop for a moment" does not resume automatically.
    return WeightedParse(make_statements(Command(Stop())), Cost.WEAK_BONUS)


@builder
def build_queued_command(context: BuildContext) -> StatementList | None:
    (command, *remaining_statements) = context.get_first(StatementList).statements
    if not isinstance(command, Command):
        return None
    # Queue only a single step. With several steps, "when you are done" refers to the preceding steps.
    return make_statements(replace(command, queued=len(get_steps(command.action)) == 1), *remaining_statements)


def _starts_with_if(command: Command) -> bool:
    return isinstance(get_steps(command.action)[0], If)


@builder
def build_statements(context: BuildContext) -> StatementList | AmbiguousParse | WeightedParse | None:
    left_list, right_list = context.get_all(StatementList)
    last_statement, next_statement, connective = (
        left_list.statements[-1],
        right_list.statements[0],
        context.get_value("LINK"),
    )
    if (
        left_list.needs_confirmation
        or right_list.needs_confirmation
        or (left_list.is_fragment != right_list.is_fragment)
    ):
        return None
    if (
        isinstance(next_statement, Goodbye)
        and isinstance(last_statement, Command)
        and isinstance(get_steps(last_statement.action)[-1], Say)
        and connective != "then"
    ):
        return None  # Reject a goodbye that continues the spoken text, as in "say hello and goodbye".
    if (
        isinstance(last_statement, NegatedCommand | Prohibition)
        and isinstance(next_statement, FollowUp)
        and connective != "but"
    ):
        return None  # Reject a follow-up after a negation, because it may be in the scope of the negation.
    is_about_past = isinstance(last_statement, AskDid | AskWhy) or context.texts[:2] in (
        ["did", "you"],
        ["have", "you"],
    )
    if is_about_past and isinstance(next_statement, Command | FollowUp):
        return None  # The step is part of the question: "did you go forward and turn left?"
    if isinstance(next_statement, Command):
        if (
            isinstance(last_statement, NegatedCommand | Prohibition)
            and connective != "but"
            and not context.has_token("INSTEAD")
        ):
            return None  # `build_negative_command` handles a command that follows a negation.
        if connective == "but" and isinstance(last_statement, FollowUp):
            return None  # Reject a command that modifies a follow-up: "the same, but backwards" is one statement.
        if connective == "then":
            next_statement = replace(next_statement, queued=True)
    if isinstance(next_statement, Resize) and isinstance(last_statement, Command) and connective in ("but", "comma"):
        return None  # Reject a resize that modifies the command: "draw a square, but bigger" draws one square.
    if isinstance(next_statement, ReverseDirection) and (next_statement.side or connective == "comma"):
        return None  # Reject a reversal that is a self-correction, which must be applied before execution.
    is_duplicate = (
        (last_statement,) == right_list.statements and connective == "comma" and "and" not in context.texts[1:]
    )
    if is_duplicate and not isinstance(last_statement, Command):
        return left_list  # Deduplicate a restated request, as in "again, one more time" or "I didn't mean it, undo".
    if (
        isinstance(last_statement, RepeatLast)
        and last_statement.is_additional
        and isinstance(last_statement.times, int)
        and right_list.statements == (RepeatLast(),)
    ):
        return make_statements(*left_list.statements[:-1], replace(last_statement, times=last_statement.times + 1))
    if right_list.statements in ((Resume(),), (Resume(True),)) and _is_turn(last_statement):
        context.discard(right_list)
        return WeightedParse(
            make_statements(*left_list.statements, Resume(defaults_to_drive=True)), Cost.DECISIVE_BONUS
        )
    combined_list = StatementList(
        (*left_list.statements, next_statement, *right_list.statements[1:]),
        left_list.starts_verbless,
        left_list.is_fragment,
    )
    if not (isinstance(last_statement, Rule) and isinstance(next_statement, Command)):
        return combined_list
    if isinstance(next_statement.action, Drive) and not next_statement.action.backward:
        return combined_list
    # In "back up when you see a wall and turn left", the turn may be part of the rule.
    extended_rule = replace(last_statement, action=make_sequence([last_statement.action, next_statement.action]))
    return AmbiguousParse(
        (make_statements(*left_list.statements[:-1], extended_rule, *right_list.statements[1:]), combined_list)
    )


def _is_turn(statement: Statement) -> bool:
    return isinstance(statement, Command) and isinstance(statement.action, Turn)


@builder
def build_answer(context: BuildContext) -> ParsedAnswer:
    if context.has_token("YES") or context.has_token("NO"):
        return ParsedAnswer(context.has_token("YES"))
    if context.has_token("STEP_WORD"):
        return ParsedAnswer(context.get_value("STEP_WORD"))
    if context.find_first(Quantity) and context.find_first(Side):
        return ParsedAnswer((context.get_first(Quantity), context.get_first(Side)))
    if context.has_token("PERCENT"):
        return ParsedAnswer(Quantity(context.get_first(float), Unit.PERCENT))
    if context.has_token("UNIT"):
        return ParsedAnswer(Unit[context.get_value("UNIT")])
    if context.has_token("ORDINAL"):
        return ParsedAnswer(float(context.get_value("ORDINAL")))
    return ParsedAnswer(context.find_first(Quantity) or context.find_first(Side) or context.get_first(float))
