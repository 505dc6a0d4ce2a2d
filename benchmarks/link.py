"""Real-time benchmark of the driver and upstream myro against the emulator. POSIX only.

uv run python benchmarks/link.py
"""

import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random

from nlrobot import Session
from nlrobot.robots.scribbler.emulator.firmware import Firmware
from nlrobot.robots.scribbler.emulator.pty_server import Emulator
from nlrobot.robots.scribbler.simulation_model import MODEL
from nlrobot.robots.scribbler.transport.serial_port import MOTORS, STOP
from nlrobot.robots.simulator.simulator import Simulator
from nlrobot.world.io.loader import load_world
from nlrobot.world.world import World

DIALOGUE = (Path(__file__).parent.parent / "examples/textbook.txt").read_text().splitlines()[3:]
DELAYS_MS, TICK_S = (20, 50, 150), 0.05


@contextmanager
def connect_emulator(delay_ms, fluke=2, world="open"):
    simulator = Simulator(MODEL, load_world(world))
    emulator = Emulator(Firmware(simulator, fluke=fluke), delay_ms / 1000)
    with emulator, Session(robot=emulator.port) as session:
        yield session, emulator, simulator


def measure_textbook(job):
    world, delay_ms = job
    with connect_emulator(delay_ms, world=world) as (session, _, simulator):
        for line in DIALOGUE:
            session.tell(line)
        session.wait()
        odometry = simulator.get_odometry()
    return f"Textbook, {world}, {delay_ms} ms: {odometry.travelled:.1f} m, {odometry.collisions} collisions"


def measure_reaction(job):
    """Report the maximum latency, over 30 trials, from a wall change to a wheel packet."""
    delay_ms, fluke, conditions = job
    random, max_latency_s = Random(1), 0
    with connect_emulator(delay_ms, fluke) as (session, emulator, simulator):
        direction, side = ("forward", -1) if "behind" in conditions[0] else ("backward", 1)
        session.tell(f"go {direction} at 20% speed whenever you see {conditions[0]}")
        for condition in conditions[1:]:
            session.tell(f"say hello whenever you see {condition}")
        for trial in range(30):
            time.sleep(random.uniform(0.5, 1) + 4 * emulator.delay_s)
            with emulator.lock:
                x = simulator.get_odometry().x + 0.16 * side
                walls = () if trial % 2 else ((x, -1, x, 1),)
                simulator.set_world(World("bench", None, (0, 0), walls=walls))
                start_s = time.monotonic()
                emulator.requests.clear()
            while not (
                packet_times_s := [
                    timestamp for timestamp, request in list(emulator.requests) if request[0] in (MOTORS, STOP)
                ]
            ):
                time.sleep(0.02)
            max_latency_s = max(max_latency_s, packet_times_s[0] - start_s)
    ratio = max_latency_s / (4 * delay_ms / 1000 + 2 * TICK_S)
    case_label = f"{delay_ms} ms, Fluke {fluke}, {' + '.join(conditions)}"
    return f"Reaction, {case_label}: {1000 * max_latency_s:.0f} ms, {ratio:.2f} of 4 round trips and 2 ticks"


def measure_accuracy(delay_ms):
    max_errors = {"travelled": 0, "turned": 0}
    commands = [("go 20 cm", "travelled", 0.2), ("left", "turned", 90), ("right 15", "turned", 15)]
    with connect_emulator(delay_ms) as (session, emulator, simulator):
        session.tell("beep whenever you see a wall")  # This rule polls a sensor, which keeps the link busy.
        for line, key, expected_change in commands * 5:
            initial_value = getattr(simulator.get_odometry(), key)
            session.tell(line)
            session.wait()
            session.wait(2 * emulator.delay_s + 0.1)
            max_errors[key] = max(
                max_errors[key], abs(getattr(simulator.get_odometry(), key) - initial_value - expected_change)
            )
    distance_error_cm, angle_error_deg = 100 * max_errors["travelled"], max_errors["turned"]
    return f"Worst error, {delay_ms} ms: {distance_error_cm:.1f} cm, {angle_error_deg:.1f} degrees"


def measure_link_timeout(delay_ms):
    with connect_emulator(delay_ms) as (session, emulator, _):
        session.wait(1.05)
        emulator.corrupt_reply, start_s = lambda reply: b"", time.monotonic()
        while session.events[-1:] == [] or session.events[-1]["event"] != "link":
            time.sleep(0.01)
        detection_s = time.monotonic() - start_s
        session.close()
        time.sleep(0.5)
        start_s = time.monotonic()
        command = [sys.executable, "-m", "nlrobot", "--robot", emulator.port]
        exit_code = subprocess.run(command, input=b"", capture_output=True, check=False).returncode
    return (
        f"Silence, {delay_ms} ms: noticed in {detection_s:.1f} s; "
        f"a silent port exits with {exit_code} in {time.monotonic() - start_s:.1f} s"
    )


if __name__ == "__main__":
    ahead, behind = "a wall", "a wall behind you"
    cases = (2, [ahead]), (1, [behind]), (1, [ahead, behind]), (1, [behind, ahead])
    jobs = {
        measure_textbook: [(world, delay_ms) for world in ("room", "maze") for delay_ms in (50, 150)],
        measure_reaction: [(delay_ms, *case) for case in cases for delay_ms in DELAYS_MS],
        measure_accuracy: DELAYS_MS,
        measure_link_timeout: DELAYS_MS[-1:],
    }
    # The jobs are I/O-bound, so several can run concurrently.
    with ProcessPoolExecutor(6) as pool:
        for results in [pool.map(function, each) for function, each in jobs.items()]:
            print(*results, sep="\n", flush=True)
