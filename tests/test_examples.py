"""Tests that the programs in `examples/` that use variables produce the expected results."""

import math
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
LAMP_POSITION = 2.4, 1.4


def run_example(robot, name):
    robot.do(f'load "{EXAMPLES / name}"', None)
    assert not robot.get_events("error")
    return [event["text"] for event in robot.get_events("say")]


def test_spiral_drives_expected_distance(make_robot):
    run_example(robot := make_robot("room"), "spiral.txt")
    assert (robot["travelled"], robot["collisions"]) == (sum(range(5, 61, 3)) / 100, 0)


def test_koch_curve_has_expected_endpoint_and_length(robot):
    run_example(robot, "koch.txt")
    assert [robot[key] for key in ("x", "y", "travelled")] == pytest.approx([1.08, 0, 1.08 * (4 / 3) ** 3], abs=1e-4)


@pytest.mark.parametrize(
    ("vehicle", "turns_toward", "speeds_up"),
    [("fear", False, True), ("attack", True, True), ("love", True, False), ("explore", False, False)],
)
def test_vehicles_steer_and_accelerate_by_light(make_robot, vehicle, turns_toward, speeds_up):
    def run_one_second(start_position):
        robot = make_robot(
            {"size": [6, 4], "dark": True, "lights": [{"at": [3, 2.4]}], "robot": {"at": start_position}}
        )
        run_example(robot, "vehicles.txt")
        robot.do(vehicle, 1)
        return robot

    far_robot, near_robot = run_one_second([0.5, 2]), run_one_second([1.7, 2])
    assert (near_robot["heading"] > 0) == turns_toward
    assert (near_robot["travelled"] > far_robot["travelled"]) == speeds_up


def test_line_counter_reports_three_lines(make_robot):
    assert run_example(make_robot("room"), "count-lines.txt") == ["I crossed 3 lines."]


def test_barcode_is_decoded(make_robot):
    assert run_example(make_robot(str(EXAMPLES / "barcode.yaml")), "barcode.txt") == ["The code is 11"]


def test_speed_example_reports_each_speed(robot):
    assert run_example(robot, "speed.txt") == [f"{speed_cm_s} cm a second" for speed_cm_s in (7.5, 11.25, 15)]


def test_random_walk_reports_displacement(robot):
    (distance,) = run_example(robot, "random-walk.txt")
    number, unit = distance.split()
    displacement_m = float(number) / (100 if unit == "cm" else 1)
    assert (robot["travelled"], displacement_m) == pytest.approx((3, math.hypot(robot["x"], robot["y"])), abs=0.01)


def test_light_survey_faces_lamp_and_saves_csv(make_robot):
    run_example(robot := make_robot("lamp"), "light-survey.txt")
    bearing = math.degrees(math.atan2(LAMP_POSITION[1] - robot["y"], LAMP_POSITION[0] - robot["x"]))
    assert robot["heading"] == pytest.approx(bearing, abs=5)
    assert len(Path("light.csv").read_text().splitlines()) == 1 + 36
