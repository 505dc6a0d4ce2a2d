"""Tone, song, speech and input functions."""

import random
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from nlrobot import limits
from nlrobot.files import read_text
from nlrobot.myro.connection import get_connection
from nlrobot.myro.validation import validate_number

Note = Sequence[float]  # one or two pitches in Hz, then a fraction of a whole note

_WHOLE_NOTE_S = 0.545
_DEFAULT_OCTAVE = 5
_NOTE_PATTERN = re.compile("([a-g])([#b]?)([0-8]?)")


def beep(duration: Any = 0.5, frequency1: Any = None, frequency2: Any = None) -> None:
    """Play `frequency1`, or a list of them in order, for `duration`. Ignores `frequency2`."""
    if isinstance(duration, list | tuple):
        duration, frequency1 = 0.5, duration
    seconds, pilot = validate_number(duration, "The time", 0, limits.MAX_DURATION_S), get_connection().pilot
    if frequency1 is None:
        frequency1 = random.randrange(200, 10_000)
    for pitch in frequency1 if isinstance(frequency1, list | tuple) else [frequency1]:
        if (frequency_hz := validate_number(pitch, "The pitch", 0, 65_535)) >= 1 and seconds:
            pilot.beep(seconds, frequency_hz)
        else:
            pilot.wait(seconds)


def playNote(tup: Note, wholeNoteDuration: float = _WHOLE_NOTE_S) -> None:
    if isinstance(tup, str) or len(tup) not in (2, 3):
        raise ValueError(f"A note must be like (440, 0.5), not {tup!r}. makeSong reads text.")
    beep(validate_number(tup[-1], "A note's length", 0) * wholeNoteDuration, tup[0])


def playSong(song: Iterable[Note], wholeNoteDuration: float = _WHOLE_NOTE_S) -> None:
    for note in song:
        playNote(note, wholeNoteDuration)


def makeSong(text: str) -> list[Note]:
    """Parse `text`, such as "c 1/4; e4 g4 .5; rest 1", into a list of notes."""
    song: list[Note] = []
    for note_text in re.split("[;\n]", text):
        if not (parts := note_text.lower().split()) or parts[0].startswith("#"):
            continue
        try:
            if len(parts) not in (2, 3):
                raise ValueError
            song.append((*map(_parse_pitch, parts[:-1]), float(Fraction(parts[-1]))))
        except ValueError, ZeroDivisionError:
            raise ValueError(f'A note must be like "c4 1/2", not {note_text.strip()!r}.') from None
    return song


def readSong(filename: str) -> list[Note]:
    return makeSong(read_text(Path(filename), limits.MAX_SCRIPT_BYTES))


def _parse_pitch(name: str) -> float:
    if not (note_match := _NOTE_PATTERN.fullmatch(name)):
        return 0 if name in ("rest", "pause") else float(name)
    semitones = "c d ef g a b".index(note_match[1]) + {"#": 1, "b": -1, "": 0}[note_match[2]]
    return round(440 * 2 ** (int(note_match[3] or _DEFAULT_OCTAVE) - 4 + (semitones - 9) / 12), 2)


def speak(message: object, async_: int = 0) -> None:
    get_connection().pilot.add_event("say", str(message))


def ask(item: str | Sequence[str], title: str = "", **_: object) -> str | dict[str, str]:
    """Prompt with `item` and return the input, or a dict of inputs for a list of questions."""
    if isinstance(item, list | tuple) and len(item) > 1:
        return {question: _read_input(question) for question in item}
    return _read_input(item[0] if isinstance(item, list | tuple) else item)


def askQuestion(question: str, answers: Sequence[str] = ("Yes", "No"), **_: object) -> str:
    choices = {str(answer).lower(): answer for answer in answers}
    while (response := _read_input(f"{question} ({' or '.join(map(str, answers))})").lower()) not in choices:
        pass
    return choices[response]


def _read_input(question: object) -> str:
    try:
        return input(f"{question} ").strip()
    except EOFError:
        raise EOFError(f'I asked "{question}" but got no answer.') from None
