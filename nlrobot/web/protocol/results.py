"""The types of the handlers' results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

from nlrobot.session import Reply


@dataclass(frozen=True, slots=True)
class SpokenReply(Reply):
    spoken: str = ""  # a short form of `text`, for speech synthesis


class CompletionsResult(TypedDict):
    replaces: int  # the number of characters before the cursor that a completion replaces
    words: list[str]


class DiagnosticEntry(TypedDict):
    line: int
    column: int
    message: str


class DiagnosticsResult(TypedDict):
    problems: list[DiagnosticEntry]


class ExportResult(TypedDict):
    code: str
    problem: str  # the error message, if `code` is empty


class TextResult(TypedDict):
    text: str


class WorkspaceResult(TypedDict):
    id: str
    notes: dict[str, object]
    script: str
    world: str


class AboutResult(TypedDict):
    teacher: bool
    alone: bool  # True in single-user mode, where no pupil can join
    voice: bool
    examples: Mapping[str, Sequence[str]]  # by topic
    games: Sequence[Mapping[str, object]]
