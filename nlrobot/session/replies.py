"""The robot's reply to an input line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

Status = Literal["ok", "answer", "question", "refused"]
PYTHON_HEADING = "Here it is in Python:"  # precedes the exported code in a reply
ReplyValue = bool | float | str | None


class AnswerType(Enum):
    """How a line relates to the pending prompt."""

    NONE = auto()
    ANSWER = auto()
    INVALID = auto()  # an answer of the wrong type; the prompt is repeated
    DECLINED = auto()
    CHOICE = auto()  # selects a suggestion, which replaces the line


@dataclass(frozen=True, slots=True)
class Reply:
    status: Status
    text: str
    value: ReplyValue = None  # a bool, a string, or a number in metres, degrees, seconds or volts
    suggestions: list[str] = field(default_factory=list, hash=False)  # valid input lines, most likely first

    def __str__(self) -> str:
        return self.text + format_suggestions(self.status, self.suggestions)


def format_suggestions(status: str, suggestions: Sequence[str]) -> str:
    """Format `suggestions` as a numbered list, for front ends without buttons."""
    numbered_list = "".join(f"\n  {number}. {line}" for number, line in enumerate(suggestions, 1))
    if status == "question" or not suggestions:
        return numbered_list
    if status == "answer":
        return f"\nTo go on, say one of these, or its number:{numbered_list}"
    instruction = "one of these, say its number" if suggestions[1:] else 'this, say "yes"'
    return f"\nIf you meant {instruction}:{numbered_list}"


def merge_replies(replies: Sequence[Reply]) -> Reply:
    """Merge the `replies` to one line's statements. The value is that of the last answer."""
    if len(replies) == 1 and PYTHON_HEADING in replies[0].text:
        return replies[0]
    text = ""
    for reply in replies:
        text += ("\n" if "\n" in text + reply.text else " ") + reply.text
    text = re.sub(
        r'([.!?]")\.(?=\s|$)', r"\1", text
    ).strip()  # Remove a full stop that follows a quoted sentence's own punctuation, as in: say "Hello!".
    for status in "refused", "question":
        if blocking_reply := next((reply for reply in replies if reply.status == status), None):
            return Reply(blocking_reply.status, text, None, blocking_reply.suggestions)
    suggestions = [line for reply in replies for line in reply.suggestions]
    if answers := [reply for reply in replies if reply.status == "answer"]:
        return Reply("answer", text, answers[-1].value, suggestions)
    return Reply("ok", text, None, suggestions)


def make_answer(text: str) -> Reply:
    return Reply("answer", text, text)
