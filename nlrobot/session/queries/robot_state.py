"""Robot state queries, each answered from a fresh sensor reading."""

import math
from collections.abc import Iterable
from typing import assert_never

from nlrobot.ir.conditions import (
    COLOUR_FACTS,
    DIRECTIONS_BY_COLOUR,
    Condition,
    Fact,
    Facts,
    FactTest,
    get_facts,
    get_gauge_facts,
    iter_fact_tests,
)
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.expressions import walk_expression
from nlrobot.ir.quantities import make_seconds
from nlrobot.ir.query_topics import FACTS_BY_TOPIC, Topic
from nlrobot.ir.statements import AskAbout, AskDid, AskDistance, AskOutput, AskValue, AskWhether, Question
from nlrobot.language.rendering.actions import (
    COMPASS_POINTS,
    capitalise_sentence,
    format_action,
    format_leds,
    format_list,
    format_rule,
)
from nlrobot.language.rendering.conditions import format_condition
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.language.rendering.quantities import format_spoken_value
from nlrobot.robots.protocol import Capabilities, Odometry
from nlrobot.runtime.actuators import SwitchStates
from nlrobot.runtime.condition_monitor import ConditionMonitor
from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.evaluator import Evaluator
from nlrobot.runtime.perception import get_required_sensors
from nlrobot.session.queries.distances import answer_distance
from nlrobot.session.queries.formatting import format_distance
from nlrobot.session.queries.variables import answer_expression, format_operand_values
from nlrobot.session.replies import Reply, make_answer
from nlrobot.world.io.loader import BUILTIN_WORLDS

_SIDE_FACTS = {
    Fact.WALL: (Fact.WALL_LEFT, Fact.WALL_RIGHT),
    Fact.LINE: (Fact.LINE_LEFT, Fact.LINE_RIGHT),
    Fact.LIGHT: (Fact.LIGHT_LEFT, Fact.LIGHT_AHEAD, Fact.LIGHT_RIGHT),
    **DIRECTIONS_BY_COLOUR,
}
_GAME_RESULT_TEXTS = {
    Fact.WON: ("I won the game", "I haven't won"),
    Fact.LOST: ("I lost the game", "I haven't lost"),
    Fact.DREW: ("the game was a draw", "we haven't drawn"),
}
_LOCATION_RADIUS_M = 0.1


def answer_query(query: Question, loop: ControlLoop, world_name: str) -> Reply:
    match query:
        case AskWhether(condition, is_boolean):
            return _answer_condition(condition, is_boolean, loop)
        case AskOutput(is_yes_no=False):
            is_down = bool(loop.actuators.switches["pen"])
            return Reply("answer", f"My pen is {'down' if is_down else 'up'}.", is_down)
        case AskOutput(outputs, is_on):
            return _answer_switch_state(outputs, is_on, loop.actuators.switches)
        case AskValue(value):
            return answer_expression(value, loop)
        case AskDistance(destination):
            return answer_distance(destination, loop)
        case AskAbout(topic):
            return _answer_topic(topic, loop, world_name)
        case _:
            assert_never(query)


def format_spoken_reading(topic: Topic, loop: ControlLoop) -> str:
    """Format the reading for `topic` as the text of a speech step.

    Sight readings include the heading, which may have changed since the previous step.
    """
    text = _answer_topic(topic, loop, "").text
    if topic is Topic.SIGHT:
        clause = text if text.startswith("I ") else text[0].lower() + text[1:]
        return f"Facing {_get_compass_point(loop.robot.get_odometry())}, {clause}"
    return text


def get_query_sensors(queries: Iterable[object], capabilities: Capabilities) -> list[str]:
    """Return the sensors to refresh before answering `queries`. Other objects are ignored."""
    sensors: list[str] = []
    for query in queries:
        match query:
            case AskWhether(condition) | AskDid(condition) if isinstance(condition, Condition):
                sensors += get_required_sensors(sorted(get_facts(condition)), capabilities)
            case AskValue(value):
                sensors += get_required_sensors(sorted(get_gauge_facts(walk_expression(value))), capabilities)
            case AskAbout(Topic.SIGHT | Topic.SENSORS):
                sensors += sorted(capabilities.fast_sensors)
            case AskAbout(topic) if topic in FACTS_BY_TOPIC:
                sensors += get_required_sensors(FACTS_BY_TOPIC[topic], capabilities)
    return sensors


def format_missing_reading(sensor: str) -> str:
    sensor_label = "camera" if sensor in COLOUR_FACTS else f"{sensor} sensor"
    return f"I can't tell: I got no reading from my {sensor_label}."


def _make_boolean_reply(value: bool, reason: str) -> Reply:
    return Reply("answer", f"{'Yes' if value else 'No'}. {capitalise_sentence(reason)}.", value)


def _make_no_reading_reply(facts: Iterable[Fact], loop: ControlLoop) -> Reply:
    """Return a reply that reports no reading for `facts`, for a link that failed after planning."""
    return Reply("answer", format_missing_reading(get_required_sensors(facts, loop.robot.capabilities)[0]))


def _answer_condition(condition: Condition, is_boolean: bool, loop: ControlLoop) -> Reply:
    snapshot = loop.perception.read_snapshot(get_facts(condition))
    monitor = ConditionMonitor(condition, loop.t, Evaluator(loop.context, reads_fresh=True))
    try:
        value = monitor.evaluate(facts := snapshot.facts, loop.t)
    except EvaluationError as error:
        return Reply("refused", format_evaluation_error(error))
    if value is None:
        return _make_no_reading_reply(sorted(get_facts(condition) - {*facts} or get_facts(condition)), loop)
    queried_facts = dict.fromkeys(test.fact for test in iter_fact_tests(condition) if test.fact in facts)
    reasons = [
        *(format_fact(fact, facts) for fact in queried_facts),
        *format_operand_values(monitor.annotated_condition, False),
    ]
    reason = format_list([*dict.fromkeys(reasons)]) or f"that is {'so' if value else 'not so'}"
    if Fact.BATTERY_LOW in queried_facts:
        reason += f" ({snapshot.readings['volts']:.1f} volts)"
    return _make_boolean_reply(value, reason) if is_boolean else Reply("answer", f"{reason}.", value)


def format_fact(fact: Fact, facts: Facts, past_tense: bool = False) -> str:
    """Format `fact`, naming the side if it is true on exactly one side."""
    if fact in _GAME_RESULT_TEXTS:
        return _GAME_RESULT_TEXTS[fact][not facts[fact]]
    sides = [side for side in _SIDE_FACTS.get(fact, ()) if facts.get(side)]
    return format_condition(FactTest(sides[0] if len(sides) == 1 else fact, bool(facts[fact])), True, past_tense)


def _answer_switch_state(outputs: tuple[str, ...], is_on: bool, switches: SwitchStates) -> Reply:
    value = all(bool(switches[name]) == is_on for name in outputs)
    if outputs == ("pen",):
        return _make_boolean_reply(value, f"my pen is {'down' if switches['pen'] else 'up'}")
    descriptions = []
    for switch_value in sorted(dict.fromkeys(switches[name] for name in outputs), key=lambda is_on: not is_on):
        names = tuple(name for name in outputs if switches[name] == switch_value)
        state_text = switch_value if isinstance(switch_value, str) else "on" if switch_value else "off"
        descriptions.append(f"{format_leds(names, True)} {'are' if names[1:] else 'is'} {state_text}")
    return _make_boolean_reply(value, format_list(descriptions))


def _answer_sensor_topic(topic: Topic, loop: ControlLoop) -> Reply:
    snapshot = loop.perception.read_snapshot(COLOUR_FACTS if topic in (Topic.SIGHT, Topic.COLOURS) else ())
    if topic is Topic.COLOURS:
        return _answer_colours(snapshot.facts, loop)
    if FACTS_BY_TOPIC[topic][0] not in (facts := snapshot.facts):
        return _make_no_reading_reply(FACTS_BY_TOPIC[topic], loop)
    if topic is Topic.BATTERY:
        value = round(snapshot.readings["volts"], 2)
        level = "low" if facts[Fact.BATTERY_LOW] else "fine"
        return Reply("answer", f"My battery is at {value:.1f} volts, which is {level}.", value)
    if topic is Topic.BRIGHTNESS and (brightness := snapshot.brightness) is not None:
        text = f"It is {brightness:.0%} as bright as a lit room, so {format_fact(Fact.DARK, facts)}."
        return Reply("answer", text, round(brightness, 2))
    true_facts = (fact for fact in (*FACTS_BY_TOPIC[topic], *COLOUR_FACTS) if facts.get(fact))
    description = format_list([format_fact(fact, facts) for fact in true_facts])
    default_text = "I see no wall, line or lamp" if Fact.LIGHT in facts else "I see no wall or line"
    text = f"{capitalise_sentence(description or default_text)}."
    if topic is Topic.SENSORS:
        raw_readings = (f"{name} {' '.join(map(str, sample.raw))}" for name, sample in snapshot.samples.items())
        text += f" Raw readings: {'; '.join(raw_readings)}."
    return make_answer(text)


def _answer_colours(facts: Facts, loop: ControlLoop) -> Reply:
    if not (measured_colours := [colour for colour in COLOUR_FACTS if colour in facts]):
        return _make_no_reading_reply(COLOUR_FACTS, loop)
    visible_colours = [colour for colour in measured_colours if facts[colour]]
    description = format_list([format_fact(colour, facts).removeprefix("I see ") for colour in visible_colours])
    text = f"I see {description}." if visible_colours else f"I see nothing {format_list([*measured_colours], 'or')}."
    if unmeasured_colours := [colour for colour in COLOUR_FACTS if colour not in measured_colours]:
        text += f" My camera was too slow to look for {format_list([*unmeasured_colours], 'or')} as well."
    return Reply("answer", text, ", ".join(visible_colours))


def _get_compass_point(odometry: Odometry) -> str:
    return COMPASS_POINTS[round(odometry.heading / 45) % 8]


def _answer_last_move(odometry: Odometry, start_odometry: Odometry | None) -> Reply:
    if not start_odometry:
        return Reply("answer", "I haven't had an order to move yet.", 0.0)
    travelled_m, turned_deg = odometry.travelled - start_odometry.travelled, odometry.turned - start_odometry.turned
    if turned_deg and not travelled_m:
        return Reply("answer", f"I turned {turned_deg:.0f} degrees on the spot.", round(turned_deg, 4))
    return Reply("answer", f"That was {format_distance(travelled_m)}.", round(travelled_m, 4))


def _answer_last_duration(loop: ControlLoop) -> Reply:
    elapsed_times = [loop.t - task.start_s for task in loop.tasks.all_interpreters]
    if (duration_s := elapsed_times[0] if elapsed_times else loop.context.last_duration_s) is None:
        return Reply("answer", "No order has taken me any time yet.", 0.0)
    duration_text = format_spoken_value(make_seconds(duration_s))
    text = f"It has taken {duration_text} so far." if elapsed_times else f"That took {duration_text}."
    return Reply("answer", text, round(duration_s, 4))


def _answer_topic(topic: Topic, loop: ControlLoop, world_name: str) -> Reply:
    odometry = loop.robot.get_odometry()
    heading_text = f"facing {_get_compass_point(odometry)} ({round(odometry.heading)} degrees)"
    match topic:
        case Topic.SIGHT | Topic.COLOURS | Topic.SENSORS | Topic.BATTERY | Topic.BRIGHTNESS:
            return _answer_sensor_topic(topic, loop)
        case Topic.WORLD:
            text = f'This world is "{world_name}". The built-in ones are {format_list(list(BUILTIN_WORLDS))}.'
            return Reply("answer", text, world_name)
        case Topic.HEADING:
            return Reply("answer", f"I am {heading_text}.", round(odometry.heading, 4))
        case Topic.TRAVELLED:
            text = f"I have driven {format_distance(odometry.travelled)} in all."
            return Reply("answer", text, round(odometry.travelled, 4))
        case Topic.LAST_MOVE:
            return _answer_last_move(odometry, loop.context.last_move_start)
        case Topic.LAST_TIME:
            return _answer_last_duration(loop)
        case Topic.TURNED:
            text = f"I have turned {odometry.turned:.0f} degrees in all."
            return Reply("answer", text, round(odometry.turned, 4))
        case Topic.SPEED:
            speed_m_s = abs(sum(loop.actuators.wheels)) / 2 * loop.robot.capabilities.full_speed_m_s
            text = f"I am driving at {100 * speed_m_s:.1f} cm a second."
            return Reply("answer", text, round(speed_m_s, 4))
        case Topic.MOVING:
            is_moving = any(loop.actuators.wheels)
            return _make_boolean_reply(is_moving, f"my wheels are {'turning' if is_moving else 'still'}")
        case Topic.POSITION:
            x, y = (round(value, 2) + 0.0 for value in (odometry.x, odometry.y))
            text = f"I am at x = {x:.2f} m, y = {y:.2f} m, {heading_text}."
            for name, point in loop.context.program.locations.items():
                if math.dist(point, odometry[:2]) < _LOCATION_RADIUS_M:
                    text += f' You call this place "{name}".'
        case Topic.ACTIVITY:
            activities = [f'the rule "{format_rule(monitor.rule)}"' for monitor in loop.firing_monitors]
            activities += [f'your order "{format_action(task.action)}"' for task in loop.tasks.all_interpreters]
            text = f"I am following {format_list(activities)}." if activities else "Nothing. I am waiting for you."
        case _:
            assert_never(topic)
    return make_answer(text)
