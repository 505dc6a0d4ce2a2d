"""Resolution of a speech model by name or directory, with an on-disk cache."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from nlrobot.files import expand_user_path, get_data_directory
from nlrobot.voice.errors import VoiceError, import_optional, summarise_error
from nlrobot.voice.model_conversion import convert_model
from nlrobot.voice.model_download import download_model

DEFAULT_MODEL = "openai/whisper-base"

# Increment when the conversion changes, to invalidate cached models.
_CACHE_VERSION = 1
_HUB_NAME_PATTERN = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def prepare_model(name_or_path: str, on_progress: Callable[[str], None]) -> Path:
    """Return a directory that faster-whisper can load offline. Raises VoiceError.

    The first call for `name_or_path` may download and convert it. Later calls make no request.
    """
    directory = expand_user_path(name_or_path)
    try:
        if name_or_path and directory.is_dir():
            return _prepare_local_model(directory, on_progress)
        if _HUB_NAME_PATTERN.fullmatch(name_or_path):
            return _prepare_hub_model(name_or_path, on_progress)
    except OSError as error:
        raise VoiceError(
            f"I can't prepare the speech model {name_or_path} ({summarise_error(error)}), "
            f"so check that {_get_cache_directory()} can be written and the disk has room."
        ) from error
    raise VoiceError(
        f'There is no speech model called "{name_or_path}", so give a folder or a full name such as {DEFAULT_MODEL}.'
    )


def _prepare_local_model(directory: Path, on_progress: Callable[[str], None]) -> Path:
    is_converted = (directory / "model.bin").is_file()
    weights_filename = "model.bin" if is_converted else "model.safetensors"
    # faster-whisper would download a missing tokenizer.
    for filename in (weights_filename, "config.json", "tokenizer.json"):
        if not (directory / filename).is_file():
            raise VoiceError(f"{directory} has no {filename}, so name a folder that holds a whole Whisper model.")
    if is_converted:
        return directory
    # The key includes size and mtime, so a model replaced in place is converted again.
    stat = (directory / weights_filename).stat()
    identity = os.fsencode(f"{directory.resolve()} {stat.st_size} {stat.st_mtime_ns}")
    return _get_or_build(
        f"folder-{hashlib.sha256(identity).hexdigest()[:16]}",
        lambda temp_directory: _convert_weights(directory, temp_directory, str(directory), on_progress),
        on_progress,
    )


def _prepare_hub_model(name: str, on_progress: Callable[[str], None]) -> Path:
    key = name.replace("/", "--")
    download_directory = (
        _get_cache_directory() / f"{key}.download"
    )  # This directory persists after a failure, so that the download can resume.

    def build_model(temp_directory: Path) -> Path:
        download_model(name, download_directory, on_progress)
        if (download_directory / "model.bin").is_file():
            return download_directory
        try:
            converted_directory = _convert_weights(download_directory, temp_directory, name, on_progress)
        except VoiceError:
            shutil.rmtree(
                download_directory, ignore_errors=True
            )  # Delete the download, because it is not a valid model.
            raise
        shutil.rmtree(download_directory, ignore_errors=True)
        return converted_directory

    return _get_or_build(key, build_model, on_progress)


def _convert_weights(
    source_directory: Path, temp_directory: Path, name: str, on_progress: Callable[[str], None]
) -> Path:
    on_progress(f"Converting {name}, which is only done once")
    output_directory = temp_directory / "converted"
    output_directory.mkdir()
    try:
        convert_model(source_directory, output_directory)
    except (ValueError, LookupError, TypeError) as error:
        raise VoiceError(
            f"{name} is damaged or isn't a Whisper model ({summarise_error(error)}), so try {DEFAULT_MODEL}."
        ) from error
    return output_directory


def _get_or_build(key: str, build_model: Callable[[Path], Path], on_progress: Callable[[str], None]) -> Path:
    """Return the cached model for `key`, building it on a miss.

    `build_model` works in a temporary directory, and its result is renamed atomically.
    """
    model_directory = _get_cache_directory() / f"{key}.v{_CACHE_VERSION}"
    if model_directory.is_dir():
        return model_directory
    filelock = import_optional("filelock", "Preparing a speech model")

    _get_cache_directory().mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(f"{model_directory}.lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        on_progress("Waiting for another nlrobot to prepare the speech model")
        lock.acquire()
    temp_directory = Path(f"{model_directory}.partial")
    try:
        if not model_directory.is_dir():
            shutil.rmtree(temp_directory, ignore_errors=True)  # Remove any directory that a killed process left behind.
            temp_directory.mkdir()
            built_directory = build_model(temp_directory)
            _sync_files(built_directory)
            built_directory.rename(model_directory)
    finally:
        shutil.rmtree(temp_directory, ignore_errors=True)
        lock.release()
    return model_directory


def _sync_files(directory: Path) -> None:
    """Fsync the files in `directory`, so that the rename cannot persist without the data."""
    for path in directory.iterdir():
        if path.is_file():
            with path.open("r+b") as file:
                os.fsync(file.fileno())


def _get_cache_directory() -> Path:
    return get_data_directory() / "speech-models"
