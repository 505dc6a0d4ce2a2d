"""Cancellable playback of one sound. Each function blocks until playback ends."""

import array
import contextlib
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nlrobot.voice.devices import import_sounddevice
from nlrobot.voice.errors import VoiceError, summarise_error
from nlrobot.voice.text_normalization import strip_markup

_POLL_INTERVAL_S = 0.02
_PROCESS_TIMEOUT_S = 120
_TONE_RATE_HZ = 44_100
_FADE_S = 0.005  # A tone clicks without a fade in and out.
_NO_OUTPUT_MESSAGE = "I can't find a loudspeaker that is free to use, so check your sound settings."
_SAPI_SCRIPT = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech; "
    "$reader = New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8); "
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak($reader.ReadToEnd())"
)


def speak_with_system(text: str, cancelled: threading.Event, on_poll: Callable[[], None]) -> None:
    """Speak `text` in the system voice, calling `on_poll` periodically. Raises VoiceError."""
    _, error_output = _run_process(_find_speech_command(), text, cancelled, on_poll)
    # With no audio device, espeak exits with 0 and only logs an error. Its fallback backends log harmless messages, so
    # match only espeak's own prefix.
    if any(line.startswith("error:") for line in error_output.splitlines()):
        raise VoiceError(_NO_OUTPUT_MESSAGE)


def speak_with_piper(text: str, voice: Path, cancelled: threading.Event, on_poll: Callable[[], None]) -> None:
    """Speak `text` in a Piper `voice`, calling `on_poll` periodically. Raises VoiceError."""
    program = shutil.which("piper")
    if program is None:
        raise VoiceError(
            "A Piper voice needs the piper program, so run pip install piper-tts, or use the system's voice."
        )
    rate_hz = _read_piper_rate_hz(voice)
    command = [program, "--model", str(voice.absolute()), "--output_raw"]
    pcm, _ = _run_process(command, text, cancelled, on_poll)
    _play_pcm(pcm, rate_hz, cancelled, on_poll)


def play_tone(seconds: float, hz: float, cancelled: threading.Event) -> None:
    """Play a sine tone of `hz` for `seconds`. Raises VoiceError."""
    sample_count = int(seconds * _TONE_RATE_HZ)
    phase_step, fade_samples = math.tau * hz / _TONE_RATE_HZ, _FADE_S * _TONE_RATE_HZ
    samples = (
        8000 * min(1, n / fade_samples, (sample_count - n) / fade_samples) * math.sin(n * phase_step)
        for n in range(sample_count)
    )
    _play_pcm(array.array("h", map(int, samples)).tobytes(), _TONE_RATE_HZ, cancelled, lambda: None)


def _find_speech_command() -> list[str]:
    candidate_commands = {
        "darwin": [["say"]],
        "win32": [["powershell", "-NoProfile", "-NonInteractive", "-Command", _SAPI_SCRIPT]],
    }.get(sys.platform, [[name, "-b", "1", "--stdin"] for name in ("espeak-ng", "espeak")])
    for name, *arguments in candidate_commands:
        if program := shutil.which(name):
            return [program, *arguments]
    name = candidate_commands[0][0]
    hint = " (on Debian or Ubuntu: sudo apt install espeak-ng)" if name == "espeak-ng" else ""
    raise VoiceError(f"Speaking needs the {name} program, so put it on your PATH{hint}.")


def _read_piper_rate_hz(voice: Path) -> int:
    if not voice.is_file():
        raise VoiceError(f"There is no file called {voice}, so name a Piper voice's .onnx file.")
    try:
        return int(json.loads(Path(f"{voice}.json").read_bytes())["audio"]["sample_rate"])
    except OSError, ValueError, LookupError, TypeError:
        raise VoiceError(
            f"{voice}.json is missing or damaged, so download it from where the voice came from."
        ) from None


def _run_process(
    command: list[str], text: str, cancel_event: threading.Event, on_poll: Callable[[], None]
) -> tuple[bytes, str]:
    """Run `command` with `text` on stdin, and return its stdout and stderr."""
    name = Path(command[0]).stem
    try:
        # Unlike pipes, files cannot fill and block, so `cancel_event` is always checked.
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
            stdin.write(f"{strip_markup(text)}\n".encode())
            stdin.seek(0)
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=os.environ | {"ORT_DISABLE_TELEMETRY": "1", "PYTHONUTF8": "1"},
                # Isolate the child from Ctrl-C, which stops the robot: the child's termination would be reported as a
                # failure.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            try:
                deadline = time.monotonic() + _PROCESS_TIMEOUT_S
                while process.poll() is None and not cancel_event.wait(_POLL_INTERVAL_S):
                    if time.monotonic() > deadline:
                        raise VoiceError(f"{name} never finished, so check your sound settings.")
                    on_poll()
            finally:
                process.kill()
                process.wait()
            if cancel_event.is_set():
                return b"", ""
            stdout.seek(0)
            stderr.seek(0)
            output, error_output = stdout.read(), stderr.read().decode(errors="replace")
    except OSError as error:
        raise VoiceError(f"I can't run {name} ({summarise_error(error)}), so install it again.") from error
    if process.returncode:
        last_line = (error_output.strip().splitlines() or [f"exit code {process.returncode}"])[-1]
        raise VoiceError(f"{name} failed ({strip_markup(last_line)[:200]}), so check that it speaks on its own.")
    return output, error_output


def _play_pcm(pcm: bytes, rate_hz: int, cancel_event: threading.Event, on_poll: Callable[[], None]) -> None:
    """Play `pcm`, which is 16-bit mono audio at `rate_hz`."""
    if len(pcm) < 2 or cancel_event.is_set():
        return
    sounddevice = import_sounddevice("Playing sound")
    done_event = threading.Event()
    byte_offset = 0

    def fill_buffer(buffer: Any, *_: object) -> None:
        nonlocal byte_offset
        buffer[:] = pcm[byte_offset : byte_offset + len(buffer)].ljust(len(buffer), b"\0")
        byte_offset += len(buffer)
        if byte_offset >= len(pcm):
            raise sounddevice.CallbackStop

    try:
        stream = sounddevice.RawOutputStream(
            samplerate=rate_hz, channels=1, dtype="int16", callback=fill_buffer, finished_callback=done_event.set
        )
        # Closing the stream discards any unplayed audio.
        with contextlib.closing(stream):
            stream.start()
            # An unplugged output device may never signal completion.
            deadline = time.monotonic() + len(pcm) / 2 / rate_hz + 2
            while not (done_event.wait(_POLL_INTERVAL_S) or cancel_event.is_set() or time.monotonic() > deadline):
                on_poll()
    except sounddevice.PortAudioError as error:
        raise VoiceError(_NO_OUTPUT_MESSAGE) from error
