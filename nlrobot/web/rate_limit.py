"""Rate limiting."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from nlrobot import limits
from nlrobot.web.protocol.errors import ProtocolError

_TOKENS_PER_CPU_S = 10 * limits.MAX_REQUESTS_PER_S  # limits each session's requests to 10% of a CPU


class TokenBucket:
    """A token bucket that holds `capacity` tokens and refills at `rate_per_s`."""

    def __init__(self, capacity: float, rate_per_s: float) -> None:
        self._capacity, self._rate_per_s = capacity, rate_per_s
        self._tokens, self._last_refill_s = capacity, time.monotonic()

    @property
    def is_full(self) -> bool:
        return self._refill() >= self._capacity

    def consume(self, tokens: float = 1) -> None:
        self._tokens = self._refill() - tokens

    def check_available(self, message: str) -> None:
        """Raise status 429 with `message` if less than one token is available."""
        if (available_tokens := self._refill()) < 1:
            retry_after_s = math.ceil((1 - available_tokens) / self._rate_per_s)
            detail = f"{message} Wait {retry_after_s} second{'s' if retry_after_s > 1 else ''}."
            raise ProtocolError(429, detail, retry_after_s)

    def _refill(self) -> float:
        now_s = time.monotonic()
        self._tokens = min(self._capacity, self._tokens + (now_s - self._last_refill_s) * self._rate_per_s)
        self._last_refill_s = now_s
        return self._tokens


class RequestLimiter:
    """The limits on one session's requests: rate, concurrency and CPU time. Use it only on the event loop."""

    def __init__(self) -> None:
        self.bucket = TokenBucket(limits.MAX_REQUEST_BURST, limits.MAX_REQUESTS_PER_S)
        # These serialise the requests that bypass the rate limit.
        self.stop_lock, self.stop_check_lock = asyncio.Lock(), asyncio.Lock()
        self._pending_count = 0
        self._active_uploads: set[str] = set()

    async def run_limited[T](
        self, run_in_thread: Callable[[Callable[[], T]], Awaitable[T]], func: Callable[[], T], tokens: float
    ) -> T:
        """Call `func` through `run_in_thread`, at a cost of `tokens` plus its CPU time."""
        if self._pending_count >= limits.MAX_CONCURRENT_REQUESTS:
            raise ProtocolError(429, "I am still busy with your last few requests.", retry_after_s=1)
        self.bucket.check_available(f"That is too fast: the limit is {limits.MAX_REQUESTS_PER_S} requests a second.")
        self.bucket.consume(tokens)
        cpu_time_s = 0.0

        def call_timed() -> T:
            nonlocal cpu_time_s
            start_s = time.thread_time()
            try:
                return func()
            finally:
                cpu_time_s = time.thread_time() - start_s

        self._pending_count += 1
        try:
            return await run_in_thread(call_timed)
        finally:
            self._pending_count -= 1
            self.bucket.consume(max(0, cpu_time_s * _TOKENS_PER_CPU_S - 1))

    @contextmanager
    def limit_uploads(self, upload_type: str) -> Iterator[None]:
        """Allow one `upload_type` upload at a time, so that a user occupies only one worker."""
        if upload_type in self._active_uploads:
            raise ProtocolError(429, f"I am still reading your last {upload_type}.", retry_after_s=1)
        self._active_uploads.add(upload_type)
        try:
            yield
        finally:
            self._active_uploads.remove(upload_type)
