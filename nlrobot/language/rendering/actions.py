"""Rendering of actions and rules as English that parses to the same IR.

Replies use "I" (`first_person`); rules address the robot as "you".
"""

import itertools
from typing import NamedTuple, assert_never

from nlrobot.ir.actions import (
    HOME,
    LEDS,
    Action,
    Ask,
    Assign,
    Beep,
    Blink,
    Call,
    ComeBack,
    CountAloud,
    Drive,
    Face,
    GoTo,
    If,
    Parallel,
    PressStopwatch,
    Record,
    Repeat,
    RoundTrip,
    Say,
    SayReading,
    SayValues,
    SelectPen,
    SelfReference,
    SetLights,
    SetPen,
    Sketch,
    StepSequence,
    Stop,
    TakePicture,
    Turn,
    Until,
    Wait,
    Wheels,
    get_children,
    make_sequence,
)
from nlrobot.ir.analysis.recording import match_recording_loop
from nlrobot.ir.analysis.tempo import BEATS_PER_MINUTE
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import AllOf, AnyOf, Condition, NthOccurrence, Timer, is_event_condition, join_conditions
from nlrobot.ir.expressions import Expression, Gauge, GaugeRead, Number, Parameter, VariableRef, has_sensor_reading
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_seconds
from nlrobot.ir.query_topics import Topic
from nlrobot.ir.statements import Rule, Trigger
from nlrobot.language.lexer.musical_notes import format_note
from nlrobot.language.rendering.conditions import (
    BRIEF,
    FIRST_PERSON,
    SECOND_PERSON,
    PhraseTable,
    fill_template,
    format_condition,
    format_repeat_count,
    render_condition,
)
from nlrobot.language.rendering.navigation import add_article, format_navigation, format_pen, format_sketch
from nlrobot.language.rendering.quantities import format_number, format_quantity
from nlrobot.language.rendering.variables import format_variable_step, format_wheel_speeds

COMPASS_POINTS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
READING_TEMPLATES = {
    Topic.SIGHT: "what {you} see",
    Topic.BATTERY: "{your}battery level",
    Topic.BRIGHTNESS: "the brightness",
    Topic.POSITION: "{your}position",
    Topic.HEADING: "{your}heading",
    Topic.TRAVELLED: "the distance travelled",
    Topic.SPEED: "{your}speed",
}
_TRIGGERS = {Trigger.WHENEVER: "whenever", Trigger.WHILE: "while", Trigger.ONCE: "the next time"}


def format_list(items: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def capitalise_sentence(text: str) -> str:
    starts_with_variable = text[1:2] == " " and not text.startswith(
        "a random"
    )  # A one-letter first word is a variable name, whose case is preserved.
    return text if starts_with_variable else text[:1].upper() + text[1:]


def format_destination(location: str) -> str:
    return location if location == HOME else f"to {add_article(location)}"


def format_rule(rule: Rule, first_person: bool = False) -> str:
    """Render `rule` without an initial capital or a full stop."""
    trigger_text = _format_trigger(rule, FIRST_PERSON if first_person else SECOND_PERSON, f"{_TRIGGERS[rule.trigger]} ")
    return (
        f"{trigger_text}, I'll {_format_rule_action(rule, True)}"
        if first_person
        else f"{trigger_text}, {_format_rule_action(rule, False)}"
    )


def format_brief_rule(rule: Rule) -> str:
    """Render `rule` in brief form, such as "wall left → turn right"."""
    trigger = "" if rule.trigger is Trigger.WHENEVER else f"{_TRIGGERS[rule.trigger]} "
    return f"{_format_trigger(rule, BRIEF, trigger)} → {_format_rule_action(rule, False)}"


def _format_trigger(rule: Rule, phrases: PhraseTable, trigger: str) -> str:
    first_operand, *other_operands = rule.condition.operands if isinstance(rule.condition, AllOf) else [rule.condition]
    if not (isinstance(first_operand, Timer) and first_operand.repeats):
        return trigger + render_condition(rule.condition, phrases)
    while_clause = (
        f" while {render_condition(join_conditions(AllOf, other_operands), phrases)}" if other_operands else ""
    )
    return render_condition(first_operand, phrases) + while_clause


def _format_rule_action(rule: Rule, first_person: bool) -> str:
    # A rule's single turn runs while its condition is true, so "keep" is omitted.
    if isinstance(rule.action, Turn) and not is_event_condition(rule.condition):
        return _format_step(rule.action, first_person, is_bounded=True)
    return format_action(rule.action, first_person)


def format_rule_sentence(rule: Rule) -> str:
    return f"{capitalise_sentence(format_rule(rule))}."


def format_action(action: Action, first_person: bool = False) -> str:
    if isinstance(action, RoundTrip):
        return format_action(make_sequence([action.action, ComeBack(action.speed, action.retraces)]), first_person)
    if isinstance(action, Until) and action.is_pretest:
        return _format_pretest_loop(action, first_person)
    if not isinstance(action, StepSequence):
        return _format_step(action, first_person)
    phrases: list[str] = []
    previous_step = None
    for is_tune, group in itertools.groupby(action.steps, lambda step: bool(format_note(step))):
        steps = list(group)
        if is_tune and steps[1:]:
            phrases.append(f"play the notes {', '.join(map(format_note, steps))}")
            continue
        for step in steps:
            if isinstance(step, If) and phrases:
                phrases.append(_format_if(step, first_person))
            elif isinstance(previous_step, Drive) and isinstance(step, Repeat) and step.times:
                # Without parentheses, the count could also apply to the drive.
                parenthesise = isinstance(step.action, Turn | Repeat | Until | Parallel)
                phrases.append(_format_repeat(step, first_person, parenthesise))
            else:
                phrases.append(_format_step(step, first_person))
            previous_step = step
    return ", then ".join(phrases)


def format_past_action(action: Action) -> str:
    """Render a single step in the past tense, without a subject: "turned left"."""
    phrase = _build_phrase(action, first_person=True, is_bounded=True)
    return phrase.past_verb + phrase.complement if isinstance(phrase, _VerbPhrase) else f'did "{phrase}"'


def format_action_pattern(action: Action, first_person: bool = True) -> str:
    """Render a partially specified `action`, as in "don't turn"."""
    match action:
        case Drive(backward=None):
            return "move"
        case Turn(side, quantity=None):
            return f"turn {side}" if side else "turn"
        case Say(""):
            return "say anything"
        case Call(name):
            return name
        case Assign(VariableRef("")):
            return "count"
        case StepSequence(steps):
            return format_list([format_action_pattern(step, first_person) for step in steps])
    return format_action(action, first_person)


def format_leds(leds: tuple[str, ...], first_person: bool = False) -> str:
    names = "" if leds == LEDS else f"{format_list(list(leds))} "
    return f"{'my' if first_person else 'your'} {names}light{'s' if len(leds) > 1 else ''}"


class _VerbPhrase(NamedTuple):
    """A rendered step, with the present and past forms of its verb stored separately."""

    verb: str
    past_verb: str
    complement: str = ""


def _format_step(action: Action, first_person: bool, is_bounded: bool = False) -> str:
    """Render the single step `action`. If `is_bounded`, an enclosing construct ends it, so it needs no quantity."""
    phrase = _build_phrase(action, first_person, is_bounded)
    return phrase.verb + phrase.complement if isinstance(phrase, _VerbPhrase) else phrase


def _build_phrase(action: Action, first_person: bool, is_bounded: bool) -> _VerbPhrase | str:
    match action:
        case Drive(backward, quantity, speed, curve) if curve:
            curve_text = (
                f" {'backward ' if backward else ''}{curve.side}{_format_modifiers(quantity, speed, first_person)}"
            )
            radius = format_quantity(curve.radius)
            return _VerbPhrase("curve", "curved", f"{curve_text} with a radius of {radius}")
        case Drive(backward, quantity, speed):
            direction = "backward" if backward else "forward"
            return _VerbPhrase("go", "went", f" {direction}{_format_modifiers(quantity, speed, first_person)}")
        case Turn(side, quantity, speed):
            verb = "turn" if quantity or is_bounded or action.default_deg else "keep turning"
            # Without "by", a variable named "side" would parse as part of "turn left side".
            may_join_side = isinstance(quantity, VariableRef | Parameter) or quantity == GaugeRead(Gauge.BRIGHTNESS)
            preposition = " by" if may_join_side and not _is_duration(quantity) else ""
            direction = f" {side}" if side else ""
            return _VerbPhrase(
                verb, "turned", direction + preposition + _format_modifiers(quantity, speed, first_person)
            )
        case Wheels(quantity=quantity, is_continuous=is_continuous):
            duration_text = f" for {format_quantity(quantity, first_person)}" if quantity else ""
            complement = format_wheel_speeds(action, first_person) + duration_text
            is_sampled = is_continuous is False and not quantity and has_sensor_reading(action.left, action.right)
            return _VerbPhrase("keep running" if is_continuous else "fix" if is_sampled else "run", "ran", complement)
        case Assign() | Ask() | CountAloud() | PressStopwatch() | Record() | SayValues():
            return _VerbPhrase(*format_variable_step(action, first_person))
        case SelfReference():
            raise AssertionError("a recursion marker must be rendered through its enclosing Call")
        case Face(heading_deg):
            return _VerbPhrase("face", "faced", f" {COMPASS_POINTS[round(heading_deg / 45) % 8]}")
        case GoTo(speed=speed):
            verb, past_verb, complement = format_navigation(action, first_person)
            speed_text = _format_modifiers(None, speed, first_person)
            return _VerbPhrase(
                verb, past_verb, speed_text + complement if action.stop_distance else complement + speed_text
            )
        case Sketch(speed=speed):
            verb, past_verb, complement = format_sketch(action, first_person)
            return _VerbPhrase(verb, past_verb, complement + _format_modifiers(None, speed, first_person))
        case SelectPen():
            return _VerbPhrase(*format_pen(action, first_person))
        case ComeBack(speed, retraces=True):
            steps = f" {'my' if first_person else 'your'} steps"
            return _VerbPhrase("retrace", "retraced", steps + _format_modifiers(None, speed, first_person))
        case ComeBack(speed):
            return _VerbPhrase("come", "came", f" back{_format_modifiers(None, speed, first_person)}")
        case RoundTrip():
            return f"({format_action(action, first_person)})"
        case Stop():
            return _VerbPhrase("stop", "stopped")
        case Wait(quantity, True) if quantity:
            return _VerbPhrase("stop", "stopped", f" for {format_quantity(quantity, first_person)}")
        case Wait(None, True) if is_bounded:
            return _VerbPhrase("stay", "stayed", " still")
        case Wait(quantity):
            return _VerbPhrase("wait", "waited", f" {format_quantity(quantity, first_person)}" if quantity else "")
        case Beep() if format_note(action):
            return _VerbPhrase("play", "played", f" the note {format_note(action)}")
        case Beep(length_s, frequency_hz):
            length = length_s if isinstance(length_s, Expression) else make_seconds(length_s)
            pitch = frequency_hz if isinstance(frequency_hz, Expression) else Quantity(frequency_hz, Unit.HERTZ)
            complement = f" for {format_quantity(length, first_person)}" if length_s != Beep().seconds else ""
            complement += f" at {format_quantity(pitch, first_person)}" if frequency_hz != Beep().hz else ""
            return _VerbPhrase("beep", "beeped", complement)
        case Say(text):
            return _VerbPhrase("say", "said", f' "{text}"')
        case SayReading(topic):
            return _VerbPhrase(
                "say",
                "said",
                f" {fill_template(READING_TEMPLATES[topic], FIRST_PERSON if first_person else SECOND_PERSON, True)}",
            )
        case SetLights(leds, True, colour) if colour:
            return _VerbPhrase("turn", "turned", f" {format_leds(leds, first_person)} {colour}")
        case SetLights(leds, is_on):
            return _VerbPhrase("turn", "turned", f" {'on' if is_on else 'off'} {format_leds(leds, first_person)}")
        case Blink(leds, colour):
            return _VerbPhrase("blink", "blinked", f" {format_leds(leds, first_person)} {colour}".rstrip())
        case SetPen(is_down):
            pen = f" {'my' if first_person else 'your'} pen"
            return _VerbPhrase("lower", "lowered", pen) if is_down else _VerbPhrase("lift", "lifted", pen)
        case TakePicture():
            return _VerbPhrase("take", "took", " a picture")
        case Call(name, _, arguments, speed):
            argument_text = " and".join(
                _format_modifiers(quantity, 1, first_person) for quantity in arguments if quantity
            )
            tempo_text = f" at {round(BEATS_PER_MINUTE * action.tempo)} beats a minute" if action.tempo != 1 else ""
            return name + argument_text + _format_modifiers(None, speed, first_person) + tempo_text
        case Parallel(primary_action, concurrent_action):
            subject = "I" if first_person else "you"
            first_text = _format_recording(primary_action, first_person) or _format_operand(
                primary_action, first_person
            )
            return f"{first_text} while {subject} {_format_operand(concurrent_action, first_person)}"
        case Repeat(body):
            return _format_repeat(action, first_person, parenthesise=isinstance(body, Repeat | Until | Parallel))
        case Until(is_pretest=True):
            return f"({_format_pretest_loop(action, first_person)})"
        case Until(Call(arguments=()) as body, Timer(quantity, expected=True)) if is_open_ended(body):
            return f"{_format_step(body, first_person)} for {format_quantity(quantity)}"
        case Until(body, condition):
            condition_text = format_condition(condition, first_person)
            condition_text = f"({condition_text})" if _has_trailing_count(condition) else condition_text
            step = (
                _format_operand(body, first_person)
                if isinstance(body, Parallel)
                else _format_step(body, first_person, True)
            )
            return f"{step} until {condition_text}"
        case If():
            return f"({_format_if(action, first_person)})"
        case StepSequence():
            return f"({format_action(action, first_person)})"
        case _:
            assert_never(action)


def _format_pretest_loop(loop: Until, first_person: bool) -> str:
    (body,) = get_children(loop.action)
    return f"repeat until {format_condition(loop.condition, first_person)}: {format_action(body, first_person)}"


def _format_recording(action: Action, first_person: bool) -> str:
    """Render `action` with its period if it is a periodic recording, or else return an empty string."""
    if not (recording := match_recording_loop(action)):
        return ""
    period_text = format_condition(Timer(recording.period, repeats=True), first_person)
    return f"{_format_step(recording.record, first_person)} {period_text}"


def _has_trailing_count(condition: Condition) -> bool:
    """Return whether `condition` ends in a count, which could parse as the step's count."""
    if isinstance(condition, AllOf | AnyOf):
        return _has_trailing_count(condition.operands[-1])
    return isinstance(condition, NthOccurrence)


def _format_operand(action: Action, first_person: bool) -> str:
    if isinstance(action, Until | Parallel | Repeat):
        return f"({format_action(action, first_person)})"
    return _format_step(action, first_person)


def _is_duration(quantity: Expression | None) -> bool:
    return quantity is not None and quantity.dimension is Dimension.TIME


def _format_modifiers(quantity: Expression | None, speed: Number, first_person: bool) -> str:
    preposition = "for " if _is_duration(quantity) else ""
    if isinstance(speed, Expression):
        speed_text = f" at {format_quantity(speed, first_person)}"
    else:
        speed_text = {1: "", 0.5: " slowly"}.get(speed, f" at {format_number(100 * speed)}% speed")
    quantity_text = f" {preposition}{format_quantity(quantity, first_person)}" if quantity else ""
    if quantity == GaugeRead(Gauge.DISTANCE_BEHIND) and not first_person:  # "behind" is also a direction
        quantity_text = f" ({quantity_text.lstrip()})"
    return speed_text + quantity_text if preposition else quantity_text + speed_text


def _format_repeat(repeat: Repeat, first_person: bool, parenthesise: bool) -> str:
    count = format_repeat_count(repeat.times)
    if parenthesise or (count.startswith("a ") and format_note(repeat.action)):  # "a" is also a note
        return f"({format_action(repeat.action, first_person)}) {count}"
    return f"{_format_step(repeat.action, first_person)} {count}"


def _format_if(branch: If, first_person: bool) -> str:
    text = f"if {format_condition(branch.condition, first_person)}, {_format_step(branch.action, first_person)}"
    return f"{text}, otherwise {_format_step(branch.otherwise, first_person)}" if branch.otherwise else text
