"""The serial port passed to myro. A missing, short or misaligned reply raises LinkError."""

import contextlib
import errno
import re
import time
from collections.abc import Iterator

import serial

from nlrobot.robots.protocol import LinkError

PACKET_BYTES, MOTORS, STOP = 9, 109, 108
_BAUD = 38400
_REPLY_TIMEOUT_S = 1.0
_DRAIN_TIMEOUT_S = 0.5  # idle time after which the input is drained
_BYTE_WAIT_S = 0.003  # one byte takes 0.26 ms to transmit
_BOOT_TIMEOUT_S = 4.2  # a wired S2 restarts when its port opens
_PROBE_INTERVAL_S = 1.2  # the S2 discards a partial packet only after 1 s
_ERRNO_MESSAGES = {
    errno.ENOENT: 'there is no such port. "nlrobot doctor" lists the ones that there are',
    errno.EACCES: "you may not use it. On Linux, join the dialout group and log in again",
    errno.EBUSY: "another program has it. Close that; on Linux it is often ModemManager",
    errno.EAGAIN: "another program has it, perhaps another nlrobot",
    errno.EHOSTDOWN: "the robot is off or out of range",
}
_BLUETOOTH_TIMEOUT_MESSAGE = (
    "Bluetooth got no answer. Switch the robot on, bring it nearer, and check that no other "
    "computer has it. If that fails, remove it in Bluetooth settings and pair it again"
)
_WINDOWS_MESSAGES = {
    121: _BLUETOOTH_TIMEOUT_MESSAGE,  # Windows error 121 is "The semaphore timeout period has expired".
    1168: "Windows has lost its Bluetooth pairing. Remove the robot there, and pair it again",
}


class SerialPort:
    def __init__(self, name: str) -> None:
        self.timeout = _REPLY_TIMEOUT_S  # Unused. myro sets this attribute to as much as 10 s.
        self.deadline: float | None = None  # Terminates myro's read loops if the device sends data continuously.
        self.is_draining = False  # true while myro reads until timeout
        self._sent_bytes = self._received_bytes = self._write_ahead_bytes = b""
        try:
            self._serial = serial.Serial(
                name, _BAUD, timeout=_REPLY_TIMEOUT_S, write_timeout=_REPLY_TIMEOUT_S, exclusive=True
            )
        except Exception as error:  # pyserial also raises termios and Windows errors
            raise LinkError(f"I can't open {name}: {_format_open_error(error)}.") from None
        # DTR holds a wired S2 in reset. Many ports have no DTR line.
        with contextlib.suppress(Exception):
            self._serial.dtr = False

    @contextlib.contextmanager
    def validate_exchange(self) -> Iterator[None]:
        """Wrap one request, checking its echo and that no extra bytes arrive.

        The protocol has no framing, so a stray byte misaligns every later reply.
        """
        self._check_no_input()
        self._sent_bytes, self._received_bytes = b"", b""
        yield
        if len(self._sent_bytes) == PACKET_BYTES:
            # A Fluke set to drive backward rewrites the speed bytes, including in the echo.
            indices = [index for index in range(PACKET_BYTES) if self._sent_bytes[0] != MOTORS or index not in (1, 2)]
            if any(self._received_bytes[index] != self._sent_bytes[index] for index in indices):
                raise LinkError("its reply was garbled")
        time.sleep(_BYTE_WAIT_S)
        self._check_no_input()

    def write(self, data: bytes | str) -> None:
        data = data.encode("latin-1") if isinstance(data, str) else data
        if self._write_ahead_bytes.startswith(data):
            self._write_ahead_bytes = self._write_ahead_bytes[len(data) :]
            return
        self._sent_bytes += data
        with self._translate_errors():
            self._serial.write(data)

    def write_ahead(self, data: bytes) -> None:
        """Send `data` in one write, and skip myro's subsequent writes of the same bytes."""
        self.write(data)
        self._write_ahead_bytes = data

    def read(self, size: int = 1) -> bytes:
        if self.is_draining and not self._wait_for_data(_DRAIN_TIMEOUT_S):
            return b""
        with self._translate_errors():
            data = self._serial.read(size)
        if len(data) < size:
            partial_reply = data or self._received_bytes
            raise LinkError("its reply was cut short" if partial_reply else "it did not answer")
        self._received_bytes += data
        return data

    def await_reply(self, timeout_s: float) -> None:
        """Wait up to `timeout_s` for a slow reply to start. Raises LinkError on timeout."""
        if not self._wait_for_data(timeout_s):
            raise LinkError("it did not answer")

    def wait_for_boot(self) -> None:
        """Send stop commands until the robot replies or `_BOOT_TIMEOUT_S` elapses."""
        deadline = time.monotonic() + _BOOT_TIMEOUT_S
        while (remaining_s := deadline - time.monotonic()) > 0:
            self.send_stop()
            if self._wait_for_data(min(remaining_s, _PROBE_INTERVAL_S)):
                return

    def _wait_for_data(self, timeout_s: float) -> bool:
        deadline = time.monotonic() + timeout_s
        while not self.inWaiting():
            if time.monotonic() > deadline:
                return False
            time.sleep(_BYTE_WAIT_S)
        return True

    def readline(self) -> bytes:
        with self._translate_errors():
            return self._serial.read_until(size=300)

    def inWaiting(self) -> int:
        with self._translate_errors():
            return self._serial.in_waiting

    def flushInput(self) -> None:
        with self._translate_errors():
            self._serial.reset_input_buffer()

    def flushOutput(self) -> None:
        """Do nothing, because discarding output could truncate a packet."""

    def send_stop(self) -> None:
        """Send a stop command without awaiting a reply, in case only transmission works."""
        with contextlib.suppress(Exception):
            self._serial.write(bytes([STOP]).ljust(PACKET_BYTES, b"\0"))
            time.sleep(0.02)

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._serial.close()

    def _check_no_input(self) -> None:
        if self.inWaiting():
            raise LinkError("its reply was garbled")

    @contextlib.contextmanager
    def _translate_errors(self) -> Iterator[None]:
        if self.deadline and time.monotonic() > self.deadline:
            raise LinkError("it keeps sending something that a Scribbler would not")
        try:
            yield
        except serial.SerialTimeoutException:
            raise LinkError("it did not answer") from None
        except Exception:
            raise LinkError("the port has gone, as if unplugged") from None


def _format_open_error(error: Exception) -> str:
    text = str(error)
    # On Windows the cause is only in the message, and "access is denied" means in use.
    if (code_match := re.search(r"None, (\d+)\)$", text)) and int(code_match[1]) in _WINDOWS_MESSAGES:
        return _WINDOWS_MESSAGES[int(code_match[1])]
    error_number = getattr(error, "errno", None)
    error_number = errno.ENOENT if "FileNotFoundError" in text else error_number
    error_number = errno.EBUSY if "PermissionError" in text else error_number
    if "configure port" in text or error_number == errno.EISDIR:
        return "it is not a serial port"
    return _ERRNO_MESSAGES.get(error_number or 0, text.rstrip("."))
