"""Python code for non-motion steps: sound, speech, lights, the pen and variables."""

from typing import assert_never

from nlrobot.ir import actions as a
from nlrobot.ir.conditions import Fact
from nlrobot.ir.expressions import Expression, Gauge, GaugeRead, Operation, Operator
from nlrobot.ir.quantities import Dimension
from nlrobot.ir.query_topics import Topic
from nlrobot.language.codegen.expressions import UNIT_NAMES, ExpressionEmitter
from nlrobot.language.codegen.identifiers import emit_string
from nlrobot.language.codegen.program_model import UntranslatableError
from nlrobot.language.rendering.quantities import format_expression

OutputStep = a.InstantStep | a.ValueStep | a.Beep | a.Blink

_AUGMENTED_OPERATORS = {Operator.PLUS: "+", Operator.MINUS: "-", Operator.TIMES: "*", Operator.DIVIDE: "/"}
_STOPWATCH_CALLS = {
    a.StopwatchButton.START: "start_stopwatch()",
    a.StopwatchButton.HALT: "stop_stopwatch()",
    a.StopwatchButton.RESUME: "start_stopwatch(stopwatch())",
}
_SENSOR_TOPICS = {
    Topic.BATTERY: ("My battery is at", Gauge.BATTERY),
    Topic.BRIGHTNESS: ("The brightness is", Gauge.BRIGHTNESS),
    Topic.TRAVELLED: ("I have driven", Gauge.TRAVELLED),
    Topic.TURNED: ("I have turned", Gauge.TURNED),
    Topic.SPEED: ("I am driving at", Gauge.SPEED),
}


def emit_output(step: OutputStep, emitter: ExpressionEmitter) -> list[str]:
    match step:
        case a.Beep(duration_s, frequency_hz):
            return [f"tone({emitter.emit_quantity(duration_s)}, {emitter.emit_quantity(frequency_hz)})"]
        case a.Say(text):
            return [f"speak({emit_string(text)})"]
        case a.SayValues(parts):
            return [f"speak({emit_concatenation(parts, emitter)})"]
        case a.SayReading(topic):
            return [f"speak({emit_reading(topic, emitter)})"]
        case a.CountAloud(first, last, increment):
            bounds = [first, last] if increment == a.ONE else [first, last, increment]
            return [f"count_aloud({', '.join(map(emitter.emit_quantity, bounds))})"]
        case a.Assign():
            return [_emit_assignment(step, emitter)]
        case a.Ask(question, target):
            unit = UNIT_NAMES.get(emitter.get_dimension(target) or Dimension.NUMBER)
            arguments = ", ".join(map(emit_string, filter(None, [question, unit])))
            return [f"{emitter.emit_variable(target)} = ask_for_a_number({arguments})"]
        case a.PressStopwatch(button):
            return [_STOPWATCH_CALLS[button]]
        case a.Record(columns):
            cells = "".join(
                f", {_emit_column_header(column, emitter)}: {emitter.emit_quantity(column)}" for column in columns
            )
            return [f'recording.append({{"time (seconds)": currentTime(){cells}}})']
        case a.SetLights(colour=colour) | a.Blink(colour=colour) if colour:
            raise UntranslatableError("colour its lights")
        case a.SetLights(leds, is_on):
            emitter.features |= {"lights"} if is_on else set()
            if {"lights", "blinks"} <= emitter.features:
                return [f"set_light({led}, {is_on})" for led in _emit_led_names(leds, False)]
            return [f'setLED({led}, "{"on" if is_on else "off"}")' for led in _emit_led_names(leds)]
        case a.Blink(leds):
            emitter.features.add("blinks")
            return [f"blink({', '.join(_emit_led_names(leds))})"]
        case a.SetPen(is_down):
            return [f"set_pen({is_down})" if "colours" in emitter.features else f"pen{['Up', 'Down'][is_down]}()"]
        case a.SelectPen(""):
            return ["# myro's pen has only one width."]
        case a.SelectPen(colour):
            emitter.features.add("colours")
            return [f"pick_pen({'random_colour()' if colour == 'random' else emit_string(colour)})"]
        case a.TakePicture():
            return ["show(takePicture())"]
        case _:
            assert_never(step)


def emit_concatenation(parts: tuple[str | Expression, ...], emitter: ExpressionEmitter) -> str:
    operands = []
    for n, part in enumerate(parts):
        separator, is_last = " " if n else "", n == len(parts) - 1
        if isinstance(part, str):
            suffix = "" if is_last or isinstance(parts[n + 1], str) else " "
            operands.append(emit_string(separator + part + suffix))
        else:
            operands += (['" "'] if n and not isinstance(parts[n - 1], str) else []) + [emitter.emit_spoken_value(part)]
    return " + ".join(operands)


def emit_reading(topic: Topic, emitter: ExpressionEmitter) -> str:
    if topic in _SENSOR_TOPICS:
        prefix, sensor = _SENSOR_TOPICS[topic]
        suffix = " in all." if sensor in (Gauge.TRAVELLED, Gauge.TURNED) else "."
        return f"{emit_concatenation((prefix, GaugeRead(sensor)), emitter)} + {emit_string(suffix)}"
    if topic not in (Topic.SIGHT, Topic.HEADING, Topic.POSITION):
        raise UntranslatableError(f"report its {topic.replace('_', ' ')}")
    emitter.features |= {"watch", "exact", "reckon"}
    if topic is not Topic.SIGHT:
        return "position_in_words()" if topic is Topic.POSITION else 'f"I am {heading_in_words()}."'
    for fact in Fact.WALL, Fact.LINE, Fact.LIGHT:
        emitter.emit_fact(fact)
    return 'f"Facing {facing()}, {sight_in_words()}."'


def _emit_assignment(step: a.Assign, emitter: ExpressionEmitter) -> str:
    name, value = emitter.emit_variable(step.target), step.value
    if isinstance(value, Operation) and value.left == step.target and value.operator in _AUGMENTED_OPERATORS:
        return f"{name} {_AUGMENTED_OPERATORS[value.operator]}= {emitter.emit_quantity(value.right)}"
    return f"{name} = {emitter.emit_quantity(value)}"


def _emit_column_header(expression: Expression, emitter: ExpressionEmitter) -> str:
    unit = UNIT_NAMES.get(emitter.get_dimension(expression) or Dimension.NUMBER)
    header = format_expression(expression) + (f" ({unit})" if unit else "")
    return emit_string(f"'{header}" if header[0] in "=+-@" else header)  # prevents spreadsheet formula injection


def _emit_led_names(leds: tuple[str, ...], allow_all: bool = True) -> list[str]:
    names = ["all"] if allow_all and {*leds} == {*a.LEDS} else [led.replace("centre", "center") for led in leds]
    return [*map(emit_string, names)]
