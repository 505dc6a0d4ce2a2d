"""Tests for audio file decoding."""

import io
from pathlib import Path

import pytest
from sound_parts import assert_one_second_440_hz_tone, make_wav

from nlrobot.voice.audio_decoding import MAX_AUDIO_S, RATE_HZ, load_samples
from nlrobot.voice.errors import VoiceError


def encode_audio(av, container, codec, rate_hz, channels):
    buffer = io.BytesIO()
    with (
        av.open(io.BytesIO(make_wav(1, rate_hz, channels))) as input_container,
        av.open(buffer, "w", container) as output_container,
    ):
        stream = output_container.add_stream(codec, rate_hz, layout=["mono", "stereo"][channels - 1])
        for frame in [*input_container.decode(audio=0), None]:
            output_container.mux(stream.encode(frame))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "audio_format",
    [
        ("wav", "pcm_u8", 8000, 1),
        ("wav", "pcm_s24le", 96000, 2),
        ("wav", "pcm_f32le", 16000, 1),
        ("flac", "flac", 44100, 2),
        ("mp3", "libmp3lame", 22050, 1),
        ("ogg", "libopus", 48000, 1),
        ("webm", "libopus", 48000, 2),
        ("mp4", "aac", 44100, 1),
    ],
    ids=str,
)
def test_common_formats_decode_regardless_of_extension(av, numpy, audio_format):
    data = encode_audio(av, *audio_format)
    Path("sound.txt").write_bytes(data)
    assert_one_second_440_hz_tone(numpy, load_samples(data))
    assert_one_second_440_hz_tone(numpy, load_samples(Path("sound.txt")))


@pytest.mark.parametrize(
    ("audio_source", "message"),
    [
        (b"", "is empty"),
        (b"turn left\n" * 50, "isn't sound"),
        (make_wav(0.1)[:20], "is broken"),
        (make_wav(0), "no sound"),
        (make_wav(100, rate_hz=1), "is broken"),
        (Path("missing.wav"), "no file called missing.wav"),
        (Path(), "is a folder"),
    ],
    ids=range(7),
)
def test_invalid_audio_is_rejected(av, audio_source, message, capfd):
    with pytest.raises(VoiceError, match=message):
        load_samples(audio_source)
    assert capfd.readouterr() == ("", "")


def test_audio_over_thirty_seconds_is_rejected(av):
    assert len(load_samples(make_wav(MAX_AUDIO_S, 8000))) == MAX_AUDIO_S * RATE_HZ
    with pytest.raises(VoiceError, match="longer than 30 seconds"):
        load_samples(make_wav(MAX_AUDIO_S + 1, 8000))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.ffconcat", "ffconcat version 1.0\nfile other.wav\n"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.wav\n#EXT-X-ENDLIST\n"),
    ],
)
def test_playlist_is_rejected(av, name, text):
    Path("other.wav").write_bytes(make_wav(1))
    Path(name).write_text(text)
    for audio_source in (text.encode(), Path(name)):
        with pytest.raises(VoiceError, match="isn't sound"):
            load_samples(audio_source)


def test_unsupported_container_is_rejected(av):
    with pytest.raises(VoiceError, match="isn't sound"):
        load_samples(encode_audio(av, "au", "pcm_s16be", 8000, 1))
