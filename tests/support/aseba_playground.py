"""The Aseba playground (a Thymio simulator), behind a proxy that inspects its traffic.

The playground listens on all interfaces, so it runs in its own network namespace. Its only client in that namespace is
this file, run as a script, which relays bytes over stdin and stdout.
"""

import os
import select
import shutil
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

WORLD_TEMPLATE = """<!DOCTYPE aseba-playground>
<aseba-playground>
 <color name="wall" r="0.9" g="0.9" b="0.9" />
 <world w="{}" h="{}" color="wall" />
 <robot type="thymio2" x="{}" y="{}" angle="{}" port="33333" />
</aseba-playground>
"""
UNSHARE_COMMAND = ["unshare", "--net", *["--map-root-user"] * (os.name == "posix" and os.geteuid() > 0)]
# Addresses of the variables in the playground. The driver instead resolves them by name.
BUTTONS, PROXIMITY, TARGETS, PROGRAM_VARIABLES_OFFSET, VARIABLE_COUNT = 37, 42, 57, 74, 100
NODE, VALUES, STOP, GET, SET = 1, 0x9005, 0xA006, 0xA00B, 0xA00C


def get_skip_reason():
    if not all(map(shutil.which, ("asebaplayground", "unshare", "ip"))):
        return "this needs asebaplayground, unshare and ip"
    if subprocess.run([*UNSHARE_COMMAND, "true"], capture_output=True, check=False).returncode:
        return "no network namespace can be made here"
    return ""


def read_frames(read):
    while len(header := read(6)) == 6:
        yield header + read(int.from_bytes(header[:2], "little"))


class Playground:
    """A playground process. Lengths are in cm; `snapshots` samples all variables at 30 Hz."""

    def __init__(self, directory, size=(100, 100), at=(50, 50), angle=0, over_usb=False):
        world_path = Path(directory, "test.playground")
        world_path.write_text(WORLD_TEMPLATE.format(*size, *at, angle))
        self.snapshots, self.is_link_down, self._client = [], False, None
        self._send_lock, self._closed = threading.Lock(), threading.Event()
        self._process = subprocess.Popen(
            [*UNSHARE_COMMAND, sys.executable, __file__, world_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(directory)},
        )
        if over_usb:
            self._endpoint, self._pty_slave = os.openpty()
            self.port = f"thymio:{os.ttyname(self._pty_slave)}"
        else:
            self._endpoint = socket.create_server(("127.0.0.1", 0))
            self.port = f"thymio:tcp:127.0.0.1:{self._endpoint.getsockname()[1]}"
        targets = self._route_robot_frames, self._poll_variables, self._serve_usb if over_usb else self._serve_tcp
        self._threads = [threading.Thread(target=target, daemon=True) for target in targets]
        for thread in self._threads:
            thread.start()
        assert self.latest_snapshot

    @property
    def latest_snapshot(self):
        """A snapshot of all variables, sampled after this call began."""
        initial_count, deadline = len(self.snapshots), time.monotonic() + 30
        while len(self.snapshots) < initial_count + 3:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return self.snapshots[-1]

    @property
    def is_stopped(self):
        return self.latest_snapshot[TARGETS : TARGETS + 2] == (0, 0)

    @property
    def proximity(self):
        return self.latest_snapshot[PROXIMITY : PROXIMITY + 7]

    def send(self, message_type, *words):
        self._write_frame(struct.pack(f"<{4 + len(words)}H", 2 + 2 * len(words), 0, message_type, NODE, *words))

    def disconnect_client(self):
        self._client.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._closed.set()
        with self._send_lock:
            self._process.stdin.close()
        for thread in self._threads:
            thread.join(10)
        self._process.stdout.close()
        self._process.wait()
        if isinstance(self._endpoint, int):
            os.close(self._endpoint)
            os.close(self._pty_slave)
        else:
            self._endpoint.close()

    def _write_frame(self, frame):
        with self._send_lock, suppress(OSError, ValueError):
            self._process.stdin.write(frame)
            self._process.stdin.flush()

    def _poll_variables(self):
        while not self._closed.wait(0.03):
            self.send(GET, 0, VARIABLE_COUNT)

    def _route_robot_frames(self):
        for frame in read_frames(self._process.stdout.read):
            if frame[4:8] == struct.pack("<2H", VALUES, 0):
                self.snapshots.append(struct.unpack(f"<{VARIABLE_COUNT}h", frame[8:]))
            elif self._client is not None and not self.is_link_down:
                with suppress(OSError):
                    os.write(self._client if self._client is self._endpoint else self._client.fileno(), frame)

    def _serve_usb(self):
        self._client = self._endpoint
        self._forward_frames(self._endpoint)

    def _serve_tcp(self):
        while self._wait_readable(self._endpoint):
            with self._endpoint.accept()[0] as self._client:
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._forward_frames(self._client.fileno())

    def _forward_frames(self, descriptor):
        def read_exactly(size):
            data = b""
            while len(data) < size and self._wait_readable(descriptor):
                if not (chunk := os.read(descriptor, size - len(data))):
                    break
                data += chunk
            return data

        with suppress(OSError):
            for frame in read_frames(read_exactly):
                if not self.is_link_down:
                    self._write_frame(frame)

    def _wait_readable(self, descriptor):
        while not self._closed.is_set():
            if select.select([descriptor], [], [], 0.1)[0]:
                return True
        return False


def run_relay(world_path):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    devnull_streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["asebaplayground", world_path], **devnull_streams) as process:
        try:
            while (robot_socket := socket.socket()).connect_ex(("127.0.0.1", 33333)):
                assert process.poll() is None
                time.sleep(0.05)
            robot_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            destinations = {0: robot_socket.fileno(), robot_socket.fileno(): 1}
            while data := os.read(source_fd := select.select(destinations, [], [])[0][0], 2**16):
                os.write(destinations[source_fd], data)
        finally:
            process.kill()


if __name__ == "__main__":
    run_relay(sys.argv[1])
