"""Undo and redo, rule edits and world edits."""

import pytest

from nlrobot.world.errors import WorldError
from nlrobot.world.io.loader import parse_world


def get_world(robot):
    return robot.monitor.get_view().scene.world


def test_world_and_rules_undo_independently(robot):
    robot.do("put a lamp at x 1 y 1", "beep when it is dark", "put a lamp at x 2 y 2")
    robot.do("undo the last change to the rules")
    assert (robot["rules"], len(get_world(robot).lamps)) == ([], 2)
    robot.do("undo", "undo", "redo", "redo that", "redo the last change to the rules")
    assert (len(robot["rules"]), len(get_world(robot).lamps)) == (1, 2)
    robot.do("undo", "blink when it is dark")
    assert robot.tell("redo the last change").status == "refused"


@pytest.mark.parametrize("change", ["switch to the maze", "rub out the trail", "let size be 9 cm"])
def test_redo_restores_changed_state(robot, change):
    def take_snapshot():
        return robot["world"], robot["x"], robot["values"], robot.monitor.get_view().scene.trail

    robot.do("let size be 5 cm", "go forward size", None)
    initial_snapshot = take_snapshot()
    robot.do(change)
    changed_snapshot = take_snapshot()
    robot.do("undo", "redo")
    assert take_snapshot() == changed_snapshot
    robot.do("undo")
    assert take_snapshot() == initial_snapshot != changed_snapshot


def test_edited_rule_keeps_number_and_paused_state(robot):
    robot.do("beep when it is dark", "blink when you see a line", "pause rule 1")
    assert robot.do("change rule 1 to turn left").text.startswith("Rule 1:")
    assert ("turn left" in robot["rules"][0], robot["paused"]) == (True, [1])
    robot.do("forget that rule")
    assert ["line" in rule for rule in robot["rules"]] == [True]


def test_removing_boxes_preserves_edited_original_boxes(make_robot):
    robot = make_robot({"size": [3, 2], "boxes": [{"at": [x, 0.1], "size": [0.2, 0.2]} for x in (0.1, 1)]})
    robot.do("remove the box at x 0.2 y 0.2", "move the box at x 1.1 y 0.2 to x 2.1 y 0.2")
    robot.do("put a box in front of you", "remove the boxes")
    assert [box[0] for box in get_world(robot).boxes] == [(2, 0.1)]
    assert robot.tell("remove the boxes").status == "refused"


@pytest.mark.parametrize(
    ("box", "message"),
    [
        ("{at: [1.5, 0.8], size: [0.4, 0.4], angle: 45}", "inside box 1"),
        ("{at: [9, 9], size: [1, 1], angle: 5}", "outside"),
    ],
)
def test_rotated_box_is_validated(box, message):
    with pytest.raises(WorldError, match=message):
        parse_world(f"size: [3, 2]\nboxes: [{box}]", "mine")


def test_score_is_tracked_per_opponent(robot):
    def get_score():
        return robot["game"]["score"]["other"]

    robot.do("play tic tac toe on easy", "I resign", "harder")
    assert get_score() == 0
    robot.do("play tic tac toe on hard")
    assert get_score() == 0
    robot.do("stop playing", "play tic tac toe on easy")
    assert get_score() == 1


def test_tournament_uses_trained_menace_without_training_it(robot):
    assert "too soon" in robot.do("is menace getting better?").text
    robot.do("train against random for 2000 games", None)
    assert robot.do("is menace getting better?").value is True
    robot.do("run a contest between menace and random for 200 games", None)
    assert int(robot.get_events("report")[-1]["text"].split("menace wins")[1].split()[0]) > 130
    assert "2,000 games" in robot.do("is menace getting better?").text


def test_undone_game_result_trains_once(robot):
    robot.do("play against menace", "centre", None, "I resign", None, "take back my move", "I resign", None)
    assert "learnt from 1 game." in robot.do("show your matchbox").text


@pytest.mark.parametrize(
    "line",
    ["run a contest between random and perfect", "have a match between easy and hard at connect four for 2 games"],
)
def test_tournament_request_phrasings(robot, line):
    assert robot.do(line).text.startswith("I'll let")


@pytest.mark.parametrize("rejected_line", ["undo the last change to the map", "redo the last change to the rules"])
def test_redo_after_rejected_undo_does_not_repeat_command(robot, rejected_line):
    robot.do("let size be 5 cm", "triple size")
    initial_values = robot["values"]
    assert robot.tell(rejected_line).status == "refused"
    robot.tell("redo")
    assert robot["values"] == initial_values
