"""Procedure parameters: resolving references in a body, and binding call arguments."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from nlrobot import limits
from nlrobot.ir.actions import (
    Action,
    Call,
    If,
    SelfReference,
    Stop,
    get_steps,
    make_sequence,
    map_children,
    walk_action,
)
from nlrobot.ir.analysis.expression_slots import iter_local_nodes, iter_node_terms, iter_slots, map_local_terms
from nlrobot.ir.conditions import negate_condition
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.expressions import Expression, Operation, Operator, Parameter, VariableRef
from nlrobot.ir.quantities import Dimension, Quantity, make_degrees
from nlrobot.ir.slot_roles import ACCEPTED_DIMENSIONS, SlotRole
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import BuildContext, WeightedParse, builder
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.rendering.definitions import format_parameters

_EXAMPLE = "to hop a distance, go forward that distance and beep"
_TYPED_ROLES = (SlotRole.TRAVEL, SlotRole.TURN, SlotRole.RADIUS, SlotRole.TIME, SlotRole.BEEP)


@dataclass(frozen=True, slots=True)
class CallArgument:
    quantity: Expression
    name: str = ""  # the parameter name, for a named argument
    is_count: bool = False  # True if the argument is followed by "times", as in "honk 3 times".


def make_parameter(noun: str) -> Parameter:
    """Return a parameter named `noun`, with the dimension it implies ("size" is a length)."""
    dimension_names = [tag.value for tag in get_grammar().phrases.get_tags(noun.split()) if tag.token_type == "TAKES"]
    return Parameter(noun, Dimension.__members__.get(dimension_names[0]) if dimension_names else None)


def make_procedure(name: str, declared: tuple[Parameter, ...], body: Action) -> Procedure:
    """Return the procedure `name`, with the references in `body` bound to the `declared` parameters.

    A reference is a variable name or an anaphor such as "that distance".
    """
    if len(declared) > limits.MAX_PARAMETERS:
        raise RejectionError(f"A word can have up to {limits.MAX_PARAMETERS} inputs.")
    terms = [term for node in iter_local_nodes(body) for term in iter_node_terms(node)]
    parameters_by_name = {parameter.name: parameter for parameter in declared}
    references: dict[Expression, Parameter] = {}
    for term in dict.fromkeys(terms):
        if isinstance(term, Parameter):
            references[term] = _resolve_reference(term, declared)
        elif isinstance(term, VariableRef) and term.name in parameters_by_name:
            references[term] = parameters_by_name[term.name]
    resolved_parameters = {}
    for parameter in declared:
        if not (uses := [term for term in references if references[term] == parameter]):
            reference = f"that {parameter.name}" if parameter.declared_dimension else parameter.name
            message = f'It takes {format_parameters([parameter])}, but its steps never use "{reference}".'
            raise RejectionError(message, _EXAMPLE)
        is_anaphoric_only = len(uses) == 1 and isinstance(uses[0], Parameter)
        resolved_parameters[parameter] = (
            uses[0]
            if is_anaphoric_only and isinstance(uses[0], Parameter)
            else Parameter(parameter.name, _infer_dimension(uses, parameter, body))
        )

    def bind_term(term: Expression) -> Expression:
        return (
            replace(resolved_parameters[references[term]], row=getattr(term, "row", 0)) if term in references else term
        )

    parameters = tuple(resolved_parameters.values())
    action = _bind_recursive_calls(map_local_terms(body, bind_term), name, parameters)
    return Procedure(
        name, _convert_stop_to_return(action) if SelfReference() in walk_action(action) else action, parameters
    )


def _convert_stop_to_return(action: Action) -> Action:
    """Rewrite each conditional stop in the recursive body `action` as an early return, as in Logo."""
    steps = get_steps(action)
    for index, step in enumerate(steps[:-1]):
        if isinstance(step, If) and not step.otherwise and get_steps(step.action)[-1] == Stop():
            base_case, recursive_case = (
                get_steps(step.action)[:-1],
                _convert_stop_to_return(make_sequence(steps[index + 1 :])),
            )
            conditional = (
                If(step.condition, make_sequence(base_case), recursive_case)
                if base_case
                else If(negate_condition(step.condition), recursive_case)
            )
            return make_sequence([*steps[:index], conditional])
    return action


def _resolve_reference(reference: Parameter, declared_parameters: tuple[Parameter, ...]) -> Parameter:
    candidates = [
        parameter for parameter in declared_parameters if parameter.declared_dimension is reference.declared_dimension
    ]
    candidates = candidates or [parameter for parameter in declared_parameters if parameter.name == "amount"]
    if not candidates:
        message = f'To use "that {reference.name}", the word must take {format_parameters([reference])}.'
        raise RejectionError(message, _EXAMPLE)
    return next((parameter for parameter in candidates if parameter.name == reference.name), candidates[0])


def _infer_dimension(uses: list[Expression], parameter: Parameter, body: Action) -> Dimension | None:
    """Infer the dimension of `parameter` from its `uses` in `body`.

    Where a length or a time is valid, as in a drive, the declared dimension decides.
    """
    for dimensions in _iter_expected_dimensions(uses, body):
        return parameter.declared_dimension if parameter.declared_dimension in dimensions else dimensions[0]
    return next((term.declared_dimension for term in uses if isinstance(term, Parameter)), None)


def _iter_expected_dimensions(uses: list[Expression], body: Action) -> Iterator[tuple[Dimension, ...]]:
    for node in iter_local_nodes(body):
        for expression, role in iter_slots(node):
            if role in _TYPED_ROLES and _is_scaled_use(expression, uses):
                yield ACCEPTED_DIMENSIONS[role]
        if isinstance(node, Call):
            for parameter, argument in zip(node.parameters, node.arguments, strict=True):
                if parameter.declared_dimension and argument and _is_scaled_use(argument, uses):
                    yield (parameter.declared_dimension,)


def _is_scaled_use(expression: Expression, uses: list[Expression]) -> bool:
    """Return whether `expression` is one of `uses`, optionally scaled by unitless numbers."""
    match expression:
        case Operation(Operator.TIMES | Operator.DIVIDE, operand, Quantity(_, None)):
            return _is_scaled_use(operand, uses)
        case Operation(Operator.TIMES, Quantity(_, None), operand):
            return _is_scaled_use(operand, uses)
    return expression in uses


def _bind_recursive_calls(action: Action, name: str, parameters: tuple[Parameter, ...]) -> Action:
    if not isinstance(action, Call):
        return map_children(action, lambda child: _bind_recursive_calls(child, name, parameters))
    if action.name != name or len(action.arguments) != len(parameters) or action.speed != 1:
        return action
    arguments = (
        _coerce_argument(argument, parameter) for argument, parameter in zip(action.arguments, parameters, strict=True)
    )
    return Call(name, SelfReference(), tuple(arguments), 1, parameters)


@builder
def build_argument(context: BuildContext) -> WeightedParse:
    quantity, name = context.quantity or Quantity(context.get_first(float)), context.get_value("INPUT")
    # Penalise a named argument in the procedure's own body, where "with n minus 1" is an expression.
    header, has_separator = context.environment.header, {"of", "=", ":"} & {*context.texts}
    may_be_expression = bool(header and name in header.parameters and not has_separator)
    return WeightedParse(
        CallArgument(quantity, name, context.has_token("TIMES")),
        Cost.WEAK_PENALTY if may_be_expression else Cost.NEUTRAL,
    )


def bind_arguments(
    parameters: tuple[Parameter, ...], arguments: list[CallArgument]
) -> tuple[Expression | None, ...] | None:
    """Bind `arguments` to `parameters` by name, by dimension if unambiguous, or by position.

    Return None if they do not match.
    """
    names = [item.name for item in arguments if item.name]
    if len(arguments) > len(parameters) or len({*names} & {item.name for item in parameters}) < len(names):
        return None
    bindings = {item.name: item.quantity for item in arguments if item.name}
    positional_values = [item.quantity for item in arguments if not item.name]
    unbound_parameters = [item for item in parameters if item.name not in bindings]
    candidates_by_dimension = [
        [item for item in unbound_parameters if item.declared_dimension is quantity.dimension]
        for quantity in positional_values
    ]
    if all(len(candidates) == 1 for candidates in candidates_by_dimension) and len(
        {matches[0] for matches in candidates_by_dimension}
    ) == len(positional_values):
        unbound_parameters = [candidates[0] for candidates in candidates_by_dimension]
    bindings |= {item.name: quantity for item, quantity in zip(unbound_parameters, positional_values, strict=False)}
    for item, next_parameter in zip(parameters[-2::-1], parameters[::-1], strict=False):
        # Share the trailing unit, as in "30 by 20 cm".
        value, next_value = bindings.get(item.name), bindings.get(next_parameter.name)
        if (
            item.declared_dimension
            and item.declared_dimension is next_parameter.declared_dimension
            and isinstance(value, Quantity)
            and isinstance(next_value, Quantity)
        ):
            bindings[item.name] = Quantity(value.number, value.unit or next_value.unit)
    if any(
        parameter.declared_dimension
        and getattr(bindings.get(parameter.name), "dimension", None) not in (None, parameter.declared_dimension)
        for parameter in parameters
    ):
        return None
    return tuple(_coerce_argument(bindings.get(item.name), item) for item in parameters)


def _coerce_argument(quantity: Expression | None, parameter: Parameter) -> Expression | None:
    is_unitless = isinstance(quantity, Quantity) and not quantity.unit
    return (
        make_degrees(quantity.number)
        if is_unitless and isinstance(quantity, Quantity) and parameter.declared_dimension is Dimension.ANGLE
        else quantity
    )
