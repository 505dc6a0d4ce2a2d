"""Conversion of arbitrary user text into valid Python identifiers, literals and comments."""

import builtins
import keyword
import re
import textwrap
import unicodedata
from collections.abc import Hashable, Iterable
from typing import NamedTuple

_COMMENT_COLUMNS = 76
_STRING_COLUMNS = 56


class NameAllocator:
    def __init__(self, reserved: Iterable[str]) -> None:
        # "l" is reserved because it resembles the digit 1.
        self._reserved_names = {*reserved, *dir(builtins), *keyword.kwlist, "l", "_"}
        self._names: dict[Hashable, str] = {}
        self._used_names: set[str] = set()

    def get_name(self, key: Hashable, preferred_name: str) -> str:
        if key not in self._names:
            # Python normalizes identifiers to NFKC, so names must be unique after normalization.
            normalized_name = unicodedata.normalize("NFKC", preferred_name.lower()).replace("'", "")
            stem = "".join(c if f"a{c}".isidentifier() else "_" for c in normalized_name)
            stem = re.sub("_+", "_", stem).strip("_") or "word"
            stem = f"my_{stem}" if stem in self._reserved_names or not stem.isidentifier() else stem
            name, suffix = stem, 1
            while name in self._used_names:
                name = f"{stem}_{(suffix := suffix + 1)}"
            self._names[key] = name
            self._used_names.add(name)
        return self._names[key]


def emit_number(value: float, digits: int = 12) -> str:
    return f"{value + 0.0:.{digits}g}"


def emit_string(text: str) -> str:
    """Return `text` as a string literal, split into adjacent literals if it is long."""
    chunks = re.findall(rf"(?s).{{1,{_STRING_COLUMNS}}}(?:(?<= )|\Z)|.{{{_STRING_COLUMNS}}}", text)
    return " ".join(map(repr, chunks or [""]))


def emit_comment(text: str) -> list[str]:
    lines = []
    for line in text.split("\n"):
        line = "".join(char if char.isprintable() else " " for char in line.expandtabs(4))
        # Escape linter and encoding directives, which tools match anywhere in a comment.
        line = re.sub(r"(?i)(^|#)(\s*)(?=noqa|(?:ruff|fmt|type|isort|flake8) ?:)", r"\1\2- ", line)
        line = re.sub("(?<=coding)(?=[:=])", " ", line)
        is_wide = any(unicodedata.east_asian_width(char) in "WF" for char in line)
        lines += textwrap.wrap(line, _COMMENT_COLUMNS // (1 + is_wide), subsequent_indent="  ")
    return [f"# {line}" for line in lines]


def indent_lines(lines: list[str]) -> list[str]:
    if all(line.lstrip().startswith("#") for line in lines):
        lines = [*lines, "pass"]
    return [f"    {line}" for line in lines]


class Outline(NamedTuple):
    """A line of English source, with its nested block and its "otherwise" branch."""

    line: str
    children: tuple[Outline, ...] = ()
    otherwise: Outline | None = None

    @property
    def full_text(self) -> str:
        child_texts = (textwrap.indent(child.full_text, "    ") for child in self.children)
        return "\n".join([self.line, *child_texts, *([self.otherwise.full_text] if self.otherwise else [])])


def parse_outlines(text: str) -> tuple[Outline, ...]:
    outlines: list[Outline] = []
    text = textwrap.dedent(text.expandtabs(4)).strip()
    for block in filter(None, re.split(r"\n(?=\S)", text)):
        line, _, body = block.partition("\n")
        outline = Outline(line.strip(), parse_outlines(body))
        if outlines and outlines[-1].line.split("\n")[-1].startswith("#") and not outlines[-1].children:
            outline = outline._replace(line=f"{outlines.pop().line}\n{outline.line}")
        if outlines and re.match("(?i)(otherwise|else)", outline.line) and not outlines[-1].otherwise:
            outline = outlines.pop()._replace(otherwise=outline)
        outlines.append(outline)
    return tuple(outlines)
