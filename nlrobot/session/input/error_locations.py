"""Locates an error within a script line or block, and formats its message."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nlrobot.errors import Diagnostic
from nlrobot.ir.statements import Command
from nlrobot.language.errors import RejectionError
from nlrobot.language.pipeline import parse_line
from nlrobot.language.resolution.clarification import ClarificationRequest
from nlrobot.session.input.suggestions import Suggester
from nlrobot.session.planning.dry_run import predict_request
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import format_suggestions
from nlrobot.session.scheduling.executor import Workers


def make_unanswered_error(clarification: ClarificationRequest) -> RejectionError:
    choices = format_suggestions("question", clarification.choices) if clarification.choices[1:] else ""
    return RejectionError(clarification.question + choices, column=clarification.column)


def make_diagnostic(rejection: RejectionError, block: str, path: Path, first_line: int) -> Diagnostic:
    """Convert `rejection.column`, an offset into the `block` at `first_line` of `path`, to a line and a column."""
    *previous_lines, prefix = block[: max(0, rejection.column - 1)].split("\n")
    return Diagnostic(path, first_line + len(previous_lines), len(prefix) + 1, rejection.text)


@dataclass(frozen=True)
class ErrorLocator:
    """Locates errors by parsing each line again. It is slow, so use it only for errors that are displayed."""

    state: PlanningState
    workers: Workers

    def locate(self, rejection: RejectionError, block: str, path: Path, first_line: int) -> Diagnostic:
        diagnostic, lines = make_diagnostic(rejection, block, path, first_line), block.split("\n")
        # An error reported for a whole block usually originates in one of its lines.
        for row in [diagnostic.line - first_line] if diagnostic.line > first_line else range(1, len(lines)):
            if (line_rejection := self._find_rejection(lines[row])) and line_rejection.message == rejection.message:
                rejection = line_rejection
                diagnostic = Diagnostic(path, first_line + row, rejection.column, rejection.text)
                break
        line = lines[diagnostic.line - first_line]
        suggestions = Suggester(self.state, self.workers).suggest_corrections(rejection, line)
        if suggestions and "\n" not in suggestions[0]:
            return diagnostic._replace(message=f'{rejection.message} Did you mean "{suggestions[0]}"?')
        return diagnostic

    def _find_rejection(self, line: str) -> RejectionError | None:
        parse = partial(parse_line, line, self.state.context._replace(in_list=True))
        try:
            if isinstance(interpretation := self.workers.run(parse, slow=True), ClarificationRequest):
                return make_unanswered_error(interpretation)
            for statement, _ in interpretation:
                if isinstance(statement, Command):
                    predict_request(statement, self.state)
        except RejectionError as rejection:
            rejection.column = rejection.column or len(line) - len(line.lstrip()) + 1
            return rejection
        return None
