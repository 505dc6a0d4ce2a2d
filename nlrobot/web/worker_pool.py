"""Process pools for parsing, search and rendering. Slow jobs have separate pools, so that they do not delay replies."""

import gc
import itertools
import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, MutableSequence
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import cast

from nlrobot import limits
from nlrobot.language.errors import RejectionError
from nlrobot.session.scheduling.executor import ProgressCallback, WorkerError, Workers, preload_grammar

_SLEEP_RATIO, _MAX_SLEEP_S = 9, 0.1
_PROGRESS_INTERVAL_S = 0.1
_MP_CONTEXT = multiprocessing.get_context("spawn")

# Memory shared with the long-job worker: the current job ID, its fraction done, and the ID of a cancelled job.
_JobState = MutableSequence[float]
_JOB_ID, _FRACTION_DONE, _CANCELLED_JOB_ID = range(3)
_job_states: list[_JobState] = []  # set in worker processes


class _RestartingPool:
    """A process pool that starts workers lazily, and is recreated if one dies."""

    def __init__(self, process_count: int, niceness: int, job_state: _JobState | None = None) -> None:
        self._create_pool = partial(
            ProcessPoolExecutor, process_count, _MP_CONTEXT, _init_worker, (niceness, job_state)
        )
        self.pool = self._create_pool()
        self._pool_lock = threading.Lock()
        self._is_closed = False

    def run[T](self, func: Callable[[], T], on_poll: Callable[[], None] | None = None) -> T:
        """Run `func` in a worker, retrying once if it dies. `func` must have no side effects."""
        for _ in range(2):
            pool = self.pool
            try:
                future = self._submit(pool, func)
                while on_poll and wait([future], _PROGRESS_INTERVAL_S).not_done:
                    on_poll()
                return future.result()
            except BrokenProcessPool:
                with self._pool_lock:
                    if self.pool is pool and not self._is_closed:
                        self.pool = self._create_pool()
            except CancelledError:
                break
        raise _make_worker_error(self._is_closed)

    def close(self) -> None:
        with self._pool_lock:
            self._is_closed = True
            self.pool.shutdown(wait=False, cancel_futures=True)

    def _submit[T](self, pool: ProcessPoolExecutor, func: Callable[[], T]) -> Future[T]:
        with self._pool_lock:
            if self._is_closed:
                raise CancelledError
            return pool.submit(func)


class _PipePool:
    """A process pool whose callers communicate with workers directly over pipes.

    ProcessPoolExecutor passes each call through two extra threads, which under load costs more than the parsing.
    """

    def __init__(self, process_count: int) -> None:
        self._idle_pipes = SimpleQueue[Connection | None]()  # None represents a worker that has not been started
        self._process_count, self._is_closed = process_count, False
        for _ in range(process_count):
            self._idle_pipes.put(None)

    def warm_up(self) -> None:
        pipes = [self._idle_pipes.get() or self._start_worker() for _ in range(self._process_count)]
        for pipe in pipes:
            pipe.send(_warm_up_worker)
        for pipe in pipes:
            pipe.recv()
            self._idle_pipes.put(pipe)

    def run[T](self, func: Callable[[], T]) -> T:
        """Run `func` in a worker, retrying once if the worker dies."""
        pipe, response = self._idle_pipes.get(), None
        try:
            for _ in range(2):
                if response or self._is_closed:
                    break
                pipe = pipe or self._start_worker()
                try:
                    pipe.send(func)
                    response = pipe.recv()
                except EOFError, OSError:
                    pipe.close()
                    pipe = None
        finally:
            self._idle_pipes.put(pipe)
        result, error = response or (None, _make_worker_error(self._is_closed))
        if error:
            raise error
        return cast(T, result)

    def close(self) -> None:
        self._is_closed = True

    def _start_worker(self) -> Connection:
        parent_end, child_end = _MP_CONTEXT.Pipe()
        with child_end:
            _MP_CONTEXT.Process(target=_run_worker, args=[child_end], daemon=True).start()
        return parent_end


def _run_worker(pipe: Connection) -> None:
    _init_worker(0, None)
    with suppress(EOFError, OSError):  # the parent process has exited
        while func := pipe.recv():
            try:
                response: tuple[object, Exception | None] = func(), None
            except Exception as error:
                response = None, error
            pipe.send(response)


def _make_worker_error(is_closed: bool) -> WorkerError:
    if is_closed:
        return WorkerError("The server is shutting down.")
    return WorkerError("Something went wrong in the server, not in what you said. Try again.")


class WorkerProcesses(Workers):
    is_in_process = False

    def __init__(self) -> None:
        self._job_state = cast(_JobState, _MP_CONTEXT.RawArray("d", 3))
        self._fast_pool, self._slow_pool, self._long_pool = (
            _PipePool(2),
            _RestartingPool(2, 10),
            _RestartingPool(1, 19, self._job_state),
        )
        self._job_ids = itertools.count(1)
        self._thread_state = threading.local()

    def warm_up(self) -> None:
        self._fast_pool.warm_up()

    def run[T](self, task: Callable[[], T], slow: bool = False) -> T:
        return self._slow_pool.run(task) if slow else self._fast_pool.run(task)

    def throttle(self) -> None:
        cpu_time_s = time.thread_time() - getattr(self._thread_state, "used_s", math.inf)
        time.sleep(min(_MAX_SLEEP_S, _SLEEP_RATIO * max(0, cpu_time_s)))
        self._thread_state.used_s = time.thread_time()

    def run_with_progress[T](self, task: Callable[[ProgressCallback], T], on_progress: ProgressCallback) -> T:
        job_id, job_state = next(self._job_ids), self._job_state

        def forward_progress() -> None:
            if job_state[_JOB_ID] == job_id:
                try:
                    on_progress(job_state[_FRACTION_DONE])
                except CancelledError:
                    job_state[_CANCELLED_JOB_ID] = job_id

        return self._long_pool.run(partial(_run_with_timeout, task, job_id), forward_progress)

    def close(self) -> None:
        self._fast_pool.close()
        self._slow_pool.close()
        self._long_pool.close()
        for process in multiprocessing.active_children():
            process.kill()


def tune_gc() -> None:
    """Freeze all loaded objects, since a collection over them would pause every robot."""
    gc.freeze()
    gc.set_threshold(10_000)  # With this threshold, most objects are freed before a collection runs.


def _warm_up_worker() -> None:
    preload_grammar()
    tune_gc()


def _init_worker(niceness: int, job_state: _JobState | None) -> None:
    _job_states.extend([] if job_state is None else [job_state])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent process handles Ctrl-C
    if hasattr(os, "nice"):
        os.nice(niceness)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _run_with_timeout[T](func: Callable[[ProgressCallback], T], job_id: int) -> T:
    deadline_s, job_state = time.monotonic() + limits.TOURNAMENT_TIMEOUT_S, _job_states[0]
    job_state[_FRACTION_DONE], job_state[_JOB_ID] = 0, job_id

    def on_progress(fraction: float) -> None:
        job_state[_FRACTION_DONE] = fraction
        if job_state[_CANCELLED_JOB_ID] == job_id:
            raise RejectionError("Those games were called off.")
        if time.monotonic() > deadline_s:
            raise RejectionError(
                f"I gave up on those games: the limit here is {limits.TOURNAMENT_TIMEOUT_S} seconds. "
                'Ask for fewer, or use "nlrobot arena".'
            )

    return func(on_progress)
