"""Plans and commits lines against the live state: typed lines immediately, queued lines when they are due."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from nlrobot.files import FileError, stage_write
from nlrobot.ir.statements import Command, GiveAnswer, PressKey
from nlrobot.language.errors import RejectionError
from nlrobot.runtime.timed_step import TICK_S
from nlrobot.session.execution.effect_executor import EffectExecutor
from nlrobot.session.execution.state import SessionState
from nlrobot.session.planning.effects import DeferredRequest, DismissMoveQuestion, LinePlan
from nlrobot.session.planning.planner import plan_line
from nlrobot.session.planning.requests import PassiveRequest, Request, RequestLine
from nlrobot.session.queries.robot_state import get_query_sensors
from nlrobot.session.replies import Reply, merge_replies
from nlrobot.session.scheduling.jobs import Job

SAVE_JOB = "save"

ReplyPublisher = Callable[[Reply], Reply]  # publishes a reply and returns it as published


@contextmanager
def stage_files(plan: LinePlan) -> Iterator[None]:
    """Write all of `plan.files` if the block succeeds, or else none. Raises `FileError`."""
    with ExitStack() as stack:
        for file in {file.path: file for file in plan.files}.values():
            stack.enter_context(stage_write(file.path, file.data() if callable(file.data) else file.data))
            if not file.overwrite and file.path.exists():
                raise FileError(f"{file.path} is there already, so I have left it alone.")
        yield


class LineRunner:
    """Plans and commits lines. Call every method with the session lock held."""

    def __init__(self, state: SessionState, executor: EffectExecutor) -> None:
        self._state, self._executor = state, executor
        self._saved_line: RequestLine | None = None  # the last line whose files were written
        self._sensor_refresh: tuple[RequestLine, threading.Event] | None = None

    def plan_requests(self, requests: tuple[Request, ...], typed: bool) -> LinePlan:
        """Plan `requests` for execution now. Raises `RejectionError`."""
        return plan_line(requests, self._state.get_planning_state(), typed)

    def commit_typed_line(self, line: RequestLine, plan: LinePlan, publish: ReplyPublisher) -> Reply:
        """Apply `plan`, and publish the reply to `line` before the events that it causes."""
        events = self._state.events
        self._state.log.record_source(line)
        with events.buffer_events() as buffered_events:
            reply = merge_replies(self._apply_plan(plan, line.text, typed=True, acknowledged=False))
        reply = publish(reply)
        events.publish(buffered_events)
        self.run_ready_lines()
        return reply

    def run_ready_lines(self) -> None:
        """Start the timed lines that are due and the queued lines that are ready."""
        state = self._state
        queue, loop = state.queue, state.loop
        if loop.tasks.interpreters and loop.tasks.is_busy:
            state.log.last_busy_s = loop.t
        for _ in range(state.policy.max_lines_per_tick if queue.queued or queue.timed else 0):
            if state.jobs.pending and queue.is_game_request_due(loop.t):
                queue.delay_timed_lines(
                    TICK_S
                )  # Delay the line until the pending job ends, because it was originally typed after the robot's move.
                return
            if line := queue.pop_due_line(loop.t):
                self._run_line(line)
            elif queue.queued and self._is_line_ready(queue.queued[0]):
                self._run_line(queue.queued.popleft())
            else:
                break
        if state.script_tracker.progress.stage and not state.is_busy and state.script_tracker.finish():
            state.log.replay.add_script_line(RequestLine((), "stop"), True, state.grammar_start)

    def _is_line_ready(self, line: RequestLine) -> bool:
        """Return whether `line` may run: nothing else is running, and the sensors that it queries are fresh."""
        state = self._state
        if state.has_running_work:
            return isinstance(line.requests[0], GiveAnswer) and bool(state.loop.prompting_interpreter)
        if not self._sensor_refresh or self._sensor_refresh[0] is not line:
            self._sensor_refresh = line, state.robot.refresh(get_query_sensors(line.requests, state.robot.capabilities))
        return self._sensor_refresh[1].is_set()

    def _run_line(self, line: RequestLine) -> None:
        state = self._state
        is_typed = line.at_s is not None  # a timed line replays a typed one
        try:
            plan = self.plan_requests(line.requests, is_typed)
        except RejectionError as rejection:
            self._reject_line(line, rejection.text)
            return
        if plan.files and line is not self._saved_line:
            self._start_save_job(line, plan)
            return
        state.log.record_source(line)
        state.log.replay.add_script_line(line, True, state.grammar_start)
        state.script_tracker.on_line(line.location)
        # "Again" refers to the last command entered, not the last one started.
        if not any(isinstance(request, PressKey) for request in line.requests):
            plan = plan._replace(focus=plan.focus._replace(last_command=state.focus.last_command))
        with state.events.buffer_events() as buffered_events:
            replies = self._apply_plan(plan, line.text, is_typed, line.acknowledged)
        if replies or not line.acknowledged:
            # A script line has no user to select a suggestion.
            script_line = "" if line.acknowledged else line.text
            state.events.add_reply(replace(merge_replies(replies), suggestions=[]), script_line)
        state.events.publish(buffered_events)

    def _start_save_job(self, line: RequestLine, plan: LinePlan) -> None:
        """Write `plan.files` in a job. `line` is requeued first, so that a stop can suspend it."""

        def write_files(_: Job) -> RequestLine:
            with stage_files(plan):
                return line

        def on_success(line: RequestLine) -> None:
            self._saved_line = line

        def on_failure(error: BaseException) -> None:
            self._reject_line(line, str(error) if isinstance(error, FileError) else repr(error))

        self._state.queue.queued.appendleft(line)
        self._state.jobs.start(SAVE_JOB, write_files, on_success, on_failure)

    def _reject_line(self, line: RequestLine, reason: str) -> None:
        state = self._state
        state.queue.queued.clear()  # later script lines depend on this one
        state.script_tracker.on_failure(line.location, reason)
        state.log.replay.add_script_line(line, False, state.grammar_start)
        state.events.add_reply(Reply("refused", reason), line.text)

    def _apply_plan(self, plan: LinePlan, text: str, typed: bool, acknowledged: bool) -> list[Reply]:
        """Apply the effects of the line `text`. If `acknowledged`, omit the replies to commands and deferrals."""
        state = self._state
        queue = state.queue
        state.log.record_effects(text, plan.effects, state.get_planning_state(), state.loop.tasks.is_busy)
        state.focus = plan.focus
        replies: list[Reply] = []
        final_replies: list[Reply] = []  # `replies` without the replies to deferred requests
        older_line_count, error_count = len(queue.queued), state.error_count
        for effect in plan.effects:
            reply = self._executor.apply_effect(effect, typed)
            older_line_count = min(older_line_count, len(queue.queued))
            if reply and not (acknowledged and isinstance(effect, Command | DeferredRequest)):
                replies.append(reply if isinstance(reply, Reply) else Reply("ok", reply))
                final_replies += [] if isinstance(effect, DeferredRequest) else replies[-1:]
            if not isinstance(effect, PassiveRequest | DeferredRequest | DismissMoveQuestion):
                state.loop.update()
        if not plan.deferred or state.error_count > error_count:
            return replies
        # The deferred part of a started line runs directly after any script that it loaded.
        insert_index = len(queue.queued) - (older_line_count if plan.has_started else 0)
        if not (insert_index or state.has_running_work) and (next_plan := self._plan_deferred(plan.deferred, typed)):
            return final_replies + self._apply_plan(next_plan, "", typed, acknowledged)
        queue.queued.insert(insert_index, RequestLine(plan.deferred, acknowledged=True))
        return replies

    def _plan_deferred(self, deferred_requests: tuple[Request, ...], is_typed: bool) -> LinePlan | None:
        """Plan `deferred_requests` after a step that took zero time. Return None if they must be queued instead."""
        try:
            plan = self.plan_requests(deferred_requests, is_typed)
        except RejectionError:
            return None
        return None if plan.files or plan.is_question or plan.deferred == deferred_requests else plan
