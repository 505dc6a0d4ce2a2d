"""Map-based navigation and sensor-driven builtin procedures."""

import math
import threading
from pathlib import Path

import pytest
from support.emulator import wait_until

from nlrobot import WorldError
from nlrobot.world.io.loader import load_world, parse_world
from nlrobot.world.io.writer import serialise_world
from nlrobot.world.navigation import pathfinding

DIVIDED = {"size": [4, 3], "robot": {"at": [1, 0.5]}, "walls": [[2, 0, 2, 2]]}
TOWN = {
    "size": [4, 3],
    "robot": {"at": [1, 1.5]},
    "boxes": [{"at": [2, 1.3], "size": [0.4, 0.4], "name": "The Shop"}],
    "lights": [{"at": [3.5, 0.5], "name": "lighthouse"}],
    "places": [{"name": "bus stand", "at": [0.5, 2.5]}],
}
FORK = {
    "size": [4, 3],
    "robot": {"at": [0.5, 1.5]},
    "lines": [[[0.4, 1.5], [1.5, 1.5], [2.5, 2.3]], [[1.5, 1.5], [2.5, 0.7]]],
}


def measure_distance(robot, point):
    return math.dist((robot["x"], robot["y"]), point)


def test_route_is_displayed_before_driving(make_robot):
    robot = make_robot(DIVIDED)
    robot.do("go to x 3 y 0.5", 0.2)
    route = robot.monitor.get_view().scene.route
    assert (robot["travelled"], route[-1], max(y for _, y in route) > 2.09) == (0, (3, 0.5), True)
    robot.wait()
    assert (measure_distance(robot, (3, 0.5)) < 0.02, robot.monitor.get_view().scene.route) == (True, ())


def test_new_wall_causes_replan_or_error(make_robot):
    robot = make_robot({"size": [4, 2], "robot": {"at": [0.5, 1]}})
    robot.do("go to x 3.5 y 1", 2, "put a wall from x 2 y 0.4 to x 2 y 2", None)
    assert (measure_distance(robot, (3.5, 1)) < 0.02, robot["collisions"]) == (True, 0)
    robot.do("go home and beep", 1, "put a wall from x 2 y 0 to x 2 y 0.4", None)
    assert "no way to home" in robot.get_events("error")[0]["text"]
    assert (robot.get_events("beep"), robot["collisions"], robot["moving"]) == ([], 0, False)


@pytest.mark.realtime
def test_pathfinding_blocks_neither_ticks_nor_stop(make_robot, monkeypatch):
    robot, release_search = make_robot(DIVIDED, realtime=True), threading.Event()
    monkeypatch.setattr(pathfinding, "find_route", lambda *_: release_search.wait(30) and None)
    robot.do("if it is dark, beep", "beep, then if 1 < 2, go to x 3 y 0.5")
    wait_until(lambda: robot["t"] > 0.6)
    robot.do("stop")
    release_search.set()
    assert (robot["travelled"], robot.get_events("error")) == (0, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("beep and go to x 9 y 1", "no room"),
        ("go to x 2.2 y 1.5", "no room"),
        ("go to the nearest line", "can't find a line"),
        ("go to the box behind you", "can't find the box behind me"),
        ("stop 2 m from the box", "only 0.91 metres"),
        ("do a lap", "needs a line"),
    ],
)
def test_infeasible_navigation_rejects_entire_line(make_robot, line, cause):
    robot = make_robot(TOWN)
    reply = robot.tell(line)
    robot.wait()
    assert (reply.status, robot["turned"], robot.get_events("beep")) == ("refused", 0, [])
    assert cause in reply.text.replace("91 cm", "0.91 metres")


def test_ambiguous_landmark_resolves_to_nearest(make_robot):
    robot = make_robot("room")
    assert "nearest of 2" in robot.do("go to the box").text
    robot.wait()
    assert robot.do("how far is the box?").value == pytest.approx(0.1, abs=0.01)
    assert robot["x"] < 1.5


def test_lap_encircles_box_and_returns_to_start(make_robot):
    robot = make_robot(TOWN)
    robot.do("circle the shop", None)
    xs, ys = zip(*(segment[:2] for segment in robot.monitor.get_view().scene.trail), strict=True)
    assert (max(xs) > 2.49, min(ys) < 1.21, max(ys) > 1.79) == (True, True, True)
    assert (measure_distance(robot, (1, 1.5)) < 0.02, robot["collisions"]) == (True, 0)


def test_rule_with_named_landmark_loads_in_any_world(make_robot):
    robot = make_robot(TOWN)
    for name, point, tolerance_m in ("lighthouse", (3.5, 0.5), 0.2), ("bus stand", (0.5, 2.5), 0.02):
        robot.do(f"go to the {name}", None)
        assert measure_distance(robot, point) < tolerance_m
    robot.do("go to the shop when it is dark", "save my rules to mine.txt")
    other_robot = make_robot("open")
    other_robot.do("load mine.txt", "make it dark", 1)
    assert (robot["places"], other_robot["rules"]) == ({}, robot["rules"])
    assert "can't find the shop" in other_robot.get_events("error")[0]["text"]


def test_landmark_names_track_edits_and_are_serialised(make_robot):
    robot = make_robot(TOWN)
    robot.do("move the box at x 2.2 y 1.5 to x 3.2 y 2.5", "remove the lamp at x 3.5 y 0.5")
    scene = robot.monitor.get_view().scene
    reloaded_world = parse_world(serialise_world(scene.world), "again")
    assert dict(reloaded_world.names) == {"shop": (3.2, 2.5), "bus stand": (0.5, 2.5)}


@pytest.mark.parametrize(
    ("locations", "message"),
    [("{name: <b>, at: [1, 1]}", "letters only"), ("{name: a, at: [1, 1]}, " * 2, "something else")],
)
def test_invalid_location_name_is_reported_with_line_number(locations, message):
    Path("bad.yaml").write_text(f"size: [3, 2]\nplaces: [{locations}]")
    with pytest.raises(WorldError, match=f"bad.yaml:2: .*{message}"):
        load_world("bad.yaml")


def test_landmark_can_be_named_in_chat(make_robot):
    robot = make_robot("room")
    robot.do('call the box "the castle"', "go to the bottom left corner, then go to the castle", None)
    assert robot.do("how far is the castle?").value == pytest.approx(0.1, abs=0.01)


def test_retrace_covers_only_path_since_last_retrace(robot):
    robot.do("curve left 180 degrees", None, "go 30 cm", None, "retrace your steps", None)
    assert (measure_distance(robot, (0, 0)) < 0.01, robot["travelled"]) == (True, pytest.approx(1.85, abs=0.02))
    robot.do("go 20 cm", None, "retrace your steps", None)
    assert robot["travelled"] == pytest.approx(2.25, abs=0.03)


@pytest.mark.parametrize(("side", "sign"), [("left", -1), ("right", 1)])
def test_wall_following_uses_requested_side(make_robot, side, sign):
    robot = make_robot({"size": [2, 2]})
    robot.do(f"follow the wall on your {side}", 80)
    signed_area = sum((x - 1) * (y2 - 1) - (y - 1) * (x2 - 1) for x, y, x2, y2 in robot.monitor.get_view().scene.trail)
    assert (sign * signed_area > 4, robot["collisions"]) == (True, 0)


@pytest.mark.parametrize(("side", "end"), [("left", (2.5, 2.3)), ("right", (2.5, 0.7))])
def test_line_following_takes_requested_branch(make_robot, side, end):
    robot = make_robot(FORK)
    robot.do(f"take the {side} branch", 60)
    assert (measure_distance(robot, end) < 0.1, robot["moving"]) == (True, False)


def test_finds_line_and_completes_lap(make_robot):
    robot = make_robot("track")
    robot.do("do one lap", None)
    assert (measure_distance(robot, (1.2, 0.4)) < 0.05, 5.5 < robot["travelled"] < 6) == (True, True)
    robot.do("turn left and go 50 cm", None, "find the line", None)
    assert (robot.do("are you on a line?").value, robot["values"]) == (True, {})


def test_collision_avoidance_covers_both_directions_and_allows_retreat(make_robot):
    robot = make_robot("room")
    robot.do("don't crash", "go 3 m", None, "turn around and go 50 cm", None)
    assert robot["x"] == pytest.approx(2.25, abs=0.03)
    robot.do("back up 3 m", None)
    assert robot["collisions"] == 0


def test_round_trip_returns_to_start(make_robot):
    robot = make_robot("room")
    robot.do("go to the box and back", None)
    assert (measure_distance(robot, (1.5, 1)) < 0.02, robot["moving"], robot["travelled"] > 1) == (True, False, True)


def test_navigation_aborts_when_rule_prevents_progress(make_robot):
    robot = make_robot("maze")
    robot.do("turn left whenever you see a wall", "go to x 3.3 y 2.1", None)
    assert ("no nearer" in robot.get_events("error")[0]["text"], robot["t"] < 200) == (True, True)


def test_nearest_box_must_be_reachable(make_robot):
    boxes = [{"at": position, "size": [0.2, 0.2]} for position in ([1, 0.9], [0.1, 0.1])]
    robot = make_robot({"size": [4, 2], "robot": {"at": [0.5, 1]}, "walls": [[0.8, 0, 0.8, 2]], "boxes": boxes})
    robot.do("go to the box", None)
    assert robot["y"] < 0.5


def test_lap_of_box_attached_to_wall_is_rejected(make_robot):
    assert make_robot(TOWN | {"walls": [[2.2, 1.7, 2.2, 3]]}).tell("circle the shop").status == "refused"


def test_follows_moving_lamp_in_lit_room(make_robot):
    robot = make_robot({"size": [4, 2], "robot": {"at": [0.5, 1]}, "lights": [{"at": [2, 1]}]})
    robot.do("follow the light", 60)
    assert measure_distance(robot, (2, 1)) < 0.4
    robot.do("move the lamp at x 2 y 1 to x 2.5 y 1.6", 60)
    assert measure_distance(robot, (2.5, 1.6)) < 0.4


def test_location_query_finds_world_landmark(make_robot):
    assert make_robot(TOWN).do("where is the shop?").value == pytest.approx(0.91)
