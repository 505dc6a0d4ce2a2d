"""The scheduler interface, which is a session's only source of concurrency, and its virtual-clock default."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Protocol

# Called with `(should_notify, blocking)`. Returns False if the tick did not run.
TickCallback = Callable[[bool, bool], bool]
FailureCallback = Callable[[Exception], None]


class Ticker(Protocol):
    speed: float  # as a multiple of real time

    def stop(self) -> None: ...


class InlineExecutor(Executor):
    """Runs each task on the calling thread, before `submit` returns."""

    def submit[T, **P](self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = Future[T]()
        future.set_result(function(*args, **kwargs))
        return future


class Scheduler:
    """The virtual clock: time passes only in `Session.wait`, and no thread is started."""

    is_realtime = False

    def create_executor(self) -> Executor:
        """Return an executor that runs its tasks one at a time, in order."""
        return InlineExecutor()

    def start_ticker(self, tick: TickCallback, on_failure: FailureCallback) -> Ticker | None:
        """Start calling `tick` every TICK_S, or return None if there is no real-time clock."""
        return None
