"""Colours, buttons and distances, on a simulated Thymio."""

from pathlib import Path

import pytest

from nlrobot.cli import main


@pytest.fixture
def thymio(make_robot):
    return make_robot("room", simulate="thymio")


@pytest.mark.parametrize(
    ("line", "colours"),
    [
        ("turn your lights red", {"left": "red", "centre": "red", "right": "red"}),
        ("make the top light green", {"centre": "green"}),
        ("turn on your left light in blue", {"left": "blue"}),
        ("change the colour of your right light to sky blue", {"right": "skyblue"}),
        ("change your colour to orange", dict.fromkeys(["left", "centre", "right"], "orange")),
        ("make the bottom lights green", {"left": "green", "right": "green"}),
        ("turn green for 1 second", {}),
        ("turn the red light off", None),
        ("go to the red light", None),
        ("make your lights red and blue", None),
        ("turn your lights black", None),
    ],
)
def test_led_colour_commands(thymio, line, colours):
    assert thymio.tell(line).status == ("refused" if colours is None else "ok")
    thymio.wait()
    assert thymio.monitor.get_view().led_colours == (colours or {})
    assert thymio["leds"] == {name: name in (colours or {}) for name in thymio["leds"]}


def test_while_rule_overrides_led_colour_and_is_explained(thymio):
    thymio.do("turn green", "while you see a wall, turn red", "go until you see a wall", None, 0.1)
    assert "are red" in thymio.do("are your lights on?").text
    assert "prox.horizontal read 0 " in thymio.do("why did you turn red?").text
    assert "are green" in thymio.do("back up 30 cm", None, "are your lights on?").text


@pytest.mark.parametrize("line", ["press the left button", "press the left arrow"])
def test_button_is_pressed_by_name_or_key(thymio, line):
    thymio.do("when I press the left button, turn left", "beep when any button is pressed")
    assert thymio.monitor.monitored_keys.count("left") == 1
    thymio.do(line, 1)
    assert (thymio["heading"], len(thymio.get_events("beep"))) == (90, 1)
    assert thymio.do("why did you turn?").text.endswith("My left button was pressed.")


@pytest.mark.parametrize(
    ("rule", "expected_m"),
    [
        ("when the forward button is pressed, go forward", 0.083),
        ("go forward while I hold the up arrow", 0.083),
        ("when I press the up arrow key, go forward", 0.2),
    ],
)
def test_button_drives_while_held_and_key_drives_one_step(thymio, rule, expected_m):
    thymio.do(rule, "press the up arrow", 3)
    assert thymio["travelled"] == pytest.approx(expected_m, abs=0.02)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("something is closer than 10 cm", "the distance reading ahead is less than 10 cm"),
        ("my hand is within 5 cm", "the distance reading ahead is at most 5 cm"),
        ("the wall behind you is more than 8 cm away", "reading behind is more than 8 cm"),
        ("no button is pressed", "none of my buttons is pressed"),
    ],
)
def test_distance_and_button_condition_phrasings(thymio, condition, expected):
    assert expected in thymio.do(f"beep when {condition}").text


def test_distance_readings_are_limited_to_sensor_range(thymio):
    assert "may be further" in thymio.do("what is the distance ahead?").text
    thymio.do("go forward slowly until the distance ahead is less than 8 cm", None)
    distance_m = thymio.do("what is the front distance?").value
    assert distance_m == pytest.approx(3 - thymio["x"] - 0.08, abs=0.002)
    assert 0.07 < distance_m < 0.08
    for line in "stop when the distance ahead < 20 cm", "beep if 14 cm < the distance behind you":
        assert "no further than 14 cm" in thymio.tell(line).text


@pytest.mark.parametrize(
    ("robot_type", "line", "reason"),
    [
        ("thymio", "find the light", "no light sensors"),
        ("thymio", "how bright is it?", "no light sensors"),
        ("thymio", "say the brightness", "no light sensors"),
        ("thymio", "take a picture", "no camera"),
        ("thymio", "follow the red ball", "no camera"),
        ("scribbler", "blink your lights red", "can't change colour"),
        ("scribbler", "beep when the centre button is pressed", "no buttons"),
        ("scribbler", "press the centre button", "no buttons"),
        ("scribbler", "what is the distance ahead?", "no distance sensor"),
    ],
)
def test_missing_capability_is_rejected_with_reason(make_robot, robot_type, line, reason):
    reply = make_robot("lamp", simulate=robot_type).tell(line)
    assert (reply.status, reason in reply.text) == ("refused", True), reply.text


def test_thymio_uses_own_radius_and_navigates_from_wall_contact(thymio):
    thymio.do("go forward 2 metres", None)
    assert thymio["x"] == pytest.approx(3 - 0.08, abs=1e-3)
    thymio.do("go to the top left corner", None, "go home", None)
    assert (thymio["x"], thymio["y"]) == pytest.approx((1.5, 1), abs=0.02)


@pytest.mark.parametrize("noise", [False, True])
@pytest.mark.parametrize(("world", "command"), [("room", "wander"), ("track", "follow the line")])
def test_builtin_procedures_work_on_thymio(make_robot, world, command, noise):
    robot = make_robot(world, simulate="thymio", noise=noise)
    robot.do(command, 90)
    assert (robot["collisions"], robot.get_events("say")) == (0, [])
    assert robot["travelled"] > 5


def test_thymio_rules_are_saved_and_checked_but_not_exported(thymio, capsys):
    thymio.do("blink red when the back button is pressed", "save my rules to mine.txt", None)
    assert "myro program can't" in thymio.tell("show me my rules in Python").text
    assert main(["check", "mine.txt"]) == 1
    assert main(["check", "mine.txt", "--simulate", "thymio"]) == 0
    Path("wall.txt").write_text("Go forward until the distance ahead is under 13 cm.")
    assert main(["run", "wall.txt", "--challenge", "wall", "--simulate", "Thymio"]) == 0
