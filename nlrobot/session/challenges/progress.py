"""A pupil's challenge progress: the current challenge and the results."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import Any, assert_never

from nlrobot.files import FileError
from nlrobot.ir import statements as ir
from nlrobot.ir.actions import SetPen
from nlrobot.ir.statements import CourseOperation
from nlrobot.language.errors import RejectionError
from nlrobot.session.challenges import goals
from nlrobot.session.challenges.challenge import Challenge, load_builtin_challenges
from nlrobot.session.challenges.grader import Verdict, grade_trials
from nlrobot.session.challenges.submissions import Submission
from nlrobot.session.history.command_log import CommandLog
from nlrobot.session.persistence.parts import PartStore
from nlrobot.session.planning.requests import ChallengeProgress, EnterWorld, Request, Script, SetChallengeProgress
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import Reply, make_answer

_ScriptReader = Callable[[Path, str], Script]
_MAX_ANSWER_LENGTH, _MAX_ATTEMPTS = 5_000, 10
_USAGE_HINT = 'Say "hint", "try again" or "check my answer".'
_RESULTS_OWNER = "challenges"


def load_results(store: PartStore) -> dict[str, Any]:
    """Return the terminal user's results by challenge name."""
    return {name: json.loads(payload) for name, payload in store.load_parts(_RESULTS_OWNER).items()}


def save_result(store: PartStore, progress: ChallengeProgress, name: str) -> None:
    store.save_parts({_RESULTS_OWNER: {name: json.dumps(_get_result(progress, name))}})


def record_verdict(progress: ChallengeProgress, name: str, verdict: Verdict, program: str) -> ChallengeProgress:
    previous_result = progress["results"].get(name, {})
    attempt_count = previous_result.get("tries", 0) + 1
    latest_attempt = {"number": attempt_count, "verdict": verdict.text, "answer": program[:_MAX_ANSWER_LENGTH]}
    attempts = [*previous_result.get("attempts", ()), latest_attempt | {"merit": verdict.passed + verdict.has_star}]
    best_attempt = max(reversed(attempts), key=itemgetter("merit"))
    result = previous_result | {
        "passed": verdict.passed or previous_result.get("passed", False),
        "star": verdict.has_star or previous_result.get("star", False),
        "tries": attempt_count,
        "attempts": [
            attempt
            for attempt in attempts
            if attempt is best_attempt or attempt_count - attempt["number"] < _MAX_ATTEMPTS
        ],
    }
    return progress | {"results": progress["results"] | {name: result}}


class ChallengeTracker:
    """Handles challenge requests. Methods may block, so call them with no lock held."""

    def __init__(
        self,
        get_progress: Callable[[], ChallengeProgress],
        grade: Callable[[Challenge, Submission], Verdict],
        count_training_games: Callable[[], int],
        store: PartStore | None,  # shared with other chats, so it is read on each request
    ) -> None:
        self._get_progress = get_progress
        self.assigned: tuple[Challenge, ...] = ()  # assigned by a teacher; selected before the built-in challenges
        self._grade, self._count_training_games, self._store = grade, count_training_games, store
        self._last_graded: tuple[Submission, int] | None = None  # (submission, index of the world to replay)

    @property
    def progress(self) -> ChallengeProgress:
        return self._get_progress()

    @property
    def challenges(self) -> dict[str, Challenge]:
        """All challenges by name, in a numbering that assignments do not change."""
        return load_builtin_challenges() | {challenge.name: challenge for challenge in self.assigned}

    @property
    def current(self) -> Challenge | None:
        return self.challenges.get(name) if (name := self.progress["current"]) else None

    def handle_request(
        self, request: ir.CourseRequest, state: PlanningState, command_log: CommandLog, read_script: _ScriptReader
    ) -> tuple[Request, ...]:
        """Return the requests that implement `request`. Raises `RejectionError`."""
        if not state.capabilities.is_simulated:
            raise RejectionError("Challenges are for the simulator.")
        progress = self.progress
        if self._store:
            with suppress(FileError):  # `_save_result` reports the error
                progress = progress | {"results": load_results(self._store)}
        operation, challenge = request.operation, self.current
        if operation is CourseOperation.LIST:
            return (make_answer(self._format_challenge_list(progress)),)
        if operation is CourseOperation.START or operation is CourseOperation.NEXT:
            return self._start_challenge(self._select_challenge(request, progress), progress, state)
        if not challenge:
            raise RejectionError("We aren't doing a challenge.", "give me a challenge")
        match operation:
            case CourseOperation.TASK:
                return (make_answer(f"{challenge.title}. {challenge.task}"),)
            case CourseOperation.HINT:
                return self._show_next_hint(challenge, progress)
            case CourseOperation.RETRY:
                text = "I am back at the start, with no orders. Your rules and words stay."
                return *_plan_pen_up(state), EnterWorld(challenge.trials[0][0], text=text, reset_odometry=True)
            case CourseOperation.CHECK:
                _check_start_state(challenge, state, command_log)
                return self._grade_submission(
                    challenge, Submission.from_chat(state.rulebook, command_log.entries), progress, state
                )
            case CourseOperation.WATCH:
                return self._replay_submission(challenge, read_script)
            case CourseOperation.LEAVE:
                reply = Reply("ok", 'OK. To go on with them later, say "give me a challenge".')
                return SetChallengeProgress(progress | {"current": ""}), reply
            case _:
                assert_never(operation)

    def get_summary(self) -> dict[str, Any]:
        current_challenge, results = self.current, self.progress["results"]
        result = _get_result(self.progress, current_challenge.name) if current_challenge else {}
        return {
            "title": current_challenge and current_challenge.title,
            "task": current_challenge and current_challenge.task,
            "passed": result.get("passed", False),
            "star": result.get("star", False),
            "done": sum(challenge_result.get("passed", False) for challenge_result in results.values()),
        }

    def _select_challenge(self, request: ir.CourseRequest, progress: ChallengeProgress) -> Challenge:
        names = [*self.challenges]
        if request.number is not None:
            if not 1 <= request.number <= len(names):
                raise RejectionError(f"The challenges go from 1 to {len(names)}.", "list the challenges")
            return self.challenges[names[request.number - 1]]
        names = [*dict.fromkeys([*(challenge.name for challenge in self.assigned), *names])]
        if request.operation is CourseOperation.NEXT and self.current:
            index = names.index(self.current.name) + 1
            names = names[index:] + names[:index]
        if not (
            name := next((candidate for candidate in names if not _get_result(progress, candidate).get("passed")), None)
        ):
            raise RejectionError("You have done them all! Pick one to do again.", "list the challenges")
        return self.challenges[name]

    def _start_challenge(
        self, challenge: Challenge, progress: ChallengeProgress, state: PlanningState
    ) -> tuple[Request, ...]:
        self._last_graded = None
        number, world_count = [*self.challenges].index(challenge.name) + 1, len(challenge.trials)
        text = f"Challenge {number}: {challenge.title}. {challenge.task}"
        text += f" I'll try your answer in {world_count} different worlds." * (world_count > 1)
        has_rules = any(not entry.paused for entry in state.rulebook.table)
        pause_requests = [ir.EditRules(ir.RuleEditType.PAUSE, ())] if has_rules else []
        enter_world = EnterWorld(challenge.trials[0][0], text=text, reset_odometry=True)
        set_current = SetChallengeProgress(progress | {"current": challenge.name})
        return set_current, *pause_requests, *_plan_pen_up(state), enter_world, Reply("ok", _USAGE_HINT)

    def _format_challenge_list(self, progress: ChallengeProgress) -> str:
        lines = ['Say "challenge" and a number, to pick one:']
        for number, (name, challenge) in enumerate(self.challenges.items(), 1):
            result = _get_result(progress, name)
            badge = " ★" if result.get("star") else " ✓" if result.get("passed") else ""
            lines.append(f"  {number}. {challenge.title}{badge}")
        return "\n".join(lines)

    def _show_next_hint(self, challenge: Challenge, progress: ChallengeProgress) -> tuple[Request, ...]:
        if not challenge.hints:
            return (make_answer("This challenge has no hints."),)
        result = _get_result(progress, challenge.name)
        number = result.get("hints", 0) % len(challenge.hints) + 1
        progress = progress | {"results": progress["results"] | {challenge.name: result | {"hints": number}}}
        text = f"Hint {number} of {len(challenge.hints)}: {challenge.hints[number - 1]}"
        return SetChallengeProgress(progress), make_answer(text + self._save_result(challenge, progress))

    def _grade_submission(
        self, challenge: Challenge, submission: Submission, progress: ChallengeProgress, state: PlanningState
    ) -> tuple[Request, ...]:
        if challenge.python:
            command = f"nlrobot run mine.py --challenge {challenge.name}"
            raise RejectionError(f"This one is in Python, so check it in a terminal: {command}")
        if (goal := challenge.trials[0][1]).is_game_goal:
            failure_reason = goals.find_game_failure(
                goal, state.games.scores if state.games else {}, self._count_training_games()
            )
            verdict = grade_trials(challenge, lambda *_: failure_reason, None)
        else:
            verdict = self._grade(challenge, submission)
            self._last_graded = submission, verdict.world_index
        progress = record_verdict(progress, challenge.name, verdict, submission.format_program(challenge))
        suggestions = ["next challenge"] if verdict.passed else ["try again", "watch it", "hint"]
        if not verdict.passed and (goal.is_game_goal or not submission.has_actions(challenge)):
            suggestions = ["hint"]
        text = verdict.text + self._save_result(challenge, progress)
        return SetChallengeProgress(progress), Reply("answer", text, verdict.passed, suggestions)

    def _replay_submission(self, challenge: Challenge, read_script: _ScriptReader) -> tuple[Request, ...]:
        if not self._last_graded:
            raise RejectionError("There is nothing to watch yet.", "check my answer")
        submission, world_index = self._last_graded
        if not submission.has_actions(challenge):
            raise RejectionError("There is nothing to watch: that answer does nothing.", "hint")
        # Skip the first line: the session already has its rules and definitions.
        script = replace(submission.script, lines=submission.script.lines[1:])
        if challenge.test_commands:
            script = read_script(Path(challenge.name), "\n".join(challenge.test_commands))
            if script.errors:
                message = script.errors[0].message
                raise RejectionError(f'I was told "{challenge.test_commands[0]}" {message}', "hint")
        enter_world = EnterWorld(challenge.trials[world_index][0], text="Here is what I did.", reset_odometry=True)
        return enter_world, *([script] if script.lines else [])

    def _save_result(self, challenge: Challenge, progress: ChallengeProgress) -> str:
        """Persist the result of `challenge`; return an error message, or "" on success."""
        try:
            if self._store:
                save_result(self._store, progress, challenge.name)
        except FileError as error:
            return f" {error}"
        return ""


def _get_result(progress: ChallengeProgress, name: str) -> dict[str, Any]:
    result: dict[str, Any] = progress["results"].get(name, {})
    return result


def _check_start_state(challenge: Challenge, state: PlanningState, command_log: CommandLog) -> None:
    """Raise `RejectionError` if the run did not begin at the start pose, since grading would not reproduce it."""
    is_challenge_world = state.scene.world.name in {world.name for world, _ in challenge.trials}
    ignores_commands = challenge.test_commands or challenge.python or challenge.trials[0][1].is_game_goal
    if not (ignores_commands or (is_challenge_world and command_log.began_at_start_pose)):
        message = "I have been moved or restarted since the start, so I can't check that."
        raise RejectionError(message, suggestions=("try again",))


def _plan_pen_up(state: PlanningState) -> list[Request]:
    """Return a pen-up command if the pen is down: grading starts with the pen up."""
    return [ir.Command(SetPen(False))] if state.switches["pen"] else []
