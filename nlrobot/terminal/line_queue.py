"""A queue that submits input lines on a worker thread, so that the prompt never blocks."""

import queue
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from nlrobot import limits
from nlrobot.session import Session
from nlrobot.session.scheduling.executor import preload_grammar
from nlrobot.terminal.block_entry import BLOCK_HINT, BlockBuffer

if TYPE_CHECKING:
    from nlrobot.terminal.voice_io import PushToTalk

_MAX_TIME_SCALE = limits.TIME_SCALE_RANGE[1]


class LineQueue:
    def __init__(self, session: Session, on_failure: Callable[[str], None], push_to_talk: PushToTalk | None) -> None:
        self._push_to_talk = push_to_talk
        self._session, self._on_failure = session, on_failure
        self._lines: queue.Queue[tuple[int, str]] = queue.Queue()
        self.block = BlockBuffer(session)
        self._is_closing = False
        self._first_sequence_number = session.stops.next_sequence_number()
        self._thread = threading.Thread(target=self._run, name="nlrobot-listener", daemon=True)

    def start(self) -> None:
        """Start the worker, which loads the grammar. Call after the prompt is rendered."""
        if not self._thread.is_alive():
            self._thread.start()

    def submit(self, line: str) -> None:
        """Submit `line` to the session. An empty line toggles push-to-talk."""
        # A block heading such as "when there is no wall:" has a stop cue and does not parse alone, but is no stop.
        is_stop = self._session.input.is_stop(line) and not self._session.editing.is_block_heading(line)
        was_in_block = self.block.is_open
        if is_stop and not was_in_block:
            self._dispatch_line(self._session.stops.next_sequence_number(), line)
            return
        # In a block, a stop is buffered as a step, but also stops a running robot at once.
        if is_stop and (self._lines.unfinished_tasks or self._session.monitor.is_running):
            self._session.tell("stop")
        complete_text = self.block.add_line(line)
        if complete_text is None and not was_in_block:
            self._session.monitor.add_event("report", text=BLOCK_HINT)
        elif complete_text is not None and (complete_text.strip() or self._push_to_talk):
            self._lines.put((self._session.stops.next_sequence_number(), complete_text))

    def cycle_time_scale(self) -> None:
        speed = self._session.controls.time_speed
        self._lines.put(
            (self._session.stops.next_sequence_number(), "speed up time" if speed < _MAX_TIME_SCALE else "normal time")
        )

    def interrupt(self) -> None:
        self._session.tell("stop")
        if self.block.flush():
            self._session.monitor.add_event("report", text="I've dropped the block that you were typing.")
        if self._push_to_talk:
            self._push_to_talk.cancel()

    def finish(self) -> None:
        """Stop the motors and drain the queue, which may contain definitions to persist."""
        self._is_closing = True
        if block := self.block.flush():
            self._lines.put((self._session.stops.next_sequence_number(), block))
        self._session.stops.stop(sequence_number=self._first_sequence_number)
        self.start()
        self._lines.join()

    def _run(self) -> None:
        preload_grammar()
        self._session.storage.load_saved_rulebook()
        if self._push_to_talk:
            self._push_to_talk.start()
        while True:
            self._dispatch_line(*self._lines.get())
            self._lines.task_done()

    def _dispatch_line(self, sequence_number: int, line: str) -> None:
        try:
            if self._push_to_talk and not line.strip():
                self._push_to_talk.toggle_recording()
            elif not self._session.monitor.has_ended:
                self._session.input.submit_line(line, sequence_number=sequence_number)
            if self._is_closing:
                self._session.stops.stop(sequence_number=self._first_sequence_number)
        except Exception as error:
            self._session.stops.stop()
            self._on_failure(f"Something went wrong, so I have stopped: {error!r}")
