"""Builds the requests for a line in which only the stop cue is executed."""

import itertools

from nlrobot import limits
from nlrobot.ir.actions import Stop
from nlrobot.ir.statements import Command
from nlrobot.language.errors import quote_text
from nlrobot.language.rendering.actions import format_list
from nlrobot.language.stop_cues import CueScan
from nlrobot.language.stop_detection import DetectedStop, StopKind
from nlrobot.session.planning.requests import Request
from nlrobot.session.replies import Reply

_MAX_QUOTED_PARTS = 3


def make_stop_requests(text: str, stop: DetectedStop, activity: str) -> tuple[Request, ...]:
    """Return a stop command and, if needed, a reply that lists the ignored parts of `text`.

    `activity` describes what was running, and is the reply to "why won't you stop?".
    """
    if stop.kind is StopKind.WHY_NOT:
        note = activity
    elif not stop.scan.stop_words:
        note = f'I took {quote_text(text.strip())} as a stop. To go on, say "carry on".'
    elif stop.scan.remainder:
        note = f"I didn't follow {format_list(_quote_ignored_parts(text, stop.scan), 'or')}."
    else:
        note = ""
    return (Command(Stop()), Reply("ok", note)) if note else (Command(Stop()),)


def _quote_ignored_parts(text: str, scan: CueScan) -> list[str]:
    """Split `text` at its stop words, and quote the first parts that have a remainder token."""
    bounds = [0, *sorted(end for word in scan.stop_words for end in (word.start, word.end))]
    parts = (
        " ".join(text[start:end].split()).strip(" .,;:!?'\"")
        for start, end in itertools.batched([*bounds, limits.MAX_BLOCK_LENGTH], 2, strict=True)
        if any(start <= token.start < end for token in scan.remainder)
    )
    return [quote_text(part) for part in itertools.islice(parts, _MAX_QUOTED_PARTS)]
