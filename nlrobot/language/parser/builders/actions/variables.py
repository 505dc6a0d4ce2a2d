"""Builders for assignments, variable input and output, random choices and loops."""

from dataclasses import replace

from nlrobot import limits
from nlrobot.ir.actions import (
    ONE,
    Action,
    Ask,
    Assign,
    CountAloud,
    If,
    Motion,
    PressStopwatch,
    Record,
    Repeat,
    SayValues,
    Side,
    StopwatchButton,
    Turn,
    Until,
    make_pretest_loop,
    make_sequence,
)
from nlrobot.ir.conditions import Compare, Relation, get_comparisons, is_variable_condition, negate_condition
from nlrobot.ir.definitions import Variable, find_definition
from nlrobot.ir.expressions import (
    Expression,
    FunctionCall,
    Gauge,
    GaugeRead,
    MathFunction,
    Operation,
    Operator,
    Parameter,
    RandomValue,
    VariableRef,
    to_expression,
    walk_expression,
)
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_degrees
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.tokenizer import QUOTATION
from nlrobot.language.parser.builders.context import (
    BuildContext,
    Step,
    StepChain,
    StepForm,
    StepHint,
    WeightedParse,
    builder,
)
from nlrobot.language.parser.builders.expressions.arithmetic import DIE_ROLL, finalise_expression, is_constant
from nlrobot.language.parser.builders.expressions.quantities import RepeatCount
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_token_types
from nlrobot.language.parser.identifiers import load_word_list

_COIN_IS_HEADS = Compare(RandomValue(Quantity(1), Quantity(2)), Relation.SAME, Quantity(1))
_CONDITION_TOKENS = {"WHEN", "IF", "UNTIL", "UNLESS", "BE", "HELPER"}
_NEW_NAME_COST = Cost.PENALTY  # Penalises an assignment to an undefined name, so that other parses rank higher.


def _is_defined(target: VariableRef | Parameter, context: BuildContext) -> bool:
    header = context.environment.header
    definition = find_definition(context.environment.lexicon, target.name)
    return isinstance(definition, Variable) or bool(header and target.name in header.parameters)


def _make_assignment(target: Expression, value: Expression, context: BuildContext) -> WeightedParse | None:
    if not isinstance(target, VariableRef | Parameter):
        return None
    is_defined, hint = _is_defined(target, context), None
    if context.get_value("BECOMES") == "loosely":
        preceding_words = context.sentence.texts[: context.span.start]
        is_condition = preceding_words[-1:] not in (["("], [","], [":"]) and any(
            get_token_types(word) & _CONDITION_TOKENS for word in preceding_words
        )
        is_condition |= preceding_words[-2:] == ["means", "that"]
        if context.is_question or is_condition or context.first_word == "it":
            return None
        hint = None if is_defined or target.name in load_word_list("value_nouns") else StepHint.WEAK_ASSIGNMENT
    step = Step(Assign(target, finalise_expression(value, context)), hint=hint)
    return WeightedParse(step, Cost.NEUTRAL if is_defined else _NEW_NAME_COST)


@builder
def build_assign(context: BuildContext) -> WeightedParse | None:
    quantities = context.quantities
    if context.has_token("STORE") and not _is_store_assignment(context):
        return None
    target = quantities.pop(-1 if context.has_token("STORE") or context.has_token("CALL_IT") else 0)
    value = quantities[0] if quantities else DIE_ROLL if context.has_token("ROLL_A_DIE") else Quantity(0)
    is_bare_make = context.first_word == "make" and len(context.children) == 2 and bool(quantities)
    if (context.has_token("RESET") or is_bare_make) and not (
        isinstance(target, VariableRef) and _is_defined(target, context) and target.name != "a"
    ):
        return None
    return _make_assignment(target, value, context)


def _is_store_assignment(context: BuildContext) -> bool:
    """Return whether the phrase in `context` assigns to its last operand.

    This is false for "put the score in the table", which records a value, and for "put score to 0".
    """
    if context.texts[-2:-1] == ["to"] and context.first_word not in ("assign", "copy"):
        return False
    return "IN_THE_TABLE" not in get_token_types(*context.texts[-3:])


@builder
def build_self_multiplication(context: BuildContext) -> Step | None:
    target = context.quantities[0]
    if context.get_value("CHANGE_VALUE") != "times" or not isinstance(target, VariableRef | Parameter):
        return None
    return context.make_step(Assign(target, finalise_expression(Operation(Operator.TIMES, target, target), context)))


@builder
def build_round_variable(context: BuildContext) -> Step | None:
    if not isinstance(target := context.quantities[0], VariableRef | Parameter):
        return None
    return Step(Assign(target, finalise_expression(FunctionCall(MathFunction.ROUND, target), context)))


@builder
def build_naming_assignment(context: BuildContext) -> WeightedParse | None:
    value, target = context.quantities
    return _make_assignment(target, value, context)


@builder
def build_chained_assignment(context: BuildContext) -> Step | None:
    """Build a sequence of two assignments, as in "let x be 1 and y be 2"."""
    target, value = context.quantities
    second_assignment = _make_assignment(target, value, context)
    steps = [context.get_first(Step), *([second_assignment.value] if second_assignment else [])]
    return Step(make_sequence(step.action for step in steps if isinstance(step, Step))) if second_assignment else None


@builder
def build_compound_assignment(context: BuildContext) -> Step | None:
    quantities = context.quantities
    target = quantities.pop(-1 if context.has_token("ADD") else 0)
    if not isinstance(target, VariableRef | Parameter):
        return None
    if count := context.find_first(RepeatCount):
        quantities += [to_expression(count.times)] if count.times else []
    quantities += [Quantity(0.5)] if context.has_token("IN_HALF") else []
    token_types = ("ADD", "CHANGE_VALUE", "CHANGES_BY", "CHANGES_BY_ONE", "BIGGER")
    operator_name = next(filter(None, map(context.get_value, token_types)), "times")
    if context.has_token("ADD") and operator_name != context.get_value("ADD_TO"):
        return None
    if not quantities and not context.has_token("SCALE") and operator_name not in ("plus", "minus"):
        return None
    operand = quantities[0] if quantities else Quantity(float(context.get_value("SCALE") or 1))
    operator = Operator("plus" if operator_name == "change" else operator_name)
    definition = find_definition(context.environment.lexicon, target.name)
    # Treat "increase size by 10%" as a multiplication, unless the variable is itself a percentage.
    is_scalable = isinstance(definition, Variable) and definition.quantity.unit is not Unit.PERCENT
    if (
        is_scalable
        and isinstance(operand, Quantity)
        and operand.unit is Unit.PERCENT
        and operator_name in ("plus", "minus")
    ):
        operator, operand = (
            Operator.TIMES,
            Quantity(round(1 + operand.base_value * (-1) ** (operator_name == "minus"), 9)),
        )
    return context.make_step(Assign(target, finalise_expression(Operation(operator, target, operand), context)))


@builder
def build_say_values(context: BuildContext) -> WeightedParse | None:
    speech_parts = tuple(child for child in context.children if isinstance(child, str | Expression))
    terms = [term for child in context.quantities for term in walk_expression(child)]
    if not terms or "" in speech_parts:
        return None
    if "(" not in context.texts and QUOTATION not in context.texts and not context.has_token("ANSWER_TO"):
        has_unbound_parameter = not context.environment.header and any(isinstance(leaf, Parameter) for leaf in terms)
        if has_unbound_parameter or all(map(is_constant, context.quantities)):
            # Reject unbound parameters and constants, so that "say that time" and "say 1 + 1" are spoken literally.
            return None
    has_variable = any(isinstance(term, VariableRef) for term in terms)
    # Apply the bonus only with a variable, so that "say the brightness" is parsed as a sensor report.
    return WeightedParse(
        context.make_step(SayValues(speech_parts)), Cost.DECISIVE_BONUS if has_variable else Cost.NEUTRAL
    )


@builder
def build_random_pick(context: BuildContext) -> Step:
    return Step(SayValues((finalise_expression(context.quantities[0], context),)))


@builder
def build_count_aloud(context: BuildContext) -> Step | None:
    quantities = [finalise_expression(expression, context) for expression in context.quantities]
    step_size = context.find_first(float) or float(context.get_value("IN_STEPS") or 1)
    increment = quantities.pop() if context.has_token("IN_STEPS_OF") else Quantity(step_size)
    if not quantities or (
        len(quantities) == 1 and context.has_token("TO_LAST") == (context.get_value("COUNT_ALOUD") == "down")
    ):
        return None
    if any(expression.dimension for expression in quantities):
        return None
    if quantities[1:]:
        context.discard_tokens("COUNT_ALOUD")  # the bounds give the direction
    first_value, last_value = (
        quantities
        if quantities[1:]
        else (increment, quantities[0])
        if context.has_token("TO_LAST")
        else (quantities[0], ONE)
    )
    return context.make_step(CountAloud(first_value, last_value, increment))


@builder
def build_ask(context: BuildContext) -> Step | None:
    if not isinstance(target := context.quantities[0], VariableRef | Parameter):
        return None
    question = " ".join(context.get_first(str).replace('"', "'").split())
    if not question:
        raise RejectionError("Tell me what to ask.", 'ask "How far?" and call it size')
    if QUOTATION not in context.texts:
        question = f"{question[0].upper()}{question[1:]}?"
    return Step(Ask(question, target))


@builder
def build_stopwatch_command(context: BuildContext) -> WeightedParse:
    return WeightedParse(Step(PressStopwatch(StopwatchButton(context.get_value("STOPWATCH_BUTTON")))), Cost.BONUS)


@builder
def build_record(context: BuildContext) -> Step | None:
    expressions = context.quantities + (
        [GaugeRead(Gauge.X), GaugeRead(Gauge.Y)] if context.has_token("WHERE_IT_IS") else []
    )
    if any(isinstance(expression, Parameter) and not context.environment.header for expression in expressions):
        return None  # Reject a parameter outside a definition: in "record the distance", the noun refers to a sensor.
    if len(expressions) > limits.MAX_RECORDED_COLUMNS:
        raise RejectionError(f"I can record up to {limits.MAX_RECORDED_COLUMNS} things.")
    if any(map(is_constant, expressions)) or context.get_value("ADD") == "minus":
        return None
    return context.make_step(
        Record(tuple(dict.fromkeys(expressions))), StepForm.FULL if expressions else StepForm.BARE_VERB
    )


@builder
def build_random_branch(context: BuildContext) -> WeightedParse | None:
    first_action, second_action = (step.action for step in context.get_all(Step))
    if (
        isinstance(first_action, Motion)
        and isinstance(second_action, Motion)
        and type(first_action) is type(second_action)
    ):
        quantity = (
            first_action.quantity or second_action.quantity
        )  # Share one quantity between both branches, as in "turn left or right 30 degrees".
        first_action, second_action = (
            replace(first_action, quantity=quantity),
            replace(second_action, quantity=second_action.quantity or quantity),
        )
    return (
        WeightedParse(Step(If(_COIN_IS_HEADS, first_action, second_action), StepForm.GROUP), Cost.BONUS)
        if first_action != second_action
        else None
    )


@builder
def build_random_turn(context: BuildContext) -> WeightedParse | None:
    quantity = context.quantity or make_degrees(90)
    if context.get_value("TURN_BY_CHANCE") == "angle":
        random_turn = Turn(Side.LEFT, RandomValue(make_degrees(0), make_degrees(360)))
        return None if context.quantity else WeightedParse(Step(random_turn), Cost.BONUS)
    random_side_turn = If(_COIN_IS_HEADS, Turn(Side.LEFT, quantity), Turn(Side.RIGHT, quantity))
    return (
        WeightedParse(Step(random_side_turn, StepForm.GROUP), Cost.BONUS)
        if quantity.dimension is Dimension.ANGLE
        else None
    )


@builder
def build_unless_or_until(context: BuildContext) -> WeightedParse | None:
    action, condition = context.get_first(StepChain).action, context.conditions[0]
    if not is_variable_condition(condition):
        return None
    if context.has_token("UNLESS"):
        return WeightedParse(StepChain((Step(If(negate_condition(condition), action), StepForm.GROUP),)), Cost.NEUTRAL)
    return WeightedParse(StepChain((Step(make_pretest_loop(action, condition)),)), Cost.BONUS)


@builder
def build_coin_toss(context: BuildContext) -> WeightedParse | None:
    sides, (first_branch, *other_branches) = context.get_values("COIN_SIDE"), context.get_all(StepChain)
    if len({*sides}) < len(sides):
        return None
    condition = replace(_COIN_IS_HEADS, right=Quantity(float(sides[0])))
    conditional = If(condition, first_branch.action, other_branches[0].action if other_branches else None)
    return WeightedParse(StepChain((Step(conditional, StepForm.GROUP),)), Cost.BONUS)


@builder
def build_trailing_if(context: BuildContext) -> WeightedParse | None:
    """Build a step with a trailing condition, as in "spiral size / 2 if size is more than 5 cm".

    The parse is penalised because, as a complete sentence, the phrase may define a rule.
    """
    step, condition = context.get_first(Step), context.conditions[0]
    if not is_variable_condition(condition):
        return None
    return WeightedParse(Step(If(condition, step.action), StepForm.GROUP), Cost.STRONG_PENALTY)


@builder
def build_repeat_while(context: BuildContext) -> StepChain | None:
    body, condition = context.get_first(StepChain), context.conditions[0]
    if context.get_value("WHEN") != "while" or body.steps[0].form is StepForm.GERUND:
        return None
    if not (context.has_token("REPEAT") or get_comparisons(condition)):
        return None
    is_pretest = context.children[0] is not body
    return StepChain((Step(Until(Repeat(body.action, None), negate_condition(condition), is_pretest)),))


@builder
def build_for_each(context: BuildContext) -> StepChain | None:
    target, first_value, last_value, *increments = (
        finalise_expression(expression, context) for expression in context.quantities
    )
    if not isinstance(target, VariableRef | Parameter):
        return None
    step_size = increments[0] if increments else ONE
    if isinstance(step_size, Quantity) and not increments:
        step_size = Quantity(1, getattr(last_value, "unit", None))
    if isinstance(first_value, Quantity) and isinstance(last_value, Quantity):
        first_value = Quantity(first_value.number, first_value.unit or last_value.unit)
    is_descending = "down" in context.texts[: context.texts.index("to") if "to" in context.texts else 0] or (
        isinstance(first_value, Quantity)
        and isinstance(last_value, Quantity)
        and first_value.base_value > last_value.base_value
    )
    if isinstance(step_size, Quantity):
        if not step_size.number:
            raise RejectionError("With a step of 0, that would never end.")
        step_size = replace(step_size, number=abs(step_size.number))
    update = Assign(target, Operation(Operator.MINUS if is_descending else Operator.PLUS, target, step_size))
    iteration: Action = make_sequence([context.get_first(StepChain).action, update])
    exit_condition = Compare(target, Relation.LESS if is_descending else Relation.MORE, last_value)
    return StepChain((Step(Assign(target, first_value)), Step(make_pretest_loop(iteration, exit_condition))))
