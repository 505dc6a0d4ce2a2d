"""Appends to the recording, and handles requests to show, plot or clear it."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from nlrobot.ir.actions import Record
from nlrobot.ir.statements import RecordingRequest
from nlrobot.session.events import EventLog
from nlrobot.session.recording.image_store import PngProvider
from nlrobot.session.recording.plots import format_sparkline, render_plot
from nlrobot.session.recording.table import Recording, RecordingFullError
from nlrobot.session.replies import Reply, make_answer

_MAX_DISPLAYED_ROWS, _SPARKLINE_WIDTH = 10, 40


class Recorder:
    def __init__(self, events: EventLog, add_picture: Callable[[PngProvider], None]) -> None:
        self._events, self.add_picture = events, add_picture
        self.clear()

    def clear(self) -> None:
        self.recording, self._was_full = Recording(), False

    def add(self, record: Record, now_s: float) -> None:
        try:
            self.recording.add(now_s, record.expressions, record.quantities)
        except RecordingFullError as error:
            if not self._was_full:
                self._events.add("error", text=f'{error} Save it, and say "clear the recording".')
            self._was_full = True

    def handle_request(self, request: RecordingRequest) -> Reply:
        recording = self.recording
        count_text = f"{len(recording):,} row{'s' * (len(recording) != 1)}"
        if not recording:
            return make_answer("I haven't recorded anything yet.")
        match request:
            case RecordingRequest.CLEAR:
                self.clear()
                return Reply("ok", f"I've cleared {count_text}.")
            case RecordingRequest.SHOW:
                last_rows = recording.get_rows(max(0, len(recording) - _MAX_DISPLAYED_ROWS))
                cells = [["" if cell is None else f"{cell:g}" for cell in row] for row in last_rows]
                lines = "".join(f"\n  {', '.join(row)}" for row in [recording.headings, *cells])
                suffix = f" The last {_MAX_DISPLAYED_ROWS}:" * (len(recording) > _MAX_DISPLAYED_ROWS)
                return make_answer(f"I have {count_text}.{suffix}{lines}")
            case RecordingRequest.PLOT:
                self.add_picture(partial(render_plot, recording.headings, recording.get_rows()))
                series = [*zip(recording.headings, recording.columns.values(), strict=True)][1:]
                lines = "".join(f"\n  {format_sparkline(column, _SPARKLINE_WIDTH)} {name}" for name, column in series)
                return Reply("ok", f"Here is a plot of {count_text}.{lines}")
            case _:
                assert_never(request)
