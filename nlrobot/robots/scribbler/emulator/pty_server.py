"""A real-time Scribbler emulator on a pseudo-terminal. POSIX only."""

import contextlib
import os
import select
import threading
import time
import tty
from collections import deque
from collections.abc import Callable
from typing import Self

from nlrobot.robots.scribbler.emulator.firmware import Firmware

_STEP_S = 0.005
_PARTIAL_PACKET_TIMEOUT_S = 0.5  # An incomplete request is discarded after this timeout.
_MAX_UNSENT_BYTES = 1_000_000


class Emulator:
    def __init__(self, firmware: Firmware, delay_s: float = 0) -> None:
        """Start serving `firmware`. `delay_s` is the round-trip latency, half in each direction."""
        self.firmware, self.delay_s = firmware, delay_s
        self.lock = threading.Lock()  # guards the firmware and its simulator
        self.requests: deque[tuple[float, bytes]] = deque(maxlen=100_000)  # (time, request)
        self.corrupt_reply: Callable[[bytes], bytes] = lambda reply: reply
        self._close_event = threading.Event()
        self._unsent_bytes = b""
        # Keeping the slave end open lets successive clients connect.
        self._master_fd, self._slave_fd = os.openpty()
        tty.setraw(self._slave_fd)
        os.set_blocking(self._master_fd, False)
        self.port = os.ttyname(self._slave_fd)
        self._simulated_until = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="nlrobot-emulator", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the pseudo-terminal, which simulates a disconnection."""
        if not self._close_event.is_set():
            self._close_event.set()
            self._thread.join()
            os.close(self._master_fd)
            os.close(self._slave_fd)

    def _run(self) -> None:
        input_buffer, received_at, busy_until = b"", 0.0, 0.0
        booted_at: float | None = None
        request_queue: deque[tuple[float, bytes]] = deque()
        reply_queue: deque[tuple[float, bytes]] = deque()
        while not self._close_event.is_set():
            deadlines = [max(busy_until, due_at) for due_at, _ in list(request_queue)[:1]]
            deadlines += [due_at for due_at, _ in list(reply_queue)[:1]]
            wait_s = max(0, min([_STEP_S, *(due_at - time.monotonic() for due_at in deadlines)]))
            write_fds = [self._master_fd] if self._unsent_bytes else []
            readable_fds, writable_fds, _ = select.select([self._master_fd], write_fds, [], wait_s)
            now = time.monotonic()
            if readable_fds:
                # A pseudo-terminal has no reset line, so the first byte marks the port opening.
                booted_at = booted_at or now + self.firmware.startup_delay_s
                received_bytes = os.read(self._master_fd, 4096) * (now >= booted_at)
                input_buffer = input_buffer * (now - received_at < _PARTIAL_PACKET_TIMEOUT_S) + received_bytes
                received_at = now
            if writable_fds:
                self._send(b"")
            while input_buffer and len(input_buffer) >= (size := self.firmware.get_request_length(input_buffer[0])):
                request_queue.append((now + self.delay_s / 2, input_buffer[:size]))
                input_buffer = input_buffer[size:]
            with self.lock:
                self._simulate(now)
                while request_queue and max(request_queue[0][0], busy_until) <= now:
                    request = request_queue.popleft()[1]
                    self.requests.append((now, request))
                    busy_until = now + self.firmware.get_processing_time_s(request)
                    reply_queue.append((busy_until + self.delay_s / 2, self.firmware.handle_request(request)))
            while reply_queue and reply_queue[0][0] <= now:
                self._send(reply_queue.popleft()[1])

    def _send(self, reply: bytes) -> None:
        """Buffer `reply` and write as much as possible, because a picture exceeds the pseudo-terminal's buffer."""
        if (
            reply and len(self._unsent_bytes) < _MAX_UNSENT_BYTES
        ):  # Drop `reply` if the buffer is full because no client is reading.
            self._unsent_bytes += self.corrupt_reply(reply)
        with contextlib.suppress(BlockingIOError):
            self._unsent_bytes = self._unsent_bytes[os.write(self._master_fd, self._unsent_bytes) :]

    def _simulate(self, now: float) -> None:
        while (seconds := min(0.05, now - self._simulated_until)) > 1e-9:
            self.firmware.advance(seconds)
            self._simulated_until += seconds
