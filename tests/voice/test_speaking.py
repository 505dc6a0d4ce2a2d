"""Tests for speech and beep output."""

import json
import os
import shutil
import sys
import threading
from pathlib import Path

import pytest

from nlrobot.voice.synthesis import MAX_QUEUE_SIZE, Speaker, format_for_speech

TIMEOUT_S = 20
FAKE_TTS_SOURCE = """
import json, os, sys
text = sys.stdin.read().strip()
with open("calls", "a") as file:
    print(json.dumps({"text": text, "argv": sys.argv, "pid": os.getpid()}), file=file)
if text == "long":
    open("begun", "w").close()
    open("enough").close()
if text == "crash":
    sys.exit("out of breath")
if text == "grumble":
    print("error: No such file or directory", file=sys.stderr)
sys.stdout.write("sound!")
"""


def read_calls(key="text"):
    lines = Path("calls").read_text().split("\n")[:-1] if Path("calls").exists() else []
    return [json.loads(line)[key] for line in lines]


def start_blocking_speech(speaker):
    """Start an utterance on `speaker` that blocks until the named pipe "enough" is opened for writing."""
    os.mkfifo("begun")
    os.mkfifo("enough")
    speaker.say("long")
    Path("begun").read_text()


@pytest.fixture
def fake_tts_directory(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the fake TTS programs need shebang support")
    directory = tmp_path / "bin"
    directory.mkdir()
    for name in ("espeak-ng", "say", "piper"):
        (directory / name).write_text(f"#!{sys.executable} -S{FAKE_TTS_SOURCE}")
        (directory / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(directory))
    return directory


@pytest.fixture
def errors():
    return []


@pytest.fixture
def speaker(fake_tts_directory, sound_device, errors):
    speaker = Speaker(None, errors.append)
    yield speaker
    speaker.close()


def test_text_is_sent_on_stdin_without_markup(speaker, errors):
    speaker.say('-w x; $(touch y) [[volm 0]] [[[rate 9]]] <audio src="z"/> \x0150S\nend')
    assert speaker.wait_until_idle(TIMEOUT_S)
    assert read_calls() == ['-w x; $(touch y) volm 0 rate 9 audio src="z"/ 50S end']
    assert "touch" not in str(read_calls("argv"))
    assert (errors, Path("y").exists()) == ([], False)


def test_full_queue_drops_oldest_utterance(speaker):
    start_blocking_speech(speaker)
    for number in range(100):
        speaker.say(str(number))
    assert not speaker.wait_until_idle(0)
    Path("enough").write_text("")
    assert speaker.wait_until_idle(TIMEOUT_S)
    assert read_calls() == ["long", *map(str, range(100 - MAX_QUEUE_SIZE, 100))]


def test_beep_does_not_wait_for_speech(speaker, sound_device):
    start_blocking_speech(speaker)
    speaker.beep(0.5, 440)
    assert sound_device.closed.wait(TIMEOUT_S)
    [stream] = sound_device.streams
    samples = memoryview(stream.played).cast("h")
    assert len(samples) == pytest.approx(stream.rate_hz / 2, abs=256)
    zero_crossing_count = sum(samples[n - 1] < 0 <= samples[n] for n in range(1, len(samples)))
    assert zero_crossing_count == pytest.approx(220, abs=2)


def test_cancel_stops_all_playback(speaker, sound_device, errors):
    sound_device.stuck = True
    start_blocking_speech(speaker)
    speaker.say("dropped")
    speaker.beep(5, 440)
    assert sound_device.opened.wait(TIMEOUT_S)
    speaker.cancel_playback()
    assert sound_device.streams[0].closed
    with pytest.raises(ProcessLookupError):
        os.kill(read_calls("pid")[0], 0)
    speaker.say("again")
    assert speaker.wait_until_idle(TIMEOUT_S)
    assert (read_calls(), errors) == (["long", "again"], [])


def test_output_is_dropped_while_muted(speaker, sound_device):
    speaker.mute()
    speaker.beep(1, 440)
    speaker.say("dropped")
    speaker.unmute()
    speaker.say("heard")
    assert speaker.wait_until_idle(TIMEOUT_S)
    assert (read_calls(), sound_device.streams) == (["heard"], [])


def test_close_stops_thread(speaker):
    initial_threads = set(threading.enumerate())
    start_blocking_speech(speaker)
    speaker.close()
    speaker.say("dropped")
    assert speaker.wait_until_idle(0)
    assert set(threading.enumerate()) <= initial_threads


@pytest.mark.parametrize(("text", "message"), [("crash", "out of breath"), ("grumble", "loudspeaker"), ("", "PATH")])
def test_tts_error_is_reported_once_and_beeps_continue(
    speaker, fake_tts_directory, sound_device, errors, text, message
):
    if not text:
        shutil.rmtree(fake_tts_directory)
    for _ in range(3):
        speaker.say(text or "hello")
        speaker.beep(0.01, 440)
        assert speaker.wait_until_idle(TIMEOUT_S)
    [error] = errors
    assert message in error
    assert len(sound_device.streams) == 3


def test_missing_output_device_is_reported_once(speaker, sound_device, errors):
    sound_device.rates = []
    for _ in range(2):
        speaker.beep(0.01, 440)
        speaker.say("grumble")
        assert speaker.wait_until_idle(TIMEOUT_S)
    assert len(errors) == 1


def test_piper_uses_voice_sample_rate(fake_tts_directory, sound_device, errors):
    Path("voice.onnx").touch()
    Path("voice.onnx.json").write_text('{"audio": {"sample_rate": 22050}}')
    for voice in ("voice.onnx", "missing.onnx"):
        speaker = Speaker(Path(voice), errors.append)
        speaker.say("hello")
        assert speaker.wait_until_idle(TIMEOUT_S)
        speaker.close()
    [stream] = sound_device.streams
    assert (stream.rate_hz, stream.played.rstrip(b"\0"), read_calls()) == (22050, b"sound!", ["hello"])
    [error] = errors
    assert "missing.onnx" in error


@pytest.mark.parametrize(
    ("reply_text", "expected"),
    [
        ("I'll go forward 1.5 cm.", "I'll go forward 1.5 centimetres."),
        ("Go 1 cm, then 20mm at 5 cm/s", "Go 1 centimetre, then 20 millimetres at 5 centimetres a second"),
        ("Beep at 440 Hz, turn 90°.", "Beep at 440 hertz, turn 90 degrees."),
        ("Hmm, a comm link.", "Hmm, a comm link."),
        ("One. Two! Three? Four.", "One. Two! Three?"),
        ("My move.\n X | O | .\n---+---+---\n. X O\na b c\n1 2 3\nYour turn.", "My move. Your turn."),
        ("name    speed    size\nDone", "Done"),
        ("My rules:\n  1. Beep\n  2. Stop", "My rules: 1. Beep. 2. Stop"),
        ("42", "42"),
        ("It is 12.", "It is 12."),
        ("#####\n#..R#", ""),
        ("word " * 1000, " ".join(["word"] * 60)),
    ],
    ids=lambda text: text[:12],
)
def test_text_is_formatted_for_speech(reply_text, expected):
    assert format_for_speech(reply_text) == expected
