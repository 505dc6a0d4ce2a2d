"""Tests for behaviour when the voice extra is not installed."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from nlrobot.voice import errors
from nlrobot.voice.audio_decoding import load_samples
from nlrobot.voice.errors import VoiceError
from nlrobot.voice.microphone import Microphone
from nlrobot.voice.models import prepare_model
from nlrobot.voice.recognition import Recogniser

EXTRA_MODULES = [
    "av",
    "ctranslate2",
    "faster_whisper",
    "filelock",
    "huggingface_hub",
    "numpy",
    "safetensors",
    "sounddevice",
]


def test_modules_import_without_extra():
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({EXTRA_MODULES}));"
        "from nlrobot.voice import microphone, models, recognition, audio_decoding, synthesis"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "operation",
    [
        lambda: load_samples(b"RIFF"),
        lambda: Microphone().start(),
        lambda: Recogniser().load(),
        lambda: prepare_model("openai/whisper-base", print),
    ],
)
def test_missing_extra_error_has_install_command(operation, monkeypatch):
    for name in EXTRA_MODULES:
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(VoiceError) as exc_info:
        operation()
    assert str(exc_info.value).endswith('In the nlrobot folder, run: pip install ".[voice]"')


@pytest.mark.parametrize(
    ("minor_version", "mac_version", "expected_message"),
    [
        (14, ("", ""), "extra. In the"),
        (15, ("", ""), "no wheel for Python 3.15, so if it won't install, use Python 3.14."),
        (14, ("15.1", "x86_64"), "no wheel for an Intel Mac."),
        (14, ("13.6", "arm64"), "before macOS 14"),
        (14, ("14.0", "arm64"), "extra. In the"),
    ],
)
def test_missing_extra_error_names_unsupported_platform(minor_version, mac_version, expected_message, monkeypatch):
    monkeypatch.setattr(errors, "sys", SimpleNamespace(version_info=(3, minor_version, 0)))
    monkeypatch.setattr("platform.mac_ver", lambda: (mac_version[0], (), mac_version[1]))
    with pytest.raises(VoiceError, match=expected_message):
        errors.import_optional("no_such_library", "Listening")
