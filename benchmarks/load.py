"""Load test of `nlrobot serve` with a simulated class, on loopback. The clients run on the server's machine.

uv run --group benchmarks python benchmarks/load.py [ROBOTS...]

Each robot belongs to a pupil whose workspace is persisted on disk. It runs the textbook rules, has an open WebSocket,
and receives a sentence every two seconds.

The first robot count is repeated with additional pupils who send abusive requests. The baseline for reply latency is a
request for a small static file in the same run.
"""

import asyncio
import itertools
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import parse_qs, urlsplit

import psutil
import uvloop

DURATION_S = 20
PING = 0x89
EXAMPLES = Path(__file__).parent.parent / "examples"
RULES = [line for line in (EXAMPLES / "textbook.txt").read_text().splitlines() if "whenever" in line]
SENTENCES = [
    "do you see a wall?", "move for 60 seconds", "why did you turn?", "turn on your left light",
    "where are you?", "um, go foward for two minutes please", 'say "hello"', "what are your rules?",
]  # fmt: skip
ABUSIVE_REQUESTS = [
    ("tell", ['repeat forever: (say "a" 1000 times) 9 times']),
    ("script", ["beep when you see a wall\nforget rule 1\n" * 6000]),
    ("tell", ["play connect four against lookahead 14, you go first", "play konane on hard, you start"]),
    ("tell", ["let timed play timed at connect four 1000 times"]),
    ("tell", ["go left and right or " * 45]),
]
# Raise the session limit, to find the server's saturation point.
SERVER_SCRIPT = """
from nlrobot import cli, limits
limits.MAX_SESSIONS = limits.MAX_JOIN_BURST = 1000
cli.main(["serve", "--port", "0"])
"""


class LoadClient:
    """A minimal HTTP client that leaves the CPU to the server. It uses keep-alive, as a browser does."""

    def __init__(self, port, token):
        self.port, self.token, self.path = port, token, ""
        self.reader = self.writer = self.watcher = None
        self.poses = []  # The first and the latest pose events, as (time, message) pairs.

    async def request(self, method, path, **body):
        if not self.reader or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        content = json.dumps(body)
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
            f"\r\n{content}".encode()
        )
        length = re.search(rb"content-length: (\d+)", await self.reader.readuntil(b"\r\n\r\n"))
        response = await self.reader.readexactly(int(length[1]))
        return json.loads(response) if response.startswith(b"{") else None

    async def create_pupil(self, name):
        code = (await self.request("GET", "/api/class"))["code"]
        join_response = await self.request("POST", "/api/join", code=code, name=name, secret="cat", new=True)
        pupil = LoadClient(self.port, join_response["token"])
        pupil.path = f"/api/sessions/{(await pupil.request('POST', '/api/desk'))['id']}"
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(
            f"GET {pupil.path}/events?token={pupil.token} HTTP/1.1\r\nHost: localhost\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert b" 101 " in await reader.readuntil(b"\r\n\r\n")
        pupil.watcher = asyncio.create_task(pupil.read_events(reader, writer))
        return pupil

    @property
    def realtime_ratio(self):
        """The robot's simulated time as a fraction of real time."""
        (first_s, first_message), (last_s, last_message) = self.poses
        return (json.loads(last_message)["t"] - json.loads(first_message)["t"]) / (last_s - first_s)

    async def read_events(self, reader, writer):
        """Read pose events with a minimal WebSocket client, to save CPU time."""
        while True:
            frame_type, size = await reader.readexactly(2)
            if size > 125:
                size = int.from_bytes(await reader.readexactly(2 if size == 126 else 8))
            message = await reader.readexactly(size)
            if frame_type == PING:
                writer.write(bytes([PING + 1, 0x80 | size, 0, 0, 0, 0]) + message)
            elif b'"pose"' in message[:20]:
                self.poses[1:] = [(time.monotonic(), message)]


async def time_request(request, times_s):
    start_s = time.monotonic()
    response = await request
    times_s.append(time.monotonic() - start_s)
    return response


async def simulate_pupil(client, delay_s, times_s):
    """Send a sentence every two seconds after `delay_s`, and return the robot's real-time ratio.

    Append each reply's latency to `times_s`.
    """
    path = client.path
    del client.poses[:-1]
    start_s = time.monotonic() + delay_s
    for index in range(DURATION_S // 2):
        await asyncio.sleep(start_s + 2 * index - time.monotonic())
        text = SENTENCES[(index + int(delay_s * 100)) % len(SENTENCES)]
        reply = await time_request(client.request("POST", f"{path}/tell", text=text), times_s)
        assert reply["status"] in ("ok", "answer"), reply
    return client.realtime_ratio


async def simulate_abuser(client, route, texts):
    for text in itertools.cycle(texts):
        await client.request("POST", f"{client.path}/{route}", text=text, run=True)
        await asyncio.sleep(1)


async def poll_static_file(client, times_s):
    while True:
        await time_request(client.request("GET", "/icon.svg"), times_s)
        await asyncio.sleep(0.5)


async def measure_load(url, process, robot_count, abusive_requests):
    server = LoadClient(urlsplit(url).port, parse_qs(urlsplit(url).query)["token"][0])
    times_s, baseline_s = [], []
    await server.request("GET", "/")
    clients = [await server.create_pupil(f"Pupil {n}") for n in range(robot_count + len(abusive_requests))]
    for entry in clients[:robot_count]:
        await entry.request("POST", f"{entry.path}/tell", text=" ".join([*RULES, "Go forward."]))
    abusers = (
        simulate_abuser(entry, *request) for entry, request in zip(clients[robot_count:], abusive_requests, strict=True)
    )
    background_tasks = list(map(asyncio.create_task, [poll_static_file(server, baseline_s), *abusers]))
    pupils = (simulate_pupil(entry, 2 * n / robot_count, times_s) for n, entry in enumerate(clients[:robot_count]))
    realtime_ratios = await asyncio.gather(*pupils)
    rss_sizes = [entry.memory_info().rss for entry in (process, *process.children(recursive=True))]
    for task in *background_tasks, *(entry.watcher for entry in clients):
        task.cancel()
    p95_s, baseline_p95_s = (quantiles(entry, n=20)[-1] for entry in (times_s, baseline_s))
    print(
        f"{robot_count} robots{f' and {len(abusive_requests)} nuisances' if abusive_requests else ''}: "
        f"slowest clock {min(realtime_ratios):.3f} of real time; "
        f"replies {1e3 * median(times_s):.0f} ms median, "
        f"{1e3 * p95_s:.0f} ms for 95% ({p95_s / baseline_p95_s:.1f} times a static file's); "
        f"{sum(rss_sizes) / 1e6:.0f} MB in {len(rss_sizes)} processes",
        flush=True,
    )


async def measure_checks(url):
    """Time 30 concurrent requests to grade the slowest challenge on the server at `url`, while the robots drive."""
    server, times_s = LoadClient(urlsplit(url).port, parse_qs(urlsplit(url).query)["token"][0]), []
    clients = [await server.create_pupil(f"Pupil {n}") for n in range(30)]
    for text in "challenge 28", "solve the maze":
        for client in clients:
            await client.request("POST", f"{client.path}/tell", text=text)
            del client.poses[:-1]
    checks = (client.request("POST", f"{client.path}/tell", text="check my answer") for client in clients)
    replies = await asyncio.gather(*(time_request(check, times_s) for check in checks))
    assert all(reply["value"] for reply in replies), replies[0]
    realtime_ratio = min(client.realtime_ratio for client in clients)
    print(f"30 checks: the last after {max(times_s):.1f} s; slowest clock {realtime_ratio:.3f}")


if __name__ == "__main__":
    counts = [int(each) for each in sys.argv[1:]] or [50, 100, 150, 200]
    for pupil_count, abusive_batch in [
        (0, []),
        (counts[0], []),
        (counts[0], ABUSIVE_REQUESTS),
        *((n, []) for n in counts[1:]),
    ]:
        command = [sys.executable, "-c", SERVER_SCRIPT]
        with (
            TemporaryDirectory() as home,
            subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, env=os.environ | {"NLROBOT_HOME": home}
            ) as process,
        ):
            try:
                url = process.stdout.readline()
                url, server_process = url.strip(), psutil.Process(process.pid)
                run = (
                    measure_load(url, server_process, pupil_count, abusive_batch)
                    if pupil_count
                    else measure_checks(url)
                )
                uvloop.run(asyncio.wait_for(run, 6 * DURATION_S))
            except TimeoutError:
                print(f"{pupil_count} robots: not done in {6 * DURATION_S} s")
            finally:
                process.terminate()
