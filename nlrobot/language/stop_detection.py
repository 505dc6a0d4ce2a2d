"""Classification of a line that contains a stop cue as a stop command or as another statement."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from nlrobot.ir.actions import Drive, Stop, Turn, Wait, get_motions, get_steps
from nlrobot.ir.games import Throw
from nlrobot.ir.statements import (
    AskAbout,
    AskWhether,
    AskWhy,
    Command,
    Help,
    InputCorrections,
    LocatedStatement,
    SmallTalk,
    Statement,
    has_leading_stop,
)
from nlrobot.language import grammar_files
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError, SentenceSyntaxError
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.parser.work_limit import WorkBudget
from nlrobot.language.pipeline import parse_line_with_budget
from nlrobot.language.resolution.clarification import ClarificationRequest, LineResult
from nlrobot.language.stop_cues import CueScan, is_stop_word


class StopKind(Enum):
    PARSED = auto()  # The line parses, and its first statement is a stop.
    INCOMPLETE = auto()  # The remainder of the line requires clarification, or is rejected with a specific error.
    TRUNCATED = auto()  # The remainder of the line parses as a motion that was not explicitly requested.
    CUE = auto()  # Only the stop cue is executed; the remainder of the line is ignored.
    WHY_NOT = auto()  # The line asks why the robot has not stopped, as in "why won't you stop?".


class DetectedStop(NamedTuple):
    kind: StopKind
    scan: CueScan
    statements: Sequence[LocatedStatement] = ()  # The parsed statements; non-empty only if `kind` is PARSED.

    @property
    def is_only_a_stop(self) -> bool:
        """Whether no statement remains to execute and no clarification is required after the stop."""
        return self.kind is not StopKind.INCOMPLETE and all(
            isinstance(statement, InputCorrections) or statement == Command(Stop()) for statement, _ in self.statements
        )

    @property
    def is_unconditional(self) -> bool:
        """Whether the line is a stop even when nothing is running."""
        is_bare = bool(self.scan.cues) and self.scan.cues == self.scan.stop_words
        is_bare &= not self.scan.remainder
        return self.kind in (StopKind.PARSED, StopKind.TRUNCATED) or is_bare


def detect_stop(line: str, scan: CueScan, context: LineContext) -> DetectedStop | None:
    """Return the classified stop for `line`, whose cues are in `scan`, or None if `line` is not a stop."""
    try:
        result = parse_line_with_budget(line, context, WorkBudget(line))
    except SentenceSyntaxError:
        return DetectedStop(StopKind.CUE, scan)
    except RejectionError:
        return DetectedStop(StopKind.INCOMPLETE if scan.remainder else StopKind.CUE, scan)
    stop_kind = _classify_result(result, scan)
    statements = result if stop_kind is StopKind.PARSED and isinstance(result, list) else ()
    return DetectedStop(stop_kind, scan, statements) if stop_kind else None


def _classify_result(result: LineResult, scan: CueScan) -> StopKind | None:
    if isinstance(result, ClarificationRequest):
        return _classify_clarification(result, scan)
    corrections = [pair for s, _ in result if isinstance(s, InputCorrections) for pair in s.typos]
    statements = [s for s, _ in result if not isinstance(s, InputCorrections)]
    if corrections and _is_unreliable_correction(corrections, scan):
        return StopKind.CUE
    if has_leading_stop(statements):
        return StopKind.TRUNCATED if _has_unrequested_motion(statements, scan) else StopKind.PARSED
    has_queued_stop = any(isinstance(s, Command) and s.queued and get_steps(s.action)[0] == Stop() for s in statements)
    if has_queued_stop and _has_unrequested_motion(statements, scan):
        return StopKind.TRUNCATED
    texts = {token.text for token in (*scan.cues, *scan.remainder)}
    match statements:
        case [AskWhy(Stop(), happened=False)] if "did" not in texts:
            return StopKind.WHY_NOT
        case [AskWhy(Drive() | Turn(), happened=True)] if "still" in texts:
            return StopKind.WHY_NOT
    is_warning = scan.cues and all(_is_bare_warning(statement, scan) for statement in statements)
    return StopKind.CUE if is_warning else None


def _classify_clarification(request: ClarificationRequest, scan: CueScan) -> StopKind | None:
    interpretations = request.candidates[0].interpretations
    stop_flags = [has_leading_stop(interpretation) for interpretation in interpretations]
    if any(candidate.guess for candidate in request.candidates) or any(stop_flags) != all(stop_flags):
        return StopKind.CUE
    is_command = any(isinstance(statement, Command) for statement in interpretations[0])
    return StopKind.INCOMPLETE if all(stop_flags) or (scan.stop_words and is_command) else None


def _is_unreliable_correction(corrections: list[tuple[str, str]], scan: CueScan) -> bool:
    """Return whether `corrections` replaced a stop word, or every word in `scan.remainder` is unknown."""
    if any(
        is_stop_word(typed_word.lower()) and not is_stop_word(corrected_word)
        for typed_word, corrected_word in corrections
    ):
        return True  # A misspelled stop word may be corrected to another word, such as "stap" to "step".
    unknown_flags = [token.text not in get_grammar().vocabulary for token in scan.remainder]
    return bool(scan.stop_words and unknown_flags and all(unknown_flags))


def _has_unrequested_motion(statements: Sequence[Statement], scan: CueScan) -> bool:
    """Return whether `statements` contain a motion that was parsed only from a warning or a bare direction."""
    directions = grammar_files.load_table("stop_cues")["bare_directions"]
    start = next((cue.start for cue in scan.stop_words or scan.cues), 0)
    is_bare = all(token.text in directions for token in scan.remainder if token.start > start)
    steps = (step for s in statements if isinstance(s, Command) for step in get_steps(s.action))
    is_unrequested = is_bare or any(cue.text == "wrong" for cue in scan.cues)
    return is_unrequested and any(isinstance(step, Drive | Turn) for step in steps)


def _is_bare_warning(statement: Statement, scan: CueScan) -> bool:
    """Return whether `statement` is only the literal parse of a warning cue in `scan`."""
    match statement:
        case Command(Wait()) | Help() | AskWhether() | AskAbout() | Throw():
            return not scan.remainder
        case Command(action):
            return bool(get_motions(action)) and "wrong" in scan.opening_cues
    return isinstance(statement, SmallTalk)
