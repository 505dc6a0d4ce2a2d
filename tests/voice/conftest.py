"""Fixtures for the voice extra's libraries and a fake audio device."""

import sys
import threading
import types

import pytest


@pytest.fixture
def numpy():
    return pytest.importorskip("numpy")


@pytest.fixture
def av(numpy):
    return pytest.importorskip("av")


class PortAudioError(Exception):
    pass


class CallbackStop(Exception):
    pass


@pytest.fixture
def sound_device(monkeypatch):
    """A fake sounddevice module. Playback completes immediately, or never if `stuck` is set."""
    device = types.SimpleNamespace(PortAudioError=PortAudioError, CallbackStop=CallbackStop)
    device.streams, device.rates, device.stuck = [], None, False
    device.opened, device.closed = threading.Event(), threading.Event()
    device.query_devices = lambda kind: {"default_samplerate": 48000.0, "max_input_channels": 2}

    class Stream:
        def __init__(self, samplerate, channels, dtype, callback, finished_callback=None):
            if device.rates is not None and samplerate not in device.rates:
                raise PortAudioError("Device unavailable")
            self.rate_hz, self.callback, self.finished = samplerate, callback, finished_callback
            self.closed, self.played = False, b""
            device.streams.append(self)
            device.opened.set()

        def start(self):
            while self.finished and not device.stuck:
                buffer = bytearray(512)
                try:
                    self.callback(buffer, 256, None, None)
                except CallbackStop:
                    self.finished()
                    break
                finally:
                    self.played += buffer

        def stop(self, ignore_errors=True):
            pass

        def close(self, ignore_errors=True):
            self.closed = True
            device.closed.set()

    device.InputStream = device.RawOutputStream = Stream
    monkeypatch.setitem(sys.modules, "sounddevice", device)
    return device
