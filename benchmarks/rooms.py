"""Benchmark of the textbook dialogue from random unobstructed start poses, in rooms that can trap the robot.

uv run python benchmarks/rooms.py [STARTS_IN_EACH_ROOM]
"""

import json
import math
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import resources
from pathlib import Path
from random import Random

import yaml

from nlrobot import Session, WorldError
from nlrobot.robots.scribbler.sensors import ScribblerSensor
from nlrobot.robots.scribbler.simulation_model import MODEL
from nlrobot.robots.simulator.simulator import Simulator
from nlrobot.world.geometry import get_clearance
from nlrobot.world.io.loader import load_world
from nlrobot.world.world import ROBOT_RADIUS_M

DIALOGUE = Path(__file__).parent.parent / "examples" / "textbook.txt"


def load_builtin_room(name):
    return yaml.safe_load((resources.files("nlrobot.world.built_in") / f"{name}.yaml").read_text())


def make_wedge_room(angle_deg):
    half_width_m = 2.9 * math.tan(math.radians(angle_deg / 2))
    return {"size": [3, 4], "walls": [[0.1, 2, 3, 2 + half_width_m], [0.1, 2, 3, 2 - half_width_m]]}


def make_post_room(count):
    random = Random(1)
    corners = [[random.uniform(0, 2.8), random.uniform(0, 1.8)] for _ in range(count)]
    return {"size": [3, 2], "boxes": [{"at": corner, "size": [0.08, 0.08]} for corner in corners]}


def make_random_room(seed):
    random, walls = Random(seed), []
    for _ in range(5):
        x, y = random.uniform(0.3, 2.7), random.uniform(0.3, 1.7)
        angle, length = random.uniform(0, math.tau), random.uniform(0.3, 1)
        end = x + length * math.cos(angle), y + length * math.sin(angle)
        walls.append([x, y, min(3, max(0, end[0])), min(2, max(0, end[1]))])
    return {"size": [3, 2], "walls": walls}


ROOMS = {
    "room": load_builtin_room("room"),
    "maze": load_builtin_room("maze"),
    "empty, 3 × 2 m": {"size": [3, 2]},
    "corridor, 50 cm": {"size": [3, 0.5]},
    "corridor, 40 cm": {"size": [3, 0.4]},
    "corner, 20°": make_wedge_room(20),
    "corner, 45°": make_wedge_room(45),
    "dead ends, 40 cm": {"size": [2, 2], "walls": [[x / 5, 0, x / 5, 1] for x in (2, 4, 6, 8)]},
    "ten posts": make_post_room(10),
    "empty, 80 × 80 cm": {"size": [0.8, 0.8]},
    "empty, 60 × 60 cm": {"size": [0.6, 0.6]},
    "five walls at random": None,
}


def start_clear_session(room, seed, noise):
    """Return a session in `room` whose robot has a random pose with no wall detected and 5 cm of clearance."""
    random = Random(seed)
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "world.yaml")
        while True:
            x, y = (random.uniform(0, side) for side in room["size"])
            robot = {"at": [x, y], "heading": random.uniform(-180, 180)}
            path.write_text(json.dumps(room | {"robot": robot}))
            try:
                world = load_world(path)
            except WorldError:
                continue
            detects_wall = 0 in Simulator(MODEL, world).read_raw([ScribblerSensor.IR])[ScribblerSensor.IR]
            if not detects_wall and get_clearance(x, y, world.solids) > ROBOT_RADIUS_M + 0.05:
                return Session(path, seed, noise)


def run_trial(job):
    """Run the dialogue for `job`, a (room, seed, noise) tuple. Return the distance in metres and collision count."""
    with start_clear_session(*job) as session:
        for line in DIALOGUE.read_text().splitlines():
            session.tell(line)
        session.wait()
        return session.state()["travelled"], session.state()["collisions"]


def main():
    start_count = int(sys.argv[1]) if sys.argv[1:] else 100
    print("| Room | Least, m | Under 5 m | Collisions | Noise: least, m | Under 4 m | Collisions |")
    print("|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for name, room in ROOMS.items():
            cells = []
            for noise in False, True:
                jobs = [(room or make_random_room(seed), seed, noise) for seed in range(start_count)]
                distances_m, collision_counts = zip(*pool.map(run_trial, jobs), strict=True)
                short_run_count = sum(distance_m < (4 if noise else 5) for distance_m in distances_m)
                cells += [f"{min(distances_m):.1f}", str(short_run_count), str(sum(collision_counts))]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
