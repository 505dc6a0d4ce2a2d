"""Push-to-talk recording."""

import threading
from typing import Any

from nlrobot.voice.audio_decoding import MAX_AUDIO_S, RATE_HZ, Samples, resample_audio
from nlrobot.voice.devices import import_sounddevice
from nlrobot.voice.errors import VoiceError, import_optional, summarise_error

_PURPOSE = "Using the microphone"


class Microphone:
    """The system's default input device, open only between `start` and `stop`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stream: Any = None
        self._blocks: list[Samples] = []
        self._rate_hz = RATE_HZ
        self._remaining_samples = 0

    @property
    def is_recording(self) -> bool:
        return self._stream is not None

    @property
    def is_full(self) -> bool:
        """Whether the latest recording reached `MAX_AUDIO_S` and was truncated."""
        return bool(self._blocks) and self._remaining_samples <= 0

    def start(self) -> None:
        """Start recording, unless already recording. Raises VoiceError."""
        import_optional("numpy", _PURPOSE)
        sounddevice = import_sounddevice(_PURPOSE)
        with self._lock:
            if self._stream is None:
                self._stream = self._open_stream(sounddevice)

    def stop(self) -> Samples:
        """Stop recording and return up to `MAX_AUDIO_S` of samples, or an empty array if not recording."""
        numpy = import_optional("numpy", _PURPOSE)
        with self._lock:
            stream, self._stream = self._stream, None
            if stream is None:
                return resample_audio(numpy.zeros(0, "float32"), RATE_HZ)
            try:
                # Stopping flushes the last buffers, which closing would discard.
                stream.stop(ignore_errors=True)
            finally:
                stream.close(ignore_errors=True)
            samples = numpy.concatenate([numpy.zeros(0, "float32"), *self._blocks])
            return resample_audio(samples, self._rate_hz)[: MAX_AUDIO_S * RATE_HZ]

    def _open_stream(self, sounddevice: Any) -> Any:
        try:
            device = sounddevice.query_devices(kind="input")
        except sounddevice.PortAudioError, ValueError:
            raise VoiceError("I can't find a microphone, so plug one in and start nlrobot again.") from None
        native_rate_hz = int(device["default_samplerate"])
        # Some devices record only at their native rate, and a few only in stereo.
        settings = [(RATE_HZ, 1), (native_rate_hz, 1), (native_rate_hz, device["max_input_channels"])]
        error_text = ""
        for rate_hz, channel_count in dict.fromkeys(settings):
            self._blocks, self._rate_hz, self._remaining_samples = [], rate_hz, MAX_AUDIO_S * rate_hz
            stream = None
            try:
                stream = sounddevice.InputStream(
                    samplerate=rate_hz, channels=channel_count, dtype="float32", callback=self._on_audio_block
                )
                stream.start()
                return stream
            except sounddevice.PortAudioError as error:
                error_text = summarise_error(error)
                if stream is not None:
                    stream.close(ignore_errors=True)
        raise VoiceError(
            f"I can't open the microphone ({error_text}), so close any program that is using it "
            "and check that this one is allowed to."
        )

    def _on_audio_block(self, block: Any, *_: object) -> None:
        if self._remaining_samples > 0:
            # The mean also copies the data, which matters because PortAudio reuses `block`.
            self._blocks.append(block[: self._remaining_samples].mean(axis=1))
            self._remaining_samples -= len(block)
