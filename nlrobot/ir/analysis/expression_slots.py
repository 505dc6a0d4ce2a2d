"""Traversal of the expression slots of steps and conditions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from nlrobot.ir import actions as a
from nlrobot.ir.action_traits import ACTION_TRAITS
from nlrobot.ir.actions import Action, Call, map_children, walk_action
from nlrobot.ir.conditions import Compare, Condition, NthOccurrence, Sustained, Timer, map_condition, walk_condition
from nlrobot.ir.expressions import Expression, NonLiteral, Parameter, VariableRef, map_expression, walk_expression
from nlrobot.ir.quantities import Dimension, Quantity
from nlrobot.ir.slot_roles import SlotRole

_FLOAT_ROLES = (
    SlotRole.BEEP,
    SlotRole.PITCH,
    SlotRole.SPEED,
    SlotRole.WHEEL,
)  # Slots with these roles store a literal as a float.
_SLOTS: dict[type, Mapping[str, SlotRole]] = {
    **{action_type: traits.slots for action_type, traits in ACTION_TRAITS.items()},
    Compare: {"left": SlotRole.ANY, "right": SlotRole.ANY},
    Sustained: {"quantity": SlotRole.TIME},
    Timer: {"quantity": SlotRole.TIME},
    NthOccurrence: {"times": SlotRole.COUNT},
}


def iter_slots(node: Action | Condition) -> Iterator[tuple[NonLiteral, SlotRole]]:
    """Yield the unevaluated expressions of `node`, excluding its children, with their roles."""
    for field_name, role in _SLOTS.get(type(node), {}).items():
        value = getattr(node, field_name)
        if value is None or type(value) is float:
            continue
        for expression in value if type(value) is tuple else (value.radius if type(value) is a.Curve else value,):
            if isinstance(expression, NonLiteral):
                yield expression, _resolve_role(node, role)


def map_slots[P: Action | Condition](node: P, transform: Callable[[Expression, SlotRole], Expression]) -> P:
    """Return `node` with `transform` applied to each expression from `iter_slots`."""

    def map_value(value: Any, role: SlotRole) -> Any:
        if isinstance(value, a.Curve):
            return replace(value, radius=map_value(value.radius, role))
        if isinstance(value, tuple):
            return tuple(map_value(member_value, role) for member_value in value)
        if not isinstance(value, NonLiteral):
            return value
        updated = transform(value, role)
        if isinstance(updated, Quantity) and role is SlotRole.COUNT and updated.base_value.is_integer():
            return int(updated.base_value)
        is_float = role in _FLOAT_ROLES and updated.dimension is not Dimension.SPEED
        return updated.base_value if isinstance(updated, Quantity) and is_float else updated

    slot_roles = _SLOTS.get(type(node), {}).items()
    updated = {name: map_value(getattr(node, name), _resolve_role(node, role)) for name, role in slot_roles}
    return replace(node, **updated) if updated else node


def _resolve_role(node: Action | Condition, role: SlotRole) -> SlotRole:
    return SlotRole.CURVE if role is SlotRole.TRAVEL and isinstance(node, a.Drive) and node.curve else role


def iter_local_nodes(action: Action) -> Iterator[Action | Condition]:
    """Yield the steps and conditions of `action`, excluding the bodies of called procedures."""
    yield action
    if isinstance(action, a.Until | a.If):
        yield from walk_condition(action.condition)
    for child in () if isinstance(action, Call) else a.get_children(action):
        yield from iter_local_nodes(child)


def iter_node_terms(node: Action | Condition) -> Iterator[Expression]:
    """Yield the terms in the slots of `node`, and its assignment target."""
    for expression, _ in iter_slots(node):
        yield from walk_expression(expression)
    if isinstance(node, a.Assign | a.Ask):
        yield node.target


def iter_all_terms(root: Action | Condition) -> Iterator[Expression]:
    """Yield every term under `root`, including those in called procedures."""
    if isinstance(root, Condition):
        for node in walk_condition(root):
            yield from iter_node_terms(node)
        return
    for step in walk_action(root):
        yield from iter_node_terms(step)
        if isinstance(step, a.Until | a.If):
            yield from iter_all_terms(step.condition)


def map_local_terms(action: Action, transform: Callable[[Expression], Expression]) -> Action:
    """Return `action` with `transform` applied to every term of `iter_local_nodes`."""

    def map_node[P: Action | Condition](node: P) -> P:
        return map_slots(node, lambda expression, _: map_expression(expression, transform))

    if not isinstance(action, Call):
        action = map_children(action, lambda child: map_local_terms(child, transform))
    if isinstance(action, a.Until | a.If):
        action = replace(action, condition=map_condition(action.condition, map_node))
    if isinstance(action, a.Assign | a.Ask):
        target = transform(action.target)
        assert isinstance(target, VariableRef | Parameter)
        action = replace(action, target=target)
    return map_node(action)
