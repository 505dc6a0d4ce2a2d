"""Dialogue state that persists between input lines."""

from dataclasses import dataclass, field

from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.games import GameStatement, PlayMove
from nlrobot.ir.statements import Command, Redo, SmallTalk, Undo, is_stop_command
from nlrobot.language.lexer.tokenizer import split_words
from nlrobot.language.parser.numbered_lists import parse_row_number
from nlrobot.session.input.dialogue import DialogueHistory, ParsedInput, PendingPrompt, SuggestionPrompt
from nlrobot.session.planning.requests import PassiveRequest, Request, RevertLine
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import AnswerType, Reply


@dataclass
class DialogueState:
    pending_prompt: PendingPrompt | None = None
    answer_type: AnswerType = AnswerType.NONE  # answer type of the latest line
    history: DialogueHistory = field(default_factory=DialogueHistory)
    previous_rules: str = ""  # the previous chat's rules, which "restore" loads
    _has_game_prompt: bool = False

    def update_prompt(self, parsed: ParsedInput, reply: Reply) -> None:
        """Record what `reply` asks the user, and whether `parsed` answered the previous prompt."""
        is_game_request = any(isinstance(request, GameStatement) for request in parsed.requests)
        self.answer_type = AnswerType.ANSWER if is_game_request and self._has_game_prompt else parsed.answer_type
        self._has_game_prompt = is_game_request and reply.status == "question"
        self.pending_prompt = (
            SuggestionPrompt(tuple(reply.suggestions), parsed.prompt) if reply.suggestions else parsed.prompt
        )

    def update_history(self, text: str, parsed: ParsedInput, previous_state: PlanningState, reply: Reply) -> None:
        """Record the line `text`, so that the next line can revert it or refer to it."""
        requests, unit = parsed.requests, parsed.unit or self.history.unit

        def has_request(request_type: type[Request]) -> bool:
            return any(isinstance(request, request_type) for request in requests)

        if reply.status in ("refused", "question") or has_request(RevertLine):
            # After an attempted undo, "redo" does not mean "repeat the last command".
            history = DialogueHistory(unit, is_undo_or_redo=not {"undo", "redo"}.isdisjoint(split_words(text)))
        elif all(isinstance(request, PassiveRequest | SmallTalk) or is_stop_command(request) for request in requests):
            history = self.history._replace(unit=unit)
        else:
            actions = (request.action for request in requests if isinstance(request, Command))
            resources = frozenset().union(*map(get_used_resources, actions))
            revert = RevertLine(previous_state, resources, has_request(PlayMove))
            history = DialogueHistory(unit, text, revert, has_request(Undo) or has_request(Redo))
        self.history = history._replace(list_number=parse_row_number(text))
