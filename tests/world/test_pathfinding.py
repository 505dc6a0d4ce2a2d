"""Pathfinding around walls and boxes."""

import math

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nlrobot.world.edits import can_fit_robot
from nlrobot.world.geometry import get_path_segments
from nlrobot.world.navigation.pathfinding import find_route, get_path_length, is_segment_clear
from nlrobot.world.world import World

points = st.tuples(*[st.integers(0, 400).map(lambda cm: cm / 100)] * 2)
short_walls = st.builds(
    lambda at, angle: (*at, at[0] + 0.3 * math.cos(angle), at[1] + 0.3 * math.sin(angle)), points, st.integers(0, 6)
)


def make_doorway_world(width_m):
    return World("door", (4, 4), (1, 1), walls=((2, 0, 2, 3), (2, 3 + width_m, 2, 4)))


@settings(max_examples=80)
@given(st.lists(short_walls, min_size=1, max_size=40), points, points)
def test_route_connects_endpoints_without_collisions(walls, start, goal):
    world = World("posts", (4, 4), start, walls=tuple(walls))
    assume(can_fit_robot(world, start) and can_fit_robot(world, goal))
    waypoints = find_route(world, start, (goal,))
    assume(waypoints)
    assert (waypoints[0], waypoints[-1]) == (start, goal)
    assert all(is_segment_clear(world, segment) for segment in get_path_segments(waypoints))


@pytest.mark.parametrize(("width_m", "is_passable"), [(0.17, False), (0.23, True), (0.6, True)])
def test_route_requires_doorway_wider_than_robot(width_m, is_passable):
    assert bool(find_route(make_doorway_world(width_m), (1, 1), ((3, 1),))) == is_passable


def test_route_length_is_near_optimal():
    optimal_m = 2 * math.hypot(1, 2.09)
    assert get_path_length(find_route(make_doorway_world(0.6), (1, 1), ((3, 1),))) < 1.06 * optimal_m


def test_route_from_wall_contact_crosses_tiles_in_unbounded_world():
    fence = tuple((1, y / 10, 1, y / 10 + 0.1) for y in range(-100, 100))
    waypoints = find_route(World("fence", None, (0, 0), walls=fence), (0.91, 0), ((2, 0),))
    assert 20 < get_path_length(waypoints) < 21.5
