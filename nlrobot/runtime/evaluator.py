"""Run-time evaluation of expressions: when a step starts, and on each condition test."""

from dataclasses import replace

from nlrobot import limits
from nlrobot.ir.actions import Action, Call, Drive, Record, SelfReference, Turn, Wheels
from nlrobot.ir.analysis.evaluation import ValueUnavailableError, compare_quantities, evaluate_expression
from nlrobot.ir.analysis.expression_slots import map_slots
from nlrobot.ir.analysis.prohibitions import find_violated_prohibition
from nlrobot.ir.conditions import Compare, Condition, Relation, map_condition
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.expressions import (
    MAX_BRIGHTNESS_RATIO,
    Expression,
    Gauge,
    GaugeRead,
    Number,
    Parameter,
    RandomValue,
    VariableRef,
    get_gauge,
    infer_dimension,
    map_expression,
    require_quantity,
    to_expression,
)
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.ir.slot_roles import ACCEPTED_DIMENSIONS, SlotRole, check_dimension
from nlrobot.runtime.context import RuntimeContext

# Equality tolerances. Readings are discrete: a turn covers up to 6 degrees per tick.
_TOLERANCES = {Dimension.ANGLE: 3, Dimension.LENGTH: 0.005, Dimension.TIME: 0.03}
_TOLERANCES |= {Dimension.NUMBER: 0.005, Dimension.VOLTAGE: 0.05, Dimension.SPEED: 0.001}


class Evaluator:
    """An expression evaluator. Each procedure call has its own, which holds the arguments.

    Methods raise EvaluationError, or ValueUnavailableError while a sensor has no reading.
    """

    def __init__(self, context: RuntimeContext, reads_fresh: bool = False) -> None:
        self.call: Call | None = None
        self._context, self._reads_fresh = context, reads_fresh
        self._arguments: dict[str, Quantity] = {}
        self._depth = 0
        self._last_operands: dict[Compare, tuple[Quantity, Quantity]] = {}

    def enter_call(self, call: Call) -> Evaluator:
        """Return the evaluator for the body of `call`, whose arguments are already evaluated."""
        callee = Evaluator(self._context)
        callee.call = call
        if call.action == SelfReference():
            callee.call, callee._depth = self.call, self._depth + 1
            if callee._depth >= limits.MAX_RECURSION_DEPTH:
                raise EvaluationError(EvaluationErrorCode.RECURSION_LIMIT)
        bindings = zip(call.parameters, call.arguments, strict=True)
        callee._arguments = {parameter.name: require_quantity(argument) for parameter, argument in bindings if argument}
        return callee

    def assign(self, target: VariableRef | Parameter, quantity: Quantity) -> None:
        if isinstance(target, Parameter):
            self._arguments[target.name] = quantity
        elif target.name in self._context.program.variables:
            self._context.program.assign(target.name, quantity)
        else:
            raise EvaluationError(EvaluationErrorCode.UNDEFINED_VARIABLE, target.name)

    def evaluate(self, expression: Expression, role: SlotRole = SlotRole.ANY) -> Quantity:
        try:
            quantity = evaluate_expression(expression, self._resolve_term)
            return quantity if role is SlotRole.ANY else self._coerce_to_role(quantity, role)
        except EvaluationError as error:
            error.row = 0 if isinstance(expression, Quantity) else expression.row
            raise

    def evaluate_step(self, step: Action) -> Action:
        """Return `step` with the expressions in its own slots evaluated."""
        if isinstance(step, Record):
            return replace(step, quantities=tuple(map(self.evaluate, step.expressions)))
        if isinstance(step, Wheels) and step.is_continuous:
            # Substitute the arguments, because the step may outlive its procedure call.
            left, right = (
                map_expression(to_expression(speed), self._substitute_parameter) for speed in (step.left, step.right)
            )
            evaluated_step = map_slots(replace(step, left=0.0, right=0.0), self.evaluate)
            return replace(evaluated_step, left=left, right=right)
        step = map_slots(step, self.evaluate)
        if isinstance(step, Drive | Turn) and step.quantity and require_quantity(step.quantity).number < 0:
            step = _reverse_motion(step, require_quantity(step.quantity))
            if find_violated_prohibition(step, self._context.prohibitions):
                raise EvaluationError(EvaluationErrorCode.PROHIBITED)
        return step

    def evaluate_wheel_speed(self, speed: Number) -> float:
        """Evaluate `speed` as a fraction of full speed, clamped to [-1, 1]."""
        fraction = self._to_speed_fraction(self.evaluate(to_expression(speed)))
        return max(-1, min(1, fraction.base_value))

    def evaluate_comparison(self, comparison: Compare) -> bool | None:
        """Evaluate `comparison`, ignoring its `expected` field. Return None while a sensor has no reading."""
        try:
            left, right = self._last_operands[comparison] = (
                self.evaluate(comparison.left),
                self.evaluate(comparison.right),
            )
        except ValueUnavailableError:
            return None
        tolerance, gauge = 0.0, get_gauge(comparison.left)
        if gauge is Gauge.HEADING and right.base_value >= 180:
            left = replace(
                left, number=left.base_value % 360
            )  # An operand of 180 degrees or more implies the range 0 to 360, so convert the heading to that range.
        elif left.unit is Unit.PERCENT and gauge and not right.unit and right.number >= MAX_BRIGHTNESS_RATIO:
            right = Quantity(right.number, Unit.PERCENT)
        if comparison.relation is Relation.SAME and isinstance(comparison.left, GaugeRead):
            tolerance = _TOLERANCES[comparison.left.gauge.unit.dimension]
            if comparison.left.gauge is Gauge.HEADING:
                left = replace(left, number=right.base_value + (left.base_value - right.base_value + 180) % 360 - 180)
        return compare_quantities(left, right, tolerance) == comparison.relation

    def annotate_condition(self, condition: Condition) -> Condition:
        """Return `condition` with `last_values` set on each comparison."""

        def annotate_node(node: Condition) -> Condition:
            if not isinstance(node, Compare):
                return node
            return replace(node, last_values=self._last_operands.get(node, ()))

        return map_condition(condition, annotate_node) if self._last_operands else condition

    def _substitute_parameter(self, term: Expression) -> Expression:
        return self._arguments[term.name] if isinstance(term, Parameter) else term

    def _resolve_term(self, term: VariableRef | Parameter | GaugeRead | RandomValue) -> Quantity:
        gauges = self._context.gauges
        if isinstance(term, GaugeRead):
            return gauges.read_gauge(term.gauge, self._context.t, self._reads_fresh)
        if isinstance(term, RandomValue):
            return gauges.sample_uniform(require_quantity(term.low), require_quantity(term.high))
        scope = self._arguments if isinstance(term, Parameter) else self._context.program.variables
        if quantity := scope.get(term.name):
            return quantity
        raise EvaluationError(EvaluationErrorCode.UNDEFINED_VARIABLE, term.name)

    def _to_speed_fraction(self, speed: Quantity) -> Quantity:
        check_dimension(infer_dimension(speed), SlotRole.SPEED)
        if speed.dimension is not Dimension.SPEED:
            return speed
        return Quantity(speed.base_value / self._context.robot.capabilities.full_speed_m_s)

    def _coerce_to_role(self, quantity: Quantity, role: SlotRole) -> Quantity:
        check_dimension(infer_dimension(quantity), role)
        if role in (SlotRole.SPEED, SlotRole.WHEEL):
            quantity = self._to_speed_fraction(quantity)
        elif quantity.dimension in (None, Dimension.NUMBER):
            quantity = Quantity(quantity.base_value, ACCEPTED_DIMENSIONS[role][0].base_unit)
        if role is SlotRole.COUNT:
            quantity = Quantity(round(quantity.base_value, 9) + 0.0)
        if error_code := _find_range_error(quantity, role):
            raise EvaluationError(error_code, quantity)
        return quantity


def _find_range_error(quantity: Quantity, role: SlotRole) -> EvaluationErrorCode | None:
    value = quantity.base_value
    match role:
        case SlotRole.COUNT:
            return (
                None if 0 <= value <= limits.MAX_REPEATS and value.is_integer() else EvaluationErrorCode.INVALID_COUNT
            )
        case SlotRole.SPEED:
            return None if limits.MIN_SPEED <= round(value, 9) <= 1 else EvaluationErrorCode.INVALID_SPEED
        case SlotRole.WHEEL:
            return None if abs(round(value, 9)) <= 1 else EvaluationErrorCode.INVALID_SPEED
        case SlotRole.PITCH:
            return (
                None
                if limits.PITCH_RANGE_HZ[0] <= value <= limits.PITCH_RANGE_HZ[1]
                else EvaluationErrorCode.INVALID_PITCH
            )
        case SlotRole.BEEP:
            return None if limits.MIN_BEEP_S <= value <= limits.MAX_BEEP_S else EvaluationErrorCode.INVALID_BEEP
        case SlotRole.RADIUS:
            return None if 0 < value <= limits.MAX_DISTANCE_M else EvaluationErrorCode.INVALID_QUANTITY
        case SlotRole.NUMBER:
            return None
    if quantity.dimension is Dimension.TIME:
        return None if 0 <= value <= limits.MAX_DURATION_S else EvaluationErrorCode.INVALID_QUANTITY
    maximum = limits.MAX_DISTANCE_M if quantity.dimension is Dimension.LENGTH else limits.MAX_ANGLE_DEG
    return None if abs(value) <= maximum else EvaluationErrorCode.INVALID_QUANTITY


def _reverse_motion(motion: Drive | Turn, quantity: Quantity) -> Drive | Turn:
    quantity = replace(quantity, number=-quantity.number)
    if isinstance(motion, Drive):
        return replace(motion, quantity=quantity, backward=not motion.backward)
    return replace(motion, quantity=quantity, side=motion.side and motion.side.opposite)
