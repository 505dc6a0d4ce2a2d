"""The base class of errors that users see, and the record of an error's location."""

from pathlib import Path
from typing import NamedTuple


class UserFacingError(Exception):
    """An expected failure. Its string is a complete message for the user."""


class Diagnostic(NamedTuple):
    """An error message with its position in a script. `line` and `column` are 1-based."""

    path: Path
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: {' '.join(self.message.split())}"


class StoppedError(UserFacingError):
    """A stop cancelled the request before it was committed."""
