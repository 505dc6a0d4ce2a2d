"""Runs stop detection and parsing on each typed or spoken line, then publishes its reply."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from nlrobot import limits
from nlrobot.errors import StoppedError, UserFacingError
from nlrobot.ir.games import GameOperation, GameRequest
from nlrobot.ir.statements import CourseOperation, CourseRequest, InputCorrections
from nlrobot.language.errors import RejectionError
from nlrobot.language.resolution.clarification import parse_answers
from nlrobot.language.stop_cues import scan_for_cues
from nlrobot.language.stop_detection import DetectedStop, StopKind, detect_stop
from nlrobot.language.transcript_ranking import Hypotheses, select_transcript
from nlrobot.session.challenges.progress import ChallengeTracker
from nlrobot.session.dispatch.request_dispatcher import RequestDispatcher, RobotSwitcher
from nlrobot.session.dispatch.script_reader import ScriptReader
from nlrobot.session.dispatch.stop_controller import StopController
from nlrobot.session.execution.state import SessionState
from nlrobot.session.input.calibration_dialogue import CalibrationDialogue
from nlrobot.session.input.dialogue import Dialogue, ParsedInput
from nlrobot.session.input.dialogue_state import DialogueState
from nlrobot.session.input.stop_replies import make_stop_requests
from nlrobot.session.planning.requests import RequestLine
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.queries.explanations import Explainer
from nlrobot.session.replies import AnswerType, Reply
from nlrobot.session.scheduling.executor import WorkerError
from nlrobot.session.settings import SessionSettings


@dataclass(frozen=True)
class _Submission:
    text: str
    sequence_number: int
    switch_robot: RobotSwitcher | None
    has_stopped: bool = False  # True if the line stopped the robot, even if its remainder is rejected


@dataclass(frozen=True)
class LineDispatcher:
    _state: SessionState
    _settings: SessionSettings
    _dialogue_state: DialogueState
    _stops: StopController
    _requests: RequestDispatcher
    _scripts: ScriptReader
    _challenges: ChallengeTracker
    _input_lock: threading.Lock = field(
        default_factory=threading.Lock
    )  # serialises input lines; a stop command bypasses it

    @property
    def last_line_was_answer(self) -> bool:
        return self._dialogue_state.answer_type is not AnswerType.NONE

    def is_stop(self, text: str) -> bool:
        """Return whether `text` is a stop, which should bypass any queue."""
        return bool(self._find_stop(text))

    def is_only_a_stop(self, text: str) -> bool:
        """Return whether `text` is a stop that asks for nothing else."""
        stop = self._find_stop(text)
        return bool(stop and stop.is_only_a_stop)

    def submit_line(
        self,
        text: str,
        sequence_number: int | None = None,
        switch_robot: RobotSwitcher | None = None,
        *,
        is_spoken: bool = False,
        is_confident: bool = True,
    ) -> Reply:
        """Parse, plan and commit `text`, and return the reply. Pass `sequence_number` if `text` arrived earlier."""
        stops = self._stops
        sequence_number = sequence_number or stops.next_sequence_number()
        stop = self._find_stop(text)
        if (
            stop and stop.is_only_a_stop
        ):  # A bare stop is always safe, so it runs even with low confidence or an outdated `sequence_number`.
            submission = _Submission(text, max(sequence_number, stops.last_stop_number), switch_robot)
            return self._process_line(submission, partial(self._parse_stop, text, stop))
        if stop:
            stops.stop(
                sequence_number=sequence_number
            )  # Stop first, because the remainder of the line may be slow to parse or be rejected.
        submission = _Submission(text, sequence_number, switch_robot, has_stopped=bool(stop))
        if stops.pause_reason:
            return self._process_line(replace(submission, has_stopped=False), self._reject_while_paused)
        if stop and stop.statements and is_confident:
            return self._process_line(submission, partial(self._parse_stop, text, stop))
        with self._input_lock:
            return self._process_line(submission, partial(self._parse_input, text, is_spoken, is_confident))

    def submit_speech(
        self, candidates: Hypotheses, is_clear: bool, sequence_number: int, switch_robot: RobotSwitcher | None = None
    ) -> Reply | None:
        """Submit the most likely of a recogniser's `candidates`. Return None if there are none."""
        text, is_confident = candidates[0][0] if candidates else "", False
        stop = self._find_stop(text)
        if stop and not stop.is_only_a_stop:
            self._stops.stop(
                sequence_number=sequence_number
            )  # Stop immediately, regardless of which transcript is selected.
        if text and not (stop and stop.is_only_a_stop):
            context, has_prompt = self._state.get_planning_state().context, bool(self._dialogue_state.pending_prompt)
            select = partial(select_transcript, candidates, context, has_prompt)
            text, is_confident = self._settings.workers.run(select, slow=True)
        self._state.add_event("heard", text=text)
        if not text:
            return None
        return self.submit_line(
            text, sequence_number, switch_robot, is_spoken=True, is_confident=is_confident and is_clear
        )

    def _find_stop(self, text: str) -> DetectedStop | None:
        """Return how `text` would stop the robot in its current state, or None."""
        context = self._state.get_planning_state().context
        scan = scan_for_cues(text, context.lexicon)
        if not (scan.cues or scan.is_shouted):
            return None
        with self._state.lock:
            is_active = self._input_lock.locked() or self._state.is_running
            is_active |= bool(scan.stop_words) and self._state.has_armed_rules
        detect = partial(detect_stop, text, scan, context)
        if scan.opening_cues or (len(text) <= limits.MAX_STOP_LENGTH and (is_active or scan.stop_words)):
            stop = detect()  # Run on the calling thread, to avoid waiting for a worker.
        else:
            try:
                stop = self._settings.workers.run(detect, slow=True) if is_active else None
            except WorkerError:
                stop = DetectedStop(StopKind.CUE, scan)
        if not stop or stop.is_unconditional:
            return stop
        may_be_answer = self._dialogue_state.pending_prompt and not (scan.is_shouted or scan.stop_words)
        is_answer = may_be_answer and any(answer is False for answer in parse_answers(text))
        return stop if is_active and not is_answer else None

    def _parse_stop(self, text: str, stop: DetectedStop, dialogue: Dialogue) -> ParsedInput:
        if stop.statements:
            return dialogue.build_requests([*stop.statements])
        with self._state.lock:
            activity = Explainer(self._state.loop, dialogue.state.rulebook).describe_activity()
        return ParsedInput(make_stop_requests(text, stop, activity), chosen_line="stop")

    def _parse_input(self, text: str, is_spoken: bool, is_confident: bool, dialogue: Dialogue) -> ParsedInput:
        parsed_input = dialogue.parse_input(text, self._dialogue_state.pending_prompt, is_spoken, is_confident)
        match [request for request in parsed_input.requests if not isinstance(request, InputCorrections)]:
            case [CourseRequest() as request]:
                pass
            case [GameRequest(GameOperation.HINT)] if dialogue.challenges and dialogue.state.grammar_start != "in_game":
                request = CourseRequest(CourseOperation.HINT)
            case _:
                return parsed_input
        requests = self._challenges.handle_request(
            request, dialogue.state, self._state.log, dialogue.loader.load_script
        )
        return parsed_input._replace(requests=requests, is_challenge_request=True)

    def _reject_while_paused(self, _: Dialogue) -> ParsedInput:
        raise StoppedError(self._stops.pause_reason)

    def _process_line(self, submission: _Submission, parse: Callable[[Dialogue], ParsedInput]) -> Reply:
        text, sequence_number = submission.text, submission.sequence_number
        if self._state.policy.records_replay:
            self._state.add_event("typed", text=text[: limits.MAX_BLOCK_LENGTH])
        planning_state = self._state.get_planning_state()
        try:
            with self._scripts.open_loader(planning_state, sequence_number) as loader:
                challenges = (*self._challenges.challenges.values(),) if self._challenges.current else ()
                history = self._dialogue_state.history
                dialogue = Dialogue(planning_state, loader, self._create_calibration, history, challenges)
                parsed_input = parse(dialogue)
            line = RequestLine(parsed_input.requests, (parsed_input.chosen_line or text).strip())
            publish = partial(self._publish_reply, submission, parsed_input, planning_state)
            return self._requests.execute(line, sequence_number, publish, submission.switch_robot)
        except RejectionError as rejection:
            reply = dialogue.make_rejection_reply(rejection, text)
        except UserFacingError as error:
            reply = Reply("refused", str(error))
        with self._state.lock:
            if is_cancelled := self._stops.is_cancelled(sequence_number):
                reply = replace(reply, suggestions=[])
            parsed_input = ParsedInput((), self._dialogue_state.pending_prompt if is_cancelled else None)
            return (
                reply if self._state.is_closed else self._publish_reply(submission, parsed_input, planning_state, reply)
            )

    def _publish_reply(
        self, submission: _Submission, parsed_input: ParsedInput, previous_state: PlanningState, reply: Reply
    ) -> Reply:
        text, replay = parsed_input.chosen_line or submission.text, self._state.log.replay
        self._dialogue_state.update_history(text, parsed_input, previous_state, reply)
        if submission.has_stopped and reply.status in ("refused", "question"):
            reply = Reply("ok", f"Stopped, but I've done none of the rest. {reply.text}", None, reply.suggestions)
            text = "stop"
        self._dialogue_state.update_prompt(parsed_input, reply)
        if parsed_input.is_challenge_request:
            replay.add_challenge_line(text, parsed_input.requests)
        else:
            replay.add_typed_line(
                text, parsed_input.requests, reply.status, self._dialogue_state.answer_type, previous_state
            )
        self._state.events.add_reply(reply)
        return reply

    def _create_calibration(self) -> CalibrationDialogue:
        robot = self._state.robot
        if not robot.calibrator:
            raise RejectionError("I need no calibrating.")
        return CalibrationDialogue(robot, robot.calibrator, self._settings.database)
