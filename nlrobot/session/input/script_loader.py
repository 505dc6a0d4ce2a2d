"""Loads the files that a line names, and validates a whole script before it runs."""

import itertools
import re
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from nlrobot import limits
from nlrobot.errors import Diagnostic
from nlrobot.files import FileError, check_writable, expand_user_path, read_text
from nlrobot.ir.actions import Ask, walk_action
from nlrobot.ir.analysis.timing import starts_with_motion
from nlrobot.ir.definitions import Lexicon
from nlrobot.ir.games import is_pgn
from nlrobot.ir.statements import (
    NEWEST_RULE,
    Calibrate,
    Command,
    EditRules,
    ExportPython,
    Goodbye,
    InputCorrections,
    Load,
    LocatedStatement,
    Restore,
    Rule,
    RuleEditType,
    Save,
    SetPriority,
    Statement,
    SwitchWorld,
    UseRobot,
)
from nlrobot.language.block_headings import accepts_body, strip_title
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError, SentenceSyntaxError
from nlrobot.language.homophones import parse_transcript
from nlrobot.language.lexer.blocks import split_blocks
from nlrobot.language.lexer.tokenizer import is_blank, validate_text
from nlrobot.language.pipeline import parse_line
from nlrobot.language.rendering.summaries import format_as_input
from nlrobot.language.resolution.clarification import (
    ClarificationRequest,
    LineResult,
    apply_answers,
    parse_answers,
    parse_value_answer,
)
from nlrobot.language.resolution.defaults import bound_final_drive
from nlrobot.session.export import selection
from nlrobot.session.export.lowering import translate_lines
from nlrobot.session.games.move_log import from_pgn
from nlrobot.session.history import replay_directives
from nlrobot.session.history.command_log import CommandLog
from nlrobot.session.input.error_locations import ErrorLocator, make_diagnostic, make_unanswered_error
from nlrobot.session.planning.capability_checks import check_capabilities
from nlrobot.session.planning.dry_run import predict_request
from nlrobot.session.planning.requests import (
    EnterWorld,
    Halt,
    OpenGame,
    Request,
    RequestLine,
    Reseed,
    SavedRule,
    SaveFile,
    Script,
)
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import PYTHON_HEADING, Reply
from nlrobot.session.rulebook import serialization
from nlrobot.session.scheduling.executor import ProgressCallback, Workers
from nlrobot.world.errors import WorldError
from nlrobot.world.io.loader import BUILTIN_WORLDS, load_world

_MAX_REPORTED_ERRORS = 20
_MAX_FAST_LINE_LENGTH = 120  # in characters; a longer line is parsed as a slow task
_TIMESTAMP_PATTERN = re.compile(r"\[([0-9]{1,7}(?:\.[0-9]+)?)\s?s\]\s*", re.IGNORECASE)
_MYRO_IMPORT_PATTERN = re.compile(r"^(from (nlrobot\.)?[Mm]yro import|import [Mm]yro)\b", re.MULTILINE)
_NO_FILES_MESSAGE = (
    "I can't use files over the network. The page has buttons to open and download them, "
    "in the World panel and in the Games, Script, Plot and Python tabs."
)
_LAST_COMMAND_NOTICE = 'This is only your last order. For all of them, say "show my program in Python". '


class ScriptLoader:
    """Parses scripts, planning each line so that the next sees its rules and definitions.

    `on_progress` receives the fraction parsed so far, and may raise to abort loading.
    """

    def __init__(
        self,
        state: PlanningState,
        workers: Workers,
        on_progress: ProgressCallback,
        previous_rules: str,
        command_log: CommandLog,
    ) -> None:
        self._command_log = command_log
        self._state, self.workers, self._on_progress = state.to_script_state(), workers, on_progress
        self._previous_rules = previous_rules
        self._errors: list[Diagnostic] = []
        self._open_paths: list[Path] = []
        self._has_ask_step = False  # if True, a bare quantity is parsed as an answer
        self._lexicon: Lexicon = ()  # the lexicon that `_parse_cache` is valid for
        self._parse_cache: dict[Hashable, LineResult] = {}
        self._characters_loaded = self._characters_read = 0

    def parse_text(
        self, text: str, is_spoken: bool = False, is_saved: bool = False, is_list_item: bool = False
    ) -> LineResult:
        parse = serialization.parse_saved_line if is_saved else parse_transcript if is_spoken else parse_line
        context = self._state.context._replace(in_list=is_list_item or bool(self._open_paths))
        task = partial(parse, text, context)
        if "\n" in text.strip() and not self._open_paths:
            task = partial(_parse_without_title, text, context)
        return self.workers.run(task, slow=bool(self._open_paths) or len(text) > _MAX_FAST_LINE_LENGTH)

    def _parse_cached(self, text: str, is_saved: bool) -> LineResult:
        """Parse `text` through a cache, since long scripts repeat their lines."""
        context = self._state.context
        if context.lexicon != self._lexicon:
            self._lexicon, self._parse_cache = context.lexicon, {}
        key = text, is_saved, context.last_action, context.start_symbol, context.game_name, context.default_unit
        if key not in self._parse_cache:
            self._parse_cache[key] = self.parse_text(text, is_saved=is_saved)
        return self._parse_cache[key]

    def resolve_typed_line(self, statements: list[LocatedStatement]) -> tuple[Request, ...]:
        """Convert the `statements` of a typed line to requests, loading any named files.

        Raises `RejectionError`, which lists the errors in any loaded script.
        """
        needs_lookahead = any(isinstance(element, Load | Restore | ExportPython) for element, _ in statements)
        requests = self._resolve_statements(statements, Path(), needs_lookahead=needs_lookahead)
        saves = [(index, request.path) for index, request in enumerate(requests) if isinstance(request, SaveFile)]
        for index, path in saves:
            if any(_is_loaded_from(element, path) for element in requests[index:]):
                raise RejectionError(f"I would read {path} before it was saved. Use two lines.")
        if self._errors:
            error_lines = [f"\n  {error}" for error in self._errors[:_MAX_REPORTED_ERRORS]]
            if omitted_count := len(self._errors) - len(error_lines):
                error_lines.append(f'\n  ...and {omitted_count} more. "nlrobot check" lists them all.')
            raise RejectionError("I ran none of that script, because of these lines:" + "".join(error_lines))
        return requests

    def load_script(self, path: Path, text: str | None = None) -> Script:
        """Parse `text`, or the file at `path` if `text` is None. Raises `FileError`."""
        text = read_text(path, limits.MAX_SCRIPT_BYTES) if text is None else text
        if (version := serialization.get_format_version(text)) and version > serialization.FORMAT_VERSION:
            raise FileError(f"{path} was saved by a later version of nlrobot.")
        if _MYRO_IMPORT_PATTERN.search(text):
            raise FileError(f'{path} is Python, not English. "nlrobot run" runs a .py file.')
        with self._enter_file(path, len(text)):
            text = serialization.upgrade_script(text) if version else self._strip_title(path, text)
            lines = tuple(self._parse_lines(path, text.split("\n"), [] if version else None))
        if (header := text.lstrip().partition("\n")[0]).startswith(replay_directives.REPLAY_HEADER):
            lines = _prepare_replay_lines(lines, replay_directives.parse_legacy_seed(header))
        lines = _bound_bare_drives(lines)
        if version:
            lines = _mark_paused_rules(lines)
        state = self._state
        return Script(path, lines, tuple(self._errors), state.rulebook, state.focus.last_command)

    def _strip_title(self, path: Path, text: str) -> str:
        if _TIMESTAMP_PATTERN.match(text.lstrip()) or text.lstrip().startswith(replay_directives.REPLAY_HEADER):
            return text
        # The tail cannot affect the title, and would be slow to send to a worker.
        head, tail = text[: limits.MAX_BLOCK_LENGTH], text[limits.MAX_BLOCK_LENGTH :]
        try:
            return self.workers.run(partial(strip_title, head, self._state.context)) + tail
        except RejectionError as rejection:
            line_number = next(index for index, line in enumerate(text.split("\n"), 1) if not is_blank(line))
            self._errors.append(Diagnostic(path, line_number, 1, rejection.text))
            return text

    @contextmanager
    def _enter_file(self, path: Path, character_count: int) -> Iterator[None]:
        self._characters_loaded += character_count + 1
        if path.resolve() in self._open_paths:
            raise FileError(f"{path} loads itself, so it would never end.")
        if len(self._open_paths) >= limits.MAX_LOAD_DEPTH:
            raise FileError(f"Scripts can only load one another {limits.MAX_LOAD_DEPTH} deep.")
        if self._open_paths and self._characters_loaded > limits.MAX_SCRIPT_BYTES:
            raise FileError(f"Together these scripts pass the limit, {limits.MAX_SCRIPT_BYTES:,} bytes.")
        self._open_paths.append(path.resolve())
        try:
            yield
        finally:
            self._open_paths.pop()

    def _parse_lines(self, path: Path, texts: list[str], saved_rules: list[Rule] | None) -> Iterator[RequestLine]:
        timestamps = {n: match for n, text in enumerate(texts, 1) if (match := _TIMESTAMP_PATTERN.match(text))}
        texts = [text[timestamps[n].end() :] if n in timestamps else text for n, text in enumerate(texts, 1)]
        # Splitting into blocks is slow, so it is lazy, with a lookahead of one block.
        span_starts = sorted({0, *(line_number - 1 for line_number in timestamps), len(texts)})
        spans = (texts[start:end] for start, end in itertools.pairwise(span_starts))  # a timestamp ends a block
        blocks = ("\n".join(chunk) for span in spans for chunk in split_blocks(span, accepts_body=self._accepts_body))
        lookahead, line_number = deque(itertools.islice(blocks, 1)), 1
        while lookahead:
            self.workers.throttle()
            self._on_progress(self._characters_read / self._characters_loaded)
            lookahead += itertools.islice(blocks, 1)
            block_text = text = lookahead.popleft()
            self._characters_read += len(text) + 1
            first_line, line_number = line_number, line_number + text.count("\n") + 1
            timestamp = timestamps.get(first_line)
            if self._has_ask_step and (statement := parse_value_answer(_strip_trailing_comments(text))):
                yield RequestLine((statement,), text.strip(), timestamp and float(timestamp[1]))
                continue
            try:
                if timestamp and text.startswith(replay_directives.DIRECTIVE_PREFIX):
                    yield from self._parse_directive(text.partition("\n")[0], float(timestamp[1]))
                    continue
                interpretation = self._parse_cached(_strip_trailing_comments(text), saved_rules is not None)
                # As in interactive input, the next line may answer a clarification request.
                while lookahead and (resolved_parse := _apply_answer(interpretation, lookahead[0])) is not None:
                    timestamp = timestamps.get(line_number, timestamp)
                    lookahead += itertools.islice(blocks, 1)
                    answer = lookahead.popleft()
                    interpretation, text = resolved_parse, f"{text.rstrip()} {answer}"
                    line_number += answer.count("\n") + 1
                if isinstance(interpretation, ClarificationRequest):
                    raise make_unanswered_error(interpretation)
                if interpretation:
                    requests = self._resolve_statements(interpretation, path.parent, True, saved_rules)
                    steps = (
                        step
                        for request in requests
                        if isinstance(request, Command | Rule)
                        for step in walk_action(request.action)
                    )
                    self._has_ask_step |= any(isinstance(step, Ask) for step in steps)
                    text = _strip_trailing_comments(text).strip()
                    yield RequestLine(requests, text, timestamp and float(timestamp[1]), location=(path, first_line))
            except RejectionError as rejection:
                is_displayed = len(self._errors) < _MAX_REPORTED_ERRORS
                locate = ErrorLocator(self._state, self.workers).locate if is_displayed else make_diagnostic
                error = locate(rejection, block_text, path, first_line)
                if error.line in timestamps:
                    error = error._replace(column=error.column + timestamps[error.line].end())
                if error.line == 1 and isinstance(rejection, SentenceSyntaxError) and texts[1:]:
                    error = error._replace(message=f"{error.message} If it is a title, put # before it.")
                self._errors.append(error)

    def _accepts_body(self, line: str) -> bool:
        return line.partition("#")[0].rstrip().endswith(":") or self.workers.run(
            partial(accepts_body, line, self._state.context)
        )

    def _parse_directive(self, text: str, at_s: float) -> Iterator[RequestLine]:
        if isinstance(directive := replay_directives.parse_directive(text, self.workers), str):
            self._state = self._state._replace(grammar_start=directive)
        else:
            self._state = predict_request(directive, self._state)[0].to_script_state()
            yield RequestLine((directive,), text.strip(), at_s, acknowledged=True)

    def _resolve_statements(
        self,
        statements: list[LocatedStatement],
        directory: Path,
        needs_lookahead: bool,
        saved_rules: list[Rule] | None = None,
    ) -> tuple[Request, ...]:
        requests = []
        for statement, column in statements:
            try:
                self._check_permitted(statement)
                request = self._resolve_files(statement, directory)
                if isinstance(request, Rule) and saved_rules is not None:
                    saved_rules.append(request)
                    request = SavedRule(request, tuple(saved_rules[-limits.MAX_RULES : -1]))
                if needs_lookahead:
                    self._state = predict_request(request, self._state)[0].to_script_state()
                requests.append(request)
            except (FileError, WorldError) as error:
                raise RejectionError(str(error), column=column) from None
            except RejectionError as rejection:
                rejection.column = column
                raise
        return tuple(requests)

    def _check_permitted(self, statement: Statement) -> None:
        policy = self._state.policy
        if isinstance(statement, SwitchWorld | Calibrate):
            check_capabilities(statement, self._state.capabilities)
        is_world_file = isinstance(statement, SwitchWorld) and statement.name not in BUILTIN_WORLDS
        uses_file = isinstance(statement, Load | Save) or (isinstance(statement, ExportPython) and statement.path)
        if not policy.may_use_files and (is_world_file or uses_file):
            raise RejectionError(_NO_FILES_MESSAGE)
        if isinstance(statement, Calibrate) and not policy.may_calibrate:
            raise RejectionError('Calibrate me from the chat, with "nlrobot --robot".')
        if isinstance(statement, Calibrate) and self._open_paths:
            raise RejectionError("Calibrating needs your answers, so it can't be in a script.")
        if isinstance(statement, UseRobot) and (self._open_paths or not policy.may_change_robots):
            raise RejectionError('That is for typing in the page, with "nlrobot serve --robot".')

    def _resolve_files(self, statement: Statement, directory: Path) -> Request:
        match statement:
            case Restore() if self._previous_rules and not self._state.rulebook.has_removed_rules:
                text = f"{serialization.HEADER}\n{self._previous_rules}"
                return self.load_script(Path("the last chat's rules"), text)
            case Load(name) if is_pgn(name):
                text = read_text(_resolve_path(directory, name), limits.MAX_PGN_BYTES)
                return OpenGame(name, *self.workers.run(partial(from_pgn, text, name), slow=True))
            case Load(name):
                return self.load_script(_resolve_path(directory, name))
            case SwitchWorld(name):
                return EnterWorld(load_world(name if name in BUILTIN_WORLDS else _resolve_path(directory, name)))
            case Save(name, overwrite, subject):
                if not self._open_paths:  # a script may be checked and run in different directories
                    check_writable(expand_user_path(name))
                return SaveFile(expand_user_path(name), overwrite, subject)
            case ExportPython(subject, name, overwrite):
                program = selection.select_lines(subject, self._state, self._command_log)
                code = self.workers.run(partial(translate_lines, *program), slow=True)
                is_partial = subject == "that" and self._command_log.command_count > 1
                if not name:
                    text = f"{_LAST_COMMAND_NOTICE if is_partial else ''}{PYTHON_HEADING}\n{code.rstrip()}"
                    return Reply("answer", text, code)
                if not self._open_paths:
                    check_writable(expand_user_path(name))
                return SaveFile(expand_user_path(name), overwrite, "your last order" if is_partial else "that", code)
        return statement


def _is_loaded_from(request: Request, path: Path) -> bool:
    if isinstance(request, OpenGame):
        return expand_user_path(request.name) == path
    return isinstance(request, Script) and request.path == path


def _parse_without_title(text: str, context: LineContext) -> LineResult:
    validate_text(text)
    return parse_line(strip_title(text, context), context)


def _strip_trailing_comments(text: str) -> str:
    lines = text.split("\n")
    while lines and is_blank(lines[-1]):
        lines.pop()
    return "\n".join(lines).rstrip()


def _prepare_replay_lines(lines: tuple[RequestLine, ...], seed: Reseed | None) -> tuple[RequestLine, ...]:
    """Prepend `seed` and replace "bye" with Halt, since a web session continues after it."""
    seed_lines = [RequestLine((seed,), at_s=0, acknowledged=True)] if seed else []
    script_lines = (
        line._replace(requests=tuple(Halt() if request == Goodbye() else request for request in line.requests))
        for line in lines
    )
    return (*seed_lines, *script_lines)


def _bound_bare_drives(lines: tuple[RequestLine, ...]) -> tuple[RequestLine, ...]:
    """Make each drive that has no quantity one step long, if the next line starts a motion."""
    results = [*lines]
    for index, (line, next_line) in enumerate(itertools.pairwise(lines)):
        next_request = next((item for item in next_line.requests if not isinstance(item, InputCorrections)), None)
        match line.requests, next_request:
            case (*earlier, Command(action) as command), Command(next_action) if next_line.at_s is None:
                if (bounded := bound_final_drive(action)) != action and starts_with_motion(next_action):
                    requests = (*earlier, replace(command, action=bounded))
                    statements = [request for request in requests if isinstance(request, Statement)]
                    replay_text = format_as_input(statements) if len(statements) == len(requests) else None
                    results[index] = line._replace(requests=requests, replay_text=replay_text or "")
    return tuple(results)


def _mark_paused_rules(lines: tuple[RequestLine, ...]) -> tuple[RequestLine, ...]:
    """Mark saved rules as paused, so that none fires before its "Pause that rule" line."""
    marked_lines, is_paused = [], False
    for line in reversed(lines):
        match line.requests:
            case [SavedRule() as rule]:
                line, is_paused = line._replace(requests=(replace(rule, paused=is_paused),)), False
            case [SetPriority()]:
                pass
            case requests:
                is_paused = requests == (EditRules(RuleEditType.PAUSE, (NEWEST_RULE,)),)
        marked_lines.append(line)
    return tuple(reversed(marked_lines))


def _resolve_path(directory: Path, name: str) -> Path:
    """Resolve `name` against the script's `directory` first, then the working directory."""
    path = expand_user_path(name, directory)
    try:
        return path if path.exists() or not expand_user_path(name).exists() else expand_user_path(name)
    except OSError, ValueError:
        return path


def _apply_answer(interpretation: LineResult, line: str) -> LineResult | None:
    """Return `interpretation` with the answer `line` applied, or None if `line` does not answer it."""
    return (
        apply_answers(interpretation, parse_answers(line)) if isinstance(interpretation, ClarificationRequest) else None
    )
