"""Audio device access through PortAudio."""

import contextlib
import ctypes
import functools
import sys
from typing import Any

from nlrobot.voice.errors import VoiceError, import_optional


def import_sounddevice(purpose: str) -> Any:
    """Import and return the sounddevice module. Raises VoiceError, naming `purpose`."""
    try:
        _suppress_alsa_errors()
        return import_optional("sounddevice", purpose)
    except VoiceError:
        raise
    except OSError:
        raise VoiceError(
            f"{purpose} needs the PortAudio library, so install it "
            "(on Debian or Ubuntu: sudo apt install libportaudio2)."
        ) from None
    except Exception as error:  # Catches PortAudioError, which cannot be imported at this point.
        raise VoiceError(
            f"{purpose} needs the sound system, which won't start ({error}), so check your sound settings."
        ) from error


@functools.cache
def _suppress_alsa_errors() -> None:
    """Stop ALSA from writing errors to stderr, which would corrupt the full-screen UI."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError, AttributeError):
            # A Python callback could run during interpreter shutdown. This C function ignores its arguments and has no
            # side effects.
            noop_handler = ctypes.CDLL(None).getpid
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(noop_handler)
