"""Tempo scaling of notes and rests."""

from dataclasses import replace

from nlrobot.ir.action_traits import GAP_AFTER_BEEP_S
from nlrobot.ir.actions import Action, Beep, Wait, map_leaves
from nlrobot.ir.quantities import Quantity, make_seconds

BEATS_PER_MINUTE = 120  # one beat is a default note plus its gap
_MIN_NOTE_S = 0.05


def apply_tempo(action: Action, tempo: float) -> Action:
    def scale_duration(step: Action) -> Action:
        match step:
            case Beep(float(duration_s)):
                duration_s = (duration_s + GAP_AFTER_BEEP_S) / tempo - GAP_AFTER_BEEP_S
                return replace(step, seconds=round(max(_MIN_NOTE_S, duration_s), 4))
            case Wait(Quantity() as pause):
                return replace(step, quantity=make_seconds(round(pause.base_value / tempo, 4)))
        return step

    return action if tempo == 1 else map_leaves(action, scale_duration)
