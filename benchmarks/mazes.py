"""Benchmark of map-based navigation and sensor-based "solve the maze" in seeded mazes with 60 cm corridors.

uv run python benchmarks/mazes.py [MAZES]
"""

import json
import math
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import median

from nlrobot import Session
from nlrobot.world.navigation.pathfinding import find_route
from nlrobot.world.world import World

CELL_M, COLUMNS, ROWS = 0.6, 6, 4
LAMP = [round((COLUMNS - 0.5) * CELL_M, 2), round((ROWS - 0.5) * CELL_M, 2)]
COMMAND_TOLERANCES_M = {"solve the maze": 0.5, f"go to x {LAMP[0]} y {LAMP[1]}": 0.02}


def generate_maze(seed):
    """Generate a perfect maze from `seed` by depth-first search."""
    random, cells = Random(seed), [(x, y) for x in range(COLUMNS) for y in range(ROWS)]
    walls = {(a, b) for a in cells for b in cells if a < b and math.dist(a, b) == 1}
    path, visited_cells = [(0, 0)], {(0, 0)}
    while path:
        if neighbours := [entry for entry in cells if math.dist(entry, path[-1]) == 1 and entry not in visited_cells]:
            cell = random.choice(neighbours)
            walls.remove(tuple(sorted((path[-1], cell))))
            path, visited_cells = [*path, cell], visited_cells | {cell}
        else:
            path.pop()
    endpoints = ((x, y, x + (y > a[1]), y + (x > a[0])) for a, (x, y) in sorted(walls))
    return {
        "size": [round(COLUMNS * CELL_M, 2), round(ROWS * CELL_M, 2)],
        "robot": {"at": [CELL_M / 2] * 2},
        "walls": [[round(CELL_M * entry, 2) for entry in wall] for wall in endpoints],
        "lights": [{"at": LAMP}],
    }


def run_trial(seed, command, noise):
    with tempfile.TemporaryDirectory() as home:
        os.environ["NLROBOT_HOME"] = home
        Path(home, "maze.yaml").write_text(json.dumps(generate_maze(seed)))
        with Session(Path(home, "maze.yaml"), seed, noise) as session:
            session.tell(command)
            session.wait()
            final_state = session.state()
    return (
        math.dist((final_state["x"], final_state["y"]), LAMP) <= COMMAND_TOLERANCES_M[command],
        final_state["collisions"],
        final_state["t"],
    )


def time_largest_world(wall_m, is_sealed):
    """Time route planning between opposite corners of a 100 m world with 2,000 walls, and return the CPU seconds.

    If `is_sealed`, one wall separates the corners, so no route exists.
    """
    random, walls = Random(0), [(90, 0, 90, 100)] * is_sealed
    while len(walls) < 2000:
        x, y = (random.uniform(1 + wall_m, 99 - wall_m) for _ in "xy")
        walls.append((x, y, *(coordinate + random.uniform(-wall_m, wall_m) for coordinate in (x, y))))
    world, start_s = (World("largest", (100, 100), (0.5, 0.5), walls=tuple(walls)), time.thread_time())
    assert (find_route(world, world.start, ((99.5, 99.5),)) is None) == is_sealed
    return time.thread_time() - start_s


def main():
    maze_count = int(sys.argv[1]) if sys.argv[1:] else 50
    with ProcessPoolExecutor(2) as pool:
        for command in COMMAND_TOLERANCES_M:
            for noise in False, True:
                results = list(pool.map(run_trial, range(maze_count), [command] * maze_count, [noise] * maze_count))
                success_count = sum(has_arrived and not collision_count for has_arrived, collision_count, _ in results)
                durations_s = [duration_s for _, _, duration_s in results]
                print(
                    f"{command}{', with noise' if noise else ''}: {success_count} of {maze_count} arrived untouched;"
                    f" median {median(durations_s):.0f} s, longest {max(durations_s):.0f} s"
                )
    time_largest_world(0.1, False)  # This warm-up call imports the geometry library before the timed runs.
    for wall_m in 0.5, 3:
        for is_sealed in False, True:
            label = "finding that there is no way" if is_sealed else "a route"
            print(f"Walls of up to {wall_m} m, {label}: {time_largest_world(wall_m, is_sealed):.2f} s")


if __name__ == "__main__":
    main()
