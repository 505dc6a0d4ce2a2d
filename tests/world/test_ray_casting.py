"""The simulator's optimised sensor readings equal brute-force ray casting."""

import math
from dataclasses import replace
from random import Random

import pytest

from nlrobot.robots.scribbler.emulator import sensor_models
from nlrobot.robots.scribbler.sensors import IR_RANGE_M, ScribblerSensor, get_ir_sector
from nlrobot.robots.scribbler.simulation_model import MODEL
from nlrobot.robots.simulator.simulator import Simulator
from nlrobot.world import visibility
from nlrobot.world.geometry import get_clearance, get_segment_distance, has_segment_in_sector, intersect_ray
from nlrobot.world.visibility import LampVisibility
from nlrobot.world.world import ROBOT_RADIUS_M, World

OPTICAL_SENSORS = ScribblerSensor.IR, ScribblerSensor.OBSTACLE, ScribblerSensor.LIGHT, ScribblerSensor.LINE


def cast_brute_force(x, y, angle, solids):
    ray = x, y, math.cos(angle), math.sin(angle)
    return min((intersect_ray(*ray, solid) for solid in solids), default=math.inf)


class BruteForceVisibility:
    def __init__(self, solids, lamps):
        self.solids, self.lamps = solids, lamps

    def find_visible_lamps(self, x, y, bearings):
        return [
            index
            for index, bearing in bearings.items()
            if cast_brute_force(x, y, bearing, self.solids) >= math.dist((x, y), self.lamps[index]) - 1e-6
        ]


def read_brute_force(pose, world, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sensor_models, "find_nearby_segments", lambda x, y, reach_m, segments: segments)
        patch.setattr(sensor_models, "cast_ray", cast_brute_force)
        return {
            ScribblerSensor.IR: sensor_models.read_ir(pose, world.solids),
            ScribblerSensor.OBSTACLE: sensor_models.read_obstacle(pose, world.solids),
            ScribblerSensor.LIGHT: sensor_models.read_light(
                pose, world, BruteForceVisibility(world.solids, world.lamps)
            ),
            ScribblerSensor.LINE: sensor_models.read_line(pose, world.tape_segments),
        }


def make_random_world(random):
    """Return a random world. Half of the worlds are grid-aligned, so that rays hit corners and lamps lie on walls."""
    decimal_places, max_length_m = random.choice((1, 9)), random.choice((0.1, 0.5, 3))

    def make_point(x=0, y=0, spread_m=1):
        return tuple(round(v + random.uniform(-spread_m, spread_m), decimal_places) for v in (x, y))

    def make_segments(count):
        return [(*(start := make_point()), *make_point(*start, max_length_m)) for _ in range(count)]

    walls = [wall for wall in make_segments(25) if get_segment_distance(0, 0, wall) > ROBOT_RADIUS_M]
    lamps, heading_deg = tuple(make_point() for _ in range(10)), random.choice((0, 45, 90, 180, 7))
    tapes = tuple((segment[:2], segment[2:]) for segment in make_segments(30))
    return World("test", None, (0, 0), heading_deg, tuple(walls), (), lamps, tapes)


@pytest.mark.parametrize("seed", range(20))
def test_readings_match_brute_force_while_driving(seed, monkeypatch):
    random = Random(seed)
    world = make_random_world(random)
    robot = Simulator(MODEL, replace(world, walls=world.walls[1:]))
    robot.set_world(world)
    for _ in range(40):
        pose = robot.get_scene().pose
        assert robot.read_raw(OPTICAL_SENSORS) == read_brute_force(pose, world, monkeypatch)
        robot.set_wheels(random.choice((1, 1, 0.5, -1)), random.choice((1, 1, -1)), math.inf)
        for _ in range(random.randint(1, 20)):
            robot.advance(0.05)
            assert get_clearance(*robot.get_odometry()[:2], world.solids) >= ROBOT_RADIUS_M - 1e-9


def test_range_noise_widens_search_radius():
    random = Random(0)
    for _ in range(3000):
        x, y, error_m = random.uniform(0, 0.35), random.uniform(-0.25, 0.25), random.gauss(0, 0.02)
        post = [(x, y, x + 1e-4, y)]
        sectors = (get_ir_sector((0, 0, 0), side) for side in (1, -1))
        expected = tuple(int(not has_segment_in_sector(*sector, IR_RANGE_M + error_m, post)) for sector in sectors)
        assert sensor_models.read_ir((0, 0, 0), post, error_m) == expected


@pytest.mark.parametrize("seed", range(20))
def test_lamp_visibility_matches_brute_force(seed):
    random = Random(seed)
    for _ in range(20):
        world = make_random_world(random)
        bearings = {n: math.atan2(y, x) for n, (x, y) in enumerate(world.lamps)}
        optimised_visibility, reference_visibility = (
            cls(world.solids, world.lamps) for cls in (LampVisibility, BruteForceVisibility)
        )
        assert optimised_visibility.find_visible_lamps(0, 0, bearings) == reference_visibility.find_visible_lamps(
            0, 0, bearings
        )


@pytest.mark.parametrize("lamps_x", [0.5, 9])
def test_largest_world_casts_at_most_one_ray_per_lamp(lamps_x, monkeypatch):
    rays = []
    monkeypatch.setattr(visibility, "intersect_ray", lambda *ray: rays.append(1) or intersect_ray(*ray))
    walls = [(1 + n / 1000, -50, 3 - n / 1000, 50) for n in range(2000)]
    lamps = [(lamps_x, n / 25 - 1) for n in range(50)]
    bearings = {n: math.atan2(y, x) for n, (x, y) in enumerate(lamps)}
    assert len(LampVisibility(walls, lamps).find_visible_lamps(0, 0, bearings)) == (50 if lamps_x < 1 else 0)
    assert len(rays) <= 50
