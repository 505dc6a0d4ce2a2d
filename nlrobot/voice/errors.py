"""Voice errors and optional imports, with user-facing messages."""

import importlib
import os
import platform
import sys
from typing import Any

from nlrobot.errors import UserFacingError

INSTALL_HINT = 'In the nlrobot folder, run: pip install ".[voice]"'


class VoiceError(UserFacingError):
    """Speech recognition or synthesis failed. The message gives the cause and a remedy."""


def import_optional(name: str, purpose: str) -> Any:
    """Import module `name` of the voice extra, for a `purpose` such as "Listening"."""
    # huggingface_hub and onnxruntime send telemetry unless it is disabled before their first import.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        raise VoiceError(f"{purpose} needs the voice extra. {_get_wheel_hint()}{INSTALL_HINT}") from None
    except ImportError as error:
        raise VoiceError(
            f"{purpose} needs {name}, which won't load: {summarise_error(error)}. {INSTALL_HINT}"
        ) from None


def _get_wheel_hint() -> str:
    """Return why installation may fail on this platform, as of onnxruntime 1.32 and av 19."""
    macos_version, _, machine = platform.mac_ver()
    if macos_version and machine == "x86_64":
        return "Up to version 1.32, its library onnxruntime has no wheel for an Intel Mac. "
    if machine == "arm64" and macos_version and int(macos_version.split(".")[0]) < 14:
        return "Its library av has no wheel for Apple silicon before macOS 14, so update that first. "
    if sys.version_info[:2] > (3, 14):
        platform_text = f"Python 3.{sys.version_info[1]}"
        return (
            f"Up to version 1.32, its library onnxruntime has no wheel for {platform_text}, "
            "so if it won't install, use Python 3.14. "
        )
    return ""


def summarise_error(error: BaseException) -> str:
    """Return the first line of the message of `error`, truncated for use in a sentence."""
    lines = str(getattr(error, "strerror", None) or error).strip().splitlines()
    return lines[0][:200].rstrip(".") if lines else type(error).__name__
