"""Timers, counted conditions, concurrency, shapes, locations and builtin procedures."""

import math

import pytest

from nlrobot.language.builtin_procedures import load_builtin_sources

ZIGZAG_TAPE = [[0.4, 0.5], [1.5, 0.5], [1.5, 1.5], [2.5, 1.5], [2, 2.3]]


def get_beep_times(robot):
    return [event["t"] for event in robot.get_events("beep")]


def test_timer_rule_fires_until_cancelled(robot):
    robot.do("beep every 2 seconds", 6.5, "stop beeping", 5)
    assert (get_beep_times(robot), robot["rules"]) == ([2, 4, 6], [])
    assert len(robot.do("undo").text.splitlines()) == 2


def test_duration_condition_resets_when_interrupted(make_robot):
    robot = make_robot("room")
    robot.do("beep when it is dark for 2 seconds", "make it dark", 1.5, "make it light", 1)
    robot.do("make it dark", 3)
    assert get_beep_times(robot) == [pytest.approx(4.5, abs=0.1)]


def test_counted_condition_fires_on_third_occurrence(make_robot):
    robot = make_robot("room")
    robot.do("beep after it has been dark three times")
    robot.do(*["make it dark", 1, "make it light", 1] * 4)
    assert (get_beep_times(robot), robot["rules"]) == ([pytest.approx(4, abs=0.1)], [])


def test_actions_run_concurrently(robot):
    robot.do("beep 3 times while you go forward 30 cm", None)
    assert (robot["t"], robot["x"], len(get_beep_times(robot))) == (2, 0.3, 3)


def test_concurrent_beep_does_not_end_drive(robot):
    robot.do("go forward and beep at the same time", 2)
    assert (robot["x"], robot["moving"]) == (0.3, True)


@pytest.mark.parametrize(
    ("line", "length_m", "leaves_ink"),
    [
        ("draw a triangle with 20 cm sides", 0.6, True),
        ("drive in a hexagon with 10 cm sides", 0.6, False),
        ("draw a 40 by 20 cm rectangle", 1.2, True),
        ("draw a circle with a radius of 15 cm", 0.3 * math.pi, True),
        ("drive in a circle 50 cm across", 0.5 * math.pi, False),
    ],
)
def test_shape_ends_at_start_pose(robot, line, length_m, leaves_ink):
    robot.do(line, None)
    assert [robot[key] for key in ("x", "y", "heading")] == pytest.approx([0, 0, 0], abs=0.002)
    assert robot["travelled"] == pytest.approx(length_m, abs=0.002)
    assert (bool(robot.monitor.get_view().scene.ink), robot["pen_down"]) == (leaves_ink, False)


def test_note_frequencies(robot):
    robot.do("play middle C, F sharp, A and high C", None)
    assert [round(event["hz"]) for event in robot.get_events("beep")] == [262, 370, 440, 523]


def test_navigates_to_named_locations(robot):
    robot.do("go north 40 cm", None, "remember this place as the garage", "go east 30 cm", None)
    robot.do("go home", None)
    assert (robot["x"], robot["y"], robot["travelled"]) == pytest.approx((0, 0, 1.2), abs=1e-4)
    robot.do("go to the garage", None)
    assert (robot["x"], robot["y"]) == pytest.approx((0, 0.4), abs=1e-4)
    assert "y = 0.40" in robot.do("where is the garage?").text


@pytest.mark.parametrize("noise", [False, True])
@pytest.mark.parametrize("world", ["room", "maze"])
def test_wander_has_no_collisions(make_robot, world, noise):
    robot = make_robot(world, noise=noise)
    robot.do("wander", 60)
    assert (robot["collisions"], robot["travelled"] > 6) == (0, True)


def test_line_follower_takes_sharp_corners_and_stops_at_end(make_robot):
    robot = make_robot({"size": [4, 4], "robot": {"at": [0.5, 0.5]}, "lines": [ZIGZAG_TAPE]})
    robot.do("follow the line", 70)
    assert math.dist((robot["x"], robot["y"]), ZIGZAG_TAPE[-1]) < 0.05
    assert not robot["moving"]


@pytest.mark.parametrize("heading", [0, 120, 240])
@pytest.mark.parametrize(("verb", "min_m", "max_m"), [("find", 0, 0.35), ("flee", 1.9, 2.1)])
def test_find_and_flee_end_at_expected_lamp_distance(make_robot, heading, verb, min_m, max_m):
    start_pose = {"at": [3, 3], "heading": heading}
    robot = make_robot({"size": [6, 6], "dark": True, "lights": [{"at": [4, 3]}], "robot": start_pose})
    robot.do(f"{verb} the light", None)
    assert min_m < math.dist((robot["x"], robot["y"]), (4, 3)) < max_m


@pytest.mark.parametrize("command", ["find the light", "flee the light"])
def test_light_behaviours_report_missing_lamp(robot, command):
    robot.do(command, None)
    assert (robot.get_events("say")[0]["text"], robot["travelled"]) == ("I can't see a light.", 0)


@pytest.mark.parametrize(
    "name", sorted(load_builtin_sources().keys() - {"keep clear", "close the loop", "do a light show"})
)
def test_builtin_procedure_can_be_copied_under_new_name(make_robot, name):
    builtin_robot, copy_robot = make_robot("track"), make_robot("track")
    for session in builtin_robot, copy_robot:
        session.do("put a lamp at x 2.8 y 1.8", "turn left and go 30 cm", None)
    definition = builtin_robot.do(f"how do you {name}?").text.split("\n", 1)[1]
    builtin_robot.do(name, 15)
    copy_robot.do("To shuffle off:\n" + definition.split("\n", 1)[1], "shuffle off", 15)
    assert copy_robot.state() == builtin_robot.state() | {"words": ["shuffle off"]}
    assert get_beep_times(copy_robot) == get_beep_times(builtin_robot)
    assert (
        builtin_robot["turned"] > 90
        or builtin_robot["travelled"] > 0.3
        or get_beep_times(builtin_robot)
        or builtin_robot.get_events("say")
    )
