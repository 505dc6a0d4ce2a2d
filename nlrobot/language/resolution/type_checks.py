"""Static checks of names and units, and declaration of the variables that are assigned."""

from nlrobot import limits
from nlrobot.ir import statements as s
from nlrobot.ir.actions import Action, Ask, Assign, Call, Drive, If, SelfReference, Until, Wait, get_children
from nlrobot.ir.analysis.evaluation import fold_constant
from nlrobot.ir.analysis.expression_slots import iter_slots
from nlrobot.ir.conditions import Compare, Condition, walk_condition
from nlrobot.ir.definitions import (
    ConditionDefinition,
    Definition,
    Lexicon,
    Procedure,
    Variable,
    find_definition,
    get_variables,
)
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.expressions import (
    Expression,
    Parameter,
    VariableRef,
    infer_dimension,
    is_dimensionless,
    unify_dimensions,
    walk_expression,
)
from nlrobot.ir.quantities import Dimension, Quantity
from nlrobot.ir.slot_roles import SlotRole, check_dimension
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.language.rendering.quantities import format_expression


def declare_variables(statement: s.Statement, lexicon: Lexicon, strict: bool = False) -> Lexicon:
    """Return `lexicon` with the variables that `statement` assigns; new ones start at 0.

    Raise RejectionError for an invalid name or, if `strict`, for inconsistent units.
    """
    checker = _UnitChecker(lexicon, strict)
    checker.check_statement(statement)
    declared_dimensions = {
        name.name: dimension for name, dimension in checker.dimensions.items() if isinstance(name, VariableRef)
    }
    existing_variables = {variable.name: variable for variable in get_variables(lexicon)}
    # Only a command changes a variable's dimension: a procedure or rule may never run.
    changed_variables = {
        name: Variable(
            name,
            existing_variables[name].quantity
            if name in existing_variables
            else Quantity(0, dimension and dimension.base_unit),
            dimension,
        )
        for name, dimension in declared_dimensions.items()
        if name not in existing_variables
        or (dimension is not existing_variables[name].dimension and isinstance(statement, s.Command))
    }
    if not changed_variables:
        return lexicon
    for name in changed_variables.keys() - existing_variables.keys():
        if find_definition(lexicon, name) or (isinstance(statement, Definition) and name == statement.name):
            raise RejectionError(f'"{name.capitalize()}" is a word that you taught me. Choose another name.')
    if len(declared_dimensions) > limits.MAX_VARIABLES:
        raise RejectionError(f"That is too many values: the limit is {limits.MAX_VARIABLES}.", "list my values")
    return (
        *(changed_variables.pop(definition.name, definition) for definition in lexicon),
        *changed_variables.values(),
    )


class _UnitChecker:
    """A checker that visits steps in order, since each may assign a variable used later."""

    def __init__(self, lexicon: Lexicon, strict: bool) -> None:
        self.dimensions: dict[VariableRef | Parameter, Dimension | None] = {
            VariableRef(variable.name): variable.dimension for variable in get_variables(lexicon)
        }
        self._is_strict = strict

    def check_statement(self, statement: s.Statement) -> None:
        match statement:
            case s.Command(action) | s.ExplainAction(action):
                self._check_action(action)
            case Procedure(_, action, parameters):
                self.dimensions |= {parameter: parameter.declared_dimension for parameter in parameters}
                self._check_action(action)
            case s.Rule(condition, action):
                self._check_condition(condition)
                self._check_action(action)
            case s.RewriteRule(_, replacement):
                self.check_statement(replacement if isinstance(replacement, s.Rule) else s.Command(replacement))
            case ConditionDefinition(condition=condition) | s.AskWhether(condition):
                self._check_condition(condition)
            case s.AskValue(value):
                self._check_expression(value)

    def _check_expression(
        self, expression: Expression, role: SlotRole = SlotRole.ANY, expected_dimension: Dimension | None = None
    ) -> Dimension | None:
        for term in walk_expression(expression):
            if isinstance(term, VariableRef) and term not in self.dimensions:
                raise RejectionError(f'I have no value called "{term.name}".', f"let {term.name} be 0")
        try:
            dimension = infer_dimension(expression, self.dimensions)
            check_dimension(dimension, role)
            fold_constant(expression)
            unify_dimensions(expected_dimension, dimension)
        except EvaluationError as error:
            if not self._is_strict:
                return None
            text = format_expression(expression)
            raise RejectionError(f'I can\'t use "{text}" there. {format_evaluation_error(error)}') from None
        return dimension

    def _check_condition(self, condition: Condition) -> None:
        for part in walk_condition(condition):
            if isinstance(part, Compare):
                self._check_expression(part.right, expected_dimension=self._check_expression(part.left))
            else:
                for expression, role in iter_slots(part):
                    self._check_expression(expression, role)

    def _check_action(self, action: Action) -> None:
        match action:
            case Assign(target, value):
                self.dimensions[target] = self._check_expression(value)
            case Ask(_, target):
                self.dimensions[target] = None
            case Call():
                self._check_call(action)
            case _:
                for expression, role in iter_slots(action):
                    # A missing unit is requested from the user later.
                    is_incomplete = isinstance(action, Drive | Wait) and expression is action.quantity
                    self._check_expression(
                        expression, SlotRole.ANY if is_incomplete and is_dimensionless(expression) else role
                    )
                if isinstance(action, If | Until):
                    self._check_condition(action.condition)
                for child in get_children(action):
                    self._check_action(child)

    def _check_call(self, call: Call) -> None:
        argument_dimensions: dict[VariableRef | Parameter, Dimension | None] = {}
        for parameter, argument in zip(call.parameters, call.arguments, strict=True):
            is_incomplete = not argument or (parameter.declared_dimension is not None and is_dimensionless(argument))
            dimension = (
                self._check_expression(
                    argument, expected_dimension=None if is_incomplete else parameter.declared_dimension
                )
                if argument
                else None
            )
            argument_dimensions[parameter] = parameter.declared_dimension or dimension
        if isinstance(call.speed, Expression):
            self._check_expression(call.speed, SlotRole.SPEED)
        if call.action != SelfReference():
            outer_bindings = [pair for pair in self.dimensions.items() if isinstance(pair[0], Parameter)]
            self.dimensions |= argument_dimensions
            self._check_action(call.action)
            self.dimensions.update(outer_bindings)
