"""Builders for requests about variables, counters and the recording."""

from nlrobot.ir.actions import ONE, Assign
from nlrobot.ir.conditions import Condition, Fact, FactTest
from nlrobot.ir.definitions import Variable
from nlrobot.ir.expressions import GaugeRead, Operation, Operator, Parameter, VariableRef, walk_expression
from nlrobot.ir.quantities import Quantity
from nlrobot.ir.statements import (
    AskCount,
    AskValue,
    DeleteDefinition,
    EditRules,
    ListVariables,
    RecordingRequest,
    Rule,
    RuleEditType,
    RuleFilter,
    Save,
    UseRecording,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.expressions.arithmetic import is_constant
from nlrobot.language.parser.builders.expressions.conditions import make_detection
from nlrobot.language.parser.costs import Cost

_COUNTER_NAMES = {FactTest(Fact.LINE): "lines", FactTest(Fact.WALL): "walls", FactTest(Fact.LIGHT): "lamps"}
_COUNTER_NAMES[FactTest(Fact.STUCK)] = "bumps"


@builder
def build_expression_query(context: BuildContext) -> WeightedParse | None:
    expression = context.quantities[0]
    is_bare = len(context.children) == 1
    if is_bare and isinstance(expression, Quantity):
        return None
    if any(isinstance(term, Parameter) for term in walk_expression(expression)):
        return None
    question = StatementList((AskValue(expression),), is_fragment=is_bare and not context.is_question)
    # Penalise a bare sensor name, because another grammar rule produces a more detailed answer for it.
    cost = Cost.PENALTY if isinstance(expression, GaugeRead) or is_constant(expression) else Cost.BONUS
    return WeightedParse(question, cost + Cost.STRONG_PENALTY if is_bare else cost)


def _get_counted_condition(context: BuildContext) -> Condition | None:
    if context.conditions or context.has_token("BUMPS"):
        return next(iter(context.conditions), FactTest(Fact.STUCK))
    object_type = context.get_value("THING")
    return make_detection(object_type, None) if object_type and not object_type.startswith("no ") else None


@builder
def build_event_counter(context: BuildContext) -> StatementList | None:
    if not (condition := _get_counted_condition(context)):
        return None
    counter = VariableRef(_COUNTER_NAMES.get(condition, "count") if isinstance(condition, FactTest) else "count")
    rule = Rule(condition, Assign(counter, Operation(Operator.PLUS, counter, ONE)))
    return make_statements(Variable(counter.name, Quantity(0)), rule)


@builder
def build_counter_with_command(context: BuildContext) -> StatementList | None:
    *counters, command = context.get_all(StatementList)
    counter = counters[0] if counters else build_event_counter(context)
    return counter and make_statements(*counter.statements, *command.statements)


@builder
def build_ask_count(context: BuildContext) -> StatementList | None:
    return (
        None
        if context.get_value("THING").startswith("no ")
        else make_statements(AskCount(_get_counted_condition(context)))
    )


@builder
def build_stop_counting(context: BuildContext) -> WeightedParse:
    counter_rules = RuleFilter(Assign(VariableRef(""), ONE), _get_counted_condition(context))
    return WeightedParse(make_statements(EditRules(RuleEditType.DELETE, counter_rules)), Cost.BONUS)


@builder
def build_list_variables(context: BuildContext) -> StatementList:
    return make_statements(ListVariables())


@builder
def build_forget_variables(context: BuildContext) -> StatementList:
    return make_statements(DeleteDefinition(only_variables=True))


@builder
def build_use_recording(context: BuildContext) -> WeightedParse:
    request = RecordingRequest(context.get_value("USE_RECORDING") or "plot")
    return WeightedParse(make_statements(UseRecording(request, context.quantity)), Cost.WEAK_BONUS)


@builder
def build_save_recording(context: BuildContext) -> WeightedParse:
    name = context.find_first(str)
    if not name or not name.lower().endswith(".csv"):
        raise RejectionError(
            "I need a name for the file, which ends in .csv.",
            suggestions=(f"save the recording to {(name or 'recording').partition('.')[0]}.csv",),
        )
    return WeightedParse(make_statements(Save(name, content_type="recording")), Cost.BONUS)


@builder
def build_ask_sum(context: BuildContext) -> StatementList:
    return make_statements(AskValue(Operation(Operator.PLUS, *context.quantities)))
