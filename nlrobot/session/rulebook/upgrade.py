"""Rewrites sentences stored in formats 1 and 2, so that they keep their meaning in format 3.

Those formats hold only the renderer's output, so each construct has one spelling.
"""

import re
from collections.abc import Iterator

_QUOTATION = r'"[^"\n]*"'
_STEP = re.compile(
    rf"{_QUOTATION}|(?:^ *|, (?:then |otherwise )?|\(|while you )"
    r"(?=(?P<verb>[Rr]ecord(?= )|[Rr]un(?= (?:both wheels|your left wheel) at )))"
)
_STEP_END = re.compile(r"[(),]|\.$| (?:for|until|while|over and over)\b")
_SENSOR = re.compile(
    r"the (brightness|distance reading|distance travelled|angle turned|clock|stopwatch)"
    r"|your (battery|heading|[xy] position)"
)
_LOOP_HEADING = re.compile(r"^( *)Repeat until ")
_PERIODIC_RECORDING = re.compile(r'\(\(wait (?:1 )?([\w. ]+), then record ([^,"]+)\) over and over\)(?= while )')
_WHILE_RULE_TRIGGER = re.compile(r"While [^,]*, ")


def upgrade_sentences(text: str) -> str:
    """Return `text` in format 3, with the same number of lines."""
    return "\n".join(map(_upgrade_line, text.split("\n")))


def _upgrade_line(line: str) -> str:
    for start, end in reversed([*_iter_step_spans(line)]):
        line = line[:start] + _upgrade_step(line[:start], line[start:end], line[end:]) + line[end:]
    # Synonyms are ignored only in a sentence that is spelled as the renderer spells it.
    line = _PERIODIC_RECORDING.sub(_format_periodic_recording, line)
    return _LOOP_HEADING.sub(r"\1Keep doing this until ", line)


def _format_periodic_recording(match: re.Match[str]) -> str:
    starts_sentence = not match.string[: match.start()].strip()
    return f"{'Record' if starts_sentence else 'record'} {match[2]} every {match[1]}"


def _iter_step_spans(line: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each record or wheel step outside quotes, excluding any duration, count or condition."""
    for step in _STEP.finditer(line):
        depth = 0
        for delimiter in _STEP_END.finditer(line, step.end()) if step["verb"] else ():
            if not depth and delimiter[0] != "(":
                yield step.end(), delimiter.start()
                break
            depth += {"(": 1, ")": -1}.get(delimiter[0], 0)


def _upgrade_step(prefix: str, step: str, suffix: str) -> str:
    verb, _, complement = step.partition(" ")
    if verb.lower() == "run":
        is_sampled = _SENSOR.search(complement) and not suffix.startswith(" for ")
        return f"{'Fix' if verb.istitle() else 'fix'} {complement}" if is_sampled else step
    if prefix.endswith("while you ") or suffix.startswith(" while "):
        return f"(record {complement} once)"
    if suffix.startswith(" over and over) while ") or (prefix.endswith("while you (") and suffix.startswith(" over ")):
        return f"(record {complement}, then wait 1 second)"  # the period of a loop that takes no time
    return f"{step} once" if _WHILE_RULE_TRIGGER.fullmatch(prefix) and suffix == "." else step
