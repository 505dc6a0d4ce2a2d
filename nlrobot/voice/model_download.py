"""Download of a speech model from the Hugging Face hub, with no terminal output."""

import contextlib
import hashlib
import io
import logging
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from nlrobot.voice.errors import VoiceError, import_optional, summarise_error

_PURPOSE = "Downloading a speech model"
# The auxiliary files for each model format, keyed by its weights file.
_FILES_BY_WEIGHTS = {
    "model.bin": ("vocabulary.json", "vocabulary.txt", "preprocessor_config.json"),
    "model.safetensors": ("generation_config.json",),
}
_REQUIRED_FILES = ("config.json", "tokenizer.json")


def download_model(name: str, directory: Path, on_progress: Callable[[str], None]) -> None:
    """Download the files of model `name` that recognition needs into `directory`.

    Resumes an earlier partial download. Raises VoiceError.
    """
    hub = import_optional("huggingface_hub", _PURPOSE)
    on_progress(f"Downloading {name}: 0%")
    try:
        with _suppress_hub_logging():
            available_files = set(hub.list_repo_files(name))
            weights_filename = next((filename for filename in _FILES_BY_WEIGHTS if filename in available_files), None)
            if weights_filename is None or not available_files.issuperset(_REQUIRED_FILES):
                raise VoiceError(f"{name} isn't a Whisper model I can use, so try another.")
            for filename in (*_REQUIRED_FILES, *_FILES_BY_WEIGHTS[weights_filename]):
                if filename in available_files:
                    silent_bar = _make_progress_class(name, lambda line: None)
                    hub.hf_hub_download(name, filename, local_dir=directory, tqdm_class=silent_bar)
            # The weights are 99% of the bytes, so only they report progress and are resumed.
            _resume_download(name, directory / weights_filename, _make_progress_class(name, on_progress))
    except VoiceError:
        raise
    except Exception as error:  # the hub propagates its HTTP library's exceptions
        raise VoiceError(_format_download_error(name, error)) from error


def _resume_download(name: str, path: Path, progress_class: Any) -> None:
    """Download `path` resumably; the hub's own download discards partial data on failure."""
    hub = import_optional("huggingface_hub", _PURPOSE)
    url = hub.hf_hub_url(name, path.name)
    metadata = hub.get_hf_file_metadata(url, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
    # The file name includes a hash of the ETag, so that two versions are never mixed.
    partial_path = path.with_name(f"{path.name}.{hashlib.sha256(metadata.etag.encode()).hexdigest()[:16]}")
    if path.exists():
        path.replace(partial_path)  # Reuse a complete download that was never converted.
    for stale_path in {*path.parent.glob(f"{path.name}.*")} - {partial_path}:
        stale_path.unlink()
    with partial_path.open("ab") as file:
        if file.tell() < metadata.size:
            import_optional("huggingface_hub.file_download", _PURPOSE).http_get(
                url,
                file,
                resume_size=file.tell(),
                headers=import_optional("huggingface_hub.utils", _PURPOSE).build_hf_headers(),
                expected_size=metadata.size,
                tqdm_class=progress_class,
            )
    with partial_path.open("rb") as file:
        # The hub's ETag for a large file is its SHA-256.
        is_valid = partial_path.stat().st_size == metadata.size and (
            len(metadata.etag) != 64 or hashlib.file_digest(file, "sha256").hexdigest() == metadata.etag
        )
    if not is_valid:
        partial_path.unlink()
        raise VoiceError(f"The speech model {name} came damaged, so try again.")
    partial_path.replace(path)


def _format_download_error(name: str, error: Exception) -> str:
    if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
        return (
            f"There is no folder called {name}, and Hugging Face won't give me a model "
            "of that name, so check the spelling."
        )
    return (
        f"I couldn't download the speech model {name} ({summarise_error(error)}), so check the internet "
        "connection and the disk space, or name a folder that holds a model. "
        "The next try will carry on from where this one stopped."
    )


def _make_progress_class(name: str, on_progress: Callable[[str], None]) -> Any:
    """Return a silent tqdm subclass that calls `on_progress` at every 10%."""
    reported_percent = downloaded_bytes = 0

    class ProgressReporter(import_optional("tqdm", _PURPOSE).tqdm):  # type: ignore[misc]
        monitor_interval = 0  # A nonzero interval makes tqdm leave a monitor thread running.

        def __init__(self, total: int | None = None, initial: int = 0, **_: object) -> None:
            nonlocal downloaded_bytes
            downloaded_bytes = initial
            super().__init__(total=total, file=io.StringIO(), disable=True)

        def update(self, n: int = 1) -> None:
            nonlocal reported_percent, downloaded_bytes
            downloaded_bytes += n
            if self.total and (percent := min(10, int(10 * downloaded_bytes / self.total)) * 10) > reported_percent:
                reported_percent = percent
                on_progress(f"Downloading {name}: {percent}%")

    return ProgressReporter


@contextlib.contextmanager
def _suppress_hub_logging() -> Iterator[None]:
    """Suppress the retry logs and warnings that huggingface_hub writes to stderr."""
    import_optional("huggingface_hub.utils.logging", _PURPOSE)  # Importing this sets the log level.
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="huggingface_hub")
            yield
    finally:
        logger.setLevel(level)
