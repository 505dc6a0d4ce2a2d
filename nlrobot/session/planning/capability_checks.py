"""Rejects requests that the robot lacks the capability for, giving the reason."""

import math

from nlrobot import limits
from nlrobot.ir.actions import LEDS, Action, Blink, SayReading, SetLights, get_children, get_conditions, walk_action
from nlrobot.ir.analysis.expression_slots import iter_all_terms
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.conditions import (
    BUTTONS,
    Compare,
    Condition,
    FactTest,
    Relation,
    get_comparisons,
    get_facts,
    get_gauge_facts,
)
from nlrobot.ir.definitions import ConditionDefinition, Procedure
from nlrobot.ir.duration import estimate_duration
from nlrobot.ir.expressions import DISTANCE_GAUGES, GaugeRead, walk_expression
from nlrobot.ir.quantities import Quantity
from nlrobot.ir.query_topics import FACTS_BY_TOPIC, Topic
from nlrobot.ir.statements import (
    AskAbout,
    AskValue,
    AskWhether,
    Calibrate,
    ClearDrawing,
    Command,
    PressKey,
    RewriteRule,
    Rule,
    SceneChange,
    SetHeading,
)
from nlrobot.language.errors import RejectionError
from nlrobot.robots.protocol import Capabilities
from nlrobot.runtime.perception import explain_unsupported_fact
from nlrobot.session.planning.requests import EnterWorld, Request, SavedRule


def check_capabilities(request: Request, capabilities: Capabilities) -> None:
    is_simulated = capabilities.is_simulated
    request = request.rule if isinstance(request, SavedRule) else request
    if isinstance(request, SceneChange | EnterWorld) and not is_simulated:
        operation = "rub out real ink" if isinstance(request, ClearDrawing) else "change the real world"
        raise RejectionError(f"I can't {operation}. That only works in the simulator.")
    if isinstance(request, Calibrate) and is_simulated:
        raise RejectionError("The simulator needs no calibrating. That is for a real robot.")
    if isinstance(request, SetHeading) and is_simulated:
        message = "In the simulator north is always up the map, so I know which way I face."
        raise RejectionError(message, "which way are you facing?")
    if isinstance(request, RewriteRule):
        replacement = request.replacement
        check_capabilities(replacement if isinstance(replacement, Rule) else Command(replacement), capabilities)
    if isinstance(request, Command | Rule | Procedure):
        _check_action(request.action, capabilities)
    facts = get_gauge_facts(walk_expression(request.value) if isinstance(request, AskValue) else ())
    if isinstance(request, Command | Rule | Procedure):
        facts |= get_gauge_facts(iter_all_terms(request.action))
    for fact in sorted(facts.union(*map(get_facts, _collect_conditions(request)))):
        if reason := explain_unsupported_fact(fact, capabilities):
            raise RejectionError(reason)
    if isinstance(request, PressKey) and (reason := explain_unsupported_fact(request.key, capabilities)):
        raise RejectionError(reason)
    if isinstance(request, PressKey) and request.key in BUTTONS and not is_simulated:
        raise RejectionError("I can't press my own buttons, so please do it for me.")
    for condition in _collect_conditions(request) if capabilities.distance_range_m else ():
        for comparison in get_comparisons(condition):
            _check_sensor_range(comparison, capabilities.distance_range_m)


def _check_sensor_range(comparison: Compare, range_m: float) -> None:
    """Reject a `comparison` with a distance beyond `range_m`: its result would be constant."""
    orientations = (
        (comparison.left, comparison.right, comparison.relation),
        (comparison.right, comparison.left, -comparison.relation),
    )
    for reading, limit, relation in orientations:
        if isinstance(reading, GaugeRead) and reading.gauge in DISTANCE_GAUGES and isinstance(limit, Quantity):
            max_m = range_m + (-1e-9 if relation == Relation.MORE else 1e-9)
            if limit.base_value > max_m:
                message = f"My distance sensors see no further than {100 * range_m:g} cm."
                raise RejectionError(message, "go forward until the distance ahead is under 10 cm")


def _check_action(action: Action, capabilities: Capabilities) -> None:
    if limits.MAX_DURATION_S < estimate_duration(action, capabilities).seconds < math.inf:
        raise RejectionError(f"That would take too long: the limit is {limits.MAX_DURATION_S // 3600} hours.")
    for step in walk_action(action):
        if isinstance(step, SetLights | Blink) and step.colour and not capabilities.has_coloured_lights:
            raise RejectionError("My lights can't change colour, but my pen can.", f"use the {step.colour} pen")
        # "Lights on" applies to whichever LEDs the robot has.
        uses_all_lights = isinstance(step, SetLights | Blink) and step.leds == LEDS
        if capabilities.unsupported and not (uses_all_lights or get_children(step)):
            for resource in get_used_resources(step) & capabilities.unsupported.keys():
                raise RejectionError(capabilities.unsupported[resource])


def _collect_conditions(request: Request) -> list[Condition]:
    if isinstance(request, AskAbout):
        return _get_required_conditions(request.topic)
    conditions = [request.condition] if isinstance(request, Rule | AskWhether | ConditionDefinition) else []
    if isinstance(request, Command | Rule | Procedure):
        conditions += get_conditions(request.action)
        for step in walk_action(request.action):
            conditions += _get_required_conditions(step.topic) if isinstance(step, SayReading) else []
    return conditions


def _get_required_conditions(topic: Topic) -> list[Condition]:
    """Return a condition for the first fact of `topic`. Its other facts are optional."""
    return [FactTest(fact) for fact in FACTS_BY_TOPIC.get(topic, ())[:1]]
