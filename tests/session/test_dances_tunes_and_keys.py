"""Builtin dances and tunes, and key presses."""

from pathlib import Path

import pytest

from nlrobot.language.builtin_procedures import load_builtin_sources

DANCES = ["dance", "do a happy dance", "do a robot dance", "waltz", "nod", "shake", "celebrate"]


@pytest.mark.parametrize("dance", DANCES)
def test_dance_ends_at_start_pose(robot, dance):
    robot.do(dance, None)
    assert (robot["x"], robot["y"], robot["heading"]) == pytest.approx((0, 0, 0), abs=0.01)
    assert (robot["t"] > 0.5, any(robot["leds"].values())) == (True, False)


@pytest.mark.parametrize("tune", [name for name in load_builtin_sources() if name.startswith("play ")])
def test_half_tempo_keeps_notes_and_doubles_duration(make_robot, tune):
    default_robot, slow_robot = make_robot("open"), make_robot("open")
    default_robot.do(tune, None)
    slow_robot.do(f"{tune} at 60 beats a minute", None)
    assert [event["hz"] for event in slow_robot.get_events("beep")] == [
        event["hz"] for event in default_robot.get_events("beep")
    ]
    assert slow_robot["t"] == pytest.approx(2 * default_robot["t"], rel=0.03)


def test_rapid_key_presses_accumulate_and_can_be_repeated(robot):
    robot.do(*["press the up arrow"] * 3, *["press the left arrow"] * 6, None)
    assert (robot["x"], robot["heading"]) == (0.3, 90)
    assert "30 cm, then turn left 90" in robot.do("do that again").text
    robot.wait()
    assert (robot["y"], robot["heading"]) == (0.3, 180)


def test_key_rule_fires_once_per_press_even_after_stop(robot):
    robot.do("when I press space, beep", "when I press the up arrow, turn right", "stop")
    robot.do("press space", 1, "press space", "press up", 2)
    assert (len(robot.get_events("beep")), robot["heading"], robot["travelled"]) == (2, -90, 0)


def test_key_press_ends_until_command(robot):
    robot.do("go forward until I press space", 2, "press space", None)
    assert (robot["x"], robot["moving"]) == (0.3, False)


@pytest.mark.parametrize("name", ["dance", "zigzag", "nod", "heart", "draw a heart", "red", "bigger"])
def test_v1_procedure_shadows_builtin(robot, name):
    heading = f'"{name}"' if " " in name else name
    lines = ("# nlrobot rules, format 1.", f"To {heading}, beep twice.", f"Whenever it is dark, {name}.")
    Path("old.txt").write_text("\n".join(lines))
    robot.do("load old.txt", name, None, "make it dark", 2)
    assert (len(robot.get_events("beep")), robot["turned"], robot["travelled"]) == (4, 0, 0)


def test_turn_between_repeated_then_is_not_disfluency(robot):
    assert "Which way" in robot.tell("go 20 cm then turn then go 20 cm").text


def test_light_show_ends_with_leds_off(robot):
    robot.do("do a light show", 0.1)
    assert robot["leds"] == {"left": True, "centre": False, "right": False}
    robot.wait()
    assert not any(robot["leds"].values())


def test_repeated_typo_is_corrected(robot):
    assert 'read "realy" as "really"' in robot.do("go 1 m realy realy fast").text


def test_upper_case_title_defines_no_procedure(robot):
    robot.do("THE STAIRCASE\nRepeat 3 times\n  Forward 10 cm", None)
    assert (robot["x"], robot["words"]) == (0.3, [])
