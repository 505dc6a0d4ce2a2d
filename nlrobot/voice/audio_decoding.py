"""Decoding and resampling of audio files to the recogniser's input format."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NoReturn

from nlrobot.voice.errors import VoiceError, import_optional, summarise_error

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

type Samples = "NDArray[numpy.float32]"  # Mono, at RATE_HZ, from -1 to 1.

RATE_HZ = 16_000
MAX_AUDIO_S = 30

# FFmpeg also reads playlists and scripts, which reference other files and URLs, so only media containers are allowed.
# "mov" is MP4, which Safari and phones record; by default, FFmpeg ignores its tracks' references to other files.
_DECODER_OPTIONS = {"format_whitelist": "wav,flac,mp3,ogg,matroska,webm,mov,aiff", "protocol_whitelist": "none"}
_VALID_RATES_HZ = range(4_000, 384_001)
_PURPOSE = "Reading sound"


class _AnonymousFile:
    """A file wrapper with no name, so that the decoder detects the format from content."""

    def __init__(self, file: BinaryIO) -> None:
        self.read = file.read
        self.tell = file.tell
        self._file = file

    def seek(self, offset: int, whence: int = 0) -> int:
        # A corrupt file can cause a seek before the start. FFmpeg expects an error code.
        try:
            return self._file.seek(offset, whence)
        except OSError, ValueError, OverflowError:
            return -1


def load_samples(source: Path | bytes) -> Samples:
    """Decode `source`, a path or bytes. Raises VoiceError if invalid, empty or too long."""
    if isinstance(source, bytes):
        return _decode_audio(io.BytesIO(source), "The recording")
    try:
        if source.is_dir():
            raise VoiceError(f"{source} is a folder, so name a sound file instead.")
        if source.exists() and not source.is_file():
            raise VoiceError(f"{source} is not an ordinary file, so save the sound to one first.")
        with source.open("rb") as file:
            return _decode_audio(file, str(source))
    except FileNotFoundError:
        raise VoiceError(f"There is no file called {source}.") from None
    except (OSError, ValueError) as error:
        raise VoiceError(f"I can't read {source}: {summarise_error(error).lower()}.") from None


def resample_audio(mono: Samples, rate_hz: int) -> Samples:
    """Resample `mono` from `rate_hz` to `RATE_HZ`."""
    if rate_hz == RATE_HZ or not len(mono):
        return mono
    frame = import_optional("av", _PURPOSE).AudioFrame.from_ndarray(mono[None], format="flt", layout="mono")
    frame.sample_rate = rate_hz
    return _concatenate_chunks(list(_resample_frames([frame])))


def _decode_audio(file: BinaryIO, name: str) -> Samples:
    av = import_optional("av", _PURPOSE)
    if not file.read(1):
        raise VoiceError(f"{name} is empty, so record it again.")
    file.seek(0)
    chunks, sample_count = [], 0
    try:
        with av.open(_AnonymousFile(file), "r", container_options=dict(_DECODER_OPTIONS)) as container:
            if not container.streams.audio:
                _raise_unreadable(name)
            # The declared duration is unreliable: browsers omit it, and a header can be wrong.
            for chunk in _resample_frames(container.decode(audio=0)):
                chunks.append(chunk)
                sample_count += len(chunk)
                # The margin is for the padding that lossy formats add.
                if sample_count > (MAX_AUDIO_S + 0.25) * RATE_HZ:
                    raise VoiceError(f"{name} is longer than {MAX_AUDIO_S} seconds, so record one command at a time.")
    except av.FFmpegError, ValueError:
        _raise_unreadable(name)
    if not sample_count:
        raise VoiceError(f"{name} has no sound in it, so record it again.")
    return _concatenate_chunks(chunks)[: MAX_AUDIO_S * RATE_HZ]


def _resample_frames(frames: Iterable[Any]) -> Iterator[Samples]:
    resampler = import_optional("av", _PURPOSE).AudioResampler(format="flt", rate=RATE_HZ)
    for frame in frames:
        # At a declared rate of 1 Hz, a single frame would expand to gigabytes.
        if frame.sample_rate not in _VALID_RATES_HZ:
            raise ValueError("unusual sample rate")
        frame.pts = None
        yield from map(_to_mono, resampler.resample(frame))
    yield from map(_to_mono, resampler.resample(None))


def _to_mono(frame: Any) -> Samples:
    numpy = import_optional("numpy", _PURPOSE)
    levels = frame.to_ndarray().reshape(frame.samples, -1)
    # Float samples can hold any value, and one NaN would corrupt the whole spectrogram.
    mono_samples: Samples = numpy.nan_to_num(levels).clip(-1, 1).mean(axis=1)
    return mono_samples


def _concatenate_chunks(chunks: list[Samples]) -> Samples:
    numpy = import_optional("numpy", _PURPOSE)
    samples: Samples = numpy.concatenate([numpy.zeros(0, "float32"), *chunks])
    return samples


def _raise_unreadable(name: str) -> NoReturn:
    raise VoiceError(f"{name} is broken or isn't sound, so use a WAV, FLAC, MP3, Ogg, WebM or M4A file.") from None
