"""Builders for comparisons between expressions."""

from nlrobot.ir.conditions import AllOf, AnyOf, Compare, Condition, Relation, join_conditions, negate_condition
from nlrobot.ir.expressions import (
    DISTANCE_GAUGES,
    MAX_BRIGHTNESS_RATIO,
    Expression,
    FunctionCall,
    Gauge,
    GaugeRead,
    MathFunction,
    Operation,
    Operator,
    RandomValue,
    walk_expression,
)
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_centimetres
from nlrobot.language.parser.builders.context import BuildContext, WeightedParse, builder
from nlrobot.language.parser.builders.expressions.arithmetic import finalise_expression, is_constant
from nlrobot.language.parser.builders.expressions.conditions import RelativePositions
from nlrobot.language.parser.costs import Cost

_TOO_CLOSE_DISTANCE = make_centimetres(5)


def _make_comparison(left: Expression, relation: str, right: Expression, context: BuildContext) -> Compare:
    if isinstance(left, GaugeRead) and isinstance(right, Quantity) and not right.unit and right.number:
        unit = left.gauge.unit
        has_implicit_unit = unit.dimension in (Dimension.VOLTAGE, Dimension.ANGLE, Dimension.TIME)
        if has_implicit_unit or (unit is Unit.PERCENT and right.number >= MAX_BRIGHTNESS_RATIO):
            right = Quantity(right.number, unit)
    expected = not relation.startswith("not ")
    relation_name = relation.removeprefix("not ").upper()
    return Compare(
        finalise_expression(left, context), Relation[relation_name], finalise_expression(right, context), expected
    )


def _apply_negation(condition: Condition, context: BuildContext) -> Condition:
    return negate_condition(condition) if context.has_token("NOT") else condition


@builder
def build_comparison(context: BuildContext) -> Condition | None:
    left_operand, *right_operands = context.quantities
    if (
        isinstance(left_operand, Quantity)
        and not context.has_token("RELATION")
        and all(map(is_constant, right_operands))
    ):
        return None
    if context.has_token("BE") and context.get_value("RELATION") == "" and context.texts[0] not in ("is", "are"):
        # Require a copula after an expression. "Go" and "turn" can mean "is" only in other conditions.
        copulas = {"is", "are", "be", "becomes", "become", "stays", "remains"}
        if copulas.isdisjoint(context.texts):
            return None
    conditions = (
        _make_comparison(left_operand, context.get_value("RELATION") or "same", right_operand, context)
        for right_operand in right_operands
    )
    return _apply_negation(join_conditions(AnyOf, conditions), context)


@builder
def build_range_test(context: BuildContext) -> WeightedParse:
    operand, lower_bound, upper_bound = context.quantities
    if isinstance(lower_bound, Quantity) and isinstance(upper_bound, Quantity):
        lower_bound = Quantity(lower_bound.number, lower_bound.unit or upper_bound.unit)
        lower_bound, upper_bound = sorted((lower_bound, upper_bound), key=lambda bound: bound.base_value)
    if any(isinstance(term, RandomValue) for term in walk_expression(operand)):
        # A random operand must appear only once, or it would be sampled twice.
        centre = Operation(Operator.DIVIDE, Operation(Operator.PLUS, lower_bound, upper_bound), Quantity(2))
        half_width = Operation(Operator.MINUS, upper_bound, centre)
        deviation = FunctionCall(MathFunction.ABSOLUTE, Operation(Operator.MINUS, operand, centre))
        return WeightedParse(
            _apply_negation(_make_comparison(deviation, "not more", half_width, context), context), Cost.WEAK_BONUS
        )
    bound_tests = (
        _make_comparison(operand, "not less", lower_bound, context),
        _make_comparison(operand, "not more", upper_bound, context),
    )
    return WeightedParse(_apply_negation(AllOf(bound_tests), context), Cost.WEAK_BONUS)


@builder
def build_divisibility_test(context: BuildContext) -> Condition:
    dividend, divisor, *_ = *context.quantities, Quantity(2)
    remainder = Operation(Operator.REMAINDER, dividend, divisor)
    return _apply_negation(
        _make_comparison(remainder, "same", Quantity(float(context.get_value("PARITY") == "odd")), context), context
    )


@builder
def build_distance_test(context: BuildContext) -> WeightedParse | None:
    """Build a distance sensor comparison, such as "something is closer than 10 cm"."""
    if context.quantities[0].dimension is not Dimension.LENGTH:
        return None
    condition = _compare_distance(context, context.get_value("NEARER"), context.quantities[0])
    return WeightedParse(condition, Cost.PENALTY) if condition else None


@builder
def build_proximity_test(context: BuildContext) -> WeightedParse | None:
    """Parse "something is too close". With no distance sensor, it parses as a plain detection instead."""
    if not context.environment.has_distance_sensor or context.get_value("MOVE") not in ("", "go", "come"):
        return None
    condition = _compare_distance(context, "less", _TOO_CLOSE_DISTANCE)
    return WeightedParse(condition, Cost.STRONG_BONUS) if condition else None


def _compare_distance(context: BuildContext, relation: str, distance: Expression) -> Condition | None:
    position_names = [name for group in context.get_all(RelativePositions) for name, _ in group.entries]
    side = "ahead" if position_names in ([], ["anywhere"]) else position_names[0]
    if (
        position_names[1:]
        or f"distance_{side}" not in DISTANCE_GAUGES
        or context.get_value("THING") not in ("", "wall")
    ):
        return None
    return _apply_negation(_make_comparison(GaugeRead(Gauge(f"distance_{side}")), relation, distance, context), context)


@builder
def build_brightness_test(context: BuildContext) -> Condition:
    condition = _make_comparison(
        GaugeRead(Gauge.BRIGHTNESS), context.get_value("BRIGHTER"), context.quantities[0], context
    )
    return _apply_negation(condition, context)
