"""Builders for arithmetic expressions."""

import itertools
import re
from dataclasses import replace

from nlrobot import limits
from nlrobot.ir.definitions import Variable, find_definition
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.expressions import (
    DISTANCE_GAUGES,
    IMPLICIT_PARAMETERS,
    Expression,
    FunctionCall,
    Gauge,
    GaugeRead,
    MathFunction,
    Operation,
    Operator,
    RandomValue,
    UnitCast,
    VariableRef,
    infer_dimension,
    is_dimensionless,
    scale_expression,
    walk_expression,
)
from nlrobot.ir.expressions import attach_unit as with_unit
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_centimetres, make_degrees, make_seconds
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import AmbiguousParse, BuildContext, WeightedParse, builder
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_token_types

DIE_ROLL = RandomValue(Quantity(1), Quantity(6))
_DEFAULT_RANGES = {
    "number": RandomValue(Quantity(1), Quantity(10)),
    "distance": RandomValue(make_centimetres(10), make_centimetres(50)),
    "angle": RandomValue(make_degrees(0), make_degrees(360)),
    "time": RandomValue(make_seconds(1), make_seconds(5)),
    "speed": RandomValue(Quantity(25, Unit.PERCENT), Quantity(100, Unit.PERCENT)),
    "pitch": RandomValue(Quantity(220, Unit.HERTZ), Quantity(1760, Unit.HERTZ)),
}


def is_constant(expression: Expression) -> bool:
    return all(isinstance(term, Quantity | Operation | UnitCast) for term in walk_expression(expression))


def finalise_expression(expression: Expression, context: BuildContext) -> Expression:
    """Check the term limit of a complete `expression`, and attach its source row."""
    terms = (node for node in walk_expression(expression) if not isinstance(node, Operation))
    if next(itertools.islice(terms, limits.MAX_TERMS, None), None):
        raise RejectionError(f"That sum is too long: the limit is {limits.MAX_TERMS} terms.")
    if isinstance(expression, Quantity):
        return expression
    start = context.sentence.words[context.span.start].start
    return replace(expression, row=context.sentence.line.count("\n", 0, start))


@builder
def build_computed_quantity(context: BuildContext) -> Expression | WeightedParse | None:
    expression, texts = context.quantities[0], context.texts
    if texts[:1] == [","] or (isinstance(expression, Quantity) and "(" not in texts):
        return None
    if not is_constant(expression):
        return finalise_expression(expression, context)
    # Reject a range such as "go 10 - 20 cm". Penalise other constants, so that "20 cm times 2" is parsed as a repeat.
    is_range = "," in texts and "(" not in texts and not context.is_query
    return None if is_range else WeightedParse(finalise_expression(expression, context), Cost.PENALTY)


@builder
def build_exact_measure(context: BuildContext) -> Expression | None:
    """Return the comparison operand, or None if it has a qualifier such as "at least", which only commands ignore."""
    return None if {"least", "nearly", "almost", "more"} & {*context.texts} else context.quantity


def _weight_by_dimension(expression: Expression, cost: int = Cost.NEUTRAL) -> WeightedParse:
    try:
        infer_dimension(expression)
    except EvaluationError:
        cost += Cost.TYPE_MISMATCH
    return WeightedParse(expression, cost)


@builder
def build_operation(context: BuildContext) -> WeightedParse | None:
    left_operand, right_operand = context.quantities
    operator_tokens = ("PLUS", "MINUS", "MULTIPLY", "LOOSE_TIMES", "POWER", "PAIR")
    operator_name = next(filter(None, map(context.get_value, operator_tokens)))
    if context.has_token("PAIR") and (operator_name == "remainder") != (context.get_value("PAIRED_WITH") == "by"):
        return None
    if (
        operator_name == "power"
        and isinstance(left_operand, Quantity)
        and left_operand.number < 0
        and context.texts[0] != "("
    ):
        power = Operation(Operator.POWER, replace(left_operand, number=-left_operand.number), right_operand)
        return _weight_by_dimension(Operation(Operator.MINUS, Quantity(0), power))
    if operator_name == "difference":
        return _weight_by_dimension(
            FunctionCall(MathFunction.ABSOLUTE, Operation(Operator.MINUS, left_operand, right_operand))
        )
    if operator_name == "average":
        total = Operation(Operator.PLUS, left_operand, right_operand)
        return _weight_by_dimension(Operation(Operator.DIVIDE, total, Quantity(2)))
    # Penalise a unit on the right operand: in "n / 2 cm" and "n + m cm" it more likely applies to the entire
    # expression.
    may_end_in_unit = context.texts[-1] != ")" and left_operand.dimension is None
    is_outer_unit = may_end_in_unit and (
        (operator_name == "over" and isinstance(right_operand, Quantity | UnitCast) and bool(right_operand.unit))
        or (operator_name != "times" and isinstance(right_operand, UnitCast))
    )
    return _weight_by_dimension(
        Operation(Operator(operator_name), left_operand, right_operand), Cost.PENALTY if is_outer_unit else Cost.NEUTRAL
    )


def _extract_unit(context: BuildContext) -> Unit | None:
    name = context.get_value("UNIT") or context.get_value("OTHER_UNIT")
    return Unit[name] if name else Unit.PERCENT if context.has_token("PERCENT") else None


@builder
def build_unit_expression(context: BuildContext) -> WeightedParse | None:
    number, unit = context.quantities[0], _extract_unit(context)
    assert unit
    is_matching_variable = isinstance(number, VariableRef) and number.dimension is unit.dimension
    if (number.dimension and not is_matching_variable) or (context.texts[-1] == "in" and not context.is_sentence_end):
        return None
    is_bracketed = context.first_word == "(" and isinstance(number, Quantity)
    return WeightedParse(UnitCast(number, unit) if is_bracketed else with_unit(number, unit), Cost.NEUTRAL)


@builder
def build_unary_minus(context: BuildContext) -> Expression | None:
    return None if context.texts[:1] == [","] else scale_expression(context.quantities[0], -1)


@builder
def build_postfix_power(context: BuildContext) -> WeightedParse:
    exponent = Quantity(float(context.get_value("POWERED")))
    return _weight_by_dimension(Operation(Operator.POWER, context.quantities[0], exponent))


@builder
def build_function_call(context: BuildContext) -> WeightedParse:
    name = context.get_value("FUNCTION") or context.get_value("FUNCTION_AFTER")
    return _weight_by_dimension(FunctionCall(MathFunction(name), context.quantities[0]))


@builder
def build_fraction_of(context: BuildContext) -> Expression | None:
    """Build a product from a phrase such as "half that distance", "a third of size" or "twice n"."""
    operand, fraction = context.quantities[0], context.find_first(float)
    if fraction is None:
        return Operation(Operator.TIMES, Quantity(float(context.get_value("SHARE"))), operand)
    has_fraction_word = re.search(r"half|quarter|third|tenth|eighth", " ".join(context.texts[:2]))
    if not (
        context.has_token("SHARE_OF")
        or ((has_fraction_word or operand in IMPLICIT_PARAMETERS.values()) and not isinstance(operand, Quantity))
    ):
        return None
    return Operation(Operator.TIMES, Quantity(fraction, _extract_unit(context)), operand)


@builder
def build_atom(context: BuildContext) -> Expression | None:
    if (
        context.get_value("GAUGE") in DISTANCE_GAUGES
        and {"distance", "gap"} & context.variable_names & {*context.texts}
        and {"reading", "sensor"}.isdisjoint(context.texts)
    ):
        return None  # A variable named "distance" or "gap" shadows the sensor, as in "go gap to the left".
    if context.has_token("GAUGE"):
        if context.texts[1:2] == ["the"] and "DIRECTION" in get_token_types(context.texts[0]):
            return None  # "go forward the distance reading" does not name the forward distance reading
        return GaugeRead(Gauge(context.get_value("GAUGE")))
    return context.quantity or Quantity(context.get_first(float))


@builder
def build_ambiguous_sensor(context: BuildContext) -> GaugeRead | None:
    definition = find_definition(context.environment.lexicon, context.texts[-1])
    return None if definition else GaugeRead(Gauge(context.get_value("LOOSE_GAUGE")))


@builder
def build_dereference(context: BuildContext) -> WeightedParse:
    return WeightedParse(
        context.quantities[0], Cost.WEAK_PENALTY
    )  # The penalty ranks this parse below the parse of "that size" as a parameter reference.


@builder
def build_variable_reference(context: BuildContext) -> Expression | WeightedParse | AmbiguousParse | None:
    if context.quantities:
        return context.quantities[0]
    if dimension_name := context.get_value("GIVEN"):
        dimensions = [Dimension.LENGTH, Dimension.ANGLE] if dimension_name == "any" else [Dimension[dimension_name]]
        if context.first_word == "time" or context.texts[-2:-1] == ["the"]:
            return WeightedParse(
                IMPLICIT_PARAMETERS[dimensions[0]], Cost.STRONG_PENALTY
            )  # The penalty ranks the parameter below a variable or sensor of the same name.
        return AmbiguousParse(tuple(IMPLICIT_PARAMETERS[dimension] for dimension in dimensions))
    name = context.get_value("VALUE")
    if "your" in context.texts and "GAUGE" in get_token_types("your", name):
        return None
    # A variable named "time" or "distance" shadows the sensor, even after "the".
    shadows_gauge = context.texts[:1] == ["the"] and "GAUGE" in get_token_types("the", name)
    return WeightedParse(_resolve_variable(name, context), Cost.BONUS if shadows_gauge else Cost.NEUTRAL)


def _resolve_variable(name: str, context: BuildContext) -> VariableRef:
    header = context.environment.header
    definition = None if header and name in header.parameters else find_definition(context.environment.lexicon, name)
    return VariableRef(name, definition.dimension if isinstance(definition, Variable) else None)


@builder
def build_pronoun_reference(context: BuildContext) -> VariableRef | GaugeRead | None:
    """Resolve "it" to the only variable mentioned earlier in the sentence, or to the stopwatch."""
    preceding_words = context.sentence.texts[: context.span.start]
    if (
        len(
            names := [
                name
                for name in context.variable_names
                if f" {name} " in f" {' '.join(preceding_words)} " and name not in "ai"
            ]
        )
        == 1
    ):
        return _resolve_variable(names[0], context)
    return GaugeRead(Gauge.STOPWATCH) if not names and {"stopwatch", "timer"} & {*preceding_words} else None


@builder
def build_unit_parameter(context: BuildContext) -> Expression | None:
    """Return the implicit parameter identified by its unit, as in "to hop n cm, go forward n cm"."""
    return IMPLICIT_PARAMETERS.get(Unit[context.get_value("UNIT")].dimension)


@builder
def build_random_value(context: BuildContext) -> RandomValue | UnitCast | WeightedParse | None:
    if context.has_token("DIE_ROLL"):
        return DIE_ROLL
    range_name = context.get_value("RANDOM") or ("angle" if "angle" in context.texts else "number")
    bounds, default_range = context.quantities, _DEFAULT_RANGES[range_name]
    if len(bounds) == 1:
        bounds.insert(0, Quantity(1 if is_dimensionless(bounds[0]) else 0))
    lower_bound, upper_bound = bounds or (default_range.low, default_range.high)
    unit = getattr(upper_bound, "unit", None)
    if bounds:
        context.discard_tokens("RANDOM")  # the bounds give the dimension
    if not unit and isinstance(upper_bound, Quantity) and range_name not in ("number", "distance"):
        unit = getattr(default_range.high, "unit", None)
    if unit and isinstance(unit, Unit):
        lower_bound, upper_bound = (
            with_unit(bound, unit) if _is_unitless_number(bound) else bound for bound in (lower_bound, upper_bound)
        )
    random_value = RandomValue(lower_bound, upper_bound)
    if (outer_unit := _extract_unit(context)) and not random_value.dimension:
        return UnitCast(random_value, outer_unit)
    return _weight_by_dimension(random_value, Cost.WEAK_BONUS if bounds else Cost.NEUTRAL)


def _is_unitless_number(bound: Expression) -> bool:
    return isinstance(bound, Quantity) and not bound.unit
