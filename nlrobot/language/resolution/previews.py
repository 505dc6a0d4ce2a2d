"""Rendering of an interpretation as a suggested input line."""

from collections.abc import Iterable

from nlrobot.ir.statements import Statement
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.summaries import format_as_input
from nlrobot.language.resolution.defaults import apply_defaults
from nlrobot.language.resolution.missing_arguments import find_incomplete_step


def format_preview(statements: Iterable[Statement]) -> str:
    """Render `statements` as an input line, or "" if any is incomplete or unrenderable."""
    statements = tuple(statements)
    try:
        return (
            "" if any(map(find_incomplete_step, statements)) else format_as_input(map(apply_defaults, statements)) or ""
        )
    except RejectionError:
        return ""
