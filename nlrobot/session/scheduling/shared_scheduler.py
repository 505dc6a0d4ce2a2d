"""One real-time scheduler for all simulated robots on a server.

With a thread per robot, most time is lost to contention for the GIL. Even one thread delays each socket write, so fast
ticks run on the event loop.
"""

import asyncio
import threading
import time
from dataclasses import dataclass, field

from nlrobot.runtime.timed_step import TICK_S
from nlrobot.session.scheduling.scheduler import FailureCallback, TickCallback
from nlrobot.session.scheduling.thread_scheduler import ThreadScheduler

_POLL_INTERVAL_S, _TIME_SLICE_S = 0.01, 0.006
_MAX_LAG_S = 2  # maximum lag to catch up on: covers load spikes but not system sleep
_ROBOTS_PER_LOAD_LEVEL, _BATCH_SIZES = 50, (1, 2, 5)
_MAX_CPU_FRACTION = 0.1  # fraction of one CPU per robot
_SLOW_TICK_S, _SLOW_PERIOD_S, _PROFILING_PERIOD_S = 0.01, 10, 1


@dataclass(eq=False)
class TickSubscription:
    tick: TickCallback
    on_failure: FailureCallback
    speed: float = 1
    stopped: bool = False
    due_s: float = field(default_factory=lambda: time.monotonic() + TICK_S)
    slow_until_s: float = 0
    profile_until_s: float = 0
    tick_lock: threading.Lock = field(default_factory=threading.Lock)

    def stop(self) -> None:
        self.stopped = True

    def try_run_due_ticks(self, now_s: float) -> None:
        if self.due_s <= now_s and self.tick_lock.acquire(blocking=False):
            self.run_due_ticks(now_s)
            self.tick_lock.release()

    def run_due_ticks(self, now_s: float) -> None:
        self.due_s = max(self.due_s, now_s - _MAX_LAG_S)
        while self.due_s <= now_s and not self.stopped:
            # Reading CPU time can cause a context switch, so read it only after a tick was slow by wall-clock time.
            is_profiled = now_s < self.profile_until_s
            clock = time.thread_time if is_profiled else time.perf_counter
            start_s = clock()
            try:
                if not self.tick(self.due_s + TICK_S / self.speed > now_s, False):
                    return
            except Exception as error:
                self.stop()
                self.on_failure(error)
            elapsed_s = clock() - start_s
            if elapsed_s / _MAX_CPU_FRACTION > TICK_S / self.speed:
                self.profile_until_s = now_s + _PROFILING_PERIOD_S
            elapsed_s *= (
                is_profiled  # Ignore wall-clock measurements, which include time spent waiting for other threads.
            )
            self.due_s += max(TICK_S / self.speed, elapsed_s / _MAX_CPU_FRACTION)
            if elapsed_s > _SLOW_TICK_S:
                self.slow_until_s = now_s + _SLOW_PERIOD_S
                return


class SharedScheduler(ThreadScheduler):
    """A shared scheduler that moves robots with slow ticks to one thread, where they delay only each other."""

    def __init__(self) -> None:
        self._subscriptions: tuple[TickSubscription, ...] = ()
        self._lock = threading.Lock()
        self._closed_event = threading.Event()
        threading.Thread(target=self._run_slow_ticks, name="nlrobot-clock", daemon=True).start()

    @property
    def load_level(self) -> int:
        """The load level, from 0 to 2, by subscription count."""
        return (len(self._subscriptions) > _ROBOTS_PER_LOAD_LEVEL) + (
            len(self._subscriptions) > 2 * _ROBOTS_PER_LOAD_LEVEL
        )

    def start_ticker(self, tick: TickCallback, on_failure: FailureCallback) -> TickSubscription:
        subscription = TickSubscription(tick, on_failure)
        with self._lock:
            self._subscriptions = (
                *(other_subscription for other_subscription in self._subscriptions if not other_subscription.stopped),
                subscription,
            )
        return subscription

    def close(self) -> None:
        self._closed_event.set()

    async def run_fast_ticks(self) -> None:
        while not self._closed_event.is_set():
            start_s = slice_start_s = time.monotonic()
            subscriptions = self._select_subscriptions(is_slow=False)
            # Under load, batch each robot's ticks: all but the first hit the CPU cache.
            slack_s = TICK_S * (_BATCH_SIZES[self.load_level] - 1)
            for subscription in subscriptions:
                if subscription.due_s + slack_s <= slice_start_s:
                    subscription.try_run_due_ticks(slice_start_s)
                if time.monotonic() > slice_start_s + _TIME_SLICE_S:  # yield to request handlers
                    await asyncio.sleep(0)
                    slice_start_s = time.monotonic()
            await asyncio.sleep(start_s + (_POLL_INTERVAL_S if self._subscriptions else TICK_S) - time.monotonic())

    def _run_slow_ticks(self) -> None:
        while not self._closed_event.wait(_POLL_INTERVAL_S if self._select_subscriptions(is_slow=True) else TICK_S):
            for subscription in self._select_subscriptions(is_slow=True):
                subscription.try_run_due_ticks(time.monotonic())

    def _select_subscriptions(self, is_slow: bool) -> list[TickSubscription]:
        now_s = time.monotonic()
        return [subscription for subscription in self._subscriptions if (subscription.slow_until_s > now_s) == is_slow]
