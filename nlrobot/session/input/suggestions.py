"""Suggestions, each validated by parsing and planning it against the current state."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from nlrobot import limits
from nlrobot.files import expand_user_path
from nlrobot.ir.statements import (
    Calibrate,
    CourseRequest,
    ExportPython,
    InputCorrections,
    Load,
    Restore,
    Save,
    Statement,
    SwitchWorld,
    UseRobot,
)
from nlrobot.language.errors import RejectionError, SentenceSyntaxError
from nlrobot.language.pipeline import parse_line
from nlrobot.language.resolution.clarification import ClarificationRequest
from nlrobot.language.suggestions import suggest_alternatives, suggest_lines
from nlrobot.session.planning.dry_run import check_line
from nlrobot.session.planning.requests import EnterWorld, Request, SaveFile
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import Reply
from nlrobot.session.scheduling.executor import WorkerError, Workers
from nlrobot.world.io.loader import BUILTIN_WORLDS, load_world

_MAX_CANDIDATES = 8


@dataclass(frozen=True)
class Suggester:
    state: PlanningState
    workers: Workers

    def suggest_corrections(self, rejection: RejectionError, line: str) -> list[str]:
        if self.state.grammar_start == "in_game":
            return []  # During a game a number is parsed as a move, so it could not select a suggestion.
        try:
            if isinstance(rejection, SentenceSyntaxError):
                find_similar = partial(suggest_lines, line, self.state.context)
                return self.filter_valid(self.workers.run(find_similar, slow=True))
            return self.filter_valid(rejection.suggestions)
        except WorkerError:
            return []

    def suggest_alternatives(self, line: str, previous_state: PlanningState) -> list[str]:
        if self.state.grammar_start == "in_game":
            return []
        alternatives = self.workers.run(partial(suggest_alternatives, line, previous_state.context), slow=True)
        return self.filter_valid(alternatives)

    def filter_valid(self, lines: Iterable[str]) -> list[str]:
        """Return up to `MAX_SUGGESTIONS` valid `lines` that parse to distinct statements."""
        lines_by_parse: dict[tuple[Statement, ...], str] = {}
        for line in [*dict.fromkeys(lines)][:_MAX_CANDIDATES]:
            if len(lines_by_parse) < limits.MAX_SUGGESTIONS and (statements := self._parse_if_valid(line)):
                lines_by_parse.setdefault(statements, line)
        return [*lines_by_parse.values()]

    def _parse_if_valid(self, line: str) -> tuple[Statement, ...]:
        """Return the statements of `line`, or an empty tuple if it would not be accepted."""
        try:
            interpretation = self.workers.run(partial(parse_line, line, self.state.context))
            if isinstance(interpretation, ClarificationRequest):
                return ()
            statements = tuple(
                statement for statement, _ in interpretation if not isinstance(statement, InputCorrections)
            )
            return statements if check_line([*map(self._to_request, statements)], self.state) else ()
        except RejectionError:
            return ()

    def _to_request(self, statement: Statement) -> Request:
        match statement:
            case SwitchWorld(name) if name in BUILTIN_WORLDS:
                return EnterWorld(load_world(name))
            case Save(name) if self.state.policy.may_use_files and not expand_user_path(name).exists():
                return SaveFile(expand_user_path(name), False, statement.content_type)
            case CourseRequest():
                return Reply("ok", "")
            case ExportPython(_, name) if not name or self.state.policy.may_use_files:
                if self.state.focus.last_command or self.state.rulebook.table:
                    return Reply("answer", "")
                raise RejectionError("There is nothing to put into Python.")
            case Load() | Save() | ExportPython() | SwitchWorld() | Restore() | Calibrate() | UseRobot():
                raise RejectionError("Whether that works can't be known without doing it.")
        return statement
