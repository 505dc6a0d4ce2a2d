"""Playback of simulated beeps through the system audio player, if there is one."""

import array
import math
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import wave
from contextlib import suppress
from pathlib import Path

from nlrobot.session import Session
from nlrobot.session.events import Event

_PLAYER_COMMANDS = (["afplay"], ["pw-play"], ["paplay"], ["aplay", "-q"])
_SAMPLE_RATE_HZ, _FADE_S = 22_050, 0.005


class Beeper:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._player_commands = [[path, *args] for name, *args in _PLAYER_COMMANDS if (path := shutil.which(name))]
        self._beep_queue: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="nlrobot-beeper", daemon=True)
        self._thread.start()
        session.monitor.add_listener(self._on_event)

    def close(self) -> None:
        self._beep_queue.put(None)
        self._thread.join()

    def _on_event(self, event: Event) -> None:
        if event["event"] == "beep":
            self._beep_queue.put(event)

    def _run(self) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
            path = Path(directory, "beep.wav")
            while beep := self._beep_queue.get():
                if self._beep_queue.empty():  # skip stale beeps to avoid lag
                    with suppress(OSError):
                        _write_tone(path, beep["seconds"] / self._session.controls.time_speed, beep["hz"])
                        self._play_file(path, beep["seconds"])

    def _play_file(self, path: Path, seconds: float) -> None:
        if sys.platform == "win32":
            import winsound

            with suppress(RuntimeError):
                winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_ASYNC)
            return
        while self._player_commands:
            devnull = subprocess.DEVNULL
            with subprocess.Popen(
                [*self._player_commands[0], path], stdin=devnull, stdout=devnull, stderr=devnull
            ) as process:
                while process.poll() is None and self._should_keep_playing(seconds):
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.02)
                exit_code = process.poll()
                process.kill()
            if not exit_code:
                return
            del self._player_commands[
                0
            ]  # The player failed, as when its sound server is not running, so try the next player.

    def _should_keep_playing(self, seconds: float) -> bool:
        """Return False if another beep is queued, or if a long beep has been stopped.

        A short beep may start late, so it plays to the end.
        """
        return self._beep_queue.empty() and (seconds < 1.5 or self._session.monitor.get_view().beeping)


def _write_tone(path: Path, seconds: float, hz: float) -> None:
    sample_count, fade_samples = int(seconds * _SAMPLE_RATE_HZ), _FADE_S * _SAMPLE_RATE_HZ
    phase_step = math.tau * hz / _SAMPLE_RATE_HZ
    samples = (
        min(1, n / fade_samples, (sample_count - n) / fade_samples) * math.sin(n * phase_step)
        for n in range(sample_count)
    )
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _SAMPLE_RATE_HZ, sample_count, "NONE", ""))
        file.writeframes(array.array("h", (int(8000 * sample) for sample in samples)).tobytes())
