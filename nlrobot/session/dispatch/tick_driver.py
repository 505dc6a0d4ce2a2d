"""Advances a session's time: in `wait` on the virtual clock, or from the scheduler's ticker in real time."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nlrobot.runtime.timed_step import TICK_S, TICKS_PER_SECOND
from nlrobot.runtime.trace import SystemCause
from nlrobot.session.dispatch.stop_controller import StopController
from nlrobot.session.execution.line_runner import SAVE_JOB, LineRunner
from nlrobot.session.execution.state import SessionState
from nlrobot.session.scheduling.scheduler import FailureCallback, Scheduler, Ticker

_WAIT_TIMEOUT_S = 3600
_MAX_TICKS_PER_FRAME = 20  # bounds the redraw interval when the ticker lags


class TickDriver:
    def __init__(self, state: SessionState, runner: LineRunner, stops: StopController, reconnects: bool) -> None:
        self.link_failed = False
        self.is_paused = False  # applies only in real time
        self.on_tick: Callable[[], None] = lambda: None
        self.tick = state.loop.tick  # real time only; DirectControl replaces it
        self.ticker: Ticker | None = None  # None on the virtual clock
        self._state, self._runner, self._stops, self._reconnects = state, runner, stops, reconnects
        self._loop, self._jobs, self._lock = state.loop, state.jobs, state.lock
        self._remainder_s = 0.0  # fraction of a tick carried over to the next `wait`

    @property
    def has_ended(self) -> bool:
        return self._state.is_closed or (self.link_failed and not self._reconnects)

    def start(self, scheduler: Scheduler, on_failure: FailureCallback) -> None:
        self.ticker = scheduler.start_ticker(self._run_real_time_tick, on_failure)

    def wait(self, seconds: float) -> None:
        if not 0 <= seconds < math.inf:
            raise ValueError(f"seconds must be 0 or more, not {seconds}")
        tick_count = math.floor((self._remainder_s + seconds) / TICK_S + 1e-6)
        self._remainder_s += seconds - tick_count * TICK_S
        context = self._loop.context
        last_tick = context.ticks + tick_count
        self._advance_until(lambda: context.ticks >= last_tick)

    def wait_for_commands(self, from_due_time: bool) -> None:
        """Wait up to an hour, counted from the commands' expected end if `from_due_time`."""
        state, loop, start_s = self._state, self._loop, self._loop.t

        def is_done() -> bool:
            timeout_start_s = max(start_s, state.due_s) if from_due_time else start_s
            return not state.is_busy or loop.t > timeout_start_s + _WAIT_TIMEOUT_S or bool(loop.prompting_interpreter)

        self._advance_until(is_done)
        if state.is_busy and not (state.is_closed or loop.prompting_interpreter):
            raise TimeoutError("The robot was still not done after an hour of its time.")

    def forward_notices(self) -> None:
        for notice_type, text in self._state.robot.drain_notices():
            if notice_type == "warning":
                self._state.events.add("warning", text=text)
            else:
                self.link_failed = notice_type == "lost"
                self._stops.stop(permanent=True, reason=SystemCause.LINK)
                self._state.events.add("link", state=notice_type, text=text)

    def _advance_until(self, is_done: Callable[[], bool]) -> None:
        step: Callable[[], object] = self._process_pending
        while True:
            self._jobs.run_pending()
            try:
                self._lock.acquire()
                if not self._state.is_closed:
                    step()
                if self.has_ended or is_done():
                    return
            finally:
                # A signal's exception can leave `Condition.wait` with the lock already released.
                with suppress(RuntimeError):
                    self._lock.release()
            if self.ticker:
                step = partial(self._lock.wait, 1)  # with no timeout, Windows would miss Ctrl-C
            elif self._jobs.find_job(SAVE_JOB):  # on the virtual clock, writing a file takes no time
                step = self._process_pending
            else:
                step = partial(self._run_virtual_ticks, is_done)

    def _run_virtual_ticks(self, is_done: Callable[[], bool]) -> None:
        """Run at most one second of ticks, since the session lock is held."""
        for _ in range(TICKS_PER_SECOND):
            self._loop.tick()
            self._process_pending()
            if self._jobs.pending or is_done():
                return

    def _run_real_time_tick(self, should_notify: bool, blocking: bool) -> bool:
        """Run one tick. Return False if the session lock could not be acquired."""
        state = self._state
        if not self._lock.acquire(blocking):
            return False
        try:
            if not state.is_closed:
                self.forward_notices()
                if not self.is_paused:
                    self.tick()
                    self._process_pending()
                    state.log.replay.record_tick(self._loop.is_idle and not state.is_busy)
                if self.ticker:
                    self.ticker.speed = state.time_speed or 1
                if should_notify or self._loop.ticks % _MAX_TICKS_PER_FRAME == 0:
                    self.on_tick()
                    self._lock.notify_all()
        finally:
            self._lock.release()
        return True

    def _process_pending(self) -> None:
        if self._jobs.pending:
            self._jobs.deliver_results()
        self._runner.run_ready_lines()
