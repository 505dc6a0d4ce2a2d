"""The command log as a script that reproduces the session."""

from collections.abc import Callable, Sequence
from functools import partial

from nlrobot.ir.games import ConfigureGame, GameStatement
from nlrobot.ir.statements import Command, EditRules, InputCorrections, Statement
from nlrobot.language.lexer.blocks import split_blocks
from nlrobot.language.rendering.summaries import format_as_input
from nlrobot.runtime.timed_step import TICK_S
from nlrobot.session.codecs.workspace_codec import encode_worlds
from nlrobot.session.history import replay_directives
from nlrobot.session.planning.handlers.undo import format_revert
from nlrobot.session.planning.requests import EnterWorld, Request, RequestLine, RevertLine
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import AnswerType, Status
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.session.rulebook.serialization import serialise_definitions, serialise_rules

_MAX_CHARACTERS = 200_000
_MAX_IDLE_S = 0.5


class Replay:
    """A replay script recorder, inactive unless `is_enabled`. Timestamps are robot time minus skipped idle time."""

    def __init__(self, clock: Callable[[], float], world_name: str, seed: int, is_enabled: bool) -> None:
        self._clock, self._world_name, self.seed, self._is_enabled = clock, world_name, seed, is_enabled
        self.reset()

    def reset(self) -> None:
        self._lines, self._character_count = [replay_directives.REPLAY_HEADER], 0
        self._pending_lines: list[tuple[float, str, str]] = []  # lines awaiting an answer
        self._skipped_s, self._idle_s = self._clock(), 0.0
        self._grammar_start = "start"  # start symbol for the next line; "" if unknown
        self.add_directive("seed", lambda: self.seed)
        self._add_line(f"switch to the {self._world_name} world")

    def record_tick(self, is_idle: bool) -> None:
        self._idle_s = self._idle_s + TICK_S if is_idle else 0
        self._skipped_s += TICK_S if self._idle_s > _MAX_IDLE_S else 0

    def add_directive(self, name: str, get_value: Callable[[], object]) -> None:
        if self._is_enabled:
            self._add_line(replay_directives.format_directive(name, get_value()))

    def add_comment(self, text: str) -> None:
        for line in text.splitlines():
            self._append_text(f"# {line}")

    def add_stop(self, permanent: bool) -> None:
        self._add_line(replay_directives.format_directive("halt") if permanent else "stop")

    def add_rulebook(self, rulebook: Rulebook, previous: Rulebook, may_move: bool) -> None:
        """Record the replacement of `previous` by `rulebook`."""
        if not self._is_enabled or rulebook == previous:
            return
        lines = ["forget all the rules. Forget all my words."] if previous != Rulebook() else []
        lines += ["forget the unit"] if previous.unit else []
        lines += [*serialise_definitions(rulebook.lexicon).values(), *serialise_rules(rulebook)]
        for line in lines if may_move else [*lines, "stop"]:
            self._add_line(line, grammar_start="start")

    def add_script_line(self, line: RequestLine, accepted: bool, grammar_start: str) -> None:
        if line.text:
            has_game_request = any(isinstance(request, GameStatement) for request in line.requests)
            self._add_line(line.replay_text or line.text, accepted, grammar_start if has_game_request else "start")
            self._track_requests(line.requests)

    def add_challenge_line(self, text: str, requests: Sequence[Request]) -> None:
        """Record the `requests` that `text` produced, since a script can't start a challenge."""
        self.add_comment(text)
        for request in requests:
            if isinstance(request, EnterWorld):
                self.add_directive("world", partial(encode_worlds, request.worlds))
            elif isinstance(request, EditRules):
                self._add_line("pause all the rules")
            elif isinstance(request, Command):
                self._add_line(format_as_input([request]) or "")

    def add_typed_line(
        self, text: str, requests: Sequence[Request], status: Status, answer_type: AnswerType, state: PlanningState
    ) -> None:
        """Record the typed `text`, parsed in `state`. If `status` is "question", buffer it until the answer arrives."""
        if not self._is_enabled or answer_type is AnswerType.INVALID:
            return
        is_accepted = status in ("ok", "answer") and answer_type is not AnswerType.DECLINED
        is_answer = answer_type is AnswerType.ANSWER
        grammar_start = "" if is_answer else state.grammar_start
        if not (is_answer and status == "question"):
            for asked_s, pending_text, pending_start in self._pending_lines:
                self._add_line(pending_text, is_accepted and is_answer, pending_start, asked_s)
            self._pending_lines = []
        if status == "question":
            self._pending_lines.append((self._now_s, text, grammar_start))
        else:
            self._add_line(
                _rewrite_for_script(text, requests, state) if status == "ok" else text, is_accepted, grammar_start
            )
        self._track_requests(requests)

    def to_script(self) -> str:
        is_truncated = self._character_count > _MAX_CHARACTERS
        last_line = "# The rest was too long to keep." if is_truncated else f"[{self._now_s:.2f} s] stop"
        return "\n".join([*self._lines, last_line, ""]) if self._is_enabled else ""

    @property
    def _now_s(self) -> float:
        return self._clock() - self._skipped_s

    def _add_line(
        self, text: str, is_accepted: bool = True, grammar_start: str = "", at_s: float | None = None
    ) -> None:
        if is_accepted and grammar_start and grammar_start != self._grammar_start:
            self._add_line(replay_directives.format_directive("reading", grammar_start), at_s=at_s)
            self._grammar_start = (
                "" if grammar_start == "after_game" else grammar_start
            )  # "after_game" lasts only until the next command, so mark the start symbol as unknown.
        timestamp = f"[{max(0, self._now_s if at_s is None else at_s):.2f} s]"
        self._append_text(f"{timestamp} {text.strip()}" if is_accepted else f"# Not done: {' '.join(text.split())}")

    def _append_text(self, line: str) -> None:
        self._character_count, self._idle_s = self._character_count + len(line), 0
        if self._is_enabled and self._character_count <= _MAX_CHARACTERS:
            self._lines.append(line)

    def _track_requests(self, requests: Sequence[Request]) -> None:
        """Invalidate the start symbol if `requests` set up a game: a script can't predict it."""
        if any(isinstance(request, ConfigureGame) for request in requests):
            self._grammar_start = ""


def _rewrite_for_script(text: str, requests: Sequence[Request], state: PlanningState) -> str:
    """Return the typed `text`, rewritten if a timed script line would parse it differently."""
    is_list = len([*split_blocks(text.strip().split("\n"))]) > 1
    revert_lines = [format_revert(request, state) for request in requests if isinstance(request, RevertLine)]
    if not (is_list or revert_lines):
        return text
    statements = [
        request for request in requests if isinstance(request, Statement) and not isinstance(request, InputCorrections)
    ]
    remainder = format_as_input(statements[len(revert_lines) :])  # the revert lines include the stop
    return ". ".join(filter(None, [*revert_lines, remainder])) or text
