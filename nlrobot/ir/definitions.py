"""User definitions: procedures, conditions, synonyms, locations and variables."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from nlrobot.ir.actions import (
    Action,
    Ask,
    Assign,
    Call,
    GoTo,
    If,
    SelfReference,
    Until,
    get_conditions,
    map_children,
    map_speeds,
    walk_action,
)
from nlrobot.ir.analysis.evaluation import fold_constant
from nlrobot.ir.analysis.expression_slots import iter_local_nodes, iter_node_terms, map_local_terms
from nlrobot.ir.analysis.tempo import apply_tempo
from nlrobot.ir.conditions import Condition, NamedCondition, map_condition, walk_condition
from nlrobot.ir.destinations import Landmark
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.expressions import Expression, Number, Parameter, VariableRef, multiply_numbers
from nlrobot.ir.quantities import Dimension, Quantity


@dataclass(frozen=True, slots=True)
class Procedure:
    name: str
    action: Action
    parameters: tuple[Parameter, ...] = ()


@dataclass(frozen=True, slots=True)
class ConditionDefinition:
    name: str
    condition: Condition


@dataclass(frozen=True, slots=True)
class Synonym:
    name: str
    phrase: str


@dataclass(frozen=True, slots=True)
class NamedLocation:
    name: str
    position: tuple[float, float] | None = None  # None selects the robot's position at execution time.
    landmark: Landmark | None = None  # If set, the location is the landmark's position at execution time.
    is_world_defined: bool = False  # True if defined by the world file; such a location is not saved for the user.


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    quantity: Quantity
    dimension: Dimension | None = None  # The dimension after pending commands have run; None if unconstrained.


Definition = Procedure | ConditionDefinition | Synonym | NamedLocation | Variable
Lexicon = tuple[Definition, ...]  # in dependency order


def find_definition(lexicon: Lexicon, name: str) -> Definition | None:
    return next((definition for definition in lexicon if definition.name == name), None)


def get_variables(lexicon: Lexicon) -> list[Variable]:
    return [definition for definition in lexicon if isinstance(definition, Variable)]


def make_call(
    procedure: Procedure, arguments: tuple[Expression | None, ...] = (), speed: Number = 1, tempo: float = 1
) -> Call:
    arguments += (None,) * (len(procedure.parameters) - len(arguments))
    action = (
        procedure.action
        if speed == 1
        else map_speeds(procedure.action, lambda defined_speed: multiply_numbers(defined_speed, speed))
    )
    return Call(procedure.name, apply_tempo(action, tempo), arguments, speed, procedure.parameters, tempo)


def inline_call(call: Call) -> Action:
    """Return the body of `call`, with literal arguments substituted where that is safe."""
    bindings = zip(call.parameters, call.arguments, strict=True)
    literals: dict[Expression, Expression] = {
        parameter: argument for parameter, argument in bindings if isinstance(argument, Quantity)
    }
    # Skip substitution if a step is conditional (possibly unreachable) or a parameter may be reassigned.
    if not literals or any(isinstance(step, If | Assign | Ask) for step in walk_action(call.action)):
        return call.action
    with suppress(EvaluationError):
        return map_local_terms(call.action, lambda term: fold_constant(literals.get(term, term)))
    return call.action


def get_unbound_parameters(action: Action) -> list[Parameter]:
    """Return the parameters that `action` references, without duplicates."""
    terms = (term for node in iter_local_nodes(action) for term in iter_node_terms(node))
    return [*dict.fromkeys(term for term in terms if isinstance(term, Parameter))]


def iter_dependencies(root: Action | Condition | Definition) -> Iterator[str]:
    """Yield the names of the definitions that `root` depends on, transitively."""
    if isinstance(root, Procedure):
        yield from iter_dependencies(root.action)
    elif isinstance(root, ConditionDefinition):
        yield from iter_dependencies(root.condition)
    elif isinstance(root, Synonym):
        yield root.phrase
    elif isinstance(root, Condition):
        for node in walk_condition(root):
            yield from [node.name] if isinstance(node, NamedCondition) else _iter_variable_names(node)
    elif not isinstance(root, NamedLocation | Variable):
        for step in walk_action(root):
            if isinstance(step, GoTo) and isinstance(step.destination, str):
                yield step.destination
            elif isinstance(step, Call) and step.action != SelfReference():
                yield step.name
            yield from _iter_variable_names(step)
        for condition in get_conditions(root):
            yield from iter_dependencies(condition)


def _iter_variable_names(node: Action | Condition) -> Iterator[str]:
    return (term.name for term in iter_node_terms(node) if isinstance(term, VariableRef))


def rebind_condition(condition: Condition, lexicon: Lexicon) -> Condition:
    def rebind_node(node: Condition) -> Condition:
        if isinstance(node, NamedCondition):
            definition = find_definition(lexicon, node.name)
            if isinstance(definition, ConditionDefinition):
                return replace(node, condition=definition.condition)
        return node

    return map_condition(condition, rebind_node)


def rebind_action(action: Action, lexicon: Lexicon) -> Action:
    """Return `action` with each name bound to its current definition in `lexicon`."""
    if isinstance(action, Call):
        definition = None if action.action == SelfReference() else find_definition(lexicon, action.name)
        return (
            make_call(definition, action.arguments, action.speed, action.tempo)
            if isinstance(definition, Procedure)
            else action
        )
    if isinstance(action, Until | If):
        action = replace(action, condition=rebind_condition(action.condition, lexicon))
    return map_children(action, lambda child: rebind_action(child, lexicon))
