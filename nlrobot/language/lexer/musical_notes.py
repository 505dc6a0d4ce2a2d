"""Musical notes, in equal temperament with A4 at 440 Hz."""

import math

from nlrobot.ir.actions import Action, Beep
from nlrobot.ir.expressions import Expression

NOTE_SECONDS = {"": 0.4, "long": 0.8, "short": 0.25, "brief": 0.15, "dotted": 0.65, "held": 1.4}
_NOTE_NAMES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")


def compute_note_hz(semitones_above_c: int, octave: int) -> float:
    return round(440 * math.pow(2, octave - 4 + (semitones_above_c - 9) / 12), 2)


def format_note(step: Action) -> str:
    """Return the note name of `step`, such as "long C5", or "" if it is not a note."""
    if not isinstance(step, Beep) or isinstance(step.hz, Expression) or not 0 < step.hz < math.inf:
        return ""
    octave, semitones = divmod(round(12 * math.log2(step.hz / 440)) + 57, 12)
    length_names = [name for name, length_s in NOTE_SECONDS.items() if length_s == step.seconds]
    if not length_names or step.hz != compute_note_hz(semitones, octave) or not 1 <= octave <= 8:
        return ""
    name = _NOTE_NAMES[semitones].replace("#", " sharp " if octave != 4 else " sharp")
    return f"{length_names[0]} {name}{octave if octave != 4 else ''}".strip()
