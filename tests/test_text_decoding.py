"""Text decoding for files and pipes."""

import io
import os
import sys

import pytest

from nlrobot.files import FileError, decode_text
from nlrobot.terminal.stdin import read_stdin_lines

TEXTS = ["beep", "stop\n", "# café\nturn left 45°\nsay “Ça va”\n", "beep\n" * 3000 + "don’t turn\n"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_common_encodings_and_newlines_are_decoded(text, encoding, newline):
    assert decode_text(text.replace("\n", newline).encode(encoding), "a.txt") == text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_stdin_is_decoded(encoding, newline, monkeypatch):
    text = "".join(TEXTS)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.replace("\n", newline).encode(encoding))))
    assert list(read_stdin_lines()) == text.splitlines()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_stdin_raises_file_error(encoding, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("beep\r\n".encode(encoding))))
    with pytest.raises(FileError, match="Standard input is UTF-16"):
        next(read_stdin_lines())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["go ½ m", "turn 90°", "é", "say £5", ""])
def test_encoding_of_short_text_is_detected(text, encoding):
    assert decode_text(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("data", [b"%PDF-1.7\n", b"{\\rtf1 beep}", b"say \x81\x8d\n", "beep".encode("utf-32")])
def test_undecodable_data_raises_file_error(data):
    with pytest.raises(FileError, match=r"a\.txt is not plain text in UTF-8"):
        decode_text(data, "a.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_pipe_yields_lines_incrementally(encoding, monkeypatch):
    read_fd, write_fd = os.pipe()
    with os.fdopen(read_fd) as stdin, os.fdopen(write_fd, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        lines = read_stdin_lines()
        for line in "beep", "say “café”", "1":
            pipe.write(f"{line}\n".encode(encoding))
            assert next(lines) == line
