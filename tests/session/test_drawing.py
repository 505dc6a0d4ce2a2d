"""Pen settings, and drawing shapes, pictures and text."""

import itertools
from pathlib import Path

import pytest
from PIL import Image, ImageColor

from nlrobot.language import grammar_files
from nlrobot.language.stroke_paths import list_picture_names


def get_bounding_box(strokes):
    xs, ys = zip(*(point for stroke in strokes for point in stroke["points"]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@pytest.mark.parametrize("name", list_picture_names())
def test_picture_is_drawn_at_requested_size(robot, name):
    robot.do(f"draw a {name} 25 cm high", None)
    left, bottom, right, top = get_bounding_box(robot.drawing())
    assert (left, bottom, top) == pytest.approx((0, 0, 0.25), abs=1e-4)
    assert (robot["x"] > right, round(robot["heading"], 2), robot["pen_down"]) == (True, 0, False)
    assert name in robot.do("what can you draw?").text


def test_grammar_has_every_css_colour():
    assert grammar_files.load_table("colours")["COLOUR"].keys() == {*ImageColor.colormap, "random"}


def test_pen_style_applies_to_strokes_and_exports(robot):
    robot.do("pen down, go 20 cm, use a thick light blue pen, go 20 cm", None)
    pens = [(stroke["colour"], stroke["width"]) for stroke in robot.drawing()]
    assert pens == [("black", 0.01), ("lightblue", 0.025)]
    robot.do("save my drawing to ink.svg", "save my drawing to ink.png", "save the map to map.png")
    assert 'stroke="lightblue"' in Path("ink.svg").read_text()
    for name in "ink.png", "map.png":
        with Image.open(name) as image:
            assert (173, 216, 230) in {colour for _, colour in image.getcolors(100_000)}


def test_rainbow_restores_pen_colour(robot):
    robot.do("use the pink pen", "draw a rainbow and a line", None)
    colours = [stroke["colour"] for stroke in robot.drawing()]
    assert (len({*colours}), colours[-1]) == (7, "pink")


def test_text_is_drawn_along_heading(robot):
    robot.do("face north and write HI", None)
    left, bottom, right, top = get_bounding_box(robot.drawing())
    assert (left, right, bottom > 0, top > 0.2) == (
        pytest.approx(-0.2, abs=1e-5),
        pytest.approx(0, abs=1e-5),
        True,
        True,
    )


def test_consecutive_shapes_do_not_overlap(robot):
    robot.do("draw a circle, a heart, a square and two stars", None)
    spans = [get_bounding_box([stroke])[::2] for stroke in robot.drawing()]
    assert len(spans) == 5
    assert all(0.02 < b[0] - a[1] < 0.08 for a, b in itertools.pairwise(spans))


def test_smaller_refers_to_last_shape_across_other_commands(robot):
    robot.do("draw a heart 30 cm wide", None, "go 10 cm and beep", None, "smaller", None)
    left, _, right, _ = get_bounding_box(robot.drawing()[1:])
    assert (right - left, len(robot.get_events("beep"))) == (pytest.approx(0.2, abs=1e-3), 1)


def test_stop_lifts_pen_and_resume_completes_drawing(robot, make_robot):
    reference_robot = make_robot("open")
    reference_robot.do("draw a heart", None)
    robot.do("draw a heart", 6)
    assert robot["pen_down"]
    robot.do("stop", 1)
    assert not robot["pen_down"]
    robot.do("carry on", None)
    assert robot.drawing() == reference_robot.drawing()


def test_oversized_shape_gets_smaller_suggestion_or_script_warning(make_robot):
    robot = make_robot("room")
    reply = robot.tell('write "Alexandra"')
    assert (reply.status, "won't fit" in reply.text) == ("refused", True)
    robot.do("yes", None)
    assert (bool(robot.drawing()), robot["collisions"]) == (True, 0)
    Path("big.txt").write_text("draw a square with 2 m sides")
    robot.do("load big.txt", None)
    assert "won't fit" in robot.get_events("reply")[-1]["text"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("write my name", "the name itself"),
        ("write a poem", "can't tell"),
        ('write "café"', 'can\'t write "é"'),
        (f'write "{"a" * 61}"', "60 letters"),
        ("draw a star with 2 points", "3 to 50"),
        ("draw 21 circles", "up to 20"),
        ("draw a giraffe", "no picture of that"),
        ("set the pen width to 1 m", "1 mm to 10 cm"),
        ("make your lights red", "can't change colour"),
        ("save my drawing", "haven't drawn"),
        ("save my drawing to a.txt", ".png or .svg"),
    ],
)
def test_invalid_drawing_is_rejected_with_reason(robot, line, cause):
    reply = robot.tell(line)
    assert (reply.status, cause in reply.text) == ("refused", True), reply.text


def test_shape_must_fit_at_navigation_destination(make_robot):
    robot = make_robot("room")
    assert "won't fit" in robot.tell("go to the top right corner and draw a heart").text
    robot.do("go to the bottom left corner, face east and draw a heart", None)
    assert robot["collisions"] == 0


def test_user_procedure_overrides_builtin_picture(robot):
    robot.do("to draw a heart, pen down and go 10 cm", "draw me a red heart", None)
    assert [(stroke["colour"], stroke["points"][-1][0]) for stroke in robot.drawing()] == [("red", pytest.approx(0.1))]


def test_but_bigger_draws_one_shape(robot):
    robot.do("draw a square but bigger", None)
    assert (len(robot.drawing()), robot["travelled"]) == (1, 2.4)
