"""Tests for transcript confidence, and for the real model if one is configured."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from sound_parts import make_wav

from nlrobot.voice.audio_decoding import RATE_HZ, load_samples
from nlrobot.voice.recognition import Recogniser
from nlrobot.voice.speech_detection import Candidate, detect_speech, detect_speech_with_hint, merge_candidates


@pytest.mark.parametrize(
    ("candidates", "no_speech_probability", "expected"),
    [
        ({" Stop.": 0.25, " stop": 0.2, " Stop!": 0.2}, 0.1, ("Stop.", True)),
        ({"Go 45 cm": 0.25, "Go forty-five centimetres.": 0.2}, 0.1, ("Go 45 cm", True)),
        ({"Autumn left": 0.2, "Bottom left": 0.19, "bottom left": 0.18}, 0, ("Bottom left", True)),
        ({"Turn left": 0.9}, 0.7, ("Turn left", False)),
        ({"Go on, go on, go on": 0.9}, 0, ("Go on, go on, go on", False)),
        ({"Stop, stop, stop!": 0.9}, 0, ("Stop, stop, stop!", True)),
        ({"Thank you.": 0.9}, 0.05, ("Thank you.", True)),
        ({"Thank you.": 0.9}, 0.55, ("", False)),
        ({"Thank you.": 0.1}, 0.05, ("", False)),
        ({"Thanks for watching!": 0.9}, 0, ("", False)),
        ({"you": 0.9}, 0, ("", False)),
        ({"[Music]": 0.9}, 0, ("", False)),
        ({"Turn left": 0.1}, 0.8, ("", False)),
        ({}, 1, ("", False)),
    ],
)
def test_transcript_confidence(candidates, no_speech_probability, expected):
    result = detect_speech(
        merge_candidates(Candidate(*text_and_probability) for text_and_probability in candidates.items()),
        no_speech_probability,
    )
    assert (result.text, result.is_confident) == expected


def test_low_confidence_candidates_are_averaged_with_hinted_candidates():
    candidates = [Candidate("Still.", 0.25), Candidate("spin", 0.125)]
    result = detect_speech_with_hint(candidates, 0.1, lambda: [Candidate("Spin.", 0.5)])
    assert result == ((("Spin.", 0.3125), ("Still.", 0.125)), True)


@pytest.mark.parametrize(
    ("text", "probability", "no_speech_probability"),
    [("Turn left.", 0.9, 0), ("you", 0.3, 0), ("Turn left.", 0.1, 0.8), ("Turn left.", 0.5, 0.55)],
)
def test_hint_is_skipped_for_clear_speech_or_noise(text, probability, no_speech_probability):
    candidates = [Candidate(text, probability)]
    assert detect_speech_with_hint(candidates, no_speech_probability, pytest.fail) == detect_speech(
        candidates, no_speech_probability
    )


@pytest.fixture(scope="module")
def recogniser(tmp_path_factory):
    if not (model := os.environ.get("NLROBOT_TEST_SPEECH_MODEL")):
        pytest.skip("NLROBOT_TEST_SPEECH_MODEL names no model")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NLROBOT_HOME", str(tmp_path_factory.mktemp("home")))
        recogniser = Recogniser(model)
        recogniser.load()
    return recogniser


def test_real_model_transcription_is_deterministic(recogniser):
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    espeak_command = ["espeak-ng", "-v", "en-us", "-s", "150", "-w", "said.wav", "what can you see"]
    subprocess.run(espeak_command, check=True)
    samples = load_samples(Path("said.wav"))
    transcript = recogniser.transcribe(samples)
    assert (transcript.text.lower().strip(".?"), transcript.is_confident) == ("what can you see", True)
    assert recogniser.transcribe(samples) == transcript


def test_real_model_ignores_silence_and_noise(recogniser, numpy):
    noise = numpy.random.default_rng(0).normal(0, 0.1, 3 * RATE_HZ).astype("float32")
    for samples in (noise, noise * 0, noise[:0], noise[:1], load_samples(make_wav(1))):
        assert recogniser.transcribe(samples) == ((), False)
