"""Terminal voice I/O: push-to-talk, audio file input and speech output."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from nlrobot.session import Reply, Session
from nlrobot.session.events import Event
from nlrobot.session.replies import PYTHON_HEADING
from nlrobot.voice.audio_decoding import Samples, load_samples
from nlrobot.voice.errors import VoiceError
from nlrobot.voice.microphone import Microphone
from nlrobot.voice.recognition import Recogniser
from nlrobot.voice.synthesis import Speaker
from nlrobot.voice.text_normalization import format_for_speech, format_spoken_suggestion

_PUSH_TO_TALK_HINT = "To talk, press Enter on an empty line, speak, and press Enter again."
_SPOKEN_EVENTS = ("reply", "game", "error", "link")
_SPEECH_TIMEOUT_S = 20


class VoiceOutput:
    """Audio output for a session: speaks its replies and plays its beeps."""

    def __init__(self, session: Session, piper_voice: Path | None) -> None:
        self._session = session
        self._reported_remedies: set[str] = set()
        self.speaker = Speaker(piper_voice, self.warn_once)
        session.monitor.add_listener(self._on_event)

    def warn_once(self, text: str) -> None:
        # A missing voice extra causes several errors with the same remedy, so deduplicate by remedy.
        remedy = text.rpartition(". ")[2]
        if remedy not in self._reported_remedies:
            self._reported_remedies.add(remedy)
            self._session.monitor.add_event("warning", text=text)

    def create_push_to_talk(self, model: str) -> PushToTalk:
        return PushToTalk(self._session, self, model)

    def wait_for_speech(self) -> None:
        self.speaker.wait_until_idle(_SPEECH_TIMEOUT_S)

    def close(self) -> None:
        self.speaker.close()

    def _on_event(self, event: Event) -> None:
        if event["event"] == "say":
            self.speaker.say(event["text"])
        elif event["event"] in _SPOKEN_EVENTS and "line" not in event:
            suggestion_text = format_spoken_suggestion(event.get("status", ""), event.get("suggestions", []))
            prose, heading, _ = event["text"].partition(PYTHON_HEADING)
            self.speaker.say(format_for_speech(prose + heading) + suggestion_text)
        elif event["event"] == "beep" and self._session.is_simulated:
            self.speaker.beep(event["seconds"], event["hz"])


class PushToTalk:
    """Push-to-talk input. The speaker is muted while recording, to prevent feedback."""

    def __init__(self, session: Session, voice: VoiceOutput, model: str) -> None:
        self._session, self._voice = session, voice
        self._recogniser = Recogniser(model, self._report_status)
        self._microphone = Microphone()
        self._loaded_event = threading.Event()
        self._load_error = ""
        self._sequence_number = 0
        self._lock = threading.Lock()  # guards the microphone
        self._recognition_lock = threading.Lock()

    def start(self) -> None:
        _run_in_thread(self._load_model)

    def toggle_recording(self) -> None:
        with self._lock:
            if self._load_error or not self._loaded_event.is_set():
                self._report_status(self._load_error or "I can't listen until my speech model has loaded.")
            elif not self._microphone.is_recording:
                self._start_recording()
            else:
                samples, is_complete = self._stop_recording(), not self._microphone.is_full
                sequence_number = self._sequence_number
                _run_in_thread(lambda: self._recognise_speech(samples, is_complete, sequence_number))

    def cancel(self) -> None:
        with self._lock, contextlib.suppress(VoiceError):
            self._voice.speaker.cancel_playback()
            if self._microphone.is_recording:
                self._stop_recording()

    def _report_status(self, text: str) -> None:
        self._session.monitor.add_event("report", text=text)

    def _load_model(self) -> None:
        try:
            self._recogniser.load()
        except VoiceError as error:
            self._load_error = str(error)
            self._voice.warn_once(self._load_error)
        else:
            self._loaded_event.set()
            self._report_status(_PUSH_TO_TALK_HINT)

    def _start_recording(self) -> None:
        self._voice.speaker.mute()
        self._sequence_number = self._session.stops.next_sequence_number()
        try:
            self._microphone.start()
        except VoiceError as error:
            self._voice.speaker.unmute()
            self._session.monitor.add_event("warning", text=f"{error} You can still type.")
        else:
            self._report_status("Listening… Press Enter when you have finished.")

    def _stop_recording(self) -> Samples:
        try:
            return self._microphone.stop()
        finally:
            self._voice.speaker.unmute()

    def _recognise_speech(self, samples: Samples, is_complete: bool, sequence_number: int) -> None:
        with self._recognition_lock:
            try:
                transcription = self._recogniser.transcribe(samples)
            except VoiceError as error:
                self._session.monitor.add_event("warning", text=str(error))
                return
            self._session.input.submit_speech(
                transcription.candidates, transcription.is_confident and is_complete, sequence_number
            )


class AudioFileInput:
    """Input from audio files. Raises VoiceError if the model cannot be loaded."""

    def __init__(self, paths: list[Path], model: str, log: Callable[[str], None]) -> None:
        self.has_errors = False
        self._paths, self._log = paths, log
        self._recogniser = Recogniser(model, log)
        self._recogniser.load()

    def iter_submitters(self, session: Session) -> Iterator[Callable[[], Reply | None]]:
        for path in self._paths:
            try:
                transcription = self._recogniser.transcribe(load_samples(path))
            except VoiceError as error:
                self._log(str(error))
                self.has_errors = True
            else:
                yield partial(session.input.submit_speech, *transcription, session.stops.next_sequence_number())


def _run_in_thread(target: Callable[[], None]) -> None:
    threading.Thread(target=target, name="nlrobot-voice", daemon=True).start()
