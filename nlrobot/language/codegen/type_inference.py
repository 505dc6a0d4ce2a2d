"""Type inference for a program's variables, since Python numbers have no units."""

from contextlib import suppress
from typing import assert_never

from nlrobot.ir import expressions as e
from nlrobot.ir.actions import Action, Ask, Assign, Call, walk_action
from nlrobot.ir.analysis.expression_slots import iter_local_nodes, iter_slots
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.ir.slot_roles import ACCEPTED_DIMENSIONS, SlotRole
from nlrobot.language.codegen.program_model import ProgramModel, UntranslatableError

_VariableKey = tuple[
    str, str
]  # (scope, variable name), where the scope is the procedure name for a parameter and "" otherwise.
_INTEGER_OPERATORS = (e.Operator.PLUS, e.Operator.MINUS, e.Operator.TIMES, e.Operator.REMAINDER)


class TypeInferrer:
    def __init__(self, source: ProgramModel) -> None:
        self.procedure_name = ""  # the procedure being generated
        self._dimensions: dict[_VariableKey, Dimension] = {}
        self._conflicting_keys: set[_VariableKey] = set()
        self._percentage_keys: set[_VariableKey] = set()
        self._non_integer_keys: set[_VariableKey] = set()
        steps = [step for action in source.iter_actions() for step in walk_action(action)]
        bodies: list[tuple[str, Action]] = [("", node) for node in source.iter_commands()]
        bodies += [("", node.rule.action) for node in source.rules]
        procedures = (node for node in (*source.definitions, *steps) if isinstance(node, Procedure | Call))
        bodies += dict.fromkeys((node.name, node.action) for node in procedures)
        self._targets: list[e.Expression] = [step.target for step in steps if isinstance(step, Assign | Ask)]
        known_count = -1  # iterate to a fixed point
        while known_count < (
            known_count := len(self._dimensions) + len(self._percentage_keys) + len(self._non_integer_keys)
        ):
            for self.procedure_name, body in bodies:
                for part in iter_local_nodes(body):
                    self._record_assignments(part)
        self.procedure_name = ""
        prompted_names = {step.target.name for step in steps if isinstance(step, Ask)}
        for node, role in (pair for step in steps for pair in iter_slots(step)):
            if isinstance(node, e.VariableRef) and node.name in prompted_names and role is not SlotRole.ANY:
                self._dimensions.setdefault(self._make_key(node), ACCEPTED_DIMENSIONS[role][0])

    def _make_key(self, term: e.VariableRef | e.Parameter) -> _VariableKey:
        return self.procedure_name if isinstance(term, e.Parameter) else "", term.name

    def _record_assignments(self, step: object) -> None:
        assignments = [(self._make_key(step.target), step.value)] if isinstance(step, Assign) else []
        if isinstance(step, Ask):
            self._non_integer_keys.add(self._make_key(step.target))
        if isinstance(step, Call):
            bindings = zip(step.parameters, step.arguments, strict=True)
            assignments += [((step.name, parameter.name), value) for parameter, value in bindings if value]
        for key, value in assignments:
            if (dimension := self._infer_dimension(value)) and self._dimensions.setdefault(
                key, dimension
            ) is not dimension:
                self._conflicting_keys.add(key)
            if self.is_percentage(value):
                self._percentage_keys.add(key)
            if not self.is_integer(value):
                self._non_integer_keys.add(key)

    def get_dimension(self, expression: e.Expression) -> Dimension | None:
        for term in e.walk_expression(expression):
            if (
                isinstance(term, e.VariableRef | e.Parameter)
                and not term.declared_dimension
                and self._make_key(term) in self._conflicting_keys
            ):
                raise UntranslatableError(f'tell what unit "{term.name}" is in, since that changes')
        return self._infer_dimension(expression)

    def _infer_dimension(self, expression: e.Expression) -> Dimension | None:
        variables = (term for term in e.walk_expression(expression) if isinstance(term, e.VariableRef | e.Parameter))
        with suppress(EvaluationError):
            return e.infer_dimension(
                expression, {n: n.declared_dimension or self._dimensions.get(self._make_key(n)) for n in variables}
            )
        return None

    def is_reassigned(self, expression: e.Expression) -> bool:
        return any(self._targets.count(term) > 1 for term in e.walk_expression(expression))

    def is_integer(self, expression: e.Expression) -> bool:
        """Return whether the code for `expression` is guaranteed to evaluate to an int."""
        match expression:
            case Quantity(number, unit):
                return not number % 1 and unit in (None, Unit.CENTIMETRE, Unit.DEGREE, Unit.SECOND)
            case e.VariableRef() | e.Parameter():
                return self._make_key(expression) not in self._non_integer_keys
            case e.Operation(operator, left, right) if operator in _INTEGER_OPERATORS:
                return self.is_integer(left) and self.is_integer(right)
        return False

    def is_percentage(self, expression: e.Expression) -> bool:
        match expression:
            case Quantity(_, unit) | e.UnitCast(_, unit):
                return unit is Unit.PERCENT
            case e.VariableRef() | e.Parameter():
                return self._make_key(expression) in self._percentage_keys
            case e.GaugeRead(sensor):
                return sensor.unit is Unit.PERCENT
            case e.Operation(e.Operator.TIMES):
                return False
            case e.Operation(_, operand) | e.FunctionCall(_, operand) | e.RandomValue(_, operand):
                return self.is_percentage(operand)
        assert_never(expression)
