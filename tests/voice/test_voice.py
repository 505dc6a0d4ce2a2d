"""Tests for voice input, with a fake recogniser unless a real model is configured."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from support.emulator import wait_until
from support.servers import InProcessServer

from nlrobot.cli import main
from nlrobot.language import homophones
from nlrobot.terminal import voice_io
from nlrobot.voice.errors import VoiceError
from nlrobot.voice.speech_detection import Transcript
from nlrobot.web.routes import voice

MODEL = os.environ.get("NLROBOT_TEST_SPEECH_MODEL")
CLIPS_DIRECTORY = Path(__file__).parent / "clips"


def submit_speech(robot, text, is_confident=True):
    reply = robot.input.submit_speech([(text, 0.9)] if text else [], is_confident, robot.stops.next_sequence_number())
    robot.wait()
    return reply


@pytest.mark.parametrize(
    ("transcript", "typed_text"),
    [
        ("Go forward for feet.", "go forward 4 feet"),
        ("Back up to inches.", "back up 2 inches"),
        ("Turn write.", "turn right"),
        ("Go forward free feet.", "go forward 3 feet"),
        ("Move 4 2 seconds.", "move for 2 seconds"),
        ("Beat whenever you see a wool.", "beep whenever you see a wall"),
    ],
)
def test_homophones_are_corrected_only_in_speech(make_robot, transcript, typed_text):
    voice_robot, text_robot = make_robot(), make_robot()
    assert submit_speech(voice_robot, transcript).text.startswith("I read")
    text_robot.do(typed_text, None)
    assert voice_robot.state() == text_robot.state()
    assert voice_robot.events[0] == {"event": "heard", "t": 0, "text": transcript}
    assert make_robot().tell(transcript).status in ("refused", "question")


@pytest.mark.parametrize("is_confident", [True, False])
@pytest.mark.parametrize("text", ["Oh my gosh, stop, Timmy!", "Watch out!", "Stop and turn left."])
def test_spoken_stop_cue_stops_drive(robot, text, is_confident):
    robot.do("go forward", 1)
    candidates = [(text, 0.5), ("Go to the top.", 0.4)]
    robot.input.submit_speech(candidates, is_confident, robot.stops.next_sequence_number())
    robot.wait()
    assert (robot["moving"], robot["x"]) == (False, pytest.approx(0.15))


def test_valid_transcript_is_not_corrected(robot):
    submit_speech(robot, "Turn to the left, and go forward for two seconds.")
    assert (robot["heading"], robot["y"]) == (90, 0.3)


@pytest.mark.parametrize(
    "transcript", ["Turn left to", "Go forward to for feet.", "Take the time left.", "Back up for the centimeters."]
)
def test_unparsable_transcript_is_not_executed(robot, transcript):
    assert submit_speech(robot, transcript).status in ("refused", "question")
    assert (robot["turned"], robot["travelled"]) == (0, 0)


def test_ambiguous_correction_is_rejected(robot, monkeypatch):
    patterns = [(re.compile("port"), "left"), (re.compile("port"), "right")]
    monkeypatch.setattr(homophones, "_compile_patterns", lambda: patterns)
    assert submit_speech(robot, "Turn port.").status == "refused"
    patterns.pop()
    assert submit_speech(robot, "Turn port.").status == "ok"


@pytest.mark.parametrize(("answer", "expected_heading"), [("yes", 90), ("no", 0), ("beep", 0)])
def test_low_confidence_transcript_needs_confirmation(robot, answer, expected_heading):
    assert submit_speech(robot, "Turn left.", is_confident=False).status == "question"
    assert submit_speech(robot, "Yes.", is_confident=False).status == "question"
    assert robot["turned"] == 0
    submit_speech(robot, answer)
    robot.tell("yes")
    robot.wait()
    assert robot["heading"] == expected_heading


def test_low_confidence_answer_applies_after_confirmation(robot):
    robot.tell("go forward 3")
    assert submit_speech(robot, "Feet.", is_confident=False).status == "question"
    robot.do("yes", None)
    assert robot["x"] == pytest.approx(0.9144)


def test_low_confidence_stop_applies_and_silence_is_ignored(robot):
    robot.do("forward")
    assert (submit_speech(robot, "", is_confident=False), robot["moving"]) == (None, True)
    assert (submit_speech(robot, "Stop.", is_confident=False).status, robot["moving"]) == ("ok", False)


@pytest.mark.parametrize(
    ("candidates", "status", "expected_text"),
    [
        ({"Chart left.": 0.15, "Turn left.": 0.14}, "ok", "Turn left."),
        ({"Turn left 90.": 0.2, "Turn left.": 0.2, "Turn laughed.": 0.2}, "ok", "Turn left."),
        ({"Turn left 15.": 0.6, "Turn left 50.": 0.1}, "question", "Turn left 15."),
        ({"Turn left.": 0.6, "Don't turn left.": 0.1}, "question", "Turn left."),
        ({"Turn left.": 0.6, "Don't chart laughed.": 0.1}, "question", "Turn left."),
        ({"Then turn left.": 0.9}, "question", "Then turn left."),
        ({"Please turn left.": 0.1}, "question", "Please turn left."),
        ({"Please turn left.": 0.5}, "ok", "Please turn left."),
        ({"Draw a circle.": 0.2, "Draw circles.": 0.15}, "ok", "Draw a circle."),
        ({"Draw circles.": 0.2, "Draw a circle.": 0.15}, "question", "Draw circles."),
        ({"Go for two seconds.": 0.3, "Go 42 seconds.": 0.1}, "ok", "Go for two seconds."),
        ({"Go 42 seconds.": 0.3, "Go for two seconds.": 0.1}, "question", "Go 42 seconds."),
        ({"Go for 5 seconds.": 0.3, "Go 45 seconds.": 0.1}, "question", "Go for 5 seconds."),
        ({"Left for 5°": 0.3, "Left 45°": 0.2}, "question", "Left for 5°"),
        ({"Back up.": 0.2, "Back up, Sam.": 0.1}, "question", "Back up."),
        ({"Turn left.": 0.2, "Turn left please.": 0.1}, "ok", "Turn left."),
        ({"Turn left.": 0.2, "To wiggle, turn left.": 0.05}, "question", "Turn left."),
        ({"Go back 2 feet.": 0.3, "Go back 2 metres.": 0.1}, "question", "Go back 2 feet."),
        ({"Go back 1 m.": 0.3, "Go back to half a meter.": 0.2}, "ok", "Go back 1 m."),
        ({"Go back.": 0.3, "Goodbye.": 0.1}, "ok", "Go back."),
        ({"Goodbye.": 0.15}, "question", "Goodbye."),
        ({"Turn left six degrees.": 0.9}, "question", "Turn left six degrees."),
        ({"Turn left thirty six degrees.": 0.9}, "ok", "Turn left thirty six degrees."),
        ({"Turn left 36 degrees.": 0.9}, "ok", "Turn left 36 degrees."),
        ({"Do a u-turn.": 0.9}, "ok", "Do a u-turn."),
        ({"Turn left.": 0.01}, "question", "Turn left."),
        ({"Tom left.": 0.7, "Turn left.": 0.04}, "question", "Turn left."),
        ({"Tom left.": 0.9, "Turn left.": 0.01}, "refused", "Tom left."),
    ],
)
def test_grammar_selects_candidate_or_asks_if_ambiguous(robot, candidates, status, expected_text):
    reply = robot.input.submit_speech(list(candidates.items()), True, robot.stops.next_sequence_number())
    assert (reply.status, robot.get_events("heard")[0]["text"], robot["moving"]) == (
        status,
        expected_text,
        status == "ok",
    )


@pytest.mark.parametrize(
    ("candidates", "status"),
    [({"Do not go forward.": 0.9}, "ok"), ({"Don't go forward.": 0.6, "Go forward.": 0.1}, "question")],
)
def test_confident_negation_needs_no_confirmation(robot, candidates, status):
    robot.do("forward")
    reply = robot.input.submit_speech(list(candidates.items()), True, robot.stops.next_sequence_number())
    robot.wait(0.1)
    assert (reply.status, robot["moving"]) == (status, status != "ok")


class FakeVoiceDevices:
    """A combined fake for the microphone, speaker and recogniser."""

    def __init__(self, *_):
        self.is_recording = self.is_full = self.muted = False
        self.outputs = []
        self.result_ready = threading.Event()

    def start(self):
        assert self.muted
        self.is_recording = True

    def stop(self):
        self.is_recording = False

    def mute(self):
        self.muted = True

    def unmute(self):
        assert not self.is_recording
        self.muted = False

    def say(self, *args):
        self.outputs += [] if self.muted else args

    beep = say

    def transcribe(self, _):
        self.result_ready.wait(15)
        return Transcript((("Go forward and beep.", 0.9),), True)

    def load(self):
        pass

    cancel_playback = load


@pytest.fixture
def voice_setup(make_robot, monkeypatch):
    fake_devices, robot = FakeVoiceDevices(), make_robot(realtime=True)
    for name in "Microphone", "Speaker", "Recogniser":
        monkeypatch.setattr(voice_io, name, lambda *_: fake_devices)
    push_to_talk = voice_io.PushToTalk(robot, voice_io.VoiceOutput(robot, None), "")
    push_to_talk.start()
    wait_until(lambda: robot.get_events("report"))
    return robot, push_to_talk, fake_devices


def test_push_to_talk_mutes_output_without_blocking(voice_setup):
    robot, push_to_talk, fake_devices = voice_setup
    push_to_talk.toggle_recording()
    robot.do('say "turn left"')
    push_to_talk.toggle_recording()
    robot.wait(0.2)
    assert fake_devices.outputs == []
    fake_devices.result_ready.set()
    wait_until(lambda: 880 in fake_devices.outputs)
    assert fake_devices.outputs[0].startswith("I'll go forward")


def test_stop_cancels_pending_recognition(voice_setup):
    robot, push_to_talk, fake_devices = voice_setup
    push_to_talk.toggle_recording()
    push_to_talk.toggle_recording()
    robot.tell("stop")
    fake_devices.result_ready.set()
    wait_until(lambda: robot.events[-1].get("status") == "refused")
    assert robot["travelled"] == 0


def test_missing_microphone_warns_and_allows_typing(voice_setup):
    robot, push_to_talk, fake_devices = voice_setup

    def raise_no_microphone():
        raise VoiceError("I can't find a microphone.")

    fake_devices.start = raise_no_microphone
    push_to_talk.toggle_recording()
    robot.do('say "hi"')
    assert ("microphone" in robot.get_events("warning")[0]["text"], "hi" in fake_devices.outputs) == (True, True)


def test_listen_continues_after_invalid_file(monkeypatch, capsys):
    def fake_decode(path):
        if path.name == "broken.wav":
            raise VoiceError("broken.wav is not a sound file.")

    (fake_devices := FakeVoiceDevices()).result_ready.set()
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(voice_io, "Recogniser", lambda *_: fake_devices)
    monkeypatch.setattr(voice_io, "load_samples", fake_decode)
    assert main(["--json", "--listen", "broken.wav", "good.wav"]) == 2
    stdout, stderr = capsys.readouterr()
    assert [json.loads(line)["event"] for line in stdout.splitlines()] == ["heard", "reply", "beep", "end"]
    assert stderr.startswith("broken.wav is not")


def test_missing_extra_prints_single_error():
    program = "import sys; sys.modules['faster_whisper'] = None; import nlrobot.__main__"
    result = subprocess.run([sys.executable, "-c", program, "--listen", "a.wav"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n"), '".[voice]"' in result.stderr) == (2, 1, True)


@pytest.mark.realtime
def test_listen_route_requires_voice_option(monkeypatch):
    monkeypatch.setattr(voice, "load_samples", lambda _: None)
    with closing(InProcessServer()) as server:
        client = server.teacher.create_session()
        assert "--voice" in client("POST", "/listen").json()["detail"]
        (fake_devices := FakeVoiceDevices()).result_ready.set()
        server.server.app.state.transcriber = voice.SharedTranscriber(fake_devices)
        assert client("POST", "/listen").json()["spoken"].startswith("I'll go forward")
        assert client["moving"]


@pytest.mark.skipif(not MODEL, reason="NLROBOT_TEST_SPEECH_MODEL names no speech model")
def test_real_model_transcribes_saved_clips():
    clips = [CLIPS_DIRECTORY / name for name in ("noise.ogg", "forward.flac", "left.ogg", "rule.mp3")]
    command = [sys.executable, "-m", "nlrobot", "--json", "--world", "open", "--speech-model", MODEL]
    result = subprocess.run([*command, "--listen", *clips], capture_output=True, text=True)
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 0, result.stdout + result.stderr
    assert [bool(event["text"]) for event in events if event["event"] == "heard"] == [False, True, True, True]
    assert [events[-1][field] for field in ("x", "heading", "rules")] == [0.5, 90, ["Whenever you see a line, stop."]]
