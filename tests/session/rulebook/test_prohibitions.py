"""Prohibitions, the default unit, undo, and the accuracy of replies."""

from pathlib import Path

import pytest

WALL_AHEAD = {"size": [2, 2], "robot": {"at": [1.5, 1]}}


@pytest.mark.parametrize(
    "line",
    [
        "back up 5 cm",
        "go forward -5 cm",
        "beep, then go back and forth",
        "when it is dark, reverse",
        "retreat",
        "wander",
    ],
)
def test_prohibition_rejects_possible_violations(robot, line):
    robot.do("to retreat, back up 5 cm", "never go backwards")
    reply = robot.tell(line)
    assert (reply.status, "promised never to go backward" in reply.text) == ("refused", True)


@pytest.mark.parametrize(
    "removal_line",
    ["you are allowed to go backward", "you can reverse again", "forget that promise", "undo", "forget all the rules"],
)
def test_prohibition_can_be_removed(robot, removal_line):
    robot.do("never go backwards", removal_line, "back up 5 cm", None)
    assert robot["x"] == -0.05


def test_prohibition_conflicting_with_rule_is_rejected(robot):
    robot.do("back up when you see a wall")
    assert "rule 1 could make me" in robot.tell("never go backward").text
    robot.do("back up 5 cm")


def test_redefinition_cannot_make_rule_violate_prohibition(robot):
    robot.do("to dodge, beep", "dodge when it is dark", "never go backward")
    assert robot.tell("to dodge, back up 5 cm").status == "refused"


def test_prohibition_cancels_suspended_task(robot):
    robot.do("back up", 1, "stop", "never go backward", "carry on", 1)
    assert robot["x"] == -0.15


def test_navigation_and_stall_recovery_obey_prohibitions(make_robot):
    robot = make_robot(WALL_AHEAD)
    robot.do("never go backward", "never turn left", "go 10 cm and come back", None, "face north", None)
    assert (robot["x"], robot["heading"], robot["turned"]) == pytest.approx((1.5, 90, 630))
    robot.do("turn right when you see a wall behind you", "go forward", 20)
    assert robot.do("did you reverse?").value is False
    assert not robot["moving"]


def test_prohibitions_and_default_unit_are_saved(make_robot):
    source_robot, target_robot = make_robot(), make_robot()
    source_robot.do("never say anything", "measure in inches", "save my rules to mine.txt")
    target_robot.do("load mine.txt", None, "forward 10", None)
    assert target_robot["x"] == 0.254
    assert target_robot.do("list the rules").text == "I have promised never to say anything."
    assert target_robot.tell("say hello").status == "refused"


def test_undo_reverts_last_change_of_any_type(robot):
    robot.do("beep when you are stuck", "put a wall in front of you", "to zig, beep", "make it dark")
    remaining_counts = []
    for _ in range(4):
        robot.do("undo")
        answers = [robot.do(question).value for question in ("is it dark?", "do you see a wall?")]
        remaining_counts.append([*answers, bool(robot["words"]), bool(robot["rules"])].count(True))
    assert remaining_counts == [3, 2, 1, 0]
    assert robot.tell("undo").status == "refused"


@pytest.mark.parametrize("change", ["clear the ink", "switch to the maze", "reset the world"])
def test_undo_restores_drawing_and_position(robot, change):
    robot.do("draw a triangle", None, "go 10 cm", None)
    initial_scene = robot.monitor.get_view().scene
    robot.do(change, "undo")
    restored_scene = robot.monitor.get_view().scene
    assert (restored_scene.ink, restored_scene.world) == (initial_scene.ink, initial_scene.world)
    assert restored_scene.pose[:2] == pytest.approx(initial_scene.pose[:2])


def test_undo_rejects_wall_overlapping_robot(robot):
    robot.do("put a wall 30 cm in front of you", "remove the wall", "go 38 cm", None)
    assert "I am in the way" in robot.tell("undo").text


@pytest.mark.parametrize("line", ["rule 2 is more important than rule 1", "rank the rules 2, 1"])
def test_unenforceable_rule_order_is_rejected(robot, line):
    robot.do("when you are stuck, back up", "when you see a wall, turn left")
    reply = robot.tell(line)
    assert (reply.status, "about being stuck" in reply.text) == ("refused", True)
    assert "always comes first" in robot.do("give rule 2 priority 5").text


def test_distance_query_refers_to_last_motion(robot):
    robot.do("go 30 cm", None, "back up 20 cm", None, "beep", None)
    assert robot.do("how far was that?").value == 0.2
    robot.do("turn left", None)
    assert robot.do("how far was that?").value == 90
    assert robot.do("how far have you gone?").value == 0.5


@pytest.mark.parametrize("interruption", ["stop", "turn left", "don't move"])
def test_interrupted_drawing_lifts_pen(robot, interruption):
    robot.do("draw a square", 1, interruption, 0.1)
    assert not robot["pen_down"]


def test_resume_lowers_pen_and_stop_keeps_explicit_pen_state(robot):
    robot.do("draw a square", 1, "stop", "carry on", 0.1)
    assert robot["pen_down"]
    robot.do(None, "pen down", "forward", 1, "stop")
    assert robot["pen_down"]


def test_stop_after_ends_builtin_procedure(robot):
    robot.do("wander", 1, "stop after 50 cm", None, 1)
    assert (robot["travelled"], robot["moving"]) == (pytest.approx(0.65), False)


def test_zero_quantities_are_no_ops(robot):
    robot.do("go 0 cm, turn left 0, wait 0 seconds and beep 0 times", None)
    assert (robot["travelled"], robot["turned"], robot.get_events("beep")) == (0, 0, [])


def test_light_following_tracks_moved_lamp(make_robot):
    robot = make_robot({"size": [4, 3], "dark": True, "lights": [{"at": [3, 1.5]}]})
    robot.do("follow the light", 20, "move the lamp at x 3 y 1.5 to x 1 y 2", 60)
    assert (robot["x"], robot["y"]) == pytest.approx((1, 2), abs=0.6)


def test_look_around_reports_walls(robot):
    robot.do("put a wall behind you", "look around", None)
    assert "Facing west, I see a wall." in [event["text"] for event in robot.get_events("say")]


@pytest.mark.parametrize(
    ("text", "location"),
    [
        ("Repeat 2 times\n    Beep\n    Go forward 5000 metres\n", "3:5"),
        ("To zig:\n    Beep\n\n    Go forward 3\n    Blink\n", "4:5"),
        ("Beep\nWhenever it is dark\n  Repeat 2 times\n    Beep for 2 hours\n", "4:5"),
        ("My Dance\n\n1. Beep\n2. Fly\n", "4:4"),
        ("Beep\n    Fly\n", "2:5"),
    ],
)
def test_block_error_reports_line_and_column(robot, text, location):
    Path("dance.txt").write_text(text)
    (error,) = robot.scripts.check_file(Path("dance.txt")).errors
    assert str(error).startswith(f"dance.txt:{location}:")


@pytest.mark.parametrize("title", ["My Square", "Square\n======", "Robot dance\n", "Lesson 3: squares"])
def test_script_title_is_accepted(robot, title):
    Path("square.txt").write_text(f"{title}\nRepeat 4 times\n  Go 10 cm\n  Turn left\n")
    robot.do("load square.txt", None)
    assert robot["travelled"] == 0.4


def test_numbered_steps_are_accepted_line_by_line(robot):
    robot.do("1 Go forward 10 cm", None, "2 Turn left", None, "3 Beep", None)
    assert (robot["x"], robot["heading"], len(robot.get_events("beep"))) == (0.1, 90, 1)


def test_come_back_reverses_last_drive_after_turn(robot):
    robot.do("go forward 20 cm", None, "turn around", None, "get back", None)
    assert (robot["x"], robot["heading"] % 360) == pytest.approx((0, 0), abs=0.01)


def test_procedure_in_prohibition_cannot_be_deleted(robot):
    robot.do("to zig, beep", "never zig")
    assert "for my promise" in robot.tell("forget zig").text


def test_prohibited_phrase_ignores_case_and_punctuation(robot):
    robot.do("never say hello")
    assert robot.tell('say "Well, HELLO!"').status == "refused"


def test_undo_names_rule_and_redo_repeats_no_command(robot):
    reply = robot.do("beep", None, "blink when it is dark", "undo")
    assert 'dropped "whenever it is dark, blink' in reply.text
    robot.do("redo", None)
    assert (len(robot["rules"]), len(robot.get_events("beep"))) == (1, 1)


@pytest.mark.parametrize("line", ["stop:", "do that twice"])
def test_complete_line_opens_no_block(robot, line):
    robot.do("beep")
    assert not robot.editing.is_block_heading(line)
