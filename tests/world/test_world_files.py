"""World files, world edits and simulated sensor readings."""

import math
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from nlrobot import Session, WorldError
from nlrobot.robots.scribbler.sensors import ScribblerSensor
from nlrobot.robots.scribbler.simulation_model import MODEL
from nlrobot.robots.simulator.simulator import Simulator
from nlrobot.world.io.loader import BUILTIN_WORLDS, load_world, parse_world
from nlrobot.world.io.writer import serialise_world
from nlrobot.world.map_renderer import render_map
from nlrobot.world.world import World


def read_sensor(sensor, **world_options):
    return Simulator(MODEL, World("test", None, (0, 0), **world_options)).read_raw([sensor])[sensor]


def make_post(x, y):
    return ((x, y, x + 1e-4, y + 1e-4),)


@pytest.mark.parametrize("name", BUILTIN_WORLDS)
def test_builtin_world_starts_with_no_wall_detected(name):
    with Session(name) as session:
        assert session.tell("do you see a wall?").value is False


@pytest.mark.parametrize(
    ("distance_m", "outward_deg", "is_detected"),
    [(0.19, 0, 1), (0.21, 0, 0), (0.1, 39, 1), (0.1, 41, 0), (0.1, -19, 1), (0.1, -21, 0)],
)
def test_left_ir_reads_zero_for_obstacle_in_sector(distance_m, outward_deg, is_detected):
    angle = math.radians(outward_deg)
    walls = make_post(0.07 + distance_m * math.cos(angle), 0.05 + distance_m * math.sin(angle))
    assert read_sensor(ScribblerSensor.IR, walls=walls) == (1 - is_detected, 1)


def test_fluke_reading_increases_for_nearer_rear_wall():
    near_reading, far_reading = (read_sensor(ScribblerSensor.OBSTACLE, walls=((-x, -2, -x, 2),))[1] for x in (0.2, 0.6))
    assert near_reading > far_reading > read_sensor(ScribblerSensor.OBSTACLE)[1] == 0


def test_light_reads_lower_toward_lamp_unless_occluded():
    left_reading, _, right_reading = read_sensor(ScribblerSensor.LIGHT, dark=True, lamps=((1, 1),))
    occluded_readings = read_sensor(ScribblerSensor.LIGHT, dark=True, lamps=((1, 1),), walls=((0.5, -2, 0.5, 2),))
    assert left_reading < right_reading
    assert occluded_readings == read_sensor(ScribblerSensor.LIGHT, dark=True)


def test_line_sensors_read_one_over_tape():
    assert read_sensor(ScribblerSensor.LINE, tapes=(((0, 0.012), (1, 0.012)),)) == (1, 0)


def test_pen_draws_only_while_down(robot):
    robot.do("go 10 cm, pen down, go 30 cm, pen up, go 10 cm", None)
    scene = robot.monitor.get_view().scene
    assert list(scene.ink) == [pytest.approx((0.1, 0, 0.4, 0))]
    assert ElementTree.fromstring(render_map(scene).to_svg()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("dark: true", 'needs "size"'),
        ("size: [3, 2", "not valid YAML"),
        ("size: [3]", ":1: size: expected 2 numbers"),
        ("size: [3, .nan]", "size: expected a plain number"),
        ("size: [3, 1000]", "size: each side must be from"),
        ("size: [3, 2]\nwals: []", ':2: wals: I don\'t know this key. Did you mean "walls"?'),
        ("size: [3, 2]\nsize: [1, 1]", "size: this key is given twice"),
        ("size: [3, 2]\nwalls: [[1, 0, 1]]", "walls, item 1: expected 4 numbers"),
        ("size: [3, 2]\nwalls: [[1.5, 0, 1.5, 2]]", "robot is inside wall 1"),
        ("size: [3, 2]\nboxes: [{at: [1, 0.5], size: [1, 1]}]", "robot is inside box 1"),
        ("size: [3, 2]\nrobot: {at: [0.05, 1]}", "inside the outer wall"),
        ("size: [3, 2]\nrobot: {at: [4, 1]}", "robot.at: [4, 1] is outside the world"),
        ("size: [3, 2]\nlines: [[[1, 1]]]", "at least two points"),
        ("size: [3, 2]\ndark: maybe", "dark: expected true or false"),
        ("size: [3, 2]\nwalls: [&w [0, 0, 1, 0]" + ", *w" * 2000 + "]", "limit is 2,000"),
        ("size: " + "[" * 5000, "nested too deeply"),
        ("#" * 200_001, "too big"),
    ],
    ids=lambda value: value[:40],
)
def test_invalid_world_reports_key_and_error(tmp_path, text, message):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(WorldError) as error:
        Session("bad.yaml")
    assert message in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_world_loads_in_common_encodings(tmp_path, encoding):
    text = "# café\r\nSize: [3, 2]\r\nROBOT:\r\n\tHeading: “90”\r\nDark: TRUE\r\n"
    (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
    assert load_world("mine.yaml") == World("mine", (3, 2), (1.5, 1), 90, dark=True)


@pytest.mark.parametrize("name", ["room", "open", "maze", "track", "lamp"])
def test_world_round_trips_through_yaml(name):
    world = load_world(name)
    reloaded_world = parse_world(serialise_world(world), name)
    assert replace(reloaded_world, boxes=world.boxes) == world
    assert [*map(sorted, reloaded_world.boxes)] == [[*map(pytest.approx, sorted(box))] for box in world.boxes]


def test_edited_world_can_be_serialised(make_robot):
    robot = make_robot({"size": [1, 1]})
    robot.do("put yourself at x 0.15 y 0.15 facing 10 degrees", "put a box from x 0.45 y 0.45 to x 0.6 y 0.6")
    robot.do("put a wall in front of you", "put a box in front of you", "put a line in front of you")
    scene = robot.monitor.get_view().scene
    reloaded_world = parse_world(serialise_world(scene.world), "mine")
    assert (
        reloaded_world.start,
        len(reloaded_world.walls),
        len(reloaded_world.boxes),
        len(reloaded_world.tape_segments),
    ) == (
        (0.15, 0.15),
        1,
        2,
        1,
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("put a wall from x 1 y 1 to x 2 y 1", "on top of me"),
        ("put a box from x 1 y 0.5 to x 2 y 1.5", "on top of me"),
        ("put a lamp at x 9 y 1", "outside the world"),
        ("put a wall from x 1 y 1 to x 1 y 1", "too small"),
        ("put a wall at x 1 y 1", "number of points"),
        ("remove the lamp at x 1 y 1", "no lamp"),
        ("move the box at x 0.8 y 1.8 to x 0.8 y 2.5", "outside the world"),
        ("put yourself at x 0.8 y 1.8", "no room"),
        ("put yourself at x 1e999 y 1", "outside the world"),
    ],
)
def test_invalid_world_edit_is_rejected(make_robot, line, reason):
    robot = make_robot("room")
    initial_scene, reply = robot.monitor.get_view().scene, robot.tell(line)
    assert (reply.status, reason in reply.text, robot.monitor.get_view().scene) == ("refused", True, initial_scene)
