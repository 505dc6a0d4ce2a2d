"""Text file reading, and atomic file writes."""

import os
import shutil
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nlrobot.errors import UserFacingError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


class FileError(UserFacingError):
    """A file could not be read or written. The message names the file and the cause."""


class FileTooBigError(FileError):
    """The file exceeds its size limit."""


def get_data_directory() -> Path:
    """Return the directory for history and pictures, which may not exist yet."""
    if directory := os.environ.get("NLROBOT_HOME"):
        return Path(directory)
    import platformdirs

    return platformdirs.user_data_path("nlrobot", appauthor=False)


def expand_user_path(name: str, directory: Path = Path()) -> Path:
    """Return the path `name` relative to `directory`, with "~" expanded."""
    return directory / os.path.expanduser(name)  # noqa: PTH111 (pathlib's raises on "~nobody")


def read_text(path: Path, max_bytes: int) -> str:
    """Read `path` as text, up to `max_bytes`, with line endings normalised to LF."""
    try:
        if path.is_dir():
            raise FileError(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise FileError(f"There is no file called {path}.") from None
    except (OSError, ValueError) as error:
        raise FileError(f"I can't read {path}: {_format_cause(error)}.") from None
    if len(data) > max_bytes:
        raise FileTooBigError(f"{path} is too big: the limit is {max_bytes:,} bytes.")
    return decode_text(data, str(path))


def decode_text(data: bytes, name: str) -> str:
    """Decode `data` and normalise line endings to LF. Raise FileError, naming `name`, if `data` is not plain text."""
    import chardet  # Imported lazily, because the import is slow.

    try:
        text = data.decode(
            chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"] or ""
        )
    except UnicodeDecodeError, LookupError:
        text = "\0"
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise FileError(
            f"{name} is not plain text in UTF-8, UTF-16 or Windows-1252. Save it as a UTF-8 text file and try again."
        )
    # Strip Ctrl-Z, the end-of-file marker of old Windows tools.
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def write_atomically(path: Path, data: bytes) -> None:
    """Write `data` to `path`, leaving the file unchanged on failure."""
    with stage_write(path, data):
        pass


@contextmanager
def stage_write(path: Path, data: bytes) -> Iterator[None]:
    """Write `data` to a temporary file, and rename it to `path` if the block succeeds."""
    check_writable(path)
    with _wrap_write_errors(path):
        target = path.resolve()
        temp_path = target.with_name(f".{uuid.uuid4().hex}.tmp")
        file = temp_path.open("xb")
    try:
        with _wrap_write_errors(path), file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, temp_path)
        yield
        with _wrap_write_errors(path):
            temp_path.replace(target)
    finally:
        temp_path.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    with _wrap_write_errors(path):
        target = path.resolve()
        if not target.parent.is_dir():
            raise FileError(f"I can't write {path}: there is no folder {path.parent}.")
        if target.exists() and not target.is_file():
            raise FileError(f"I can't write {path}: it is not an ordinary file.")


@contextmanager
def _wrap_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"I can't write {path}: {_format_cause(error)}.") from None


def sanitize_text(text: str) -> str:
    """Return `text` with control characters replaced, for safe terminal output."""
    return "".join("\ufffd" if is_control_char(char) else char for char in text.replace("\t", " "))


def is_control_char(char: str) -> bool:
    is_bidi_control = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return char not in "\t\n" and (is_bidi_control or unicodedata.category(char) in ("Cc", "Cs"))


def _format_cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
