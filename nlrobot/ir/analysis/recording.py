"""Loops that record at a fixed rate."""

from typing import NamedTuple

from nlrobot.ir.actions import Action, Record, Repeat, StepSequence, Wait
from nlrobot.ir.expressions import Expression


class RecordingLoop(NamedTuple):
    record: Record
    period: Expression

    def to_action(self) -> Repeat:
        return Repeat(StepSequence((Wait(self.period), self.record)), None)


def match_recording_loop(action: Action) -> RecordingLoop | None:
    match action:
        case Repeat(StepSequence((Wait(period, False), Record() as record)), None) if period:
            return RecordingLoop(record, period)
    return None
