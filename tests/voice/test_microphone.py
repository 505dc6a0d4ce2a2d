"""Tests for microphone recording."""

import math
import sys

import pytest
from sound_parts import assert_one_second_440_hz_tone

from nlrobot.voice.audio_decoding import MAX_AUDIO_S, RATE_HZ
from nlrobot.voice.errors import VoiceError
from nlrobot.voice.microphone import Microphone


@pytest.mark.parametrize("rate_hz", [16000, 48000])
def test_microphone_records_at_supported_rate(sound_device, av, numpy, rate_hz):
    sound_device.rates = [rate_hz]
    microphone = Microphone()
    microphone.start()
    microphone.start()
    [stream] = sound_device.streams
    tone = (0.5 * numpy.sin(numpy.arange(rate_hz) * math.tau * 440 / rate_hz)).astype("float32")
    for block in tone.reshape(10, -1, 1):
        stream.callback(block, len(block), None, None)
        block[:] = 0
    assert_one_second_440_hz_tone(numpy, microphone.stop())
    assert stream.closed
    assert len(microphone.stop()) == 0


def test_recording_is_capped_at_thirty_seconds(sound_device, numpy):
    microphone = Microphone()
    microphone.start()
    assert not microphone.is_full
    for _ in range(10):
        sound_device.streams[0].callback(numpy.zeros((7 * RATE_HZ, 1), "float32"), 0, None, None)
    assert len(microphone.stop()) == MAX_AUDIO_S * RATE_HZ
    assert microphone.is_full


def test_busy_or_missing_microphone_raises_error(sound_device, numpy):
    def raise_no_device(kind):
        raise sound_device.PortAudioError("Error querying device -1")

    sound_device.rates = []
    with pytest.raises(VoiceError, match="close any program"):
        Microphone().start()
    sound_device.query_devices = raise_no_device
    with pytest.raises(VoiceError, match="can't find a microphone"):
        Microphone().start()


def test_missing_portaudio_raises_error(numpy, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(VoiceError, match="libportaudio2"):
        Microphone().start()
