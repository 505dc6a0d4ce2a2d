"""Aseba's wire protocol, version 5: node discovery, variable access and program upload."""

import struct
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import serial

from nlrobot.robots.protocol import LinkError

_VERSION = 5
_DESCRIPTION, _VARIABLE, _EVENT, _FUNCTION, _VALUES, _PRESENT = (0x9000 + n for n in (0, 1, 2, 3, 5, 12))
_SET_BYTECODE, _RUN, _GET, _SET, _DESCRIBE, _LIST = (0xA000 + n for n in (1, 3, 11, 12, 16, 17))
_HOST_NODE_ID = 0
_READ_TIMEOUT_S = 1
_DISCOVERY_ATTEMPTS = 3  # the firmware drops requests just after the port opens
_WORDS_PER_MESSAGE = 100


@dataclass
class AsebaNodeInfo:
    name: str
    node: int
    variables: dict[str, range] = field(default_factory=dict)  # address range by name
    events: list[str] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)

    @property
    def first_free_address(self) -> int:
        return sum(map(len, self.variables.values()))


class AsebaClient:
    """A client that batches messages until a reply is read. Every method raises LinkError."""

    def __init__(self, port: str) -> None:
        self._send_buffer = b""
        self._address = port.removeprefix("socket://")
        try:
            open_port = serial.serial_for_url if port.startswith("socket://") else serial.Serial
            # pyserial asserts DTR, without which the firmware sends nothing.
            self._port = open_port(port, timeout=_READ_TIMEOUT_S, write_timeout=_READ_TIMEOUT_S)
        except (OSError, ValueError) as error:
            cause = getattr(error.__context__, "strerror", None) or error
            hint = "Is the robot switched on, and is Thymio Suite closed?"
            raise LinkError(f"I can't open {self._address}: {cause}. {hint}") from None
        try:
            self.description = self._read_description(self._discover_node())
        except BaseException:
            self.close()
            raise

    def load_and_run(self, bytecode: Sequence[int]) -> None:
        node = self.description.node
        for start in range(0, len(bytecode), _WORDS_PER_MESSAGE):
            self._queue_message(_SET_BYTECODE, node, start, *bytecode[start : start + _WORDS_PER_MESSAGE])
        self._queue_message(_RUN, node)

    def write_variables(self, address: int, *values: int) -> None:
        self._queue_message(_SET, self.description.node, address, *values)

    def request_variables(self, addresses: range) -> None:
        self._queue_message(_GET, self.description.node, addresses.start, len(addresses))

    def receive_variables(self, addresses: range) -> tuple[int, ...]:
        for _, message_type, payload in self._read_messages(self.description.node):
            if message_type == _VALUES and len(payload) == 2 + 2 * len(addresses):
                start, *values = struct.unpack(f"<H{len(addresses)}h", payload)
                if start == addresses.start:
                    return tuple(values)
        raise LinkError("it has stopped answering")

    def flush(self) -> None:
        send_buffer, self._send_buffer = self._send_buffer, b""
        with _translate_errors():
            self._port.write(send_buffer)

    def close(self) -> None:
        with suppress(OSError):
            self._port.close()

    def _discover_node(self) -> int:
        with suppress(LinkError):
            for _ in range(_DISCOVERY_ATTEMPTS):
                self._queue_message(_LIST, _VERSION)
                for node, message_type, _ in self._read_messages():
                    if message_type == _PRESENT:
                        return node
        hint = "Switch it on, and check that its firmware is up to date."
        raise LinkError(f"No Thymio answers on {self._address}. {hint}")

    def _read_description(self, node: int) -> AsebaNodeInfo:
        self._queue_message(_DESCRIBE, node, _VERSION)
        info, expected_count = AsebaNodeInfo("", node), -1
        with suppress(LinkError, struct.error, IndexError):
            for _, message_type, payload in self._read_messages(node, timeout_s=5):
                if message_type == _DESCRIPTION:
                    info = AsebaNodeInfo(_decode_string(payload), node)
                    expected_count = sum(struct.unpack("<3H", payload[-6:]))
                elif message_type == _VARIABLE:
                    start, (size,) = info.first_free_address, struct.unpack_from("<H", payload)
                    info.variables[_decode_string(payload[2:])] = range(start, start + size)
                elif message_type in (_EVENT, _FUNCTION):
                    (info.events if message_type == _EVENT else info.functions).append(_decode_string(payload))
                if len(info.variables) + len(info.events) + len(info.functions) == expected_count:
                    return info
        raise LinkError(f"The robot on {self._address} stopped answering as soon as I connected.")

    def _queue_message(self, message_type: int, *words: int) -> None:
        frame = 2 * len(words), _HOST_NODE_ID, message_type, *(word & 0xFFFF for word in words)
        self._send_buffer += struct.pack(f"<{len(frame)}H", *frame)

    def _read_messages(
        self, node: int | None = None, timeout_s: float = _READ_TIMEOUT_S
    ) -> Iterator[tuple[int, int, bytes]]:
        """Yield (node, message type, payload) until `timeout_s` elapses or a read times out."""
        self.flush()
        deadline_s = time.monotonic() + timeout_s
        with _translate_errors():
            while time.monotonic() < deadline_s and len(header := self._port.read(6)) == 6:
                size, source_node, message_type = struct.unpack("<3H", header)
                if len(payload := self._port.read(size)) < size:
                    return
                if node in (None, source_node):
                    yield source_node, message_type, payload


@contextmanager
def _translate_errors() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise LinkError("the connection has closed") from None


def _decode_string(payload: bytes) -> str:
    return payload[1 : 1 + payload[0]].decode(errors="replace")
