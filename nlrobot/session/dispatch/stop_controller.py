"""Stop handling: a stop cancels every line with a lower sequence number, at any stage, without blocking."""

import itertools
import sys

from nlrobot.errors import StoppedError
from nlrobot.runtime.trace import SystemCause
from nlrobot.session.execution.effect_executor import EffectExecutor
from nlrobot.session.execution.state import SessionState
from nlrobot.session.input.dialogue_state import DialogueState
from nlrobot.session.planning.effects import CancelPending
from nlrobot.session.planning.requests import Halt

NEVER_CANCELLED = sys.maxsize  # a sequence number above all others
_STOP_CLAUSES = {None: "You stopped me", SystemCause.TEACHER: "The teacher stopped me"}


class StopController:
    def __init__(self, state: SessionState, executor: EffectExecutor, dialogue_state: DialogueState) -> None:
        self.pause_reason = ""  # if non-empty, the reply to every line except a stop command
        self.last_stop_number = 0
        self._state, self._executor, self._dialogue_state = state, executor, dialogue_state
        self._sequence_numbers = itertools.count(1)
        self._last_stop_cause: SystemCause | None = None

    def next_sequence_number(self) -> int:
        """Allocate a number for a line on arrival, so that a later stop can cancel it."""
        return next(self._sequence_numbers)

    def is_cancelled(self, sequence_number: int) -> bool:
        return sequence_number < self.last_stop_number

    def stop(
        self, *, permanent: bool = False, sequence_number: int | None = None, reason: SystemCause | None = None
    ) -> None:
        """Stop the robot without a reply. If `permanent`, nothing can be resumed."""
        with self._state.lock:
            if not self._state.is_closed:
                self.cancel_earlier_lines(sequence_number or self.next_sequence_number(), reason)
                self._executor.apply_host_effects(Halt(permanent, reason))
                self._state.log.replay.add_stop(permanent)

    def cancel_earlier_lines(self, sequence_number: int, reason: SystemCause | None = None) -> None:
        self.last_stop_number, self._last_stop_cause = max(self.last_stop_number, sequence_number), reason
        self._dialogue_state.pending_prompt = None
        self._executor.apply_host_effects(CancelPending())

    def check_not_cancelled(self, sequence_number: int, time_clause: str = "before I had started on that") -> None:
        """Raise `StoppedError` if the session is closed, or a stop has cancelled `sequence_number`."""
        if self._state.is_closed:
            raise StoppedError("This session has ended.")
        if self.is_cancelled(sequence_number):
            raise StoppedError(f"{_STOP_CLAUSES.get(self._last_stop_cause, 'I was stopped')} {time_clause}.")
