"""Python code for expressions and conditions, in units of cm, degrees and seconds."""

import ast
import re
from typing import assert_never

from nlrobot.ir import conditions as c
from nlrobot.ir import expressions as e
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.language.codegen.identifiers import NameAllocator, emit_number, emit_string
from nlrobot.language.codegen.program_model import ProgramModel, UntranslatableError
from nlrobot.language.codegen.runtime_support import FACT_CODE, FeatureSet
from nlrobot.language.codegen.type_inference import TypeInferrer
from nlrobot.language.rendering.conditions import format_condition

_CM_FACTORS = {Dimension.LENGTH: 100, Dimension.SPEED: 100, Dimension.AREA: 10_000}
_OPERATOR_TEMPLATES = {
    e.Operator.PLUS: "({} + {})",
    e.Operator.MINUS: "({} - {})",
    e.Operator.TIMES: "({} * {})",
    e.Operator.DIVIDE: "({} / {})",
    e.Operator.REMAINDER: "({} % {})",
    e.Operator.POWER: "(({}) ** {})",
    e.Operator.MIN: "min({}, {})",
    e.Operator.MAX: "max({}, {})",
}
_FUNCTION_TEMPLATES = {
    e.MathFunction.SQUARE_ROOT: "math.sqrt({})",
    e.MathFunction.ROUND: "nearest_whole({})",
    e.MathFunction.ABSOLUTE: "abs({})",
    e.MathFunction.SINE: "round(math.sin(math.radians({})), 14)",
    e.MathFunction.COSINE: "round(math.cos(math.radians({})), 14)",
}
_SENSOR_CODE = {
    e.Gauge.BRIGHTNESS: "(sum(brightness) / 3)",
    e.Gauge.BRIGHTNESS_LEFT: "brightness[0]",
    e.Gauge.BRIGHTNESS_AHEAD: "brightness[1]",
    e.Gauge.BRIGHTNESS_RIGHT: "brightness[2]",
    e.Gauge.LEFT_WHEEL: "me.wheels[0]",
    e.Gauge.RIGHT_WHEEL: "me.wheels[1]",
    e.Gauge.BATTERY: "getBattery()",
    e.Gauge.HEADING: "me.heading",
    e.Gauge.TURNED: "me.turned",
    e.Gauge.X: "me.x",
    e.Gauge.Y: "me.y",
    e.Gauge.TRAVELLED: "me.travelled",
    e.Gauge.SPEED: "(abs(sum(me.wheels)) / 2 * CM_A_SECOND)",
    e.Gauge.CLOCK: "currentTime()",
    e.Gauge.STOPWATCH: "stopwatch()",
}
UNIT_NAMES = {
    Dimension.LENGTH: "cm",
    Dimension.ANGLE: "degrees",
    Dimension.TIME: "seconds",
    Dimension.SPEED: "cm a second",
    Dimension.AREA: "square cm",
    Dimension.VOLTAGE: "volts",
    Dimension.PITCH: "Hz",
}
_RELATIONS = {c.Relation.LESS: ("<", ">="), c.Relation.SAME: ("==", "!="), c.Relation.MORE: (">", "<=")}
# Sensor readings change in discrete steps, so equality uses these tolerances.
_TOLERANCES = {Dimension.ANGLE: 3, Dimension.LENGTH: 0.5, Dimension.TIME: 0.03}
_TOLERANCES |= {Dimension.NUMBER: 0.005, Dimension.VOLTAGE: 0.05, Dimension.SPEED: 0.1}


def simplify_code(code: str) -> str:
    """Return the expression `code` without redundant parentheses."""
    code = ast.unparse(ast.parse(code, mode="eval"))
    return re.sub(r"(?<=and |.or )\((not [^()]*)\)", r"\1", code)


class ExpressionEmitter:
    """An emitter of expressions that records their runtime requirements in `features`."""

    def __init__(self, source: ProgramModel, names: NameAllocator, features: FeatureSet) -> None:
        self.names, self.features = names, features
        self.setup_lines: list[
            str
        ] = []  # Statements that must execute before the most recently emitted condition is evaluated.
        self.condition_functions: dict[
            c.NamedCondition, str
        ] = {}  # The generated function name for each named condition.
        self.types = TypeInferrer(source)
        self.get_dimension = self.types.get_dimension
        self._timer_count = 0

    def emit_variable(self, target: e.VariableRef | e.Parameter) -> str:
        return self.names.get_name(("value", target.name), target.name)

    def emit_quantity(self, quantity: e.Number) -> str:
        return simplify_code(self.emit_term(e.to_expression(quantity)))

    def emit_length(self, quantity: e.Expression) -> str:
        """Return code for `quantity` in cm. A unitless number is interpreted as metres, the unit of map coordinates."""
        is_unitless = self.get_dimension(quantity) is Dimension.NUMBER
        return self.emit_quantity(e.attach_unit(quantity, Unit.METRE) if is_unitless else quantity)

    def emit_speed(self, speed: e.Number) -> str:
        """Return code for `speed` as a fraction of full speed."""
        speed = e.to_expression(speed)
        code = self.emit_term(speed)
        return simplify_code(f"{code} / CM_A_SECOND" if self.get_dimension(speed) is Dimension.SPEED else code)

    def emit_term(self, expression: e.Expression) -> str:
        """Return code for `expression`, parenthesised so that it can be used as an operand."""
        match expression:
            case Quantity():
                return emit_number(expression.base_value * _CM_FACTORS.get(expression.dimension or Dimension.NUMBER, 1))
            case e.VariableRef() | e.Parameter():
                return self.emit_variable(expression)
            case e.GaugeRead(sensor) if sensor in e.DISTANCE_GAUGES:
                raise UntranslatableError("measure a distance")
            case e.GaugeRead(sensor):
                code = _SENSOR_CODE[sensor]
                self.features |= {"watch", "get light"} if "brightness" in code else set()
                self.features |= {"watch", "exact", "reckon"} if "me." in code else set()
                return code
            case e.Operation(e.Operator.REMAINDER, left, right) if not self.types.is_integer(right):
                return f"remainder({self.emit_term(left)}, {self.emit_term(right)})"
            case e.Operation(operator, left, right):
                return _OPERATOR_TEMPLATES[operator].format(self.emit_term(left), self.emit_term(right))
            case e.FunctionCall(e.MathFunction.ROUND, operand) if self.get_dimension(operand) is Dimension.LENGTH:
                return f"nearest_length({self.emit_term(operand)})"
            case e.FunctionCall(e.MathFunction.ROUND, operand) if self.types.is_percentage(operand):
                return f"(nearest_whole(100 * {self.emit_term(operand)}) / 100)"
            case e.FunctionCall(function, operand):
                return _FUNCTION_TEMPLATES[function].format(self.emit_term(operand))
            case e.RandomValue(low, high):
                return self._emit_random(low, high)
            case e.UnitCast(operand, unit):
                factor = self.emit_term(Quantity(1, unit))
                is_converted = factor == "1" or self.get_dimension(operand) not in (None, Dimension.NUMBER)
                return self.emit_term(operand) if is_converted else f"({self.emit_term(operand)} * {factor})"
            case _:
                assert_never(expression)

    def _emit_random(self, lower_bound: e.Expression, upper_bound: e.Expression) -> str:
        literals = [bound for bound in (lower_bound, upper_bound) if isinstance(bound, Quantity)]
        if literals[1:]:
            lower_bound, upper_bound = sorted(literals, key=lambda bound: bound.base_value)
        dimensions = {self.get_dimension(lower_bound), self.get_dimension(upper_bound)} - {None, Dimension.NUMBER}
        if dimensions or any(bound.unit or bound.number % 1 for bound in literals):
            return f"random.uniform({self.emit_term(lower_bound)}, {self.emit_term(upper_bound)})"
        return f"random.randint({self.emit_integer(lower_bound)}, {self.emit_integer(upper_bound)})"

    def emit_integer(self, count: e.Number) -> str:
        is_integer = isinstance(count := e.to_expression(count), Quantity) or self.types.is_integer(count)
        return self.emit_quantity(count) if is_integer else f"round({self.emit_quantity(count)})"

    def emit_spoken_value(self, expression: e.Expression) -> str:
        dimension, code = self.get_dimension(expression), self.emit_quantity(expression)
        if dimension in (Dimension.LENGTH, Dimension.SPEED):
            rate_suffix = ', "a second"' if dimension is Dimension.SPEED else ""
            return f"length_in_words({code}{rate_suffix})"
        if dimension is Dimension.AREA:
            return f"area_in_words({code})"
        if dimension in UNIT_NAMES:
            return f"in_words({code}, {emit_string(UNIT_NAMES[dimension])})"
        if self.types.is_percentage(expression):
            return f'in_words({simplify_code(f"100 * ({code})")}, "%")'
        return f"in_words({code})"

    def emit_condition(self, condition: c.Condition) -> str:
        return simplify_code(self._emit_condition(condition))

    def pop_setup_lines(self) -> list[str]:
        lines, self.setup_lines = self.setup_lines, []
        return lines

    def emit_fact(self, fact: c.Fact) -> str:
        if fact not in FACT_CODE:
            raise UntranslatableError(f"tell when {format_condition(c.FactTest(fact))}")
        name, sensor, _ = FACT_CODE[fact]
        self.features |= {"watch", f"get {sensor}", f"fact {fact}"}
        return f'sees["{name}"]'

    def _emit_condition(self, condition: c.Condition) -> str:
        match condition:
            case c.AllOf(operands) | c.AnyOf(operands):
                operator = " and " if isinstance(condition, c.AllOf) else " or "
                return f"({operator.join(map(self._emit_condition, operands))})"
            case c.Compare():
                return self._emit_comparison(condition)
            case c.FactTest(fact):
                code = self.emit_fact(fact)
            case c.NamedCondition(_, operand) if c.get_temporal_conditions(operand):
                code = self._emit_condition(operand)
            case c.NamedCondition(name, operand):
                named_condition = c.NamedCondition(name, operand)
                code = (
                    self.condition_functions.setdefault(named_condition, self.names.get_name(named_condition, name))
                    + "()"
                )
            case c.Timer(quantity, repeats):
                if repeats and self.types.is_reassigned(quantity):
                    raise UntranslatableError("keep time by a value that changes")
                factory = "every" if repeats else "after"
                code = self._declare_timer("time is up", f"{factory}({self.emit_quantity(quantity)})") + "()"
            case c.Sustained(operand, quantity):
                name = self._declare_timer("has lasted", f"lasting({self.emit_quantity(quantity)})")
                code = f"{name}({self._emit_condition(operand)})"
            case c.NthOccurrence(operand, times):
                name = self._declare_timer("is the one", f"counting({self.emit_integer(times)})")
                code = f"{name}({self._emit_condition(operand)})"
            case _:
                assert_never(condition)
        return code if condition.expected else f"(not {code})"

    def _declare_timer(self, preferred_name: str, code: str) -> str:
        self._timer_count += 1
        name = self.names.get_name(self._timer_count, preferred_name)
        self.setup_lines.append(f"{name} = {code}")
        return name

    def _emit_comparison(self, comparison: c.Compare) -> str:
        left_code, right_operand, sensor = (
            self.emit_term(comparison.left),
            comparison.right,
            e.get_gauge(comparison.left),
        )
        is_large = (
            isinstance(right_operand, Quantity)
            and not right_operand.unit
            and right_operand.number >= e.MAX_BRIGHTNESS_RATIO
        )
        if sensor and sensor.unit is Unit.PERCENT and is_large:
            right_operand = e.attach_unit(right_operand, Unit.PERCENT)
        if sensor and comparison.relation is c.Relation.SAME:
            difference = f"{left_code} - {self.emit_term(right_operand)}"
            difference = f"({difference} + 180) % 360 - 180" if sensor is e.Gauge.HEADING else difference
            operator = "<=" if comparison.expected else ">"
            return f"(abs({difference}) {operator} {_TOLERANCES[sensor.unit.dimension]})"
        if sensor is e.Gauge.HEADING and isinstance(right_operand, Quantity) and right_operand.base_value >= 180:
            left_code += " % 360"
        right_code = self.emit_term(right_operand)
        if not sensor:
            left_code, right_code = self._emit_operand(comparison.left), self._emit_operand(right_operand)
        return f"({left_code} {_RELATIONS[comparison.relation][not comparison.expected]} {right_code})"

    def _emit_operand(self, operand: e.Expression) -> str:
        """Return code for `operand`, rounded if needed so that 0.1 + 0.2 equals 0.3."""
        is_nondeterministic = any(isinstance(term, e.GaugeRead | e.RandomValue) for term in e.walk_expression(operand))
        is_exact = is_nondeterministic or isinstance(operand, Quantity) or self.types.is_integer(operand)
        return self.emit_term(operand) if is_exact else f"round({self.emit_term(operand)}, 9)"
