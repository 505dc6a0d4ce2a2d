"""Builders for sound, speech, lights, the pen and the camera."""

import math
import re
from dataclasses import dataclass, replace

from nlrobot.ir.actions import (
    LEDS,
    Action,
    Beep,
    Blink,
    Repeat,
    Say,
    SayReading,
    SetLights,
    SetPen,
    TakePicture,
    Turn,
    Until,
    Wait,
    make_sequence,
)
from nlrobot.ir.analysis.tempo import apply_tempo
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import Timer
from nlrobot.ir.expressions import Expression, Number
from nlrobot.ir.quantities import Dimension, Quantity, make_seconds
from nlrobot.ir.query_topics import Topic
from nlrobot.language.errors import RejectionError, quote_text
from nlrobot.language.lexer.musical_notes import NOTE_SECONDS, compute_note_hz
from nlrobot.language.lexer.tokenizer import QUOTATION
from nlrobot.language.parser.builders.actions.tempo_and_keys import extract_tempo
from nlrobot.language.parser.builders.context import BuildContext, Step, StepForm, StepHint, WeightedParse, builder
from nlrobot.language.parser.builders.expressions.quantities import (
    RepeatCount,
    extract_count,
    make_count,
    may_be_time,
    may_have_dimension,
)
from nlrobot.language.parser.costs import Cost
from nlrobot.language.rendering.actions import READING_TEMPLATES

_BEEP_SECONDS = {"long": 1.0, "short": 0.1}
_BEEP_HZ = {"high": 1760.0, "low": 220.0}
_BLINKS_PER_SECOND = 2
_AMBIGUOUS_NOUNS = {"note", "sound", "sounds", "noise", "noises", "signal", "alarm", "tone", "tones"}
_COUNT_WORDS = {"random", "die", "dice", "roll", "throw", "total", "couple", "dozen", "hundred", "thousand", "further"}
_RETRACTION_PATTERN = re.compile(r", ?(no|sorry|actually|i mean)$", re.IGNORECASE)
# Unquoted text that matches is a description of what to say, not a literal.
_NON_LITERAL_PATTERN = re.compile(
    r"(your|my) name|something|nothing|what([?!].*)?|(it|that|this)( (again|once|twice|more|louder).*)?"
    r"|the (time|date|alphabet|answer)"
    r"|(all )?the (odd |even )numbers .*\d|how many .*|.* = .*"
    r"|the \w+ times tables?|what .*\d.* (is|equals|makes)"
    r"|the (average|mean|total|highest|lowest|maximum|minimum) (brightness|light|distance|speed|battery|reading).*"
    r"|that (the|an?|you|your|i|my|we|it|he|she|they|there)\b.*|that( \w+){1,3} (is|are|was|were|has|have|will)\b.*"
    r"|(you|i|we) .*, (what|where|how|which|would)\b.*"
    r"|a (joke|poem|story|word|number)"
    r"|(the|what|which) (colou?rs?|buttons?)( that| is| are)? (you|i|it|pressed)\b.*"
    r"|(what|where|which|whether|why|how \w+) (you|i|it|the)\b.*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Pitch:
    hz: Number


@dataclass(frozen=True, slots=True)
class LedSelection:
    names: tuple[str, ...]
    is_exclusive: bool = False  # "only your left light"


def apply_count(action: Action, count: RepeatCount | None) -> Action:
    """Return `action` repeated `count` times. A count of 1 is kept where it bounds a motion that has no quantity."""
    is_unbounded = is_open_ended(action) or (isinstance(action, Turn) and not action.quantity)
    if count is None or (count.times == 1 and not is_unbounded):
        return action
    return Repeat(action, count.times)


def _to_seconds(duration: Expression) -> Number:
    return duration.base_value if isinstance(duration, Quantity) else duration


@builder
def build_beep(context: BuildContext) -> Step | None:
    modifiers, quantities = context.get_values("BEEP_QUALITY"), context.quantities
    durations = [*map(_to_seconds, quantities)]
    durations += [_BEEP_SECONDS[word] for word in modifiers if word in _BEEP_SECONDS]
    pitches = [child.hz for child in context.get_all(Pitch)]
    pitches += [_BEEP_HZ[word] for word in modifiers if word in _BEEP_HZ]
    counts = context.get_all(RepeatCount) + [make_count(number) for number in context.get_all(float)]
    if max(len(durations), len(pitches), len(counts)) > 1 or not all(map(may_be_time, quantities)):
        return None
    if not (context.has_token("BEEP") or context.has_token("BEEP_NOUN") or context.get_all(Pitch)):
        return None
    # Reject an unmodified ambiguous noun that has no sound verb, as in "make a note" or "alarm" alone.
    nouns, has_verb = {*context.texts} & _AMBIGUOUS_NOUNS, context.has_token("BEEP") or context.has_token("PLAY")
    if (
        not (modifiers or quantities or pitches)
        and nouns
        and (not has_verb or (nouns, context.first_word) == ({"note"}, "make"))
    ):
        return None
    default_beep = Beep()
    sound = Beep(durations[0] if durations else default_beep.seconds, pitches[0] if pitches else default_beep.hz)
    form = StepForm.FULL if context.has_token("BEEP") or context.has_token("PLAY") else StepForm.VERBLESS
    step = context.make_step(apply_count(sound, counts[0] if counts else None), form)
    return replace(step, is_once_only=any(count.is_once_only for count in counts))


@builder
def build_pitch(context: BuildContext) -> Pitch | None:
    if quantity := context.quantity:
        return (
            Pitch(quantity)
            if may_have_dimension(quantity, Dimension.PITCH) and not isinstance(quantity, Quantity)
            else None
        )
    return Pitch(context.get_first(float) * float(context.get_value("HERTZ")))


@builder
def build_note(context: BuildContext) -> Beep | None:
    modifier, octave = context.get_value("NOTE_QUALITY"), context.find_first(float)
    if context.texts[-1] == "a" and _COUNT_WORDS & {*context.sentence.texts[context.span.stop :][:1]}:
        return None  # an article: "play C a random number of times"
    if octave is None:
        octave = {"high": 5, "low": 3}.get(modifier, 4)
    elif octave not in range(1, 9) or modifier in ("high", "low", "middle"):
        return None
    semitones = int(context.get_value("NOTE")) + int(context.get_value("ACCIDENTAL") or 0)
    return Beep(NOTE_SECONDS.get(modifier, NOTE_SECONDS[""]), compute_note_hz(semitones, int(octave)))


@builder
def build_musical_rest(context: BuildContext) -> Wait:
    return Wait(make_seconds(NOTE_SECONDS.get(context.get_value("NOTE_QUALITY"), NOTE_SECONDS[""])))


@builder
def build_tune(context: BuildContext) -> Step | None:
    notes = [child for child in context.children if isinstance(child, Beep | Wait)]
    duration = context.quantity
    if duration and not may_be_time(duration):
        return None
    starts_with_note_a = getattr(notes[0], "hz", 0) == compute_note_hz(9, 4) and "," not in context.texts
    if starts_with_note_a and len(notes) == 2 and context.get_value("PLAY_NOTES") == "plain":
        del notes[0]  # Drop the leading "a", which is an article and not a note in "play a C".
    if duration:
        notes = [Beep(_to_seconds(duration), note.hz) if isinstance(note, Beep) else Wait(duration) for note in notes]
    tempo = extract_tempo(context)
    return context.make_step(apply_tempo(make_sequence(notes), tempo), StepForm.GROUP) if tempo else None


@builder
def build_say(context: BuildContext) -> Step | None:
    text = " ".join(re.sub('["“”„«»″＂]', "'", " ".join(context.get_all(str))).split())
    if not text:
        raise RejectionError("There is nothing in those quotation marks.", 'say "hello"')
    if QUOTATION not in context.texts and _NON_LITERAL_PATTERN.fullmatch(text):
        message = f"I can't tell if I should say the words {quote_text(text)}, or what they stand for."
        raise RejectionError(message, suggestions=(f'say "{text}"',))
    if QUOTATION not in context.texts and _RETRACTION_PATTERN.search(text) and not context.is_sentence_end:
        return None
    hint = None if QUOTATION in context.texts else StepHint.UNQUOTED
    return replace(context.make_step(Say(text)), hint=hint)


@builder
def build_say_reading(context: BuildContext) -> WeightedParse | None:
    topic = Topic(context.get_value("READING") or context.get_value("SAID_READING"))
    # The negative cost ranks this parse above the parse of the same words as literal text.
    return WeightedParse(context.make_step(SayReading(topic)), Cost.BONUS) if topic in READING_TEMPLATES else None


@builder
def build_lights(context: BuildContext) -> Step:
    selection = context.find_first(LedSelection)
    names = selection.names if selection else LEDS
    is_on = "off" not in (context.get_value("ON_OFF"), context.get_value("LIGHT_UP"))
    action = SetLights(names, is_on, context.get_value("COLOUR"))
    other_names = tuple(name for name in LEDS if name not in names)
    steps: list[Action] = [action]
    if selection and selection.is_exclusive and is_on and other_names:
        steps.insert(0, SetLights(other_names, False))
    if quantity := context.quantity:
        steps += [Wait(quantity), SetLights(names, not is_on)]
    return context.make_step(make_sequence(steps))


def require_led_colour(colour: str) -> str:
    if colour == "black":
        raise RejectionError("A light can't shine black.", suggestions=("turn off your lights",))
    if colour == "random":
        raise RejectionError("Tell me which colour my lights should be.", "turn blue")
    return colour


@builder
def build_coloured_lights(context: BuildContext) -> Step | WeightedParse | None:
    colours, verbs = context.get_values("COLOUR"), ("turn", "go", "be", "shine", "glow", "light")
    refers_to_lights = context.get_all(LedSelection) or context.has_token("BLINK") or context.first_word in verbs
    is_off = "off" in (*context.get_values("ON_OFF"), context.get_value("LIGHT_UP"))
    if not refers_to_lights or "random" in colours or context.get_all(LedSelection)[1:]:
        return None
    if not context.get_all(LedSelection) and {"the", "a", "your", "my"} & {*context.texts}:
        # Reject a determiner with no light selection, so that "turn the red light off" is not parsed as "turn red".
        return None
    if is_off:
        message = "I know my lights by their places, not by their colours."
        raise RejectionError(message, suggestions=("turn off your lights",))
    if len(colours) != 1:
        raise RejectionError("A light has one colour at a time.", suggestions=("do a light show",))
    require_led_colour(colours[0])
    count = context.find_first(RepeatCount)
    if context.has_token("BLINK"):
        step = build_blink(context)
        return replace(step, action=apply_count(step.action, count))
    has_verb = context.first_word in (*verbs, "change") or context.has_token("SWITCH") or context.has_token("ON_OFF")
    if count:
        return None
    # Penalise a verbless phrase, which is more likely the end of a longer one: "turn your left and centre lights blue".
    return (
        build_lights(context)
        if has_verb
        else WeightedParse(replace(build_lights(context), form=StepForm.VERBLESS), Cost.STRONG_PENALTY)
    )


@builder
def build_blink(context: BuildContext) -> Step:
    selection, quantity = context.find_first(LedSelection), context.quantity
    single_blink, count = Blink(selection.names if selection else LEDS, context.get_value("COLOUR")), None
    if quantity and not isinstance(quantity, Quantity):
        return context.make_step(Until(Repeat(single_blink, None), Timer(quantity)))
    if isinstance(quantity, Quantity):
        blink_count = quantity.base_value * _BLINKS_PER_SECOND
        count = make_count(float(math.ceil(blink_count)) if math.isfinite(blink_count) else blink_count)
    return context.make_step(apply_count(single_blink, count))


@builder
def build_duration(context: BuildContext) -> Expression | None:
    return context.quantities[0] if may_be_time(context.quantities[0]) else None


@builder
def build_leds(context: BuildContext) -> LedSelection:
    led_names = " ".join(context.get_values("WHICH_LED")).split()
    return LedSelection(tuple(name for name in LEDS if name in led_names) or LEDS)


@builder
def build_exclusive_leds(context: BuildContext) -> LedSelection:
    return replace(context.get_first(LedSelection), is_exclusive=True)


@builder
def build_led_union(context: BuildContext) -> LedSelection:
    first, second = context.get_all(LedSelection)
    return replace(first, names=tuple(name for name in LEDS if name in first.names + second.names))


@builder
def build_pen(context: BuildContext) -> Step:
    return Step(SetPen(context.get_value("PEN") == "down"))


@builder
def build_picture(context: BuildContext) -> Step | WeightedParse | None:
    if context.texts[:2] == ["get", "the"]:
        return None  # Reject the idiom "you get the picture", which is not a camera command.
    if context.has_token("SHOW_VIEW"):
        return WeightedParse(
            Step(TakePicture()), Cost.WEAK_BONUS
        )  # The negative cost ranks this parse above the parse as a question.
    action = apply_count(TakePicture(), extract_count(context) if context.get_all(float) or context.quantity else None)
    return context.make_step(action, StepForm.FULL if context.has_token("TAKE") else StepForm.VERBLESS)
