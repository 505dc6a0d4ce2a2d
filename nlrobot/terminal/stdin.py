"""Reading lines from standard input."""

import io
import sys
from collections.abc import Iterator

from nlrobot import limits
from nlrobot.files import FileError, decode_text


def read_stdin_lines() -> Iterator[str]:
    """Yield lines from stdin as they arrive, truncating overlong lines. Raises FileError if the input is not text."""
    stream = sys.stdin
    if not isinstance(stream, io.TextIOWrapper):
        return
    stream.reconfigure(
        encoding="latin-1", newline=None
    )  # Latin-1 allows line splitting while preserving the original bytes.
    max_length = 4 * limits.MAX_LINE_LENGTH + 8
    if "\0" in (line := stream.readline(max_length)):
        raise FileError("Standard input is UTF-16, or is not text. Send it as UTF-8, or give a file's name.")
    while line:
        try:
            yield decode_text(line.rstrip("\n").encode("latin-1"), "Standard input")
        except FileError:
            yield "\ufffd"  # the tokenizer rejects this line as not text, and the input continues
        while len(line) == max_length and not line.endswith("\n"):
            line = stream.readline(max_length)
        line = stream.readline(max_length)
