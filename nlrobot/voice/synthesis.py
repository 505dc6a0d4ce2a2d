"""A non-blocking playback queue for the robot's speech and beeps."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from nlrobot.voice import playback
from nlrobot.voice.errors import VoiceError, summarise_error
from nlrobot.voice.text_normalization import format_for_speech

__all__ = ["MAX_QUEUE_SIZE", "Speaker", "format_for_speech"]

MAX_QUEUE_SIZE = 4  # Per queue (speech, beeps); older entries are dropped.
_MAX_CHARACTERS = 1000
_MAX_BEEP_S = 10
_CANCEL_TIMEOUT_S = 2  # A hung audio driver must not block the caller.


class Speaker:
    """A thread-safe playback queue. `on_error` is called on the worker thread.

    Speech and beeps have different dependencies, so they fail independently. A failure is reported once and disables
    that channel.
    """

    def __init__(self, piper_voice: Path | None = None, on_error: Callable[[str], None] = lambda message: None) -> None:
        self._piper_voice = piper_voice
        self._on_error = on_error
        self._condition = threading.Condition()
        self._texts: deque[str] = deque(maxlen=MAX_QUEUE_SIZE)
        self._beeps: deque[tuple[float, float]] = deque(maxlen=MAX_QUEUE_SIZE)
        self._cancel_event: threading.Event | None = None  # None while idle.
        self._errors: dict[str, str] = {}
        self._is_muted = False
        self._is_closed = False
        self._worker: threading.Thread | None = None

    def say(self, text: str) -> None:
        """Queue `text` verbatim. Pass a reply through `format_for_speech` first."""
        with self._condition:
            if text.strip() and self._is_enabled("speech"):
                self._texts.append(text[:_MAX_CHARACTERS])
                self._notify_worker()

    def beep(self, seconds: float, hz: float) -> None:
        """Queue a tone of `hz` for `seconds`. It follows other beeps but overlaps speech."""
        with self._condition:
            if seconds > 0 and 0 < hz <= 20_000 and self._is_enabled("beeps"):
                self._beeps.append((min(seconds, _MAX_BEEP_S), hz))
                self._notify_worker()

    def cancel_playback(self) -> None:
        """Clear the queues, cancel the current sound, and wait for it to stop."""
        with self._condition:
            self._texts.clear()
            self._beeps.clear()
            self._condition.notify_all()
            if (cancel_event := self._cancel_event) is not None:
                cancel_event.set()
                if threading.current_thread() is not self._worker:
                    self._condition.wait_for(lambda: self._cancel_event is not cancel_event, _CANCEL_TIMEOUT_S)

    def mute(self) -> None:
        """Cancel playback, and discard speech and beeps until `unmute`."""
        self._is_muted = True
        self.cancel_playback()

    def unmute(self) -> None:
        self._is_muted = False

    def wait_until_idle(self, timeout_s: float) -> bool:
        """Wait up to `timeout_s` for playback to finish. Return False on timeout."""
        with self._condition:
            return self._condition.wait_for(lambda: not (self._texts or self._beeps or self._cancel_event), timeout_s)

    def close(self) -> None:
        """Cancel playback and stop the worker thread."""
        self._is_closed = True
        self.cancel_playback()
        if self._worker is not None and self._worker is not threading.current_thread():
            self._worker.join(_CANCEL_TIMEOUT_S)

    def _is_enabled(self, channel: str) -> bool:
        return not (self._is_muted or self._is_closed or channel in self._errors)

    def _notify_worker(self) -> None:
        if self._worker is None:
            self._worker = threading.Thread(target=self._run_worker, name="speaker", daemon=True)
            self._worker.start()
        self._condition.notify_all()

    def _run_worker(self) -> None:
        while True:
            with self._condition:
                self._condition.wait_for(lambda: self._texts or self._beeps or self._is_closed)
                if self._is_closed:
                    return
                cancel_event = self._cancel_event = threading.Event()
            try:
                self._play_next_beep(cancel_event)
                self._speak_next_text(cancel_event)
            finally:
                with self._condition:
                    self._cancel_event = None
                    self._condition.notify_all()

    def _play_next_beep(self, cancel_event: threading.Event) -> None:
        with self._condition:
            if cancel_event.is_set() or not self._beeps:
                return
            seconds, hz = self._beeps.popleft()
        with self._report_errors("beeps"):
            playback.play_tone(seconds, hz, cancel_event)

    def _speak_next_text(self, cancel_event: threading.Event) -> None:
        with self._condition:
            if cancel_event.is_set() or not self._texts:
                return
            text = self._texts.popleft()
        with self._report_errors("speech"):
            if self._piper_voice is None:
                playback.speak_with_system(text, cancel_event, lambda: self._play_next_beep(cancel_event))
            else:
                playback.speak_with_piper(
                    text, self._piper_voice, cancel_event, lambda: self._play_next_beep(cancel_event)
                )

    @contextlib.contextmanager
    def _report_errors(self, channel: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # An uncaught exception would print over the UI.
            is_expected = isinstance(error, VoiceError)
            message = str(error) if is_expected else f"I have turned {channel} off: {summarise_error(error)}."
            with self._condition:
                is_new = message not in self._errors.values()
                self._errors[channel] = message
                (self._texts if channel == "speech" else self._beeps).clear()
            if is_new:
                self._on_error(message)
