"""Simulated colour detection, and coloured balls and boxes."""

import io
import math
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageColor

from nlrobot.ir.conditions import COLOURS
from nlrobot.robots.scribbler.emulator import colour_vision
from nlrobot.robots.simulator.camera import render_view
from nlrobot.terminal.tui.live_map import draw_map
from nlrobot.terminal.tui.status_panel import draw_panel
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.errors import WorldError
from nlrobot.world.io.loader import parse_world
from nlrobot.world.io.writer import serialise_world
from nlrobot.world.map_renderer import render_map
from nlrobot.world.scene import Scene

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
BLUE_BOX = {"at": [2, 0.9], "size": [0.2, 0.2], "colour": "blue"}


def make_world(*balls, **overrides):
    ball_specs = [{"at": [x, y], "colour": colour} for colour, x, y in balls]
    return {"size": [3, 2], "robot": {"at": [0.5, 1]}, "balls": ball_specs} | overrides


def get_spoken_texts(robot):
    return [event["text"] for event in robot.get_events("say")]


def test_ir_and_world_define_same_colours():
    assert (*OBJECT_COLOURS,) == COLOURS


@pytest.mark.parametrize(
    ("world", "expected"),
    [
        (make_world(("red", 1.5, 1)), "I see something red ahead."),
        (make_world(("red", 1.5, 1.5)), "I see something red to my left."),
        (make_world(("green", 1.5, 0.5), boxes=[BLUE_BOX]), "green to my right and something blue ahead"),
        (make_world(("red", 0.6, 1.8)), "I see nothing red, orange"),
        (make_world(("red", 0.2, 1)), "I see nothing"),
        (make_world(("red", 1.5, 1), dark=True), "I see nothing"),
        (make_world(("red", 1.5, 1), walls=[[1, 0.5, 1, 1.5]]), "I see nothing"),
        (make_world(("red", 2.5, 1), boxes=[BLUE_BOX]), "I see something blue ahead."),
        (make_world(boxes=[{"at": [1, 0.9], "size": [0.2, 0.2]}]), "I see nothing"),
    ],
)
def test_camera_reports_visible_colours(make_robot, world, expected):
    assert expected in make_robot(world).do("what colours do you see?").text


def test_blob_detection_matches_rendered_image():
    random, rgb = Random(1), ImageColor.getrgb(OBJECT_COLOURS["red"])
    for _ in range(6):
        position = [random.uniform(0.9, 2.4), random.uniform(0.7, 1.3)]
        world = parse_world(f"{{size: [3, 2], robot: {{at: [0.3, 1]}}, balls: [{{at: {position}}}]}}", "")
        image = render_view(Scene(world, world.start_pose, (), ())).resize((256, 192))
        pixels = zip(*(band.tobytes() for band in image.split()), strict=True)
        columns = [n % 256 for n, pixel in enumerate(pixels) if math.dist(pixel, rgb) < 90]
        blob_size, column, _ = colour_vision.compute_blob(world.start_pose, world, "red")
        assert blob_size == pytest.approx(len(columns) / 4, rel=0.3)
        assert column == pytest.approx(sum(columns) / len(columns), abs=2)


def test_colour_rule_fires_on_its_colour_and_is_explained(make_robot):
    robot = make_robot(make_world(("green", 0.5, 1.8), ("red", 1.5, 1)))
    robot.do("beep when you see something green", 1)
    assert not robot.get_events("beep")
    robot.do("turn left", None)
    assert len(robot.get_events("beep")) == 1
    assert "I saw something green to my left: my camera read" in robot.do("why did you beep?").text
    assert " camera ● green" in "".join(t for r in draw_panel(robot.monitor.get_view(), (), 40, 12) for _, t in r)


def test_reach_and_see_are_distinct_conditions(make_robot):
    robot = make_robot(make_world(("red", 2.5, 1)))
    robot.do("go forward until you see the red ball", None)
    assert robot["travelled"] == 0
    robot.do("go forward until you reach the red ball", None)
    assert (robot["x"], robot["collisions"]) == (pytest.approx(2.2, abs=0.05), 0)


@pytest.mark.parametrize("noise", [False, True])
@pytest.mark.parametrize("position", [(2.5, 1), (2.8, 0.2), (0.15, 1.8), (1.4, 1.45), (0.5, 0.1)])
def test_finds_ball_without_collisions(make_robot, position, noise):
    post = {"at": [1.3, 1.08], "size": [0.1, 0.1]}
    robot = make_robot(make_world(("yellow", *position), boxes=[post]), noise=noise)
    robot.do("find the yellow ball", None)
    assert math.dist((robot["x"], robot["y"]), position) < 0.5
    assert (robot["collisions"], get_spoken_texts(robot)) == (0, [])


def test_follows_moved_ball_and_waits_when_removed(make_robot):
    robot = make_robot(make_world(("red", 1.5, 1)))
    robot.do("follow the red ball")
    for x, y in (2.5, 1.6), (0.4, 0.4):
        robot.do(f"move the red ball to x {x} y {y}", 25)
        assert math.dist((robot["x"], robot["y"]), (x, y)) < 0.4
        assert not robot["moving"]
    robot.do("remove the red ball", 20)
    assert (get_spoken_texts(robot), robot["collisions"]) == (["I can't see anything red, so I'll wait."], 0)


def test_find_aborts_on_absent_colour_and_flee_moves_away(make_robot):
    robot = make_robot(make_world(("red", 0.2, 1)))
    robot.do("find something blue", None)
    assert (get_spoken_texts(robot), robot["travelled"]) == (["I can't see anything blue."], 0)
    robot.do("run away from the red ball", None)
    assert robot["x"] == pytest.approx(1.5, abs=0.05)


def test_navigation_distinguishes_and_avoids_balls(make_robot):
    robot = make_robot(make_world(("blue", 1.2, 1), boxes=[BLUE_BOX, {"at": [0.2, 0.2], "size": [0.2, 0.2]}]))
    robot.do("go to the blue box", None)
    assert (robot["x"], robot["collisions"]) == (pytest.approx(1.9, abs=0.22), 0)
    assert "find something green" in robot.tell("go to the green ball").text


def test_robot_collides_with_ball(make_robot):
    robot = make_robot(make_world(("red", 1, 1)))
    robot.do("go forward 1 m", None)
    assert (robot["x"], robot["collisions"]) == (pytest.approx(0.86, abs=0.005), 1)


def test_object_colours_survive_edits_undo_and_save(make_robot):
    robot = make_robot(make_world(("red", 1, 0.3), boxes=[{"at": [1, 1.5], "size": [0.2, 0.2]}, BLUE_BOX]))
    original_world = robot.monitor.get_view().scene.world
    robot.do("remove the box at x 1.1 y 1.6", "move the blue box to x 2.5 y 0.5")
    robot.do("put a green ball at x 2 y 1.5", "put a pink box 50 cm in front of you")
    world = robot.monitor.get_view().scene.world
    assert (world.box_colours, world.boxes[0][0]) == (("blue", "pink"), (2.4, 0.4))
    assert [ball.colour for ball in world.balls] == ["red", "green"]
    assert "more than one ball" in robot.tell("move the ball to x 1 y 1").text
    assert "on top of me" in robot.tell("move the red ball to x 0.5 y 1").text
    reloaded_world = parse_world(serialise_world(world), world.name)
    assert (reloaded_world.balls, reloaded_world.box_colours) == (world.balls, world.box_colours)
    robot.do(*["undo"] * 4)
    assert robot.monitor.get_view().scene.world == original_world


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("balls: [{at: [1, 1], colour: mauve}]", "one of red, orange"),
        ("balls: [{at: [1, 1], colour: [red]}]", "one of red, orange"),
        ("balls: [{at: [1, 1], colour: red, color: blue}]", "both"),
        ("balls: [{at: [9, 1]}]", "outside the world"),
        ("balls: [{at: [1.5, 1]}]", "inside ball 1"),
        ("boxes: [{at: [0, 0], size: [1, 0.1], color: 3}]", "one of red, orange"),
    ],
)
def test_invalid_coloured_object_raises_world_error(text, message):
    with pytest.raises(WorldError, match=message):
        parse_world(f"size: [3, 2]\n{text}", "mine")


def test_all_map_formats_render_object_colours(make_robot):
    scene = make_robot(make_world(("green", 1.5, 1.5), boxes=[BLUE_BOX | {"colour": "Blue"}])).monitor.get_view().scene
    png = Image.open(io.BytesIO(render_map(scene).to_bytes(".png"))).convert("RGB")
    styles = " ".join(style for row in draw_map(scene, [], {}, 60, 20) for style, _ in row)
    for hex_colour in OBJECT_COLOURS["green"], OBJECT_COLOURS["blue"]:
        assert ImageColor.getrgb(hex_colour) in {colour for _, colour in png.getcolors(1 << 20)}
        assert hex_colour in render_map(scene).to_bytes(".svg").decode()
        assert hex_colour in styles


def test_camera_is_polled_only_for_colours_in_use(make_robot, monkeypatch):
    polled_colours = []
    monkeypatch.setattr(colour_vision, "compute_blob", lambda *args: polled_colours.append(args[2]) or (0, 0, 0))
    robot = make_robot(make_world(("red", 1.5, 1)))
    robot.do("turn left whenever you see a wall", "forward", 1, "do you see a wall?")
    robot.monitor.get_view()
    assert not polled_colours
    robot.do("stop when you see something green", 1)
    robot.monitor.get_view()
    assert {*polled_colours} == {"green"}


def test_colour_rules_are_saved_but_rejected_by_python_export(make_robot):
    robot = make_robot("room")
    robot.do("follow the blue ball when you don't see anything red", "save my rules to mine.txt")
    (restored_robot := make_robot("room")).do("load mine.txt", None)
    assert restored_robot.rulebook_state == robot.rulebook_state
    assert "can't tell when you see something" in robot.tell("show me that in python").text


def test_ball_chaser_example_visits_both_balls(make_robot):
    robot = make_robot(EXAMPLES / "colours.yaml")
    robot.do(f'load "{EXAMPLES / "ball-chaser.txt"}"', None)
    assert (get_spoken_texts(robot), robot["collisions"]) == (["Green!", "Red!"], 0)
    assert math.dist((robot["x"], robot["y"]), (2.4, 0.5)) < 0.4
