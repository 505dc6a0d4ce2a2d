"""The real-time scheduler for a single session, which uses dedicated threads."""

import threading
import time
from concurrent.futures import Executor, ThreadPoolExecutor

from nlrobot.runtime.timed_step import TICK_S
from nlrobot.session.scheduling.scheduler import FailureCallback, Scheduler, TickCallback, Ticker

_MAX_LAG_S = 0.5  # older ticks are dropped, as after system sleep


class ThreadScheduler(Scheduler):
    is_realtime = True

    def create_executor(self) -> Executor:
        return ThreadPoolExecutor(1)

    def start_ticker(self, tick: TickCallback, on_failure: FailureCallback) -> Ticker:
        return _ThreadTicker(tick, on_failure)


class _ThreadTicker:
    def __init__(self, tick: TickCallback, on_failure: FailureCallback) -> None:
        self._tick, self._on_failure = tick, on_failure
        self.speed = 1.0
        self._stop_event = threading.Event()
        self._thread = threading.Thread(target=self._run, name="nlrobot-clock", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop_event.set()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _run(self) -> None:
        due_s = time.monotonic() + TICK_S
        while not self._stop_event.wait(max(0, due_s - time.monotonic())):
            try:
                self._tick(True, True)
            except Exception as error:
                self._on_failure(error)
                return
            due_s = max(due_s + TICK_S / self.speed, time.monotonic() - _MAX_LAG_S)
