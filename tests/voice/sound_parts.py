"""Helpers that generate and check a test tone."""

import io
import math
import struct
import wave

import pytest

from nlrobot.voice.audio_decoding import RATE_HZ


def make_wav(seconds, rate_hz=RATE_HZ, channels=1):
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((channels, 2, rate_hz, 0, "NONE", ""))
        file.writeframes(
            b"".join(
                struct.pack("<h", int(16384 * math.sin(math.tau * 440 * n / rate_hz))) * channels
                for n in range(int(seconds * rate_hz))
            )
        )
    return buffer.getvalue()


def assert_one_second_440_hz_tone(numpy, samples):
    assert (samples.dtype, samples.ndim) == ("float32", 1)
    assert len(samples) == pytest.approx(RATE_HZ, rel=0.1)
    assert abs(numpy.fft.rfft(samples, RATE_HZ)).argmax() == 440
    assert samples.std() == pytest.approx(0.35, abs=0.05)
