"""Background jobs, such as searches and saves, that must not block a tick or a stop."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import dataclass
from random import Random
from typing import Any

from nlrobot.games.search import use_poll_callback
from nlrobot.session.scheduling.scheduler import Scheduler


def _is_python_exiting() -> bool:
    """Return whether the interpreter is exiting. Some versions join executor threads while the main thread is alive."""
    return getattr(threading, "_SHUTTING_DOWN", False) or not threading.main_thread().is_alive()


@dataclass(eq=False)
class Job:
    job_type: str
    seed: int
    task: Callable[[Job], Any]
    on_success: Callable[[Any], None]
    on_failure: Callable[[BaseException], None]
    fraction_done: float = 0
    cancelled: bool = False
    future: Future[Any] | None = None

    def run(self) -> object:
        self.report_progress(0)
        with use_poll_callback(lambda: self.report_progress(self.fraction_done)):
            return self.task(self)

    def report_progress(self, fraction: float) -> None:
        if self.cancelled or _is_python_exiting():
            raise CancelledError
        self.fraction_done = fraction


class JobScheduler:
    """Runs jobs: immediately in real time, or when time next advances on the virtual clock.

    A cancelled search ends immediately, unless it is the solver's or runs in another process. In that case the next job
    of its type waits for it.
    """

    def __init__(self, scheduler: Scheduler, seed: int) -> None:
        self.realtime = scheduler.is_realtime
        self.pending: list[Job] = []
        self._seed = seed
        self._start_counts: Counter[str] = Counter()
        self._executors: dict[str, Executor] = defaultdict(scheduler.create_executor)

    def reseed(self, seed: int) -> None:
        self._seed, self._start_counts = seed, Counter()

    def generate_seed(self, job_type: str) -> int:
        """Return the next seed for `job_type`. Each type has its own sequence, so that a hint does not affect moves."""
        self._start_counts[job_type] += 1
        return Random(f"{self._seed} {job_type} {self._start_counts[job_type]}").getrandbits(32)

    def start[T](
        self,
        job_type: str,
        task: Callable[[Job], T],
        on_success: Callable[[T], None],
        on_failure: Callable[[BaseException], None],
    ) -> None:
        self.pending.append(job := Job(job_type, self.generate_seed(job_type), task, on_success, on_failure))
        if self.realtime:
            job.future = self._executors[job_type].submit(job.run)

    def submit_detached(self, job_type: str, task: Callable[[], None]) -> None:
        """Run `task` before the next job of `job_type`. In real time, its result and any error are discarded."""
        self._executors[job_type].submit(task)

    def find_job(self, job_type: str) -> Job | None:
        return next((job for job in self.pending if job.job_type == job_type), None)

    def run_pending(self, job_type: str | None = None) -> None:
        """On the virtual clock, run the jobs on the calling thread. Call it with no lock held."""
        for job in () if self.realtime else self._filter_jobs(job_type):
            if not (job.future or job.cancelled):
                job.future = future = Future[object]()
                try:
                    future.set_result(job.run())
                except BaseException as error:
                    future.set_exception(error)
                    if not isinstance(error, Exception):
                        raise

    def deliver_results(self, job_type: str | None = None) -> None:
        for job in self._filter_jobs(job_type):
            if job.future and job.future.done() and not job.cancelled:
                self.pending.remove(job)
                if error := job.future.exception():
                    job.on_failure(error)
                else:
                    job.on_success(job.future.result())

    def cancel(self, job_type: str | None = None) -> bool:
        """Cancel the jobs of `job_type`, or all if None. Return whether there were any."""
        for job in (cancelled_jobs := self._filter_jobs(job_type)):
            job.cancelled = True
            self.pending.remove(job)
        return bool(cancelled_jobs)

    def close(self) -> None:
        self.cancel()
        for executor in self._executors.values():
            executor.shutdown(wait=False, cancel_futures=True)

    def _filter_jobs(self, job_type: str | None) -> list[Job]:
        return [job for job in self.pending if job_type in (None, job.job_type)]
