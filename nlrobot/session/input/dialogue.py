"""Converts a line to requests. The line may answer a pending prompt or cause a new one."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from nlrobot.ir.actions import Stop
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.games import GameOperation, GameRequest
from nlrobot.ir.quantities import Quantity, Unit
from nlrobot.ir.statements import (
    Calibrate,
    Command,
    InputCorrections,
    LocatedStatement,
    Redo,
    RejectParse,
    Restore,
    Undo,
)
from nlrobot.language.errors import RejectionError, SentenceSyntaxError
from nlrobot.language.lexer.tokenizer import split_words
from nlrobot.language.parser.numbered_lists import parse_row_number
from nlrobot.language.rendering.summaries import format_as_input
from nlrobot.language.resolution.clarification import (
    ClarificationRequest,
    LineResult,
    apply_answers,
    parse_answers,
    parse_value_answer,
)
from nlrobot.language.resolution.missing_arguments import find_incomplete_step
from nlrobot.session.challenges.challenge import Challenge
from nlrobot.session.challenges.commands import RING_HELP, parse_challenge_command
from nlrobot.session.input.calibration_dialogue import CalibrationDialogue
from nlrobot.session.input.script_loader import ScriptLoader
from nlrobot.session.input.suggestions import Suggester
from nlrobot.session.planning.dry_run import check_line
from nlrobot.session.planning.requests import Request, RevertLine, SaveFile
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import AnswerType, Reply, format_suggestions

_LAST_CHOICE = -1  # the choice number of "the last one"
_REDO_LINE = "redo the last change"
_CONFIRMATION_WORDS = {"yes", "yeah", "do", "go", "1", "2", "3", "one", "two", "three"}


@dataclass(frozen=True)
class _OverwritePrompt:
    requests: tuple[Request, ...]
    index: int  # index in `requests` of the save request to confirm


@dataclass(frozen=True)
class _TranscriptPrompt:
    """A low-confidence transcript, and the pending prompt that it may answer."""

    text: str
    prompt: PendingPrompt | None


@dataclass(frozen=True)
class SuggestionPrompt:
    """The suggestions of the last reply, and the pending prompt that they belong to."""

    lines: tuple[str, ...]
    prompt: PendingPrompt | None


PendingPrompt = (
    ClarificationRequest | Restore | CalibrationDialogue | SuggestionPrompt | _OverwritePrompt | _TranscriptPrompt
)


class DialogueHistory(NamedTuple):
    """Context for interpreting the next line, in addition to the planning state."""

    unit: Unit | None = None  # the last answer to "3 what?"
    line: str = ""  # the last accepted line
    revert: RevertLine | None = None  # the request that reverts `line`
    is_undo_or_redo: bool = False  # true even if the line was rejected
    list_number: int = 0  # the previous line's leading list number


class ParsedInput(NamedTuple):
    requests: tuple[Request, ...]
    prompt: PendingPrompt | None = None  # the prompt that is pending after this line
    answer_type: AnswerType = AnswerType.NONE
    chosen_line: str = ""
    unit: Unit | None = None  # set if the answer was a unit
    is_challenge_request: bool = False


@dataclass(frozen=True)
class Dialogue:
    state: PlanningState
    loader: ScriptLoader
    create_calibration: Callable[[], CalibrationDialogue]
    history: DialogueHistory
    challenges: tuple[Challenge, ...] = ()  # empty unless a challenge is active

    @property
    def _suggester(self) -> Suggester:
        return Suggester(self.state, self.loader.workers)

    def parse_input(self, text: str, prompt: PendingPrompt | None, is_spoken: bool, is_confident: bool) -> ParsedInput:
        """Parse `text` as an answer to `prompt` or as a new line. Raises `RejectionError`."""
        if isinstance(prompt, _TranscriptPrompt):
            transcript_prompt, prompt = prompt, None
            for answer in parse_answers(text):
                if answer is False:
                    return _make_declined_input(transcript_prompt.prompt)
                if answer is True:
                    parsed_input = self.parse_input(
                        transcript_prompt.text, transcript_prompt.prompt, is_spoken=True, is_confident=is_confident
                    )
                    return parsed_input._replace(answer_type=AnswerType.ANSWER)
        if is_confident:
            return self._parse_confirmed_input(text, prompt, is_spoken)
        if not prompt:
            self.loader.parse_text(text, is_spoken)  # reject invalid text before confirming
        question = f'I\'m not sure that I heard. Did you say "{text.rstrip(".")}"?'
        answer_type = AnswerType.ANSWER if prompt else AnswerType.NONE
        return _make_prompt(question, _TranscriptPrompt(text, prompt))._replace(answer_type=answer_type)

    def _parse_confirmed_input(self, text: str, prompt: PendingPrompt | None, is_spoken: bool) -> ParsedInput:
        if parsed_input := self._parse_challenge_request(text):
            return parsed_input
        if self.state.question and (statement := parse_value_answer(text)):
            return ParsedInput((statement,))
        answers = parse_answers(text) if prompt else []
        if isinstance(prompt, SuggestionPrompt):
            if parsed_input := self._parse_choice(text, answers, prompt):
                return parsed_input
            prompt = prompt.prompt
            answers = answers if prompt else []
        if isinstance(prompt, CalibrationDialogue):
            return self._continue_calibration(prompt, text, answers, is_spoken)
        if any(answer is False for answer in answers):
            return _make_declined_input(None)
        is_confirmed = any(answer is True for answer in answers)
        if isinstance(prompt, _OverwritePrompt) and is_confirmed:
            parsed_input = self._confirm_overwrites(prompt.requests, prompt.index + 1)
        elif isinstance(prompt, Restore) and is_confirmed:
            parsed_input = self.build_requests([LocatedStatement(prompt, 1)])
        elif isinstance(prompt, ClarificationRequest) and (interpretation := apply_answers(prompt, answers)):
            units = (answer for answer in answers if isinstance(answer, Unit) and prompt.needs_unit)
            parsed_input = self.build_requests(interpretation)._replace(unit=next(units, None))
        elif isinstance(prompt, ClarificationRequest) and _is_invalid_answer(answers, prompt):
            return self.build_requests(prompt)._replace(answer_type=AnswerType.INVALID)
        elif self.history.is_undo_or_redo and "redo" in split_words(text):
            if split_words(text) not in (["redo"], ["redo", "it"], ["redo", "that"]):
                return self._parse_after_undo(text, is_spoken)
            return ParsedInput((Redo(),), chosen_line=_REDO_LINE)
        else:
            is_list_item = parse_row_number(text) == self.history.list_number + 1
            return self.build_requests(self.loader.parse_text(text, is_spoken, is_list_item=is_list_item))
        return parsed_input._replace(answer_type=AnswerType.ANSWER)

    def _parse_challenge_request(self, text: str) -> ParsedInput | None:
        is_active = self.challenges and self.state.grammar_start != "in_game" and not self.state.question
        return (
            ParsedInput((request,))
            if is_active and (request := parse_challenge_command(text, self.challenges))
            else None
        )

    def _parse_after_undo(self, text: str, is_spoken: bool) -> ParsedInput:
        """Parse `text` containing "redo" after an undo. Reject it if it repeats a command."""
        parsed_input = self.build_requests(self.loader.parse_text(text, is_spoken))
        if any(isinstance(request, Command) for request in parsed_input.requests):
            raise RejectionError("I can't tell what to redo.", suggestions=(_REDO_LINE, "do that again"))
        return parsed_input

    def _parse_choice(self, text: str, answers: list[object], prompt: SuggestionPrompt) -> ParsedInput | None:
        words = split_words(text)
        if not prompt.prompt and words[:1] in (["ok"], ["okay"]) and not _CONFIRMATION_WORDS & {*words}:
            return None  # A bare "ok" may only acknowledge the rejection, so it selects no suggestion.
        for answer in answers:
            if answer is False and not prompt.prompt:
                return ParsedInput((Reply("ok", "OK."),), None, AnswerType.DECLINED)
            number = 1.0 if answer is True else answer
            if not isinstance(number, float):
                continue
            if number in (_LAST_CHOICE, *range(1, len(prompt.lines) + 1)):
                line = prompt.lines[-1 if number == _LAST_CHOICE else int(number) - 1]
                parsed_input = self._parse_challenge_request(line) or self.build_requests(self.loader.parse_text(line))
                return parsed_input._replace(answer_type=AnswerType.CHOICE, chosen_line=line)
            if not prompt.prompt:
                question = f"I have no suggestion {number:g}. Which do you mean?"
                return ParsedInput((Reply("question", question, None, [*prompt.lines]),), None, AnswerType.INVALID)
        return None

    def make_rejection_reply(self, rejection: RejectionError, text: str) -> Reply:
        if self.state.question and isinstance(rejection, SentenceSyntaxError):
            question = self.state.question.text
            return Reply("refused", f'I need a number or an amount for "{question}" Or say "stop".')
        if self.challenges and isinstance(rejection, SentenceSyntaxError) and {"ring", "rings"} & {*split_words(text)}:
            return Reply("refused", RING_HELP, None, ["hint"])
        lines = self._suggester.suggest_corrections(rejection, text)
        return Reply("refused", rejection.message if lines else rejection.text, None, lines)

    def _ask_clarification(self, clarification: ClarificationRequest) -> ParsedInput:
        lines = self._suggester.filter_valid(clarification.choices)
        completed_parse = clarification.needs_unit and apply_answers(
            clarification, [self.history.unit or _guess_unit(clarification)]
        )
        if isinstance(completed_parse, list):
            lines = self._suggester.filter_valid([format_as_input(statement for statement, _ in completed_parse) or ""])
        question = clarification.question
        if len(clarification.choices) > 1 and len(lines) < len(clarification.choices):
            question, lines = question + format_suggestions("question", clarification.choices), []
        return ParsedInput((Reply("question", question, None, lines),), clarification)

    def _make_revert_requests(self, replacement: list[LocatedStatement]) -> tuple[Request, ...]:
        revert = self.history.revert
        if revert and replacement and replacement[0].statement in (Undo(), GameRequest(GameOperation.TAKE_BACK)):
            return revert, *self.loader.resolve_typed_line(replacement[1:])  # the first statement duplicates the revert
        if replacement:
            return *([revert] if revert else []), *self.loader.resolve_typed_line(replacement)
        if not revert:
            return (Reply("ok", "Your last line did nothing that I could take back."),)
        alternatives = self._suggester.suggest_alternatives(self.history.line, revert.previous_state)
        advice = "I know no other way to read it, so please put it differently." * (not alternatives)
        return Reply("ok", "Sorry."), revert, Reply("ok", advice, None, alternatives)

    def build_requests(self, interpretation: LineResult) -> ParsedInput:
        if isinstance(interpretation, ClarificationRequest):
            return self._ask_clarification(interpretation)
        core_statements = [element for element in interpretation if not isinstance(element.statement, InputCorrections)]
        if [element for element, _ in core_statements[:2]] == [Command(Stop()), RejectParse()]:
            return self._confirm_overwrites((Command(Stop()), *self._make_revert_requests(core_statements[2:])), 0)
        interpretation = [
            LocatedStatement(
                replace(element, alternatives=tuple(self._suggester.filter_valid(element.alternatives))), column
            )
            if isinstance(element, InputCorrections) and element.alternatives
            else LocatedStatement(element, column)
            for element, column in interpretation
        ]
        if not interpretation:
            raise RejectionError("There was nothing in that for me to do.", "go forward 50 cm")
        requests = self.loader.resolve_typed_line(interpretation)
        if [request for request in requests if not isinstance(request, InputCorrections)] != [Calibrate()]:
            return self._confirm_overwrites(requests, 0)
        rules = [entry.rule for entry in self.state.rulebook.table if not entry.paused]
        if any("wheels" in get_used_resources(rule.action) for rule in rules):
            raise RejectionError("My rules would spoil the measurements.", "pause all the rules")
        calibration = self.create_calibration()
        return ParsedInput((calibration.start(),), calibration)

    def _confirm_overwrites(self, requests: tuple[Request, ...], confirmed_count: int) -> ParsedInput:
        """Prompt before overwriting a file. The first `confirmed_count` requests may overwrite."""
        for index, request in enumerate(requests):
            if isinstance(request, SaveFile) and not request.overwrite and os.path.isfile(request.path):  # noqa: PTH113 (pathlib's can raise)
                if index >= confirmed_count:
                    check_line(requests, self.state)  # reject invalid requests before confirming
                    question = f"{request.path} is there already. Shall I replace it: yes or no?"
                    return _make_prompt(question, _OverwritePrompt(requests, index))
                requests = (*requests[:index], replace(request, overwrite=True), *requests[index + 1 :])
        return ParsedInput(requests)

    def _continue_calibration(
        self, calibration: CalibrationDialogue, text: str, answers: list[object], is_spoken: bool
    ) -> ParsedInput:
        """Submit an answer to `calibration`. Any other valid line ends the calibration."""
        if not answers:
            try:
                interpretation = self.loader.parse_text(text, is_spoken)
            except RejectionError:
                answers = [None]
            else:
                return self.build_requests(interpretation)
        if self.state.is_blocked:
            step: Request = Reply("question", "Wait until I have stopped, and then tell me.")
        else:
            step = calibration.submit_answer(answers[0])
        is_finished = isinstance(step, Reply) and step.status == "ok"
        return ParsedInput((step,), None if is_finished else calibration, AnswerType.ANSWER)


def _is_invalid_answer(answers: list[object], clarification: ClarificationRequest) -> bool:
    """Return whether `answers` has the wrong type for `clarification` and cannot be a command, such as "left"."""
    has_guess = any(candidate.guess for candidate in clarification.candidates)
    return bool(answers) and not (has_guess or isinstance(answers[0], str | tuple))


def _make_prompt(question: str, prompt: PendingPrompt) -> ParsedInput:
    return ParsedInput((Reply("question", question),), prompt)


def _make_declined_input(prompt: PendingPrompt | None) -> ParsedInput:
    return ParsedInput((Reply("ok", "OK, I've done nothing."),), prompt, AnswerType.DECLINED)


def _guess_unit(clarification: ClarificationRequest) -> Unit | None:
    """Return centimetres if the unitless number is at least 10, which is too large for metres or feet; else None."""
    missing_arguments = (
        find_incomplete_step(statement)
        for candidate in clarification.candidates
        for statement in candidate.interpretations[0]
    )
    quantity = getattr(next(filter(None, missing_arguments), None), "quantity", None)
    return Unit.CENTIMETRE if isinstance(quantity, Quantity) and quantity.number >= 10 else None
